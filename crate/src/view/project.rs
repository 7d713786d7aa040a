//! What the page hands to the engine.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use tsify::Tsify;

use crate::base::{Files, normalize_path};
use crate::config::{Inputs, ValueOption};

/// All that `terraform plan` reads, but for the state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Project {
    #[tsify(type = "Map<string, string>")]
    pub files: Files,
    pub options: ProjectOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct ProjectOptions {
    pub env: Vec<EnvironmentVariable>,
    /// In command-line order: the last one wins.
    pub args: Vec<VariableOption>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct EnvironmentVariable {
    pub name: String,
    pub value: String,
}

/// `-var name=value` or `-var-file path`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct VariableOption {
    #[tsify(type = "\"var\" | \"var-file\"")]
    pub flag: String,
    pub value: String,
}

/// What was applied. The clock and the seed are fixed, so applying it to an empty state usually gives the state
/// back, and links stay short. `snapshot` is there only when it would not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Baseline {
    #[tsify(type = "Map<string, string>")]
    pub files: Files,
    pub options: ProjectOptions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Snapshot {
    /// The text of `terraform.tfstate`.
    pub state: String,
    /// Files that resources such as `local_file` wrote.
    #[tsify(type = "Map<string, string>")]
    pub written: Files,
}

impl EnvironmentVariable {
    pub fn list(env: &[(String, String)]) -> Vec<EnvironmentVariable> {
        env.iter().cloned().map(|(name, value)| EnvironmentVariable { name, value }).collect()
    }
}

impl ProjectOptions {
    pub fn new(inputs: &Inputs) -> ProjectOptions {
        let option = |option: &ValueOption| match option.clone() {
            ValueOption::Var(value) => VariableOption { flag: "var".into(), value },
            ValueOption::File(value) => VariableOption { flag: "var-file".into(), value },
        };
        ProjectOptions {
            env: EnvironmentVariable::list(&inputs.env),
            args: inputs.options.iter().map(option).collect(),
        }
    }

    pub fn inputs(&self) -> Inputs {
        let option = |VariableOption { flag, value }: &VariableOption| match flag.as_str() {
            "var" => ValueOption::Var(value.clone()),
            // Diagnostics name a file as it was given, and the editors must know it by that name.
            _ => ValueOption::File(normalize_path(value)),
        };
        Inputs {
            env: self.env.iter().map(|each| (each.name.clone(), each.value.clone())).collect(),
            options: self.args.iter().map(option).collect(),
        }
    }
}

impl Serialize for Files {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Files {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Files, D::Error> {
        deserializer.deserialize_map(Files::default())
    }
}

impl<'de> Visitor<'de> for Files {
    type Value = Files;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map from paths to texts")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Files, A::Error> {
        while let Some((path, text)) = entries.next_entry::<String, String>()? {
            self.write(&path, text);
        }
        Ok(self)
    }
}
