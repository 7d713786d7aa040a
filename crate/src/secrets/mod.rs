//! Finds the secrets in a project, and writes stand-ins in their place.
//!
//! It reads syntax and not plans, so that it also covers files that no run loads, and text with mistakes.

mod documents;
mod patterns;
mod stand_in;
mod state;
mod trace;

use std::collections::BTreeMap;

use crate::base::{Span, Str};
pub use documents::{Documents, option_name, variable_name};
pub use stand_in::{StandIns, Style};
pub use state::{Replay, StateRedaction};

/// How sure it is that a text is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It only goes into a secret, as a host's name goes into a connection string. It stays if the plan depends on it.
    Ingredient,
    Secret,
}

/// One place where a secret is written.
#[derive(Clone, Debug)]
pub struct Spot {
    pub span: Span,
    pub text: Str,
    /// Whether `span` is a whole string literal, and not a bare stretch of text.
    is_quoted: bool,
}

#[derive(Default)]
pub struct Secrets {
    /// In order, and without overlaps.
    pub spots: Vec<Spot>,
    pub texts: BTreeMap<Str, Certainty>,
}

impl Secrets {
    pub fn find(documents: &Documents) -> Secrets {
        let mut secrets = Secrets::default();
        let names = trace::find(documents, &mut secrets);
        patterns::find(documents, &names, &mut secrets);
        secrets.spots.sort_by_key(|spot| (spot.span.file, spot.span.start, std::cmp::Reverse(spot.span.end)));
        secrets.spots.dedup_by(|next, kept| next.span.file == kept.span.file && next.span.start < kept.span.end);
        secrets
    }

    fn add(&mut self, span: Span, text: &str, is_quoted: bool, certainty: Certainty) {
        if !text.contains(char::is_alphanumeric) || matches!(text, "true" | "false" | "null") {
            return;
        }
        // A small number is more often a count or a port than a secret.
        let certainty = if text.len() < 4 && stand_in::is_number(text) { Certainty::Ingredient } else { certainty };
        let known = self.texts.entry(text.into()).or_insert(certainty);
        *known = certainty.max(*known);
        self.spots.push(Spot { span, text: text.into(), is_quoted });
    }
}
