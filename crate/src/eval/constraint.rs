//! Type constraints, and the defaults of their optional attributes.

use super::constant;
use crate::base::{Diagnostic, Diagnostics, Message, Span, Str};
use crate::msg;
use crate::syntax::{Call, Expr, ExprKind};
use crate::value::{AttributeType, Mismatch, PathStep, Type, Value, convert};

const KEYWORDS: [&str; 4] = ["string", "number", "bool", "any"];
const CONSTRUCTORS: [&str; 5] = ["list", "set", "map", "object", "tuple"];

#[derive(Debug)]
pub struct Constraint {
    pub ty: Type,
    pub span: Span,
    pub defaults: Defaults,
}

/// Where a type has `optional(type, default)`, in the type's own shape.
#[derive(Debug, Default)]
pub enum Defaults {
    #[default]
    None,
    Elements(Box<Defaults>),
    Tuple(Vec<Defaults>),
    /// For each attribute: its own default, and those inside it.
    Object(Vec<(Str, Option<Value>, Defaults)>),
}

impl Defaults {
    fn is_none(&self) -> bool {
        matches!(self, Defaults::None)
    }

    /// Collections come out as tuples and objects, because their elements may no longer have one type.
    fn apply(&self, value: &Value) -> Value {
        let filled = match (self, value.items(), value.entries()) {
            (Defaults::Object(attributes), _, Some(entries)) => {
                let mut filled = entries.to_vec();
                for (name, default, inner) in attributes {
                    let given = value.get(name).filter(|given| !given.is_null());
                    filled.extend(given.or(default.as_ref()).map(|value| (name.clone(), inner.apply(value))));
                }
                Value::object(filled)
            }
            (Defaults::Elements(inner), _, Some(entries @ [_, ..])) => {
                Value::object(entries.iter().map(|(key, value)| (key.clone(), inner.apply(value))).collect())
            }
            (Defaults::Elements(inner), Some(items @ [_, ..]), _) => {
                Value::tuple(items.iter().map(|item| inner.apply(item)).collect())
            }
            (Defaults::Tuple(inner), Some(items), _) if inner.len() == items.len() => {
                Value::tuple(inner.iter().zip(items).map(|(inner, item)| inner.apply(item)).collect())
            }
            _ => return value.clone(),
        };
        filled.marked(value.marks())
    }

    /// The defaults inside one part of a value, and that part's own default.
    pub fn step(&self, step: &PathStep) -> (Option<&Value>, &Defaults) {
        let found = match (self, step) {
            (Defaults::Elements(inner), _) => Some((None, &**inner)),
            (Defaults::Tuple(inner), PathStep::Index(at)) => inner.get(*at).map(|inner| (None, inner)),
            (Defaults::Object(attributes), PathStep::Key(key)) => {
                attributes.iter().find(|(name, ..)| name == key).map(|(_, default, inner)| (default.as_ref(), inner))
            }
            _ => None,
        };
        found.unwrap_or((None, &Defaults::None))
    }
}

impl Constraint {
    /// Fills in the defaults of optional attributes, then converts.
    pub fn fit(&self, value: &Value) -> Result<Value, Mismatch> {
        convert(&self.defaults.apply(value), &self.ty)
    }

    /// The second argument of `convert`.
    pub(super) fn read_exactly(expr: &Expr, diagnostics: &mut Diagnostics) -> Constraint {
        let (ty, defaults) = read_type(expr, diagnostics);
        Constraint { ty, span: expr.span, defaults }
    }

    /// The `type` of a variable or an output, where a bare `list` or `map` is allowed too.
    pub fn read(expr: &Expr, diagnostics: &mut Diagnostics) -> Option<Constraint> {
        let span = expr.span;
        if let Some(text) = expr.literal_text() {
            diagnostics.push(quoted(text, span));
            return None;
        }
        let errors = diagnostics.errors();
        let (ty, defaults) = match &expr.kind {
            ExprKind::Variable(name) if **name == *"list" => (Type::list(Type::Dynamic), Defaults::None),
            ExprKind::Variable(name) if **name == *"map" => (Type::map(Type::Dynamic), Defaults::None),
            _ => read_type(expr, diagnostics),
        };
        (diagnostics.errors() == errors).then_some(Constraint { ty, span, defaults })
    }
}

fn quoted(text: &str, span: Span) -> Diagnostic {
    let (title, bare) = match text {
        "string" => ("Invalid quoted type constraints", "string"),
        "list" => ("Invalid quoted type constraints", "list(string)"),
        "map" => ("Invalid quoted type constraints", "map(string)"),
        _ => ("Invalid legacy variable type hint", text),
    };
    let detail = msg!("A type is not a string. Write it without quotes: `{bare}`.", bare);
    Diagnostic::error(title, detail).at(span).with_replacement(span, bare)
}

type Typed = (Type, Defaults);

fn read_type(expr: &Expr, diagnostics: &mut Diagnostics) -> Typed {
    let read = match &expr.kind {
        ExprKind::Variable(name) => primitive(name, expr.span).map(|ty| (ty, Defaults::None)),
        ExprKind::Call(call) => constructed(call, expr.span, diagnostics),
        _ => Err(invalid(
            msg!("Write a type here, such as `string`, `list(number)` or `object({ name = string })`."),
            expr.span,
        )),
    };
    diagnostics.ok(read).unwrap_or((Type::Dynamic, Defaults::None))
}

