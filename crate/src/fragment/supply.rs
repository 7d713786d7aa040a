//! Supplies what a module lacks, then plans it to learn what syntax could not tell, and supplies again.

use std::collections::BTreeSet;

use super::declarations::{Demanded, Writer, repetitions};
use super::files::{OVERRIDES, append, with_read_files, with_written};
use super::modules::complete_modules;
use crate::address::{Endpoint, Subject};
use crate::base::{Code, Diagnostic, Diagnostics, Files, Sources, Str};
use crate::config::{Assignments, Inputs, TERRAFORM_VERSION};
use crate::engine::{Each, Evaluation, PlanOptions};
use crate::sample::{Answers, Probe, Survey, blocks_in};
use crate::state::State;
use crate::syntax::{Block, parse_expression};
use crate::workspace::{DEFAULT_WORLD, Planned, Workspace};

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

pub fn supply(given: &Files, inputs: &Inputs) -> Supplied {
    let sources = Sources::default();
    let assignments = Assignments::collect(given, inputs, &sources, &mut Diagnostics::default());
    let valued: BTreeSet<Str> = assignments.iter().map(|(name, _)| name.clone()).collect();
    let in_files = assignments.iter().filter(|(_, values)| values.iter().any(|value| value.line().is_some()));
    let assigned: Vec<Str> = in_files.map(|(name, _)| name.clone()).collect();
    let mut overrides = repetitions(&blocks_in(given, given.working(), &sources), &sources);
    let mut files = given.clone();
    append(&mut files, OVERRIDES, &overrides);
    let blocks = with_repetitions(blocks_in(&files, files.working(), &sources));

    let (mut answers, mut demanded, mut absent, mut rounds) = (Answers::new(), Demanded::new(), BTreeSet::new(), 1..);
    loop {
        let survey = Survey::new(&sources, &answers).read(&blocks, &files, files.working());
        let writer = Writer {
            files: &files,
            sources: &sources,
            blocks: &blocks,
            given: &valued,
            assigned: &assigned,
            survey: &survey,
            demanded: &demanded,
        };
        let mut written = writer.write();
        written.blocks.extend(writer.providers());
        let mut completed = with_read_files(with_written(&files, &written), &survey, &absent);
        let in_modules = complete_modules(&mut completed, &blocks, &survey, &demanded);
        let Supplied { files: completed, planned, .. } = unaided(&completed, inputs);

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
        let version = version_override(&planned, &blocks).filter(|block| !overrides.contains(block));
        let asks_more = note_demands(&planned, &mut demanded) || lacks_files || version.is_some();
        if (learnt == answers && !asks_more) || rounds.next() == Some(ROUNDS) {
            let paths = completed.changed_since(given).iter().map(|(path, _)| path.into()).collect();
            let blocks = [written.blocks, written.overrides, overrides, in_modules].concat();
            return Supplied { files: completed, paths, blocks, planned };
        }
        append(&mut files, OVERRIDES, version.as_slice());
        overrides.extend(version);
        answers = learnt;
    }
}

/// Plans the files as they are.
pub fn unaided(files: &Files, inputs: &Inputs) -> Supplied {
    let files = files.for_run(files.working());
    let planned = Workspace::new(files.clone(), State::default()).plan(inputs, PlanOptions::default(), DEFAULT_WORLD);
    Supplied { files, paths: BTreeSet::new(), blocks: Vec::new(), planned }
}

/// Courses pin the Terraform of their day. Code that holds nothing but the pin is about it, and keeps its error.
fn version_override(planned: &Planned, blocks: &[Block]) -> Option<String> {
    let is_refused = planned.diagnostics.iter().any(|diagnostic| diagnostic.is(Code::UnsupportedCoreVersion));
    let has_more = blocks.iter().any(|block| *block.kind.text != *"terraform" || !block.body.blocks.is_empty());
    (is_refused && has_more).then(|| format!("terraform {{\n  required_version = \"{TERRAFORM_VERSION}\"\n}}"))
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
    let demand = |error: &Diagnostic| {
        let address = Sources::default().add("<address>", error.address.as_deref()?.into());
        let (resource, _) = Endpoint::parse(&parse_expression(&address).ok()?).ok()?.resource?;
        Some((resource, Str::from(error.missing.as_deref()?)))
    };
    let mut answered = BTreeSet::new();
    for (resource, name) in planned.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).filter_map(demand) {
        // One argument may answer several errors, and a second could clash with it.
        if !answered.contains(&resource) && demanded.entry(resource.clone()).or_default().insert(name) {
            answered.insert(resource);
        }
    }
    !answered.is_empty()
}
