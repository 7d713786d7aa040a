//! The few shell forms that courses use, around `terraform`.

mod builtins;
mod complete;
mod grep;
mod jq;
mod words;

pub use complete::Completion;
use words::{Join, Pipeline};

use crate::base::{Files, Message};
use crate::command::{Invocation, Ran, console};
use crate::msg;
use crate::workspace::Workspace;

const PROMPT: &str = "$ ";
const CONTINUATION: &str = "… ";
const NOT_FOUND: u8 = 127;
const MISUSE: u8 = 2;
const INTERRUPTED: u8 = 130;

#[derive(Default)]
pub struct Shell {
    /// The exported variables.
    pub env: Vec<(String, String)>,
    /// Files and folders that `ls`, `cat` and `grep` don't see.
    pub hidden: Vec<String>,
    /// The files that belong to the editors, which `rm` leaves alone.
    pub edited: Files,
    /// Variables that were set without `export`, and so don't reach `terraform`.
    unexported: Vec<(String, String)>,
    status: u8,
    /// Lines that don't yet make a whole command or expression.
    unfinished: String,
    waiting: Option<Waiting>,
}

/// A `terraform` that has asked for input. It is run again from the start with each answer.
struct Waiting {
    words: Vec<String>,
    env: Vec<(String, String)>,
    prompt: &'static str,
    answers: String,
    /// What it has printed so far.
    stdout: String,
    diagnostics: usize,
    /// The commands that follow it on its line.
    rest: Vec<Pipeline>,
}

#[derive(Default)]
pub struct Reply {
    /// What each command printed.
    pub printed: Vec<Ran>,
    /// Of the last command, if one has ended.
    pub exit_code: Option<u8>,
    pub clears: bool,
}

