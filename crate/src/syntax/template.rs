//! From the flat pieces of a template, as scanned, to its tree.

use std::vec::IntoIter;

use unicode_segmentation::UnicodeSegmentation;

use super::{Expr, ExprKind, ForDirective, ForHead, IfDirective, Name, TemplatePart};
use crate::base::Span;
use crate::value::Value;

pub enum Piece {
    /// Outside quotes, a line at most: strip markers and indentation work line by line.
    Text(String),
    Interpolation,
    If,
    Else,
    For(Span, Option<Name>, Name),
    End(Span),
}

/// Takes the smallest indentation off the lines of a `<<-` heredoc. Blank lines neither count nor change.
pub fn dedent(pieces: &mut [Piece]) {
    let mut lines = Vec::new();
    let mut starts_line = true;
    for piece in pieces {
        let Piece::Text(text) = piece else {
            if starts_line {
                return;
            }
            continue;
        };
        let ends_line = text.ends_with('\n');
        if starts_line && !(ends_line && text.trim_start().is_empty()) {
            lines.push(text);
        }
        starts_line = ends_line;
    }
    let indentation = |line: &str| line[..line.len() - line.trim_start().len()].graphemes(true).count();
    let least = lines.iter().map(|line| indentation(line)).min().unwrap_or(0);
    for line in lines {
        let bytes: usize = line.graphemes(true).take(least).map(str::len).sum();
        line.replace_range(..bytes, "");
    }
}

/// `inner` has one expression for each interpolation, `if` and `for`.
pub fn assemble(pieces: Vec<Piece>, mut inner: Vec<Expr>) -> ExprKind {
    if let ([Piece::Interpolation], 1) = (&pieces[..], inner.len()) {
        return ExprKind::Interpolation(Box::new(inner.remove(0)));
    }
    let (parts, _) = parts(&mut pieces.into_iter(), &mut inner.into_iter());
    match &parts[..] {
        [] => ExprKind::Literal(Value::string("")),
        [TemplatePart::Text(text)] => ExprKind::Literal(Value::string(text)),
        _ => ExprKind::Template(parts),
    }
}

/// Reads through the next `else` or end. Gives the end's span, if that is what it met.
fn parts(pieces: &mut IntoIter<Piece>, inner: &mut IntoIter<Expr>) -> (Vec<TemplatePart>, Option<Span>) {
    let (mut list, mut text) = (Vec::new(), String::new());
    loop {
        let piece = pieces.next();
        if let Some(Piece::Text(more)) = &piece {
            text.push_str(more);
            continue;
        }
        if !text.is_empty() {
            list.push(TemplatePart::Text(std::mem::take(&mut text).into()));
        }
        let piece = match piece {
            Some(Piece::End(span)) => return (list, Some(span)),
            Some(Piece::Else) | None => return (list, None),
            Some(piece) => piece,
        };
        let Some(expr) = inner.next() else { return (list, None) };
        list.push(match piece {
            Piece::If => {
                let (then, end) = parts(pieces, inner);
                let otherwise = if end.is_none() { parts(pieces, inner).0 } else { Vec::new() };
                TemplatePart::If(Box::new(IfDirective { condition: expr, then, otherwise }))
            }
            Piece::For(start, key, value) => {
                let (body, end) = parts(pieces, inner);
                let head = ForHead { key, value, collection: expr };
                TemplatePart::For(Box::new(ForDirective { head, body, span: start.to(end.unwrap_or(start)) }))
            }
            _ => TemplatePart::Interpolation(expr),
        });
    }
}
