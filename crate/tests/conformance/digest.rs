//! The part of a command's result that a case records. It follows tests/conformance/lib/digest.mjs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use planground::base::{Diagnostic, Sources};
use planground::command::Ran;
use planground::state::State;
use planground::value::Value;
use regex::Regex;
use serde_json::Value as Json;

macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($source).unwrap());
        &*PATTERN
    }};
}

pub struct Digest {
    pub only_actions: bool,
    pub randoms: BTreeSet<String>,
}

impl Digest {
    pub fn note_randoms(&mut self, state: &State) {
        for (address, object) in &state.objects {
            let names: &[&str] = match &*address.resource().kind {
                "null_resource" | "random_pet" => &["id"],
                "random_id" => &["id", "hex", "dec", "b64_std", "b64_url"],
                "random_password" | "random_string" => &["result", "bcrypt_hash"],
                _ => &[],
            };
            let texts = names.iter().filter_map(|name| object.value.get(name).and_then(Value::as_str));
            self.randoms.extend(texts.filter(|text| text.len() >= 4).map(|text| text.to_string()));
        }
    }

    pub fn of(&self, args: &[String], ran: &Ran) -> Vec<String> {
        let args: Vec<&str> = args.iter().map(String::as_str).filter(|arg| !arg.starts_with("-chdir=")).collect();
        let mut found: Vec<_> = ran.diagnostics.iter().map(|each| (place(each, &ran.sources), each)).collect();
        found.sort_by(|a, b| a.0.cmp(&b.0));
        let mut lines = match found.iter().find(|(_, each)| each.syntax) {
            Some((place, _)) => vec![format!("Syntax error {}", shown(place).unwrap_or_default())],
            None if ran.exit_code == 1 && args[0] != "test" => diagnostics(&found),
            None => [self.output(&args, &ran.stdout), diagnostics(&found)].concat(),
        };
        lines.extend((ran.exit_code != 0).then(|| format!("[exit {}]", ran.exit_code)));
        lines.iter().map(|line| self.masked(line).trim_end().into()).collect()
    }

    fn output(&self, args: &[&str], stdout: &str) -> Vec<String> {
        let lines: Vec<&str> = stdout.split('\n').collect();
        let matching = |pattern: &Regex| lines.iter().copied().filter(|line| pattern.is_match(line)).collect();
        let kept = match args[0] {
            command if args.contains(&"-json") => return document(command, &serde_json::from_str(stdout).unwrap()),
            "plan" if self.only_actions => return diff(&lines).into_iter().filter_map(action).collect(),
            "plan" => diff(&lines),
            "apply" | "destroy" => {
                let closing = lines.iter().skip_while(|line| !pattern!("^(Apply|Destroy) complete!").is_match(line));
                closing.take(if self.only_actions { 1 } else { usize::MAX }).copied().collect()
            }
            "validate" => lines.iter().filter(|line| line.starts_with("Success!")).map(|_| "Success!").collect(),
            "test" => matching(pattern!(r"\.\.\. (pass|fail|skip)$|^(Success|Failure)! ")),
            _ if pattern!(r"^(import|state (mv|rm|push|replace-provider)|workspace (new|select|delete))\b")
                .is_match(&args.join(" ")) =>
            {
                Vec::new()
            }
            _ => lines,
        };
        trimmed(&kept).iter().map(|line| line.to_string()).collect()
    }

    fn masked(&self, line: &str) -> String {
        let mut randoms: Vec<&String> = self.randoms.iter().collect();
        randoms.sort_by_key(|text| std::cmp::Reverse(text.len()));
        let line = pattern!(r"(?-u:\b)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(?-u:\b)").replace_all(line, "<uuid>");
        randoms.into_iter().fold(line.into(), |line: String, text| line.replace(text, "<random>"))
    }
}

fn trimmed<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_filled = |line: &&str| !line.trim().is_empty();
    lines
        .iter()
        .position(is_filled)
        .zip(lines.iter().rposition(is_filled))
        .map_or(Vec::new(), |(first, last)| lines[first..=last].into())
}

fn diff<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let Some(start) = lines.iter().position(|line| pattern!("^( {1,2}# |Changes to Outputs:)").is_match(line)) else {
        return lines.iter().filter(|line| line.starts_with("No changes.")).map(|_| "No changes.").collect();
    };
    let is_diff = |line: &&str| pattern!(r"^( |-/\+ |\+/- |Plan: |Changes to Outputs:|$)").is_match(line);
    lines[start..].iter().copied().take_while(is_diff).collect()
}

