//! `graph`: the dependencies as DOT, under the names that Terraform gives its nodes.

use super::arguments::Arguments;
use super::run::{Context, Step, Stop};
use crate::address::{ModuleInstance, Resource};
use crate::base::Diagnostic;
use crate::graph::{Declaration, Graph};
use crate::msg;
use crate::providers::Providers;
use crate::state::State;

pub(super) fn graph(run: &mut Context, arguments: &Arguments) -> Step {
    let kind = arguments.value("type").unwrap_or_default();
    if matches!(kind, "apply" | "plan-destroy" | "plan-refresh-only") {
        let detail = msg!("Of the types of graph, only `-type=plan` is simulated.");
        return Err(Diagnostic::not_simulated(detail).into());
    }
    if !matches!(kind, "" | "plan") {
        let detail = msg!("Write `-type=plan` for every declaration, or leave `-type` out for the resources alone.");
        return Err(Diagnostic::error("Unsupported graph type", detail).into());
    }
    run.workspace.check_state()?;
    let inputs = arguments.inputs(run);
    let (state, diagnostics) = (&run.workspace.state, &mut run.ran.diagnostics);
    let (config, _) = run.workspace.load_leniently(&inputs, &run.ran.sources, diagnostics).ok_or(Stop::Failed)?;
    let providers = Providers::new(&config, state, diagnostics);
    let graph = Graph::new(&config, &providers);
    let cycles = graph.order().err().unwrap_or_default();
    let has_cycles = !cycles.is_empty();
    cycles.into_iter().filter(|_| !arguments.is_on("draw-cycles")).for_each(|cycle| diagnostics.push(cycle));
    run.stop_at_errors()?;
    // Warnings would spoil the text for a program that reads it.
    run.ran.diagnostics.split_off(0);
    let drawing = Drawing::new(&graph, &providers, &run.workspace.state);
    run.print(&if kind == "plan" { drawing.everything(has_cycles) } else { drawing.resources() });
    Ok(())
}

#[derive(Default)]
struct Vertex {
    /// Empty for what Terraform leaves out, such as a provider that nothing uses.
    name: String,
    /// The label and the shape, for the few kinds that have a line of their own.
    look: Option<(String, &'static str)>,
    /// The module's path, and the block in it.
    resource: Option<(String, Resource)>,
}

/// The first vertices are the graph's nodes, in their order.
#[derive(Default)]
struct Drawing {
    vertices: Vec<Vertex>,
    needs: Vec<Vec<usize>>,
    /// Each provider in use, and the vertex that closes it.
    providers: Vec<(usize, usize)>,
}

impl Drawing {
    fn new(graph: &Graph, providers: &Providers, state: &State) -> Drawing {
        let mut drawing = Drawing { needs: graph.dependencies.clone(), ..Drawing::default() };
        drawing.vertices.resize_with(graph.nodes.len(), Vertex::default);
        for node in 0..graph.nodes.len() {
            drawing.declare(graph, node, providers);
        }
        let mut removed_modules = Vec::new();
        for (address, object) in &state.objects {
            if graph.declaration_of(&address.block).is_none() {
                let orphan = drawing.add(format!("{address} (orphan)"), Vec::new());
                let (module, resource) = (path_of(address.module()), address.block.resource.clone());
                let is_declared = graph.descend(0, address.module().0.iter().map(|step| &*step.name)).is_some();
                if !is_declared && !removed_modules.contains(&module) {
                    drawing.add(format!("{module} (close)"), Vec::new());
                    removed_modules.push(module.clone());
                }
                drawing.vertices[orphan].look = Some((joined(&module, &resource), "box"));
                drawing.vertices[orphan].resource = Some((module, resource));
                drawing.provide(graph, orphan, graph.stored_provider(object), &object.provider.source);
            }
        }
        drawing.needs[graph.places[0].node(Declaration::Close)].clear();
        for vertex in 0..drawing.needs.len() {
            let vertices = &drawing.vertices;
            drawing.needs[vertex]
                .retain(|other| !vertices[vertex].name.is_empty() && !vertices[*other].name.is_empty());
        }
        let all =
            (0..drawing.vertices.len()).filter(|vertex| !drawing.vertices[*vertex].name.is_empty()).collect::<Vec<_>>();
        drawing.add("root".into(), all);
        drawing
    }

