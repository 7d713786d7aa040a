//! The code blocks of a course's page: what each one is, what it builds on, and what a reader gets from it.

mod assemble;
mod block;
mod commands;
mod comparison;
mod earlier;

pub use assemble::{Assembly, Edits, Part, assemble};
pub use block::{CodeBlock, Language, Nature};
pub use commands::{Exchange, Transcript, run_commands};
pub use comparison::Difference;
