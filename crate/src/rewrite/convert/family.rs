//! The counted blocks of a module that count over one list. They are converted together, with the same keys.

use std::rc::Rc;

use super::counts::{Axis, Count, CountReader};
use super::member::{Member, counted};
use crate::address::{InstanceAddress, Key, Subject};
use crate::base::{Sources, Str};
use crate::config::Module;
use crate::engine::{Evaluation, ModuleValues};
use crate::rewrite::list::{ListFinder, WrittenList};
use crate::rewrite::syntax::compact;
use crate::syntax::Expr;

/// The instances of a module mostly take their lists from the same places, so only the first few are traced.
const MOST_TRACED_SITES: usize = 8;

#[derive(Clone)]
pub struct Family<'a> {
    pub module: &'a Module,
    /// One list, or two whose items make pairs. None for a lone block whose count comes from no list.
    pub axes: Vec<Axis>,
    /// Where the axis zips several lists into one of objects: the code of each, without spaces, and its attribute.
    pub columns: Vec<(String, Str)>,
    pub members: Vec<Member<'a>>,
    /// Every instance of the module, under whichever call, in address order.
    pub sites: Vec<&'a ModuleValues>,
}

impl<'a> Family<'a> {
    pub fn address(&self) -> String {
        self.members[0].endpoint(&self.sites[0].address, Key::None).to_string()
    }

    pub fn list_code(&self, sources: &Sources) -> String {
        self.axes.iter().filter_map(Axis::list).map(|list| sources.text(list.span)).collect::<Vec<_>>().join(", ")
    }

    pub fn has_instances(&self, evaluation: &Evaluation) -> bool {
        self.sites.iter().any(|site| self.members.iter().any(|member| member.instances(evaluation, site) > 0))
    }

    /// The written lists that `expr`, in this module, is made from.
    pub fn lists_behind(&self, finder: &ListFinder, expr: &Expr) -> Vec<Rc<WrittenList>> {
        let block = self.members[0].subject.to_string();
        let mut lists: Vec<Rc<WrittenList>> = Vec::new();
        for list in self.sites.iter().take(MOST_TRACED_SITES).flat_map(|site| finder.behind(site, &block, expr)) {
            if lists.iter().all(|known| known.name != list.name) {
                lists.push(list);
            }
        }
        lists
    }

    /// Those that its items come from.
    pub fn lists(&self, finder: &ListFinder) -> Vec<Rc<WrittenList>> {
        self.axes.iter().filter_map(Axis::list).flat_map(|list| self.lists_behind(finder, list)).collect()
    }

    /// For an object that is a member's instance or lies inside one: its site, its member, and the instance's key.
    pub fn locate<'k>(&self, address: &'k InstanceAddress) -> Option<(usize, usize, &'k Key)> {
        let steps = &address.module().0;
        let site_at = |depth: usize| {
            self.sites
                .binary_search_by(|site| (site.address.0.len(), &*site.address.0).cmp(&(depth, &steps[..depth])))
                .ok()
        };
        let site = (0..=steps.len()).find_map(site_at)?;
        let call = steps.get(self.sites[site].address.0.len());
        let member = self.members.iter().position(|member| match (&member.subject, call) {
            (Subject::Module(name), Some(call)) => *name == call.name,
            (Subject::Resource(resource), None) => resource == address.resource(),
            _ => false,
        })?;
        Some((site, member, call.map_or(&address.key, |call| &call.key)))
    }
}

pub fn families<'a>(evaluation: &'a Evaluation, finder: &ListFinder) -> Vec<Family<'a>> {
    let mut by_folder: Vec<Vec<&ModuleValues>> = Vec::new();
    for site in evaluation.modules() {
        match by_folder.iter_mut().rfind(|sites| sites[0].module().folder == site.module().folder) {
            Some(sites) => sites.push(site),
            None => by_folder.push(vec![site]),
        }
    }
    by_folder.into_iter().flat_map(|sites| families_in(evaluation, finder, sites)).collect()
}

fn families_in<'a>(
    evaluation: &'a Evaluation,
    finder: &ListFinder,
    mut sites: Vec<&'a ModuleValues>,
) -> Vec<Family<'a>> {
    sites.sort_by(|left, right| left.address.cmp(&right.address));
    let (module, sources) = (sites[0].module(), &evaluation.config().sources);
    let counted = counted(module);
    let code = |axes: &[Axis]| axes.iter().map(|axis| compact(sources, axis.expr().span)).collect::<Vec<_>>();
    let mut families: Vec<Family> = Vec::new();
    for member in &counted {
        // The module instance in which the block has the most instances shows best what its count is made from.
        let site = sites.iter().rev().max_by_key(|site| member.instances(evaluation, site)).unwrap_or(&sites[0]);
        let reader = CountReader { sources, finder, site, counted: &counted };
        let Count { axes, guards, limit } = reader.count_of(member).unwrap_or_default();
        let member = Member { guards, limit, ..member.clone() };
        match families.iter_mut().find(|family| !axes.is_empty() && code(&family.axes) == code(&axes)) {
            Some(family) => family.members.push(member),
            // `count = var.on ? 1 : 0` is a switch, which can't shift.
            None if axes.is_empty() && member.instances(evaluation, site) < 2 => {}
            None => {
                families.push(Family { module, axes, columns: Vec::new(), members: vec![member], sites: sites.clone() })
            }
        }
    }
    families
}
