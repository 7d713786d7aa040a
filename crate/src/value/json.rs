//! JSON to and from values. Numbers keep every digit, which a general-purpose parser would round to 53 bits.

use std::fmt::Write;

use super::{Data, Marks, Number, ParseError, Type, Value};
use crate::base::{Message, Str, limits};
use crate::msg;

/// Compact, with keys in order. Marks are ignored; unknowns and infinities, which JSON lacks, come out as `null`.
pub fn encode(value: &Value) -> String {
    let mut out = String::new();
    write_value(&mut out, value);
    out
}

pub fn write_value(out: &mut String, value: &Value) {
    match value.data() {
        Data::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
        Data::Number(number) if !number.is_infinite() => drop(write!(out, "{number}")),
        Data::Null(_) | Data::Unknown(_) | Data::Number(_) => out.push_str("null"),
        Data::String(text) => write_string(out, text),
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
            out.push('[');
            for (at, item) in items.iter().enumerate() {
                out.push_str(if at > 0 { "," } else { "" });
                write_value(out, item);
            }
            out.push(']');
        }
        Data::Map(entries) | Data::Object(entries) => {
            out.push('{');
            for (at, (key, value)) in entries.iter().enumerate() {
                out.push_str(if at > 0 { "," } else { "" });
                write_string(out, key);
                out.push(':');
                write_value(out, value);
            }
            out.push('}');
        }
    }
}

/// In quotes. Like Terraform, it also escapes what would be unsafe in HTML.
pub fn write_string(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\x08' | '\t' | '\n' | '\x0c' | '\r' => out.extend(['\\', b"btn fr"[character as usize - 8] as char]),
            '\0'..='\x1f' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                let _ = write!(out, "\\u{:04x}", character as u32);
            }
            _ => out.push(character),
        }
    }
    out.push('"');
}

/// Why text could not be read.
pub struct Unreadable {
    pub message: Message,
    /// The text may be good JSON, but is past one of the engine's limits.
    pub past_limit: bool,
}

/// Arrays become tuples, objects become objects, and `null` has no type.
pub fn decode(text: &str) -> Result<Value, Message> {
    read(text, Ending::Exact).map_err(|unreadable| unreadable.message)
}

#[derive(PartialEq)]
pub enum Ending {
    Exact,
    /// `jsondecode` ignores a stray `]` or `}`, and all that follows it.
    BeforeCloser,
}

pub fn read(text: &str, ending: Ending) -> Result<Value, Unreadable> {
    let mut reader = Reader { text, at: 0, as_spelt: false };
    let value = reader.value(0)?;
    reader.skip_spaces();
    let stops = ending == Ending::BeforeCloser && matches!(reader.peek(), Some(b']' | b'}'));
    if reader.at < text.len() && !stops {
        Err(reader.malformed(msg!("Nothing may follow the first value.")))
    } else {
        Ok(value)
    }
}

/// JSON as a plan shows it: numbers are strings marked `NUMERAL`, so that `1.0` differs from `1`.
pub fn decode_as_spelt(text: &str) -> Option<Value> {
    let mut reader = Reader { text, at: 0, as_spelt: true };
    let value = reader.value(0).ok()?;
    reader.skip_spaces();
    (reader.at == text.len()).then_some(value)
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    as_spelt: bool,
}

