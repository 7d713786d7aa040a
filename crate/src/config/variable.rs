//! `variable` blocks, and what a variable makes of the value that it is given.

use super::meta::rules;
use super::reader::{Reader, identifier};
use super::{Constraint, Rule, Variable};
use crate::address::{Subject, references};
use crate::base::{Diagnostic, Diagnostics, Span};
use crate::eval::constant;
use crate::msg;
use crate::syntax::{Block, Expr};
use crate::value::Value;

const RESERVED: [&str; 9] =
    ["source", "version", "providers", "count", "for_each", "depends_on", "lifecycle", "locals", "provider"];

pub(super) fn read(block: Block, diagnostics: &mut Diagnostics) -> Variable {
    let label = &block.labels[0];
    let name = identifier(label, "Invalid variable name", diagnostics);
    if RESERVED.contains(&&*name) || *name == *"_" {
        let detail =
            msg!("`{name}` has a meaning of its own in a `module` block, so no variable may be called that.", name);
        diagnostics.push(Diagnostic::error("Invalid variable name", detail).at(label.span));
    }
    let sets_nullable = block.body.attribute("nullable").is_some();
    let mut reader = Reader::new(block, diagnostics);
    let (deprecated, deprecated_span) = reader.text("deprecated").unzip();
    let mut variable = Variable {
        name,
        span: reader.header,
        description: reader.text("description").map(|(text, _)| text),
        constraint: reader.take("type").and_then(|ty| Constraint::read(&ty.value, reader.diagnostics)),
        default: None,
        constant: reader.flag("const").unwrap_or(false),
        nullable: reader.flag("nullable").unwrap_or(!sets_nullable),
        sensitive: reader.flag("sensitive").unwrap_or(false),
        ephemeral: reader.flag("ephemeral").unwrap_or(false),
        deprecated,
        deprecated_span,
        validations: rules(&mut reader, "validation"),
    };
    for (word, is_set) in [("sensitive", variable.sensitive), ("ephemeral", variable.ephemeral)] {
        if variable.constant && is_set {
            let detail = msg!("A variable can't have both `const` and `{word}`. Remove one of the two.", word);
            reader
                .diagnostics
                .push(Diagnostic::error(&format!("Const variable cannot be {word}"), detail).at(variable.span));
        }
    }
    if let Some(default) = reader.take("default") {
        let value = variable.read_default(&default.value, reader.diagnostics);
        variable.default = Some((reader.diagnostics.ok(value).unwrap_or_else(Value::dynamic), default.value.span));
    }
    reader.finish();
    for rule in &variable.validations {
        diagnostics.ok(variable.check_rule(rule));
    }
    variable
}

impl Variable {
    /// The value inside the module, without the variable's own marks. `at` is where the value is written, and
    /// `address` is what messages call the variable.
    pub fn receive(&self, given: Option<&Value>, at: Option<Span>, address: &str) -> Result<Value, Diagnostic> {
        let default = self.default.as_ref().map(|(default, _)| default);
        let not_set = |detail| Diagnostic::error("Required variable not set", detail).at(at.unwrap_or(self.span));
        let Some(given) = given else {
            return default
                .cloned()
                .ok_or_else(|| not_set(msg!("`{address}` has no default, so it needs a value.", address)));
        };
        let value = match &self.constraint {
            None => given.clone(),
            Some(constraint) => constraint.fit(given).map_err(|mismatch| {
                let detail = msg!(
                    "`{address}` has the type `{ty}`, and this value does not fit it.",
                    address,
                    ty = constraint.ty.brief()
                );
                // Pointing at a secret would print it.
                let place = at.filter(|_| !self.sensitive).unwrap_or(self.span);
                Diagnostic::error("Invalid value for input variable", detail.then(mismatch.message())).at(place)
            })?,
        };
        if self.nullable || !value.is_null() {
            return Ok(value);
        }
        let detail =
            || msg!("`{address}` has `nullable = false` and no default, so it can't be given `null`.", address);
        default.cloned().ok_or_else(|| not_set(detail()))
    }

    /// Whether the text of a `-var` or a `TF_VAR_` is read as an expression, and not taken as a string.
    pub fn parses_text(&self) -> bool {
        self.constraint.as_ref().is_some_and(|constraint| !constraint.ty.is_primitive())
    }

    fn read_default(&self, expr: &Expr, diagnostics: &mut Diagnostics) -> Result<Value, Diagnostic> {
        let invalid = |detail| Diagnostic::error("Invalid default value for variable", detail).at(expr.span);
        let mut value = constant(expr, None, diagnostics);
        if let Some(constraint) = &self.constraint {
            value = constraint.fit(&value).map_err(|mismatch| {
                let detail = msg!("This default does not fit the type `{ty}`.", ty = constraint.ty.brief());
                invalid(detail.then(mismatch.message()))
            })?;
        }
        if value.is_null() && !self.nullable {
            return Err(invalid(msg!(
                "A variable with `nullable = false` can't default to `null`. Remove one of the two."
            )));
        }
        Ok(value)
    }

    fn check_rule(&self, rule: &Rule) -> Result<(), Diagnostic> {
        let mut found = references(&rule.condition, &[]).into_iter().flatten();
        if found.any(|reference| matches!(&reference.subject, Subject::Variable(name) if *name == self.name)) {
            return Ok(());
        }
        let detail =
            msg!("A variable's validation must test the variable itself: use `var.{name}` in it.", name = self.name);
        Err(Diagnostic::error("Invalid variable validation condition", detail).at(rule.condition.span))
    }
}
