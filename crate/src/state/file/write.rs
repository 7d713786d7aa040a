use std::collections::BTreeSet;

use super::{DRIFT_FIELD, Fields, ObjectAsRead, first_name};
use crate::address::{InstanceAddress, Mode};
use crate::base::Str;
use crate::config::TERRAFORM_VERSION;
use crate::schema::{BlockSchema, Nesting};
use crate::state::fit::part_type;
use crate::state::{Drift, Object, State};
use crate::value::json::{write_string, write_value};
use crate::value::json_document::{Members, indented, write_type};
use crate::value::{Data, Marks, PathStep, Type, Value};

impl State {
    /// As Terraform would have it, which knows nothing of drift until it refreshes.
    pub fn to_file(&self) -> String {
        if self.objects.values().all(|object| object.drift.is_none()) {
            return self.to_snapshot();
        }
        let mut unaware = self.clone();
        unaware.objects.values_mut().for_each(|object| object.drift = None);
        unaware.to_snapshot()
    }

    /// The file, with the drift that waits to be found.
    pub fn to_snapshot(&self) -> String {
        let mut out = String::new();
        self.write(&mut Members::object(&mut out));
        indented(&out)
    }

    fn write(&self, file: &mut Members) {
        file.bare("version", &4);
        let unwritten = self.heading.as_ref().filter(|heading| heading.serial == self.serial);
        let version = unwritten.and_then(|heading| heading.terraform_version.as_deref());
        file.text("terraform_version", &version.unwrap_or(TERRAFORM_VERSION));
        file.bare("serial", &self.serial);
        file.text("lineage", &self.lineage());
        let mut outputs = Members::object(file.field("outputs"));
        for (name, output) in &self.outputs {
            let mut entry = write_with_type(outputs.field(name), &output.value);
            if output.sensitive {
                entry.bare("sensitive", &true);
            }
        }
        drop(outputs);
        let objects = self.with_deposed();
        let mut blocks = objects.chunk_by(|a, b| a.0.block == b.0.block).collect::<Vec<_>>();
        blocks.sort_by_cached_key(|instances| instances[0].0.module().to_string());
        let mut resources = Members::array(file.field("resources"));
        blocks.into_iter().for_each(|instances| write_resource(resources.item(), instances));
        drop(resources);
        match &self.heading {
            Some(heading) => heading.others.iter().for_each(|(name, json)| file.bare(name, json)),
            None => file.bare("check_results", &"null"),
        }
    }
}

fn write_resource(out: &mut String, instances: &[(&InstanceAddress, &Object, Option<&Str>)]) {
    let (address, first, _) = instances[0];
    let mut resource = Members::object(out);
    if !address.module().is_root() {
        resource.text("module", address.module());
    }
    resource.text("mode", &if address.resource().mode == Mode::Data { "data" } else { "managed" });
    resource.text("type", &address.resource().kind);
    resource.text("name", &address.resource().name);
    resource.text("provider", &first.provider);
    let mut list = Members::array(resource.field("instances"));
    instances.iter().for_each(|(address, object, deposed)| write_instance(list.item(), address, object, *deposed));
}

fn write_instance(out: &mut String, address: &InstanceAddress, object: &Object, deposed: Option<&Str>) {
    let mut instance = Members::object(out);
    address.key.to_value().inspect(|key| instance.value("index_key", key));
    if object.tainted {
        instance.text("status", &"tainted");
    }
    deposed.inspect(|key| instance.text("deposed", key));
    match &object.as_read {
        Some(as_read) => write_as_read(&mut instance, object, as_read),
        None => {
            instance.bare("schema_version", &object.schema.version);
            write_block(instance.field("attributes"), &object.value, &object.schema.block);
            write_sensitive_paths(&mut Members::array(instance.field("sensitive_attributes")), &object.value, &|_| {
                true
            });
            instance.bare("identity_schema_version", &0);
        }
    }
    if !object.dependencies.is_empty() {
        let mut list = Members::array(instance.field("dependencies"));
        object.dependencies.iter().for_each(|name| write_string(list.item(), name));
    }
    if object.create_before_destroy {
        instance.bare("create_before_destroy", &true);
    }
    match &object.drift {
        Some(Drift::Deleted) => instance.bare(DRIFT_FIELD, &"null"),
        Some(Drift::Changed(attributes)) => instance.value(DRIFT_FIELD, attributes),
        None => {}
    }
}

