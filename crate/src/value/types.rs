use std::rc::Rc;

use crate::base::Str;

/// Its pointers are thin, so that it moves in two registers.
#[derive(Clone, Debug, Eq)]
pub enum Type {
    /// `any` in a constraint; in a value, a type that is not known.
    Dynamic,
    Bool,
    Number,
    String,
    List(Rc<Type>),
    Set(Rc<Type>),
    Map(Rc<Type>),
    Tuple(Rc<Vec<Type>>),
    /// Sorted by name.
    Object(Rc<Vec<AttributeType>>),
}

/// Types that share their memory are equal at once, however large they are.
impl PartialEq for Type {
    fn eq(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::List(a), Type::List(b)) | (Type::Set(a), Type::Set(b)) | (Type::Map(a), Type::Map(b)) => a == b,
            (Type::Tuple(a), Type::Tuple(b)) => Rc::ptr_eq(a, b) || a == b,
            (Type::Object(a), Type::Object(b)) => Rc::ptr_eq(a, b) || a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttributeType {
    pub name: Str,
    pub ty: Type,
    /// Only in constraints, never in the type of a value.
    pub optional: bool,
}

impl Type {
    pub fn list(element: Type) -> Type {
        Type::List(Rc::new(element))
    }

    pub fn set(element: Type) -> Type {
        Type::Set(Rc::new(element))
    }

    pub fn map(element: Type) -> Type {
        Type::Map(Rc::new(element))
    }

    pub fn object(attributes: Vec<(Str, Type)>) -> Type {
        let sorted = super::model::sorted_by_key(attributes);
        Type::Object(
            sorted.into_iter().map(|(name, ty)| AttributeType { name, ty, optional: false }).collect::<Vec<_>>().into(),
        )
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Type::Bool | Type::Number | Type::String)
    }

    /// The element type of a list, set or map.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::List(element) | Type::Set(element) | Type::Map(element) => Some(element),
            _ => None,
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&AttributeType> {
        let Type::Object(attributes) = self else { return None };
        attributes.binary_search_by(|attribute| (*attribute.name).cmp(name)).ok().map(|at| &attributes[at])
    }

    pub fn has_dynamic(&self) -> bool {
        match self {
            Type::Dynamic => true,
            Type::Bool | Type::Number | Type::String => false,
            Type::List(element) | Type::Set(element) | Type::Map(element) => element.has_dynamic(),
            Type::Tuple(elements) => elements.iter().any(Type::has_dynamic),
            Type::Object(attributes) => attributes.iter().any(|attribute| attribute.ty.has_dynamic()),
        }
    }

    /// The name that annotations use: `list of string`, `object`.
    pub fn friendly_name(&self) -> String {
        match self {
            Type::Dynamic => "dynamic".into(),
            Type::Bool => "bool".into(),
            Type::Number => "number".into(),
            Type::String => "string".into(),
            Type::List(element) => format!("list of {}", element.friendly_name()),
            Type::Set(element) => format!("set of {}", element.friendly_name()),
            Type::Map(element) => format!("map of {}", element.friendly_name()),
            Type::Tuple(_) => "tuple".into(),
            Type::Object(_) => "object".into(),
        }
    }
}

/// As a constraint is written: `list(object({ name = string }))`.
impl std::fmt::Display for Type {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Type::Dynamic => out.write_str("any"),
            Type::Bool | Type::Number | Type::String => out.write_str(&self.friendly_name()),
            Type::List(element) => write!(out, "list({element})"),
            Type::Set(element) => write!(out, "set({element})"),
            Type::Map(element) => write!(out, "map({element})"),
            Type::Tuple(elements) => {
                write!(out, "tuple([{}])", elements.iter().map(Type::to_string).collect::<Vec<_>>().join(", "))
            }
            Type::Object(attributes) if attributes.is_empty() => out.write_str("object({})"),
            Type::Object(attributes) => {
                let written = attributes.iter().map(|AttributeType { name, ty, optional }| match optional {
                    true => format!("{name} = optional({ty})"),
                    false => format!("{name} = {ty}"),
                });
                write!(out, "object({{ {} }})", written.collect::<Vec<_>>().join(", "))
            }
        }
    }
}
