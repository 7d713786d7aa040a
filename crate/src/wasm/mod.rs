//! The only module that knows JavaScript.

mod catalogue;
mod session;
mod workspace;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
