//! Files, state and saved plans, all in memory.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::{Code, Content, Diagnostic, Diagnostics, Files, Sources, Str, normalize_path};
use crate::config::{self, Assignments, Config, Inputs, Root, RootValues};
use crate::engine::{self, Applied, Outcome, PlanOptions, World};
use crate::msg;
use crate::plan::{Plan, PlanMode};
use crate::providers::try_known_type;
use crate::state::{self, State};

pub const STATE_FILE: &str = "terraform.tfstate";

/// Midnight UTC on 1 January 2026, and a fixed seed, so that everyone sees the same ids.
pub const DEFAULT_WORLD: World = World { now: 1_767_225_600, seed: 0 };

#[derive(Clone, Default)]
pub struct Workspace {
    /// Without the state file and the saved plans.
    pub files: Files,
    pub state: State,
    /// A state file that was written by hand and can't be read, and why.
    broken_state: Option<(Str, Diagnostic)>,
    pub saved_plans: SavedPlans,
    /// What the last `apply` or `destroy` command carried out.
    pub last_applied: Option<Rc<Planned>>,
}

pub type SavedPlans = BTreeMap<String, SavedPlan>;

#[derive(Clone)]
pub struct SavedPlan {
    pub planned: Rc<Planned>,
    /// The state file that it was planned against.
    pub state: Option<Str>,
}

/// A plan and all that led to it. Each part is missing if an earlier step failed.
pub struct Planned {
    pub sources: Sources,
    /// Of every step.
    pub diagnostics: Diagnostics,

    pub assignments: Assignments,
    /// Without its module calls, if the variables could not be settled.
    pub config: Option<Config>,
    pub values: Option<RootValues>,
    /// Its diagnostics have been moved to `diagnostics`.
    pub outcome: Option<Outcome>,
    pub options: PlanOptions,
    pub inputs: Inputs,
}

impl Planned {
    /// The plan, if planning got through.
    pub fn complete(&self) -> Option<&Plan> {
        self.outcome.as_ref()?.plan.as_ref().filter(|plan| !plan.errored)
    }
}

impl Workspace {
    pub fn new(files: Files, state: State) -> Self {
        Workspace { files, state, ..Workspace::default() }
    }

    /// Writing `terraform.tfstate` replaces the state.
    pub fn write_file(&mut self, path: &str, content: impl Into<Content>) {
        let content = content.into();
        self.remove_file(path);
        if normalize_path(path) != STATE_FILE || content == Content::Unread {
            return self.files.write(path, content);
        }
        let text = content.text().cloned().unwrap_or_default();
        match read_state(&text) {
            Ok(state) => self.state = state,
            Err(problem) => self.broken_state = Some((text, problem)),
        }
    }

    /// Removing `terraform.tfstate` forgets all that was applied.
    pub fn remove_file(&mut self, path: &str) {
        let path = normalize_path(path);
        if path == STATE_FILE {
            (self.state, self.broken_state) = (State::default(), None);
        }
        self.saved_plans.remove(&path);
        // Under `-chdir`, a file of this name at the top is another root module's state.
        if path != STATE_FILE || self.files.working() == "." {
            self.files.remove(&path);
        }
    }

    pub fn read_file(&self, path: &str) -> Option<Str> {
        match &self.broken_state {
            _ if normalize_path(path) != STATE_FILE => self.files.read(path).cloned(),
            Some((text, _)) => Some(text.clone()),
            None => self.has_state().then(|| self.state.to_file().into()),
        }
    }

