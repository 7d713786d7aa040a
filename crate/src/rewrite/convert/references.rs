//! Rewrites what reads a converted block, and what such a block reads by its index.

use super::family::{Member, arguments_of, compact, is_count_index, is_counted_step, subject_of};
use super::keying::KeyFrom;
use super::slots::Keyed;
use crate::address::Key;
use crate::base::{Sources, Span};
use crate::rewrite::text::{Splice, splice};
use crate::rewrite::write::Notation;
use crate::syntax::{Body, Expr, ExprKind, Step, StepKind};

/// What `other[count.index]` means, where `other` is a second list. One that is made from the first is always parallel.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Lookups {
    /// The entry at the index that the instance had.
    Kept,
    /// The entry beside the instance's item: the lists are edited together.
    Parallel,
    /// The same, for `element(other, count.index)` too.
    AllParallel,
}

pub struct Rewriter<'a> {
    pub sources: &'a Sources,
    /// The families of this module, each with the name of its local value of positions.
    pub families: &'a [(&'a Keyed<'a>, String)],
    pub lookups: Lookups,
    /// The family of the block being rewritten.
    pub own: Option<usize>,
    /// Whether that block reads its positions.
    pub reads_positions: bool,
    /// The top-level block's text, whose names a new loop must not hide.
    pub surroundings: &'a str,
    pub splices: Vec<Splice>,
}

/// A reference to a converted block.
struct Target<'a, 'e> {
    family: usize,
    member: &'a Member<'a>,
    span: Span,
    rest: &'e [Step],
}

/// A loop variable that `code` does not use as the start of a reference, or bind.
pub fn free_name(from: &KeyFrom, code: &str) -> String {
    let wanted = if matches!(from, KeyFrom::Text | KeyFrom::MapKey) { "key" } else { "item" };
    let is_bound = |name: &str| {
        [
            format!("for {name} "),
            format!("for {name},"),
            format!(", {name} in"),
            format!("\"{name}\" {{"),
            format!("= {name}"),
        ]
        .iter()
        .any(|form| code.contains(form))
    };
    (0..).map(|extra| format!("{wanted}{}", "_".repeat(extra))).find(|name| !is_bound(name)).unwrap_or_default()
}

impl<'a> Rewriter<'a> {
    pub fn body(&mut self, body: &Body, skipped: Option<Span>) {
        for attribute in body.attributes.iter().filter(|attribute| Some(attribute.name.span) != skipped) {
            match (&*attribute.name.text, &attribute.value.kind) {
                // These take addresses, so a whole block stays as it is.
                ("depends_on" | "replace_triggered_by", ExprKind::Tuple(items)) => {
                    items
                        .iter()
                        .filter(|item| !subject_of(item).is_some_and(|(_, _, rest)| rest.is_empty()))
                        .for_each(|item| self.expr(item));
                }
                _ => self.expr(&attribute.value),
            }
        }
        body.blocks.iter().for_each(|block| self.body(&block.body, None));
    }

    fn put(&mut self, start: u32, end: u32, code: &str) {
        self.splices.push(splice(start as usize..end as usize, code));
    }

