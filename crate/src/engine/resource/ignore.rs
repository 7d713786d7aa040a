//! `ignore_changes`: the stored value takes the place of the configured one.

use super::Shared;
use crate::config::Ignored;
use crate::schema::{Fidelity, Schema};
use crate::syntax::{Step, StepKind};
use crate::value::{Data, Marks, PathStep, Type, Value};

/// An attribute that only the provider sets has no place among the arguments, so it is left out.
pub(super) fn without_ignored(ignored: &[Ignored], prior: &Value, config: Value, schema: &Schema) -> Value {
    let is_argument = |entry: &&Ignored| match entry.path.first() {
        Some(PathStep::Key(name)) => {
            schema.block.attribute(name).is_none_or(|attribute| attribute.optional || attribute.required)
        }
        _ => false,
    };
    ignored.iter().filter(is_argument).fold(config, |config, entry| restore(entry, prior, config, schema.fidelity))
}

/// What decides which parts of an object are sensitive: the arguments, but for ignored parts the stored ones.
pub(super) fn marks_after_ignoring(shared: &Shared, prior: Option<&Value>, config: &Value) -> Value {
    let lifecycle = &shared.block.lifecycle;
    match prior {
        Some(prior) if lifecycle.ignore_all_changes => prior.clone(),
        Some(prior) => without_ignored(&lifecycle.ignore_changes, prior, config.clone(), shared.kind.schema()),
        None => config.clone(),
    }
}

pub(super) fn restored(ignored: &[Ignored], prior: &Value, planned: Value) -> Value {
    ignored.iter().fold(planned, |planned, entry| restore(entry, prior, planned, Fidelity::Catalogued))
}

fn restore(entry: &Ignored, prior: &Value, config: Value, fidelity: Fidelity) -> Value {
    // No schema has turned an inferred type's `{ ... }` into the map that the brackets say it is.
    let is_inferred = fidelity == Fidelity::Inferred;
    // A key in brackets picks an entry of a map. Of anything else, the whole is ignored.
    let (path, key) = match entry.path.split_last() {
        Some((PathStep::Key(key), parent))
            if entry.steps.last().is_some_and(|last| matches!(last.kind, StepKind::Index(_))) =>
        {
            (parent, Some(key))
        }
        _ => (&entry.path[..], None),
    };
    let [Some(old), Some(new)] = [prior, &config].map(|value| part(value, path, &entry.steps, is_inferred)) else {
        return config;
    };
    let old = old.clone().marked(inherited_marks(prior, path));
    // Putting back an equal value would mark it, where only its parent was marked.
    if old == new.clone().marked(inherited_marks(&config, path)) {
        return config;
    }
    let element = if let Type::Map(element) = new.ty() { Some(element) } else { None };
    let kept = match key.filter(|_| element.is_some() || is_inferred) {
        None => old,
        Some(_) if !new.is_known() => return config,
        Some(key) => {
            let others = new.entries().unwrap_or(&[]).iter().filter(|(name, _)| name != key).cloned();
            let old_entry = old.get(key).filter(|value| element.as_ref().is_none_or(|element| value.ty() == **element));
            let entries = others.chain(old_entry.map(|value| (key.clone(), value.clone()))).collect::<Vec<_>>();
            match element {
                _ if entries.is_empty() && new.entries().is_none() => return config,
                Some(element) => Value::map((*element).clone(), entries).marked(new.marks()),
                None => Value::object(entries).marked(new.marks()),
            }
        }
    };
    config.changing_at(path, &|_| kept.clone())
}

/// Unlike in an expression, a name finds no entry of a map, and brackets no attribute of an object.
fn part<'a>(value: &'a Value, path: &[PathStep], written: &[Step], is_inferred: bool) -> Option<&'a Value> {
    path.iter().zip(written).try_fold(value, |value, (step, written)| {
        let is_name = matches!(written.kind, StepKind::Attribute(_));
        let fits = if matches!(value.data(), Data::Object(_)) { is_name || is_inferred } else { !is_name };
        value.step(step).filter(|_| fits)
    })
}

fn inherited_marks(value: &Value, path: &[PathStep]) -> Marks {
    (0..path.len()).filter_map(|depth| value.at(&path[..depth])).fold(Marks::NONE, |marks, part| marks | part.marks())
}
