//! Characters that mean nothing in code: habits from other languages, and what pasting and input methods bring.

use crate::base::Diagnostic;
use crate::msg;
use crate::syntax::excerpt::Excerpt;
use crate::value::is_printable;

const TITLE: &str = "Invalid character";
const CURLY_QUOTES: [char; 13] = ['“', '”', '„', '‟', '‘', '’', '‚', '«', '»', '「', '」', '＂', '＇'];

/// Explains the character at `start`.
pub fn stray(excerpt: &Excerpt, start: usize) -> Diagnostic {
    let rest = &excerpt.text[start..];
    let line = rest.lines().next().unwrap_or(rest);
    let character = rest.chars().next().unwrap_or(' ');
    let width = character.len_utf8();
    let code = format!("U+{:04X}", character as u32);
    let run = rest.len() - rest.trim_start_matches(character).len();
    let (title, detail, mend) = match character {
        '\'' | '`' => (
            TITLE,
            msg!("Strings go in double quotes. Type `\"` in place of {character} at both ends.", character),
            requoted(line, width, &[character]),
        ),
        _ if CURLY_QUOTES.contains(&character) => (
            TITLE,
            msg!(
                "`{character}` is a typographic quote, as pasted from a web page or a word processor. Type a straight `\"` at both ends of the string.",
                character
            ),
            requoted(line, width, &[&CURLY_QUOTES[..], &['"']].concat()),
        ),
        ';' => (
            TITLE,
            msg!(
                "Terraform uses no semicolons. Put each argument on its own line, and commas between the items of a list."
            ),
            (line.trim_end() == ";").then(|| (1, String::new())),
        ),
        '$' if line.starts_with("${") => (
            TITLE,
            msg!("`${ }` works only inside a quoted string. Here, write the expression alone, as in `var.name`."),
            line[2..].split_once('}').map(|(inner, _)| (inner.len() + 3, inner.trim().to_string())),
        ),
        '$' => (
            TITLE,
            msg!("Names take no `$`. Write `var.name` for a variable, or `local.name` for a local value."),
            None,
        ),
        '&' | '|' => {
            let operator = format!("{character}{character}");
            let detail = msg!("There is no `{character}` operator. For logic, type `{operator}`.", character, operator);
            ("Unsupported operator", detail, Some((1, operator)))
        }
        '^' => ("Unsupported operator", msg!("There is no operator for powers. Use `pow(base, exponent)`."), None),
        '~' => (
            "Unsupported operator",
            msg!("There is no `~` operator. A version constraint goes in quotes, as in `\"~> 1.0\"`."),
            None,
        ),
        '\\' => (
            TITLE,
            msg!(
                "A backslash works only inside a quoted string. To continue on the next line, put the whole expression in parentheses."
            ),
            None,
        ),
        '\r' => (
            TITLE,
            msg!("This is a carriage return without a line feed. Type an ordinary line break in its place."),
            Some((1, "\n".into())),
        ),
        '\u{a0}' | '\u{202f}' => (
            TITLE,
            msg!(
                "This is a non-breaking space ({code}), as pasted from a web page. Type an ordinary space in its place.",
                code
            ),
            Some((run, " ".repeat(run / width))),
        ),
        '\u{3000}' => (
            TITLE,
            msg!("This is a full-width space ({code}). Type an ordinary space in its place.", code),
            Some((run, " ".repeat(run / width))),
        ),
        _ if character.is_whitespace() => (
            TITLE,
            msg!("This only looks like a space: it is {code}. Type an ordinary space in its place.", code),
            Some((run, " ".repeat(run / width))),
        ),
        _ if !is_printable(character) => {
            (TITLE, msg!("There is an invisible character here ({code}). Delete it.", code), Some((run, String::new())))
        }
        _ => match plain_form(character) {
            Some(plain) => (
                TITLE,
                msg!(
                    "`{character}` ({code}) only looks like `{plain}`. Type `{plain}` in its place.",
                    character,
                    code,
                    plain
                ),
                Some((width, plain)),
            ),
            None => (TITLE, msg!("`{character}` can stand only in a quoted string or a comment.", character), None),
        },
    };
    let error = excerpt.error(start..start + width, title, detail);
    match mend {
        Some((length, text)) => error.with_replacement(excerpt.span(start..start + length), &text),
        None => error,
    }
}

/// The length of the wrongly quoted string that starts `line`, and the same in double quotes.
fn requoted(line: &str, width: usize, closers: &[char]) -> Option<(usize, String)> {
    let rest = line.get(width..)?;
    // A closer with a letter after it is an apostrophe.
    let closes = |(at, closer): &(usize, &str)| !rest[at + closer.len()..].starts_with(char::is_alphanumeric);
    let (at, closer) = rest.match_indices(closers).find(closes)?;
    let inner = rest[..at].trim_matches(['\u{a0}', '\u{202f}']);
    let inner = if inner.contains("${") { inner.into() } else { inner.replace('"', "\\\"") };
    Some((width + at + closer.len(), format!("\"{inner}\"")))
}

fn plain_form(character: char) -> Option<String> {
    let plain = match character {
        '！'..='～' => return char::from_u32(character as u32 - 0xfee0).map(String::from),
        '‐'..='―' | '−' => "-",
        '、' => ",",
        '。' => ".",
        '…' => "...",
        '×' => "*",
        '≠' => "!=",
        '≤' => "<=",
        '≥' => ">=",
        '⇒' | '→' => "=>",
        _ => return None,
    };
    Some(plain.into())
}
