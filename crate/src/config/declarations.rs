//! What a configuration declares. Every list is in source order; `span` is a block's header.

use std::rc::Rc;

use super::{ActionTrigger, Constraint, Import, Provisioning};
use crate::address::{Endpoint, Resource};
use crate::base::{Files, Sources, Span, Str};
use crate::syntax::{Attribute, Body, Expr, Step};
use crate::value::{Path, Value};

#[derive(Clone, Debug)]
pub struct Config {
    pub root: Rc<Module>,
    pub sources: Sources,
    /// The folder as it was when the configuration was loaded.
    pub files: Files,
    /// What `terraform.workspace` gives.
    pub workspace: Str,
}

#[derive(Debug, Default)]
pub struct Module {
    /// From the project's top.
    pub folder: Str,
    /// What `path.module` gives: `.` or `../modules/web`.
    pub path: Str,
    /// Its `source`, if the real module is not there and this one stands in for it.
    pub absent: Option<Str>,
    pub variables: Vec<Variable>,
    pub locals: Vec<Attribute>,
    pub outputs: Vec<Output>,
    /// With the data sources of `check` blocks, and with actions.
    pub resources: Vec<ResourceBlock>,
    pub calls: Vec<ModuleCall>,
    pub providers: Vec<ProviderBlock>,
    pub checks: Vec<Check>,
    pub moved: Vec<Moved>,
    pub removed: Vec<Removed>,
    /// Only the root module's take effect.
    pub imports: Vec<Import>,
    /// The `configuration_aliases` of `required_providers`, which a caller must pass.
    pub provider_aliases: Vec<Str>,
    pub required_providers: Vec<Requirement>,
}

/// One entry of `required_providers`.
#[derive(Debug)]
pub struct Requirement {
    pub name: Str,
    /// The last part of its `source`, or else its name.
    pub kind: Str,
    pub source: Option<Str>,
    pub version: Option<(Str, Span)>,
}

impl Requirement {
    pub fn full_source(&self) -> Option<Str> {
        self.source.as_deref().map(Requirement::in_full)
    }

    /// A source as the state names it: `registry.terraform.io/hashicorp/aws`.
    pub fn in_full(source: &str) -> Str {
        let start = ["registry.terraform.io/hashicorp/", "registry.terraform.io/"].get(source.matches('/').count());
        format!("{}{}", start.unwrap_or(&""), source.to_ascii_lowercase()).into()
    }
}

impl Module {
    /// The sources of the modules that are absent, at any depth.
    pub fn absent_sources(&self) -> std::collections::BTreeSet<Str> {
        self.calls.iter().flat_map(|call| call.module.absent_sources()).chain(self.absent.clone()).collect()
    }

    pub fn local(&self, name: &str) -> Option<&Attribute> {
        self.locals.iter().find(|local| *local.name.text == *name)
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| *variable.name == *name)
    }

    pub fn provider_block(&self, name: &str) -> Option<&ProviderBlock> {
        self.providers.iter().find(|provider| *provider.name == *name)
    }

    pub fn requires(&self, provider: &str) -> bool {
        self.required_providers.iter().any(|required| *required.name == *provider)
    }

    /// For a provider's name, with or without an alias.
    pub fn requirement(&self, name: &str) -> Option<&Requirement> {
        self.required_providers.iter().find(|required| Some(&*required.name) == name.split('.').next())
    }

    /// The address of the provider that goes by `name` here, if `required_providers` gives one.
    pub fn provider_source(&self, name: &str) -> Option<Str> {
        self.requirement(name)?.full_source()
    }

    /// Which provider `aws.paris` or a name of the module's own choosing stands for: `aws`.
    pub fn provider_kind<'a>(&'a self, name: &'a str) -> &'a str {
        self.requirement(name).map_or(name.split('.').next().unwrap_or(name), |required| &required.kind)
    }
}

