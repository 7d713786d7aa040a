//! `output` and `show`.

use std::rc::Rc;

use super::arguments::Arguments;
use super::opening::{Reads, open_state};
use super::run::{Context, Step, Stop};
use crate::base::{Diagnostic, Message, closest};
use crate::msg;
use crate::render;
use crate::workspace::Planned;

pub(super) fn output(run: &mut Context, arguments: &Arguments) -> Step {
    let (json, raw, name) = (arguments.is_on("json"), arguments.is_on("raw"), arguments.operands.first());
    if json && raw {
        return Err(Diagnostic::error("Invalid output format", msg!("Choose either `-json` or `-raw`.")).into());
    }
    if raw && name.is_none() {
        let detail = msg!("`-raw` prints one output. Name it: `terraform output -raw NAME`.");
        return Err(Diagnostic::error("Output name required", detail).into());
    }
    open_state(run, arguments, Reads::Root)?;
    let outputs = &run.workspace.state.outputs;
    if outputs.is_empty() && !json {
        let detail =
            msg!("The state holds no outputs. They are stored by `terraform apply`, and null ones are left out.");
        match raw {
            true => run.ran.complaint = Some(detail),
            false => run.ran.diagnostics.push(Diagnostic::warning("No outputs found", detail)),
        }
        return Ok(());
    }
    let Some(name) = name else {
        run.print(&if json { render::outputs_json(outputs) } else { render::outputs_text(outputs) });
        return Ok(());
    };
    let Some(output) = outputs.get(name.as_str()) else {
        let detail = msg!("The state has no output named `{name}`. If you have just added it, apply first.", name);
        let detail = detail.suggesting(closest(name, outputs.keys().map(|name| &**name)));
        return Err(Diagnostic::error(&format!("Output \"{name}\" not found"), detail).into());
    };
    if raw {
        run.ran.stdout = render::output_raw(&output.value)?;
    } else {
        run.print(&if json { render::value_json(&output.value) } else { render::value_text(&output.value) });
    }
    Ok(())
}

pub(super) fn show(run: &mut Context, arguments: &Arguments) -> Step {
    let json = arguments.is_on("json");
    let text = match arguments
        .operands
        .first()
        .filter(|path| run.workspace.files.locate(path) != run.workspace.state_path())
    {
        Some(path) => {
            let missing = || Diagnostic::error("Failed to read the given file as a state or plan file", no_plan(path));
            let planned = saved_plan(run, path).ok_or_else(missing)?;
            let outcome = planned.outcome.as_ref().ok_or(Stop::Failed)?;
            let plan = outcome.plan.as_ref().ok_or(Stop::Failed)?;
            if !json {
                run.print_plan(plan);
                return Ok(());
            }
            render::plan_json(plan, &outcome.evaluation, planned.options.targets.is_empty())
        }
        None => {
            open_state(run, arguments, if run.workspace.has_state() { Reads::Values } else { Reads::Root })?;
            match (json, run.workspace.has_state()) {
                (true, _) => render::state_json(&run.workspace.state),
                (false, true) => render::state_text(&run.workspace.state),
                (false, false) => "No state.".into(),
            }
        }
    };
    run.print(&text);
    Ok(())
}

pub(super) fn saved_plan(run: &Context, path: &str) -> Option<Rc<Planned>> {
    run.workspace.saved_plans.get(&run.workspace.files.locate(path)).map(|saved| saved.planned.clone())
}

pub(super) fn no_plan(path: &str) -> Message {
    msg!("No plan was saved as `{path}`. Save one with `terraform plan -out={path}`.", path)
}
