//! Each workspace of each root module has a state. One is open, in memory, and the others wait among the files.

use std::collections::BTreeSet;

use super::Workspace;
use crate::base::{Code, Content, Diagnostic, Files, Str};
use crate::config::{DEFAULT_WORKSPACE, LocalBackend, SELECTION_FILE, STATE_FILE, selected_workspace};
use crate::msg;
use crate::providers::try_known_type;
use crate::state::{self, State};

#[derive(Clone)]
pub(super) struct OpenState {
    pub name: Str,
    /// From the project's top.
    pub path: String,
    /// The file that it was loaded from, with its serial then. It is put back as it was if nothing has changed.
    pub loaded: Option<(Content, u64)>,
    /// Why that file can't be read.
    problem: Option<Diagnostic>,
}

impl OpenState {
    pub fn selected(files: &Files) -> OpenState {
        OpenState::named(selected_workspace(files), files)
    }

    fn named(name: Str, files: &Files) -> OpenState {
        OpenState { path: LocalBackend::configured(files).state_path(&name), name, loaded: None, problem: None }
    }
}

/// A name must fit into a path, and into a URL as it is.
pub fn is_workspace_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~$&+=:@".contains(c))
}

pub fn read_state(text: &str) -> Result<State, Diagnostic> {
    if text.trim().is_empty() {
        return Ok(State::default());
    }
    let state = state::from_file(text, &|resource| Ok(try_known_type(resource)?.map(|kind| kind.schema().clone())))?;
    Ok(State { serial: state.serial.max(1), ..state })
}

impl Workspace {
    /// What `terraform.workspace` gives.
    pub fn name(&self) -> &Str {
        &self.open.name
    }

    pub fn state_path(&self) -> &str {
        &self.open.path
    }

    /// The workspaces of the working folder, `default` first.
    pub fn names(&self) -> Vec<String> {
        let folder = LocalBackend::configured(&self.files).workspace_dir;
        let stored =
            self.files.below(&folder).filter_map(|path| Some(path.get(folder.len() + 1..)?.split_once('/')?.0));
        let others: BTreeSet<&str> =
            stored.chain([&*self.open.name]).filter(|name| *name != DEFAULT_WORKSPACE).collect();
        [DEFAULT_WORKSPACE].into_iter().chain(others).map(String::from).collect()
    }

    /// Opens the state that a command with this environment would use in the working folder.
    pub fn open_state_for(&mut self, env: &[(String, String)]) -> Result<(), Diagnostic> {
        let name = match forced_workspace(env) {
            Some(name) if is_workspace_name(name) => name.into(),
            Some(_) => {
                let detail = msg!("A workspace's name holds only letters, digits, dashes and underscores.");
                return Err(Diagnostic::error("Invalid workspace name set using TF_WORKSPACE", detail));
            }
            None => selected_workspace(&self.files),
        };
        self.open_state(name);
        Ok(())
    }

    /// Opens the state of the selected workspace again, after a command that may have used another.
    pub fn reopen_selected(&mut self) {
        self.open_state(selected_workspace(&self.files));
    }

    /// It creates a workspace that does not exist.
    pub fn select(&mut self, name: &str) {
        self.files.write(&self.files.locate(SELECTION_FILE), name);
        self.open_state(name.into());
    }

    fn open_state(&mut self, name: Str) {
        let next = OpenState::named(name, &self.files);
        if next.path == self.open.path {
            // The catalogue may by now have the files that reading the state had to wait for.
            let waited = self.open.problem.as_ref().is_some_and(|problem| problem.is(Code::SchemaNotLoaded));
            return self
                .open
                .loaded
                .clone()
                .filter(|_| waited)
                .into_iter()
                .for_each(|(content, _)| self.load_state(&content));
        }
        let closed = std::mem::replace(&mut self.open, next);
        let state = std::mem::take(&mut self.state);
        match closed.loaded.filter(|(_, serial)| *serial == state.serial) {
            Some((content, _)) => self.files.write(&closed.path, content),
            None if state.serial > 0 => self.files.write(&closed.path, state.to_snapshot()),
            // An empty file keeps the workspace in the list.
            None if *closed.name != *DEFAULT_WORKSPACE && closed.problem.is_none() => {
                self.files.write(&closed.path, "")
            }
            None => {}
        }
        match self.files.open(&self.open.path).map(|found| found.cloned()) {
            Ok(Some(content)) => {
                self.files.remove(&self.open.path);
                self.load_state(&content);
            }
            Ok(None) => {}
            Err(unread) => self.open.problem = Some(unread),
        }
    }

    pub(super) fn load_state(&mut self, content: &Content) {
        let read = read_state(content.text().map_or("", |text| text));
        self.open.problem = read.as_ref().err().cloned();
        self.state = read.unwrap_or_default();
        self.open.loaded = Some((content.clone(), self.state.serial));
    }

    pub(super) fn forget_state(&mut self) {
        (self.state, self.open.loaded, self.open.problem) = (State::default(), None, None);
    }

    /// The open state's file, if there is one yet.
    pub fn state_file(&self) -> Option<Str> {
        match &self.open.loaded {
            Some((content, _)) if self.open.problem.is_some() => content.text().cloned(),
            _ => self.has_state().then(|| self.state.to_file().into()),
        }
    }

    pub fn has_state(&self) -> bool {
        self.state.serial > 0
    }

    pub fn check_state(&self) -> Result<(), Diagnostic> {
        if let Some(usual) = self.state_left_behind() {
            let detail = msg!(
                "The backend now keeps the state at `{path}`, and it is still at `{usual}`. Move it with `terraform init -migrate-state`.",
                path = self.open.path,
                usual
            );
            return Err(Diagnostic::error(Code::BackendChanged, detail));
        }
        self.open.problem.clone().map_or(Ok(()), Err)
    }

    /// The path of a state from before the local backend was given a `path`.
    pub fn state_left_behind(&self) -> Option<String> {
        let usual = self.files.locate(STATE_FILE);
        let has_moved = *self.open.name == *DEFAULT_WORKSPACE && usual != self.open.path && !self.has_state();
        (has_moved && self.files.read(&usual).is_some_and(|text| !text.trim().is_empty())).then_some(usual)
    }

    /// Terraform reads the state while it takes the lock, so that is what it blames.
    pub fn lock_state(&self) -> Result<(), Diagnostic> {
        self.check_state().map_err(|problem| match problem.code {
            Some(_) => problem,
            None => Diagnostic::error("Error acquiring the state lock", problem.detail.clone()),
        })
    }
}

/// The workspace that `TF_WORKSPACE` names, which wins over the selected one.
pub fn forced_workspace(env: &[(String, String)]) -> Option<&str> {
    env.iter().rfind(|(name, value)| name == "TF_WORKSPACE" && !value.is_empty()).map(|(_, value)| value.as_str())
}
