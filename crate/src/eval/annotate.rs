//! The `var.x is ...` lines under an error.

use std::fmt::Write;

use super::Evaluator;
use super::access::static_step;
use crate::address::free_traversals;
use crate::base::{Annotation, Span, Str};
use crate::syntax::{Expr, ExprKind, Step, StepKind};
use crate::value::{Data, Marks, Quoted, Type, Unknown, Value};

/// What an error is about. Unknown, sensitive and ephemeral values are described as such only when they are the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Other,
    Unknown,
    Sensitive,
    Ephemeral,
}

impl Evaluator<'_> {
    pub fn annotations(&self, expr: &Expr) -> Vec<Annotation> {
        self.annotations_for(expr, Cause::Other)
    }

    pub fn annotations_for(&self, expr: &Expr, cause: Cause) -> Vec<Annotation> {
        self.annotations_within(expr, expr.span, cause)
    }

    /// For the references in `expr` that start within `part`.
    pub(super) fn annotations_within(&self, expr: &Expr, part: Span, cause: Cause) -> Vec<Annotation> {
        let mut found = Vec::new();
        if !self.quiet {
            free_traversals(expr, &mut |root, span, steps| {
                if (part == expr.span || part.contains(span)) && self.budget.spend(1).is_ok() {
                    found.extend(self.annotation(root, span, steps, cause));
                }
            });
        }
        found.sort_by(|a, b| a.traversal.cmp(&b.traversal));
        found.dedup();
        found
    }

    /// Describes the longest leading part of the traversal that has a value.
    fn annotation(&self, root: &Str, span: Span, steps: &[Step], cause: Cause) -> Option<Annotation> {
        let (mut value, mut taken) = self.start(root, span, steps).ok()?;
        while let Some(Ok(next)) = steps.get(taken).map(|step| static_step(&value, step)) {
            value = next;
            taken += 1;
        }
        if taken == 0 {
            return None;
        }
        let mut traversal = root.to_string();
        for step in &steps[..taken] {
            let _ = match &step.kind {
                StepKind::Attribute(name) => write!(traversal, ".{name}"),
                StepKind::Index(Expr { kind: ExprKind::Literal(key), .. }) => write!(traversal, "[{}]", compact(key)),
                _ => Ok(()),
            };
        }
        Some(Annotation { traversal, statement: statement(&value, cause)? })
    }
}

fn statement(value: &Value, cause: Cause) -> Option<String> {
    let only_for = |wanted: Cause, text: &str| (cause == wanted).then(|| text.to_string());
    match (value.is_sensitive(), value.marks().has(Marks::EPHEMERAL), value.as_unknown()) {
        (true, true, _) => None,
        (true, false, _) => only_for(Cause::Sensitive, "has a sensitive value"),
        (false, true, _) => only_for(Cause::Ephemeral, "has an ephemeral value"),
        (_, _, Some(facts)) if facts.ty == Type::Dynamic => only_for(Cause::Unknown, "will be known only after apply"),
        (_, _, Some(facts)) if cause == Cause::Unknown => {
            Some(format!("is a {}{}, known only after apply", facts.ty.friendly_name(), length_facts(facts)))
        }
        (_, _, Some(facts)) => Some(format!("is a {}", facts.ty.friendly_name())),
        (_, _, None) => Some(format!("is {}", compact(value))),
    }
}

fn length_facts(facts: &Unknown) -> String {
    const LONGEST_MENTIONED: usize = 1024;
    match (facts.min_length, facts.max_length) {
        (min, Some(max)) if min == max => format!(" of length {min}"),
        (0, Some(max @ ..=LONGEST_MENTIONED)) => format!(" with up to {max} elements"),
        (min, Some(max @ ..=LONGEST_MENTIONED)) => format!(" with between {min} and {max} elements"),
        (0, _) => String::new(),
        (min, _) => format!(" with at least {min} elements"),
    }
}

/// A primitive value itself, or a collection's kind and size. It takes no notice of marks.
pub fn compact(value: &Value) -> String {
    let kind = || if let Data::Tuple(_) = value.data() { "tuple".into() } else { value.ty().friendly_name() };
    match (value.data(), value.size().unwrap_or(0)) {
        (Data::Null(_), _) => "null".into(),
        (Data::Unknown(_), _) => "(not yet known)".into(),
        (Data::Bool(value), _) => value.to_string(),
        (Data::Number(number), _) => number.to_general(10),
        (Data::String(text), _) => Quoted(text).to_string(),
        (Data::Object(_), 0) => "object with no attributes".into(),
        (Data::Object(entries), 1) => format!("object with 1 attribute {}", Quoted(&entries[0].0)),
        (Data::Object(_), size) => format!("object with {size} attributes"),
        (_, 0) => format!("empty {}", kind()),
        (_, 1) => format!("{} with 1 element", kind()),
        (_, size) => format!("{} with {size} elements", kind()),
    }
}
