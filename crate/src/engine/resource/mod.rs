//! `resource`, `data`, `ephemeral` and `action` blocks: expanding them, and handing each instance to the pass.

mod apply;
mod arguments;
mod body;
mod data;
mod ephemeral;
mod ignore;
mod import;
mod orphans;
mod plan;
mod refresh;
mod self_reference;
mod triggers;
mod validate;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::site::gather;
use super::walk::{Pass, Walk};
use super::{Evaluation, ModuleValues, Site, targets};
use crate::address::{InstanceAddress, Key, Mode, ResourceAddress};
use crate::base::{Diagnostic, Files, Span, Str};
use crate::config::{Repetition, Requirement, ResourceBlock};
use crate::graph::{Declaration, Graph, NodeId};
use crate::msg;
use crate::plan::Importing;
use crate::providers::{COMPLETE, Context, ResourceType, known_names, provider_name};
use crate::state::{Object, ProviderAddress};
use crate::value::{Marks, Value};

pub(super) use orphans::{check_providers_remain, is_reached, prevent_destroy};

/// What all instances of a block share.
struct Shared<'a> {
    node: NodeId,
    block: &'a ResourceBlock,
    kind: Rc<dyn ResourceType>,
    /// Whether `-target` names it, and so picks among its instances.
    is_targeted: bool,
    /// The blocks that it depends on, as the state records them. Only apply needs them.
    dependencies: Rc<[Str]>,
    provider: Rc<ProviderAddress>,
    flaws: OnceCell<Vec<body::Flaw>>,
}

/// One instance being worked on.
struct Instance<'a> {
    shared: &'a Shared<'a>,
    /// The block's type, unless a test mocks it.
    kind: Rc<dyn ResourceType>,
    site: Site<'a>,
    address: InstanceAddress,
    stored: Option<&'a Object>,
    settings: Option<&'a Value>,
}

