//! Functions on text.

use unicode_segmentation::UnicodeSegmentation;

use super::call::{Call, Outcome, fail, refuse};
use super::case::{lowercase, titlecase, uppercase};
use super::expect::holds_null;
use super::search::characters;
use super::signature::*;
use crate::msg;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    textual("chomp", TEXT, |call| call.string(call.text(0).trim_end_matches(['\r', '\n']))),
    function("endswith", &[string("str"), string("suffix")], Kind::Bool, |call| {
        Ok(Value::bool(call.text(0).ends_with(call.text(1))))
    }),
    textual("indent", &[number("spaces"), string("str")], indent),
    textual("join", &[string("separator"), of("lists", STRINGS)], join).variadic(),
    textual("lower", TEXT, |call| call.string(&call.text(0).chars().map(lowercase).collect::<String>())),
    textual("replace", &[string("str"), string("substr"), string("replace")], replace),
    function("split", &[string("separator"), string("str")], STRINGS, split),
    function("startswith", &[string("str").or(UNKNOWN), string("prefix")], Kind::Bool, startswith),
    function("strcontains", &[string("str"), string("substr")], Kind::Bool, |call| {
        Ok(Value::bool(call.text(0).contains(call.text(1))))
    })
    .maybe_null(),
    textual("strrev", TEXT, strrev),
    textual("substr", &[string("str"), number("offset"), number("length")], substr),
    textual("title", TEXT, title),
    textual("trim", &[string("str"), string("cutset")], trim),
    textual("trimprefix", &[string("str"), string("prefix")], |call| {
        call.string(call.text(0).strip_prefix(call.text(1)).unwrap_or(call.text(0)))
    }),
    textual("trimspace", TEXT, |call| call.string(call.text(0).trim())),
    textual("trimsuffix", &[string("str"), string("suffix")], |call| {
        call.string(call.text(0).strip_suffix(call.text(1)).unwrap_or(call.text(0)))
    }),
    textual("upper", TEXT, |call| call.string(&call.text(0).chars().map(uppercase).collect::<String>())),
];

fn title(call: &Call) -> Outcome {
    let mut starts_word = true;
    let change = |character: char| {
        let changed = if starts_word { titlecase(character) } else { character };
        let separates = character.is_ascii() && !character.is_ascii_alphanumeric() && character != '_';
        starts_word = separates || character.is_whitespace();
        changed
    };
    call.string(&call.text(0).chars().map(change).collect::<String>())
}

/// Replaces all, having made sure that the result is not too long.
fn replaced(call: &Call, text: &str, old: &str, new: &str) -> Outcome {
    let count = text.matches(old).count();
    call.reserve_text(count.saturating_mul(new.len()))?;
    call.spend(count / 4)?;
    call.string(&text.replace(old, new))
}

fn indent(call: &Call) -> Outcome {
    let spaces = call.whole(0)?;
    if spaces < 0 {
        return fail(msg!("The number of spaces must not be negative."));
    }
    let spaces = usize::try_from(spaces).unwrap_or(usize::MAX);
    call.reserve_text(spaces)?;
    call.spend(spaces / 64)?;
    replaced(call, call.text(1), "\n", &format!("\n{}", " ".repeat(spaces)))
}

fn replace(call: &Call) -> Outcome {
    let (text, old, new) = (call.text(0), call.text(1), call.text(2));
    match old.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        Some(pattern) => super::regex::replace(call, pattern, text, new),
        None => replaced(call, text, old, new),
    }
}

fn join(call: &Call) -> Outcome {
    if call.arguments.len() < 2 {
        return fail(msg!("Give the separator first and then a list, as in `join(\", \", list)`."));
    }
    if !call.is_wholly_known() {
        return call.unknown();
    }
    let separator = call.text(0);
    let (mut joined, mut before) = (String::new(), "");
    for position in 1..call.arguments.len() {
        call.spend(call.items(position).len() / 4)?;
        for item in call.items(position) {
            let Some(text) = item.as_str() else { return refuse(position, holds_null()) };
            joined.extend([before, text]);
            call.reserve_text(joined.len())?;
            before = separator;
        }
    }
    call.string(&joined)
}

fn split(call: &Call) -> Outcome {
    let (separator, text) = (call.text(0), call.text(1));
    call.reserve_items(text.matches(separator).count())?;
    let pieces = text.split(separator).filter(|piece| !(piece.is_empty() && separator.is_empty()));
    call.sequence(pieces.map(Value::string).collect())
}

fn startswith(call: &Call) -> Outcome {
    let prefix = call.text(1);
    let Some(facts) = call.arguments[0].as_unknown() else { return Ok(Value::bool(call.text(0).starts_with(prefix))) };
    let start = facts.prefix.as_deref().unwrap_or("");
    if start.len() >= prefix.len() { Ok(Value::bool(start.starts_with(prefix))) } else { call.unknown() }
}

fn strrev(call: &Call) -> Outcome {
    call.spend(call.text(0).len() / 4)?;
    call.string(&call.text(0).graphemes(true).collect::<Vec<_>>().into_iter().rev().collect::<String>())
}

/// Cuts the wanted characters off the start of `rest`.
pub(super) fn take<'a>(rest: &mut &'a str, wanted: fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.len() - rest.trim_start_matches(wanted).len());
    *rest = after;
    taken
}

/// The text after its first `count` characters.
pub(super) fn after(text: &str, count: i64) -> &str {
    let count = usize::try_from(count.max(0)).unwrap_or(usize::MAX);
    if text.is_ascii() && !text.contains('\r') {
        return &text[count.min(text.len())..];
    }
    text.grapheme_indices(true).nth(count).map_or("", |(at, _)| &text[at..])
}

fn substr(call: &Call) -> Outcome {
    let (text, offset, length) = (call.text(0), call.whole(1)?, call.whole(2)?);
    let rest = after(text, if offset < 0 { offset + characters(text) as i64 } else { offset });
    // From the end, a length of zero takes everything.
    let takes_all = length < 0 || (length == 0 && offset < 0);
    call.string(if takes_all { rest } else { &rest[..rest.len() - after(rest, length).len()] })
}

fn trim(call: &Call) -> Outcome {
    let (text, cutset) = (call.text(0), call.text(1));
    call.spend((text.len() / 16).saturating_mul(cutset.len() / 16))?;
    call.string(text.trim_matches(|character| cutset.contains(character)))
}
