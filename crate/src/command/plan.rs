//! `plan`, and the planning that `apply` starts with.

use std::rc::Rc;

use super::arguments::Arguments;
use super::run::{Context, Step, Stop};
use crate::base::{Diagnostic, Diagnostics, Sources};
use crate::config::{Assignments, Inputs, Root, ValueOption};
use crate::engine::PlanOptions;
use crate::msg;
use crate::plan::{Action, Plan, PlanMode};
use crate::render::generated_config;
use crate::workspace::{Planned, SavedPlan};

pub(super) fn plan(run: &mut Context, arguments: &Arguments) -> Step {
    run.stream_if(arguments.is_on("json"));
    let files = &run.workspace.files;
    let [out, generated] =
        ["out", "generate-config-out"].map(|flag| arguments.value(flag).filter(|path| !path.is_empty()));
    let is_taken =
        |path: &&str| files.locate(path) == run.workspace.state_path() || files.content(&files.locate(path)).is_some();
    if let Some(path) = generated.filter(is_taken) {
        let detail = msg!("`{path}` exists already, and would be overwritten. Choose another name.", path);
        return Err(Diagnostic::error("Target generated file already exists", detail).into());
    }
    if let Some(path) = out.filter(is_taken) {
        let detail =
            msg!("Saving the plan as `{path}` would overwrite that file. Choose another name, such as `tfplan`.", path);
        return Err(Diagnostic::error("Failed to write plan file", detail).into());
    }
    let planned = make(run, arguments, arguments.plan_options()?)?;
    let plan = planned.outcome.as_ref().and_then(|outcome| outcome.plan.as_ref()).ok_or(Stop::Failed)?;
    run.print_plan(plan);
    if let Some((path, text)) = generated.zip(generated_config(plan)) {
        let written = run.workspace.author(&run.workspace.files.locate(path), Some(text.into()));
        written.map_err(|refusal| Diagnostic::error("Failed to create target generated file", refusal))?;
        run.print(&format!("\nWrote the missing blocks to: {path}"));
        let detail = msg!("The generated blocks list every argument. Read them, and keep only what you need.");
        run.ran.diagnostics.push(Diagnostic::warning("Config generation is experimental", detail));
    }
    if let Some(path) = out {
        run.print(&format!("\nSaved the plan to: {path}"));
        let saved = SavedPlan { planned: planned.clone(), state: run.workspace.state_file() };
        run.workspace.saved_plans.insert(run.workspace.files.locate(path), saved);
    }
    if plan.errored {
        return Err(Stop::Failed);
    }
    if arguments.is_on("detailed-exitcode") && is_applicable(plan) {
        run.ran.exit_code = 2;
    }
    Ok(())
}

/// A refresh records only what it found changed, and outputs whose new values are known.
pub(super) fn is_applicable(plan: &Plan) -> bool {
    if plan.mode != PlanMode::RefreshOnly {
        return plan.has_changes();
    }
    plan.drift.iter().any(|change| change.action != Action::NoOp)
        || plan.outputs.iter().any(|output| output.action.writes() && output.after.is_wholly_known())
}

/// How many errors are traced back to their cause.
const EXPLAINED_ERRORS: usize = 20;

/// Plans and reports the diagnostics.
pub(super) fn make(run: &mut Context, arguments: &Arguments, options: PlanOptions) -> Step<Rc<Planned>> {
    let inputs = inputs_or_answers(run, arguments)?;
    let planned = run.workspace.plan(&inputs, options, run.invocation.world);
    run.ran.sources = planned.sources.clone();
    for (at, diagnostic) in planned.diagnostics.iter().cloned().enumerate() {
        let outcome = planned.outcome.as_ref().filter(|_| at < EXPLAINED_ERRORS);
        let cause = outcome.and_then(|outcome| crate::explain::cause(&outcome.evaluation, &diagnostic));
        run.ran.diagnostics.push(match cause {
            Some(origin) => {
                let mut explained = diagnostic;
                explained.detail = explained.detail.clone().paragraph(origin.paragraph(&planned.sources));
                explained
            }
            None => diagnostic,
        });
    }
    Ok(Rc::new(planned))
}

pub(super) fn inputs_or_answers(run: &mut Context, arguments: &Arguments) -> Step<Inputs> {
    let mut inputs = arguments.inputs(run);
    let is_refused = |(name, value): &(String, String)| name == "TF_INPUT" && matches!(value.as_str(), "0" | "false");
    if run.invocation.interactive
        && run.events.is_none()
        && !arguments.is_off("input")
        && !inputs.env.iter().any(is_refused)
    {
        ask_for_values(run, &mut inputs)?;
    }
    Ok(inputs)
}

/// Asks for each required variable that nothing sets, in the order of their names.
fn ask_for_values(run: &mut Context, inputs: &mut Inputs) -> Step {
    let (sources, ignored) = (Sources::default(), &mut Diagnostics::default());
    let Some(Root { config, .. }) = Root::read(&run.workspace.files, &sources, ignored) else { return Ok(()) };
    let assignments = Assignments::collect(&config.files, inputs, &sources, ignored);
    let variables = config.root.variables.iter();
    let mut missing: Vec<_> = variables
        .filter(|variable| variable.default.is_none() && assignments.candidates(&variable.name).is_empty())
        .collect();
    missing.sort_by(|a, b| a.name.cmp(&b.name));
    for variable in missing {
        run.print(&format!("var.{}", variable.name));
        if let Some(description) = &variable.description {
            run.print(&format!("  {description}\n\n"));
        }
        run.ran.hides_answer = variable.sensitive;
        let answer = run.ask()?.unwrap_or_default();
        run.ran.hides_answer = false;
        inputs.options.push(ValueOption::Var(format!("{}={answer}", variable.name)));
        run.print("\n");
    }
    Ok(())
}