impl Walk<'_> {
    pub(super) fn resource(&mut self, evaluation: &Evaluation, node: NodeId) {
        let graph = evaluation.graph();
        let Some(block) = graph.resource(node) else { return };
        let provider = graph.place_of(node).module.provider_kind(&block.provider);
        let is_foreign = COMPLETE.contains(&provider) && provider_name(&block.address.kind) != provider;
        let Some(kind) = evaluation.providers().resource_type(&block.address).filter(|_| !is_foreign) else {
            return self.diagnostics.push(unknown_type(block));
        };
        let is_applying = self.pass == Pass::Apply;
        let provider_block = graph.provider(graph.nodes[node].place, &block.provider);
        let required = graph.place_of(node).module.requirement(&block.provider).and_then(Requirement::full_source);
        let source = required.unwrap_or_else(|| kind.schema().provider.clone());
        let shared = Shared {
            node,
            block,
            kind,
            is_targeted: targets::name_block(graph, &self.options.targets, node),
            dependencies: if is_applying { dependency_names(graph, node) } else { Rc::default() },
            provider: Rc::new(graph.provider_address(provider_block, &source)),
            flaws: OnceCell::new(),
        };
        let declaration = graph.nodes[node].declaration;
        self.expand_imports(evaluation, node);
        for module in evaluation.modules_in(graph.nodes[node].place) {
            if self.stands_in_for(module, declaration) {
                continue;
            }
            let address = Rc::new(ResourceAddress { module: module.address.clone(), resource: block.address.clone() });
            let (site, first) = (evaluation.scope(module, None), self.diagnostics.len());
            let value = match self.pass {
                Pass::Validate => Some(self.validate_resource(site, &shared)),
                Pass::Inspect => Some(self.inspect_resource(site, &shared, &address)),
                _ => self.instances(site, &shared, &address),
            };
            self.label(first, &|| address.to_string());
            if let Some(value) = value {
                module.store(declaration, value.marked(shared.marks()));
            }
            if self.must_stop(evaluation) {
                return;
            }
        }
    }

    fn inspect_resource(&mut self, site: Site, shared: &Shared, address: &Rc<ResourceAddress>) -> Value {
        if let Some(instances) = self.expand(site, &shared.block.repetition) {
            shared.slot(site).instances.get_or_init(|| instances);
        }
        let mut stored =
            self.state.instances_of(address).map(|(address, object)| (&address.key, object.value.clone())).peekable();
        match stored.peek() {
            Some(_) => gather(&shared.block.repetition, None, &mut stored),
            None => shared.unknown_value(),
        }
    }

    fn instances(&mut self, site: Site, shared: &Shared, block: &Rc<ResourceAddress>) -> Option<Value> {
        let errors = self.diagnostics.errors();
        self.refuse_own_repetition(shared)?;
        let instances = self.expand(site, &shared.block.repetition)?;
        let instances = shared.slot(site).instances.get_or_init(|| instances);
        self.refuse_own_instances(site, shared, block, instances)?;

        let stored: Vec<(Key, Object)> =
            self.state.instances_of(block).map(|(address, object)| (address.key.clone(), object.clone())).collect();
        let mut stored = stored.iter().peekable();
        let settings = provider_settings(site, shared.block);
        let mut values = Vec::with_capacity(instances.len());
        let at = |key: &Key| InstanceAddress { block: block.clone(), key: key.clone() };
        // Both lists are in key order, so one pass pairs them.
        for each in instances {
            while let Some((key, object)) = stored.next_if(|(key, _)| *key < each.key) {
                values.extend(self.surplus(shared, at(key), object).map(|value| (key, value)));
            }
            let stored = stored.next_if(|(key, _)| *key == each.key).map(|(_, object)| object);
            let address = at(&each.key);
            let kind = self.options.mocks.around(shared.kind.clone(), site.evaluation, &address);
            let instance =
                Instance { shared, kind, site: Site { each: Some(each), ..site }, address, stored, settings };
            let (first, errors) = (self.diagnostics.len(), self.diagnostics.errors());
            let value = self.instance(&instance);
            if self.pass == Pass::Apply && self.diagnostics.errors() > errors {
                self.failures.add_instance(shared.node, &instance.address);
            }
            self.label(first, &|| instance.address.to_string());
            let value = value
                .or_else(|| Some(stored.filter(|_| self.state.objects.contains_key(&instance.address))?.value.clone()));
            values.extend(value.map(|value| (&each.key, shared.kind.schema().block.mark_deprecated(value))));
            if self.must_stop(site.evaluation) {
                return None;
            }
        }
        values.extend(stored.filter_map(|(key, object)| Some((key, self.surplus(shared, at(key), object)?))));
        let whole = gather(&shared.block.repetition, None, &mut values.into_iter());
        (self.diagnostics.errors() == errors || self.pass == Pass::Apply).then_some(whole)
    }

    /// The instance's new value; nothing if it failed or is left as it is.
    fn instance(&mut self, instance: &Instance) -> Option<Value> {
        if !self.covers(instance.shared, &instance.address) {
            return None;
        }

        if let Some(id) = self.imports.remove(&instance.address).filter(|_| instance.stored.is_none()) {
            let object = self.import(instance, &id)?;
            let (address, kind, changes) = (instance.address.clone(), instance.kind.clone(), self.changes.len());
            let value = self.instance(&Instance { stored: Some(&object), address, kind, ..*instance });
            if let Some(change) = self.changes.get_mut(changes) {
                change.importing = Some(Importing { id, generates_config: false });
            }
            return value;
        }
        match (self.pass, instance.address.resource().mode) {
            (_, Mode::Ephemeral) => self.open(instance),
            (_, Mode::Action) => self.arguments(instance.site, instance.shared),
            (Pass::Apply, _) => self.apply_instance(instance),
            (_, Mode::Data) => self.plan_read(instance),
            (Pass::Refresh, Mode::Managed) => {
                self.preconditions(instance.site, instance.shared)?;
                match instance.stored {
                    Some(object) => self.postconditions(instance.site, instance.shared, object.value.clone()),
                    None => self.refuse_missing_self(instance),
                }
            }
            (_, Mode::Managed) => self.plan_instance(instance),
        }
    }

    fn covers(&self, shared: &Shared, address: &InstanceAddress) -> bool {
        !shared.is_targeted || targets::covers(&self.options.targets, address)
    }

    fn context<'c>(&'c self, instance: &'c Instance) -> Context<'c> {
        let context = context(instance.site.evaluation, &instance.address, &self.files);
        Context { settings: instance.settings, is_real: instance.stored.is_some_and(Object::is_real), ..context }
    }
}

