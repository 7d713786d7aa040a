//! JSON text to an expression whose strings are all literal.

use super::blame::first_blamed;
use crate::base::{Diagnostic, Message, limits};
use crate::msg;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::scan::{number_literal, stray};
use crate::syntax::{Expr, ExprKind};
use crate::value::{Type, Value, json};

type Read<T> = Result<T, Diagnostic>;

pub fn read(excerpt: &Excerpt) -> Read<Expr> {
    let mut reader = Reader { excerpt, at: 0 };
    let value = reader.value(0).map_err(|error| match error.span {
        Some(span) if error.syntax => {
            let mistake = span.start as usize;
            excerpt.blaming(error, mistake, first_blamed(excerpt.text, mistake))
        }
        _ => error,
    })?;
    match reader.peek() {
        None => Ok(value),
        Some(_) => Err(reader
            .unexpected("Extraneous data after value", msg!("A JSON file holds one value, which ends before this."))),
    }
}

/// Through the closing quote, or up to a line break or other control character.
pub fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte < b' ' || (byte == b'"' && !escaped) {
            return at + usize::from(byte == b'"');
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}

/// Of a keyword or a number, valid or not.
pub fn word_length(text: &str) -> usize {
    let is_keyword = text.starts_with(|first: char| first.is_ascii_alphabetic());
    let belongs = |byte: &u8| match is_keyword {
        true => byte.is_ascii_alphabetic() || *byte == b'_',
        false => byte.is_ascii_digit() || b"+-.eE".contains(byte),
    };
    text.bytes().take_while(belongs).count()
}

