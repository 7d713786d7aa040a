//! Which lists are edited as one, because a block reads them by the same index.

use std::rc::Rc;

use super::{ListFinder, WrittenList};
use crate::address::{Subject, references};
use crate::config::Repetition;
use crate::engine::ModuleValues;
use crate::explain::shift::{mentions_position, nested_reads, reads};
use crate::graph::expressions_in;
use crate::rewrite::loops::Loop;
use crate::schema::Dynamic;
use crate::syntax::Expr;

/// The instances of a module mostly take their lists from the same places, so only the first few are looked at.
const MOST_SITES: usize = 8;

/// Which of the other lists that a block reads by index are taken to run beside its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Pairing {
    None,
    SameLength,
    /// Longer ones too.
    LongEnough,
}

/// Lists whose items go together, position by position. Most are alone.
#[derive(Clone)]
pub struct ListGroup {
    pub lists: Vec<Rc<WrittenList>>,
    /// A `count` or `for_each` comes from one of them.
    pub is_repeated_over: bool,
}

impl ListGroup {
    pub fn holds(&self, name: &str) -> bool {
        self.lists.iter().any(|list| list.name == name)
    }

    /// The first list whose labels all differ, which names the group's items.
    pub fn leader(&self) -> &Rc<WrittenList> {
        let has_distinct_labels = |list: &&Rc<WrittenList>| {
            !list.is_sensitive && list.labels().iter().collect::<std::collections::BTreeSet<_>>().len() == list.size()
        };
        match &self.lists[..] {
            [only] => only,
            lists => lists.iter().find(has_distinct_labels).unwrap_or(&lists[0]),
        }
    }
}

/// Every list that repeats a block or is a root variable. Those that repeat a block come first.
pub fn list_groups(finder: &ListFinder, pairing: Pairing) -> Vec<ListGroup> {
    let mut groups = Vec::new();
    for site in sites(finder) {
        for block in blocks(finder, site) {
            add_block(finder, site, &block, pairing, &mut groups);
        }
    }
    finder.variables().into_iter().for_each(|list| add(&mut groups, vec![list], false));
    groups.retain(|group| !group.lists.iter().all(|list| list.is_module_default && list.size() == 0));
    groups.sort_by_key(|group| !group.is_repeated_over);
    groups
}

/// The group of each list that `lists` holds.
pub fn lists_read_together(groups: &[ListGroup], lists: &[Rc<WrittenList>]) -> Vec<ListGroup> {
    groups.iter().filter(|group| lists.iter().any(|list| group.holds(&list.name))).cloned().collect()
}

struct RepeatedBlock<'a> {
    name: String,
    repetition: &'a Repetition,
    instances: usize,
    arguments: Vec<&'a Expr>,
    /// The `for_each` of its `dynamic` blocks.
    nested: Vec<&'a Expr>,
}

fn sites<'a>(finder: &ListFinder<'a>) -> Vec<&'a ModuleValues> {
    let Some(evaluation) = finder.reader.as_ref().map(|reader| reader.evaluation) else { return Vec::new() };
    (0..evaluation.graph().places.len())
        .flat_map(|place| evaluation.modules_in(place).iter().take(MOST_SITES))
        .collect()
}

fn blocks<'a>(finder: &ListFinder<'a>, site: &'a ModuleValues) -> Vec<RepeatedBlock<'a>> {
    let resources = site.module().resources.iter().filter_map(|block| {
        let nested: Vec<&Expr> = block.body.blocks.iter().filter_map(|nested| Dynamic::of(nested)?.for_each).collect();
        (block.repetition.expression().is_some() || !nested.is_empty()).then(|| RepeatedBlock {
            name: block.address.to_string(),
            repetition: &block.repetition,
            instances: site.instances(&block.address).len(),
            arguments: expressions_in(&block.body, &|_| true),
            nested,
        })
    });
    let calls = site.module().calls.iter().map(|call| RepeatedBlock {
        name: format!("module.{}", call.name),
        repetition: &call.repetition,
        instances: finder
            .reader
            .as_ref()
            .and_then(|reader| reader.evaluation.called(site, &call.name))
            .map_or(0, <[_]>::len),
        arguments: call.arguments.iter().map(|argument| &argument.value).collect(),
        nested: Vec::new(),
    });
    resources.chain(calls).collect()
}

