//! The page's session. Each method but those here is a query that the page can ask by name.

mod assist;
mod insight;
mod plan;
mod project;
mod repair;
mod resources;
mod shift;
mod workbench;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::view::{self, Baseline, Project};

#[wasm_bindgen(typescript_custom_section)]
const MESSAGE: &str = "export interface Message { template: string; arguments: [string, string | Message][] }";

#[wasm_bindgen(typescript_custom_section)]
const STR: &str = "export type Str = string;";

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(view::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Session {
        Session::default()
    }

    #[wasm_bindgen(js_name = setBaseline)]
    pub fn set_baseline(&mut self, baseline: Option<Ts<Baseline>>) {
        self.0.set_baseline(baseline.map(from_js));
    }

    #[wasm_bindgen(js_name = setProject)]
    pub fn set_project(&mut self, project: Ts<Project>) {
        self.0.set_project(from_js(project));
    }

    #[wasm_bindgen(js_name = changeProject)]
    pub fn change_project(&mut self, changed: Ts<Project>, removed: Vec<String>) {
        self.0.change_project(from_js(changed), &removed);
    }

    /// Plans now rather than in the first query, so that the page knows what to blame for a runaway.
    pub fn replan(&self) {
        self.0.latest();
    }
}

fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::new_unchecked(serde_wasm_bindgen::to_value(value).unwrap_or_else(|error| wasm_bindgen::throw_val(error.into())))
}

/// The page is checked against the declared types, so a request of another shape is a bug.
fn from_js<T: Tsify + DeserializeOwned>(value: Ts<T>) -> T {
    serde_wasm_bindgen::from_value(value.into()).unwrap_or_else(|error| wasm_bindgen::throw_val(error.into()))
}
