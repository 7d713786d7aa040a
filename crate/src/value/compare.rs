//! The language's `==`, lengths and sizes.

use super::summary::Summary;
use super::{Bound, Data, Type, Unknown, Value};
use crate::base::{Diagnostic, limits};
use crate::msg;

impl Value {
    /// Unknown while the answer depends on something unknown. Values of different types are never equal.
    pub fn equals(&self, other: &Value) -> Value {
        let answer = equal(self, other).map_or_else(|| Value::unknown_not_null(Type::Bool), Value::bool);
        answer.marked(self.deep_marks() | other.deep_marks())
    }

    /// How many elements or attributes a collection has, or what is known about that. It keeps the collection's marks.
    pub fn length(&self) -> Value {
        let (min, max) = self.length_bounds();
        let length = match max {
            Some(max) if max == min => Value::number(min),
            _ => {
                let bound = |length: usize| Bound { number: length.into(), inclusive: true };
                let upper = max.map_or(Bound { number: i64::MAX.into(), inclusive: true }, bound);
                Value::refined(Unknown {
                    not_null: true,
                    lower: Some(bound(min)),
                    upper: Some(upper),
                    ..Unknown::of(Type::Number)
                })
            }
        };
        length.marked(self.marks())
    }

    /// The least and the most elements that a collection may turn out to have.
    pub fn length_bounds(&self) -> (usize, Option<usize>) {
        match self.data() {
            Data::Unknown(facts) => facts.length_bounds(),
            // Unknown elements may turn out to be equal to others.
            Data::Set(items) if !self.is_wholly_known() => (1, Some(items.len())),
            _ => (self.size().unwrap_or(0), self.size()),
        }
    }

    /// Whether it is certain not to be null.
    pub fn is_never_null(&self) -> bool {
        self.as_unknown().map_or(!self.is_null(), |facts| facts.not_null)
    }

    pub fn unknown_as_null(&self) -> Value {
        match self.data() {
            Data::Unknown(facts) => Value::null(facts.ty.clone()).marked(self.marks()),
            _ if self.is_wholly_known() => self.clone(),
            _ => self.map_children(&mut |_, child| child.unknown_as_null()),
        }
    }

    /// As a plan holds it: zero has no sign there. Nothing if it holds an infinity.
    pub fn as_planned(&self) -> Option<Value> {
        if !self.summary().has_special_number {
            return Some(self.clone());
        }
        if let Some(number) = self.as_number() {
            return (!number.is_infinite()).then(|| Value::number(0i64).marked(self.marks()));
        }
        let mut is_finite = true;
        let stored = self.map_children(&mut |_, child| {
            let stored = child.as_planned();
            is_finite &= stored.is_some();
            stored.unwrap_or_else(|| child.clone())
        });
        is_finite.then_some(stored)
    }
}

fn equal(a: &Value, b: &Value) -> Option<bool> {
    match (a.data(), b.data()) {
        (Data::Unknown(_), Data::Unknown(_)) => None,
        (Data::Unknown(facts), _) => facts.rules_out(b).then_some(false),
        (_, Data::Unknown(facts)) => facts.rules_out(a).then_some(false),
        (Data::Null(_), _) | (_, Data::Null(_)) => Some(a.is_null() && b.is_null()),
        _ if a.size().is_none() => Some(a.data() == b.data()),
        _ if a.summary().has_unknown_type || b.summary().has_unknown_type => {
            (!a.ty().conforms_to(&b.ty()) && !b.ty().conforms_to(&a.ty())).then_some(false)
        }
        _ if a.ty() != b.ty() => Some(false),
        // For Terraform, an element that is only partly unknown equals none of the other set's.
        (Data::Set(left), Data::Set(right)) if !a.is_wholly_known() || !b.is_wholly_known() => {
            (left.iter().all(Value::is_known) && right.iter().all(Value::is_known)).then_some(false)
        }
        _ if a.size() != b.size() => Some(false),
        (Data::Map(a) | Data::Object(a), Data::Map(b) | Data::Object(b)) => {
            let mut answer = Some(true);
            for ((a_key, a), (b_key, b)) in a.iter().zip(b.iter()) {
                match if a_key == b_key { equal(a, b) } else { Some(false) } {
                    Some(true) => {}
                    Some(false) => return Some(false),
                    None => answer = None,
                }
            }
            answer
        }
        // The first pair that is not plainly equal decides, even when a later pair differs.
        _ => a
            .items()?
            .iter()
            .zip(b.items()?)
            .map(|(a, b)| equal(a, b))
            .find(|pair| *pair != Some(true))
            .unwrap_or(Some(true)),
    }
}

/// Refuses a value too large or too deep to compare and print quickly.
pub fn check_size(value: &Value) -> Result<(), Diagnostic> {
    let summary = Summary::with_type(value);
    let detail = match value.data() {
        Data::String(text) if text.len() > limits::STRING_BYTES => return Err(string_too_long()),
        Data::Number(number) if number.is_out_of_range() => {
            msg!("The playground handles numbers with an exponent of up to {limit}.", limit = limits::EXPONENT)
        }
        _ if usize::from(summary.depth) > limits::VALUE_DEPTH => {
            msg!("This value has collections nested more than {limit} deep.", limit = limits::VALUE_DEPTH)
        }
        _ if value.weight() > limits::VALUE_WEIGHT || summary.type_weight as usize > limits::TYPE_WEIGHT => {
            msg!("This value holds more than {limit} elements in all.", limit = limits::VALUE_WEIGHT)
        }
        _ => return Ok(()),
    };
    Err(limits::exceeded(detail))
}

pub fn string_too_long() -> Diagnostic {
    limits::exceeded(msg!("This string would be longer than {limit} bytes.", limit = limits::STRING_BYTES))
}
