//! The module tree laid flat: one place for each call, however many instances it has.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Node, NodeId};
use crate::address::{ModulePath, Resource};
use crate::base::Str;
use crate::config::{Module, ModuleCall};

pub type PlaceId = usize;

/// What a node stands for. The index is into the module's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// Working out the module's instances, which all inside it waits for.
    Expand,
    Variable(usize),
    Local(usize),
    Provider(usize),
    Resource(usize),
    Output(usize),
    Check(usize),
    /// The whole module being done.
    Close,
}

#[derive(Debug)]
pub struct ModuleNode {
    pub path: ModulePath,
    pub module: Rc<Module>,
    pub caller: Option<Caller>,
    /// One for each of the module's calls.
    pub children: Vec<PlaceId>,
    first_node: NodeId,
    names: Rc<Names>,
}

#[derive(Debug)]
pub struct Caller {
    pub place: PlaceId,
    pub call: usize,
    module: Rc<Module>,
}

#[derive(Debug)]
struct Names {
    variables: BTreeMap<Str, usize>,
    locals: BTreeMap<Str, usize>,
    outputs: BTreeMap<Str, usize>,
    calls: BTreeMap<Str, usize>,
    /// Positions in the module's list, sorted by address.
    resources: Vec<usize>,
}

impl Names {
    fn of(module: &Module) -> Names {
        fn index(names: &mut dyn Iterator<Item = &Str>) -> BTreeMap<Str, usize> {
            let mut index = BTreeMap::new();
            for (position, name) in names.enumerate() {
                index.insert(name.clone(), position);
            }
            index
        }
        let mut resources: Vec<usize> = (0..module.resources.len()).collect();
        resources.sort_by(|a, b| module.resources[*a].address.cmp(&module.resources[*b].address));
        Names {
            variables: index(&mut module.variables.iter().map(|variable| &variable.name)),
            locals: index(&mut module.locals.iter().map(|local| &local.name.text)),
            outputs: index(&mut module.outputs.iter().map(|output| &output.name)),
            calls: index(&mut module.calls.iter().map(|call| &call.name)),
            resources,
        }
    }
}

impl ModuleNode {
    /// The block that calls this module.
    pub fn call(&self) -> Option<&ModuleCall> {
        self.caller.as_ref().map(|caller| &caller.module.calls[caller.call])
    }

    /// `module.a.module.b.`
    pub fn prefix(&self) -> String {
        self.path.iter().flat_map(|name| ["module.", name, "."]).collect()
    }

    pub fn variable(&self, name: &str) -> Option<usize> {
        self.names.variables.get(name).copied()
    }

    pub fn local(&self, name: &str) -> Option<usize> {
        self.names.locals.get(name).copied()
    }

    pub fn output(&self, name: &str) -> Option<usize> {
        self.names.outputs.get(name).copied()
    }

    pub fn call_named(&self, name: &str) -> Option<usize> {
        self.names.calls.get(name).copied()
    }

    pub fn child(&self, name: &str) -> Option<PlaceId> {
        self.call_named(name).map(|call| self.children[call])
    }

    pub fn resource(&self, address: &Resource) -> Option<usize> {
        let sorted = &self.names.resources;
        sorted.binary_search_by(|index| self.module.resources[*index].address.cmp(address)).ok().map(|at| sorted[at])
    }

    /// The declaration's position among this place's nodes.
    pub fn slot(&self, declaration: Declaration) -> usize {
        let Module { variables, locals, providers, resources, outputs, checks, .. } = &*self.module;
        let sizes = [1, variables.len(), locals.len(), providers.len(), resources.len(), outputs.len(), checks.len()];
        let (kind, index) = match declaration {
            Declaration::Expand => (0, 0),
            Declaration::Variable(index) => (1, index),
            Declaration::Local(index) => (2, index),
            Declaration::Provider(index) => (3, index),
            Declaration::Resource(index) => (4, index),
            Declaration::Output(index) => (5, index),
            Declaration::Check(index) => (6, index),
            Declaration::Close => (7, 0),
        };
        sizes[..kind].iter().sum::<usize>() + index
    }

    pub fn node(&self, declaration: Declaration) -> NodeId {
        self.first_node + self.slot(declaration)
    }
}

pub(super) fn lay_out(root: &Rc<Module>) -> (Vec<ModuleNode>, Vec<Node>) {
    let (mut places, mut nodes) = (Vec::new(), Vec::new());
    add(root, ModulePath::new(), None, &mut places, &mut nodes);
    (places, nodes)
}

fn add(
    module: &Rc<Module>,
    path: ModulePath,
    caller: Option<Caller>,
    places: &mut Vec<ModuleNode>,
    nodes: &mut Vec<Node>,
) {
    let place = places.len();
    let twin = places.iter().find(|other| Rc::ptr_eq(&other.module, module));
    let names = twin.map_or_else(|| Rc::new(Names::of(module)), |twin| twin.names.clone());
    places.push(ModuleNode {
        path,
        module: module.clone(),
        caller,
        children: Vec::new(),
        first_node: nodes.len(),
        names,
    });

    let mut declare = |count: usize, kind: fn(usize) -> Declaration| {
        nodes.extend((0..count).map(|index| Node { place, declaration: kind(index) }));
    };
    declare(1, |_| Declaration::Expand);
    declare(module.variables.len(), Declaration::Variable);
    declare(module.locals.len(), Declaration::Local);
    declare(module.providers.len(), Declaration::Provider);
    declare(module.resources.len(), Declaration::Resource);
    declare(module.outputs.len(), Declaration::Output);
    declare(module.checks.len(), Declaration::Check);
    declare(1, |_| Declaration::Close);

    for (index, call) in module.calls.iter().enumerate() {
        let child = places.len();
        places[place].children.push(child);
        let path = [&places[place].path[..], std::slice::from_ref(&call.name)].concat();
        add(&call.module, path, Some(Caller { place, call: index, module: module.clone() }), places, nodes);
    }
}
