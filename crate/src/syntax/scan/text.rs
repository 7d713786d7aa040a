//! The literal text of strings and heredocs.

use super::{Kind, Scan, Scanner, Token};
use crate::base::{Diagnostic, Title};
use crate::msg;

impl Scanner<'_> {
    /// Reads up to a `${`, a `%{` or the end of the text; also up to the closing quote, or else through one line end.
    pub(super) fn literal_text(&mut self, quote: Option<Token>) -> Scan<String> {
        let mut text = String::new();
        loop {
            let rest = &self.text[self.at..];
            let plain = rest.bytes().position(|byte| b"$%\"\\\r\n".contains(&byte)).unwrap_or(rest.len());
            text.push_str(&rest[..plain]);
            self.go_to(self.at + plain);
            let rest = &rest[plain..];
            match (rest.as_bytes(), quote) {
                ([] | [b'$' | b'%', b'{', ..], _) | ([b'"', ..], Some(_)) => return Ok(text),
                ([b'\r' | b'\n', ..], Some(quote)) => return Err(self.line_break_in_string(quote)),
                ([b'\\', ..], Some(_)) => text.push(self.escape()),
                ([b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..], _) => {
                    text.push_str(&rest[1..3]);
                    self.at += 3;
                }
                (&[byte, ..], _) => {
                    text.push(byte as char);
                    self.at += 1;
                    if byte == b'\n' {
                        return Ok(text);
                    }
                }
            }
        }
    }

    fn escape(&mut self) -> char {
        let start = self.at;
        let rest = &self.text[start + 1..];
        let code = |digits: usize| {
            let hex = rest.get(1..=digits).filter(|hex| hex.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
            Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, digits + 1))
        };
        let decoded = match rest.bytes().next() {
            Some(b'n') => Some(('\n', 1)),
            Some(b'r') => Some(('\r', 1)),
            Some(b't') => Some(('\t', 1)),
            Some(byte @ (b'"' | b'\\')) => Some((byte as char, 1)),
            Some(b'u') => code(4),
            Some(b'U') => code(8),
            _ => None,
        };
        if decoded.is_none() {
            self.pass(|scanner| scanner.invalid_escape(start));
        }
        let (character, length) = decoded.unwrap_or(('\\', 0));
        self.at += 1 + length;
        character
    }

    fn invalid_escape(&self, start: usize) -> Diagnostic {
        let rest = &self.text[start + 1..];
        let range = start..start + 1 + rest.ceil_char_boundary(1);
        let (detail, mend) = match rest.as_bytes() {
            [sign @ (b'$' | b'%'), b'{', ..] => {
                let sign = *sign as char;
                (msg!("A backslash does not escape `{sign}{`. Write `{sign}{sign}{` for it.", sign), sign.to_string())
            }
            [b'\'', ..] => (msg!("A single quote needs no backslash. Delete it."), String::new()),
            _ => (
                msg!(
                    "In a string, a backslash starts `\\n`, `\\r`, `\\t`, `\\\"`, `\\uXXXX` or `\\UXXXXXXXX`. For a backslash itself, as in a pattern or a Windows path, type `\\\\`."
                ),
                "\\\\".into(),
            ),
        };
        let error = self.excerpt.error(range, "Invalid escape sequence", detail);
        error.with_replacement(self.excerpt.span(start..start + 1), &mend)
    }

    fn line_break_in_string(&self, quote: Token) -> Diagnostic {
        let error = |detail| self.excerpt.error(self.at..self.at + 1, "Invalid multi-line string", detail);
        let content = &self.text[quote.end..self.at];
        if let Some((at, curly)) = content.rmatch_indices(['”', '“', '＂']).next() {
            let detail = msg!(
                "`{character}` is a typographic quote, as pasted from a web page or a word processor. Type a straight `\"` at both ends of the string.",
                character = curly
            );
            let start = quote.end + at;
            return error(detail).with_replacement(self.excerpt.span(start..start + curly.len()), "\"");
        }
        error(msg!(
            "A string is still open at the end of this line. Add the missing `\"`. For a line break in text, write `\\n` or use a heredoc."
        ))
    }

    pub(super) fn unterminated_string(&self, title: impl Title) -> Diagnostic {
        self.excerpt.error(self.at..self.at, title, msg!("The text ends inside a string. Add the missing `\"`."))
    }

    pub(super) fn label(&mut self) -> Scan {
        let open = self.skip();
        self.literal_text(Some(open))?;
        match self.text.as_bytes().get(self.at) {
            Some(b'"') => {}
            None => return Err(self.unterminated_string("Unterminated string literal")),
            Some(_) => {
                let detail = msg!(
                    "A block's label is fixed text, and can't hold `${ }` or `%{ }`. For several blocks of one kind, use `for_each`."
                );
                return Err(self.excerpt.error(self.at..self.at + 2, "Invalid string literal", detail));
            }
        }
        self.peeked = Some(Token { kind: Kind::Sign(b'"'), start: open.start, end: self.at + 1 });
        self.keep();
        Ok(())
    }
}
