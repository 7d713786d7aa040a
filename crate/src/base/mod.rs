//! Files, spans, messages, diagnostics and limits.

mod collect;
mod diagnostic;
mod files;
pub mod limits;
mod map;
mod message;
mod platform;
mod sort;
mod source;
mod suggest;

pub use collect::CollectVec;
pub use diagnostic::{Annotation, Diagnostic, Diagnostics, Phase, Replacement, Severity};
pub use files::{Files, join_path, normalize_path};
pub use limits::Budget;
pub use map::{Map, Set};
pub use message::{Argument, Message, ToArgument};
pub use platform::{Platform, platform};
pub use sort::sort_by;
pub use source::{FileId, Position, SourceFile, Sources, Span};
pub use suggest::closest;

/// Immutable text that is cheap to clone.
pub type Str = std::rc::Rc<str>;