#[derive(Debug)]
pub struct Variable {
    pub name: Str,
    pub span: Span,
    pub description: Option<Str>,
    pub constraint: Option<Constraint>,
    /// Already converted to the constraint, with the span of its expression.
    pub default: Option<(Value, Span)>,
    pub nullable: bool,
    /// `const = true`: its value is known on loading, so a `source` may use it.
    pub constant: bool,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub deprecated: Option<Str>,
    /// Of the `deprecated` argument.
    pub deprecated_span: Option<Span>,
    pub validations: Vec<Rule>,
}

/// A `validation`, `precondition`, `postcondition` or `assert` block.
#[derive(Debug)]
pub struct Rule {
    pub span: Span,
    pub condition: Expr,
    pub error_message: Expr,
}

#[derive(Debug)]
pub struct Output {
    pub name: Str,
    pub span: Span,
    pub value: Expr,
    pub description: Option<Str>,
    pub constraint: Option<Constraint>,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub deprecated: Option<Str>,
    /// Of the `deprecated` argument.
    pub deprecated_span: Option<Span>,
    pub depends_on: Vec<Expr>,
    pub preconditions: Vec<Rule>,
}

#[derive(Debug)]
pub enum Repetition {
    Single,
    Count(Attribute),
    ForEach(Attribute),
}

impl Repetition {
    pub fn expression(&self) -> Option<&Expr> {
        match self {
            Repetition::Single => None,
            Repetition::Count(argument) | Repetition::ForEach(argument) => Some(&argument.value),
        }
    }
}

#[derive(Debug)]
pub struct ResourceBlock {
    pub address: Resource,
    pub span: Span,
    pub kind_span: Span,
    pub repetition: Repetition,
    /// Without the meta-arguments and their blocks.
    pub body: Body,
    /// `aws` or `aws.paris`: the `provider` argument, or else the start of the type's name.
    pub provider: Str,
    pub depends_on: Vec<Expr>,
    pub lifecycle: Lifecycle,
    pub provisioning: Provisioning,
    /// The `check` block that holds this data source.
    pub check: Option<Str>,
}

#[derive(Debug, Default)]
pub struct Lifecycle {
    pub create_before_destroy: bool,
    pub prevent_destroy: bool,
    pub ignore_all_changes: bool,
    pub ignore_changes: Vec<Ignored>,
    pub replace_triggered_by: Vec<Expr>,
    pub preconditions: Vec<Rule>,
    pub postconditions: Vec<Rule>,
    pub action_triggers: Vec<ActionTrigger>,
}

/// One entry of `ignore_changes`.
#[derive(Debug)]
pub struct Ignored {
    pub path: Path,
    /// As written, the first name included. `tags["a"]` and `tags.a` have the same path, but don't mean the same.
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct ModuleCall {
    pub name: Str,
    pub span: Span,
    pub source: Span,
    pub repetition: Repetition,
    /// Each names a variable of the module.
    pub arguments: Vec<Attribute>,
    pub depends_on: Vec<Expr>,
    pub providers: Vec<PassedProvider>,
    pub module: Rc<Module>,
}

impl ModuleCall {
    pub fn argument(&self, name: &str) -> Option<&Attribute> {
        self.arguments.iter().find(|argument| *argument.name.text == *name)
    }

    /// The caller's name for the provider that the module knows as `inner`.
    pub fn passed(&self, inner: &str) -> Option<&Str> {
        self.providers.iter().find(|passed| *passed.inner == *inner).map(|passed| &passed.outer)
    }
}

/// One entry of a call's `providers`: `inner = outer`.
#[derive(Debug)]
pub struct PassedProvider {
    pub inner: Str,
    pub outer: Str,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct ProviderBlock {
    /// `aws`, or with its alias `aws.paris`.
    pub name: Str,
    pub span: Span,
    /// Without `alias` and `version`.
    pub body: Body,
    /// Whether it sets anything but its alias.
    pub configured: bool,
}

#[derive(Debug)]
pub struct Check {
    pub name: Str,
    pub span: Span,
    pub assertions: Vec<Rule>,
}

#[derive(Debug)]
pub struct Moved {
    pub span: Span,
    pub from: Endpoint,
    pub to: Endpoint,
}

#[derive(Debug)]
pub struct Removed {
    pub from: Endpoint,
    pub destroy: bool,
    pub provisioning: Provisioning,
}
