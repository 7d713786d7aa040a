//! Edits to the user's own text, which keep its comments, layout and line ends.

mod list;
mod text;
mod write;

pub use list::{List, ListEdit, Written, labels_of};
