//! Reads a `count` as a list: all of its items, the first few, or its items paired with those of another.

use super::member::{Limit, Member};
use crate::address::Subject;
use crate::base::{Sources, Span};
use crate::engine::ModuleValues;
use crate::explain::label::has_word;
use crate::explain::shift::Read;
use crate::rewrite::list::ListFinder;
use crate::rewrite::loops::Loop;
use crate::rewrite::syntax::{
    arguments_of, bare, compact, guarded, is_count_index, operand_code, subject_of, whole_block,
};
use crate::syntax::{BinaryOperator, Expr, ExprKind};
use crate::value::{Data, Type, Value, convert};

/// How far a count is followed through local values and other blocks.
const REACH: usize = 16;
const NAMES: [&str; 4] = ["name", "hostname", "username", "user"];

#[derive(Clone)]
pub enum Axis {
    List(Expr),
    /// The numbers below this one, as in `length(var.servers) * 2`.
    Range(Expr),
}

impl Axis {
    pub fn expr(&self) -> &Expr {
        let (Axis::List(expr) | Axis::Range(expr)) = self;
        expr
    }

    pub fn list(&self) -> Option<&Expr> {
        if let Axis::List(list) = self { Some(list) } else { None }
    }
}

#[derive(Default)]
pub struct Count {
    /// Of two, the second changes with each instance, and the first once the second has been through.
    pub axes: Vec<Axis>,
    pub guards: Vec<String>,
    pub limit: Option<Limit>,
}

pub struct CountReader<'a> {
    pub sources: &'a Sources,
    pub finder: &'a ListFinder<'a>,
    pub site: &'a ModuleValues,
    pub counted: &'a [Member<'a>],
}

impl<'a> CountReader<'a> {
    pub fn count_of(&self, member: &Member) -> Option<Count> {
        self.within_reach(member, REACH)
    }

    fn within_reach(&self, member: &Member, reach: usize) -> Option<Count> {
        let reach = reach.checked_sub(1)?;
        let (mut number, mut guards) = (&member.count.value, Vec::new());
        for _ in 0..REACH {
            let Some((condition, inner, zero)) = guarded(self.resolved(number)) else { break };
            let code = operand_code(self.sources, condition);
            guards.push(if zero.span.start < inner.span.start { format!("!{code}") } else { code });
            number = inner;
        }
        let mut count = match (self.counted_list(number), &self.resolved(number).kind) {
            (Some(list), _) => self.over(list, reach)?,
            (_, ExprKind::Binary(BinaryOperator::Multiply, left, right)) => self.pairs(member, [left, right], reach)?,
            _ => self.first_few(member, number, reach)?,
        };
        count.guards.splice(0..0, guards);
        Some(count)
    }

