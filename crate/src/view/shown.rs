//! Values and their origins, as the page shows them.

use serde::Serialize;
use tsify::Tsify;

use super::Location;
use crate::base::{Message, Sources};
use crate::explain::{Link, Origin, Quality};
use crate::render::{brief, value_text};
use crate::value::{Marks, Type, Value};

/// Heavier values are cut to one line of `LONGEST_TEXT` characters.
const HEAVIEST: usize = 300;
const LONGEST_TEXT: usize = 4_000;
const LONGEST_TYPE: usize = 240;
/// Of a longer chain, only the two ends are shown.
const LINKS: usize = 24;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ShownValue {
    /// As the console prints it, or with `verbatim` the string itself.
    pub text: String,
    /// It is a string whose white space is worth seeing.
    pub verbatim: bool,
    #[serde(rename = "type")]
    pub ty: String,
    /// Whether any of it is sensitive or ephemeral, shown or not.
    pub secret: bool,
    /// Whether there is an origin to ask for.
    pub traceable: bool,
}

impl ShownValue {
    pub fn new(value: &Value, reveal: bool) -> ShownValue {
        let secrecy = Marks::SENSITIVE | Marks::EPHEMERAL;
        let shown = if reveal { value.unmarked_deep() } else { value.clone() };
        let is_hidden = shown.marks().has(secrecy);
        let spaced = |text: &&crate::base::Str| text.contains(['\n', '\r', '\t']) || text.trim() != &***text;
        let verbatim = shown.as_str().filter(spaced).filter(|_| !is_hidden);
        let text = match verbatim {
            Some(text) => cut(text, LONGEST_TEXT * 5),
            None if shown.weight() > HEAVIEST => brief(&shown, LONGEST_TEXT),
            None => value_text(&shown),
        };
        // The names of attributes may be part of the secret.
        let ty = if shown.deep_marks().has(secrecy) { value.ty().outline() } else { type_line(value) };
        let (secret, traceable) = (value.deep_marks().has(secrecy), Quality::of(value).is_some());
        ShownValue { text, verbatim: verbatim.is_some(), ty, secret, traceable }
    }
}

fn type_line(value: &Value) -> String {
    match value.ty() {
        ty if value.weight() > HEAVIEST => ty.brief(),
        ty => Some(ty.to_string()).filter(|text| text.len() <= LONGEST_TYPE).unwrap_or_else(|| ty.brief()),
    }
}

impl Type {
    /// Without the insides of any tuple or object.
    fn outline(&self) -> String {
        match self {
            Type::List(element) => format!("list({})", element.outline()),
            Type::Set(element) => format!("set({})", element.outline()),
            Type::Map(element) => format!("map({})", element.outline()),
            Type::Dynamic => self.to_string(),
            _ => self.friendly_name(),
        }
    }
}

fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ShownOrigin {
    #[tsify(type = "\"unknown\" | \"sensitive\" | \"null\"")]
    pub quality: &'static str,
    pub links: Vec<ShownLink>,
    /// How many links are left out, half-way through `links`.
    pub skipped: usize,
    pub source: Message,
    pub location: Location,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ShownLink {
    pub code: String,
    pub module: String,
    pub spread: Option<Message>,
    pub location: Location,
}

impl ShownOrigin {
    pub fn new(origin: &Origin, sources: &Sources) -> ShownOrigin {
        let skipped = origin.links.len().saturating_sub(LINKS);
        let (first, rest) = origin.links.split_at(origin.links.len().min(LINKS / 2));
        let link = |link: &Link| ShownLink {
            code: cut(&sources.text(link.span), 120),
            module: link.module.clone(),
            spread: link.spread.clone(),
            location: Location::new(link.span, sources),
        };
        ShownOrigin {
            quality: ["unknown", "sensitive", "null"][origin.quality as usize],
            links: first.iter().chain(&rest[skipped..]).map(link).collect::<Vec<_>>(),
            skipped,
            source: origin.source.clone(),
            location: Location::new(origin.source_span, sources),
        }
    }
}
