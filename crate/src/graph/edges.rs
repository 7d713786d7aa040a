//! What each declaration waits for.

use super::{Declaration, Graph, NodeId, PlaceId};
use crate::address::{Key, Reference, Subject, references};
use crate::base::{Diagnostic, Str};
use crate::config::{Import, Provisioner, ResourceBlock, Rule};
use crate::providers::Providers;
use crate::schema;
use crate::syntax::{Body, Expr, ExprKind, StepKind};

struct Edges<'a> {
    graph: &'a Graph,
    found: Vec<NodeId>,
    /// Collected only if they are asked for.
    reads: Option<Vec<KeyedRead>>,
}

/// What a reference reads, with the key if it names an instance literally.
type KeyedRead = (NodeId, Option<Key>);

pub(super) fn dependencies(graph: &Graph, node: NodeId, providers: &Providers) -> Vec<NodeId> {
    let mut found = edges(graph, node, providers, None).found;
    found.sort();
    found.dedup();
    found
}

pub fn keyed_reads(graph: &Graph, node: NodeId, providers: &Providers) -> Vec<KeyedRead> {
    edges(graph, node, providers, Some(Vec::new())).reads.unwrap_or_default()
}

fn edges<'a>(graph: &'a Graph, node: NodeId, providers: &Providers, reads: Option<Vec<KeyedRead>>) -> Edges<'a> {
    let here = graph.nodes[node].place;
    let place = &graph.places[here];
    let module = &place.module;
    let outside = place.caller.as_ref().map(|caller| caller.place).zip(place.call());
    let mut edges = Edges { graph, found: vec![place.node(Declaration::Expand)], reads };
    match graph.nodes[node].declaration {
        Declaration::Expand => {
            if let Some((caller, call)) = outside {
                edges.found.push(graph.places[caller].node(Declaration::Expand));
                edges.read(caller, call.repetition.expression());
                edges.read(caller, &call.depends_on);
            }
        }
        Declaration::Variable(index) => {
            let variable = &module.variables[index];
            if let Some((caller, call)) = outside {
                edges.read(caller, call.argument(&variable.name).map(|argument| &argument.value));
            }
            edges.rules(here, &variable.validations);
        }
        Declaration::Local(index) => edges.read(here, [&module.locals[index].value]),
        Declaration::Provider(index) => edges.body(here, &module.providers[index].body),
        Declaration::Resource(index) => {
            edges.resource(here, &module.resources[index], providers);
            edges.read(0, graph.imports_into(node).flat_map(Import::expressions));
        }
        Declaration::Output(index) => {
            let output = &module.outputs[index];
            edges.read(here, output.depends_on.iter().chain([&output.value]));
            edges.rules(here, &output.preconditions);
        }
        Declaration::Check(index) => edges.rules(here, &module.checks[index].assertions),
        Declaration::Close => {
            edges.found.extend(place.node(Declaration::Expand)..node);
            edges.found.extend(place.children.iter().map(|child| graph.places[*child].node(Declaration::Close)));
        }
    }
    edges
}

impl Edges<'_> {
    fn read<'a>(&mut self, place: PlaceId, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            self.add(place, references(expr, &[]));
        }
    }

    fn add(&mut self, place: PlaceId, references: Vec<Result<Reference, Diagnostic>>) {
        for reference in references.iter().flatten() {
            let Some(target) = self.graph.target(place, reference) else { continue };
            self.found.push(target);
            let Some(reads) = &mut self.reads else { continue };
            let key = match reference.rest.first().map(|step| &step.kind) {
                Some(StepKind::Index(Expr { kind: ExprKind::Literal(key), .. })) => Key::from_value(key),
                _ => None,
            };
            reads.push((target, key));
        }
    }

    fn rules(&mut self, place: PlaceId, rules: &[Rule]) {
        self.read(place, rules.iter().flat_map(|rule| [&rule.condition, &rule.error_message]));
    }

    fn body(&mut self, place: PlaceId, body: &Body) {
        self.read(place, body.attributes.iter().map(|attribute| &attribute.value));
        body.blocks.iter().for_each(|block| self.body(place, &block.body));
    }

    fn resource(&mut self, place: PlaceId, block: &ResourceBlock, providers: &Providers) {
        self.add(place, body_references(block, providers));
        self.read(place, block.repetition.expression());
        self.read(place, block.depends_on.iter().chain(&block.lifecycle.replace_triggered_by));
        self.rules(place, &block.lifecycle.preconditions);
        self.rules(place, &block.lifecycle.postconditions);
        self.read(place, block.provisioning.steps.iter().flat_map(Provisioner::expressions));
        self.found.extend(self.graph.provider(place, &block.provider));
    }
}

/// The references in a resource's arguments and nested blocks.
pub fn body_references<'a>(block: &'a ResourceBlock, providers: &Providers) -> Vec<Result<Reference<'a>, Diagnostic>> {
    match providers.resource_type(&block.address) {
        Some(kind) => schema::body_references(&block.body, &kind.schema().block),
        None => Vec::new(),
    }
}

/// The output that a reference to a module call names, and how many steps that takes.
pub fn named_output<'a>(reference: &Reference<'a>) -> Option<(&'a Str, usize)> {
    let keyed = usize::from(matches!(reference.rest.first()?.kind, StepKind::Index(_)));
    let StepKind::Attribute(name) = &reference.rest.get(keyed)?.kind else { return None };
    Some((name, keyed + 1))
}

impl Graph {
    /// The declaration that a reference in `place` reads. Reading a call as a whole waits for all of its module.
    pub fn target(&self, place: PlaceId, reference: &Reference) -> Option<NodeId> {
        let place = &self.places[place];
        Some(match &reference.subject {
            Subject::Variable(name) => place.node(Declaration::Variable(place.variable(name)?)),
            Subject::Local(name) => place.node(Declaration::Local(place.local(name)?)),
            Subject::Resource(resource) => place.node(Declaration::Resource(place.resource(resource)?)),
            Subject::Module(name) => {
                let child = &self.places[place.child(name)?];
                let output = named_output(reference).and_then(|(name, _)| child.output(name));
                child.node(output.map_or(Declaration::Close, Declaration::Output))
            }
            _ => return None,
        })
    }
}
