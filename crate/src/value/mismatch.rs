//! Why a value does not fit a type, in words.

use std::fmt::Write;

use super::{Path, PathStep, Quoted, Type};
use crate::base::{Message, Str};
use crate::msg;

/// Boxed, so that a `Result` that may hold one stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch(Box<Fields>);

#[derive(Clone, Debug, PartialEq)]
struct Fields {
    /// The way to the part that does not fit.
    path: Path,
    reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    WrongType {
        found: Type,
        wanted: Type,
    },
    /// The text is absent when it is sensitive.
    NotANumber(Option<Str>),
    NotABool(Option<Str>),
    NumberOutOfRange,
    MissingAttribute(Str),
    WrongLength {
        found: usize,
        wanted: usize,
    },
    MixedElements,
}

impl From<Reason> for Mismatch {
    fn from(reason: Reason) -> Self {
        Mismatch(Box::new(Fields { path: Vec::new(), reason }))
    }
}

impl Mismatch {
    pub fn reason(&self) -> &Reason {
        &self.0.reason
    }

    pub fn inside(mut self, step: PathStep) -> Mismatch {
        self.0.path.insert(0, step);
        self
    }

    /// Leaves out the text that did not convert.
    pub(super) fn redacted(mut self) -> Mismatch {
        if let Reason::NotANumber(text) | Reason::NotABool(text) = &mut self.0.reason {
            *text = None;
        }
        self
    }

    /// Whole sentences that say where and why.
    pub fn message(&self) -> Message {
        let reason = self.0.reason.message();
        if self.0.path.is_empty() {
            return reason;
        }
        let mut path = String::new();
        for step in &self.0.path {
            let _ = match step {
                PathStep::Index(index) => write!(path, "[{index}]"),
                PathStep::Key(key) => write!(path, "[{}]", Quoted(key)),
            };
        }
        msg!("The part at `{path}` does not fit.", path).then(reason)
    }
}

impl Reason {
    fn message(&self) -> Message {
        match self {
            Reason::WrongType { found, wanted } => {
                let stated = msg!(
                    "The type must be `{wanted}`, but it is `{found}`.",
                    wanted = wanted.brief(),
                    found = found.brief()
                );
                match advice(found, wanted) {
                    Some(advice) => stated.then(advice),
                    None => stated,
                }
            }
            Reason::NotANumber(Some(text)) => {
                msg!("A number is needed, and the string `{text}` does not spell one.", text = excerpt(text))
            }
            Reason::NotANumber(None) => msg!("A number is needed, and this string does not spell one."),
            Reason::NotABool(Some(text)) => msg!(
                "A bool is needed. Of strings, only `\"true\"` and `\"false\"`, in lower case, convert to one; `{text}` does not.",
                text = excerpt(text)
            ),
            Reason::NotABool(None) => {
                msg!("A bool is needed. Of strings, only `\"true\"` and `\"false\"`, in lower case, convert to one.")
            }
            Reason::NumberOutOfRange => msg!(
                "The playground handles numbers with an exponent of up to {limit}.",
                limit = crate::base::limits::EXPONENT
            ),
            Reason::MissingAttribute(name) => msg!("The attribute `{name}` is required, but missing.", name),
            Reason::WrongLength { found, wanted } => {
                msg!("The length of the tuple must be {wanted}, but it is {found}.", wanted, found)
            }
            Reason::MixedElements => {
                msg!("All the elements of a list, set or map must have one type, and no type fits all of these.")
            }
        }
    }
}

fn advice(found: &Type, wanted: &Type) -> Option<Message> {
    let is_sequence = |ty: &Type| matches!(ty, Type::List(_) | Type::Set(_) | Type::Tuple(_));
    Some(match (found, wanted) {
        (Type::Number, Type::Bool) => msg!("A number never counts as true or false: compare it, as in `n > 0`."),
        (Type::Bool, Type::Number) => msg!("A bool never counts as a number: write `flag ? 1 : 0`."),
        (_, Type::List(_) | Type::Set(_)) if found.is_primitive() => {
            msg!("For a single item, put brackets around it: `[item]`.")
        }
        (Type::Map(_) | Type::Object(_), Type::List(_) | Type::Set(_)) => {
            msg!("`keys(...)` and `values(...)` make a list from a map.")
        }
        (_, Type::String) if is_sequence(found) => {
            msg!("Pick one element, as in `list[0]`, or put them all together with `join(\", \", list)`.")
        }
        (Type::Map(_) | Type::Object(_), Type::String) => {
            msg!("Pick one attribute, as in `object.name`, or write them all out with `jsonencode(object)`.")
        }
        (_, Type::Map(_)) if is_sequence(found) => {
            msg!("A map needs a key for each element: `{ for item in list : item => item }`.")
        }
        _ => return None,
    })
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", Quoted(&text[..end])),
        None => Quoted(text).to_string(),
    }
}

impl Type {
    /// As a constraint is written, without the insides of a tuple or object that is too long to read in a sentence.
    pub fn brief(&self) -> String {
        match self {
            Type::List(element) => format!("list({})", element.brief()),
            Type::Set(element) => format!("set({})", element.brief()),
            Type::Map(element) => format!("map({})", element.brief()),
            Type::Tuple(elements) if elements.len() > 4 || !elements.iter().all(Type::is_flat) => "tuple".into(),
            Type::Object(attributes) if attributes.len() > 3 || !attributes.iter().all(|each| each.ty.is_flat()) => {
                "object".into()
            }
            _ => self.to_string(),
        }
    }

    fn is_flat(&self) -> bool {
        self.element().map_or(self.is_primitive() || *self == Type::Dynamic, Type::is_flat)
    }
}
