//! `terraform show -json` and `terraform output -json`.

use std::collections::BTreeMap;

use super::checks::checks;
use super::configuration::configuration;
use super::state::ModuleTree;
use crate::address::{InstanceAddress, Mode};
use crate::base::Str;
use crate::config::TERRAFORM_VERSION;
use crate::engine::Evaluation;
use crate::functions::Instant;
use crate::plan::{Action, Change, OutputChange, Plan, Reason};
use crate::schema::Schema;
use crate::state::{Object, Output, State};
use crate::value::json::{encode, write_string, write_value};
use crate::value::json_document::{Members, indented, write_type};
use crate::value::{PathStep, Type, Value};

pub fn value_json(value: &Value) -> String {
    encode(value) + "\n"
}

pub fn outputs_json(outputs: &BTreeMap<Str, Output>) -> String {
    let mut out = String::new();
    write_outputs(&mut out, &mut outputs.iter().map(|(name, output)| (name, &output.value, output.sensitive)));
    indented(&out)
}

pub fn state_json(state: &State) -> String {
    let mut out = String::new();
    write_state(&mut out, state);
    out + "\n"
}

pub fn plan_json(plan: &Plan, evaluation: &Evaluation, is_complete: bool) -> String {
    let mut out = String::new();
    write_plan(&mut Members::object(&mut out), plan, evaluation, is_complete);
    out + "\n"
}

/// The steps of an action, joined by commas: `delete,create`.
fn action_name(action: Action) -> &'static str {
    match action {
        Action::NoOp => "no-op",
        Action::Create => "create",
        Action::Read => "read",
        Action::Update => "update",
        Action::DeleteThenCreate => "delete,create",
        Action::CreateThenDelete => "create,delete",
        Action::Delete => "delete",
        Action::Forget => "forget",
    }
}

pub(super) fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::ReplaceBecauseTainted => "replace_because_tainted",
        Reason::ReplaceBecauseCannotUpdate => "replace_because_cannot_update",
        Reason::ReplaceByRequest => "replace_by_request",
        Reason::ReplaceByTriggers => "replace_by_triggers",
        Reason::DeleteBecauseNoResourceConfig => "delete_because_no_resource_config",
        Reason::DeleteBecauseWrongRepetition => "delete_because_wrong_repetition",
        Reason::DeleteBecauseCountIndex => "delete_because_count_index",
        Reason::DeleteBecauseEachKey => "delete_because_each_key",
        Reason::DeleteBecauseNoModule => "delete_because_no_module",
        Reason::DeleteBecauseNoMoveTarget => "delete_because_no_move_target",
        Reason::ReadBecauseConfigUnknown => "read_because_config_unknown",
        Reason::ReadBecauseDependencyPending => "read_because_dependency_pending",
        Reason::ReadBecauseCheckNested => "read_because_check_nested",
    }
}

fn write_plan(document: &mut Members, plan: &Plan, evaluation: &Evaluation, is_complete: bool) {
    document.text("format_version", &"1.2");
    document.text("terraform_version", &TERRAFORM_VERSION);
    if !plan.variables.is_empty() {
        let mut variables = Members::object(document.field("variables"));
        for (name, value) in plan.variables.iter().cloned().collect::<BTreeMap<_, _>>() {
            Members::object(variables.field(&name)).value("value", &value);
        }
    }
    write_planned_values(document.field("planned_values"), plan);
    for (name, changes) in [("resource_drift", &plan.drift), ("resource_changes", &plan.changes)] {
        let is_listed =
            |change: &&Change| change.action != Action::Delete || change.address.resource().mode != Mode::Data;
        if changes.iter().any(|change| is_listed(&change)) {
            let mut list = Members::array(document.field(name));
            for change in changes.iter().filter(is_listed) {
                if !change.is_only_deposed() {
                    write_change(list.item(), change, None);
                }
                change
                    .deposed
                    .iter()
                    .for_each(|old| write_change(list.item(), &change.of_deposed(old), Some(&old.key)));
            }
        }
    }
    if !plan.outputs.is_empty() {
        let mut outputs = Members::object(document.field("output_changes"));
        plan.outputs.iter().for_each(|output| write_output_change(outputs.field(&output.name), output));
    }
    // Terraform has stored the outputs that it knows by the time that it notes the prior state.
    let mut prior = plan.prior.clone();
    for output in plan.outputs.iter().filter(|output| output.action.writes() && output.after.is_wholly_known()) {
        prior.set_output(&output.name, &output.after, output.sensitive);
    }
    if !prior.objects.is_empty() || !prior.outputs.is_empty() {
        write_state(document.field("prior_state"), &prior);
    }
    document.bare("configuration", &configuration(evaluation));
    let checks = checks(evaluation.graph(), plan);
    if !checks.is_empty() {
        document.bare("checks", &serde_json::Value::from(checks));
    }
    document.text("timestamp", &Instant::utc(evaluation.host().now));
    document.bare("applyable", &(!plan.errored && plan.has_changes()));
    document.bare("complete", &(is_complete && !plan.errored));
    document.bare("errored", &plan.errored);
}

