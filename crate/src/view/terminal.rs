//! The terminal: a shell over the editors' files and the applied state.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::project::{EnvironmentVariable, ProjectOptions};
use super::{Baseline, Problem, Project, Session};
use crate::base::{Files, Message, is_within};
use crate::command::{Ran, is_formattable};
use crate::msg;
use crate::render::{Line, Style};
use crate::shell::{Reply, Shell};
use crate::workspace::{SavedPlans, Workspace};

/// How much of one command's output is shown: its first and its last lines.
const EDGE_LINES: usize = 500;
const LINE_BYTES: usize = 20_000;
const MOST_CANDIDATES: usize = 40;

/// What outlives a change of the baseline.
#[derive(Default)]
pub struct Terminal {
    shell: Shell,
    saved_plans: SavedPlans,
}

/// The files and folders that a page's author keeps from the reader.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Restrictions {
    pub hidden: Vec<String>,
    pub read_only: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TerminalReply {
    pub printed: Vec<Printed>,
    /// Absent while the command goes on, and after an empty line.
    pub exit_code: Option<u8>,
    pub clears: bool,
    pub prompt: &'static str,
    /// Whether the next line goes to a command that is still running.
    pub waiting: bool,
    /// Whether that line must not be shown.
    pub hides_input: bool,
    /// The editors' files that the command wrote, and those that it removed.
    #[tsify(type = "Map<string, Content>")]
    pub written: Files,
    pub removed: Vec<String>,
    /// If `export` or `unset` changed it.
    pub env: Option<Vec<EnvironmentVariable>>,
    /// If so, `baseline` replaces the page's; without one, nothing is applied any more.
    pub changes_baseline: bool,
    pub baseline: Option<Baseline>,
}

#[derive(Serialize, Tsify)]
pub struct Printed {
    pub lines: Vec<Line>,
    pub problems: Vec<Problem>,
    pub complaints: Vec<Message>,
}

#[derive(Serialize, Tsify)]
pub struct Completed {
    pub text: String,
    pub candidates: Vec<String>,
    pub more: usize,
}

impl Session {
    /// Takes a line, or Ctrl+C if there is none. The page owns the baseline and the environment, so changes to them
    /// are handed back.
    pub fn enter(&self, line: Option<&str>, restrictions: Restrictions) -> TerminalReply {
        let terminal = &mut *self.terminal.borrow_mut();
        let mut workspace = self.prepare(terminal, restrictions);
        let (before, env_before) = (workspace.clone(), terminal.shell.env.clone());
        let Reply { printed, exit_code, clears } = match line {
            Some(line) => terminal.shell.enter(&mut workspace, line),
            None => terminal.shell.interrupt(),
        };
        let (written, removed) = self.edits_in(&workspace);
        let mut edited = self.latest().project.files.clone();
        edited.write_all(&written);
        let others = workspace.files.without(&edited);
        let drift = |workspace: &Workspace| {
            workspace.state.objects.values().map(|object| object.drift.clone()).collect::<Vec<_>>()
        };
        let changes_baseline = workspace.last_applied.is_some()
            || workspace.state.serial != before.state.serial
            || drift(&workspace) != drift(&before)
            || others != before.files.without(&edited);
        let has_baseline = workspace.has_state() || others != Files::default();
        let Shell { env, .. } = &terminal.shell;
        let reply = TerminalReply {
            printed: printed.into_iter().flat_map(errors_first).map(Printed::new).collect(),
            exit_code,
            clears,
            prompt: terminal.shell.prompt(),
            waiting: terminal.shell.is_waiting(),
            hides_input: terminal.shell.hides_input(),
            written,
            removed,
            env: (*env != env_before).then(|| EnvironmentVariable::list(env)),
            changes_baseline,
            baseline: (changes_baseline && has_baseline).then(|| self.baseline_of(&workspace, &others)),
        };
        terminal.saved_plans = workspace.saved_plans;
        reply
    }

    pub fn complete_command(&self, typed: &str, restrictions: Restrictions) -> Completed {
        let terminal = &mut *self.terminal.borrow_mut();
        let workspace = self.prepare(terminal, restrictions);
        let config = self.latest().config.as_ref().or_else(|| self.shown()?.config.as_ref());
        let mut found = terminal.shell.complete(&workspace, config.map(|config| &*config.root), typed);
        let more = found.candidates.len().saturating_sub(MOST_CANDIDATES);
        found.candidates.truncate(MOST_CANDIDATES);
        Completed { text: found.text, candidates: found.candidates, more }
    }

