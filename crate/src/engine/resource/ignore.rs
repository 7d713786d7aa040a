//! `ignore_changes`: the stored value takes the place of the configured one.

use super::Shared;
use crate::base::CollectVec;
use crate::config::Ignored;
use crate::schema::BlockSchema;
use crate::syntax::StepKind;
use crate::value::{Data, Marks, PathStep, Type, Value};

/// An attribute that only the provider sets has no place among the arguments, so it is left out.
pub(super) fn without_ignored(ignored: &[Ignored], prior: &Value, config: Value, schema: &BlockSchema) -> Value {
    let is_argument = |entry: &&Ignored| match entry.path.first() {
        Some(PathStep::Key(name)) => {
            schema.attribute(name).is_none_or(|attribute| attribute.optional || attribute.required)
        }
        _ => false,
    };
    ignored.iter().filter(is_argument).fold(config, |config, entry| restore(entry, prior, config))
}

/// What decides which parts of an object are sensitive: the arguments, but for ignored parts the stored ones.
pub(super) fn marks_after_ignoring(shared: &Shared, prior: Option<&Value>, config: &Value) -> Value {
    let lifecycle = &shared.block.lifecycle;
    match prior {
        Some(prior) if lifecycle.ignore_all_changes => prior.clone(),
        Some(prior) => without_ignored(&lifecycle.ignore_changes, prior, config.clone(), &shared.kind.schema().block),
        None => config.clone(),
    }
}

pub(super) fn restored(ignored: &[Ignored], prior: &Value, planned: Value) -> Value {
    ignored.iter().fold(planned, |planned, entry| restore(entry, prior, planned))
}

fn restore(entry: &Ignored, prior: &Value, config: Value) -> Value {
    // A key in brackets picks an entry of a map. Of anything else, the whole is ignored.
    let (path, key) = match entry.path.split_last() {
        Some((PathStep::Key(key), parent))
            if entry.steps.last().is_some_and(|last| matches!(last.kind, StepKind::Index(_))) =>
        {
            (parent, Some(key))
        }
        _ => (&entry.path[..], None),
    };
    let (Some(old), Some(new)) = (prior.at(path), config.at(path)) else { return config };
    let old = old.clone().marked(inherited_marks(prior, path));
    // Putting back an equal value would mark it, where only its parent was marked.
    if old == new.clone().marked(inherited_marks(&config, path)) {
        return config;
    }
    let is_name_on_map = || {
        key.is_none() && config.at(&path[..path.len() - 1]).is_some_and(|parent| matches!(parent.data(), Data::Map(_)))
    };
    let kept = match (key, new.ty()) {
        (Some(_), Type::Map(_)) if !new.is_known() => return config,
        (Some(key), Type::Map(element)) => {
            let others = new.entries().unwrap_or(&[]).iter().filter(|(name, _)| name != key).cloned();
            let old_entry =
                old.get(key).filter(|value| value.ty() == *element).map(|value| (key.clone(), value.clone()));
            let entries = others.chain(old_entry).collect_vec();
            if entries.is_empty() && new.is_null() {
                new.clone()
            } else {
                Value::map((*element).clone(), entries).marked(new.marks())
            }
        }
        _ if is_name_on_map() => return config,
        _ => old,
    };
    config.changing_at(path, &|_| kept.clone())
}

fn inherited_marks(value: &Value, path: &[PathStep]) -> Marks {
    (0..path.len()).filter_map(|depth| value.at(&path[..depth])).fold(Marks::NONE, |marks, part| marks | part.marks())
}
