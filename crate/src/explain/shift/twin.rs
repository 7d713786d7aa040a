//! What a `for_each` configuration would do under `count`.
//!
//! `count` differs only in that it matches objects to items by position. So each stored object is put under the key
//! that now has its position, the same configuration is planned against that state, and keys are shown as indexes.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::reader::{Reader, ScopedExpr};
use super::reads::ElementSource;
use super::{AddressItems, Group, Item, KeyKind, Side, Track, grouped};
use crate::address::{InstanceAddress, Key, ModuleInstance, ModuleStep, ResourceAddress};
use crate::base::Str;
use crate::config::Repetition;
use crate::engine::ModuleValues;
use crate::explain::label::plain_text;
use crate::plan::Plan;
use crate::state::State;
use crate::syntax::{Expr, ExprKind, For};

/// A block can be chained to another, and that to a third.
const MOST_LINKS: usize = 8;

pub struct CountedTwin<'a> {
    applied: Side<'a>,
    planned: Side<'a>,
    /// For each address of the rearranged state, the one that the object had.
    origins: BTreeMap<InstanceAddress, InstanceAddress>,
    orders: [Orders<'a>; 2],
}

impl<'a> CountedTwin<'a> {
    /// Also gives the state to plan against.
    pub fn new(state: &State, applied: Side<'a>, planned: Side<'a>) -> (Self, State) {
        let [mut old, mut new] =
            [applied, planned].map(|side| Orders { reader: Reader::new(side.evaluation), known: BTreeMap::new() });
        let mut rearranged = State { objects: BTreeMap::new(), ..state.clone() };
        let mut origins = BTreeMap::new();
        for (address, object) in &state.objects {
            let counted = old.rekeyed(address, false);
            let twin = new.rekeyed(&counted, true);
            origins.insert(twin.clone(), address.clone());
            rearranged.objects.insert(twin, object.clone());
        }
        (CountedTwin { applied, planned, origins, orders: [old, new] }, rearranged)
    }

    /// Turns the keys in a plan of the rearranged state into indexes.
    pub fn groups(mut self, plan: &mut Plan) -> Vec<Group> {
        let mut tracks = BTreeMap::new();
        for change in &mut plan.changes {
            let counted = self.orders[1].rekeyed(&change.address, false);
            let before = self.origins.get(&change.address).and_then(|origin| self.applied.items_at(origin));
            let after = self.planned.items_at(&change.address).filter(|_| !change.after.is_null());
            let [before, after] = [before, after].map(|held| indexed(held?, &counted));
            tracks.insert(counted.clone(), Track { before, after, ..Track::default() });
            change.address = counted;
        }
        plan.changes.sort_by(|a, b| a.address.cmp(&b.address));
        grouped(&plan.changes, self.planned.evaluation.graph(), &|change| {
            tracks.get(&change.address).cloned().unwrap_or_default()
        })
    }
}

fn indexed(mut held: AddressItems, address: &InstanceAddress) -> Option<AddressItems> {
    let keys = address.module().0.iter().map(|step| &step.key).chain([&address.key]).filter(|key| **key != Key::None);
    for (level, key) in held.levels.iter_mut().zip(keys) {
        level.key = key.clone();
        level.item = level.item.as_ref().map(|item| Rc::new(Item { key_kind: KeyKind::Index, ..Item::clone(item) }));
    }
    AddressItems::new(held.levels)
}

/// The keys of a `for_each` in the order in which the list behind them is written, and the place of each.
#[derive(Default)]
struct Order {
    keys: Vec<Str>,
    places: BTreeMap<Str, usize>,
}

struct Orders<'a> {
    reader: Reader<'a>,
    /// By the address of the block.
    known: BTreeMap<String, Order>,
}

