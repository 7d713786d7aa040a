//! Rewrites a pattern of Go's dialect in forms that mean the same to the regex crate. The two differ in small ways:
//! Go's `\d` and `\b` are ASCII, and it takes `{`, `\Q` and `[a&&b]` otherwise.

use std::fmt::Write;

use regex_syntax::hir::{self, Hir};

use super::class::{Class, Reader};
use super::{invalid, too_complex};
use crate::base::Str;
use crate::functions::call::Outcome;
use crate::msg;

const MOST_REPEATS: usize = 1000;
const DEEPEST: usize = 50;
/// A short pattern can stand for long lists of characters, as `\pL` does.
const LONGEST_TRANSLATION: usize = 2_000_000;

pub(super) struct Translation {
    pub text: String,
    /// Of the capturing groups, in order.
    pub names: Vec<Option<Str>>,
    /// Roughly, the states of the matcher.
    pub size: usize,
    /// The characters that `*`, `+` or `{n,}` may take, as given by `bit`.
    looping: u128,
}

/// Characters beyond ASCII share the last bit.
fn bit(character: char) -> u128 {
    1 << (character as u32).min(127)
}

impl Translation {
    /// How many bytes of `text` one attempt at a match can read, at most.
    pub fn reach(&self, text: &str) -> usize {
        let mut others = text.char_indices().filter(|(_, character)| self.looping & bit(*character) == 0);
        if self.looping == 0 { 0 } else { others.nth(self.size - 1).map_or(text.len(), |(at, _)| at) }
    }
}

#[derive(Clone, Copy, Default)]
struct Flags {
    any_case: bool,
    lines: bool,
    dot_takes_all: bool,
    lazy: bool,
}

/// Facts about a part of the pattern.
#[derive(Clone, Copy, Default)]
struct Piece {
    size: usize,
    characters: u128,
    /// The product of the counts that are nested in it.
    repeats: usize,
}

impl Piece {
    fn and(self, next: Piece) -> Piece {
        Piece {
            size: self.size.saturating_add(next.size),
            characters: self.characters | next.characters,
            repeats: self.repeats.max(next.repeats),
        }
    }
}

struct Translator<'a> {
    reader: Reader<'a>,
    out: Translation,
}

pub(super) fn translate(source: &str) -> Outcome<Translation> {
    let out = Translation { text: String::new(), names: Vec::new(), size: 0, looping: 0 };
    let mut translator = Translator { reader: Reader { rest: source }, out };
    let whole = translator.alternatives(Flags::default(), 0)?;
    if !translator.reader.rest.is_empty() {
        return invalid(msg!("A `)` has no `(` before it. To mean the character itself, write `\\\\)`."));
    }
    Ok(Translation { size: whole.size.max(1), ..translator.out })
}

