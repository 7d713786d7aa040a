//! A diagnostic in the shape that `terraform validate -json` gives it.

use serde::Serialize;
use tsify::Tsify;

use crate::base::{Diagnostic, Position, Sources, Span};

#[derive(Serialize, Tsify)]
pub struct DiagnosticReport {
    #[tsify(type = "\"error\" | \"warning\"")]
    severity: &'static str,
    summary: String,
    detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<ReportRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    snippet: Option<ReportSnippet>,
    /// Whether the text could not be parsed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    syntax: bool,
}

#[derive(Serialize, Tsify)]
struct ReportRange {
    filename: String,
    start: ReportPosition,
    end: ReportPosition,
}

#[derive(Serialize, Tsify)]
struct ReportPosition {
    line: u32,
    column: u32,
    byte: u32,
}

#[derive(Serialize, Tsify)]
struct ReportSnippet {
    code: String,
    start_line: u32,
    highlight_start_offset: usize,
    highlight_end_offset: usize,
    values: Vec<ReportValue>,
}

#[derive(Serialize, Tsify)]
struct ReportValue {
    traversal: String,
    statement: String,
    /// A failed test prints a whole value, and these are its lines after the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    continued: Vec<String>,
}

/// How much of a line a snippet holds on each side of what it points at, so that a file of one long line is not
/// copied for each of its mistakes.
const MARGIN: usize = 400;

impl DiagnosticReport {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        DiagnosticReport {
            severity: if diagnostic.is_error() { "error" } else { "warning" },
            summary: diagnostic.summary.clone(),
            detail: diagnostic.detail.english(),
            address: diagnostic.address.clone(),
            range: diagnostic.span.map(|span| range(span, sources)),
            snippet: diagnostic.span.map(|span| snippet(diagnostic, span, sources)),
            syntax: diagnostic.syntax,
        }
    }
}

fn range(span: Span, sources: &Sources) -> ReportRange {
    let file = sources.file(span.file);
    let position = |byte| {
        let Position { line, column, byte, .. } = file.position(byte);
        ReportPosition { line, column, byte }
    };
    ReportRange { filename: file.shown.to_string(), start: position(span.start), end: position(span.end) }
}

fn snippet(diagnostic: &Diagnostic, span: Span, sources: &Sources) -> ReportSnippet {
    let file = sources.file(span.file);
    let boundary = |byte: usize| file.text.floor_char_boundary(byte);
    let start = boundary(span.start as usize);
    let end = boundary((span.end as usize).clamp(start, start + 10 * MARGIN));
    let before = file.text[boundary(start.saturating_sub(MARGIN))..start].rsplit('\n').next().unwrap_or_default();
    let after = file.text[end..boundary(end + MARGIN)].lines().next().unwrap_or_default();
    let values = diagnostic.values.iter();
    ReportSnippet {
        code: [before, &file.text[start..end], after].concat(),
        start_line: file.position(span.start).line,
        highlight_start_offset: before.len(),
        highlight_end_offset: before.len() + end - start,
        values: values
            .map(|value| {
                let mut lines = value.statement.lines().map(String::from);
                let statement = lines.next().unwrap_or_default();
                ReportValue { traversal: value.traversal.clone(), statement, continued: lines.collect() }
            })
            .collect(),
    }
}
