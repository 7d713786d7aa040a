//! What the file functions found while planning. A plan rests on it, so apply must find the same.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::call::{Outcome, fail};
use crate::msg;
use crate::value::{Value, json};

#[derive(Clone, Debug, Default)]
pub struct Readings(RefCell<BTreeMap<String, Value>>);

impl Readings {
    pub(super) fn note(&self, function: &str, arguments: &[Value], found: &Value) {
        self.0.borrow_mut().insert(key(function, arguments), found.unmarked_deep());
    }

    pub(super) fn confirm(&self, function: &str, arguments: &[Value], found: &Value) -> Outcome<()> {
        match self.0.borrow().get(&key(function, arguments)) {
            Some(planned) if *planned != found.unmarked_deep() => fail(msg!(
                "The files have changed since the plan, which used what they held then. To read a file that a resource writes, use that resource's attributes or a `local_file` data source."
            )),
            _ => Ok(()),
        }
    }
}

fn key(function: &str, arguments: &[Value]) -> String {
    arguments.iter().fold(function.into(), |key, argument| key + &json::encode(argument))
}
