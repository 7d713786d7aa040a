//! `workspace list`, `show`, `new`, `select` and `delete`.

use super::arguments::Arguments;
use super::opening::{Reads, check_configuration};
use super::run::{Context, Step, Stop};
use crate::address::Mode;
use crate::base::{Diagnostic, closest};
use crate::config::{DEFAULT_WORKSPACE, LocalBackend};
use crate::msg;
use crate::workspace::{forced_workspace, is_workspace_name, read_state};

pub(super) fn show(run: &mut Context, _: &Arguments) -> Step {
    run.print(&run.workspace.name().clone());
    Ok(())
}

pub(super) fn list(run: &mut Context, arguments: &Arguments) -> Step {
    check_configuration(run, arguments, Reads::Root)?;
    for name in run.workspace.names() {
        run.print(&format!("{} {name}", if name == **run.workspace.name() { '*' } else { ' ' }));
    }
    if is_overridden(run) {
        run.print("\nTF_WORKSPACE decides which workspace is in use.");
    }
    Ok(())
}

pub(super) fn new(run: &mut Context, arguments: &Arguments) -> Step {
    let name = named(run, arguments)?;
    match is_overridden(run) {
        true if name != &**run.workspace.name() => return Err(overridden()),
        true if !run.workspace.has_state() && name != DEFAULT_WORKSPACE => {}
        _ if exists(run, name) => return Err(Stop::Complaint(msg!("The workspace `{name}` exists already.", name))),
        _ => {}
    }
    let copy = |path: &str| {
        let text = run.workspace.read_file(&run.workspace.files.locate(path));
        Ok::<_, Stop>(read_state(&text.ok_or_else(|| Stop::Complaint(msg!("There is no file `{path}`.", path)))?)?)
    };
    let state = arguments.value("state").map(copy).transpose()?;
    run.workspace.select(name);
    run.workspace.state = state.unwrap_or_default();
    run.print(&format!("Created and switched to workspace \"{name}\"!"));
    Ok(())
}

pub(super) fn select(run: &mut Context, arguments: &Arguments) -> Step {
    let name = named(run, arguments)?;
    if is_overridden(run) {
        return Err(overridden());
    }
    if !exists(run, name) {
        return if arguments.is_on("or-create") { new(run, arguments) } else { Err(missing(run, name)) };
    }
    run.workspace.select(name);
    run.print(&format!("Switched to workspace \"{name}\"."));
    Ok(())
}

pub(super) fn delete(run: &mut Context, arguments: &Arguments) -> Step {
    let name = named(run, arguments)?;
    if !exists(run, name) {
        return Err(missing(run, name));
    }
    if name == DEFAULT_WORKSPACE || name == &**run.workspace.name() {
        return Err(Stop::Complaint(msg!("Neither `default` nor the workspace that is in use can be deleted.")));
    }
    let path = LocalBackend::configured(&run.workspace.files).state_path(name);
    let state = read_state(&run.workspace.read_file(&path).unwrap_or_default())?;
    if state.objects.keys().any(|address| address.resource().mode == Mode::Managed) && !arguments.is_on("force") {
        let detail =
            msg!("Terraform would lose track of the objects in `{name}`. Destroy them first, or add `-force`.", name);
        return Err(Diagnostic::error("Workspace is not empty", detail).into());
    }
    let folder = crate::base::folder_of(&path);
    for path in run.workspace.files.below(folder).map(String::from).collect::<Vec<_>>() {
        run.workspace.remove_file(&path);
    }
    run.print(&format!("Deleted workspace \"{name}\"!"));
    Ok(())
}

fn named<'a>(run: &mut Context, arguments: &Arguments<'a>) -> Step<&'a str> {
    check_configuration(run, arguments, Reads::Root)?;
    let name = Some(arguments.operands[0].as_str()).filter(|name| is_workspace_name(name));
    name.ok_or_else(|| Stop::Complaint(msg!("A workspace's name holds only letters, digits, dashes and underscores.")))
}

fn exists(run: &Context, name: &str) -> bool {
    run.workspace.names().iter().any(|known| known == name)
}

fn missing(run: &Context, name: &str) -> Stop {
    let complaint = msg!("There is no workspace `{name}`. `terraform workspace new {name}` creates it.", name);
    Stop::Complaint(complaint.suggesting(closest(name, run.workspace.names().iter().map(String::as_str))))
}

fn is_overridden(run: &Context) -> bool {
    forced_workspace(run.invocation.env).is_some()
}

fn overridden() -> Stop {
    Stop::Complaint(msg!("`TF_WORKSPACE` decides which workspace is in use. Unset it first."))
}
