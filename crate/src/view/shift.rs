//! The story of a list edit, and the same edit under the other of `count` and `for_each`.

use serde::Serialize;
use tsify::Tsify;

use super::addresses::Arrangement;
use super::summary::ChangeCounts;
use super::{Addresses, Run, Session};
use crate::base::{Code, Message, Str};
use crate::explain::shift::{self, CountedTwin, Damage, Direction, Group, Items, KeyKind, Names, Side, Story};
use crate::msg;
use crate::plan::Plan;
use crate::rewrite::{convert, counted_blocks};

/// A sentence names this many items, and counts the rest.
const MOST_NAMES: usize = 4;
const MOST_BLOCKS: usize = 12;
const MOST_COMPARED_ROWS: usize = 60;

pub(super) struct Picture {
    pub groups: Vec<Group>,
    pub story: Story,
}

#[derive(Serialize, Tsify)]
pub struct ItemNames {
    pub first: Vec<String>,
    pub total: usize,
}

/// See `explain::shift::Story`.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ShiftStory {
    pub removed: ItemNames,
    pub added: ItemNames,
    pub edited: ItemNames,
    pub reordered: ItemNames,
    pub renamed: ItemNames,
    pub new_names: ItemNames,
    pub loses_object_to_new_key: bool,
    pub rebuilt: ItemNames,
    pub overwriting: ItemNames,
    pub overwritten: Option<String>,
    pub hidden: ItemNames,
    pub wrongly_destroyed: ItemNames,
    pub made_twice: ItemNames,
    #[tsify(type = "\"up\" | \"down\" | \"both\" | \"keys\"")]
    pub direction: &'static str,
    pub has_other_cause: bool,
    pub is_keyed_by_position: bool,
    pub is_contained: bool,
    pub damage: Vec<BlockDamage>,
    pub more_damage: usize,
    pub blocks: Vec<NestedShift>,
    pub can_compare: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BlockDamage {
    pub block: String,
    pub replaced: usize,
    pub forcing: ItemNames,
    pub updated: usize,
    pub changed: ItemNames,
    pub may_replace: bool,
    pub through: ItemNames,
    pub uses_position: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NestedShift {
    pub address: String,
    pub kind: String,
    pub is_ordered: bool,
    pub moved: ItemNames,
}

/// A side is absent if it can't be planned, and then there is an obstacle.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RepetitionComparison {
    pub count: Option<ComparedPlan>,
    pub for_each: Option<ComparedPlan>,
    pub is_written_with_count: bool,
    pub obstacle: Option<Message>,
}

#[derive(Serialize, Tsify)]
pub struct ComparedPlan {
    pub counts: ChangeCounts,
    pub addresses: Addresses,
}

impl ItemNames {
    fn of(labels: &[Str]) -> ItemNames {
        let shown = if labels.len() > MOST_NAMES { MOST_NAMES - 1 } else { labels.len() };
        ItemNames { first: labels[..shown].iter().map(Str::to_string).collect(), total: labels.len() }
    }
}

impl Run {
    fn side(&self) -> Option<Side<'_>> {
        let evaluation = self.evaluation()?;
        Some(Side { evaluation, items: self.items.get_or_init(|| Items::new(evaluation)) })
    }
}

