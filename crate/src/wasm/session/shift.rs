//! The queries behind the picture of a list edit.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, to_js};
use crate::view::{RemovalCost, RepetitionComparison, ShiftStory};

#[wasm_bindgen]
impl Session {
    pub fn story(&self) -> Option<Ts<ShiftStory>> {
        self.0.story().map(|story| to_js(&story))
    }

    #[wasm_bindgen(js_name = compareRepetitions)]
    pub fn compare_repetitions(&self) -> Ts<RepetitionComparison> {
        to_js(&self.0.compare_repetitions())
    }

    #[wasm_bindgen(js_name = removalCost)]
    pub fn removal_cost(&self, list: &str, id: &str, may_apply: bool, is_asked: bool) -> Option<Ts<RemovalCost>> {
        self.0.removal_cost(list, id, may_apply, is_asked).map(|cost| to_js(&cost))
    }
}
