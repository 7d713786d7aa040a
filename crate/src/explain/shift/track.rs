//! Following items from the places where they were to the places where they are.

use std::rc::Rc;

use super::item::{Item, KeyKind, Naming};
use super::items::Level;
use crate::base::Str;
use crate::explain::label::{JOINT, match_equal};

/// What one place holds: an item, or inside repeated modules a chain of them.
#[derive(Clone, Debug)]
pub struct AddressItems {
    pub levels: Vec<Level>,
    name: Str,
    content: Str,
}

impl AddressItems {
    pub fn new(levels: Vec<Level>) -> Option<AddressItems> {
        let (name, content) = match &levels[..] {
            _ if levels.iter().all(|level| level.item.is_none()) => return None,
            [Level { item: Some(item), .. }] => (item.name.clone(), item.content.clone()),
            _ => {
                let join = |part: fn(&Item) -> &str| {
                    let text = |level: &Level| {
                        level.item.as_ref().map_or_else(|| level.key.to_string(), |item| part(item).into())
                    };
                    Str::from(levels.iter().map(text).collect::<Vec<_>>().join("\0"))
                };
                (join(|item| &item.name), join(|item| &item.content))
            }
        };
        Some(AddressItems { levels, name, content })
    }

    pub fn items(&self) -> impl Iterator<Item = &Rc<Item>> + Clone {
        self.levels.iter().filter_map(|level| level.item.as_ref())
    }

    pub fn label(&self) -> String {
        self.items().map(|item| &*item.label).collect::<Vec<_>>().join(JOINT)
    }

    pub fn label_length(&self) -> usize {
        self.items().map(|item| item.label.chars().count() + JOINT.len()).sum::<usize>() - JOINT.len()
    }

    pub fn has_name_of(&self, other: &AddressItems) -> bool {
        self.name == other.name
    }

    pub fn has_content_of(&self, other: &AddressItems) -> bool {
        self.content == other.content
    }

    pub fn has_key_kind(&self, key_kind: KeyKind) -> bool {
        self.items().any(|item| item.key_kind == key_kind)
    }
}

/// One place, before and after, with the places that its items go to and come from.
#[derive(Clone, Debug, Default)]
pub struct Track {
    pub before: Option<AddressItems>,
    pub after: Option<AddressItems>,
    pub to: Option<usize>,
    pub from: Option<usize>,
}

/// Links the items of the places, surest likeness first.
pub fn link(tracks: &mut [Track]) {
    name_together(tracks);
    link_equal(tracks);
    link_alike(tracks, |held| (&held.name, ""), false);
    // Another name over the same content is a renamed item, if it stays in its place or has its name in its address.
    link_in_place(tracks, &|before, after| before.has_content_of(after) || after.has_key_kind(KeyKind::Name));
    link_alike(tracks, |held| (&held.content, ""), true);
}

/// Names the objects on both sides by the same attributes, so that equal objects get equal names.
fn name_together(tracks: &mut [Track]) {
    let all = || tracks.iter().flat_map(|track| track.before.iter().chain(&track.after));
    if !all().flat_map(AddressItems::items).any(|item| item.element.entries().is_some()) {
        return;
    }
    let naming = |depth: usize| {
        let side = |side: fn(&Track) -> &Option<AddressItems>| {
            tracks.iter().filter_map(|track| side(track).as_ref()?.levels.get(depth)?.item.as_ref()).collect::<Vec<_>>()
        };
        Naming::of(&[&side(|track| &track.before), &side(|track| &track.after)])
    };
    let namings: Vec<Naming> = (0..all().map(|held| held.levels.len()).max().unwrap_or(0)).map(naming).collect();
    for side in tracks.iter_mut().flat_map(|track| [&mut track.before, &mut track.after]) {
        let Some(AddressItems { mut levels, .. }) = side.take() else { continue };
        for (level, naming) in levels.iter_mut().zip(&namings) {
            level.item.iter_mut().for_each(|item| naming.rename(item));
        }
        *side = AddressItems::new(levels);
    }
}

/// Links items whose whole values are equal.
fn link_equal(tracks: &mut [Track]) {
    let is_equal =
        |before: &AddressItems, after: &AddressItems| before.has_name_of(after) && before.has_content_of(after);
    let head = tracks.iter().take_while(|track| {
        track.before.as_ref().zip(track.after.as_ref()).is_some_and(|(before, after)| is_equal(before, after))
    });
    let head = head.count();
    link_in_place(&mut tracks[..head], &|_, _| true);
    let side = |side: fn(&Track) -> &Option<AddressItems>| -> (Vec<usize>, Vec<String>) {
        let whole = |at: usize| side(&tracks[at]).as_ref().map(|held| (at, [&held.name, "\0", &held.content].concat()));
        (head..tracks.len()).filter_map(whole).unzip()
    };
    let ((old_rows, old), (new_rows, new)) = (side(|track| &track.before), side(|track| &track.after));
    let [old, new] = [&old, &new].map(|texts| texts.iter().map(String::as_str).collect::<Vec<_>>());
    for (from, to) in old_rows.into_iter().zip(match_equal(&old, &new)) {
        if let Some(to) = to.map(|to| new_rows[to]) {
            (tracks[from].to, tracks[to].from) = (Some(to), Some(from));
        }
    }
}

fn link_in_place(tracks: &mut [Track], is_alike: &dyn Fn(&AddressItems, &AddressItems) -> bool) {
    for (at, track) in tracks.iter_mut().enumerate() {
        if let Track { before: Some(before), after: Some(after), to: None, from: None } = track
            && is_alike(before, after)
        {
            (track.to, track.from) = (Some(at), Some(at));
        }
    }
}

/// Equal items pair off in order. A `renamed` key must have just one candidate on each side.
fn link_alike(tracks: &mut [Track], likeness: fn(&AddressItems) -> (&str, &str), renamed: bool) {
    link_in_place(tracks, &|before, after| likeness(before) == likeness(after));
    let mut loose: Vec<(&AddressItems, bool, usize)> = Vec::new();
    for (at, track) in tracks.iter().enumerate() {
        loose.extend(track.before.as_ref().filter(|_| track.to.is_none()).map(|held| (held, false, at)));
        loose.extend(track.after.as_ref().filter(|_| track.from.is_none()).map(|held| (held, true, at)));
    }
    loose.sort_by(|a, b| (likeness(a.0), a.1).cmp(&(likeness(b.0), b.1)));
    let mut links = Vec::new();
    for alike in loose.chunk_by(|a, b| likeness(a.0) == likeness(b.0)) {
        let (old, new) = alike.split_at(alike.partition_point(|(_, is_new, _)| !is_new));
        if !renamed || (alike.len() == 2 && alike.iter().all(|(held, ..)| held.has_key_kind(KeyKind::Name))) {
            links.extend(old.iter().zip(new).map(|(old, new)| (old.2, new.2)));
        }
    }
    for (from, to) in links {
        (tracks[from].to, tracks[to].from) = (Some(to), Some(from));
    }
}
