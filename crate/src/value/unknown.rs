use super::{Number, Type};
use crate::base::Str;

/// A value that only apply will tell, and what is already known about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub ty: Type,
    pub not_null: bool,
    /// How a string starts.
    pub prefix: Option<Str>,
    /// Bounds of a number.
    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
    /// Bounds of a list's, set's or map's length.
    pub min_length: usize,
    pub max_length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub number: Number,
    pub inclusive: bool,
}

impl Unknown {
    pub fn of(ty: Type) -> Self {
        Unknown { ty, not_null: false, prefix: None, lower: None, upper: None, min_length: 0, max_length: None }
    }
}
