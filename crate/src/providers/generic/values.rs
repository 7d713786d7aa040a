//! What a provider refuses in one string or number, by its facts in the catalogue.

use std::net::IpAddr;

use super::forms::{form_faults, length_fault};
use super::networks::network_fault;
use crate::base::{Diagnostic, closest};
use crate::msg;
use crate::providers::catalogue::Entry;
use crate::providers::usage::is_placeholder;
use crate::value::{Number, Quoted, Value, json};

/// The titles are those of the older plugin SDK. `path` gives the argument's place as that writes it.
pub fn value_faults(entry: &Entry, value: &Value, path: &dyn Fn() -> String) -> Vec<Diagnostic> {
    let place = || if entry.named_alone { entry.name.to_string() } else { path() };
    if let Some(number) = value.as_number() {
        let faults = [unlisted(entry, &number.to_string(), false, &place), out_of_range(entry, number, &place)];
        return faults.into_iter().flatten().collect();
    }
    // The real value that a placeholder stands for might well pass.
    let is_exempt = |text: &str| (text.is_empty() && entry.or_empty) || is_placeholder(text);
    let Some(text) = value.as_str().filter(|text| !is_exempt(text)) else { return Vec::new() };
    let mut faults: Vec<Diagnostic> =
        entry.forms.iter().flat_map(|form| form_faults(form, &entry.name, path, text)).collect();
    faults.extend(unlisted(entry, text, true, &place));
    faults.extend(wrong_length(entry, text, &place));
    faults.extend(entry.address.as_ref().and_then(|version| not_an_address(entry, text, version, &place)));
    faults.extend(entry.network.as_ref().and_then(|style| network_fault(text, style, &entry.name)));
    if faults.is_empty() && !text.is_empty() && entry.json {
        let title = || format!("\"{}\" contains an invalid JSON policy", path());
        faults.extend(json::decode(text).err().map(|detail| Diagnostic::error(&title(), detail)));
    }
    faults
}

fn unlisted(entry: &Entry, given: &str, is_text: bool, place: &dyn Fn() -> String) -> Option<Diagnostic> {
    let words = || entry.values.iter().map(String::as_str);
    let same_letters = words().find(|known| known.eq_ignore_ascii_case(given));
    if entry.values.is_empty() || words().any(|known| known == given) || (same_letters.is_some() && entry.any_case) {
        return None;
    }
    let shown = |known| if is_text { Quoted(known).to_string() } else { known.into() };
    let known = words().map(shown).collect::<Vec<_>>();
    let title = format!("expected {} to be one of [{}], got {given}", place(), known.join(" "));
    let meant = same_letters.or_else(|| closest(given, words())).filter(|_| is_text);
    let detail = msg!("`{name}` takes one of these: {values}.", name = entry.name, values = known.join(", "));
    Some(Diagnostic::error(&title, detail.suggesting(meant)))
}

fn out_of_range(entry: &Entry, number: &Number, place: &dyn Fn() -> String) -> Option<Diagnostic> {
    let (name, given) = (&entry.name, number.to_i64()?);
    let (wanted, detail) = match (*entry.range.first()?, entry.range.get(1).copied()) {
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
    let [least, most] = entry.length?;
    let detail = length_fault(&entry.name, text, least, most)?;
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
