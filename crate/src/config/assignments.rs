//! The sources of the root variables' values, from the weakest to the strongest.

use std::collections::{BTreeMap, BTreeSet};

use super::settings::refuse_blocks;
use super::{Config, Variable, text};
use crate::base::{Code, Diagnostic, Diagnostics, Files, Sources, Span, Str, closest, file_name};
use crate::eval::constant;
use crate::msg;
use crate::syntax::{Attribute, Expr, drop_repeats, parse_expression, parse_values};
use crate::value::Value;

/// How many undeclared names in files get a warning of their own.
const NAMED_WARNINGS: usize = 2;

/// What a run is given besides its files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    pub env: Vec<(String, String)>,
    pub options: Vec<ValueOption>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ValueOption {
    /// `-var`, with its `name=value`.
    Var(String),
    /// `-var-file`, with its path.
    File(String),
}

/// Every source but the default. An option is known by its position in `Inputs::options`.
#[derive(Clone, Debug, PartialEq)]
pub enum ValueSource {
    Environment,
    AutomaticFile(Str),
    FileOption(usize, Str),
    VarOption(usize),
}

/// A winning value, before conversion.
#[derive(Clone, Debug)]
pub struct Given {
    pub value: Value,
    /// Of its expression, when it is in a file.
    pub span: Option<Span>,
    pub source: ValueSource,
}

/// Variables left to their default are absent.
pub type RootValues = BTreeMap<Str, Given>;

/// One value that one source offers for one name.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub origin: ValueSource,
    written: Written,
}

#[derive(Clone, Debug)]
enum Written {
    Text(Str),
    Line(Attribute),
}

impl Assignment {
    /// Its `name = value` line, when it is in a file.
    pub fn line(&self) -> Option<&Attribute> {
        if let Written::Line(line) = &self.written { Some(line) } else { None }
    }

    /// The value as it was typed.
    pub fn text(&self, sources: &Sources) -> String {
        match &self.written {
            Written::Text(text) => text.to_string(),
            Written::Line(line) => sources.text(line.value.span),
        }
    }

    /// Text is an expression or a plain string, as the type of the variable decides.
    pub fn value(
        &self,
        variable: Option<&Variable>,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Value> {
        let evaluate = |expr: &Expr, diagnostics: &mut Diagnostics| {
            let errors = diagnostics.errors();
            Some(constant(expr, None, diagnostics)).filter(|_| diagnostics.errors() == errors)
        };
        match (&self.written, variable.filter(|variable| variable.parses_text())) {
            (Written::Line(line), _) => evaluate(&line.value, diagnostics),
            (Written::Text(text), None) => Some(Value::string(text)),
            (Written::Text(text), Some(Variable { name, .. })) => {
                let source = sources.add(&format!("<value for var.{name}>"), text.clone());
                evaluate(&diagnostics.ok(parse_expression(&source))?, diagnostics)
            }
        }
    }
}

/// The values files that load without an option, weakest first.
pub fn automatic_files(files: &Files) -> Vec<&str> {
    let here = || files.in_folder(files.working());
    let standard = here().filter(|path| matches!(file_name(path), "terraform.tfvars" | "terraform.tfvars.json"));
    let auto = here().filter(|path| path.ends_with(".auto.tfvars") || path.ends_with(".auto.tfvars.json"));
    standard.chain(auto).collect()
}

/// Every value offered for every name, declared or not. The last assignment of each wins.
#[derive(Clone, Debug, Default)]
pub struct Assignments(BTreeMap<Str, Vec<Assignment>>);

impl Assignments {
    /// Reports the sources that can't be read, and goes on without them, as `terraform plan` does.
    pub fn collect(files: &Files, inputs: &Inputs, sources: &Sources, diagnostics: &mut Diagnostics) -> Assignments {
        let mut assignments = Assignments::default();
        for (name, text) in &inputs.env {
            if let Some(name) = name.strip_prefix("TF_VAR_") {
                assignments.add(name.into(), ValueSource::Environment, Written::Text(text.as_str().into()));
            }
        }
        for path in automatic_files(files) {
            assignments.add_file(path, ValueSource::AutomaticFile(path.into()), files, sources, diagnostics);
        }
        for (at, option) in inputs.options.iter().enumerate() {
            match option {
                ValueOption::File(path) => {
                    let located = files.locate(path);
                    assignments.add_file(
                        if files.working() == "." { path } else { &located },
                        ValueSource::FileOption(at, located.as_str().into()),
                        files,
                        sources,
                        diagnostics,
                    );
                }
                ValueOption::Var(text) => match text.split_once('=').filter(|(name, _)| !name.ends_with(' ')) {
                    Some((name, text)) => {
                        assignments.add(name.into(), ValueSource::VarOption(at), Written::Text(text.into()))
                    }
                    None => {
                        let detail = msg!(
                            "`-var` takes a name, `=` and a value, with no spaces around the `=`: `-var 'size=3'`. It got `{text}`.",
                            text
                        );
                        diagnostics.push(Diagnostic::error("Invalid -var option", detail));
                    }
                },
            }
        }
        assignments
    }

