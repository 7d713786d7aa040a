//! One `terraform plan`, with all that it learnt.

use std::cell::OnceCell;
use std::ops::Deref;

use super::Project;
use super::shift::Picture;
use crate::base::Files;
use crate::engine::{Applied, Evaluation, Outcome, PlanOptions};
use crate::explain::shift::Items;
use crate::plan::Plan;
use crate::rewrite::ListGroup;
use crate::state::State;
use crate::workspace::{DEFAULT_WORLD, Planned, Workspace};

pub struct Run {
    pub project: Project,
    /// The state that it was planned against; the project's files, and those that resources wrote.
    pub workspace: Workspace,
    pub planned: Planned,
    /// The line after each section of the plan's text.
    pub(super) section_ends: OnceCell<Vec<usize>>,
    pub(super) items: OnceCell<Items>,
    pub(super) picture: OnceCell<Picture>,
    pub(super) lists: OnceCell<Vec<ListGroup>>,
    /// Stands in for the plan's values when validation failed.
    pub(super) inspected: OnceCell<Evaluation>,
}

impl Deref for Run {
    type Target = Planned;

    fn deref(&self) -> &Planned {
        &self.planned
    }
}

impl Run {
    pub fn new(project: Project, state: &State, written: &Files) -> Run {
        let mut files = project.files.for_run(project.options.working());
        files.write_all(&written.without(&project.files));
        let (mut workspace, inputs) = (Workspace::new(files, state.clone()), project.options.inputs());
        let opened = workspace.open_state_for(&inputs.env);
        let mut planned = workspace.plan(&inputs, PlanOptions::default(), DEFAULT_WORLD);
        planned.diagnostics.ok(opened);
        // Terraform plans on without a values file that doesn't parse. While typing, what follows would only hide the typo.
        if let Some(at) = planned.diagnostics.iter().rposition(|diagnostic| diagnostic.syntax) {
            planned.diagnostics.split_off(at + 1);
            planned.outcome = None;
        }
        Run::of(project, workspace, planned)
    }

    fn of(project: Project, workspace: Workspace, planned: Planned) -> Run {
        Run {
            project,
            workspace,
            planned,
            section_ends: OnceCell::new(),
            items: OnceCell::new(),
            picture: OnceCell::new(),
            lists: OnceCell::new(),
            inspected: OnceCell::new(),
        }
    }

    /// Even one that stopped at an error.
    pub fn plan(&self) -> Option<&Plan> {
        self.outcome.as_ref()?.plan.as_ref()
    }

    /// The plan, if it could be applied.
    pub fn good_plan(&self) -> Option<&Plan> {
        self.complete().filter(|_| !self.diagnostics.has_errors())
    }

    /// Of the last pass that ran, even if it failed.
    pub fn evaluation(&self) -> Option<&Evaluation> {
        self.outcome.as_ref().map(|outcome| &outcome.evaluation)
    }

    pub fn apply(&self) -> Option<Applied> {
        self.good_plan()?;
        let mut workspace = self.workspace.clone();
        let applied = workspace.apply(&self.planned, DEFAULT_WORLD)?;
        // A baseline holds the state of the selected workspace, whichever `TF_WORKSPACE` names.
        workspace.reopen_selected();
        Some(Applied { state: workspace.state, files: workspace.files, ..applied })
    }

    /// Its project, with the files that differ in `files` from those of its workspace.
    pub(super) fn project_with(&self, files: &Files) -> Project {
        let mut project = self.project.clone();
        project.files.write_all(&files.changed_since(&self.workspace.files));
        project
    }

    pub(super) fn with_evaluation(&self, evaluation: Evaluation) -> Run {
        let planned = Planned {
            sources: self.sources.clone(),
            diagnostics: self.diagnostics.clone(),
            assignments: self.assignments.clone(),
            config: self.config.clone(),
            values: self.values.clone(),
            outcome: Some(Outcome { plan: None, diagnostics: Default::default(), evaluation }),
            options: self.options.clone(),
            inputs: self.inputs.clone(),
        };
        Run::of(self.project.clone(), self.workspace.clone(), planned)
    }
}
