//! Terraform's own resource type, which stores a value and does nothing else.

use std::rc::Rc;

use crate::msg;
use crate::providers::chance::Chance;
use crate::providers::{Context, Problem, Proposal, ResourceType};
use crate::schema::{AttributeSchema, BlockSchema, Fidelity, Schema};
use crate::value::{PathStep, Type, Value};

pub struct TerraformData {
    schema: Rc<Schema>,
    new_id: Value,
}

/// An object's attributes, in the schema's order.
type Fields<'a> = [&'a Value; 4];

impl TerraformData {
    pub fn new() -> Self {
        let argument = |name: &str| AttributeSchema::optional(name.into(), Type::Dynamic);
        let computed = |name, ty| AttributeSchema { ty, optional: false, computed: true, ..argument(name) };
        let attributes = vec![
            computed("id", Type::String),
            argument("input"),
            computed("output", Type::Dynamic),
            AttributeSchema { forces_replacement: true, ..argument("triggers_replace") },
        ];
        let schema = Schema {
            block: BlockSchema::new(attributes, Vec::new()).into(),
            fidelity: Fidelity::Exact,
            provider: "terraform.io/builtin/terraform".into(),
            version: 0,
        };
        TerraformData { schema: Rc::new(schema), new_id: Value::unknown_not_null(Type::String) }
    }

    fn object(&self, fields: Fields) -> Value {
        let names = self.schema.block.attributes.iter().map(|attribute| attribute.name.clone());
        Value::object(names.zip(fields.into_iter().cloned()).collect())
    }
}

/// Anything but such an object stands in for each of its own attributes.
fn fields(object: &Value) -> Fields<'_> {
    match object.entries() {
        Some([(_, id), (_, input), (_, output), (_, trigger)]) => [id, input, output, trigger],
        _ => [object; 4],
    }
}

impl ResourceType for TerraformData {
    fn schema(&self) -> &Rc<Schema> {
        &self.schema
    }

    fn validate(&self, config: &Value) -> Vec<Problem> {
        let [id, _, output, _] = fields(config);
        let read_only = |(name, _)| {
            let detail = msg!("`{name}` is one of this resource's results, so it can't be set. Remove it.", name);
            Problem { is_placeless: true, ..Problem::error(&format!("\"{name}\" attribute is read-only"), detail) }
        };
        [("id", id), ("output", output)].into_iter().filter(|(_, value)| !value.is_null()).map(read_only).collect()
    }

    fn plan(&self, prior: Option<&Value>, config: &Value, _: &Context) -> Result<Proposal, Problem> {
        let [_, input, _, trigger] = fields(config);
        let created = || {
            let output = if input.is_null() { input.clone() } else { Value::unknown(input.ty()) };
            self.object([&self.new_id, input, &output, trigger])
        };
        let Some(prior) = prior else { return Ok(created().into()) };
        let [id, old_input, _, old_trigger] = fields(prior);
        Ok(if old_trigger != trigger {
            // Nulls of two types differ for the provider, but Terraform replaces nothing for them.
            let replaces = !(old_trigger.is_null() && trigger.is_null());
            let path = || vec![PathStep::Key("triggers_replace".into())];
            Proposal { replace_paths: replaces.then(path).into_iter().collect(), ..created().into() }
        } else if old_input != input {
            self.object([id, input, &Value::unknown(input.ty()), trigger]).into()
        } else {
            prior.clone().into()
        })
    }

    fn apply(&self, _: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem> {
        let [id, input, output, trigger] = fields(planned);
        let id = if id.is_known() { id.clone() } else { Value::string(&Chance::new(context).uuid()) };
        Ok(self.object([&id, input, if output.is_known() { output } else { input }, trigger]))
    }

    fn import(&self, id: &str, _: &Value, _: &Context) -> Result<Value, Problem> {
        let null = Value::null(Type::Dynamic);
        Ok(self.object([&Value::string(id), &null, &null, &null]))
    }

    fn adopt(&self, from_kind: &str, value: &Value) -> Option<Value> {
        if from_kind != "null_resource" {
            return None;
        }
        let null = Value::null(Type::Dynamic);
        let trigger = value.get("triggers")?.entries().map_or(null.clone(), |entries| Value::object(entries.to_vec()));
        Some(self.object([value.get("id")?, &null, &null, &trigger]))
    }
}
