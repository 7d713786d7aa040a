//! `for` expressions, and the looping that they share with templates.

use std::collections::BTreeMap;

use super::Evaluator;
use super::conditional::{bad_condition, null_condition};
use super::evaluator::{REPEATED_ERRORS, bad_key, null_key};
use crate::address::free_traversals;
use crate::base::{Code, Diagnostic, Diagnostics, Message, Str, limits};
use crate::functions::{ExprId, is_large};
use crate::msg;
use crate::syntax::{Expr, ExprKind, For, ForHead};
use crate::value::{Data, Marks, PathStep, Quoted, Type, Value, convert};

const INVALID_CONDITION: &str = "Invalid 'for' condition";

/// What a `for` expression has made so far.
#[derive(Default)]
struct Made {
    items: Vec<Value>,
    groups: BTreeMap<Str, Vec<Value>>,
    marks: Marks,
    /// Whether a key or a filter was unknown or wrong, which leaves the whole result open.
    is_open: bool,
    weight: usize,
}

impl Made {
    /// Only the first wrong key or filter is reported.
    fn fail(&mut self, error: impl FnOnce() -> Diagnostic, diagnostics: &mut Diagnostics) {
        if !std::mem::replace(&mut self.is_open, true) {
            diagnostics.push(error());
        }
    }
}

