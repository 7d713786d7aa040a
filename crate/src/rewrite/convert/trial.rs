//! Tries a conversion against the edits that it is meant to make safe, before it is offered.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::slots::Keyed;
use crate::address::{InstanceAddress, Key};
use crate::base::{Code, Diagnostic, Message, Str};
use crate::config::Repetition;
use crate::explain::label::plain_text;
use crate::explain::shift::{forcing_arguments, instance_mentions};
use crate::graph::expressions_in;
use crate::msg;
use crate::plan::{Action, Change, Plan, Reason};
use crate::rewrite::list::{Field, ListEdit, ListFinder, ListGroup, Pairing, WrittenList, edited, list_groups};
use crate::rewrite::syntax::{arguments_of, bare, subject_of};
use crate::rewrite::{Simulation, Situation};
use crate::syntax::{Expr, ExprKind, StepKind};

/// Each edit takes a plan. So many instances may be planned in all, but never fewer edits than these.
const INSTANCES_TO_PLAN: usize = 6_000;
const FEWEST_REMOVALS: usize = 2;
const MOST_REMOVALS: usize = 6;
const MOST_GROUPS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum TrialEdit {
    Remove,
    Add,
    Move,
}

/// One edit of the converted project, and its plan.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Trial {
    pub edit: TrialEdit,
    pub item: String,
    /// The lists that were edited together.
    pub lists: Vec<String>,
    pub add: usize,
    pub change: usize,
    pub destroy: usize,
}

/// The lists of one group, as they are written before the conversion and after it.
struct Lists {
    original: Vec<Rc<WrittenList>>,
    converted: Vec<Rc<WrittenList>>,
    labels: Vec<String>,
}

type Edits<'e> = &'e dyn Fn(&WrittenList) -> ListEdit<'static>;

pub struct Trials<'a> {
    original: &'a Situation<'a>,
    families: &'a [Keyed<'a>],
    /// The converted project, applied.
    settled: Situation<'a>,
    /// How many instances each block has, over all instances of its module.
    instances: BTreeMap<String, usize>,
    done: Vec<Trial>,
}

/// Removes items from each group of lists, and adds one. Each edit must touch that item's objects and no others.
pub fn try_edits(
    original: &Situation,
    converted: &Situation,
    families: &[Keyed],
    groups: &[ListGroup],
) -> Result<Vec<Trial>, Message> {
    let settled = converted.settled()?;
    settled.plan().map_err(|error| would_fail(&error))?;
    let settled = settled.situation(None).ok_or_else(|| untried(families))?;
    let mut instances = BTreeMap::new();
    settled
        .plan
        .changes
        .iter()
        .for_each(|change| *instances.entry(change.address.block.declaration()).or_default() += 1);
    let rewritten: Vec<_> = list_groups(&ListFinder::new(settled.planned), Pairing::None)
        .into_iter()
        .flat_map(|group| group.lists)
        .collect();
    let mut trials = Trials { original, families, settled, instances, done: Vec::new() };
    let groups: Vec<&ListGroup> = groups.iter().filter(|group| group.leader().size() > 0).take(MOST_GROUPS).collect();
    let removals = INSTANCES_TO_PLAN / (settled.plan.changes.len() * groups.len()).max(1);
    for group in groups {
        let found = |list: &Rc<WrittenList>| rewritten.iter().find(|other| other.name == list.name).cloned();
        let converted = group.lists.iter().map(found).collect::<Option<_>>().ok_or_else(|| untried(families))?;
        let leader = group.leader();
        let labels =
            if leader.is_sensitive { vec!["(sensitive value)".into(); leader.size()] } else { leader.labels() };
        let lists = Lists { original: group.lists.clone(), converted, labels };
        trials.remove_some(&lists, removals.clamp(FEWEST_REMOVALS, MOST_REMOVALS))?;
        trials.add_one(&lists)?;
    }
    if trials.done.is_empty() { Err(untried(families)) } else { Ok(trials.done) }
}

