//! Planning and applying an object of an inferred type.

use std::rc::Rc;

use super::placeholder::Placeholders;
use super::usage::{UsageId, Usages};
use crate::address::ModulePath;
use crate::base::Str;
use crate::providers::chance::Chance;
use crate::providers::compare::{differences, is_alike};
use crate::providers::{Context, Problem, Proposal, ResourceType};
use crate::schema::{AttributeSchema, BlockSchema, Schema};
use crate::value::{PathStep, Type, Value, json};

pub struct Inferred {
    pub schema: Rc<Schema>,
    pub usages: Rc<Usages>,
    pub usage: UsageId,
    pub is_data: bool,
    /// Whether an author has said which changes force replacement.
    pub is_declared: bool,
    /// What each data source is declared to return, by its module and name.
    pub returns: Vec<(ModulePath, Str, Value)>,
}

/// One attribute of an object that is being built from two others.
struct Slot<'a> {
    schema: &'a AttributeSchema,
    usage: Option<UsageId>,
    value: Option<&'a Value>,
    prior: Option<&'a Value>,
}

impl Inferred {
    /// An object with the blocks of `value`, and with each attribute as `decide` has it. Null counts as absent.
    fn rebuild(&self, value: &Value, prior: Option<&Value>, decide: &dyn Fn(Slot) -> Option<Value>) -> Value {
        self.rebuild_block(&self.schema.block, Some(self.usage), [Some(value), prior], decide)
    }

    fn rebuild_block(
        &self,
        schema: &BlockSchema,
        usage: Option<UsageId>,
        objects: [Option<&Value>; 2],
        decide: &dyn Fn(Slot) -> Option<Value>,
    ) -> Value {
        let parts = |name: &str| objects.map(|object| object?.get(name).filter(|part| !part.is_null()));
        let usage_of = |name: &str| self.usages.find_field(usage?, name);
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
            let usage = usage_of(&nested.name).and_then(|usage| self.usages[usage].element);
            let rebuilt = blocks.into_iter().flat_map(Value::children).map(|(step, block)| {
                let objects = [Some(block), prior.and_then(|prior| prior.step(&step))];
                let label = if let PathStep::Key(label) = step { label } else { Str::default() };
                (label, self.rebuild_block(&nested.block, usage, objects, decide))
            });
            (nested.name.clone(), nested.collect(rebuilt.collect()))
        });
        Value::object(attributes.chain(blocks).collect())
    }

    fn declared_result(&self, context: &Context) -> Option<&Value> {
        let (module, name) = (context.address.module().path(), &context.address.resource().name);
        self.returns.iter().find(|known| known.0 == module && known.1 == *name).map(|(.., value)| value)
    }
}

impl ResourceType for Inferred {
    fn schema(&self) -> &Rc<Schema> {
        &self.schema
    }

    fn validate(&self, _: &Value) -> Vec<Problem> {
        Vec::new()
    }

    fn plan(&self, prior: Option<&Value>, config: &Value, _: &Context) -> Result<Proposal, Problem> {
        let placeholders = Placeholders::new(&self.usages, prior.and_then(|prior| prior.get("id")));
        let value = self.rebuild(config, prior, &|Slot { schema, usage, value, prior }| {
            let is_kept = |prior: &&Value| match value {
                // The real provider would convert both to one type.
                Some(value) => is_alike(prior, value),
                None if schema.ty == Type::String || placeholders.is_tagged(prior) => true,
                None => schema.computed && **prior == placeholders.make(&schema.name, usage),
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

    fn apply(&self, _: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem> {
        let declared = self.declared_result(context);
        let given_id = [Some(planned), declared].into_iter().find_map(|object| object?.get("id")?.as_str());
        let id = given_id.map(|id| Value::string(id)).unwrap_or_else(|| {
            // A data source is read again at each plan, and the same question must get the same answer.
            let mut chance = match self.is_data {
                true => Chance::from_text(0, &question(&context.address.resource().kind, planned)),
                false => Chance::new(context),
            };
            Value::string(&format!("placeholder-{}", chance.hex(12)))
        });
        let placeholders = Placeholders::new(&self.usages, Some(&id));
        Ok(self.rebuild(planned, declared, &|Slot { schema, usage, value, prior: declared }| {
            let made = || if schema.ty == Type::String { id.clone() } else { placeholders.make(&schema.name, usage) };
            value.filter(|value| value.is_known()).or(declared).cloned().or_else(|| schema.computed.then(made))
        }))
    }

    fn refresh(&self, stored: &Value, _: &Rc<Schema>, _: &Context) -> Option<Value> {
        let placeholders = Placeholders::new(&self.usages, stored.get("id"));
        Some(self.rebuild(stored, None, &|Slot { schema, usage, value, .. }| match schema.computed
            && value.is_none_or(|value| placeholders.is_tagged(value))
        {
            true => Some(placeholders.make(&schema.name, usage)),
            false => value.cloned(),
        }))
    }
}

/// The type and the arguments that are set.
fn question(kind: &str, config: &Value) -> String {
    let mut text = kind.to_string();
    for (step, part) in
        config.children().filter(|(_, part)| part.is_known() && !part.is_null() && part.size() != Some(0))
    {
        let name = if let PathStep::Key(name) = &step { name } else { "" };
        text.push_str(&if part.size().is_some() {
            question(name, part)
        } else {
            format!("{name}={}", json::encode(part))
        });
    }
    text
}
