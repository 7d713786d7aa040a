//! What the engine asks of a resource type or a data source.

use std::cell::RefCell;
use std::rc::Rc;

use crate::address::InstanceAddress;
use crate::base::{Diagnostic, Files, Message};
use crate::msg;
use crate::schema::Schema;
use crate::state::Object;
use crate::value::{Path, PathStep, Value};

pub struct Context<'a> {
    pub address: &'a InstanceAddress,
    /// Differs at each apply.
    pub seed: u64,
    /// Unix seconds.
    pub now: i64,
    /// Whether the stored object was made by a real provider.
    pub is_real: bool,
    pub files: &'a RefCell<Files>,
    /// The provider block's arguments as an object, with nested blocks as tuples of objects.
    pub settings: Option<&'a Value>,
}

/// A diagnostic that has no place yet, about the part of the configuration at `path`.
#[derive(Clone, Debug)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    pub path: Path,
    /// Terraform shows it with no file or line, so it must stay without a span.
    pub is_placeless: bool,
}

impl Problem {
    /// An error about the whole resource.
    pub fn error(summary: &str, detail: Message) -> Problem {
        Diagnostic::error(summary, detail).into()
    }

    pub fn not_importable(kind: &str) -> Problem {
        Problem::error(
            "Resource Import Not Implemented",
            msg!("Its provider can't import a `{kind}`. Let Terraform create one.", kind),
        )
    }

    /// Names an argument that would mend it, which a fragment can then be supplied with.
    pub fn lacking(mut self, argument: &str) -> Problem {
        self.diagnostic.missing = Some(argument.into());
        self
    }

    pub fn at(mut self, argument: &str) -> Problem {
        self.path = vec![PathStep::Key(argument.into())];
        self
    }
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Problem {
        Problem { diagnostic, path: Vec::new(), is_placeless: false }
    }
}

#[derive(Clone, Debug)]
pub struct Proposal {
    /// Equal to the prior value if nothing changes.
    pub value: Value,
    /// The changes that force replacement.
    pub replace_paths: Vec<Path>,
    /// An update for which the real provider might replace the object instead.
    pub may_replace: bool,
}

impl From<Value> for Proposal {
    fn from(value: Value) -> Proposal {
        Proposal { value, replace_paths: Vec::new(), may_replace: false }
    }
}

pub trait ResourceType {
    fn schema(&self) -> &Rc<Schema>;

    /// Errors and warnings. Any part of `config` may be unknown.
    fn validate(&self, config: &Value) -> Vec<Problem>;

    /// For a data source, what is known of it while its read waits for apply.
    fn plan(&self, prior: Option<&Value>, config: &Value, context: &Context) -> Result<Proposal, Problem>;

    /// Makes the planned value wholly known. For a data source this is the read, of its configuration or its planned
    /// value, and `prior` is what a real provider answered before.
    fn apply(&self, prior: Option<&Value>, planned: &Value, context: &Context) -> Result<Value, Problem>;

    /// The existing object that `id` names. `config` has what its block says, if it has one, and else nulls.
    fn import(&self, id: &str, config: &Value, context: &Context) -> Result<Value, Problem>;

    fn destroy(&self, _prior: &Value, _context: &Context) {}

    /// The stored object's value in today's schema, with its marks.
    fn upgrade(&self, object: &Object) -> Value {
        object.value.clone()
    }

    fn exists(&self, _stored: &Value, _context: &Context) -> bool {
        true
    }

    /// What an object of another type becomes when it is moved to this one. None if it can't be.
    fn adopt(&self, _from_kind: &str, _value: &Value) -> Option<Value> {
        None
    }
}
