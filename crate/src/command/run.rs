//! One run of `terraform`: what goes in, what comes out, and which command does the work.

use std::str::Lines;

use super::table::{COMMANDS, COMPACT, NOT_SIMULATED};
use super::{DiagnosticReport, help};
use crate::base::{Diagnostic, Diagnostics, Message, Sources, closest, join_path};
use crate::engine::World;
use crate::msg;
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

impl Workspace {
    /// Takes the arguments that would follow `terraform`.
    pub fn run(&mut self, arguments: &[String], invocation: &Invocation) -> Ran {
        let home = self.files.working().to_string();
        let (folder, arguments) =
            match arguments.split_first().and_then(|(first, rest)| Some((first.strip_prefix("-chdir")?, rest))) {
                Some((option, rest)) => {
                    let typed = option.strip_prefix('=').unwrap_or_default();
                    let folder = join_path(invocation.folder.unwrap_or("."), typed);
                    if typed.is_empty() || !self.files.is_folder(&folder) {
                        let complaint = msg!(
                            "`-chdir` takes a folder, as in `-chdir=envs/prod`. There is no folder `{folder}`.",
                            folder = typed
                        );
                        return Ran { exit_code: 1, complaint: Some(complaint), ..Ran::default() };
                    }
                    (folder, rest)
                }
                None => (invocation.folder.unwrap_or(&home).into(), arguments),
            };
        let applied_at_home = self.last_applied.clone();
        self.files = self.files.in_working(&folder);
        let ran = self.run_here(arguments, invocation);
        let used = self.state_path().to_string();
        self.files = self.files.in_working(&home);
        self.reopen_selected();
        if used != self.state_path() {
            self.last_applied = applied_at_home;
        }
        ran
    }

    fn run_here(&mut self, arguments: &[String], invocation: &Invocation) -> Ran {
        let answers = invocation.stdin.lines();
        let mut run = Context { workspace: self, invocation, ran: Ran::default(), events: None, answers };
        let stop = dispatch(&mut run, arguments).err();
        let mut ran = run.ran;
        ran.exit_code = ran.exit_code.max(stop.is_some().into());
        match stop {
            Some(Stop::Error(diagnostic)) => ran.diagnostics.push(diagnostic),
            Some(Stop::Complaint(message)) => ran.complaint = Some(message),
            Some(Stop::Prompt(prompt)) => ran.prompt = Some(prompt),
            Some(Stop::Failed) | None => {}
        }
        if let Some(events) = run.events {
            for diagnostic in std::mem::take(&mut ran.diagnostics) {
                let (level, word) = if diagnostic.is_error() { ("error", "Error") } else { ("warn", "Warning") };
                let fields = serde_json::json!({ "diagnostic": DiagnosticReport::new(&diagnostic, &ran.sources) });
                ran.stdout += &events.line(level, &format!("{word}: {}", diagnostic.summary), "diagnostic", fields);
            }
        }
        ran
    }
}

fn dispatch(run: &mut Context, words: &[String]) -> Step {
    let is_help = |word: &str| matches!(word, "-h" | "-help" | "--help");
    let has_subcommands = |word: &str| matches!(word, "state" | "workspace");
    let (name, rest) = match words {
        [] => ("help".into(), words),
        [first, ..] if is_help(first) => ("help".into(), &[][..]),
        [first, rest @ ..] if matches!(first.as_str(), "-v" | "-version" | "--version") => ("version".into(), rest),
        [first, second, rest @ ..] if (has_subcommands(first) || first == "providers") && !second.starts_with('-') => {
            (format!("{first} {second}"), rest)
        }
        [first, ..] if has_subcommands(first) => ("help".into(), &[][..]),
        [first, rest @ ..] => (first.clone(), rest),
    };
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else { return Err(unknown(&name)) };
    if rest.iter().any(|word| is_help(word)) {
        run.print(&help::usage(command));
        return Ok(());
    }
    let mut words =
        [from_environment(run, &format!("_{}", name.replace(' ', "_")))?, from_environment(run, "")?, rest.to_vec()]
            .concat();
    // Terraform takes these two flags from anywhere, in this spelling.
    words.retain(|word| word != "-no-color" && !(word == "-compact-warnings" && command.flags.contains(&COMPACT)));
    let arguments = super::arguments::Arguments::parse(command, &words, &mut run.ran.diagnostics)?;
    run.workspace.open_state_for(run.invocation.env)?;
    (command.run)(run, &arguments)
}

/// `TF_CLI_ARGS` holds arguments for every command, and `TF_CLI_ARGS_plan` for one.
fn from_environment(run: &Context, suffix: &str) -> Step<Vec<String>> {
    let found = run.invocation.env.iter().rfind(|(name, _)| name.strip_prefix("TF_CLI_ARGS") == Some(suffix));
    let Some((name, text)) = found else { return Ok(Vec::new()) };
    shlex::split(text).ok_or_else(|| Stop::Complaint(msg!("A quote in `{name}` is never closed.", name)))
}

fn unknown(name: &str) -> Stop {
    if NOT_SIMULATED.contains(&name) {
        let detail = msg!("`terraform {name}` is not simulated. `terraform help` lists the commands that are.", name);
        return Diagnostic::not_simulated(detail).into();
    }
    let complaint = msg!("Terraform has no command named `{name}`.", name);
    Stop::Complaint(complaint.suggesting(closest(name, COMMANDS.iter().map(|command| command.name))))
}
