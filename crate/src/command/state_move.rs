//! `state mv`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::arguments::{Arguments, address};
use super::opening::{Reads, require_state};
use super::run::{Context, Step, Stop};
use super::state::{matching, not_in_state};
use crate::address::{Endpoint, InstanceAddress, Key, Mode, ModuleInstance, ResourceAddress};
use crate::base::{Diagnostic, Diagnostics, Message};
use crate::msg;
use crate::state::State;
use crate::value::Quoted;

type Moves = Vec<(InstanceAddress, InstanceAddress)>;

pub(super) fn state_move(run: &mut Context, arguments: &Arguments) -> Step {
    require_state(run, arguments, Reads::Everything)?;
    let (from, to) = (address(&arguments.operands[0])?, address(&arguments.operands[1])?);
    let state = &run.workspace.state;
    let moves = match from.instance() {
        Some(source) => resource_moves(state, &from, &source, &to, &mut run.ran.diagnostics)?,
        None => module_moves(state, &from, &to)?,
    };
    run.stop_at_errors()?;
    let route = format!("{} to {}", Quoted(&from.to_string()), Quoted(&to.to_string()));
    if arguments.is_on("dry-run") {
        run.print(&format!("Would move {route}"));
        return Ok(());
    }
    carry_out(&mut run.workspace.state, moves);
    run.print(&format!("Move {route}\nSuccessfully moved 1 object(s)."));
    Ok(())
}

/// What is wrong with a request of the right form goes to `problems`, all of it.
fn resource_moves(
    state: &State,
    from: &Endpoint,
    source: &InstanceAddress,
    to: &Endpoint,
    problems: &mut Diagnostics,
) -> Result<Moves, Diagnostic> {
    let found = matching(state, from).cloned().collect::<Vec<_>>();
    if found.is_empty() && source.key == Key::None {
        return Err(bad_source(from));
    }
    // Without a key, an address means the whole resource, unless that has just one instance and no key.
    let is_whole = source.key == Key::None && found.iter().any(|address| address.key != Key::None);
    let target = to.instance().ok_or_else(unlike_kinds)?;
    if is_whole && target.key != Key::None {
        return Err(bad_target(msg!(
            "`{from}` names all of a resource's instances, so the destination can't have a key.",
            from
        )));
    }
    let (old, new) = (source.resource(), target.resource());
    if old.mode != new.mode || old.kind != new.kind {
        let kind = if old.mode == Mode::Data { format!("data.{}", old.kind) } else { old.kind.to_string() };
        let detail = msg!("A move keeps the type, so the destination must be a `{kind}` too.", kind);
        problems.push(Diagnostic::error("Invalid state move request", detail));
    }
    if if is_whole { matching(state, to).next().is_some() } else { state.objects.contains_key(&target) } {
        problems.push(bad_target(occupied(to)));
    }
    if found.is_empty() {
        problems.push(bad_source(from));
    }
    let moved = |old: &InstanceAddress| InstanceAddress {
        key: if is_whole { old.key.clone() } else { target.key.clone() },
        ..target.clone()
    };
    Ok(found.iter().map(|old| (old.clone(), moved(old))).collect())
}

fn module_moves(state: &State, from: &Endpoint, to: &Endpoint) -> Step<Moves> {
    let inside = |module: &ModuleInstance| -> Vec<_> {
        state.objects.keys().filter(|address| address.module().0.starts_with(&module.0)).cloned().collect()
    };
    let found = inside(&from.module);
    if found.is_empty() {
        return Err(bad_source(from).into());
    }
    if to.resource.is_some() {
        return Err(unlike_kinds().into());
    }
    let moved = |old: &InstanceAddress| {
        let module = ModuleInstance(
            to.module.0.iter().chain(&old.module().0[from.module.0.len()..]).cloned().collect::<Vec<_>>().into(),
        );
        InstanceAddress {
            block: Rc::new(ResourceAddress { module, resource: old.resource().clone() }),
            key: old.key.clone(),
        }
    };
    let moves: Moves = found.iter().map(|old| (old.clone(), moved(old))).collect();
    let taken: BTreeSet<_> = inside(&to.module).into_iter().map(|address| address.module().clone()).collect();
    if moves.iter().any(|(_, new)| taken.contains(new.module())) {
        return Err(Stop::Complaint(occupied(to)));
    }
    Ok(moves)
}

/// Objects that depended on a moved block forget their dependencies until the next apply.
fn carry_out(state: &mut State, moves: Moves) {
    let block_name = |address: &InstanceAddress| {
        let calls: String = address.module().0.iter().map(|step| format!("module.{}.", step.name)).collect();
        format!("{calls}{}", address.resource())
    };
    let moved_blocks: BTreeSet<String> = moves.iter().map(|(old, _)| block_name(old)).collect();
    let taken = moves.into_iter().filter_map(|(old, new)| Some((new, state.objects.remove(&old)?))).collect::<Vec<_>>();
    state.objects.extend(taken);
    for (_, object) in state.objects.iter_mut() {
        if object.dependencies.iter().any(|name| moved_blocks.contains(&**name)) {
            object.dependencies = Rc::default();
        }
    }
    state.serial += 1;
}

fn occupied(to: &Endpoint) -> Message {
    msg!("The state already holds something at `{to}`. Move that away first.", to)
}

fn unlike_kinds() -> Diagnostic {
    bad_target(msg!("The source and the destination must both name resources, or both name modules."))
}

fn bad_source(from: &Endpoint) -> Diagnostic {
    Diagnostic::error("Invalid source address", not_in_state(from))
}

fn bad_target(detail: Message) -> Diagnostic {
    Diagnostic::error("Invalid target address", detail)
}
