//! What `apply` and `refresh` print as they go, and the closing counts.

use crate::address::{InstanceAddress, Mode};
use crate::base::Str;
use crate::plan::{Action, Counts, PlanMode, Progress, Report, shown_id};
use crate::value::Value;

pub fn apply_log(reports: &[Report]) -> String {
    reports.iter().flat_map(report_lines).map(|line| line + "\n").collect()
}

pub(super) fn report_lines(Report { address, progress }: &Report) -> Vec<String> {
    let words = |action: &Action| match action {
        Action::Read => ("Reading", "Read"),
        Action::Update => ("Modifying", "Modifications"),
        Action::Delete => ("Destroying", "Destruction"),
        _ => ("Creating", "Creation"),
    };
    match progress {
        Progress::Started(action, id) => vec![format!("{address}: {}...{}", words(action).0, id_note(id))],
        Progress::Completed(action, id) => {
            vec![format!("{address}: {} complete after 0s{}", words(action).1, id_note(id))]
        }
        Progress::Imported(id) => {
            vec![format!("{address}: Importing... [id={id}]"), format!("{address}: Import complete [id={id}]")]
        }
        Progress::Provisioned(kind, lines) => {
            let lines = lines.iter().map(|line| format!("{address} ({kind}): {line}"));
            [format!("{address}: Provisioning with '{kind}'...")].into_iter().chain(lines).collect()
        }
        Progress::Invoked(trigger) => vec![format!("{address}: Would be invoked (triggered by {trigger})")],
    }
}

fn id_note(id: &Option<Str>) -> String {
    id.as_ref().map(|id| format!(" [id={id}]")).unwrap_or_default()
}

pub fn refresh_log(objects: &[(&InstanceAddress, &Value)]) -> String {
    let line =
        |(address, value): &(&InstanceAddress, &Value)| match (address.resource().mode, id_note(&shown_id(value))) {
            (Mode::Data, id) => format!("{address}: Reading...\n{address}: Read complete after 0s{id}\n"),
            (_, id) => format!("{address}: Refreshing state...{id}\n"),
        };
    objects.iter().map(line).collect()
}

/// A count that Terraform mentions only if it is not zero.
fn if_any(before: &str, count: usize, after: &str) -> String {
    if count == 0 { String::new() } else { format!("{before}{count}{after}") }
}

pub fn plan_summary(Counts { add, change, destroy, import, invoke }: Counts) -> String {
    let (import, invoke) = (if_any("", import, " to import, "), if_any(" Actions: ", invoke, " to invoke."));
    format!("Plan: {import}{add} to add, {change} to change, {destroy} to destroy.{invoke}")
}

pub fn apply_summary(Counts { add, change, destroy, import, invoke }: Counts, mode: PlanMode) -> String {
    let (import, invoke) = (if_any("", import, " imported, "), if_any(" Actions: ", invoke, " invoked."));
    match mode {
        PlanMode::Destroy => format!("Destroy complete! Resources: {destroy} destroyed.\n"),
        _ => {
            format!("Apply complete! Resources: {import}{add} added, {change} changed, {destroy} destroyed.{invoke}\n")
        }
    }
}
