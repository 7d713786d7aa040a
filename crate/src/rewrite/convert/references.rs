//! Rewrites what reads a converted block, and what such a block does with its index.

use super::counts::Axis;
use super::keying::{Collection, free_name};
use super::member::Member;
use super::parts::with_unknown;
use super::positions::{Position, Positions};
use super::slots::Keyed;
use crate::base::{Sources, Span};
use crate::explain::shift::{instance_mentions, leading};
use crate::rewrite::syntax::{arguments_of, bare, compact, is_count_index, subject_of};
use crate::rewrite::text::{Splice, splice};
use crate::syntax::{BinaryOperator, Body, Expr, ExprKind, Step, StepKind};

/// Past this many characters, a block's conditions are not repeated wherever its instances are read.
const LONGEST_GUARDS: usize = 60;

pub struct Rewriter<'a> {
    sources: &'a Sources,
    /// The families of this module.
    families: &'a [Positions<'a>],
    /// The block being rewritten, if it is converted.
    own: Option<(&'a Positions<'a>, &'a Member<'a>)>,
    /// The top-level block's text, whose names a new loop must not hide.
    surroundings: &'a str,
    /// What `count.index` means here.
    position: Position,
    pub splices: Vec<Splice>,
}

/// A reference to a converted block.
struct Target<'a, 'e> {
    keyed: &'a Keyed<'a>,
    member: &'a Member<'a>,
    span: Span,
    rest: &'e [Step],
}

