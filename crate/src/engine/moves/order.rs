//! The order in which `moved` blocks take effect. There may be thousands, so they are paired through an index.

use std::collections::BTreeMap;

use super::statement::{Pattern, Statement};
use crate::address::{Key, Resource};
use crate::base::Str;
use crate::graph::topological_order;

/// Nothing if they form a circle.
pub(super) fn order(statements: &[Statement]) -> Option<Vec<usize>> {
    let mut index = Index::default();
    for (at, statement) in statements.iter().enumerate() {
        index.insert(&statement.source, at);
        index.insert(&statement.destination, at);
    }
    let earlier = |(at, statement): (usize, &Statement)| {
        let mut found = Vec::new();
        index.overlapping(&path(&statement.source), &mut found);
        index.overlapping(&path(&statement.destination), &mut found);
        found.sort();
        found.dedup();
        found.retain(|other| *other != at && statement.follows(&statements[*other]));
        found
    };
    topological_order(&statements.iter().enumerate().map(earlier).collect::<Vec<_>>()).ok()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Segment {
    Module(Str),
    Resource(Resource),
    Key(Key),
    AnyKey,
}

fn path(pattern: &Pattern) -> Vec<Segment> {
    let modules = pattern.steps.iter().map(|(name, key)| (Segment::Module(name.clone()), key));
    let resource = pattern.resource.iter().map(|(resource, key)| (Segment::Resource(resource.clone()), key));
    modules.chain(resource).flat_map(|(name, key)| [name, key.clone().map_or(Segment::AnyKey, Segment::Key)]).collect()
}

/// A tree of the paths that statements name.
#[derive(Default)]
struct Index {
    statements: Vec<usize>,
    children: BTreeMap<Segment, Index>,
}

impl Index {
    fn insert(&mut self, pattern: &Pattern, statement: usize) {
        let end = path(pattern).into_iter().fold(self, |node, segment| node.children.entry(segment).or_default());
        end.statements.push(statement);
    }

    /// Finds the statements that name this path, something around it or something inside it.
    fn overlapping(&self, path: &[Segment], found: &mut Vec<usize>) {
        found.extend(&self.statements);
        let rest = path.get(1..).unwrap_or_default();
        match path.first() {
            None | Some(Segment::AnyKey) => self.children.values().for_each(|child| child.overlapping(rest, found)),
            Some(segment) => {
                let children = [segment, &Segment::AnyKey].into_iter().filter_map(|next| self.children.get(next));
                children.for_each(|child| child.overlapping(rest, found));
            }
        }
    }
}
