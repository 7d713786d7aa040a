//! Finds what a part of an item makes: the blocks that are replaced when it is planned as unknown.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::family::Family;
use super::member::Member;
use super::parts::with_unknown;
use crate::base::{Sources, Span};
use crate::plan::Plan;
use crate::rewrite::patch::Patch;
use crate::rewrite::syntax::compact;
use crate::rewrite::text::splice;
use crate::rewrite::{Simulation, Situation};
use crate::syntax::{Expr, ExprKind};
use crate::value::{PathStep, Value};

/// Declarations, without instance keys.
pub type Blocks = BTreeSet<String>;

pub struct Prober<'a> {
    situation: &'a Situation<'a>,
    all: &'a [Family<'a>],
    /// The project once its plan is applied, if that can be done.
    settled: OnceCell<Option<Simulation>>,
}

impl<'a> Prober<'a> {
    pub fn new(situation: &'a Situation<'a>, all: &'a [Family<'a>]) -> Self {
        Prober { situation, all, settled: OnceCell::new() }
    }

    /// `sample` is an item of `list`, and `path` leads to the part.
    pub fn replaced_by(&self, family: &Family, list: &Expr, sample: &Value, path: &[PathStep]) -> Blocks {
        let sources = &self.situation.planned.sources;
        let (code, mut patch) = (compact(sources, list.span), Patch::default());
        let put =
            |patch: &mut Patch, span: Span, code| patch.add(&sources.file(span.file).name, splice(span.range(), code));
        for read in self.reads_of(family, list) {
            put(&mut patch, read, with_unknown(&sources.text(read), sample, &[path]));
        }
        let direct = self.replaced(&patch).unwrap_or_default();
        // The part may reach the blocks through a local value, such as `var.hosts[*].name`.
        let mut uses = Vec::new();
        family.module.locals.iter().for_each(|local| gather_uses(&local.value, &code, sources, &mut uses));
        if uses.is_empty() || path.is_empty() {
            return direct;
        }
        let hidden = format!("[for item in {} : {}]", sources.text(list.span), with_unknown("item", sample, &[path]));
        uses.into_iter().for_each(|span| put(&mut patch, span, hidden.clone()));
        self.replaced(&patch).unwrap_or(direct)
    }

    /// Every counted block of the family's module.
    pub fn members_beside(&self, family: &Family) -> impl Iterator<Item = &Member<'a>> {
        let in_module = self.all.iter().filter(|other| other.module.folder == family.module.folder);
        in_module.flat_map(|other| &other.members)
    }

    /// Where those blocks read an item of `list`.
    pub fn reads_of(&self, family: &Family, list: &Expr) -> Vec<Span> {
        let sources = &self.situation.planned.sources;
        let code = compact(sources, list.span);
        let reads = self.members_beside(family).flat_map(Member::reads);
        reads.filter(|read| compact(sources, read.collection.span) == code).map(|read| read.span).collect()
    }

    /// The blocks that the patch has replaced. None if it does not plan.
    pub fn replaced(&self, patch: &Patch) -> Option<Blocks> {
        let settled = self.settled.get_or_init(|| self.situation.settled().ok()).as_ref()?.situation(None)?;
        let blocks = |plan: &Plan| -> Blocks {
            let replaced = plan.changes.iter().filter(|change| change.action.is_replace());
            replaced.map(|change| change.address.block.declaration()).collect()
        };
        let probe = settled.replan(patch.applied_to(&settled.workspace.files));
        Some(&blocks(probe.plan().ok()?) - &blocks(settled.plan))
    }
}

/// Where `code` stands in `expr`, alone or at the start of a traversal.
fn gather_uses(expr: &Expr, code: &str, sources: &Sources, uses: &mut Vec<Span>) {
    if let ExprKind::Traversal(root, steps) = &expr.kind {
        uses.extend(steps.iter().map(|step| root.span.to(step.span)).find(|span| compact(sources, *span) == code));
    }
    expr.for_each_child(&mut |child| gather_uses(child, code, sources, uses));
}
