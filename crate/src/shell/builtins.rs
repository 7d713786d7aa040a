//! Every command but `terraform`.

use std::collections::BTreeSet;

use super::words::{assignment, is_name};
use super::{MISUSE, NOT_FOUND, Shell, failure, grep, jq, not_available, set, success};
use crate::base::{Message, Str, closest, normalize_path};
use crate::command::Ran;
use crate::msg;
use crate::workspace::Workspace;

pub(super) const NAMES: [&str; 12] =
    ["terraform", "cat", "clear", "echo", "env", "export", "grep", "help", "jq", "ls", "rm", "unset"];

const HELP: &str = "\
terraform COMMAND            terraform help lists them
export NAME=value            unset NAME    env    NAME=value terraform ...
echo TEXT                    echo $?    echo $NAME
ls [FOLDER]                  cat FILE...
grep [-cEFinv] [-A N] [-B N] [-C N] TEXT [FILE...]
jq [-rc] '.a.b[0]' [FILE]
rm FILE                      terraform.tfstate, a saved plan, a file that a resource wrote
clear
|  &&  ||  ;  \\
";

impl Shell {
    pub(super) fn builtin(
        &mut self,
        workspace: &mut Workspace,
        name: &str,
        words: &[String],
        piped: Option<&str>,
    ) -> Ran {
        let read = |paths: &[String]| self.read_all(workspace, paths, piped);
        let done = match name {
            "echo" => Ok(success(echo(words))),
            "help" => Ok(success(HELP.into())),
            "env" | "export" if words.is_empty() => {
                Ok(success(self.env.iter().map(|(name, value)| format!("{name}={value}\n")).collect()))
            }
            "export" => self.export(words),
            "unset" => {
                self.env.retain(|(name, _)| !words.contains(name));
                self.unexported.retain(|(name, _)| !words.contains(name));
                Ok(Ran::default())
            }
            "ls" => operands("ls", words, "alhF1").and_then(|(_, paths)| self.list(workspace, paths)),
            "rm" => operands("rm", words, "fr")
                .and_then(|(flags, paths)| self.remove(workspace, paths, flags.contains('f'))),
            "cat" => operands("cat", words, "")
                .and_then(|(_, paths)| read(paths))
                .map(|files| success(files.iter().map(|(_, text)| &**text).collect())),
            "grep" => return grep::grep(words, &read).unwrap_or_else(|refusal| failure(MISUSE, refusal)),
            "jq" => return jq::jq(words, &read).unwrap_or_else(|refusal| failure(MISUSE, refusal)),
            "env" => Err(not_available(&format!("env {}", words[0]))),
            _ => return failure(NOT_FOUND, unknown(name)),
        };
        done.unwrap_or_else(|refusal| failure(1, refusal))
    }

    fn export(&mut self, words: &[String]) -> Result<Ran, Message> {
        for word in words {
            let named = is_name(word).then(|| (word.clone(), self.variable(word)));
            let (name, value) = assignment(word).or(named).ok_or_else(|| {
                msg!("`export` takes `NAME=value`, with no spaces around the `=`. A name holds only letters, digits and underscores.")
            })?;
            self.unexported.retain(|(known, _)| *known != name);
            set(&mut self.env, &name, &value);
        }
        Ok(Ran::default())
    }

    /// Every path that the user may see, in byte order.
    pub(super) fn paths(&self, workspace: &Workspace) -> BTreeSet<String> {
        workspace
            .paths()
            .filter(|path| !self.hidden.iter().any(|place| is_within(path, place)))
            .map(String::from)
            .collect()
    }

    fn list(&self, workspace: &Workspace, places: &[String]) -> Result<Ran, Message> {
        let (paths, mut listed) = (self.paths(workspace), BTreeSet::new());
        for typed in places.iter().map(String::as_str).chain(places.is_empty().then_some(".")) {
            let place = normalize_path(typed);
            let inside = paths.iter().filter(|path| place == "." || is_within(path, &place)).collect::<Vec<_>>();
            if inside.is_empty() && place != "." {
                return Err(no_file(typed, &paths));
            }
            for path in inside {
                let name = path.strip_prefix(&format!("{place}/")).unwrap_or(path);
                listed.insert(if *path == place { name } else { name.split_inclusive('/').next().unwrap_or(name) });
            }
        }
        Ok(success(listed.iter().flat_map(|name| [name, "\n"]).collect()))
    }

    fn remove(&self, workspace: &mut Workspace, places: &[String], quietly: bool) -> Result<Ran, Message> {
        let paths = self.paths(workspace);
        for place in places {
            match paths.get(&normalize_path(place)) {
                Some(path) if self.edited.read(path).is_some() => {
                    return Err(msg!("`{path}` is open in an editor. Delete it there.", path));
                }
                Some(path) => workspace.remove_file(path),
                None if quietly => {}
                None => return Err(no_file(place, &paths)),
            }
        }
        Ok(Ran::default())
    }

    /// The named files; without any, what was piped in.
    fn read_all(&self, workspace: &Workspace, names: &[String], piped: Option<&str>) -> Result<Texts, Message> {
        if names.is_empty() {
            let text = piped.ok_or_else(|| msg!("Name a file, or pipe a command's output in with `|`."))?;
            return Ok(vec![(String::new(), text.into())]);
        }
        let paths = self.paths(workspace);
        let read = |name: &String| {
            let path = paths.get(&normalize_path(name)).ok_or_else(|| no_file(name, &paths))?;
            let is_plan = || msg!("`{path}` is a saved plan, not text. Read it with `terraform show {path}`.", path);
            Ok((name.clone(), workspace.read_file(path).ok_or_else(is_plan)?))
        };
        names.iter().map(read).collect::<Result<Vec<_>, _>>()
    }
}

/// Each with the name of its file.
pub(super) type Texts = Vec<(String, Str)>;
pub(super) type ReadFiles<'a> = &'a dyn Fn(&[String]) -> Result<Texts, Message>;

/// The letters of the leading flags, and the words after them.
pub(super) fn operands<'a>(
    command: &str,
    words: &'a [String],
    allowed: &str,
) -> Result<(String, &'a [String]), Message> {
    let (flags, rest) = words.split_at(words.iter().take_while(|word| word.starts_with('-')).count());
    match flags.iter().find(|flag| !flag[1..].chars().all(|letter| allowed.contains(letter))) {
        Some(flag) => Err(not_available(&format!("{command} {flag}"))),
        None => Ok((flags.concat(), rest)),
    }
}

fn echo(words: &[String]) -> String {
    match words {
        [flag, rest @ ..] if flag == "-n" => rest.join(" "),
        _ => words.join(" ") + "\n",
    }
}

fn is_within(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn no_file(path: &str, paths: &BTreeSet<String>) -> Message {
    if path.contains('*') {
        return not_available("*");
    }
    msg!("There is no file `{path}`.", path).suggesting(closest(path, paths.iter().map(String::as_str)))
}

fn unknown(name: &str) -> Message {
    let meant = matches!(name, "tf" | "tofu")
        .then_some("terraform")
        .or_else(|| closest(name, NAMES).filter(|_| name.len() > 3));
    not_available(name).suggesting(meant)
}
