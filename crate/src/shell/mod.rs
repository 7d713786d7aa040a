//! The few shell forms that courses use, around `terraform`.

mod builtins;
mod complete;
mod files;
mod grep;
mod jq;
mod words;

use std::collections::BTreeSet;

pub use complete::Completion;
use words::{Input, Join, Pipeline, Simple};

use crate::base::{Diagnostics, Message};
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
    /// Where `cd` has taken it, from the project's top.
    folder: Option<String>,
    /// Folders from `mkdir`. Any other exists only through the files in it.
    made_folders: BTreeSet<String>,
    /// Variables that were set without `export`, and so don't reach `terraform`.
    unexported: Vec<(String, String)>,
    status: u8,
    /// Lines that don't yet make a whole command or expression.
    unfinished: String,
    waiting: Option<Waiting>,
}

/// A `terraform` that has asked for input. It is run again from the start with each answer.
#[derive(Default)]
struct Waiting {
    words: Vec<String>,
    env: Vec<(String, String)>,
    folder: Option<String>,
    prompt: &'static str,
    hides_answer: bool,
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

    /// Whether the next line is a secret.
    pub fn hides_input(&self) -> bool {
        self.waiting.as_ref().is_some_and(|waiting| waiting.hides_answer)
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

    fn run_pipeline(&mut self, workspace: &mut Workspace, commands: &[Simple], reply: &mut Reply) {
        let mut piped = None;
        for (at, command) in commands.iter().enumerate() {
            let mut words = words::expand(&command.text, &|name| self.variable(name));
            let assignments = words.iter().map_while(|word| words::assignment(word)).collect::<Vec<_>>();
            words.drain(..assignments.len());
            let mut env = self.env.clone();
            assignments.iter().for_each(|(name, value)| set(&mut env, name, value));
            let stdin = match self.input(workspace, command) {
                Ok(redirected) => redirected.or(piped),
                Err(refusal) => return self.finish(failure(1, refusal), reply),
            };
            let is_at_keyboard =
                commands.len() == 1 && stdin.is_none() && command.output.is_none() && !command.is_quiet;
            let mut ran = match words.first().map(String::as_str) {
                None => self.assign(&assignments),
                Some("terraform") if is_at_keyboard => {
                    return self.resume(
                        workspace,
                        Waiting { words, env, folder: self.folder.clone(), ..Waiting::default() },
                        reply,
                    );
                }
                Some("terraform") => {
                    let (stdin, folder) = (stdin.as_deref().unwrap_or_default(), self.folder.as_deref());
                    workspace.run(&words[1..], &Invocation { env: &env, stdin, folder, ..Invocation::default() })
                }
                Some("clear") => {
                    *reply = Reply { clears: true, ..Reply::default() };
                    Ran::default()
                }
                Some(name) => self.builtin(workspace, name, &words[1..], stdin.as_deref()),
            };
            if command.is_quiet {
                (ran.diagnostics, ran.complaint) = (Diagnostics::default(), None);
            }
            if let Some((path, appends)) = &command.output
                && let Err(refusal) =
                    self.write(workspace, &self.word(path), &std::mem::take(&mut ran.stdout), *appends)
            {
                ran = failure(1, refusal);
            }
            piped = (at + 1 < commands.len()).then(|| std::mem::take(&mut ran.stdout));
            self.finish(ran, reply);
        }
    }

    fn word(&self, typed: &str) -> String {
        words::expand(typed, &|name| self.variable(name)).concat()
    }

    fn input(&self, workspace: &Workspace, command: &Simple) -> Result<Option<String>, Message> {
        let read = |input: &Input| match input {
            Input::File(path) => {
                Ok(self.read_all(workspace, &[self.word(path)], None)?.iter().map(|(_, text)| &**text).collect())
            }
            Input::Word(word) => Ok(self.word(word) + "\n"),
            Input::Heredoc { text, is_literal: true } => Ok(text.clone()),
            Input::Heredoc { text, .. } => words::fill(text, &|name| self.variable(name)),
        };
        command.input.as_ref().map(read).transpose()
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
            self.waiting = Some(Waiting { prompt, hides_answer: ran.hides_answer, ..waiting });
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
        let invocation = Invocation {
            env: &self.env,
            stdin: &self.answers,
            interactive: true,
            folder: self.folder.as_deref(),
            ..Invocation::default()
        };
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
