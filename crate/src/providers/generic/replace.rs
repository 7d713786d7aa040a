//! Whether a change can be made in place.

use super::tidy::is_zero;
use super::{Generic, holds, with};
use crate::providers::Proposal;
use crate::providers::catalogue::Entry;
use crate::providers::compare::{Difference, differences};
use crate::value::{PathStep, Value};

pub fn propose(generic: &Generic, prior: &Value, planned: Value) -> Proposal {
    let found = differences(&generic.schema.block, prior, &planned, false);
    let has_changed = |name: &str| {
        found.iter().any(|found| matches!(&found.path[0], PathStep::Key(key) if name == "*" || **key == *name))
    };
    let followers = generic.entry.children.iter().filter(|entry| entry.options("follows").any(has_changed));
    let unknowns = followers.filter_map(|entry| Some((entry.name, Value::unknown(entry.ty()?)))).collect::<Vec<_>>();
    let forcing =
        found.into_iter().filter(|found| forces(generic, found, prior, &planned).unwrap_or(found.forces_replacement));
    Proposal { replace_paths: forcing.map(|found| found.path).collect(), ..with(&planned, unknowns).into() }
}

/// None where the schema's plain yes or no stands.
fn forces(generic: &Generic, difference: &Difference, prior: &Value, planned: &Value) -> Option<bool> {
    let path = &difference.path[..];
    let entry = path.iter().try_fold(&generic.entry, |entry: &Entry, step| match step {
        PathStep::Key(name) => entry.child(name),
        PathStep::Index(_) => Some(entry),
    })?;
    let (before, after) = (prior.at(path), planned.at(path));
    // In a block that comes or goes, what is left unset forces nothing.
    if (before.is_none() || after.is_none()) && before.or(after).is_none_or(|value| is_zero(value) || !value.is_known())
    {
        return Some(false);
    }
    entry.words.iter().find_map(|(word, condition)| match *word {
        "replaces-if" => Some(holds(condition, planned.at(&path[..path.len() - 1])?)),
        "replaces-if-toggled" => Some(before?.is_null() != after?.is_null()),
        "ignores-new-nulls" => Some(!only_gains_nulls(before?, after?)),
        _ => None,
    })
}

fn only_gains_nulls(before: &Value, after: &Value) -> bool {
    after.is_known()
        && before.children().all(|(step, value)| after.step(&step) == Some(value))
        && after.children().all(|(step, value)| value.is_null() || before.step(&step).is_some())
}
