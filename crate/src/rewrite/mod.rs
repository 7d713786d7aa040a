//! Edits to the user's own text, which keep its comments, layout and line ends.

mod convert;
mod declare;
mod fix;
mod list;
mod patch;
mod rename;
mod text;
mod unmatched;
mod write;

pub use convert::{Conversion, convert, counted_blocks};
pub use declare::declare_replacement;
pub use fix::{Fix, fixes_for};
pub use list::{List, ListEdit, Written, labels_of};
pub use patch::{DiffLine, Hunk, Repair};
pub use rename::{Rename, move_renamed};
pub use unmatched::unmatched_moves;

use crate::base::{Diagnostic, Files};
use crate::engine::Evaluation;
use crate::plan::Plan;

/// What a repair starts from.
pub struct Situation<'a> {
    /// Of the files as they are now.
    pub evaluation: &'a Evaluation,
    /// It may have stopped at an error, such as that of `prevent_destroy`.
    pub plan: &'a Plan,
    /// Of the files and values that were applied, if they are known.
    pub applied: Option<&'a Evaluation>,
    /// Plans other files with the same state and options, or gives the first error.
    pub replan: &'a dyn Fn(&Files) -> Result<Plan, Diagnostic>,
}
