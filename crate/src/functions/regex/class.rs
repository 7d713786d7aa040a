//! The parts of a pattern that stand for one character.

use regex_syntax::hir::{self, ClassUnicode, ClassUnicodeRange, HirKind};

use super::{invalid, properties};
use crate::functions::call::Outcome;
use crate::msg;

/// Pairs of first and last characters.
const WORD: &str = "09AZaz__";
const POSIX: &[(&str, &str)] = &[
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7f"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1f\x7f\x7f"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", WORD),
    ("xdigit", "09AFaf"),
];

enum Member {
    Range(u32, u32),
    Ascii { pairs: &'static str, negated: bool },
    Property { name: String, negated: bool },
}

pub(super) struct Class {
    members: Vec<Member>,
    negated: bool,
}

impl Class {
    pub fn of(character: char) -> Self {
        Class { members: vec![Member::Range(character as u32, character as u32)], negated: false }
    }

    pub fn dot(takes_all: bool) -> Self {
        Class { members: if takes_all { Vec::new() } else { Class::of('\n').members }, negated: true }
    }

    /// Other cases are added before a negation, so that `(?i)[^k]` leaves out `K` too.
    pub fn characters(&self, any_case: bool) -> ClassUnicode {
        let mut all = ClassUnicode::empty();
        for member in &self.members {
            let (mut characters, negated) = match member {
                Member::Range(first, last) => (ClassUnicode::new(scalar_range(*first, *last)), false),
                Member::Ascii { pairs, negated } => {
                    let range = |pair: &[u8]| ClassUnicodeRange::new(pair[0].into(), pair[1].into());
                    (ClassUnicode::new(pairs.as_bytes().chunks(2).map(range)), *negated)
                }
                Member::Property { name, negated } => (with_property(name), *negated),
            };
            if any_case {
                characters.case_fold_simple();
            }
            if negated {
                characters.negate();
            }
            all.union(&characters);
        }
        if self.negated {
            all.negate();
        }
        all
    }
}

/// Go lets a range start or end at a surrogate, which no text holds.
fn scalar_range(first: u32, last: u32) -> Option<ClassUnicodeRange> {
    let (first, last) = (char::from_u32(first).unwrap_or('\u{e000}'), char::from_u32(last).unwrap_or('\u{d7ff}'));
    (first <= last).then(|| ClassUnicodeRange::new(first, last))
}

fn with_property(name: &str) -> ClassUnicode {
    match regex_syntax::parse(&format!("\\p{{{name}}}")).map(hir::Hir::into_kind) {
        Ok(HirKind::Class(hir::Class::Unicode(characters))) => characters,
        // A category of one character, such as the line separator, is read as that character.
        Ok(HirKind::Literal(bytes)) => {
            ClassUnicode::new(String::from_utf8_lossy(&bytes.0).chars().map(|only| ClassUnicodeRange::new(only, only)))
        }
        // The library has no table for the surrogates.
        _ => ClassUnicode::empty(),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub rest: &'a str,
}

impl<'a> Reader<'a> {
    pub fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    pub fn take(&mut self, wanted: fn(char) -> bool) -> &'a str {
        crate::functions::strings::take(&mut self.rest, wanted)
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// The least and the most times. A `{` that starts no count is an ordinary character.
    pub fn repetition(&mut self) -> Option<(usize, Option<usize>)> {
        let mut ahead = *self;
        let count = |reader: &mut Reader| {
            let digits = reader.take(|character| character.is_ascii_digit());
            (digits == "0" || digits.starts_with(|first| first != '0')).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let times = match ahead.next()? {
            '*' => (0, None),
            '+' => (1, None),
            '?' => (0, Some(1)),
            '{' => {
                let least = count(&mut ahead)?;
                let most = match ahead.eat(",") {
                    true if ahead.rest.starts_with('}') => None,
                    true => Some(count(&mut ahead)?),
                    false => Some(least),
                };
                ahead.eat("}").then_some((least, most))?
            }
            _ => return None,
        };
        *self = ahead;
        Some(times)
    }

    /// A character, an escape or a list in brackets.
    pub fn class(&mut self) -> Outcome<Class> {
        if !self.eat("[") {
            let member = match self.named()? {
                Some(member) => member,
                None => self.character().map(|code| Member::Range(code, code))?,
            };
            return Ok(Class { members: vec![member], negated: false });
        }
        let mut class = Class { negated: self.eat("^"), members: Vec::new() };
        while class.members.is_empty() || !self.eat("]") {
            let member = match self.posix()? {
                Some(member) => Some(member),
                None => self.named()?,
            };
            class.members.push(match member {
                Some(member) => member,
                None => self.range()?,
            });
        }
        Ok(class)
    }

    fn range(&mut self) -> Outcome<Member> {
        let first = self.character()?;
        let last = if !self.rest.starts_with("-]") && self.eat("-") { self.character()? } else { first };
        if last < first {
            return invalid(msg!("A range in `[...]` runs backwards. To mean a hyphen, put it last."));
        }
        Ok(Member::Range(first, last))
    }

    fn posix(&mut self) -> Outcome<Option<Member>> {
        let Some((name, rest)) = self.rest.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) else {
            return Ok(None);
        };
        self.rest = rest;
        match POSIX.iter().find(|(known, _)| *known == name.strip_prefix('^').unwrap_or(name)) {
            Some((_, pairs)) => Ok(Some(Member::Ascii { pairs, negated: name.starts_with('^') })),
            None => invalid(msg!("There is no class of characters called `{name}`.", name)),
        }
    }

    /// `\d`, `\s`, `\w`, `\p{...}` or their opposites.
    fn named(&mut self) -> Outcome<Option<Member>> {
        let [b'\\', letter, ..] = self.rest.as_bytes() else { return Ok(None) };
        let negated = letter.is_ascii_uppercase();
        let pairs = match letter.to_ascii_lowercase() {
            b'd' => "09",
            b's' => "\t\n\x0c\r  ",
            b'w' => WORD,
            b'p' => "",
            _ => return Ok(None),
        };
        self.rest = &self.rest[2..];
        if !pairs.is_empty() {
            return Ok(Some(Member::Ascii { pairs, negated }));
        }
        let braced = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (written, rest) = braced.unwrap_or(self.rest.split_at(self.rest.ceil_char_boundary(1)));
        self.rest = rest;
        let name = written.strip_prefix('^').unwrap_or(written);
        let Some(name) = properties::named(name) else {
            return invalid(msg!("There is no class of characters called `{name}`.", name));
        };
        Ok(Some(Member::Property { name, negated: negated != written.starts_with('^') }))
    }

    fn character(&mut self) -> Outcome<u32> {
        let start = self.rest;
        match self.next() {
            None => invalid(msg!("A `[` is never closed. To mean the character itself, write `\\\\[`.")),
            Some('\\') => self.escape().map_or_else(
                || {
                    let escape = &start[..start.ceil_char_boundary(2)];
                    invalid(msg!("`{escape}` means nothing in Terraform's patterns.", escape))
                },
                Ok,
            ),
            Some(character) => Ok(character as u32),
        }
    }

    fn escape(&mut self) -> Option<u32> {
        let octal = self.rest.bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
        let (digits, radix) = if octal > 1 || self.rest.starts_with('0') {
            (self.rest.split_at(octal), 8)
        } else if self.eat("x{") {
            (self.rest.split_once('}')?, 16)
        } else if self.eat("x") {
            (self.rest.split_at_checked(2)?, 16)
        } else {
            let letter = self.next()?;
            let control = "a tnvfr".find(letter).filter(|_| letter != ' ').map(|at| at as u32 + 7);
            return control.or((letter.is_ascii() && !letter.is_ascii_alphanumeric()).then_some(letter as u32));
        };
        self.rest = digits.1;
        u32::from_str_radix(digits.0, radix).ok().filter(|code| *code <= char::MAX as u32 && !digits.0.starts_with('+'))
    }
}
