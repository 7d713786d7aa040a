//! Edits that may remove a diagnostic. They are guesses: whoever offers one plans it first.

mod blocks;
mod declarations;
mod keys;
mod shapes;

use std::ops::Range;

use super::numbers::missing_numbers;
use super::text::{Splice, splice, spliced};
use crate::base::{Code, Diagnostic, Message, SourceFile, Sources, Span, Str};
use crate::engine::Evaluation;
use crate::msg;
use crate::syntax::{is_json, parse_file};

const LONGEST_CODE: usize = 48;
/// How much text may be parsed in search of more pasted characters, and how many are looked for.
const PASTED_BYTES: usize = 8 << 20;
const MOST_PASTED: usize = 1000;

pub struct Fix {
    pub title: Message,
    pub path: Str,
    /// The whole file.
    pub text: String,
    /// What the (first) edit replaces, and the length of what it writes there.
    pub replaced: Range<usize>,
    pub written: usize,
    /// Where the fix makes up code, and so answers for any error that follows.
    pub answers_for: Option<Span>,
}

/// Each inner list holds ways to do one thing, the likeliest first. `evaluation` is of the same files.
pub fn fixes_for(diagnostic: &Diagnostic, sources: &Sources, evaluation: Option<&Evaluation>) -> Vec<Vec<Fix>> {
    let mut found = Vec::new();
    // A name that was written with escapes, or normalised, is not as long as its text.
    if let Some(replacement) = &diagnostic.replacement
        && let file = sources.file(replacement.span.file)
        && file.text.get(replacement.span.range()).is_some()
    {
        let fix = pasted(diagnostic, &file).unwrap_or_else(|| replacing(&file, replacement.span, &replacement.text));
        found.push(vec![fix]);
    }
    let Some((span, evaluation)) = diagnostic.span.zip(evaluation) else { return found };
    let file = sources.file(span.file);
    found.extend(match diagnostic.code {
        _ if is_json(&file.name) => None,
        Some(Code::InvalidForEach) | Some(Code::InvalidForEachSet) => keys::for_each(evaluation, &file, span),
        Some(Code::InvalidIndex) if let Some(missing) = missing_numbers(evaluation, diagnostic) => {
            let title =
                msg!("Give `{key}` the next free number in `local.{map}`", key = missing.keys[0], map = missing.map);
            Some(vec![Fix::of_several(title, &sources.file(missing.span.file), vec![missing.splice])])
        }
        code @ (Some(Code::MissingInstanceKey) | Some(Code::InvalidIndex) | Some(Code::UnsupportedAttribute)) => {
            shapes::through_instances(evaluation, &file, span, code == Some(Code::InvalidIndex))
        }
        Some(Code::SensitiveOutput) => declarations::sensitive_output(&file, span),
        Some(Code::UndeclaredVariable) => declarations::variable(evaluation, &file, span),
        _ => None,
    });
    found
}

impl Fix {
    fn new(title: Message, file: &SourceFile, replaced: Range<usize>, written: &str) -> Fix {
        let text = spliced(&file.text, vec![splice(replaced.clone(), written)]);
        Fix { title, path: file.name.clone(), text, replaced, written: written.len(), answers_for: None }
    }

    /// Several edits to one file count as one, from the first through the last.
    fn of_several(title: Message, file: &SourceFile, splices: Vec<Splice>) -> Fix {
        let start = splices.iter().map(|each| each.range.start).min().unwrap_or(0);
        let end = splices.iter().map(|each| each.range.end).max().unwrap_or(0);
        let text = spliced(&file.text, splices);
        Fix::new(title, file, start..end, &text[start..text.len() - (file.text.len() - end)])
    }

    /// Where a range of the old text is in the new. One that touches the edit takes all of it in.
    pub fn moved(&self, range: Range<usize>) -> Range<usize> {
        let Range { start, end } = self.replaced;
        let shifted = |at: usize| at.max(end) - end + start + self.written;
        let from = if range.start <= end { range.start.min(start) } else { shifted(range.start) };
        from..if range.end < start { range.end } else { shifted(range.end) }
    }
}

fn replacing(file: &SourceFile, span: Span, new: &str) -> Fix {
    let (old, shown) = (shortened(&file.text[span.range()]), shortened(new));
    let title = match (old.is_empty(), shown.is_empty()) {
        (true, true) => msg!("Correct the spacing"),
        (true, false) => msg!("Insert `{code}`", code = shown),
        (false, true) if new.is_empty() => msg!("Delete `{code}`", code = old),
        (false, true) => msg!("Correct the spacing"),
        (false, false) => msg!("Change `{old}` to `{new}`", old, new = shown),
    };
    Fix::new(title, file, span.range(), new)
}

/// A paste brings many such characters and the parser stops at the first, so this mends them all.
fn pasted(first: &Diagnostic, file: &SourceFile) -> Option<Fix> {
    let mend = |error: &Diagnostic, text: &str| {
        let is_pasted = |span: Span| text[span.range()].starts_with(|first: char| first == '\'' || !first.is_ascii());
        error.replacement.clone().filter(|replacement| error.syntax && is_pasted(replacement.span))
    };
    let replacement = mend(first, &file.text)?;
    let title = msg!("Use plain quotes, spaces and signs");
    let mut fix = Fix::new(title, file, replacement.span.range(), &replacement.text);
    for _ in 0..MOST_PASTED.min(PASTED_BYTES / file.text.len()) {
        let error = parse_file(&Sources::default().add(&file.name, fix.text.as_str().into())).err();
        let Some(next) = error.and_then(|error| mend(&error, &fix.text)) else { break };
        fix.text.replace_range(next.span.range(), &next.text);
    }
    Some(fix)
}

/// On one line, for a title.
fn shortened(code: &str) -> String {
    let line = code.trim().lines().next().unwrap_or_default();
    let kept = &line[..line.floor_char_boundary(LONGEST_CODE)];
    format!("{kept}{}", if kept.len() < code.trim().len() { "…" } else { "" })
}
