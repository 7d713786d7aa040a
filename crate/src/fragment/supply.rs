//! Supplies what a module lacks, then plans it to learn what syntax could not tell, and supplies again.

use std::collections::BTreeSet;

use super::declarations::{Demanded, MODULES_FOLDER, Writer, Written, repetitions};
use crate::address::{Resource, Subject};
use crate::base::{Diagnostics, Files, Sources, file_name};
use crate::config::{Assignments, Inputs};
use crate::engine::{Each, Evaluation, PlanOptions};
use crate::functions::supplied_path;
use crate::sample::{Answers, Probe, Survey, blocks_in, file_text};
use crate::state::State;
use crate::syntax::{Block, parse_expression, parse_file};
use crate::workspace::{DEFAULT_WORLD, Planned, Workspace};

const DECLARATIONS: &str = "supplied.tf";
const OVERRIDES: &str = "supplied_override.tf";
const HEADING: &str = "# Supplied by planground, so that the code runs. The values are made up: change them freely.\n";
const OVERRIDING: &str = "# Terraform merges each block here into the block of the same name.\n";
const ROUNDS: usize = 6;
const MOST_ANSWERS: usize = 100;

pub struct Supplied {
    /// The whole project.
    pub files: Files,
    /// The files that were written or added to.
    pub paths: BTreeSet<String>,
    /// The text of the blocks that were written.
    pub blocks: Vec<String>,
    pub planned: Planned,
}

pub fn is_supplied(path: &str) -> bool {
    [DECLARATIONS, OVERRIDES].contains(&file_name(path))
}

pub fn supply(given: &Files, inputs: &Inputs) -> Supplied {
    let sources = Sources::default();
    let assignments = Assignments::collect(given, inputs, &sources, &mut Diagnostics::default());
    let repetitions = repetitions(&blocks_in(given, given.working(), &sources), &sources);
    let mut files = given.clone();
    append(&mut files, OVERRIDES, &repetitions);
    let blocks = with_repetitions(blocks_in(&files, files.working(), &sources));

    let (mut answers, mut demanded, mut absent, mut rounds) = (Answers::new(), Demanded::new(), BTreeSet::new(), 1..);
    loop {
        let survey = Survey::new(&sources, &answers).read(&blocks, &files, files.working());
        let writer = Writer {
            files: &files,
            sources: &sources,
            blocks: &blocks,
            assignments: &assignments,
            survey: &survey,
            demanded: &demanded,
        };
        let written = writer.write();
        let completed = with_written(&files, &written, &survey, &absent).for_run(files.working());
        let planned =
            Workspace::new(completed.clone(), State::default()).plan(inputs, PlanOptions::default(), DEFAULT_WORLD);

        let evaluation = planned
            .outcome
            .as_ref()
            .map(|outcome| &outcome.evaluation)
            .filter(|_| completed != *given || planned.diagnostics.has_errors());
        let mut learnt = answers.clone();
        learnt.extend(survey.probes.iter().filter_map(|probe| Some((probe.clone(), answer(evaluation?, probe)?))));
        // A module may read files too, by paths that only its evaluation knows.
        let lacks_files = planned.diagnostics.has_errors() && !completed.uses().absent.is_subset(&absent);
        absent.extend(completed.uses().absent.iter().filter(|_| lacks_files).cloned());
        let asks_more = note_demands(&planned, &mut demanded) || lacks_files;
        if (learnt == answers && !asks_more) || rounds.next() == Some(ROUNDS) {
            let changed = completed.iter().filter(|(path, content)| given.content(path) != Some(content));
            let paths = changed.map(|(path, _)| path.into()).collect();
            let blocks = [written.blocks, written.overrides, repetitions].concat();
            return Supplied { files: completed, paths, blocks, planned };
        }
        answers = learnt;
    }
}

/// The survey must see a `for_each` in the same block as the `each` that it feeds.
fn with_repetitions(mut blocks: Vec<Block>) -> Vec<Block> {
    let repeated: Vec<_> =
        blocks.iter().filter_map(|block| Some((block.subject()?, block.body.attribute("for_each")?.clone()))).collect();
    for block in blocks.iter_mut().filter(|block| block.body.attribute("for_each").is_none()) {
        let subject = block.subject();
        block.body.attributes.extend(
            repeated.iter().find(|(other, _)| Some(other) == subject.as_ref()).map(|(_, for_each)| for_each.clone()),
        );
    }
    blocks
}

