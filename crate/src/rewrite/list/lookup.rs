//! A list that a data source returns. Nobody wrote it, so an edit declares it in a `# planground: returns` comment.

use std::ops::Range;

use super::{ListEdit, WrittenList};
use crate::base::{SourceFile, Sources, Str};
use crate::config::ResourceBlock;
use crate::providers::declaration_spans;
use crate::rewrite::text::{Splice, fitted, line_start, splice, without_blanks};
use crate::rewrite::write::Notation;
use crate::syntax::{Expr, ExprKind, parse_expression};

#[derive(Clone, Debug)]
pub struct Lookup {
    pub attribute: Str,
    /// The attribute's value in a comment. Without one, it is the empty range at the start of the block.
    pub range: Range<usize>,
    /// The comment's lines, if it declares nothing else.
    own_comment: Option<Range<usize>>,
}

impl Lookup {
    /// None if the block can't have a comment above it, as in JSON.
    pub fn new(block: &ResourceBlock, attribute: &Str, sources: &Sources) -> Option<Lookup> {
        let (file, header) = (sources.file(block.span.file), block.span.start as usize);
        let declared = declaration_spans(block, sources).into_iter().rev().find_map(|span| {
            let (object, lines) = declared_object(&file, span.start as usize)?;
            let ExprKind::Object(entries) = &object.kind else { return None };
            let (_, value) = entries.iter().rfind(|(key, _)| key.literal_text() == Some(attribute))?;
            Some((value.span.range(), (entries.len() == 1).then_some(lines)))
        });
        let before = file.text[line_start(&file.text, header)..header].trim_start_matches('\u{feff}');
        let has_room = !block.body.is_json && without_blanks(before).is_empty();
        let (range, own_comment) = declared.or(has_room.then_some((header..header, None)))?;
        Some(Lookup { attribute: attribute.clone(), range, own_comment })
    }

    /// Makes the data source return `code`. Once all is put back, a comment that an edit added goes again.
    pub(super) fn declare(&self, text: &str, code: &str, edit: &ListEdit) -> Splice {
        let was_undeclared = |earlier: &WrittenList| {
            earlier.range.is_empty() && earlier.written_out().is_some_and(|written| *written.text == *code)
        };
        match (edit, &self.own_comment) {
            (ListEdit::Restore { earlier, .. }, Some(lines)) if was_undeclared(earlier) => splice(lines.clone(), ""),
            _ if self.range.is_empty() => {
                let comment =
                    format!("# planground: returns = {{ {} = {code} }}\n", Notation::Native.key(&self.attribute));
                splice(self.range.clone(), fitted(&comment, text, self.range.start))
            }
            _ => splice(self.range.clone(), code),
        }
    }
}

/// The value of the declaration at `start`, and its lines. Blanks stand in for all else, so that its spans are true.
fn declared_object(file: &SourceFile, start: usize) -> Option<(Expr, Range<usize>)> {
    let value = start + file.text[start..].find('=')? + 1;
    let mut code = " ".repeat(value);
    for (number, line) in file.text[value..].split_inclusive('\n').enumerate() {
        let uncommented = without_blanks(line).strip_prefix('#').or(without_blanks(line).strip_prefix("//"));
        let rest = if number == 0 { line } else { uncommented? };
        code.extend([&" ".repeat(line.len() - rest.len()), rest]);
        if let Ok(object) = parse_expression(&file.with_text(code.as_str().into())) {
            return Some((object, line_start(&file.text, start)..code.len()));
        }
    }
    None
}