    /// The values files of a folder of tests, which beat those of the root module and lose to options.
    pub fn add_test_folder(&mut self, folder: &str, files: &Files, sources: &Sources, diagnostics: &mut Diagnostics) {
        for path in automatic_files(&files.in_working(folder)) {
            self.add_file(path, ValueSource::AutomaticFile(path.into()), files, sources, diagnostics);
        }
        let is_option =
            |each: &Assignment| matches!(each.origin, ValueSource::FileOption(..) | ValueSource::VarOption(_));
        self.0.values_mut().for_each(|candidates| candidates.sort_by_key(is_option));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Str, &[Assignment])> {
        self.0.iter().map(|(name, candidates)| (name, &candidates[..]))
    }

    pub fn candidates(&self, name: &str) -> &[Assignment] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The values for a plan: reports undeclared names, unreadable winners, and required variables left without a value.
    pub fn settle(&self, config: &Config, diagnostics: &mut Diagnostics) -> Option<RootValues> {
        let errors = diagnostics.errors();
        let values = self.winners(config, diagnostics);
        self.report_undeclared(config, diagnostics);
        for variable in &config.root.variables {
            if variable.default.is_none() && !values.contains_key(&variable.name) {
                diagnostics.push(self.no_value(variable, config).at(variable.span));
            }
        }
        (diagnostics.errors() == errors).then_some(values)
    }

    /// The values for the console and for validating, where only a `const` variable needs one: the others are unknown.
    pub fn settle_or_unknown(&self, config: &Config, diagnostics: &mut Diagnostics) -> RootValues {
        let mut values = self.winners(config, diagnostics);
        self.report_undeclared(config, diagnostics);
        for variable in config.root.variables.iter().filter(|variable| variable.default.is_none()) {
            if variable.constant && !values.contains_key(&variable.name) {
                diagnostics.push(self.no_value(variable, config).at(variable.span));
            }
            let unknown = || Given { value: Value::dynamic(), span: None, source: ValueSource::Environment };
            values.entry(variable.name.clone()).or_insert_with(unknown);
        }
        values
    }

    /// The winners that can be read, for the variables that are declared.
    pub fn winners(&self, config: &Config, diagnostics: &mut Diagnostics) -> RootValues {
        let mut values = RootValues::new();
        for variable in &config.root.variables {
            if let Some(assignment) = self.candidates(&variable.name).last()
                && let Some(value) = assignment.value(Some(variable), &config.sources, diagnostics)
            {
                let span = assignment.line().map(|line| line.value.span);
                values.insert(variable.name.clone(), Given { value, span, source: assignment.origin.clone() });
            }
        }
        values
    }

    /// The names that no variable of the root module has.
    pub fn undeclared<'a>(&'a self, config: &'a Config) -> impl Iterator<Item = (&'a Str, &'a [Assignment])> {
        let declared: BTreeSet<&str> = config.root.variables.iter().map(|variable| &*variable.name).collect();
        self.iter().filter(move |(name, _)| !declared.contains(&***name))
    }

