//! Edits to the user's own text, which keep its comments, layout and line ends.

mod audit;
mod convert;
mod declare;
mod diff;
mod fix;
mod list;
mod loops;
mod moves;
mod numbers;
mod patch;
mod rename;
mod simulation;
mod syntax;
mod text;
mod unmatched;
mod write;

pub use audit::{Finding, audit};
pub use convert::{Conversion, Conversions, Trial, TrialEdit, convert, convert_all, counted_blocks};
pub use declare::declare_replacement;
pub use diff::{DiffLine, Hunk, hunks, unified_diff, unified_hunks};
pub use fix::{Fix, fixes_for};
pub use list::{Field, ListEdit, ListFinder, ListGroup, Pairing, WrittenList, edited, list_groups};
pub use moves::PendingMoves;
pub use numbers::missing_numbers;
pub use patch::Repair;
pub use rename::{Rename, move_renamed};
pub use simulation::{Simulation, Situation};
pub use unmatched::unmatched_moves;
pub use write::Notation;