    /// Of the files, the saved plans and the state.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let state = (self.has_state() || self.broken_state.is_some()).then_some(STATE_FILE);
        self.files.iter().map(|(path, _)| path).chain(self.saved_plans.keys().map(String::as_str)).chain(state)
    }

    pub fn has_state(&self) -> bool {
        self.state.serial > 0
    }

    pub fn check_state(&self) -> Result<(), Diagnostic> {
        self.broken_state.as_ref().map_or(Ok(()), |(_, problem)| Err(problem.clone()))
    }

    /// Terraform reads the state while it takes the lock, so that is what it blames.
    pub fn lock_state(&self) -> Result<(), Diagnostic> {
        self.check_state().map_err(|problem| match problem.code {
            Some(_) => problem,
            None => Diagnostic::error("Error acquiring the state lock", problem.detail.clone()),
        })
    }

    /// The catalogue may by now have the files that reading the state had to wait for.
    pub fn reread_state(&mut self) {
        if let Some((text, _)) = self.broken_state.clone().filter(|(_, problem)| problem.is(Code::SchemaNotLoaded)) {
            self.write_file(STATE_FILE, text);
        }
    }

    /// Loads, settles the variables and plans, as far as it can. Changes nothing.
    pub fn plan(&self, inputs: &Inputs, options: PlanOptions, world: World) -> Planned {
        let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let assignments = Assignments::collect(&self.files, inputs, &sources, &mut diagnostics);

        let root = diagnostics
            .ok(self.lock_state().and_then(|()| self.check_files(&options)))
            .and_then(|()| Root::read(&self.files, &sources, &mut diagnostics));
        let mut about_values = Diagnostics::default();
        let values = root.as_ref().and_then(|root| assignments.settle(&root.config, &mut about_values));
        let config = root.and_then(|root| match &values {
            Some(values) => root.load_calls(values, crate::sample::black_boxes, &mut diagnostics),
            None => Some(root.config),
        });
        // A module call that is wrong stops `init`, which never gets as far as warning about values.
        if config.is_some() {
            diagnostics.append(about_values);
        }
        let outcome = config.as_ref().zip(values.as_ref()).map(|(config, values)| {
            let mut outcome = engine::plan(config, values, &self.state, &options, world);
            if let Some(plan) = &mut outcome.plan {
                plan.errored |= outcome.diagnostics.has_errors();
            }
            diagnostics.append(std::mem::take(&mut outcome.diagnostics));
            outcome
        });
        Planned { sources, diagnostics, assignments, config, values, outcome, options, inputs: inputs.clone() }
    }

    /// Carries out a complete plan, and keeps the state and the files that result, even if it fails half-way.
    pub fn apply(&mut self, planned: &Planned, world: World) -> Option<Applied> {
        self.apply_with(planned, planned.values.as_ref()?, world)
    }

    pub fn apply_with(&mut self, planned: &Planned, values: &RootValues, world: World) -> Option<Applied> {
        let (config, plan) = (planned.config.as_ref()?, planned.complete()?);
        let applied = engine::apply(config, values, plan, &planned.options, &self.files, world);
        (self.state, self.files) = (applied.state.clone(), applied.files.clone());
        Some(applied)
    }

    /// For commands that go on without values for required variables.
    pub fn load_leniently(
        &self,
        inputs: &Inputs,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Config, RootValues)> {
        self.load_with(&Assignments::collect(&self.files, inputs, sources, diagnostics), sources, diagnostics)
    }

    pub fn load_with(
        &self,
        assignments: &Assignments,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Config, RootValues)> {
        let root = Root::read(&self.files, sources, diagnostics)?;
        let values = assignments.settle_or_unknown(&root.config, diagnostics);
        if diagnostics.has_errors() {
            return None;
        }
        Some((root.load_calls(&values, crate::sample::black_boxes, diagnostics)?, values))
    }

    fn check_files(&self, options: &PlanOptions) -> Result<(), Diagnostic> {
        if options.mode == PlanMode::Destroy || options.is_for_refresh || config::has_configuration(&self.files) {
            return Ok(());
        }
        let detail =
            msg!("The top folder has no `.tf` file. Add `main.tf`; to remove all that was applied, use `-destroy`.");
        Err(Diagnostic::error("No configuration files", detail))
    }
}

pub fn read_state(text: &str) -> Result<State, Diagnostic> {
    if text.trim().is_empty() {
        return Ok(State::default());
    }
    let state = state::from_file(text, &|resource| Ok(try_known_type(resource)?.map(|kind| kind.schema().clone())))?;
    Ok(State { serial: state.serial.max(1), ..state })
}
