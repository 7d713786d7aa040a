//! What the catalogue says of one attribute or block. docs/internals/catalogue.md describes each field.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::schema::Nesting;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Facts {
    // The schema. `Entry` reads the type and the block itself.
    #[serde(rename = "type")]
    _type: IgnoredAny,
    #[serde(rename = "block")]
    _block: IgnoredAny,
    /// An argument of another version of the provider, whose type is not known.
    #[serde(skip)]
    pub open: bool,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub deprecated: bool,
    pub write_only: bool,
    pub nesting_mode: Option<Nesting>,
    pub min_items: usize,
    pub max_items: Option<usize>,

    // Planning.
    pub default: Option<Json>,
    pub planned: Option<String>,
    pub starts_null: bool,
    pub kept_if_omitted: bool,
    pub forces_replacement: Replacement,
    pub ignores_new_nulls: bool,
    pub follows: Vec<String>,
    pub tidy: Option<Tidy>,
    pub only_if: Option<String>,
    pub blank_unless: Option<String>,
    pub never_updated: bool,
    pub merges: Option<Merge>,

    // Applying.
    pub template: Option<Json>,
    pub derived: bool,
    pub always_one: bool,

    // Validating.
    pub conflicts: Vec<String>,
    pub with: Vec<String>,
    pub needs: Vec<String>,
    pub either: Vec<String>,
    pub values: Vec<String>,
    pub any_case: bool,
    pub range: Vec<i64>,
    pub length: Option<[i64; 2]>,
    pub whole: bool,
    pub address: Option<String>,
    pub network: Option<String>,
    pub forms: Vec<String>,
    pub json: bool,
    pub or_empty: bool,
    pub named_alone: bool,
}

/// Which changes force replacement.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(untagged)]
pub enum Replacement {
    Always(bool),
    Kinds(Vec<ChangeKind>),
    /// From the first word of a pair to the second.
    Between {
        between: Vec<[String; 2]>,
    },
    /// A condition on a neighbouring argument.
    If {
        r#if: String,
    },
    /// The provider gave no answer.
    Unknown(Unanswered),
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub enum Unanswered {
    #[serde(rename = "unknown")]
    Unknown,
}

impl Replacement {
    pub const UNKNOWN: Replacement = Replacement::Unknown(Unanswered::Unknown);
}

impl Default for Replacement {
    fn default() -> Self {
        Replacement::Always(false)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// From nothing, or from empty, zero or false.
    Set,
    Unset,
    Lowered,
    Changed,
}

/// How the provider rewrites text.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Tidy {
    Json,
    Lowercase,
    Uppercase,
    Location,
    Domain,
    Protocol,
}

/// A map that the provider derives from one of the resource's own and from its defaults.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Merge {
    Tags,
    Labels,
    Annotations,
}
