//! The counted blocks of a module that count over one list. They are converted together, with the same keys.

use std::rc::Rc;

use super::counts::{Axis, Count, CountReader, Limit};
use super::syntax::compact;
use crate::address::{Endpoint, InstanceAddress, Key, ModuleInstance, Subject};
use crate::base::{Sources, Span, Str};
use crate::config::{Module, Repetition};
use crate::engine::{Evaluation, ModuleValues};
use crate::explain::shift::{Read, reads};
use crate::graph::expressions_in;
use crate::rewrite::list::{ListFinder, WrittenList};
use crate::syntax::{Attribute, Expr, ExprKind, Step, StepKind};

/// The instances of a module mostly take their lists from the same places, so only the first few are traced.
const MOST_TRACED_SITES: usize = 8;

/// A counted resource, data source or module call.
#[derive(Clone)]
pub struct Member<'a> {
    pub subject: Subject,
    pub header: Span,
    pub count: &'a Attribute,
    pub arguments: Vec<&'a Expr>,
    /// Conditions, as code, that must hold for it to have instances.
    pub guards: Vec<String>,
    /// Present if it takes only the first few items.
    pub limit: Option<Limit>,
}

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

impl<'a> Member<'a> {
    pub fn name(&self) -> &Str {
        match &self.subject {
            Subject::Resource(resource) => &resource.name,
            Subject::Module(name) => name,
            _ => &self.count.name.text,
        }
    }

    pub fn endpoint(&self, site: &ModuleInstance, key: Key) -> Endpoint {
        match &self.subject {
            Subject::Resource(resource) => Endpoint { module: site.clone(), resource: Some((resource.clone(), key)) },
            _ => Endpoint { module: site.child(self.name().clone(), key), resource: None },
        }
    }

    /// A reference to the whole block, said to stand at `span`.
    pub fn as_expr(&self, span: Span) -> Expr {
        let address = self.subject.to_string();
        let mut names = address.split('.').map(Str::from);
        let root = Expr { kind: ExprKind::Variable(names.next().unwrap_or_default()), span };
        let steps = names.map(|name| Step { kind: StepKind::Attribute(name), span }).collect();
        Expr { kind: ExprKind::Traversal(Box::new(root), steps), span }
    }

    pub fn reads(&self) -> Vec<Read<'a>> {
        reads(&self.arguments)
    }

    pub fn instances(&self, evaluation: &Evaluation, site: &ModuleValues) -> usize {
        match &self.subject {
            Subject::Resource(resource) => site.instances(resource).len(),
            _ => evaluation.called(site, self.name()).map_or(0, <[_]>::len),
        }
    }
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

fn counted(module: &Module) -> Vec<Member<'_>> {
    let member = |subject, header, count, arguments| Member {
        subject,
        header,
        count,
        arguments,
        guards: Vec::new(),
        limit: None,
    };
    let mut members = Vec::new();
    for block in &module.resources {
        if let Repetition::Count(count) = &block.repetition {
            let arguments = expressions_in(&block.body, &|_| true);
            members.push(member(Subject::Resource(block.address.clone()), block.span, count, arguments));
        }
    }
    for call in &module.calls {
        if let Repetition::Count(count) = &call.repetition {
            let arguments = call.arguments.iter().map(|each| &each.value).collect();
            members.push(member(Subject::Module(call.name.clone()), call.span, count, arguments));
        }
    }
    members
}
