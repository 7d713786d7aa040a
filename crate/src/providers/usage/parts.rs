//! The parts of objects that a configuration reads, and what it does with each.

use std::rc::Rc;

use crate::base::Str;

/// Deeper reads are not followed.
const DEPTH: usize = 12;
/// Nor are more names read from one part.
const MOST_FIELDS: usize = 500;

const LONGEST_LIST: usize = 128;

pub type UsageId = usize;

/// What a value must be for its use to make sense.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Need {
    #[default]
    Text,
    Number,
    Bool,
    Network,
    Json,
    Base64,
    Set,
    /// A list of at most one item.
    One,
}

/// How one part of an object is used.
#[derive(Debug, Default)]
pub struct Usage {
    pub fields: Vec<(Str, UsageId)>,
    /// Present if it is indexed or iterated over.
    pub element: Option<UsageId>,
    /// The highest index that is written as a number.
    pub last_index: usize,
    pub need: Need,
    /// What it decodes to, if it is JSON or Base64.
    pub decoded: Option<UsageId>,
    depth: usize,
}

#[derive(Debug, Default)]
pub struct Usages(Vec<Usage>);

impl Usages {
    /// A whole object.
    pub fn add_root(&mut self) -> UsageId {
        self.add(0)
    }

    fn add(&mut self, depth: usize) -> UsageId {
        self.0.push(Usage { depth, ..Usage::default() });
        self.0.len() - 1
    }

    pub fn find_field(&self, of: UsageId, name: &str) -> Option<UsageId> {
        self[of].fields.iter().find(|(known, _)| **known == *name).map(|(_, field)| *field)
    }

    pub fn read_field(&mut self, of: UsageId, name: &Str) -> Option<UsageId> {
        self.find_field(of, name).or_else(|| {
            let field = (self[of].fields.len() < MOST_FIELDS).then(|| self.add_below(of))??;
            self.0[of].fields.push((name.clone(), field));
            Some(field)
        })
    }

    /// A splat treats a whole object as a list of one, so such an object is its own element.
    pub fn read_element(&mut self, of: UsageId, index: usize) -> Option<UsageId> {
        if self[of].depth == 0 {
            return Some(of);
        }
        self.0[of].last_index = self[of].last_index.max(index);
        self.0[of].element = self[of].element.or_else(|| self.add_below(of));
        self[of].element
    }

    pub fn read_decoded(&mut self, of: UsageId, encoding: Need) -> Option<UsageId> {
        self.0[of].need = encoding;
        self.0[of].decoded = self[of].decoded.or_else(|| self.add_below(of));
        self[of].decoded
    }

    pub fn require(&mut self, of: UsageId, need: Need) {
        self.0[of].need = need;
    }

    fn add_below(&mut self, parent: UsageId) -> Option<UsageId> {
        let depth = self[parent].depth + 1;
        (depth <= DEPTH).then(|| self.add(depth))
    }
}

impl std::ops::Index<UsageId> for Usages {
    type Output = Usage;

    fn index(&self, id: UsageId) -> &Usage {
        &self.0[id]
    }
}

/// How one part is used, once the survey is over.
#[derive(Clone)]
pub struct Use {
    pub all: Rc<Usages>,
    pub id: UsageId,
}

impl Use {
    pub fn field(&self, name: &str) -> Option<Use> {
        self.other(self.all.find_field(self.id, name))
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Str, Use)> {
        self.all[self.id].fields.iter().map(|(name, id)| (name, Use { all: self.all.clone(), id: *id }))
    }

    pub fn element(&self) -> Option<Use> {
        self.other(self.all[self.id].element)
    }

    pub fn decoded(&self) -> Option<Use> {
        self.other(self.all[self.id].decoded)
    }

    pub fn need(&self) -> Need {
        self.all[self.id].need
    }

    /// How long a list must be for the indexes that are written as numbers, within reason, and else `usual`.
    pub fn length(&self, usual: usize) -> usize {
        if self.need() == Need::One {
            1
        } else {
            self.all[self.id].last_index.saturating_add(1).clamp(usual, LONGEST_LIST)
        }
    }

    fn other(&self, id: Option<UsageId>) -> Option<Use> {
        Some(Use { all: self.all.clone(), id: id? })
    }
}
