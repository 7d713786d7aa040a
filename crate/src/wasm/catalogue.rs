//! How the host gives the engine the catalogue's files.

use js_sys::Function;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// `read` is asked for each file of the catalogue that a run needs, such as `aws/index.json`. If it gives `undefined`,
/// the run stops with the error "Provider schema not loaded" and changes nothing, so that it can be tried again.
#[wasm_bindgen(js_name = setCatalogue)]
pub fn set_catalogue(#[wasm_bindgen(unchecked_param_type = "(file: string) => string | undefined")] read: Function) {
    crate::providers::set_supplier(Box::new(move |file| read.call1(&JsValue::NULL, &file.into()).ok()?.as_string()));
}
