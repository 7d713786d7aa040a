//! Modules whose `source` is not a local path. Nothing is downloaded: their files are in the project, or they are absent.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::{Files, Str, join_path};

/// The folder, at the project's top, for the modules that the user has added.
pub const ADDED_MODULES: &str = "planground-modules";
/// The name of the one resource in a module that is absent.
pub const BLACK_BOX: &str = "black_box";

/// Gives, for each module call in a folder, the text of a module that can stand in for the real one.
pub type BlackBoxes = fn(&Files, &str) -> BTreeMap<Str, String>;

/// What `terraform init` writes.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Installed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Installed {
    key: String,
    source: String,
    dir: String,
}

/// A source's package without its options, and the folder inside that.
fn package_of(source: &str) -> (&str, &str) {
    let address = source.split('?').next().unwrap_or(source);
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    let (package, inside) = address.split_once("//").unwrap_or((address, ""));
    (package.trim_start_matches("registry.terraform.io/").trim_end_matches(".git"), inside)
}

/// Whether a file is a copy of someone else's module, and so no part of the user's repository.
pub fn is_from_elsewhere(path: &str) -> bool {
    path.starts_with('<') || path.split('/').any(|folder| folder == ADDED_MODULES || folder == ".terraform")
}

/// Where the user's own copy of a source's package goes.
pub fn added_folder(source: &str) -> String {
    let words = package_of(source).0.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    format!("{ADDED_MODULES}/{}", words.collect::<Vec<_>>().join("-"))
}

/// The folder that holds the module for the call `key`, such as `network.subnets`, if any does.
pub(super) fn find(files: &Files, key: &str, source: &str) -> Option<String> {
    let (package, inside) = package_of(source);
    let added = [join_path(&added_folder(source), inside), added_folder(source)];
    let has_files =
        |folder: &String| files.open_folder(folder).is_ok() && super::module::paths(files, folder).next().is_some();
    // Someone who needs one module of a package may well add that folder alone.
    added.into_iter().find(has_files).or_else(|| {
        let manifest = files.open(&files.locate(".terraform/modules/modules.json")).ok()??;
        let Manifest { modules } = serde_json::from_str(manifest.text()?).ok()?;
        let name = |package: &str| package.rsplit(['/', ':']).take(2).map(str::to_lowercase).collect::<Vec<_>>();
        let is_same = |installed: &&Installed| {
            let (theirs, their_inside) = package_of(&installed.source);
            name(theirs) == name(package) && their_inside == inside
        };
        let installed = modules.iter().filter(is_same).min_by_key(|installed| installed.key != key)?;
        Some(files.locate(&installed.dir.replace('\\', "/"))).filter(has_files)
    })
}
