//! What no provider tells when asked: the look of its ids, its checks, and its made-up cloud. These are kept by hand.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

const FILES: [(&str, &str); 6] = [
    ("", include_str!("rules/any.json")),
    ("aws", include_str!("rules/aws.json")),
    ("azurerm", include_str!("rules/azurerm.json")),
    ("google", include_str!("rules/google.json")),
    ("scaleway", include_str!("rules/scaleway.json")),
    ("", include_str!("rules/others.json")),
];

/// Each file is read when a type of its provider is first needed.
static RULES: [std::sync::OnceLock<Rules>; FILES.len()] = [const { std::sync::OnceLock::new() }; FILES.len()];

static FORMS: LazyLock<BTreeMap<String, Vec<FormRule>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("rules/forms.json")).expect("the forms are tested"));

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// What stands in for an argument that the provider block leaves out.
    pub settings: BTreeMap<String, String>,
    /// Templates for results that have none, each after the names that it suits. The first that suits is taken.
    pub guesses: Vec<(String, Json)>,
    /// Facts for the top level of every resource, and of every data source.
    pub resources: Map<String, Json>,
    pub lookups: Map<String, Json>,
    pub types: BTreeMap<String, TypeRules>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TypeRules {
    pub exact: bool,
    /// Its checks are complete enough to refuse a configuration.
    pub checked: bool,
    /// Facts by dotted path.
    pub members: Map<String, Json>,
}

/// One rule of a form of text, with the title of its error.
#[derive(Deserialize)]
pub struct FormRule {
    pub rule: String,
    #[serde(default)]
    pub argument: String,
    pub title: String,
}

/// The provider's own rules, and then those for any provider.
pub fn of(provider: &str) -> [&'static Rules; 2] {
    let own = FILES.iter().position(|(name, _)| *name == provider).filter(|at| *at > 0).unwrap_or(FILES.len() - 1);
    [own, 0].map(|at| RULES[at].get_or_init(|| serde_json::from_str(FILES[at].1).expect("the rules are tested")))
}

pub fn form(name: &str) -> &'static [FormRule] {
    FORMS.get(name).map_or(&[], Vec::as_slice)
}

/// `patterns` are names with spaces between them. A `*` at either end of one stands for any text.
pub fn suits(patterns: &str, name: &str) -> bool {
    patterns.split(' ').any(|pattern| match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(_), Some(_)) => name.contains(pattern.trim_matches('*')),
        (Some(end), None) => name.ends_with(end),
        (None, Some(start)) => name.starts_with(start),
        (None, None) => name == pattern,
    })
}
