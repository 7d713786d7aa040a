//! What a reader gets from one code block of a page.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::terminal::Printed;
use super::{Baseline, Project, ProjectOptions};
use crate::base::{Files, Message};
use crate::config::Inputs;
use crate::course::{Assembly, CodeBlock, Difference, Edits, Nature, Transcript, assemble, run_commands};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BlockRequest {
    /// The page's blocks, of which the last is the one to open.
    pub blocks: Vec<CodeBlock>,
    /// The supplied files that the reader has changed, and the blocks that were last supplied in them.
    #[tsify(type = "Map<string, Content>")]
    pub edits: Files,
    pub supplied: Vec<String>,
    /// Whether the plan starts from the earlier block that this one changes, if the reader has chosen.
    #[serde(default)]
    pub follows: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum BlockStatus {
    Runs,
    Completed,
    Fails,
    #[default]
    Skipped,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpenedBlock {
    pub status: BlockStatus,
    /// The title of its first error, or why it is skipped.
    pub reason: Option<Message>,
    pub is_meant_to_fail: bool,
    pub project: Project,
    pub baseline: Option<Baseline>,
    /// Where the block's own text is in the project.
    pub parts: Vec<BlockPart>,
    pub supplied: Vec<String>,
    /// The names whose values the block is about, each with what to call it.
    pub shown: Vec<(String, String)>,
    /// Whether it changes an earlier block, and whether the plan starts from that one.
    pub can_follow: bool,
    pub follows: bool,
    /// Present for a block of commands.
    pub exchanges: Option<Vec<BlockExchange>>,
    pub differences: Vec<Difference>,
}

#[derive(Serialize, Tsify)]
pub struct BlockPart {
    pub path: String,
    /// Where it starts in the block. This and the next count UTF-16 units.
    pub start: usize,
    /// The start and the length of each stretch of the file that is not in the block.
    pub additions: Vec<(usize, usize)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BlockExchange {
    pub prompt: &'static str,
    pub line: String,
    pub printed: Vec<Printed>,
    pub exit_code: Option<u8>,
}

pub fn open_block(BlockRequest { blocks, edits, supplied, follows }: BlockRequest) -> OpenedBlock {
    let Some((block, earlier)) = blocks.split_last() else { return OpenedBlock::default() };
    let skipped = |reason| OpenedBlock { reason: Some(reason), ..OpenedBlock::default() };
    let opened = match block.nature() {
        Nature::Skipped(reason) => skipped(reason),
        Nature::Commands => run_commands(&blocks, earlier.len()).map_or_else(skipped, of_commands),
        Nature::Code => {
            let assembly = assemble(&blocks, earlier.len(), &Edits { files: edits, supplied }, follows);
            let before = assembly
                .replaces
                .filter(|_| assembly.follows)
                .map(|at| assemble(&blocks, at, &Edits::default(), Some(false)));
            let applied = before.as_ref().or(block.is_marked("applied").then_some(&assembly));
            let applied = applied.filter(|applied| !applied.supplied.planned.diagnostics.has_errors());
            let baseline = applied.map(|applied| project_of(&applied.supplied.files, &applied.inputs));
            let baseline = baseline.map(|Project { files, options }| Baseline { files, options, snapshot: None });
            OpenedBlock { baseline, ..of_code(assembly) }
        }
    };
    OpenedBlock { is_meant_to_fail: block.is_marked("fails"), ..opened }
}

fn project_of(files: &Files, inputs: &Inputs) -> Project {
    Project { files: files.clone(), options: ProjectOptions::new(inputs, files.working()) }
}

fn status(error: Option<&Message>, is_completed: bool) -> BlockStatus {
    match error {
        Some(_) => BlockStatus::Fails,
        None if is_completed => BlockStatus::Completed,
        None => BlockStatus::Runs,
    }
}

fn of_code(Assembly { supplied, inputs, parts, shown, is_completed, replaces, follows }: Assembly) -> OpenedBlock {
    let error = supplied.planned.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let reason = error.map(|error| Message::verbatim(&error.summary));
    let parts = parts.into_iter().map(|part| BlockPart {
        additions: part.code.additions(),
        path: part.path,
        start: part.start,
    });
    OpenedBlock {
        status: status(reason.as_ref(), is_completed),
        reason,
        project: project_of(&supplied.files, &inputs),
        parts: parts.collect(),
        supplied: supplied.blocks,
        shown,
        can_follow: replaces.is_some(),
        follows,
        ..OpenedBlock::default()
    }
}

fn of_commands(
    Transcript { exchanges, differences, is_completed, files, start, env, error }: Transcript,
) -> OpenedBlock {
    let project = project_of(&files, &Inputs { env, options: Vec::new() });
    let exchanges = exchanges.into_iter().map(|exchange| BlockExchange {
        prompt: exchange.prompt,
        line: exchange.line,
        printed: exchange.printed.into_iter().map(Printed::new).collect(),
        exit_code: exchange.exit_code,
    });
    OpenedBlock {
        status: status(error.as_ref(), is_completed),
        reason: error,
        baseline: start.has_state().then(|| Baseline::new(project.clone(), &start.state, &start.files)),
        project,
        exchanges: Some(exchanges.collect()),
        differences,
        ..OpenedBlock::default()
    }
}
