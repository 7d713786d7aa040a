//! `jq` with a plain path. It works on the text, so that keys keep their order and numbers their digits.

use super::builtins::{ReadFiles, operands};
use super::success;
use crate::base::Message;
use crate::command::Ran;
use crate::msg;
use crate::value::json::decode;
use crate::value::json_document::indented;

enum Step {
    Key(String),
    /// A negative one counts from the end.
    Index(isize),
    Each,
}

pub(super) fn jq(words: &[String], read: ReadFiles) -> Result<Ran, Message> {
    let (flags, words) = operands("jq", words, "rcM")?;
    let (filter, paths) = words.split_first().map_or((".", words), |(filter, paths)| (filter.trim(), paths));
    let steps = steps(filter).ok_or_else(|| {
        msg!(
            "The filter `{filter}` is not available here. `jq` takes only a plain path, such as `.a.b[0]` or `.a[].b`.",
            filter
        )
    })?;
    let mut stdout = String::new();
    for (_, text) in read(paths)?.iter().filter(|(_, text)| !text.trim().is_empty()) {
        decode(text).map_err(|_| {
            msg!("`jq` reads JSON, and this is not JSON. Most `terraform` commands print it with `-json`.")
        })?;
        let text: String =
            unquoted(text).filter(|(_, c, is_bare)| !(*is_bare && c.is_whitespace())).map(|(_, c, _)| c).collect();
        let mut found = vec![text.as_str()];
        for step in &steps {
            let next: Option<Vec<_>> = found.iter().map(|json| follow(json, step)).collect();
            found =
                next.ok_or_else(|| msg!("The path `{filter}` does not fit the shape of this JSON.", filter))?.concat();
        }
        for json in found {
            stdout += &match text_of(json).filter(|_| flags.contains('r')) {
                Some(text) => text + "\n",
                None if flags.contains('c') => format!("{json}\n"),
                None => indented(json),
            };
        }
    }
    Ok(success(stdout))
}

fn steps(filter: &str) -> Option<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), filter);
    while !rest.is_empty() {
        let after_dot = rest.strip_prefix('.');
        let text = after_dot.or(Some(rest).filter(|rest| rest.starts_with('[') && !steps.is_empty()))?;
        let end_of =
            |close: fn(char) -> bool| unquoted(text).find(|(_, c, is_bare)| *is_bare && close(*c)).map(|(at, ..)| at);
        let (step, end) = if text.starts_with('[') {
            let end = end_of(|c| c == ']')?;
            let step = match &text[1..end] {
                "" => Step::Each,
                key => text_of(key).map(Step::Key).or(key.parse().ok().map(Step::Index))?,
            };
            (step, end + 1)
        } else {
            let end = end_of(|c| matches!(c, '.' | '[')).unwrap_or(text.len());
            match &text[..end] {
                "" if filter == "." => break,
                name if super::words::is_name(name) => (Step::Key(name.into()), end),
                quoted => (Step::Key(text_of(quoted)?), end),
            }
        };
        steps.push(step);
        rest = &text[end..];
    }
    Some(steps)
}

/// Nothing if the step does not fit the value.
fn follow<'a>(json: &'a str, step: &Step) -> Option<Vec<&'a str>> {
    let found = match (json.as_bytes().first()?, step) {
        (b'[' | b'{', Step::Each) => return Some(members(json).into_iter().map(|(_, value)| value).collect()),
        (b'n', Step::Key(_) | Step::Index(_)) => None,
        (b'{', Step::Key(wanted)) => members(json).into_iter().rfind(|(key, _)| text_of(key).as_ref() == Some(wanted)),
        (b'[', Step::Index(index)) => {
            let items = members(json);
            let at = if *index < 0 { items.len().checked_add_signed(*index) } else { Some(index.unsigned_abs()) };
            at.and_then(|at| items.get(at).copied())
        }
        _ => return None,
    };
    Some(vec![found.map_or("null", |(_, value)| value)])
}

/// The keys and values of a compact object. An array's keys are empty.
fn members(json: &str) -> Vec<(&str, &str)> {
    let (mut members, mut depth, mut key, mut start) = (Vec::new(), 0, "", 1);
    for (at, character, _) in unquoted(json).filter(|(.., is_bare)| *is_bare) {
        match (character, depth) {
            ('{' | '[', _) => depth += 1,
            (':', 1) => (key, start) = (&json[start..at], at + 1),
            (',' | '}' | ']', 1) if at > start => members.push((key, &json[std::mem::replace(&mut start, at + 1)..at])),
            ('}' | ']', _) => depth -= 1,
            _ => {}
        }
    }
    members
}

/// Each character with its offset, and whether it stands outside strings.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut in_string, mut is_escaped) = (false, false);
    text.char_indices().map(move |(at, character)| {
        in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        (at, character, !in_string)
    })
}

fn text_of(json: &str) -> Option<String> {
    Some(json).filter(|json| json.starts_with('"')).and_then(|json| Some(decode(json).ok()?.as_str()?.to_string()))
}
