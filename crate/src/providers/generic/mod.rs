//! The one provider behind every type in the catalogue.

mod fill;
mod forms;
mod import;
mod merge;
mod networks;
mod plan;
mod replace;
mod stored;
mod template;
mod tidy;
mod validate;
mod values;

use std::rc::Rc;

pub use template::setting;

use super::catalogue::KnownType;
use super::declarations::Returns;
use super::usage::Use;
use super::{Context, Problem, Proposal, ResourceType};
use crate::address::Mode;
use crate::base::Str;
use crate::schema::Schema;
use crate::state::{Object, fitted};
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

    /// The results that the provider works out while it plans.
    fn foresee(&self, _prior: Option<&Value>, _planned: &Value, _context: &Context) -> Result<Results, Problem> {
        Ok(Vec::new())
    }

    /// Creates the object, or reads the data source.
    fn create(&self, _planned: &Value, _context: &Context) -> Result<Results, Problem> {
        Ok(Vec::new())
    }

    /// The attributes that an id spells out, for a type whose objects exist nowhere but in the state.
    fn import(&self, _id: &str) -> Option<Result<Results, Problem>> {
        None
    }

    fn exists(&self, _stored: &Value, _context: &Context) -> bool {
        true
    }

    fn destroy(&self, _prior: &Value, _context: &Context) {}
}

pub struct DataOnly;

impl Behaviour for DataOnly {}

pub struct Generic {
    pub known: Rc<KnownType>,
    pub behaviour: &'static dyn Behaviour,
    /// What the configuration reads from objects of this type, which made-up results must suit.
    pub usage: Option<Use>,
    pub returns: Returns,
    /// Whether the configuration is for another version of the provider, whose checks are not known.
    pub is_lenient: bool,
}

impl Generic {
    pub fn new(known: Rc<KnownType>, behaviour: &'static dyn Behaviour) -> Generic {
        Generic { known, behaviour, usage: None, returns: Returns::default(), is_lenient: false }
    }

    /// `stored` is what a real provider once answered. It stands for as long as the question is the same.
    fn read(&self, stored: Option<&Value>, config: &Value, context: &Context) -> Result<Value, Problem> {
        let config = config.unknown_as_null();
        let answer = match stored.filter(|stored| stored::answers(stored, &config)) {
            Some(stored) => stored.clone(),
            None => self.create(None, &plan::plan(self, None, &config, context), context)?,
        };
        Ok(self.returns.applied_to(answer, context.address))
    }

    fn create(&self, prior: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem> {
        let results = if prior.is_none() { self.behaviour.create(planned, context)? } else { Vec::new() };
        Ok(fill::fill(self, prior, &with(planned, results), context))
    }
}

impl ResourceType for Generic {
    fn schema(&self) -> &Rc<Schema> {
        &self.known.schema
    }

    fn validate(&self, config: &Value) -> Vec<Problem> {
        if self.is_lenient {
            return Vec::new();
        }
        let mut problems = validate::validate(&self.known, config);
        problems.extend(self.behaviour.validate(config));
        problems
    }

    fn plan(&self, prior: Option<&Value>, config: &Value, context: &Context) -> Result<Proposal, Problem> {
        if self.known.mode != Mode::Managed {
            return Ok(plan::deferred(&self.known.schema.block, config).into());
        }
        let value = plan::plan(self, prior, &self.behaviour.prepare(config)?, context);
        if let Some(problem) = self.behaviour.check_plan(&value, prior.is_none()).filter(|_| !self.is_lenient) {
            return Err(problem);
        }
        let value = with(&value, self.behaviour.foresee(prior, &value, context)?);
        Ok(match prior {
            Some(prior) => replace::propose(&self.known, prior, value, config),
            None => value.into(),
        })
    }

    fn apply(&self, prior: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem> {
        match self.known.mode {
            Mode::Managed => self.create(prior, planned, context),
            _ => self.read(prior, planned, context),
        }
    }

    fn import(&self, id: &str, config: &Value, context: &Context) -> Result<Value, Problem> {
        import::import(self, id, config, context)
    }

    fn destroy(&self, prior: &Value, context: &Context) {
        self.behaviour.destroy(prior, context);
    }

    fn upgrade(&self, object: &Object) -> Value {
        let schema = &self.known.schema.block;
        if Rc::ptr_eq(schema, &object.schema.block) {
            return object.value.clone();
        }
        let stored = object.full_value();
        schema.mark_sensitive(&fitted(schema, &stored.unmarked_deep(), false).marked_like(&stored))
    }

    fn exists(&self, stored: &Value, context: &Context) -> bool {
        self.behaviour.exists(stored, context)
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
