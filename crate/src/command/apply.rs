//! `apply`, `destroy` and `refresh`.

use std::rc::Rc;

use super::arguments::Arguments;
use super::opening::{Reads, open_state};
use super::output::{no_plan, saved_plan};
use super::plan::{is_applicable, make};
use super::run::{Context, Step, Stop};
use crate::address::Mode;
use crate::base::{Code, Diagnostic, Diagnostics};
use crate::config::{Assignments, Config, Given, RootValues, ValueSource, Variable};
use crate::engine::{PlanOptions, consulted, refreshed_state};
use crate::msg;
use crate::plan::PlanMode;
use crate::render::{apply_log, apply_summary, outputs_text, refresh_log};
use crate::workspace::Planned;

pub(super) fn apply(run: &mut Context, arguments: &Arguments) -> Step {
    run.stream_if(arguments.is_on("json"));
    match arguments.operands.first() {
        Some(path) => apply_saved(run, arguments, path),
        None => plan_and_apply(run, arguments, PlanMode::Normal),
    }
}

pub(super) fn destroy(run: &mut Context, arguments: &Arguments) -> Step {
    run.stream_if(arguments.is_on("json"));
    if let Some(path) = arguments.operands.first() {
        saved_plan(run, path).ok_or_else(|| not_a_plan(path))?;
        let detail = msg!("A saved plan is carried out with `terraform apply {path}`, even one that destroys.", path);
        return Err(Diagnostic::error("Destroy can't be called with a plan file", detail).into());
    }
    if arguments.is_on("destroy") || arguments.is_on("refresh-only") {
        let detail = msg!("`terraform destroy` takes neither `-destroy` nor `-refresh-only`.");
        return Err(Diagnostic::error("Invalid mode option", detail).into());
    }
    plan_and_apply(run, arguments, PlanMode::Destroy)
}

pub(super) fn refresh(run: &mut Context, arguments: &Arguments) -> Step {
    // The options that choose a mode are checked, and then ignored.
    let options =
        PlanOptions { targets: arguments.plan_options()?.targets, is_for_refresh: true, ..Default::default() };
    let planned = make(run, arguments, options)?;
    let outcome = planned.outcome.as_ref().ok_or(Stop::Failed)?;
    let plan = outcome.plan.as_ref().ok_or(Stop::Failed)?;
    if !run.workspace.state.objects.keys().any(|address| address.resource().mode == Mode::Managed) {
        let detail =
            msg!("The state holds no resources, so there is nothing to refresh. `terraform apply` creates them.");
        run.ran.diagnostics.push(Diagnostic::warning("Empty or non-existent state", detail));
    }
    if plan.errored {
        return Err(Stop::Failed);
    }
    run.print(&refresh_log(&consulted(&outcome.evaluation, plan, &planned.options.targets)));
    run.workspace.state = refreshed_state(&outcome.evaluation, plan, &run.workspace.state);
    print_outputs(run);
    Ok(())
}

/// `wording` is that of the closing line, which follows the command and not the plan.
fn plan_and_apply(run: &mut Context, arguments: &Arguments, wording: PlanMode) -> Step {
    if run.events.is_some() && !arguments.is_on("auto-approve") {
        let detail = msg!("With `-json` nothing can be asked. Add `-auto-approve`, or name a saved plan.");
        return Err(Diagnostic::error("Plan file or auto-approve required", detail).into());
    }
    let options = arguments.plan_options()?;
    let inputs = arguments.inputs(run);
    let mut unreadable = Diagnostics::default();
    Assignments::collect(&run.workspace.files, &inputs, &run.ran.sources, &mut unreadable);
    if unreadable.has_errors() {
        open_state(run, arguments, Reads::Root)?;
        run.ran.diagnostics.append(unreadable);
        return Err(Stop::Failed);
    }
    let planned = make(run, arguments, options)?;
    let plan = planned.outcome.as_ref().and_then(|outcome| outcome.plan.as_ref()).ok_or(Stop::Failed)?;
    run.print_plan(plan);
    run.stop_at_errors()?;
    if !arguments.is_on("auto-approve") && is_applicable(plan) {
        ask_for_approval(run, plan.mode)?;
    } else {
        // Nobody stops to read them, and the apply checks again.
        let all = std::mem::take(&mut run.ran.diagnostics).into_iter();
        all.filter(|remark| !matches!(remark.code, Some(Code::AssertionFailed | Code::AssertionUnknown)))
            .for_each(|remark| run.ran.diagnostics.push(remark));
    }
    carry_out(run, &planned, planned.values.as_ref().ok_or(Stop::Failed)?, wording)
}

fn ask_for_approval(run: &mut Context, mode: PlanMode) -> Step {
    let (question, refusal) = match mode {
        PlanMode::Normal => ("Do you want to perform these actions?", "Apply cancelled."),
        PlanMode::Destroy => ("Do you really want to destroy all resources?", "Destroy cancelled."),
        PlanMode::RefreshOnly => ("Do you want to record these changes in the state?", "Apply cancelled."),
    };
    let question = format!("\n{question}\n  Only 'yes' will be accepted to approve.\n");
    run.print(&question);
    run.ran.question_bytes = question.len();
    let detail = || msg!("Nothing answered the question. Give `yes` as input, or add `-auto-approve`.");
    let answer = run.ask()?.ok_or_else(|| Diagnostic::error("error asking for approval: EOF", detail()))?;
    if answer.trim_end() != "yes" {
        run.print(&format!("\n{refusal}"));
        return Err(Stop::Failed);
    }
    Ok(())
}

