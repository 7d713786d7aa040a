use std::fmt::{self, Display};
use std::rc::Rc;

use super::{InstanceAddress, Key, Mode, ModuleInstance, ModuleStep, Resource, ResourceAddress};
use crate::base::{Diagnostic, Message, Span, Str};
use crate::msg;
use crate::syntax::{Expr, ExprKind, Step, StepKind};
use crate::value::Value;

/// An address as people write one in `moved`, `removed`, `-target` and `state mv`: a module or a resource,
/// either whole or one instance of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub module: ModuleInstance,
    pub resource: Option<(Resource, Key)>,
}

impl Endpoint {
    pub fn parse(expr: &Expr) -> Result<Endpoint, Diagnostic> {
        Endpoint::with_keys(expr, &mut |_| Err(not_static(expr)))
    }

    /// `computed` gives the value of each key that is not a literal.
    pub fn with_keys(expr: &Expr, computed: ComputedKey) -> Result<Endpoint, Diagnostic> {
        let mut parts = &segments(expr, computed)?[..];
        let mut module = Vec::new();
        while let [first, rest @ ..] = parts
            && *first.name == *"module"
        {
            let ([call, rest @ ..], Key::None) = (rest, &first.key) else {
                let detail = msg!("After `module`, write a dot and the name of the call: `module.web`.");
                return Err(Diagnostic::error("Invalid address operator", detail).at(expr.span));
            };
            module.push(ModuleStep { name: call.name.clone(), key: call.key.clone() });
            parts = rest;
        }
        let module = ModuleInstance(module.into());
        let (mode, parts) = match parts {
            [] => return Ok(Endpoint { module, resource: None }),
            [first, rest @ ..] if *first.name == *"data" => (Mode::Data, rest),
            [first, rest @ ..] if *first.name == *"ephemeral" && rest.len() > 1 => (Mode::Ephemeral, rest),
            [first, rest @ ..] if *first.name == *"action" && rest.len() > 1 => (Mode::Action, rest),
            [first, rest @ ..] if *first.name == *"resource" && rest.len() > 1 => (Mode::Managed, rest),
            _ => (Mode::Managed, parts),
        };
        match parts {
            [kind, ..] if matches!(&*kind.name, "count" | "each" | "local" | "path" | "self" | "terraform" | "var") => {
                Err(invalid(
                    msg!(
                        "`{name}` is not a resource type. Only resources and modules have addresses.",
                        name = kind.name
                    ),
                    kind.span,
                ))
            }
            [kind, name] if kind.key == Key::None => {
                let resource = Resource { mode, kind: kind.name.clone(), name: name.name.clone() };
                Ok(Endpoint { module, resource: Some((resource, name.key.clone())) })
            }
            [_, _, extra, ..] => {
                Err(invalid(msg!("An address ends at the resource or its key; leave out what follows."), extra.span))
            }
            _ => Err(invalid(
                msg!("A resource's address is its type, a dot and its name: `terraform_data.web`."),
                expr.span,
            )),
        }
    }

    /// The key of the last part: none when it names a whole resource or a whole module call.
    pub fn key(&self) -> &Key {
        match &self.resource {
            Some((_, key)) => key,
            None => self.module.0.last().map_or(&Key::None, |step| &step.key),
        }
    }

    pub fn instance(&self) -> Option<InstanceAddress> {
        let (resource, key) = self.resource.clone()?;
        Some(InstanceAddress { block: Rc::new(ResourceAddress { module: self.module.clone(), resource }), key })
    }

    /// Whether `address` is this or lies inside it. A last part without a key covers all its instances.
    pub fn contains(&self, address: &InstanceAddress) -> bool {
        match &self.resource {
            Some((resource, key)) => {
                self.module == *address.module()
                    && resource == address.resource()
                    && (*key == Key::None || *key == address.key)
            }
            None => self.contains_module(address.module()),
        }
    }

    pub fn contains_module(&self, module: &ModuleInstance) -> bool {
        let (Some((last, before)), None) = (self.module.0.split_last(), &self.resource) else { return false };
        let matches = |step: &ModuleStep| step.name == last.name && (last.key == Key::None || last.key == step.key);
        module.0.starts_with(before) && module.0.get(before.len()).is_some_and(matches)
    }
}

impl Display for Endpoint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.resource {
            Some((resource, key)) => write!(out, "{}{resource}{key}", self.module.prefix()),
            None => self.module.fmt(out),
        }
    }
}

/// A name and the key that follows it.
struct Segment {
    name: Str,
    key: Key,
    span: Span,
}

type ComputedKey<'a> = &'a mut dyn FnMut(&Expr) -> Result<Value, Diagnostic>;

fn not_static(expr: &Expr) -> Diagnostic {
    let detail = msg!(
        "Write a plain address here, such as `terraform_data.web[\"a\"]`: no quotes around it, no variables and no calls."
    );
    Diagnostic::error("Invalid expression", detail).at(expr.span)
}

fn segments(expr: &Expr, computed: ComputedKey) -> Result<Vec<Segment>, Diagnostic> {
    let (root, steps): (&Expr, &[Step]) = match &expr.kind {
        ExprKind::Traversal(root, steps) => (root, steps),
        _ => (expr, &[]),
    };
    let ExprKind::Variable(name) = &root.kind else { return Err(not_static(expr)) };
    let mut done = Vec::new();
    let mut last = Segment { name: name.clone(), key: Key::None, span: root.span };
    for step in steps {
        match &step.kind {
            StepKind::Attribute(name) => {
                done.push(std::mem::replace(
                    &mut last,
                    Segment { name: name.clone(), key: Key::None, span: step.span },
                ));
            }
            StepKind::Index(key) => {
                let value = if let ExprKind::Literal(value) = &key.kind { value.clone() } else { computed(key)? };
                let one_key =
                    || invalid(msg!("An instance has one key: a whole number or a quoted string."), step.span);
                last.key = Key::from_value(&value).filter(|_| last.key == Key::None).ok_or_else(one_key)?;
            }
            _ => return Err(not_static(expr)),
        }
    }
    done.push(last);
    Ok(done)
}

fn invalid(detail: Message, span: Span) -> Diagnostic {
    Diagnostic::error("Invalid address", detail).at(span)
}
