//! What an item of a list is: its whole value says which it is, and a few of its attributes name it.
//! The picture, the chips and the conversion's keys all start from here.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::base::Str;
use crate::render::common_subsequence;
use crate::value::{Value, json};

/// Between the parts of a label.
pub const JOINT: &str = " / ";
/// Choosing among more attributes than this would be slow, and no label needs them.
const MOST_ATTRIBUTES: usize = 24;

/// Whether an attribute's name suggests that it identifies its object, as `name` and `cidr_block` do.
pub fn is_identifying(name: &str) -> bool {
    rank_of_name(name) <= 3
}

/// Whether an attribute's name suggests text that people reword freely.
pub fn is_prose(name: &str) -> bool {
    rank_of_name(name) == 6
}

/// Whether an attribute's name suggests how or where an object is built, and not which one it is.
pub fn is_setting(name: &str) -> bool {
    const WORDS: [&str; 13] = [
        "image",
        "ami",
        "os",
        "version",
        "size",
        "sku",
        "instance",
        "machine",
        "az",
        "zone",
        "location",
        "subnet",
        "encrypted",
    ];
    !is_identifying(name) && has_word(name, &WORDS)
}

/// The words may be in the plural, as in the name of a list.
pub fn has_word(name: &str, words: &[&str]) -> bool {
    let is_listed =
        |word: &str| words.contains(&word) || word.strip_suffix('s').is_some_and(|one| words.contains(&one));
    name.to_ascii_lowercase().split(['_', '-', '.']).any(is_listed)
}

/// Lower for a name that is likelier to be that of an object's identity.
pub fn rank_of_name(name: &str) -> u8 {
    let name = name.to_ascii_lowercase();
    let has_word = |words: &[&str]| has_word(&name, words);
    match name.as_str() {
        "name" => 0,
        "key" | "id" => 1,
        _ if has_word(&["description", "desc", "comment", "note", "display"]) => 6,
        _ if name.ends_with("name") => 2,
        _ if has_word(&["cidr", "ip", "address", "email", "login", "path", "host", "domain", "bucket", "url"]) => 3,
        _ => 4,
    }
}

pub fn is_scalar(value: &Value) -> bool {
    value.as_str().is_some() || value.as_number().is_some() || value.as_bool().is_some()
}

/// The attributes that hold a string, a number or a bool in every item, the most name-like first.
pub fn scalar_attributes(lists: &[&[Value]]) -> Vec<Str> {
    let items = || lists.iter().copied().flatten();
    let mut entries: Vec<&(Str, Value)> = items().next().and_then(Value::entries).unwrap_or_default().iter().collect();
    entries.sort_by_key(|(name, value)| (rank_of_name(name), value.as_bool().is_some(), value.as_str().is_none()));
    let names = entries.into_iter().map(|(name, _)| name.clone());
    names.filter(|name| items().all(|item| item.get(name).is_some_and(is_scalar))).take(MOST_ATTRIBUTES).collect()
}

/// How many items of each list these attributes tell apart, summed.
fn distinct(lists: &[&[Value]], attributes: &[Str]) -> usize {
    let parts = |item: &Value| attributes.iter().filter_map(|name| item.get(name)).map(plain_text).collect::<Vec<_>>();
    lists.iter().map(|items| items.iter().map(parts).collect::<BTreeSet<_>>().len()).sum()
}

/// Whether no two items of any one list agree in all these attributes.
pub fn tell_apart(lists: &[&[Value]], attributes: &[Str]) -> bool {
    !attributes.is_empty() && distinct(lists, attributes) == lists.iter().map(|items| items.len()).sum::<usize>()
}

/// The fewest of `candidates`, earlier ones preferred, that tell the items apart as well as all of them do.
pub fn fewest_attributes(lists: &[&[Value]], candidates: &[Str]) -> Vec<Str> {
    let most = distinct(lists, candidates);
    let mut chosen: Vec<Str> = Vec::new();
    while chosen.is_empty() || distinct(lists, &chosen) < most {
        let gain = |name: &&Str| distinct(lists, &[&chosen[..], &[(*name).clone()]].concat());
        let Some(best) = candidates.iter().rev().max_by_key(gain) else { break };
        chosen.push(best.clone());
    }
    candidates.iter().filter(|name| chosen.contains(name)).cloned().collect()
}

/// The attributes that name the objects of these lists. Lists that are compared must be named together.
pub fn naming_attributes(lists: &[&[Value]]) -> Vec<Str> {
    naming_among(lists, &scalar_attributes(lists))
}

pub fn naming_among(lists: &[&[Value]], candidates: &[Str]) -> Vec<Str> {
    let plain: Vec<Str> = candidates.iter().filter(|name| !is_prose(name)).cloned().collect();
    let suffices = !plain.is_empty() && distinct(lists, &plain) == distinct(lists, candidates);
    let mut chosen = fewest_attributes(lists, if suffices { &plain } else { candidates });
    // A `name` stays in the label even while two items share one, as they may in the middle of an edit.
    if let Some(name) = candidates.first().filter(|name| rank_of_name(name) == 0 && !chosen.contains(name)) {
        chosen.insert(0, name.clone());
    }
    chosen
}

