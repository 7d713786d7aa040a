//! The tokens of code. Text inside quotes and heredocs is read in `template`.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    /// `<<MARKER` with its line break.
    Heredoc,
    /// Any operator between two values, but for `-` and `*`, which have other uses too.
    Operator,
    /// One ASCII character of punctuation.
    Sign(u8),
    Arrow,
    Ellipsis,
    DoubleColon,
    /// `~}`
    StripEnd,
    Newline,
    /// A character that means nothing in the language.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn is(self, sign: u8) -> bool {
        self.kind == Kind::Sign(sign)
    }
}

pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

pub fn name_length(text: &str) -> usize {
    // Most names are ASCII, and the renderer asks about every key that it prints.
    let bytes = text.as_bytes();
    let mut plain = 0;
    while plain < bytes.len() && matches!(bytes[plain], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-') {
        plain += 1;
    }
    if bytes.get(plain).is_none_or(u8::is_ascii) {
        return if matches!(bytes.first(), Some(b'0'..=b'9' | b'-')) { 0 } else { plain };
    }
    if !text.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) {
        return 0;
    }
    text.find(|next| next != '-' && !unicode_ident::is_xid_continue(next)).unwrap_or(text.len())
}

/// Takes in every dot that a digit follows, so that `10.0.0.1` is one (invalid) number.
pub fn number_length(bytes: &[u8]) -> usize {
    let (mut at, mut length) = (0, 0);
    loop {
        at += match bytes[at..] {
            [b'.', ..] => {
                at += 1;
                continue;
            }
            [b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 3,
            _ => return length,
        };
        length = at;
    }
}

/// The first token at or after `start`, past spaces and comments.
pub fn next(text: &str, mut start: usize, sees_newlines: bool) -> Token {
    loop {
        let rest = &text[start..];
        start += match rest.as_bytes() {
            [b' ' | b'\t', ..] => 1,
            [b'\n', ..] if !sees_newlines => 1,
            [b'\r', b'\n', ..] if !sees_newlines => 2,
            [b'#', ..] | [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] if let Some(length) = rest[2..].find("*/") => length + 4,
            _ => {
                let (kind, length) = classify(rest);
                return Token { kind, start, end: start + length };
            }
        };
    }
}

fn classify(rest: &str) -> (Kind, usize) {
    match *rest.as_bytes() {
        [] => (Kind::End, 0),
        [b'\n', ..] => (Kind::Newline, 1),
        [b'\r', b'\n', ..] => (Kind::Newline, 2),
        [b'0'..=b'9', ..] => (Kind::Number, number_length(rest.as_bytes())),
        [b'<', b'<', ..] if let Some(length) = heredoc_length(rest) => (Kind::Heredoc, length),
        [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => (Kind::Operator, 2),
        [b'=', b'>', ..] => (Kind::Arrow, 2),
        [b':', b':', ..] => (Kind::DoubleColon, 2),
        [b'~', b'}', ..] => (Kind::StripEnd, 2),
        [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
        [b'+' | b'/' | b'%' | b'<' | b'>', ..] => (Kind::Operator, 1),
        [sign, ..] if b"{}[]()\"=,.:?!-*".contains(&sign) => (Kind::Sign(sign), 1),
        _ => match name_length(rest) {
            0 => (Kind::Stray, rest.ceil_char_boundary(1)),
            length => (Kind::Name, length),
        },
    }
}

pub fn heredoc_marker(opening: &str) -> &str {
    opening.trim_start_matches(['<', '-']).trim_end()
}

fn heredoc_length(text: &str) -> Option<usize> {
    let marker = text[2..].strip_prefix('-').unwrap_or(&text[2..]);
    let after = &marker[Some(name_length(marker)).filter(|length| *length > 0)?..];
    let body = after.strip_prefix('\n').or(after.strip_prefix("\r\n"))?;
    Some(text.len() - body.len())
}
