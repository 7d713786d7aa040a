//! What `terraform apply` prints as it goes, and when it is done.

use std::fmt::Write;

use crate::address::InstanceAddress;
use crate::plan::{Action, Counts, PlanMode};
use crate::state::State;

/// Two lines for each step taken. `state` is the state afterwards.
pub fn apply_log(done: &[(InstanceAddress, Action)], state: &State) -> String {
    const CREATE: (&str, &str) = ("Creating", "Creation");
    const DESTROY: (&str, &str) = ("Destroying", "Destruction");
    let mut out = String::new();
    for (address, action) in done {
        let steps: &[(&str, &str)] = match action {
            Action::NoOp | Action::Forget => &[],
            Action::Create => &[CREATE],
            Action::Read => &[("Reading", "Read")],
            Action::Update => &[("Modifying", "Modifications")],
            Action::Delete => &[DESTROY],
            Action::DeleteThenCreate => &[DESTROY, CREATE],
            Action::CreateThenDelete => &[CREATE, DESTROY],
        };
        let id = state.objects.get(address).and_then(|object| object.value.get("id")).filter(|id| !id.is_sensitive());
        let address = address.to_string();
        for step @ (doing, done) in steps {
            let _ = write!(out, "{address}: {doing}...\n{address}: {done} complete after 0s");
            if let Some(id) = id.and_then(|id| id.as_str()).filter(|_| *step != DESTROY) {
                let _ = write!(out, " [id={id}]");
            }
            out.push('\n');
        }
    }
    out
}

pub fn apply_summary(Counts { add, change, destroy }: Counts, mode: PlanMode) -> String {
    match mode {
        PlanMode::Destroy => format!("Destroy complete! Resources: {destroy} destroyed.\n"),
        _ => format!("Apply complete! Resources: {add} added, {change} changed, {destroy} destroyed.\n"),
    }
}
