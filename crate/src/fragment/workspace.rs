//! Code that looks its settings up by `terraform.workspace` seldom has an entry for `default`.

use super::{Supplied, supply};
use crate::address::Subject;
use crate::base::{Code, Files, Sources, Str};
use crate::config::{Inputs, SELECTION_FILE};
use crate::graph::expressions_in;
use crate::sample::{Answers, Survey, blocks_in};
use crate::syntax::{Expr, ExprKind};
use crate::workspace::is_workspace_name;

/// Each takes a few plans.
const MOST_NAMES: usize = 6;

/// As [`supply`], and it selects a workspace if a lookup fails without one.
pub fn supply_in_workspace(files: &Files, inputs: &Inputs) -> Supplied {
    let (plain, selection) = (supply(files, inputs), files.locate(SELECTION_FILE));
    let lookup_fails = plain.planned.diagnostics.iter().any(|diagnostic| diagnostic.is(Code::InvalidIndex));
    if !lookup_fails || files.content(&selection).is_some() {
        return plain;
    }
    let in_workspace = |name: Str| {
        let mut files = files.clone();
        files.write(&selection, &*name);
        let mut supplied = supply(&files, inputs);
        supplied.paths.insert(selection.clone());
        (!supplied.planned.diagnostics.has_errors()).then_some(supplied)
    };
    likely_names(files).into_iter().take(MOST_NAMES).find_map(in_workspace).unwrap_or(plain)
}

/// The first key of each map, if the code reads the workspace's name at all.
fn likely_names(files: &Files) -> Vec<Str> {
    let (sources, answers, mut names) = (Sources::default(), Answers::new(), Vec::new());
    let blocks = blocks_in(files, files.working(), &sources);
    let survey = Survey::new(&sources, &answers).read(&blocks, files, files.working());
    if survey.needs.contains_key(&Subject::Terraform("workspace".into())) {
        let expressions = blocks.iter().flat_map(|block| expressions_in(&block.body, &|name| name != "type"));
        expressions.for_each(|expr| add_first_keys(expr, &mut names));
    }
    names
}

fn add_first_keys(expr: &Expr, names: &mut Vec<Str>) {
    if let ExprKind::Object(items) = &expr.kind
        && let Some(name) = items.first().and_then(|(key, _)| key.literal_text())
        && is_workspace_name(name)
        && !names.contains(name)
    {
        names.push(name.clone());
    }
    expr.for_each_child(&mut |child| add_first_keys(child, names));
}
