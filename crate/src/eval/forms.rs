//! The functions that need the evaluator: `try`, `can`, `convert`, `templatefile`, `templatestring` and the console's `type`.

use std::rc::Rc;

use super::call::Site;
use super::evaluator::is_limit;
use super::{Constraint, Evaluator, Seen};
use crate::address::free_traversals;
use crate::base::{Code, Diagnostic, Diagnostics, Message, Str, closest};
use crate::functions::{self, CallError};
use crate::msg;
use crate::syntax::{Expr, ExprKind, is_identifier, parse_template};
use crate::value::{Data, Marks, Type, Value, convert};

type Outcome = Result<Value, CallError>;

/// The type that the console should print, if `result` is what `type(...)` gave.
pub fn asked_type(result: &Value) -> Result<Option<Type>, Diagnostic> {
    match result.deep_marks().has(Marks::TYPE) {
        false => Ok(None),
        true if result.is_null() && result.marks().has(Marks::TYPE) => Ok(Some(result.ty())),
        true => Err(Diagnostic::error(
            "Invalid use of type function",
            msg!("`type(...)` must be the whole input: a type can't be part of another value."),
        )),
    }
}

impl Evaluator<'_> {
    /// Nothing for an ordinary function.
    pub(super) fn form(&mut self, site: &Site, diagnostics: &mut Diagnostics) -> Option<Outcome> {
        let name = site.function.name;
        if let Some(outer) = self.rendering {
            if matches!(name, "templatefile" | "templatestring") {
                return Some(Err(msg!(
                    "A template can't render another. Call `{name}` outside, and pass its result in.",
                    name
                )
                .into()));
            }
            if outer == "templatestring" && site.function.reads_files() {
                return Some(Err(msg!(
                    "A template from a string can't read files. Call `{name}` outside, and pass its result in.",
                    name
                )
                .into()));
            }
        }
        Some(match name {
            "try" => self.first_that_works(site, diagnostics),
            "can" => self.attempt(site, 0, diagnostics).map(|outcome| match outcome {
                Ok(value) if !value.is_wholly_known() => Value::unknown(Type::Bool),
                outcome => Value::bool(outcome.is_ok()),
            }),
            "type" => Ok(Value::null(self.argument(site, 0, diagnostics).ty()).marked(Marks::TYPE)),
            "convert" => self.convert_to_type(site, diagnostics),
            "templatefile" => self.template_file(site, diagnostics),
            "templatestring" => self.template_string(site, diagnostics),
            _ => return None,
        })
    }

    /// An argument's value, or its first error. What the playground can't do is no error of the argument's.
    fn attempt(
        &mut self,
        site: &Site,
        at: usize,
        diagnostics: &mut Diagnostics,
    ) -> Result<Result<Value, Diagnostic>, CallError> {
        let (value, hidden) =
            self.tentatively(&mut Diagnostics::default(), &mut |this, hidden| this.argument(site, at, hidden));
        if let Some(ours) = hidden.iter().find(|error| is_ours(error)) {
            return Err(ours.clone().into());
        }
        if hidden.has_errors() {
            return Ok(hidden.into_iter().find(Diagnostic::is_error).map_or(Ok(value), Err));
        }
        diagnostics.append(hidden);
        Ok(Ok(value))
    }

    fn first_that_works(&mut self, site: &Site, diagnostics: &mut Diagnostics) -> Outcome {
        const EXPLAINED: usize = 5;
        let mut failures = Vec::new();
        for at in 0..site.count() {
            match self.attempt(site, at, diagnostics)? {
                Ok(value) if value.is_wholly_known() => return Ok(value),
                // Once it is known it may still fail.
                Ok(_) => return Ok(Value::dynamic()),
                Err(error) => failures.push(error),
            }
        }
        let summary = msg!("No argument works. End with one that always does, such as `null`.");
        let explain = |all: Message, (at, error): (usize, Diagnostic)| {
            all.paragraph(msg!("Argument {number}: {reason}", number = at + 1, reason = error.detail))
        };
        Err(failures.into_iter().enumerate().take(EXPLAINED).fold(summary, explain).into())
    }

    fn convert_to_type(&mut self, site: &Site, diagnostics: &mut Diagnostics) -> Outcome {
        let errors = diagnostics.errors();
        let value = self.argument(site, 0, diagnostics);
        let written =
            site.written.get(1).ok_or_else(|| CallError::Argument(1, msg!("Write the type out, without `...`.")))?;
        let constraint = Constraint::read_exactly(written, diagnostics);
        if diagnostics.errors() > errors {
            return Ok(Value::dynamic());
        }
        self.budget.spend(value.weight())?;
        let converted = match value.is_known() {
            true => constraint.fit(&value).map_err(|why| CallError::Argument(0, why.message()))?,
            false => Value::unknown(constraint.ty.without_optional()),
        };
        Ok(converted.unmarked_deep().marked(value.deep_marks()))
    }

    fn template_file(&mut self, site: &Site, diagnostics: &mut Diagnostics) -> Outcome {
        let errors = diagnostics.errors();
        let [path, variables] = [0, 1].map(|at| self.argument(site, at, diagnostics));
        let path = convert(&path, &Type::String).map_err(|why| CallError::Argument(0, why.message()))?;
        if diagnostics.errors() > errors {
            return Ok(Value::dynamic());
        }
        not_null(&path, 0).and(not_null(&variables, 1))?;
        if variables.ty() == Type::Dynamic {
            return Ok(Value::dynamic());
        }
        let marks = path.marks() | variables.deep_marks();
        let (Some(name), true) = (path.as_str(), variables.is_known()) else {
            return Ok(Value::dynamic().marked(marks));
        };
        let text = functions::read_file(site.host, name).map_err(|error| match error {
            CallError::Argument(..) if !path.marks().is_empty() => CallError::Argument(0, hidden_reason()),
            error => error,
        })?;
        if variables.is_wholly_known() {
            site.host.found(site.function.name, std::slice::from_ref(&path), &Value::string(&text))?;
        }
        let name = if path.marks().is_empty() { &site.host.files.locate(name) } else { "<template>" };
        Ok(self.render_template(site, name, text, &variables, marks)?.marked(marks))
    }

    fn template_string(&mut self, site: &Site, diagnostics: &mut Diagnostics) -> Outcome {
        let errors = diagnostics.errors();
        let variables = self.argument(site, 1, diagnostics);
        if diagnostics.errors() > errors {
            return Ok(Value::dynamic());
        }
        not_null(&variables, 1)?;
        let mut marks = variables.deep_marks();
        if !variables.is_known() {
            let is_typed = variables.ty() != Type::Dynamic;
            return Ok(if is_typed { Value::unknown_not_null(Type::String) } else { Value::dynamic() }.marked(marks));
        }
        if !site.written.first().is_some_and(is_reference) {
            return Err(CallError::Argument(
                0,
                msg!(
                    "It must be a reference, such as `local.template`. A quoted string is a template already, and for a file there is `templatefile`."
                ),
            ));
        }
        let template =
            self.attempt(site, 0, diagnostics)?.map_err(|error| CallError::Argument(0, error.detail.clone()))?;
        marks |= template.marks();
        let text = match template.data() {
            Data::String(text) => text.clone(),
            Data::Unknown(_) => return Ok(Value::unknown_not_null(Type::String).marked(marks)),
            _ => return Err(CallError::Argument(0, msg!("It must be a string."))),
        };
        let result = self.render_template(site, "<template>", text, &variables, marks)?;
        let result = convert(&result, &Type::String)
            .map_err(|why| msg!("The template must give a string.").then(why.message()))?;
        Ok(if result.is_known() { result } else { Value::unknown_not_null(Type::String) }.marked(marks))
    }

    fn render_template(&mut self, site: &Site, name: &str, text: Str, variables: &Value, marks: Marks) -> Outcome {
        let failed = |error: Diagnostic| match error.span {
            _ if is_ours(&error) => CallError::Diagnostic(error),
            Some(span) if marks.is_empty() => {
                msg!("At {place}: {reason}", place = site.host.sources.place(span), reason = error.detail).into()
            }
            _ => hidden_reason().into(),
        };
        let unmarking =
            if variables.inner_marks().is_empty() { variables.size().unwrap_or(0) } else { variables.weight() };
        self.budget.spend(text.len() / 16 + unmarking)?;
        let file = site.host.sources.add_from(site.host.files.working(), name, text);
        let template =
            site.host.cache.template(file.id, &|| parse_template(&file).map(Rc::new)).map_err(|error| match failed(
                error,
            ) {
                CallError::Failed(why) if site.function.name == "templatestring" => CallError::Argument(0, why),
                other => other,
            })?;
        let bindings =
            template_variables(&template, &variables.unmarked_deep()).map_err(|why| CallError::Argument(1, why))?;
        // A watcher is shown the template's own loop variables, and the marks that its values were stripped of.
        let (outer, passed) = (self.watcher, bindings.len());
        let watcher = |seen: &Seen| {
            let value = seen.value.map(|value| value.clone().marked(marks));
            let bindings = if marks.is_empty() { &seen.bindings[passed..] } else { &[] };
            outer.inspect(|outer| outer(&Seen { value: value.as_ref(), bindings, ..*seen }));
        };
        let mut inner = Evaluator {
            bindings,
            watcher: outer.and(Some(&watcher)),
            untaken: self.untaken,
            quiet: self.quiet,
            rendering: Some(site.function.name),
            ..Evaluator::over(None, Some(site.host), self.budget)
        };
        let mut problems = Diagnostics::default();
        let value = inner.evaluate(&template, &mut problems);
        match problems.iter().find(|error| is_ours(error)).or(problems.iter().find(|error| error.is_error())) {
            Some(error) => Err(failed(error.clone())),
            None if value.is_null() => Err(msg!("The template must give a string.").into()),
            None => Ok(value),
        }
    }
}

