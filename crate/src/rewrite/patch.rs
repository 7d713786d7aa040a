//! Changes to several files.

use super::text::{Splice, appended, splice, spliced};
use super::{Simulation, Situation};
use crate::base::{Files, Message, Str};
use crate::msg;
use crate::plan::Plan;

/// Edited files, with the plan that they give.
pub struct Repair {
    pub files: Files,
    pub plan: Plan,
}

impl Repair {
    pub fn new(tried: &Simulation) -> Result<Repair, Message> {
        Ok(Repair { plan: Repair::plan_of(tried)?.clone(), files: tried.workspace.files.clone() })
    }

    /// The plan, if it could be applied.
    pub(super) fn plan_of(tried: &Simulation) -> Result<&Plan, Message> {
        tried.error().cloned().map_or_else(|| tried.plan(), Err).map_err(|error| {
            msg!("The rewritten files would not plan (`{title}`).", title = error.summary).then(error.detail.clone())
        })
    }
}

#[derive(Default)]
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

    pub fn applied_to(&self, files: &Files) -> Files {
        let mut files = files.clone();
        for (path, splices) in &self.files {
            let text = files.read(path).cloned().unwrap_or_default();
            files.write(path, spliced(&text, splices.clone()));
        }
        files
    }

    pub fn planned(&self, situation: &Situation) -> Result<Repair, Message> {
        Repair::new(&situation.replan(self.applied_to(&situation.workspace.files)))
    }
}
