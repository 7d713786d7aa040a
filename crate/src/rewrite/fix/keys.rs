//! Fixes for a `for_each` that has no usable keys. Where one changes what `each.key` is, it also rewrites each use of
//! it, so that the block's arguments keep their values.

use std::collections::BTreeSet;

use super::blocks::{Declared, module_of, repetition};
use super::{Fix, shortened};
use crate::address::{Subject, free_traversals, references};
use crate::base::{Message, SourceFile, Span};
use crate::config::{Module, Repetition};
use crate::engine::Evaluation;
use crate::explain::first_value;
use crate::explain::label::{is_scalar, naming_attributes, plain_text, tell_apart};
use crate::explain::shift::leading;
use crate::msg;
use crate::rewrite::syntax::{arguments_of, bare, operand_code, subject_of};
use crate::rewrite::text::{Splice, splice, spliced};
use crate::syntax::{Expr, ExprKind, For, StepKind, is_identifier};
use crate::value::Value;

/// A new `for_each`.
struct Rekeyed {
    code: String,
    /// What gives the value that `each.key` had, if that changes.
    old_key: Option<String>,
    is_by_position: bool,
}

/// A `for_each` read as a loop: `{ for NAME in SOURCE : KEY => VALUE if CONDITION }`, with the last three as code.
struct Loop {
    name: String,
    source: Expr,
    /// None for a set, whose values are its keys.
    key: Option<Expr>,
    value: String,
    condition: String,
}

/// An item of a list, or a key of a map with its value.
type Entry<'a> = (&'a Expr, Option<&'a Expr>);

struct Fixer<'a> {
    evaluation: &'a Evaluation,
    module: &'a Module,
}

pub(super) fn for_each(evaluation: &Evaluation, file: &SourceFile, span: Span) -> Option<Vec<Fix>> {
    let module = module_of(evaluation, file)?;
    let block = Declared::around(module, span)?;
    let (fixer, whole) = (Fixer { evaluation, module }, block.repetition.expression()?);
    let keeps_meaning = |way: &Rekeyed| way.old_key.is_none() || !fixer.are_keys_read(&block.subject);
    let ways = fixer.ways(whole).into_iter().filter(keeps_meaning);
    Some(ways.map(|way| fix(file, &block, whole.span, way)).collect())
}

fn fix(file: &SourceFile, block: &Declared, whole: Span, Rekeyed { code, old_key, is_by_position }: Rekeyed) -> Fix {
    let mut splices = vec![splice(whole.range(), code.clone())];
    let uses = block.expressions.iter().flat_map(|expr| references(expr, &[])).flatten();
    let uses = uses.filter(|each| each.subject == Subject::Each("key".into()) && each.span.file == whole.file);
    splices.extend(uses.filter_map(|each| Some(splice(each.subject_span.range(), old_key.clone()?))));
    let mut title: Message = match is_by_position {
        true => msg!("Use positions as keys (they shift when the list changes)"),
        false if code.len() > 2 * super::LONGEST_CODE => msg!("Write `{code}`", code = shortened(&code)),
        false => msg!("Write `{code}`", code),
    };
    if let Some(new) = old_key.filter(|_| splices.len() > 1) {
        title = msg!("{fix}, and `{new}` for `each.key`", fix = title, new = shortened(&new));
    }
    Fix { answers_for: Some(whole), ..Fix::of_several(title, file, splices) }
}

