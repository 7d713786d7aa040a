//! Blocks of commands and console transcripts, run against the page's files so far.

use std::sync::LazyLock;

use regex::Regex;

use super::assemble::{before, files_so_far};
use super::block::pattern;
use super::comparison::{Difference, compare_command, compare_value, is_verdict};
use super::{CodeBlock, Nature};
use crate::base::{Files, Message};
use crate::command::{Invocation, Ran, console};
use crate::config::module_files;
use crate::msg;
use crate::shell::Shell;
use crate::workspace::Workspace;

const CONSOLE: &str = "terraform console";
const MOST_STEPS: usize = 100;

static PROMPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*(?:[$%❯➜]|PS[^>]*>|\S+@\S+[$#]) +"));
static TERRAFORM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[^|]*\| *)?(?:\w+=(?:'[^']*'|\x22[^\x22]*\x22|\S)* +)*terraform +[a-z-]"));
static SETTING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:export|unset) +TF_"));
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"<[\w .-]+>|\[(?:options|OPTIONS|flags)\]|-autocomplete|terraform +log(?:in|out)| \.\.\.$|\| *(?:dot|xargs|awk|python3?|less|more|pbcopy)\b",
    )
});
static VALUES_FILE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"-var-file[= ]["']?([\w./-]+\.tfvars)\b"#));
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"-var[= ]["']?([A-Za-z_][\w-]*)="#));
/// What `echo` hands to a console, and what an import goes into.
static EXPRESSION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^echo +'([^']+)' *\| *terraform +console|terraform +import +(?:-\S+ +)*'?(\w+_\w+\.[^\s']+)"#)
});
/// The commands that later ones build on.
static LASTING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"terraform +(?:apply|destroy|import|state +(?:mv|rm)|taint|untaint|workspace|plan .*-out)|^(?:export|unset) ",
    )
});
static NEEDS_STATE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"terraform +(?:output|state |taint|untaint|destroy|show *$)"));

/// A command or an expression, with what the page prints under it.
struct Step {
    typed: String,
    is_expression: bool,
    printed: Vec<String>,
}

impl Step {
    fn shows_error(&self) -> bool {
        self.printed.iter().any(|line| line.contains("Error"))
    }
}

pub struct Exchange {
    pub prompt: &'static str,
    pub line: String,
    pub printed: Vec<Ran>,
    pub exit_code: Option<u8>,
}

pub struct Transcript {
    pub exchanges: Vec<Exchange>,
    pub differences: Vec<Difference>,
    /// The first error that the page does not itself print.
    pub error: Option<Message>,
    /// Whether anything was supplied, an apply included.
    pub is_completed: bool,
    /// The files, and the workspace as the first line met it.
    pub files: Files,
    pub start: Workspace,
    pub env: Vec<(String, String)>,
}

fn steps(text: &str) -> Vec<Step> {
    let has_prompts = text.lines().any(|line| PROMPT.is_match(line) || line.starts_with("> "));
    let (mut steps, mut is_ours) = (Vec::<Step>::new(), false);
    for line in text.lines() {
        let last = steps.last_mut().filter(|_| is_ours);
        let is_open = |step: &Step| match step.is_expression {
            true => console::is_unfinished(&step.typed),
            false => step.typed.ends_with('\\') || shlex::split(&step.typed).is_none(),
        };
        let typed = PROMPT.find(line).map(|prompt| &line[prompt.end()..]).or(line.strip_prefix("> ")).map(str::trim);
        let command =
            typed.or((!has_prompts || TERRAFORM.is_match(line) && line.starts_with("terraform")).then(|| line.trim()));
        match (last, command) {
            (Some(step), _) if step.printed.is_empty() && is_open(step) => {
                step.typed += &format!("\n{}", line.strip_prefix("> ").unwrap_or(line))
            }
            (_, Some(command))
                if TERRAFORM.is_match(command) || SETTING.is_match(command) || line.starts_with("> ") =>
            {
                let is_expression = !TERRAFORM.is_match(command) && !SETTING.is_match(command);
                is_ours = command != "exit" && (is_expression || !PLACEHOLDER.is_match(command));
                steps.extend(is_ours.then(|| Step { typed: command.into(), is_expression, printed: Vec::new() }));
            }
            _ if typed.is_some() => is_ours = false,
            (Some(step), _) if !line.trim_start().starts_with('#') && (has_prompts || is_verdict(line)) => {
                step.printed.push(line.into())
            }
            _ => {}
        }
    }
    steps.truncate(MOST_STEPS);
    // Nothing continues the last line, so it must not wait for more.
    steps.iter_mut().for_each(|step| step.typed = step.typed.trim_end_matches(['\\', ' ', '\n']).into());
    steps
}

#[derive(Default)]
struct Player {
    shell: Shell,
    workspace: Workspace,
    files: Files,
    exchanges: Vec<Exchange>,
}

impl Player {
    fn use_files(&mut self, files: &Files) {
        self.files.iter().for_each(|(path, _)| self.workspace.remove_file(path));
        files.iter().for_each(|(path, content)| self.workspace.write_file(path, content.clone()));
        self.workspace.files = self.workspace.files.for_run(files.working());
        self.files = files.clone();
    }

