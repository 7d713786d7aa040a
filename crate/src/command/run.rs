//! One run of `terraform`: what goes in, what comes out, and which command does the work.

use std::str::Lines;

use super::{apply, console, graph, help, output, plan, state, state_move, validate};
use crate::base::{Diagnostic, Diagnostics, Message, Sources, closest};
use crate::engine::World;
use crate::msg;
use crate::plan::Plan;
use crate::render::{Line, PlanText};
use crate::workspace::{DEFAULT_WORLD, Workspace};

const COLOURED_LINES: usize = 20_000;

pub struct Invocation<'a> {
    pub env: &'a [(String, String)],
    pub stdin: &'a str,
    /// Whether a person is at the keyboard. If so, a command that needs more than `stdin` holds stops with a
    /// [`Ran::prompt`], having changed nothing, and is run again with the answer added.
    pub interactive: bool,
    pub world: World,
}

impl Default for Invocation<'_> {
    fn default() -> Self {
        Invocation { env: &[], stdin: "", interactive: false, world: DEFAULT_WORLD }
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
    answers: Lines<'a>,
}

impl<'a> Context<'a> {
    pub fn print(&mut self, text: &str) {
        self.ran.stdout.push_str(text);
        if !text.is_empty() && !text.ends_with('\n') {
            self.ran.stdout.push('\n');
        }
    }

    pub fn print_plan(&mut self, plan: &Plan) {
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

pub struct Command {
    pub name: &'static str,
    /// As its usage line shows them.
    pub operands: &'static str,
    pub flags: &'static [&'static [&'static str]],
    run: fn(&mut Context, &super::arguments::Arguments) -> Step,
}

const VALUES: &[&str] = &["var=", "var-file="];
const OPERATION: &[&str] = &["target=", "refresh", "input", "lock", "lock-timeout=", "parallelism="];
const MODES: &[&str] = &["destroy", "refresh-only", "replace="];
const LOCKS: &[&str] = &["lock", "lock-timeout=", "ignore-remote-version"];
const COMPACT: &[&str] = &["compact-warnings"];

/// A flag that ends in `=` takes a value.
pub const COMMANDS: [Command; 20] = [
    Command {
        name: "init",
        operands: "",
        flags: &[
            &["upgrade", "reconfigure", "backend", "cloud", "get", "input", "force-copy", "lockfile="],
            VALUES,
            LOCKS,
            COMPACT,
        ],
        run: validate::init,
    },
    Command {
        name: "validate",
        operands: "",
        flags: &[&["json", "no-tests"], VALUES, COMPACT],
        run: validate::validate,
    },
    Command {
        name: "plan",
        operands: "",
        flags: &[VALUES, MODES, &["out=", "detailed-exitcode"], OPERATION, COMPACT],
        run: plan::plan,
    },
    Command {
        name: "apply",
        operands: "[PLAN]",
        flags: &[VALUES, MODES, &["auto-approve"], OPERATION, COMPACT],
        run: apply::apply,
    },
    Command {
        name: "destroy",
        operands: "",
        flags: &[VALUES, MODES, &["auto-approve"], OPERATION, COMPACT],
        run: apply::destroy,
    },
    Command { name: "refresh", operands: "", flags: &[VALUES, MODES, OPERATION, COMPACT], run: apply::refresh },
    Command { name: "console", operands: "", flags: &[VALUES, &["input"], COMPACT], run: console::console },
    Command { name: "graph", operands: "", flags: &[&["type="], VALUES], run: graph::graph },
    Command { name: "output", operands: "[NAME]", flags: &[&["json", "raw"], COMPACT], run: output::output },
    Command { name: "show", operands: "[PLAN]", flags: &[&["json"], VALUES, COMPACT], run: output::show },
    Command { name: "state list", operands: "[ADDRESS...]", flags: &[&["id="]], run: state::list },
    Command { name: "state show", operands: "ADDRESS", flags: &[], run: state::show },
    Command {
        name: "state mv",
        operands: "SOURCE DESTINATION",
        flags: &[&["dry-run"], VALUES, LOCKS],
        run: state_move::state_move,
    },
    Command { name: "state rm", operands: "ADDRESS...", flags: &[&["dry-run"], VALUES, LOCKS], run: state::remove },
    Command { name: "state pull", operands: "", flags: &[VALUES], run: state::pull },
    Command { name: "state push", operands: "FILE", flags: &[&["force"], VALUES, LOCKS], run: state::push },
    Command { name: "taint", operands: "ADDRESS", flags: &[&["allow-missing"], VALUES, LOCKS], run: state::taint },
    Command { name: "untaint", operands: "ADDRESS", flags: &[&["allow-missing"], LOCKS], run: state::untaint },
    Command { name: "version", operands: "", flags: &[&["json"]], run: help::version },
    Command { name: "help", operands: "", flags: &[], run: help::overview },
];

/// The commands of Terraform that this engine lacks.
const NOT_SIMULATED: [&str; 15] = [
    "fmt",
    "force-unlock",
    "get",
    "import",
    "login",
    "logout",
    "metadata",
    "modules",
    "providers",
    "query",
    "stacks",
    "test",
    "workspace",
    "state identities",
    "state replace-provider",
];

impl Workspace {
    /// Takes the arguments that would follow `terraform`.
    pub fn run(&mut self, arguments: &[String], invocation: &Invocation) -> Ran {
        match arguments.split_first().map(|(first, rest)| (first.strip_prefix("-chdir"), rest)) {
            Some((Some(option), rest)) => self.run_in(option.strip_prefix('=').unwrap_or_default(), rest, invocation),
            _ => self.run_here(arguments, invocation),
        }
    }

    pub(super) fn run_here(&mut self, arguments: &[String], invocation: &Invocation) -> Ran {
        self.reread_state();
        let mut run = Context { workspace: self, invocation, ran: Ran::default(), answers: invocation.stdin.lines() };
        let stop = dispatch(&mut run, arguments).err();
        let mut ran = run.ran;
        ran.exit_code = ran.exit_code.max(stop.is_some().into());
        match stop {
            Some(Stop::Error(diagnostic)) => ran.diagnostics.push(diagnostic),
            Some(Stop::Complaint(message)) => ran.complaint = Some(message),
            Some(Stop::Prompt(prompt)) => ran.prompt = Some(prompt),
            Some(Stop::Failed) | None => {}
        }
        ran
    }
}

fn dispatch(run: &mut Context, words: &[String]) -> Step {
    let is_help = |word: &str| matches!(word, "-h" | "-help" | "--help");
    let (name, rest) = match words {
        [] => ("help".into(), words),
        [first, ..] if is_help(first) => ("help".into(), &[][..]),
        [first, rest @ ..] if matches!(first.as_str(), "-v" | "-version" | "--version") => ("version".into(), rest),
        [first, second, rest @ ..] if first == "state" && !is_help(second) => (format!("state {second}"), rest),
        [first, ..] if first == "state" => ("help".into(), &[][..]),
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