/// For what needs no provider settings.
pub(super) fn context<'a>(
    evaluation: &Evaluation,
    address: &'a InstanceAddress,
    files: &'a RefCell<Files>,
) -> Context<'a> {
    let host = evaluation.host();
    Context { address, seed: host.seed, now: host.now, is_real: false, files, settings: None }
}

impl Shared<'_> {
    fn slot<'s>(&self, site: Site<'s>) -> &'s super::evaluation::Slot {
        site.module.slot(site.evaluation.graph().nodes[self.node].declaration)
    }

    /// What every value of the block carries.
    fn marks(&self) -> Marks {
        if self.block.address.mode == Mode::Ephemeral { Marks::EPHEMERAL } else { Marks::NONE }
    }

    /// An object of which only the shape is known.
    fn unknown_object(&self) -> Value {
        self.kind.schema().block.unknown_object()
    }

    fn unknown_value(&self) -> Value {
        match self.block.repetition {
            Repetition::Single => self.kind.schema().block.mark_deprecated(self.unknown_object()),
            _ => Value::dynamic(),
        }
    }
}

fn unknown_type(block: &ResourceBlock) -> Diagnostic {
    let title = match block.address.mode {
        Mode::Managed => "Invalid resource type",
        Mode::Data => "Invalid data source",
        Mode::Ephemeral => "Invalid ephemeral resource",
        Mode::Action => "Invalid action type",
    };
    let detail = msg!(
        "Its provider has no `{kind}` for this kind of block. Check the spelling, and whether it should be `resource` or `data`.",
        kind = block.address.kind
    );
    let error = Diagnostic::error(title, detail).at(block.kind_span);
    let unquoted = Span { start: block.kind_span.start + 1, end: block.kind_span.end - 1, ..block.kind_span };
    let span = if block.kind_span.range().len() > block.address.kind.len() { unquoted } else { block.kind_span };
    error.suggesting(
        &block.address.kind,
        span,
        known_names(block.address.mode, &block.address.kind).iter().map(String::as_str),
    )
}

fn provider_settings<'a>(site: Site<'a>, block: &ResourceBlock) -> Option<&'a Value> {
    let graph = site.evaluation.graph();
    let node = graph.nodes[graph.provider(site.module.place, &block.provider)?];
    let parent = |module: &&'a ModuleValues| Some(&site.evaluation.modules()[module.parent?]);
    std::iter::successors(Some(site.module), parent).find(|module| module.place == node.place)?.value(node.declaration)
}

pub(super) fn dependency_names(graph: &Graph, node: NodeId) -> Rc<[Str]> {
    let is_resource = |node: &NodeId| matches!(graph.nodes[*node].declaration, Declaration::Resource(_));
    let mut names: Vec<Str> = graph
        .ancestors(&[node], &|_| false)
        .into_iter()
        .filter(is_resource)
        .map(|node| graph.name(node).into())
        .collect();
    names.sort();
    names.into()
}

/// A block that creates before it destroys forces the same order on all that it depends on.
pub(super) fn spread_create_before_destroy(graph: &Graph, visited: &[NodeId]) -> Vec<bool> {
    let mut flags = vec![false; graph.nodes.len()];
    for node in visited.iter().rev().copied() {
        flags[node] |= graph.resource(node).is_some_and(|block| block.lifecycle.create_before_destroy);
        if flags[node] {
            graph.dependencies[node].iter().for_each(|dependency| flags[*dependency] = true);
        }
    }
    flags
}
