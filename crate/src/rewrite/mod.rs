//! Edits to the user's own text, which keep its comments, layout and line ends.

mod convert;
mod list;
mod patch;
mod rename;
mod text;
mod unmatched;
mod write;

pub use convert::{Conversion, convert, counted_blocks};
pub use list::{List, ListEdit, Written, labels_of};
pub use patch::{DiffLine, Hunk, Repair};
pub use rename::{Rename, move_renamed, renames};
pub use unmatched::unmatched_moves;

use crate::base::{Diagnostic, Files};
use crate::engine::Evaluation;
use crate::plan::Plan;
use crate::state::State;

/// What a repair starts from.
pub struct Situation<'a> {
    /// Of the files as they are now.
    pub evaluation: &'a Evaluation,
    pub plan: Option<&'a Plan>,
    pub state: &'a State,
    /// Of the files and values that were applied, if they are known.
    pub applied: Option<&'a Evaluation>,
    /// Plans other files with the same state and options, or gives the first error.
    pub replan: &'a dyn Fn(&Files) -> Result<Plan, Diagnostic>,
}

impl Situation<'_> {
    /// The state after the moves that the configuration already makes.
    fn prior(&self) -> &State {
        self.plan.map_or(self.state, |plan| &plan.prior)
    }
}
