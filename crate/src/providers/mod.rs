//! The resource types: exact, catalogued and inferred. Values in and out carry no marks.

mod adapt;
mod arguments;
mod catalogue;
mod chance;
mod cloud;
mod compare;
mod declarations;
mod drafts;
mod generic;
mod inferred;
mod mocked;
mod provisioners;
mod resource_type;
mod settings;
mod usage;
mod utility;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use catalogue::{PROVIDERS, Supplier, documentation_url, provider_name, set_supplier, source_of, version_of};
pub use declarations::declaration_spans;
pub use mocked::Mocked;
pub use provisioners::{ProvisionerType, connection_schema};
pub use resource_type::{Context, Problem, Proposal, ResourceType};
pub use settings::settings_schema;

use crate::address::{Mode, Resource};
use crate::base::{Code, Diagnostic, Diagnostics, Str, closest};
use crate::config::Config;
use crate::msg;
use crate::schema::Fidelity;
use crate::state::{Object, State};
use catalogue::{KnownType, Lookup};
use drafts::Draft;
use generic::{DataOnly, Generic};
use usage::{SurveyedModule, Usages, Use};

/// Providers that take no settings and whose types are all built in, so that any other name is a mistake.
pub const COMPLETE: [&str; 4] = ["local", "null", "random", "terraform"];
/// The data sources of those providers that exist, but are not simulated.
const UNSIMULATED: [&str; 2] = ["local_command", "null_data_source"];

type TypeKey = (Mode, Str);

/// Every type that one configuration and its state use.
pub struct Providers {
    types: BTreeMap<TypeKey, Rc<dyn ResourceType>>,
    /// What the configuration reads from each type's objects.
    usages: BTreeMap<TypeKey, Use>,
}

impl Providers {
    pub fn new(config: &Config, state: &State, diagnostics: &mut Diagnostics) -> Providers {
        let modules = usage::modules(config);
        let drafts = drafts::collect(&modules, state, &config.sources, diagnostics);
        let usages = survey(&modules, drafts.keys());
        warn_of_other_versions(&modules, diagnostics);
        let resolve = |(key, draft): (&TypeKey, &Draft)| {
            Some((key.clone(), resolve(draft, &usages[key], &modules, diagnostics)?))
        };
        Providers { types: drafts.iter().filter_map(resolve).collect(), usages }
    }

    /// None if the type can't exist, such as `terraform_dta`.
    pub fn resource_type(&self, resource: &Resource) -> Option<Rc<dyn ResourceType>> {
        self.types.get(&(resource.mode, resource.kind.clone())).cloned().or_else(|| known_type(resource))
    }

    /// The attributes that the configuration reads from any object of the type.
    pub fn attributes_read(&self, resource: &Resource) -> Vec<Str> {
        let usage = self.usages.get(&(resource.mode, resource.kind.clone()));
        usage.into_iter().flat_map(|usage| usage.fields().map(|(name, _)| name.clone())).collect()
    }
}

fn survey<'a>(modules: &[SurveyedModule], keys: impl Iterator<Item = &'a TypeKey>) -> BTreeMap<TypeKey, Use> {
    let mut usages = Usages::default();
    let roots: BTreeMap<&TypeKey, _> = keys.map(|key| (key, usages.add_root())).collect();
    // These providers make nothing up.
    if roots.keys().any(|(mode, kind)| *mode != Mode::Managed || !COMPLETE.contains(&provider_name(kind))) {
        usage::survey(modules, &|resource| roots.get(&(resource.mode, resource.kind.clone())).copied(), &mut usages);
    }
    let all = Rc::new(usages);
    roots.into_iter().map(|(key, id)| (key.clone(), Use { all: all.clone(), id })).collect()
}

fn warn_of_other_versions(modules: &[SurveyedModule], diagnostics: &mut Diagnostics) {
    for provider in ["aws", "azuread", "azurerm", "docker", "google", "helm", "kubernetes"] {
        let Some((constraint, span)) = drafts::other_version(modules, provider) else { continue };
        let detail = msg!(
            "You ask for {provider} `{constraint}`, and the playground knows version {version}. Defaults, and what forces replacement, may differ.",
            provider,
            constraint,
            version = version_of(provider).unwrap_or_default()
        );
        diagnostics.push(Diagnostic::warning("Another provider version", detail).at(*span));
    }
}

