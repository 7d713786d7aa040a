//! Strings with `${ }` and `%{ }` in them.

use super::Evaluator;
use super::evaluator::REPEATED_ERRORS;
use crate::base::{Diagnostics, Span, limits};
use crate::msg;
use crate::syntax::{Expr, ForDirective, IfDirective, TemplatePart};
use crate::value::{Marks, Type, Value, convert, string_too_long};

#[derive(Default)]
struct Text {
    /// Everything before the first unknown part.
    known: String,
    is_open: bool,
    marks: Marks,
}

impl Text {
    fn push(&mut self, text: &str) {
        if !self.is_open && !self.is_too_long() {
            self.known.push_str(text);
        }
    }

    fn push_value(&mut self, value: &Value) {
        self.marks |= value.marks();
        match value.as_str() {
            Some(text) => self.push(text),
            None => self.is_open = true,
        }
    }

    /// A directive counts as one part: if it is open, none of its text is known.
    fn push_directive(&mut self, inner: Text) {
        self.marks |= inner.marks;
        self.is_open |= inner.is_open;
        self.push(&inner.known);
    }

    fn is_too_long(&self) -> bool {
        self.known.len() > limits::STRING_BYTES
    }
}

impl Evaluator<'_> {
    pub(super) fn template(&mut self, parts: &[TemplatePart], span: Span, diagnostics: &mut Diagnostics) -> Value {
        let mut text = Text::default();
        self.render(parts, &mut text, diagnostics);
        if text.is_too_long() {
            diagnostics.push(string_too_long().at(span));
            return Value::unknown(Type::String);
        }
        if !self.spend(text.known.len() / 16, span, diagnostics) {
            return Value::unknown(Type::String);
        }
        let value = if text.is_open { Value::unknown_starting_with(&text.known) } else { Value::string(&text.known) };
        value.marked(text.marks)
    }

    fn render(&mut self, parts: &[TemplatePart], text: &mut Text, diagnostics: &mut Diagnostics) {
        for part in parts {
            match part {
                TemplatePart::Text(literal) => text.push(literal),
                TemplatePart::Interpolation(expr) => self.interpolate(expr, text, diagnostics),
                TemplatePart::If(choice) => text.push_directive(self.if_directive(choice, diagnostics)),
                TemplatePart::For(each) => text.push_directive(self.for_directive(each, diagnostics)),
            }
        }
    }

    fn interpolate(&mut self, expr: &Expr, text: &mut Text, diagnostics: &mut Diagnostics) {
        let value = self.evaluate(expr, diagnostics);
        if value.as_str().is_some() || !value.is_known() {
            return text.push_value(&value);
        }
        let detail = match convert(&value, &Type::String) {
            _ if value.is_null() => {
                msg!("This value is null, and null has no text. Give it a fallback: `${value == null ? \"\" : value}`.")
            }
            Ok(converted) => {
                self.spend(super::operators::cost(&value), expr.span, diagnostics);
                return text.push_value(&converted);
            }
            Err(why) => msg!("Only a string, a number or a bool can go into a string.").then(why.message()),
        };
        text.marks |= if value.is_null() { Marks::NONE } else { value.marks() };
        diagnostics.push(self.blame(expr, "Invalid template interpolation value", detail));
    }

    fn if_directive(&mut self, directive: &IfDirective, diagnostics: &mut Diagnostics) -> Text {
        let (choice, condition) = self.condition(&directive.condition, diagnostics);
        let mut text = Text { is_open: choice.is_none(), marks: condition.marks(), ..Text::default() };
        for (side, parts) in [(true, &directive.then), (false, &directive.otherwise)] {
            if choice == Some(side) {
                self.render(parts, &mut text, diagnostics);
                continue;
            }
            let mut untaken = Text { is_open: true, ..Text::default() };
            self.aside(choice.is_some(), diagnostics, &mut |this, hidden| {
                this.render(parts, &mut untaken, hidden);
                Value::bool(true)
            });
            text.marks |= untaken.marks;
        }
        text
    }

    fn for_directive(&mut self, directive: &ForDirective, diagnostics: &mut Diagnostics) -> Text {
        let collection = self.collection(&directive.head, diagnostics);
        let mut text = Text { is_open: !collection.is_known(), marks: collection.marks(), ..Text::default() };
        let most_errors = diagnostics.errors() + REPEATED_ERRORS;
        self.each_element(&directive.head, &collection, &mut |this| {
            this.render(&directive.body, &mut text, diagnostics);
            this.spend(1 + directive.body.len(), directive.span, diagnostics)
                && !text.is_too_long()
                && diagnostics.errors() < most_errors
        });
        // Of a loop whose text is unknown, Terraform keeps only the marks of a known collection.
        let marks = if collection.is_known() { collection.marks() } else { Marks::NONE };
        if text.is_open { Text { is_open: true, marks, ..Text::default() } } else { text }
    }
}
