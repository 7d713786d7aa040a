//! Each list, set or map as a row of items.

mod cost;
mod edit;
mod row;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Session;
use crate::explain::label::Abbreviation;
use crate::rewrite::{Field, WrittenList};
pub use cost::RemovalCost;
pub(super) use edit::Removals;
pub use edit::{ListChange, ListChangeKind, ListEdited};
use row::{Row, item_ids, place_to_return_to};

/// How many items of one list are shown at a time.
const PAGE: usize = 24;
const MOST_REMOVED: usize = 6;
const MOST_ROWS: usize = 60;

/// For each list that is not on its first page, its name and the first item to show.
#[derive(Default, Deserialize, Tsify)]
pub struct ListPages(pub Vec<(String, usize)>);

#[derive(Serialize, Tsify)]
pub struct Lists {
    /// The text can't be read now, so these are of earlier text and can't be edited.
    pub stale: bool,
    pub page: usize,
    pub rows: Vec<ListRow>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListRow {
    pub name: String,
    /// The lists that are edited along with it.
    pub together: Vec<String>,
    /// A sensitive list shows no items.
    pub sensitive: bool,
    /// The files that an edit writes to; none for a run option.
    pub paths: Vec<String>,
    pub total: usize,
    pub start: usize,
    pub items: Vec<ListItem>,
    /// Items that are applied and gone, each with the place where it would go back.
    pub removed: Vec<ListItem>,
    /// What a form for a new item starts with.
    pub new_fields: Vec<ItemField>,
}

#[derive(Serialize, Tsify)]
pub struct ListItem {
    pub id: String,
    pub label: String,
    /// The label, without what all long labels share.
    pub short: String,
    pub at: usize,
    pub fields: Vec<ItemField>,
}

/// An attribute of an item, or with an empty name all of it, in one of a row's lists.
#[derive(Clone, Deserialize, Serialize, Tsify)]
pub struct ItemField {
    pub list: String,
    pub name: String,
    pub text: String,
}

impl Session {
    pub fn lists(&self, ListPages(pages): &ListPages) -> Lists {
        let stale = !self.latest().can_read_lists();
        let run = if stale { self.shown() } else { Some(self.latest()) };
        let shown = |row: Row| {
            let wanted = pages.iter().find(|(paged, _)| *paged == row.leader.name).map_or(0, |(_, start)| *start);
            ListRow::new(&row, wanted)
        };
        let rows = run.into_iter().flat_map(|run| self.rows(run)).take(MOST_ROWS).map(shown).collect();
        Lists { stale, page: PAGE, rows }
    }
}

impl ListRow {
    fn new(row: &Row, wanted: usize) -> ListRow {
        let (leader, lists) = (&row.leader, &row.group.lists);
        let total = if leader.is_sensitive { 0 } else { leader.size() };
        let start = wanted.min(total.saturating_sub(1) / PAGE * PAGE);
        let (matched, ids) = (row.matched(), item_ids(leader));
        let abbreviation = Abbreviation::of(matched.new_labels.iter().chain(&matched.old_labels).map(String::as_str));
        let short =
            |label: &String| abbreviation.as_ref().and_then(|each| each.apply(label)).unwrap_or_else(|| label.clone());
        let item = |at: usize| ListItem {
            short: short(&matched.new_labels[at]),
            id: ids[at].clone(),
            label: matched.new_labels[at].clone(),
            at,
            fields: fields(
                row,
                |list| if at < list.size() && !list.is_sensitive { list.fields(at) } else { Vec::new() },
            ),
        };
        let mut gone =
            (0..matched.places.len()).filter(|at| matched.places[*at].is_none() && !leader.is_sensitive).peekable();
        let old_ids =
            row.applied.as_ref().filter(|_| gone.peek().is_some()).map(|applied| item_ids(applied)).unwrap_or_default();
        let removed = gone.map(|was_at| ListItem {
            id: old_ids[was_at].clone(),
            short: short(&matched.old_labels[was_at]),
            label: matched.old_labels[was_at].clone(),
            at: place_to_return_to(&matched, was_at),
            fields: Vec::new(),
        });
        ListRow {
            name: leader.name.clone(),
            together: lists.iter().map(|list| list.name.clone()).filter(|name| *name != leader.name).collect(),
            sensitive: leader.is_sensitive,
            paths: lists.iter().filter_map(|list| list.path()).map(String::from).collect(),
            total,
            start,
            items: (start..total.min(start + PAGE)).map(item).collect(),
            removed: removed.filter(|item| (start..=start + PAGE).contains(&item.at)).take(MOST_REMOVED).collect(),
            new_fields: fields(row, blank_item),
        }
    }
}

/// The leader's come first.
fn fields(row: &Row, of_list: impl Fn(&WrittenList) -> Vec<Field>) -> Vec<ItemField> {
    let others = row.group.lists.iter().filter(|list| list.name != row.leader.name);
    let named = |list: &WrittenList| {
        let fields = of_list(list).into_iter();
        fields.map(|Field { name, text }| ItemField { list: list.name.clone(), name, text }).collect::<Vec<_>>()
    };
    [&row.leader].into_iter().chain(others).flat_map(|list| named(list)).collect()
}

/// The last item's fields, without the one that names it.
fn blank_item(list: &WrittenList) -> Vec<Field> {
    let mut fields = list.fields(list.size().saturating_sub(1));
    let hidden = if list.is_sensitive { fields.len() } else { 1 };
    fields.iter_mut().take(hidden).for_each(|field| field.text.clear());
    fields
}
