//! How a variable's declaration changed the value that it was given.

use serde::Serialize;
use tsify::Tsify;

use crate::address::Key;
use crate::base::closest;
use crate::config::{Defaults, Variable};
use crate::render::brief;
use crate::syntax::is_identifier;
use crate::value::{AttributeType, Marks, Path, PathStep, Type, Value, convert};

const MOST: usize = 12;
const VALUE_CHARACTERS: usize = 60;

#[derive(Serialize, Tsify)]
pub struct Adjustment {
    #[tsify(type = "\"filled\" | \"nullReplaced\" | \"nullKept\" | \"dropped\" | \"converted\" | \"deduplicated\"")]
    pub kind: &'static str,
    /// From the variable's name on: `pots[0].size`.
    pub path: String,
    /// The part's value afterwards; for a dropped attribute, before.
    pub value: String,
    /// The attribute that a dropped one may be a misspelling of.
    pub meant: Option<String>,
}

pub(super) fn adjustments(variable: &Variable, given: &Value, received: &Value) -> Vec<Adjustment> {
    let marks = if variable.sensitive { Marks::SENSITIVE } else { Marks::NONE };
    let mut walk = Walk { name: &variable.name, path: Vec::new(), marks, found: Vec::new() };
    let has_default = variable.default.as_ref().is_some_and(|(default, _)| !default.is_null());
    if given.is_null() && has_default {
        walk.note(if received.is_null() { "nullKept" } else { "nullReplaced" }, received, None);
    }
    if let Some(constraint) = &variable.constraint {
        walk.value(given, &constraint.ty, &constraint.defaults);
        if matches!(constraint.ty, Type::Set(_))
            && received.size().zip(given.size()).is_some_and(|(kept, all)| kept < all)
        {
            walk.note("deduplicated", received, None);
        }
    }
    walk.found
}

struct Walk<'a> {
    name: &'a str,
    path: Path,
    /// Of all that holds the part at `path`.
    marks: Marks,
    found: Vec<Adjustment>,
}

impl Walk<'_> {
    fn value(&mut self, value: &Value, ty: &Type, defaults: &Defaults) {
        let outer = self.marks;
        self.marks |= value.marks().only(Marks::SENSITIVE);
        match ty {
            _ if value.is_null() || !value.is_known() => {}
            Type::Object(attributes) => self.object(value, attributes, defaults),
            _ if ty.is_primitive() && value.ty() != *ty => {
                convert(value, ty).iter().for_each(|converted| self.note("converted", converted, None));
            }
            _ => {
                for (step, child) in value.children() {
                    let part = match (ty, &step) {
                        _ if self.found.len() >= MOST => break,
                        (Type::Tuple(elements), PathStep::Index(at)) => elements.get(*at),
                        _ => ty.element(),
                    };
                    let inner = defaults.step(&step).1;
                    self.inside(step, |walk| part.into_iter().for_each(|part| walk.value(child, part, inner)));
                }
            }
        }
        self.marks = outer;
    }

    fn object(&mut self, value: &Value, attributes: &[AttributeType], defaults: &Defaults) {
        let names = attributes.iter().map(|attribute| &*attribute.name);
        for (name, dropped) in
            value.entries().unwrap_or_default().iter().filter(|(name, _)| !names.clone().any(|known| *known == **name))
        {
            let meant = closest(name, names.clone().filter(|name| value.get(name).is_none()));
            self.inside(PathStep::Key(name.clone()), |walk| walk.note("dropped", dropped, meant));
        }
        for AttributeType { name, ty, .. } in attributes {
            let step = PathStep::Key(name.clone());
            let (default, inner) = defaults.step(&step);
            self.inside(step, |walk| {
                let given = value.get(name);
                match (given, default) {
                    (None, _) => walk.note("filled", default.unwrap_or(&Value::null(Type::Dynamic)), None),
                    (Some(given), Some(default)) if given.is_null() => walk.note("nullReplaced", default, None),
                    _ => {}
                }
                given.filter(|given| !given.is_null()).or(default).inspect(|part| walk.value(part, ty, inner));
            });
        }
    }

    fn inside(&mut self, step: PathStep, work: impl FnOnce(&mut Self)) {
        self.path.push(step);
        work(self);
        self.path.pop();
    }

    fn note(&mut self, kind: &'static str, value: &Value, meant: Option<&str>) {
        if self.found.len() < MOST {
            let value = brief(&value.clone().marked(self.marks), VALUE_CHARACTERS);
            self.found.push(Adjustment {
                kind,
                path: path_text(self.name, &self.path),
                value,
                meant: meant.map(String::from),
            });
        }
    }
}

pub fn path_text(start: &str, path: &[PathStep]) -> String {
    let steps = path.iter().map(|step| match step {
        PathStep::Key(name) if is_identifier(name) => format!(".{name}"),
        PathStep::Key(name) => Key::Name(name.clone()).to_string(),
        PathStep::Index(at) => Key::Index(*at).to_string(),
    });
    [start.to_string()].into_iter().chain(steps).collect()
}
