use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Content, Diagnostic, Message, Str};
use crate::msg;

/// An unread file of this name stands for all that is in a folder that the host has not listed.
const UNLISTED: &str = "*";

/// A project's files in memory, by their paths from its top. A clone is a cheap snapshot.
#[derive(Clone, Debug, Default)]
pub struct Files {
    entries: Rc<BTreeMap<String, Content>>,
    /// The folder that `-chdir` chose, if any.
    working: Option<Str>,
    /// Shared by clones, so that a run's whole use is in one place.
    uses: Rc<RefCell<Uses>>,
}

/// What a run did with the files.
#[derive(Debug, Default)]
pub struct Uses {
    pub read: BTreeSet<String>,
    /// Only their names mattered, as to `fileset`.
    pub listed: BTreeSet<String>,
    /// Paths that are unread, or in an unlisted folder. The host may supply them and run again.
    pub wanted: BTreeSet<String>,
    /// Paths that a function such as `file` looked for in vain.
    pub absent: BTreeSet<String>,
}

impl PartialEq for Files {
    fn eq(&self, other: &Files) -> bool {
        self.entries == other.entries
    }
}

impl Files {
    /// The same files for a new run in the folder `working`.
    pub fn for_run(&self, working: &str) -> Files {
        Files { uses: Rc::default(), ..self.in_working(working) }
    }

    /// The same files for the same run, seen from the folder `working`.
    pub fn in_working(&self, working: &str) -> Files {
        Files { working: Some(normalize_path(working).into()), ..self.clone() }
    }

    /// The root module's folder.
    pub fn working(&self) -> &str {
        self.working.as_deref().unwrap_or(".")
    }

    /// The path from the top, of a path as Terraform would be given it.
    pub fn locate(&self, path: &str) -> String {
        if path.starts_with('/') { normalize_path(path) } else { join_path(self.working(), path) }
    }

    pub fn uses(&self) -> Ref<'_, Uses> {
        self.uses.borrow()
    }

    /// The text that an editor shows. It counts as no use: a run calls `open`.
    pub fn read(&self, path: &str) -> Option<&Str> {
        self.content(path)?.text()
    }

    pub fn content(&self, path: &str) -> Option<&Content> {
        self.entries.get(&normalize_path(path))
    }

    /// Reads a file for a run. It is an error if only the host could say what is there.
    pub fn open(&self, path: &str) -> Result<Option<&Content>, Diagnostic> {
        let path = normalize_path(path);
        match self.entries.get(&path) {
            Some(Content::Unread) => Err(self.want(&path)),
            Some(content) => {
                self.uses.borrow_mut().read.insert(path);
                Ok(Some(content))
            }
            None => self.check_listed(&path).map(|()| None),
        }
    }

    pub fn note_absent(&self, path: &str) {
        self.uses.borrow_mut().absent.insert(path.into());
    }

    /// Looks for a file for a run, without reading it.
    pub fn exists(&self, path: &str) -> Result<bool, Diagnostic> {
        if self.content(path).is_none() {
            return self.check_listed(path).map(|()| false);
        }
        self.uses.borrow_mut().listed.insert(normalize_path(path));
        Ok(true)
    }

    /// Fails unless the names directly in `folder` are known.
    pub fn open_folder(&self, folder: &str) -> Result<(), Diagnostic> {
        self.check_listed(&join_path(folder, UNLISTED))
    }

    /// The folder, if this path stands for one that was not listed.
    pub fn unlisted_folder<'a>(&self, path: &'a str) -> Option<&'a str> {
        let folder = path.strip_suffix(UNLISTED).filter(|folder| folder.is_empty() || folder.ends_with('/'))?;
        (self.entries.get(path) == Some(&Content::Unread)).then_some(folder)
    }

    fn check_listed(&self, path: &str) -> Result<(), Diagnostic> {
        let mut folders = path.match_indices('/').map(|(at, _)| &path[..at]).chain(["."]);
        let is_unlisted = |folder: &str| self.content(&join_path(folder, UNLISTED)) == Some(&Content::Unread);
        if folders.any(is_unlisted) { Err(self.want(path)) } else { Ok(()) }
    }

    fn want(&self, path: &str) -> Diagnostic {
        self.uses.borrow_mut().wanted.insert(path.into());
        Diagnostic::not_simulated(msg!(
            "`{path}` is needed here, but it was left out when the project was opened or shared. Open the folder again to add it.",
            path = path.trim_end_matches(UNLISTED)
        ))
    }

    pub fn write(&mut self, path: &str, content: impl Into<Content>) {
        Rc::make_mut(&mut self.entries).insert(normalize_path(path), content.into());
    }

    /// Writes every file of `others` here.
    pub fn write_all(&mut self, others: &Files) {
        others.iter().for_each(|(path, content)| self.write(path, content.clone()));
    }

    /// The files whose paths `others` lacks.
    pub fn without(&self, others: &Files) -> Files {
        self.filtered(|path, _| !others.entries.contains_key(path))
    }

    /// The files that `earlier` lacks, or has with another content.
    pub fn changed_since(&self, earlier: &Files) -> Files {
        if self.is_same(earlier) {
            return Files::default();
        }
        self.filtered(|path, content| earlier.entries.get(path) != Some(content))
    }

    fn filtered(&self, keeps: impl Fn(&str, &Content) -> bool) -> Files {
        let kept = self.iter().filter(|(path, content)| keeps(path, content));
        let entries = kept.map(|(path, content)| (path.to_string(), content.clone())).collect();
        Files { entries: Rc::new(entries), ..Files::default() }
    }

    pub fn is_folder(&self, path: &str) -> bool {
        path == "." || self.below(path).next().is_some()
    }

    /// Why no file can be at `path`: it is a folder, or a file stands where it needs one.
    pub fn obstacle(&self, path: &str) -> Option<Message> {
        if self.is_folder(path) {
            return Some(msg!("`{path}` is a folder, not a file.", path));
        }
        let file = path.match_indices('/').map(|(at, _)| &path[..at]).find(|up| self.content(up).is_some())?;
        Some(msg!("`{path}` is a file, not a folder.", path = file))
    }

    /// Whether one is an unchanged copy of the other.
    pub fn is_same(&self, other: &Files) -> bool {
        Rc::ptr_eq(&self.entries, &other.entries)
    }

    pub fn remove(&mut self, path: &str) {
        Rc::make_mut(&mut self.entries).remove(&normalize_path(path));
    }

    /// Every path with its content, in byte order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Content)> {
        self.entries.iter().map(|(path, content)| (path.as_str(), content))
    }

    /// The paths at any depth below `folder`, in byte order.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = folder_prefix(folder);
        let from = self.entries.range(prefix.clone()..);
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

/// The way from the folder `from` to `to`. Both are absolute, or both start at the project's top.
pub fn relative_path(from: &str, to: &str) -> String {
    let [from, to] =
        [from, to].map(|path| path.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    normalize_path(&("../".repeat(from.len() - shared) + &to[shared..].join("/")))
}

/// Whether `path` is the file `place`, or lies in the folder `place`.
pub fn is_within(path: &str, place: &str) -> bool {
    place == "." || path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(".", |(folder, _)| folder)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