fn action(line: &str) -> Option<String> {
    if pattern!(r"^( {1,2}# |Plan: |No changes\.)").is_match(line) {
        return Some(line.into());
    }
    Some(format!(
        "      {} # forces replacement",
        &pattern!(r"^\s*[-+~] (\S+) .*# forces replacement$").captures(line)?[1]
    ))
}

fn document(command: &str, document: &Json) -> Vec<String> {
    let row = |label: &str, value: &Json| format!("{label}: {}", as_javascript(value));
    let rows = |label: &str, map: &Json| {
        map.as_object().into_iter().flatten().map(|(name, value)| row(&format!("{label} {name}"), value)).collect()
    };
    let picked = |entry: &Json, names: &str| {
        let fields = names
            .split(' ')
            .filter_map(|name| Some((name.into(), entry.get(name).or(entry["change"].get(name))?.clone())));
        row(entry["address"].as_str().unwrap(), &Json::Object(fields.collect()))
    };
    let sorted = |lines: BTreeSet<String>| lines.into_iter().collect::<Vec<_>>();
    if command == "output" {
        return vec![row("outputs", document)];
    }
    if document.get("planned_values").is_none() {
        let stored =
            resources(&document["values"]["root_module"]).into_iter().map(|entry| picked(entry, "index values"));
        return [sorted(stored.collect()), rows("output", &document["values"]["outputs"])].concat();
    }
    let facts = "previous_address action_reason index actions before after after_unknown before_sensitive after_sensitive replace_paths";
    let changes = document["resource_changes"].as_array().into_iter().flatten().map(|entry| picked(entry, facts));
    [rows("variable", &document["variables"]), sorted(changes.collect()), rows("output", &document["output_changes"])]
        .concat()
}

/// Cases were recorded through JavaScript, which reads each number as a float, and puts whole-number keys first.
fn as_javascript(json: &Json) -> String {
    match json {
        Json::Array(items) => format!("[{}]", items.iter().map(as_javascript).collect::<Vec<_>>().join(",")),
        Json::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(key, _)| {
                (key.parse::<u32>().ok().filter(|index| index.to_string() == **key).unwrap_or(u32::MAX), *key)
            });
            let fields =
                fields.iter().map(|(key, value)| format!("{}:{}", Json::from(key.as_str()), as_javascript(value)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
        }
        Json::Number(number) => match number.as_f64().unwrap() {
            float if float.abs() >= 1e21 => format!("{float:e}").replace('e', "e+"),
            float if float != 0.0 && float.abs() < 1e-6 => format!("{float:e}"),
            float => (float + 0.0).to_string(),
        },
        other => other.to_string(),
    }
}

fn resources(module: &Json) -> Vec<&Json> {
    let children = module["child_modules"].as_array().into_iter().flatten().flat_map(resources);
    module["resources"].as_array().into_iter().flatten().chain(children).collect()
}

type Place = Option<(String, u32)>;

fn place(diagnostic: &Diagnostic, sources: &Sources) -> Place {
    let span = diagnostic.span?;
    let file = sources.file(span.file);
    Some((file.shown.to_string(), file.position(span.start).line))
}

fn shown(place: &Place) -> Option<String> {
    place.as_ref().map(|(file, line)| format!("on {file} line {line}"))
}

fn diagnostics(all: &[(Place, &Diagnostic)]) -> Vec<String> {
    let mut blocks = BTreeMap::new();
    for (place, diagnostic) in all {
        let title = if diagnostic.summary.starts_with("Cycle: ") { "Cycle" } else { &diagnostic.summary };
        let mut lines = vec![format!("{}: {title}", if diagnostic.is_error() { "Error" } else { "Warning" })];
        lines.extend(shown(place).map(|place| format!("  {place}")));
        let values =
            diagnostic.values.iter().filter(|_| place.as_ref().is_some_and(|(file, _)| !file.starts_with('<')));
        let mut values: Vec<String> = values
            .map(|value| format!("  | {} {}", value.traversal, value.statement.lines().next().unwrap_or("")))
            .collect();
        values.sort();
        lines.extend(values);
        if pattern!("^(Invalid value for variable|.* (pre|post)condition failed|Check block assertion failed)$")
            .is_match(title)
        {
            let detail = diagnostic.detail.english();
            lines.push(format!(
                "  says: {}",
                detail.split("\n\n").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
            ));
        }
        blocks.entry(if diagnostic.is_error() { lines.join("\n") } else { lines[0].clone() }).or_insert(lines);
    }
    blocks.into_values().flatten().collect()
}
