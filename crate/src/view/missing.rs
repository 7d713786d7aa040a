//! What a project lacks, and samples for it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Project, Session};
use crate::address::Subject;
use crate::base::{Files, Sources};
use crate::config::Variable;
use crate::fragment;
use crate::rewrite::Notation;
use crate::sample::{Answers, Survey, blocks_in, sample};
use crate::value::Type;

#[derive(Serialize, Tsify)]
pub struct MissingValues(pub Vec<MissingValue>);

#[derive(Clone, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MissingValue {
    pub name: String,
    pub description: Option<String>,
    /// If so, `value` is the string itself, and otherwise an expression.
    pub is_text: bool,
    pub value: String,
}

#[derive(Deserialize, Tsify)]
pub struct GivenValues(pub Vec<MissingValue>);

#[derive(Serialize, Tsify)]
pub struct Filled {
    /// The files that are new or changed.
    #[tsify(type = "Map<string, Content>")]
    pub written: Files,
    pub removed: Vec<String>,
}

impl Session {
    /// The required variables that have no value, each with a sample that suits its type, its uses and its validations.
    pub fn missing_values(&self) -> MissingValues {
        let run = self.latest();
        let (files, sources, answers) = (&run.workspace.files, Sources::default(), Answers::new());
        let survey =
            Survey::new(&sources, &answers).read(&blocks_in(files, files.working(), &sources), files, files.working());
        let is_missing =
            |variable: &&Variable| variable.default.is_none() && run.assignments.candidates(&variable.name).is_empty();
        let missing = |variable: &Variable| {
            let ty = variable.constraint.as_ref().map_or(&Type::Dynamic, |constraint| &constraint.ty);
            let value = sample(&variable.name, ty, &survey.need(&Subject::Variable(variable.name.clone())));
            MissingValue {
                name: variable.name.to_string(),
                description: variable.description.as_deref().map(String::from),
                is_text: value.as_str().is_some(),
                value: value.as_str().map_or_else(|| Notation::Native.value(&value, false), ToString::to_string),
            }
        };
        MissingValues(
            run.config.iter().flat_map(|config| &config.root.variables).filter(is_missing).map(missing).collect(),
        )
    }

    /// The lines of a values file.
    pub fn values_text(&self, GivenValues(values): GivenValues) -> String {
        let line = |MissingValue { name, is_text, value, .. }| {
            format!("{name} = {}\n", if is_text { Notation::Native.string(&value) } else { value })
        };
        values.into_iter().map(line).collect()
    }

    /// What to write so that incomplete code runs. Nothing if the first error would still be there.
    pub fn fill_in(&self) -> Option<Filled> {
        let run = self.latest();
        let first = run.diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
        let Project { files, options } = &run.project;
        let completed = fragment::complete(&files.for_run(options.working()), &options.inputs())?;
        let tried = self.try_project(Project { files: completed.clone(), options: options.clone() });
        if tried
            .diagnostics
            .iter()
            .any(|other| other.syntax || (other.summary == first.summary && other.detail == first.detail))
        {
            return None;
        }
        let removed = files.without(&completed).iter().map(|(path, _)| path.into()).collect();
        Some(Filled { written: completed.changed_since(files), removed })
    }
}
