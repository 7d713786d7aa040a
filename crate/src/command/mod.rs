//! `terraform`'s arguments, over a [`Workspace`].

mod apply;
mod arguments;
mod console;
mod graph;
mod help;
mod opening;
mod output;
mod plan;
mod report;
mod run;
mod shell;
mod state;
mod state_move;
mod validate;
mod workspace;

pub use report::DiagnosticReport;
pub use run::{Invocation, Ran};
pub use shell::{Completion, Reply, Shell};
pub use workspace::{DEFAULT_WORLD, Planned, STATE_FILE, SavedPlans, Workspace, read_state};
