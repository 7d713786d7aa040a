//! Planning and applying an object of an inferred type.

use std::rc::Rc;

use crate::base::Str;
use crate::providers::chance::Chance;
use crate::providers::compare::{differences, is_alike, is_reordered};
use crate::providers::declarations::Returns;
use crate::providers::generic::with;
use crate::providers::usage::{Placeholders, Use};
use crate::providers::{Context, Problem, Proposal, ResourceType};
use crate::schema::{AttributeSchema, BlockSchema, Nesting, Schema};
use crate::state::Object;
use crate::value::{PathStep, Type, Value};

pub struct Inferred {
    pub schema: Rc<Schema>,
    pub usage: Use,
    pub is_data: bool,
    /// Whether an author has said which changes force replacement.
    pub is_declared: bool,
    pub returns: Returns,
}

/// One attribute of an object that is being built from two others.
struct Slot<'a> {
    schema: &'a AttributeSchema,
    usage: Option<Use>,
    value: Option<&'a Value>,
    prior: Option<&'a Value>,
}

impl Inferred {
    /// An object with the blocks of `value`, and with each attribute as `decide` has it. Null counts as absent.
    fn rebuild(&self, value: &Value, prior: Option<&Value>, decide: &dyn Fn(Slot) -> Option<Value>) -> Value {
        self.rebuild_block(&self.schema.block, Some(self.usage.clone()), [Some(value), prior], decide)
    }

    fn rebuild_block(
        &self,
        schema: &BlockSchema,
        usage: Option<Use>,
        objects: [Option<&Value>; 2],
        decide: &dyn Fn(Slot) -> Option<Value>,
    ) -> Value {
        let parts = |name: &str| objects.map(|object| object?.get(name).filter(|part| !part.is_null()));
        let usage_of = |name: &str| usage.as_ref()?.field(name);
        let attributes = schema.attributes.iter().map(|schema| {
            let [value, prior] = parts(&schema.name);
            let decided = decide(Slot { schema, usage: usage_of(&schema.name), value, prior });
            (schema.name.clone(), decided.unwrap_or_else(|| Value::null(schema.ty.clone())))
        });
        let blocks = schema.blocks.iter().map(|nested| {
            let [blocks, prior] = parts(&nested.name);
            if let Some(unknown) = blocks.filter(|blocks| !blocks.is_known()) {
                return (nested.name.clone(), unknown.clone());
            }
            // A real provider may store a single block bare.
            let listed = blocks
                .filter(|one| nested.nesting == Nesting::List && one.entries().is_some())
                .map(|one| Value::tuple(vec![one.clone()]));
            let blocks = listed.as_ref().or(blocks);
            let usage = usage_of(&nested.name).and_then(|usage| usage.element());
            let rebuilt = blocks.into_iter().flat_map(Value::children).map(|(step, block)| {
                let objects = [Some(block), prior.and_then(|prior| prior.step(&step))];
                let label = if let PathStep::Key(label) = step { label } else { Str::default() };
                (label, self.rebuild_block(&nested.block, usage.clone(), objects, decide))
            });
            (nested.name.clone(), nested.collect(rebuilt.collect()))
        });
        Value::object(attributes.chain(blocks).collect())
    }
}

impl ResourceType for Inferred {
    fn schema(&self) -> &Rc<Schema> {
        &self.schema
    }

    fn validate(&self, _: &Value) -> Vec<Problem> {
        Vec::new()
    }

    fn plan(&self, prior: Option<&Value>, config: &Value, context: &Context) -> Result<Proposal, Problem> {
        let placeholders = Placeholders::new(prior.and_then(|prior| prior.get("id")));
        let value = self.rebuild(config, prior, &|Slot { schema, usage, value, prior }| {
            if schema.write_only {
                return None;
            }
            let is_kept = |prior: &&Value| match value {
                // The real provider would convert both to one type.
                Some(value) => is_alike(prior, value) || (context.is_real && is_reordered(prior, value)),
                None if schema.ty == Type::String || placeholders.is_tagged(prior) => true,
                None if context.is_real && schema.computed => true,
                None => schema.computed && **prior == placeholders.make(&schema.name, usage.as_ref()),
            };
            let computed = || schema.computed.then(|| Value::unknown(schema.ty.clone()));
            prior.filter(is_kept).or(value).cloned().or_else(computed)
        });
        let Some(prior) = prior else { return Ok(value.into()) };
        let found = differences(&self.schema.block, prior, &value, true);
        if found.is_empty() {
            return Ok(prior.clone().into());
        }
        let replace_paths =
            found.into_iter().filter(|found| found.forces_replacement).map(|found| found.path).collect::<Vec<_>>();
        Ok(Proposal { value, replace_paths, may_replace: !self.is_declared })
    }

    fn apply(&self, prior: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem> {
        // What a real provider once answered is better than a placeholder.
        let stored =
            prior.filter(|_| self.is_data).map(|stored| self.returns.applied_to(stored.clone(), context.address));
        let declared = stored.as_ref().or(self.returns.at(context.address));
        let given_id = [Some(planned), declared].into_iter().find_map(|object| object?.get("id")?.as_str());
        let id = given_id.map(|id| Value::string(id)).unwrap_or_else(|| {
            let mut chance = match self.is_data {
                true => Chance::of_question(&context.address.resource().kind, planned),
                false => Chance::new(context),
            };
            Value::string(&format!("placeholder-{}", chance.hex(12)))
        });
        let placeholders = Placeholders::new(Some(&id));
        Ok(self.rebuild(planned, declared, &|Slot { schema, usage, value, prior: declared }| {
            let made =
                || if schema.ty == Type::String { id.clone() } else { placeholders.make(&schema.name, usage.as_ref()) };
            value.filter(|value| value.is_known()).or(declared).cloned().or_else(|| schema.computed.then(made))
        }))
    }

    fn import(&self, id: &str, config: &Value, context: &Context) -> Result<Value, Problem> {
        let planned = self.plan(None, config, context)?.value;
        self.apply(None, &with(&planned, vec![("id", Value::string(id))]), context).map(|found| found.unknown_as_null())
    }

    fn upgrade(&self, object: &Object) -> Value {
        let stored = object.full_value();
        let placeholders = Placeholders::new(stored.get("id"));
        let is_made_up =
            |value: Option<&Value>| !object.is_real() && value.is_none_or(|value| placeholders.is_tagged(value));
        let rebuilt = self.rebuild(&stored.unmarked_deep(), None, &|Slot { schema, usage, value, .. }| match schema
            .computed
            && is_made_up(value)
        {
            true => Some(placeholders.make(&schema.name, usage.as_ref())),
            false => value.cloned(),
        });
        rebuilt.marked_like(&stored)
    }
}
