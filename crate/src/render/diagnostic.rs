//! A diagnostic as text, with the lines that it is about.

use std::fmt::Write;

use crate::base::{Diagnostic, Sources};

const MOST_LINES: u32 = 8;
const MOST_CHARACTERS: usize = 200;

pub fn diagnostic_text(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let severity = if diagnostic.is_error() { "Error" } else { "Warning" };
    let mut out = format!("{severity}: {}\n", diagnostic.summary);
    if diagnostic.address.is_some() || diagnostic.span.is_some() {
        out.push('\n');
    }
    if let Some(address) = &diagnostic.address {
        let _ = writeln!(out, "  with {address},");
    }
    if let Some(span) = diagnostic.span {
        let file = sources.file(span.file);
        let (first, last) = (file.position(span.start), file.position(span.end.saturating_sub(1).max(span.start)));
        let _ = writeln!(out, "  on {} line {}:", file.shown, first.line);
        for number in first.line..=last.line.min(first.line + MOST_LINES - 1) {
            let column = if number == first.line { first.column as usize } else { 0 };
            let _ = writeln!(out, "{number:4}: {}", excerpt(file.line(number), column));
        }
    }
    if !diagnostic.values.is_empty() {
        out.push_str("    ├────────────────\n");
    }
    for value in &diagnostic.values {
        let _ = writeln!(out, "    │ {} {}", value.traversal, value.statement);
    }
    let detail = diagnostic.detail.english();
    if !detail.is_empty() {
        let _ = writeln!(out, "\n{detail}");
    }
    out
}

/// A very long line is cut to the part around `column`.
fn excerpt(line: &str, column: usize) -> String {
    let skipped = if column > MOST_CHARACTERS { column - MOST_CHARACTERS / 2 } else { 0 };
    let mut rest = line.chars().skip(skipped);
    let shown: String = rest.by_ref().take(MOST_CHARACTERS).collect();
    format!("{}{shown}{}", if skipped > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" })
}