/// An object as a state or a plan's `planned_values` lists it.
struct Listed<'a> {
    value: &'a Value,
    schema: &'a Schema,
    stored: Option<&'a Object>,
    deposed: Option<&'a Str>,
}

fn write_planned_values(out: &mut String, plan: &Plan) {
    let mut values = Members::object(out);
    let staying = plan.outputs.iter().filter(|output| output.action != Action::Delete);
    if staying.clone().next().is_some() {
        write_outputs(
            values.field("outputs"),
            &mut staying.map(|output| (&output.name, &output.after, output.sensitive)),
        );
    }
    let staying = plan.changes.iter().filter(|change| !change.after.is_null());
    let listed = staying
        .map(|change| {
            (&change.address, Listed { value: &change.after, schema: &change.schema, stored: None, deposed: None })
        })
        .collect::<Vec<_>>();
    write_module(values.field("root_module"), None, &ModuleTree::of(listed.into_iter()));
}

fn write_state(out: &mut String, state: &State) {
    let mut document = Members::object(out);
    document.text("format_version", &"1.0");
    if state.objects.is_empty() && state.outputs.is_empty() {
        return;
    }
    document.text("terraform_version", &TERRAFORM_VERSION);
    let mut values = Members::object(document.field("values"));
    if !state.outputs.is_empty() {
        let mut outputs = state.outputs.iter().map(|(name, output)| (name, &output.value, output.sensitive));
        write_outputs(values.field("outputs"), &mut outputs);
    }
    let listed = state.with_deposed().into_iter().map(|(address, object, deposed)| {
        (address, Listed { value: &object.value, schema: &object.schema, stored: Some(object), deposed })
    });
    write_module(values.field("root_module"), None, &ModuleTree::of(listed));
}

fn write_outputs(out: &mut String, outputs: &mut dyn Iterator<Item = (&Str, &Value, bool)>) {
    let mut all = Members::object(out);
    for (name, value, sensitive) in outputs {
        let mut output = Members::object(all.field(name));
        output.bare("sensitive", &sensitive);
        if value.is_wholly_known() {
            write_type(output.field("type"), &value.ty());
            output.value("value", value);
        }
    }
}

fn write_module(out: &mut String, address: Option<&str>, tree: &ModuleTree<Listed>) {
    let mut module = Members::object(out);
    if !tree.objects.is_empty() {
        let mut list = Members::array(module.field("resources"));
        tree.objects.iter().for_each(|(address, listed)| write_object(list.item(), address, listed));
    }
    address.inspect(|address| module.text("address", address));
    if !tree.children.is_empty() {
        let mut list = Members::array(module.field("child_modules"));
        tree.children.iter().for_each(|(address, child)| write_module(list.item(), Some(address), child));
    }
}

fn write_object(out: &mut String, address: &InstanceAddress, listed: &Listed) {
    let mut object = Members::object(out);
    object.text("address", address);
    write_identity(&mut object, address, listed.schema);
    object.bare("schema_version", &listed.schema.version);
    object.value("values", listed.value);
    write_flags(object.field("sensitive_values"), listed.value, Flag::Sensitive);
    let Some(stored) = listed.stored else { return };
    if !stored.dependencies.is_empty() {
        let mut list = Members::array(object.field("depends_on"));
        stored.dependencies.iter().for_each(|name| write_string(list.item(), name));
    }
    if stored.tainted {
        object.bare("tainted", &true);
    }
    listed.deposed.inspect(|key| object.text("deposed_key", key));
}

