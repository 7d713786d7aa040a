//! The queries of the repairs.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, to_js};
use crate::view::{RepairOffer, Repairs};

#[wasm_bindgen]
impl Session {
    pub fn repairs(&self) -> Ts<Repairs> {
        to_js(&self.0.repairs())
    }

    pub fn conversion(&self, address: &str, key: Option<String>) -> Ts<RepairOffer> {
        to_js(&self.0.conversion(address, key.as_deref()))
    }

    #[wasm_bindgen(js_name = renameRepair)]
    pub fn rename_repair(&self) -> Ts<RepairOffer> {
        to_js(&self.0.rename_repair())
    }
}