fn is_ours(error: &Diagnostic) -> bool {
    is_limit(error) || error.is(Code::NotSimulated)
}

fn not_null(value: &Value, at: usize) -> Result<(), CallError> {
    if value.is_null() { Err(CallError::Argument(at, msg!("It must not be null."))) } else { Ok(()) }
}

fn is_reference(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) => true,
        ExprKind::Traversal(root, _) => is_reference(root),
        _ => false,
    }
}

/// Those of `variables` that the template uses. It must find all that it uses there.
fn template_variables(template: &Expr, variables: &Value) -> Result<Vec<(Str, Value)>, Message> {
    let entries =
        variables.entries().ok_or_else(|| msg!("It must be a map or an object, such as `{ name = var.name }`."))?;
    if let Some((name, _)) = entries.iter().find(|(name, _)| !is_identifier(name)) {
        return Err(msg!(
            "`{name}` can't be a name in a template. Use letters, digits and underscores, and start with a letter.",
            name
        ));
    }
    let (mut used, mut missing): (Vec<(Str, Value)>, _) = (Vec::new(), None);
    free_traversals(template, &mut |name, _, _| match variables.get(name) {
        Some(_) if used.iter().any(|(known, _)| known == name) => {}
        Some(value) => used.push((name.clone(), value.clone())),
        None => missing = missing.or(Some(name)),
    });
    let Some(name) = missing else { return Ok(used) };
    let detail = msg!(
        "The template uses `{name}`, but sees only the names that are passed to it here. If `${...}` was meant for the shell, write `$${...}` in the template.",
        name
    );
    Err(match closest(name, entries.iter().map(|(name, _)| &**name)) {
        Some(name) => detail.then(msg!("Did you mean `{name}`?", name)),
        None => detail,
    })
}

fn hidden_reason() -> Message {
    msg!("The reason is hidden, because it could show a sensitive value.")
}
