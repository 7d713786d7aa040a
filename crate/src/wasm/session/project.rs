//! The queries about a project as a whole: opening it, and sharing it.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, from_js, to_js};
use crate::view::{
    self, BlockRequest, Filled, GivenValues, ImportedState, Location, MissingValues, OpenedBlock, Project, Roots,
    ShareRequest, Shared,
};

#[wasm_bindgen]
impl Session {
    pub fn share(&self, request: Ts<ShareRequest>) -> Ts<Shared> {
        to_js(&view::share(from_js(request)))
    }

    #[wasm_bindgen(js_name = openBlock)]
    pub fn open_block(&self, request: Ts<BlockRequest>) -> Ts<OpenedBlock> {
        to_js(&view::open_block(from_js(request)))
    }

    #[wasm_bindgen(js_name = fillIn)]
    pub fn fill_in(&self) -> Option<Ts<Filled>> {
        self.0.fill_in().as_ref().map(to_js)
    }

    #[wasm_bindgen(js_name = missingValues)]
    pub fn missing_values(&self) -> Ts<MissingValues> {
        to_js(&self.0.missing_values())
    }

    #[wasm_bindgen(js_name = valuesText)]
    pub fn values_text(&self, values: Ts<GivenValues>) -> String {
        self.0.values_text(from_js(values))
    }

    pub fn roots(&self) -> Ts<Roots> {
        to_js(&self.0.roots())
    }

    /// Of a project that is about to be opened.
    #[wasm_bindgen(js_name = rootsOf)]
    pub fn roots_of(&self, project: Ts<Project>) -> Ts<Roots> {
        to_js(&view::roots_of(&from_js(project).files))
    }

    pub fn definition(&self, path: &str, offset: u32) -> Option<Ts<Location>> {
        self.0.definition(path, offset).as_ref().map(to_js)
    }

    #[wasm_bindgen(js_name = isUsed)]
    pub fn is_used(&self, path: &str) -> bool {
        self.0.is_used(path)
    }

    #[wasm_bindgen(js_name = importState)]
    pub fn import_state(&self, text: &str) -> Ts<ImportedState> {
        to_js(&self.0.import_state(text))
    }
}
