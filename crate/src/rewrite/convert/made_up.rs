//! Tells the user's own values from those that the playground made up, which must never be written into their code.

use std::collections::BTreeSet;

use super::family::Family;
use crate::address::Mode;
use crate::config::Repetition;
use crate::explain::label::{is_scalar, plain_text};
use crate::explain::shift::Reader;
use crate::rewrite::list::ListFinder;
use crate::rewrite::{Simulation, Situation};
use crate::syntax::Expr;
use crate::value::Value;
use crate::workspace::{Planned, Workspace};

/// The texts of a list that are the user's own. None if it reads no resource or data source, so that all are.
pub struct OwnValues(Option<BTreeSet<String>>);

impl OwnValues {
    pub fn of(situation: &Situation, finder: &ListFinder, family: &Family, list: &Expr) -> OwnValues {
        let graph = situation.evaluation.graph();
        let places: BTreeSet<_> = family.sites.iter().map(|site| site.place).collect();
        let read = places.into_iter().flat_map(|place| graph.trail(place, &Repetition::Single, &[list]).resources);
        let modes: Vec<Mode> = read.filter_map(|(node, _)| Some(graph.resource(node)?.address.mode)).collect();
        if modes.is_empty() {
            return OwnValues(None);
        }
        let mut own = BTreeSet::new();
        for written in family.lists_behind(finder, list) {
            written.literals().iter().for_each(|value| gather(value, &mut own));
        }
        // An imported state holds what a real cloud answered.
        for (address, object) in &situation.plan.prior.objects {
            if address.resource().mode == Mode::Data && object.is_real() {
                gather(&object.value, &mut own);
            }
        }
        // Of a resource, all that is known before it exists comes from the configuration.
        let versions = [situation.planned].into_iter().chain(situation.applied);
        for planned in versions.filter(|_| modes.iter().all(|mode| *mode == Mode::Managed)) {
            before_any_apply(planned, family, list).iter().flatten().for_each(|value| gather(value, &mut own));
        }
        OwnValues(Some(own))
    }

    pub fn include(&self, value: &Value) -> bool {
        let Some(own) = &self.0 else { return true };
        match is_scalar(value) {
            true => own.contains(&plain_text(value)),
            false => value.children().all(|(_, child)| self.include(child)),
        }
    }
}

/// The list in each instance of its module, as a plan from an empty state has it.
fn before_any_apply(planned: &Planned, family: &Family, list: &Expr) -> Option<Vec<Value>> {
    let first_plan = Simulation::new(&Workspace::default(), planned.config.as_ref()?.files.clone(), &planned.inputs);
    let reader = Reader::new(&first_plan.planned.outcome.as_ref()?.evaluation);
    let sites = family.sites.iter().filter_map(|site| reader.evaluation.module_at(&site.address));
    Some(sites.filter_map(|site| reader.evaluate(site, list)).collect())
}

fn gather(value: &Value, texts: &mut BTreeSet<String>) {
    texts.extend(is_scalar(value).then(|| plain_text(value)));
    texts.extend(value.entries().into_iter().flatten().map(|(key, _)| key.to_string()));
    value.children().for_each(|(_, child)| gather(child, texts));
}
