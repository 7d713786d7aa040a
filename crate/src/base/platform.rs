//! Tables of Unicode and of character encodings. They would add a quarter to the wasm, and every JavaScript engine
//! already holds them, so there the platform lends its own.

use std::sync::OnceLock;

pub struct Platform {
    /// To Unicode's normal form C.
    pub normalize: fn(&str) -> String,
    pub uppercase: fn(&str) -> String,
    pub lowercase: fn(&str) -> String,
    /// Whether a character has a property such as `gc=Lu` or `sc=Greek`. Nothing if the property is not known.
    pub has_property: fn(char, &str) -> Option<bool>,
    /// By a label of the WHATWG Encoding Standard, with U+FFFD for bytes that mean nothing.
    pub decode: fn(label: &str, bytes: &[u8]) -> Option<String>,
}

static LENT: OnceLock<Platform> = OnceLock::new();

impl Platform {
    pub fn lend(self) {
        LENT.get_or_init(|| self);
    }
}

#[cfg(target_family = "wasm")]
pub fn platform() -> &'static Platform {
    LENT.get().expect("the start function lends a platform")
}

/// For the crate's own tests, where properties and encodings are then not simulated.
#[cfg(not(target_family = "wasm"))]
pub fn platform() -> &'static Platform {
    LENT.get_or_init(|| Platform {
        normalize: |text| unicode_normalization::UnicodeNormalization::nfc(text).collect(),
        uppercase: str::to_uppercase,
        lowercase: str::to_lowercase,
        has_property: |_, _| None,
        decode: |_, _| None,
    })
}