    fn add(&mut self, name: String, needs: Vec<usize>) -> usize {
        self.vertices.push(Vertex { name, ..Vertex::default() });
        self.needs.push(needs);
        self.needs.len() - 1
    }

    fn declare(&mut self, graph: &Graph, node: usize, providers: &Providers) {
        let (name, place) = (graph.name(node), graph.place_of(node));
        let (is_root, expand) = (place.caller.is_none(), place.node(Declaration::Expand));
        let mut own = node;
        match graph.nodes[node].declaration {
            Declaration::Provider(_) => return,
            Declaration::Expand | Declaration::Close if is_root => return,
            Declaration::Close => return self.vertices[node].name = format!("{name} (close)"),
            Declaration::Variable(index) => {
                // Readers wait for the validation, which waits for the value and for what its rules read.
                if !place.module.variables[index].validations.is_empty() {
                    let is_inside =
                        |other: &usize| *other != expand && graph.place_of(*other).path.starts_with(&place.path);
                    let outside =
                        self.needs[node].iter().copied().filter(|other| !is_inside(other)).collect::<Vec<_>>();
                    own = self.add(String::new(), outside);
                    self.needs[node].push(own);
                    self.vertices[node].name = format!("{name} (validation)");
                }
                if is_root {
                    return self.vertices[own] = Vertex { look: Some((name.clone(), "note")), name, resource: None };
                }
            }
            Declaration::Resource(index) => {
                let block = &place.module.resources[index];
                self.vertices[node].look = Some((name.clone(), "box"));
                self.vertices[node].resource = Some((graph.name(expand), block.address.clone()));
                if let Some(kind) = providers.resource_type(&block.address) {
                    let configured = graph.provider(graph.nodes[node].place, &block.provider);
                    let source = place.module.provider_source(&block.provider);
                    self.provide(graph, node, configured, source.as_ref().unwrap_or(&kind.schema().provider));
                }
            }
            Declaration::Check(index) => {
                let report = self.add(format!("{name} (report)"), vec![expand]);
                self.needs[node].push(report);
                for (at, block) in place.module.resources.iter().enumerate() {
                    if block.check.as_ref() == Some(&place.module.checks[index].name) {
                        self.needs[place.node(Declaration::Resource(at))].push(report);
                    }
                }
            }
            _ => {}
        }
        self.vertices[own].name = format!("{name} (expand)");
    }

    /// Puts `user` between the start and the end of its provider, which may have a `block`.
    fn provide(&mut self, graph: &Graph, user: usize, block: Option<usize>, source: &str) {
        let name = graph.provider_address(block, source).to_string();
        let known = self.providers.iter().find(|(start, _)| self.vertices[*start].name == name).copied();
        let (start, end) = known.unwrap_or_else(|| {
            let start = block.unwrap_or_else(|| self.add(String::new(), Vec::new()));
            let end = self.add(format!("{name} (close)"), Vec::new());
            self.vertices[start] = Vertex { look: Some((name.clone(), "diamond")), name, resource: None };
            self.providers.push((start, end));
            (start, end)
        });
        self.needs[user].push(start);
        self.needs[end].push(user);
    }

    /// A graph with cycles can't be reduced, so it keeps all its edges.
    fn everything(&self, has_cycles: bool) -> String {
        let id = |vertex: usize| quoted(&format!("[root] {}", self.vertices[vertex].name));
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        for (vertex, needs) in if has_cycles { self.unreduced() } else { reduced(&self.needs) }.iter().enumerate() {
            if let Some((label, shape)) = &self.vertices[vertex].look {
                nodes.push(format!("\t\t{} [label = {}, shape = \"{shape}\"]\n", id(vertex), quoted(label)));
            }
            needs.iter().for_each(|other| edges.push(format!("\t\t{} -> {}\n", id(vertex), id(*other))));
        }
        nodes.sort();
        edges.sort();
        let head = "digraph {\n\tcompound = \"true\"\n\tnewrank = \"true\"\n\tsubgraph \"root\" {\n";
        format!("{head}{}{}\t}}\n}}", nodes.concat(), edges.concat())
    }

