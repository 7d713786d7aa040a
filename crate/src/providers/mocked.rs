//! A type under a test's mock or override. It has the real schema and checks, and does none of the real work.

use std::rc::Rc;

use super::chance::Chance;
use super::{Context, Problem, Proposal, ResourceType};
use crate::config::Mock;
use crate::msg;
use crate::schema::{BlockSchema, Schema};
use crate::state::Object;
use crate::value::{PathStep, Type, Value, convert};

pub struct Mocked {
    pub real: Rc<dyn ResourceType>,
    pub mock: Mock,
}

/// Gives the value of an attribute that the provider would compute, from its type and the mock's value for it.
type Computing<'a> = &'a mut dyn FnMut(&str, &Type, Option<&Value>) -> Value;

impl Mocked {
    fn results(&self, object: &Value, context: &Context) -> Result<Value, Problem> {
        let (mut chance, mut problem) = (Chance::new(context), None);
        let filled = computed(&self.schema().block, object, Some(&self.mock.values), &mut |name, ty, given| {
            let Some(given) = given else { return generated(ty, &mut chance) };
            convert(given, ty).unwrap_or_else(|mismatch| {
                let detail = msg!("The value that the test gives for `{name}` is of the wrong type.", name);
                problem = Some(Problem::error("Failed to compute attribute", detail.then(mismatch.message())));
                Value::null(ty.clone())
            })
        });
        problem.map_or(Ok(filled), Err)
    }
}

/// The object with a value for each computed attribute that has none. The mock's object for a block serves all of its kind.
fn computed(schema: &BlockSchema, object: &Value, mock: Option<&Value>, compute: Computing) -> Value {
    object.map_children(&mut |step, value| {
        let PathStep::Key(name) = step else { return value.clone() };
        let given = mock.and_then(|mock| mock.get(&name));
        match (schema.attribute(&name), schema.nested(&name)) {
            (Some(attribute), _) if attribute.write_only => Value::null(attribute.ty.clone()),
            (Some(attribute), _) if attribute.computed && value.is_null() => compute(&name, &attribute.ty, given),
            (_, Some(nested)) => {
                nested.map_blocks(value, &mut |_, block| computed(&nested.block, block, given, compute))
            }
            _ => value.clone(),
        }
    })
}

fn generated(ty: &Type, chance: &mut Chance) -> Value {
    match ty {
        Type::String => Value::string(&chance.text(b"abcdefghijklmnopqrstuvwxyz0123456789", 8)),
        Type::Number => Value::number(0_usize),
        Type::Bool => Value::bool(false),
        Type::List(element) => Value::list((**element).clone(), Vec::new()),
        Type::Set(element) => Value::set((**element).clone(), Vec::new()),
        Type::Map(element) => Value::map((**element).clone(), Vec::new()),
        Type::Object(fields) => {
            Value::object(fields.iter().map(|field| (field.name.clone(), generated(&field.ty, chance))).collect())
        }
        _ => Value::null(ty.clone()),
    }
}

/// `config`, with what `prior` has for the computed attributes that it leaves out.
fn keeping(schema: &BlockSchema, prior: &Value, config: &Value) -> Value {
    config.map_children(&mut |step, value| {
        let (PathStep::Key(name), Some(before)) = (&step, prior.step(&step)) else { return value.clone() };
        match (schema.attribute(name), schema.nested(name)) {
            (Some(attribute), _) if attribute.write_only || (attribute.computed && value.is_null()) => before.clone(),
            (_, Some(nested)) => nested.map_blocks(value, &mut |step, block| {
                step.map_or(Some(before), |step| before.step(&step))
                    .map_or(block.clone(), |old| keeping(&nested.block, old, block))
            }),
            _ => value.clone(),
        }
    })
}

impl ResourceType for Mocked {
    fn schema(&self) -> &Rc<Schema> {
        self.real.schema()
    }

    fn validate(&self, config: &Value) -> Vec<Problem> {
        self.real.validate(config)
    }

    /// A mock knows of nothing that forces replacement.
    fn plan(&self, prior: Option<&Value>, config: &Value, context: &Context) -> Result<Proposal, Problem> {
        let schema = &self.schema().block;
        Ok(Proposal::from(match prior {
            Some(prior) => keeping(schema, prior, config),
            None if self.mock.during_plan => self.results(config, context)?,
            None => computed(schema, config, None, &mut |_, ty, _| Value::unknown(ty.clone())),
        }))
    }

    fn apply(&self, _: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem> {
        self.results(&planned.unknown_as_null(), context)
    }

    fn import(&self, _: &str, config: &Value, context: &Context) -> Result<Value, Problem> {
        self.apply(None, config, context)
    }

    fn upgrade(&self, object: &Object) -> Value {
        self.real.upgrade(object)
    }
}
