//! The catalogue's templates, such as `arn:aws:ec2:{region}:123456789012:vpc/{id}`.

use super::tidy::zero;
use crate::providers::Context;
use crate::providers::catalogue::Entry;
use crate::providers::chance::Chance;
use crate::value::{Type, Value, convert};

/// The templates of one block, which may also name the attributes of the blocks around it.
#[derive(Clone, Copy)]
pub struct Templates<'a> {
    pub entry: &'a Entry,
    pub object: &'a Value,
    pub prior: Option<&'a Value>,
    pub outer: Option<&'a Templates<'a>>,
    pub seed: u64,
    pub context: &'a Context<'a>,
}

impl Templates<'_> {
    /// Each attribute has a chance of its own, so asking twice gives one answer.
    pub fn attribute(&self, name: &str) -> Option<Value> {
        let (Some(planned), Some(entry)) = (self.object.get(name), self.entry.child(name)) else {
            return self.outer?.attribute(name);
        };
        if planned.is_known() {
            return Some(if planned.is_wholly_known() { planned.clone() } else { zeroed(planned) });
        }
        let ty = planned.ty();
        let made = entry.template.and_then(|template| {
            let text = self.render(template, name);
            convert(&if ty.is_primitive() { text } else { Value::tuple(vec![text]) }, &ty).ok()
        });
        Some(made.unwrap_or_else(|| zero(&ty)))
    }

    fn render(&self, template: &str, own_name: &str) -> Value {
        let mut chance = Chance::from_text(self.seed, own_name);
        let mut text = String::new();
        for (position, piece) in template.split(['{', '}']).enumerate() {
            text.push_str(&if position % 2 == 0 { piece.into() } else { self.hole(piece, own_name, &mut chance) });
        }
        Value::string(&text)
    }

    fn hole(&self, hole: &str, own_name: &str, chance: &mut Chance) -> String {
        let named = |name| text_of(self.attribute(name).as_ref());
        let (main, fallback) = hole.split_once('|').unwrap_or((hole, ""));
        let (kind, argument) = main.split_once([':', '=']).unwrap_or((main, ""));
        let count = argument.parse().unwrap_or(0);
        let text = match (kind, argument.split_once('?')) {
            ("hex", _) => chance.hex(count),
            ("digits", _) => chance.text(b"123456789", count),
            ("letters", _) => chance.text(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", count),
            ("byte", _) => (4 + chance.next() % 250).to_string(),
            ("uuid", _) => chance.uuid(),
            ("dashed", _) => named(argument).replace('.', "-"),
            ("setting", _) => text_of(Some(&setting(hole, self.context))),
            ("next", _) => {
                (text_of(self.prior.and_then(|prior| prior.get(own_name))).parse().unwrap_or(0u32) + 1).to_string()
            }
            (name, Some((value, then))) => if named(name) == value { then } else { "" }.into(),
            (name, None) => named(name),
        };
        if text.is_empty() { fallback.into() } else { text }
    }
}

/// `{setting:region|eu-west-1}`: the provider block's argument, or else the fallback.
pub fn setting(hole: &str, context: &Context) -> Value {
    let hole = hole.trim_matches(['{', '}']).trim_start_matches("setting:");
    let (name, fallback) = hole.split_once('|').unwrap_or((hole, ""));
    let given = context.settings.and_then(|settings| convert(&settings.get(name)?.unmarked_deep(), &Type::String).ok());
    given.filter(|given| !given.is_null()).unwrap_or_else(|| Value::string(fallback))
}

fn text_of(value: Option<&Value>) -> String {
    let text = value.and_then(|value| convert(value, &Type::String).ok());
    text.and_then(|text| text.as_str().map(|text| text.to_string())).unwrap_or_default()
}

fn zeroed(value: &Value) -> Value {
    if value.is_known() { value.map_children(&mut |_, child| zeroed(child)) } else { zero(&value.ty()) }
}
