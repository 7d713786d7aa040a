//! One place in a value, before and after.

use super::{Diff, Edit, Link, Secrecy, Shape, align, number_alike};
use crate::base::Str;
use crate::value::json_document::known_part;
use crate::value::{Data, Path, PathStep, Value};

#[derive(Clone, Copy, Default)]
pub(super) struct Side<'a> {
    /// Neither null nor unknown.
    pub value: Option<&'a Value>,
    /// Whether there is anything here, if only a null.
    pub present: bool,
    pub unknown: bool,
    pub sensitive: bool,
    /// Inside a sensitive value, further marks say nothing new.
    covered: bool,
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn of(value: Option<&'a Value>, covered: bool) -> Self {
        let Some(value) = value else { return Side { covered, ..Side::default() } };
        let sensitive = !covered && value.is_sensitive();
        let (value, unknown) = match value.data() {
            Data::Null(_) => (None, false),
            Data::Unknown(_) => (None, true),
            _ => (Some(value), false),
        };
        Side { value, present: true, unknown, sensitive, covered: covered || sensitive }
    }

    fn exists(self) -> bool {
        self.present || self.value.is_some()
    }

    pub fn items(self) -> &'a [Value] {
        self.value.and_then(Value::items).unwrap_or(&[])
    }

    pub fn entries(self) -> &'a [(Str, Value)] {
        self.value.and_then(Value::entries).unwrap_or(&[])
    }
}

#[derive(Clone, Default)]
pub(super) struct Pair<'a> {
    pub before: Side<'a>,
    pub after: Side<'a>,
    /// Whether `""` is told from null. The older provider SDK can't, so by default Terraform doesn't.
    pub keeps_empty_text: bool,
    /// The real provider has types where an inferred schema has none, so it would say what forces replacement.
    pub is_inferred: bool,
    /// What is left of the paths that force replacement and lead through here.
    forcing: Vec<&'a [PathStep]>,
}

impl<'a> Pair<'a> {
    pub fn new(before: Option<&'a Value>, after: Option<&'a Value>, forcing: &'a [Path]) -> Self {
        let forcing = forcing.iter().map(Vec::as_slice).collect::<Vec<_>>();
        Pair {
            before: Side::of(before, false),
            after: Side::of(after, false),
            keeps_empty_text: false,
            is_inferred: false,
            forcing,
        }
        .nulls_as_absent()
    }

    pub fn nulls_as_absent(mut self) -> Self {
        (self.before.present, self.after.present) = (false, false);
        self
    }

    pub fn is_null(&self) -> bool {
        self.before.value.is_none() && self.after.value.is_none()
    }

    pub fn forces_replacement(&self) -> bool {
        self.forcing.iter().any(|path| path.is_empty())
    }

