//! Help with typing: quick fixes and completion.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::{Location, Project, Run, Session};
use crate::base::{Diagnostic, Message, Sources, Span};
use crate::explain::complete::{Completer, Cursor, Suggestion};
use crate::explain::hover;
use crate::rewrite::{Fix, fixes_for};

#[derive(Serialize, Tsify)]
pub struct QuickFixes {
    pub fixes: Vec<QuickFix>,
}

#[derive(Serialize, Tsify)]
pub struct QuickFix {
    pub title: Message,
    /// The whole new text of the file.
    pub text: String,
    /// Of what was written, in the new text.
    pub location: Location,
}

#[derive(Serialize, Tsify)]
pub struct Suggestions {
    /// How many UTF-16 units before the cursor a suggestion replaces.
    pub typed: usize,
    pub options: Vec<Suggestion>,
}

impl Session {
    /// For the diagnostic at this place in the summary's list: only edits whose plan no longer has it.
    pub fn quick_fixes(&self, index: usize) -> QuickFixes {
        let run = self.latest();
        let mut fixes = Vec::new();
        let Some(diagnostic) = run.diagnostics.get(index) else { return QuickFixes { fixes } };
        let evaluation = diagnostic.is_error().then(|| run.with_values().or(run.evaluation())).flatten();
        let works = |fix: &Fix| {
            run.project.files.read(&fix.path).is_some()
                && removes(fix, diagnostic, run, &self.checked(self.edited(&fix.path, &fix.text)))
        };
        for ways in fixes_for(diagnostic, &run.sources, evaluation) {
            let Some(Fix { title, path, text, replaced, written, .. }) = ways.into_iter().find(works) else { continue };
            let sources = Sources::default();
            let end = text.floor_char_boundary(replaced.start + written);
            let start = end - text[replaced.start..end].trim_start().len();
            let span = sources.add(&path, text.as_str().into()).span(start..end);
            fixes.push(QuickFix { title, text, location: Location::new(span, &sources) });
        }
        QuickFixes { fixes }
    }

    /// `offset` counts UTF-16 units.
    pub fn suggestions(&self, path: &str, offset: u32) -> Suggestions {
        let files = &self.latest().workspace.files;
        let file = Sources::default().add(path, files.read(path).cloned().unwrap_or_default());
        let cursor = Cursor::new(path, &file.text, file.byte_at(offset) as usize);
        let probe = |text: &str| {
            let run = self.try_project(self.edited(path, text));
            let samples = hover(run.with_values()?, &*run.sources.named(path)?, cursor.range.start as u32 + 1)?.samples;
            samples.into_iter().find_map(|sample| sample.value.filter(|value| !value.is_null()))
        };
        let earlier = self.shown().map(|run| &run.project.files);
        let options = Completer { cursor: &cursor, files, earlier, probe: &probe }.suggestions();
        Suggestions { typed: cursor.typed.encode_utf16().count(), options }
    }

    fn edited(&self, path: &str, text: &str) -> Project {
        let mut project = self.latest().project.clone();
        project.files.write(path, text);
        project
    }
}

/// How far a run got: a fix that stops it sooner only hides the error.
fn progress(run: &Run) -> u8 {
    match run.evaluation() {
        _ if run.diagnostics.iter().any(|diagnostic| diagnostic.syntax) => 0,
        None => 1,
        Some(_) => 3 - u8::from(run.is_unplanned()),
    }
}

fn removes(fix: &Fix, diagnostic: &Diagnostic, before: &Run, after: &Run) -> bool {
    let in_file = |span: Option<Span>, run: &Run| {
        span.filter(|span| run.sources.file(span.file).name == fix.path).map(Span::range)
    };
    let edit = fix.moved(fix.replaced.clone());
    let place = in_file(diagnostic.span, before).map(|range| fix.moved(range));
    let made_up = fix.answers_for.map(|span| fix.moved(span.range()));
    let spoils = |other: &Diagnostic| {
        let is_alike = other.summary == diagnostic.summary;
        let Some(range) = in_file(other.span, after) else {
            return is_alike && place.is_none() && other.detail == diagnostic.detail;
        };
        let meets = |part: &Range<usize>| range.start < part.end.max(part.start + 1) && part.start < range.end;
        (is_alike && place.as_ref().is_none_or(meets))
            || (other.syntax && range.start < edit.end)
            || (other.is_error() && made_up.as_ref().is_some_and(|part| meets(part) || meets(&edit)))
    };
    progress(after) >= progress(before) && !after.diagnostics.iter().any(spoils)
}
