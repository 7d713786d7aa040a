use crate::address::{InstanceAddress, Mode};
use crate::base::Str;
use crate::config::TERRAFORM_VERSION;
use crate::schema::Fidelity;
use crate::state::{Object, State};
use crate::value::json::{write_string, write_value};
use crate::value::json_document::{Members, indented, write_type};
use crate::value::{Data, Marks, PathStep, Type, Value};

/// Terraform draws one for each new state. A fixed one keeps the file the same for everyone who opens a link.
const LINEAGE: &str = "706c616e-6772-6f75-6e64-000000000000";

impl State {
    pub fn to_file(&self) -> String {
        let mut out = String::new();
        self.write(&mut Members::object(&mut out));
        indented(&out)
    }

    fn write(&self, file: &mut Members) {
        file.bare("version", &4);
        file.text("terraform_version", &TERRAFORM_VERSION);
        file.bare("serial", &self.serial);
        file.text("lineage", &LINEAGE);
        let mut outputs = Members::object(file.field("outputs"));
        for (name, output) in &self.outputs {
            let mut entry = write_with_type(outputs.field(name), &output.value);
            if output.sensitive {
                entry.bare("sensitive", &true);
            }
        }
        drop(outputs);
        let objects: Vec<(&InstanceAddress, &Object)> = self.objects.iter().collect();
        let mut blocks = objects.chunk_by(|a, b| a.0.block == b.0.block).collect::<Vec<_>>();
        blocks.sort_by(|a, b| a[0].0.module().to_string().cmp(&b[0].0.module().to_string()));
        let mut resources = Members::array(file.field("resources"));
        blocks.into_iter().for_each(|instances| write_resource(resources.item(), instances));
        drop(resources);
        file.bare("check_results", &"null");
    }
}

fn write_resource(out: &mut String, instances: &[(&InstanceAddress, &Object)]) {
    let (address, first) = instances[0];
    let mut resource = Members::object(out);
    if !address.module().is_root() {
        resource.text("module", address.module());
    }
    resource.text("mode", &if address.resource().mode == Mode::Data { "data" } else { "managed" });
    resource.text("type", &address.resource().kind);
    resource.text("name", &address.resource().name);
    resource.text("provider", &first.provider.address(&first.schema.provider));
    let mut list = Members::array(resource.field("instances"));
    for (address, object) in instances {
        write_instance(list.item(), address, object, None);
        object.deposed.iter().for_each(|old| write_instance(list.item(), address, &old.object, Some(&old.key)));
    }
}

fn write_instance(out: &mut String, address: &InstanceAddress, object: &Object, deposed: Option<&Str>) {
    let mut instance = Members::object(out);
    address.key.to_value().inspect(|key| instance.value("index_key", key));
    if object.tainted {
        instance.text("status", &"tainted");
    }
    deposed.inspect(|key| instance.text("deposed", key));
    instance.bare("schema_version", &object.schema.version);
    // An inferred attribute has no type here, but has one in the real provider, which stores it bare.
    let ty = if object.schema.fidelity == Fidelity::Inferred { object.value.ty() } else { object.schema.block.ty() };
    write_stored(instance.field("attributes"), &object.value, &ty);
    write_sensitive_paths(instance.field("sensitive_attributes"), &object.value);
    instance.bare("identity_schema_version", &0);
    if !object.dependencies.is_empty() {
        let mut list = Members::array(instance.field("dependencies"));
        object.dependencies.iter().for_each(|name| write_string(list.item(), name));
    }
    if object.create_before_destroy {
        instance.bare("create_before_destroy", &true);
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
            write_stored(out, child, super::part_type(ty, &step).unwrap_or(&Type::Dynamic));
        }
    }
}

fn write_with_type<'a>(out: &'a mut String, value: &Value) -> Members<'a> {
    let mut both = Members::object(out);
    both.value("value", value);
    write_type(both.field("type"), &value.ty());
    both
}

fn write_sensitive_paths(out: &mut String, object: &Value) {
    let mut paths = Members::array(out);
    for path in object.marked_paths(Marks::SENSITIVE) {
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
