//! Tells which item each index holds where the objects don't show their items plainly. The converted blocks are planned
//! with every key moved from the index so many places on, for a few such offsets, and the pairs that fit are lined up.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::slots::{Keyed, Slots};
use crate::address::Key;
use crate::explain::label::plain_text;
use crate::plan::{Action, Change, Plan};

/// Each offset takes a plan.
const MOST_OFFSETS: isize = 12;
/// How well a key fits an index. One pair that needs no change outweighs several that do.
const UNCHANGED: u32 = 1000;
const UPDATED: u32 = 100;
const REPLACED: u32 = 1;

/// Families whose lists were as long as each other and still are, so that their items went through the same edit.
pub struct Aligner {
    /// Places among the families.
    pub parallel: Vec<usize>,
    pub offsets: RangeInclusive<isize>,
    /// By site, and by the places of the key and the index.
    fits: Vec<BTreeMap<(usize, usize), u32>>,
}

fn stored_count(slots: &Slots) -> usize {
    slots.in_state.last().map_or(0, |last| last + 1)
}

impl Aligner {
    /// For the first family. None if its list has changed too much.
    pub fn new(families: &[Keyed]) -> Option<Aligner> {
        let sizes =
            |keyed: &Keyed| -> Vec<_> { keyed.slots.iter().map(|it| (it.keys.len(), stored_count(it))).collect() };
        let own = sizes(&families[0]);
        let gaps = || own.iter().map(|(keys, indexes)| *indexes as isize - *keys as isize);
        let (least, most) = (gaps().fold(0, isize::min) - 1, gaps().fold(0, isize::max) + 1);
        let parallel = (0..families.len()).filter(|at| sizes(&families[*at]) == own).collect();
        let fits = vec![BTreeMap::new(); own.len()];
        (most - least < MOST_OFFSETS).then_some(Aligner { parallel, offsets: least..=most, fits })
    }

    /// Takes each key to be stored `offset` places after its own.
    pub fn suppose(&self, families: &mut [Keyed], offset: isize) {
        self.store(families, |_, key| key.checked_add_signed(offset));
    }

    fn store(&self, families: &mut [Keyed], index_of: impl Fn(usize, usize) -> Option<usize>) {
        for at in &self.parallel {
            for (site, slots) in families[*at].slots.iter_mut().enumerate() {
                let pairs =
                    slots.keys.iter().enumerate().filter_map(|(at, key)| Some((key.clone(), index_of(site, at)?)));
                slots.stored = pairs.filter(|(_, index)| slots.in_state.contains(index)).collect();
            }
        }
    }

    /// Notes how each pair fares in the plan of what was last supposed.
    pub fn note(&mut self, families: &[Keyed], offset: isize, plan: &Plan) {
        let mut rows: BTreeMap<(usize, usize), Vec<&Change>> = BTreeMap::new();
        for Keyed { family, slots, .. } in self.parallel.iter().map(|at| &families[*at]) {
            for change in plan.changes.iter().filter(|change| change.previous_address.is_some()) {
                if let Some((site, _, Key::Name(key))) = family.locate(&change.address)
                    && let Some(index) = slots[site].stored.get(key)
                {
                    rows.entry((site, *index)).or_default().push(change);
                }
            }
        }
        for ((site, index), changes) in rows {
            let (Keyed { keying, slots, .. }, at) = (&families[0], index.saturating_add_signed(-offset));
            let words = keying.words(&slots[site].keys[at]);
            self.fits[site].extend(fit(&changes, &words).map(|fit| ((at, index), fit)));
        }
    }

    /// Gives the families the pairs that fit best. None if others fit as well, or an item may be renamed as well as edited.
    pub fn settle(&self, families: &mut [Keyed]) -> Option<()> {
        let mut all = Vec::new();
        for (slots, fits) in families[0].slots.iter().zip(&self.fits) {
            let end = (slots.keys.len(), stored_count(slots));
            let pairs = self.best_pairs(fits, end, true);
            let marks: Vec<_> = pairs.iter().map(|(key, index)| (*key, *index)).chain([end]).collect();
            let starts = [(0, 0)].into_iter().chain(marks.iter().map(|(key, index)| (key + 1, index + 1)));
            let is_in_doubt = starts.zip(&marks).any(|(start, mark)| start.0 < mark.0 && start.1 < mark.1);
            if is_in_doubt || pairs != self.best_pairs(fits, end, false) {
                return None;
            }
            all.push(pairs);
        }
        self.store(families, |site, key| all[site].get(&key).copied());
        Some(())
    }

    /// The pairs, in order on both sides, with the best sum. `is_eager` settles ties for the earliest.
    fn best_pairs(
        &self,
        fits: &BTreeMap<(usize, usize), u32>,
        end: (usize, usize),
        is_eager: bool,
    ) -> BTreeMap<usize, usize> {
        // From each place on: the best sum, and the next place.
        let mut best: BTreeMap<(usize, usize), (u32, (usize, usize))> = BTreeMap::from([(end, (0, end))]);
        for key in (0..=end.0).rev() {
            for index in self.offsets.clone().rev().filter_map(|offset| key.checked_add_signed(offset)) {
                let paired = fits.get(&(key, index)).map(|fit| (*fit, (key + 1, index + 1)));
                let steps = [Some((0, (key + 1, index))), Some((0, (key, index + 1))), paired];
                let sums = steps.into_iter().flatten().filter_map(|(fit, next)| Some((fit + best.get(&next)?.0, next)));
                let chosen = if is_eager { sums.max_by_key(|sum| sum.0) } else { sums.rev().max_by_key(|sum| sum.0) };
                best.extend(chosen.map(|chosen| ((key, index), chosen)));
            }
        }
        let way: Vec<_> =
            std::iter::successors(Some((0, 0)), |at| Some(best.get(at).filter(|_| *at != end)?.1)).collect();
        way.windows(2).filter(|step| step[1] == (step[0].0 + 1, step[0].1 + 1)).map(|step| step[0]).collect()
    }
}

/// None if these can't be the objects of the key that is made of `words`.
fn fit(changes: &[&Change], words: &[&str]) -> Option<u32> {
    if changes.iter().all(|change| change.action == Action::NoOp) {
        return Some(UNCHANGED);
    }
    let before: String = changes.iter().map(|change| plain_text(&change.before)).collect();
    let after: String = changes.iter().map(|change| plain_text(&change.after)).collect();
    if changes.iter().any(|change| change.action.destroys()) {
        return words.iter().all(|word| before.contains(word)).then_some(REPLACED);
    }
    let differences = |change: &&Change| {
        change
            .after
            .children()
            .filter(|(step, new)| new.is_wholly_known() && change.before.step(step) != Some(new))
            .count()
    };
    let differences = changes.iter().map(differences).sum::<usize>().min(UPDATED as usize / 2) as u32;
    words.iter().all(|word| before.contains(word) || !after.contains(word)).then_some(UPDATED - differences)
}
