//! The tree of differences between two values.

mod align;
mod blocks;
mod pair;
mod values;

pub use align::common_subsequence;
pub(super) use align::{Link, align, number_alike};
pub(super) use blocks::compare_objects;
pub(super) use values::{compare_typed, compare_untyped};

use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Keep,
    Add,
    Remove,
    Alter,
}

impl Edit {
    /// What happens to a collection, given what happens to one more of its parts.
    fn with(self, part: Edit) -> Edit {
        if part == Edit::Keep || part == self { self } else { Edit::Alter }
    }
}

#[derive(Debug)]
pub(super) struct Diff<'a> {
    pub edit: Edit,
    pub forces_replacement: bool,
    pub shape: Shape<'a>,
}

pub(super) type Members<'a> = Vec<(&'a str, Diff<'a>)>;

#[derive(Debug)]
pub(super) enum Shape<'a> {
    /// A number, a bool or null.
    Scalar(Option<&'a Value>, Option<&'a Value>),
    Text(Option<&'a str>, Option<&'a str>),
    List(Vec<Diff<'a>>),
    Set(Vec<Diff<'a>>),
    Map(Members<'a>),
    Object(Members<'a>),
    Block(Members<'a>, Vec<BlockGroup<'a>>),
    /// One kind of value gives way to another.
    Retyped(Box<[Diff<'a>; 2]>),
    /// With the value that it takes the place of.
    Unknown(Option<Box<Diff<'a>>>),
    Sensitive(Secrecy),
    SensitiveBlock(Secrecy),
    /// An attribute that is never stored.
    WriteOnly,
}

/// All that may be told about a sensitive value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Secrecy {
    pub before: bool,
    pub after: bool,
    /// What happens to the value, marks aside.
    pub content: Edit,
}

/// The nested blocks of one type, each with its label if it has one.
#[derive(Debug)]
pub(super) struct BlockGroup<'a> {
    pub name: &'a str,
    pub blocks: Vec<(Option<&'a str>, Diff<'a>)>,
}