    fn target<'e>(&self, expr: &'e Expr) -> Option<Target<'a, 'e>> {
        let (subject, span, rest) = subject_of(expr)?;
        self.families.iter().enumerate().find_map(|(family, (keyed, _))| {
            Some(Target {
                family,
                member: keyed.family.members.iter().find(|member| member.subject == subject)?,
                span,
                rest,
            })
        })
    }

    fn expr(&mut self, expr: &Expr) {
        if let Some(own) = self.own {
            if is_count_index(expr) && matches!(expr.kind, ExprKind::Traversal(..)) {
                self.reads_positions = true;
                return self.put(expr.span.start, expr.span.end, &format!("local.{}[each.key]", self.families[own].1));
            }
            if let Some([list, index]) = arguments_of(expr, "element")
                && is_count_index(index)
            {
                return self.element(own, expr.span, list, index);
            }
        }
        if let Some([whole]) = arguments_of(expr, "length")
            && self.target(whole).is_some_and(|target| target.rest.is_empty())
        {
            return;
        }
        match (self.target(expr), &expr.kind) {
            (Some(target), _) => self.reference(target),
            (None, ExprKind::Traversal(root, steps)) => self.traversal(expr, root, steps),
            _ => expr.for_each_child(&mut |child| self.expr(child)),
        }
    }

    fn traversal(&mut self, whole: &Expr, root: &Expr, steps: &[Step]) {
        if let (Some(own), Some(at)) = (self.own, steps.iter().position(is_counted_step)) {
            let list = compact(self.sources, Span { end: steps[at].span.start, ..root.span });
            if let Some(item) = self.families[own].0.keying.item_of(&list) {
                self.put(root.span.start, steps[at].span.end, item);
                return self.keys(&steps[at + 1..]);
            }
            if self.families[own].0.family.is_mirrored_by(whole) {
                self.expr(root);
                self.keys(&steps[..at]);
                self.put(
                    steps[at].span.start,
                    steps[at].span.end,
                    &format!("[{}]", self.families[own].0.keying.current_position()),
                );
                return self.keys(&steps[at + 1..]);
            }
        }
        self.expr(root);
        self.keys(steps);
    }

    fn keys(&mut self, steps: &[Step]) {
        for step in steps {
            match &step.kind {
                StepKind::Attribute(_) => {}
                StepKind::Index(key) => self.lookup(key, Lookups::Parallel),
                StepKind::Splat(each) => self.keys(each),
            }
        }
    }

    /// The position is the current one in the mode `from` and those after it.
    fn lookup(&mut self, key: &Expr, from: Lookups) {
        match self.own.filter(|_| self.lookups >= from && is_count_index(key)) {
            Some(own) => self.put(key.span.start, key.span.end, &self.families[own].0.keying.current_position()),
            None => self.expr(key),
        }
    }

    /// `element(list, count.index)`
    fn element(&mut self, own: usize, call: Span, list: &Expr, index: &Expr) {
        if let Some(item) = self.families[own].0.keying.item_of(&compact(self.sources, list.span)) {
            return self.put(call.start, call.end, item);
        }
        match self.target(list).filter(|target| target.family == own).map(|target| (target.span, target.rest)) {
            Some((subject, [])) => self.put(subject.end, subject.end, "[each.key]"),
            Some((_, [splat @ Step { kind: StepKind::Splat(each), .. }])) => self.unsplat(splat, each, "[each.key]"),
            _ => {
                self.expr(list);
                let is_mirror = self.families[own].0.family.is_mirrored_by(list);
                return self.lookup(index, if is_mirror { Lookups::Kept } else { Lookups::AllParallel });
            }
        }
        self.put(call.start, list.span.start, "");
        self.put(list.span.end, call.end, "");
    }

    /// Puts `index` in place of the `[*]` or `.*`.
    fn unsplat(&mut self, splat: &Step, each: &[Step], index: &str) {
        self.put(splat.span.start, each.first().map_or(splat.span.end, |first| first.span.start), index);
        self.keys(each);
    }

    fn reference(&mut self, target: Target) {
        let (keyed, is_sibling) = (self.families[target.family].0, self.own == Some(target.family));
        let Some((first, rest)) = target.rest.split_first() else { return self.all_instances(&target, None) };
        match &first.kind {
            StepKind::Attribute(_) => {}
            StepKind::Index(_) if is_sibling && is_counted_step(first) => {
                self.put(first.span.start, first.span.end, "[each.key]")
            }
            StepKind::Index(key) => {
                let literal = if let ExprKind::Literal(value) = &key.kind { Key::from_value(value) } else { None };
                if let Some(Key::Index(index)) = literal
                    && let Some(name) = keyed.pinned(index)
                {
                    self.put(first.span.start, first.span.end, &format!("[{}]", Notation::Native.string(name)));
                } else {
                    self.put(first.span.start, key.span.start, &format!("[{}[", keyed.keying.ordered()));
                    self.lookup(key, Lookups::Parallel);
                    self.put(key.span.end, first.span.end, &format!("]{}]", keyed.keying.key_step()));
                }
            }
            StepKind::Splat(each) if is_sibling && rest.first().is_some_and(is_counted_step) => {
                self.unsplat(first, each, "[each.key]");
                self.put(rest[0].span.start, rest[0].span.end, "");
                return self.keys(&rest[1..]);
            }
            StepKind::Splat(each) => self.all_instances(&target, Some((first, each))),
        }
        self.keys(rest);
    }

    /// A loop over the list, since `values()` would sort the instances by key.
    fn all_instances(&mut self, target: &Target, splat: Option<(&Step, &[Step])>) {
        let keying = &self.families[target.family].0.keying;
        let item = free_name(&keying.from, self.surroundings);
        let index = format!("[{item}{}]", keying.key_step());
        self.put(target.span.start, target.span.start, &format!("[for {item} in {} : ", keying.ordered()));
        match splat {
            Some((splat, each)) => self.unsplat(splat, each, &index),
            None => self.put(target.span.end, target.span.end, &index),
        }
        let end = splat.map_or(target.span.end, |(splat, _)| splat.span.end);
        let guards = target.member.guards.join(" && ");
        self.put(end, end, &if guards.is_empty() { "]".into() } else { format!(" if {guards}]") });
    }
}
