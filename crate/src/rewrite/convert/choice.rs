//! Chooses what a list's keys are made from: the parts of an item that its objects are made from.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use super::counts::Axis;
use super::family::Family;
use super::keying::{self, Collection, Keying, entries_of};
use super::syntax::{UNKNOWN, compact, operand_code};
use crate::address::Mode;
use crate::base::{Message, Str};
use crate::config::Repetition;
use crate::explain::label::{is_identifying, is_prose, is_scalar, naming_among, naming_attributes, plain_text};
use crate::explain::label::{scalar_attributes, tell_apart};
use crate::msg;
use crate::plan::Plan;
use crate::rewrite::list::ListFinder;
use crate::rewrite::patch::Patch;
use crate::rewrite::text::splice;
use crate::rewrite::write::Notation;
use crate::rewrite::{Simulation, Situation};
use crate::syntax::Expr;
use crate::value::{Data, Path, PathStep, Value};

/// Each attribute that is probed takes a plan.
const MOST_PROBES: usize = 8;
/// Between attributes, where the key is named for the user.
const AND: &str = " + ";

pub struct KeyChooser<'a> {
    situation: &'a Situation<'a>,
    finder: &'a ListFinder<'a>,
    all: &'a [Family<'a>],
    /// The project once its plan is applied, if that can be done.
    settled: OnceCell<Option<Simulation>>,
    /// By module and code, so that the blocks over one list get the same keys.
    chosen: RefCell<BTreeMap<(Str, String), Keying>>,
}

