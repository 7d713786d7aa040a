//! What an expression is computed from, followed through locals, module arguments and outputs.

use super::{Declaration, Graph, NodeId, PlaceId};
use crate::address::{Reference, Subject, references};
use crate::config::Repetition;
use crate::syntax::{Body, Expr};

#[derive(Default)]
pub struct Trail<'a> {
    /// Every expression on the way, the first ones included.
    pub expressions: Vec<&'a Expr>,
    /// The references to resources at which it ends.
    pub resources: Vec<(NodeId, Reference<'a>)>,
}

impl Graph {
    /// The expression that a local, an output or a called module's variable stands for, and where it is written.
    pub fn definition(&self, node: NodeId) -> Option<(PlaceId, &Expr)> {
        let (here, place) = (self.nodes[node].place, self.place_of(node));
        match self.nodes[node].declaration {
            Declaration::Local(index) => Some((here, &place.module.locals[index].value)),
            Declaration::Output(index) => Some((here, &place.module.outputs[index].value)),
            Declaration::Variable(index) => {
                let argument = place.call()?.argument(&place.module.variables[index].name)?;
                Some((place.caller.as_ref()?.place, &argument.value))
            }
            _ => None,
        }
    }

    /// `repetition` is that of the block in which `starts` are written: what their `each` comes from.
    pub fn trail<'a>(&'a self, place: PlaceId, repetition: &'a Repetition, starts: &[&'a Expr]) -> Trail<'a> {
        let mut trail = Trail::default();
        let mut seen = vec![false; self.nodes.len()];
        let mut pending = starts.iter().map(|expr| (place, Some(repetition), *expr)).collect::<Vec<_>>();
        while let Some((place, mut repetition, expr)) = pending.pop() {
            trail.expressions.push(expr);
            for reference in references(expr, &[]).into_iter().flatten() {
                if let Subject::Each(_) = reference.subject {
                    pending.extend(repetition.take().and_then(Repetition::expression).map(|expr| (place, None, expr)));
                }
                let Some(node) = self.target(place, &reference) else { continue };
                let owner = self.place_of(node);
                let nodes = match self.nodes[node].declaration {
                    Declaration::Resource(_) => {
                        trail.resources.push((node, reference));
                        continue;
                    }
                    Declaration::Close => owner.node(Declaration::Output(0))..owner.node(Declaration::Check(0)),
                    _ => node..node + 1,
                };
                for node in nodes.filter(|node| !std::mem::replace(&mut seen[*node], true)) {
                    let is_argument = matches!(self.nodes[node].declaration, Declaration::Variable(_));
                    let repetition = owner.call().filter(|_| is_argument).map(|call| &call.repetition);
                    pending.extend(self.definition(node).map(|(place, expr)| (place, repetition, expr)));
                }
            }
        }
        trail
    }
}

/// The expressions of the arguments and blocks whose name `wanted` accepts, at every depth.
pub fn expressions_in<'a>(body: &'a Body, wanted: &dyn Fn(&str) -> bool) -> Vec<&'a Expr> {
    let arguments = body.attributes.iter().filter(|argument| wanted(&argument.name.text));
    let blocks = body.blocks.iter().filter(|block| wanted(&crate::schema::kind_of(block).text));
    let nested = blocks.flat_map(|block| expressions_in(&block.body, &|_| true));
    arguments.map(|argument| &argument.value).chain(nested).collect()
}
