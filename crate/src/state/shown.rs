//! The forms in which users have a state: its own file, or what `terraform show -json` prints.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};

use crate::address::{Mode, Resource};
use crate::base::Message;
use crate::msg;
use crate::schema::Schema;
use crate::value::Type;

type SchemaOf<'a> = &'a dyn Fn(&Resource) -> Option<Rc<Schema>>;

/// The fields that tell the forms apart.
#[derive(Deserialize)]
struct Outline {
    version: Option<Json>,
    format_version: Option<IgnoredAny>,
    backend: Option<IgnoredAny>,
    encrypted_data: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shown {
    terraform_version: String,
    values: Values,
    /// In a plan.
    prior_state: Option<Box<Shown>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Values {
    outputs: BTreeMap<String, Json>,
    root_module: Module,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Module {
    address: Option<String>,
    resources: Vec<Instance>,
    child_modules: Vec<Module>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Instance {
    mode: String,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    index: Json,
    provider_name: String,
    schema_version: u32,
    values: serde_json::Map<String, Json>,
    sensitive_values: Json,
    depends_on: Vec<String>,
    tainted: bool,
    deposed_key: Option<String>,
}

/// The text of a version 4 state file, or what is wrong with this one.
pub fn state_text_of(text: &str, schema_of: SchemaOf) -> Result<String, Message> {
    let text = text.trim_start_matches('\u{feff}');
    let outline: Outline = serde_json::from_str(text).map_err(|error| match error.classify() {
        _ if text.trim().is_empty() => msg!("This file is empty."),
        serde_json::error::Category::Eof => msg!("This file ends in the middle, at line {line}. Copy the whole of it.", line = error.line()),
        _ => msg!("This is no state: it stops being JSON at line {line}. Use `terraform.tfstate`, or what `terraform state pull` or `terraform show -json` prints.", line = error.line()),
    })?;
    match outline {
        Outline { encrypted_data: Some(_), .. } => Err(msg!("This state is encrypted. Use what `state pull` prints.")),
        Outline { backend: Some(_), .. } => Err(msg!(
            "This file only says where the state is kept. Save the state itself with `terraform state pull > pulled.tfstate`."
        )),
        Outline { format_version: Some(_), .. } => {
            let shown: Shown = serde_json::from_str(text).map_err(|error| {
                msg!(
                    "This output of `terraform show -json` has an entry of the wrong type, at line {line}.",
                    line = error.line()
                )
            })?;
            Ok(as_file(shown, schema_of))
        }
        Outline { version: Some(version), .. } if version == 4 => Ok(text.into()),
        Outline { version: Some(version), .. } => Err(msg!(
            "This state has the format version {version}, and only version 4 can be read. Terraform writes that since 0.12: use what its `terraform state pull` prints.",
            version
        )),
        _ => Err(msg!("This JSON is no state, since it has no `version`.")),
    }
}

fn as_file(Shown { terraform_version, values, prior_state }: Shown, schema_of: SchemaOf) -> String {
    let Values { outputs, root_module } = prior_state.map_or(values, |prior| prior.values);
    let (mut resources, mut waiting) = (BTreeMap::new(), vec![root_module]);
    while let Some(Module { address, resources: instances, child_modules }) = waiting.pop() {
        waiting.extend(child_modules);
        for instance in instances {
            let block = (
                address.clone(),
                instance.mode.clone(),
                instance.kind.clone(),
                instance.name.clone(),
                instance.provider_name.clone(),
            );
            resources.entry(block).or_insert_with(Vec::new).push(entry(instance, schema_of));
        }
    }
    let resources = resources.into_iter().map(|((module, mode, kind, name, provider), instances)| {
        json!({ "module": module, "mode": mode, "type": kind, "name": name, "provider": format!("provider[\"{provider}\"]"), "instances": instances })
    });
    let outputs: BTreeMap<String, Json> = outputs
        .into_iter()
        .map(|(name, mut output)| {
            if output.is_object() && output.get("type").is_none() {
                output["type"] = type_of(&output["value"]);
            }
            (name, output)
        })
        .collect();
    let resources: Vec<Json> = resources.collect();
    format!(
        "{:#}\n",
        json!({ "version": 4, "terraform_version": terraform_version, "serial": 1, "lineage": "", "outputs": outputs, "resources": resources })
    )
}

fn entry(mut instance: Instance, schema_of: SchemaOf) -> Json {
    let mode = if instance.mode == "data" { Mode::Data } else { Mode::Managed };
    let schema = schema_of(&Resource { mode, kind: instance.kind.as_str().into(), name: "".into() });
    // A state file gives a value of open type together with its type, which `show` leaves out.
    for (name, value) in instance.values.iter_mut().filter(|(_, value)| !value.is_null()) {
        let attribute = schema.as_ref().and_then(|schema| schema.block.attribute(name));
        if attribute.is_some_and(|attribute| attribute.ty == Type::Dynamic && !attribute.open) {
            *value = json!({ "type": type_of(value), "value": value });
        }
    }
    json!({
        "index_key": instance.index,
        "status": instance.tainted.then_some("tainted"),
        "deposed": instance.deposed_key,
        "schema_version": instance.schema_version,
        "attributes": instance.values,
        "sensitive_attributes": sensitive_paths(&instance.sensitive_values, true),
        "dependencies": instance.depends_on,
    })
}

fn type_of(value: &Json) -> Json {
    match value {
        Json::Null => json!("dynamic"),
        Json::Bool(_) => json!("bool"),
        Json::Number(_) => json!("number"),
        Json::String(_) => json!("string"),
        Json::Array(items) => json!(["tuple", items.iter().map(type_of).collect::<Vec<_>>()]),
        Json::Object(entries) => {
            json!(["object", entries.iter().map(|(name, value)| (name, type_of(value))).collect::<BTreeMap<_, _>>()])
        }
    }
}

/// `flags` has the shape of the value, with `true` for each sensitive part.
fn sensitive_paths(flags: &Json, is_top: bool) -> Vec<Vec<Json>> {
    let index = |key: Json| json!({ "type": "index", "value": { "type": type_of(&key), "value": key } });
    let children: Vec<(Json, &Json)> = match flags {
        Json::Bool(true) => return vec![Vec::new()],
        Json::Array(items) => items.iter().enumerate().map(|(at, item)| (index(json!(at)), item)).collect(),
        Json::Object(entries) if is_top => {
            entries.iter().map(|(name, item)| (json!({ "type": "get_attr", "value": name }), item)).collect()
        }
        Json::Object(entries) => entries.iter().map(|(name, item)| (index(json!(name)), item)).collect(),
        _ => Vec::new(),
    };
    let below = |(step, child): (Json, &Json)| {
        sensitive_paths(child, false).into_iter().map(move |rest| [vec![step.clone()], rest].concat())
    };
    children.into_iter().flat_map(below).collect()
}
