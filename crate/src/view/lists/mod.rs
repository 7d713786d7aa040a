//! Each list, set or map variable as a row of items.

mod collection;
mod cost;
mod edit;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Session;
pub use collection::Collection;
pub use cost::RemovalCost;
pub use edit::{ListChange, ListEdited};

/// How many items of one variable are shown at a time.
const PAGE: usize = 24;
const MOST_REMOVED: usize = 6;

/// For each variable that is not on its first page, its name and the first item to show.
#[derive(Default, Deserialize, Tsify)]
pub struct ListPages(pub Vec<(String, usize)>);

#[derive(Serialize, Tsify)]
pub struct Lists {
    /// The text can't be read now, so these are of earlier text and can't be edited.
    pub stale: bool,
    pub page: usize,
    pub variables: Vec<ListVariable>,
}

#[derive(Serialize, Tsify)]
pub struct ListVariable {
    pub name: String,
    /// A sensitive variable shows no items.
    pub sensitive: bool,
    /// The file that an edit writes to; absent for a run option.
    pub path: Option<String>,
    pub total: usize,
    pub start: usize,
    pub items: Vec<ListItem>,
    /// Items that are applied and gone, each with the place where it would go back.
    pub removed: Vec<ListItem>,
}

#[derive(Serialize, Tsify)]
pub struct ListItem {
    pub label: String,
    pub at: usize,
}

impl Session {
    pub fn lists(&self, ListPages(pages): &ListPages) -> Lists {
        let stale = !Collection::can_read(self.latest());
        let run = if stale { self.shown() } else { Some(self.latest()) };
        let row = |list: Collection| {
            let name = list.variable.name.to_string();
            let sensitive = list.variable.sensitive || list.variable.ephemeral;
            let labels = if sensitive { &[] } else { &list.labels[..] };
            let wanted = pages.iter().find(|(paged, _)| *paged == name).map_or(0, |(_, start)| *start);
            let start = wanted.min(labels.len().saturating_sub(1) / PAGE * PAGE);
            let items = labels.iter().enumerate().skip(start).take(PAGE);
            let mut removed = if sensitive { Vec::new() } else { self.removed_from(&list) };
            removed.retain(|item| (start..=start + PAGE).contains(&item.at));
            ListVariable {
                sensitive,
                path: list.path(),
                total: labels.len(),
                start,
                items: items.map(|(at, label)| ListItem { label: label.clone(), at }).collect(),
                removed,
                name,
            }
        };
        Lists { stale, page: PAGE, variables: run.into_iter().flat_map(Collection::all).map(row).collect() }
    }

    fn applied_collection(&self, name: &str) -> Option<Collection<'_>> {
        Collection::named(self.base().run.as_ref()?, name)
            .filter(|list| !list.variable.sensitive && !list.variable.ephemeral)
    }

    fn removed_from(&self, list: &Collection) -> Vec<ListItem> {
        let Some(applied) = self.applied_collection(&list.variable.name) else { return Vec::new() };
        let present: BTreeSet<&str> = list.labels.iter().map(String::as_str).collect();
        let place_after = |earlier: &[String]| {
            let neighbour = earlier.iter().rfind(|label| present.contains(label.as_str()))?;
            list.labels.iter().position(|label| label == neighbour).map(|at| at + 1)
        };
        // Which attribute names an object depends on its neighbours, so a missing label is not yet a missing item.
        let is_gone = |label: &str| applied.item(label).is_some_and(|(key, item)| key.is_some() || !list.holds(&item));
        let missing = applied.labels.iter().enumerate().filter(|(_, label)| !present.contains(label.as_str()));
        let gone = missing.take(MOST_REMOVED).filter(|(_, label)| is_gone(label));
        gone.map(|(at, label)| ListItem { label: label.clone(), at: place_after(&applied.labels[..at]).unwrap_or(0) })
            .collect()
    }
}