impl Translator<'_> {
    /// Up to the end of the pattern or of the group.
    fn alternatives(&mut self, mut flags: Flags, depth: usize) -> Outcome<Piece> {
        let (mut whole, mut last, mut just_repeated) = (Piece::default(), None::<Piece>, false);
        while !self.reader.rest.is_empty() && !self.reader.rest.starts_with(')') {
            if let Some((least, most)) = self.reader.repetition() {
                let Some(piece) = last.filter(|_| !just_repeated) else {
                    return invalid(msg!(
                        "`*`, `+`, `?` and `{n}` need something to repeat. For any text, write `.*`."
                    ));
                };
                (last, just_repeated) = (Some(self.repeated(piece, least, most, flags)?), true);
                continue;
            }
            just_repeated = false;
            let next = if self.reader.eat("|") {
                self.out.text.push('|');
                whole.size += 1;
                None
            } else if self.reader.eat("\\Q") {
                let (quoted, rest) = self.reader.rest.split_once("\\E").unwrap_or((self.reader.rest, ""));
                self.reader.rest = rest;
                for character in quoted.chars() {
                    whole = whole.and(last.unwrap_or_default());
                    last = Some(self.class(&Class::of(character), flags)?);
                }
                continue;
            } else if self.reader.eat("(") {
                let Some(group) = self.group(&mut flags, depth)? else { continue };
                Some(group)
            } else {
                Some(self.atom(flags)?)
            };
            whole = whole.and(std::mem::replace(&mut last, next).unwrap_or_default());
        }
        Ok(whole.and(last.unwrap_or_default()))
    }

    fn repeated(&mut self, piece: Piece, least: usize, most: Option<usize>, flags: Flags) -> Outcome<Piece> {
        let count = most.unwrap_or(least.max(1));
        let repeats = count.saturating_mul(piece.repeats.max(1));
        if count < least || repeats > MOST_REPEATS {
            return invalid(msg!("In `{min,max}`, `min` must not be above `max`, nor `max` above 1000."));
        }
        let lazy = if self.reader.eat("?") != flags.lazy { "?" } else { "" };
        let _ = write!(self.out.text, "{{{least},{}}}{lazy}", most.map_or(String::new(), |most| most.to_string()));
        self.out.looping |= if most.is_none() { piece.characters } else { 0 };
        Ok(Piece { size: piece.size.saturating_mul(count), repeats, ..piece })
    }

    /// After its `(`. Nothing if it only changes the flags.
    fn group(&mut self, outer: &mut Flags, depth: usize) -> Outcome<Option<Piece>> {
        if depth >= DEEPEST {
            return Err(too_complex());
        }
        if ["?=", "?!", "?<=", "?<!"].iter().any(|start| self.reader.rest.starts_with(start)) {
            return invalid(msg!("Terraform's patterns can't look ahead or behind. Use two tests joined by `&&`."));
        }
        let mut flags = *outer;
        if self.reader.eat("?P<") || self.reader.eat("?<") {
            let name = self.reader.take(|character| character.is_ascii_alphanumeric() || character == '_');
            if name.is_empty() || !self.reader.eat(">") {
                return invalid(msg!("Write a named group as `(?P<name>...)`, with letters, digits and `_`."));
            }
            self.out.names.push(Some(name.into()));
            self.out.text.push('(');
        } else if self.reader.eat("?") {
            flags = self.flags(flags)?;
            if self.reader.eat(")") {
                *outer = flags;
                return Ok(None);
            }
            self.reader.eat(":");
            self.out.text.push_str("(?:");
        } else {
            self.out.names.push(None);
            self.out.text.push('(');
        }
        let inside = self.alternatives(flags, depth + 1)?;
        if !self.reader.eat(")") {
            return invalid(msg!("A `(` is never closed. To mean the character itself, write `\\\\(`."));
        }
        self.out.text.push(')');
        Ok(Some(Piece { size: inside.size.saturating_add(1), ..inside }))
    }

    fn flags(&mut self, mut flags: Flags) -> Outcome<Flags> {
        let is_flag = |character| "imsU".contains(character);
        let on = self.reader.take(is_flag);
        let off = self.reader.eat("-").then(|| self.reader.take(is_flag));
        if off == Some("") || !self.reader.rest.starts_with([':', ')']) {
            return invalid(msg!("After `(?` come flags, as in `(?i)`, or `:`, or `P<name>`."));
        }
        let Flags { any_case, lines, dot_takes_all, lazy } = &mut flags;
        for (letter, flag) in [('i', any_case), ('m', lines), ('s', dot_takes_all), ('U', lazy)] {
            *flag = (*flag || on.contains(letter)) && !off.unwrap_or("").contains(letter);
        }
        Ok(flags)
    }

    fn atom(&mut self, flags: Flags) -> Outcome<Piece> {
        let (start, end) = if flags.lines { ("(?m:^)", "(?m:$)") } else { ("\\A", "\\z") };
        let assertions =
            [("^", start), ("$", end), ("\\A", "\\A"), ("\\z", "\\z"), ("\\b", "(?-u:\\b)"), ("\\B", "(?-u:\\B)")];
        if let Some((_, same)) = assertions.iter().find(|(written, _)| self.reader.eat(written)) {
            let _ = write!(self.out.text, "(?:{same})");
            return Ok(Piece { size: 1, ..Piece::default() });
        }
        let class = if self.reader.eat(".") { Class::dot(flags.dot_takes_all) } else { self.reader.class()? };
        self.class(&class, flags)
    }

    fn class(&mut self, class: &Class, flags: Flags) -> Outcome<Piece> {
        let class = class.characters(flags.any_case);
        let ends = class.iter().map(|range| (range.start().min('\x7f'), range.end().min('\x7f')));
        let characters = ends.flat_map(|(start, end)| start..=end).fold(0, |bits, character| bits | bit(character));
        let _ = write!(self.out.text, "(?:{})", Hir::class(hir::Class::Unicode(class)));
        if self.out.text.len() > LONGEST_TRANSLATION {
            return Err(too_complex());
        }
        Ok(Piece { size: 1, characters, repeats: 1 })
    }
}
