//! The queries of the repairs.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, from_js, to_js};
use crate::view::{Audit, MovesText, Project, RepairOffer, Repairs};

#[wasm_bindgen]
impl Session {
    pub fn repairs(&self) -> Ts<Repairs> {
        to_js(&self.0.repairs())
    }

    pub fn conversion(&self, address: &str, key: Option<String>) -> Ts<RepairOffer> {
        to_js(&self.0.conversion(address, key.as_deref()))
    }

    #[wasm_bindgen(js_name = conversionOfAll)]
    pub fn conversion_of_all(&self) -> Ts<RepairOffer> {
        to_js(&self.0.conversion_of_all())
    }

    pub fn audit(&self) -> Ts<Audit> {
        to_js(&self.0.audit())
    }

    pub fn patch(&self, start: Ts<Project>, folder: &str) -> Vec<u8> {
        self.0.patch(&from_js(start).files, folder)
    }

    pub fn moves(&self) -> Ts<MovesText> {
        to_js(&self.0.moves())
    }

    #[wasm_bindgen(js_name = renameRepair)]
    pub fn rename_repair(&self) -> Ts<RepairOffer> {
        to_js(&self.0.rename_repair())
    }
}