impl Orders<'_> {
    /// Each `for_each` key as an index, or with `to_names` each index as the key in that place, if there is one.
    fn rekeyed(&mut self, address: &InstanceAddress, to_names: bool) -> InstanceAddress {
        let evaluation = self.reader.evaluation;
        let mut module = Some(evaluation.root());
        let mut steps = Vec::new();
        for ModuleStep { name, key } in address.module().0.iter() {
            let called = module.and_then(|module| evaluation.called(module, name)).unwrap_or(&[]);
            let repetition = called.first().and_then(|child| child.place().call()).map(|call| &call.repetition);
            let twin = self.key(module, repetition, &format!("module.{name}"), key, to_names);
            let real = if to_names { &twin } else { key };
            module = called.binary_search_by(|child| child.each.key.cmp(real)).ok().map(|at| &called[at]);
            steps.push(ModuleStep { name: name.clone(), key: twin });
        }
        let resource = address.resource().clone();
        let block = module.and_then(|module| Some(&module.module().resources[module.place().resource(&resource)?]));
        let key = self.key(module, block.map(|block| &block.repetition), &resource.to_string(), &address.key, to_names);
        InstanceAddress { block: Rc::new(ResourceAddress { module: ModuleInstance(steps.into()), resource }), key }
    }

    fn key(
        &mut self,
        module: Option<&ModuleValues>,
        repetition: Option<&Repetition>,
        block: &str,
        key: &Key,
        to_names: bool,
    ) -> Key {
        let (Some(module), Some(Repetition::ForEach(argument))) = (module, repetition) else { return key.clone() };
        let order = self.known.entry(module.address.prefix() + block).or_insert_with(|| {
            let mut order = Order::default();
            for key in written_keys(&self.reader, ScopedExpr { module, each: None, expr: &argument.value }, MOST_LINKS)
                .unwrap_or_default()
            {
                if !order.places.contains_key(&key) {
                    order.places.insert(key.clone(), order.keys.len());
                    order.keys.push(key);
                }
            }
            order
        });
        let twin = match key {
            Key::Index(at) if to_names => order.keys.get(*at).cloned().map(Key::Name),
            Key::Name(name) if !to_names => order.places.get(name).copied().map(Key::Index),
            _ => None,
        };
        twin.unwrap_or_else(|| key.clone())
    }
}

fn written_keys(reader: &Reader, for_each: ScopedExpr, links: usize) -> Option<Vec<Str>> {
    let source = for_each.resolved(reader.evaluation);
    let all = match (&source.expr.kind, chained_to(reader, source).filter(|_| links > 0)) {
        (_, Some(upstream)) => return written_keys(reader, upstream, links - 1),
        (ExprKind::Call(call), _) if matches!(&*call.name.text, "toset" | "zipmap") => {
            reader.value(source.part(call.arguments.first()?))?
        }
        (ExprKind::For(each), _) if each.key.is_some() => {
            let keys = For { key: None, value: each.key.clone()?, grouped: false, ..For::clone(each) };
            reader.value(source.part(&Expr { kind: ExprKind::For(Box::new(keys)), span: source.expr.span }))?
        }
        _ => reader.value(for_each)?,
    };
    Some(match all.entries() {
        Some(entries) => entries.iter().map(|(key, _)| key.clone()).collect(),
        None => all.items()?.iter().map(|key| plain_text(key).into()).collect(),
    })
}

/// In `for_each = aws_subnet.all`, the `for_each` of that block.
fn chained_to<'a>(reader: &Reader<'a>, source: ScopedExpr<'a>) -> Option<ScopedExpr<'a>> {
    let (module, repetition): (&ModuleValues, &Repetition) = match source.element_source(reader) {
        ElementSource::Resource(module, resource) => {
            (module, &module.module().resources[module.place().resource(&resource)?].repetition)
        }
        ElementSource::Modules([first, ..]) => {
            (&reader.evaluation.modules()[first.parent?], &first.place().call()?.repetition)
        }
        _ => return None,
    };
    Some(ScopedExpr { module, each: None, expr: repetition.expression()? })
}
