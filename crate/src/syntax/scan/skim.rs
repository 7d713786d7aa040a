//! Terraform blames an index that isn't closed on the next spare `]`, or else on the end of the file.

use super::token::{self, Kind};

enum Mode<'a> {
    Braces,
    Quotes,
    Heredoc(&'a str),
}

/// Reads tokens without regard to grammar. Text that can't be read ends the search, since that is blamed too.
pub fn spare_bracket(text: &str, after: usize) -> usize {
    let (mut modes, mut open) = (Vec::new(), 0_usize);
    let mut at = if text.starts_with('\u{feff}') { 3 } else { 0 };
    while at < text.len() {
        let rest = &text[at..];
        at += match (modes.last(), rest.as_bytes()) {
            (None | Some(Mode::Braces), _) => {
                let token = token::next(text, at, false);
                let counts = token.start >= after;
                match token.kind {
                    Kind::Sign(b']') if counts && open == 0 => return token.start,
                    Kind::Stray => return token.start,
                    Kind::Sign(b']') if counts => open -= 1,
                    Kind::Sign(b'[') if counts => open += 1,
                    Kind::Sign(b'{') => modes.push(Mode::Braces),
                    Kind::Sign(b'}') | Kind::StripEnd => _ = modes.pop(),
                    Kind::Sign(b'"') => modes.push(Mode::Quotes),
                    Kind::Heredoc => modes.push(Mode::Heredoc(token::heredoc_marker(&text[token.range()]))),
                    _ => {}
                }
                token.end - at
            }
            (Some(Mode::Heredoc(marker)), _)
                if text[..at].ends_with('\n') && rest.lines().next().map(str::trim) == Some(marker) =>
            {
                modes.pop();
                0
            }
            (Some(Mode::Quotes), [b'"', ..]) => {
                modes.pop();
                1
            }
            (Some(Mode::Quotes), [b'\r' | b'\n', ..]) => return at,
            (Some(Mode::Quotes), [b'\\', b'"' | b'\\', ..]) => 2,
            (_, [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..]) => 3,
            (_, [b'$' | b'%', b'{', more @ ..]) => {
                modes.push(Mode::Braces);
                2 + usize::from(more.starts_with(b"~"))
            }
            _ => rest.ceil_char_boundary(1),
        };
    }
    text.len()
}
