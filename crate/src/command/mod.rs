//! `terraform`'s arguments, over a [`crate::workspace::Workspace`].

mod apply;
mod arguments;
pub mod console;
mod dispatch;
mod format;
mod graph;
mod help;
mod import;
mod opening;
mod output;
mod plan;
mod providers;
mod report;
mod run;
mod state;
mod state_move;
mod table;
mod test;
mod validate;
mod workspaces;

pub use format::is_formattable;
pub use report::DiagnosticReport;
pub use run::{Invocation, Ran};
pub use table::COMMANDS;
