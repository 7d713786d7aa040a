//! An ordered map and set. The standard B-tree adds kilobytes of wasm for each pair of types that it is used with.

use std::borrow::Borrow;

/// An insertion moves at most this many entries.
const LONGEST_RUN: usize = 128;

/// Entries in key order, cut into runs. No run is empty.
#[derive(Clone, Debug)]
pub struct Map<K, V> {
    runs: Vec<Vec<(K, V)>>,
}

/// A run, and a position in it.
type Place = (usize, usize);

impl<K, V> Map<K, V> {
    pub fn new() -> Self {
        Map { runs: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(Vec::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter { run: &[], later: &self.runs }
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.runs.iter_mut().flatten().map(|(key, value)| (&*key, value))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        self.runs.retain_mut(|run| {
            run.retain_mut(|(key, value)| keep(key, value));
            !run.is_empty()
        });
    }

    /// Where the key is, or else where it belongs.
    fn find<Q: Ord + ?Sized>(&self, key: &Q) -> Result<Place, Place>
    where
        K: Borrow<Q>,
    {
        let Some(later) = self.runs.get(1..) else { return Err((0, 0)) };
        let run = later.partition_point(|run| run[0].0.borrow() <= key);
        self.runs[run]
            .binary_search_by(|(known, _)| known.borrow().cmp(key))
            .map(|at| (run, at))
            .map_err(|at| (run, at))
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok().map(|(run, at)| &self.runs[run][at].1)
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok().map(|(run, at)| &mut self.runs[run][at].1)
    }

    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(key).is_ok()
    }

    /// The entries from this key on.
    pub fn iter_from<Q: Ord + ?Sized>(&self, key: &Q) -> Iter<'_, K, V>
    where
        K: Borrow<Q>,
    {
        let (Ok((run, at)) | Err((run, at))) = self.find(key);
        match self.runs[run..].split_first() {
            Some((run, later)) => Iter { run: &run[at..], later },
            None => self.iter(),
        }
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let (run, at) = self.find(key).ok()?;
        let (_, value) = self.runs[run].remove(at);
        if self.runs[run].is_empty() {
            self.runs.remove(run);
        }
        Some(value)
    }

    fn put(&mut self, (mut run, mut at): Place, entry: (K, V)) -> &mut V {
        const HALF: usize = LONGEST_RUN / 2;
        if self.runs.is_empty() {
            self.runs.insert(0, Vec::new());
        } else if self.runs[run].len() == LONGEST_RUN {
            let upper = self.runs[run].split_off(HALF);
            self.runs[run].shrink_to_fit();
            self.runs.insert(run + 1, upper);
            if at > HALF {
                (run, at) = (run + 1, at - HALF);
            }
        }
        &mut self.runs[run].insert_mut(at, entry).1
    }
}

impl<K: Ord, V> Map<K, V> {
    /// Gives the value that it replaces.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(&key) {
            Ok((run, at)) => Some(std::mem::replace(&mut self.runs[run][at].1, value)),
            Err(place) => {
                self.put(place, (key, value));
                None
            }
        }
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        match self.find(&key) {
            Ok((run, at)) => &mut self.runs[run][at].1,
            Err(place) => self.put(place, (key, make())),
        }
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.get_or_insert_with(key, V::default)
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Map::new()
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for Map<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<K: Ord, V> Extend<(K, V)> for Map<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Map::new();
        map.extend(entries);
        map
    }
}

impl<K, V> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = std::iter::Flatten<std::vec::IntoIter<Vec<(K, V)>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.runs.into_iter().flatten()
    }
}

impl<'a, K, V> IntoIterator for &'a Map<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

pub struct Iter<'a, K, V> {
    run: &'a [(K, V)],
    later: &'a [Vec<(K, V)>],
}

impl<K, V> Clone for Iter<'_, K, V> {
    fn clone(&self) -> Self {
        Iter { run: self.run, later: self.later }
    }
}

impl<'a, K, V> Iterator for Iter<'a, K, V> {
    type Item = (&'a K, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        if self.run.is_empty() {
            self.run = self.later.split_off_first()?;
        }
        self.run.split_off_first().map(|(key, value)| (key, value))
    }
}

#[derive(Clone, Debug)]
pub struct Set<T>(Map<T, ()>);

impl<T: Ord> Set<T> {
    pub fn new() -> Self {
        Set(Map::new())
    }

    /// Whether it is new.
    pub fn insert(&mut self, item: T) -> bool {
        self.0.insert(item, ()).is_none()
    }

    pub fn contains<Q: Ord + ?Sized>(&self, item: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.0.contains_key(item)
    }

    pub fn get(&self, item: &T) -> Option<&T> {
        self.0.find(item).ok().map(|(run, at)| &self.0.runs[run][at].0)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.keys()
    }
}

impl<T: Ord> Default for Set<T> {
    fn default() -> Self {
        Set::new()
    }
}

impl<T: Ord> Extend<T> for Set<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.insert(item);
        }
    }
}

impl<T: Ord> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Set::new();
        set.extend(items);
        set
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::Map;

    #[test]
    fn behaves_as_the_standard_map_does() {
        let mut seed = 1u64;
        let mut below = |bound: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (seed >> 33) % bound
        };
        for keys in [3, 200, 5_000] {
            let (mut ours, mut standard) = (Map::new(), BTreeMap::new());
            for step in 0..40_000 {
                let key = below(keys);
                // It fills for the first half, then empties.
                match below(4) + step / 20_000 * 3 {
                    0 | 1 => assert_eq!(ours.insert(key, step), standard.insert(key, step)),
                    2 => assert_eq!(ours.get_or_insert_with(key, || step), standard.entry(key).or_insert(step)),
                    _ => assert_eq!(ours.remove(&key), standard.remove(&key)),
                }
                let key = below(keys);
                assert_eq!(ours.get(&key), standard.get(&key));
                assert!(ours.iter_from(&key).take(3).eq(standard.range(key..).take(3)));
                if step % 5_000 == 4_999 {
                    assert!(ours.iter().eq(&standard) && ours.len() == standard.len());
                    ours.retain(|known, _| known.abs_diff(key) > keys / 10);
                    standard.retain(|known, _| known.abs_diff(key) > keys / 10);
                }
                assert_eq!(ours.is_empty(), standard.is_empty());
            }
        }
    }
}