    fn unreduced(&self) -> Vec<Vec<usize>> {
        let mut needs = self.needs.clone();
        self.providers.iter().for_each(|(start, end)| needs[*end].push(*start));
        if let Some((root, others)) = needs.split_last_mut() {
            root.retain(|vertex| !others.iter().any(|needs| needs.contains(vertex)));
        }
        needs
    }

    fn resources(&self) -> String {
        let key = |vertex: &usize| self.vertices[*vertex].resource.as_ref();
        let mut order: Vec<usize> = (0..self.vertices.len()).filter(|vertex| key(vertex).is_some()).collect();
        order.sort_by(|a, b| key(a).cmp(&key(b)));
        order.dedup_by(|a, b| key(a) == key(b));
        let mut needs = vec![Vec::new(); self.vertices.len()];
        let mut seen = vec![usize::MAX; self.vertices.len()];
        for &vertex in &order {
            let mut pending = self.needs[vertex].clone();
            while let Some(other) = pending.pop() {
                match key(&other) {
                    _ if std::mem::replace(&mut seen[other], vertex) == vertex => {}
                    Some(_) => needs[vertex].push(other),
                    None => pending.extend(&self.needs[other]),
                }
            }
            needs[vertex].sort_by(|a, b| key(a).cmp(&key(b)));
        }
        let needs = reduced(&needs);
        let id =
            |vertex: &usize| key(vertex).map_or(String::new(), |(module, resource)| quoted(&joined(module, resource)));
        let mut text =
            String::from("digraph G {\n  rankdir = \"RL\";\n  node [shape = rect, fontname = \"sans-serif\"];\n");
        if order.is_empty() {
            text += "  /* This configuration does not contain any resources.         */\n";
            text += "  /* For a more detailed graph, try: terraform graph -type=plan */\n";
        }
        let (mut edges, mut cluster) = (String::new(), "");
        for vertex in &order {
            let Some((module, resource)) = key(vertex) else { continue };
            if module != cluster {
                text += if cluster.is_empty() { "" } else { "  }\n" };
                text += &format!(
                    "  subgraph \"cluster_{module}\" {{\n    label = \"{module}\"\n    fontname = \"sans-serif\"\n"
                );
                cluster = module;
            }
            text += &format!("{}  {} [label=\"{resource}\"];\n", if module.is_empty() { "" } else { "  " }, id(vertex));
            needs[*vertex].iter().for_each(|other| edges += &format!("  {} -> {};\n", id(vertex), id(other)));
        }
        format!("{text}{}{edges}}}", if cluster.is_empty() { "" } else { "  }\n" })
    }
}

fn path_of(module: &ModuleInstance) -> String {
    module.0.iter().map(|step| format!("module.{}", step.name)).collect::<Vec<_>>().join(".")
}

fn joined(module: &str, resource: &Resource) -> String {
    format!("{module}{}{resource}", if module.is_empty() { "" } else { "." })
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Without the edges that a longer path implies.
fn reduced(needs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reached = vec![usize::MAX; needs.len()];
    let mut kept = needs.to_vec();
    for (vertex, direct) in kept.iter_mut().enumerate().filter(|(_, direct)| direct.len() > 1) {
        let mut pending = direct.clone();
        while let Some(next) = pending.pop() {
            pending
                .extend(needs[next].iter().filter(|other| std::mem::replace(&mut reached[**other], vertex) != vertex));
        }
        direct.retain(|other| std::mem::replace(&mut reached[*other], vertex) != vertex);
    }
    kept
}