impl<'a> Rewriter<'a> {
    pub fn new(
        sources: &'a Sources,
        families: &'a [Positions<'a>],
        own: Option<(&'a Positions<'a>, &'a Member<'a>)>,
        surroundings: &'a str,
    ) -> Self {
        Rewriter { sources, families, own, surroundings, position: Position::Kept, splices: Vec::new() }
    }

    pub fn body(&mut self, body: &Body, skipped: Option<Span>) {
        for attribute in body.attributes.iter().filter(|attribute| Some(attribute.name.span) != skipped) {
            match (&*attribute.name.text, &attribute.value.kind) {
                ("depends_on", ExprKind::Tuple(items)) => items.iter().for_each(|item| self.dependency(item)),
                // This takes addresses, so a whole block stays as it is.
                ("replace_triggered_by", ExprKind::Tuple(items)) => {
                    let is_whole = |item: &&Expr| subject_of(item).is_some_and(|(_, _, rest)| rest.is_empty());
                    items.iter().filter(|item| !is_whole(item)).for_each(|item| self.expr(item));
                }
                _ => self.expr(&attribute.value),
            }
        }
        body.blocks.iter().for_each(|block| self.body(&block.body, None));
    }

    /// Terraform waits for the whole block whichever instance is named, so the index can go.
    fn dependency(&mut self, item: &Expr) {
        if let Some(target) = self.target(item).filter(|target| !target.rest.is_empty()) {
            self.put(target.span.end, item.span.end, "");
        }
    }

    fn put(&mut self, start: u32, end: u32, code: &str) {
        self.splices.push(splice(start as usize..end as usize, code));
    }

    fn replace(&mut self, span: Span, code: &str) {
        self.put(span.start, span.end, code);
    }

    fn target<'e>(&self, expr: &'e Expr) -> Option<Target<'a, 'e>> {
        let (subject, span, rest) = subject_of(expr)?;
        self.families.iter().find_map(|Positions { keyed, .. }| {
            let member = keyed.family.members.iter().find(|member| member.subject == subject)?;
            Some(Target { keyed, member, span, rest })
        })
    }

    fn expr(&mut self, expr: &Expr) {
        if let Some(code) = self.index_code(expr) {
            return self.replace(expr.span, &code);
        }
        if let Some([list, index]) = arguments_of(expr, "element")
            && self.uses_index(index)
        {
            return self.element(expr.span, list, index);
        }
        if let Some([whole]) = arguments_of(expr, "length")
            && self.target(whole).is_some_and(|target| target.rest.is_empty())
        {
            return;
        }
        match (self.target(expr), &expr.kind) {
            (Some(target), _) => self.reference(target),
            (None, ExprKind::Traversal(root, steps)) => self.traversal(root, steps),
            _ => expr.for_each_child(&mut |child| self.expr(child)),
        }
    }

    fn uses_index(&self, expr: &Expr) -> bool {
        self.own.is_some() && instance_mentions(expr) > 0
    }

    /// What stands for `count.index`, or in a block over pairs for the position in one of the two lists.
    fn index_code(&self, expr: &Expr) -> Option<String> {
        let (own, _) = self.own?;
        if is_count_index(expr) && matches!(expr.kind, ExprKind::Traversal(..)) {
            return Some(own.code(&self.position));
        }
        let axis = self.axis_of(expr).filter(|_| !own.keyed.keying.factors.is_empty())?;
        let (keying, entry) = own.keyed.keying.axis(axis);
        match own.keyed.family.axes[axis] {
            Axis::Range(_) => Some(entry),
            Axis::List(_) => (self.position != Position::Kept).then(|| keying.position_code(&entry)),
        }
    }

    /// The axis in which `expr` is the instance's position: `count.index` in the one list; of two,
    /// `floor(count.index / n)` in the first and `count.index % n` in the second, which has `n` items.
    fn axis_of(&self, expr: &Expr) -> Option<usize> {
        let (own, _) = self.own?;
        if own.keyed.keying.factors.is_empty() {
            return is_count_index(expr).then_some(0);
        }
        let (axis, operation) = match arguments_of(bare(expr), "floor") {
            Some([quotient]) => (0, (bare(quotient), BinaryOperator::Divide)),
            _ => (1, (bare(expr), BinaryOperator::Remainder)),
        };
        let ExprKind::Binary(operator, index, divisor) = &operation.0.kind else { return None };
        (*operator == operation.1 && is_count_index(index) && own.is_size_of_second_axis(divisor)).then_some(axis)
    }

    /// The same for an index of `list`. In a block over pairs, `element` takes the remainder by itself.
    fn axis_in(&self, list: &Expr, index: &Expr, wraps: bool) -> Option<usize> {
        let (own, _) = self.own?;
        let is_dealt = wraps && is_count_index(index) && own.is_as_long_as_second_axis(list);
        self.axis_of(index).or(is_dealt.then_some(1))
    }

    /// The instance's own item, if that is what `list` holds at `index`.
    fn own_item(&self, list: &Expr, index: &Expr, wraps: bool) -> Option<String> {
        let (own, _) = self.own?;
        let (keying, entry) = own.keyed.keying.axis(self.axis_in(list, index, wraps)?);
        let item = keying.element_code(&compact(self.sources, list.span), &entry)?;
        let Some((sample, paths)) = keying.unkeyed.as_ref().filter(|_| own.shows_only_key()) else { return Some(item) };
        Some(with_unknown(&item, sample, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>()))
    }

    /// The key of the target's instance at `index`, if it is made from this instance's own item.
    fn sibling_key(&self, target: &Target, axis: Option<usize>, wraps: bool) -> Option<String> {
        let (own, member) = self.own?;
        // `element` starts again where a block has fewer instances than the list has items.
        if wraps && target.member.limit.is_some() && target.member.limit != member.limit {
            return None;
        }
        if std::ptr::eq(own.keyed, target.keyed) {
            return (own.keyed.keying.factors.is_empty() && axis.is_some()).then(|| "each.key".into());
        }
        let (keying, entry) = own.keyed.keying.axis(axis?);
        (keying.list == target.keyed.keying.list).then(|| target.keyed.keying.key_code(&entry))
    }

    fn key_in(&self, target: &Target, list: &Expr, index: &Expr, wraps: bool) -> Option<String> {
        let is_own_pair =
            is_count_index(index) && self.own.is_some_and(|(own, _)| std::ptr::eq(own.keyed, target.keyed));
        match is_own_pair && target.member.limit.is_none() {
            true => Some("each.key".into()),
            false => self.sibling_key(target, self.axis_in(list, index, wraps), wraps),
        }
    }

    /// Rewrites an index of `list`, in which `count.index` means what suits that list.
    fn index(&mut self, list: &Expr, index: &Expr) {
        let position = match self.own {
            Some((own, member)) if self.uses_index(index) => own.position_in(member, list),
            _ => Position::Kept,
        };
        let outer = std::mem::replace(&mut self.position, position);
        self.expr(index);
        self.position = outer;
    }

    fn traversal(&mut self, root: &Expr, steps: &[Step]) {
        let own_item = |(at, step): (usize, &Step)| match &step.kind {
            StepKind::Index(key) => Some((at, self.own_item(&leading(root, &steps[..at]), key, false)?)),
            _ => None,
        };
        match steps.iter().enumerate().find_map(own_item) {
            Some((at, item)) => {
                self.put(root.span.start, steps[at].span.end, &item);
                self.steps(root, steps, at + 1);
            }
            None => {
                self.expr(root);
                self.steps(root, steps, 0);
            }
        }
    }

    fn steps(&mut self, root: &Expr, steps: &[Step], from: usize) {
        for (at, step) in steps.iter().enumerate().skip(from) {
            match &step.kind {
                StepKind::Attribute(_) => {}
                StepKind::Index(key) => self.index(&leading(root, &steps[..at]), key),
                StepKind::Splat(each) => self.inner_steps(each),
            }
        }
    }

    /// Steps into an element, whose collections are no lists of the user's.
    fn inner_steps(&mut self, steps: &[Step]) {
        let outer = std::mem::replace(&mut self.position, Position::Kept);
        for step in steps {
            match &step.kind {
                StepKind::Attribute(_) => {}
                StepKind::Index(key) => self.expr(key),
                StepKind::Splat(each) => self.inner_steps(each),
            }
        }
        self.position = outer;
    }

    /// `element(list, index)`, where the index depends on the instance.
    fn element(&mut self, call: Span, list: &Expr, index: &Expr) {
        if let Some(item) = self.own_item(list, index, true) {
            return self.replace(call, &item);
        }
        let keyed = self
            .target(list)
            .and_then(|target| Some((format!("[{}]", self.key_in(&target, list, index, true)?), target)));
        match keyed.as_ref().map(|(key, target)| (key, target.span, target.rest)) {
            Some((key, subject, [])) => self.put(subject.end, subject.end, key),
            Some((key, _, [splat @ Step { kind: StepKind::Splat(each), .. }])) => self.unsplat(splat, each, key),
            _ => {
                self.expr(list);
                return self.index(list, index);
            }
        }
        self.put(call.start, list.span.start, "");
        self.put(list.span.end, call.end, "");
    }

    /// Puts `index` in place of the `[*]` or `.*`.
    fn unsplat(&mut self, splat: &Step, each: &[Step], index: &str) {
        self.put(splat.span.start, each.first().map_or(splat.span.end, |first| first.span.start), index);
        self.inner_steps(each);
    }

    fn reference(&mut self, target: Target) {
        let Some((first, rest)) = target.rest.split_first() else { return self.all_instances(&target, None) };
        let block = target.member.as_expr(target.span);
        match (&first.kind, rest) {
            (StepKind::Attribute(_), _) => {}
            (StepKind::Index(index), _) => match self.key_in(&target, &block, index, false) {
                Some(key) => self.replace(first.span, &format!("[{key}]")),
                None => self.instance_at(&target, &block, first, index),
            },
            (StepKind::Splat(each), [step @ Step { kind: StepKind::Index(index), .. }, later @ ..]) => {
                match self.key_in(&target, &block, index, false) {
                    Some(key) => {
                        self.unsplat(first, each, &format!("[{key}]"));
                        self.replace(step.span, "");
                    }
                    None => {
                        self.all_instances(&target, Some((first, each)));
                        self.index(&block, index);
                    }
                }
                return self.inner_steps(later);
            }
            (StepKind::Splat(each), _) => self.all_instances(&target, Some((first, each))),
        }
        self.inner_steps(rest);
    }

    /// The instance of the item at an index of the list. Even a literal index stays one, since a key would be today's value.
    fn instance_at(&mut self, target: &Target, block: &Expr, step: &Step, index: &Expr) {
        let keying = &target.keyed.keying;
        let (before, after) = match keying.is_key_within_entry() {
            true => (keying.ordered(), keying.key_code("")),
            false => {
                let entry = free_name(keying, self.surroundings);
                (format!("[for {entry} in {} : {}]", keying.ordered(), keying.key_code(&entry)), String::new())
            }
        };
        self.put(step.span.start, index.span.start, &format!("[{before}["));
        self.index(block, index);
        self.put(index.span.end, step.span.end, &format!("]{after}]"));
    }

    /// A loop over the list, since `values()` would sort the instances by key.
    fn all_instances(&mut self, target: &Target, splat: Option<(&Step, &[Step])>) {
        let (keying, member) = (&target.keyed.keying, target.member);
        let entry = free_name(keying, self.surroundings);
        let (key, guards) = (keying.key_code(&entry), member.guards.join(" && "));
        // A condition that speaks of the list may be there to keep a null one from being read.
        let guards_list = guards.contains(&keying.list);
        let filter = if member.limit.is_some() || (guards.len() > LONGEST_GUARDS && !guards_list) {
            let key = if keying.collection == Collection::Other && keying.parts.len() == 1 {
                format!("tostring({key})")
            } else {
                key.clone()
            };
            format!(" if contains(keys({}), {key})", member.subject)
        } else if guards.is_empty() || guards_list {
            String::new()
        } else {
            format!(" if {guards}")
        };
        let list = if guards_list { format!("({guards} ? {} : [])", keying.ordered()) } else { keying.ordered() };
        self.put(target.span.start, target.span.start, &format!("[for {entry} in {list} : "));
        match splat {
            Some((splat, each)) => self.unsplat(splat, each, &format!("[{key}]")),
            None => self.put(target.span.end, target.span.end, &format!("[{key}]")),
        }
        let end = splat.map_or(target.span.end, |(splat, _)| splat.span.end);
        self.put(end, end, &format!("{filter}]"));
    }
}
