//! Choosing a workspace from the page, and changing an object in the made-up cloud.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Baseline, Session};
use crate::base::Message;
use crate::msg;
use crate::syntax::literal;
use crate::value::{Marks, Value};
use crate::workspace::{Workspace, forced_workspace, is_workspace_name};

/// The dialog's list is for picking by eye. The terminal's `cloud` command reaches the rest.
const MOST_OBJECTS: usize = 500;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Workspaces {
    pub names: Vec<String>,
    pub current: String,
    /// `TF_WORKSPACE` decides, whichever one is selected.
    pub is_forced: bool,
    pub state_path: String,
}

#[derive(Serialize, Tsify)]
pub struct Cloud {
    pub addresses: Vec<String>,
    /// The arguments of the object that was asked about or else the first, each with its value as it would be typed.
    pub arguments: Vec<(String, String)>,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum StateEdit {
    /// It creates a workspace that does not exist.
    Select {
        name: String,
    },
    Change {
        address: String,
        name: String,
        value: String,
    },
    Delete {
        address: String,
    },
}

#[derive(Serialize, Tsify)]
pub struct StateEdited {
    pub baseline: Option<Baseline>,
    pub refusal: Option<Message>,
}

impl Session {
    pub fn workspaces(&self) -> Workspaces {
        let (workspace, env) = (&self.latest().workspace, &self.latest().inputs.env);
        Workspaces {
            names: workspace.names(),
            current: workspace.name().to_string(),
            is_forced: forced_workspace(env).is_some(),
            state_path: workspace.state_path().into(),
        }
    }

    pub fn cloud(&self, address: &str) -> Cloud {
        let objects: Vec<_> = self.latest().workspace.cloud_objects().take(MOST_OBJECTS).collect();
        let addresses: Vec<String> = objects.iter().map(|(address, _)| address.to_string()).collect();
        let chosen = objects.get(addresses.iter().position(|each| each == address).unwrap_or(0));
        let arguments = chosen.into_iter().flat_map(|(_, object)| {
            let settable = object.schema.block.attributes.iter().filter(|each| each.optional || each.required);
            settable.filter_map(|each| Some((each.name.to_string(), as_typed(object.value.get(&each.name)?))))
        });
        Cloud { addresses, arguments: arguments.collect() }
    }

    /// Changes nothing here: the page owns the baseline, and hands the new one back.
    pub fn edit_state(&self, edit: &StateEdit) -> StateEdited {
        let mut workspace = self.latest().workspace.clone();
        if let Err(refusal) = carry_out(edit, &mut workspace) {
            return StateEdited { baseline: None, refusal: Some(refusal) };
        }
        workspace.reopen_selected();
        let written = workspace.files.without(&self.latest().project.files);
        StateEdited { baseline: Some(self.baseline_of(&workspace, &written)), refusal: None }
    }
}

fn carry_out(edit: &StateEdit, workspace: &mut Workspace) -> Result<(), Message> {
    match edit {
        StateEdit::Select { name } => is_workspace_name(name)
            .then(|| workspace.select(name))
            .ok_or_else(|| msg!("A workspace's name holds only letters, digits, dashes and underscores.")),
        StateEdit::Change { address, name, value } => workspace.change_object(address, name, value),
        StateEdit::Delete { address } => workspace.delete_object(address),
    }
}

fn as_typed(value: &Value) -> String {
    match value.as_str() {
        _ if value.is_null() || value.deep_marks().has(Marks::SENSITIVE) => String::new(),
        Some(text) => text.to_string(),
        None => literal(value),
    }
}