fn with_written(files: &Files, written: &Written, survey: &Survey, absent: &BTreeSet<String>) -> Files {
    let mut files = files.clone();
    append(&mut files, DECLARATIONS, &written.blocks);
    append(&mut files, OVERRIDES, &written.overrides);
    for (name, blocks) in &written.modules {
        let path = format!("{MODULES_FOLDER}/{name}/main.tf");
        if files.content(&files.locate(&path)).is_none() {
            append(&mut files, &path, blocks);
        }
    }
    let named = survey.files.iter().filter_map(|(path, need)| Some((supplied_path(&files, path)?, need.clone())));
    for (path, need) in named.chain(absent.iter().map(|path| (path.clone(), Default::default()))).collect::<Vec<_>>() {
        if files.exists(&path) == Ok(false) && files.obstacle(&path).is_none() {
            files.write(&path, file_text(&path, &need));
        }
    }
    files
}

fn append(files: &mut Files, name: &str, blocks: &[String]) {
    if blocks.is_empty() {
        return;
    }
    let path = files.locate(name);
    let heading = || [HEADING, if name == OVERRIDES { OVERRIDING } else { "" }].concat();
    let start = files.read(&path).map_or_else(heading, |text| format!("{}\n", text.trim_end()));
    files.write(&path, blocks.iter().fold(start, |text, block| format!("{text}\n{block}\n")));
}

/// A supplied file's text without the blocks that are still as they were written, and so can be written afresh.
pub fn without_blocks(text: &str, blocks: &[String]) -> Option<String> {
    let rest = blocks.iter().fold(text.to_string(), |text, block| text.replacen(&format!("\n{block}\n"), "", 1));
    let is_empty = parse_file(&Sources::default().add(DECLARATIONS, rest.as_str().into()))
        .is_ok_and(|body| body.blocks.is_empty());
    (!is_empty).then_some(rest)
}

/// The values that an expression takes in the instances of its block.
fn answer(evaluation: &Evaluation, (owner, text): &Probe) -> Option<Vec<crate::value::Value>> {
    let expr = parse_expression(&evaluation.config().sources.add("<supplied>", text.as_str().into())).ok()?;
    let root = evaluation.root();
    let instances: Vec<Option<&Each>> = match owner {
        Some(Subject::Resource(resource)) => root.instances(resource).iter().map(Some).collect(),
        Some(Subject::Module(name)) => {
            evaluation.called(root, name).unwrap_or_default().iter().map(|module| Some(&module.each)).collect()
        }
        _ => Vec::new(),
    };
    let instances = instances.into_iter().take(MOST_ANSWERS).chain([None]);
    let values = instances.map(|each| evaluation.evaluate(root, each, &expr, &mut Diagnostics::default()).unmarked());
    let values: Vec<_> =
        values.filter(|value| value.is_known() && !value.is_null() && value.ty().is_primitive()).collect();
    (!values.is_empty()).then_some(values)
}

/// A provider may want one of several optional arguments, and says so only when it validates. Says whether any is new.
fn note_demands(planned: &Planned, demanded: &mut Demanded) -> bool {
    let Some(config) = &planned.config else { return false };
    let mut answered = BTreeSet::new();
    for error in planned.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
        let is_here = |block: &&crate::config::ResourceBlock| {
            error.address.as_ref().is_some_and(|address| address.split('[').next() == Some(&block.address.to_string()))
        };
        let (Some(block), Some(name)) = (config.root.resources.iter().find(is_here), error.missing.as_deref()) else {
            continue;
        };
        let resource: &Resource = &block.address;
        // One argument may answer several errors, and a second could clash with it.
        if !answered.contains(resource) && demanded.entry(resource.clone()).or_default().insert(name.into()) {
            answered.insert(resource);
        }
    }
    !answered.is_empty()
}

/// The declared name that `typed` is a misspelling of, if any. Names such as `web_1` and `web_2`, or `lan` and `wan`, are siblings.
pub fn meant<'a>(
    typed: &Subject,
    declared: impl IntoIterator<Item = &'a Subject>,
    is_used: &dyn Fn(&Subject) -> bool,
) -> Option<&'a Subject> {
    let stem = |name: &str| {
        let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).replace("max", "min");
        let is_lettered = name.rsplit(['_', '-', '.']).next().is_some_and(|last| last.chars().count() == 1);
        name.trim_end_matches(|letter: char| is_lettered && letter.is_alphabetic()).to_string()
    };
    let initial = |address: &str| address.rsplit('.').next().and_then(|name| name.chars().next());
    let text = typed.to_string();
    let own_length = text.rsplit('.').next().map_or(0, str::len);
    declared.into_iter().find(|other| {
        let other_text = other.to_string();
        let allowed = if own_length >= 8 && !is_used(other) { 2 } else { usize::from(own_length >= 3) };
        std::mem::discriminant(typed) == std::mem::discriminant(*other)
            && text.len().abs_diff(other_text.len()) <= allowed
            && stem(&text) != stem(&other_text)
            && (initial(&text) == initial(&other_text) || !is_used(other))
            && strsim::osa_distance(&text, &other_text) <= allowed
    })
}