struct Reader<'a> {
    excerpt: &'a Excerpt<'a>,
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.excerpt.text[self.at..]
    }

    fn peek(&mut self) -> Option<u8> {
        self.at = self.excerpt.text.len() - self.rest().trim_start_matches([' ', '\t', '\r', '\n']).len();
        self.rest().bytes().next()
    }

    fn take(&mut self, sign: u8) -> bool {
        let found = self.peek() == Some(sign);
        self.at += usize::from(found);
        found
    }

    fn unexpected(&self, title: &str, detail: Message) -> Diagnostic {
        let range = self.at..self.at + self.rest().ceil_char_boundary(1);
        match self.rest().bytes().next() {
            Some(b'\'' | 0x80..) => stray(self.excerpt, self.at),
            Some(b'#' | b'/') => {
                self.excerpt.error(range, title, msg!("JSON has no comments. Use a property named `\"//\"`."))
            }
            _ => self.excerpt.error(range, title, detail),
        }
    }

    fn value(&mut self, depth: usize) -> Read<Expr> {
        let (first, start) = (self.peek(), self.at);
        let missing = || msg!("A JSON value should stand here.");
        let kind = match first {
            Some(b'{' | b'[') if depth >= limits::SYNTAX_DEPTH => return Err(self.excerpt.too_deep(start..start + 1)),
            Some(b'{') => self.object(depth + 1)?,
            Some(b'[') => self.array(depth + 1)?,
            Some(b'"') => ExprKind::Literal(self.string()?),
            Some(b'-' | b'+' | b'.' | b'0'..=b'9') => ExprKind::Literal(self.number()?),
            Some(letter) if letter.is_ascii_alphabetic() => ExprKind::Literal(self.keyword()?),
            Some(b'}') => return Err(self.unexpected("Missing JSON value", missing())),
            Some(b']') => return Err(self.unexpected("Missing array element value", missing())),
            Some(_) => return Err(self.unexpected("Invalid start of value", missing())),
            None => return Err(self.unexpected("Missing value", missing())),
        };
        Ok(Expr { kind, span: self.excerpt.span(start..self.at) })
    }

    fn word(&mut self) -> &'a str {
        let word = &self.rest()[..word_length(self.rest())];
        self.at += word.len();
        word
    }

    fn keyword(&mut self) -> Read<Value> {
        let start = self.at;
        match self.word() {
            "null" => Ok(Value::null(Type::Dynamic)),
            word @ ("true" | "false") => Ok(Value::bool(word == "true")),
            _ => {
                let detail =
                    msg!("JSON's only bare words are `true`, `false` and `null`. Keys and text go in double quotes.");
                Err(self.excerpt.error(start..self.at, "Invalid JSON keyword", detail))
            }
        }
    }

    fn number(&mut self) -> Read<Value> {
        let start = self.at;
        let word = self.word();
        if json::decode_as_spelt(word).is_none() {
            let detail = msg!("`{text}` is not a number. An address or a version goes in double quotes.", text = word);
            return Err(self.excerpt.error(start..self.at, "Invalid JSON number", detail));
        }
        number_literal(word).map(Value::number).map_err(|error| error.at(self.excerpt.span(start..self.at)))
    }

    fn string(&mut self) -> Read<Value> {
        let (start, rest) = (self.at, self.rest());
        let length = string_length(rest);
        self.at += length;
        json::decode(&rest[..length]).map_err(|_| {
            let detail = msg!("A JSON string ends with `\"` on the same line. Inside it, write `\\\\` for a backslash, `\\n` for a line break and `\\t` for a tab.");
            self.excerpt.error(start..self.at, "Invalid JSON string", detail)
        })
    }

    fn object(&mut self, depth: usize) -> Read<ExprKind> {
        let (open, mut entries) = (self.at, Vec::new());
        self.at += 1;
        while !self.take(b'}') {
            let (quoted, key) = (self.peek() == Some(b'"'), self.value(depth)?);
            if !quoted {
                let detail = msg!("A JSON key goes in double quotes.");
                return Err(self.excerpt.error(key.span.range(), "Invalid object property name", detail));
            }
            if !self.take(b':') {
                let alone = matches!(self.peek(), Some(b'}' | b','));
                let title = if alone { "Missing object value" } else { "Missing property value colon" };
                let error = self.unexpected(title, msg!("In JSON, a `:` and a value follow each key."));
                let equals = self.excerpt.span(self.at..self.at + 1);
                return Err(if self.peek() == Some(b'=') { error.with_replacement(equals, ":") } else { error });
            }
            entries.push((key, self.value(depth)?));
            self.separator(open, b'}')?;
        }
        Ok(ExprKind::Object(entries))
    }

    fn array(&mut self, depth: usize) -> Read<ExprKind> {
        let (open, mut items) = (self.at, Vec::new());
        self.at += 1;
        while !self.take(b']') {
            items.push(self.value(depth)?);
            self.separator(open, b']')?;
        }
        Ok(ExprKind::Tuple(items))
    }

    /// After an item: a comma, or the closer, which is left to read.
    fn separator(&mut self, open: usize, closer: u8) -> Read<()> {
        let (opener, in_object) = (&self.excerpt.text[open..=open], closer == b'}');
        if self.take(b',') {
            let comma = self.at - 1..self.at;
            if self.peek() != Some(closer) {
                return Ok(());
            }
            let title = if in_object { "Trailing comma in object" } else { "Trailing comma in array" };
            let error =
                self.excerpt.error(comma.clone(), title, msg!("JSON allows no comma after the last item. Delete it."));
            return Err(error.with_replacement(self.excerpt.span(comma), ""));
        }
        Err(match self.peek() {
            Some(next) if next == closer => return Ok(()),
            None => {
                let detail = msg!(
                    "This `{opener}` is never closed. Add `{closer}` after the last item.",
                    opener,
                    closer = closer as char
                );
                self.excerpt.error(open..open + 1, "Unclosed object", detail)
            }
            Some(b'}' | b']' | b':') => {
                let detail = msg!(
                    "The `{opener}` on line {line} is still open. Close it with `{closer}` before this.",
                    opener,
                    line = self.excerpt.line(open),
                    closer = closer as char
                );
                self.unexpected(if in_object { "Mismatched braces" } else { "Mismatched brackets" }, detail)
            }
            Some(_) => self.unexpected(
                "Missing attribute seperator comma",
                msg!("A comma is missing before this item. Items need commas even on separate lines."),
            ),
        })
    }
}
