//! Arguments and blocks.

use std::collections::BTreeMap;

use super::{Kind, Scan, Scanner, Token, token};
use crate::base::Diagnostic;
use crate::msg;

const DEFINITION_REQUIRED: &str = "Argument or block definition required";
const INVALID_BLOCK: &str = "Invalid block definition";

impl Scanner<'_> {
    /// Reads up to and with the brace that closes `open`, or to the end of the file.
    pub(super) fn body(&mut self, open: Option<Token>) -> Scan {
        let mut arguments = BTreeMap::new();
        loop {
            let token = self.peek();
            match (token.kind, open) {
                (Kind::Newline, _) => _ = self.keep_as(b'\n'),
                (Kind::End, None) => return Ok(()),
                (Kind::End, Some(open)) => return Err(self.unclosed_block(open)),
                (Kind::Sign(b'}'), Some(_)) => {
                    self.keep();
                    return Ok(());
                }
                (Kind::Name, _) => {
                    self.keep();
                    if self.keep_if(Kind::Sign(b'=')).is_none() {
                        self.block(token)?;
                        continue;
                    }
                    if let Some(first) = arguments.insert(self.source(token), token.start) {
                        self.pass(|scanner| scanner.redefined(token, first));
                    }
                    self.argument_value()?;
                    if !matches!(self.peek().kind, Kind::Newline | Kind::End) {
                        return Err(self.after_argument());
                    }
                }
                _ => return Err(self.not_a_definition()),
            }
        }
    }

    fn argument_value(&mut self) -> Scan {
        self.operators = 0;
        self.expression()
    }

    fn block(&mut self, name: Token) -> Scan {
        if !matches!(self.peek().kind, Kind::Name | Kind::Sign(b'"' | b'{')) {
            return Err(self.name_alone(name));
        }
        let open = loop {
            match self.peek().kind {
                Kind::Sign(b'{') => break self.keep(),
                Kind::Sign(b'"') => self.label()?,
                Kind::Name => _ = self.keep(),
                _ => return Err(self.no_opening_brace(name)),
            }
        };
        self.descend()?;
        match self.peek().kind {
            Kind::Newline | Kind::End | Kind::Sign(b'}') => self.body(Some(open))?,
            _ => self.one_line_body(open)?,
        }
        self.depth -= 1;
        let next = self.peek();
        let title = "Missing newline after block definition";
        match next.kind {
            Kind::Newline | Kind::End => Ok(()),
            Kind::Sign(b',') => Err(self.mendable(
                title,
                msg!("Blocks take no commas between them. Delete this one."),
                next.range(),
                "",
            )),
            _ => Err(self.unexpected(
                title,
                msg!("Nothing may follow a block's closing `}` on its line. Start a new line here."),
            )),
        }
    }

    fn one_line_body(&mut self, open: Token) -> Scan {
        let Some(name) = self.keep_if(Kind::Name) else { return Err(self.not_a_definition()) };
        match self.peek().kind {
            Kind::Sign(b'=') => _ = self.keep(),
            Kind::Name | Kind::Sign(b'"' | b'{') => {
                let detail = msg!(
                    "A block on one line holds a single `name = value`. Add the `=`, or put the nested block on its own line."
                );
                return Err(self.error(name, "Argument definition required", detail));
            }
            _ => return Err(self.name_alone(name)),
        }
        self.argument_value()?;
        let detail = match self.peek().kind {
            Kind::Sign(b'}') => {
                self.keep();
                return Ok(());
            }
            Kind::End => return Err(self.unclosed_block(open)),
            Kind::Newline => msg!(
                "A block that starts on one line must end there with `}`. For a longer block, start a new line after its `{`."
            ),
            _ => {
                msg!("A block on one line holds only one argument. Put each argument on its own line, without commas.")
            }
        };
        Err(self.unexpected("Invalid single-argument block definition", detail))
    }

    fn unclosed_block(&self, open: Token) -> Diagnostic {
        let detail =
            msg!("This `{` is never closed. Add a `}` where the block should end, or where one inside it should.");
        self.error(open, "Unclosed configuration block", detail)
    }

    fn redefined(&self, name: Token, first: usize) -> Diagnostic {
        let detail = msg!(
            "`{name}` is already set on line {line}. Keep only one of the two.",
            name = self.source(name),
            line = self.excerpt.line(first)
        );
        self.error(name, "Attribute redefined", detail)
    }

    fn not_a_definition(&mut self) -> Diagnostic {
        let token = self.peek();
        let rest = &self.text[token.start..];
        let detail = match token.kind {
            Kind::Sign(b'"') => {
                let detail =
                    msg!("The name of an argument or of a block's type takes no quotes. Write `name = value`.");
                let error = self.unexpected("Invalid argument name", detail);
                let length = token::name_length(&rest[1..]);
                if length == 0 || !rest[1 + length..].starts_with('"') {
                    return error;
                }
                return error
                    .with_replacement(self.excerpt.span(token.start..token.end + length + 1), &rest[1..=length]);
            }
            _ if rest.starts_with("/*") => return self.unclosed_comment(token),
            Kind::Sign(b'}' | b']' | b')') => msg!(
                "This `{closer}` closes nothing that is open. Delete it, or add the opening one that is missing above.",
                closer = self.source(token)
            ),
            Kind::Sign(b'{') => msg!("A `{` needs a block's type, or `name =`, before it on the same line."),
            _ if rest.starts_with("--") => msg!("A comment starts with `#`."),
            Kind::Operator | Kind::Sign(b'?' | b':' | b'.' | b'[' | b'-' | b'*') => msg!(
                "An expression ends with its line, so `{sign}` can't continue it here. Put the whole expression in parentheses.",
                sign = self.source(token)
            ),
            Kind::Number => msg!("A name can't start with a digit. Start it with a letter or `_`."),
            _ => msg!("Each line here starts with a name: `name = value` for an argument, or `name {` for a block."),
        };
        self.unexpected(DEFINITION_REQUIRED, detail)
    }

    pub(super) fn unclosed_comment(&self, token: Token) -> Diagnostic {
        self.error(token, DEFINITION_REQUIRED, msg!("This comment is never closed. Add `*/` where it should end."))
    }

    fn name_alone(&mut self, token: Token) -> Diagnostic {
        let (name, next) = (self.source(token), self.peek());
        let wrong_sign = matches!(self.source(next), ":" | "==" | "=>");
        let detail = match next.kind {
            Kind::Stray if self.line(next) == self.line(token) => return super::stray(self.excerpt, next.start),
            _ if wrong_sign => {
                msg!("An argument is set with `=`, not `{sign}`. Write `{name} = ...`.", sign = self.source(next), name)
            }
            Kind::Sign(b'.' | b'[') => msg!(
                "Only a plain name can stand before `=`. In a values file or a `locals` block, write `name = value` without `var.` or `local.`."
            ),
            _ => msg!("`{name}` needs `= value` after it to be an argument, or `{` to be a block.", name),
        };
        let error = self.error(token, DEFINITION_REQUIRED, detail);
        if !wrong_sign {
            return error;
        }
        let end = next.end + usize::from(self.text[next.start..].starts_with(":="));
        error.with_replacement(self.excerpt.span(token.end..end), " =")
    }

    fn no_opening_brace(&mut self, name: Token) -> Diagnostic {
        let (next, last) = (self.peek(), self.previous);
        let below = token::next(self.text, next.start, false);
        let detail = match next.kind {
            Kind::Sign(b'=') if token::next(self.text, next.end, true).is(b'{') => {
                let detail = msg!("A block takes no `=` before its `{`. Delete it.");
                return self.mendable(INVALID_BLOCK, detail, last.end..next.end, "");
            }
            Kind::Sign(b'=') => {
                msg!("An argument's name is one word, and a block takes no `=`. Write `name = value`, or `name {`.")
            }
            Kind::Newline if below.is(b'{') => {
                let error = self.unexpected(
                    INVALID_BLOCK,
                    msg!("A block's `{` must stand on the same line as its name. Move it up."),
                );
                let plain = self.text[last.end..below.start].trim().is_empty();
                return if plain {
                    error.with_replacement(self.excerpt.span(last.end..below.start), " ")
                } else {
                    error
                };
            }
            _ => msg!(
                "If `{name}` is an argument, type `=` after its name. If it is a block, type `{` after its labels.",
                name = self.source(name)
            ),
        };
        self.unexpected(INVALID_BLOCK, detail)
    }

    fn after_argument(&mut self) -> Diagnostic {
        let next = self.peek();
        let detail = match next.kind {
            Kind::Sign(b',') => {
                let title = "Unexpected comma after argument";
                let detail = msg!(
                    "Arguments take no commas: each has its own line. Several values go in a list, as in `[1, 2]`."
                );
                let last = matches!(token::next(self.text, next.end, true).kind, Kind::Newline | Kind::End);
                return if last {
                    self.mendable(title, detail, next.range(), "")
                } else {
                    self.unexpected(title, detail)
                };
            }
            Kind::Sign(b'}') => msg!(
                "A block's closing `}` needs a line of its own. Start a new line here, or delete it if it closes nothing."
            ),
            Kind::Sign(b']' | b')') => msg!(
                "This `{closer}` closes nothing that is open. Delete it, or add the opening one that is missing above.",
                closer = self.source(next)
            ),
            _ => msg!("The value ends before this. Put each argument on its own line, and text in double quotes."),
        };
        self.after_value("Missing newline after argument", detail)
    }
}