impl Trials<'_> {
    fn remove_some(&mut self, lists: &Lists, most: usize) -> Result<(), Message> {
        let size = lists.converted.iter().map(|list| list.size()).min().unwrap_or(0);
        let mut plans = Vec::new();
        for at in spread(size, most) {
            let plan = self.plan_of(lists, &|_| ListEdit::Remove { at }).map_err(|error| would_fail(&error))?;
            plans.extend(plan.map(|plan| (TrialEdit::Remove, at, plan)));
        }
        // Where the configuration allows no removal, a change of order shifts the items just as well.
        if plans.is_empty() && size > 1 {
            let moved = self
                .plan_of(lists, &|_| ListEdit::Move { from: 0, to: size - 1 })
                .map_err(|error| would_fail(&error))?;
            plans.extend(moved.map(|plan| (TrialEdit::Move, 0, plan)));
        }
        let whole_readers = self.readers_of_whole_list(&plans.iter().map(|(.., plan)| plan).collect::<Vec<_>>());
        for (edit, at, plan) in &plans {
            let item = &lists.labels[*at];
            let is_next = |change: &Change| change.action == Action::Create && self.takes_next_item(plan, change);
            let is_harmed = |change: &&Change| {
                self.is_harmed(change, *at == 0 || *at + 1 == size, &whole_readers) && !is_next(change)
            };
            if let Some(change) = self.changes(plan).find(is_harmed) {
                let trial = match edit {
                    TrialEdit::Move => {
                        msg!("The conversion was tried, and moving `{item}` would still touch another object.", item)
                    }
                    _ => {
                        msg!("The conversion was tried, and removing `{item}` would still touch another object.", item)
                    }
                };
                return Err(trial.then(harm(change)));
            }
            self.record(*edit, item.clone(), lists, plan);
        }
        Ok(())
    }

    /// A copy of the last item, with new values in the fields that are unique; failing that, in more of them.
    fn add_one(&mut self, lists: &Lists) -> Result<(), Message> {
        let at = lists.converted.iter().map(|list| list.size()).min().unwrap_or(0);
        let mut failure = None;
        for distinct in [usize::MAX, 2, 1] {
            let fields = |list: &WrittenList| match list.fields(0).len() {
                1 => list.fresh_fields(1),
                _ => list.fresh_fields(distinct.min(list.size())),
            };
            let plan = match self.plan_of(lists, &|list| ListEdit::Insert { at, fields: fields(list) }) {
                Ok(Some(plan)) => plan,
                other => {
                    failure = other.err();
                    continue;
                }
            };
            let leader = lists.converted.iter().find(|list| !list.is_sensitive);
            let item = leader
                .and_then(|list| fields(list).into_iter().next())
                .map(|Field { text, .. }| text)
                .unwrap_or_default();
            let is_lost = |change: &&Change| {
                let is_expected = if change.action == Action::Delete {
                    self.is_limited(&change.address)
                } else {
                    self.is_lone(change)
                };
                change.action.destroys() && !is_expected
            };
            if let Some(change) = self.changes(&plan).find(is_lost) {
                let trial =
                    msg!("The conversion was tried, and adding `{item}` would still touch another object.", item);
                return Err(trial.then(harm(change)));
            }
            self.record(TrialEdit::Add, item, lists, &plan);
            return Ok(());
        }
        let key_is_in_fields = lists.converted.iter().any(|list| list.has_only_fields())
            && !self.families.iter().any(|keyed| keyed.keying.is_made_of_pieces());
        // A copy of an item differs only in its fields, or a string's end. And past a gap, the next number may have no entry in a dealt list.
        let says_nothing = |error: &Diagnostic| {
            (error.is(Code::DuplicateObjectKey) && !key_is_in_fields)
                || (error.is(Code::InvalidIndex) && self.families.iter().any(Keyed::has_shifted))
        };
        failure.filter(|error| !says_nothing(error)).map_or(Ok(()), |error| Err(would_fail(&error)))
    }

    /// None if the edit fails under `count` too, as one that a validation forbids does.
    fn plan_of(&self, lists: &Lists, edit: Edits) -> Result<Option<Plan>, Diagnostic> {
        let plan = |situation: &Situation, lists: &[Rc<WrittenList>]| {
            let edits: Vec<_> = lists.iter().map(|list| (&**list, edit(list))).collect();
            let (files, inputs) = edited(&situation.workspace.files, &situation.planned.inputs, &edits).ok()?;
            Some(Simulation::numbered(situation.workspace, files, &inputs).plan().cloned())
        };
        match plan(&self.settled, &lists.converted) {
            Some(Err(error)) if matches!(plan(self.original, &lists.original), Some(Ok(_))) => Err(error),
            other => Ok(other.and_then(Result::ok)),
        }
    }

    /// Without what changes in every plan, such as an argument that holds the time.
    fn changes<'p>(&'p self, plan: &'p Plan) -> impl Iterator<Item = &'p Change> {
        let is_restless = |change: &Change| {
            self.settled.plan.change(&change.address).is_some_and(|idle| idle.action == change.action)
        };
        plan.changes
            .iter()
            .filter(move |change| !matches!(change.action, Action::NoOp | Action::Read) && !is_restless(change))
    }

    /// The blocks whose every object changes whichever item goes. A shift would spare the items before the one that went.
    fn readers_of_whole_list(&self, plans: &[&Plan]) -> BTreeSet<String> {
        let changes = || plans.iter().flat_map(|plan| &plan.changes);
        let blocks = |is_spared: bool| {
            let alike = changes().filter(|change| (change.action == Action::NoOp) == is_spared);
            alike.map(|change| change.address.block.declaration()).collect::<BTreeSet<_>>()
        };
        &blocks(false) - &blocks(true)
    }

    fn is_harmed(&self, change: &Change, is_end_item: bool, whole_readers: &BTreeSet<String>) -> bool {
        let block = change.address.block.declaration();
        let is_lone = self.is_lone(change);
        match change.action {
            // Under a limit, the next item takes the place that is free.
            Action::Create => !(self.is_limited(&change.address) && self.has_listed_key(change)),
            Action::Delete => !self.is_converted(change) && self.uses_index(change),
            Action::Update => !is_lone && (!whole_readers.contains(&block) || self.uses_index(change)),
            // Something that is made from the first item or the last, or from them all, has to go with it.
            _ => !(is_lone && (is_end_item || whole_readers.contains(&block))) || self.reads_inner_instance(change),
        }
    }

    fn is_converted(&self, change: &Change) -> bool {
        self.families.iter().any(|keyed| keyed.family.locate(&change.address).is_some())
    }

    /// Whether its key was an item's before the edit. One that appears when an item goes is made from a position.
    fn has_listed_key(&self, change: &Change) -> bool {
        self.families.iter().any(|keyed| match keyed.family.locate(&change.address) {
            Some((site, _, Key::Name(key))) => keyed.slots[site].keys.contains(key),
            _ => false,
        })
    }

    /// Whether it is the one object of its block, and so belongs to no item.
    fn is_lone(&self, change: &Change) -> bool {
        !self.is_converted(change) && self.instances.get(&change.address.block.declaration()) == Some(&1)
    }

    /// Whether its block names an instance by a number above 0, which is another item's after a shift.
    fn reads_inner_instance(&self, change: &Change) -> bool {
        fn is_inner(expr: &Expr, families: &[Keyed]) -> bool {
            let mut found = subject_of(expr).is_some_and(|(subject, _, steps)| {
                let Some(StepKind::Index(Expr { kind: ExprKind::Literal(index), .. })) =
                    steps.first().map(|it| &it.kind)
                else {
                    return false;
                };
                let mut members = families.iter().flat_map(|keyed| &keyed.family.members);
                plain_text(index) != "0" && members.any(|member| member.subject == subject)
            });
            expr.for_each_child(&mut |child| found |= is_inner(child, families));
            found
        }
        let graph = self.original.evaluation.graph();
        let block = graph.declaration_of(&change.address.block).and_then(|node| graph.resource(node));
        block.is_some_and(|block| {
            expressions_in(&block.body, &|_| true).iter().any(|expr| is_inner(expr, self.families))
        })
    }

    /// Whether one key takes the place of one other, as where a `slice` of the list is counted.
    fn takes_next_item(&self, plan: &Plan, created: &Change) -> bool {
        let keys = |keyed: &Keyed, action| {
            let changes = plan.changes.iter().filter(|change| change.action == action);
            changes.filter_map(|change| Some(keyed.family.locate(&change.address)?.2)).collect::<BTreeSet<_>>().len()
        };
        let family = self.families.iter().find(|keyed| keyed.family.locate(&created.address).is_some());
        family.is_some_and(|keyed| {
            self.is_sliced(keyed) && [Action::Create, Action::Delete].map(|it| keys(keyed, it)) == [1, 1]
        })
    }

    fn is_sliced(&self, Keyed { family, .. }: &Keyed) -> bool {
        let axes: Vec<_> = family.axes.iter().map(|axis| axis.expr()).collect();
        let trail = self.original.evaluation.graph().trail(family.sites[0].place, &Repetition::Single, &axes);
        trail.expressions.iter().any(|expr| arguments_of(bare(expr), "slice").is_some())
    }

    fn is_limited(&self, address: &InstanceAddress) -> bool {
        let is_limited = |keyed: &Keyed| {
            keyed.family.locate(address).is_some_and(|(_, at, _)| keyed.family.members[at].limit.is_some())
        };
        self.families.iter().any(is_limited)
    }

    /// Whether the object belongs to a block that is still counted, and whose instances differ by their index.
    fn uses_index(&self, change: &Change) -> bool {
        let graph = self.settled.evaluation.graph();
        let block = graph.declaration_of(&change.address.block).and_then(|node| graph.resource(node));
        let counted = block.filter(|block| matches!(block.repetition, Repetition::Count(_)));
        let reads_index = counted.is_some_and(|block| {
            expressions_in(&block.body, &|_| true).into_iter().any(|expr| instance_mentions(expr) > 0)
        });
        reads_index && (change.action != Action::Delete || change.reason == Some(Reason::DeleteBecauseCountIndex))
    }

    fn record(&mut self, edit: TrialEdit, item: String, lists: &Lists, plan: &Plan) {
        let mut counts = crate::plan::Counts::default();
        self.changes(plan).for_each(|change| counts.count(change.action));
        let lists = lists.converted.iter().map(|list| list.name.clone()).collect();
        self.done.push(Trial { edit, item, lists, add: counts.add, change: counts.change, destroy: counts.destroy });
    }
}

