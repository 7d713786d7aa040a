//! What a search knows as it goes: where it stands, and what part of the value it is after.

use crate::base::Str;
use crate::config::Variable;
use crate::engine::ModuleValues;
use crate::rewrite::list::Container;
use crate::syntax::Expr;
use crate::value::Type;

/// What is still to be taken from a value to reach the list.
#[derive(Clone, PartialEq)]
pub(super) enum Selector {
    /// A key, or an index as text.
    One(Str),
    Every,
    /// The value is a string, which is split at this separator.
    Split(Str),
}

/// Where an expression stands.
#[derive(Clone)]
pub(super) struct Context<'c> {
    /// None in a values file, a default or a data file, where nothing can be referred to.
    pub site: Option<&'c ModuleValues>,
    /// The `for_each` that `each.value` comes from.
    pub for_each: Option<&'c Expr>,
    /// The value variables of the loops around it, each with its collection.
    pub loops: Vec<(&'c Str, &'c Expr)>,
    pub name: String,
    /// None for the file that the expression is in.
    pub container: Option<Container>,
    pub ty: Type,
    pub is_sensitive: bool,
    pub is_module_default: bool,
    pub depth: usize,
}

impl<'c> Context<'c> {
    pub fn new(site: Option<&'c ModuleValues>, name: String) -> Self {
        Context {
            site,
            for_each: None,
            loops: Vec::new(),
            name,
            container: None,
            ty: Type::Dynamic,
            is_sensitive: false,
            is_module_default: false,
            depth: 0,
        }
    }

    /// At the definition of something that this expression names.
    pub fn jump<'d>(&self, site: Option<&'d ModuleValues>, name: String) -> Context<'d> {
        Context { is_sensitive: self.is_sensitive, depth: self.depth, ..Context::new(site, name) }
    }

    pub fn within(&self, key: &str) -> Self {
        let name = match self.name.ends_with(": ") {
            true => format!("{}{key}", self.name),
            false => format!("{}.{key}", self.name),
        };
        let ty = match &self.ty {
            Type::Object(attributes) => attributes.iter().find(|each| *each.name == *key).map(|each| &each.ty),
            other => other.element(),
        };
        Context { name, ty: ty.cloned().unwrap_or(Type::Dynamic), ..self.clone() }
    }
}

pub(super) fn typed<'c>(context: Context<'c>, variable: &Variable) -> Context<'c> {
    Context {
        ty: variable.constraint.as_ref().map_or(Type::Dynamic, |constraint| constraint.ty.clone()),
        is_sensitive: context.is_sensitive || variable.sensitive || variable.ephemeral,
        ..context
    }
}

pub(super) fn prefixed(first: Selector, rest: &[Selector]) -> Vec<Selector> {
    [&[first], rest].concat()
}
