//! Reading a fragment's text, which may not parse.

use crate::base::Sources;
use crate::syntax::{Body, parse_file};

/// Splitting text into parts parses it again for each line.
pub(super) const MOST_LINES: usize = 300;

pub(super) fn parse(text: &str) -> Option<Body> {
    parse_file(&Sources::default().add("fragment.tf", text.into())).ok()
}

/// Each line without the space around it, and where that starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    text.split_inclusive('\n').map(move |line| {
        next += line.len();
        (next - line.trim_start().len(), line.trim())
    })
}
