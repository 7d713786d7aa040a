//! Looks among the ways to convert a block for the one that changes least today and passes its trial.

use std::rc::Rc;

use super::Conversion;
use super::align::Aligner;
use super::choice::KeyChooser;
use super::code::{Rewrite, Rewritten};
use super::counts::Axis;
use super::family::{Family, families};
use super::positions::{Assumptions, Probe};
use super::recognise::recognise;
use super::slots::Keyed;
use super::spellings::spellings;
use super::trial::{harm, try_edits};
use crate::address::{Key, Subject, references};
use crate::base::{Files, Message};
use crate::graph::Declaration;
use crate::msg;
use crate::plan::{Action, Change, Plan, Reason};
use crate::rewrite::list::{ListFinder, ListGroup, Pairing, WrittenList, list_groups, lists_read_together};
use crate::rewrite::patch::Repair;
use crate::rewrite::{Simulation, Situation};

/// What may be assumed of the other lists that a block reads by index, the likeliest first: which are paired with its
/// own, and whether they may also be edited alone.
const GUESSES: [(Pairing, bool); 5] = [
    (Pairing::LongEnough, true),
    (Pairing::SameLength, true),
    (Pairing::SameLength, false),
    (Pairing::None, false),
    (Pairing::LongEnough, false),
];
const MOST_STRANGERS: usize = 4;

/// What says which item each index of the state holds.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    AppliedList,
    /// For a state that came from elsewhere, or was rearranged.
    StoredObjects,
    /// The same, where the objects alone leave it in doubt.
    Alignment,
}

struct Search<'a> {
    situation: &'a Situation<'a>,
    finder: &'a ListFinder<'a>,
    all: &'a [Family<'a>],
    /// The families as they were applied.
    applied: Vec<Family<'a>>,
    chooser: KeyChooser<'a>,
}

/// A rewrite that harms nothing today.
struct Candidate<'a> {
    families: Vec<Keyed<'a>>,
    /// Those to edit in its trial.
    groups: Vec<ListGroup>,
    converted: Simulation,
    keeps_numbers: bool,
    /// How many objects its plan destroys or replaces, and how many it updates.
    cost: (usize, usize),
    /// Its plan changes no object that stays.
    is_clean: bool,
}

pub fn best_conversion<'a>(
    situation: &'a Situation<'a>,
    finder: &'a ListFinder<'a>,
    all: &'a [Family<'a>],
    asked: usize,
    key: Option<&str>,
) -> Result<Conversion, Message> {
    let applied = situation
        .applied
        .and_then(|applied| Some(families(&applied.outcome.as_ref()?.evaluation, &ListFinder::new(applied))));
    let chooser = KeyChooser::new(situation, finder, all);
    let search = Search { situation, finder, all, applied: applied.unwrap_or_default(), chooser };
    first_success(search.spellings(&all[asked]), |family| search.convert(&search.keyed(family, key)?, asked))
}

/// The first that succeeds, or else the first failure.
fn first_success<T, R>(all: Vec<T>, mut attempt: impl FnMut(T) -> Result<R, Message>) -> Result<R, Message> {
    let mut failure = None;
    for each in all {
        match attempt(each) {
            Ok(success) => return Ok(success),
            Err(obstacle) => _ = failure.get_or_insert(obstacle),
        }
    }
    Err(failure.unwrap_or_else(|| msg!("Mend the errors first: a repair starts from a plan.")))
}

