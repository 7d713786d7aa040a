//! `-json` on `plan` and `apply`: one JSON object a line.

use serde_json::{Value as Json, json};

use super::progress::{apply_summary, plan_summary, report_lines};
use crate::address::InstanceAddress;
use crate::config::TERRAFORM_VERSION;
use crate::functions::Instant;
use crate::plan::{Action, Change, Counts, Plan, PlanMode, Progress, Reason, Report};
use crate::providers::provider_name;
use crate::state::State;
use crate::value::json::encode;
use crate::value::json_document::write_type;

pub struct Events {
    /// Unix seconds.
    pub now: i64,
}

fn parsed(text: &str) -> Json {
    serde_json::from_str(text).unwrap_or_default()
}

fn resource(address: &InstanceAddress) -> Json {
    let own = address.resource();
    json!({
        "addr": address.to_string(),
        "module": address.module().to_string(),
        "resource": format!("{own}{}", address.key),
        "implied_provider": provider_name(&own.kind),
        "resource_type": &*own.kind,
        "resource_name": &*own.name,
        "resource_key": address.key.to_value().map(|key| parsed(&encode(&key))),
    })
}

fn action_name(action: Action) -> &'static str {
    match action {
        Action::NoOp => "noop",
        Action::Create => "create",
        Action::Read => "read",
        Action::Update => "update",
        Action::DeleteThenCreate | Action::CreateThenDelete => "replace",
        Action::Delete => "delete",
        Action::Forget => "remove",
    }
}

fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::ReplaceBecauseTainted => "tainted",
        Reason::ReplaceBecauseCannotUpdate => "cannot_update",
        Reason::ReplaceByRequest => "requested",
        Reason::ReplaceByTriggers => "replace_triggered_by",
        other => super::json::reason_name(other),
    }
}

fn change_fields(change: &Change) -> Json {
    let action = match change.action {
        Action::NoOp if change.importing.is_some() => "import",
        Action::NoOp if change.previous_address.is_some() => "move",
        action => action_name(action),
    };
    let mut fields = json!({ "resource": resource(&change.address), "action": action });
    change.previous_address.iter().for_each(|previous| fields["previous_resource"] = resource(previous));
    change.reason.iter().for_each(|reason| fields["reason"] = reason_name(*reason).into());
    change.importing.iter().for_each(|importing| fields["importing"] = json!({ "id": &*importing.id }));
    fields
}

impl Events {
    /// `fields` is an object.
    pub fn line(&self, level: &str, message: &str, kind: &str, mut fields: Json) -> String {
        let timestamp = Instant::utc(self.now).to_string().replace('Z', ".000000Z");
        let common = [
            ("@level", level),
            ("@message", message),
            ("@module", "terraform.ui"),
            ("@timestamp", &timestamp),
            ("type", kind),
        ];
        common.into_iter().for_each(|(name, text)| fields[name] = text.into());
        format!("{fields}\n")
    }

    fn info(&self, message: &str, kind: &str, fields: Json) -> String {
        self.line("info", message, kind, fields)
    }

    pub fn version(&self) -> String {
        self.info(
            &format!("Terraform {TERRAFORM_VERSION}"),
            "version",
            json!({ "terraform": TERRAFORM_VERSION, "ui": "1.3" }),
        )
    }

    pub fn changes(&self, plan: &Plan) -> String {
        let mut out = String::new();
        for change in &plan.drift {
            let message = format!("{}: Drift detected ({})", change.address, action_name(change.action));
            out += &self.info(&message, "resource_drift", json!({ "change": change_fields(change) }));
        }
        for change in &plan.changes {
            let deposed = change.deposed.iter().map(|old| change_fields(&change.of_deposed(old)));
            for fields in [change_fields(change)].into_iter().chain(deposed).filter(|fields| fields["action"] != "noop")
            {
                let message = format!("{}: Plan to {}", change.address, fields["action"].as_str().unwrap_or_default());
                out += &self.info(&message, "planned_change", json!({ "change": fields }));
            }
        }
        out
    }

    pub fn plan(&self, plan: &Plan) -> String {
        let out = self.changes(plan) + &self.summary(&plan_summary(plan.counts()), plan.counts(), "plan");
        let outputs = plan.outputs.iter().map(|output| {
            (output.name.to_string(), json!({ "sensitive": output.sensitive, "action": action_name(output.action) }))
        });
        if plan.outputs.is_empty() { out } else { out + &self.outputs(outputs.collect()) }
    }

    pub fn progress(&self, report: &Report) -> String {
        let (mut hook, lines) = (json!({ "resource": resource(&report.address) }), report_lines(report));
        let kind = match &report.progress {
            Progress::Started(action, id) | Progress::Completed(action, id) => {
                hook["action"] = action_name(*action).into();
                if let Some(id) = id {
                    (hook["id_key"], hook["id_value"]) = ("id".into(), (**id).into());
                }
                if let Progress::Started(..) = report.progress {
                    "apply_start"
                } else {
                    hook["elapsed_seconds"] = 0.into();
                    "apply_complete"
                }
            }
            Progress::Provisioned(provisioner, said) => {
                hook["provisioner"] = (**provisioner).into();
                let mut out = self.info(&lines[0], "provision_start", json!({ "hook": hook }));
                for (line, output) in lines[1..].iter().zip(said) {
                    let mut hook = hook.clone();
                    hook["output"] = output.as_str().into();
                    out += &self.info(line, "provision_progress", json!({ "hook": hook }));
                }
                let message = format!("{}: ({provisioner}) Provisioning complete", report.address);
                return out + &self.info(&message, "provision_complete", json!({ "hook": hook }));
            }
            Progress::Imported(_) | Progress::Invoked(_) => return String::new(),
        };
        self.info(&lines[0], kind, json!({ "hook": hook }))
    }

    pub fn applied(&self, counts: Counts, mode: PlanMode, state: &State) -> String {
        let operation = if mode == PlanMode::Destroy { "destroy" } else { "apply" };
        let outputs = state.outputs.iter().map(|(name, output)| {
            let mut ty = String::new();
            write_type(&mut ty, &output.value.ty());
            let mut fields = json!({ "sensitive": output.sensitive, "type": parsed(&ty) });
            if !output.sensitive {
                fields["value"] = parsed(&encode(&output.value));
            }
            (name.to_string(), fields)
        });
        self.summary(apply_summary(counts, mode).trim(), counts, operation) + &self.outputs(outputs.collect())
    }

    fn summary(
        &self,
        message: &str,
        Counts { add, change, destroy, import, invoke }: Counts,
        operation: &str,
    ) -> String {
        let changes = json!({ "add": add, "change": change, "import": import, "remove": destroy, "action_invocation": invoke, "operation": operation });
        self.info(message, "change_summary", json!({ "changes": changes }))
    }

    fn outputs(&self, outputs: serde_json::Map<String, Json>) -> String {
        self.info(&format!("Outputs: {}", outputs.len()), "outputs", json!({ "outputs": outputs }))
    }
}
