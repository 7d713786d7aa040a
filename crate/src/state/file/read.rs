use std::rc::Rc;

use super::part_type;
use crate::address::{Endpoint, InstanceAddress, Key, Mode, ModuleInstance, Resource, ResourceAddress};
use crate::base::{Diagnostic, Message, Sources, Str, limits};
use crate::msg;
use crate::schema::{AttributeSchema, BlockSchema, Fidelity, Schema};
use crate::state::{Deposed, Object, Output, ProviderPlace, State};
use crate::syntax::{is_identifier, parse_expression};
use crate::value::json_document::read_type;
use crate::value::{Marks, PathStep, Type, Value, convert, json};

type SchemaOf<'a> = &'a dyn Fn(&Resource) -> Option<Rc<Schema>>;

/// A type for which `schema_of` has no schema gets one that is inferred from the stored values.
pub fn from_file(content: &str, schema_of: SchemaOf) -> Result<State, Diagnostic> {
    let file = json::decode(content.trim_start_matches('\u{feff}')).map_err(unreadable)?;
    if whole_number(file.get("version")) != Some(4) {
        return Err(unreadable(msg!("Only a state with `\"version\": 4` can be read.")));
    }
    let mut state = State { serial: whole_number(file.get("serial")).unwrap_or(1), ..State::default() };
    for (name, entry) in file.get("outputs").and_then(Value::entries).unwrap_or(&[]) {
        let value = with_own_type(entry).ok_or_else(|| damaged(&format!("output.{name}")))?;
        state.outputs.insert(name.clone(), Output { value, sensitive: is_set(entry, "sensitive") });
    }
    for (at, resource) in items(&file, "resources").iter().enumerate() {
        let block = Rc::new(block_address(resource).ok_or_else(|| damaged(&format!("resources[{at}]")))?);
        let known = schema_of(&block.resource);
        let provider = Rc::new(provider_place(resource).unwrap_or_default());
        for instance in items(resource, "instances") {
            let key = instance.get("index_key").map_or(Some(Key::None), Key::from_value);
            let entry = key.zip(object(instance, resource, known.as_ref(), &provider));
            let (key, object) = entry.ok_or_else(|| damaged(&block.to_string()))?;
            let address = InstanceAddress { block: block.clone(), key };
            match (text(instance, "deposed"), state.objects.get_mut(&address)) {
                (None, _) => drop(state.objects.insert(address, object)),
                (Some(key), Some(current)) => current.deposed.push(Deposed { key: key.clone(), object }),
                (Some(_), None) => {
                    let detail = msg!("`{address}` has a deposed object, and no current one before it.", address);
                    return Err(Diagnostic::not_simulated(detail));
                }
            }
        }
    }
    if state.objects.len() > limits::INSTANCES {
        return Err(limits::exceeded(msg!("The state holds more than {limit} objects.", limit = limits::INSTANCES)));
    }
    Ok(state)
}

fn unreadable(detail: Message) -> Diagnostic {
    Diagnostic::error("Unsupported state file format", detail)
}

fn damaged(entry: &str) -> Diagnostic {
    unreadable(msg!("The state's entry for `{entry}` is incomplete, or has a value of the wrong type.", entry))
}

fn items<'a>(json: &'a Value, name: &str) -> &'a [Value] {
    json.get(name).and_then(Value::items).unwrap_or(&[])
}

fn text<'a>(json: &'a Value, name: &str) -> Option<&'a Str> {
    json.get(name)?.as_str()
}

fn is_set(json: &Value, name: &str) -> bool {
    json.get(name).and_then(Value::as_bool) == Some(true)
}

fn whole_number(json: Option<&Value>) -> Option<u64> {
    json?.as_number()?.to_i64()?.try_into().ok()
}

