//! Whether a change can be made in place.

use super::holds;
use super::tidy::is_zero;
use crate::providers::Proposal;
use crate::providers::catalogue::{ChangeKind, Entry, KnownType, Members, Replacement};
use crate::providers::compare::{Difference, differences};
use crate::value::{PathStep, Value};

pub fn propose(known: &KnownType, prior: &Value, planned: Value, config: &Value) -> Proposal {
    let found = differences(&known.schema.block, prior, &planned, false);
    if found.is_empty() {
        return prior.clone().into();
    }
    let has_changed = |name: &String| {
        found.iter().any(|found| matches!(&found.path[0], PathStep::Key(key) if name == "*" || **key == **name))
    };
    let value = planned.map_children(&mut |step, value| match &step {
        PathStep::Key(name)
            if config.get(name).is_some_and(Value::is_null)
                && known.members.get(name).is_some_and(|entry| entry.follows.iter().any(has_changed)) =>
        {
            Value::unknown(value.ty())
        }
        _ => value.clone(),
    });
    let mut proposal = Proposal::from(value);
    for difference in &found {
        match forces(&known.members, difference, prior, &planned) {
            Some(true) => proposal.replace_paths.push(difference.path.clone()),
            Some(false) => {}
            None => proposal.may_replace = true,
        }
    }
    proposal
}

/// None if that is not known.
fn forces(members: &Members, difference: &Difference, prior: &Value, planned: &Value) -> Option<bool> {
    let path = &difference.path[..];
    let entries = entries_along(members, path);
    let entry = entries.last()?;
    let (before, after) = (prior.at(path), planned.at(path));
    // In a block that comes or goes, what is left unset forces nothing.
    if (before.is_none() || after.is_none()) && before.or(after).is_none_or(|value| is_zero(value) || !value.is_known())
    {
        return Some(false);
    }
    let is_word = |value: Option<&Value>, word: &str| value.and_then(Value::as_str).is_some_and(|text| **text == *word);
    let forces = match &entry.forces_replacement {
        _ if entry.ignores_new_nulls && before.zip(after).is_some_and(only_gains_nulls) => false,
        Replacement::Always(forces) => *forces,
        Replacement::Kinds(kinds) => kinds.contains(&kind_of_change(before, after)),
        Replacement::Between { .. } if after.is_some_and(|after| !after.is_known()) => return None,
        Replacement::Between { between } => {
            between.iter().any(|[from, to]| is_word(before, from) && is_word(after, to))
        }
        Replacement::If { r#if } => planned.at(&path[..path.len() - 1]).is_some_and(|block| holds(r#if, block)),
        Replacement::Unknown(_) => return None,
    };
    // Nothing was asked inside a block that the provider gave no answer for.
    (forces || entries.iter().all(|entry| entry.forces_replacement != Replacement::UNKNOWN)).then_some(forces)
}

fn entries_along<'a>(members: &'a Members, path: &[PathStep]) -> Vec<&'a Entry> {
    let mut entries: Vec<&Entry> = Vec::new();
    for step in path {
        if let PathStep::Key(name) = step {
            entries.extend(entries.last().map_or(members, |outer| &outer.inside).get(name));
        }
    }
    entries
}

fn kind_of_change(before: Option<&Value>, after: Option<&Value>) -> ChangeKind {
    match (before.filter(|value| !is_zero(value)), after.filter(|value| !is_zero(value))) {
        (None, _) => ChangeKind::Set,
        (_, None) => ChangeKind::Unset,
        (Some(before), Some(after)) => match before.as_number().zip(after.as_number()) {
            Some((before, after)) if after.to_i64() < before.to_i64() => ChangeKind::Lowered,
            _ => ChangeKind::Changed,
        },
    }
}

fn only_gains_nulls((before, after): (&Value, &Value)) -> bool {
    after.is_known()
        && before.children().all(|(step, value)| after.step(&step) == Some(value))
        && after.children().all(|(step, value)| value.is_null() || before.step(&step).is_some())
}