impl Reader<'_> {
    fn malformed(&self, problem: Message) -> Unreadable {
        let before = &self.text[..self.text.floor_char_boundary(self.at)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|character| *character != '\n').count() + 1;
        let place = msg!("This is not valid JSON, at line {line}, column {column}.", line, column);
        Unreadable { message: place.then(problem), past_limit: false }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip(&mut self, wanted: fn(u8) -> bool) -> usize {
        let count = self.text.as_bytes()[self.at..].iter().take_while(|byte| wanted(**byte)).count();
        self.at += count;
        count
    }

    fn skip_spaces(&mut self) {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.text.as_bytes()[self.at..].starts_with(word.as_bytes());
        self.at += if found { word.len() } else { 0 };
        found
    }

    fn punctuation(&mut self, sign: &str) -> bool {
        self.skip_spaces();
        self.eat(sign)
    }

    fn value(&mut self, depth: usize) -> Result<Value, Unreadable> {
        self.skip_spaces();
        match self.peek() {
            Some(b'[' | b'{') if depth >= limits::VALUE_DEPTH => Err(Unreadable {
                message: msg!("This document nests more than {limit} levels deep.", limit = limits::VALUE_DEPTH),
                past_limit: true,
            }),
            Some(b'"') => Ok(Value::string(&self.string()?)),
            Some(b'-' | b'0'..=b'9') => self.number(),
            _ if self.eat("[") => self.array(depth + 1),
            _ if self.eat("{") => self.object(depth + 1),
            _ if self.eat("true") => Ok(Value::bool(true)),
            _ if self.eat("false") => Ok(Value::bool(false)),
            _ if self.eat("null") => Ok(Value::null(Type::Dynamic)),
            _ => Err(self.malformed(msg!(
                "A value must come here: text in double quotes, a number, `true`, `false`, `null`, `[` or `{`."
            ))),
        }
    }

    /// Whether another item comes before `close`.
    fn has_next(&mut self, first: bool, close: &str) -> Result<bool, Unreadable> {
        if self.punctuation(close) {
            return Ok(false);
        }
        if first || self.eat(",") { Ok(true) } else { Err(self.malformed(msg!("Put `,` or `{close}` here.", close))) }
    }

    fn array(&mut self, depth: usize) -> Result<Value, Unreadable> {
        let mut items = Vec::new();
        while self.has_next(items.is_empty(), "]")? {
            items.push(self.value(depth)?);
        }
        Ok(Value::tuple(items))
    }

    fn object(&mut self, depth: usize) -> Result<Value, Unreadable> {
        let mut entries: Vec<(Str, Value)> = Vec::new();
        while self.has_next(entries.is_empty(), "}")? {
            self.skip_spaces();
            if self.peek() != Some(b'"') {
                return Err(self.malformed(msg!("A key in double quotes must come here.")));
            }
            let key = Value::string(&self.string()?).as_str().cloned().unwrap_or_default();
            if !self.punctuation(":") {
                return Err(self.malformed(msg!("Put `:` after the key.")));
            }
            entries.push((key, self.value(depth)?));
        }
        let object = Value::object(entries.clone());
        let has_repeats = !self.as_spelt && object.size() != Some(entries.len());
        let changes_type = |(key, value): &&(Str, Value)| object.get(key).is_some_and(|last| last.ty() != value.ty());
        match entries.iter().find(|entry| has_repeats && changes_type(entry)) {
            Some((key, _)) => Err(self.malformed(msg!("The key `{key}` appears twice. Keep only one.", key))),
            None => Ok(object),
        }
    }

    fn number(&mut self) -> Result<Value, Unreadable> {
        let start = self.at;
        let digits = |reader: &mut Self| reader.skip(|byte| byte.is_ascii_digit()) > 0;
        self.eat("-");
        let mut complete = self.eat("0") || digits(self);
        if self.eat(".") {
            complete &= digits(self);
        }
        if self.eat("e") || self.eat("E") {
            let _ = self.eat("+") || self.eat("-");
            complete &= digits(self);
        }
        if complete && self.as_spelt {
            return Ok(Value::string(&self.text[start..self.at]).marked(Marks::NUMERAL));
        }
        match Number::parse(&self.text[start..self.at]) {
            Ok(number) if complete => Ok(Value::number(number)),
            Err(ParseError::OutOfRange) if complete => Err(Unreadable {
                message: msg!("A number may have at most {limit} digits.", limit = limits::EXPONENT),
                past_limit: true,
            }),
            _ => Err(self.malformed(msg!("A digit must come here."))),
        }
    }

    fn string(&mut self) -> Result<String, Unreadable> {
        let mut text = String::new();
        self.at += 1;
        loop {
            let start = self.at;
            self.skip(|byte| byte >= b' ' && byte != b'"' && byte != b'\\');
            text.push_str(&self.text[start..self.at]);
            if self.eat("\"") {
                return Ok(text);
            }
            if !self.eat("\\") {
                return Err(self.malformed(msg!("Close the text with `\"`. Write a line break in it as `\\n`.")));
            }
            let escaped = self.escape();
            text.push(escaped.ok_or_else(|| self.malformed(msg!("To mean a backslash, write `\\\\`.")))?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        if !self.eat("u") {
            let letter = self.peek()?;
            let at = b"\"\\/bfnrt".iter().position(|known| *known == letter)?;
            self.at += 1;
            return Some(b"\"\\/\x08\x0c\n\r\t"[at] as char);
        }
        let first = self.code_unit()?;
        let after_first = self.at;
        let second = if self.eat("\\u") { self.code_unit() } else { None };
        let character = char::decode_utf16([first, second.unwrap_or(0)]).next()?.unwrap_or('\u{fffd}');
        if character.len_utf16() == 1 {
            self.at = after_first;
        }
        Some(character)
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = self.text.get(self.at..self.at + 4).filter(|digits| !digits.starts_with('+'))?;
        let unit = u16::from_str_radix(digits, 16).ok()?;
        self.at += 4;
        Some(unit)
    }
}