impl Session {
    fn applied_side(&self) -> Option<Side<'_>> {
        self.base().run.as_ref()?.side()
    }

    pub(super) fn picture<'a>(&self, run: &'a Run) -> Option<&'a Picture> {
        let (plan, planned, applied) = (run.plan()?, run.side()?, self.applied_side());
        Some(run.picture.get_or_init(|| {
            let mut groups = shift::groups(plan, applied, planned);
            // After an error a plan lacks some changes, whose items would seem to come or go. `prevent_destroy` loses none.
            if run.diagnostics.iter().any(|each| each.is_error() && !each.is(Code::DestroyPrevented)) {
                groups.iter_mut().for_each(|group| group.tracks.fill(Default::default()));
            }
            let story = applied.map(|applied| Story::new(plan, &groups, applied, planned)).unwrap_or_default();
            Picture { groups, story }
        }))
    }

    /// None unless the plan comes of a list edit, or moves items.
    pub fn story(&self) -> Option<ShiftStory> {
        let run = self.shown()?;
        let picture = self.picture(run).filter(|picture| !picture.story.is_empty())?;
        let story = &picture.story;
        let short = |label: String| {
            let mut abbreviations = picture.groups.iter().filter_map(|group| group.abbreviation.as_ref());
            abbreviations.find_map(|abbreviation| abbreviation.apply(&label)).unwrap_or(label)
        };
        let labels = |labels: &[Str]| {
            let ItemNames { first, total } = ItemNames::of(labels);
            ItemNames { first: first.into_iter().map(short).collect(), total }
        };
        let names = |names: &Names| labels(&names.labels);
        let nested = |shift: &shift::BlockShift| NestedShift {
            address: shift.address.to_string(),
            kind: shift.kind.to_string(),
            is_ordered: shift.is_ordered,
            moved: names(&shift.moved),
        };
        Some(ShiftStory {
            removed: names(&story.removed),
            added: names(&story.added),
            edited: names(&story.edited),
            reordered: names(&story.reordered),
            renamed: names(&story.renamed),
            new_names: labels(&story.new_names),
            loses_object_to_new_key: story.loses_object_to_new_key,
            rebuilt: names(&story.rebuilt),
            overwriting: names(&story.overwriting),
            overwritten: story.overwritten.clone().map(short),
            hidden: names(&story.hidden),
            wrongly_destroyed: names(&story.wrongly_destroyed),
            made_twice: names(&story.made_twice),
            direction: match story.direction {
                Some(Direction::Up) => "up",
                Some(Direction::Down) => "down",
                Some(Direction::OtherKeys) => "keys",
                _ => "both",
            },
            has_other_cause: story.has_other_cause,
            is_keyed_by_position: story.is_keyed_by_position,
            is_contained: story.is_contained,
            damage: story.damage.iter().take(MOST_BLOCKS).map(block_damage).collect(),
            more_damage: story.damage.len().saturating_sub(MOST_BLOCKS),
            blocks: story.blocks.iter().map(nested).collect(),
            can_compare: run.plan().is_some_and(|plan| edited_key_kind(plan, picture).is_some()),
        })
    }

    pub fn compare_repetitions(&self) -> RepetitionComparison {
        let written = self.shown().and_then(|run| Some((run, run.plan()?, self.picture(run)?)));
        let Some((run, plan, picture)) = written else { return RepetitionComparison::default() };
        let is_written_with_count = edited_key_kind(plan, picture) == Some(KeyKind::Index);
        let twin = if is_written_with_count { self.under_for_each(run) } else { self.under_count(run) };
        let (own, obstacle) = (Some(compared(plan, &picture.groups)), twin.as_ref().err().cloned());
        let (count, for_each) = if is_written_with_count { (own, twin.ok()) } else { (twin.ok(), own) };
        RepetitionComparison { count, for_each, is_written_with_count, obstacle }
    }

    /// The plan of the text as "Convert to for_each" would write it.
    fn under_for_each(&self, run: &Run) -> Result<ComparedPlan, Message> {
        let situation = self.situation(run).ok_or_else(no_twin)?;
        let conversion = convert(&situation, counted_blocks(&situation).first().ok_or_else(no_twin)?, None)?;
        let twin = self.try_project(run.project_with(&conversion.repair.files));
        let (plan, picture) = twin.good_plan().zip(self.picture(&twin)).ok_or_else(no_twin)?;
        let mut compared = compared(plan, &picture.groups);
        // The moves belong to the conversion, not to the edit.
        for row in &mut compared.addresses.rows {
            row.moved_from = None;
            for action in [&mut row.action, &mut row.action_at_destination].into_iter().flatten() {
                *action = if *action == super::PlannedAction::Move { super::PlannedAction::Keep } else { *action };
            }
        }
        Ok(compared)
    }

    fn under_count(&self, run: &Run) -> Result<ComparedPlan, Message> {
        let (applied, planned) = self.applied_side().zip(run.side()).ok_or_else(no_twin)?;
        let (twin, state) = CountedTwin::new(&self.base().state, applied, planned);
        let replanned = Run::new(run.project.clone(), &state, &self.base().written);
        let error = replanned.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        let mut plan = replanned.good_plan().cloned().ok_or_else(|| match error {
            Some(error) => msg!("Here the plan would fail: {title}.", title = error.summary),
            None => no_twin(),
        })?;
        let groups = twin.groups(&mut plan);
        Ok(compared(&plan, &groups))
    }
}

fn no_twin() -> Message {
    msg!("This configuration can't be planned the other way.")
}

fn compared(plan: &Plan, groups: &[Group]) -> ComparedPlan {
    let counts = plan.counts();
    let counts = ChangeCounts { add: counts.add, change: counts.change, destroy: counts.destroy };
    ComparedPlan { counts, addresses: Addresses::window(plan, groups, Arrangement::Runs, 0, MOST_COMPARED_ROWS) }
}

/// How the edited list's items are tied to addresses, if that is by `count` or by name and nothing is being refactored.
fn edited_key_kind(plan: &Plan, picture: &Picture) -> Option<KeyKind> {
    let moves = plan.changes.iter().any(|change| change.previous_address.is_some());
    let has_shifted = |key_kind: KeyKind| {
        let mut tracks = picture.groups.iter().flat_map(|group| group.tracks.iter().enumerate());
        tracks.any(|(at, track)| {
            let is_same = track.to == Some(at)
                && track.before.as_ref().zip(track.after.as_ref()).is_some_and(|(old, new)| old.has_name_of(new));
            !is_same && track.before.iter().chain(&track.after).any(|held| held.has_key_kind(key_kind))
        })
    };
    let is_refactoring = moves || picture.story.direction == Some(Direction::OtherKeys);
    [KeyKind::Index, KeyKind::Name].into_iter().find(|key_kind| !is_refactoring && has_shifted(*key_kind))
}

fn block_damage(damage: &Damage) -> BlockDamage {
    BlockDamage {
        block: damage.block.clone(),
        replaced: damage.replaced,
        forcing: ItemNames::of(&damage.forcing),
        updated: damage.updated,
        changed: ItemNames::of(&damage.changed),
        may_replace: damage.may_replace,
        through: ItemNames::of(&damage.through),
        uses_position: damage.uses_position,
    }
}
