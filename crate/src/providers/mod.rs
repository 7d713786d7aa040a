//! The resource types: exact, catalogued and inferred. Values in and out carry no marks.

mod arguments;
mod aws;
mod catalogue;
mod chance;
mod compare;
mod generic;
mod inferred;
mod local;
mod policy_document;
mod random;
mod resource_type;
mod settings;
mod terraform_data;

use std::cell::RefCell;
use std::rc::Rc;

use crate::address::{Mode, Resource};
use crate::base::{Diagnostics, Str};
use crate::config::Config;
use crate::schema::Fidelity;
use crate::state::State;
use aws::Aws;
pub use catalogue::provider_name;
use generic::{Behaviour, DataOnly, Generic};
use local::{ReadFile, WrittenFile};
use random::Random;
pub use resource_type::{Context, Problem, Proposal, ResourceType};
pub use settings::settings_schema;

/// Providers that take no settings and whose types are all known, so that any other name is a mistake.
pub const COMPLETE: [&str; 4] = ["local", "null", "random", "terraform"];
/// The data sources of those providers that exist, but are not simulated.
const UNSIMULATED: [&str; 3] = ["local_command", "null_data_source", "terraform_remote_state"];

/// Sorted.
type Types = Vec<((Mode, Str), Rc<dyn ResourceType>)>;

thread_local! {
    /// The exact and catalogued types that have been needed so far. They are the same in every run.
    static KNOWN: RefCell<Types> = const { RefCell::new(Vec::new()) };
}

/// Every type that one run may need.
pub struct Providers {
    inferred: Types,
}

impl Providers {
    pub fn new(config: &Config, state: &State, diagnostics: &mut Diagnostics) -> Providers {
        Providers { inferred: inferred::infer(config, state, diagnostics) }
    }

    /// None if the type can't exist, such as `terraform_dta`.
    pub fn resource_type(&self, resource: &Resource) -> Option<Rc<dyn ResourceType>> {
        position(&self.inferred, resource).ok().map(|at| self.inferred[at].1.clone()).or_else(|| known_type(resource))
    }
}

/// The type, if it is exact or catalogued.
pub fn known_type(resource: &Resource) -> Option<Rc<dyn ResourceType>> {
    KNOWN.with_borrow_mut(|known| {
        let at = position(known, resource).or_else(|at| {
            known.insert(at, ((resource.mode, resource.kind.clone()), load(resource).ok_or(())?));
            Ok::<_, ()>(at)
        });
        Some(known[at.ok()?].1.clone())
    })
}

/// The names of the exact and catalogued types, for suggestions.
pub fn known_names(mode: Mode) -> Vec<&'static str> {
    let mut names = catalogue::names(mode);
    names.extend((mode == Mode::Managed).then_some("terraform_data"));
    names.sort();
    names.dedup();
    names
}

/// None if the type can't exist.
pub fn fidelity(resource: &Resource) -> Option<Fidelity> {
    let may_exist = !COMPLETE.contains(&provider_name(&resource.kind))
        || (resource.mode == Mode::Data && UNSIMULATED.contains(&&*resource.kind));
    known_type(resource).map(|known| known.schema().fidelity).or(may_exist.then_some(Fidelity::Inferred))
}

pub fn writes_files(resource: &Resource) -> bool {
    resource.mode == Mode::Managed && provider_name(&resource.kind) == "local"
}

fn position(types: &Types, resource: &Resource) -> Result<usize, usize> {
    types.binary_search_by(|((mode, kind), _)| (mode, kind).cmp(&(&resource.mode, &resource.kind)))
}

fn load(Resource { mode, kind, .. }: &Resource) -> Option<Rc<dyn ResourceType>> {
    let behaviour: &dyn Behaviour = match (mode, &**kind) {
        (Mode::Managed, "terraform_data") => return Some(Rc::new(terraform_data::TerraformData::new())),
        (Mode::Managed, "local_file") => &WrittenFile { failure: "Create local file error" },
        (Mode::Managed, "local_sensitive_file") => &WrittenFile { failure: "Create local sensitive file error" },
        (Mode::Data, "local_file") => &ReadFile { failure: "Read local file data source error" },
        (Mode::Data, "local_sensitive_file") => &ReadFile { failure: "Read local sensitive file data source error" },
        (_, "aws_dynamodb_table") => &Aws::Table,
        (_, "aws_ebs_volume") => &Aws::Volume,
        (_, "aws_ecr_repository") => &Aws::Repository,
        (_, "aws_sqs_queue") => &Aws::Queue,
        (_, "aws_iam_policy_document") => &policy_document::PolicyDocument,
        (_, "random_bytes") => &Random::Bytes,
        (_, "random_id") => &Random::Id,
        (_, "random_integer") => &Random::Integer,
        (_, "random_password" | "random_string") => &Random::Text,
        (_, "random_pet") => &Random::Pet,
        (_, "random_shuffle") => &Random::Shuffle,
        _ => &DataOnly,
    };
    Some(Rc::new(Generic::new(*mode, catalogue::find(*mode, kind)?, behaviour)))
}