    /// Such a name is ignored in the environment, a warning in a file and an error in `-var`.
    pub fn report_undeclared(&self, config: &Config, diagnostics: &mut Diagnostics) {
        let mut in_files = 0;
        for (name, assignment) in
            self.undeclared(config).filter_map(|(name, candidates)| Some((name, candidates.last()?)))
        {
            let mut remark = match assignment.line() {
                None if assignment.origin == ValueSource::Environment => continue,
                None => Diagnostic::error(
                    Code::UndeclaredValue,
                    msg!("`-var` sets `{name}`, but the root module declares no such variable.", name),
                ),
                Some(_) if assignment.value(None, &config.sources, &mut Diagnostics::default()).is_none() => continue,
                Some(line) => {
                    in_files += 1;
                    if in_files > NAMED_WARNINGS {
                        continue;
                    }
                    let place = config.sources.place(line.name.span);
                    let detail = msg!(
                        "{place} sets `{name}`, but the root module declares no such variable, so the value is not used.",
                        place,
                        name
                    );
                    Diagnostic::warning(Code::UndeclaredValue, detail)
                }
            };
            if let Some(meant) = closest(name, config.root.variables.iter().map(|variable| &*variable.name)) {
                remark = remark.adding(msg!("Did you mean `{name}`?", name = meant));
                if let Some(line) = assignment.line().filter(|line| line.name.span.range().len() == name.len()) {
                    remark = remark.with_replacement(line.name.span, meant);
                }
            }
            diagnostics.push(remark);
        }
        if in_files > NAMED_WARNINGS {
            let detail = msg!("Other undeclared names in values files: {count}.", count = in_files - NAMED_WARNINGS);
            diagnostics.push(Diagnostic::warning("Values for undeclared variables", detail));
        }
    }

    fn no_value(&self, Variable { name, .. }: &Variable, config: &Config) -> Diagnostic {
        let detail = match self.candidates(name) {
            [] => msg!(
                "`{name}` has no default. Give it a value in `terraform.tfvars`, with `-var`, or as `TF_VAR_{name}`.",
                name
            ),
            _ => msg!("`{name}` has no default, and the value given for it can't be read.", name),
        };
        let refusal = Diagnostic::error(Code::NoValueForVariable, detail);
        match closest(name, self.undeclared(config).map(|(name, _)| &**name)) {
            Some(typed) => refusal.adding(msg!("There is a value for `{typed}`, which may be a misspelling.", typed)),
            None => refusal,
        }
    }

    fn add(&mut self, name: Str, origin: ValueSource, written: Written) {
        self.0.entry(name).or_default().push(Assignment { origin, written });
    }

    fn add_file(
        &mut self,
        path: &str,
        origin: ValueSource,
        files: &Files,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) {
        let Some(found) = diagnostics.ok(files.open(path)) else { return };
        let Some(content) = found else {
            let detail = msg!("`-var-file` names `{path}`, and there is no such file.", path);
            let detail = detail.suggesting(closest(path, files.iter().map(|(path, _)| path)));
            return diagnostics.push(Diagnostic::error("Failed to read variables file", detail));
        };
        let Some(mut body) = diagnostics.ok(text::parse(path, content, files, sources, parse_values)) else {
            return;
        };
        diagnostics.ok(drop_repeats(&mut body));
        let errors = diagnostics.errors();
        for block in body.blocks.iter().filter(|block| *block.kind.text == *"variable" && block.labels.len() == 1) {
            let detail = msg!(
                "A values file only sets variables: write `{name} = ...` here, and move the `variable` block to a `.tf` file.",
                name = block.labels[0].text
            );
            diagnostics.push(Diagnostic::error("Variable declaration in .tfvars file", detail).at(block.kind.span));
        }
        if diagnostics.errors() == errors {
            refuse_blocks(&body.blocks, diagnostics);
        }
        for line in body.attributes.into_iter().filter(|_| diagnostics.errors() == errors) {
            self.add(line.name.text.clone(), origin.clone(), Written::Line(line));
        }
    }
}
