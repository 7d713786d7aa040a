//! `console`.

use super::arguments::Arguments;
use super::run::{Context, Step, Stop};
use crate::base::{Code, Diagnostic, Diagnostics, Sources};

use crate::address::{Subject, references};
use crate::engine::{self, Evaluation, ModuleValues, PlanOptions};
use crate::eval::asked_type;
use crate::msg;
use crate::render::{type_text, value_text};
use crate::syntax::{Expr, parse_expression};

pub const PROMPT: &str = "> ";

/// From a pipe it evaluates each line and prints the last result. At a keyboard, the whole input is one expression.
pub(super) fn console(run: &mut Context, arguments: &Arguments) -> Step {
    let evaluation = prepare(run, arguments)?;
    let stdin = run.invocation.stdin;
    if run.invocation.interactive {
        if !stdin.trim().is_empty() {
            // What is wrong with the configuration was shown when the console opened.
            run.ran.diagnostics = Diagnostics::default();
            let result = evaluate(run, &evaluation, stdin).unwrap_or_default();
            run.print(&result);
        }
        return Err(Stop::Prompt(PROMPT));
    }
    let mut last = String::new();
    for line in stdin.lines().map(str::trim) {
        last = match line {
            "exit" => return Ok(()),
            "" => String::new(),
            _ => evaluate(run, &evaluation, line).ok_or(Stop::Failed)?,
        };
    }
    run.print(&last);
    Ok(())
}

/// Whether an open bracket or heredoc asks for another line. Outside a heredoc, an empty line gives up.
pub(crate) fn is_unfinished(text: &str) -> bool {
    let Err(problem) = parse_expression(&Sources::default().add("", text.into())) else { return false };
    if problem.is(Code::UnterminatedTemplate) && text.contains("<<") {
        return true;
    }
    let count =
        |brackets: [char; 3]| text.split('"').step_by(2).map(|code| code.matches(brackets).count()).sum::<usize>();
    count(['(', '[', '{']) > count([')', ']', '}']) && !text.ends_with("\n\n")
}

fn prepare(run: &mut Context, arguments: &Arguments) -> Step<Evaluation> {
    run.workspace.check_state()?;
    let (inputs, world) = (arguments.inputs(run), run.invocation.world);
    if arguments.is_on("plan") {
        let planned = run.workspace.plan(&inputs, PlanOptions::default(), world);
        (run.ran.sources, run.ran.diagnostics) = (planned.sources, planned.diagnostics);
        run.stop_at_errors()?;
        return Ok(planned.outcome.ok_or(Stop::Failed)?.evaluation);
    }
    let loaded = run.workspace.load_leniently(&inputs, &run.ran.sources, &mut run.ran.diagnostics);
    let (config, values) = loaded.ok_or(Stop::Failed)?;
    let outcome = engine::inspect(&config, &values, &run.workspace.state, world);
    run.ran.diagnostics.append(outcome.diagnostics);
    if run.ran.diagnostics.has_errors() {
        let title = "Due to the problems above, some expressions may produce unexpected results.";
        run.ran.diagnostics.push(Diagnostic::warning(title, msg!("What could not be evaluated counts as unknown.")));
    }
    Ok(outcome.evaluation)
}

fn check_variables(expr: &Expr, root: &ModuleValues) -> Result<(), Diagnostic> {
    for reference in references(expr, &[]).into_iter().flatten() {
        if let Subject::Variable(name) = &reference.subject
            && root.module().variable(name).is_some()
            && root.variable(name).is_none()
        {
            let detail = msg!("`var.{name}` has no value, because the one that it was given was refused.", name);
            return Err(Diagnostic::error("Reference to uninitialized variable", detail).at(reference.span));
        }
    }
    Ok(())
}

fn evaluate(run: &mut Context, evaluation: &Evaluation, text: &str) -> Option<String> {
    if text.trim() == "help" {
        return Some(
            "Type an expression, such as var.names or upper(\"a\"), to see its value. exit leaves the console.".into(),
        );
    }
    let diagnostics = &mut run.ran.diagnostics;
    let errors = diagnostics.errors();
    let expr = diagnostics.ok(parse_expression(&run.ran.sources.add("<console-input>", text.into())))?;
    diagnostics.ok(check_variables(&expr, evaluation.root()))?;
    let value = evaluation.evaluate(evaluation.root(), None, &expr, diagnostics);
    if diagnostics.errors() > errors {
        return None;
    }
    Some(diagnostics.ok(asked_type(&value))?.map_or_else(|| value_text(&value), |ty| type_text(&ty)))
}
