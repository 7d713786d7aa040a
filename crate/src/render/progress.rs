//! What `apply` and `refresh` print as they go, and when they are done.

use std::fmt::Write;

use crate::address::{InstanceAddress, Mode};
use crate::plan::{Action, Counts, PlanMode};
use crate::state::State;
use crate::value::Value;

/// What a step is called while it goes on, and when it is complete.
type Words = (&'static str, &'static str);

const CREATE: Words = ("Creating", "Creation");
const READ: Words = ("Reading", "Read");
const DESTROY: Words = ("Destroying", "Destruction");

/// Two lines for each step taken. `state` is the state afterwards.
pub fn apply_log(done: &[(InstanceAddress, Action)], state: &State) -> String {
    let mut out = String::new();
    for (address, action) in done {
        let steps: &[Words] = match action {
            Action::NoOp | Action::Forget => &[],
            Action::Create => &[CREATE],
            Action::Read => &[READ],
            Action::Update => &[("Modifying", "Modifications")],
            Action::Delete => &[DESTROY],
            Action::DeleteThenCreate => &[DESTROY, CREATE],
            Action::CreateThenDelete => &[CREATE, DESTROY],
        };
        let value = state.objects.get(address).map(|object| &object.value);
        for step in steps {
            write_step(&mut out, address, *step, value.filter(|_| *step != DESTROY));
        }
    }
    out
}

pub fn refresh_log(objects: &[(&InstanceAddress, &Value)]) -> String {
    let mut out = String::new();
    for (address, value) in objects {
        if address.resource().mode == Mode::Data {
            write_step(&mut out, address, READ, Some(value));
        } else {
            let _ = write!(out, "{address}: Refreshing state...");
            end_with_id(&mut out, Some(value));
        }
    }
    out
}

fn write_step(out: &mut String, address: &InstanceAddress, (doing, done): Words, value: Option<&Value>) {
    let _ = write!(out, "{address}: {doing}...\n{address}: {done} complete after 0s");
    end_with_id(out, value);
}

fn end_with_id(out: &mut String, object: Option<&Value>) {
    if let Some(id) = object.and_then(|object| object.get("id").filter(|id| !id.is_sensitive())?.as_str()) {
        let _ = write!(out, " [id={id}]");
    }
    out.push('\n');
}

pub fn apply_summary(Counts { add, change, destroy }: Counts, mode: PlanMode) -> String {
    match mode {
        PlanMode::Destroy => format!("Destroy complete! Resources: {destroy} destroyed.\n"),
        _ => format!("Apply complete! Resources: {add} added, {change} changed, {destroy} destroyed.\n"),
    }
}
