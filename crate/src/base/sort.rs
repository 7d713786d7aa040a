use std::cmp::Ordering;

use super::CollectVec;

/// A stable sort. The standard one adds kilobytes of wasm for each comparison closure; this one is compiled once.
pub fn sort_by<T>(list: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_positions(list.len(), &|a, b| compare(&list[a], &list[b]));
    let mut unsorted: Vec<Option<T>> = list.drain(..).map(Some).collect_vec();
    list.extend(order.into_iter().filter_map(|position| unsorted[position].take()));
}

#[inline(never)]
fn sorted_positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..length).collect_vec();
    positions.sort_by(|a, b| compare(*a, *b));
    positions
}
