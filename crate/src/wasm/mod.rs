//! The only module that knows JavaScript.

mod platform;
mod session;
mod workspace;

use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller and faster than the standard one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    platform::JAVASCRIPT.lend();
}
