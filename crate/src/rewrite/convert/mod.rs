//! From `count` to `for_each`. Several rewrites are planned, and one is offered only once it has been tried against
//! later edits of its lists.

mod align;
mod choice;
mod code;
mod counts;
mod family;
mod forcing;
mod keying;
mod made_up;
mod member;
mod parts;
mod pieces;
mod positions;
mod recognise;
mod references;
mod search;
mod slots;
mod spellings;
mod trial;

pub(super) use family::{Family, families};
pub use trial::{Trial, TrialEdit};
pub(super) use trial::{harm, spread};

use super::list::ListFinder;
use super::patch::Repair;
use super::rename::{Rename, renames};
use super::{Simulation, Situation};
use crate::address::Key;
use crate::base::Message;
use crate::msg;
use crate::plan::{Action, Change};

pub struct Conversion {
    pub repair: Repair,
    /// The blocks that now use `for_each`.
    pub blocks: Vec<String>,
    /// For a list of objects, the attributes that could be the key. The first is.
    pub keys: Vec<String>,
    pub trials: Vec<Trial>,
    /// It adds a map of the items' old indexes.
    pub keeps_numbers: bool,
}

/// One address for each list that blocks count over, those that the plan harms most first.
pub fn counted_blocks(situation: &Situation) -> Vec<String> {
    let is_harmed = |change: &&Change| change.action == Action::Update || change.action.destroys();
    let harmed: Vec<&Change> = situation.plan.changes.iter().filter(is_harmed).collect();
    let harm = |family: &Family| {
        (!family.axes.is_empty(), harmed.iter().filter(|change| family.locate(&change.address).is_some()).count())
    };
    let mut all = families(situation.evaluation, &ListFinder::new(situation.planned));
    all.retain(|family| family.has_instances(situation.evaluation));
    all.sort_by_cached_key(|family| std::cmp::Reverse(harm(family)));
    all.iter().map(Family::address).collect()
}

/// Converts the block at `address` and those that shift with it; or says what stands in the way.
pub fn convert(situation: &Situation, address: &str, key: Option<&str>) -> Result<Conversion, Message> {
    let finder = ListFinder::new(situation.planned);
    let all = families(situation.evaluation, &finder);
    let holds = |family: &Family| {
        family.sites.iter().any(|site| {
            let is_named = |each: &member::Member| {
                let path: String = site.address.path().iter().map(|name| format!("module.{name}.")).collect();
                each.endpoint(&site.address, Key::None).to_string() == address
                    || format!("{path}{}", each.subject) == address
            };
            family.members.iter().any(is_named)
        })
    };
    let asked = all
        .iter()
        .position(holds)
        .ok_or_else(|| msg!("No block at `{address}` uses `count` to make several instances.", address))?;
    refuse_renamed(situation, &all[asked])?;
    search::best_conversion(situation, &finder, &all, asked, key)
}

fn refuse_renamed(situation: &Situation, family: &Family) -> Result<(), Message> {
    let is_within = |rename: &Rename| {
        let mut created = situation.plan.changes.iter().map(|change| &change.address);
        created.any(|address| rename.to.contains(address) && family.locate(address).is_some())
    };
    let has_objects = situation.plan.prior.objects.keys().any(|address| family.locate(address).is_some());
    if !has_objects && let Some(Rename { from, to }) = renames(situation.plan).into_iter().find(is_within) {
        return Err(msg!(
            "`{from}` seems to be renamed to `{to}`. Add its `moved` block first, or its objects are destroyed.",
            from,
            to
        ));
    }
    Ok(())
}

/// Every conversion that can be made, one after another.
pub struct Conversions {
    /// With all of them. None if there is none.
    pub repair: Option<Repair>,
    pub blocks: Vec<String>,
    pub trials: Vec<Trial>,
    pub keeps_numbers: bool,
    /// The blocks that still use `count`, and why.
    pub left: Vec<(String, Message)>,
}

pub fn convert_all(situation: &Situation) -> Conversions {
    let (blocks, trials, left) = Default::default();
    let mut all = Conversions { repair: None, blocks, trials, keeps_numbers: false, left };
    let mut latest: Option<Simulation> = None;
    for address in counted_blocks(situation) {
        let now = latest.as_ref().and_then(|latest| latest.situation(situation.applied)).unwrap_or(*situation);
        if all.blocks.contains(&address) {
            continue;
        }
        match convert(&now, &address, None) {
            Ok(Conversion { repair, blocks, trials, keeps_numbers, .. }) => {
                all.blocks.extend(blocks);
                all.trials.extend(trials);
                all.keeps_numbers |= keeps_numbers;
                latest = Some(situation.replan(repair.files.clone()));
                all.repair = Some(repair);
            }
            Err(obstacle) => all.left.push((address, obstacle)),
        }
    }
    all.left.retain(|(address, _)| !all.blocks.contains(address));
    all
}
