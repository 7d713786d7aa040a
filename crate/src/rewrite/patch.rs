//! Changes to several files, and how to show them.

use serde::Serialize;
use tsify::Tsify;

use super::Situation;
use super::text::{Splice, appended, in_order, line_start, splice, spliced};
use crate::base::{Files, Message, Str};
use crate::msg;
use crate::plan::Plan;

/// Unchanged lines shown around a change.
const CONTEXT: usize = 2;

/// Edited files, with the plan that they give.
pub struct Repair {
    pub files: Files,
    pub diff: Vec<Hunk>,
    pub plan: Plan,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Hunk {
    pub path: String,
    pub lines: Vec<DiffLine>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct DiffLine {
    #[tsify(type = r#""+" | "-" | " ""#)]
    pub sign: char,
    pub text: String,
}

#[derive(Default, PartialEq)]
pub struct Patch {
    files: Vec<(Str, Vec<Splice>)>,
}

impl Patch {
    pub fn add(&mut self, path: &Str, splice: Splice) {
        match self.files.iter_mut().find(|(known, _)| known == path) {
            Some((_, splices)) => splices.push(splice),
            None => self.files.push((path.clone(), vec![splice])),
        }
    }

    /// Adds generated blocks at the end of a file, which may be new.
    pub fn append(&mut self, files: &Files, path: &Str, blocks: &str) {
        let text = files.read(path).map_or("", |text| text);
        self.add(path, splice(text.len()..text.len(), &appended(text, blocks, true)[text.len()..]));
    }

    pub fn planned(&self, situation: &Situation) -> Result<Repair, Message> {
        let (mut files, mut diff) = (situation.evaluation.config().files.clone(), Vec::new());
        for (path, splices) in &self.files {
            let text = files.read(path).cloned().unwrap_or_default();
            let splices = in_order(splices.clone());
            diff.extend(hunks(&text, &splices).into_iter().map(|lines| Hunk { path: path.to_string(), lines }));
            files.write(path, spliced(&text, splices));
        }
        let plan = (situation.replan)(&files).map_err(|error| {
            msg!("The rewritten files would not plan (`{title}`).", title = error.summary).then(error.detail.clone())
        })?;
        Ok(Repair { files, diff, plan })
    }
}

fn hunks(text: &str, mut splices: &[Splice]) -> Vec<Vec<DiffLine>> {
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length + 1);
    let mut hunks = vec![Vec::new()];
    let mut shown = 0;
    while let Some(first) = splices.first() {
        // A run of changed lines.
        let (start, mut end, mut taken) = (line_start(text, first.range.start), line_end(first.range.end), 1);
        while let Some(next) = splices.get(taken).filter(|next| line_start(text, next.range.start) <= end) {
            (end, taken) = (line_end(next.range.end), taken + 1);
        }
        let within = |each: &Splice| splice(each.range.start - start..each.range.end - start, each.text.clone());
        let after = spliced(&text[start..end], splices[..taken].iter().map(within).collect::<Vec<_>>());
        let old: Vec<&str> = text[start..end].lines().collect();
        let new: Vec<&str> = after.lines().collect();
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let between: Vec<&str> = text[shown..start].lines().chain(old[..same].iter().copied()).collect();
        let trailing = if shown == 0 { 0 } else { CONTEXT.min(between.len()) };
        let leading = trailing.max(between.len().saturating_sub(CONTEXT));
        show(&mut hunks, ' ', &between[..trailing]);
        if shown > 0 && leading > trailing {
            hunks.push(Vec::new());
        }
        show(&mut hunks, ' ', &between[leading..]);
        show(&mut hunks, '-', &old[same..]);
        show(&mut hunks, '+', &new[same..]);
        (shown, splices) = (end, &splices[taken..]);
    }
    show(&mut hunks, ' ', &text[shown..].lines().take(CONTEXT).collect::<Vec<_>>());
    hunks
}

fn show(hunks: &mut [Vec<DiffLine>], sign: char, lines: &[&str]) {
    if let Some(hunk) = hunks.last_mut() {
        hunk.extend(lines.iter().map(|line| DiffLine { sign, text: line.to_string() }));
    }
}
