//! Moving objects in the state.

use super::Moves;
use super::statement::Statement;
use crate::address::{Endpoint, InstanceAddress, Key};
use crate::base::{Diagnostic, Diagnostics};
use crate::config::Repetition;
use crate::engine::planning::listing;
use crate::engine::{Evaluation, targets};
use crate::msg;
use crate::state::State;

impl Moves {
    pub fn apply(
        &mut self,
        evaluation: &Evaluation,
        state: &mut State,
        targets: &[Endpoint],
        diagnostics: &mut Diagnostics,
    ) {
        let Some(order) = self.order.clone() else { return };
        let mut blocked = Vec::new();
        for (from, to) in self.implied(evaluation, state) {
            self.shift(state, &from, to);
        }
        for statement in order {
            // Whether a destination is free is settled before any of the statement's objects arrives there.
            let (free, taken): (Vec<_>, Vec<_>) =
                requests(&self.statements[statement], state).into_iter().partition(|(_, _, is_free)| *is_free);
            blocked.extend(taken.into_iter().map(|(from, ..)| from));
            free.into_iter().for_each(|(from, to, _)| self.shift(state, &from, to));
        }
        let mut left_out = self
            .origins
            .iter()
            .flat_map(|(to, from)| [from, to])
            .filter(|address| !targets::covers(targets, address))
            .peekable();
        if left_out.peek().is_some() {
            let detail = msg!(
                "A move can't be half planned. Drop `-target`, or also target `{addresses}`.",
                addresses = listing(&mut left_out)
            );
            return diagnostics.push(Diagnostic::error("Moved resource instances excluded by targeting", detail));
        }
        blocked.retain(|address| state.objects.contains_key(address));
        if !blocked.is_empty() {
            let detail = msg!(
                "These stay where they are, because the state already has an object where they should go: `{addresses}`. If nothing declares them there, they will be destroyed. Free the destination first with `terraform state mv` or `state rm`.",
                addresses = listing(&mut blocked.iter())
            );
            diagnostics.push(Diagnostic::warning("Unresolved resource instance address changes", detail));
        }
        for (to, from) in self.origins.iter().filter(|(to, from)| to.resource().kind != from.resource().kind) {
            diagnostics.ok(change_type(evaluation, state, from, to));
        }
    }

    /// Adding `count` moves the lone object to index 0, and removing it moves that one back, unless a block speaks of the resource.
    fn implied(&self, evaluation: &Evaluation, state: &State) -> Vec<(InstanceAddress, InstanceAddress)> {
        let graph = evaluation.graph();
        let implied = |from: &InstanceAddress| {
            let key = match (&from.key, &graph.resource(graph.declaration_of(&from.block)?)?.repetition) {
                (Key::None, Repetition::Count(_)) => Key::Index(0),
                (Key::Index(0), Repetition::Single) => Key::None,
                _ => return None,
            };
            let to = InstanceAddress { block: from.block.clone(), key };
            let is_spoken_of = self
                .statements
                .iter()
                .any(|statement| statement.source.names(&from.block) || statement.destination.names(&from.block));
            (!is_spoken_of && !state.objects.contains_key(&to)).then(|| (from.clone(), to))
        };
        state
            .objects
            .keys()
            .filter(|address| matches!(address.key, Key::None | Key::Index(0)))
            .filter_map(implied)
            .collect()
    }

    fn shift(&mut self, state: &mut State, from: &InstanceAddress, to: InstanceAddress) {
        let Some(object) = state.objects.remove(from) else { return };
        let origin = self.origins.remove(from).unwrap_or_else(|| from.clone());
        state.objects.insert(to.clone(), object);
        if origin != to {
            self.origins.insert(to, origin);
        }
    }
}

/// Each object that the statement matches, where it should go, and whether that place is free.
fn requests(statement: &Statement, state: &State) -> Vec<(InstanceAddress, InstanceAddress, bool)> {
    let request = |from: InstanceAddress| {
        let to = statement.redirect(&from);
        let is_free = match (&statement.to.resource, statement.is_whole) {
            (Some(_), false) => !state.objects.contains_key(&to),
            (Some(_), true) => state.instances_of(&to.block).next().is_none(),
            (None, _) => !state.has_objects_in(to.module()),
        };
        (from, to, is_free)
    };
    statement.source.find(state).into_iter().map(request).collect()
}

fn change_type(
    evaluation: &Evaluation,
    state: &mut State,
    from: &InstanceAddress,
    to: &InstanceAddress,
) -> Result<(), Diagnostic> {
    let (Some(object), Some(kind)) = (state.objects.get_mut(to), evaluation.providers().resource_type(to.resource()))
    else {
        return Ok(());
    };
    let (old, new) = (&from.resource().kind, &to.resource().kind);
    let Some(value) = kind.adopt(old, &object.value.unmarked_deep()) else {
        let detail = msg!(
            "A `{new}` can't take over the object of a `{old}`. Remove the `moved` block, and let one be destroyed and the other created.",
            old,
            new
        );
        let title = if **new == *"terraform_data" {
            "Unsupported source provider for move operation"
        } else {
            "Unable to Move Resource State"
        };
        return Err(Diagnostic::error(title, detail));
    };
    (object.value, object.as_read) = (value, None);
    object.schema = kind.schema().clone();
    Ok(())
}
