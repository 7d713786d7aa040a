use std::ops::{Deref, DerefMut};

use super::{Code, Message, Span, Title, closest};
use crate::msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Validate,
    Plan,
    Apply,
}

/// One `var.x is ...` line.
#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    pub traversal: String,
    pub statement: String,
}

/// Text that would mend the mistake, if put in place of `span`.
#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

/// Boxed, so that a `Result` that may hold one stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Fields>);

#[derive(Clone, Debug, PartialEq)]
pub struct Fields {
    pub severity: Severity,
    pub code: Option<Code>,
    /// Terraform's own title, always in English.
    pub summary: String,
    pub detail: Message,
    pub span: Option<Span>,
    pub values: Vec<Annotation>,
    /// Whether the text could not be parsed.
    pub syntax: bool,
    pub replacement: Option<Replacement>,
    /// An argument whose addition would mend the mistake.
    pub missing: Option<String>,
    /// The pass that found it; none for loading and for the command line.
    pub phase: Option<Phase>,
    /// What was being evaluated, such as `module.web["a"].terraform_data.node[0]`.
    pub address: Option<String>,
    /// The title of a second error, without a place, that Terraform gives when it goes on to evaluate this mistake.
    pub echo: Option<&'static str>,
}

impl Diagnostic {
    pub fn error(title: impl Title, detail: Message) -> Self {
        Diagnostic(Box::new(Fields {
            severity: Severity::Error,
            code: title.code(),
            summary: title.text().into(),
            detail,
            span: None,
            values: Vec::new(),
            syntax: false,
            replacement: None,
            missing: None,
            phase: None,
            address: None,
            echo: None,
        }))
    }

    pub fn warning(title: impl Title, detail: Message) -> Self {
        let mut warning = Diagnostic::error(title, detail);
        warning.severity = Severity::Warning;
        warning
    }

    /// Something that Terraform does and this engine does not.
    pub fn not_simulated(detail: Message) -> Self {
        Diagnostic::error(Code::NotSimulated, detail)
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    pub fn with_values(mut self, values: Vec<Annotation>) -> Self {
        self.values = values;
        self
    }

    pub fn with_replacement(mut self, span: Span, text: &str) -> Self {
        self.replacement = Some(Replacement { span, text: text.into() });
        self
    }

    /// Adds "did you mean" if one of `names` is close to `typed`, which stands at `span`.
    pub fn suggesting<'a>(self, typed: &str, span: Span, names: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(typed, names) {
            Some(name) => self.adding(msg!("Did you mean `{name}`?", name)).with_replacement(span, name),
            None => self,
        }
    }

    /// Adds a sentence to the explanation.
    pub fn adding(mut self, sentence: Message) -> Self {
        self.detail = self.detail.clone().then(sentence);
        self
    }

    /// Whether a validation, a condition or an assertion was false.
    pub fn is_failed_rule(&self) -> bool {
        use Code::*;
        [ValidationFailed, PreconditionFailed, PostconditionFailed, OutputPreconditionFailed, AssertionFailed]
            .into_iter()
            .any(|code| self.is(code))
    }

    pub fn is(&self, code: Code) -> bool {
        self.code == Some(code)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Deref for Diagnostic {
    type Target = Fields;

    fn deref(&self) -> &Fields {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Fields {
        &mut self.0
    }
}

/// Where work reports its problems. To learn whether one step failed, compare `errors()` before and after.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        self.list.push(diagnostic);
    }

    pub fn append(&mut self, others: Diagnostics) {
        self.errors += others.errors;
        self.list.extend(others.list);
    }

    /// Gives the value, or keeps the error.
    pub fn ok<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Takes out what was reported after the first `kept`.
    pub fn split_off(&mut self, kept: usize) -> Diagnostics {
        let list = self.list.split_off(kept);
        let errors = list.iter().filter(|diagnostic| diagnostic.is_error()).count();
        self.errors -= errors;
        Diagnostics { list, errors }
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.list
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Diagnostics { errors: usize::from(diagnostic.is_error()), list: vec![diagnostic] }
    }
}
