//! Changes of case, one character for one, so `ß` stays as it is.

use std::cell::RefCell;

use crate::base::platform;

/// Small letters, each followed by its forms that changing its case does not give, such as the kelvin sign.
const OTHER_FORMS: &str = "k\u{212a} s\u{17f} ß\u{1e9e} å\u{212b} ǆ\u{1c5} ǉ\u{1c8} ǌ\u{1cb} ǳ\u{1f2} β\u{3d0} ε\u{3f5} \
    θ\u{3d1}\u{3f4} ι\u{345}\u{1fbe} κ\u{3f0} μ\u{b5} π\u{3d6} ρ\u{3f1} σ\u{3c2} φ\u{3d5} \
    ω\u{2126} в\u{1c80} д\u{1c81} о\u{1c82} с\u{1c83} т\u{1c84}\u{1c85} ъ\u{1c86} ѣ\u{1c87} \
    ṡ\u{1e9b} ꙋ\u{1c88}";

const REMEMBERED: usize = 512;

thread_local! {
    /// Characters, each with its capital and its small form. Asking the platform is slow.
    static RECENT: RefCell<[[char; 3]; REMEMBERED]> = const { RefCell::new([['\0'; 3]; REMEMBERED]) };
}

pub(super) fn uppercase(character: char) -> char {
    if character.is_ascii() { character.to_ascii_uppercase() } else { forms(character)[1] }
}

pub(super) fn lowercase(character: char) -> char {
    if character.is_ascii() { character.to_ascii_lowercase() } else { forms(character)[2] }
}

pub(super) fn titlecase(character: char) -> char {
    match character {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        // Georgian has capitals, but none for the start of a word.
        'ა'..='ჿ' => character,
        _ => uppercase(character),
    }
}

/// The character and those that differ from it only by case. Some may repeat.
pub(super) fn all_cases(character: char) -> [char; 4] {
    if matches!(character, 'ı' | 'İ') {
        return [character; 4];
    }
    let lower = lowercase(uppercase(character));
    let mut others = OTHER_FORMS.split(' ').find_map(|forms| forms.strip_prefix(lower)).unwrap_or("").chars();
    [lower, uppercase(lower), others.next().unwrap_or(character), others.next().unwrap_or(character)]
}

fn forms(character: char) -> [char; 3] {
    // Chinese, Japanese and Korean have no case, and too many characters to remember.
    if matches!(character, '\u{2e00}'..='\u{a63f}' | '\u{ac00}'..='\u{faff}') {
        return [character; 3];
    }
    RECENT.with_borrow_mut(|recent| {
        let forms = &mut recent[character as usize % REMEMBERED];
        if forms[0] != character {
            let text = character.to_string();
            let upper = match character as u32 {
                // Greek with a subscript iota has a single capital as well as the usual pair.
                code @ (0x1f80..=0x1f87 | 0x1f90..=0x1f97 | 0x1fa0..=0x1fa7) => char::from_u32(code + 8),
                code @ (0x1fb3 | 0x1fc3 | 0x1ff3) => char::from_u32(code + 9),
                _ => (platform().uppercase)(&text).parse().ok(),
            };
            let lower = (platform().lowercase)(&text).chars().next();
            *forms = [character, upper.unwrap_or(character), lower.unwrap_or(character)];
        }
        *forms
    })
}