    fn enter(&mut self, line: &str) {
        let prompt = self.shell.prompt();
        let reply = self.shell.enter(&mut self.workspace, line);
        self.exchanges.push(Exchange { prompt, line: line.into(), printed: reply.printed, exit_code: reply.exit_code });
    }

    fn is_in_console(&self) -> bool {
        self.shell.prompt() == console::PROMPT
    }

    /// Gives what it printed.
    fn play(&mut self, step: &Step) -> String {
        match (step.is_expression, self.is_in_console()) {
            (true, false) => self.enter(CONSOLE),
            (false, true) => self.enter("exit"),
            _ => {}
        }
        let first = self.exchanges.len();
        step.typed.lines().for_each(|line| self.enter(line));
        if self.shell.is_waiting() && !self.is_in_console() && !step.is_expression {
            self.enter("yes");
        }
        if self.shell.is_waiting() && !self.is_in_console() {
            self.shell.interrupt();
        }
        let printed = self.exchanges[first..].iter().flat_map(|exchange| &exchange.printed);
        let problems = |ran: &Ran| {
            ran.diagnostics
                .iter()
                .filter(|each| each.is_error())
                .map(|error| format!("Error: {}\n", error.summary))
                .collect::<String>()
        };
        printed.map(|ran| format!("{}\n{}", ran.stdout, problems(ran))).collect()
    }
}

/// Gives why there is nothing to run, if so. Earlier blocks of commands have left their state.
pub fn run_commands(blocks: &[CodeBlock], index: usize) -> Result<Transcript, Message> {
    let own = steps(&blocks[index].text);
    let stands_alone =
        |step: &Step| step.is_expression || step.typed.contains(CONSOLE) || step.typed.contains("version");
    if own.is_empty() {
        return Err(msg!("This block has no command that can run as it is written."));
    }
    let mut player = Player::default();
    for (at, block) in before(blocks, index).filter(|(_, block)| matches!(block.nature(), Nature::Commands)) {
        let lasting: Vec<Step> = steps(&block.text)
            .into_iter()
            .filter(|step| !step.is_expression && LASTING.is_match(&step.typed))
            .collect();
        if !lasting.is_empty() {
            player.use_files(&files_so_far(blocks, at, &[]).supplied.files);
            lasting.iter().for_each(|step| drop(player.play(step)));
        }
    }
    let variables = own.iter().flat_map(|step| VARIABLE.captures_iter(&step.typed));
    let expressions =
        own.iter().filter(|step| step.is_expression && !step.shows_error()).map(|step| step.typed.clone());
    let named = own.iter().filter_map(|step| EXPRESSION.captures(&step.typed)?.iter().flatten().last());
    let asked: Vec<String> = expressions
        .chain(variables.map(|found| format!("var.{}", &found[1])))
        .chain(named.map(|found| found.as_str().into()))
        .collect();
    let mut assembly = files_so_far(blocks, index, &asked);
    let files = &mut assembly.supplied.files;
    let has_code = before(blocks, index).any(|(_, block)| matches!(block.nature(), Nature::Code))
        && module_files(files, files.working()).next().is_some();
    if !has_code && !own.iter().any(stands_alone) {
        return Err(msg!("No block before this one holds a configuration for these commands."));
    }
    for found in own.iter().flat_map(|step| VALUES_FILE.captures_iter(&step.typed)) {
        let path = files.locate(&found[1]);
        if files.content(&path).is_none() && files.obstacle(&path).is_none() {
            files.write(&path, "# Supplied by planground, since the page does not show this file.\n");
            assembly.is_completed = true;
        }
    }
    player.use_files(&assembly.supplied.files);

    // Authors often leave the apply to their prose.
    let first_use = own.iter().find(|step| {
        NEEDS_STATE.is_match(&step.typed) || step.typed.contains(" apply") || step.typed.contains(" import")
    });
    let is_marked =
        blocks[index].is_marked("applied") || before(blocks, index).any(|(_, block)| block.is_marked("applied"));
    let applies =
        !player.workspace.has_state() && (is_marked || first_use.is_some_and(|step| NEEDS_STATE.is_match(&step.typed)));
    if applies {
        player.workspace.run(&["apply".into(), "-auto-approve".into()], &Invocation::default());
    }
    let (start, env) = (player.workspace.clone(), player.shell.env.clone());
    player.exchanges.clear();
    let (mut differences, mut error) = (Vec::new(), None);
    for step in &own {
        let first = player.exchanges.len();
        let ours = player.play(step);
        let compare = if step.is_expression { compare_value } else { compare_command };
        differences.extend(compare(&step.typed, &step.printed, &ours));
        let printed = player.exchanges[first..].iter().flat_map(|exchange| &exchange.printed);
        error = error.or(printed.filter(|_| !step.shows_error()).find_map(error_of));
    }
    let is_completed = (applies && !is_marked) || assembly.is_completed;
    Ok(Transcript { exchanges: player.exchanges, differences, error, is_completed, files: player.files, start, env })
}

fn error_of(ran: &Ran) -> Option<Message> {
    let title =
        ran.diagnostics.iter().find(|diagnostic| diagnostic.is_error()).map(|error| Message::verbatim(&error.summary));
    title.or(ran.complaint.clone().filter(|_| ran.exit_code != 0))
}
