//! The diagnostics that other code acts on, such as a quick fix or an explanation. A title is only for showing.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    NotSimulated,
    LimitReached,
    AbsentModule,
    SchemaNotLoaded,
    BackendChanged,
    UnterminatedTemplate,
    UnsupportedCoreVersion,
    NoValueForVariable,
    UndeclaredValue,
    UndeclaredVariable,
    InvalidReference,
    ReservedName,
    UnknownVariable,
    MissingInstanceKey,
    InvalidIndex,
    DuplicateObjectKey,
    UnsupportedAttribute,
    InvalidCount,
    InvalidForEach,
    InvalidForEachSet,
    SensitiveOutput,
    DestroyPrevented,
    ValidationFailed,
    PreconditionFailed,
    PostconditionFailed,
    OutputPreconditionFailed,
    AssertionFailed,
    AssertionUnknown,
}

impl Code {
    pub fn title(self) -> &'static str {
        match self {
            Code::NotSimulated => "Not simulated",
            Code::AbsentModule => "Module not available, so the plan is partial",
            Code::LimitReached => "Playground limit reached",
            Code::SchemaNotLoaded => "Provider schema not loaded",
            Code::BackendChanged => "Backend initialization required",
            Code::UnterminatedTemplate => "Unterminated template string",
            Code::UnsupportedCoreVersion => "Unsupported Terraform Core version",
            Code::NoValueForVariable => "No value for required variable",
            Code::UndeclaredValue => "Value for undeclared variable",
            Code::UndeclaredVariable => "Reference to undeclared input variable",
            Code::InvalidReference => "Invalid reference",
            Code::ReservedName => "Reserved symbol name",
            Code::UnknownVariable => "Unknown variable",
            Code::MissingInstanceKey => "Missing resource instance key",
            Code::DuplicateObjectKey => "Duplicate object key",
            Code::InvalidIndex => "Invalid index",
            Code::UnsupportedAttribute => "Unsupported attribute",
            Code::InvalidCount => "Invalid count argument",
            Code::InvalidForEach => "Invalid for_each argument",
            Code::InvalidForEachSet => "Invalid for_each set argument",
            Code::SensitiveOutput => "Output refers to sensitive values",
            Code::DestroyPrevented => "Instance cannot be destroyed",
            Code::ValidationFailed => "Invalid value for variable",
            Code::PreconditionFailed => "Resource precondition failed",
            Code::PostconditionFailed => "Resource postcondition failed",
            Code::OutputPreconditionFailed => "Module output value precondition failed",
            Code::AssertionFailed => "Check block assertion failed",
            Code::AssertionUnknown => "Check block assertion known after apply",
        }
    }
}

/// What a diagnostic is made with: a [`Code`], or plain text if nothing needs to tell it from others.
pub trait Title {
    fn text(&self) -> &str;

    fn code(&self) -> Option<Code> {
        None
    }
}

impl Title for Code {
    fn text(&self) -> &str {
        self.title()
    }

    fn code(&self) -> Option<Code> {
        Some(*self)
    }
}

impl<T: AsRef<str> + ?Sized> Title for &T {
    fn text(&self) -> &str {
        (**self).as_ref()
    }
}
