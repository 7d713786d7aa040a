//! Every command but `terraform`.

use super::words::{assignment, is_name};
use super::{MISUSE, NOT_FOUND, Shell, failure, grep, jq, not_available, set, success};
use crate::base::{Message, closest};
use crate::command::Ran;
use crate::functions::absolute;
use crate::msg;
use crate::workspace::Workspace;

pub(super) const NAMES: [&str; 19] = [
    "terraform",
    "cat",
    "cd",
    "clear",
    "cloud",
    "cp",
    "echo",
    "env",
    "export",
    "grep",
    "help",
    "jq",
    "ls",
    "mkdir",
    "mv",
    "pwd",
    "rm",
    "touch",
    "unset",
];

const HELP: &str = "\
terraform COMMAND            terraform help lists them
export NAME=value            unset NAME    env    NAME=value terraform ...
echo TEXT                    echo $?    echo $NAME
ls [FOLDER]                  cat FILE...    cd FOLDER    pwd
mkdir FOLDER                 touch FILE    cp FROM TO    mv FROM TO    rm [-r] FILE
grep [-cEFinv] [-A N] [-B N] [-C N] TEXT [FILE...]
jq [-cenrsS] [--arg NAME VALUE] FILTER [FILE...]
cloud ls                     cloud set ADDRESS NAME=VALUE    cloud rm ADDRESS
clear
|  &&  ||  ;  >  >>  <  <<EOF  \\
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
            "ls" => operands("ls", words, "alhF1")
                .and_then(|(flags, paths)| self.list(workspace, paths, flags.contains('a')))
                .map(success),
            "pwd" => Ok(success(absolute(&workspace.files.in_working(self.folder(workspace)), ".") + "\n")),
            "cd" => self.change_folder(workspace, words.first()).map(silence),
            "mkdir" => {
                operands(name, words, "p").and_then(|(_, paths)| self.make_folders(workspace, paths)).map(silence)
            }
            "touch" => words.iter().try_for_each(|path| self.write(workspace, path, "", true)).map(silence),
            "cp" | "mv" => operands(name, words, "frR")
                .and_then(|(_, paths)| self.copy(workspace, paths, name == "mv"))
                .map(silence),
            "rm" => operands(name, words, "fr")
                .and_then(|(flags, paths)| self.remove(workspace, paths, &flags))
                .map(silence),
            "cloud" => cloud(workspace, words),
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
}

fn silence((): ()) -> Ran {
    Ran::default()
}

/// What someone might do in a cloud's own console, without Terraform.
fn cloud(workspace: &mut Workspace, words: &[String]) -> Result<Ran, Message> {
    let usage = || {
        msg!(
            "This command is written `{usage}`.",
            usage = "cloud ls | cloud set ADDRESS NAME=VALUE... | cloud rm ADDRESS"
        )
    };
    match words {
        [verb] if verb == "ls" => {
            Ok(success(workspace.cloud_objects().map(|(address, _)| format!("{address}\n")).collect()))
        }
        [verb, address] if verb == "rm" => workspace.delete_object(address).map(silence),
        [verb, address, changes @ ..] if verb == "set" && !changes.is_empty() => {
            let change = |change: &String| {
                let (name, value) = change.split_once('=').ok_or_else(usage)?;
                workspace.change_object(address, name, value)
            };
            changes.iter().try_for_each(change).map(silence)
        }
        _ => Err(usage()),
    }
}

/// The letters of the leading flags, and the words after them.
fn operands<'a>(command: &str, words: &'a [String], allowed: &str) -> Result<(String, &'a [String]), Message> {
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

fn unknown(name: &str) -> Message {
    let meant = matches!(name, "tf" | "tofu")
        .then_some("terraform")
        .or_else(|| closest(name, NAMES).filter(|_| name.len() > 3));
    not_available(name).suggesting(meant)
}
