//! The blast radius: what removing one item would cost, from the plan that the click would give.

use serde::Serialize;
use tsify::Tsify;

use super::edit::place_of;
use crate::plan::Action;
use crate::view::summary::ChangeCounts;
use crate::view::{Run, Session};

/// A plan can't be interrupted, so with more instances than this one would hold up the next keystroke's.
const MOST_INSTANCES_UNASKED: usize = 2_000;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RemovalCost {
    /// The item that this is about.
    pub id: String,
    pub counts: Option<ChangeCounts>,
    /// Whether objects that stay are replaced or updated.
    pub spreads: bool,
    /// The title of the error that the plan would end in.
    pub error: Option<String>,
    /// Nothing was planned, since that would be slow.
    pub must_be_asked: bool,
}

impl Session {
    pub fn removal_cost(&self, list: &str, id: &str, may_apply: bool, is_asked: bool) -> Option<RemovalCost> {
        let run = self.latest();
        let (plan, row) = (run.good_plan()?, self.row(list)?);
        let at = place_of(&row.leader, id).ok()?;
        let cost = RemovalCost { id: id.into(), ..RemovalCost::default() };
        if plan.changes.len() > MOST_INSTANCES_UNASKED && !is_asked {
            return Some(RemovalCost { must_be_asked: true, ..cost });
        }
        let project = self.without(&row, at).ok()?;
        let applied = (may_apply && self.is_unapplied_project()).then(|| run.apply()).flatten();
        let without = match applied.filter(|applied| !applied.diagnostics.has_errors()) {
            Some(applied) => Run::new(project, &applied.state, &applied.files),
            None => self.try_project(project),
        };
        let Some(plan) = without.good_plan() else {
            let error = without.diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
            return Some(RemovalCost { error: Some(error.summary.clone()), ..cost });
        };
        let counts = plan.counts();
        Some(RemovalCost {
            counts: Some(ChangeCounts { add: counts.add, change: counts.change, destroy: counts.destroy }),
            spreads: plan.changes.iter().any(|change| change.action == Action::Update || change.action.is_replace()),
            ..cost
        })
    }
}
