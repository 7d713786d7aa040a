//! Which files are shared.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::{Screen, ShareRequest};
use crate::base::{Content, Files};
use crate::secrets::Documents;
use crate::view::{Baseline, Project, Run};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SharedFile {
    pub path: String,
    pub is_shared: bool,
    /// Only its name goes, since `fileset` or `fileexists` saw it.
    pub is_named: bool,
    /// It has left the editors, and is part of what was applied.
    pub is_deleted: bool,
}

pub(super) fn select(own: &Screen, request: &ShareRequest) -> (Project, Option<Baseline>, Vec<SharedFile>) {
    let mut listing = BTreeMap::new();
    let is_typed = |path: &str| !request.withheld.contains(path);
    let files = selected(&own.run, request, &is_typed, &mut listing);
    let baseline = own.baseline.as_ref().map(|baseline| {
        // Of what was applied, only what that run needed goes, and what is the same as in the editors.
        let is_same = |path: &str| files.content(path) == baseline.files.content(path);
        let files = own.base.run.as_ref().map(|run| selected(run, request, &is_same, &mut listing));
        Baseline { files: files.unwrap_or_default(), ..baseline.clone() }
    });
    for file in listing.values_mut() {
        file.is_deleted = request.project.files.content(&file.path).is_none();
    }
    let listing = listing
        .into_values()
        .filter(|file| !file.is_deleted || file.is_shared || request.choices.contains_key(&file.path));
    (Project { files, options: request.project.options.clone() }, baseline, listing.collect())
}

fn selected(
    run: &Run,
    request: &ShareRequest,
    goes_unread: &dyn Fn(&str) -> bool,
    listing: &mut BTreeMap<String, SharedFile>,
) -> Files {
    let (all, modules) = (&run.project.files, unloaded_modules(run));
    let uses = run.workspace.files.uses();
    let mut files = Files::default();
    for (path, content) in all.iter() {
        let is_read = uses.read.contains(path) || modules.contains(path);
        let is_wanted = match all.unlisted_folder(path) {
            Some(folder) => uses.wanted.iter().any(|wanted| wanted.starts_with(folder)),
            None => uses.wanted.contains(path),
        };
        let choice = request.choices.get(path).copied();
        let is_shared = *content != Content::Unread
            && choice != Some(false)
            && (is_read
                || goes_unread(path)
                || (choice.is_some() && request.project.files.content(path) == Some(content)));
        let is_named = !is_shared && (is_read || is_wanted || uses.listed.contains(path));
        if is_shared || is_named {
            files.write(path, if is_shared { content.clone() } else { Content::Unread });
        }
        if *content != Content::Unread {
            let blank = || SharedFile { path: path.into(), is_shared, is_named, is_deleted: false };
            listing.entry(path.into()).or_insert_with(blank).is_shared |= is_shared;
        }
    }
    files
}

/// A run that stops at a mistake reads no module below it. Whoever mends the mistake needs those too.
fn unloaded_modules(run: &Run) -> BTreeSet<&str> {
    let (files, mut documents) = (&run.project.files, Documents::default());
    let (mut paths, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let mut waiting = if run.outcome.is_none() { vec![run.project.options.working().to_string()] } else { Vec::new() };
    while let Some(folder) = waiting.pop() {
        if !seen.insert(folder.clone()) {
            continue;
        }
        for path in crate::config::module_files(files, &folder) {
            files.content(path).inspect(|content| documents.add_file(path, content));
            paths.insert(path);
        }
        waiting.extend(documents.called_from(&folder));
    }
    paths
}
