use num_bigint::BigInt;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use crate::base::{Message, Str, limits};
use crate::functions::call::{Call, CallError, Outcome, fail};
use crate::functions::encodings::from_base64;
use crate::functions::instant::{Dialect, Instant};
use crate::msg;
use crate::value::{Number, ParseError, Quoted, Type, Value, check_size, convert};

struct Loader<'a> {
    call: &'a Call<'a>,
    parser: Parser<'a, StrInput<'a>>,
    /// By the parser's number for each. An alias shares its anchor's value, so a bomb only adds weight.
    anchors: Vec<Option<Value>>,
    line: usize,
    /// The length in characters of a text whose last line has something on it.
    open_end: Option<usize>,
}

pub(super) fn yamldecode(call: &Call) -> Outcome {
    let text = call.text(0);
    call.spend(text.len() / 2)?;
    if text.chars().any(|character| character.is_control() && !"\t\n\r\u{85}".contains(character)) {
        return fail(msg!("YAML can't hold control characters. Write them as escapes, in double quotes."));
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let open_end = (!text.trim_end_matches(' ').ends_with('\n')).then(|| text.chars().count());
    let mut loader = Loader { call, parser: Parser::new_from_str(text), anchors: Vec::new(), line: 1, open_end };
    loader.next()?;
    if loader.next()? == Event::StreamEnd {
        return fail(msg!("The text holds no YAML document."));
    }
    let first = loader.next()?;
    let value = loader.node(first, 0)?;
    loader.next()?;
    if loader.next()? != Event::StreamEnd {
        return loader.wrong(msg!("A second document starts here. Split the text at `---` and decode each part."));
    }
    Ok(value)
}

fn too_deep() -> CallError {
    limits::exceeded(msg!("This document nests more than {limit} levels deep.", limit = limits::VALUE_DEPTH)).into()
}

impl<'a> Loader<'a> {
    fn wrong<T>(&self, problem: Message) -> Outcome<T> {
        fail(msg!("This YAML can't be read, at line {line}.", line = self.line).then(problem))
    }

    fn next(&mut self) -> Outcome<Event<'a>> {
        match self.parser.next_event() {
            None => Ok(Event::StreamEnd),
            Some(Ok((mut event, span))) => {
                self.line = span.start.line();
                // The parser supplies a line break that the text lacks at its very end; Terraform doesn't.
                if let Event::Scalar(text, ScalarStyle::Literal | ScalarStyle::Folded, ..) = &mut event
                    && Some(span.end.index()) == self.open_end
                    && text.ends_with('\n')
                {
                    text.to_mut().pop();
                }
                Ok(event)
            }
            Some(Err(error)) if error.info().contains("recursion limit") => Err(too_deep()),
            Some(Err(error)) => {
                self.line = error.marker().line();
                self.wrong(msg!("The parser says: {reason}.", reason = error.info()))
            }
        }
    }

    fn node(&mut self, event: Event, depth: usize) -> Outcome {
        if depth > limits::VALUE_DEPTH {
            return Err(too_deep());
        }
        let (anchor, value) = match event {
            Event::Scalar(text, style, anchor, tag) => (anchor, self.scalar(&text, style, tag.as_deref())?),
            Event::SequenceStart(anchor, tag) => {
                self.expect_tag(tag.as_deref(), "seq")?;
                (anchor, self.sequence(depth + 1)?)
            }
            Event::MappingStart(anchor, tag) => {
                self.expect_tag(tag.as_deref(), "map")?;
                (anchor, self.mapping(depth + 1)?)
            }
            Event::Alias(anchor) if matches!(self.anchors.get(anchor), Some(Some(_))) => {
                (0, self.anchors[anchor].clone().unwrap_or_else(Value::dynamic))
            }
            _ => return self.wrong(msg!("An alias can't be used inside its own anchor.")),
        };
        check_size(&value)?;
        self.anchors.resize(self.anchors.len().max(anchor + 1), None);
        self.anchors[anchor] = Some(value.clone());
        Ok(value)
    }

    fn expect_tag(&self, tag: Option<&Tag>, allowed: &str) -> Outcome<()> {
        match tag.filter(|tag| standard_name(tag) != Some(allowed)) {
            Some(tag) => self.wrong(msg!("Terraform can't apply the tag `{tag}` to this value.", tag)),
            None => Ok(()),
        }
    }

    fn sequence(&mut self, depth: usize) -> Outcome {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd => return Ok(Value::tuple(items)),
                event => items.push(self.node(event, depth)?),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Outcome {
        let mut entries: Vec<(Str, Value)> = Vec::new();
        loop {
            let event = self.next()?;
            if event == Event::MappingEnd {
                return Ok(Value::object(entries));
            }
            let merges = matches!(&event, Event::Scalar(text, ScalarStyle::Plain, _, None) if text == "<<");
            let key = convert(&self.node(event, depth)?, &Type::String).ok().and_then(|key| key.as_str().cloned());
            let Some(key) = key else { return self.wrong(msg!("A key must be text, a number or a bool.")) };
            let event = self.next()?;
            let value = self.node(event, depth)?;
            if !merges {
                entries.push((key, value));
                continue;
            }
            for source in value.items().unwrap_or(std::slice::from_ref(&value)) {
                let Some(merged) = source.entries() else { return self.wrong(msg!("`<<` needs a mapping to merge.")) };
                self.call.spend(merged.len())?;
                self.call.check_items(entries.len())?;
                entries.extend_from_slice(merged);
            }
        }
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Outcome {
        let name = tag.map(|tag| standard_name(tag).unwrap_or("?"));
        let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
        if name == Some("str") || (name.is_none() && style != ScalarStyle::Plain) || (is_quoted && name != Some("?")) {
            return Ok(Value::string(text));
        }
        if name == Some("binary") {
            return from_base64(text).map_or_else(|problem| self.wrong(problem), |_| Ok(Value::string(text)));
        }
        if matches!(text, ".nan" | ".NaN" | ".NAN") {
            return self.wrong(msg!("{text} is not a number that Terraform can hold.", text = Quoted(text)));
        }
        let (kind, value) = guessed(text)?;
        self.expect_tag(tag, if kind == "int" && name == Some("float") { "float" } else { kind })?;
        Ok(value)
    }
}

fn standard_name(tag: &Tag) -> Option<&str> {
    tag.is_yaml_core_schema().then_some(&tag.suffix)
}

/// What text without quotes means, and the name of its tag.
fn guessed(text: &str) -> Outcome<(&'static str, Value)> {
    let is_one_of = |words: &str| words.split(' ').any(|word| word == text);
    let digits = |prefix: &str, radix: u32| {
        let digits = text.strip_prefix(prefix).filter(|digits| digits.chars().all(|digit| digit.is_digit(radix)))?;
        BigInt::parse_bytes(digits.as_bytes(), radix).filter(|number| number.bits() <= 64)
    };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    Ok(match text {
        "" | "~" | "null" | "Null" | "NULL" => ("null", Value::null(Type::Dynamic)),
        _ if is_one_of("y Y yes Yes YES true True TRUE on On ON") => ("bool", Value::bool(true)),
        _ if is_one_of("n N no No NO false False FALSE off Off OFF") => ("bool", Value::bool(false)),
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") => {
            ("float", Value::number(Number::infinity(text.starts_with('-'))))
        }
        _ if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
            ("str", Value::string(text))
        }
        _ if text.len() < 40
            && let Some(number) = digits("0x", 16).or_else(|| digits("0o", 8)) =>
        {
            ("int", Value::number(Number::from_big(number)))
        }
        _ => match (Instant::parse(text, Dialect::Yaml), Number::parse(text)) {
            (Some(instant), _) => ("timestamp", Value::string(&instant.to_string())),
            (_, Ok(number)) => (if text.contains(['.', 'e', 'E']) { "float" } else { "int" }, Value::number(number)),
            (_, Err(ParseError::Malformed)) => ("str", Value::string(text)),
            (_, Err(ParseError::OutOfRange)) => {
                let limit = limits::EXPONENT;
                return Err(limits::exceeded(msg!("A number may have at most {limit} digits.", limit)).into());
            }
        },
    })
}
