//! Files, state and saved plans, all in memory.

mod drift;
mod states;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use crate::config::STATE_FILE;
pub use states::{forced_workspace, is_workspace_name, read_state};

use crate::base::{Content, Diagnostic, Diagnostics, Files, Message, Sources, Str, normalize_path};
use crate::config::{self, Assignments, Config, Inputs, Root, RootValues};
use crate::engine::{self, Applied, Outcome, PlanOptions, World};
use crate::msg;
use crate::plan::{Plan, PlanMode};
use crate::state::State;
use states::OpenState;

/// Midnight UTC on 1 January 2026, and a fixed seed, so that everyone sees the same ids.
pub const DEFAULT_WORLD: World = World { now: 1_767_225_600, seed: 0 };

#[derive(Clone)]
pub struct Workspace {
    /// Without the saved plans and the state that is open. The states of other workspaces and roots are files.
    pub files: Files,
    pub state: State,
    open: OpenState,
    /// By their paths from the project's top.
    pub saved_plans: SavedPlans,
    /// What the last `apply` or `destroy` command carried out.
    pub last_applied: Option<Rc<Planned>>,
    /// The paths that commands such as `fmt` wrote or removed for the user.
    pub authored: BTreeSet<String>,
    /// Which paths those commands must leave alone, because the user could not type in them either.
    pub is_read_only: Rc<dyn Fn(&str) -> bool>,
}

impl Default for Workspace {
    fn default() -> Workspace {
        Workspace::new(Files::default(), State::default())
    }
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
    /// `state` is that of the workspace which is selected in the working folder.
    pub fn new(files: Files, state: State) -> Self {
        let open = OpenState::selected(&files);
        Workspace {
            files,
            state,
            open,
            saved_plans: SavedPlans::new(),
            last_applied: None,
            authored: BTreeSet::new(),
            is_read_only: Rc::new(|_| false),
        }
    }

    /// Writing the open state's file replaces the state.
    pub fn write_file(&mut self, path: &str, content: impl Into<Content>) {
        let content = content.into();
        self.remove_file(path);
        match normalize_path(path) == self.open.path && content != Content::Unread {
            true => self.load_state(&content),
            false => self.files.write(path, content),
        }
    }

    /// Removing the open state's file forgets all that was applied.
    pub fn remove_file(&mut self, path: &str) {
        let path = normalize_path(path);
        if path == self.open.path {
            self.forget_state();
        }
        self.saved_plans.remove(&path);
        self.files.remove(&path);
    }

    /// Writes a file, or with no content removes it, as the user would in an editor.
    pub fn author(&mut self, path: &str, content: Option<Content>) -> Result<(), Message> {
        self.check_changeable(path)?;
        self.authored.insert(normalize_path(path));
        match content {
            Some(content) => self.write_file(path, content),
            None => self.remove_file(path),
        }
        Ok(())
    }

    pub fn check_changeable(&self, path: &str) -> Result<(), Message> {
        if (self.is_read_only)(&normalize_path(path)) {
            Err(msg!("`{path}` can't be changed here.", path))
        } else {
            Ok(())
        }
    }

    pub fn read_file(&self, path: &str) -> Option<Str> {
        if normalize_path(path) == self.open.path { self.state_file() } else { self.files.read(path).cloned() }
    }

    /// Of the files, the saved plans and the state.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let state = (self.has_state() || self.check_state().is_err()).then_some(&*self.open.path);
        self.files.iter().map(|(path, _)| path).chain(self.saved_plans.keys().map(String::as_str)).chain(state)
    }

    pub fn read_root(&self, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Root> {
        let mut root = Root::read(&self.files, sources, diagnostics)?;
        root.config.workspace = self.open.name.clone();
        Some(root)
    }

    /// Loads, settles the variables and plans, as far as it can. Changes nothing.
    pub fn plan(&self, inputs: &Inputs, options: PlanOptions, world: World) -> Planned {
        let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let assignments = Assignments::collect(&self.files, inputs, &sources, &mut diagnostics);

        let root = diagnostics
            .ok(self.lock_state().and_then(|()| self.check_files(&options)))
            .and_then(|()| self.read_root(&sources, &mut diagnostics));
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
        let root = self.read_root(sources, diagnostics)?;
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
