//! `terraform`'s arguments, over a [`crate::workspace::Workspace`].

mod apply;
mod arguments;
mod chdir;
pub mod console;
mod graph;
mod help;
mod opening;
mod output;
mod plan;
mod report;
mod run;
mod state;
mod state_move;
mod validate;

pub use report::DiagnosticReport;
pub use run::{COMMANDS, Invocation, Ran};
