//! The queries behind quick fixes, completion and the Graph tab.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, to_js};
use crate::view::{DependencyGraph, QuickFixes, Suggestions};

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = quickFixes)]
    pub fn quick_fixes(&self, index: usize) -> Ts<QuickFixes> {
        to_js(&self.0.quick_fixes(index))
    }

    pub fn suggestions(&self, path: &str, offset: u32) -> Ts<Suggestions> {
        to_js(&self.0.suggestions(path, offset))
    }

    #[wasm_bindgen(js_name = dependencyGraph)]
    pub fn dependency_graph(&self) -> Ts<DependencyGraph> {
        to_js(&self.0.dependency_graph())
    }
}
