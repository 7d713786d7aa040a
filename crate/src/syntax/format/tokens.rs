//! A text cut into the tokens that layout works on: comments and the parts of templates are tokens too.

use std::borrow::Cow;

use crate::syntax::scan::token::{self, Kind as Code};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Code(Code),
    /// One that runs to the end of its line includes the line break.
    Comment,
    OpenText,
    Text,
    CloseText,
    /// `${` or `%{`
    OpenSequence,
    CloseSequence,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: Cow<'a, str>,
    pub start: usize,
    pub spaces_before: usize,
}

impl Token<'_> {
    pub fn is(&self, sign: u8) -> bool {
        self.kind == Kind::Code(Code::Sign(sign))
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Code(Code::Name)
    }

    pub fn is_newline(&self) -> bool {
        self.kind == Kind::Code(Code::Newline)
    }

    pub fn ends_line(&self) -> bool {
        self.is_newline() || (self.kind == Kind::Comment && self.text.ends_with('\n'))
    }

    /// How many brackets it opens, or as a negative number closes.
    pub fn opens(&self) -> isize {
        match self.kind {
            Kind::OpenSequence | Kind::Code(Code::Sign(b'{' | b'[' | b'(')) => 1,
            Kind::CloseSequence | Kind::Code(Code::Sign(b'}' | b']' | b')')) => -1,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Inside<'a> {
    Braces,
    Sequence,
    Quotes,
    Heredoc(&'a str),
}

/// The last token is the end of the text, which is empty.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut found, mut open) = (Vec::<Token>::new(), Vec::new());
    let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
    loop {
        let is_code = matches!(open.last(), None | Some(Inside::Braces | Inside::Sequence));
        let spaces_before = text[at..].bytes().take_while(|byte| is_code && matches!(byte, b' ' | b'\t')).count();
        at += spaces_before;
        let rest = &text[at..];
        let (kind, length) = match is_code || rest.is_empty() {
            true => code(rest, &mut open),
            false => template(rest, text[..at].ends_with('\n'), &mut open),
        };
        found.push(Token { kind, text: rest[..length].into(), start: at, spaces_before });
        at += length;
        if kind == Kind::Code(Code::End) {
            return found;
        }
    }
}

fn line_length(text: &str) -> usize {
    text.find('\n').map_or(text.len(), |end| end + 1)
}

fn code<'a>(rest: &'a str, open: &mut Vec<Inside<'a>>) -> (Kind, usize) {
    if rest.starts_with('#') || rest.starts_with("//") {
        return (Kind::Comment, line_length(rest));
    }
    if let Some(end) = rest.strip_prefix("/*").and_then(|inside| inside.find("*/")) {
        return (Kind::Comment, end + "/**/".len());
    }
    let token = token::next(rest, 0, true);
    let (kind, entered) = match token.kind {
        Code::Sign(b'"') => (Kind::OpenText, Some(Inside::Quotes)),
        Code::Heredoc => (Kind::OpenText, Some(Inside::Heredoc(token::heredoc_marker(&rest[..token.end])))),
        Code::Sign(b'{') => (Kind::Code(token.kind), Some(Inside::Braces)),
        Code::Sign(b'}') | Code::StripEnd if open.pop() == Some(Inside::Sequence) => (Kind::CloseSequence, None),
        other => (Kind::Code(other), None),
    };
    open.extend(entered);
    (kind, token.end)
}

fn template(rest: &str, starts_line: bool, open: &mut Vec<Inside>) -> (Kind, usize) {
    let is_quoted = open.last() == Some(&Inside::Quotes);
    let closer = match open.last() {
        Some(Inside::Heredoc(marker)) => rest.lines().next().filter(|line| starts_line && line.trim() == *marker),
        _ => rest.starts_with('"').then_some("\""),
    };
    if let Some(closer) = closer {
        open.pop();
        return (Kind::CloseText, closer.len());
    }
    let (bytes, mut length) = (rest.as_bytes(), 0);
    loop {
        length += match bytes[length..] {
            [b'$' | b'%', b'{', ..] if length == 0 => {
                open.push(Inside::Sequence);
                return (Kind::OpenSequence, 2 + usize::from(bytes.get(2) == Some(&b'~')));
            }
            [] | [b'$' | b'%', b'{', ..] => return (Kind::Text, length),
            [b'"', ..] if is_quoted => return (Kind::Text, length),
            [b'\n', ..] => return (Kind::Text, length + 1),
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
            [b'\\', b'"' | b'\\', ..] if is_quoted => 2,
            _ => 1,
        };
    }
}
