//! Plans and applies other files beside the user's own, to see what an offer would do.

use super::numbers::with_numbers;
use crate::base::{Code, Diagnostic, Files, Message};
use crate::config::Inputs;
use crate::engine::{Evaluation, PlanOptions};
use crate::msg;
use crate::plan::Plan;
use crate::workspace::{DEFAULT_WORLD, Planned, Workspace};

/// Each index map that lacks a key hides the errors of the blocks that come after its own.
const MOST_INDEX_MAPS: usize = 8;

/// What a repair starts from.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// The files and the state.
    pub workspace: &'a Workspace,
    pub planned: &'a Planned,
    /// Of the files as they are now.
    pub evaluation: &'a Evaluation,
    /// It may have stopped at an error, such as that of `prevent_destroy`.
    pub plan: &'a Plan,
    /// The files and values that were applied, if they are known.
    pub applied: Option<&'a Planned>,
}

impl<'a> Situation<'a> {
    /// None unless the run got as far as planning.
    pub fn new(workspace: &'a Workspace, planned: &'a Planned, applied: Option<&'a Planned>) -> Option<Self> {
        let outcome = planned.outcome.as_ref()?;
        Some(Situation { workspace, planned, evaluation: &outcome.evaluation, plan: outcome.plan.as_ref()?, applied })
    }

    pub fn applied_evaluation(&self) -> Option<&'a Evaluation> {
        Some(&self.applied?.outcome.as_ref()?.evaluation)
    }

    /// Plans other files with the same state and options.
    pub fn replan(&self, files: Files) -> Simulation {
        Simulation::new(self.workspace, files, &self.planned.inputs)
    }

    /// The same project once its plan is applied.
    pub fn settled(&self) -> Result<Simulation, Message> {
        let mut workspace = self.workspace.clone();
        if self.plan.has_changes() || self.plan.errored {
            let applied = workspace.apply(self.planned, DEFAULT_WORLD);
            let later = applied.iter().flat_map(|applied| applied.diagnostics.iter());
            if let Some(error) = self.planned.diagnostics.iter().chain(later).find(|each| each.is_error()) {
                return Err(
                    msg!("The simulated apply fails (`{title}`).", title = error.summary).then(error.detail.clone())
                );
            }
        }
        Ok(Simulation::new(&workspace, workspace.files.clone(), &self.planned.inputs))
    }
}

pub struct Simulation {
    pub workspace: Workspace,
    pub planned: Planned,
}

impl Simulation {
    /// Plans `files` against the state of `workspace`.
    pub fn new(workspace: &Workspace, files: Files, inputs: &Inputs) -> Simulation {
        let mut workspace = workspace.clone();
        workspace.files = files.for_run(files.working());
        Simulation { planned: workspace.plan(inputs, PlanOptions::default(), DEFAULT_WORLD), workspace }
    }

    /// The same, once each new item has the next free number in the index maps that lack it.
    pub fn numbered(workspace: &Workspace, files: Files, inputs: &Inputs) -> Simulation {
        let mut tried = Simulation::new(workspace, files, inputs);
        for _ in 0..MOST_INDEX_MAPS {
            let evaluation = tried.planned.outcome.as_ref().map(|outcome| &outcome.evaluation);
            let errors = &tried.planned.diagnostics;
            let Some(files) = evaluation.and_then(|each| with_numbers(&tried.workspace.files, each, errors)) else {
                break;
            };
            tried = Simulation::new(workspace, files, inputs);
        }
        tried
    }

    pub fn situation<'a>(&'a self, applied: Option<&'a Planned>) -> Option<Situation<'a>> {
        Situation::new(&self.workspace, &self.planned, applied)
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.planned.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }

    /// The plan, or the first error. `prevent_destroy` is none here, since the plan still shows what it guards.
    pub fn plan(&self) -> Result<&Plan, Diagnostic> {
        let mut errors =
            self.planned.diagnostics.iter().filter(|each| each.is_error() && !each.is(Code::DestroyPrevented));
        match (errors.next(), self.planned.outcome.as_ref().and_then(|outcome| outcome.plan.as_ref())) {
            (Some(error), _) => Err(error.clone()),
            (None, Some(plan)) => Ok(plan),
            (None, None) => Err(Diagnostic::not_simulated(msg!("Mend the errors first: a repair starts from a plan."))),
        }
    }
}
