//! Random values that depend only on the seed and the address, so that one link shows everyone the same ids.

use super::Context;
use crate::value::{PathStep, Value, json};

/// SplitMix64.
pub struct Chance(u64);

impl Chance {
    pub fn new(context: &Context) -> Chance {
        Chance::from_text(context.seed, &context.address.to_string())
    }

    /// A data source is read again at each plan, and the same question must get the same answer.
    pub fn of_question(kind: &str, config: &Value) -> Chance {
        Chance::from_text(0, &question(kind, config))
    }

    pub fn from_text(seed: u64, text: &str) -> Chance {
        Chance(text.bytes().fold(Chance(seed).next(), |state, byte| Chance(state ^ u64::from(byte)).next()))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// `choices` must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.next() % choices.len() as u64) as usize]
    }

    pub fn hex(&mut self, digits: usize) -> String {
        self.text(b"0123456789abcdef", digits)
    }

    pub fn text(&mut self, alphabet: &[u8], length: usize) -> String {
        (0..length).map(|_| char::from(self.pick(alphabet))).collect()
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in 1..items.len() {
            items.swap(last, (self.next() % (last as u64 + 1)) as usize);
        }
        items
    }

    pub fn uuid(&mut self) -> String {
        [8, 4, 4, 4, 12].map(|digits| self.hex(digits)).join("-")
    }
}

/// The type and the arguments that are set.
fn question(kind: &str, config: &Value) -> String {
    let mut text = kind.to_string();
    for (step, part) in
        config.children().filter(|(_, part)| part.is_known() && !part.is_null() && part.size() != Some(0))
    {
        let name = if let PathStep::Key(name) = &step { name } else { "" };
        text.push_str(&if part.size().is_some() {
            question(name, part)
        } else {
            format!("{name}={}", json::encode(part))
        });
    }
    text
}
