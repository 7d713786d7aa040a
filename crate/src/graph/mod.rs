//! Dependencies between declarations. They join declarations, never instances.

mod edges;
mod order;
mod places;
mod providers;
mod trail;

use std::collections::BTreeMap;

use crate::address::{Resource, ResourceAddress};
use crate::base::{Diagnostic, Span};
use crate::config::{Config, Import, ResourceBlock};
use crate::providers::Providers;

pub use edges::{body_references, keyed_reads, named_output};
pub use order::sort as topological_order;
pub use places::{Declaration, ModuleNode, PlaceId};
pub use trail::{Trail, expressions_in};

pub type NodeId = usize;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub place: PlaceId,
    pub declaration: Declaration,
}

#[derive(Debug)]
pub struct Graph {
    /// The root first; a caller always comes before the modules that it calls.
    pub places: Vec<ModuleNode>,
    pub nodes: Vec<Node>,
    /// For each node, what must be evaluated before it.
    pub dependencies: Vec<Vec<NodeId>>,
    reads_itself: Vec<bool>,
    /// Positions among the root module's `import` blocks, by the block that each imports into.
    imports: BTreeMap<NodeId, Vec<usize>>,
}

impl Graph {
    pub fn new(config: &Config, providers: &Providers) -> Graph {
        let (places, nodes) = places::lay_out(&config.root);
        let mut graph =
            Graph { places, nodes, dependencies: Vec::new(), reads_itself: Vec::new(), imports: BTreeMap::new() };
        for (at, import) in config.root.imports.iter().enumerate() {
            if let Some(node) = graph.declaration_of(&import.target.block) {
                graph.imports.entry(node).or_default().push(at);
            }
        }
        for node in 0..graph.nodes.len() {
            // Reading oneself is no cycle: it is allowed in a validation, and has errors of its own elsewhere.
            let mut dependencies = edges::dependencies(&graph, node, providers);
            graph.reads_itself.push(dependencies.contains(&node));
            dependencies.retain(|other| *other != node);
            graph.dependencies.push(dependencies);
        }
        graph
    }

    pub fn imports_into(&self, node: NodeId) -> impl Iterator<Item = &Import> {
        self.imports.get(&node).into_iter().flatten().map(|at| &self.places[0].module.imports[*at])
    }

    pub fn reads_itself(&self, node: NodeId) -> bool {
        self.reads_itself[node]
    }

    /// Every node after its dependencies, or an error for each cycle.
    pub fn order(&self) -> Result<Vec<NodeId>, Vec<Diagnostic>> {
        order::sort(&self.dependencies)
            .map_err(|cycles| cycles.iter().map(|cycle| order::describe(self, cycle)).collect::<Vec<_>>())
    }

    pub fn place_of(&self, node: NodeId) -> &ModuleNode {
        &self.places[self.nodes[node].place]
    }

    pub fn resource(&self, node: NodeId) -> Option<&ResourceBlock> {
        let Declaration::Resource(index) = self.nodes[node].declaration else { return None };
        Some(&self.place_of(node).module.resources[index])
    }

    /// The place that a chain of call names leads to from `start`.
    pub fn descend<'a>(&self, start: PlaceId, names: impl IntoIterator<Item = &'a str>) -> Option<PlaceId> {
        names.into_iter().try_fold(start, |place, name| self.places[place].child(name))
    }

    /// The block that declares a resource, whatever the keys of the modules on the way.
    pub fn declaration_of(&self, address: &ResourceAddress) -> Option<NodeId> {
        let place = self.descend(0, address.module.0.iter().map(|step| &*step.name))?;
        self.resource_in(place, &address.resource)
    }

    pub fn resource_in(&self, place: PlaceId, resource: &Resource) -> Option<NodeId> {
        let place = &self.places[place];
        place.resource(resource).map(|index| place.node(Declaration::Resource(index)))
    }

    /// Every node that `starts` depend on, directly or not, without passing through one that `stop` accepts.
    pub fn ancestors(&self, starts: &[NodeId], stop: &dyn Fn(NodeId) -> bool) -> Vec<NodeId> {
        let mut seen = vec![false; self.nodes.len()];
        let mut found = Vec::new();
        let mut pending: Vec<NodeId> = starts.iter().flat_map(|start| &self.dependencies[*start]).copied().collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                found.push(node);
                if !stop(node) {
                    pending.extend(&self.dependencies[node]);
                }
            }
        }
        found
    }

    /// The node's address without instance keys: `module.web.var.size`.
    pub fn name(&self, node: NodeId) -> String {
        let place = self.place_of(node);
        let (module, prefix) = (&place.module, place.prefix());
        match self.nodes[node].declaration {
            Declaration::Expand | Declaration::Close => prefix.trim_end_matches('.').into(),
            Declaration::Variable(index) => format!("{prefix}var.{}", module.variables[index].name),
            Declaration::Local(index) => format!("{prefix}local.{}", module.locals[index].name.text),
            Declaration::Provider(index) => format!("{prefix}provider.{}", module.providers[index].name),
            Declaration::Resource(index) => format!("{prefix}{}", module.resources[index].address),
            Declaration::Output(index) => format!("{prefix}output.{}", module.outputs[index].name),
            Declaration::Check(index) => format!("{prefix}check.{}", module.checks[index].name),
        }
    }

    /// Where the node is declared; nowhere for the root module's own two.
    pub fn span(&self, node: NodeId) -> Option<Span> {
        let place = self.place_of(node);
        let module = &place.module;
        Some(match self.nodes[node].declaration {
            Declaration::Expand | Declaration::Close => place.call()?.span,
            Declaration::Variable(index) => module.variables[index].span,
            Declaration::Local(index) => module.locals[index].name.span,
            Declaration::Provider(index) => module.providers[index].span,
            Declaration::Resource(index) => module.resources[index].span,
            Declaration::Output(index) => module.outputs[index].span,
            Declaration::Check(index) => module.checks[index].span,
        })
    }
}
