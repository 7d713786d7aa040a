//! Paths, and reading the workspace's files.

use super::Host;
use super::call::{Call, CallError, Outcome, fail, refuse};
use super::encodings::to_base64;
use super::regex::Pattern;
use super::signature::*;
use crate::base::{Diagnostic, Str, closest, join_path, normalize_path};
use crate::msg;
use crate::value::Value;

/// Where the project's files are said to be, for `abspath` and `path.cwd`.
pub const WORKING_FOLDER: &str = "/workspace";
const HOME_FOLDER: &str = "/home/user";

pub(super) const PATH: &[Parameter] = &[string("path")];

pub(super) const FUNCTIONS: &[Function] = &[
    textual("abspath", PATH, |call| call.string(&absolute(call.text(0)))),
    textual("basename", PATH, basename),
    textual("dirname", PATH, |call| {
        call.string(&normalize_path(call.text(0).trim_end_matches(|character| character != '/')))
    }),
    textual("file", PATH, |call| call.string(&read_file(call.host, call.text(0))?)),
    textual("filebase64", PATH, |call| call.string(&to_base64(read_file(call.host, call.text(0))?.as_bytes()))),
    function("fileexists", PATH, Kind::Bool, fileexists),
    function("fileset", &[string("path"), string("pattern")], Kind::Set(&Kind::String), fileset),
    textual("pathexpand", PATH, |call| call.string(&expanded(call.text(0))?)),
];

fn absolute(path: &str) -> String {
    if path.starts_with('/') { normalize_path(path) } else { join_path(WORKING_FOLDER, path) }
}

/// The way from one absolute path to another.
fn relative(from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(|path| path.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    normalize_path(&("../".repeat(from.len() - shared) + &to[shared..].join("/")))
}

fn expanded(path: &str) -> Outcome<String> {
    match path.strip_prefix('~') {
        None => Ok(path.into()),
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => Ok(join_path(HOME_FOLDER, rest)),
        Some(_) => fail(msg!("Only your own home folder can be written with `~`, as in `~/notes.txt`.")),
    }
}

/// The name under which the workspace would hold this path.
fn located(path: &str) -> Outcome<String> {
    Ok(relative(WORKING_FOLDER, &absolute(&expanded(path)?)))
}

/// A file that is missing is an error in argument 0.
pub fn read_file(host: &Host, path: &str) -> Result<Str, CallError> {
    let name = located(path).map_err(|error| error.in_argument(0))?;
    if let Some(text) = host.files.read(&name) {
        host.budget.spend(text.len() / 16)?;
        return Ok(text.clone());
    }
    if host.files.is_folder(&name) {
        return refuse(0, msg!("`{path}` is a folder, not a file.", path));
    }
    let problem = msg!("The project has no file `{path}`. A file must exist before Terraform starts.", path);
    match closest(&name, host.files.iter().take(200).map(|(name, _)| name)) {
        Some(name) => refuse(0, problem.then(msg!("Did you mean `{name}`?", name))),
        None => refuse(0, problem),
    }
}

fn basename(call: &Call) -> Outcome {
    let path = call.text(0);
    let last = path.split('/').rfind(|part| !part.is_empty());
    call.string(last.unwrap_or(if path.is_empty() { "." } else { "/" }))
}

fn fileexists(call: &Call) -> Outcome {
    let name = located(call.text(0))?;
    if let Some(obstacle) = call.host.files.obstacle(&name) {
        return fail(obstacle);
    }
    Ok(Value::bool(call.host.files.read(&name).is_some()))
}

/// A regular expression for the same paths.
fn glob_pattern(glob: &str) -> Outcome<String> {
    let left_open = || msg!("The pattern has a `[` or a `{` that is not closed before the next `/` or the end.");
    let mut out = String::from("(?s)^");
    let (mut characters, mut braces, mut in_brackets) = (glob.chars(), 0, false);
    let literal = |character: char| format!("\\x{{{:x}}}", character as u32);
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        let mut skip = |count: usize, text: &str| {
            characters = rest[count..].chars();
            text.to_string()
        };
        out += &match character {
            '\\' => literal(characters.next().ok_or_else(left_open)?),
            ']' if in_brackets => "]".into(),
            '-' if in_brackets => "-".into(),
            _ if in_brackets => literal(character),
            '/' if braces > 0 => return fail(left_open()),
            '{' if braces > 0 => {
                return Err(Diagnostic::not_simulated(msg!(
                    "The playground has no braces inside braces in a pattern."
                ))
                .into());
            }
            '/' if rest.starts_with("**/") => skip(2, "(?:/.*)?"),
            '/' if rest == "**" => skip(2, "/.*"),
            '*' => "[^/]*".into(),
            '?' => "[^/]".into(),
            '[' if rest.starts_with('^') => skip(1, "[^/"),
            '[' => "[".into(),
            '{' => "(?:".into(),
            ',' if braces > 0 => "|".into(),
            '}' if braces > 0 => ")".into(),
            _ => literal(character),
        };
        match character {
            '[' | ']' => in_brackets = character == '[',
            '{' if !in_brackets => braces += 1,
            '}' if !in_brackets && braces > 0 => braces -= 1,
            _ => {}
        }
    }
    if braces > 0 || in_brackets { fail(left_open()) } else { Ok(out + "$") }
}

fn fileset(call: &Call) -> Outcome {
    let folder = absolute(call.text(0));
    let glob = join_path(&folder, call.text(1));
    let start = glob.split(['*', '?', '[', '{', '\\']).next().unwrap_or("").trim_end_matches(|last| last != '/');
    if start.starts_with(WORKING_FOLDER) && !call.host.files.is_folder(&located(start)?) {
        return call.sequence(Vec::new());
    }
    let pattern = glob_pattern(&glob)?;
    let paths = call.host.files.iter().map(|(path, _)| absolute(path)).collect::<Vec<_>>();
    let pattern = Pattern::new(call, &pattern, &paths.concat()).map_err(CallError::of_the_call)?;
    let found = paths.iter().filter(|path| pattern.is_match(path));
    call.sequence(found.map(|path| Value::string(&relative(&folder, path))).collect::<Vec<_>>())
}
