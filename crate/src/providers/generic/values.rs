//! What a provider refuses in one string or number, by the words of its line in the catalogue.

use std::net::IpAddr;

use super::forms::{form_faults, length_fault};
use super::networks::network_fault;
use crate::base::{Diagnostic, closest};
use crate::msg;
use crate::providers::catalogue::Entry;
use crate::value::{Number, Quoted, Value, json};

/// The titles are those of the older plugin SDK. `path` gives the argument's place as that writes it.
pub fn value_faults(entry: &Entry, value: &Value, path: &dyn Fn() -> String) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let text = value.as_str().map(|text| &**text).filter(|text| !(text.is_empty() && entry.has("or-empty")));
    for (word, argument) in &entry.words {
        let place = || if entry.has("named-alone") { entry.name.into() } else { path() };
        match (*word, text, value.as_number()) {
            ("values", Some(text), _) => faults.extend(unlisted(entry, text, true, &place)),
            ("values", _, Some(number)) => faults.extend(unlisted(entry, &number.to_string(), false, &place)),
            ("range", _, Some(number)) => faults.extend(out_of_range(entry, number, &place)),
            ("length", Some(text), _) => faults.extend(wrong_length(entry, text, &place)),
            ("address", Some(text), _) => faults.extend(not_an_address(entry, text, argument, &place)),
            ("network", Some(text), _) => faults.extend(network_fault(text, argument, entry.name)),
            ("form", Some(text), _) => {
                argument.split('|').for_each(|form| faults.extend(form_faults(form, entry.name, path, text)));
            }
            _ => {}
        }
    }
    if let Some(text) = text.filter(|text| faults.is_empty() && !text.is_empty() && entry.has("json")) {
        let title = || format!("\"{}\" contains an invalid JSON policy", path());
        faults.extend(json::decode(text).err().map(|detail| Diagnostic::error(&title(), detail)));
    }
    faults
}

fn unlisted(entry: &Entry, given: &str, is_text: bool, place: &dyn Fn() -> String) -> Option<Diagnostic> {
    let same_letters = entry.options("values").find(|known| known.eq_ignore_ascii_case(given));
    if same_letters.is_some_and(|known| known == given || entry.has("any-case")) {
        return None;
    }
    let shown = |known| if is_text { Quoted(known).to_string() } else { known.into() };
    let known = entry.options("values").map(shown).collect::<Vec<_>>();
    let title = format!("expected {} to be one of [{}], got {given}", place(), known.join(" "));
    let meant = same_letters.or_else(|| closest(given, entry.options("values"))).filter(|_| is_text);
    let detail = msg!("`{name}` takes one of these: {values}.", name = entry.name, values = known.join(", "));
    Some(Diagnostic::error(&title, detail.suggesting(meant)))
}

/// `least|most`, or `least` alone.
fn bounds(entry: &Entry, word: &str) -> Option<(i64, Option<i64>)> {
    let mut bounds = entry.options(word).filter_map(|bound| bound.parse().ok());
    Some((bounds.next()?, bounds.next()))
}

fn out_of_range(entry: &Entry, number: &Number, place: &dyn Fn() -> String) -> Option<Diagnostic> {
    let (name, given) = (entry.name, number.to_i64()?);
    let (wanted, detail) = match bounds(entry, "range")? {
        (least, Some(most)) if given < least || given > most => (
            format!("in the range ({least} - {most})"),
            msg!("`{name}` takes a number from {least} to {most}.", name, least, most),
        ),
        (least, None) if given < least => {
            (format!("at least ({least})"), msg!("`{name}` takes {least} or more.", name, least))
        }
        _ => return None,
    };
    Some(Diagnostic::error(&format!("expected {} to be {wanted}, got {given}", place()), detail))
}

fn wrong_length(entry: &Entry, text: &str, place: &dyn Fn() -> String) -> Option<Diagnostic> {
    let (least, Some(most)) = bounds(entry, "length")? else { return None };
    let detail = length_fault(entry.name, text, least, most)?;
    let title = format!("expected length of {} to be in the range ({least} - {most}), got {text}", place());
    Some(Diagnostic::error(&title, detail))
}

/// Go takes an IPv4 address for an IPv6 one too.
fn not_an_address(entry: &Entry, text: &str, version: &str, place: &dyn Fn() -> String) -> Option<Diagnostic> {
    if text.parse::<IpAddr>().is_ok_and(|address| version == "IPv6" || address.to_canonical().is_ipv4()) {
        return None;
    }
    let example = if version == "IPv6" { "2001:db8::5" } else { "10.0.1.5" };
    let title = format!("expected {} to contain a valid {version} address, got: {text}", place());
    Some(Diagnostic::error(&title, msg!("Write `{name}` in this form: `{example}`.", name = entry.name, example)))
}