fn block_address(resource: &Value) -> Option<ResourceAddress> {
    let module = match text(resource, "module") {
        Some(address) => {
            let expr = parse_expression(&Sources::default().add("<state>", address.clone())).ok()?;
            Endpoint::parse(&expr).ok().filter(|endpoint| endpoint.resource.is_none())?.module
        }
        None => ModuleInstance::default(),
    };
    let mode = match &**text(resource, "mode")? {
        "managed" => Mode::Managed,
        "data" => Mode::Data,
        _ => return None,
    };
    let name = |field| text(resource, field).filter(|name| is_identifier(name)).cloned();
    Some(ResourceAddress { module, resource: Resource { mode, kind: name("type")?, name: name("name")? } })
}

fn provider_place(resource: &Value) -> Option<ProviderPlace> {
    let (module, rest) = text(resource, "provider")?.split_once("provider[")?;
    Some(ProviderPlace { module: module.into(), alias: rest.split_once(']')?.1.into() })
}

fn object(
    instance: &Value,
    resource: &Value,
    known: Option<&Rc<Schema>>,
    provider: &Rc<ProviderPlace>,
) -> Option<Object> {
    let attributes = instance.get("attributes").filter(|attributes| attributes.entries().is_some())?;
    let (mut value, schema) = match known.filter(|schema| schema.fidelity != Fidelity::Inferred) {
        Some(schema) => (stored(attributes, &schema.block.ty())?, schema.clone()),
        None => (attributes.clone(), Rc::new(inferred_schema(instance, resource)?)),
    };
    for path in items(instance, "sensitive_attributes") {
        let path: Vec<PathStep> = path.items()?.iter().map(path_step).collect::<Option<_>>()?;
        value = value.changing_at(&path, &|part| part.clone().marked(Marks::SENSITIVE));
    }
    Some(Object {
        value,
        schema,
        dependencies: items(instance, "dependencies")
            .iter()
            .filter_map(Value::as_str)
            .cloned()
            .collect::<Vec<_>>()
            .into(),
        create_before_destroy: is_set(instance, "create_before_destroy"),
        tainted: text(instance, "status").is_some_and(|status| **status == *"tainted"),
        provider: provider.clone(),
        deposed: Vec::new(),
    })
}

fn inferred_schema(instance: &Value, resource: &Value) -> Option<Schema> {
    let names = instance.get("attributes")?.entries()?.iter().map(|(name, _)| name);
    let attributes = names.map(|name| AttributeSchema::optional(name.clone(), Type::Dynamic)).collect::<Vec<_>>();
    Some(Schema {
        block: BlockSchema { attributes, blocks: Vec::new() },
        fidelity: Fidelity::Inferred,
        provider: text(resource, "provider")?.split('"').nth(1)?.into(),
        version: whole_number(instance.get("schema_version")).unwrap_or(0).try_into().ok()?,
    })
}

fn path_step(step: &Value) -> Option<PathStep> {
    let key = step.get("value")?;
    match Key::from_value(key.get("value").unwrap_or(key))? {
        Key::Name(name) => Some(PathStep::Key(name)),
        Key::Index(index) => Some(PathStep::Index(index)),
        Key::None => None,
    }
}

fn with_own_type(both: &Value) -> Option<Value> {
    stored(both.get("value")?, &read_type(both.get("type")?)?)
}

/// Attributes that the type lacks are dropped, and those that the file lacks are null.
fn stored(json: &Value, ty: &Type) -> Option<Value> {
    let value = match ty {
        _ if json.is_null() => return Some(Value::null(ty.clone())),
        Type::Dynamic => return with_own_type(json),
        Type::Object(attributes) => {
            json.entries()?;
            let absent = Value::null(Type::Dynamic);
            let read = |name: &Str, ty| Some((name.clone(), stored(json.get(name).unwrap_or(&absent), ty)?));
            return attributes
                .iter()
                .map(|field| read(&field.name, &field.ty))
                .collect::<Option<_>>()
                .map(Value::object);
        }
        _ => {
            let mut fits = true;
            let parts = json.map_children(&mut |step, child| {
                let part = part_type(ty, &step).and_then(|ty| stored(child, ty));
                fits &= part.is_some();
                part.unwrap_or_else(|| child.clone())
            });
            fits.then_some(parts)?
        }
    };
    convert(&value, ty).ok()
}