    pub fn diff(&self, edit: Edit, shape: Shape<'a>) -> Diff<'a> {
        Diff { edit, forces_replacement: self.forces_replacement(), shape }
    }

    /// What happens here, for a value without parts.
    pub fn edit(&self) -> Edit {
        match (self.before.exists(), self.after.exists()) {
            (false, true) => Edit::Add,
            (true, false) => Edit::Remove,
            _ if self.before.value.map(Value::data) == self.after.value.map(Value::data) => Edit::Keep,
            _ => Edit::Alter,
        }
    }

    /// What happens to a collection whose parts do `parts`.
    pub fn edit_of(&self, parts: &mut dyn Iterator<Item = Edit>) -> Edit {
        let whole = match (self.before.value, self.after.value) {
            (None, Some(_)) => Edit::Add,
            (Some(_), None) => Edit::Remove,
            _ => Edit::Keep,
        };
        parts.fold(whole, Edit::with)
    }

    pub fn only_before(&self) -> Self {
        Pair { before: self.before, forcing: self.forcing.clone(), ..Pair::default() }
    }

    pub fn only_after(&self) -> Self {
        Pair { after: self.after, forcing: self.forcing.clone(), ..Pair::default() }
    }

    /// If either side is sensitive, what may be told of it. `compare` is asked about the bare values.
    pub fn secrecy(&self, compare: &dyn Fn(Pair<'a>) -> Diff<'a>) -> Option<(Edit, Secrecy)> {
        let (before, after) = (self.before.sensitive, self.after.sensitive);
        if !before && !after {
            return None;
        }
        let bare = |side| Side { sensitive: false, covered: true, ..side };
        let content = compare(Pair { before: bare(self.before), after: bare(self.after), ..Pair::default() }).edit;
        let only_marks = content == Edit::Keep && before != after && (self.before.exists() || self.after.exists());
        Some((if only_marks { Edit::Alter } else { content }, Secrecy { before, after, content }))
    }

    fn child(&self, before: Option<&'a Value>, after: Option<&'a Value>, here: &dyn Fn(&PathStep) -> bool) -> Self {
        let mut forcing = Vec::new();
        for path in &self.forcing {
            if let [step, rest @ ..] = path
                && here(step)
            {
                forcing.push(rest);
            }
        }
        Pair {
            before: Side::of(before, self.before.covered),
            after: Side::of(after, self.after.covered),
            keeps_empty_text: self.keeps_empty_text,
            is_inferred: self.is_inferred,
            forcing,
        }
    }

    pub fn entry(&self, key: &str) -> Self {
        let [before, after] = [self.before, self.after].map(|side| side.value.and_then(|value| value.get(key)));
        self.keyed(key, before, after)
    }

    pub fn keyed(&self, key: &str, before: Option<&'a Value>, after: Option<&'a Value>) -> Self {
        self.child(before, after, &|step| matches!(step, PathStep::Key(name) if **name == *key))
    }

    pub fn item(&self, (before, after): Link) -> Self {
        let (old, new) =
            (before.and_then(|at| self.before.items().get(at)), after.and_then(|at| self.after.items().get(at)));
        let index = old.and(before).or(after);
        self.child(old, new, &|step| matches!(step, PathStep::Index(at) if Some(*at) == index))
    }

    /// The keys of either side, in order.
    pub fn keys(&self) -> Vec<&'a str> {
        let [old, new] = [self.before, self.after].map(Side::entries);
        let mut keys = Vec::with_capacity(old.len().max(new.len()));
        let mut old = old.iter().map(|(key, _)| &**key).peekable();
        for (key, _) in new {
            keys.extend(std::iter::from_fn(|| old.next_if(|other| *other < &**key)));
            old.next_if_eq(&&**key);
            keys.push(key);
        }
        keys.extend(old);
        keys
    }

    pub fn links_by_position(&self) -> Vec<Link> {
        (0..self.before.items().len().max(self.after.items().len())).map(|at| (Some(at), Some(at))).collect()
    }

    /// Which elements of a list are compared with which. Two that are `objects` may be compared though they differ.
    pub fn list_links(&self, is_object: &dyn Fn(&Value) -> bool) -> Vec<Link> {
        let (old, new) = (self.before.items(), self.after.items());
        if self.is_plainly_aligned() || (old.len() == 1 && new.len() == 1) {
            return self.links_by_position();
        }
        let (old_ids, new_ids) = self.identities();
        align(&old_ids, &new_ids, &|before, after| is_object(&old[before]) && is_object(&new[after]))
    }

    /// The old elements of a set, each with its equal if that stays, then the new ones.
    pub fn set_links(&self) -> Vec<Link> {
        if self.is_plainly_aligned() {
            return self.links_by_position();
        }
        let (old_ids, new_ids) = self.identities();
        let mut places = vec![None; old_ids.len() + new_ids.len()];
        for (at, id) in new_ids.iter().enumerate().filter(|(at, _)| self.after.items()[*at].is_known()) {
            places[*id].get_or_insert(at);
        }
        let mut links: Vec<Link> = old_ids.iter().enumerate().map(|(at, id)| (Some(at), places[*id].take())).collect();
        let mut is_new = vec![true; new_ids.len()];
        links.iter().filter_map(|(_, after)| *after).for_each(|at| is_new[at] = false);
        links.extend((0..new_ids.len()).filter(|at| is_new[*at]).map(|at| (None, Some(at))));
        links
    }

    fn is_plainly_aligned(&self) -> bool {
        let (old, new) = (self.before.items(), self.after.items());
        old.is_empty() || new.is_empty() || old == new
    }

    /// Elements count as the same when their JSON is.
    fn identities(&self) -> (Vec<usize>, Vec<usize>) {
        let texts: Vec<String> = self.before.items().iter().chain(self.after.items()).map(known_part).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let (old, new) = texts.split_at(self.before.items().len());
        number_alike(old, new)
    }
}
