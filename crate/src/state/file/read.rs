use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{DRIFT_FIELD, Fields, FileHeading, LINEAGE, ObjectAsRead};
use crate::address::{Endpoint, InstanceAddress, Key, Mode, ModuleInstance, Resource, ResourceAddress};
use crate::base::{Diagnostic, Message, Sources, Str, limits};
use crate::msg;
use crate::schema::{AttributeSchema, BlockSchema, Fidelity, Schema};
use crate::state::fit::{fitted, typed, unwrapped};
use crate::state::{Deposed, Drift, Object, Output, ProviderAddress, State};
use crate::syntax::{is_identifier, parse_expression};
use crate::value::{Marks, PathStep, Value, json};

type SchemaOf<'a> = &'a dyn Fn(&Resource) -> Result<Option<Rc<Schema>>, Diagnostic>;

#[derive(Deserialize)]
struct ResourceEntry {
    module: Option<String>,
    mode: String,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    provider: String,
    instances: Option<Vec<Fields>>,
}

/// A type for which `schema_of` has no schema gets one that is inferred from the stored values.
pub fn from_file(content: &str, schema_of: SchemaOf) -> Result<State, Diagnostic> {
    let mut file: Fields = serde_json::from_str(content.trim_start_matches('\u{feff}')).map_err(|error| {
        unreadable(msg!("The state is not a whole JSON object: the trouble is at line {line}.", line = error.line()))
    })?;
    if take(&mut file, "version") != Some(Some(4)) {
        return Err(unreadable(msg!("Only a state with `\"version\": 4` can be read.")));
    }
    let outputs: Option<Fields> = take(&mut file, "outputs").ok_or_else(|| damaged("outputs"))?;
    let resources: Option<Vec<Box<RawValue>>> = take(&mut file, "resources").ok_or_else(|| damaged("resources"))?;
    let heading = FileHeading {
        serial: take(&mut file, "serial").ok_or_else(|| damaged("serial"))?.unwrap_or(1),
        terraform_version: take(&mut file, "terraform_version").flatten(),
        lineage: take(&mut file, "lineage").flatten().unwrap_or_else(|| LINEAGE.into()),
        others: file,
    };
    let mut reader = Reader { is_real: heading.is_real(), schema_of, names: BTreeSet::new() };
    let mut state = State { serial: heading.serial, heading: Some(Rc::new(heading)), ..State::default() };
    for (name, entry) in outputs.unwrap_or_default() {
        let output = output(&entry).ok_or_else(|| damaged(&format!("output.{name}")))?;
        state.outputs.insert(name.into(), output);
    }
    for (at, resource) in resources.unwrap_or_default().iter().enumerate() {
        reader.resource(resource, at, &mut state)?;
        if state.objects.len() > limits::INSTANCES {
            let detail = msg!("The state holds more than {limit} objects.", limit = limits::INSTANCES);
            return Err(limits::exceeded(detail));
        }
    }
    Ok(state)
}

/// Takes a field out. None if it is of the wrong type, and `Some(None)` if it is absent or null.
fn take<T: DeserializeOwned>(fields: &mut Fields, name: &str) -> Option<Option<T>> {
    fields.remove(name).map_or(Some(None), |json| serde_json::from_str(json.get()).ok())
}

fn unreadable(detail: Message) -> Diagnostic {
    Diagnostic::error("Unsupported state file format", detail)
}

fn damaged(entry: &str) -> Diagnostic {
    unreadable(msg!("The state's entry for `{entry}` is incomplete, or has a value of the wrong type.", entry))
}

fn output(entry: &RawValue) -> Option<Output> {
    let entry = json::decode(entry.get()).ok()?;
    Some(Output { value: unwrapped(&entry)?, sensitive: entry.get("sensitive").and_then(Value::as_bool) == Some(true) })
}

struct Reader<'a> {
    is_real: bool,
    schema_of: SchemaOf<'a>,
    /// Objects list the same dependencies many times over, so each name is kept once.
    names: BTreeSet<Str>,
}

