//! Places, messages and diagnostics, as the page needs them.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::base::{Argument, Diagnostic, Message, Severity, Sources, Span};

/// `from` and `to` count UTF-16 units from the start of the file, and `line` counts from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Location {
    pub path: String,
    pub line: u32,
    pub from: u32,
    pub to: u32,
}

impl Location {
    pub fn new(span: Span, sources: &Sources) -> Location {
        let file = sources.file(span.file);
        let start = file.position(span.start);
        Location { path: file.name.to_string(), line: start.line, from: start.utf16, to: file.position(span.end).utf16 }
    }
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Problem {
    #[tsify(type = "\"error\" | \"warning\"")]
    pub severity: &'static str,
    pub summary: String,
    pub detail: Message,
    pub location: Option<Location>,
    /// What was being evaluated.
    pub address: Option<String>,
    /// The `var.x is ...` lines.
    pub values: Vec<String>,
    /// For a rule that failed, the phase that caught it.
    #[tsify(type = "\"validate\" | \"plan\" | \"apply\" | undefined")]
    pub caught: Option<&'static str>,
}

impl Problem {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Problem {
        Problem {
            severity: if diagnostic.severity == Severity::Error { "error" } else { "warning" },
            summary: diagnostic.summary.clone(),
            detail: diagnostic.detail.clone(),
            location: diagnostic.span.map(|span| Location::new(span, sources)),
            address: diagnostic.address.clone(),
            caught: diagnostic
                .phase
                .filter(|_| diagnostic.is_failed_rule())
                .map(|phase| ["validate", "plan", "apply"][phase as usize]),
            values: diagnostic.values.iter().map(|each| format!("{} {}", each.traversal, each.statement)).collect(),
        }
    }

    /// The first few, in their order: one mistake can fail thousands of instances.
    pub fn list(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Problem> {
        diagnostics.iter().take(30).map(|diagnostic| Problem::new(diagnostic, sources)).collect()
    }
}

/// A message crosses as its template and its arguments, so that the page can translate it.
impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Message", 2)?;
        fields.serialize_field("template", self.template())?;
        fields.serialize_field("arguments", &self.arguments().collect::<Vec<_>>())?;
        fields.end()
    }
}

impl Serialize for Argument {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Argument::Text(text) => serializer.serialize_str(text),
            Argument::Message(message) => message.serialize(serializer),
        }
    }
}
