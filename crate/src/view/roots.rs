//! The root modules of a repository.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use tsify::Tsify;

use super::Session;
use crate::base::{Files, file_name, folder_of, join_path};
use crate::config::is_from_elsewhere;

/// A repository may hold thousands of files that no plan reads, so these are searched and not parsed.
static CLUE: LazyLock<Regex> = LazyLock::new(|| {
    let clues = r#"(?m)^\s*(?:(provider)\s+"|(backend)\s+"|(cloud)\s*\{|(resource|module)\s+")|source"?\s*[=:]\s*"(\.{1,2}(?:/[^"]*)?)""#;
    Regex::new(clues).expect("the pattern is valid")
});

/// Their folders, with the likeliest first.
#[derive(Serialize, Tsify)]
pub struct Roots(pub Vec<String>);

#[derive(Default)]
struct Folder {
    has_code: bool,
    has_resources: bool,
    has_provider: bool,
    has_backend: bool,
    has_values: bool,
    has_state: bool,
}

pub fn roots_of(files: &Files) -> Roots {
    let (mut folders, mut called) = (BTreeMap::<&str, Folder>::new(), BTreeSet::new());
    for (path, content) in files.iter() {
        if is_from_elsewhere(path) {
            continue;
        }
        let (name, folder) = (file_name(path), folders.entry(folder_of(path)).or_default());
        folder.has_values |= name.ends_with(".tfvars");
        folder.has_state |= name.ends_with(".tfstate") || name == ".terraform.lock.hcl";
        let is_code = (name.ends_with(".tf") || name.ends_with(".tf.json")) && !name.starts_with('.');
        folder.has_code |= is_code;
        for clue in content.text().filter(|_| is_code).into_iter().flat_map(|text| CLUE.captures_iter(text)) {
            folder.has_provider |= clue.get(1).is_some();
            folder.has_backend |= clue.get(2).or(clue.get(3)).is_some();
            folder.has_resources |= clue.get(4).is_some();
            called.extend(clue.get(5).map(|source| join_path(folder_of(path), source.as_str())));
        }
    }
    let score = |path: &str, folder: &Folder| {
        let is_in = |names: &[&str]| path.split('/').any(|name| names.contains(&name));
        let signs = [
            (folder.has_resources, 8),
            (folder.has_state, 4),
            (folder.has_backend, 3),
            (folder.has_provider, 2),
            (folder.has_values, 1),
            (path == ".", 4),
            (called.contains(path), -8),
            (is_in(&["modules", "module"]), -4),
            (is_in(&["test", "tests", "fixtures", "old", "archive", "bootstrap"]), -3),
        ];
        signs.into_iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<i32>()
    };
    let is_root = |(path, folder): &(&&str, &Folder)| {
        folder.has_code && (**path == "." || !called.contains(**path) || folder.has_backend || folder.has_state)
    };
    let mut roots: Vec<_> = folders.iter().filter(is_root).collect();
    roots.sort_by_key(|(path, folder)| (-score(path, folder), path.matches('/').count()));
    Roots(roots.into_iter().map(|(path, _)| path.to_string()).collect())
}

impl Session {
    pub fn roots(&self) -> Roots {
        roots_of(&self.latest().project.files)
    }
}
