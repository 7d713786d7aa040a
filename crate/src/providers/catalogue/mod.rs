//! Types as data, in the format that docs/reference/providers.md describes. A type is parsed when it is first needed.

mod entry;
#[cfg(test)]
mod tests;

use crate::address::Mode;
use crate::base::Str;
pub use entry::Entry;

/// A later file may add to the types of an earlier one.
const FILES: [&str; 5] = [
    include_str!("exact.txt"),
    include_str!("aws.txt"),
    include_str!("aws-rules.txt"),
    include_str!("aws-forms.txt"),
    include_str!("scaleway.txt"),
];

/// Providers that are not in the registry's default namespace.
const SOURCES: [(&str, &str); 2] =
    [("scaleway", "registry.terraform.io/scaleway/scaleway"), ("terraform", "terraform.io/builtin/terraform")];

/// The heading of a section, as the mode's word and the type's name, and its text from the name on.
type Section = ((&'static str, &'static str), &'static str);

thread_local! {
    static SECTIONS: Vec<Section> = FILES.iter().flat_map(|file| file.split("\n\n")).filter_map(section).collect();
}

fn section(text: &'static str) -> Option<Section> {
    let (word, rest) = text.split_once(' ')?;
    Some(((word, rest.split_whitespace().next()?), rest))
}

fn entries(heading: (&str, &str)) -> Vec<Entry> {
    SECTIONS.with(|sections| {
        let found = sections.iter().filter(|(known, _)| *known == heading);
        found.map(|(_, text)| Entry::parse(&mut text.lines().peekable())).collect()
    })
}

fn word(mode: Mode) -> &'static str {
    if mode == Mode::Data { "data" } else { "resource" }
}

/// The types of one mode, some more than once.
pub fn names(mode: Mode) -> Vec<&'static str> {
    SECTIONS.with(|sections| {
        sections.iter().filter(|((known, _), _)| *known == word(mode)).map(|((_, name), _)| *name).collect()
    })
}

pub fn find(mode: Mode, kind: &str) -> Option<Entry> {
    let mut sections = entries((word(mode), kind)).into_iter();
    let mut entry = sections.next()?;
    entries(("every", provider_name(kind))).into_iter().chain(sections).for_each(|rules| entry.amend(&rules));
    Some(entry)
}

/// The lines of a form: each one's rule, its argument, and the title of its error.
pub fn form(name: &str) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> + use<> {
    let text = SECTIONS.with(|sections| Some(sections.iter().find(|(heading, _)| *heading == ("form", name))?.1));
    text.unwrap_or("").lines().filter_map(|line| {
        let (rule, title) = line.trim_start().split_once(" -> ")?;
        let (rule, argument) = rule.split_once(' ').unwrap_or((rule, ""));
        Some((rule, argument, title))
    })
}

/// `aws` for `aws_vpc`.
pub fn provider_name(kind: &str) -> &str {
    kind.split_once('_').map_or(kind, |(name, _)| name)
}

/// As the state names it.
pub fn provider_of(kind: &str) -> Str {
    let name = provider_name(kind);
    match SOURCES.iter().find(|(known, _)| *known == name) {
        Some((_, source)) => (*source).into(),
        None => format!("registry.terraform.io/hashicorp/{name}").into(),
    }
}
