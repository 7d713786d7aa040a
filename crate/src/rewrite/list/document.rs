//! YAML, JSON and CSV files as trees that know their spans, so that a list in one can be found and edited.

use std::ops::Range;

use libyaml_safer::{Event, EventData, Parser, ScalarStyle};

use super::WrittenItem;
use crate::base::{SourceFile, limits};
use crate::syntax::{Expr, ExprKind};
use crate::value::{Number, Value};

/// JSON is read as the YAML that it also is. The file must have been decoded before, since that refuses the one
/// kind of text at which the parser panics.
pub fn parse(file: &SourceFile) -> Option<Expr> {
    let offset = file.text.len() - file.text.trim_start_matches('\u{feff}').len();
    let ended = format!("{}\n", &file.text[offset..]);
    let mut parser = Parser::new();
    parser.set_input(ended.as_bytes());
    let events: Vec<Event> = parser.collect::<Result<_, _>>().ok()?;
    // The first two events open the stream and the document.
    Document { file, offset, events: events.get(2..)?.iter() }.node(limits::VALUE_DEPTH)
}

struct Document<'a> {
    file: &'a SourceFile,
    offset: usize,
    events: std::slice::Iter<'a, Event>,
}

impl Document<'_> {
    fn node(&mut self, depth: usize) -> Option<Expr> {
        let event = self.events.next()?;
        let mut range = self.range_of(event);
        let kind = match &event.data {
            EventData::Scalar { value, style, .. } => {
                range.end = range.start + self.file.text.get(range.clone())?.trim_end().len();
                ExprKind::Literal(if *style == ScalarStyle::Plain { typed(value) } else { Value::string(value) })
            }
            EventData::Alias { anchor } => ExprKind::Literal(Value::string(&format!("*{anchor}"))),
            EventData::SequenceStart { .. } => ExprKind::Tuple(self.children(&mut range, depth)?),
            EventData::MappingStart { .. } => {
                let children = self.children(&mut range, depth)?;
                ExprKind::Object(children.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect())
            }
            _ => return None,
        };
        Some(Expr { kind, span: self.file.span(range) })
    }

    /// Also moves the end of `range` past the closing bracket, or without one past the last child.
    fn children(&mut self, range: &mut Range<usize>, depth: usize) -> Option<Vec<Expr>> {
        let mut children = Vec::new();
        while !matches!(self.events.as_slice().first()?.data, EventData::SequenceEnd | EventData::MappingEnd) {
            children.push(self.node(depth.checked_sub(1)?)?);
        }
        let closing = self.events.next().map(|event| self.range_of(event))?;
        range.end = if closing.is_empty() { children.last()?.span.end as usize } else { closing.end };
        Some(children)
    }

    fn range_of(&self, event: &Event) -> Range<usize> {
        let at = |index: u64| (self.offset + index as usize).min(self.file.text.len());
        at(event.start_mark.index)..at(event.end_mark.index)
    }
}

fn typed(text: &str) -> Value {
    match (text, Number::parse(text)) {
        ("true" | "false", _) => Value::bool(text == "true"),
        (_, Ok(number)) if number.to_string() == text => Value::number(number),
        _ => Value::string(text),
    }
}

/// The parts of a stretch of text between separators. Blank ones are left out, as `compact` would leave them.
pub fn parts(file: &SourceFile, whole: Range<usize>, separator: &str) -> Vec<WrittenItem> {
    let items = ranges(&file.text, whole, separator).map(|range| WrittenItem {
        key: None,
        value: cell(file, range.clone()),
        range,
    });
    items.filter(|item| !item.value.span.range().is_empty()).collect()
}

/// The rows below a CSV file's heading. None if the file has quotes, which may hide commas and line breaks.
pub fn rows(file: &SourceFile, line_end: &str) -> Option<Vec<WrittenItem>> {
    let mut rows = parts(file, 0..file.text.len(), line_end).into_iter().filter(|_| !file.text.contains('"'));
    let cells = |row: &WrittenItem| ranges(&file.text, row.range.clone(), ",").map(|range| cell(file, range)).collect();
    let heading: Vec<Expr> = cells(&rows.next()?);
    let object = |row: WrittenItem| {
        let kind = ExprKind::Object(heading.iter().cloned().zip::<Vec<Expr>>(cells(&row)).collect());
        WrittenItem { value: Expr { kind, span: row.value.span }, ..row }
    };
    Some(rows.map(object).collect())
}

fn ranges(text: &str, whole: Range<usize>, separator: &str) -> impl Iterator<Item = Range<usize>> {
    text[whole.clone()].split(separator).scan(whole.start, |start, part| {
        let range = *start..*start + part.len();
        *start = range.end + separator.len();
        Some(range)
    })
}

fn cell(file: &SourceFile, range: Range<usize>) -> Expr {
    let text = file.text[range.clone()].trim_start();
    let start = range.end - text.len();
    Expr {
        kind: ExprKind::Literal(Value::string(text.trim_end())),
        span: file.span(start..start + text.trim_end().len()),
    }
}
