//! One block that uses `count`.

use crate::address::{Endpoint, Key, ModuleInstance, Subject};
use crate::base::{Span, Str};
use crate::config::{Module, Repetition};
use crate::engine::{Evaluation, ModuleValues};
use crate::explain::shift::{Read, reads};
use crate::graph::expressions_in;
use crate::syntax::{Attribute, Expr, ExprKind, Step, StepKind};

/// A counted resource, data source or module call.
#[derive(Clone)]
pub struct Member<'a> {
    pub subject: Subject,
    pub header: Span,
    pub count: &'a Attribute,
    pub arguments: Vec<&'a Expr>,
    /// Conditions, as code, that must hold for it to have instances.
    pub guards: Vec<String>,
    /// Present if it takes only the first few items.
    pub limit: Option<Limit>,
}

/// How many items are taken from the start of the list.
#[derive(Clone, PartialEq)]
pub struct Limit {
    pub code: String,
    /// The block failed, or repeated a name, when the list was shorter than this, so nothing is lost by taking all of it then.
    pub is_lenient: bool,
}

impl<'a> Member<'a> {
    pub fn name(&self) -> &Str {
        match &self.subject {
            Subject::Resource(resource) => &resource.name,
            Subject::Module(name) => name,
            _ => &self.count.name.text,
        }
    }

    pub fn endpoint(&self, site: &ModuleInstance, key: Key) -> Endpoint {
        match &self.subject {
            Subject::Resource(resource) => Endpoint { module: site.clone(), resource: Some((resource.clone(), key)) },
            _ => Endpoint { module: site.child(self.name().clone(), key), resource: None },
        }
    }

    /// A reference to the whole block, said to stand at `span`.
    pub fn as_expr(&self, span: Span) -> Expr {
        let address = self.subject.to_string();
        let mut names = address.split('.').map(Str::from);
        let root = Expr { kind: ExprKind::Variable(names.next().unwrap_or_default()), span };
        let steps = names.map(|name| Step { kind: StepKind::Attribute(name), span }).collect();
        Expr { kind: ExprKind::Traversal(Box::new(root), steps), span }
    }

    pub fn reads(&self) -> Vec<Read<'a>> {
        reads(&self.arguments)
    }

    pub fn instances(&self, evaluation: &Evaluation, site: &ModuleValues) -> usize {
        match &self.subject {
            Subject::Resource(resource) => site.instances(resource).len(),
            _ => evaluation.called(site, self.name()).map_or(0, <[_]>::len),
        }
    }
}

pub fn counted(module: &Module) -> Vec<Member<'_>> {
    let member = |subject, header, count, arguments| Member {
        subject,
        header,
        count,
        arguments,
        guards: Vec::new(),
        limit: None,
    };
    let mut members = Vec::new();
    for block in &module.resources {
        if let Repetition::Count(count) = &block.repetition {
            let arguments = expressions_in(&block.body, &|_| true);
            members.push(member(Subject::Resource(block.address.clone()), block.span, count, arguments));
        }
    }
    for call in &module.calls {
        if let Repetition::Count(count) = &call.repetition {
            let arguments = call.arguments.iter().map(|each| &each.value).collect();
            members.push(member(Subject::Module(call.name.clone()), call.span, count, arguments));
        }
    }
    members
}
