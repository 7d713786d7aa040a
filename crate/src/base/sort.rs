use std::cmp::Ordering;

use super::CollectVec;

/// A stable sort. The standard one adds kilobytes of wasm for each comparison closure; this one is small, and compiled once.
pub fn sort_by<T>(list: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_positions(list.len(), &|a, b| compare(&list[a], &list[b]));
    let mut unsorted: Vec<Option<T>> = list.drain(..).map(Some).collect_vec();
    list.extend(order.into_iter().filter_map(|position| unsorted[position].take()));
}

#[inline(never)]
fn sorted_positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..length).collect_vec();
    merge_sort(&mut positions, &mut Vec::new(), compare);
    positions
}

fn merge_sort(list: &mut [usize], left: &mut Vec<usize>, compare: &dyn Fn(usize, usize) -> Ordering) {
    let middle = list.len() / 2;
    if middle == 0 {
        return;
    }
    merge_sort(&mut list[..middle], left, compare);
    merge_sort(&mut list[middle..], left, compare);
    // Most lists are in order already.
    if compare(list[middle - 1], list[middle]).is_le() {
        return;
    }
    left.clear();
    left.extend_from_slice(&list[..middle]);
    let (mut to, mut right) = (0, middle);
    for &position in left.iter() {
        while right < list.len() && compare(list[right], position).is_lt() {
            list[to] = list[right];
            (to, right) = (to + 1, right + 1);
        }
        list[to] = position;
        to += 1;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_as_the_standard_library_does() {
        for length in 0..200 {
            let mut ours: Vec<_> = (0..length).map(|at| (at * at * 31 % 17, at)).collect();
            let mut standard = ours.clone();
            standard.sort_by_key(|pair| pair.0);
            super::sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
            assert_eq!(ours, standard);
        }
    }
}
