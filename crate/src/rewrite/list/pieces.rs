//! Lists without brackets: the lines of a YAML block or a CSV file, and the parts of a string.

use std::ops::Range;

use super::WrittenItem;
use crate::rewrite::text::{Splice, line_start, splice};

pub struct Pieces<'a> {
    pub text: &'a str,
    pub separator: &'a str,
    /// Of the whole list.
    pub range: Range<usize>,
    pub items: Vec<Range<usize>>,
}

/// The whole lines of an item of a YAML block, without the last line break. None if it shares one with something else.
pub fn yaml_lines(text: &str, item: &WrittenItem) -> Option<Range<usize>> {
    let before = &text[..item.range.start];
    let before = if item.key.is_some() { before } else { before.trim_end().strip_suffix('-')? };
    let start = line_start(text, before.len());
    let rest = text[item.range.end..].lines().next().unwrap_or_default();
    text[start..before.len()].trim().is_empty().then(|| start..item.range.end + rest.len())
}

impl Pieces<'_> {
    pub fn remove(&self, at: usize) -> Splice {
        let (Range { start, end }, gap) = (self.items[at].clone(), self.separator.len());
        let is_preceded = at > 0 && self.text[..start].ends_with(self.separator);
        match self.items.get(at + 1) {
            _ if is_preceded => splice(start - gap..end, ""),
            // The blank after `a, ` belongs to the separator, although `split` leaves it in the next part.
            Some(next) if !self.separator.ends_with('\n') => {
                splice(start..next.end - self.text[next.clone()].trim_start().len(), "")
            }
            _ if self.text[end..].starts_with(self.separator) => splice(start..end + gap, ""),
            _ => splice(start..end, ""),
        }
    }

    pub fn insert(&self, at: usize, item: &str) -> Splice {
        let separator = self.separator;
        match (at.checked_sub(1).and_then(|before| self.items.get(before)), self.items.first()) {
            (Some(before), _) => splice(before.end..before.end, format!("{separator}{item}")),
            (None, Some(first)) => splice(first.start..first.start, format!("{item}{separator}")),
            (None, None) => splice(self.range.end..self.range.end, item),
        }
    }

    pub fn reorder(&self, from: usize, to: usize) -> Vec<Splice> {
        let slots = from.min(to)..from.max(to) + 1;
        let mut order: Vec<usize> = slots.clone().filter(|at| *at != from).collect();
        order.insert(to - slots.start, from);
        slots
            .zip(order)
            .map(|(slot, source)| splice(self.items[slot].clone(), &self.text[self.items[source].clone()]))
            .collect()
    }
}
