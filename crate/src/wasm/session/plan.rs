//! The queries of the first screen.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, from_js, to_js};
use crate::view::{Addresses, ApplyResult, ListChange, ListEdited, ListPages, Lists, Located, PlanLines, Summary};

#[wasm_bindgen]
impl Session {
    pub fn summary(&self) -> Ts<Summary> {
        to_js(&self.0.summary())
    }

    #[wasm_bindgen(js_name = planLines)]
    pub fn plan_lines(&self, start: usize, count: usize) -> Ts<PlanLines> {
        to_js(&self.0.plan_lines(start, count))
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    pub fn addresses(&self, start: usize, count: usize, unfolded: bool, filter: Option<String>) -> Ts<Addresses> {
        to_js(&self.0.addresses(start, count, unfolded, &filter.unwrap_or_default()))
    }

    pub fn locate(&self, address: String) -> Ts<Located> {
        to_js(&self.0.locate(address))
    }

    pub fn lists(&self, pages: Ts<ListPages>) -> Ts<Lists> {
        to_js(&self.0.lists(&from_js(pages)))
    }

    #[wasm_bindgen(js_name = editList)]
    pub fn edit_list(&self, change: Ts<ListChange>) -> Ts<ListEdited> {
        to_js(&self.0.edit_list(from_js(change)))
    }

    #[wasm_bindgen(js_name = isNewProject)]
    pub fn is_new_project(&self) -> bool {
        self.0.is_new_project()
    }

    pub fn apply(&self) -> Ts<ApplyResult> {
        to_js(&self.0.apply())
    }
}
