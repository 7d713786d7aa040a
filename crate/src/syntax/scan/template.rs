//! Quoted strings, heredocs and template files. Each is masked as a tuple of the expressions inside it.

use std::ops::Range;

use super::{Kind, Scan, Scanner, Token, token};
use crate::base::{Code, Diagnostic, Message};
use crate::msg;
use crate::syntax::Name;
use crate::syntax::template::{Piece, dedent};

/// A directive that waits for its end.
struct Open {
    keyword: Token,
    has_else: bool,
}

impl Scanner<'_> {
    pub(super) fn bare_template(&mut self) -> Scan {
        let pieces = self.pieces(None)?;
        self.templates.insert(0, (0, pieces));
        Ok(())
    }

    pub(super) fn template(&mut self) -> Scan {
        let open = self.skip();
        let slot = self.templates.len();
        self.templates.push((open.start, Vec::new()));
        let mut pieces = self.pieces(Some(open))?;
        if self.source(open).starts_with("<<-") {
            dedent(&mut pieces);
        }
        self.templates[slot].1 = pieces;
        self.mask[open.start] = b'[';
        self.mask[self.at - 1] = b']';
        self.previous = Token { kind: open.kind, start: self.at - 1, end: self.at };
        Ok(())
    }

    /// Reads through what closes `open`.
    fn pieces(&mut self, open: Option<Token>) -> Scan<Vec<Piece>> {
        let quote = open.filter(|open| open.is(b'"'));
        let marker =
            open.filter(|open| open.kind == Kind::Heredoc).map(|open| token::heredoc_marker(self.source(open)));
        let (outer, first) = (self.watch_newlines(false), self.at);
        let (mut pieces, mut directives) = (Vec::new(), Vec::new());
        let (mut strips_next, mut starts_line) = (false, true);
        let closer_length = loop {
            let rest = &self.text[self.at..];
            if let Some(marker) = marker.filter(|_| starts_line)
                && let Some((line, _)) = rest.split_once('\n')
                && line.trim() == marker
            {
                break line.strip_suffix('\r').unwrap_or(line).len();
            }
            match rest.as_bytes() {
                [] if open.is_none() => break 0,
                [] => return Err(self.unterminated_template(open.filter(|_| quote.is_none()), marker)),
                [b'"', ..] if quote.is_some() => break 1,
                [sign @ (b'$' | b'%'), b'{', after @ ..] => {
                    let start = self.at;
                    let strips = after.first() == Some(&b'~');
                    if let (true, Some(Piece::Text(text))) = (strips, pieces.last_mut()) {
                        text.truncate(text.trim_end().len());
                    }
                    self.go_to(start + 2 + usize::from(strips));
                    self.previous = Token { kind: Kind::Sign(b'{'), start, end: self.at };
                    pieces.push(if *sign == b'$' {
                        self.interpolation(first, quote.is_some())?
                    } else {
                        self.directive(start, &mut directives)?
                    });
                    (strips_next, starts_line) = (self.previous.kind == Kind::StripEnd, false);
                }
                _ => {
                    let text = self.literal_text(quote)?;
                    pieces.push(Piece::Text(if strips_next { text.trim_start().into() } else { text }));
                    (strips_next, starts_line) = (false, self.text[..self.at].ends_with('\n'));
                }
            }
        };
        if let Some(unclosed) = directives.last() {
            let range = self.at..self.at + closer_length;
            self.pass(|scanner| {
                scanner.excerpt.error(range, "Unexpected end of template", scanner.needs_end(unclosed))
            });
        }
        self.depth -= directives.len();
        self.go_to(self.at + closer_length);
        self.watch_newlines(outer);
        Ok(pieces)
    }

    fn unterminated_template(&self, heredoc: Option<Token>, marker: Option<&str>) -> Diagnostic {
        const TITLE: Code = Code::UnterminatedTemplate;
        let (Some(open), Some(marker)) = (heredoc, marker) else { return self.unterminated_string(TITLE) };
        let end = self.at..self.at;
        if self.text.rsplit('\n').next().is_some_and(|line| line.trim() == marker) {
            let detail = msg!(
                "A heredoc's closing `{marker}` needs a line break after it, even at the end of the file.",
                marker
            );
            return self.excerpt.error(end.clone(), TITLE, detail).with_replacement(self.excerpt.span(end), "\n");
        }
        let detail = msg!(
            "The heredoc that starts on line {line} never ends. Close it with a line that holds only `{marker}`.",
            line = self.line(open),
            marker
        );
        self.excerpt.error(end, TITLE, detail)
    }

    fn at_sequence_end(&mut self) -> bool {
        matches!(self.peek().kind, Kind::Sign(b'}') | Kind::StripEnd)
    }

    /// `first` is where the template's content starts, which is what Terraform blames for an unclosed `${`.
    fn interpolation(&mut self, first: usize, quoted: bool) -> Scan<Piece> {
        let open = self.previous;
        self.expression()?;
        if self.at_sequence_end() {
            self.keep_as(b',');
            return Ok(Piece::Interpolation);
        }
        let next = self.peek();
        if next.kind == Kind::End || (quoted && next.is(b'"')) {
            let detail = self.still_open(open, b'}');
            let range = if self.text[first..open.start].contains('\n') { first..first } else { open.range() };
            return Err(self.excerpt.error(range, "Unclosed template interpolation sequence", detail));
        }
        let detail =
            msg!("`${ }` holds one expression, then its `}`. To keep `${` as text, as for a shell, write `$${`.");
        Err(self.after_value("Extra characters after interpolation expression", detail))
    }

    fn directive(&mut self, start: usize, open: &mut Vec<Open>) -> Scan<Piece> {
        let keyword = self.peek();
        let word = self.source(keyword);
        let mut names = None;
        match word {
            "for" => names = Some(self.for_names("Invalid 'for' directive", Self::skip)?),
            "if" | "else" | "endif" | "endfor" => _ = self.skip(),
            _ => {
                let is_name = keyword.kind == Kind::Name;
                let title = if is_name { "Invalid template control keyword" } else { "Invalid template directive" };
                let detail = msg!(
                    "After `%{` comes `if`, `else`, `endif`, `for` or `endfor`. To keep `%{` as text, write `%%{`."
                );
                return Err(self.error(keyword, title, detail));
            }
        }
        let opens = matches!(word, "if" | "for");
        if opens {
            self.expression()?;
            self.descend()?;
            open.push(Open { keyword, has_else: false });
        }
        if !opens {
            self.close_directive(word, start..keyword.end, open);
        }
        if !self.at_sequence_end() {
            let detail = msg!("This `%{ {word} }` should end here with `}`.", word);
            return Err(self.after_value(&format!("Extra characters in {word} marker"), detail));
        }
        let end = self.keep_as(if opens { b',' } else { b' ' }).end;
        let span = self.excerpt.span(start..end);
        let name = |token: Token| Name { text: self.source(token).into(), span: self.excerpt.span(token.range()) };
        Ok(match (word, names) {
            (_, Some((key, value))) => Piece::For(span, key.map(name), name(value)),
            ("if", _) => Piece::If,
            ("else", _) => Piece::Else,
            _ => Piece::End(span),
        })
    }

    /// `word` is `else`, `endif` or `endfor`.
    fn close_directive(&mut self, word: &str, range: Range<usize>, open: &mut Vec<Open>) {
        match (word, open.last_mut().map(|last| (self.source(last.keyword), last))) {
            ("else", Some(("if", last))) if !last.has_else => last.has_else = true,
            ("endif", Some(("if", _))) | ("endfor", Some(("for", _))) => {
                open.pop();
                self.depth -= 1;
            }
            _ => self.pass(|scanner| {
                let alone = || {
                    msg!(
                        "This `%{ {word} }` belongs to no `%{ if }` or `%{ for }`. Add the opening one, or delete it.",
                        word
                    )
                };
                let detail = open.last().map_or_else(alone, |last| scanner.needs_end(last));
                scanner.excerpt.error(range, &format!("Unexpected {word} directive"), detail)
            }),
        }
    }

    fn needs_end(&self, open: &Open) -> Message {
        msg!(
            "The `%{ {word} }` on line {line} needs its `%{ end{word} }` before this.",
            word = self.source(open.keyword),
            line = self.line(open.keyword)
        )
    }
}
