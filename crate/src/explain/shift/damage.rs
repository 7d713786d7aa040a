//! What a shift does to each block: the arguments that it changes, and the blocks through which it arrives.

use super::reads::{instance_mentions, mentions_position, reads};
use super::{Group, KeyKind, Side};
use crate::base::Str;
use crate::config::{Repetition, ResourceBlock};
use crate::graph::expressions_in;
use crate::plan::{Action, Change, Plan, Reason};
use crate::syntax::Expr;
use crate::value::{PathStep, Value};

/// Following one block's references takes time in proportion to the whole configuration.
const MOST_BLOCKS: usize = 100;

#[derive(Debug, Default)]
pub struct Damage {
    /// Without instance keys: `module.app.terraform_data.server`.
    pub block: String,
    pub replaced: usize,
    /// The arguments that force those replacements.
    pub forcing: Vec<Str>,
    pub updated: usize,
    /// The arguments that those updates change.
    pub changed: Vec<Str>,
    /// Some of the updates are to an inferred type, and may really be replacements.
    pub may_replace: bool,
    /// The changing blocks that these arguments read.
    pub through: Vec<Str>,
    /// Its keys are names, but these arguments are computed from positions.
    pub uses_position: bool,
}

pub fn forcing_arguments(change: &Change) -> Vec<Str> {
    let mut names = Vec::new();
    for path in &change.replace_paths {
        if let Some(PathStep::Key(name)) = path.first() {
            add(&mut names, name);
        }
    }
    if change.reason == Some(Reason::ReplaceByTriggers) {
        names.push("replace_triggered_by".into());
    }
    names
}

fn add(names: &mut Vec<Str>, name: &Str) {
    if !names.contains(name) {
        names.push(name.clone());
    }
}

/// One entry for each block with objects that are replaced or updated, upstream first.
pub(super) fn damage(plan: &Plan, busy: &[&Group], planned: Side, has_shifted: bool) -> Vec<Damage> {
    let graph = planned.evaluation.graph();
    let mut groups = vec![None; graph.nodes.len()];
    for group in busy {
        graph.declaration_of(&group.change(plan, 0).address.block).inspect(|node| groups[*node] = Some(*group));
    }
    let mut all = Vec::new();
    for node in graph.order().unwrap_or_default() {
        let (Some(group), Some(block)) = (groups[node].filter(|_| all.len() < MOST_BLOCKS), graph.resource(node))
        else {
            continue;
        };
        let mut damage = tally(plan, group, block);
        if damage.replaced + damage.updated == 0 {
            continue;
        }
        let is_named = |name: &str| damage.forcing.iter().chain(&damage.changed).any(|other| **other == *name);
        let mut starts = expressions_in(&block.body, &is_named);
        starts.extend(block.lifecycle.replace_triggered_by.iter().filter(|_| is_named("replace_triggered_by")));
        let trail = graph.trail(graph.nodes[node].place, &block.repetition, &starts);
        for (source, _) in trail.resources.iter().filter(|(source, _)| *source != node && groups[*source].is_some()) {
            add(&mut damage.through, &graph.name(*source).into());
        }
        let keeps_key = |row: usize| {
            let track = &group.tracks[row];
            let is_same = track
                .before
                .as_ref()
                .zip(track.after.as_ref())
                .is_some_and(|(old, new)| old.has_name_of(new) && new.has_key_kind(KeyKind::Name));
            is_same && group.change(plan, row).action != Action::NoOp
        };
        damage.uses_position = has_shifted
            && damage.through.is_empty()
            && group.rows().any(keeps_key)
            && trail.expressions.iter().any(|expr| mentions_position(expr));
        all.push(Damage { block: graph.name(node), ..damage });
    }
    all
}

fn tally(plan: &Plan, group: &Group, block: &ResourceBlock) -> Damage {
    let mut damage = Damage::default();
    let arguments = block.body.attributes.iter().map(|argument| &argument.name.text);
    let written: Vec<&Str> =
        arguments.chain(block.body.blocks.iter().map(|nested| &crate::schema::kind_of(nested).text)).collect();
    for change in group.rows().map(|row| group.change(plan, row)) {
        if change.action.is_replace() {
            damage.replaced += 1;
            forcing_arguments(change).iter().for_each(|name| add(&mut damage.forcing, name));
        } else if change.action == Action::Update {
            damage.updated += 1;
            damage.may_replace |= change.may_replace;
            let differing = written.iter().filter(|name| change.before.get(name) != change.after.get(name));
            differing.for_each(|name| add(&mut damage.changed, name));
        }
    }
    damage
}

/// A test of whether an item's move is all that replaces it, given the changes at its old and its new address.
/// It is, if what forces the replacement is as the item had it before, unknown, or computed from the position.
pub(super) fn is_due_to_move(block: &ResourceBlock) -> impl Fn(&Change, &Change) -> bool {
    let is_counted = matches!(block.repetition, Repetition::Count(_));
    let uses_index =
        |expr: &Expr| instance_mentions(expr) > reads(&[expr]).iter().map(|read| instance_mentions(read.key)).sum();
    let positional: Vec<&Str> =
        block.body.attributes.iter().filter(|each| uses_index(&each.value)).map(|each| &each.name.text).collect();
    move |source, change| {
        let has_index = is_counted || change.address.key != source.address.key;
        change.replace_paths.iter().all(|path| {
            let (old, new) = (source.before.at(path), change.after.at(path));
            let is_positional =
                has_index && matches!(path.first(), Some(PathStep::Key(name)) if positional.contains(&name));
            is_positional
                || new.is_some_and(|new| !new.is_wholly_known())
                || old.map(Value::data) == new.map(Value::data)
        })
    }
}
