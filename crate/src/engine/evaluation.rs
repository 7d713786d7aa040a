//! The values that one pass computed. They outlive it, so explaining needs no tracing: it evaluates again.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::references::Offers;
use super::walk::Pass;
use super::{Site, World};
use crate::address::{Key, ModuleInstance, Reference, Resource};
use crate::base::{Diagnostic, Diagnostics, Phase};
use crate::config::{Config, DEFAULT_WORKSPACE, Module};
use crate::expand::Each;
use crate::functions::Host;
use crate::graph::{Declaration, Graph, ModuleNode, PlaceId};
use crate::providers::Providers;
use crate::state::State;
use crate::syntax::Expr;
use crate::value::Value;

pub struct Evaluation {
    config: Config,
    graph: Rc<Graph>,
    providers: Rc<Providers>,
    host: Host,
    pub(super) pass: Pass,
    /// Place by place; within a place, in address order.
    modules: Vec<ModuleValues>,
    by_place: Vec<Range<usize>>,
}

/// One instance of a module. A value is absent if its declaration failed or was never reached.
pub struct ModuleValues {
    pub address: ModuleInstance,
    pub place: PlaceId,
    /// The caller's position in `Evaluation::modules`.
    pub parent: Option<usize>,
    /// What the call's arguments saw as `count` or `each`.
    pub each: Each,
    graph: Rc<Graph>,
    slots: Box<[Slot]>,
    pub(super) calls: Box<[CallValues]>,
}

#[derive(Default)]
pub(super) struct Slot {
    pub value: OnceCell<Value>,
    /// Of a variable: what it was given, before defaults and conversion.
    pub passed: OnceCell<Value>,
    /// Of a resource.
    pub instances: OnceCell<Vec<Each>>,
}

#[derive(Default)]
pub(super) struct CallValues {
    /// None until the call is expanded.
    pub instances: Option<Range<usize>>,
    /// What `module.NAME` gives, kept until another of its outputs is evaluated.
    pub value: RefCell<Option<Value>>,
}

impl Evaluation {
    pub(super) fn new(config: &Config, state: &State, pass: Pass, world: World, diagnostics: &mut Diagnostics) -> Self {
        let providers = Rc::new(Providers::new(config, state, diagnostics));
        let graph = Rc::new(Graph::new(config, &providers));
        // Each apply draws other ids than the one before, and than those of other workspaces.
        let workspace =
            if *config.workspace == *DEFAULT_WORKSPACE { 0 } else { crc32fast::hash(config.workspace.as_bytes()) };
        let seed = world.seed ^ u64::from(workspace) ^ state.serial.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Evaluation::start(config.clone(), graph, providers, pass, World { seed, ..world })
    }

    /// An empty evaluation of the same configuration.
    pub(super) fn next(&self, pass: Pass) -> Self {
        let world = World { now: self.host.now, seed: self.host.seed };
        Evaluation::start(self.config.clone(), self.graph.clone(), self.providers.clone(), pass, world)
    }

    fn start(config: Config, graph: Rc<Graph>, providers: Rc<Providers>, pass: Pass, world: World) -> Self {
        let mut host = Host::new(config.files.clone(), config.sources.clone(), world.now, world.seed, pass.phase());
        host.console = pass == Pass::Inspect;
        let mut by_place = vec![0..0; graph.places.len()];
        by_place[0].end = 1;
        let root = ModuleValues::new(&graph, 0, ModuleInstance::default(), None, Each::SINGLE);
        Evaluation { config, graph, providers, host, pass, modules: vec![root], by_place }
    }

    pub(super) fn host_mut(&mut self) -> &mut Host {
        &mut self.host
    }

