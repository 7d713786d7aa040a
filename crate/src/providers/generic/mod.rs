//! The one provider behind every type in the catalogue.

mod fill;
mod forms;
mod networks;
mod plan;
mod replace;
mod template;
mod tidy;
mod validate;
mod values;

use std::rc::Rc;

use super::catalogue::{self, Entry};
use super::{Context, Problem, Proposal, ResourceType};
use crate::address::Mode;
use crate::base::Str;
use crate::schema::{Fidelity, Schema};
use crate::value::Value;

/// The values of attributes that were unknown, by name.
pub type Results = Vec<(&'static str, Value)>;

/// What a type does that data can't say. A catalogued type works without it.
pub trait Behaviour {
    fn validate(&self, _config: &Value) -> Vec<Problem> {
        Vec::new()
    }

    /// The configuration as planning should see it.
    fn prepare(&self, config: &Value) -> Result<Value, Problem> {
        Ok(config.clone())
    }

    fn check_plan(&self, _planned: &Value, _is_new: bool) -> Option<Problem> {
        None
    }

    /// Creates the object, or reads the data source.
    fn create(&self, _planned: &Value, _context: &Context) -> Result<Results, Problem> {
        Ok(Vec::new())
    }

    fn exists(&self, _stored: &Value, _context: &Context) -> bool {
        true
    }

    fn destroy(&self, _prior: &Value, _context: &Context) {}
}

pub struct DataOnly;

impl Behaviour for DataOnly {}

pub struct Generic {
    schema: Rc<Schema>,
    entry: Entry,
    mode: Mode,
    behaviour: &'static dyn Behaviour,
}

impl Generic {
    pub fn new(mode: Mode, entry: Entry, behaviour: &'static dyn Behaviour) -> Generic {
        let schema = Schema {
            block: entry.block_schema(),
            fidelity: if entry.has("exact") { Fidelity::Exact } else { Fidelity::Catalogued },
            provider: catalogue::provider_of(entry.name),
            version: entry.number("version").unwrap_or(0) as u32,
        };
        Generic { schema: Rc::new(schema), entry, mode, behaviour }
    }

    /// Providers are built on one of two libraries. The older, the SDK, can't tell null from empty.
    fn is_sdk(&self) -> bool {
        !self.entry.has("framework")
    }
}

impl ResourceType for Generic {
    fn schema(&self) -> &Rc<Schema> {
        &self.schema
    }

    fn validate(&self, config: &Value) -> Vec<Problem> {
        let mut problems = validate::validate(self, config);
        problems.extend(self.behaviour.validate(config));
        problems
    }

    fn plan(&self, prior: Option<&Value>, config: &Value, context: &Context) -> Result<Proposal, Problem> {
        if self.mode == Mode::Data {
            return Ok(plan::deferred(&self.schema.block, config).into());
        }
        let value = plan::plan(self, prior, &self.behaviour.prepare(config)?, context);
        if let Some(problem) = self.behaviour.check_plan(&value, prior.is_none()) {
            return Err(problem);
        }
        Ok(match prior {
            Some(prior) => replace::propose(self, prior, value),
            None => value.into(),
        })
    }

    fn apply(&self, prior: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem> {
        let planned = match self.mode {
            Mode::Data => plan::plan(self, None, &planned.unknown_as_null(), context),
            Mode::Managed => planned.clone(),
        };
        let results = if prior.is_none() { self.behaviour.create(&planned, context)? } else { Vec::new() };
        Ok(fill::fill(self, prior, &with(&planned, results), context))
    }

    fn destroy(&self, prior: &Value, context: &Context) {
        self.behaviour.destroy(prior, context);
    }

    fn refresh(&self, stored: &Value, _: &Rc<Schema>, context: &Context) -> Option<Value> {
        self.behaviour.exists(stored, context).then(|| stored.clone())
    }
}

/// `object` with new values for those of `changes` that it has an attribute for.
pub fn with(object: &Value, changes: Results) -> Value {
    if changes.is_empty() {
        return object.clone();
    }
    let changed = |(name, value): &(Str, Value)| {
        let change = changes.iter().find(|(changed, _)| **changed == **name);
        (name.clone(), change.map_or(value, |(_, value)| value).clone())
    };
    Value::object(object.entries().unwrap_or(&[]).iter().map(changed).collect())
}

/// Whether `condition`, which is `name` for a bool or else `name:one|other`, holds of `object`. Unknown counts as true.
fn holds(condition: &str, object: &Value) -> bool {
    let (name, choices) = condition.split_once(':').unwrap_or((condition, ""));
    object.get(name).is_some_and(|value| match value.as_str() {
        Some(text) => choices.split('|').any(|choice| choice == &**text),
        None => !value.is_known() || value.as_bool() == Some(true),
    })
}
