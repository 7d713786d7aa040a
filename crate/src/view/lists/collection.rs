//! A root variable that holds a collection, and the source that its value comes from.

use crate::base::{Diagnostics, Message, Str};
use crate::config::{Assignment, ValueSource, Variable};
use crate::eval::constant;
use crate::rewrite::{List, ListEdit, Written, labels_of};
use crate::syntax::ExprKind;
use crate::value::{Type, Value};
use crate::view::{Project, Run};

/// Where an edit to a default goes.
const VALUES_FILE: &str = "terraform.tfvars";

pub struct Collection<'a> {
    pub variable: &'a Variable,
    /// In the order of the text.
    pub labels: Vec<String>,
    run: &'a Run,
    winner: Option<&'a Assignment>,
    /// As it was written, and as the variable holds it.
    given: Value,
    value: Value,
}

impl<'a> Collection<'a> {
    pub fn can_read(run: &Run) -> bool {
        run.config.is_some() && !run.diagnostics.iter().any(|diagnostic| diagnostic.syntax)
    }

    pub fn all(run: &'a Run) -> impl Iterator<Item = Collection<'a>> {
        run.config
            .iter()
            .flat_map(|config| &config.root.variables)
            .filter_map(|variable| Collection::new(run, variable))
    }

    pub fn named(run: &'a Run, name: &str) -> Option<Collection<'a>> {
        Collection::new(run, run.config.as_ref()?.root.variables.iter().find(|variable| *variable.name == *name)?)
    }

    fn new(run: &'a Run, variable: &'a Variable) -> Option<Collection<'a>> {
        let ty = variable.constraint.as_ref().map_or(&Type::Dynamic, |constraint| &constraint.ty);
        let winner = run.assignments.candidates(&variable.name).last();
        let settled = run.values.as_ref().and_then(|values| values.get(&variable.name));
        let given = match (settled, winner, &variable.default) {
            (Some(given), ..) => given.value.clone(),
            (_, Some(assignment), _) => assignment.value(Some(variable), &run.sources, &mut Diagnostics::default())?,
            (.., Some((default, _))) => default.clone(),
            _ => Value::null(ty.clone()),
        };
        let is_collection = match ty {
            Type::Dynamic => given.size().is_some(),
            _ => ty.element().is_some() && (given.is_null() || given.size().is_some()),
        };
        if !is_collection {
            return None;
        }
        let value = variable.receive(Some(&given), None, "").unwrap_or_else(|_| given.clone());
        let mut list = Collection { variable, labels: Vec::new(), run, winner, given, value };
        // Only the text knows the order of a map or of a default. Opening it parses it again, so that comes last.
        list.labels =
            match (winner.and(list.given.items()), winner.and_then(Assignment::line).map(|line| &line.value.kind)) {
                (Some(_), _) => labels_of(&list.given),
                (_, Some(ExprKind::Object(entries))) => {
                    let keys = entries.iter().map(|(key, _)| constant(key, None, &mut Diagnostics::default()));
                    labels_of(&Value::tuple(keys.collect::<Vec<_>>()))
                }
                _ => list.open().map_or_else(|_| labels_of(&list.given), |written| written.labels()),
            };
        Some(list)
    }

    /// The file that an edit writes to, unless the value comes from a run option.
    pub fn path(&self) -> Option<String> {
        match self.winner.map(|assignment| &assignment.origin) {
            None => Some(self.run.workspace.files.locate(VALUES_FILE)),
            Some(ValueSource::AutomaticFile(path) | ValueSource::FileOption(_, path)) => Some(path.to_string()),
            Some(ValueSource::Environment | ValueSource::VarOption(_)) => None,
        }
    }

    /// The item with this label as it was written, with its key if it is in a map.
    pub fn item(&self, label: &str) -> Option<(Option<Str>, Value)> {
        let at = labels_of(&self.given).iter().position(|other| other == label)?;
        match self.given.entries() {
            Some(entries) => entries.get(at).map(|(key, item)| (Some(key.clone()), item.clone())),
            None => Some((None, self.given.items()?.get(at)?.clone())),
        }
    }

    pub fn holds(&self, item: &Value) -> bool {
        self.given.items().is_some_and(|items| items.contains(item))
    }

    /// The project with the edit written into the source that wins.
    pub fn edited(&self, edit: &ListEdit) -> Result<Project, Message> {
        let text = self.open()?.edit(edit)?;
        let mut project = self.run.project.clone();
        let name = &self.variable.name;
        match (self.path(), self.winner.map(|assignment| &assignment.origin)) {
            (Some(path), _) => project.files.write(&path, text),
            (None, Some(ValueSource::VarOption(at))) => project.options.args[*at].value = format!("{name}={text}"),
            (None, _) => {
                let winner =
                    project.options.env.iter_mut().rfind(|each| each.name.strip_prefix("TF_VAR_") == Some(name));
                winner.into_iter().for_each(|each| each.value = text.clone());
            }
        }
        Ok(project)
    }

    fn open(&self) -> Result<List, Message> {
        let (files, sources) = (&self.run.workspace.files, &self.run.sources);
        let text = |path: &str| files.read(path).map_or("", |text| text);
        let open = |written: Written| List::open(written, &self.variable.name, &self.value);
        match (self.winner, self.path()) {
            (Some(_), Some(path)) => open(Written::InFile { path: &path, text: text(&path) }),
            (Some(assignment), None) => open(Written::Expression(&assignment.text(sources))),
            (None, _) => {
                let default = self.variable.default.as_ref().map(|(_, span)| (sources.file(span.file), *span));
                open(Written::Default {
                    text: text(&files.locate(VALUES_FILE)),
                    default: default.as_ref().map(|(file, span)| (&**file, *span)),
                })
            }
        }
    }
}
