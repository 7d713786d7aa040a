//! Validate, plan and apply: one walk over the graph, in several passes.

mod actions;
mod applying;
mod black_box;
mod deprecation;
mod destroying;
mod drift;
mod evaluation;
mod failures;
mod imports;
mod missing_names;
mod mocks;
mod moves;
mod named_values;
mod outputs;
mod planning;
mod provisioning;
mod references;
mod refreshing;
mod removed;
mod resource;
mod rules;
mod sequence;
mod site;
mod targets;
mod walk;

use crate::address::{Endpoint, InstanceAddress};
use crate::base::{Diagnostics, Files};
use crate::config::{Config, RootValues};
use crate::plan::{Counts, Plan, PlanMode, Report};
use crate::state::State;
use walk::{Pass, Walk};

pub use crate::expand::Each;
pub use applying::apply;
pub use evaluation::{Evaluation, ModuleValues};
pub use imports::import;
pub use mocks::Mocks;
pub use planning::plan;
pub use refreshing::{consulted, refreshed_state};
pub use site::Site;

/// The clock and the chance are inputs, so that one link shows everyone the same ids.
#[derive(Clone, Copy, Debug)]
pub struct World {
    /// Unix seconds.
    pub now: i64,
    pub seed: u64,
}

#[derive(Clone, Debug, Default)]
pub struct PlanOptions {
    pub mode: PlanMode,
    pub targets: Vec<Endpoint>,
    pub replace: Vec<InstanceAddress>,
    pub skip_refresh: bool,
    /// Made for `terraform refresh`, which needs no configuration.
    pub is_for_refresh: bool,
    /// Whether an import may name a resource that has no block yet.
    pub generates_config: bool,
    pub mocks: Mocks,
}

pub struct Outcome {
    /// None unless planning started; after an error in planning it is marked `errored`.
    pub plan: Option<Plan>,
    pub diagnostics: Diagnostics,
    /// Of the last pass that ran, even if it failed.
    pub evaluation: Evaluation,
}

pub struct Applied {
    /// After an error, with whatever was done before it.
    pub state: State,
    pub files: Files,
    pub counts: Counts,
    pub reports: Vec<Report>,
    pub diagnostics: Diagnostics,
    pub evaluation: Evaluation,
}

/// Evaluates each block once, with every variable unknown.
pub fn validate(config: &Config, world: World) -> Outcome {
    look(Pass::Validate, config, &RootValues::new(), &State::default(), world)
}

/// Evaluates variables, locals and outputs over the resources as the state has them.
pub fn inspect(config: &Config, values: &RootValues, state: &State, world: World) -> Outcome {
    look(Pass::Inspect, config, values, state, world)
}

fn look(pass: Pass, config: &Config, values: &RootValues, state: &State, world: World) -> Outcome {
    let options = PlanOptions::default();
    let mut run = Walk::new(pass, values, &options, state.clone(), &config.files);
    let mut evaluation = Evaluation::new(config, state, pass, world, &mut run.diagnostics);
    run.walk(&mut evaluation);
    if pass == Pass::Validate {
        run.leftover_imports(&evaluation, false);
    }
    Outcome { plan: None, diagnostics: run.diagnostics, evaluation }
}
