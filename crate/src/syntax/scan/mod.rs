//! One linear pass in front of hcl-rs. It names the first mistake, on the line that Terraform blames. For valid
//! text it gives a mask: a text of the same length, so that spans agree, which holds only what hcl-rs gets right.
//!
//! | In the text | In the mask |
//! |---|---|
//! | comments, a byte order mark, line breaks that mean nothing | spaces |
//! | `1.5e300` | `0000000` |
//! | `["a", "b"]` | `[        ]` |
//! | `{ a = 1, a = 2 }` | `[ a , 1, a , 2 ]` |
//! | `"a\n${b}%{ if c }"`, heredocs | `[     b,      c ,]`, with the rest kept as [`Piece`]s |

mod body;
mod collection;
mod expression;
mod skim;
mod stray;
mod template;
mod text;
pub(super) mod token;

pub use expression::number_literal;
pub use stray::stray;
pub use token::{is_identifier, name_length, number_length};

use super::excerpt::Excerpt;
use super::template::Piece;
use crate::base::{Diagnostic, Message, limits};
use token::{Kind, Token};

pub type Scan<T = ()> = Result<T, Diagnostic>;

pub struct Scanned {
    pub mask: String,
    /// By where each starts.
    pub templates: Vec<(usize, Vec<Piece>)>,
}

pub enum Goal {
    Body,
    Expression,
    /// Its mask has one more byte at each end, for the brackets.
    Template,
}

pub fn scan(excerpt: &Excerpt, goal: Goal) -> Scan<Scanned> {
    let text = excerpt.text;
    let at = if text.starts_with('\u{feff}') { 3 } else { 0 };
    let mut scanner = Scanner {
        excerpt,
        text,
        at,
        sees_newlines: matches!(goal, Goal::Body),
        peeked: None,
        previous: Token { kind: Kind::Newline, start: at, end: at },
        depth: 0,
        operators: 0,
        mask: vec![b' '; text.len()],
        templates: Vec::new(),
        passed: None,
    };
    let outcome = match goal {
        Goal::Body => scanner.body(None),
        Goal::Expression => scanner.lone_expression(),
        Goal::Template => scanner.bare_template(),
    };
    let start = |error: &Diagnostic| error.span.map(|span| span.start);
    match (outcome, scanner.passed) {
        (Err(error), Some(passed)) if start(&error) < start(&passed) => Err(error),
        (_, Some(error)) | (Err(error), _) => Err(error),
        // Only whole tokens and ASCII are written to the mask.
        _ => Ok(Scanned { mask: String::from_utf8(scanner.mask).unwrap_or_default(), templates: scanner.templates }),
    }
}

struct Scanner<'a> {
    excerpt: &'a Excerpt<'a>,
    text: &'a str,
    at: usize,
    sees_newlines: bool,
    peeked: Option<Token>,
    previous: Token,
    depth: usize,
    /// The most operators on one path down the expression that was just read.
    operators: usize,
    mask: Vec<u8>,
    templates: Vec<(usize, Vec<Piece>)>,
    /// The first mistake that Terraform reads past. It may yet blame an earlier bracket that never closes.
    passed: Option<Diagnostic>,
}

impl<'a> Scanner<'a> {
    fn peek(&mut self) -> Token {
        *self.peeked.get_or_insert_with(|| token::next(self.text, self.at, self.sees_newlines))
    }

    fn go_to(&mut self, offset: usize) {
        self.at = offset;
        self.peeked = None;
    }

    /// Moves past the next token and leaves it blank in the mask.
    fn skip(&mut self) -> Token {
        self.previous = self.peek();
        self.go_to(self.previous.end);
        self.previous
    }

    /// Moves past the next token and copies it to the mask.
    fn keep(&mut self) -> Token {
        let token = self.skip();
        self.mask[token.range()].copy_from_slice(&self.text.as_bytes()[token.range()]);
        token
    }

    /// Moves past the next token and puts `sign` in its place.
    fn keep_as(&mut self, sign: u8) -> Token {
        let token = self.skip();
        self.mask[token.end - 1] = sign;
        token
    }

    fn keep_if(&mut self, kind: Kind) -> Option<Token> {
        (self.peek().kind == kind).then(|| self.keep())
    }

    fn source(&self, token: Token) -> &'a str {
        &self.text[token.range()]
    }

    fn next_is(&mut self, word: &str) -> bool {
        let token = self.peek();
        self.source(token) == word
    }

    fn watch_newlines(&mut self, sees_newlines: bool) -> bool {
        self.peeked = None;
        std::mem::replace(&mut self.sees_newlines, sees_newlines)
    }

    fn descend(&mut self) -> Scan {
        self.depth += 1;
        if self.depth > limits::SYNTAX_DEPTH { Err(self.excerpt.too_deep(self.previous.range())) } else { Ok(()) }
    }

    fn error(&self, token: Token, title: &str, detail: Message) -> Diagnostic {
        self.excerpt.error(token.range(), title, detail)
    }

    /// An error at the next token. A stray character there is the real mistake, whatever was expected.
    fn unexpected(&mut self, title: &str, detail: Message) -> Diagnostic {
        let token = self.peek();
        if token.kind == Kind::Stray { stray(self.excerpt, token.start) } else { self.error(token, title, detail) }
    }

    /// As `unexpected`, where putting `text` in place of `range` is a sure mend.
    fn mendable(&mut self, title: &str, detail: Message, range: std::ops::Range<usize>, text: &str) -> Diagnostic {
        let error = self.unexpected(title, detail);
        if self.peek().kind == Kind::Stray { error } else { error.with_replacement(self.excerpt.span(range), text) }
    }

    fn pass(&mut self, error: impl FnOnce(&Self) -> Diagnostic) {
        if self.passed.is_none() {
            self.passed = Some(error(self));
        }
    }

    fn line(&self, token: Token) -> usize {
        self.excerpt.line(token.start)
    }
}
