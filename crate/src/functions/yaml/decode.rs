use std::collections::BTreeMap;

use libyaml_safer::{EventData, ScalarStyle};
use num_bigint::BigInt;

use super::events::{Event, events, wrong};
use crate::base::{Message, Str, limits};
use crate::functions::call::{Call, Outcome, fail};
use crate::functions::encodings::from_base64;
use crate::functions::instant::{Dialect, Instant};
use crate::msg;
use crate::value::{Number, ParseError, Quoted, Type, Value, check_size, convert};

struct Loader<'a> {
    call: &'a Call<'a>,
    events: std::vec::IntoIter<Event>,
    /// An alias shares its anchor's value, so a bomb only adds weight.
    anchors: BTreeMap<Str, Value>,
    line: u64,
}

pub(super) fn yamldecode(call: &Call) -> Outcome {
    let text = call.text(0);
    call.spend(32 + text.len() * 2)?;
    let mut loader = Loader { call, events: events(text)?.into_iter(), anchors: BTreeMap::new(), line: 1 };
    // After the starts of the stream and of the document.
    loader.events.nth(1);
    let Some(value) = loader.node()? else { return fail(msg!("The text holds no YAML document.")) };
    match loader.events.nth(1) {
        Some((_, line)) => {
            wrong(line, msg!("A second document starts here. Split the text at `---` and decode each part."))
        }
        None => Ok(value),
    }
}

impl Loader<'_> {
    fn wrong<T>(&self, problem: Message) -> Outcome<T> {
        wrong(self.line, problem)
    }

    /// Nothing at the end of a collection.
    fn node(&mut self) -> Outcome<Option<Value>> {
        let Some((event, line)) = self.events.next() else { return Ok(None) };
        self.line = line;
        let (anchor, value) = match event {
            EventData::Scalar { anchor, tag, value, style, .. } => {
                (anchor, self.scalar(&value, style, tag.as_deref())?)
            }
            EventData::SequenceStart { anchor, tag, .. } => {
                self.expect_tag(tag.as_deref(), "seq")?;
                (anchor, Value::tuple(std::iter::from_fn(|| self.node().transpose()).collect::<Result<Vec<_>, _>>()?))
            }
            EventData::MappingStart { anchor, tag, .. } => {
                self.expect_tag(tag.as_deref(), "map")?;
                (anchor, self.mapping()?)
            }
            EventData::Alias { anchor } => match self.anchors.get(&*anchor) {
                Some(value) => (None, value.clone()),
                None => return self.wrong(msg!("`*{anchor}` needs an `&{anchor}` that ends before it.", anchor)),
            },
            _ => return Ok(None),
        };
        check_size(&value)?;
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor.into(), value.clone());
        }
        Ok(Some(value))
    }

    fn expect_tag(&self, tag: Option<&str>, allowed: &str) -> Outcome<()> {
        match tag.filter(|tag| standard_name(tag) != allowed) {
            Some(tag) => self.wrong(msg!("Terraform can't apply the tag `{tag}` to this value.", tag)),
            None => Ok(()),
        }
    }

    fn mapping(&mut self) -> Outcome {
        let mut entries: Vec<(Str, Value)> = Vec::new();
        while let Some(key) = self.node()? {
            let key = convert(&key, &Type::String).ok().and_then(|key| key.as_str().cloned());
            let Some(key) = key else { return self.wrong(msg!("A key must be text, a number or a bool.")) };
            let Some(value) = self.node()? else { break };
            match (&*key, value.entries()) {
                ("<<", Some(merged)) => {
                    self.call.spend(merged.len())?;
                    self.call.check_items(entries.len())?;
                    entries.extend_from_slice(merged);
                }
                ("<<", None) => return self.wrong(msg!("`<<` merges one mapping. For several, repeat the `<<` line.")),
                _ => entries.push((key, value)),
            }
        }
        Ok(Value::object(entries))
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&str>) -> Outcome {
        let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
        let value = match tag.map(standard_name) {
            None if style == ScalarStyle::Plain => guessed(text, true)?,
            None if text.is_empty() && !is_quoted => Some(Value::null(Type::String)),
            None | Some("str") => Some(Value::string(text)),
            Some("null") => Some(Value::null(Type::Dynamic)),
            Some("binary") => from_base64(text).ok().map(|_| Value::string(text)),
            // Any of these tags takes whatever is not plain text.
            Some(name @ ("bool" | "int" | "float" | "timestamp")) => {
                let is_date = name == "timestamp" && Instant::parse(text, Dialect::Yaml).is_some();
                let value = guessed(text, is_date)?.filter(|value| is_date || value.as_str().is_none());
                value.map(|value| if is_quoted { Value::string(text) } else { value })
            }
            Some(_) => None,
        };
        match (value, tag) {
            (Some(value), _) => Ok(value),
            (None, Some(tag)) => self.wrong(msg!("Terraform can't apply the tag `{tag}` to this value.", tag)),
            (None, None) => self.wrong(msg!("{text} is not a number that Terraform can hold.", text = Quoted(text))),
        }
    }
}

/// `str` for `!!str`, and nothing for a tag of the user's own.
fn standard_name(tag: &str) -> &str {
    tag.strip_prefix("tag:yaml.org,2002:").unwrap_or("")
}

/// What text without quotes means. Nothing for a number that no value can hold.
fn guessed(text: &str, takes_dates: bool) -> Outcome<Option<Value>> {
    let is_one_of = |words: &str| words.split(' ').any(|word| word == text);
    let in_base = [("0x", 16), ("0o", 8)].into_iter().find_map(|(prefix, radix)| {
        let digits = text.strip_prefix(prefix).filter(|digits| !digits.is_empty())?;
        digits.chars().all(|digit| digit.is_digit(radix)).then(|| u64::from_str_radix(digits, radix).ok())
    });
    if let Some(number) = in_base {
        return Ok(number.map(|number| Value::number(Number::from_big(BigInt::from(number)))));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    Ok(Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::null(Type::Dynamic),
        ".nan" | ".NaN" | ".NAN" => return Ok(None),
        _ if is_one_of("y Y yes Yes YES true True TRUE on On ON") => Value::bool(true),
        _ if is_one_of("n N no No NO false False FALSE off Off OFF") => Value::bool(false),
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") => Value::number(Number::infinity(text.starts_with('-'))),
        _ if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') => Value::string(text),
        _ if text.contains(['p', 'P']) => Value::string(text),
        _ => match (Instant::parse(text, Dialect::Yaml).filter(|_| takes_dates), Number::parse(text)) {
            (Some(instant), _) => Value::string(&instant.to_string()),
            (_, Ok(number)) => Value::number(number),
            (_, Err(ParseError::Malformed)) => Value::string(text),
            (_, Err(ParseError::OutOfRange)) => {
                let limit = limits::EXPONENT;
                return Err(limits::exceeded(msg!("A number may have at most {limit} digits.", limit)).into());
            }
        },
    }))
}
