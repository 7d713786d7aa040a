use std::ops::Range;

use crate::base::{Diagnostic, FileId, Message, Span, Title, limits};
use crate::msg;

/// Text to parse and where it stands: a whole file, or the decoded content of a JSON string.
pub struct Excerpt<'a> {
    pub text: &'a str,
    file: FileId,
    start: usize,
    /// From each offset on, how many bytes decoding has dropped.
    pub dropped: Vec<(usize, usize)>,
}

impl<'a> Excerpt<'a> {
    pub fn new(file: FileId, text: &'a str, start: usize) -> Self {
        Excerpt { text, file, start, dropped: Vec::new() }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, self.in_file(range.start)..self.in_file(range.end))
    }

    fn in_file(&self, offset: usize) -> usize {
        let passed = &self.dropped[..self.dropped.partition_point(|(from, _)| *from <= offset)];
        self.start + offset + passed.last().map_or(0, |(_, bytes)| *bytes)
    }

    pub fn line(&self, offset: usize) -> usize {
        self.text[..offset].bytes().filter(|byte| *byte == b'\n').count() + 1
    }

    pub fn error(&self, range: Range<usize>, title: impl Title, detail: Message) -> Diagnostic {
        let mut error = Diagnostic::error(title, detail).at(self.span(range));
        error.syntax = true;
        error
    }

    /// Moves an error to the place that Terraform blames, if that is on another line than the mistake.
    pub fn blaming(&self, error: Diagnostic, mistake: usize, blamed: usize) -> Diagnostic {
        let line = self.line(mistake);
        if line == self.line(blamed) {
            return error;
        }
        let mut error = error.at(self.span(blamed..self.text.ceil_char_boundary(blamed + 1)));
        error.detail = msg!("Terraform reports this line, but look at line {line}.", line).then(error.detail.clone());
        error
    }

    pub fn too_deep(&self, range: Range<usize>) -> Diagnostic {
        let detail = msg!(
            "This is nested more than {limit} levels deep. Move a part of it into a local value.",
            limit = limits::SYNTAX_DEPTH
        );
        limits::exceeded(detail).at(self.span(range))
    }
}