impl Shell {
    pub fn prompt(&self) -> &'static str {
        match &self.waiting {
            _ if !self.unfinished.is_empty() => CONTINUATION,
            Some(waiting) => waiting.prompt,
            None => PROMPT,
        }
    }

    /// Whether the next line continues something, and does not start a command.
    pub fn is_waiting(&self) -> bool {
        self.prompt() != PROMPT
    }

    /// Takes one line, without its line break.
    pub fn enter(&mut self, workspace: &mut Workspace, line: &str) -> Reply {
        let mut reply = Reply::default();
        match self.waiting.take() {
            Some(waiting) if waiting.prompt == console::PROMPT => {
                self.ask_console(workspace, waiting, line, &mut reply)
            }
            Some(mut waiting) => {
                waiting.answers += &format!("{line}\n");
                self.resume(workspace, waiting, &mut reply);
            }
            None => self.start(workspace, line, &mut reply),
        }
        reply
    }

    /// Ctrl+C: drops unfinished lines, or else the command that waits.
    pub fn interrupt(&mut self) -> Reply {
        if !std::mem::take(&mut self.unfinished).is_empty() || self.waiting.take().is_none() {
            return Reply::default();
        }
        self.status = INTERRUPTED;
        Reply { exit_code: Some(INTERRUPTED), ..Reply::default() }
    }

    fn start(&mut self, workspace: &mut Workspace, line: &str, reply: &mut Reply) {
        let pasted = line.trim_start().strip_prefix(PROMPT).filter(|_| self.unfinished.is_empty());
        let text = std::mem::take(&mut self.unfinished) + pasted.unwrap_or(line);
        match words::split(&text) {
            Ok(Some(pipelines)) => self.run_all(workspace, pipelines, reply),
            Ok(None) => self.unfinished = text + "\n",
            Err(refusal) => self.finish(failure(MISUSE, refusal), reply),
        }
    }

    fn run_all(&mut self, workspace: &mut Workspace, pipelines: Vec<Pipeline>, reply: &mut Reply) {
        let mut pipelines = pipelines.into_iter();
        while let Some(Pipeline { join, commands }) = pipelines.next() {
            if join == Join::Always || (join == Join::IfSucceeded) == (self.status == 0) {
                self.run_pipeline(workspace, &commands, reply);
            }
            if let Some(waiting) = &mut self.waiting {
                waiting.rest = pipelines.collect();
                return;
            }
        }
    }

    fn run_pipeline(&mut self, workspace: &mut Workspace, commands: &[String], reply: &mut Reply) {
        let mut piped = None;
        for (at, command) in commands.iter().enumerate() {
            let mut words = words::expand(command, &|name| self.variable(name));
            let assignments = words.iter().map_while(|word| words::assignment(word)).collect::<Vec<_>>();
            words.drain(..assignments.len());
            let mut env = self.env.clone();
            assignments.iter().for_each(|(name, value)| set(&mut env, name, value));
            let mut ran = match words.first().map(String::as_str) {
                None => self.assign(&assignments),
                Some("terraform") if commands.len() == 1 => {
                    let (answers, stdout, rest) = Default::default();
                    let waiting = Waiting { words, env, prompt: "", answers, stdout, diagnostics: 0, rest };
                    return self.resume(workspace, waiting, reply);
                }
                Some("terraform") => {
                    let stdin = piped.as_deref().unwrap_or_default();
                    workspace.run(&words[1..], &Invocation { env: &env, stdin, ..Invocation::default() })
                }
                Some("clear") => {
                    *reply = Reply { clears: true, ..Reply::default() };
                    Ran::default()
                }
                Some(name) => self.builtin(workspace, name, &words[1..], piped.as_deref()),
            };
            piped = (at + 1 < commands.len()).then(|| std::mem::take(&mut ran.stdout));
            self.finish(ran, reply);
        }
    }

    fn resume(&mut self, workspace: &mut Workspace, mut waiting: Waiting, reply: &mut Reply) {
        // On a copy, because a `yes` holds only for the plan that was shown.
        let mut copy = workspace.clone();
        let mut ran = waiting.run(&mut copy);
        if !ran.stdout.starts_with(&waiting.stdout) {
            let detail =
                msg!("The files or the state changed while this command waited, so it did nothing. Run it again.");
            return self.finish(failure(1, detail), reply);
        }
        *workspace = copy;

        let (stdout, diagnostics) = (ran.stdout.clone(), ran.diagnostics.len());
        ran.drop_start(waiting.stdout.len(), waiting.diagnostics);
        (waiting.stdout, waiting.diagnostics) = (stdout, diagnostics);
        self.wait_or_go_on(workspace, waiting, ran, reply);
    }

    fn ask_console(&mut self, workspace: &mut Workspace, mut waiting: Waiting, line: &str, reply: &mut Reply) {
        let pasted = line.strip_prefix(console::PROMPT).filter(|_| self.unfinished.is_empty());
        waiting.answers = std::mem::take(&mut self.unfinished) + pasted.unwrap_or(line) + "\n";
        let ran = match waiting.answers.trim() {
            "exit" => Ran::default(),
            text if text.is_empty() || console::is_unfinished(&waiting.answers) => {
                self.unfinished = waiting.answers.trim_start().into();
                Ran { prompt: Some(console::PROMPT), ..Ran::default() }
            }
            _ => waiting.run(workspace),
        };
        self.wait_or_go_on(workspace, waiting, ran, reply);
    }

    fn wait_or_go_on(&mut self, workspace: &mut Workspace, waiting: Waiting, mut ran: Ran, reply: &mut Reply) {
        if let Some(prompt) = ran.prompt {
            self.waiting = Some(Waiting { prompt, ..waiting });
            reply.exit_code = None;
            let question = success(ran.stdout.split_off(ran.stdout.len().saturating_sub(ran.question_bytes)));
            return reply.printed.extend([ran, question]);
        }
        self.finish(ran, reply);
        self.run_all(workspace, waiting.rest, reply);
    }

    fn finish(&mut self, ran: Ran, reply: &mut Reply) {
        self.status = ran.exit_code;
        reply.exit_code = Some(ran.exit_code);
        reply.printed.push(ran);
    }

    fn variable(&self, name: &str) -> String {
        match self.env.iter().chain(&self.unexported).rfind(|(known, _)| known == name) {
            _ if name == "?" => self.status.to_string(),
            found => found.map(|(_, value)| value.clone()).unwrap_or_default(),
        }
    }

    fn assign(&mut self, assignments: &[(String, String)]) -> Ran {
        for (name, value) in assignments {
            let is_exported = self.env.iter().any(|(known, _)| known == name);
            set(if is_exported { &mut self.env } else { &mut self.unexported }, name, value);
        }
        Ran::default()
    }
}

impl Waiting {
    fn run(&self, workspace: &mut Workspace) -> Ran {
        let invocation =
            Invocation { env: &self.env, stdin: &self.answers, interactive: true, ..Invocation::default() };
        workspace.run(&self.words[1..], &invocation)
    }
}

fn set(variables: &mut Vec<(String, String)>, name: &str, value: &str) {
    match variables.iter_mut().rfind(|(known, _)| known == name) {
        Some((_, old)) => *old = value.into(),
        None => variables.push((name.into(), value.into())),
    }
}

fn success(stdout: String) -> Ran {
    Ran { stdout, ..Ran::default() }
}

fn failure(exit_code: u8, complaint: Message) -> Ran {
    Ran { exit_code, complaint: Some(complaint), ..Ran::default() }
}

fn not_available(form: &str) -> Message {
    msg!("`{form}` is not available here. `help` lists what is.", form)
}
