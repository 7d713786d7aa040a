//! The queries that explain values.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, to_js};
use crate::view::{Hover, InstanceCounts, Notes, ShownOrigin, Values};

#[wasm_bindgen]
impl Session {
    pub fn hover(&self, path: &str, offset: u32, reveal: bool) -> Option<Ts<Hover>> {
        self.0.hover(path, offset, reveal).as_ref().map(to_js)
    }

    #[wasm_bindgen(js_name = instanceCounts)]
    pub fn instance_counts(&self, path: &str) -> Ts<InstanceCounts> {
        to_js(&self.0.instance_counts(path))
    }

    pub fn values(&self, filter: &str, count: usize, revealed: Vec<String>) -> Ts<Values> {
        to_js(&self.0.values(filter, count, &revealed))
    }

    #[wasm_bindgen(js_name = valueOrigin)]
    pub fn value_origin(&self, address: &str) -> Option<Ts<ShownOrigin>> {
        self.0.value_origin(address).as_ref().map(to_js)
    }

    pub fn cause(&self, index: usize) -> Option<Ts<ShownOrigin>> {
        self.0.cause(index).as_ref().map(to_js)
    }

    pub fn notes(&self) -> Ts<Notes> {
        to_js(&self.0.notes())
    }
}
