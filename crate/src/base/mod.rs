//! Files, spans, messages, diagnostics and limits.

mod code;
mod content;
mod diagnostic;
mod files;
pub mod limits;
mod message;
mod source;
mod suggest;

pub use code::{Code, Title};
pub use content::Content;
pub use diagnostic::{Annotation, Diagnostic, Diagnostics, Phase, Replacement, Severity};
pub use files::{Files, Uses, file_name, folder_of, is_within, join_path, normalize_path, relative_path};
pub use limits::Budget;
pub use message::{Argument, Message, ToArgument};
pub use source::{FileId, Position, SourceFile, Sources, Span};
pub use suggest::closest;

/// Immutable text that is cheap to clone.
pub type Str = std::rc::Rc<str>;
