//! `terraform_remote_state`: the outputs of another root module.

use std::rc::Rc;

use crate::base::{Diagnostic, Str};
use crate::config::{BACKENDS, DEFAULT_WORKSPACE, LocalBackend};
use crate::msg;
use crate::providers::arguments::text;
use crate::providers::chance::Chance;
use crate::providers::declarations::Returns;
use crate::providers::generic::with;
use crate::providers::usage::{Placeholders, Use};
use crate::providers::{Context, Problem, Proposal, ResourceType, source_of};
use crate::schema::{AttributeSchema, BlockSchema, Fidelity, Schema};
use crate::state;
use crate::value::{Type, Value};

const INVALID_BACKEND: &str = "Invalid backend configuration";

pub struct RemoteState {
    schema: Rc<Schema>,
    usage: Option<Use>,
    returns: Returns,
}

impl RemoteState {
    pub fn new(usage: Option<Use>, returns: Returns) -> RemoteState {
        let argument = |name: &str, ty| AttributeSchema::optional(name.into(), ty);
        let attributes = vec![
            AttributeSchema { required: true, optional: false, ..argument("backend", Type::String) },
            argument("config", Type::Dynamic),
            argument("defaults", Type::Dynamic),
            AttributeSchema { computed: true, optional: false, ..argument("outputs", Type::Dynamic) },
            argument("workspace", Type::String),
        ];
        let block = BlockSchema::new(attributes, Vec::new()).into();
        let schema = Schema { block, fidelity: Fidelity::Exact, provider: source_of("terraform"), version: 0 };
        RemoteState { schema: Rc::new(schema), usage, returns }
    }

    /// Whether an object that was read comes from a backend which the playground can't reach.
    pub fn is_made_up(kind: &str, value: &Value) -> bool {
        kind == "terraform_remote_state" && text(value, "backend") != "local"
    }

    fn made_up_outputs(&self, config: &Value) -> Vec<(Str, Value)> {
        let placeholders = Placeholders::tagged(Chance::of_question("remote_state", config).next());
        let usage = self.usage.as_ref().and_then(|usage| usage.field("outputs"));
        let read = usage.iter().flat_map(Use::fields);
        read.map(|(name, usage)| (name.clone(), placeholders.make(name, Some(&usage)))).collect()
    }
}

fn entries(object: Option<&Value>) -> Vec<(Str, Value)> {
    object.and_then(Value::entries).unwrap_or(&[]).to_vec()
}

fn local_outputs(config: &Value, context: &Context) -> Result<Vec<(Str, Value)>, Problem> {
    let files = context.files.borrow();
    let setting = |name| Some(&**config.get("config")?.get(name)?.as_str()?);
    let workspace = Some(text(config, "workspace")).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_WORKSPACE);
    let path = LocalBackend::new(&files, setting("path"), setting("workspace_dir")).state_path(workspace);
    let Some(stored) = files.open(&path)?.and_then(|content| content.text()).filter(|text| !text.trim().is_empty())
    else {
        let detail = msg!("There is no state at `{path}`. Apply that configuration first, or correct `path`.", path);
        return Err(Problem::error("Unable to find remote state", detail).at("workspace"));
    };
    let state = state::from_file(stored, &|_| Ok(None))
        .map_err(|cause| Diagnostic::error("Error loading state error", cause.detail.clone()))?;
    Ok(state.outputs.into_iter().map(|(name, output)| (name, output.value)).collect())
}

impl ResourceType for RemoteState {
    fn schema(&self) -> &Rc<Schema> {
        &self.schema
    }

    fn validate(&self, config: &Value) -> Vec<Problem> {
        let (mut problems, backend) = (Vec::new(), text(config, "backend"));
        if !backend.is_empty() && !BACKENDS.contains(&backend) {
            let detail =
                msg!("`{name}` is one of these words: `{words}`.", name = "backend", words = BACKENDS.join(", "));
            problems.push(Problem::error(INVALID_BACKEND, detail).at("backend"));
        }
        if backend == "local"
            && entries(config.get("config")).iter().any(|(name, _)| !matches!(&**name, "path" | "workspace_dir"))
        {
            let detail = msg!("The `local` backend takes only `path` and `workspace_dir`.");
            problems.push(Problem::error(INVALID_BACKEND, detail).at("config"));
        }
        if config.get("defaults").is_some_and(|given| given.is_known() && !given.is_null() && given.entries().is_none())
        {
            let detail = msg!("`defaults` is an object, with a value for each output that the state may lack.");
            problems.push(Problem::error("Invalid default values", detail).at("defaults"));
        }
        problems
    }

    fn plan(&self, _: Option<&Value>, config: &Value, _: &Context) -> Result<Proposal, Problem> {
        Ok(with(config, vec![("outputs", Value::dynamic())]).into())
    }

    fn apply(&self, stored: Option<&Value>, config: &Value, context: &Context) -> Result<Value, Problem> {
        let defaults = entries(config.get("defaults"));
        // Later entries win.
        let outputs = match text(config, "backend") {
            "local" => [defaults, local_outputs(config, context)?].concat(),
            _ => {
                let known = [stored, self.returns.at(context.address)]
                    .map(|object| entries(object.and_then(|all| all.get("outputs"))));
                [self.made_up_outputs(config), defaults, known.concat()].concat()
            }
        };
        Ok(with(config, vec![("outputs", Value::object(outputs))]))
    }

    fn import(&self, _: &str, _: &Value, _: &Context) -> Result<Value, Problem> {
        Err(Problem::not_importable("terraform_remote_state"))
    }
}
