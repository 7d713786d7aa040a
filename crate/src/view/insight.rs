//! What the page asks about places in the text: hovers, instance counts, the causes of errors, and traps.

use serde::Serialize;
use tsify::Tsify;

use super::{Location, Run, Session, ShownOrigin, ShownValue};
use crate::base::{Message, Phase};
use crate::engine::{self, Evaluation};
use crate::explain::{self, Sample};
use crate::workspace::DEFAULT_WORLD;

const MOST_NOTES: usize = 30;

#[derive(Debug, Serialize, Tsify)]
pub struct Hover {
    pub location: Location,
    pub rows: Vec<HoverRow>,
    /// With those that are not in `rows`; if `partial`, there may be more still.
    pub total: usize,
    pub partial: bool,
    /// All `total` have the value of the one row.
    pub uniform: bool,
    /// The rows are the instances of a block.
    pub block: bool,
    pub origin: Option<ShownOrigin>,
    /// Nothing was planned, so resources have the values that were applied.
    pub unplanned: bool,
    /// On an argument's name: its type, and whether it forces replacement.
    pub facts: Option<String>,
    /// The resource type's page in the registry.
    pub documentation: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct HoverRow {
    pub label: String,
    /// None if it failed.
    pub value: Option<ShownValue>,
    pub untaken: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct InstanceCounts {
    /// A block's line, and its number of instances.
    pub lines: Vec<(u32, usize)>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Notes {
    pub notes: Vec<Note>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Note {
    pub title: Message,
    pub detail: Message,
    pub location: Location,
}

impl Run {
    /// Validation leaves every variable unknown, so after it has failed the values are worked out afresh.
    pub(super) fn with_values(&self) -> Option<&Evaluation> {
        if !self.is_unplanned() {
            return self.evaluation();
        }
        let (config, values) = self.config.as_ref().zip(self.values.as_ref())?;
        Some(
            self.inspected
                .get_or_init(|| engine::inspect(config, values, &self.workspace.state, DEFAULT_WORLD).evaluation),
        )
    }

    pub(super) fn is_unplanned(&self) -> bool {
        self.evaluation().is_some_and(|evaluation| evaluation.phase() == Phase::Validate)
    }
}

impl Session {
    /// About the character at `offset`, in UTF-16 units.
    pub fn hover(&self, path: &str, offset: u32, reveal: bool) -> Option<Hover> {
        let run = self.latest();
        let file = run.sources.named(path)?;
        let hover = explain::hover(run.with_values()?, &file, file.byte_at(offset))?;
        let uniform = hover.total > 1 && !hover.varies && !hover.is_partial && !hover.is_block;
        let row = |Sample { label, value, untaken }| HoverRow {
            label,
            value: value.map(|value| ShownValue::new(&value, reveal)),
            untaken,
        };
        let facts = explain::schema_facts(run.with_values()?, file.id, file.byte_at(offset));
        let (facts, documentation) = facts.map(|facts| (facts.brief, facts.url)).unzip();
        Some(Hover {
            facts: facts.filter(|brief| !brief.is_empty()),
            documentation: documentation.flatten(),
            location: Location::new(hover.span, &run.sources),
            origin: hover.origin.map(|origin| ShownOrigin::new(&origin, &run.sources)),
            rows: hover.samples.into_iter().take(if uniform { 1 } else { usize::MAX }).map(row).collect::<Vec<_>>(),
            total: hover.total,
            uniform,
            partial: hover.is_partial,
            block: hover.is_block,
            unplanned: run.is_unplanned(),
        })
    }

    pub fn instance_counts(&self, path: &str) -> InstanceCounts {
        let run = self.latest();
        let planned = run.evaluation().filter(|_| !run.is_unplanned());
        let lines = planned.zip(run.sources.named(path)).map(|(evaluation, file)| {
            let counts = explain::instance_counts(evaluation, file.id).into_iter();
            counts.map(|(header, count)| (file.position(header.start).line, count)).collect()
        });
        InstanceCounts { lines: lines.unwrap_or_default() }
    }

    /// For the diagnostic at this place in the summary's list.
    pub fn cause(&self, index: usize) -> Option<ShownOrigin> {
        let run = self.latest();
        Some(ShownOrigin::new(&explain::cause(run.evaluation()?, run.diagnostics.get(index)?)?, &run.sources))
    }

    pub fn notes(&self) -> Notes {
        let run = self.latest();
        let traps =
            run.with_values().zip(run.values.as_ref()).map(|(evaluation, given)| explain::traps(evaluation, given));
        let notes = traps.into_iter().flatten().take(MOST_NOTES).map(|trap| Note {
            title: trap.kind.title(),
            detail: trap.detail,
            location: Location::new(trap.span, &run.sources),
        });
        Notes { notes: notes.collect() }
    }
}
