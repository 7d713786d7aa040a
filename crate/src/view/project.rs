//! What the page hands to the engine.

use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::base::{CollectVec, Files, normalize_path};
use crate::config::{Inputs, ValueOption};

/// All that `terraform plan` reads, but for the state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Project {
    #[tsify(type = "Map<string, string>")]
    pub files: Files,
    pub options: ProjectOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct ProjectOptions {
    pub env: Vec<EnvironmentVariable>,
    /// In command-line order: the last one wins.
    pub args: Vec<VariableOption>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct EnvironmentVariable {
    pub name: String,
    pub value: String,
}

/// `-var name=value` or `-var-file path`.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct VariableOption {
    #[tsify(type = "\"var\" | \"var-file\"")]
    pub flag: String,
    pub value: String,
}

/// What was applied. The clock and the seed are fixed, so applying it to an empty state usually gives the state
/// back, and links stay short. `snapshot` is there only when it would not.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Baseline {
    #[tsify(type = "Map<string, string>")]
    pub files: Files,
    pub options: ProjectOptions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Snapshot {
    /// The text of `terraform.tfstate`.
    pub state: String,
    /// Files that resources such as `local_file` wrote.
    #[tsify(type = "Map<string, string>")]
    pub written: Files,
}

impl EnvironmentVariable {
    pub fn list(env: &[(String, String)]) -> Vec<EnvironmentVariable> {
        env.iter().cloned().map(|(name, value)| EnvironmentVariable { name, value }).collect_vec()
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
            args: inputs.options.iter().map(option).collect_vec(),
        }
    }

    pub fn inputs(&self) -> Inputs {
        let option = |VariableOption { flag, value }: &VariableOption| match flag.as_str() {
            "var" => ValueOption::Var(value.clone()),
            // Diagnostics name a file as it was given, and the editors must know it by that name.
            _ => ValueOption::File(normalize_path(value)),
        };
        Inputs {
            env: self.env.iter().map(|each| (each.name.clone(), each.value.clone())).collect_vec(),
            options: self.args.iter().map(option).collect_vec(),
        }
    }
}

impl Serialize for Files {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
