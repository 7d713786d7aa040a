use std::cmp::Ordering;

use unicode_segmentation::UnicodeSegmentation;

use super::{Data, Number, Type, Value};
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

    pub fn length_bounds(&self) -> (usize, Option<usize>) {
        match &self.ty {
            Type::Tuple(elements) => (elements.len(), Some(elements.len())),
            Type::Object(attributes) => (attributes.len(), Some(attributes.len())),
            _ => (self.min_length, self.max_length),
        }
    }

    /// Whether it can't turn out to be the known value `other`.
    pub(super) fn rules_out(&self, other: &Value) -> bool {
        let beyond = |bound: &Option<Bound>, number: &Number, side: Ordering| {
            bound.as_ref().is_some_and(|bound| match number.compare(&bound.number) {
                Ordering::Equal => !bound.inclusive,
                order => order == side,
            })
        };
        match other.data() {
            Data::Null(_) => self.not_null,
            _ if !other.ty().conforms_to(&self.ty) => true,
            Data::String(text) => self.prefix.as_ref().is_some_and(|prefix| !text.starts_with(&**prefix)),
            Data::Number(number) => {
                beyond(&self.lower, number, Ordering::Less) || beyond(&self.upper, number, Ordering::Greater)
            }
            _ => {
                let (min, max) = other.length_bounds();
                max.is_some_and(|max| max < self.min_length) || self.max_length.is_some_and(|own| own < min)
            }
        }
    }

    /// The value itself, when the facts leave only one number or one shape of collection.
    pub(super) fn pinned_down(&self) -> Option<Value> {
        if !self.not_null {
            return None;
        }
        if let (Some(lower), Some(upper)) = (&self.lower, &self.upper) {
            return (lower == upper && lower.inclusive).then(|| Value::number(lower.number.clone()));
        }
        let length = self.max_length.filter(|max| *max == self.min_length)?;
        let element = self.ty.element()?.clone();
        let unknowns = || vec![Value::unknown(element.clone()); length];
        match self.ty {
            Type::List(_) => Some(Value::list(element.clone(), unknowns())),
            Type::Set(_) if length <= 1 => Some(Value::set(element.clone(), unknowns())),
            Type::Map(_) if length == 0 => Some(Value::map(element, Vec::new())),
            _ => None,
        }
    }
}

impl Value {
    /// An unknown string that is not null and starts with `text`.
    pub fn unknown_starting_with(text: &str) -> Value {
        const LONGEST_PREFIX: usize = 128;
        let normal = Value::string(&text[..text.floor_char_boundary(LONGEST_PREFIX)]);
        let text = normal.as_str().map_or("", |text| text);
        // What follows may be an accent that merges with the last letter, but nothing merges with punctuation.
        let prefix = match text.grapheme_indices(true).next_back() {
            Some((at, last)) if last.len() > 1 || !"-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'".contains(last) => &text[..at],
            _ => text,
        };
        let prefix = (!prefix.is_empty()).then(|| prefix.into());
        Value::refined(Unknown { not_null: true, prefix, ..Unknown::of(Type::String) })
    }

    /// The least and the most that a number may turn out to be.
    pub fn number_bounds(&self) -> (Option<Bound>, Option<Bound>) {
        let exact = self.as_number().map(|number| Bound { number: number.clone(), inclusive: true });
        self.as_unknown().map_or((exact.clone(), exact), |facts| (facts.lower.clone(), facts.upper.clone()))
    }
}
