//! `terraform fmt`: old spellings are brought up to date, and then the text is laid out.

mod layout;
mod literal;
mod tokens;

use std::ops::Range;

pub use literal::{literal, quoted_literal};

use super::{Body, Expr, ExprKind, parse_values};
use crate::base::{Diagnostic, SourceFile, Span};
use tokens::{Kind, Token, tokens};

pub fn formatted(file: &SourceFile) -> Result<String, Diagnostic> {
    let mut updates = Updates { text: &file.text, tokens: tokens(&file.text), edits: Vec::new() };
    updates.body(&parse_values(file)?, &[]);
    updates.edits.sort_by_key(|(range, _)| range.start);
    let (mut text, mut copied) = (String::new(), 0);
    for (range, new) in &updates.edits {
        text.extend([&file.text[copied..range.start], new]);
        copied = range.end;
    }
    Ok(laid_out(&(text + &file.text[copied..])))
}

/// For generated code, which is known to be valid.
pub fn laid_out(text: &str) -> String {
    layout::laid_out(tokens(text))
}

struct Updates<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    edits: Vec<(Range<usize>, String)>,
}

impl Updates<'_> {
    /// `around` has the kinds of the blocks that hold the body.
    fn body(&mut self, body: &Body, around: &[&str]) {
        for attribute in &body.attributes {
            let new = match around == ["variable"] && *attribute.name.text == *"type" {
                true => self.modern_type(&attribute.value),
                false => self.unwrapped(&attribute.value),
            };
            self.edits.extend(new.map(|new| (attribute.value.span.range(), new)));
        }
        for block in &body.blocks {
            if let Some((first, last)) = block.labels.first().zip(block.labels.last()) {
                let labels: String = block.labels.iter().map(|label| quoted_literal(&label.text)).collect();
                self.edits.push((first.span.to(last.span).range(), labels));
            }
            self.body(&block.body, &[around, &[&block.kind.text]].concat());
        }
    }

    fn modern_type(&self, expr: &Expr) -> Option<String> {
        match &self.text[expr.span.range()] {
            kind @ ("list" | "map" | "set") => Some(format!("{kind}(any)")),
            kind @ ("\"list\"" | "\"map\"") => Some(format!("{}(string)", kind.trim_matches('"'))),
            "\"string\"" => Some("string".into()),
            _ => None,
        }
    }

    /// `"${x}"` becomes `x`. Outside the quotes, line breaks need parentheses around them.
    fn unwrapped(&self, expr: &Expr) -> Option<String> {
        let (ExprKind::Interpolation(_), [quote, open, inside @ .., _, _]) = (&expr.kind, self.within(expr.span))
        else {
            return None;
        };
        if quote.text != "\"" || open.kind != Kind::OpenSequence {
            return None;
        }
        let first = inside.iter().position(|token| !token.is_newline())?;
        let last = inside.iter().rposition(|token| !token.is_newline())?;
        let text = &self.text[inside[first].start..inside[last].start + inside[last].text.len()];
        let is_enclosed = inside[first].is(b'(') && inside[last].is(b')');
        let has_breaks = inside[first..last].iter().any(Token::is_newline);
        Some(if has_breaks && !is_enclosed { format!("({text})") } else { text.into() })
    }

    fn within(&self, span: Span) -> &[Token<'_>] {
        let [start, end] =
            [span.start, span.end].map(|at| self.tokens.partition_point(|token| token.start < at as usize));
        &self.tokens[start..end]
    }
}
