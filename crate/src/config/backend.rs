//! Where a root module keeps the state of each of its workspaces.

use super::module;
use crate::base::{Files, Sources, Str, join_path};
use crate::syntax::{Block, Body, parse_file};

pub const STATE_FILE: &str = "terraform.tfstate";
pub const DEFAULT_WORKSPACE: &str = "default";
/// Holds the name of the selected workspace.
pub const SELECTION_FILE: &str = ".terraform/environment";

pub const BACKENDS: [&str; 12] =
    ["azurerm", "consul", "cos", "gcs", "http", "kubernetes", "local", "oci", "oss", "pg", "remote", "s3"];

pub fn selected_workspace(files: &Files) -> Str {
    let selection = files.open(&files.locate(SELECTION_FILE)).ok().flatten().and_then(|content| content.text());
    selection.map(|name| name.trim()).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_WORKSPACE).into()
}

/// Both paths start at the project's top.
pub struct LocalBackend {
    pub path: String,
    pub workspace_dir: String,
}

impl LocalBackend {
    pub fn new(files: &Files, path: Option<&str>, workspace_dir: Option<&str>) -> LocalBackend {
        LocalBackend {
            path: files.locate(path.unwrap_or(STATE_FILE)),
            workspace_dir: files.locate(workspace_dir.unwrap_or("terraform.tfstate.d")),
        }
    }

    /// The root module's. Its mistakes are for loading to report.
    pub fn configured(files: &Files) -> LocalBackend {
        let texts = module::paths(files, files.working()).filter_map(|path| Some((path, files.read(path)?)));
        let mentions = texts.filter(|(_, text)| text.contains("backend") && text.contains("\"local\""));
        let bodies = mentions.filter_map(|(path, text)| parse_file(&Sources::default().add(path, text.clone())).ok());
        let is_local = |block: &Block| block.labels.first().is_some_and(|label| *label.text == *"local");
        let backends =
            bodies.flat_map(|body| blocks(body, "terraform")).flat_map(|block| blocks(block.body, "backend"));
        let backend = backends.filter(is_local).last();
        let setting = |name| Some(&**backend.as_ref()?.body.attribute(name)?.value.literal_text()?);
        LocalBackend::new(files, setting("path"), setting("workspace_dir"))
    }

    pub fn state_path(&self, workspace: &str) -> String {
        match workspace {
            DEFAULT_WORKSPACE => self.path.clone(),
            _ => join_path(&self.workspace_dir, &format!("{workspace}/{STATE_FILE}")),
        }
    }
}

fn blocks(body: Body, kind: &'static str) -> impl Iterator<Item = Block> {
    body.blocks.into_iter().filter(move |block| *block.kind.text == *kind)
}
