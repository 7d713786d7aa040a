//! Where each variable's value came from, and what became of it on its way in.

mod adjustments;

use serde::Serialize;
use tsify::Tsify;

use super::{Location, Run, Session};
use crate::base::{Diagnostics, Phase, Sources, Str, closest};
use crate::config::{Assignment, Config, Defaults, ValueSource, Variable};
use crate::engine::{Evaluation, ModuleValues};
use crate::render::brief;
use crate::value::{Marks, Value};
pub(super) use adjustments::path_text;
use adjustments::{Adjustment, adjustments};

const VALUE_CHARACTERS: usize = 240;
const HIDDEN: &str = "(sensitive value)";

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Variables {
    /// They are of earlier text, because the editors' can't be read.
    pub stale: bool,
    pub variables: Vec<RootVariable>,
    pub strays: Vec<Stray>,
    pub modules: Vec<ModuleInputs>,
    /// How many variables, strays and module instances were left out.
    pub more: usize,
}

#[derive(Serialize, Tsify)]
pub struct RootVariable {
    pub declared: Declared,
    /// The strongest, which wins, comes first.
    pub assignments: Vec<Offer>,
    /// Absent if it has no value, or if the winner is refused.
    pub received: Option<Received>,
}

#[derive(Serialize, Tsify)]
pub struct Declared {
    pub name: Str,
    pub location: Location,
    pub constraint: Option<String>,
    pub sensitive: bool,
    pub ephemeral: bool,
}

#[derive(Serialize, Tsify)]
pub struct Offer {
    /// From 1 for the default to 6 for an option.
    pub rank: u8,
    /// Such as `TF_VAR_size`, `-var-file=prod.tfvars` or `default`.
    pub source: String,
    pub location: Option<Location>,
    pub text: String,
}

#[derive(Serialize, Tsify)]
pub struct Received {
    pub text: String,
    pub adjustments: Vec<Adjustment>,
}

/// A value for a name that the root module does not declare.
#[derive(Serialize, Tsify)]
pub struct Stray {
    pub name: Str,
    pub offer: Offer,
    #[tsify(type = "\"ignored\" | \"warning\" | \"error\"")]
    pub outcome: &'static str,
    pub meant: Option<String>,
    /// A module that does declare it.
    pub module: Option<Str>,
}

#[derive(Serialize, Tsify)]
pub struct ModuleInputs {
    pub address: String,
    pub location: Location,
    pub inputs: Vec<ModuleInput>,
}

#[derive(Serialize, Tsify)]
pub struct ModuleInput {
    pub declared: Declared,
    /// Where the call sets it, if it does.
    pub argument: Option<Location>,
    pub passed: Option<String>,
    pub received: Option<Received>,
}

impl Session {
    /// At most `most` of each list.
    pub fn variables(&self, most: usize) -> Variables {
        let latest = self.latest();
        let is_readable = latest.config.is_some() && !latest.diagnostics.iter().any(|diagnostic| diagnostic.syntax);
        let run = if is_readable { latest } else { self.shown().unwrap_or(latest) };
        let Some(config) = &run.config else { return Variables { stale: true, ..Variables::default() } };
        let strays = run
            .assignments
            .undeclared(config)
            .flat_map(|(name, candidates)| candidates.iter().map(move |assignment| (name, assignment)))
            .collect::<Vec<_>>();
        // Validation has only stand-ins for instances and values.
        let evaluation = run.evaluation().filter(|evaluation| evaluation.phase() != Phase::Validate);
        let called = evaluation
            .iter()
            .flat_map(|evaluation| evaluation.modules().iter().skip(1).map(move |module| (*evaluation, module)));
        let lengths = [config.root.variables.len(), strays.len(), called.clone().count()];
        Variables {
            stale: !is_readable,
            variables: config
                .root
                .variables
                .iter()
                .take(most)
                .map(|variable| root_variable(variable, run, config))
                .collect(),
            strays: strays.into_iter().take(most).map(|(name, assignment)| stray(name, assignment, config)).collect(),
            modules: called.take(most).filter_map(|(evaluation, module)| module_inputs(evaluation, module)).collect(),
            more: lengths.iter().map(|length| length.saturating_sub(most)).sum(),
        }
    }
}

