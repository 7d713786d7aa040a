//! The values of a run's variables. The run's own beat the file's, which beat those of options and values files.

use std::collections::BTreeMap;

use super::run_name;
use crate::address::{Reference, Subject, references};
use crate::base::{Code, Diagnostic, Diagnostics, Phase, Span, Str};
use crate::config::{Assignments, Config, Given, RootValues, TestFile, TestRun, ValueSource};
use crate::engine::World;
use crate::eval::{Evaluator, Scope, constant};
use crate::functions::Host;
use crate::msg;
use crate::syntax::{Attribute, Expr, parse_expression};
use crate::value::Value;

pub(super) struct Variables<'a> {
    file: &'a TestFile,
    assignments: &'a Assignments,
    config: &'a Config,
    runs: &'a BTreeMap<Str, Value>,
    host: Host,
}

struct Known(BTreeMap<Subject, Value>);

impl Scope for Known {
    fn lookup(&self, subject: &Subject, _: Span) -> Result<Value, Diagnostic> {
        Ok(self.0.get(subject).cloned().unwrap_or_else(Value::dynamic))
    }
}

fn line<'a>(lines: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    lines.iter().find(|line| *line.name.text == *name)
}

impl<'a> Variables<'a> {
    pub fn new(
        file: &'a TestFile,
        assignments: &'a Assignments,
        config: &'a Config,
        runs: &'a BTreeMap<Str, Value>,
        world: World,
    ) -> Self {
        let host = Host::new(config.files.clone(), config.sources.clone(), world.now, world.seed, Phase::Apply);
        Variables { file, assignments, config, runs, host }
    }

    /// Those that the module declares, and those that only the assertions read.
    pub fn of_run(&self, run: &TestRun, diagnostics: &mut Diagnostics) -> Option<(RootValues, BTreeMap<Str, Value>)> {
        let module = &self.config.root;
        let mut values = self.assignments.winners(self.config, diagnostics);
        for variable in &module.variables {
            let name = &variable.name;
            let written = line(&run.variables, name).or(line(&self.file.variables, name));
            let value = match written {
                Some(written) => self.evaluate(&written.value, &[name], diagnostics),
                None => self.declared(name, diagnostics).filter(|_| !values.contains_key(name)),
            };
            let (span, source) =
                (written.map(|line| line.value.span), ValueSource::AutomaticFile(self.file.path.as_str().into()));
            values.extend(value.map(|value| (name.clone(), Given { value, span, source })));
            if written.is_none() && variable.default.is_none() && !values.contains_key(name) {
                let detail = msg!("`{name}` has no default. Give it a value in a `variables` block of the test.", name);
                diagnostics.push(Diagnostic::error(Code::NoValueForVariable, detail).at(variable.span));
            }
        }
        let mut extra = BTreeMap::new();
        let asserted = run.assertions.iter().flat_map(|rule| [&rule.condition, &rule.error_message]);
        for reference in asserted.flat_map(|expr| references(expr, &[])).flatten() {
            let Subject::Variable(name) = &reference.subject else { continue };
            let value = match line(&run.variables, name) {
                _ if module.variable(name).is_some() => continue,
                Some(written) => self.evaluate(&written.value, &[name], diagnostics),
                None => self.outer(name, &reference, &[], diagnostics),
            };
            extra.extend(value.map(|value| (name.clone(), value)));
        }
        for Attribute { name, .. } in &run.variables {
            if module.variable(&name.text).is_none() && !extra.contains_key(&name.text) {
                let detail = msg!("This module does not declare `{name}`.", name = format!("var.{}", name.text));
                diagnostics.push(Diagnostic::warning(Code::UndeclaredValue, detail).at(name.span));
            }
        }
        (!diagnostics.has_errors()).then_some((values, extra))
    }

    /// `open` has the variables that are waiting for this value.
    fn evaluate(&self, expr: &Expr, open: &[&Str], diagnostics: &mut Diagnostics) -> Option<Value> {
        let mut known = BTreeMap::new();
        for reference in references(expr, &[]) {
            let reference = diagnostics.ok(reference)?;
            let refusal = |title: &str, detail| Diagnostic::error(title, detail).at(reference.span);
            let value = match (&reference.subject, run_name(&reference.subject)) {
                (Subject::Variable(name), _) => self.outer(name, &reference, open, diagnostics).ok_or_else(|| {
                    refusal(
                        "Reference to unavailable variable",
                        msg!("Nothing gives `{name}` a value before this point.", name),
                    )
                }),
                (_, Some(name)) => self.runs.get(name).cloned().ok_or_else(|| {
                    refusal(
                        "Reference to unknown run block",
                        msg!("No earlier `run` of this file is called `{name}`.", name),
                    )
                }),
                _ => Err(refusal(
                    Code::InvalidReference.title(),
                    msg!("A test's variables can read only other variables, and the outputs of earlier runs."),
                )),
            };
            known.insert(reference.subject.clone(), diagnostics.ok(value)?);
        }
        let mut errors = Diagnostics::default();
        let value = Evaluator::new(&Known(known), &self.host).evaluate(expr, &mut errors);
        if !errors.has_errors() && !value.is_wholly_known() {
            let detail = msg!("This reads an output that is only known after apply, from a run with `command = plan`.");
            errors.push(Diagnostic::error("Reference to unknown value", detail).at(expr.span));
        }
        let value = (!errors.has_errors()).then_some(value);
        errors.into_iter().for_each(|error| diagnostics.push(error.with_values(Vec::new())));
        value
    }

    /// The value that a name has outside any run.
    fn outer(&self, name: &Str, reference: &Reference, open: &[&Str], diagnostics: &mut Diagnostics) -> Option<Value> {
        let is_open = |line: &&Attribute| {
            line.value.span.contains(reference.span) || open.iter().filter(|each| **each == name).count() > 1
        };
        if let Some(line) = line(&self.file.variables, name).filter(|line| !is_open(line)) {
            return self.evaluate(&line.value, &[open, &[name]].concat(), diagnostics);
        }
        if let Some(value) = self.declared(name, diagnostics) {
            return Some(value);
        }
        let (assignment, sources) = (self.assignments.candidates(name).last()?, &self.config.sources);
        let detail = msg!(
            "`{name}` comes from outside the test. Declare it in the test file, with `variable \"{name}\" {}`.",
            name
        );
        diagnostics.push(Diagnostic::warning("Variable referenced without definition", detail).at(reference.span));
        let variable = self.config.root.variable(name);
        // With no declaration to give it a type, text that is an expression counts as one.
        let mut errors = Diagnostics::default();
        let expr = errors.ok(parse_expression(&sources.add("<value>", assignment.text(sources).into())));
        let parsed =
            expr.map(|expr| constant(&expr, None, &mut errors)).filter(|_| variable.is_none() && !errors.has_errors());
        parsed.or_else(|| assignment.value(variable, sources, diagnostics))
    }

    /// The value of a `variable` block of the test file.
    fn declared(&self, name: &str, diagnostics: &mut Diagnostics) -> Option<Value> {
        let variable = self.file.declared.iter().find(|variable| *variable.name == *name)?;
        let given = self
            .assignments
            .candidates(name)
            .last()
            .and_then(|each| each.value(Some(variable), &self.config.sources, diagnostics));
        given.as_ref().or(variable.default.as_ref().map(|(default, _)| default))?;
        diagnostics.ok(variable.receive(given.as_ref(), None, &format!("var.{name}")))
    }
}
