//! Completes the local modules of which a page shows only a part.

use std::collections::{BTreeMap, BTreeSet};

use super::declarations::{Demanded, Writer, outputs};
use super::files::with_written;
use crate::base::{Files, Sources, Str};
use crate::config::{module_files, parsed};
use crate::sample::{Answers, Need, Survey, blocks_in};
use crate::syntax::Block;

/// What the calls of one module ask of it.
#[derive(Default)]
struct Calls {
    arguments: BTreeSet<Str>,
    instance: Need,
}

/// Writes into each module that `blocks` call what it lacks, and gives the text of those blocks.
pub(super) fn complete_modules(
    files: &mut Files,
    blocks: &[Block],
    survey: &Survey,
    demanded: &Demanded,
) -> Vec<String> {
    let mut by_folder: BTreeMap<String, Calls> = BTreeMap::new();
    for block in blocks {
        let source = block.source().filter(|source| source.starts_with('.'));
        let Some((source, subject)) = source.zip(block.subject()) else { continue };
        let calls = by_folder.entry(files.locate(source)).or_default();
        calls.arguments.extend(block.inputs().cloned());
        calls.instance.add(survey.need(&subject).of_instance(&[block]));
    }
    by_folder.retain(|folder, _| folder != files.working() && is_readable(files, folder));
    by_folder.iter().flat_map(|(folder, calls)| complete_module(files, folder, calls, demanded)).collect()
}

/// A file that does not parse may declare anything.
fn is_readable(files: &Files, folder: &str) -> bool {
    let sources = Sources::default();
    let parses = |path: &str| files.read(path).is_some_and(|text| parsed(&sources.add(path, text.clone())).is_ok());
    module_files(files, folder).next().is_some() && module_files(files, folder).all(parses)
}

/// A module that shows some of its variables or outputs is taken to show them all, so a wrong name stays an error.
fn complete_module(files: &mut Files, folder: &str, calls: &Calls, demanded: &Demanded) -> Vec<String> {
    let (inside, sources, answers) = (files.in_working(folder), Sources::default(), Answers::new());
    let blocks = blocks_in(&inside, folder, &sources);
    let shows = |kind: &str| blocks.iter().any(|block| *block.kind.text == *kind);
    let survey = Survey::new(&sources, &answers).read(&blocks, &inside, folder);
    let assigned: Vec<Str> = calls.arguments.iter().filter(|_| !shows("variable")).cloned().collect();
    let writer = Writer {
        files: &inside,
        sources: &sources,
        blocks: &blocks,
        given: &calls.arguments,
        assigned: &assigned,
        survey: &survey,
        demanded,
    };
    let mut written = writer.write();
    written.blocks.extend(outputs(&calls.instance).into_iter().filter(|_| !shows("output")));
    *files = with_written(&inside, &written).in_working(files.working());
    [written.blocks, written.overrides].concat()
}
