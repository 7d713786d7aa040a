//! The named forms of text in the catalogue: each is a list of rules, with the titles of their errors.

use std::cell::RefCell;
use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use regex::Regex;

use crate::base::{Diagnostic, Message};
use crate::msg;
use crate::providers::catalogue::rules::{self, FormRule};
use crate::value::Quoted;

thread_local! {
    static PATTERNS: RefCell<BTreeMap<&'static str, Option<Regex>>> = RefCell::default();
}

/// `path` is the argument's place as the provider writes it.
pub fn form_faults(form: &str, name: &str, path: &dyn Fn() -> String, text: &str) -> Vec<Diagnostic> {
    let faults = rules::form(form).iter().filter_map(|FormRule { rule, argument, title }| {
        let detail = fault(rule, argument, name, text)?;
        // The user's text goes in last, so that nothing in it is taken for a hole.
        let title = title.replace("{path}", &path()).replace("{name}", name);
        let title = match title.contains("{quoted}") {
            true => title.replace("{quoted}", &Quoted(text).to_string()),
            false => title.replace("{text}", text),
        };
        Some(if rule == "not-base64" { Diagnostic::warning(&title, detail) } else { Diagnostic::error(&title, detail) })
    });
    faults.collect()
}

pub fn length_fault(name: &str, text: &str, least: i64, most: i64) -> Option<Message> {
    match text.len() as i64 {
        length if length < least => Some(msg!(
            "`{name}` is too short: its length is {length}, and must be at least {least}.",
            name,
            length,
            least
        )),
        length if length > most => Some(msg!(
            "`{name}` is too long: its length in bytes is {length}, and must be at most {most}.",
            name,
            length,
            most
        )),
        _ => None,
    }
}

fn fault(rule: &str, argument: &'static str, name: &str, text: &str) -> Option<Message> {
    let decoded = || STANDARD.decode(text.replace(['\r', '\n'], "")).ok();
    match rule {
        "shortest" => length_fault(name, text, argument.parse().ok()?, i64::MAX),
        "longest" => length_fault(name, text, 0, argument.parse().ok()?),
        "only" | "only-lower" => {
            let is_allowed = |character: char| match character {
                'A'..='Z' => rule == "only",
                _ => character.is_ascii_alphanumeric() || argument.contains(character),
            };
            let stray = text.chars().find(|character| !is_allowed(*character))?;
            let (stray, letters) =
                (Quoted(&stray.to_string()).to_string(), if rule == "only" { "A-Z a-z" } else { "a-z" });
            Some(msg!(
                "`{name}` holds {stray}. Use only `{letters}`, digits and `{signs}`.",
                name,
                stray,
                letters,
                signs = argument
            ))
        }
        "not-start" if text.starts_with(argument) => {
            Some(msg!("`{name}` can't start with `{part}`.", name, part = argument))
        }
        "not-end" if text.ends_with(argument) => Some(msg!("`{name}` can't end with `{part}`.", name, part = argument)),
        "not-inside" if text.contains(argument) => Some(msg!("`{name}` can't hold `{part}`.", name, part = argument)),
        "base64" if decoded().is_none() => {
            Some(msg!("`{name}` takes Base64. Put `base64encode(...)` around the text.", name))
        }
        "not-base64" if !text.is_empty() && decoded()?.iter().all(|byte| matches!(byte, b' '..=b'~')) => Some(msg!(
            "This looks like Base64 already, but `{name}` takes plain text. Give it to `{other}` instead.",
            name,
            other = argument
        )),
        "like" => {
            let mut words = argument.split(' ');
            let (example, pattern) = (words.next()?, words.next()?);
            let part = words.next().map_or(Some(text), |picker| found(picker, text))?;
            found(pattern, part).is_none().then(|| msg!("Write `{name}` in this form: `{example}`.", name, example))
        }
        _ => None,
    }
}

/// If the pattern matches, what its first group took; empty if it has none.
fn found<'t>(pattern: &'static str, text: &'t str) -> Option<&'t str> {
    PATTERNS.with_borrow_mut(|patterns| {
        let regex = patterns.entry(pattern).or_default();
        if regex.is_none() {
            *regex = Regex::new(pattern).ok();
        }
        Some(regex.as_ref()?.captures(text)?.get(1).map_or("", |group| group.as_str()))
    })
}
