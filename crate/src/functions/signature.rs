use super::call::{Call, CallError, Outcome};
use crate::value::{Type, Value};

/// A type that can stand in a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Any,
    Bool,
    Number,
    String,
    List(&'static Kind),
    Set(&'static Kind),
    Map(&'static Kind),
}

pub(super) const STRINGS: Kind = Kind::List(&Kind::String);
pub(super) const LIST: Kind = Kind::List(&Kind::Any);
pub(super) const SET: Kind = Kind::Set(&Kind::Any);

impl Kind {
    pub fn ty(self) -> Type {
        match self {
            Kind::Any => Type::Dynamic,
            Kind::Bool => Type::Bool,
            Kind::Number => Type::Number,
            Kind::String => Type::String,
            Kind::List(element) => Type::list(element.ty()),
            Kind::Set(element) => Type::set(element.ty()),
            Kind::Map(element) => Type::map(element.ty()),
        }
    }

    /// Whether a value of this type needs no conversion.
    pub fn covers(self, ty: &Type) -> bool {
        match (self, ty) {
            (Kind::Any, _) | (Kind::Bool, Type::Bool) | (Kind::Number, Type::Number) | (Kind::String, Type::String) => {
                true
            }
            (Kind::List(kind), Type::List(ty))
            | (Kind::Set(kind), Type::Set(ty))
            | (Kind::Map(kind), Type::Map(ty)) => kind.covers(ty),
            _ => false,
        }
    }
}

// What a parameter deals with itself. Without these, the call wrapper refuses a null, answers unknown for an unknown
// or untyped argument, and moves marks from the argument to the result.
pub(super) const NULL: u8 = 1;
pub(super) const UNKNOWN: u8 = 2;
pub(super) const UNTYPED: u8 = 4;
pub(super) const MARKED: u8 = 8;
pub(super) const ANYTHING: u8 = NULL | UNKNOWN | UNTYPED | MARKED;

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub(super) kind: Kind,
    accepts: u8,
}

pub(super) const fn of(name: &'static str, kind: Kind) -> Parameter {
    Parameter { name, kind, accepts: 0 }
}

pub(super) const fn any(name: &'static str) -> Parameter {
    of(name, Kind::Any)
}

pub(super) const fn string(name: &'static str) -> Parameter {
    of(name, Kind::String)
}

pub(super) const fn number(name: &'static str) -> Parameter {
    of(name, Kind::Number)
}

pub(super) const TEXT: &[Parameter] = &[string("str")];

impl Parameter {
    pub(super) const fn or(self, accepts: u8) -> Parameter {
        Parameter { accepts, ..self }
    }

    pub(super) fn accepts(&self, what: u8) -> bool {
        self.accepts & what != 0
    }

    pub fn ty(&self) -> Type {
        self.kind.ty()
    }
}

/// Works out the result's type from arguments that may be unknown, and refuses those of a wrong type.
pub(super) type Typing = fn(&[Value]) -> Result<Type, CallError>;

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    /// If the function is variadic, the last one may be left out or repeated.
    pub parameters: &'static [Parameter],
    pub variadic: bool,
    pub(super) result: Kind,
    pub(super) typing: Option<Typing>,
    /// Whether an unknown result is known not to be null.
    pub(super) never_null: bool,
    pub(super) run: fn(&Call) -> Outcome,
}

pub(super) const fn function(
    name: &'static str,
    parameters: &'static [Parameter],
    result: Kind,
    run: fn(&Call) -> Outcome,
) -> Function {
    Function { name, parameters, variadic: false, result, typing: None, never_null: true, run }
}

/// A function that gives a string.
pub(super) const fn textual(
    name: &'static str,
    parameters: &'static [Parameter],
    run: fn(&Call) -> Outcome,
) -> Function {
    function(name, parameters, Kind::String, run)
}

pub(super) fn same_type(arguments: &[Value]) -> Outcome<Type> {
    Ok(arguments[0].ty())
}

impl Function {
    pub(super) const fn variadic(self) -> Function {
        Function { variadic: true, ..self }
    }

    pub(super) const fn typed(self, typing: Typing) -> Function {
        Function { typing: Some(typing), ..self }
    }

    pub(super) const fn maybe_null(self) -> Function {
        Function { never_null: false, ..self }
    }

    /// The parameters that must be given.
    pub fn required(&self) -> &'static [Parameter] {
        &self.parameters[..self.parameters.len() - usize::from(self.variadic)]
    }

    /// The parameter that takes the argument at this position.
    pub fn parameter(&self, position: usize) -> Option<&'static Parameter> {
        self.parameters.get(position).or(self.parameters.last().filter(|_| self.variadic))
    }

    /// `any` where it depends on the arguments.
    pub fn result_type(&self) -> Type {
        self.result.ty()
    }

    /// `join(separator, lists...)`
    pub fn usage(&self) -> String {
        let names = self.parameters.iter().map(|parameter| parameter.name).collect::<Vec<_>>();
        format!("{}({}{})", self.name, names.join(", "), if self.variadic { "..." } else { "" })
    }
}
