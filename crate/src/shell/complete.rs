//! What the Tab key offers.

use std::collections::BTreeSet;

use super::builtins::NAMES;
use super::{Shell, words};
use crate::base::relative_path;
use crate::command::COMMANDS;
use crate::command::console;
use crate::config::Module;
use crate::functions;
use crate::workspace::Workspace;

pub struct Completion {
    /// The text before the cursor, extended as far as all the candidates agree.
    pub text: String,
    /// Empty unless several remain.
    pub candidates: Vec<String>,
}

impl Shell {
    /// `typed` is the text before the cursor.
    pub fn complete(&self, workspace: &Workspace, root: Option<&Module>, typed: &str) -> Completion {
        let prompt = self.waiting.as_ref().map(|waiting| waiting.prompt);
        let in_console = prompt == Some(console::PROMPT);
        let ends_word =
            |c: char| if in_console { !c.is_alphanumeric() && !"._-".contains(c) } else { c.is_whitespace() };
        let last = typed.rsplit(ends_word).next().unwrap_or_default();
        let flag = last.split_inclusive('=').next().filter(|flag| flag.starts_with('-') && flag.ends_with('='));
        let word = &last[flag.map_or(0, str::len)..];
        let before = &typed[..typed.len() - word.len()];
        let (word, was_quoted) = word.strip_prefix('\'').map_or((word, false), |word| (word, true));
        let offered = match prompt {
            _ if in_console => expression_names(root),
            Some(_) => Vec::new(),
            None => self.shell_words(workspace, root, before, word),
        };
        let candidates: BTreeSet<String> = offered.into_iter().filter(|name| name.starts_with(word)).collect();
        let (Some(first), Some(last)) = (candidates.iter().next(), candidates.iter().last()) else {
            return Completion { text: typed.into(), candidates: Vec::new() };
        };
        let agreed: String = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
        let is_whole = candidates.len() == 1 && !agreed.ends_with(['=', '/']);
        let needs_quotes = was_quoted || agreed.contains(|c: char| !c.is_alphanumeric() && !"._-=/".contains(c));
        let written = match (in_console, is_whole, needs_quotes) {
            (true, ..) | (_, false, false) => agreed,
            (_, true, false) => agreed + " ",
            (_, true, true) => words::quote(&agreed) + " ",
            (_, false, true) => format!("'{}", agreed.replace('\'', "'\\''")),
        };
        let several = candidates.len() > 1;
        Completion {
            text: format!("{before}{written}"),
            candidates: candidates.iter().filter(|_| several).cloned().collect(),
        }
    }

    fn shell_words(&self, workspace: &Workspace, root: Option<&Module>, before: &str, word: &str) -> Vec<String> {
        let command = before.rsplit(['|', ';', '&']).next().unwrap_or_default().split_whitespace();
        let command: Vec<&str> = command.skip_while(|word| *word == "$" || words::assignment(word).is_some()).collect();
        let variables = |prefix: &str| -> Vec<String> {
            root.iter().flat_map(|root| &root.variables).map(|variable| format!("{prefix}{}=", variable.name)).collect()
        };
        let paths = || {
            let depth = word.matches('/').count() + 1;
            let from_here = |path: &String| {
                relative_path(self.folder(workspace), path) + if path.ends_with('/') { "/" } else { "" }
            };
            self.paths(workspace)
                .iter()
                .map(|path| from_here(path).split_inclusive('/').take(depth).collect())
                .collect()
        };
        let addresses = || {
            workspace
                .state
                .objects
                .keys()
                .flat_map(|address| [address.block.to_string(), address.to_string()])
                .collect()
        };
        let arguments = match &command[..] {
            [] if word.starts_with("TF") => return variables("TF_VAR_"),
            [] => return NAMES.map(String::from).into(),
            ["export", ..] => return variables("TF_VAR_"),
            ["unset", ..] => return self.env.iter().map(|(name, _)| name.clone()).collect(),
            ["cloud"] => return ["ls", "rm", "set"].map(String::from).into(),
            ["cloud", ..] => return addresses(),
            ["terraform", arguments @ ..] => arguments,
            _ => return paths(),
        };
        let Some(found) =
            COMMANDS.iter().find(|found| arguments.starts_with(&found.name.split(' ').collect::<Vec<_>>()))
        else {
            let prefix: String = arguments.iter().flat_map(|word| [word, " "]).collect();
            return COMMANDS
                .iter()
                .filter_map(|each| each.name.strip_prefix(&prefix)?.split(' ').next())
                .map(String::from)
                .collect();
        };
        match arguments.last().map_or("", |last| last.trim_end_matches('=')) {
            "-var" => variables(""),
            "-var-file" | "-out" => paths(),
            "-target" | "-replace" => addresses(),
            _ if word.starts_with('-') || found.operands.is_empty() => {
                found.all_flags().map(|flag| format!("-{flag}")).collect()
            }
            _ if found.name == "output" => workspace.state.outputs.keys().map(|name| name.to_string()).collect(),
            _ if found.name.starts_with("workspace ") => workspace.names(),
            _ if ["PLAN", "FILE", "PATH"].iter().any(|kind| found.operands.contains(kind)) => paths(),
            _ => addresses(),
        }
    }
}

fn expression_names(root: Option<&Module>) -> Vec<String> {
    let mut names: Vec<String> = functions::all().map(|function| format!("{}(", function.name)).collect();
    if let Some(root) = root {
        names.extend(root.variables.iter().map(|variable| format!("var.{}", variable.name)));
        names.extend(root.locals.iter().map(|local| format!("local.{}", local.name.text)));
        names.extend(root.resources.iter().map(|resource| resource.address.to_string()));
        names.extend(root.calls.iter().map(|call| format!("module.{}", call.name)));
    }
    names
}
