//! Lends the engine JavaScript's tables of Unicode and of character encodings.

use js_sys::{JsString, RegExp};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::base::Platform;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor, catch)]
    fn new(label: &str) -> Result<TextDecoder, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> Result<String, JsValue>;

    /// js-sys's constructor can't catch the error for an unknown property.
    #[wasm_bindgen(js_name = RegExp, catch)]
    fn regexp(pattern: &str, flags: &str) -> Result<RegExp, JsValue>;
}

pub const JAVASCRIPT: Platform = Platform {
    normalize: |text| JsString::from(text).normalize("NFC").into(),
    uppercase: |text| JsString::from(text).to_upper_case().into(),
    lowercase: |text| JsString::from(text).to_lower_case().into(),
    has_property: |character, property| {
        Some(regexp(&format!("\\p{{{property}}}"), "u").ok()?.test(character.encode_utf8(&mut [0; 4])))
    },
    decode: |label, bytes| TextDecoder::new(label).ok()?.decode(bytes).ok(),
};
