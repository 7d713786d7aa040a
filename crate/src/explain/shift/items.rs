//! The item that each instance holds: the element that it read, or that its key names.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::item::{Item, KeyKind, Slots};
use super::reader::{Reader, ScopedExpr};
use super::reads::{ElementSource, Read, innermost, mentions_position, nested_reads, uses_loop_key};
use crate::address::{InstanceAddress, Key};
use crate::base::Sources;
use crate::config::Repetition;
use crate::engine::{Evaluation, ModuleValues};
use crate::expand::Each;
use crate::explain::label::plain_text;
use crate::graph::{Declaration, expressions_in};
use crate::syntax::{Expr, ExprKind};
use crate::value::{Type, Value, convert};

/// A block may read many lists by position. This many are enough to find the one that it is counted over.
const MOST_READS: usize = 8;

/// One key of an address, with the item that it stands for.
#[derive(Clone, Debug)]
pub struct Level {
    pub key: Key,
    pub item: Option<Rc<Item>>,
}

/// The items of one evaluation.
#[derive(Default)]
pub struct Items {
    /// Both are in the order of the evaluation's modules; then by resource, and by instance.
    modules: Slots,
    resources: Vec<Vec<Slots>>,
}

impl Items {
    pub fn new(evaluation: &Evaluation) -> Items {
        let (graph, modules) = (evaluation.graph(), evaluation.modules());
        let resources =
            modules.iter().map(|module| vec![Slots::new(); module.module().resources.len()]).collect::<Vec<_>>();
        let mut finder =
            Finder { reader: Reader::new(evaluation), items: Items { modules: vec![None; modules.len()], resources } };
        // A block counted over another takes that one's items, so dependencies go first.
        for node in graph.order().unwrap_or_default() {
            let place = graph.place_of(node);
            if let (Declaration::Resource(index), Some(block)) = (graph.nodes[node].declaration, graph.resource(node)) {
                let reads = nested_reads(&expressions_in(&block.body, &|_| true));
                for module in evaluation.modules_in(graph.nodes[node].place) {
                    let instances: Vec<&Each> = module.instances(&block.address).iter().collect();
                    let found = finder.block(module, &block.repetition, &reads, &instances);
                    finder.items.resources[position(evaluation, module)][index] = found;
                }
            } else if let (Declaration::Expand, Some(caller), Some(call)) =
                (graph.nodes[node].declaration, &place.caller, place.call())
            {
                let reads = nested_reads(&call.arguments.iter().map(|argument| &argument.value).collect::<Vec<_>>());
                for module in evaluation.modules_in(caller.place) {
                    let called = evaluation.called(module, &call.name).unwrap_or(&[]);
                    let instances: Vec<&Each> = called.iter().map(|child| &child.each).collect();
                    for (child, item) in called.iter().zip(finder.block(module, &call.repetition, &reads, &instances)) {
                        finder.items.modules[position(evaluation, child)] = item;
                    }
                }
            }
        }
        finder.items
    }

    /// A level for each key in the address, outermost first. None if the evaluation has no such instance.
    pub fn levels(&self, evaluation: &Evaluation, address: &InstanceAddress) -> Option<Vec<Level>> {
        let mut module = evaluation.module_at(address.module())?;
        let at = module.instances(address.resource()).binary_search_by(|each| each.key.cmp(&address.key)).ok()?;
        let own = &self.resources[position(evaluation, module)][module.place().resource(address.resource())?];
        let mut levels = vec![Level { key: address.key.clone(), item: own.get(at).cloned().flatten() }];
        while let Some(parent) = module.parent {
            levels
                .push(Level { key: module.each.key.clone(), item: self.modules[position(evaluation, module)].clone() });
            module = &evaluation.modules()[parent];
        }
        levels.retain(|level| level.key != Key::None);
        levels.reverse();
        Some(levels)
    }
}

fn position(evaluation: &Evaluation, module: &ModuleValues) -> usize {
    evaluation.modules().element_offset(module).unwrap_or(0)
}

struct Finder<'a> {
    reader: Reader<'a>,
    items: Items,
}