fn primitive(name: &str, span: Span) -> Result<Type, Diagnostic> {
    match name {
        "string" => Ok(Type::String),
        "number" => Ok(Type::Number),
        "bool" => Ok(Type::Bool),
        "any" => Ok(Type::Dynamic),
        _ if CONSTRUCTORS.contains(&name) => Err(wrong_argument(name, span)),
        "int" | "integer" | "float" => Err(no_such_type(name, span).with_replacement(span, "number")),
        "boolean" => Err(no_such_type(name, span).with_replacement(span, "bool")),
        _ => Err(no_such_type(name, span).suggesting(name, span, KEYWORDS)),
    }
}

fn constructed(call: &Call, span: Span, diagnostics: &mut Diagnostics) -> Result<Typed, Diagnostic> {
    let name = &*call.name.text;
    let argument = match (name, &call.arguments[..]) {
        ("optional", _) => {
            let detail = msg!(
                "`optional()` only marks an attribute of an object type. To make a variable optional, give it a `default`."
            );
            return Err(invalid(detail, span));
        }
        _ if KEYWORDS.contains(&name) => return Err(invalid(msg!("Write `{name}` without parentheses.", name), span)),
        _ if !CONSTRUCTORS.contains(&name) => {
            return Err(no_such_type(name, span).suggesting(name, call.name.span, CONSTRUCTORS));
        }
        (_, [argument]) => argument,
        _ => return Err(wrong_argument(name, span)),
    };
    match (name, &argument.kind) {
        ("object", ExprKind::Object(items)) => Ok(object(items, diagnostics)),
        ("tuple", ExprKind::Tuple(items)) => {
            let (types, inner): (Vec<_>, Vec<_>) = items.iter().map(|item| read_type(item, diagnostics)).unzip();
            let defaults = if inner.iter().all(Defaults::is_none) { Defaults::None } else { Defaults::Tuple(inner) };
            Ok((Type::Tuple(types.into()), defaults))
        }
        ("object" | "tuple", _) => Err(wrong_argument(name, argument.span)),
        _ => {
            let (element, inner) = read_type(argument, diagnostics);
            let ty = match name {
                "list" => Type::list(element),
                "set" => Type::set(element),
                _ => Type::map(element),
            };
            Ok((ty, if inner.is_none() { inner } else { Defaults::Elements(Box::new(inner)) }))
        }
    }
}

fn object(items: &[(Expr, Expr)], diagnostics: &mut Diagnostics) -> Typed {
    let mut attributes = Vec::new();
    let mut defaults = Vec::new();
    for (key, value) in items {
        // A bare name takes as much room in the source as its text; a quoted one takes more.
        let Some(name) =
            key.literal_text().filter(|name| name.len() == key.span.range().len() || is_in_json(key, value))
        else {
            diagnostics.push(invalid(msg!("Write an attribute's name bare, without quotes or parentheses."), key.span));
            continue;
        };
        let optional = match &value.kind {
            ExprKind::Call(call) if *call.name.text == *"optional" => Some(&call.arguments[..]),
            _ => None,
        };
        let (written, default) = match optional {
            None => (value, None),
            Some([ty]) => (ty, None),
            Some([ty, default]) => (ty, Some(default)),
            Some(_) => {
                let detail = msg!("`optional()` takes a type and, if you like, a default: `optional(number, 8)`.");
                diagnostics.push(invalid(detail, value.span));
                continue;
            }
        };
        let (ty, inner) = read_type(written, diagnostics);
        let default = default.and_then(|default| optional_default(default, &ty, diagnostics));
        if default.is_some() || !inner.is_none() {
            defaults.push((name.clone(), default, inner));
        }
        attributes.push((AttributeType { name: name.clone(), ty, optional: optional.is_some() }, key.span));
    }
    attributes.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name));
    for pair in attributes.windows(2).filter(|pair| pair[0].0.name == pair[1].0.name) {
        diagnostics.push(invalid(msg!("This type names `{name}` twice.", name = pair[1].0.name), pair[1].1));
    }
    let ty = Type::Object(attributes.into_iter().map(|(attribute, _)| attribute).collect::<Vec<_>>().into());
    (ty, if defaults.is_empty() { Defaults::None } else { Defaults::Object(defaults) })
}

/// Parts of an expression that was written in a JSON string may all have that string's span.
fn is_in_json(key: &Expr, value: &Expr) -> bool {
    key.span == value.span
}

fn optional_default(expr: &Expr, ty: &Type, diagnostics: &mut Diagnostics) -> Option<Value> {
    let converted = convert(&constant(expr, None, diagnostics), ty).map_err(|mismatch| {
        let detail = msg!("This default does not fit the type `{ty}`.", ty = ty.brief()).then(mismatch.message());
        Diagnostic::error("Invalid default value for optional attribute", detail).at(expr.span)
    });
    diagnostics.ok(converted)
}

fn wrong_argument(name: &str, span: Span) -> Diagnostic {
    let example = match name {
        "object" => "object({ name = string })".into(),
        "tuple" => "tuple([string, number])".into(),
        _ => format!("{name}(string)"),
    };
    invalid(msg!("`{name}` must say what it holds, like this: `{example}`.", name, example), span)
}

fn no_such_type(name: &str, span: Span) -> Diagnostic {
    let detail = msg!(
        "There is no type `{name}`. The types are `string`, `number`, `bool`, `any`, `list()`, `set()`, `map()`, `object()` and `tuple()`.",
        name
    );
    invalid(detail, span)
}

fn invalid(detail: Message, span: Span) -> Diagnostic {
    Diagnostic::error("Invalid type specification", detail).at(span)
}