    /// What a plain reference to a local value stands for.
    fn resolved<'e>(&self, expr: &'e Expr) -> &'e Expr
    where
        'a: 'e,
    {
        let definition = |expr: &&'e Expr| match subject_of(expr)? {
            (Subject::Local(name), _, []) => {
                Some(bare(&self.site.module().locals[self.site.place().local(&name)?].value))
            }
            _ => None,
        };
        std::iter::successors(Some(bare(expr)), definition).take(REACH).last().unwrap_or(expr)
    }

    /// The `list` of `length(list)`.
    fn counted_list<'e>(&self, number: &'e Expr) -> Option<&'e Expr>
    where
        'a: 'e,
    {
        let [list] = arguments_of(self.resolved(number), "length")? else { return None };
        let map = ["keys", "values"].iter().find_map(|name| arguments_of(bare(list), name)?.first());
        Some(map.unwrap_or(list))
    }

    /// The instances of a counted block stand for its list.
    fn over(&self, list: &Expr, reach: usize) -> Option<Count> {
        // Items that are made from their positions change with each edit, so the list behind them gives the keys.
        if let Some(each) = Loop::behind(self.site.module(), list).filter(|each| self.numbers_its_items(each)) {
            return self.over(each.list, reach.checked_sub(1)?);
        }
        let whole = match &self.resolved(list).kind {
            ExprKind::For(each) if each.condition.is_none() && each.key.is_none() => &each.head.collection,
            _ => self.resolved(list),
        };
        match whole_block(whole).and_then(|subject| self.counted.iter().find(|member| member.subject == subject)) {
            Some(leader) => self.within_reach(leader, reach),
            None => Some(Count { axes: vec![Axis::List(list.clone())], ..Count::default() }),
        }
    }

    fn numbers_its_items(&self, each: &Loop) -> bool {
        let is_list = |list: Value| matches!(list.data(), Data::List(..) | Data::Tuple(..));
        let reads = each.reads();
        let is_index = |span: &Span| reads.iter().any(|(_, index)| index.span == *span);
        !each.uses().iter().all(is_index) && self.finder.evaluate(self.site, each.list).is_some_and(is_list)
    }

    fn number(&self, expr: &Expr) -> Option<usize> {
        let value = convert(&self.finder.evaluate(self.site, expr)?, &Type::Number).ok()?;
        value.as_number()?.to_i64()?.try_into().ok()
    }

    fn size(&self, list: &Expr) -> Option<usize> {
        self.finder.evaluate(self.site, list)?.size()
    }

    /// `length(a) * length(b)`, or `length(a) * 2`.
    fn pairs(&self, member: &Member, factors: [&Expr; 2], reach: usize) -> Option<Count> {
        let mut count = Count::default();
        for factor in factors {
            let Some(list) = self.counted_list(factor) else {
                count.axes.push(Axis::Range(factor.clone()));
                continue;
            };
            let Count { axes, guards, limit: None } = self.over(list, reach)? else { return None };
            count.axes.extend(axes);
            count.guards.extend(guards);
        }
        if count.axes.len() != 2 || count.axes.iter().all(|axis| axis.list().is_none()) {
            return None;
        }
        if self.changes_fastest(member, factors[0], factors[1]) {
            count.axes.reverse();
        }
        Some(count)
    }

    /// Whether the block divides its index by `factor` rather than by `other`, or deals that factor's list round.
    fn changes_fastest(&self, member: &Member, factor: &Expr, other: &Expr) -> bool {
        let code = |expr: &Expr| compact(self.sources, self.resolved(expr).span);
        let mut divisors = Vec::new();
        member.arguments.iter().for_each(|argument| gather_divisors(argument, &mut divisors));
        if let Some(divisor) = divisors.first() {
            let is_equal = self.number(divisor) == self.number(factor) && self.number(divisor) != self.number(other);
            return code(divisor) == code(factor) || is_equal;
        }
        let is_dealt = |list: &Expr| self.counted_list(factor).is_some() && self.size(list) == self.number(factor);
        member.reads().iter().any(|read| read.wraps && is_count_index(read.key) && is_dealt(&read.collection))
    }

    /// A number that is no plain length will do if it is made from lengths, or if the block reads a list that is long enough.
    fn first_few(&self, member: &Member, number: &Expr, reach: usize) -> Option<Count> {
        let wanted = self.number(number)?;
        let is_long_enough = |list: &Expr| self.size(list).is_some_and(|size| size >= wanted.max(1));
        let limited = |list: &Expr, is_lenient| {
            let limit = Limit { code: self.sources.text(number.span), is_lenient };
            Some(Count { limit: Some(limit), ..self.over(list, reach).filter(|count| count.axes.len() == 1)? })
        };
        if let Some(list) = self.lengths_in(number, reach).into_iter().find(|list| is_long_enough(list)) {
            return limited(list, false);
        }
        let mut reads = member.reads();
        reads.retain(|read| is_count_index(read.key) && is_long_enough(&read.collection));
        // Without instances, nothing shows that a list which is dealt round has to do with the count.
        reads.retain(|read| wanted > 0 || !read.wraps);
        reads.sort_by_key(|read| read.wraps);
        if matches!(bare(number).kind, ExprKind::Literal(_)) {
            let whole = reads.iter().find(|read| wanted > 1 && self.size(&read.collection) == Some(wanted));
            if whole.is_some() || wanted < 2 {
                return self.over(&whole?.collection, reach);
            }
        }
        // A list that is only dealt round holds no items of the block's, unless a caller passes its length too.
        let lists = |expr: &Expr| self.finder.behind(self.site, "", expr).into_iter().map(|list| list.name.clone());
        let is_measured = |list: &Expr| lists(number).any(|name| lists(list).any(|other| other == name));
        // Nor are names dealt round, since two objects can't share one.
        let holds_items = |read: &&Read| !read.wraps || has_word(&compact(self.sources, read.collection.span), &NAMES);
        let read = reads.iter().find(|read| is_measured(&read.collection)).or(reads.iter().find(holds_items))?;
        limited(&read.collection, holds_items(&read))
    }

    /// The lists whose lengths `min`, `max` and conditionals choose among, on the way that is taken now.
    fn lengths_in<'e>(&self, number: &'e Expr, reach: usize) -> Vec<&'e Expr>
    where
        'a: 'e,
    {
        let parts: Vec<&Expr> = match (self.counted_list(number), &self.resolved(number).kind) {
            (Some(list), _) => return vec![list],
            (_, ExprKind::Call(call)) if matches!(&*call.name.text, "min" | "max") => call.arguments.iter().collect(),
            (_, ExprKind::Conditional(choice)) => {
                let is_true = self.finder.evaluate(self.site, &choice.condition).and_then(|value| value.as_bool());
                vec![if is_true == Some(true) { &choice.then } else { &choice.otherwise }]
            }
            _ => Vec::new(),
        };
        parts.into_iter().filter(|_| reach > 0).flat_map(|part| self.lengths_in(part, reach - 1)).collect()
    }
}

/// Each `n` in `count.index / n` and `count.index % n`, those of divisions first.
fn gather_divisors<'e>(expr: &'e Expr, found: &mut Vec<&'e Expr>) {
    match &expr.kind {
        ExprKind::Binary(BinaryOperator::Divide, left, right) if is_count_index(left) => found.insert(0, right),
        ExprKind::Binary(BinaryOperator::Remainder, left, right) if is_count_index(left) => found.push(right),
        _ => expr.for_each_child(&mut |child| gather_divisors(child, found)),
    }
}
