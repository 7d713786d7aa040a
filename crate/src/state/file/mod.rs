//! `terraform.tfstate`, version 4. Whatever a command doesn't change is written back as it was read.

mod read;
mod write;

use std::collections::BTreeMap;

use serde_json::value::RawValue;

pub use read::from_file;

use crate::base::Str;
use crate::value::Value;

/// Terraform draws one for each new state. A fixed one keeps the file the same for everyone who opens a link.
const LINEAGE: &str = "706c616e-6772-6f75-6e64-000000000000";

/// In an instance's entry: what has changed in the made-up cloud, or null if the object was deleted there.
const DRIFT_FIELD: &str = "planground_drift";

/// A JSON object, with each value as it was spelt.
type Fields = BTreeMap<String, Box<RawValue>>;

/// What a file holds beside its outputs and resources.
#[derive(Debug)]
pub struct FileHeading {
    serial: u64,
    terraform_version: Option<String>,
    lineage: String,
    others: Fields,
}

#[derive(Debug)]
pub struct ObjectAsRead {
    pub(super) is_real: bool,
    pub schema_version: u32,
    /// As plain JSON has them, with the sensitive parts marked.
    pub(super) attributes: Value,
    attributes_as_spelt: Box<RawValue>,
    sensitive_attributes: Option<Vec<Box<RawValue>>>,
    /// Such as `private` and `identity`.
    others: Fields,
}

impl super::State {
    pub fn lineage(&self) -> &str {
        self.heading.as_ref().map_or(LINEAGE, |heading| &heading.lineage)
    }
}

/// The attribute that an entry of `sensitive_attributes` starts at.
fn first_name(path: &RawValue) -> Option<Str> {
    crate::value::json::decode(path.get()).ok()?.items()?.first()?.get("value")?.as_str().cloned()
}

impl FileHeading {
    /// Whether real Terraform began this state.
    pub fn is_real(&self) -> bool {
        self.lineage != LINEAGE
    }
}
