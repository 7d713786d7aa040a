//! The queries about resource types and `dynamic` blocks.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, to_js};
use crate::view::{Declared, Resources, WrittenOut};

#[wasm_bindgen]
impl Session {
    pub fn resources(&self) -> Ts<Resources> {
        to_js(&self.0.resources())
    }

    /// Those that have a folder in the catalogue.
    pub fn providers(&self) -> Vec<String> {
        crate::providers::PROVIDERS.map(String::from).into()
    }

    #[wasm_bindgen(js_name = declareReplacement)]
    pub fn declare_replacement(&self, kind: &str, names: Vec<String>) -> Ts<Declared> {
        to_js(&self.0.declare_replacement(kind, &names))
    }

    #[wasm_bindgen(js_name = writtenOut)]
    pub fn written_out(&self, wanted: Option<String>) -> Ts<WrittenOut> {
        to_js(&self.0.written_out(wanted))
    }
}