/// Only the attributes that have changed are written anew.
fn write_as_read(instance: &mut Members, object: &Object, as_read: &ObjectAsRead) {
    let is_changed = |name: &str| object.changed.iter().any(|changed| **changed == *name);
    instance.bare("schema_version", &as_read.schema_version);
    if object.changed.is_empty() {
        instance.bare("attributes", &as_read.attributes_as_spelt);
    } else {
        let spelt: Fields = serde_json::from_str(as_read.attributes_as_spelt.get()).unwrap_or_default();
        let names: BTreeSet<&str> =
            spelt.keys().map(String::as_str).chain(object.changed.iter().map(|name| &**name)).collect();
        let mut attributes = Members::object(instance.field("attributes"));
        for name in names {
            match (object.value.get(name).filter(|_| is_changed(name)), spelt.get(name)) {
                (Some(value), _) => write_member(attributes.field(name), name, value, &object.schema.block),
                (None, Some(json)) => attributes.bare(name, json),
                (None, None) => {}
            }
        }
    }
    if as_read.sensitive_attributes.is_some() || !object.changed.is_empty() {
        let mut paths = Members::array(instance.field("sensitive_attributes"));
        let kept = as_read.sensitive_attributes.iter().flatten();
        let kept =
            kept.filter(|path| object.changed.is_empty() || first_name(path).is_none_or(|name| !is_changed(&name)));
        kept.for_each(|path| paths.item().push_str(path.get()));
        write_sensitive_paths(&mut paths, &object.value, &is_changed);
    }
    // Terraform writes an identity after its version.
    let (version, rest): (Vec<_>, Vec<_>) =
        as_read.others.iter().partition(|(name, _)| *name == "identity_schema_version");
    version.into_iter().chain(rest).for_each(|(name, json)| instance.bare(name, json));
}

fn write_block(out: &mut String, object: &Value, schema: &BlockSchema) {
    let Some(entries) = object.entries() else { return write_value(out, object) };
    let mut members = Members::object(out);
    entries.iter().for_each(|(name, value)| write_member(members.field(name), name, value, schema));
}

/// An open attribute has no type here, but has one in the real provider, which stores it bare.
fn write_member(out: &mut String, name: &str, value: &Value, schema: &BlockSchema) {
    match (schema.attribute(name), schema.nested(name), value.items()) {
        (Some(attribute), ..) if !attribute.open => write_stored(out, value, &attribute.ty),
        (_, Some(nested), _) if nested.nesting == Nesting::Single => write_block(out, value, &nested.block),
        (_, Some(nested), Some(blocks)) => {
            let mut list = Members::array(out);
            blocks.iter().for_each(|block| write_block(list.item(), block, &nested.block));
        }
        _ => write_value(out, value),
    }
}

/// Where the schema leaves the type open, the value is stored together with its own.
fn write_stored(out: &mut String, value: &Value, ty: &Type) {
    if !ty.has_dynamic() || (value.is_null() && (*ty != Type::Dynamic || value.ty() == Type::Dynamic)) {
        write_value(out, value);
    } else if *ty == Type::Dynamic {
        write_with_type(out, value);
    } else {
        let mut members = if value.items().is_some() { Members::array(out) } else { Members::object(out) };
        for (step, child) in value.children() {
            let out = if let PathStep::Key(key) = &step { members.field(key) } else { members.item() };
            write_stored(out, child, part_type(ty, &step).unwrap_or(&Type::Dynamic));
        }
    }
}

fn write_with_type<'a>(out: &'a mut String, value: &Value) -> Members<'a> {
    let mut both = Members::object(out);
    both.value("value", value);
    write_type(both.field("type"), &value.ty());
    both
}

fn write_sensitive_paths(paths: &mut Members, object: &Value, is_wanted: &dyn Fn(&str) -> bool) {
    for path in object.marked_paths(Marks::SENSITIVE) {
        if matches!(path.first(), Some(PathStep::Key(name)) if !is_wanted(name)) {
            continue;
        }
        let mut steps = Members::array(paths.item());
        for (at, step) in path.iter().enumerate() {
            let is_attribute = matches!(object.at(&path[..at]).map(Value::data), Some(Data::Object(_)));
            let key = step.to_value();
            let mut entry = Members::object(steps.item());
            entry.text("type", &if is_attribute { "get_attr" } else { "index" });
            if is_attribute { entry.value("value", &key) } else { drop(write_with_type(entry.field("value"), &key)) }
        }
    }
}
