//! From the words after `terraform` to the command that does the work.

use super::arguments::Arguments;
use super::run::{Context, Invocation, Ran, Step, Stop};
use super::table::{COMMANDS, COMPACT, NOT_SIMULATED};
use super::{DiagnosticReport, help};
use crate::base::{Diagnostic, closest, join_path};
use crate::msg;
use crate::workspace::Workspace;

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
        let mut run = Context::new(self, invocation);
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
    let arguments = Arguments::parse(command, &words, &mut run.ran.diagnostics)?;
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