fn carry_out(run: &mut Context, planned: &Rc<Planned>, values: &RootValues, wording: PlanMode) -> Step {
    let plan = planned.outcome.as_ref().and_then(|outcome| outcome.plan.as_ref());
    if plan.is_some_and(|plan| plan.has_changes() && !is_applicable(plan)) {
        let detail =
            msg!("Only outputs would change, in ways that a refresh can't record. Apply without `-refresh-only`.");
        return Err(Diagnostic::error("Cannot apply non-applyable plan", detail).into());
    }
    let applied = run.workspace.apply_with(planned, values, run.invocation.world).ok_or(Stop::Failed)?;
    run.workspace.last_applied = Some(planned.clone());
    if !applied.reports.is_empty() {
        run.print(&format!("\n{}", apply_log(&applied.reports)));
    }
    run.emit(|events| applied.reports.iter().map(|report| events.progress(report)).collect());
    run.ran.diagnostics.append(applied.diagnostics);
    run.stop_at_errors()?;
    run.print(&format!("\n{}", apply_summary(applied.counts, wording)));
    run.emit(|events| events.applied(applied.counts, wording, &applied.state));
    if wording != PlanMode::Destroy {
        print_outputs(run);
    }
    Ok(())
}

fn print_outputs(run: &mut Context) {
    if !run.workspace.state.outputs.is_empty() {
        run.print(&format!("\nOutputs:\n\n{}", outputs_text(&run.workspace.state.outputs)));
    }
}

fn not_a_plan(path: &str) -> Diagnostic {
    Diagnostic::error(&format!("Failed to load \"{path}\" as a plan file"), no_plan(path))
}

fn apply_saved(run: &mut Context, arguments: &Arguments, path: &str) -> Step {
    let planned = saved_plan(run, path).ok_or_else(|| not_a_plan(path))?;
    run.workspace.check_state()?;
    run.ran.sources = planned.sources.clone();
    let (state, here) = (run.workspace.state_file(), run.workspace.name());
    if let Some(Config { workspace, .. }) = planned.config.as_ref().filter(|config| config.workspace != *here) {
        let title = format!(
            "The plan file describes changes to the \"{workspace}\" workspace, but the \"{here}\" workspace is currently in use."
        );
        return Err(
            Diagnostic::error(&title, msg!("Run `terraform workspace select {workspace}` first.", workspace)).into()
        );
    }
    if run.workspace.saved_plans.get(&run.workspace.files.locate(path)).is_some_and(|saved| saved.state != state) {
        let detail = msg!("The state has changed since this plan was saved. Plan again.");
        let title = if state.is_some() { "Saved plan is stale" } else { "Saved plan does not match the given state" };
        return Err(Diagnostic::error(title, detail).into());
    }
    if planned.complete().is_none() {
        let detail = msg!("Planning stopped at an error, so this plan can be shown but not applied.");
        return Err(Diagnostic::error("Cannot apply incomplete plan", detail).into());
    }
    let values = values_for_saved(run, arguments, &planned)?;
    run.emit(|events| planned.complete().map(|plan| events.changes(plan)).unwrap_or_default());
    carry_out(run, &planned, &values, PlanMode::Normal)
}

/// The plan's own values, and ephemeral ones, which a plan does not keep, from today's sources.
fn values_for_saved(run: &mut Context, arguments: &Arguments, planned: &Planned) -> Step<RootValues> {
    let (config, mut values) = planned.config.as_ref().zip(planned.values.clone()).ok_or(Stop::Failed)?;
    let inputs = arguments.inputs(run);
    let diagnostics = &mut run.ran.diagnostics;
    let assignments = Assignments::collect(&run.workspace.files, &inputs, &config.sources, diagnostics);
    let mut today = assignments.winners(config, diagnostics);
    assignments.report_undeclared(config, diagnostics);
    for variable @ Variable { name, .. } in &config.root.variables {
        match (today.remove(name), variable.ephemeral) {
            (Some(given), true) if !values.contains_key(name) => {
                let detail = msg!(
                    "`{name}` had no value when this plan was made, so it can't be given one now. Plan again with it.",
                    name
                );
                let mut refusal = Diagnostic::error("Ephemeral variable was not set during planning", detail);
                refusal.span = given.span;
                diagnostics.push(refusal);
            }
            (Some(given), true) => drop(values.insert(name.clone(), given)),
            (None, true) if values.get(name).is_some_and(|given| !given.value.is_null()) => {
                let detail = msg!("`{name}` is ephemeral, so the plan did not keep its value. Give it again.", name);
                diagnostics.push(Diagnostic::error(Code::NoValueForVariable, detail));
            }
            (Some(given), false) => {
                let kept = values.get(name);
                if kept.is_none_or(|kept| kept.value.equals(&given.value).as_bool() != Some(true)) {
                    changed_value(name, &given, kept.is_some()).into_iter().for_each(|remark| diagnostics.push(remark));
                }
            }
            (None, _) => {}
        }
    }
    run.stop_at_errors()?;
    Ok(values)
}

fn changed_value(name: &str, given: &Given, was_set: bool) -> Option<Diagnostic> {
    let detail =
        msg!("A saved plan keeps the value of `{name}` that it was made with. To use another, plan again.", name);
    let mut remark = match given.source {
        // To Terraform, a variable that kept its default is not part of the plan.
        ValueSource::VarOption(_) if !was_set => {
            return Some(Diagnostic::error("Value for undeclared variable", detail));
        }
        ValueSource::Environment if !was_set => return None,
        _ if !was_set => return Some(Diagnostic::warning("Value for undeclared variable", detail)),
        ValueSource::AutomaticFile(_) => return None,
        ValueSource::Environment => Diagnostic::warning("Ignoring variable when applying a saved plan", detail),
        _ => Diagnostic::error("Can't change variable when applying a saved plan", detail),
    };
    remark.span = given.span;
    Some(remark)
}