pub fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| json::encode(&value.unmarked_deep()), |text| text.to_string())
}

pub fn label_of(item: &Value, naming: &[Str]) -> String {
    let parts: Vec<String> = match item.items() {
        Some(elements) => {
            let label = |element: &Value| label_of(element, &naming_attributes(&[std::slice::from_ref(element)]));
            elements.iter().map(label).collect()
        }
        None => naming.iter().filter_map(|name| item.get(name)).map(plain_text).collect(),
    };
    if parts.is_empty() { plain_text(item) } else { parts.join(JOINT) }
}

/// For each old text, where the same one is among the new. As many as can keep their order do.
pub fn match_equal(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let mut matches: Vec<Option<usize>> = (0..old.len()).map(|at| (at < head).then_some(at)).collect();
    let mut numbers = HashMap::new();
    let [old, new] = [old, new].map(|texts| {
        let number = |text| {
            let next = numbers.len();
            *numbers.entry(text).or_insert(next)
        };
        texts[head..].iter().copied().map(number).collect::<Vec<usize>>()
    });
    let mut is_taken = vec![false; new.len()];
    for (from, to) in common_subsequence(&old, &new) {
        (matches[head + from], is_taken[to]) = (Some(head + to), true);
    }
    let mut free = vec![Vec::new(); numbers.len()];
    (0..new.len()).rev().filter(|to| !is_taken[*to]).for_each(|to| free[new[to]].push(head + to));
    for (found, number) in matches[head..].iter_mut().zip(old).filter(|(found, _)| found.is_none()) {
        *found = free[number].pop();
    }
    matches
}

/// Two versions of one list, item by item.
pub struct ListMatch {
    pub old_labels: Vec<String>,
    pub new_labels: Vec<String>,
    /// For each old item, where it is now: an equal one, or else one with its label.
    pub places: Vec<Option<usize>>,
}

impl ListMatch {
    pub fn new(old: &[Value], new: &[Value]) -> ListMatch {
        let naming = naming_attributes(&[old, new]);
        let [old_labels, new_labels] =
            [old, new].map(|items| items.iter().map(|item| label_of(item, &naming)).collect::<Vec<_>>());
        let [old, new] = [old, new].map(|items| items.iter().map(plain_text).collect::<Vec<_>>());
        let mut places = match_equal(
            &old.iter().map(String::as_str).collect::<Vec<_>>(),
            &new.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        let taken: BTreeSet<usize> = places.iter().flatten().copied().collect();
        let mut free: BTreeMap<&str, usize> =
            (0..new.len()).rev().filter(|at| !taken.contains(at)).map(|at| (&*new_labels[at], at)).collect();
        for (place, label) in places.iter_mut().zip(&old_labels).filter(|(place, _)| place.is_none()) {
            *place = free.remove(label.as_str());
        }
        ListMatch { old_labels, new_labels, places }
    }
}

/// Long labels that are alike at their ends, such as mail addresses, are shown by the part in which they differ.
#[derive(Debug)]
pub struct Abbreviation {
    start: String,
    end: String,
}

impl Abbreviation {
    /// Labels up to this many bytes fit as they are.
    pub const LONGEST_WHOLE: usize = 21;
    /// Characters that stay on each side of the part that differs.
    const CONTEXT: usize = 3;

    pub fn of<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Option<Abbreviation> {
        let first = labels.clone().find(|label| label.len() > Abbreviation::LONGEST_WHOLE)?;
        let (mut start, mut end, mut shortest) = (first.len(), first.len(), first.len());
        for label in labels.filter(|label| *label != first) {
            start = start.min(first.bytes().zip(label.bytes()).take_while(|(a, b)| a == b).count());
            end = end.min(first.bytes().rev().zip(label.bytes().rev()).take_while(|(a, b)| a == b).count());
            shortest = shortest.min(label.len());
        }
        let start = first.floor_char_boundary(Some(start).filter(|start| *start < first.len())?);
        let end = first.ceil_char_boundary(first.len() - end.min(shortest - start));
        // An ellipsis must stand for more than one character.
        let worth = |part: String| if part.chars().count() > 1 { part } else { String::new() };
        let kept = first[..start].chars().count().saturating_sub(Abbreviation::CONTEXT);
        let start = worth(first.chars().take(kept).collect());
        Some(Abbreviation { start, end: worth(first[end..].chars().skip(Abbreviation::CONTEXT).collect()) })
    }

    /// None if nothing is left out.
    pub fn apply(&self, label: &str) -> Option<String> {
        let middle = label.strip_prefix(&self.start)?.strip_suffix(&self.end).filter(|middle| *middle != label)?;
        let mark = |part: &str| if part.is_empty() { "" } else { "…" };
        Some([mark(&self.start), middle, mark(&self.end)].concat())
    }
}
