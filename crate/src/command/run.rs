//! One run of `terraform`: what goes in, and what comes out.

use std::str::Lines;

use crate::base::{Diagnostic, Diagnostics, Message, Sources};
use crate::engine::World;
use crate::plan::Plan;
use crate::render::{Events, Line, PlanText};
use crate::workspace::{DEFAULT_WORLD, Workspace};

const COLOURED_LINES: usize = 20_000;

pub struct Invocation<'a> {
    pub env: &'a [(String, String)],
    pub stdin: &'a str,
    /// Whether a person is at the keyboard. If so, a command that needs more than `stdin` holds stops with a
    /// [`Ran::prompt`], having changed nothing, and is run again with the answer added.
    pub interactive: bool,
    pub world: World,
    /// The folder that the shell is in, if it has left the working one.
    pub folder: Option<&'a str>,
}

impl Default for Invocation<'_> {
    fn default() -> Self {
        Invocation { env: &[], stdin: "", interactive: false, world: DEFAULT_WORLD, folder: None }
    }
}

#[derive(Default)]
pub struct Ran {
    pub exit_code: u8,
    pub stdout: String,
    pub diagnostics: Diagnostics,
    /// What Terraform would print on stderr as plain text, and not as a diagnostic.
    pub complaint: Option<Message>,
    /// What the spans of the diagnostics point into.
    pub sources: Sources,
    pub prompt: Option<&'static str>,
    /// Whether the answer to the prompt must not show as it is typed.
    pub hides_answer: bool,
    /// At a keyboard: the lines of `stdout` that show a plan, with their colours.
    pub plan_lines: Vec<Line>,
    /// How many bytes at the end of `stdout` ask for approval, and so belong after the diagnostics.
    pub question_bytes: usize,
}

impl Ran {
    /// Leaves out what an earlier try of the same command has already shown.
    pub fn drop_start(&mut self, bytes: usize, diagnostics: usize) {
        self.stdout.drain(..bytes);
        self.diagnostics = self.diagnostics.split_off(diagnostics.min(self.diagnostics.len()));
    }
}

/// Why a command ends early.
pub(super) enum Stop {
    Error(Diagnostic),
    Complaint(Message),
    /// It has already said why.
    Failed,
    Prompt(&'static str),
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Stop::Error(diagnostic)
    }
}

pub(super) type Step<T = ()> = Result<T, Stop>;

pub(super) struct Context<'a> {
    pub workspace: &'a mut Workspace,
    pub invocation: &'a Invocation<'a>,
    pub ran: Ran,
    /// Under `-json`, which replaces all other output.
    pub events: Option<Events>,
    answers: Lines<'a>,
}

impl<'a> Context<'a> {
    pub fn new(workspace: &'a mut Workspace, invocation: &'a Invocation<'a>) -> Self {
        Context { workspace, invocation, ran: Ran::default(), events: None, answers: invocation.stdin.lines() }
    }

    pub fn print(&mut self, text: &str) {
        if self.events.is_some() {
            return;
        }
        self.ran.stdout.push_str(text);
        if !text.is_empty() && !text.ends_with('\n') {
            self.ran.stdout.push('\n');
        }
    }

    /// From here on, `-json` prints events in place of text.
    pub fn stream_if(&mut self, is_json: bool) {
        self.events = is_json.then_some(Events { now: self.invocation.world.now });
        self.emit(Events::version);
    }

    pub fn emit(&mut self, lines: impl FnOnce(&Events) -> String) {
        self.ran.stdout.extend(self.events.as_ref().map(lines));
    }

    pub fn print_plan(&mut self, plan: &Plan) {
        self.emit(|events| events.plan(plan));
        let text = PlanText::new(plan);
        self.print(&text.text());
        if self.invocation.interactive {
            let lines = (0..text.sections().len()).flat_map(|section| text.lines(section));
            self.ran.plan_lines = lines.take(COLOURED_LINES).collect();
        }
    }

    /// The next line of input; none if there will be no more.
    pub fn ask(&mut self) -> Step<Option<&'a str>> {
        const PROMPT: &str = "  Enter a value: ";
        match self.answers.next() {
            None if self.invocation.interactive => Err(Stop::Prompt(PROMPT)),
            answer => {
                self.print(if self.invocation.interactive { "" } else { PROMPT });
                Ok(answer)
            }
        }
    }

    pub fn stop_at_errors(&self) -> Step {
        if self.ran.diagnostics.has_errors() { Err(Stop::Failed) } else { Ok(()) }
    }
}
