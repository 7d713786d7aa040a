//! Resource types as data, in the format that docs/internals/catalogue.md describes.

mod entry;
mod facts;
mod registry;
pub mod rules;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value as Json;

pub use entry::{Entry, Members};
pub use facts::{ChangeKind, Facts, Merge, Replacement, Tidy};
pub use registry::{Lookup, PROVIDERS, Supplier, find, names, set_supplier};

use crate::address::Mode;
use crate::base::Str;
use crate::schema::{Fidelity, Schema};

/// Each provider whose types are known, with its namespace and the version that the facts are from.
const RELEASES: [(&str, &str, &str); 17] = [
    ("archive", "hashicorp", "2.8.0"),
    ("aws", "hashicorp", "6.46.0"),
    ("azuread", "hashicorp", "3.8.0"),
    ("azurerm", "hashicorp", "4.74.0"),
    ("cloudinit", "hashicorp", "2.4.0"),
    ("docker", "kreuzwerker", "4.2.0"),
    ("external", "hashicorp", "2.4.0"),
    ("google", "hashicorp", "7.33.0"),
    ("helm", "hashicorp", "3.1.2"),
    ("http", "hashicorp", "3.6.0"),
    ("kubernetes", "hashicorp", "3.1.0"),
    ("local", "hashicorp", "2.9.0"),
    ("null", "hashicorp", "3.3.0"),
    ("random", "hashicorp", "3.9.0"),
    ("scaleway", "scaleway", "2.81.0"),
    ("time", "hashicorp", "0.14.0"),
    ("tls", "hashicorp", "4.3.0"),
];

#[derive(Clone)]
pub struct KnownType {
    pub mode: Mode,
    pub kind: Str,
    pub members: Rc<Members>,
    pub schema: Rc<Schema>,
    /// Providers are built on one of two libraries. The older, the SDK, can't tell null from empty.
    pub is_sdk: bool,
    /// Whether its checks are complete enough to refuse a configuration, and not only to warn.
    pub is_checked: bool,
}

#[derive(Deserialize)]
struct TypeJson {
    #[serde(default)]
    version: u32,
    #[serde(default)]
    framework: bool,
    #[serde(default)]
    shared: Vec<Json>,
    block: Json,
}

impl KnownType {
    fn read(mode: Mode, kind: &str, provider: Str, text: &str) -> serde_json::Result<KnownType> {
        let json: TypeJson = serde_json::from_str(text)?;
        let [rules, _] = rules::of(provider_name(kind));
        let own = rules.types.get(&format!("{}{kind}", mode.prefix()));
        let common = if mode == Mode::Managed { &rules.resources } else { &rules.lookups };
        let overlays = [common].into_iter().chain(own.map(|own| &own.members)).collect();
        let members = entry::Reader::new(&json.shared, overlays).block(&json.block, "")?;
        let is_exact = own.is_some_and(|own| own.exact);
        let fidelity = if is_exact { Fidelity::Exact } else { Fidelity::Catalogued };
        let schema = Schema { block: members.schema().clone(), fidelity, provider, version: json.version };
        // Only resources are asked which library they use. The older one gives everything an optional id.
        let has_optional_id = members.get("id").is_some_and(|id| id.optional && id.computed);
        Ok(KnownType {
            mode,
            kind: kind.into(),
            members,
            schema: Rc::new(schema),
            is_sdk: !json.framework && (mode == Mode::Managed || has_optional_id),
            is_checked: own.is_some_and(|own| own.checked),
        })
    }

    /// The same type with other arguments, or with other facts about them.
    pub fn with_members(&self, members: Rc<Members>) -> KnownType {
        let schema = Schema { block: members.schema().clone(), provider: self.schema.provider.clone(), ..*self.schema };
        KnownType { members, schema: Rc::new(schema), ..self.clone() }
    }
}

/// `aws` for `aws_vpc`.
pub fn provider_name(kind: &str) -> &str {
    kind.split_once('_').map_or(kind, |(name, _)| name)
}

/// The version that the facts about a provider are from.
pub fn version_of(provider: &str) -> Option<&'static str> {
    RELEASES.iter().find(|(name, ..)| *name == provider).map(|(.., version)| *version)
}

/// As the state names it.
pub fn source_of(provider: &str) -> Str {
    let namespace =
        RELEASES.iter().find(|(name, ..)| *name == provider).map_or("hashicorp", |(_, namespace, _)| namespace);
    match provider {
        "terraform" => "terraform.io/builtin/terraform".into(),
        _ => format!("registry.terraform.io/{namespace}/{provider}").into(),
    }
}

/// The type's page in the public registry.
pub fn documentation_url(mode: Mode, kind: &str) -> Option<String> {
    let provider = provider_name(kind);
    let (source, version) = (source_of(provider), version_of(provider)?);
    let section = match mode {
        Mode::Managed => "resources",
        Mode::Data => "data-sources",
        Mode::Ephemeral => "ephemeral-resources",
        Mode::Action => "actions",
    };
    let page = kind.split_once('_').map_or(kind, |(_, rest)| rest);
    Some(format!("https://{}/{version}/docs/{section}/{page}", source.replacen('/', "/providers/", 1)))
}