fn resolve(
    draft: &Draft,
    usage: &Use,
    modules: &[SurveyedModule],
    diagnostics: &mut Diagnostics,
) -> Option<Rc<dyn ResourceType>> {
    let (mode, kind, provider) = (draft.mode, &*draft.kind, provider_name(&draft.kind));
    let is_lenient = !COMPLETE.contains(&provider)
        && (draft.uses_another_provider() || drafts::other_version(modules, provider).is_some());
    let at_first_block = |mut diagnostic: Diagnostic| {
        diagnostic.span = draft.blocks.first().map(|(_, block)| block.kind_span);
        diagnostic
    };
    let of_another_version = |detail| at_first_block(Diagnostic::warning("Type of another provider version", detail));
    match catalogue::find(mode, kind) {
        Lookup::Found(known) => return Some(Rc::new(catalogued(known, draft, usage, is_lenient, diagnostics))),
        Lookup::Waiting(file) => diagnostics.push(at_first_block(not_loaded(kind, &file))),
        Lookup::Removed(major) => diagnostics.push(of_another_version(adapt::gone(kind, kind, major))),
        // The state alone may name a type of a newer version.
        Lookup::Absent if draft.blocks.is_empty() => {}
        Lookup::Absent if is_lenient && closest(kind, known_names(mode, kind).iter().map(String::as_str)).is_none() => {
            diagnostics.push(of_another_version(msg!(
                "The playground knows no `{kind}`. The provider that you ask for may have it, so it is planned as written.",
                kind
            )));
        }
        Lookup::Absent => return None,
        Lookup::Uncatalogued if (mode, kind) == (Mode::Data, "terraform_remote_state") => {
            return Some(Rc::new(utility::RemoteState::new(Some(usage.clone()), draft.returns.clone())));
        }
        Lookup::Uncatalogued
            if COMPLETE.contains(&provider) && !(mode == Mode::Data && UNSIMULATED.contains(&kind)) =>
        {
            ignore_declarations(draft, diagnostics);
            return utility::built_in(mode, kind);
        }
        Lookup::Uncatalogued => {}
    }
    Some(Rc::new(inferred::infer(draft, usage.clone(), diagnostics)))
}

fn catalogued(
    known: Rc<KnownType>,
    draft: &Draft,
    usage: &Use,
    is_lenient: bool,
    diagnostics: &mut Diagnostics,
) -> Generic {
    if known.schema.fidelity == Fidelity::Exact && COMPLETE.contains(&provider_name(&known.kind)) {
        ignore_declarations(draft, diagnostics);
        return with_behaviour(known);
    }
    let known = adapt::adapted(known, draft, usage, is_lenient, diagnostics);
    Generic { usage: Some(usage.clone()), returns: draft.returns.clone(), is_lenient, ..with_behaviour(known) }
}

fn ignore_declarations(draft: &Draft, diagnostics: &mut Diagnostics) {
    for span in &draft.declared_at {
        let detail = msg!("The playground knows `{kind}`, so it needs no declaration.", kind = draft.kind);
        diagnostics.push(declarations::ignored(detail).at(*span));
    }
}

fn with_behaviour(known: Rc<KnownType>) -> Generic {
    let behaviour = utility::behaviour(known.mode, &known.kind).or(cloud::behaviour(known.mode, &known.kind));
    Generic::new(known, behaviour.unwrap_or(&DataOnly))
}

fn not_loaded(kind: &str, file: &str) -> Diagnostic {
    let detail =
        msg!("The facts about `{kind}` are in the catalogue's file `{file}`, which has not been loaded.", kind, file);
    Diagnostic::error(Code::SchemaNotLoaded, detail)
}

/// The type, if it is exact or catalogued, with nothing of any configuration.
pub fn known_type(resource: &Resource) -> Option<Rc<dyn ResourceType>> {
    try_known_type(resource).ok().flatten()
}

/// An error if the type is in a file of the catalogue that the host has yet to supply.
pub fn try_known_type(Resource { mode, kind, .. }: &Resource) -> Result<Option<Rc<dyn ResourceType>>, Diagnostic> {
    match catalogue::find(*mode, kind) {
        Lookup::Found(known) => Ok(Some(Rc::new(with_behaviour(known)))),
        Lookup::Waiting(file) => Err(not_loaded(kind, &file)),
        _ => Ok(utility::built_in(*mode, kind)),
    }
}

/// The names of the built-in types, and of all those of the provider that `typed` starts with.
pub fn known_names(mode: Mode, typed: &str) -> Vec<String> {
    let provider = closest(provider_name(typed), PROVIDERS).filter(|_| !PROVIDERS.contains(&provider_name(typed)));
    let mut names = catalogue::names(mode, provider.unwrap_or(provider_name(typed)));
    names.extend(utility::BUILT_IN.iter().filter(|(own, _)| *own == mode).map(|(_, kind)| kind.to_string()));
    names.sort();
    names
}

/// Whether no provider could really be asked for what a data source gave.
pub fn is_made_up(resource: &Resource, object: &Object) -> bool {
    object.schema.fidelity != Fidelity::Exact || utility::RemoteState::is_made_up(&resource.kind, &object.value)
}

pub fn writes_files(resource: &Resource) -> bool {
    matches!((resource.mode, provider_name(&resource.kind)), (Mode::Managed, "local") | (_, "archive"))
}
