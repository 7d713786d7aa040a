//! The only module that knows JavaScript.

mod decoder;
mod session;
mod workspace;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    crate::functions::lend_decoder(decoder::decode);
    crate::value::lend_normalizer(|text| js_sys::JsString::from(text).normalize("NFC").into());
}
