//! Inside one expression: which part passed the quality on.

use super::{Binding, Focus, Next, Quality, Trail};
use crate::address::Reference;
use crate::base::Message;
use crate::msg;
use crate::syntax::{Call, Conditional, Expr, ExprKind, For, ForHead, Step, StepKind, TemplatePart};
use crate::value::{Data, Path, PathStep, Type, Value, convert};

impl Trail {
    pub(super) fn within<'a>(&mut self, mut focus: Focus<'a>) -> Option<Next<'a>> {
        let value = focus.value_of(focus.expr).filter(|value| self.quality.is_in(value))?;
        focus.path = self.quality.narrow(&value, &focus.path);
        let (expr, path) = (focus.expr, &focus.path[..]);
        match &expr.kind {
            ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => Some(focus.look(inner, path)),
            ExprKind::Variable(_) => self.traversal(&focus, expr, &[]),
            ExprKind::Traversal(root, steps) => self.traversal(&focus, root, steps),
            ExprKind::Tuple(items) => match path {
                [PathStep::Index(at), rest @ ..] => Some(focus.look(items.get(*at)?, rest)),
                _ => None,
            },
            ExprKind::Object(items) => match path {
                [step, rest @ ..] => {
                    let (_, item) = items.iter().rfind(|(key, _)| focus.step_of(key, false).as_ref() == Some(step))?;
                    Some(focus.look(item, rest))
                }
                [] => items.iter().find_map(|(key, _)| self.spreading(&focus, key, &key_spreads)),
            },
            ExprKind::Conditional(parts) => self.conditional(&focus, parts),
            ExprKind::For(each) => self.for_expression(&focus, each),
            ExprKind::Template(parts) => self.template(&focus, parts),
            ExprKind::Call(call) => Some(self.call(&focus, call)),
            ExprKind::Literal(_) => Some(Next::Source(expr.span, msg!("`null` is written here."))),
            ExprKind::Unary(_, operand) => Some(focus.look(operand, &[])),
            ExprKind::Binary(_, left, right) => self.among(&focus, &[left, right]),
        }
    }

    /// The expression most likely to have passed it on: one that has it at the same place, or else anywhere.
    fn among<'a>(&self, focus: &Focus<'a>, candidates: &[&'a Expr]) -> Option<Next<'a>> {
        let values = candidates.iter().filter_map(|expr| Some((*expr, focus.value_of(expr)?))).collect::<Vec<_>>();
        let found = values.iter().find(|(_, value)| self.quality.is_at(value, &focus.path));
        let (expr, _) = found.or_else(|| values.iter().find(|(_, value)| self.quality.is_in(value)))?;
        Some(focus.look(expr, &focus.path))
    }

    /// Goes on in `expr` if that has the quality as a whole, and notes how it spread from there.
    fn spreading<'a>(&mut self, focus: &Focus<'a>, expr: &'a Expr, how: &dyn Fn() -> Message) -> Option<Next<'a>> {
        focus.value_of(expr).filter(|value| self.quality != Quality::Null && self.quality.is_on(value))?;
        self.spread = Some(how());
        Some(focus.look(expr, &[]))
    }

    fn traversal<'a>(&mut self, focus: &Focus<'a>, root: &'a Expr, steps: &'a [Step]) -> Option<Next<'a>> {
        let mut keys = Vec::new();
        focus.expr.for_each_child(&mut |child| keys.extend((!std::ptr::eq(child, root)).then_some(child)));
        let picks = || msg!("It picks the element, so it spreads to whichever that is.");
        if let Some(next) = keys.into_iter().find_map(|key| self.spreading(focus, key, &picks)) {
            return Some(next);
        }
        let ExprKind::Variable(name) = &root.kind else {
            return Some(focus.look(root, &focus.path_of(steps, &focus.path)));
        };
        if let Some(at) = focus.bindings.iter().rposition(|binding| binding.name == *name) {
            let Binding { collection, step, .. } = focus.bindings[at].clone();
            let path = [vec![step], focus.path_of(steps, &focus.path)].concat();
            // The key and the value of one loop are bound together.
            let outer = focus.bindings.iter().position(|binding| std::ptr::eq(binding.collection, collection))?;
            return Some(Next::Look(Focus {
                spot: focus.spot,
                expr: collection,
                path,
                bindings: focus.bindings[..outer].to_vec(),
            }));
        }
        let reference = Reference::parse(name, root.span, steps).ok()?;
        let after = steps.iter().position(|step| step.span.end > reference.subject_span.end).unwrap_or(steps.len());
        self.across(focus, &reference.subject, focus.expr.span, focus.path_of(&steps[after..], &focus.path))
    }

    fn conditional<'a>(&mut self, focus: &Focus<'a>, parts: &'a Conditional) -> Option<Next<'a>> {
        if let Some(next) = self.spreading(focus, &parts.condition, &condition_spreads) {
            return Some(next);
        }
        let (taken, other) = match focus.truth_of(&parts.condition)? {
            true => (&parts.then, &parts.otherwise),
            false => (&parts.otherwise, &parts.then),
        };
        let untaken = || msg!("It is in the result that was not chosen, which still makes the whole sensitive.");
        self.among(focus, &[taken]).or_else(|| self.spreading(focus, other, &untaken))
    }

    fn for_expression<'a>(&mut self, focus: &Focus<'a>, each: &'a For) -> Option<Next<'a>> {
        let mut position = 0;
        self.looping(focus, &each.head, &mut |trail, turn| {
            if let Some(filter) = &each.condition {
                let filters = || msg!("The `if` tests it, so it decides which elements there are at all.");
                match trail.spreading(turn, filter, &filters) {
                    None if turn.truth_of(filter) == Some(true) => {}
                    found => return found,
                }
            }
            position += 1;
            let Some((wanted, rest)) = focus.path.split_first() else {
                return trail.spreading(turn, each.key.as_ref()?, &key_spreads);
            };
            let step = each.key.as_ref().map_or(Some(PathStep::Index(position - 1)), |key| turn.step_of(key, false))?;
            turn.value_of(&each.value).filter(|value| step == *wanted && trail.quality.is_in(value))?;
            Some(turn.look(&each.value, rest.get(usize::from(each.grouped)..).unwrap_or(&[])))
        })
    }

    /// The first turn of a loop for which `visit` finds something, unless the collection itself is to blame.
    fn looping<'a>(
        &mut self,
        focus: &Focus<'a>,
        head: &'a ForHead,
        visit: &mut dyn FnMut(&mut Trail, &Focus<'a>) -> Option<Next<'a>>,
    ) -> Option<Next<'a>> {
        let collection = focus.value_of(&head.collection)?;
        if self.quality.is_on(&collection) {
            return Some(focus.look(&head.collection, &[]));
        }
        let budget = &focus.spot.site.evaluation.host().budget;
        collection.children().take_while(|_| !budget.is_spent()).find_map(|(step, element)| {
            let key = match &step {
                _ if matches!(collection.data(), Data::Set(_)) => element.clone(),
                PathStep::Index(at) => Value::number(*at),
                PathStep::Key(key) => Value::normal_string(key.clone()),
            };
            let mut turn = focus.clone();
            for (name, value) in head.key.iter().map(|name| (name, key.clone())).chain([(&head.value, element.clone())])
            {
                turn.bindings.push(Binding {
                    name: name.text.clone(),
                    value,
                    collection: &head.collection,
                    step: step.clone(),
                });
            }
            visit(self, &turn)
        })
    }

    fn template<'a>(&mut self, focus: &Focus<'a>, parts: &'a [TemplatePart]) -> Option<Next<'a>> {
        parts.iter().find_map(|part| match part {
            TemplatePart::Text(_) => None,
            TemplatePart::Interpolation(expr) => self.among(focus, &[expr]),
            TemplatePart::If(choice) => self.spreading(focus, &choice.condition, &condition_spreads).or_else(|| {
                let mut sides = [&choice.then, &choice.otherwise];
                sides.rotate_left(usize::from(!focus.truth_of(&choice.condition)?));
                sides.into_iter().find_map(|side| self.template(focus, side))
            }),
            TemplatePart::For(each) => {
                self.looping(focus, &each.head, &mut |trail, turn| trail.template(turn, &each.body))
            }
        })
    }

    fn call<'a>(&mut self, focus: &Focus<'a>, call: &'a Call) -> Next<'a> {
        let name = call.name.text.strip_prefix("core::").unwrap_or(&call.name.text);
        let mut arguments: Vec<&Expr> = call.arguments.iter().collect();
        match (name, self.quality) {
            // Later arguments win.
            ("merge", _) => arguments.reverse(),
            ("sensitive", Quality::Sensitive) => arguments.clear(),
            _ => {}
        }
        if let ("lookup" | "element", [collection, key, ..]) = (name, &arguments[..])
            && let Some(step) = focus.step_of(key, name == "element")
        {
            let path = [&[step], &focus.path[..]].concat();
            match focus.value_of(collection) {
                Some(value) if self.quality.is_at(&value, &path) => return focus.look(collection, &path),
                _ => arguments.rotate_left(1),
            }
        }
        self.among(focus, &arguments).unwrap_or_else(|| {
            let source = match self.quality {
                Quality::Unknown => msg!("`{name}` gives its answer only during apply.", name),
                Quality::Sensitive => msg!("`{name}` marks its result as sensitive.", name),
                Quality::Null => msg!("`{name}` gives null here.", name),
            };
            Next::Source(focus.expr.span, source)
        })
    }
}