fn add_block(
    finder: &ListFinder,
    site: &ModuleValues,
    block: &RepeatedBlock,
    pairing: Pairing,
    groups: &mut Vec<ListGroup>,
) {
    let behind = |expr: &Expr| finder.behind(site, &block.name, expr);
    for list in block.nested.iter().flat_map(|expr| behind(expr)).filter(|list| list.size() > 1) {
        add(groups, vec![list], false);
    }
    let Some(counted) = block.repetition.expression().map(behind) else { return };
    counted.iter().for_each(|list| add(groups, vec![list.clone()], block.instances > 0));
    let is_counted = |list: &Rc<WrittenList>| counted.iter().any(|own| own.name == list.name);
    // Each list that is read by position, and whether it is the only one behind its read.
    let mut read: Vec<(Rc<WrittenList>, bool)> = Vec::new();
    for collection in read_by_position(finder, site, block) {
        let lists: Vec<_> = behind(&collection).into_iter().filter(|list| list.size() > 0).collect();
        read.extend(lists.iter().map(|list| (list.clone(), lists.len() == 1)));
    }
    // Under `count = var.size`, the list that is read is the one that the block is repeated over.
    read.iter().for_each(|(list, _)| add(groups, vec![list.clone()], counted.is_empty()));
    read.retain(|(list, is_sole)| *is_sole && !list.is_map && list.size() >= block.instances);
    let Some((first, _)) = read.first().filter(|_| block.instances > 1) else { return };
    let size = if counted.is_empty() { first.size() } else { block.instances };
    // A zone does not disappear because a subnet is removed, so what nobody wrote goes only with its like.
    let origin = |list: &WrittenList| (list.is_looked_up(), list.is_derived);
    let own_origin = origin(counted.first().unwrap_or(first));
    let is_paired = |list: &Rc<WrittenList>| match pairing {
        _ if origin(list) != own_origin => false,
        _ if is_counted(list) => true,
        Pairing::None => false,
        Pairing::SameLength => list.size() == size,
        Pairing::LongEnough => true,
    };
    let own = counted.iter().filter(|list| list.size() == size && !list.is_map);
    add(groups, own.chain(read.iter().map(|(list, _)| list)).filter(|list| is_paired(list)).cloned().collect(), false);
}

/// The lists from which a block takes the entry at the instance's place, and not at a number that it keeps for good.
fn read_by_position(finder: &ListFinder, site: &ModuleValues, block: &RepeatedBlock) -> Vec<Expr> {
    let is_position = |subject: Subject| match subject {
        Subject::Local(name) => {
            site.place().local(&name).is_some_and(|at| mentions_position(&site.module().locals[at].value))
        }
        _ => false,
    };
    let finds_position = |key: &Expr| {
        mentions_position(key) || references(key, &[]).into_iter().flatten().any(|each| is_position(each.subject))
    };
    let is_own_key = |key: &Expr| finder.code(key) == "each.key";
    let found = match block.repetition {
        _ if block.instances == 0 => Vec::new(),
        Repetition::Count(_) => reads(&block.arguments),
        _ => nested_reads(&block.arguments)
            .into_iter()
            .filter(|read| finds_position(read.key) || is_own_key(read.key))
            .collect(),
    };
    let mut lists: Vec<Expr> = found.into_iter().map(|read| read.collection).collect();
    // A local value may put the lists side by side for the block.
    for each in lists.iter().filter_map(|list| Loop::behind(site.module(), list)).collect::<Vec<_>>() {
        let is_beside = |index: &Expr| each.uses_in(index) == [index.span] || finds_position(index);
        lists.extend(each.reads().into_iter().filter(|(_, index)| is_beside(index)).map(|(list, _)| list));
    }
    lists.retain(|list| finder.evaluate(site, list).is_some_and(|list| list.items().is_some()));
    lists
}

/// Puts these lists in one group, with whatever they were grouped with before.
fn add(groups: &mut Vec<ListGroup>, lists: Vec<Rc<WrittenList>>, is_repeated_over: bool) {
    let mut home: Option<usize> = None;
    for list in lists {
        let at = groups.iter().position(|group| group.holds(&list.name)).unwrap_or_else(|| {
            groups.push(ListGroup { lists: vec![list.clone()], is_repeated_over });
            groups.len() - 1
        });
        groups[at].is_repeated_over |= is_repeated_over;
        if list.is_sensitive {
            groups[at].lists.iter_mut().filter(|known| known.name == list.name).for_each(|known| *known = list.clone());
        }
        let (kept, merged) = home.map_or((at, at), |home| (home.min(at), home.max(at)));
        if kept != merged {
            let ListGroup { lists, is_repeated_over } = groups.remove(merged);
            groups[kept].lists.extend(lists);
            groups[kept].is_repeated_over |= is_repeated_over;
        }
        home = Some(kept);
    }
}
