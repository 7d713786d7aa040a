//! Facts about all the depths of a collection, worked out as it is built.

use super::{Data, Marks, Type, Value};
use crate::base::limits;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub has_unknown: bool,
    /// Whether the type of some unknown has `any` in it.
    pub has_unknown_type: bool,
    /// Negative zero or an infinity.
    pub has_special_number: bool,
    pub marks: Marks,
    pub depth: u16,
    pub weight: u32,
    /// A null, an unknown or an empty collection weighs nothing, but its type could double at every step.
    pub type_weight: u32,
}

impl Summary {
    pub fn include(&mut self, child: &Value) {
        let inner = Summary::with_type(child);
        self.has_unknown |= inner.has_unknown;
        self.has_unknown_type |= inner.has_unknown_type;
        self.has_special_number |= inner.has_special_number;
        self.marks = self.marks | inner.marks | child.marks();
        self.depth = self.depth.max(inner.depth.saturating_add(1));
        self.weight = self.weight.saturating_add(inner.weight).saturating_add(1);
        self.type_weight = self.type_weight.saturating_add(inner.type_weight);
    }

    /// For a value that has nothing inside, this measures its type.
    #[inline(always)]
    pub fn with_type(value: &Value) -> Summary {
        let mut summary = value.summary();
        match value.data() {
            Data::Null(ty) => summary.measure(ty, 0),
            Data::Unknown(facts) => summary.measure(&facts.ty, 0),
            Data::List(_) | Data::Set(_) | Data::Map(_) if value.size() == Some(0) => summary.measure(&value.ty(), 0),
            _ => {}
        }
        summary
    }

    fn measure(&mut self, ty: &Type, depth: u16) {
        self.depth = self.depth.max(depth);
        self.type_weight += u32::from(depth > 0);
        match ty {
            _ if self.type_weight as usize > limits::TYPE_WEIGHT => {}
            Type::Dynamic => self.has_unknown_type = self.has_unknown,
            Type::Bool | Type::Number | Type::String => {}
            Type::List(element) | Type::Set(element) | Type::Map(element) => self.measure(element, depth + 1),
            Type::Tuple(elements) => elements.iter().for_each(|element| self.measure(element, depth + 1)),
            Type::Object(attributes) => attributes.iter().for_each(|attribute| self.measure(&attribute.ty, depth + 1)),
        }
    }
}