impl<'a> Search<'a> {
    fn spellings(&self, family: &Family<'a>) -> Vec<Family<'a>> {
        spellings(family, &self.situation.planned.sources, self.finder, &self.chooser.prober)
    }

    fn keyed(&self, family: Family<'a>, key: Option<&str>) -> Result<Keyed<'a>, Message> {
        // A list that is written in the block itself has no name under which to find what it was.
        let is_literal = family.axes.iter().filter_map(Axis::list).any(|list| references(list, &[]).is_empty());
        let is_same = |old: &&Family| {
            old.module.folder == family.module.folder
                && old.axes.len() == family.axes.len()
                && old.members.iter().any(|old| old.subject == family.members[0].subject)
        };
        let applied = self.applied.iter().find(is_same).filter(|_| is_literal);
        Keyed::new(self.situation, &self.chooser, family, applied.map(|old| &old.axes[..]), key)
    }

    fn convert(&self, asked: &Keyed<'a>, place: usize) -> Result<Conversion, Message> {
        let (mut seen, mut costly, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        let (mut tried_one, guesses) = (None, self.guesses(asked));
        let evidences = [Evidence::AppliedList, Evidence::StoredObjects, Evidence::Alignment];
        for evidence in evidences.into_iter().skip(usize::from(self.situation.applied.is_none())) {
            // Each is slower and less sure than the one before it, so it is used only while no rewrite fits the state.
            if tried_one.is_some() || !costly.is_empty() {
                break;
            }
            for (groups, allows_edits_alone) in &guesses {
                let assumptions = Assumptions { groups, allows_edits_alone: *allows_edits_alone };
                match self.candidate(asked, place, assumptions, evidence, &mut seen) {
                    Ok(Some(candidate)) if candidate.is_clean => match self.tried(candidate) {
                        Ok(conversion) => return Ok(conversion),
                        Err(obstacle) => _ = tried_one.get_or_insert(obstacle),
                    },
                    Ok(candidate) => costly.extend(candidate),
                    Err(obstacle) => failures.push(obstacle),
                }
            }
        }
        // A rewrite that changes more today than another does is a wrong guess, even if it passes its trial.
        let least = costly.iter().map(|candidate| candidate.cost).min();
        costly.retain(|candidate| Some(candidate.cost) == least);
        match (tried_one, failures.into_iter().next()) {
            (Some(obstacle), _) => Err(obstacle),
            (_, Some(obstacle)) if costly.is_empty() => Err(obstacle),
            _ => first_success(costly, |candidate| self.tried(candidate)),
        }
    }

    /// `GUESSES`, and then each of a few lists in turn is taken to be as long as the others by chance.
    fn guesses(&self, asked: &Keyed) -> Vec<(Vec<ListGroup>, bool)> {
        let mut guesses = GUESSES.map(|(pairing, alone)| (list_groups(self.finder, pairing), alone)).to_vec();
        let (groups, own) = (list_groups(self.finder, Pairing::SameLength), asked.family.lists(self.finder));
        let together = lists_read_together(&groups, &own).into_iter().filter(|group| group.lists.len() > 2);
        let others = together.flat_map(|group| group.lists).filter(|list| own.iter().all(|own| own.name != list.name));
        for stranger in others.take(MOST_STRANGERS) {
            let mut apart = groups.clone();
            apart.iter_mut().for_each(|group| group.lists.retain(|list| list.name != stranger.name));
            apart.push(ListGroup { lists: vec![stranger], is_repeated_over: false });
            guesses.push((apart, false));
        }
        guesses
    }

    /// None if its text is one of `seen`.
    fn candidate(
        &self,
        asked: &Keyed<'a>,
        place: usize,
        assumptions: Assumptions,
        evidence: Evidence,
        seen: &mut Vec<(Files, bool)>,
    ) -> Result<Option<Candidate<'a>>, Message> {
        let (mut families, groups) = self.with_followers(asked, place, assumptions.groups);
        self.place_objects(&mut families, assumptions, evidence)?;
        let Rewritten { patch, keeps_numbers } = self.rewrite(&families, assumptions, None).text()?;
        let files = patch.applied_to(&self.situation.workspace.files);
        let version = (files.clone(), families.iter().any(|keyed| keyed.is_placed_by_order));
        if seen.contains(&version) {
            return Ok(None);
        }
        seen.push(version);
        let converted = self.situation.replan(files);
        let plan = Repair::plan_of(&converted)?;
        if let Some(change) = plan.changes.iter().find(|change| self.is_collateral(&families, change)) {
            return Err(harm(change));
        }
        if let Some(output) =
            plan.outputs.iter().find(|output| output.action != Action::NoOp && !self.situation.plan.has_changes())
        {
            return Err(msg!("The output `{name}` would change.", name = output.name));
        }
        let count = |test: fn(Action) -> bool| plan.changes.iter().filter(|change| test(change.action)).count();
        let cost = (count(Action::destroys), count(|action| action == Action::Update));
        let is_clean = count(|action| action.is_replace() || action == Action::Update) == 0;
        if !is_clean && let Some(guessed) = families.iter().find(|keyed| keyed.is_placed_by_order) {
            return Err(unclear(&guessed.family));
        }
        Ok(Some(Candidate {
            families,
            groups,
            keeps_numbers: keeps_numbers.contains(&true),
            cost,
            is_clean,
            converted,
        }))
    }

    fn rewrite<'r>(
        &'r self,
        families: &'r [Keyed<'a>],
        assumptions: Assumptions<'r>,
        probe: Option<(usize, Probe)>,
    ) -> Rewrite<'r> {
        Rewrite { situation: self.situation, finder: self.finder, families, assumptions, probe }
    }

    /// The asked family first, then every other that an edit of the same lists would shift; and those lists.
    /// One that can't be given keys stays as it is, and the trial shows whether that matters.
    fn with_followers(
        &self,
        asked: &Keyed<'a>,
        place: usize,
        groups: &[ListGroup],
    ) -> (Vec<Keyed<'a>>, Vec<ListGroup>) {
        let mut chosen = vec![asked.clone()];
        let mut lists: Vec<Rc<WrittenList>> = asked.family.lists(self.finder);
        let others = self.all.iter().enumerate().filter(|(at, _)| *at != place);
        let mut waiting: Vec<_> = others.map(|(_, family)| (family, family.lists(self.finder))).collect();
        loop {
            let edited = lists_read_together(groups, &lists);
            let is_edited =
                |list: &Rc<WrittenList>| list.size() > 0 && edited.iter().any(|group| group.holds(&list.name));
            let Some(next) = waiting.iter().position(|(_, own)| own.iter().any(is_edited)) else {
                return (chosen, edited);
            };
            if let Ok(keyed) = first_success(self.spellings(waiting.remove(next).0), |family| self.keyed(family, None))
            {
                lists.extend(keyed.family.lists(self.finder));
                chosen.push(keyed);
            }
        }
    }

    /// Works out which index of the state holds which key.
    fn place_objects(
        &self,
        families: &mut [Keyed<'a>],
        assumptions: Assumptions,
        evidence: Evidence,
    ) -> Result<(), Message> {
        // A block's objects may be told apart only by the ids of another's, so that one goes first.
        let mut order: Vec<usize> = (0..families.len()).collect();
        let ranks = self.situation.evaluation.graph().order().unwrap_or_default();
        order.sort_by_cached_key(|at| ranks.iter().position(|node| self.declares(&families[*at].family, *node)));
        if evidence == Evidence::Alignment {
            let aligned = self.align(families, assumptions).ok_or_else(|| unclear(&families[0].family))?;
            order.retain(|at| !aligned.contains(at));
        }
        for at in order {
            let Keyed { family, slots, .. } = &mut families[at];
            let mut changes =
                self.situation.plan.changes.iter().filter(|change| family.locate(&change.address).is_some());
            let is_untouched = changes.all(|change| change.action == Action::NoOp);
            if evidence == Evidence::AppliedList
                && slots.iter().all(|slots| slots.applied.is_some() || slots.in_state.is_empty())
            {
                slots.iter_mut().for_each(|slots| slots.assume(&slots.applied.clone().unwrap_or_default()));
            } else if is_untouched || slots.iter().all(|slots| slots.in_state.is_empty()) {
                slots.iter_mut().for_each(|slots| slots.assume(&slots.keys.clone()));
            } else {
                self.recognise_objects(families, at, assumptions)?;
            }
        }
        Ok(())
    }

    /// Places the objects of the first family, and gives all the families that it did so for.
    fn align(&self, families: &mut [Keyed<'a>], assumptions: Assumptions) -> Option<Vec<usize>> {
        let mut aligner = Aligner::new(families)?;
        for offset in aligner.offsets.clone() {
            aligner.suppose(families, offset);
            let Ok(Rewritten { patch, .. }) = self.rewrite(families, assumptions, None).text() else { continue };
            let supposed = self.situation.replan(patch.applied_to(&self.situation.workspace.files));
            // Even a plan that ends in an error, such as for a number past the end of a list, says which pairs fit.
            supposed.situation(None).inspect(|supposed| aligner.note(families, offset, supposed.plan));
        }
        aligner.settle(families)?;
        Some(aligner.parallel)
    }

    fn declares(&self, family: &Family, node: usize) -> bool {
        let graph = self.situation.evaluation.graph();
        let is_member = |subject: Subject| family.members.iter().any(|member| member.subject == subject);
        match (graph.resource(node), graph.nodes[node].declaration, graph.place_of(node).call()) {
            (Some(block), ..) => {
                graph.place_of(node).module.folder == family.module.folder
                    && is_member(Subject::Resource(block.address.clone()))
            }
            (_, Declaration::Expand, Some(call)) => family.members.iter().any(|member| member.header == call.span),
            _ => false,
        }
    }

    fn recognise_objects(
        &self,
        families: &mut [Keyed<'a>],
        at: usize,
        assumptions: Assumptions,
    ) -> Result<(), Message> {
        let mut best = None;
        for probe in [Probe::AllButKey, Probe::KeptPositions] {
            let Rewritten { patch, keeps_numbers } = self.rewrite(families, assumptions, Some((at, probe))).text()?;
            let probed = self.situation.replan(patch.applied_to(&self.situation.workspace.files));
            let found = probed.plan().ok().and_then(|plan| recognise(&families[at], &self.situation.plan.prior, plan));
            // Objects that are alike but for what their index gave them are not interchangeable.
            best = found.filter(|found| !(found.is_arbitrary && keeps_numbers[at]));
            if best.as_ref().is_some_and(|found| !found.is_by_order) {
                break;
            }
        }
        let found = best.ok_or_else(|| unclear(&families[at].family))?;
        families[at].is_placed_by_order = found.is_by_order;
        families[at].slots.iter_mut().zip(found.stored).for_each(|(slots, stored)| slots.stored = stored);
        Ok(())
    }

    /// Whether the converted plan does something to an object that neither the user's edit nor a request asks for.
    fn is_collateral(&self, families: &[Keyed], change: &Change) -> bool {
        let before: &Plan = self.situation.plan;
        if !before.has_changes() {
            return change.action != Action::NoOp;
        }
        // `previous_address` is where the object was before all moves, the user's own too.
        let is_same_object = |old: &&Change| match &change.previous_address {
            Some(stored) => old.previous_address.as_ref().unwrap_or(&old.address) == stored,
            None => old.address == change.address,
        };
        let under_count = || before.changes.iter().find(is_same_object).map(|old| old.action);
        let place = families.iter().find_map(|keyed| Some((keyed, keyed.family.locate(&change.address)?)));
        let place = place.map(|(keyed, (site, member, key))| (&keyed.slots[site], &keyed.family.members[member], key));
        match (change.action, place) {
            (Action::Delete, Some((slots, member, Key::Name(key)))) => {
                slots.keys.contains(key)
                    && member.limit.is_none()
                    && member.guards.is_empty()
                    && under_count() != Some(Action::Delete)
            }
            (Action::Delete, Some((_, _, Key::Index(_)))) => false,
            (Action::Delete, _) => under_count() != Some(Action::Delete),
            (action, _) if !action.is_replace() => false,
            _ if matches!(change.reason, Some(Reason::ReplaceByRequest | Reason::ReplaceBecauseTainted)) => false,
            (_, Some((slots, _, Key::Name(key)))) => {
                let has_stayed = slots.stored.get(key).is_some_and(|index| slots.keys.get(*index) == Some(key));
                let is_replaced_anyway = has_stayed && under_count().is_some_and(Action::is_replace);
                !(slots.edited.contains(key) || (is_replaced_anyway && slots.is_in_applied_order()))
            }
            _ => !under_count().is_some_and(Action::is_replace),
        }
    }

    fn tried(
        &self,
        Candidate { families, groups, converted, keeps_numbers, .. }: Candidate,
    ) -> Result<Conversion, Message> {
        let repair = Repair::new(&converted)?;
        let situation =
            converted.situation(None).ok_or_else(|| msg!("Mend the errors first: a repair starts from a plan."))?;
        let trials = try_edits(self.situation, &situation, &families, &groups)?;
        let addresses = |Keyed { family, .. }: &Keyed| {
            family
                .members
                .iter()
                .map(|each| each.endpoint(&family.sites[0].address, Key::None).to_string())
                .collect::<Vec<_>>()
        };
        let keying = &families[0].keying;
        let keys = keying.factors.first().unwrap_or(keying).choices.clone();
        Ok(Conversion { repair, blocks: families.iter().flat_map(addresses).collect(), keys, trials, keeps_numbers })
    }
}

fn unclear(family: &Family) -> Message {
    msg!(
        "The state does not show which item each instance of `{address}` holds. Undo the edit of the list, convert, and edit again.",
        address = family.address()
    )
}
