//! Paths, and reading the workspace's files.

use super::Host;
use super::call::{Call, CallError, Outcome, fail, refuse};
use super::encodings::to_base64;
use super::regex::Pattern;
use super::signature::*;
use crate::base::{Content, Diagnostic, Files, Str, closest, join_path, normalize_path, relative_path};
use crate::msg;
use crate::value::Value;

/// Where the project's files are said to be, for `abspath` and `path.cwd`.
const TOP_FOLDER: &str = "/workspace";
const HOME_FOLDER: &str = "/home/user";

pub(super) const PATH: &[Parameter] = &[string("path")];

pub(super) const FUNCTIONS: &[Function] = &[
    textual("abspath", PATH, |call| call.string(&absolute(&call.host.files, call.text(0)))),
    textual("basename", PATH, basename),
    textual("dirname", PATH, |call| {
        call.string(&normalize_path(call.text(0).trim_end_matches(|character| character != '/')))
    }),
    textual("file", PATH, |call| call.string(&read_file(call.host, call.text(0))?)),
    textual("filebase64", PATH, |call| call.string(&to_base64(open_file(call.host, call.text(0))?.bytes()))),
    function("fileexists", PATH, Kind::Bool, fileexists),
    function("fileset", &[string("path"), string("pattern")], Kind::Set(&Kind::String), fileset),
    textual("pathexpand", PATH, |call| call.string(&expanded(call.text(0))?)),
];

/// A path that climbs above `/` keeps its `..`, since the real folders there are not known and must stay apart.
pub fn absolute(files: &Files, path: &str) -> String {
    let whole = if path.starts_with('/') { path.into() } else { format!("{TOP_FOLDER}/{}/{path}", files.working()) };
    match normalize_path(whole.trim_start_matches('/')).as_str() {
        "." => "/".into(),
        path => format!("/{path}"),
    }
}

fn expanded(path: &str) -> Outcome<String> {
    match path.strip_prefix('~') {
        None => Ok(path.into()),
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => Ok(join_path(HOME_FOLDER, rest)),
        Some(_) => fail(msg!("Only your own home folder can be written with `~`, as in `~/notes.txt`.")),
    }
}

/// The name under which the project would hold this path.
pub fn located(files: &Files, path: &str) -> String {
    relative_path(TOP_FOLDER, &absolute(files, path))
}

/// Where a file must be among the project's files, for `file(path)` to find it.
pub fn supplied_path(files: &Files, path: &str) -> Option<String> {
    Some(located(files, &expanded(path).ok()?))
}

/// A file that is missing is an error in argument 0.
pub(super) fn open_file<'a>(host: &'a Host, path: &str) -> Outcome<&'a Content> {
    let name = located(&host.files, &expanded(path).map_err(|error| error.in_argument(0))?);
    if let Some(content) = host.files.open(&name)? {
        host.budget.spend(content.bytes().len() / 64)?;
        return Ok(content);
    }
    if host.files.is_folder(&name) {
        return refuse(0, msg!("`{path}` is a folder, not a file.", path));
    }
    host.files.note_absent(&name);
    let problem = msg!("The project has no file `{path}`. A file must exist before Terraform starts.", path);
    let meant = closest(&name, host.files.iter().take(200).map(|(name, _)| name));
    refuse(0, problem.suggesting(meant.map(|name| relative_path(host.files.working(), name)).as_deref()))
}

pub fn read_file(host: &Host, path: &str) -> Outcome<Str> {
    match open_file(host, path)?.utf8() {
        Some(text) => Ok(text),
        None => fail(msg!(
            "`{path}` is not UTF-8 text. Save it as UTF-8, or take its bytes with `filebase64` or `filesha256`.",
            path
        )),
    }
}

fn basename(call: &Call) -> Outcome {
    let path = call.text(0);
    let last = path.split('/').rfind(|part| !part.is_empty());
    call.string(last.unwrap_or(if path.is_empty() { "." } else { "/" }))
}

fn fileexists(call: &Call) -> Outcome {
    let name = located(&call.host.files, &expanded(call.text(0))?);
    if let Some(obstacle) = call.host.files.obstacle(&name) {
        return fail(obstacle);
    }
    Ok(Value::bool(call.host.files.exists(&name)?))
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

/// A pattern with a mistake in it matches nothing.
pub fn matches_glob(glob: &str, path: &str) -> bool {
    let pattern = glob_pattern(&format!("/{glob}")).ok().and_then(|pattern| ::regex::Regex::new(&pattern).ok());
    pattern.is_some_and(|pattern| pattern.is_match(&format!("/{path}")))
}

fn fileset(call: &Call) -> Outcome {
    let files = &call.host.files;
    let folder = absolute(files, call.text(0));
    let glob = absolute(files, &format!("{folder}/{}", call.text(1)));
    let start = glob.split(['*', '?', '[', '{', '\\']).next().unwrap_or("").trim_end_matches(|last| last != '/');
    let inside = located(files, start);
    files.open_folder(&inside)?;
    if start.starts_with(TOP_FOLDER) && !files.is_folder(&inside) {
        return call.sequence(Vec::new());
    }
    let from_top = |path: &str| absolute(files, &format!("{TOP_FOLDER}/{path}"));
    let candidates = files.below(if inside.starts_with("..") { "." } else { &inside });
    let (unlisted, paths): (Vec<&str>, Vec<&str>) = candidates.partition(|path| files.unlisted_folder(path).is_some());
    let depth = |path: &str| path.matches('/').count();
    let reached = unlisted.into_iter().filter(|path| glob.contains("**") || depth(&from_top(path)) <= depth(&glob));
    // Every folder is asked for before the first failure counts, so that the host can list them all at once.
    reached.map(|path| files.open(path)).collect::<Vec<_>>().into_iter().try_for_each(|opened| opened.map(drop))?;

    let pattern = Pattern::new(call, &glob_pattern(&glob)?, &(paths.concat() + TOP_FOLDER));
    let pattern = pattern.map_err(CallError::of_the_call)?;
    let mut found = Vec::new();
    for path in paths {
        let whole = from_top(path);
        if pattern.is_match(&whole) && files.exists(path)? {
            found.push(Value::string(&relative_path(&folder, &whole)));
        }
    }
    call.sequence(found)
}
