//! Whether what a page prints under a command is what the command gives.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use tsify::Tsify;

use super::block::pattern;

/// The lines of a plan or an apply that hold no made-up id and no timing.
static VERDICT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"Plan: \d.*|No changes\.|(?:Apply|Destroy) complete!.*|Error: .*|Success! The configuration is valid|# \S+ (?:will be|must be|has moved).*",
    )
});
static LISTING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"terraform +(?:output|state +list|console|workspace +(?:list|show))"));
/// These give another value at each call.
static CHANGING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:timestamp|plantimestamp|uuid|bcrypt|abspath|pathexpand)\(|path\.cwd"));

#[derive(Debug, Serialize, Tsify)]
pub struct Difference {
    pub command: String,
    /// What the page prints, and what planground does.
    pub page: String,
    pub actual: String,
}

/// Authors often put a value on one line, and drop its last comma.
fn squeezed(text: &str) -> String {
    text.split('"')
        .enumerate()
        .map(
            |(at, part)| {
                if at % 2 == 0 { part.replace(char::is_whitespace, "").replace(',', "") } else { format!("\"{part}\"") }
            },
        )
        .collect()
}

fn is_gap(line: &str) -> bool {
    line.trim_matches(['#', ' ', '[', ']', '(', ')']).starts_with("...")
        || line.contains('…')
        || line.trim_end_matches([',', '"']).ends_with("...")
}

fn difference(command: &str, page: &[&str], actual: &[&str]) -> Difference {
    Difference { command: command.into(), page: page.join("\n").trim().into(), actual: actual.join("\n").trim().into() }
}

pub(super) fn compare_value(expression: &str, printed: &[String], ours: &str) -> Option<Difference> {
    let page: Vec<&str> = printed.iter().map(String::as_str).filter(|line| line.trim() != ">").collect();
    if page.iter().any(|line| line.contains("Error: ")) {
        return compare_verdicts(expression, printed, ours);
    }
    let whole = squeezed(&page.concat());
    let is_same = match page.iter().any(|line| is_gap(line)) {
        true => page.iter().all(|line| is_gap(line) || squeezed(ours).contains(&squeezed(line))),
        false => whole.is_empty() || whole == squeezed(&ours.replace('\n', "")),
    };
    (!is_same && !CHANGING.is_match(expression)).then(|| difference(expression, &page, &[ours]))
}

pub(super) fn compare_command(command: &str, printed: &[String], ours: &str) -> Option<Difference> {
    if !LISTING.is_match(command) || printed.iter().any(|line| VERDICT.is_match(line)) {
        return compare_verdicts(command, printed, ours);
    }
    compare_value(command, printed, ours)
}

fn compare_verdicts(command: &str, printed: &[String], ours: &str) -> Option<Difference> {
    let actual: Vec<&str> = VERDICT.find_iter(ours).map(|found| found.as_str().trim()).collect();
    let page: Vec<&str> = printed.iter().filter_map(|line| Some(VERDICT.find(line)?.as_str().trim())).collect();
    let is_among = |line: &&str| actual.iter().any(|ours| ours.trim_end_matches('.') == line.trim_end_matches('.'));
    (!page.iter().all(is_among)).then(|| difference(command, &page, &actual))
}

pub(super) fn is_verdict(line: &str) -> bool {
    VERDICT.is_match(line)
}