impl Fixer<'_> {
    fn code(&self, expr: &Expr) -> String {
        self.evaluation.config().sources.text(expr.span)
    }

    fn value(&self, expr: &Expr) -> Option<Value> {
        first_value(self.evaluation, expr).filter(|value| value.size().is_some() && !value.is_sensitive())
    }

    /// The best first.
    fn ways(&self, whole: &Expr) -> Vec<Rekeyed> {
        let list = arguments_of(bare(whole), "toset").and_then(<[_]>::first).unwrap_or(whole);
        let definition = self.resolved(list);
        if let Some(items) =
            self.value(list).as_ref().and_then(Value::items).filter(|items| items.iter().all(Value::is_known))
        {
            return self.by_own_values(whole, list, items);
        }
        let looping = |source: &Expr, value: String| Loop {
            name: "item".into(),
            source: source.clone(),
            key: None,
            value,
            condition: String::new(),
        };
        let own_keys = match &definition.kind {
            ExprKind::Tuple(items) => self.named_by_blocks(items.iter().map(|item| (item, None)).collect()),
            ExprKind::Object(entries) => {
                self.named_by_blocks(entries.iter().map(|(key, value)| (key, Some(value))).collect())
            }
            ExprKind::For(each) => return self.loop_of(each).map_or_else(Vec::new, |each| self.rekeyed(&each, true)),
            ExprKind::Traversal(root, steps) => match steps.split_last().map(|(last, before)| (&last.kind, before)) {
                Some((StepKind::Splat(each), before)) => {
                    let sources = &self.evaluation.config().sources;
                    let value = each.iter().fold("item".to_string(), |code, step| code + &sources.text(step.span));
                    return self.rekeyed(&looping(&leading(root, before), value), true);
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        let is_list = self.value(list).is_some_and(|value| value.items().is_some());
        let by_position = self.rekeyed(&looping(list, "item".into()), own_keys.is_empty());
        own_keys.into_iter().chain(by_position.into_iter().filter(|_| is_list)).collect()
    }

    /// What a plain reference to a local value stands for.
    fn resolved<'e>(&'e self, expr: &'e Expr) -> &'e Expr {
        let Some((Subject::Local(name), _, [])) = subject_of(bare(expr)) else { return bare(expr) };
        let local = self.module.local(&name);
        let definition = local.map_or(expr, |local| bare(&local.value));
        arguments_of(definition, "toset").and_then(<[_]>::first).unwrap_or(definition)
    }

    /// For a list whose items are known well enough to be keys.
    fn by_own_values(&self, whole: &Expr, list: &Expr, items: &[Value]) -> Vec<Rekeyed> {
        let code = self.code(list);
        let looping = |key: &str| format!("{{ for item in {code} : {key} => item }}");
        let code = if items.iter().all(|item| item.as_str().is_some()) {
            if list.span != whole.span {
                return Vec::new();
            }
            format!("toset({code})")
        } else if items.iter().all(is_scalar) {
            // A set drops repeats, and a loop would refuse them.
            let has_repeats = items.iter().map(plain_text).collect::<BTreeSet<_>>().len() < items.len();
            if has_repeats {
                format!("{{ for item in distinct({code}) : tostring(item) => item }}")
            } else {
                looping("tostring(item)")
            }
        } else if let Some(key) = key_code("item", items) {
            looping(&key)
        } else {
            let code = format!("{{ for index, item in {code} : index => item }}");
            return vec![Rekeyed { code, old_key: None, is_by_position: true }];
        };
        vec![Rekeyed { code, old_key: None, is_by_position: false }]
    }

    fn loop_of(&self, each: &For) -> Option<Loop> {
        let mut body = each.key.iter().chain([&each.value]).chain(&each.condition);
        let uses_key = each.head.key.as_ref().is_some_and(|key| body.any(|expr| !mentions(expr, &key.text).is_empty()));
        (!uses_key && !each.grouped).then(|| Loop {
            name: each.head.value.text.to_string(),
            source: each.head.collection.clone(),
            key: each.key.clone(),
            value: self.code(&each.value),
            condition: each
                .condition
                .as_ref()
                .map_or(String::new(), |condition| format!(" if {}", self.code(condition))),
        })
    }

    /// By the keys of the source if it is a map, by the list that it is counted over, by a known attribute, and last by position.
    fn rekeyed(&self, each: &Loop, with_own_keys: bool) -> Vec<Rekeyed> {
        let Loop { name, value, condition, .. } = each;
        let source = arguments_of(bare(&each.source), "values").and_then(<[_]>::first).unwrap_or(&each.source);
        let Some(collection) = self.value(source) else { return Vec::new() };
        let code = operand_code(&self.evaluation.config().sources, source);
        let free = |wanted: &str| {
            if value.contains(wanted) || condition.contains(wanted) || name == wanted {
                format!("{wanted}_")
            } else {
                wanted.into()
            }
        };
        let way = |names: String, key: &str, element: Option<String>, is_by_position| {
            let old_key = match &each.key {
                Some(key) if self.code(key) != *value => {
                    let element = if value == name { "each.value".into() } else { element? };
                    self.substituted(key, name, &element)
                }
                _ => "each.value".into(),
            };
            let code = format!("{{ for {names} in {code} : {key} => {value}{condition} }}");
            Some(Rekeyed { code, old_key: Some(old_key), is_by_position })
        };
        let (key, index, own) = (free("key"), free("index"), Some(format!("{code}[each.key]")));
        let Some(items) = collection.items() else {
            return way(format!("{key}, {name}"), &key, own, false).into_iter().collect();
        };
        let mut ways = Vec::new();
        if let Some(list) = self.counted_over(source).filter(|_| with_own_keys) {
            let element = format!("{code}[index({list}, each.key)]");
            ways.extend(way(format!("{index}, {name}"), &format!("{list}[{index}]"), Some(element), false));
        }
        ways.extend(
            key_code(name, items).filter(|_| with_own_keys).and_then(|key| way(name.clone(), &key, None, false)),
        );
        ways.extend(way(format!("{index}, {name}"), &index, own, true));
        ways
    }

    /// The list of strings whose length is the `count` of the block that `source` is.
    fn counted_over(&self, source: &Expr) -> Option<String> {
        let (subject, _, []) = subject_of(source)? else { return None };
        let Repetition::Count(count) = repetition(self.module, &subject)? else { return None };
        let [list] = arguments_of(bare(&count.value), "length")? else { return None };
        let is_text = self.value(list)?.items()?.iter().all(|item| item.as_str().is_some());
        is_text.then(|| operand_code(&self.evaluation.config().sources, list))
    }

    /// `[aws_subnet.a.id, aws_subnet.b.id]`, or a map with such keys: each entry is named after its block.
    fn named_by_blocks(&self, entries: Vec<Entry>) -> Vec<Rekeyed> {
        let name = |key: &Expr| match (key.literal_text(), subject_of(bare(key))) {
            (Some(text), _) => Some(text.to_string()).filter(|text| is_identifier(text)),
            (_, Some((Subject::Resource(resource), ..))) => Some(resource.name.to_string()),
            (_, Some((Subject::Module(name), ..))) => Some(name.to_string()),
            _ => None,
        };
        let Some(names) = entries.iter().map(|(key, _)| name(key)).collect::<Option<Vec<_>>>() else {
            return Vec::new();
        };
        if names.iter().collect::<BTreeSet<_>>().len() < names.len() {
            return Vec::new();
        }
        let key_code =
            |key: &Expr| key.literal_text().map_or_else(|| self.code(bare(key)), |text| format!("\"{text}\""));
        let map = |part: &dyn Fn(&Entry) -> String| {
            let entries: Vec<String> =
                names.iter().zip(&entries).map(|(name, entry)| format!("{name} = {}", part(entry))).collect();
            format!("{{ {} }}", entries.join(", "))
        };
        let old_key = match &entries[..] {
            [] | [(_, None), ..] => "each.value".into(),
            [(only, _)] => key_code(only),
            _ => map(&|(key, _)| key_code(key)) + "[each.key]",
        };
        let code = map(&|(key, value)| value.map_or_else(|| key_code(key), |value| self.code(value)));
        vec![Rekeyed { code, old_key: Some(old_key), is_by_position: false }]
    }

    /// `expr` with `code` for each use of the variable `name`.
    fn substituted(&self, expr: &Expr, name: &str, code: &str) -> String {
        let within =
            |span: Span| splice((span.start - expr.span.start) as usize..(span.end - expr.span.start) as usize, code);
        let splices: Vec<Splice> = mentions(expr, name).into_iter().map(within).collect();
        let is_loose = matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Conditional(_));
        let code = spliced(&self.code(expr), splices);
        if is_loose { format!("({code})") } else { code }
    }

    /// Whether other code depends on what the block's keys are. Taking all of its instances doesn't.
    fn are_keys_read(&self, block: &Subject) -> bool {
        fn reads_keys(expr: &Expr, block: &Subject) -> bool {
            let is_block =
                |expr: &Expr| subject_of(expr).is_some_and(|(subject, _, rest)| subject == *block && rest.is_empty());
            let harmless = match &expr.kind {
                ExprKind::Call(call) if matches!(&*call.name.text, "values" | "length") => call.arguments.first(),
                ExprKind::For(each) if each.head.key.is_none() => Some(&each.head.collection),
                _ => None,
            };
            let harmless = harmless.filter(|inner| is_block(inner)).map(|inner| inner.span);
            let mut found = subject_of(expr).is_some_and(|(subject, ..)| subject == *block);
            expr.for_each_child(&mut |child| found |= Some(child.span) != harmless && reads_keys(child, block));
            found
        }
        let uses_own_key = |other: &Declared| {
            other
                .expressions
                .iter()
                .flat_map(|expr| references(expr, &[]))
                .flatten()
                .any(|each| each.subject == Subject::Each("key".into()))
        };
        // A block that is repeated over this one only inherits its keys, unless it uses them.
        let of_blocks = Declared::all(self.module).flat_map(|other| match uses_own_key(&other) {
            true => other.code().collect(),
            false => other.expressions,
        });
        let named = self
            .module
            .locals
            .iter()
            .map(|local| &local.value)
            .chain(self.module.outputs.iter().map(|output| &output.value));
        of_blocks.chain(named).any(|expr| reads_keys(expr, block))
    }
}

/// A key made from the attributes that tell these objects apart while planning.
fn key_code(name: &str, items: &[Value]) -> Option<String> {
    let attributes = naming_attributes(&[items]);
    let is_usable = tell_apart(&[items], &attributes) && attributes.iter().all(|attribute| is_identifier(attribute));
    let parts: Vec<String> = attributes.iter().map(|attribute| format!("{name}.{attribute}")).collect();
    is_usable.then(|| match &parts[..] {
        [only] => only.clone(),
        _ => format!("\"${{{}}}\"", parts.join("}-${")),
    })
}

fn mentions(expr: &Expr, name: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    free_traversals(expr, &mut |root, span, _| spans.extend((**root == *name).then_some(span)));
    spans
}
