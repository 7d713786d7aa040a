//! The map of old indexes that a conversion may add. An item that is added later needs a number in it.

use std::collections::BTreeSet;

use super::syntax::bare;
use super::text::{Splice, line_end, line_start, splice, spliced};
use super::write::Notation;
use crate::address::{Key, Subject, references};
use crate::base::{Code, Diagnostic, Diagnostics, Files, Sources, Span, Str};
use crate::config::Module;
use crate::engine::{Evaluation, ModuleValues};
use crate::graph::expressions_in;
use crate::syntax::{Attribute, Expr, ExprKind, parse_expression};
use crate::value::Value;

pub const SUFFIX: &str = "_index";

/// Whether a local value is such a map: by its name, and by holding only whole numbers.
pub fn is_index_map(local: &Attribute) -> bool {
    local.name.text.trim_end_matches('_').ends_with(SUFFIX) && entries(local).is_some()
}

fn entries(local: &Attribute) -> Option<Vec<(&Str, i64)>> {
    let ExprKind::Object(entries) = &local.value.kind else { return None };
    let number =
        |expr: &Expr| if let ExprKind::Literal(value) = &expr.kind { value.as_number()?.to_i64() } else { None };
    entries.iter().map(|(key, value)| Some((key.literal_text()?, number(value)?))).collect()
}

/// Keys that an index map lacks, and the edit that gives them the next free numbers.
pub struct MissingNumbers {
    pub map: Str,
    pub keys: Vec<Str>,
    /// Of the map.
    pub span: Span,
    pub splice: Splice,
}

/// What is missing, if that is the cause of this error.
pub fn missing_numbers(evaluation: &Evaluation, error: &Diagnostic) -> Option<MissingNumbers> {
    let span = error.span.filter(|_| error.is(Code::InvalidIndex))?;
    let read = |site| failed_read(evaluation, site, span).or_else(|| failed_read_in_loop(evaluation, site, span));
    let found: Vec<_> = evaluation.modules().iter().filter_map(read).collect();
    let map = found.first()?.0;
    let known = entries(map)?;
    let mut seen: BTreeSet<&Str> = known.iter().map(|(key, _)| *key).collect();
    let keys: Vec<Str> = found.iter().flat_map(|(_, keys)| keys).filter(|key| seen.insert(key)).cloned().collect();
    let first_free = known.iter().map(|(_, number)| number + 1).max().unwrap_or(0);
    let splice = additions(&evaluation.config().sources, &map.value, &keys, first_free);
    (!keys.is_empty()).then(|| MissingNumbers { map: map.name.text.clone(), keys, span: map.value.span, splice })
}

/// The files with numbers for the keys that the first such error is about.
pub fn with_numbers(files: &Files, evaluation: &Evaluation, errors: &[Diagnostic]) -> Option<Files> {
    let missing = errors.iter().find_map(|error| missing_numbers(evaluation, error))?;
    let (file, mut files) = (evaluation.config().sources.file(missing.span.file), files.clone());
    files.write(&file.name, spliced(&file.text, vec![missing.splice]));
    Some(files)
}

/// The index map that is read at `span`, and the keys of the block that reads it.
fn failed_read<'a>(evaluation: &Evaluation, site: &'a ModuleValues, span: Span) -> Option<(&'a Attribute, Vec<Str>)> {
    let module = site.module();
    let resources = module.resources.iter().filter(|block| block.body.span.contains(span)).find_map(|block| {
        let map =
            expressions_in(&block.body, &|_| true).into_iter().find_map(|expr| map_read_at(module, expr, span))?;
        Some((map, site.instances(&block.address).iter().map(|each| each.key.clone()).collect::<Vec<_>>()))
    });
    let (map, keys) = resources.or_else(|| {
        module.calls.iter().find_map(|call| {
            let map = call.arguments.iter().find_map(|argument| map_read_at(module, &argument.value, span))?;
            Some((map, evaluation.called(site, &call.name)?.iter().map(|child| child.each.key.clone()).collect()))
        })
    })?;
    Some((map, keys.into_iter().filter_map(|key| if let Key::Name(name) = key { Some(name) } else { None }).collect()))
}

/// The same for a local value that loops over the list. Its keys are those that it would look up.
fn failed_read_in_loop<'a>(
    evaluation: &Evaluation,
    site: &'a ModuleValues,
    span: Span,
) -> Option<(&'a Attribute, Vec<Str>)> {
    let (module, sources) = (site.module(), &evaluation.config().sources);
    let local = module.locals.iter().find(|local| local.value.span.contains(span))?;
    let (map, ExprKind::For(each)) = (map_read_at(module, &local.value, span)?, &bare(&local.value).kind) else {
        return None;
    };
    let names: Vec<&str> = each.head.key.iter().chain([&each.head.value]).map(|name| &*name.text).collect();
    let (list, key) = (sources.text(each.head.collection.span), sources.text(span));
    let code = format!("[for {} in {list} : tostring({key}[0])]", names.join(", "));
    let keys = parse_expression(&sources.add("<keys>", code.into())).ok()?;
    let keys = evaluation.evaluate(site, None, &keys, &mut Diagnostics::default());
    Some((map, keys.items()?.iter().filter_map(Value::as_str).cloned().collect()))
}

/// `span` is that of the `[each.key]`. The map stands right before it, or is a branch of the local value that does.
fn map_read_at<'a>(module: &'a Module, expr: &Expr, span: Span) -> Option<&'a Attribute> {
    let local = |subject: Subject| if let Subject::Local(name) = subject { module.local(&name) } else { None };
    let mut read = references(expr, &[]).into_iter().flatten().filter(|_| expr.span.contains(span));
    let named = local(read.find(|each| each.span.file == span.file && each.subject_span.end == span.start)?.subject)?;
    let through = references(&named.value, &[]).into_iter().flatten().filter_map(|each| local(each.subject));
    [named].into_iter().chain(through).find(|local| is_index_map(local))
}

/// New entries at the end of the map, in its own layout.
fn additions(sources: &Sources, map: &Expr, keys: &[Str], first_free: i64) -> Splice {
    let text = &sources.file(map.span.file).text;
    let last = if let ExprKind::Object(entries) = &map.kind { entries.last() } else { None };
    let closing = map.span.end as usize - 1;
    let entries = |width: usize| {
        let entry = move |(key, number): (&Str, i64)| {
            format!("{:width$} = {}", Notation::Native.key(key), Notation::Native.value(&Value::number(number), true))
        };
        keys.iter().zip(first_free..).map(entry)
    };
    let closing_line = line_start(text, closing);
    if text[closing_line..closing].trim().is_empty() {
        let width =
            last.map_or(0, |(key, value)| text[key.span.start as usize..value.span.start as usize].chars().count());
        let line = |entry| format!("{}  {entry}{}", &text[closing_line..closing], line_end(text));
        return splice(
            closing_line..closing_line,
            entries(width.saturating_sub(" = ".len())).map(line).collect::<String>(),
        );
    }
    let (end, comma) = last.map_or((closing, ""), |(_, value)| (value.span.end as usize, ", "));
    splice(end..end, format!("{comma}{}", entries(0).collect::<Vec<_>>().join(", ")))
}
