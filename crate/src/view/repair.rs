//! The repairs on offer: `count` to `for_each`, and `moved` blocks for what was renamed.

use serde::Serialize;
use tsify::Tsify;

use super::summary::headline;
use super::{Project, Run, Session};
use crate::base::{Files, Message, Str};
use crate::msg;
use crate::plan::Action;
use crate::rewrite::{self, Hunk, Repair, Situation};

/// Longer lists and diffs are cut, and counted.
const NAMES: usize = 5;
const DIFF_LINES: usize = 400;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Repairs {
    /// One address for each list that blocks count over, the most harmed first.
    pub counted: Vec<String>,
    /// How many renames a `moved` block would spare, and the old and new address of the first.
    pub renamed: usize,
    pub first_renamed: Option<(String, String)>,
    /// Why none would help, although something looks renamed.
    pub rename_obstacle: Option<Message>,
}

/// Either a repair that was planned, or what stands in its way.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RepairOffer {
    pub obstacle: Option<Message>,
    /// Only those that change.
    #[tsify(type = "Map<string, string>")]
    pub files: Files,
    pub diff: Vec<Hunk>,
    pub hidden_lines: usize,
    /// The plan's closing line without the repair, and with it.
    pub before: String,
    pub after: String,
    /// Objects that only change their address.
    pub spared: usize,
    /// The first few of those that are still destroyed, and how many more there are.
    pub destroyed: Vec<String>,
    pub more_destroyed: usize,
    /// Of a conversion: the blocks that it takes in; for objects, the key attribute and the others that would do.
    pub blocks: Vec<String>,
    #[tsify(type = "string | undefined")]
    pub key: Option<Str>,
    #[tsify(type = "string[]")]
    pub keys: Vec<Str>,
}

impl Session {
    /// Gives nothing unless `run` got as far as planning.
    pub fn in_situation<T>(&self, run: &Run, work: impl FnOnce(&Situation) -> T) -> Option<T> {
        let replan = |files: &Files| {
            let tried = self.try_project(Project { files: files.clone(), options: run.project.options.clone() });
            let error = tried.diagnostics.iter().find(|diagnostic| diagnostic.is_error()).cloned();
            error.map_or_else(|| Ok(tried.planned.outcome.and_then(|outcome| outcome.plan).unwrap_or_default()), Err)
        };
        let applied = self.base().run.as_ref().and_then(Run::evaluation);
        Some(work(&Situation { evaluation: run.evaluation()?, plan: run.plan()?, applied, replan: &replan }))
    }

    pub fn repairs(&self) -> Repairs {
        let counted = self.shown().and_then(|run| self.in_situation(run, rewrite::counted_blocks));
        let mut repairs = Repairs { counted: counted.unwrap_or_default(), ..Repairs::default() };
        match self.in_situation(self.latest(), rewrite::move_renamed).flatten() {
            Some(Ok((_, renames))) => {
                repairs.first_renamed = renames.first().map(|rename| (rename.from.to_string(), rename.to.to_string()));
                repairs.renamed = renames.len();
            }
            Some(Err(obstacle)) => repairs.rename_obstacle = Some(obstacle),
            None => {}
        }
        repairs
    }

    pub fn conversion(&self, address: &str, key: Option<&str>) -> RepairOffer {
        match self.in_situation(self.latest(), |situation| rewrite::convert(situation, address, key)) {
            Some(Ok(rewrite::Conversion { repair, blocks, key, keys })) => {
                RepairOffer { blocks, key, keys, ..self.offer(repair) }
            }
            Some(Err(obstacle)) => refused(obstacle),
            None => refused(msg!("Mend the errors first: a repair starts from a plan.")),
        }
    }

    pub fn rename_repair(&self) -> RepairOffer {
        match self.in_situation(self.latest(), rewrite::move_renamed).flatten() {
            Some(Ok((repair, _))) => self.offer(repair),
            Some(Err(obstacle)) => refused(obstacle),
            None => refused(msg!("Nothing in the plan looks renamed.")),
        }
    }

    fn offer(&self, Repair { files, mut diff, plan }: Repair) -> RepairOffer {
        let mut offer = RepairOffer { after: headline(&plan), ..RepairOffer::default() };
        offer.before = self.latest().plan().map(headline).unwrap_or_default();
        let mut room = DIFF_LINES;
        for hunk in &mut diff {
            offer.files.write(&hunk.path, files.read(&hunk.path).cloned().unwrap_or_default());
            offer.hidden_lines += hunk.lines.len().saturating_sub(room);
            hunk.lines.truncate(room);
            room -= hunk.lines.len();
        }
        diff.retain(|hunk| !hunk.lines.is_empty());
        for change in &plan.changes {
            offer.spared += usize::from(change.previous_address.is_some() && !change.action.destroys());
            match change.action {
                Action::Delete if offer.destroyed.len() < NAMES => offer.destroyed.push(change.address.to_string()),
                Action::Delete => offer.more_destroyed += 1,
                _ => {}
            }
        }
        RepairOffer { diff, ..offer }
    }
}

fn refused(obstacle: Message) -> RepairOffer {
    RepairOffer { obstacle: Some(obstacle), ..RepairOffer::default() }
}
