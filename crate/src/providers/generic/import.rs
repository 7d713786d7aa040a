//! The object that an import finds.

use super::{Generic, fill, plan, with};
use crate::providers::{Context, Problem};
use crate::schema::Fidelity;
use crate::value::{PathStep, Value};

/// The made-up cloud has every object that it is asked for, and that object is as its block describes it.
pub fn import(generic: &Generic, id: &str, config: &Value, context: &Context) -> Result<Value, Problem> {
    let known = &generic.known;
    if known.schema.fidelity == Fidelity::Exact {
        let spelt = generic.behaviour.import(id).unwrap_or_else(|| Err(Problem::not_importable(&known.kind)))?;
        let defaults = plan::plan(generic, None, &known.schema.block.blank(), context);
        return Ok(fill::fill(generic, None, &with(&defaults, spelt), context));
    }
    // Many types go by one of their arguments, such as `bucket`, and an Azure or Google id ends with the name.
    let template = known.members.get("id").and_then(|id| id.template.as_ref()?.as_str()).unwrap_or("{name}");
    let (is_whole, naming) = template.rsplit_once('{').map_or((false, ""), |(start, hole)| (start.is_empty(), hole));
    let name = if is_whole { id } else { id.rsplit('/').next().unwrap_or(id) };
    let config = config.map_children(&mut |step, value| match &step {
        PathStep::Key(key) if value.is_null() && naming.strip_suffix('}') == Some(key) => Value::string(name),
        PathStep::Key(key) if value.is_null() && known.members.get(key).is_some_and(|entry| entry.required) => {
            Value::unknown(value.ty())
        }
        _ => value.clone(),
    });
    let planned = with(&plan::plan(generic, None, &config, context), vec![("id", Value::string(id))]);
    Ok(with(&fill::fill(generic, None, &planned, context), vec![("id", Value::string(id))]))
}
