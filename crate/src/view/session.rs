use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::lists::Removals;
use super::state_file::StateFile;
use super::terminal::Terminal;
use super::{Base, Baseline, Project, Run};
use crate::base::Diagnostics;
use crate::msg;
use crate::rewrite::{missing_numbers, unmatched_moves};

/// One playground: what is applied, what is in the editors, and the plan between them.
#[derive(Default)]
pub struct Session {
    project: Project,
    base: Base,
    latest: OnceCell<Rc<Run>>,
    /// The last run before `latest` that had no error, against the same baseline.
    good: Option<Rc<Run>>,
    pub(super) state_file: OnceCell<StateFile>,
    pub(super) removals: Removals,
    pub(super) terminal: RefCell<Terminal>,
}

impl Session {
    pub fn set_baseline(&mut self, baseline: Option<Baseline>) {
        *self = Session {
            project: std::mem::take(&mut self.project),
            terminal: std::mem::take(&mut self.terminal),
            ..Session::default()
        };
        self.base = baseline.map(Base::new).unwrap_or_default();
    }

    pub fn set_project(&mut self, project: Project) {
        if let Some(run) = self.latest.take().filter(|run| run.good_plan().is_some()) {
            self.good = Some(run);
        }
        self.project = project;
    }

    /// Like `set_project`, but `changed` holds only the files that differ from the last project's.
    pub fn change_project(&mut self, changed: Project, removed: &[String]) {
        let mut files = self.project.files.clone();
        removed.iter().for_each(|path| files.remove(path));
        files.write_all(&changed.files);
        self.set_project(Project { files, ..changed });
    }

    pub fn base(&self) -> &Base {
        &self.base
    }

    /// The run of what is in the editors now, errors and all.
    pub fn latest(&self) -> &Run {
        self.latest.get_or_init(|| Rc::new(self.checked(self.project.clone())))
    }

    /// With the warnings that only the page gives.
    pub(super) fn checked(&self, project: Project) -> Run {
        let unchanged = self.base.unchanged.take().filter(|run| run.project == project);
        let mut run = unchanged.unwrap_or_else(|| self.try_project(project));
        explain_missing_numbers(&mut run);
        self.base.warning.iter().for_each(|warning| run.planned.diagnostics.push(warning.clone()));
        let unmatched = run.evaluation().zip(run.plan()).map(|(evaluation, plan)| unmatched_moves(evaluation, plan));
        unmatched.into_iter().flatten().for_each(|warning| run.planned.diagnostics.push(warning));
        run
    }

    /// The run whose plan is on the screen: the latest, or while that has none worth showing, the last good one.
    pub fn shown(&self) -> Option<&Run> {
        let latest = self.latest();
        let has_plan = latest.plan().is_some_and(|plan| !plan.errored || plan.has_changes());
        if has_plan { Some(latest) } else { self.good.as_deref() }
    }

    pub fn is_stale(&self) -> bool {
        self.shown().is_some_and(|shown| !std::ptr::eq(shown, self.latest()))
    }

    /// Plans another project against the same state, and keeps nothing: "what if".
    pub fn try_project(&self, project: Project) -> Run {
        Run::new(project, &self.base.state, &self.base.written)
    }
}

/// Terraform reports only an invalid index where a new item has no number in a conversion's map of old indexes.
fn explain_missing_numbers(run: &mut Run) {
    let Some(evaluation) = run.evaluation().filter(|_| run.diagnostics.has_errors()) else { return };
    let mut explained = Diagnostics::default();
    for mut diagnostic in run.diagnostics.iter().cloned() {
        if let Some(missing) = missing_numbers(evaluation, &diagnostic) {
            diagnostic = diagnostic.adding(msg!(
                "`local.{map}` holds the number that each item had under `count`. A new item needs a number of its own there.",
                map = missing.map
            ));
        }
        explained.push(diagnostic);
    }
    run.planned.diagnostics = explained;
}
