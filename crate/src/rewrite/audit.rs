//! Finds the counted blocks whose objects would shift, by removing items from their lists and planning.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::convert::{Family, families, spread};
use super::list::{ListEdit, ListFinder, ListGroup, Pairing, edited, list_groups};
use super::{Simulation, Situation};
use crate::address::Key;
use crate::base::Message;
use crate::config::Ignored;
use crate::explain::shift::{instance_mentions, reads};
use crate::plan::{Action, Plan};
use crate::syntax::{Attribute, Expr};
use crate::value::PathStep;

/// Removing the first item is nearly always the worst. In a small project a few others are tried too.
const INSTANCES_TO_PLAN: usize = 6_000;
const MOST_REMOVALS: usize = 3;

#[derive(Debug, Serialize, Tsify)]
pub struct Finding {
    pub address: String,
    pub file: String,
    pub line: u32,
    /// As the block's code names it.
    pub list: String,
    pub worst: ShiftCost,
}

/// The objects of a block that removing one item replaces or updates, although their own items stay.
/// Both are zero where `ignore_changes` hides the shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
pub struct ShiftCost {
    pub replaced: usize,
    pub changed: usize,
}

/// The worst first. Whatever the plan has pending is taken as applied.
pub fn audit(situation: &Situation) -> Result<Vec<Finding>, Message> {
    let settled = situation.settled()?;
    let Some(now) = settled.situation(None) else { return Ok(Vec::new()) };
    let finder = ListFinder::new(now.planned);
    let all = families(now.evaluation, &finder);
    let groups = list_groups(&finder, Pairing::SameLength);
    let mut plans: BTreeMap<usize, Vec<Plan>> = BTreeMap::new();
    let most = (INSTANCES_TO_PLAN / (now.plan.changes.len() * groups.len()).max(1)).clamp(1, MOST_REMOVALS);
    let mut findings = Vec::new();
    for family in &all {
        let dealt = dealt_lists(family).into_iter().flat_map(|list| family.lists_behind(&finder, &list));
        let lists: Vec<_> = family.lists(&finder).into_iter().chain(dealt).collect();
        let is_own = |at: &usize| lists.iter().any(|list| groups[*at].holds(&list.name));
        let own: Vec<usize> = (0..groups.len()).filter(is_own).collect();
        own.iter().for_each(|at| _ = plans.entry(*at).or_insert_with(|| removals(&now, &groups[*at], most)));
        findings.extend(findings_in(&now, family, &own.iter().flat_map(|at| &plans[at]).collect::<Vec<_>>()));
    }
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.worst));
    Ok(findings)
}

/// For a block whose count comes from no list, those that it reads by index. Its objects shift with them all the same.
fn dealt_lists(family: &Family) -> Vec<Expr> {
    let members = family.members.iter().filter(|_| family.axes.is_empty());
    members.flat_map(|member| member.reads()).map(|read| read.collection).collect()
}

/// Where the configuration allows no removal, the first item goes to the end instead, which shifts the others as much.
fn removals(now: &Situation, group: &ListGroup, most: usize) -> Vec<Plan> {
    let size = group.lists.iter().map(|list| list.size()).min().unwrap_or(0);
    let plan = |edit: ListEdit| {
        let edits: Vec<_> = group.lists.iter().map(|list| (&**list, edit.clone())).collect();
        let (files, inputs) = edited(&now.workspace.files, &now.planned.inputs, &edits).ok()?;
        Simulation::new(now.workspace, files, &inputs).plan().ok().cloned()
    };
    // The last of the spread is the last item, whose removal shifts nothing.
    let places = spread(size, most + 1).into_iter().take(most);
    let plans: Vec<Plan> = places.filter_map(|at| plan(ListEdit::Remove { at })).collect();
    if !plans.is_empty() || size < 2 {
        return plans;
    }
    let mut moved: Vec<Plan> = plan(ListEdit::Move { from: 0, to: size - 1 }).into_iter().collect();
    // The last index now holds the moved item itself.
    moved.iter_mut().for_each(|plan| plan.changes.retain(|change| change.address.key != Key::Index(size - 1)));
    moved
}

fn findings_in(now: &Situation, family: &Family, plans: &[&Plan]) -> Vec<Finding> {
    let mut worst: BTreeMap<(usize, usize), ShiftCost> = BTreeMap::new();
    for plan in plans {
        let mut costs: BTreeMap<(usize, usize), ShiftCost> = BTreeMap::new();
        let is_restless = |address, action| now.plan.change(address).is_some_and(|idle| idle.action == action);
        for change in plan.changes.iter().filter(|change| !is_restless(&change.address, change.action)) {
            let Some((site, member, _)) = family.locate(&change.address) else { continue };
            let cost = costs.entry((member, site)).or_default();
            cost.replaced += usize::from(change.action.is_replace());
            cost.changed += usize::from(change.action == Action::Update);
        }
        for (block, cost) in costs {
            worst.entry(block).and_modify(|known| *known = cost.max(*known)).or_insert(cost);
        }
    }
    let sources = &now.planned.sources;
    let finding = |((member, site), worst): ((usize, usize), ShiftCost)| {
        let (member, site) = (&family.members[member], family.sites[site]);
        let differs_by_index = member.arguments.iter().any(|argument| instance_mentions(argument) > 0);
        let file = sources.file(member.header.file);
        // With `ignore_changes` nothing is replaced, and the object that goes is another item's.
        let is_hidden = family.module.resources.iter().any(|block| {
            let reads_item = |argument: &Attribute| {
                let is_ignored =
                    |ignored: &Ignored| ignored.path.first() == Some(&PathStep::Key(argument.name.text.clone()));
                !reads(&[&argument.value]).is_empty()
                    && (block.lifecycle.ignore_all_changes || block.lifecycle.ignore_changes.iter().any(is_ignored))
            };
            block.span == member.header && block.body.attributes.iter().any(reads_item)
        });
        let is_hidden = is_hidden && member.instances(now.evaluation, site) > 1;
        (differs_by_index && (is_hidden || worst != ShiftCost::default())).then(|| Finding {
            address: member.endpoint(&site.address, Key::None).to_string(),
            file: file.name.to_string(),
            line: file.position(member.header.start).line,
            list: dealt_lists(family).first().map_or_else(|| family.list_code(sources), |list| sources.text(list.span)),
            worst,
        })
    };
    worst.into_iter().filter_map(finding).collect()
}
