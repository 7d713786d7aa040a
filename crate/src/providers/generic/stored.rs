//! Whether what a real provider once answered still stands.

use super::tidy::is_zero;
use crate::providers::compare::is_alike;
use crate::value::Value;

/// Whether a data source's stored result is the answer to `config`: it repeats every argument that is set.
pub fn answers(stored: &Value, config: &Value) -> bool {
    config.children().filter(|(_, given)| !is_zero(given)).all(|(step, given)| {
        stored.step(&step).is_some_and(|repeated| match (given.items(), repeated.items()) {
            (Some(given), Some(repeated)) => given.iter().all(|item| repeated.iter().any(|twin| holds(twin, item))),
            _ => holds(repeated, given),
        })
    })
}

fn holds(repeated: &Value, given: &Value) -> bool {
    if given.entries().is_some() { answers(repeated, given) } else { is_alike(repeated, given) }
}