impl Reader<'_> {
    fn resource(&mut self, json: &RawValue, at: usize, state: &mut State) -> Result<(), Diagnostic> {
        let entry = serde_json::from_str::<ResourceEntry>(json.get()).ok();
        let parts = entry.and_then(|entry| Some((block_address(&entry)?, provider(&entry.provider)?, entry.instances)));
        let (block, provider, instances) = parts.ok_or_else(|| damaged(&format!("resources[{at}]")))?;
        let (known, block, provider) = ((self.schema_of)(&block.resource)?, Rc::new(block), Rc::new(provider));
        let mut deposed = Vec::new();
        for mut fields in instances.unwrap_or_default() {
            let read = place(&mut fields).zip(self.object(fields, known.as_ref(), &provider));
            let ((key, deposed_key), object) = read.ok_or_else(|| damaged(&block.to_string()))?;
            let address = InstanceAddress { block: block.clone(), key };
            if let Some(key) = deposed_key {
                deposed.push((address, Deposed { key: key.into(), object }));
            } else if state.objects.insert(address.clone(), object).is_some() {
                return Err(unreadable(msg!("The state lists `{address}` twice.", address)));
            }
        }
        for (address, old) in deposed {
            match state.objects.get_mut(&address) {
                Some(current) => current.deposed.push(old),
                None => state.stranded.entry(address).or_default().push(old),
            }
        }
        Ok(())
    }

    fn object(
        &mut self,
        mut fields: Fields,
        known: Option<&Rc<Schema>>,
        provider: &Rc<ProviderAddress>,
    ) -> Option<Object> {
        let tainted = match take::<String>(&mut fields, "status")?.as_deref() {
            None | Some("") => false,
            Some("tainted") => true,
            Some(_) => return None,
        };
        let dependencies: Vec<String> = take(&mut fields, "dependencies")?.unwrap_or_default();
        let dependencies = dependencies.iter().map(|name| self.name(name)).collect();
        let create_before_destroy = take(&mut fields, "create_before_destroy")?.unwrap_or(false);
        let schema_version = take(&mut fields, "schema_version")?.unwrap_or(0);
        let sensitive_attributes: Option<Vec<Box<RawValue>>> = take(&mut fields, "sensitive_attributes")?;
        let sensitive = sensitive_attributes.iter().flatten().map(|json| path(json)).collect::<Option<Vec<_>>>()?;
        let marked = |value: Value| {
            sensitive
                .iter()
                .fold(value, |value, path| value.changing_at(path, &|part| part.clone().marked(Marks::SENSITIVE)))
        };

        let drift = fields.remove(DRIFT_FIELD).and_then(|json| json::decode(json.get()).ok());
        let attributes_as_spelt = fields.remove("attributes")?;
        let attributes = json::decode(attributes_as_spelt.get()).ok().filter(|all| all.entries().is_some())?;
        let (value, schema) = match known {
            Some(schema) if schema.fidelity == Fidelity::Exact && schema.version == schema_version => {
                (typed(&attributes, &schema.block.ty())?, schema.clone())
            }
            Some(schema) => (fitted(&schema.block, &attributes, true), schema.clone()),
            None => (attributes.clone(), Rc::new(inferred_schema(&attributes, provider, schema_version))),
        };
        let as_read = ObjectAsRead {
            is_real: self.is_real,
            schema_version,
            attributes: marked(attributes),
            attributes_as_spelt,
            sensitive_attributes,
            others: fields,
        };
        Some(Object {
            value: schema.block.mark_sensitive(&marked(value)),
            schema,
            dependencies,
            create_before_destroy,
            tainted,
            provider: provider.clone(),
            deposed: Vec::new(),
            as_read: Some(Rc::new(as_read)),
            changed: Rc::default(),
            drift: drift.map(|drift| if drift.is_null() { Drift::Deleted } else { Drift::Changed(drift) }),
        })
    }

    fn name(&mut self, name: &str) -> Str {
        let known = self.names.get(name).cloned().unwrap_or_else(|| name.into());
        self.names.insert(known.clone());
        known
    }
}

/// An instance's key, and its key as a deposed object if it is one.
fn place(fields: &mut Fields) -> Option<(Key, Option<String>)> {
    let key = match fields.remove("index_key").filter(|key| key.get() != "null") {
        Some(key) => Key::from_value(&json::decode(key.get()).ok()?)?,
        None => Key::None,
    };
    let deposed = take::<String>(fields, "deposed")?.filter(|key| !key.is_empty());
    deposed.as_ref().is_none_or(|key| key.len() == 8).then_some((key, deposed))
}

fn block_address(entry: &ResourceEntry) -> Option<ResourceAddress> {
    let module = match entry.module.as_deref().filter(|address| !address.is_empty()) {
        Some(address) => {
            let expr = parse_expression(&Sources::default().add("<state>", address.into())).ok()?;
            Endpoint::parse(&expr).ok().filter(|endpoint| endpoint.resource.is_none())?.module
        }
        None => ModuleInstance::default(),
    };
    let mode = match &*entry.mode {
        "managed" => Mode::Managed,
        "data" => Mode::Data,
        _ => return None,
    };
    let name = |name: &str| is_identifier(name).then(|| name.into());
    Some(ResourceAddress { module, resource: Resource { mode, kind: name(&entry.kind)?, name: name(&entry.name)? } })
}

fn provider(address: &str) -> Option<ProviderAddress> {
    let (module, rest) = address.split_once("provider[\"")?;
    let (source, alias) = rest.split_once("\"]")?;
    Some(ProviderAddress { module: module.into(), source: source.into(), alias: alias.into() })
}

fn inferred_schema(attributes: &Value, provider: &ProviderAddress, version: u32) -> Schema {
    let attributes = attributes.entries().unwrap_or(&[]).iter().map(|(name, _)| AttributeSchema::open(name.clone()));
    let block = Rc::new(BlockSchema::new(attributes.collect(), Vec::new()));
    Schema { block, fidelity: Fidelity::Inferred, provider: provider.source.clone(), version }
}

fn path(json: &RawValue) -> Option<Vec<PathStep>> {
    let step = |step: &Value| {
        let key = step.get("value")?;
        match Key::from_value(key.get("value").unwrap_or(key))? {
            Key::Name(name) => Some(PathStep::Key(name)),
            Key::Index(index) => Some(PathStep::Index(index)),
            Key::None => None,
        }
    };
    json::decode(json.get()).ok()?.items()?.iter().map(step).collect()
}