impl<'a> KeyChooser<'a> {
    pub fn new(situation: &'a Situation<'a>, finder: &'a ListFinder<'a>, all: &'a [Family<'a>]) -> Self {
        KeyChooser { situation, finder, all, settled: OnceCell::new(), chosen: RefCell::default() }
    }

    /// `values` are what the axis is in each instance of its module, now and as it was applied.
    pub fn keying(
        &self,
        family: &Family,
        axis: &Axis,
        values: &[Value],
        wanted: Option<&str>,
    ) -> Result<Keying, Message> {
        let sources = &self.situation.planned.sources;
        let Axis::List(list) = axis else {
            let code = format!("range({})", sources.text(axis.expr().span));
            return Ok(Keying::new(code, Collection::Other, vec![Path::new()], &[]));
        };
        let name = (family.module.folder.clone(), compact(sources, list.span));
        if let Some(known) = self.chosen.borrow().get(&name) {
            return Ok(known.clone());
        }
        let mut keying = self.choose(family, list, values, wanted)?;
        keying.is_set = values.iter().any(|value| matches!(value.data(), Data::Set(_)));
        self.chosen.borrow_mut().insert(name, keying.clone());
        Ok(keying)
    }

    fn choose(&self, family: &Family, expr: &Expr, values: &[Value], wanted: Option<&str>) -> Result<Keying, Message> {
        let list = operand_code(&self.situation.planned.sources, expr);
        let entries: Vec<Vec<Value>> = values.iter().map(entries_of).collect();
        let lists: Vec<&[Value]> = entries.iter().map(Vec::as_slice).collect();
        let all = || lists.iter().copied().flatten();
        let Some(first) = all().next() else { return Err(msg!("`{list}` has no items to take keys from.", list)) };
        if !all().all(Value::is_known) {
            return Err(keying::unknown(&list));
        }
        let is_written = self.written_test(family, expr);
        let keying = if values.iter().any(|value| value.entries().is_some()) {
            Keying::new(list, Collection::Map, vec![Path::new()], &lists)
        } else if all().all(|item| item.as_str().is_some()) {
            Keying::new(list, Collection::Strings, vec![Path::new()], &lists)
        } else if first.entries().is_some() {
            let mut usable = scalar_attributes(&lists);
            usable.retain(|name| {
                all().filter_map(|item| item.get(name)).all(|part| !part.is_sensitive() && is_written(part))
            });
            self.of_objects(family, expr, &lists, &usable, wanted)
        } else {
            Keying::new(list, Collection::Other, parts_of(&all().cloned().collect::<Vec<_>>()), &lists)
        };
        let parts = || all().flat_map(|entry| keying.parts.iter().map(|part| entry.at(part)));
        if keying.parts.is_empty() || !parts().all(|part| part.is_some_and(|part| is_scalar(part) || !part.is_known()))
        {
            return Err(no_key(&keying.list));
        }
        if !parts().flatten().all(|part| !part.is_known() || is_written(part)) {
            return Err(msg!(
                "The items of `{list}` come from a resource or a data source. The playground makes those values up, so they can't be written into `moved` blocks. Repeat the block over a list that you wrote.",
                list = keying.list
            ));
        }
        Ok(keying)
    }

    /// A test of whether a part of an item is the user's own, and not something that a simulated provider made up.
    fn written_test(&self, family: &Family, list: &Expr) -> impl Fn(&Value) -> bool + use<> {
        fn gather(value: &Value, texts: &mut BTreeSet<String>) {
            texts.extend(is_scalar(value).then(|| plain_text(value)));
            value.children().for_each(|(_, child)| gather(child, texts));
        }
        let graph = self.situation.evaluation.graph();
        let reads_objects = |site: &&crate::engine::ModuleValues| {
            !graph.trail(site.place, &Repetition::Single, &[list]).resources.is_empty()
        };
        let is_computed = family.sites.iter().any(reads_objects);
        let mut written = BTreeSet::new();
        if is_computed {
            for list in family.lists_behind(self.finder, list).iter().filter(|list| !list.is_looked_up()) {
                list.values.iter().for_each(|value| gather(value, &mut written));
            }
            // What a real cloud answered is in an imported state.
            for (address, object) in &self.situation.plan.prior.objects {
                if address.resource().mode == Mode::Data && object.is_real() {
                    gather(&object.value, &mut written);
                }
            }
        }
        move |part| !is_computed || written.contains(&plain_text(part))
    }

    fn of_objects(
        &self,
        family: &Family,
        expr: &Expr,
        lists: &[&[Value]],
        usable: &[Str],
        wanted: Option<&str>,
    ) -> Keying {
        let forcing: Vec<Str> = usable
            .iter()
            .take(MOST_PROBES)
            .filter(|name| self.forces_replacement(family, expr, name))
            .cloned()
            .collect();
        let outer = self.outer_attributes(family, expr, lists, usable);
        let with_outer = |names: &[Str]| -> Vec<Str> {
            let inner = names.iter().filter(|name| !outer.contains(name));
            outer.iter().chain(inner).cloned().collect()
        };
        let alone = |names: &[Str], test: fn(&str) -> bool| {
            names
                .iter()
                .filter(|name| test(name))
                .map(|name| with_outer(std::slice::from_ref(name)))
                .collect::<Vec<_>>()
        };
        let lasting: Vec<Str> = forcing.iter().filter(|name| !is_prose(name)).cloned().collect();
        // An attribute that is unique today by chance may not be after the next addition. So unless a forcing
        // attribute is a name, the key takes in all of them, which costs nothing: changing one replaces the object anyway.
        let mut choices = alone(&forcing, is_identifying);
        choices
            .extend([&lasting, &forcing].into_iter().filter(|names| !names.is_empty()).map(|names| with_outer(names)));
        choices.push(with_outer(&naming_among(lists, usable)));
        choices.extend(alone(usable, |_| true));
        let mut seen = BTreeSet::new();
        choices.retain(|names| tell_apart(lists, names) && seen.insert(names.clone()));
        choices.sort_by_key(|names| Some(names.join(AND).as_str()) != wanted);
        let chosen = choices.first().cloned().unwrap_or_default();
        let parts = chosen.iter().map(|name| vec![PathStep::Key(name.clone())]).collect();
        let attributes = lists.iter().copied().flatten().take(1).flat_map(|item| item.entries().unwrap_or_default());
        Keying {
            choices: choices.iter().map(|names| names.join(AND)).collect(),
            other_attributes: attributes.map(|(name, _)| name.clone()).filter(|name| !chosen.contains(name)).collect(),
            ..Keying::new(operand_code(&self.situation.planned.sources, expr), Collection::Other, parts, lists)
        }
    }

    /// In a list that nested loops make, the attributes that say which item of an outer loop an object belongs to.
    fn outer_attributes(&self, family: &Family, list: &Expr, lists: &[&[Value]], usable: &[Str]) -> Vec<Str> {
        let written = family.lists_behind(self.finder, list);
        let is_nested = written.len() > 1 && written.iter().all(|list| !list.holds_any_of(lists));
        let names_items_of = |name: &Str, labels: &[String]| {
            lists
                .iter()
                .copied()
                .flatten()
                .all(|item| item.get(name).is_some_and(|part| labels.contains(&plain_text(part))))
        };
        let naming = |labels: Vec<String>| usable.iter().find(|name| names_items_of(name, &labels)).cloned();
        let mut outer: Vec<Str> =
            written.iter().filter(|_| is_nested).filter_map(|list| naming(list.labels())).collect();
        let mut seen = BTreeSet::new();
        outer.retain(|name| seen.insert(name.clone()));
        outer
    }

    /// Whether a new value of this attribute would replace an object: it is planned as unknown wherever an item is read.
    fn forces_replacement(&self, family: &Family, list: &Expr, attribute: &str) -> bool {
        let sources = &self.situation.planned.sources;
        let in_module = self.all.iter().filter(|other| other.module.folder == family.module.folder);
        let mut patch = Patch::default();
        for read in in_module.flat_map(|other| &other.members).flat_map(|member| member.reads()) {
            if compact(sources, read.collection.span) == compact(sources, list.span) {
                let (item, name) = (sources.text(read.span), Notation::Native.key(attribute));
                let code = format!("merge({item}, {{ {name} = {UNKNOWN} }})");
                patch.add(&sources.file(read.span.file).name, splice(read.span.range(), code));
            }
        }
        let settled = self.settled.get_or_init(|| self.situation.settled().ok());
        let Some(settled) = settled.as_ref().and_then(|settled| settled.situation(None)) else { return false };
        let replaced = |plan: &Plan| plan.changes.iter().filter(|change| change.action.is_replace()).count();
        let probe = settled.replan(patch.applied_to(&settled.workspace.files));
        probe.plan().is_ok_and(|plan| replaced(plan) > replaced(settled.plan))
    }
}

/// For items that are numbers, or tuples such as those of `setproduct`: all of each.
fn parts_of(items: &[Value]) -> Vec<Path> {
    let Some(first) = items.first() else { return Vec::new() };
    if first.entries().is_some() {
        return naming_attributes(&[items]).into_iter().map(|name| vec![PathStep::Key(name)]).collect();
    }
    let Some(elements) = first.items() else { return vec![Path::new()] };
    let within = |at: usize| {
        let column: Vec<Value> = items.iter().filter_map(|item| item.items()?.get(at).cloned()).collect();
        parts_of(&column).into_iter().map(move |part| [vec![PathStep::Index(at)], part].concat())
    };
    (0..elements.len()).flat_map(within).collect()
}

fn no_key(list: &str) -> Message {
    msg!(
        "No attribute is different in every item of `{list}`. Give each item a `name` of its own, to be its key.",
        list
    )
}