/// At most `most` positions, evenly apart, with the first and the last among them.
pub fn spread(size: usize, most: usize) -> Vec<usize> {
    if size <= most { (0..size).collect() } else { (0..most).map(|step| step * (size - 1) / (most - 1)).collect() }
}

/// What a change does to an object that should have been left alone.
pub fn harm(change: &Change) -> Message {
    let address = &change.address;
    let differs = |name: &Str| {
        change.after.get(name).is_some_and(|new| new.is_wholly_known() && Some(new) != change.before.get(name))
    };
    let changed = change.before.entries().into_iter().flatten().map(|(name, _)| name.clone()).find(differs);
    match (change.action, forcing_arguments(change).into_iter().next().or(changed)) {
        (Action::Delete, _) => msg!("`{address}` would still be destroyed.", address),
        (Action::Create, _) => msg!("`{address}` would be created.", address),
        (Action::Update, Some(name)) => msg!("`{address}` would get a new `{name}`.", address, name),
        (Action::Update, None) => msg!("`{address}` would be updated.", address),
        (_, Some(name)) => msg!("`{address}` would still be replaced, because its `{name}` changes.", address, name),
        (_, None) => msg!("`{address}` would still be replaced.", address),
    }
}

fn would_fail(error: &Diagnostic) -> Message {
    msg!("The conversion was tried, and a later edit of the list would fail (`{title}`).", title = error.summary)
        .then(error.detail.clone())
}

fn untried(families: &[Keyed]) -> Message {
    msg!(
        "The playground found no place where `{list}` is written, or no edit of it that plans, so it can't try the conversion.",
        list = families[0].keying.list
    )
}
