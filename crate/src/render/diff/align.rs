//! Lining up two sequences.

/// A position before and a position after; one is missing for an element that comes or goes.
pub type Link = (Option<usize>, Option<usize>);

/// One bit is kept for each pair of elements. Past this many, the differing middles count as having nothing in common.
const MOST_PAIRS: usize = 1 << 28;

/// Numbers the texts of both lists from zero, equal texts alike.
pub fn number_alike(old: &[&str], new: &[&str]) -> (Vec<usize>, Vec<usize>) {
    let mut sorted: Vec<(usize, &str)> = old.iter().chain(new).copied().enumerate().collect();
    sorted.sort_by(|a, b| a.1.cmp(b.1));
    let mut ids = vec![0; sorted.len()];
    for (id, equal) in sorted.chunk_by(|a, b| a.1 == b.1).enumerate() {
        equal.iter().for_each(|(at, _)| ids[*at] = id);
    }
    let new_ids = ids.split_off(old.len());
    (ids, new_ids)
}

/// Lists of one length are compared by position, unless every old element is still there. Others are lined up along
/// what they have in common; in the gaps, elements that are `comparable` pair off and the rest go or come.
pub fn align(old: &[usize], new: &[usize], comparable: &dyn Fn(usize, usize) -> bool) -> Vec<Link> {
    let mut stays = vec![false; old.len() + new.len()];
    new.iter().for_each(|id| stays[*id] = true);
    if old.len() == new.len() && !old.iter().all(|id| stays[*id]) {
        return (0..old.len()).map(|at| (Some(at), Some(at))).collect();
    }
    let mut links = Vec::with_capacity(old.len().max(new.len()));
    let (mut from, mut to) = (0, 0);
    let anchors = common_subsequence(old, new).into_iter().map(|(at, _)| Some(old[at]));
    for anchor in anchors.chain([None]) {
        let gap_end = |list: &[usize], start: usize| {
            (start..list.len()).find(|at| Some(list[*at]) == anchor).unwrap_or(list.len())
        };
        let (old_end, new_end) = (gap_end(old, from), gap_end(new, to));
        for gone in from..old_end {
            let twin = (to < new_end && comparable(gone, to)).then_some(to);
            to += usize::from(twin.is_some());
            links.push((Some(gone), twin));
        }
        links.extend((to..new_end).map(|come| (None, Some(come))));
        links.extend(anchor.map(|_| (Some(old_end), Some(new_end))));
        (from, to) = (old_end + 1, new_end + 1);
    }
    links
}

/// The positions in each list of a longest common subsequence. Elements are numbered below the sum of the lengths.
pub fn common_subsequence(old: &[usize], new: &[usize]) -> Vec<(usize, usize)> {
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let head = old[..old_end].iter().zip(&new[..new_end]).take_while(|(a, b)| a == b).count();
    let middle = longest_common(&old[head..old_end], &new[head..new_end], old.len() + new.len());
    let middle = middle.into_iter().rev().map(|(from, to)| (from + head, to + head));
    (0..head).map(|at| (at, at)).chain(middle).chain((0..tail).map(|at| (old_end + at, new_end + at))).collect()
}

/// The usual table of lengths, 64 cells at a time: a clear bit marks where the length grows. The result runs backwards.
fn longest_common(old: &[usize], new: &[usize], ids: usize) -> Vec<(usize, usize)> {
    if old.is_empty() || new.is_empty() || old.len().saturating_mul(new.len()) > MOST_PAIRS {
        return Vec::new();
    }
    let mut places: Vec<Vec<usize>> = vec![Vec::new(); ids];
    new.iter().enumerate().for_each(|(at, id)| places[*id].push(at));
    let words = new.len().div_ceil(64);
    let mut table = vec![u64::MAX; words * (old.len() + 1)];
    let mut matches = vec![0_u64; words];
    for (row, id) in old.iter().enumerate() {
        places[*id].iter().for_each(|at| matches[at / 64] |= 1 << (at % 64));
        let mut carry = 0;
        for (word, matched) in matches.iter_mut().map(std::mem::take).enumerate() {
            let above = table[row * words + word];
            let sum = u128::from(above) + u128::from(above & matched) + carry;
            carry = sum >> 64;
            table[(row + 1) * words + word] = sum as u64 | (above & !matched);
        }
    }
    let mut found = Vec::new();
    let (mut from, mut to) = (old.len(), new.len());
    while from > 0 && to > 0 {
        if old[from - 1] == new[to - 1] {
            (from, to) = (from - 1, to - 1);
            found.push((from, to));
        } else if table[from * words + (to - 1) / 64] >> ((to - 1) % 64) & 1 == 0 {
            from -= 1;
        } else {
            to -= 1;
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::common_subsequence;

    fn length_by_table(old: &[usize], new: &[usize]) -> usize {
        let mut row = vec![0; new.len() + 1];
        for a in old {
            let above = row.clone();
            for (at, b) in new.iter().enumerate() {
                row[at + 1] = if a == b { above[at] + 1 } else { row[at].max(above[at + 1]) };
            }
        }
        row[new.len()]
    }

    #[test]
    fn finds_a_longest_subsequence_across_word_boundaries() {
        let mut seed = 1_usize;
        let mut list = |length| -> Vec<usize> {
            let mut next = || {
                seed = seed * 75 % 65_537;
                seed % 7
            };
            (0..length).map(|_| next()).collect()
        };
        for (old_length, new_length) in [(5, 9), (63, 64), (64, 65), (200, 129), (10, 300)] {
            let (old, new) = (list(old_length), list(new_length));
            let found = common_subsequence(&old, &new);
            assert_eq!(found.len(), length_by_table(&old, &new));
            assert!(found.iter().all(|(from, to)| old[*from] == new[*to]));
            assert!(found.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
        }
    }
}
