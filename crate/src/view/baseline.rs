//! From a baseline to the state that it stands for, and back.

use std::cell::Cell;

use serde::Serialize;
use tsify::Tsify;

use super::own_state::with_black_boxes;
use super::project::Snapshot;
use super::{Baseline, Problem, Project, Run, Session};
use crate::base::{Diagnostic, Files};
use crate::engine;
use crate::msg;
use crate::plan::{Action, Plan, PlanMode};
use crate::render::apply_summary;
use crate::state::State;
use crate::workspace::{DEFAULT_WORLD, read_state};

/// What is applied.
#[derive(Default)]
pub struct Base {
    pub state: State,
    /// Files that resources wrote. The editors don't show them.
    pub written: Files,
    /// The project that was applied. Its evaluation has the values as the state has them.
    pub run: Option<Run>,
    /// The state is not what that project would make, so its lists don't say which item each index holds.
    pub is_out_of_step: bool,
    /// Why the state is empty although there is a baseline.
    pub warning: Option<Diagnostic>,
    /// The plan of the applied project against the state, until the session's first run takes or drops it.
    pub(super) unchanged: Cell<Option<Run>>,
}

impl Base {
    pub fn new(Baseline { files, options, snapshot }: Baseline) -> Base {
        let project = Project { files, options };
        match snapshot {
            Some(snapshot) => Base::restored(project, snapshot),
            None => Base::replayed(project),
        }
    }

    fn replayed(project: Project) -> Base {
        let run = Run::new(project, &State::default(), &Files::default());
        let Some(applied) = run.apply() else { return Base::lost(&run.diagnostics) };
        let written = applied.files.without(&run.project.files);
        Base { state: applied.state, written, run: Some(run.with_evaluation(applied.evaluation)), ..Base::default() }
    }

    fn restored(project: Project, Snapshot { state, written }: Snapshot) -> Base {
        let state = match read_state(&state) {
            Ok(state) => state,
            Err(error) => return Base::lost(&[error]),
        };
        let mut run = Run::new(project, &state, &written);
        let adopted = with_black_boxes(&state, &run);
        if let Some(state) = &adopted {
            run = Run::new(run.project, state, &written);
        }
        let state = adopted.unwrap_or(state);
        let is_out_of_step = run.plan().is_none_or(|plan| plan.counts() != Default::default());
        let (Some(config), Some(values)) = (&run.config, &run.values) else {
            return Base { state, written, run: Some(run), is_out_of_step, ..Base::default() };
        };
        let inspected = run.with_evaluation(engine::inspect(config, values, &state, DEFAULT_WORLD).evaluation);
        Base { state, written, run: Some(inspected), is_out_of_step, warning: None, unchanged: Some(run).into() }
    }

    fn lost(causes: &[Diagnostic]) -> Base {
        let mut detail = msg!("What was applied here can't be restored, so the plan starts from an empty state.");
        if let Some(cause) = causes.iter().find(|cause| cause.is_error()) {
            detail = detail.paragraph(cause.detail.clone());
        }
        Base { warning: Some(Diagnostic::warning("Applied state not restored", detail)), ..Base::default() }
    }
}

impl Baseline {
    pub fn project(&self) -> Project {
        Project { files: self.files.clone(), options: self.options.clone() }
    }

    /// The shortest baseline that gives this state back. `folder` holds the files as applying `project` left them.
    pub fn new(project: Project, state: &State, folder: &Files) -> Baseline {
        let snapshot = Snapshot { state: snapshot_of(state), written: folder.without(&project.files) };
        let replayed = Base::replayed(project.clone());
        let is_same = replayed.warning.is_none()
            && replayed.written == snapshot.written
            && snapshot_of(&replayed.state) == snapshot.state;
        Baseline { files: project.files, options: project.options, snapshot: (!is_same).then_some(snapshot) }
    }
}

fn snapshot_of(state: &State) -> String {
    if state.serial == 0 { String::new() } else { state.to_snapshot() }
}

#[derive(Serialize, Tsify)]
pub struct ApplyResult {
    /// Absent if there was no plan to apply. After a failure, it holds what was done until then.
    pub baseline: Option<Baseline>,
    /// `Apply complete! ...`, if it is.
    pub headline: Option<String>,
    pub diagnostics: Vec<Problem>,
}

impl Session {
    /// Changes nothing here: the page owns the baseline, and hands the new one back.
    pub fn apply(&self) -> ApplyResult {
        let run = self.latest();
        let Some(applied) = run.apply() else {
            return ApplyResult { baseline: None, headline: None, diagnostics: Vec::new() };
        };
        let is_news = |diagnostic: &&Diagnostic| {
            !run.diagnostics.iter().any(|known| known.span == diagnostic.span && known.summary == diagnostic.summary)
        };
        let news: Vec<Diagnostic> = applied.diagnostics.iter().filter(is_news).cloned().collect();
        // When nothing of the old state is kept, as after pasting another project, its history need not lengthen links.
        let keeps_nothing =
            |plan: &Plan| plan.changes.iter().all(|change| matches!(change.action, Action::Create | Action::Delete));
        let starts_afresh = run.good_plan().is_some_and(keeps_nothing)
            && self.base().written == Files::default()
            && !applied.diagnostics.has_errors();
        let project = run.project.clone();
        ApplyResult {
            baseline: Some(match starts_afresh {
                true => Baseline { files: project.files, options: project.options, snapshot: None },
                false => Baseline::new(project, &applied.state, &applied.files),
            }),
            headline: (!applied.diagnostics.has_errors())
                .then(|| apply_summary(applied.counts, PlanMode::Normal).trim().into()),
            diagnostics: Problem::list(&news, &run.sources),
        }
    }
}
