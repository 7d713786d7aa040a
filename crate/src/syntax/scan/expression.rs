//! Operators, terms and the steps after them.

use super::{Kind, Scan, Scanner, Token, skim, token};
use crate::base::{Diagnostic, Message, limits};
use crate::msg;
use crate::value::{Number, ParseError};

impl Scanner<'_> {
    pub(super) fn lone_expression(&mut self) -> Scan {
        self.expression()?;
        if self.peek().kind == Kind::End {
            return Ok(());
        }
        let detail =
            msg!("The expression ends before this. Add the operator that is missing, or put text in double quotes.");
        Err(self.after_value("Extra characters after expression", detail))
    }

    pub(super) fn expression(&mut self) -> Scan {
        self.descend()?;
        let beside = std::mem::take(&mut self.operators);
        let mut chain = 0;
        self.operand()?;
        while matches!(self.peek().kind, Kind::Operator | Kind::Sign(b'-' | b'*')) {
            let operator = self.keep();
            if self.text[operator.start..].starts_with("/*") {
                return Err(self.unclosed_comment(operator));
            }
            self.operand()?;
            chain += 1;
            // Each operator is a level of the tree, which everything walks by recursion.
            if self.operators + chain > limits::OPERATORS {
                let detail = msg!(
                    "This expression chains more than {limit} operators. Move a part of it into a local value.",
                    limit = limits::OPERATORS
                );
                return Err(limits::exceeded(detail).at(self.excerpt.span(operator.range())));
            }
        }
        self.operators += chain;
        if self.keep_if(Kind::Sign(b'?')).is_some() {
            self.expression()?;
            if self.keep_if(Kind::Sign(b':')).is_none() {
                let detail = match self.peek().kind {
                    Kind::Newline => msg!(
                        "A conditional needs `:` and a second value. To spread it over several lines, put all of it in parentheses."
                    ),
                    _ => msg!("A conditional needs both values: `condition ? if_true : if_false`."),
                };
                let error = self.after_value("Missing false expression in conditional", detail);
                self.pass(|_| error);
            } else {
                self.expression()?;
            }
        }
        self.operators = self.operators.max(beside);
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Scan {
        let (token, depth) = (self.peek(), self.depth);
        match token.kind {
            Kind::Number => self.number()?,
            Kind::Name => self.name_or_call()?,
            Kind::Heredoc | Kind::Sign(b'"') => self.template()?,
            Kind::Sign(b'[') => self.tuple()?,
            Kind::Sign(b'{') => self.object()?,
            Kind::Sign(b'(') => self.enclosed(b')', "Unbalanced parentheses")?,
            Kind::Sign(b'-' | b'!') => {
                self.keep();
                self.descend()?;
                self.operand()?;
            }
            _ => return Err(self.no_expression()),
        }
        self.steps()?;
        self.depth = depth;
        Ok(())
    }

    fn number(&mut self) -> Scan {
        let token = self.skip();
        self.mask[token.range()].fill(b'0');
        number_literal(self.source(token)).map(drop).map_err(|error| error.at(self.excerpt.span(token.range())))
    }

    /// One expression between the next token and `closer`.
    fn enclosed(&mut self, closer: u8, title: &str) -> Scan {
        let open = self.keep();
        let outer = self.watch_newlines(false);
        self.expression()?;
        if self.keep_if(Kind::Sign(closer)).is_none() {
            let detail = match self.peek().kind {
                Kind::Sign(b',') => msg!(
                    "Only one value fits here. A list is written `[1, 2]`, and a function's name goes before its `(`."
                ),
                Kind::Sign(b':') if closer == b']' => {
                    msg!("An index picks one item. For a part of a list, use `slice(list, from, to)`.")
                }
                _ => self.still_open(open, closer),
            };
            let error = self.after_value(title, detail);
            return Err(if closer == b']' { self.unclosed_index(error, open) } else { error });
        }
        self.watch_newlines(outer);
        Ok(())
    }

    fn unclosed_index(&mut self, mut error: Diagnostic, open: Token) -> Diagnostic {
        let next = self.peek();
        let blamed = skim::spare_bracket(self.text, next.end);
        if next.kind == Kind::Stray {
            return error;
        }
        if self.excerpt.line(blamed) != self.line(open) {
            error.detail = msg!("An index there is not closed. Add `]` after its key.");
        }
        self.excerpt.blaming(error, open.start, blamed)
    }

    pub(super) fn still_open(&self, open: Token, closer: u8) -> Message {
        msg!(
            "The `{opener}` on line {line} is still open. Close it with `{closer}` before this.",
            opener = self.source(open),
            line = self.line(open),
            closer = closer as char
        )
    }

    fn steps(&mut self) -> Scan {
        let mut in_dotted_splat = false;
        loop {
            let token = self.peek();
            if token.is(b'[') {
                in_dotted_splat = false;
                self.index(token)?;
                continue;
            }
            if self.keep_if(Kind::Sign(b'.')).is_none() {
                return Ok(());
            }
            let step = self.peek();
            match step.kind {
                Kind::Name => _ = self.keep(),
                Kind::Number if self.source(step).contains('.') => {
                    let indexes = format!("[{}]", self.source(step).replace('.', "]["));
                    let detail = msg!("Two indexes in a row need brackets. Write `{indexes}`.", indexes);
                    return Err(self.mendable("Invalid legacy index syntax", detail, token.start..step.end, &indexes));
                }
                Kind::Number => {
                    self.number()?;
                    // hcl-rs refuses leading zeros here.
                    self.mask[step.range()].fill(b' ');
                    self.mask[step.start] = b'0';
                }
                Kind::Sign(b'*') if in_dotted_splat => {
                    let detail = msg!("One `.*` can't follow another. Write `[*]` for both.");
                    return Err(self.unexpected("Nested splat expression not allowed", detail));
                }
                Kind::Sign(b'*') => {
                    self.keep();
                    in_dotted_splat = true;
                }
                _ => {
                    let detail = match self.source(step) {
                        "[" | "\"" | "$" => msg!(
                            "After a dot comes a plain name. Any other key goes in brackets, without the dot: `map[\"key\"]`, `map[var.key]`."
                        ),
                        _ => msg!("A name must follow the dot, as in `var.name`."),
                    };
                    return Err(self.error(step, "Invalid attribute name", detail));
                }
            }
        }
    }

    fn index(&mut self, open: Token) -> Scan {
        if !token::next(self.text, open.end, self.sees_newlines).is(b'*') {
            return self.enclosed(b']', "Missing close bracket on index");
        }
        self.keep();
        self.keep();
        if self.keep_if(Kind::Sign(b']')).is_none() {
            let error = self.unexpected("Missing close bracket on splat index", self.still_open(open, b']'));
            return Err(self.unclosed_index(error, open));
        }
        // The steps that follow are nested in the splat.
        self.descend()
    }

    fn no_expression(&mut self) -> Diagnostic {
        let (token, previous) = (self.peek(), self.previous);
        let rest = &self.text[token.start..];
        let detail = match (self.source(previous), token.kind) {
            _ if rest.starts_with("/*") => return self.unclosed_comment(token),
            _ if rest.starts_with("<<") => msg!(
                "A heredoc starts with `<<` and a plain word, as in `<<EOT`. Nothing may follow on that line, not even a space."
            ),
            ("=", Kind::Newline | Kind::End) => msg!("A value must follow `=`, and start on the same line."),
            (sign, Kind::Newline) => msg!(
                "A value must follow `{sign}`. To continue on the next line, put the whole expression in parentheses.",
                sign
            ),
            (_, Kind::End) => {
                msg!("The text ends where a value should be. Finish the expression and close its brackets.")
            }
            ("*", Kind::Sign(b'*')) => msg!("There is no operator for powers. Use `pow(base, exponent)`."),
            ("==" | "!=", Kind::Sign(b'=')) => {
                let detail = msg!("Comparisons are written `==` and `!=`. Delete this `=`.");
                return self.mendable("Invalid expression", detail, token.range(), "");
            }
            (_, Kind::Sign(b'.')) if rest[1..].starts_with(|next: char| next.is_ascii_digit()) => {
                let detail = msg!("A number starts with a digit. Type `0` before the dot.");
                return self.mendable("Invalid expression", detail, token.range(), "0.");
            }
            (_, Kind::Sign(b',')) => msg!("There is no value before this comma. Add one, or delete the comma."),
            _ => msg!(
                "A value should stand here, but `{found}` can't start one. If this is text, put it in double quotes.",
                found = self.source(token)
            ),
        };
        self.unexpected(if token.kind == Kind::End { "Missing expression" } else { "Invalid expression" }, detail)
    }

    /// An error at what follows a whole value. Some mistakes look the same wherever the value stands.
    pub(super) fn after_value(&mut self, title: &str, otherwise: Message) -> Diagnostic {
        let (token, previous) = (self.peek(), self.previous);
        let touches = previous.end == token.start;
        let word = self.source(token);
        let logic =
            |word, operator| msg!("There is no `{word}` operator. Type `{operator}` in its place.", word, operator);
        let detail = match (self.source(previous), word) {
            (_, "and" | "AND") => return self.mendable(title, logic(word, "&&"), token.range(), "&&"),
            (_, "or" | "OR") => return self.mendable(title, logic(word, "||"), token.range(), "||"),
            ("not", _) if token.kind == Kind::Name => {
                return self.mendable(title, logic("not", "!"), previous.start..token.start, "!");
            }
            ("if", _) | (_, "if" | "then" | "else") => msg!("A choice is written `condition ? if_true : if_false`."),
            ("for", _) => msg!("A `for` expression goes in brackets or braces: `[for item in list : item]`."),
            (_, "in") => msg!("There is no `in` operator. Use `contains(list, item)`."),
            ("\"", _) if touches && matches!(token.kind, Kind::Name | Kind::Number | Kind::Sign(b'"')) => msg!(
                "The string ends at the `\"` before this. Write `\\\"` for a quote inside a string, or build JSON with `jsonencode()`."
            ),
            _ if touches && previous.kind == Kind::Number && token.kind == Kind::Name => {
                msg!("A number holds only digits. Text that starts with a digit goes in double quotes.")
            }
            (_, "(") if touches => {
                msg!("Values have no methods. Pass the value to a function, as in `upper(var.name)`.")
            }
            (_, "=") => otherwise.then(msg!("To compare two values, type `==`.")),
            _ => otherwise,
        };
        self.unexpected(title, detail)
    }
}

/// The error has no span yet.
pub fn number_literal(text: &str) -> Result<Number, Diagnostic> {
    Number::parse(text).map_err(|error| match error {
        ParseError::Malformed => {
            let detail = msg!("`{text}` is not a number. An address or a version goes in double quotes.", text);
            let mut error = Diagnostic::error("Invalid number literal", detail);
            error.syntax = true;
            error
        }
        ParseError::OutOfRange => {
            limits::exceeded(msg!("A number's exponent may be {limit} at most, up or down.", limit = limits::EXPONENT))
        }
    })
}
