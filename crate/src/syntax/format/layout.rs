//! The spaces between tokens: indentation, gaps, and the columns of `=` and of comments. Line breaks never change.

use unicode_segmentation::UnicodeSegmentation;

use super::tokens::{Kind, Token};
use crate::syntax::scan::token::Kind as Code;

struct Line<'t, 'a> {
    tokens: &'t mut [Token<'a>],
    /// The position of an `=` whose value ends on this line. Only those are lined up.
    equals: Option<usize>,
    /// The position of a comment that follows code.
    comment: Option<usize>,
}

pub fn laid_out(mut tokens: Vec<Token>) -> String {
    let end = tokens.len() - 1;
    let mut lines: Vec<Line> = tokens[..end].split_inclusive_mut(Token::ends_line).map(Line::new).collect();
    let mut levels = Vec::new();
    for line in &mut lines {
        line.indent(&mut levels);
        line.space();
    }
    align(&mut lines, |line| line.equals);
    align(&mut lines, |line| line.comment);
    tokens.iter().map(|token| " ".repeat(token.spaces_before) + &token.text).collect()
}

fn left_open(tokens: &[Token]) -> isize {
    tokens.iter().map(Token::opens).sum()
}

impl<'t, 'a> Line<'t, 'a> {
    fn new(tokens: &'t mut [Token<'a>]) -> Self {
        let comment = Some(tokens.len() - 1).filter(|last| *last > 0 && tokens[*last].kind == Kind::Comment);
        let equals = tokens.iter().skip(1).position(|token| token.is(b'=')).map(|at| at + 1);
        Line { equals: equals.filter(|at| left_open(&tokens[*at..]) == 0), comment, tokens }
    }

    /// A line indents the next by one level, however many brackets it opens. `levels` has that number for each level.
    fn indent(&mut self, levels: &mut Vec<isize>) {
        let before_heredoc =
            self.tokens.iter().take_while(|token| !token.text.starts_with("<<") || token.kind != Kind::OpenText);
        let mut change = match self.equals {
            Some(_) => left_open(self.tokens),
            None => before_heredoc.map(Token::opens).sum(),
        };
        while change < 0
            && let Some(level) = levels.pop()
        {
            levels.extend((level + change > 0).then_some(level + change));
            change = (level + change).min(0);
        }
        self.tokens[0].spaces_before = if self.tokens[0].is_newline() { 0 } else { 2 * levels.len() };
        levels.extend((change > 0).then_some(change));
    }

    fn space(&mut self) {
        for at in 1..self.tokens.len() {
            let before = at.checked_sub(2).map(|before| &self.tokens[before]);
            self.tokens[at].spaces_before = has_gap(before, &self.tokens[at - 1], &self.tokens[at]).into();
        }
    }
}

/// Neighbouring lines that all have the token which `column` picks get it in one column.
fn align(lines: &mut [Line], column: fn(&Line) -> Option<usize>) {
    let width = |line: &Line| -> usize {
        let before = &line.tokens[..column(line).unwrap_or(0)];
        before.iter().map(|token| token.spaces_before + token.text.graphemes(true).count()).sum()
    };
    for group in lines.chunk_by_mut(|a, b| column(a).is_some() && column(b).is_some()) {
        let widest = group.iter().map(width).max().unwrap_or(0);
        for line in group {
            if let Some(at) = column(line) {
                line.tokens[at].spaces_before = widest - width(line) + 1;
            }
        }
    }
}

fn has_gap(before: Option<&Token>, left: &Token, right: &Token) -> bool {
    let is_either = |kind| left.kind == Kind::Code(kind) || right.kind == Kind::Code(kind);
    let is_tight = right.is_newline()
        || (left.is_name() && right.is(b'('))
        || is_either(Code::DoubleColon)
        || is_either(Code::Sign(b'.'))
        || matches!(right.kind, Kind::Code(Code::Sign(b',') | Code::Ellipsis) | Kind::Text | Kind::CloseText)
        || matches!(left.kind, Kind::OpenText | Kind::Text);
    if is_tight {
        return false;
    }
    if left.is(b',') || (left.is_name() && left.text == "in" && before.is_some_and(Token::is_name)) {
        return true;
    }
    let ends_value = left.is_name() || left.kind == Kind::Code(Code::Number) || left.opens() < 0;
    if left.is(b'!') || (right.is(b'[') && ends_value) {
        return false;
    }
    if left.is(b'-') {
        return before.is_some_and(is_before_subtraction);
    }
    if left.is(b'{') || right.is(b'}') {
        return !(left.is(b'{') && right.is(b'}'));
    }
    match (left.kind, right.kind) {
        (Kind::OpenSequence, _) => right.is(b'{'),
        (_, Kind::CloseSequence) => left.is(b'}'),
        (Kind::CloseSequence, Kind::OpenSequence) => false,
        _ => left.opens() <= 0 && right.opens() >= 0,
    }
}

/// Whether a `-` after this token is spaced as a subtraction. After `${` and `=>` it is, although it negates there.
fn is_before_subtraction(token: &Token) -> bool {
    !matches!(
        token.kind,
        Kind::Code(Code::Operator | Code::Sign(b'(' | b'{' | b'[' | b'=' | b':' | b',' | b'?' | b'*' | b'-' | b'!'))
    )
}
