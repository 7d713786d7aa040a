//! The types that are known so far. A few are built in, and the host supplies the files of the others.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{KnownType, provider_name, source_of};
use crate::address::Mode;

/// The providers that have a folder in the catalogue.
pub const PROVIDERS: [&str; 13] = [
    "archive",
    "aws",
    "azuread",
    "azurerm",
    "cloudinit",
    "docker",
    "external",
    "google",
    "helm",
    "http",
    "kubernetes",
    "time",
    "tls",
];

const BUILT_IN: [&str; 3] =
    [include_str!("built-in/utility.json"), include_str!("built-in/aws.json"), include_str!("built-in/scaleway.json")];

/// Gives the text of a file such as `aws/index.json`, or nothing if the host doesn't have it yet.
pub type Supplier = Box<dyn Fn(&str) -> Option<String>>;

/// A provider's `index.json`.
#[derive(Deserialize)]
pub struct Index {
    /// The types that older versions had, each with the last major version that did.
    removed: BTreeMap<String, u32>,
    /// The types in each file.
    files: BTreeMap<String, Vec<String>>,
}

pub enum Lookup {
    Found(Rc<KnownType>),
    /// Only versions up to this major one have it.
    Removed(u32),
    /// The catalogue has its provider, which has no such type.
    Absent,
    /// The host has yet to supply this file.
    Waiting(String),
    Uncatalogued,
}

struct Registry {
    supplier: Option<Supplier>,
    indexes: BTreeMap<String, Rc<Index>>,
    /// By keys such as `data.aws_ami`. A type is read when it is first needed.
    texts: BTreeMap<String, Box<RawValue>>,
    types: BTreeMap<String, Rc<KnownType>>,
}

thread_local! {
    static REGISTRY: RefCell<Registry> = RefCell::new(Registry::new());
}

/// Without a supplier, only the built-in types are catalogued.
pub fn set_supplier(supplier: Supplier) {
    REGISTRY.with_borrow_mut(|registry| registry.supplier = Some(supplier));
}

pub fn find(mode: Mode, kind: &str) -> Lookup {
    REGISTRY.with_borrow_mut(|registry| registry.find(mode, kind).unwrap_or_else(|missing| missing))
}

/// The types of one mode that are built in, and all those of `provider`, sorted.
pub fn names(mode: Mode, provider: &str) -> Vec<String> {
    REGISTRY.with_borrow_mut(|registry| {
        let index = registry.index(provider).ok();
        let listed = index.iter().flat_map(|index| index.files.values().flatten());
        let of_mode =
            |key: &String| key.strip_prefix(mode.prefix()).filter(|kind| !kind.contains('.')).map(String::from);
        let mut names: Vec<String> = registry.texts.keys().chain(listed).filter_map(of_mode).collect();
        names.sort();
        names.dedup();
        names
    })
}

impl Registry {
    fn new() -> Registry {
        let read = |text| serde_json::from_str::<BTreeMap<_, _>>(text).expect("the built-in types are tested");
        let texts = BUILT_IN.into_iter().flat_map(read).collect();
        Registry { supplier: None, indexes: BTreeMap::new(), texts, types: BTreeMap::new() }
    }

    fn find(&mut self, mode: Mode, kind: &str) -> Result<Lookup, Lookup> {
        let key = format!("{}{kind}", mode.prefix());
        if let Some(known) = self.types.get(&key) {
            return Ok(Lookup::Found(known.clone()));
        }
        let provider = provider_name(kind);
        if !self.texts.contains_key(&key) {
            let index = self.index(provider)?;
            let Some((file, _)) = index.files.iter().find(|(_, keys)| keys.contains(&key)) else {
                return Ok(index.removed.get(&key).map_or(Lookup::Absent, |major| Lookup::Removed(*major)));
            };
            let mut texts = self.read(&format!("{provider}/{file}"))?;
            self.texts.append(&mut texts);
        }
        let text = self.texts.get(&key).ok_or(Lookup::Uncatalogued)?.get();
        let known = Rc::new(KnownType::read(mode, kind, source_of(provider), text).or(Err(Lookup::Uncatalogued))?);
        self.types.insert(key, known.clone());
        Ok(Lookup::Found(known))
    }

    fn index(&mut self, provider: &str) -> Result<Rc<Index>, Lookup> {
        if !PROVIDERS.contains(&provider) {
            return Err(Lookup::Uncatalogued);
        }
        if !self.indexes.contains_key(provider) {
            let index = self.read(&format!("{provider}/index.json"))?;
            self.indexes.insert(provider.into(), Rc::new(index));
        }
        Ok(self.indexes[provider].clone())
    }

    /// A file that can't be read, such as a host's error page, counts as one that hasn't come.
    fn read<T: for<'a> Deserialize<'a>>(&self, file: &str) -> Result<T, Lookup> {
        let supplier = self.supplier.as_ref().ok_or(Lookup::Uncatalogued)?;
        supplier(file).and_then(|text| serde_json::from_str(&text).ok()).ok_or_else(|| Lookup::Waiting(file.into()))
    }
}
