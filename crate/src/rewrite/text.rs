//! Splicing text, and reading its layout.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

pub fn splice(range: Range<usize>, text: impl Into<String>) -> Splice {
    Splice { range, text: text.into() }
}

/// Of two splices that overlap, the one that starts first is kept. Insertions at one place keep their order.
pub fn in_order(mut splices: Vec<Splice>) -> Vec<Splice> {
    splices.sort_by_key(|left| (left.range.start, left.range.end));
    splices.dedup_by(|next, kept| next.range.start < kept.range.end);
    splices
}

pub fn spliced(text: &str, splices: Vec<Splice>) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for splice in in_order(splices) {
        result.push_str(&text[copied..splice.range.start]);
        result.push_str(&splice.text);
        copied = splice.range.end;
    }
    result + &text[copied..]
}

pub fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |before| before + 1)
}

pub fn without_blanks(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

/// The indentation of the line that holds `at`.
pub fn indentation(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - without_blanks(line).len()]
}

/// Fits generated lines into `text`, at the indentation of the line that holds `at`.
pub fn fitted(lines: &str, text: &str, at: usize) -> String {
    lines.replace('\n', &format!("{}{}", line_end(text), indentation(text, at)))
}

/// Adds generated lines at the end, after an empty line if `apart`.
pub fn appended(text: &str, lines: &str, apart: bool) -> String {
    let (end, content) = (line_end(text), text.trim_start_matches('\u{feff}'));
    let mut result = text.to_string();
    if !content.is_empty() && !text.ends_with('\n') {
        result.push_str(end);
    }
    if apart && !content.is_empty() && !result.ends_with(&end.repeat(2)) {
        result.push_str(end);
    }
    result + &lines.replace("\r\n", "\n").replace('\n', end) + end
}
