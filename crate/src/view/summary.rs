//! The outcome of the latest run, in brief.

use serde::Serialize;
use tsify::Tsify;

use super::{Problem, Run, Session};
use crate::config::{ValueOption, automatic_files};
use crate::plan::Plan;
use crate::render::{PlanText, Section};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// The text in the editors has a plan that can be applied.
    pub ok: bool,
    /// The plan that is shown is of earlier text.
    pub stale: bool,
    /// These three are about the plan that is shown. The headline is `Plan: 2 to add, ...` or the like.
    pub headline: Option<String>,
    pub counts: ChangeCounts,
    pub has_changes: bool,
    pub errors: usize,
    pub warnings: usize,
    /// The first few, at the same indexes as in the run.
    pub diagnostics: Vec<Problem>,
    pub values_files: Vec<ValuesFile>,
    /// Unread files that the run needs. The page adds them if it still has their folder.
    pub wanted: Vec<String>,
    /// The modules that are planned as black boxes.
    pub absent_modules: Vec<AbsentModule>,
    /// Whether a required variable has no value.
    pub lacks_values: bool,
    pub workspace: String,
}

#[derive(Serialize, Tsify)]
pub struct AbsentModule {
    pub source: String,
    /// Where its files go, if the user adds them.
    pub folder: String,
}

#[derive(Serialize, Tsify)]
pub struct ChangeCounts {
    pub add: usize,
    pub change: usize,
    pub destroy: usize,
}

#[derive(Serialize, Tsify)]
pub struct ValuesFile {
    pub path: String,
    #[tsify(type = "\"automatic\" | \"option\" | \"unused\"")]
    pub loading: &'static str,
}

impl Session {
    pub fn summary(&self) -> Summary {
        let run = self.latest();
        let plan = self.shown().and_then(Run::plan);
        let counts = plan.map(Plan::counts).unwrap_or_default();
        Summary {
            ok: run.good_plan().is_some(),
            stale: self.is_stale(),
            headline: plan.map(headline),
            counts: ChangeCounts { add: counts.add, change: counts.change, destroy: counts.destroy },
            has_changes: plan.is_some_and(Plan::has_changes),
            errors: run.diagnostics.errors(),
            warnings: run.diagnostics.len() - run.diagnostics.errors(),
            diagnostics: Problem::list(&run.diagnostics, &run.sources),
            values_files: values_files(run),
            absent_modules: self
                .shown()
                .unwrap_or(run)
                .config
                .iter()
                .flat_map(|config| config.root.absent_sources())
                .map(|source| AbsentModule { folder: crate::config::added_folder(&source), source: source.to_string() })
                .collect(),
            lacks_values: run.diagnostics.iter().any(|diagnostic| diagnostic.is(crate::base::Code::NoValueForVariable)),
            workspace: run.workspace.name().to_string(),
            wanted: run.workspace.files.uses().wanted.iter().cloned().collect(),
        }
    }
}

pub(super) fn headline(plan: &Plan) -> String {
    let (text, counts) = (PlanText::new(plan), plan.counts());
    let doubtful = plan.changes.iter().filter(|change| change.may_replace).count();
    if doubtful > 0 {
        let sure = Some(counts.change - doubtful).filter(|sure| *sure > 0);
        let sure = sure.map(|sure| format!("{sure} to change, ")).unwrap_or_default();
        return format!(
            "Plan: {} to add, {sure}{doubtful} to change or replace, {} to destroy.",
            counts.add, counts.destroy
        );
    }
    match text.sections().iter().rposition(|section| *section == Section::Summary) {
        Some(at) => text.lines(at).into_iter().map(|line| line.text).collect(),
        None if text.sections().last() == Some(&Section::Outputs) => "Changes to Outputs only.".into(),
        None => "No changes.".into(),
    }
}

fn values_files(run: &Run) -> Vec<ValuesFile> {
    let (automatic, options) = (automatic_files(&run.workspace.files), run.project.options.inputs().options);
    let is_named = |path: &str| {
        options.iter().any(|each| matches!(each, ValueOption::File(named) if run.workspace.files.locate(named) == path))
    };
    let loading = |path| match (is_named(path), automatic.contains(&path)) {
        (true, _) => "option",
        (false, true) => "automatic",
        (false, false) => "unused",
    };
    let paths = run.project.files.iter().map(|(path, _)| path);
    let paths = paths.filter(|path| path.ends_with(".tfvars") || path.ends_with(".tfvars.json"));
    paths.map(|path| ValuesFile { path: path.into(), loading: loading(path) }).collect()
}
