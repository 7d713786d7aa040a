//! `state list`, `show`, `rm`, `pull` and `push`; `taint` and `untaint`.

use std::collections::BTreeSet;

use super::arguments::{Arguments, address, instance_address};
use super::opening::{Reads, check_configuration, open_state, require_state};
use super::run::{Context, Step, Stop};
use crate::address::{Endpoint, InstanceAddress, Key, Mode};
use crate::base::{Diagnostic, Message};
use crate::msg;
use crate::render::object_text;
use crate::state::State;
use crate::workspace::read_state;

pub(super) fn matching<'a>(state: &'a State, filter: &'a Endpoint) -> impl Iterator<Item = &'a InstanceAddress> {
    state.objects.keys().filter(|address| filter.contains(address))
}

pub(super) fn not_in_state(address: &dyn std::fmt::Display) -> Message {
    msg!(
        "The state holds nothing at `{address}`. `terraform state list` shows what it holds.",
        address = address.to_string()
    )
}

pub(super) fn list(run: &mut Context, arguments: &Arguments) -> Step {
    require_state(run, arguments, Reads::Root)?;
    let state = &run.workspace.state;
    let all = state.objects.keys().chain(state.stranded.keys());
    let mut listed = all.filter(|_| arguments.operands.is_empty()).cloned().collect::<Vec<_>>();
    listed.sort();
    for text in arguments.operands {
        let Some(filter) = run.ran.diagnostics.ok(address(text)) else { continue };
        let before = listed.len();
        listed.extend(matching(state, &filter).cloned());
        if listed.len() == before {
            let title = match &filter.resource {
                None => "Unknown module",
                Some((_, Key::None)) => "Unknown resource",
                Some(_) => "Unknown resource instance",
            };
            run.ran.diagnostics.push(Diagnostic::error(title, not_in_state(&filter)));
        }
    }
    if let Some(id) = arguments.value("id") {
        listed.retain(|address| {
            state
                .objects
                .get(address)
                .and_then(|object| object.value.get("id")?.as_str())
                .is_some_and(|own| **own == *id)
        });
    }
    run.stop_at_errors()?;
    listed.iter().for_each(|address| run.print(&address.to_string()));
    Ok(())
}

pub(super) fn show(run: &mut Context, arguments: &Arguments) -> Step {
    let address =
        instance_address(&arguments.operands[0]).map_err(|problem| Stop::Complaint(problem.detail.clone()))?;
    require_state(run, arguments, Reads::Modules)?;
    let object = run.workspace.state.objects.get(&address).ok_or_else(|| Stop::Complaint(not_in_state(&address)))?;
    run.print(&object_text(&address, object));
    Ok(())
}

pub(super) fn remove(run: &mut Context, arguments: &Arguments) -> Step {
    require_state(run, arguments, Reads::Everything)?;
    let mut removed = BTreeSet::new();
    for text in arguments.operands {
        let Some(filter) = run.ran.diagnostics.ok(address(text)) else { continue };
        removed.extend(matching(&run.workspace.state, &filter).cloned());
    }
    run.stop_at_errors()?;
    if arguments.is_on("dry-run") {
        removed.iter().for_each(|address| run.print(&format!("Would remove {address}")));
        run.print(if removed.is_empty() { "Would have removed nothing." } else { "" });
        return Ok(());
    }
    if removed.is_empty() {
        return Err(Diagnostic::error("Invalid target address", not_in_state(&arguments.operands.join(" "))).into());
    }
    for address in removed.iter() {
        run.workspace.state.objects.remove(address);
        run.print(&format!("Removed {address}"));
    }
    run.workspace.state.serial += 1;
    run.print(&format!("Successfully removed {} resource instance(s).", removed.len()));
    Ok(())
}

pub(super) fn pull(run: &mut Context, arguments: &Arguments) -> Step {
    open_state(run, arguments, Reads::Everything)?;
    run.print(&run.workspace.state_file().unwrap_or_default());
    Ok(())
}

pub(super) fn push(run: &mut Context, arguments: &Arguments) -> Step {
    let path = &arguments.operands[0];
    let text = if path == "-" {
        Some(run.invocation.stdin.into())
    } else {
        run.workspace.read_file(&run.workspace.files.locate(path))
    };
    let pushed = read_state(&text.ok_or_else(|| Stop::Complaint(msg!("There is no file `{path}`.", path)))?)?;
    check_configuration(run, arguments, Reads::Everything)?;
    let current = &run.workspace.state;
    let (serial, is_empty) = (current.serial, current.objects.is_empty() && current.outputs.is_empty());
    let is_same = pushed.to_file() == current.to_file();
    let objection = match pushed.lineage() == current.lineage() {
        false => Some(msg!("The state in `{path}` has another lineage than the current one.", path)),
        true if pushed.serial < serial => Some(msg!("The state in `{path}` is older than the current one.", path)),
        true if pushed.serial == serial && !is_same => {
            Some(msg!("The state in `{path}` differs from the current one, but has the same `serial`.", path))
        }
        true => None,
    };
    if let Some(objection) = objection.filter(|_| !is_empty && !arguments.is_on("force")) {
        return Err(Stop::Complaint(objection.then(msg!("Add `-force` to use it anyway."))));
    }
    if !is_same {
        let state_path = run.workspace.state_path().to_string();
        run.workspace.remove_file(&state_path);
        run.workspace.state = State { serial: pushed.serial.max(serial) + 1, ..pushed };
    }
    Ok(())
}

pub(super) fn taint(run: &mut Context, arguments: &Arguments) -> Step {
    set_tainted(run, arguments, true)
}

pub(super) fn untaint(run: &mut Context, arguments: &Arguments) -> Step {
    set_tainted(run, arguments, false)
}

fn set_tainted(run: &mut Context, arguments: &Arguments, tainted: bool) -> Step {
    open_state(run, arguments, if tainted { Reads::Everything } else { Reads::Root })?;
    let address = instance_address(&arguments.operands[0])?;
    if address.resource().mode == Mode::Data {
        return Err(Stop::Complaint(msg!("A data source is only read, so it can't be replaced.")));
    }
    let Some(object) = run.workspace.state.objects.get_mut(&address) else {
        let title = "No such resource instance";
        if !arguments.is_on("allow-missing") {
            return Err(Diagnostic::error(title, not_in_state(&address)).into());
        }
        run.ran.diagnostics.push(Diagnostic::warning(title, not_in_state(&address)));
        return Ok(());
    };
    if std::mem::replace(&mut object.tainted, tainted) != tainted {
        run.workspace.state.serial += 1;
    } else if !tainted {
        let detail = msg!("`{address}` is not tainted, so there is nothing to undo.", address);
        return Err(Diagnostic::error("Resource instance is not tainted", detail).into());
    }
    let done = if tainted { "marked as tainted" } else { "successfully untainted" };
    run.print(&format!("Resource instance {address} has been {done}."));
    Ok(())
}
