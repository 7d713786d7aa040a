//! `resource`, `data`, `ephemeral` and `action` blocks: expanding them, and handing each instance to the pass.

mod apply;
mod arguments;
mod body;
mod data;
mod ephemeral;
mod ignore;
mod import;
mod inspect;
mod orphans;
mod plan;
mod refresh;
mod self_reference;
mod triggers;
mod validate;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::site::gather;
use super::walk::{Pass, Visitor, Walk};
use super::{Evaluation, ModuleValues, Site, targets};
use crate::address::{InstanceAddress, Mode, ResourceAddress};
use crate::base::{Diagnostic, Files, Span};
use crate::config::{Repetition, Requirement, ResourceBlock};
use crate::graph::{Graph, NodeId};
use crate::msg;
use crate::providers::{COMPLETE, Context, ResourceType, known_names, provider_name, source_of};
use crate::state::{Object, ProviderAddress};
use crate::value::{Marks, Value};

pub(super) use inspect::Inspector;
pub(super) use orphans::{check_providers_remain, is_reached, prevent_destroy};
pub(super) use validate::Validator;

/// What all instances of a block share.
pub(super) struct Shared<'a> {
    pub node: NodeId,
    block: &'a ResourceBlock,
    kind: Rc<dyn ResourceType>,
    /// Whether `-target` names it, and so picks among its instances.
    is_targeted: bool,
    provider: Rc<ProviderAddress>,
    flaws: OnceCell<Vec<body::Flaw>>,
    /// Of a data source: the blocks that it waits for, and that have a change.
    awaited: OnceCell<Vec<NodeId>>,
}

/// One instance being worked on.
pub(super) struct Instance<'a> {
    shared: &'a Shared<'a>,
    /// The block's type, unless a test mocks it.
    kind: Rc<dyn ResourceType>,
    site: Site<'a>,
    address: InstanceAddress,
    stored: Option<&'a Object>,
    settings: Option<&'a Value>,
}

pub(super) fn visit<'a>(visitor: &mut impl Visitor<'a>, evaluation: &Evaluation, node: NodeId) {
    let graph = evaluation.graph();
    let Some(block) = graph.resource(node) else { return };
    let provider = graph.place_of(node).module.provider_kind(&block.provider);
    let is_foreign = COMPLETE.contains(&provider) && provider_name(&block.address.kind) != provider;
    let Some(kind) = evaluation.providers().resource_type(&block.address).filter(|_| !is_foreign) else {
        return visitor.walk().diagnostics.push(unknown_type(block, provider));
    };
    let provider_block = graph.provider(graph.nodes[node].place, &block.provider);
    let required = graph.place_of(node).module.requirement(&block.provider).and_then(Requirement::full_source);
    let source = required.unwrap_or_else(|| kind.schema().provider.clone());
    let shared = Shared {
        node,
        block,
        kind,
        is_targeted: targets::name_block(graph, &visitor.walk().options.targets, node),
        provider: Rc::new(graph.provider_address(provider_block, &source)),
        flaws: OnceCell::new(),
        awaited: OnceCell::new(),
    };
    let declaration = graph.nodes[node].declaration;
    for module in evaluation.modules_in(graph.nodes[node].place) {
        if visitor.walk().stands_in_for(module, declaration) {
            continue;
        }
        let address = Rc::new(ResourceAddress { module: module.address.clone(), resource: block.address.clone() });
        let first = visitor.walk().diagnostics.len();
        if let Some(value) = visitor.block(evaluation.scope(module, None), &shared, &address) {
            module.store(declaration, value.marked(shared.marks()));
        }
        visitor.walk().label(first, &|| address.to_string());
        if visitor.walk().must_stop(evaluation) {
            return;
        }
    }
}

/// A pass that works on each instance: planning and applying.
pub(super) trait InstanceVisitor<'a>: Visitor<'a> {
    /// The instance's new value; nothing if it failed or is left as it is.
    fn instance(&mut self, instance: &Instance) -> Option<Value>;

    /// Deals with an object whose key the block doesn't have. Says whether it stays, since references then see it.
    fn keeps_surplus(&mut self, shared: &Shared, address: &InstanceAddress, object: &Object) -> bool;

    fn instances(&mut self, site: Site, shared: &Shared, block: &Rc<ResourceAddress>) -> Option<Value> {
        let walk = self.walk();
        let (errors, options) = (walk.diagnostics.errors(), walk.options);
        walk.refuse_own_repetition(shared)?;
        let instances = walk.expand(site, &shared.block.repetition)?;
        let instances = shared.slot(site).instances.get_or_init(|| instances);
        walk.refuse_own_instances(site, shared, block, instances)?;

        let stored: Vec<(InstanceAddress, Object)> =
            walk.state.instances_of(block).map(|(address, object)| (address.clone(), object.clone())).collect();
        let mut stored = stored.iter().peekable();
        let settings = provider_settings(site, shared.block);
        let mut values = Vec::with_capacity(instances.len());
        // Both lists are in key order, so one pass pairs them.
        for each in instances {
            while let Some((address, object)) = stored.next_if(|(address, _)| address.key < each.key) {
                values
                    .extend(self.keeps_surplus(shared, address, object).then(|| (&address.key, object.value.clone())));
            }
            let stored = stored.next_if(|(address, _)| address.key == each.key).map(|(_, object)| object);
            let address = InstanceAddress { block: block.clone(), key: each.key.clone() };
            let kind = options.mocks.around(shared.kind.clone(), site.evaluation, &address);
            let instance =
                Instance { shared, kind, site: Site { each: Some(each), ..site }, address, stored, settings };
            let first = self.walk().diagnostics.len();
            let value = if self.walk().covers(shared, &instance.address) { self.instance(&instance) } else { None };
            let walk = self.walk();
            walk.label(first, &|| instance.address.to_string());
            let value = value
                .or_else(|| Some(stored.filter(|_| walk.state.objects.contains_key(&instance.address))?.value.clone()));
            values.extend(value.map(|value| (&each.key, shared.kind.schema().block.mark_deprecated(value))));
            if walk.must_stop(site.evaluation) {
                return None;
            }
        }
        let kept = stored.filter(|(address, object)| self.keeps_surplus(shared, address, object));
        values.extend(kept.map(|(address, object)| (&address.key, object.value.clone())));
        let whole = gather(&shared.block.repetition, None, &mut values.into_iter());
        (self.walk().diagnostics.errors() == errors || self.walk().pass == Pass::Apply).then_some(whole)
    }
}

impl Walk<'_> {
    fn covers(&self, shared: &Shared, address: &InstanceAddress) -> bool {
        !shared.is_targeted || targets::covers(&self.options.targets, address)
    }

    fn context<'c>(&'c self, instance: &'c Instance) -> Context<'c> {
        let context = context(instance.site.evaluation, &instance.address, &self.files.current);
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

fn unknown_type(block: &ResourceBlock, provider: &str) -> Diagnostic {
    let detail = msg!(
        "Its provider has no `{kind}` for this kind of block. Check the spelling, and whether it should be `resource` or `data`.",
        kind = block.address.kind
    );
    let title = match block.address.mode {
        Mode::Managed => "Invalid resource type",
        Mode::Data => "Invalid data source",
        Mode::Ephemeral => "Invalid ephemeral resource",
        Mode::Action => {
            let (address, source) = (&block.address, source_of(provider));
            let cause = format!("provider {source} does not have an action schema for {}", address.kind);
            return Diagnostic::error(&format!("failed to read schema for {address} in {source}: {cause}"), detail);
        }
    };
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