fn write_identity(object: &mut Members, address: &InstanceAddress, schema: &Schema) {
    let resource = address.resource();
    object.text("mode", &if resource.mode == Mode::Data { "data" } else { "managed" });
    object.text("type", &resource.kind);
    object.text("name", &resource.name);
    address.key.to_value().inspect(|key| object.value("index", key));
    object.text("provider_name", &schema.provider);
}

fn write_change(out: &mut String, change: &Change, deposed: Option<&Str>) {
    let mut entry = Members::object(out);
    entry.text("address", &change.address);
    change.previous_address.as_ref().inspect(|previous| entry.text("previous_address", previous));
    if !change.address.module().is_root() {
        entry.text("module_address", change.address.module());
    }
    write_identity(&mut entry, &change.address, &change.schema);
    deposed.inspect(|key| entry.text("deposed", key));
    let mut facts = Members::object(entry.field("change"));
    write_transition(&mut facts, change.action, &change.before, &change.after, "{}");
    write_flags(facts.field("before_sensitive"), &change.before, Flag::Sensitive);
    write_flags(facts.field("after_sensitive"), &change.after, Flag::Sensitive);
    if !change.replace_paths.is_empty() {
        let mut paths = Members::array(facts.field("replace_paths"));
        for path in &change.replace_paths {
            write_value(paths.item(), &Value::tuple(path.iter().map(PathStep::to_value).collect::<Vec<_>>()));
        }
    }
    change.importing.iter().for_each(|importing| Members::object(facts.field("importing")).text("id", &importing.id));
    drop(facts);
    change.reason.inspect(|reason| entry.text("action_reason", &reason_name(*reason)));
    if change.may_replace {
        entry.bare("may_replace", &true);
    }
}

fn write_output_change(out: &mut String, output: &OutputChange) {
    let mut facts = Members::object(out);
    write_transition(&mut facts, output.action, &output.before, &output.after, "false");
    facts.bare("before_sensitive", &output.sensitive);
    facts.bare("after_sensitive", &output.sensitive);
}

fn write_transition(facts: &mut Members, action: Action, before: &Value, after: &Value, all_known: &str) {
    facts.value("actions", &Value::tuple(action_name(action).split(',').map(Value::string).collect::<Vec<_>>()));
    facts.value("before", before);
    if after.is_known() {
        facts.value("after", after);
    }
    match after.is_wholly_known() {
        true => facts.bare("after_unknown", &all_known),
        false => write_flags(facts.field("after_unknown"), after, Flag::Unknown),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flag {
    Unknown,
    Sensitive,
}

/// The shape of `value` with `true` wherever the flag holds. Objects leave out what would be `false`.
fn write_flags(out: &mut String, value: &Value, flag: Flag) {
    if let Some(word) = flag_word(value, flag) {
        out.push_str(word);
    } else if let Some(items) = value.items() {
        let mut array = Members::array(out);
        items.iter().for_each(|item| write_flags(array.item(), item, flag));
    } else {
        let mut object = Members::object(out);
        for (key, entry) in value.entries().unwrap_or(&[]) {
            if flag_word(entry, flag) != Some("false") {
                write_flags(object.field(key), entry, flag);
            }
        }
    }
}

/// None for a collection whose parts must be asked.
fn flag_word(value: &Value, flag: Flag) -> Option<&'static str> {
    let holds = if flag == Flag::Unknown { !value.is_known() } else { value.is_sensitive() };
    match value.as_unknown().map(|unknown| &unknown.ty) {
        _ if holds => Some("true"),
        Some(Type::List(_) | Type::Set(_) | Type::Tuple(_)) => Some("[]"),
        Some(Type::Map(_) | Type::Object(_)) => Some("{}"),
        _ => value.size().is_none().then_some("false"),
    }
}
