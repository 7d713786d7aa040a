//! Keeps `keys(var.big)[count.index]` and `index(var.big, each.key)` linear, though each instance calls them anew.

use std::cell::RefCell;

use super::Function;
use super::cache::is_same;
use crate::base::{Budget, Diagnostic};
use crate::value::Value;

const ENTRIES: usize = 24;
/// Below this many steps or elements, doing the work again is as quick.
pub(super) const WORTH_KEEPING: usize = 32;

#[derive(Default)]
pub(super) struct Memo {
    calls: RefCell<Vec<(&'static Function, Vec<Value>, Value)>>,
    /// Lists with their positions in the order of their text; none if they hold anything but known strings.
    indexes: RefCell<Vec<(Value, Vec<usize>)>>,
}

/// Moves the entry to the front, so that those in use are the last to go.
fn promote<T>(entries: &mut [T], wanted: impl Fn(&T) -> bool) -> Option<&T> {
    let at = entries.iter().position(wanted)?;
    entries[..=at].rotate_right(1);
    entries.first()
}

fn insert<T>(entries: &mut Vec<T>, entry: T) {
    entries.truncate(ENTRIES - 1);
    entries.insert(0, entry);
}

impl Memo {
    pub fn recall(&self, function: &Function, arguments: &[Value]) -> Option<Value> {
        let mut calls = self.calls.borrow_mut();
        let found = promote(&mut calls, |(called, given, _)| {
            std::ptr::eq(*called, function)
                && given.len() == arguments.len()
                && given.iter().zip(arguments).all(|(a, b)| is_same(a, b))
        });
        found.map(|(_, _, result)| result.clone())
    }

    pub fn keep(&self, function: &'static Function, arguments: Vec<Value>, result: Value) {
        insert(&mut self.calls.borrow_mut(), (function, arguments, result));
    }

    /// The first position of a string in a long list of strings. The outer `None` means that an index can't tell.
    pub fn find_text(
        &self,
        list: &Value,
        wanted: &Value,
        budget: &Budget,
    ) -> Result<Option<Option<usize>>, Diagnostic> {
        let items = list.items().unwrap_or(&[]);
        if items.len() < WORTH_KEEPING || wanted.as_str().is_none() {
            return Ok(None);
        }
        let mut indexes = self.indexes.borrow_mut();
        if promote(&mut indexes, |(indexed, _)| is_same(indexed, list)).is_none() {
            budget.spend(items.len())?;
            let all_text = items.iter().all(|item| item.as_str().is_some());
            let mut order: Vec<usize> = (0..if all_text { items.len() } else { 0 }).collect();
            order.sort_by(|a, b| items[*a].as_str().cmp(&items[*b].as_str()));
            insert(&mut indexes, (list.clone(), order));
        }
        let order = &indexes[0].1;
        let first = order.get(order.partition_point(|at| items[*at].as_str() < wanted.as_str())).copied();
        Ok((!order.is_empty()).then(|| first.filter(|at| items[*at].as_str() == wanted.as_str())))
    }
}