    /// Adds the instances that one instance of the caller makes. All callers of a place must come in a row.
    pub(super) fn add_instances(&mut self, place: PlaceId, parent: usize, instances: Vec<Each>) {
        let graph = self.graph.clone();
        let (Some(caller), Some(name)) = (&graph.places[place].caller, graph.places[place].path.last()) else { return };
        let start = self.modules.len();
        for each in instances {
            let address = self.modules[parent].address.child(name.clone(), each.key.clone());
            self.modules.push(ModuleValues::new(&graph, place, address, Some(parent), each));
        }
        let end = self.modules.len();
        self.modules[parent].calls[caller.call].instances = Some(start..end);
        let all = &mut self.by_place[place];
        *all = if Range::is_empty(all) { start..end } else { all.start..end };
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn graph(&self) -> &Rc<Graph> {
        &self.graph
    }

    pub fn providers(&self) -> &Providers {
        &self.providers
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn phase(&self) -> Phase {
        self.pass.phase()
    }

    /// The root comes first.
    pub fn modules(&self) -> &[ModuleValues] {
        &self.modules
    }

    pub fn root(&self) -> &ModuleValues {
        &self.modules[0]
    }

    pub(super) fn positions_in(&self, place: PlaceId) -> Range<usize> {
        self.by_place[place].clone()
    }

    pub fn modules_in(&self, place: PlaceId) -> &[ModuleValues] {
        &self.modules[self.positions_in(place)]
    }

    /// The instances of one of `module`'s calls, in key order; none if the call was not expanded.
    pub fn called(&self, module: &ModuleValues, name: &str) -> Option<&[ModuleValues]> {
        let call = module.place().call_named(name)?;
        Some(&self.modules[module.calls[call].instances.clone()?])
    }

    pub fn module_at(&self, address: &ModuleInstance) -> Option<&ModuleValues> {
        address.0.iter().try_fold(self.root(), |module, step| {
            let instances = self.called(module, &step.name)?;
            instances.binary_search_by(|instance| instance.each.key.cmp(&step.key)).ok().map(|at| &instances[at])
        })
    }

    /// Inside a module instance, and with `each` inside one instance of a repeated block.
    pub fn scope<'a>(&'a self, module: &'a ModuleValues, each: Option<&'a Each>) -> Site<'a> {
        Site { evaluation: self, module, each, self_object: None, validated: None }
    }

    /// Where a module instance's arguments are evaluated.
    pub fn call_site<'a>(&'a self, module: &'a ModuleValues) -> Option<Site<'a>> {
        Some(self.scope(&self.modules[module.parent?], Some(&module.each)))
    }

    /// Reports those that name nothing in the root module, and says whether there was none.
    pub fn check_references(
        &self,
        references: &[Result<Reference, Diagnostic>],
        diagnostics: &mut Diagnostics,
    ) -> bool {
        self.scope(self.root(), None).check(references, Offers::NOTHING, diagnostics)
    }

    /// Evaluates text that is not part of the configuration, or a part of it again.
    pub fn evaluate(
        &self,
        module: &ModuleValues,
        each: Option<&Each>,
        expr: &Expr,
        diagnostics: &mut Diagnostics,
    ) -> Value {
        let site = self.scope(module, each);
        match site.check(&crate::address::references(expr, &[]), site.offers(), diagnostics) {
            true => site.evaluator().evaluate(expr, diagnostics),
            false => Value::dynamic(),
        }
    }
}

impl ModuleValues {
    fn new(graph: &Rc<Graph>, id: PlaceId, address: ModuleInstance, parent: Option<usize>, each: Each) -> Self {
        let place = &graph.places[id];
        let slots = (0..place.slot(Declaration::Close)).map(|_| Slot::default()).collect();
        let calls = place.children.iter().map(|_| CallValues::default()).collect();
        ModuleValues { address, place: id, parent, each, graph: graph.clone(), slots, calls }
    }

    pub fn place(&self) -> &ModuleNode {
        &self.graph.places[self.place]
    }

    pub fn module(&self) -> &Module {
        &self.place().module
    }

    pub(super) fn slot(&self, declaration: Declaration) -> &Slot {
        &self.slots[self.place().slot(declaration)]
    }

    pub(super) fn store(&self, declaration: Declaration, value: Value) {
        self.slot(declaration).value.get_or_init(|| value);
    }

    pub fn value(&self, declaration: Declaration) -> Option<&Value> {
        self.slots.get(self.place().slot(declaration))?.value.get()
    }

    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.value(Declaration::Variable(self.place().variable(name)?))
    }

    /// What a variable was given, before defaults and conversion.
    pub fn passed(&self, name: &str) -> Option<&Value> {
        self.slot(Declaration::Variable(self.place().variable(name)?)).passed.get()
    }

    pub fn local(&self, name: &str) -> Option<&Value> {
        self.value(Declaration::Local(self.place().local(name)?))
    }

    /// One object, a tuple of them under `count`, or an object of them under `for_each`.
    pub fn resource(&self, resource: &Resource) -> Option<&Value> {
        self.value(Declaration::Resource(self.place().resource(resource)?))
    }

    /// In key order; empty if the block was not expanded. Validation has one stand-in without a key.
    pub fn instances(&self, resource: &Resource) -> &[Each] {
        self.expansion(resource).unwrap_or(&[])
    }

    pub fn instance(&self, resource: &Resource, key: &Key) -> Option<&Each> {
        let instances = self.instances(resource);
        instances.binary_search_by(|each| each.key.cmp(key)).ok().map(|at| &instances[at])
    }

    pub fn expansion(&self, resource: &Resource) -> Option<&[Each]> {
        self.slot(Declaration::Resource(self.place().resource(resource)?)).instances.get().map(Vec::as_slice)
    }
}
