//! Lists of things: tuples, objects, arguments, and the `for` expressions that build them.

use super::{Kind, Scan, Scanner, Token, token};
use crate::base::Diagnostic;
use crate::msg;

const INVALID_FOR: &str = "Invalid 'for' expression";

impl Scanner<'_> {
    pub(super) fn name_or_call(&mut self) -> Scan {
        let name = self.keep();
        if self.source(name) == "for" {
            // First in a masked template, it would start a `for` expression.
            self.mask[name.start] = b'_';
        }
        let mut namespaced = false;
        while self.keep_if(Kind::DoubleColon).is_some() {
            namespaced = true;
            if self.keep_if(Kind::Name).is_none() {
                let detail = msg!("A function's name must follow `::`. If this is text, put it in double quotes.");
                return Err(self.unexpected("Missing function name", detail));
            }
        }
        match self.keep_if(Kind::Sign(b'(')) {
            Some(open) => self.arguments(open),
            None if namespaced => {
                let detail = msg!(
                    "A name with `::` is a function, so `(` must follow it. If this is text, put it in double quotes."
                );
                Err(self.unexpected("Missing open parenthesis", detail))
            }
            None => Ok(()),
        }
    }

    fn arguments(&mut self, open: Token) -> Scan {
        let outer = self.watch_newlines(false);
        while self.keep_if(Kind::Sign(b')')).is_none() {
            self.expression()?;
            if let Some(ellipsis) = self.keep_if(Kind::Ellipsis) {
                if !self.peek().is(b')') {
                    let detail = msg!("Only the last argument can take `...`, and `)` must follow it.");
                    return Err(self.error(ellipsis, "Missing closing parenthesis", detail));
                }
            } else {
                self.separator(open, b')', "Unterminated function call", "Missing argument separator")?;
            }
        }
        self.watch_newlines(outer);
        Ok(())
    }

    pub(super) fn tuple(&mut self) -> Scan {
        let open = self.keep();
        let outer = self.watch_newlines(false);
        if self.next_is("for") {
            self.for_expression(open, b']')?;
        } else {
            while self.keep_if(Kind::Sign(b']')).is_none() {
                self.expression()?;
                self.separator(open, b']', "Unterminated tuple constructor expression", "Missing item separator")?;
            }
        }
        self.watch_newlines(outer);
        Ok(())
    }

    /// After an item: a comma, or the closer, which is left to read.
    fn separator(&mut self, open: Token, closer: u8, unterminated: &str, missing: &str) -> Scan {
        if self.keep_if(Kind::Sign(b',')).is_some() || self.peek().is(closer) {
            return Ok(());
        }
        let (next, last) = (self.peek(), self.previous);
        let starts_line = self.text[last.end..next.start].contains('\n');
        let after = token::next(self.text, next.end, true);
        let starts_definition = next.kind == Kind::Name && matches!(after.kind, Kind::Sign(b'=' | b'"' | b'{'));
        let detail = match next.kind {
            Kind::End => return Err(self.never_closed(open, closer, unterminated)),
            Kind::Sign(b'=' | b':') => {
                self.still_open(open, closer).then(msg!("Keys with values go in braces, as in `{ key = 1 }`."))
            }
            Kind::Name | Kind::Number | Kind::Heredoc | Kind::Sign(b'"' | b'{')
                if !(starts_line && starts_definition) =>
            {
                let detail = msg!("A comma is missing before this item. Items need commas even on separate lines.");
                if starts_line && last.kind != Kind::Heredoc {
                    return Err(self.mendable(missing, detail, last.end..last.end, ","));
                }
                detail
            }
            _ => self.still_open(open, closer),
        };
        Err(if starts_line || !matches!(next.kind, Kind::Name | Kind::Number | Kind::Sign(b'"' | b'(')) {
            self.unexpected(missing, detail)
        } else {
            self.after_value(missing, detail)
        })
    }

    fn never_closed(&self, open: Token, closer: u8, title: &str) -> Diagnostic {
        let detail = msg!(
            "This `{opener}` is never closed. Add `{closer}` after the last item.",
            opener = self.source(open),
            closer = closer as char
        );
        self.error(open, title, detail)
    }

    /// Masked as a tuple of keys and values: hcl-rs refuses a repeated key, and is quadratic in the number of keys.
    pub(super) fn object(&mut self) -> Scan {
        let open = self.keep();
        let outer = self.watch_newlines(false);
        if self.next_is("for") {
            self.for_expression(open, b'}')?;
        } else {
            self.mask[open.start] = b'[';
            self.watch_newlines(true);
            while !self.peek().is(b'}') {
                if self.peek().kind == Kind::Newline {
                    self.skip();
                } else {
                    self.object_item(open)?;
                }
            }
            self.keep_as(b']');
        }
        self.watch_newlines(outer);
        Ok(())
    }

    fn object_item(&mut self, open: Token) -> Scan {
        const UNTERMINATED: &str = "Unterminated object constructor expression";
        self.expression()?;
        match self.peek().kind {
            Kind::Sign(b'=' | b':') => _ = self.keep_as(b','),
            Kind::End => return Err(self.never_closed(open, b'}', UNTERMINATED)),
            Kind::Newline | Kind::Sign(b',') => {
                let detail =
                    msg!("In braces, each key needs `=` and a value. A list of values goes in brackets: `[1, 2]`.");
                return Err(self.unexpected("Missing attribute value", detail));
            }
            _ => {
                let detail = msg!(
                    "A key needs `=` after it, and quotes if it holds spaces. If the `{` on line {line} should have ended above, add its `}`.",
                    line = self.line(open)
                );
                return Err(self.unexpected("Missing key/value separator", detail));
            }
        }
        self.expression()?;
        let detail = match self.peek().kind {
            Kind::Sign(b'}') => return Ok(()),
            Kind::Newline | Kind::Sign(b',') => {
                self.keep_as(b',');
                return Ok(());
            }
            Kind::End => return Err(self.never_closed(open, b'}', UNTERMINATED)),
            Kind::Sign(b']' | b')') => self.still_open(open, b'}'),
            _ => msg!("The value ends before this. Put a comma or a line break before the next key."),
        };
        Err(self.after_value("Missing attribute separator", detail))
    }

    /// `for key, value in`, giving the names. Directives leave it out of the mask.
    pub(super) fn for_names(&mut self, title: &str, read: fn(&mut Self) -> Token) -> Scan<(Option<Token>, Token)> {
        let name = |scanner: &mut Self| {
            read(scanner);
            if scanner.peek().kind == Kind::Name {
                return Ok(read(scanner));
            }
            let detail = msg!(
                "`for` needs one or two plain names, as in `for key, value in`. A key that is named `for` goes in quotes."
            );
            Err(scanner.unexpected(title, detail))
        };
        let first = name(self)?;
        let names = if self.peek().is(b',') { (Some(first), name(self)?) } else { (None, first) };
        if !self.next_is("in") {
            return Err(self.unexpected(title, msg!("`in` must follow the one or two names: `for item in list`.")));
        }
        read(self);
        Ok(names)
    }

    fn for_expression(&mut self, open: Token, closer: u8) -> Scan {
        self.for_names(INVALID_FOR, Self::keep)?;
        self.expression()?;
        if self.keep_if(Kind::Sign(b':')).is_none() {
            let detail = msg!(
                "A `:` must follow the collection, and any `if` comes last: `[for item in list : item if item != \"\"]`."
            );
            return Err(self.unexpected(INVALID_FOR, detail));
        }
        let first = self.peek();
        self.expression()?;
        let arrow = self.keep_if(Kind::Arrow);
        if arrow.is_some() {
            self.expression()?;
        }
        let ellipsis = self.keep_if(Kind::Ellipsis);
        if self.next_is("if") {
            self.keep();
            self.expression()?;
        }
        let needs_key =
            || msg!("In braces, `for` builds an object and needs `key => value`. For a list, use brackets.");
        let needs_braces =
            || msg!("In brackets, `for` builds a list, which has no `=>` or `...`. For an object, use braces.");
        let next = self.peek();
        if closer == b'}' && arrow.is_none() && (next.is(b'=') || next.is(b':')) {
            return Err(self.mendable(INVALID_FOR, needs_key(), next.range(), "=>"));
        }
        match (closer, arrow, ellipsis) {
            (b'}', None, _) => self.pass(|scanner| scanner.error(first, INVALID_FOR, needs_key())),
            (b']', Some(_), _) => self.pass(|scanner| scanner.error(first, INVALID_FOR, needs_braces())),
            (b']', _, Some(ellipsis)) => self.pass(|scanner| scanner.error(ellipsis, INVALID_FOR, needs_braces())),
            _ => {}
        }
        match self.keep_if(Kind::Sign(closer)) {
            Some(_) => Ok(()),
            None => Err(self.after_value(INVALID_FOR, self.still_open(open, closer))),
        }
    }
}