    fn prepare(&self, terminal: &mut Terminal, Restrictions { hidden, read_only }: Restrictions) -> Workspace {
        let run = self.latest();
        terminal.shell.env = run.project.options.inputs().env;
        let (edited, locked) = (run.project.files.clone(), [&hidden[..], &read_only].concat());
        terminal.shell.hidden = hidden;
        let mut workspace = run.workspace.clone();
        workspace.is_read_only =
            Rc::new(move |path| belongs_to_editors(path, &edited) && locked.iter().any(|place| is_within(path, place)));
        workspace.reopen_selected();
        workspace.saved_plans = terminal.saved_plans.clone();
        workspace
    }

    fn edits_in(&self, workspace: &Workspace) -> (Files, Vec<String>) {
        let edited = &self.latest().project.files;
        let (mut written, mut removed) = (Files::default(), Vec::new());
        for path in workspace.authored.iter().filter(|path| belongs_to_editors(path, edited)) {
            match workspace.files.content(path) {
                Some(content) => written.write(path, content.clone()),
                None => removed.extend(edited.content(path).map(|_| path.clone())),
            }
        }
        (written, removed)
    }

    /// After an apply, the project is what was applied. A command that only edits the state leaves it as it was.
    pub(super) fn baseline_of(&self, workspace: &Workspace, written: &Files) -> Baseline {
        let current = &self.latest().project;
        let applied = workspace.last_applied.as_ref().and_then(|planned| {
            let files = planned.config.as_ref()?.files.without(&self.base().written.without(&current.files));
            Some(Project { files, options: ProjectOptions::new(&planned.inputs, current.options.working()) })
        });
        let project = applied.unwrap_or_else(|| self.base().run.as_ref().map_or(current, |run| &run.project).clone());
        Baseline::new(project, &workspace.state, written)
    }
}

/// A file belongs to the editors if it is there already, or is Terraform's kind of file. Others go with the state.
fn belongs_to_editors(path: &str, edited: &Files) -> bool {
    edited.content(path).is_some()
        || is_formattable(path)
        || [".tf.json", ".tfvars.json", ".tftpl"].iter().any(|ending| path.ends_with(ending))
}

/// The errors that a command went on after came before its output.
fn errors_first(mut ran: Ran) -> Vec<Ran> {
    if ran.exit_code == 1 || !ran.diagnostics.first().is_some_and(|first| first.is_error()) {
        return vec![ran];
    }
    let later = ran.diagnostics.split_off(ran.diagnostics.iter().take_while(|each| each.is_error()).count());
    let diagnostics = std::mem::replace(&mut ran.diagnostics, later);
    vec![Ran { diagnostics, sources: ran.sources.clone(), ..Ran::default() }, ran]
}

impl Printed {
    pub(super) fn new(ran: Ran) -> Printed {
        let plain = |text: &str| Line { text: text.into(), style: Style::Plain, accents: Vec::new() };
        let total = ran.stdout.lines().count();
        let left_out = EDGE_LINES..total.saturating_sub(EDGE_LINES);
        let mut styled = ran.plan_lines.into_iter().peekable();
        let mut lines = Vec::new();
        for (at, text) in ran.stdout.lines().enumerate() {
            let line = styled.next_if(|line| line.text == text);
            if at == left_out.start && !left_out.is_empty() {
                lines.push(plain("⋮"));
            } else if text.len() > LINE_BYTES && !left_out.contains(&at) {
                lines.push(plain(&format!("{}…", &text[..text.floor_char_boundary(LINE_BYTES)])));
            } else if !left_out.contains(&at) {
                lines.push(line.unwrap_or_else(|| plain(text)));
            }
        }
        let is_cut = !left_out.is_empty() || ran.stdout.lines().any(|text| text.len() > LINE_BYTES);
        let cut =
            is_cut.then(|| msg!("This output is too long to show in full. Pipe it into `grep` or `jq` to see a part."));
        Printed {
            lines,
            problems: Problem::list(&ran.diagnostics, &ran.sources),
            complaints: cut.into_iter().chain(ran.complaint).collect::<Vec<_>>(),
        }
    }
}
