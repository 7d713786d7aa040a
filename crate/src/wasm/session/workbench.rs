//! The queries of the Variables, State and Terminal tabs.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, from_js, to_js};
use crate::view::{
    Cloud, Completed, Restrictions, StateEdit, StateEdited, StateLines, TerminalReply, Variables, Workspaces,
};

#[wasm_bindgen]
impl Session {
    pub fn variables(&self, most: usize) -> Ts<Variables> {
        to_js(&self.0.variables(most))
    }

    #[wasm_bindgen(js_name = stateLines)]
    pub fn state_lines(&self, start: usize, count: usize) -> Ts<StateLines> {
        to_js(&self.0.state_lines(start, count))
    }

    #[wasm_bindgen(js_name = stateText)]
    pub fn state_text(&self) -> String {
        self.0.state_text().into()
    }

    pub fn workspaces(&self) -> Ts<Workspaces> {
        to_js(&self.0.workspaces())
    }

    pub fn cloud(&self, address: &str) -> Ts<Cloud> {
        to_js(&self.0.cloud(address))
    }

    #[wasm_bindgen(js_name = editState)]
    pub fn edit_state(&self, edit: Ts<StateEdit>) -> Ts<StateEdited> {
        to_js(&self.0.edit_state(&from_js(edit)))
    }

    pub fn formatted(&self, path: &str) -> Option<String> {
        self.0.formatted(path)
    }

    pub fn enter(&self, line: Option<String>, restrictions: Ts<Restrictions>) -> Ts<TerminalReply> {
        to_js(&self.0.enter(line.as_deref(), from_js(restrictions)))
    }

    #[wasm_bindgen(js_name = completeCommand)]
    pub fn complete_command(&self, typed: &str, restrictions: Ts<Restrictions>) -> Ts<Completed> {
        to_js(&self.0.complete_command(typed, from_js(restrictions)))
    }
}
