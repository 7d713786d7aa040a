//! Following items from the places where they were to the places where they are.

use std::rc::Rc;

use super::items::{Item, Level, Tie};
use crate::base::Str;

pub(super) const JOINT: &str = " / ";

/// What one place holds: an item, or inside repeated modules a chain of them.
#[derive(Clone, Debug)]
pub struct Held {
    pub levels: Vec<Level>,
    name: Str,
    content: Str,
}

impl Held {
    pub fn new(levels: Vec<Level>) -> Option<Held> {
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
        Some(Held { levels, name, content })
    }

    pub fn items(&self) -> impl Iterator<Item = &Rc<Item>> {
        self.levels.iter().filter_map(|level| level.item.as_ref())
    }

    pub fn label(&self) -> String {
        self.items().map(|item| &*item.label).collect::<Vec<_>>().join(JOINT)
    }

    pub fn label_length(&self) -> usize {
        self.items().map(|item| item.label.chars().count() + JOINT.len()).sum::<usize>() - JOINT.len()
    }

    pub fn has_name_of(&self, other: &Held) -> bool {
        self.name == other.name
    }

    pub fn has_content_of(&self, other: &Held) -> bool {
        self.content == other.content
    }

    pub fn is_tied(&self, tie: Tie) -> bool {
        self.items().any(|item| item.tie == tie)
    }
}

/// One place, before and after, with the places that its items go to and come from.
#[derive(Clone, Debug, Default)]
pub struct Track {
    pub before: Option<Held>,
    pub after: Option<Held>,
    pub to: Option<usize>,
    pub from: Option<usize>,
}

/// Links the items of the places, surest likeness first.
pub fn link(tracks: &mut [Track]) {
    link_alike(tracks, |held| (&held.name, &held.content), false);
    link_alike(tracks, |held| (&held.name, ""), false);
    // Another name in the same place is an edit; elsewhere, a new key over the same content is a renamed one.
    link_in_place(tracks, &|_, _| true);
    link_alike(tracks, |held| (&held.content, ""), true);
}

fn link_in_place(tracks: &mut [Track], is_alike: &dyn Fn(&Held, &Held) -> bool) {
    for (at, track) in tracks.iter_mut().enumerate() {
        if let Track { before: Some(before), after: Some(after), to: None, from: None } = track
            && is_alike(before, after)
        {
            (track.to, track.from) = (Some(at), Some(at));
        }
    }
}

/// Equal items pair off in order. A `renamed` key must have just one candidate on each side.
fn link_alike(tracks: &mut [Track], likeness: fn(&Held) -> (&str, &str), renamed: bool) {
    link_in_place(tracks, &|before, after| likeness(before) == likeness(after));
    let mut loose: Vec<(&Held, bool, usize)> = Vec::new();
    for (at, track) in tracks.iter().enumerate() {
        loose.extend(track.before.as_ref().filter(|_| track.to.is_none()).map(|held| (held, false, at)));
        loose.extend(track.after.as_ref().filter(|_| track.from.is_none()).map(|held| (held, true, at)));
    }
    loose.sort_by(|a, b| (likeness(a.0), a.1).cmp(&(likeness(b.0), b.1)));
    let mut links = Vec::new();
    for alike in loose.chunk_by(|a, b| likeness(a.0) == likeness(b.0)) {
        let (old, new) = alike.split_at(alike.partition_point(|(_, is_new, _)| !is_new));
        if !renamed || (alike.len() == 2 && alike.iter().all(|(held, ..)| held.is_tied(Tie::Name))) {
            links.extend(old.iter().zip(new).map(|(old, new)| (old.2, new.2)));
        }
    }
    for (from, to) in links {
        (tracks[from].to, tracks[to].from) = (Some(to), Some(from));
    }
}
