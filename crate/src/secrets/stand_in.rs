//! What is written in a secret's place. Equal secrets get equal stand-ins, and different ones different.

use std::collections::{BTreeMap, BTreeSet};

use aho_corasick::{AhoCorasick, MatchKind};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Certainty, Documents, Secrets, Spot};
use crate::base::{SourceFile, Str};
use crate::syntax::is_json;
use crate::value::{Quoted, Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// `secret-1`, which tells nothing of the secret.
    Plain,
    /// With the secret's length, punctuation and kinds of character, for a validation that looks at those.
    Shaped,
}

pub struct StandIns {
    pub(super) of: BTreeMap<Str, Str>,
    /// The secrets that are distinctive enough to be replaced wherever they appear.
    scrubber: Scrubber,
}

impl StandIns {
    pub fn new(secrets: &Secrets, documents: &Documents, style: Style, is_hidden: &dyn Fn(&Str) -> bool) -> StandIns {
        let rules: Vec<&str> = documents
            .files
            .iter()
            .flat_map(|file| file.text.lines())
            .filter(|line| line.contains("condition"))
            .collect();
        let mut maker = Maker::avoiding(secrets.texts.keys().cloned());
        let mut of = BTreeMap::new();
        for text in
            secrets.spots.iter().map(|spot| &spot.text).chain(secrets.texts.keys()).filter(|text| is_hidden(text))
        {
            of.entry(text.clone()).or_insert_with(|| maker.make(text, style, &rules));
        }
        let scrubber = Scrubber::new(of.iter().filter(|(text, _)| secrets.texts[*text] == Certainty::Secret));
        StandIns { of, scrubber }
    }

    pub fn hides(&self, text: &str) -> bool {
        self.of.contains_key(text)
    }

    pub fn scrubbed(&self, text: &str) -> String {
        self.scrubber.scrubbed(text)
    }

    /// The text of one of the documents, without its secrets.
    pub fn rewritten(&self, file: &SourceFile, secrets: &Secrets) -> String {
        let (mut out, mut done) = (String::new(), 0);
        for spot in secrets.spots.iter().filter(|spot| spot.span.file == file.id) {
            let Some(stand_in) = self.of.get(&spot.text) else { continue };
            out += &self.scrubbed(&file.text[done..spot.span.start as usize]);
            out += &written(stand_in, spot, file);
            done = spot.span.end as usize;
        }
        out + &self.scrubbed(&file.text[done..])
    }
}

fn written(stand_in: &str, spot: &Spot, file: &SourceFile) -> String {
    if !spot.is_quoted {
        return stand_in.into();
    }
    if is_json(&file.name) {
        return json::encode(&Value::string(stand_in));
    }
    let source = &file.text[spot.span.range()];
    let line_end = &source[source.trim_end().len()..];
    Quoted(stand_in).to_string().replace("${", "$${").replace("%{", "%%{") + line_end
}

pub(super) struct Scrubber {
    finder: Option<AhoCorasick>,
    stand_ins: Vec<Str>,
}

impl Scrubber {
    pub fn new<'a>(pairs: impl Iterator<Item = (&'a Str, &'a Str)>) -> Scrubber {
        let (texts, stand_ins): (Vec<&[u8]>, Vec<Str>) = pairs
            .filter(|(text, _)| is_distinctive(text))
            .map(|(text, stand_in)| (text.as_bytes(), stand_in.clone()))
            .unzip();
        Scrubber { finder: AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(texts).ok(), stand_ins }
    }

    pub fn scrubbed(&self, text: &str) -> String {
        let stand_ins: Vec<&str> = self.stand_ins.iter().map(|text| &**text).collect();
        self.finder.as_ref().map_or_else(|| text.into(), |finder| finder.replace_all(text, &stand_ins))
    }
}

/// A password such as `password` or `admin` is also a word of the configuration.
fn is_distinctive(text: &str) -> bool {
    let is_word = text.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    text.len() >= if is_word { 16 } else { 6 }
}

pub(super) fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.chars().all(|sign| sign.is_ascii_digit() || matches!(sign, '.' | '-'))
}

pub(super) struct Maker {
    taken: BTreeSet<Str>,
    count: usize,
}

impl Maker {
    pub fn avoiding(taken: impl Iterator<Item = Str>) -> Maker {
        Maker { taken: taken.collect(), count: 0 }
    }

    /// `rules` are the configuration's lines that may ask for a prefix.
    pub fn make(&mut self, secret: &str, style: Style, rules: &[&str]) -> Str {
        // A secret of one or two characters has few stand-ins of its shape.
        for attempt in 0.. {
            self.count += 1;
            let made: Str = match style {
                _ if attempt > 20 && is_number(secret) => self.count.to_string(),
                Style::Shaped if attempt <= 20 && !is_document(secret) => shaped(secret, self.count, rules),
                _ => self.plain(secret),
            }
            .into();
            if self.taken.insert(made.clone()) {
                return made;
            }
        }
        unreachable!("the count grows without end")
    }

    /// What could be read as a number, as JSON or as Base64 still can be.
    fn plain(&mut self, secret: &str) -> String {
        let name = format!("secret-{}", self.count);
        let is_base64 = |text: &str| STANDARD.decode(text).is_ok_and(|bytes| str::from_utf8(&bytes).is_ok());
        match json::decode(secret) {
            _ if is_number(secret) => shaped(secret, self.count, &[]),
            Ok(document) if is_document(secret) => json::encode(&self.leaves(&document)),
            _ if secret.len() >= 8 && is_base64(secret) => STANDARD.encode(name),
            _ => name,
        }
    }

    fn leaves(&mut self, value: &Value) -> Value {
        match (value.as_str(), value.as_number()) {
            (Some(text), _) => Value::string(&self.make(text, Style::Plain, &[])),
            (_, Some(_)) => Value::number(1_i64),
            _ => value.map_children(&mut |_, child| self.leaves(child)),
        }
    }
}

fn is_document(text: &str) -> bool {
    json::decode(text)
        .is_ok_and(|value| value.children().any(|(_, child)| child.as_str().is_some() || child.size().is_some()))
}

/// The characters spell `count`. Letters stay within `a` to `f`, so that what was hexadecimal still is.
fn shaped(secret: &str, mut count: usize, rules: &[&str]) -> String {
    let mut next = |first: u8, base: usize| {
        let digit = count % base;
        count /= base;
        char::from(first + digit as u8)
    };
    let (prefix, rest) = secret.split_at(asked_prefix(secret, rules));
    let mut is_escaped = false;
    let rest = rest.chars().map(|sign| match (std::mem::replace(&mut is_escaped, sign == '\\'), sign) {
        (true, 'n' | 'r' | 't') => sign,
        (_, '0'..='9') => next(b'1', 9),
        _ if sign.is_uppercase() => next(b'A', 6),
        _ if sign.is_alphanumeric() => next(b'a', 6),
        _ => sign,
    });
    prefix.chars().chain(rest).collect()
}

/// The length of a start such as `sk-` that a condition names, and that is therefore no secret.
fn asked_prefix(secret: &str, rules: &[&str]) -> usize {
    let is_named = |prefix: &str| {
        rules.iter().any(|rule| rule.contains(&format!("\"{prefix}")) || rule.contains(&format!("^{prefix}")))
    };
    (2..=(secret.len() / 2).min(12)).rev().find(|end| secret.get(..*end).is_some_and(is_named)).unwrap_or(0)
}
