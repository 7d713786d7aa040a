use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Message, Str};
use crate::msg;

/// A folder of text files in memory. A clone is a cheap snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files(Rc<BTreeMap<String, Str>>);

impl Files {
    pub fn read(&self, path: &str) -> Option<&Str> {
        self.0.get(&normalize_path(path))
    }

    pub fn write(&mut self, path: &str, text: impl Into<Str>) {
        Rc::make_mut(&mut self.0).insert(normalize_path(path), text.into());
    }

    pub fn is_folder(&self, path: &str) -> bool {
        path == "." || self.below(path).next().is_some()
    }

    /// Why no file can be at `path`: it is a folder, or a file stands where it needs one.
    pub fn obstacle(&self, path: &str) -> Option<Message> {
        if self.is_folder(path) {
            return Some(msg!("`{path}` is a folder, not a file.", path));
        }
        let file = path.match_indices('/').map(|(at, _)| &path[..at]).find(|up| self.read(up).is_some())?;
        Some(msg!("`{path}` is a file, not a folder.", path = file))
    }

    /// Whether one is an unchanged copy of the other.
    pub fn is_same(&self, other: &Files) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn remove(&mut self, path: &str) {
        Rc::make_mut(&mut self.0).remove(&normalize_path(path));
    }

    /// Every path with its text, in byte order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Str)> {
        self.0.iter().map(|(path, text)| (path.as_str(), text))
    }

    /// The paths at any depth below `folder`, in byte order.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = folder_prefix(folder);
        let from = self.0.range(prefix.clone()..);
        from.map(|(path, _)| path.as_str()).take_while(move |path| path.starts_with(&prefix))
    }

    /// The paths directly in `folder`, in byte order.
    pub fn in_folder(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let start = folder_prefix(folder).len();
        self.below(folder).filter(move |path| !path[start..].contains('/'))
    }
}

fn folder_prefix(folder: &str) -> String {
    match normalize_path(folder).as_str() {
        "." => String::new(),
        folder => format!("{folder}/"),
    }
}

/// Resolves `.`, `..` and doubled slashes. The root folder is `.`.
pub fn normalize_path(path: &str) -> String {
    let absolute = path.starts_with('/');
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if absolute => {}
            _ => parts.push(part),
        }
    }
    match (absolute, parts.join("/")) {
        (true, joined) => format!("/{joined}"),
        (false, joined) if joined.is_empty() => ".".into(),
        (false, joined) => joined,
    }
}

pub fn join_path(folder: &str, relative: &str) -> String {
    normalize_path(&format!("{folder}/{relative}"))
}
