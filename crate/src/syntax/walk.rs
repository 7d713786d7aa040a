use super::{Expr, ExprKind, Step, StepKind, TemplatePart};

type Visit<'a, 'v> = &'v mut dyn FnMut(&'a Expr);

impl Expr {
    /// The text of a string that has no `${` or `%{` in it.
    pub fn literal_text(&self) -> Option<&crate::base::Str> {
        if let ExprKind::Literal(value) = &self.kind { value.as_str() } else { None }
    }

    /// Visits the expressions directly inside this one, in the order of the text.
    pub fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Variable(_) => {}
            ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) | ExprKind::Unary(_, inner) => visit(inner),
            ExprKind::Tuple(items) => items.iter().for_each(visit),
            ExprKind::Object(items) => items.iter().flat_map(|(key, value)| [key, value]).for_each(visit),
            ExprKind::Template(parts) => visit_parts(parts, visit),
            ExprKind::Traversal(source, steps) => {
                visit(source);
                visit_steps(steps, visit);
            }
            ExprKind::Call(call) => call.arguments.iter().for_each(visit),
            ExprKind::Binary(_, left, right) => {
                visit(left);
                visit(right);
            }
            ExprKind::Conditional(choice) => {
                visit(&choice.condition);
                visit(&choice.then);
                visit(&choice.otherwise);
            }
            ExprKind::For(each) => {
                let parts =
                    [Some(&each.head.collection), each.key.as_ref(), Some(&each.value), each.condition.as_ref()];
                parts.into_iter().flatten().for_each(visit);
            }
        }
    }
}

fn visit_steps<'a>(steps: &'a [Step], visit: Visit<'a, '_>) {
    for step in steps {
        match &step.kind {
            StepKind::Attribute(_) => {}
            StepKind::Index(key) => visit(key),
            StepKind::Splat(steps) => visit_steps(steps, visit),
        }
    }
}

fn visit_parts<'a>(parts: &'a [TemplatePart], visit: Visit<'a, '_>) {
    for part in parts {
        match part {
            TemplatePart::Text(_) => {}
            TemplatePart::Interpolation(inner) => visit(inner),
            TemplatePart::If(directive) => {
                visit(&directive.condition);
                visit_parts(&directive.then, visit);
                visit_parts(&directive.otherwise, visit);
            }
            TemplatePart::For(directive) => {
                visit(&directive.head.collection);
                visit_parts(&directive.body, visit);
            }
        }
    }
}
