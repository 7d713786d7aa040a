//! Validate, plan and apply: one walk over the graph, in several passes.

mod actions;
mod applying;
mod black_box;
mod dependencies;
mod deprecation;
mod destroying;
mod drift;
mod evaluation;
mod failures;
mod importing;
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
mod written_files;

use crate::address::{Endpoint, InstanceAddress};
use crate::base::{Diagnostics, Files};
use crate::config::{Config, RootValues};
use crate::plan::{Counts, Plan, PlanMode, Report};
use crate::state::State;
use resource::{Inspector, Validator};
use walk::{Pass, Visitor, Walk};

pub use crate::expand::Each;
pub use applying::apply;
pub use evaluation::{Evaluation, ModuleValues};
pub use importing::import;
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
    validation(config, &State::default(), false, world)
}

/// The state only tells which providers are needed.
fn validation(config: &Config, state: &State, generates_config: bool, world: World) -> Outcome {
    let (values, options) = (RootValues::new(), PlanOptions::default());
    let mut validator =
        Validator { walk: Walk::new(Pass::Validate, &values, &options, State::default(), &config.files) };
    let mut evaluation = Evaluation::new(config, state, Pass::Validate, world, &mut validator.walk.diagnostics);
    validator.visit_all(&mut evaluation);
    imports::without_block(&evaluation, generates_config, &mut validator.walk.diagnostics);
    Outcome { plan: None, diagnostics: validator.walk.diagnostics, evaluation }
}

/// Evaluates variables, locals and outputs over the resources as the state has them.
pub fn inspect(config: &Config, values: &RootValues, state: &State, world: World) -> Outcome {
    let options = PlanOptions::default();
    let mut inspector = Inspector { walk: Walk::new(Pass::Inspect, values, &options, state.clone(), &config.files) };
    let mut evaluation = Evaluation::new(config, state, Pass::Inspect, world, &mut inspector.walk.diagnostics);
    inspector.visit_all(&mut evaluation);
    Outcome { plan: None, diagnostics: inspector.walk.diagnostics, evaluation }
}
