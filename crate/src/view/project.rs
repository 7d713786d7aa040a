//! What the page hands to the engine.

use std::collections::BTreeMap;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tsify::Tsify;

use crate::base::{Content, Files, normalize_path};
use crate::config::{Inputs, ValueOption};

/// All that `terraform plan` reads, but for the state.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, Tsify)]
pub struct Project {
    #[tsify(type = "Map<string, Content>")]
    pub files: Files,
    pub options: ProjectOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, Tsify)]
pub struct ProjectOptions {
    pub env: Vec<EnvironmentVariable>,
    /// In command-line order: the last one wins.
    pub args: Vec<VariableOption>,
    /// The root module's folder, if it is not the project's top. `-var-file` paths start there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chdir: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
pub struct EnvironmentVariable {
    pub name: String,
    pub value: String,
}

/// `-var name=value` or `-var-file path`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
pub struct VariableOption {
    pub flag: VariableFlag,
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum VariableFlag {
    Var,
    VarFile,
}

/// What was applied. The clock and the seed are fixed, so applying it to an empty state usually gives the state
/// back, and links stay short. `snapshot` is there only when it would not.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
pub struct Baseline {
    #[tsify(type = "Map<string, Content>")]
    pub files: Files,
    pub options: ProjectOptions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, Tsify)]
pub struct Snapshot {
    /// The text of `terraform.tfstate`.
    pub state: String,
    /// Files that resources such as `local_file` wrote.
    #[tsify(type = "Map<string, Content>")]
    pub written: Files,
}

impl EnvironmentVariable {
    pub fn list(env: &[(String, String)]) -> Vec<EnvironmentVariable> {
        env.iter().cloned().map(|(name, value)| EnvironmentVariable { name, value }).collect()
    }
}

impl ProjectOptions {
    pub fn new(inputs: &Inputs, working: &str) -> ProjectOptions {
        let option = |option: &ValueOption| match option.clone() {
            ValueOption::Var(value) => VariableOption { flag: VariableFlag::Var, value },
            ValueOption::File(value) => VariableOption { flag: VariableFlag::VarFile, value },
        };
        ProjectOptions {
            env: EnvironmentVariable::list(&inputs.env),
            args: inputs.options.iter().map(option).collect::<Vec<_>>(),
            chdir: (working != ".").then(|| working.into()),
        }
    }

    pub fn working(&self) -> &str {
        self.chdir.as_deref().unwrap_or(".")
    }

    pub fn inputs(&self) -> Inputs {
        let option = |VariableOption { flag, value }: &VariableOption| match flag {
            VariableFlag::Var => ValueOption::Var(value.clone()),
            // Diagnostics name a file as it was given, and the editors must know it by that name.
            VariableFlag::VarFile => ValueOption::File(normalize_path(value)),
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
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Files, D::Error> {
        let mut files = Files::default();
        for (path, content) in BTreeMap::<String, Content>::deserialize(deserializer)? {
            files.write(&path, content);
        }
        Ok(files)
    }
}

/// A string, bytes, or `false` for a file that is unread.
impl Serialize for Content {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Content::Text(text) => serializer.serialize_str(text),
            Content::Bytes(_) => serializer.serialize_bytes(self.bytes()),
            Content::Unread => serializer.serialize_bool(false),
        }
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Content, D::Error> {
        deserializer.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

impl Visitor<'_> for ContentVisitor {
    type Value = Content;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a string, a Uint8Array or false")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Content, E> {
        Ok(text.into())
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Content, E> {
        Ok(bytes.to_vec().into())
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<Content, E> {
        Ok(Content::Unread)
    }
}
