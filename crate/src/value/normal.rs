//! Unicode's normal form C, which every string has. Its tables would be a sixth of the wasm, and every JavaScript
//! engine already holds them, so there the host lends its own.

use std::borrow::Cow;
use std::sync::OnceLock;

static NORMALIZER: OnceLock<fn(&str) -> String> = OnceLock::new();

pub fn lend_normalizer(normalizer: fn(&str) -> String) {
    NORMALIZER.get_or_init(|| normalizer);
}

pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    // Nothing below the first combining mark, U+0300, ever changes.
    if text.bytes().all(|byte| byte < 0xcc) {
        return text.into();
    }
    match NORMALIZER.get() {
        Some(normalize) => normalize(text).into(),
        None if cfg!(target_family = "wasm") => text.into(),
        None => unicode_normalization::UnicodeNormalization::nfc(text).collect(),
    }
}