impl Evaluator<'_> {
    /// The collection of a loop. It is unknown if it can't be looped over.
    pub(super) fn collection(&mut self, head: &ForHead, diagnostics: &mut Diagnostics) -> Value {
        let value = self.evaluate(&head.collection, diagnostics);
        let (summary, detail) = match value.data() {
            Data::Null(_) => (
                "Iteration over null value",
                msg!(
                    "`for` can't go over null. Give it an empty fallback: `coalesce(list, [])`, or `coalesce(map, {})`."
                ),
            ),
            _ if value.size().is_none() && value.ty().is_primitive() => {
                ("Iteration over non-iterable value", not_iterable(&value.ty()))
            }
            _ => return value,
        };
        diagnostics.push(self.blame(&head.collection, summary, detail));
        Value::dynamic()
    }

    /// Runs `body` with the loop's variables bound to each element, for as long as it returns true.
    pub(super) fn each_element(&mut self, head: &ForHead, collection: &Value, body: &mut dyn FnMut(&mut Self) -> bool) {
        for (step, element) in collection.children() {
            let key = || match step {
                _ if matches!(collection.data(), Data::Set(_)) => element.clone(),
                PathStep::Index(at) => Value::number(at),
                PathStep::Key(key) => Value::normal_string(key),
            };
            if !self.with_element(head, key, element.clone(), body) || self.budget.is_spent() {
                break;
            }
        }
    }

    fn with_element(
        &mut self,
        head: &ForHead,
        key: impl FnOnce() -> Value,
        value: Value,
        body: &mut dyn FnMut(&mut Self) -> bool,
    ) -> bool {
        let outer = self.bindings.len();
        self.bindings.extend(head.key.as_ref().map(|name| (name.text.clone(), key())));
        self.bindings.push((head.value.text.clone(), value));
        if self.watcher.is_some() {
            for (name, (_, value)) in head.key.iter().chain([&head.value]).zip(&self.bindings[outer..]) {
                self.show(name.span, value, false);
            }
        }
        let result = body(self);
        self.bindings.truncate(outer);
        result
    }

    pub(super) fn for_expression(&mut self, expr: &Expr, each: &For, diagnostics: &mut Diagnostics) -> Value {
        let collection = self.collection(&each.head, diagnostics);
        let mut make = |this: &mut Self, diagnostics: &mut Diagnostics| this.make_all(each, &collection, diagnostics);
        match is_large(&collection).then(|| self.inputs(expr)).flatten() {
            Some(inputs) => self.remembering(ExprId::of(each, expr.span), &inputs, diagnostics, &mut make),
            None => make(self, diagnostics),
        }
    }

    /// All that the value of `expr` follows from; nothing if it may differ from one evaluation to the next.
    fn inputs(&self, expr: &Expr) -> Option<Vec<Value>> {
        fn draws(expr: &Expr) -> bool {
            const DRAWING: [&str; 4] = ["uuid", "bcrypt", "templatefile", "templatestring"];
            let mut found =
                matches!(&expr.kind, ExprKind::Call(call) if DRAWING.iter().any(|name| call.name.text.ends_with(name)));
            expr.for_each_child(&mut |child| found = found || draws(child));
            found
        }
        let mut inputs = Vec::new();
        free_traversals(expr, &mut |name, span, steps| {
            inputs.push(self.start(name, span, steps).ok().map(|(value, _)| value))
        });
        inputs.into_iter().collect::<Option<_>>().filter(|_| !draws(expr))
    }

    fn make_all(&mut self, each: &For, collection: &Value, diagnostics: &mut Diagnostics) -> Value {
        if collection.as_unknown().is_some_and(|facts| facts.ty == Type::Dynamic) {
            return Value::dynamic();
        }
        let tried = each.condition.as_ref().map(|filter| self.try_filter(&each.head, filter, diagnostics));
        let Some(filter_marks) = tried.unwrap_or(Some(Marks::NONE)) else { return Value::dynamic() };
        if !collection.is_known() {
            return Value::dynamic().marked(collection.marks() | filter_marks);
        }
        let mut made = Made { marks: collection.marks(), ..Made::default() };
        let most_errors = diagnostics.errors() + REPEATED_ERRORS;
        self.each_element(&each.head, collection, &mut |this| {
            if each.condition.as_ref().is_none_or(|filter| this.passes(each, filter, &mut made, diagnostics)) {
                this.make_element(each, &mut made, diagnostics);
            }
            made.is_open |= diagnostics.errors() >= most_errors;
            made.weight <= limits::VALUE_WEIGHT && diagnostics.errors() < most_errors
        });
        if made.is_open || !self.spend(0, each.head.collection.span, diagnostics) {
            return Value::dynamic().marked(made.marks);
        }
        let entry = |(key, mut group): (Str, Vec<Value>)| {
            (key, if each.grouped { Value::tuple(group) } else { group.swap_remove(0) })
        };
        let result = match each.key {
            Some(_) => Value::object(made.groups.into_iter().map(entry).collect()),
            None => Value::tuple(made.items),
        };
        result.marked(made.marks)
    }

    /// Tries the filter on an unknown element, which finds its marks and the mistakes that no element could mend.
    fn try_filter(&mut self, head: &ForHead, filter: &Expr, diagnostics: &mut Diagnostics) -> Option<Marks> {
        let (errors, mut marks) = (diagnostics.errors(), Marks::NONE);
        let watcher = self.watcher.take();
        self.with_element(head, Value::dynamic, Value::dynamic(), &mut |this| {
            let value = this.evaluate(filter, diagnostics);
            marks = value.marks();
            match convert(&value, &Type::Bool) {
                _ if value.is_null() => diagnostics.push(this.blame(filter, "Condition is null", null_condition())),
                Err(why) => diagnostics.push(this.blame(filter, INVALID_CONDITION, bad_condition(why.message()))),
                Ok(_) => {}
            }
            true
        });
        self.watcher = watcher;
        (diagnostics.errors() == errors).then_some(marks)
    }

    fn passes(&mut self, each: &For, filter: &Expr, made: &mut Made, diagnostics: &mut Diagnostics) -> bool {
        let value = self.evaluate(filter, diagnostics);
        made.marks |= value.marks();
        let detail = match convert(&value, &Type::Bool).map(|truth| truth.as_bool()) {
            Ok(Some(truth)) => return truth,
            // Only a loop that makes an object minds the type of an unknown filter.
            truth if !value.is_known() && (truth.is_ok() || each.key.is_none()) => {
                made.is_open = true;
                return false;
            }
            Ok(None) => null_condition(),
            Err(why) => bad_condition(why.message()),
        };
        made.fail(|| self.blame(filter, INVALID_CONDITION, detail), diagnostics);
        false
    }

    fn make_element(&mut self, each: &For, made: &mut Made, diagnostics: &mut Diagnostics) {
        let Some(key_expr) = &each.key else {
            let value = self.evaluate(&each.value, diagnostics);
            made.weight += value.weight() + 1;
            return made.items.push(value);
        };
        let key = self.evaluate(key_expr, diagnostics);
        made.marks |= key.marks();
        let name = match convert(&key, &Type::String).map(|name| name.as_str().cloned()) {
            Ok(Some(name)) => name,
            _ if !key.is_known() => return made.is_open = true,
            wrong => {
                let detail = wrong.map_or_else(|why| bad_key(why.message()), |_| null_key());
                return made.fail(|| self.blame(key_expr, "Invalid object key", detail), diagnostics);
            }
        };
        let value = self.evaluate(&each.value, diagnostics);
        let group = made.groups.entry(name.clone()).or_default();
        if each.grouped || group.is_empty() {
            made.weight += value.weight() + 1;
            return group.push(value);
        }
        let shown = if made.marks.is_empty() { Quoted(&name).to_string() } else { "(sensitive value)".into() };
        let detail = msg!(
            "Two elements give the key `{key}`, and an object holds each key once. Make the key unique, or group the values under it by writing `...` after the value.",
            key = shown
        );
        diagnostics.push(self.blame(key_expr, Code::DuplicateObjectKey, detail));
    }
}

fn not_iterable(ty: &Type) -> Message {
    let detail = msg!("`for` goes over a list, set or map, not over a value of type `{ty}`.", ty);
    match ty {
        Type::Number => detail.then(msg!("To count up to a number, write `range(n)`.")),
        Type::String => detail.then(msg!("To go over the parts of a string, write `split(\",\", text)`.")),
        _ => detail,
    }
}
