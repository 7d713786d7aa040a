//! The queries about a project as a whole: opening it, and sharing it.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, from_js, to_js};
use crate::view::{self, ShareRequest, Shared};

#[wasm_bindgen]
impl Session {
    pub fn share(&self, request: Ts<ShareRequest>) -> Ts<Shared> {
        to_js(&view::share(from_js(request)))
    }
}