fn key_spreads() -> Message {
    msg!("It is part of a key, so it spreads to the whole map.")
}

fn condition_spreads() -> Message {
    msg!("A condition tests it, so it spreads to the result, whichever that is.")
}

impl Focus<'_> {
    fn truth_of(&self, expr: &Expr) -> Option<bool> {
        convert(&self.value_of(expr)?, &Type::Bool).ok()?.as_bool()
    }

    /// What a key picks. A whole number is a position, if the key may be one.
    fn step_of(&self, key: &Expr, may_be_position: bool) -> Option<PathStep> {
        let value = self.value_of(key)?;
        match value.as_number().and_then(|number| usize::try_from(number.to_i64()?).ok()) {
            Some(at) if may_be_position => Some(PathStep::Index(at)),
            _ => convert(&value, &Type::String).ok()?.as_str().cloned().map(PathStep::Key),
        }
    }

    /// The way to the part `rest` of what `steps` lead to, as far as it can be told.
    pub(super) fn path_of(&self, steps: &[Step], rest: &[PathStep]) -> Path {
        let Some((first, later)) = steps.split_first() else { return rest.to_vec() };
        let after = self.path_of(later, rest);
        let (step, after) = match &first.kind {
            StepKind::Attribute(name) => (Some(PathStep::Key(name.clone())), after),
            StepKind::Index(key) => (self.step_of(key, true), after),
            StepKind::Splat(each) => (
                Some(after.first().cloned().unwrap_or(PathStep::Index(0))),
                self.path_of(each, after.get(1..).unwrap_or(&[])),
            ),
        };
        step.map_or(Vec::new(), |step| [vec![step], after].concat())
    }
}
