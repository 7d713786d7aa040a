//! The repairs on offer: `count` to `for_each`, and `moved` blocks for what was renamed.

use serde::Serialize;
use tsify::Tsify;

use super::summary::headline;
use super::{Run, Session};
use crate::base::{Code, Files, Message};
use crate::config::Repetition;
use crate::msg;
use crate::rewrite::{self, Conversion, Conversions, Finding, Hunk, PendingMoves, Repair, Situation, Trial};

/// Longer lists and diffs are cut, and counted.
const NAMES: usize = 5;
const DIFF_LINES: usize = 400;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Repairs {
    /// One address for each list that blocks count over, the most harmed first.
    pub counted: Vec<String>,
    /// How many blocks in all have a `count`.
    pub counted_blocks: usize,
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
    /// The first few of those that are still destroyed or replaced, and how many more there are.
    pub destroyed: Vec<String>,
    pub more_destroyed: usize,
    /// Of a conversion: the blocks that it takes in; for objects, the attributes of the key, then others that would do.
    pub blocks: Vec<String>,
    pub keys: Vec<String>,
    /// The later edits that it was tried against.
    pub trials: Vec<Trial>,
    pub keeps_numbers: bool,
    /// Of a conversion of all blocks: those that stay as they are, and why.
    pub left: Vec<(String, Message)>,
}

/// The counted blocks that could shift, or why they can't be looked for.
#[derive(Default, Serialize, Tsify)]
pub struct Audit {
    pub findings: Vec<Finding>,
    pub obstacle: Option<Message>,
}

/// The plan's moves, in the forms in which they can be taken elsewhere.
#[derive(Default, Serialize, Tsify)]
pub struct MovesText {
    pub count: usize,
    pub blocks: String,
    pub sh: String,
    pub powershell: String,
}

impl Session {
    /// None unless `run` got as far as planning.
    pub(super) fn situation<'a>(&'a self, run: &'a Run) -> Option<Situation<'a>> {
        let applied = self.base().run.as_ref().filter(|_| !self.base().is_out_of_step);
        Situation::new(&run.workspace, &run.planned, applied.map(|applied| &applied.planned))
    }

    /// That of the text in the editors, if its plan is whole and starts from the state that was meant.
    fn sound_situation(&self) -> Result<Situation<'_>, Message> {
        let run = self.latest();
        let error = run.diagnostics.iter().find(|each| each.is_error() && !each.is(Code::DestroyPrevented));
        let mend = msg!("Mend the errors first: a repair starts from a plan.");
        match (error, &self.base().warning) {
            (Some(error), _) => {
                Err(mend.then(msg!("The first is `{title}`.", title = error.summary)).then(error.detail.clone()))
            }
            (_, Some(lost)) => Err(lost.detail.clone()),
            _ => self.situation(run).ok_or(mend),
        }
    }

    pub fn repairs(&self) -> Repairs {
        let counted =
            self.shown().and_then(|run| self.situation(run)).map(|situation| rewrite::counted_blocks(&situation));
        let places = self.shown().and_then(Run::evaluation).into_iter().flat_map(|each| &each.graph().places);
        let repetitions = places.flat_map(|place| {
            let resources = place.module.resources.iter().map(|block| &block.repetition);
            resources.chain(place.module.calls.iter().map(|call| &call.repetition))
        });
        let counted_blocks = repetitions.filter(|repetition| matches!(repetition, Repetition::Count(_))).count();
        let mut repairs = Repairs { counted: counted.unwrap_or_default(), counted_blocks, ..Repairs::default() };
        match self.situation(self.latest()).as_ref().and_then(rewrite::move_renamed) {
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
        match self.sound_situation().and_then(|situation| rewrite::convert(&situation, address, key)) {
            Ok(Conversion { repair, blocks, keys, trials, keeps_numbers }) => {
                RepairOffer { blocks, keys, trials, keeps_numbers, ..self.offer(repair) }
            }
            Err(obstacle) => refused(obstacle),
        }
    }

    pub fn conversion_of_all(&self) -> RepairOffer {
        match self.sound_situation().map(|situation| rewrite::convert_all(&situation)) {
            Ok(Conversions { repair: Some(repair), blocks, trials, keeps_numbers, left }) => {
                RepairOffer { blocks, trials, keeps_numbers, left, ..self.offer(repair) }
            }
            Ok(Conversions { left, .. }) if left.is_empty() => refused(msg!(
                "No block uses `count` to make several instances with these values, so there is nothing to convert."
            )),
            Ok(Conversions { left, .. }) => RepairOffer { left, ..refused(msg!("No block can be converted.")) },
            Err(obstacle) => refused(obstacle),
        }
    }

    pub fn audit(&self) -> Audit {
        match self.sound_situation().and_then(|situation| rewrite::audit(&situation)) {
            Ok(findings) => Audit { findings, obstacle: None },
            Err(obstacle) => Audit { findings: Vec::new(), obstacle: Some(obstacle) },
        }
    }

    /// All that has changed since `start`, with paths that start at `folder`.
    pub fn patch(&self, start: &Files, folder: &str) -> Vec<u8> {
        let mut files = self.latest().project.files.clone();
        // Real Terraform would take a made-up state for a real one.
        let is_foreign = |path: &&str| {
            crate::config::is_from_elsewhere(path)
                || crate::base::file_name(path) == "samples.tfvars"
                || path.ends_with(".tfstate")
                || path.starts_with("../")
        };
        let added = files.without(start);
        added.iter().map(|(path, _)| path).filter(is_foreign).for_each(|path| files.remove(path));
        rewrite::unified_diff(start, &files, folder)
    }

    pub fn moves(&self) -> MovesText {
        let Some(moves) = self.latest().good_plan().map(PendingMoves::of) else { return MovesText::default() };
        MovesText {
            count: moves.count(),
            blocks: moves.blocks(),
            sh: moves.for_sh(),
            powershell: moves.for_powershell(),
        }
    }

    pub fn rename_repair(&self) -> RepairOffer {
        match self.situation(self.latest()).as_ref().and_then(rewrite::move_renamed) {
            Some(Ok((repair, _))) => self.offer(repair),
            Some(Err(obstacle)) => refused(obstacle),
            None => refused(msg!("Nothing in the plan looks renamed.")),
        }
    }

    fn offer(&self, Repair { files, plan }: Repair) -> RepairOffer {
        let mut diff = rewrite::hunks(&self.latest().workspace.files, &files);
        let files = files.changed_since(&self.latest().workspace.files);
        let mut offer = RepairOffer { files, after: headline(&plan), ..RepairOffer::default() };
        offer.before = self.latest().plan().map(headline).unwrap_or_default();
        let mut room = DIFF_LINES;
        for hunk in &mut diff {
            offer.hidden_lines += hunk.lines.len().saturating_sub(room);
            hunk.lines.truncate(room);
            room -= hunk.lines.len();
        }
        diff.retain(|hunk| !hunk.lines.is_empty());
        for change in &plan.changes {
            offer.spared += usize::from(change.previous_address.is_some() && !change.action.destroys());
            if change.action.destroys() && offer.destroyed.len() < NAMES {
                offer.destroyed.push(change.address.to_string());
            } else {
                offer.more_destroyed += usize::from(change.action.destroys());
            }
        }
        RepairOffer { diff, ..offer }
    }
}

fn refused(obstacle: Message) -> RepairOffer {
    RepairOffer { obstacle: Some(obstacle), ..RepairOffer::default() }
}