impl Finder<'_> {
    fn block(&self, module: &ModuleValues, repetition: &Repetition, reads: &[Read], instances: &[&Each]) -> Slots {
        let Some(expr) = repetition.expression().filter(|_| !instances.is_empty()) else { return Slots::new() };
        let written = ScopedExpr { module, each: None, expr };
        if let Repetition::Count(_) = repetition {
            return self.read_by_position(written, reads, instances, KeyKind::Index).unwrap_or_default();
        }
        if let Some(inherited) = self.inherited_by_key(written, instances) {
            return inherited;
        }
        let has_number =
            |each: &&Each| matches!(&each.key, Key::Name(key) if key.contains(|c: char| c.is_ascii_digit()));
        if instances.iter().all(has_number) && self.has_positional_keys(written) {
            let values = || Value::tuple(instances.iter().filter_map(|each| each.value.clone()).collect());
            let read = self.read_by_position(written, reads, instances, KeyKind::PositionalKey);
            return read.unwrap_or_else(|| Item::all_of(&values(), KeyKind::PositionalKey));
        }
        let keyed = |each: &&Each| match &each.key {
            Key::Name(key) => Some(Item::keyed(key, each.value.as_ref()?)),
            _ => None,
        };
        instances.iter().map(keyed).collect()
    }

    /// `for_each = aws_subnet.all`, or a loop over it that keeps its keys or its indexes.
    fn inherited_by_key(&self, written: ScopedExpr, instances: &[&Each]) -> Option<Slots> {
        let mut source = written.resolved(self.reader.evaluation);
        if let ExprKind::For(each) = &source.expr.kind {
            source = source
                .part(each.key.as_ref().filter(|key| uses_loop_key(&each.head, key)).and(Some(&each.head.collection))?);
        }
        let (keys, items) = self.instances_behind(&source.element_source(&self.reader))?;
        let item = |each: &&Each| {
            let at = keys.binary_search(&&each.key).ok();
            Some(items.get(at.or_else(|| index_in(&each.key.to_value()?))?)?.clone())
        };
        instances.iter().map(item).collect::<Option<Slots>>().filter(|all| all.iter().any(Option::is_some))
    }

    fn instances_behind<'a>(&self, origin: &ElementSource<'a>) -> Option<(Vec<&'a Key>, Slots)> {
        let evaluation = self.reader.evaluation;
        match origin {
            ElementSource::Resource(module, resource) => {
                let items = &self.items.resources[position(evaluation, module)][module.place().resource(resource)?];
                Some((module.instances(resource).iter().map(|each| &each.key).collect(), items.clone()))
            }
            ElementSource::Modules(called) => {
                let item = |child| self.items.modules[position(evaluation, child)].clone();
                Some((called.iter().map(|child| &child.each.key).collect(), called.iter().map(item).collect()))
            }
            ElementSource::Collection(_) => None,
        }
    }

    fn reads_positions(&self, module: &ModuleValues, parts: &[&Expr]) -> bool {
        let trail = self.reader.evaluation.graph().trail(module.place, &Repetition::Single, parts);
        trail.expressions.iter().any(|expr| mentions_position(expr))
    }

    fn has_positional_keys(&self, written: ScopedExpr) -> bool {
        let evaluation = self.reader.evaluation;
        let source = written.resolved(evaluation);
        let from_positions = |parts: &[&Expr]| self.reads_positions(source.module, parts);
        let ExprKind::For(each) = &source.expr.kind else { return from_positions(&[source.expr]) };
        let key = each.key.as_ref().unwrap_or(&each.value);
        let is_list = || {
            self.reader
                .value(source.part(&each.head.collection))
                .is_some_and(|all| all.items().is_some() && !matches!(all.ty(), Type::Set(_)))
        };
        (uses_loop_key(&each.head, key) && is_list()) || from_positions(&[key, &each.head.collection])
    }

    /// Of a read inside another's key, the inner tells the item, unless it only gives a position in the outer's list.
    fn telling_items<'r>(&self, block: ScopedExpr, reads: &[Read<'r>]) -> Vec<Read<'r>> {
        let is_list =
            |read: &Read| self.reader.value(block.part(&read.collection)).is_some_and(|all| all.items().is_some());
        let gives_position = |inner: &Read| {
            reads.iter().any(|outer| outer.key.span.contains(inner.span) && is_list(outer))
                && self.reads_positions(block.module, &[&inner.collection])
        };
        // In a pair of a position and something else, as `setproduct` makes, the other half names no item either.
        let code = |read: &Read| self.reader.evaluation.config().sources.text(read.collection.span);
        let holds_tuples = |read: &&Read| {
            let all = self.reader.value(block.part(&read.collection));
            all.is_some_and(|all| all.children().all(|(_, element)| element.items().is_some()))
        };
        let (positions, others): (Vec<&Read>, Vec<&Read>) = reads.iter().partition(|read| gives_position(read));
        let pairs: Vec<String> = positions.into_iter().filter(holds_tuples).map(code).collect();
        innermost(others.into_iter().filter(|read| !pairs.contains(&code(read))).cloned().collect())
    }

    /// Of the lists that the instances read, the likeliest that has an item for each; failing that, all of them together.
    /// The code decides before the sizes do, so that an edit seldom changes which list it is.
    fn read_by_position(
        &self,
        repetition: ScopedExpr,
        reads: &[Read],
        instances: &[&Each],
        key_kind: KeyKind,
    ) -> Option<Slots> {
        let sources = &self.reader.evaluation.config().sources;
        let reads = self.telling_items(repetition, reads);
        let mut distinct: Vec<(String, &Read)> = Vec::new();
        for read in &reads {
            let text = sources.text(read.unpadded().span);
            if distinct.len() < MOST_READS && distinct.iter().all(|(other, _)| *other != text) {
                distinct.push((text, read));
            }
        }
        let (mut counted, mut behind_count) = (BTreeSet::new(), BTreeSet::new());
        if distinct.len() > 1 {
            gather_references(repetition.expr, sources, &mut counted);
            let graph = self.reader.evaluation.graph();
            let trail = graph.trail(repetition.module.place, &Repetition::Single, &[repetition.expr]);
            trail.expressions.into_iter().for_each(|expr| gather_references(expr, sources, &mut behind_count));
        }
        distinct.sort_by_key(|(text, read)| (!counted.contains(text), !behind_count.contains(text), read.wraps));
        let (mut partial, mut longer) = (Vec::new(), None);
        for (text, read) in distinct {
            let Some((size, slots)) = self.read(repetition, read, instances, key_kind) else { continue };
            if size == instances.len() {
                return Some(slots);
            }
            partial.push(slots);
            if size > instances.len() {
                longer.get_or_insert(partial.len() - 1);
                if behind_count.contains(&text) || !read.wraps {
                    break;
                }
            }
        }
        // A list that gives each instance an item of its own says more than those that are dealt round.
        if let Some(at) = longer {
            partial = vec![partial.swap_remove(at)];
        }
        let combined =
            |at: usize| Item::combined(&partial.iter().filter_map(|slots| slots[at].as_ref()).collect::<Vec<_>>());
        (!partial.is_empty()).then(|| (0..instances.len()).map(combined).collect())
    }

    /// The size of the collection, and the item that each instance takes from it.
    fn read(&self, block: ScopedExpr, read: &Read, instances: &[&Each], key_kind: KeyKind) -> Option<(usize, Slots)> {
        let direct = block.part(read.unpadded());
        let origin = direct.element_source(&self.reader);
        let collection = self.reader.value(direct)?;
        let size = collection.size()?;
        let items = match (self.instances_behind(&origin), origin) {
            (Some((_, items)), _) => {
                let rekeyed = |item: Rc<Item>| {
                    if item.key_kind == key_kind { item } else { Rc::new(Item { key_kind, ..Item::clone(&item) }) }
                };
                items.into_iter().map(|item| item.map(rekeyed)).collect()
            }
            (_, ElementSource::Collection(source)) => {
                let deeper = self.reader.value(source).filter(|deeper| {
                    // The spaces between the parts of a split string stay in their place when a part goes.
                    let is_spaced = |item: &Value| item.as_str().is_some_and(|text| text.trim().len() < text.len());
                    deeper.size() == Some(size) && !deeper.items().is_some_and(|items| items.iter().any(is_spaced))
                });
                let mut items = Item::all_of(deeper.as_ref().unwrap_or(&collection), key_kind);
                if self.reads_positions(source.module, &[source.expr]) {
                    items.iter_mut().flatten().for_each(|item| Rc::make_mut(item).may_hold_position = true);
                }
                items
            }
            _ => return None,
        };
        let item = |each: &&Each| {
            let key = self.reader.value(ScopedExpr { each: Some(each), ..block.part(read.key) })?;
            let at = match collection.entries() {
                Some(entries) => entries.binary_search_by(|(name, _)| (**name).cmp(&plain_text(&key))).ok()?,
                None => index_in(&key)?.checked_rem(size)?,
            };
            items.get(at)?.clone()
        };
        let slots: Slots = instances.iter().map(item).collect();
        slots.iter().any(Option::is_some).then_some((size, slots))
    }
}

/// The code of each reference and call.
fn gather_references(expr: &Expr, sources: &Sources, found: &mut BTreeSet<String>) {
    if matches!(expr.kind, ExprKind::Traversal(..) | ExprKind::Call(_)) {
        found.insert(sources.text(expr.span));
    }
    expr.for_each_child(&mut |child| gather_references(child, sources, found));
}

fn index_in(key: &Value) -> Option<usize> {
    convert(key, &Type::Number).ok()?.as_number()?.to_i64()?.try_into().ok()
}