fn root_variable(variable: &Variable, run: &Run, Config { sources, .. }: &Config) -> RootVariable {
    let candidates = run.assignments.candidates(&variable.name);
    let default = variable.default.iter().map(|(value, span)| Offer {
        rank: 1,
        source: "default".into(),
        location: Some(Location::new(*span, sources)),
        text: shown(value, variable),
    });
    let settled = run.values.as_ref().and_then(|values| Some(values.get(&variable.name)?.value.clone()));
    let winner = candidates
        .last()
        .map(|assignment| settled.or_else(|| assignment.value(Some(variable), sources, &mut Diagnostics::default())));
    let offers =
        candidates.iter().rev().map(|assignment| offer(&variable.name, assignment, variable.sensitive, sources));
    RootVariable {
        declared: declared(variable, sources),
        assignments: offers.chain(default).collect(),
        received: match winner {
            Some(None) => None,
            winner => received(variable, winner.flatten().as_ref()),
        },
    }
}

fn offer(name: &str, assignment: &Assignment, is_secret: bool, sources: &Sources) -> Offer {
    let (rank, source) = match &assignment.origin {
        ValueSource::Environment => (2, format!("TF_VAR_{name}")),
        ValueSource::AutomaticFile(path) if crate::base::file_name(path) == "terraform.tfvars" => (3, path.to_string()),
        ValueSource::AutomaticFile(path) if crate::base::file_name(path) == "terraform.tfvars.json" => {
            (4, path.to_string())
        }
        ValueSource::AutomaticFile(path) => (5, path.to_string()),
        ValueSource::FileOption(_, path) => (6, format!("-var-file={path}")),
        ValueSource::VarOption(_) => (6, "-var".into()),
    };
    let text = if is_secret { HIDDEN.into() } else { one_line(&assignment.text(sources)) };
    Offer { rank, source, location: assignment.line().map(|line| Location::new(line.span(), sources)), text }
}

fn stray(name: &Str, assignment: &Assignment, config: &Config) -> Stray {
    let meant = closest(name, config.root.variables.iter().map(|variable| &*variable.name));
    let is_secret = meant.and_then(|meant| config.root.variable(meant)).is_some_and(|variable| variable.sensitive);
    Stray {
        name: name.clone(),
        offer: offer(name, assignment, is_secret, &config.sources),
        outcome: match assignment.origin {
            ValueSource::Environment => "ignored",
            ValueSource::VarOption(_) => "error",
            _ => "warning",
        },
        meant: meant.map(String::from),
        module: config
            .root
            .calls
            .iter()
            .find(|call| call.module.variable(name).is_some())
            .map(|call| call.name.clone()),
    }
}

fn module_inputs(evaluation: &Evaluation, module: &ModuleValues) -> Option<ModuleInputs> {
    let (sources, name) = (&evaluation.config().sources, &module.address.0.last()?.name);
    let call = evaluation.modules()[module.parent?].module().calls.iter().find(|call| call.name == *name)?;
    let input = |variable: &Variable| {
        let (argument, passed) = (call.argument(&variable.name), module.passed(&variable.name));
        ModuleInput {
            declared: declared(variable, sources),
            argument: argument.map(|argument| Location::new(argument.span(), sources)),
            passed: passed.map(|value| shown(value, variable)),
            received: received(variable, passed).filter(|_| argument.is_some() == passed.is_some()),
        }
    };
    let inputs = module.module().variables.iter().map(input).collect::<Vec<_>>();
    Some(ModuleInputs { address: module.address.to_string(), location: Location::new(call.span, sources), inputs })
}

fn declared(variable: &Variable, sources: &Sources) -> Declared {
    Declared {
        name: variable.name.clone(),
        location: Location::new(variable.span, sources),
        constraint: variable.constraint.as_ref().map(|constraint| match constraint.defaults {
            Defaults::None => constraint.ty.brief(),
            _ => one_line(&sources.text(constraint.span)),
        }),
        sensitive: variable.sensitive,
        ephemeral: variable.ephemeral,
    }
}

fn received(variable: &Variable, given: Option<&Value>) -> Option<Received> {
    let value = variable.receive(given, None, "").ok()?;
    let adjustments = given.map(|given| adjustments(variable, given, &value)).unwrap_or_default();
    Some(Received { text: shown(&value, variable), adjustments })
}

fn shown(value: &Value, variable: &Variable) -> String {
    let marks = if variable.sensitive { Marks::SENSITIVE } else { Marks::NONE };
    brief(&value.without_marks(Marks::EPHEMERAL).marked(marks), VALUE_CHARACTERS)
}

/// Source text without its indentation and line breaks, cut to length.
fn one_line(text: &str) -> String {
    let mut characters = text.lines().enumerate().flat_map(|(at, line)| {
        let (gap, line) = if at == 0 { ("", line) } else { (" ", line.trim_start()) };
        gap.chars().chain(line.chars())
    });
    let start: String = characters.by_ref().take(VALUE_CHARACTERS).collect();
    start + if characters.next().is_some() { "…" } else { "" }
}
