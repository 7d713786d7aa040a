//! `\p{...}`, as far as the tables that the engine carries anyway can tell.

use unicode_normalization::char::is_combining_mark;

const CATEGORIES: &str = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Co Cs Cn";

/// The category of each character of Latin-1 that is no letter, digit or control, and of common Japanese punctuation.
const SIGNS: &[(&str, &str)] = &[
    ("Pc", "_"),
    ("Pd", "-–—〜"),
    ("Ps", "([{「『（【"),
    ("Pe", ")]}」』）】"),
    ("Pi", "«‘“"),
    ("Pf", "»’”"),
    ("Po", "!\"#%&'*,./:;?@\\¡§¶·¿…、。・！？，．："),
    ("Sm", "+<=>|~¬±×÷"),
    ("Sc", "$¢£¤¥€"),
    ("Sk", "^`¨¯´¸"),
    ("So", "¦©®°"),
    ("No", "²³¹¼½¾"),
    ("Lo", "ªº"),
    ("Cf", "\u{ad}\u{200b}\u{200d}\u{feff}"),
    ("Zl", "\u{2028}"),
    ("Zp", "\u{2029}"),
];

pub(super) fn is_category(name: &str) -> bool {
    CATEGORIES.split(' ').any(|known| known.eq_ignore_ascii_case(name) || known[..1].eq_ignore_ascii_case(name))
}

/// The general categories that the character may have. One letter stands for all that start with it.
fn categories(character: char) -> &'static str {
    if let Some((category, _)) = SIGNS.iter().find(|(_, signs)| signs.contains(character)) {
        return category;
    }
    match character {
        '0'..='9' | '０'..='９' | '٠'..='٩' => "Nd",
        'Ⓐ'..='ⓩ' | '🄰'..='🆉' | '🌀'..='🏺' | '🐀'..='🙏' => "So",
        'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='鿿' | '가'..='힣' => "Lo",
        _ if character.is_control() => "Cc",
        _ if character.is_whitespace() => "Zs",
        _ if is_combining_mark(character) => "M",
        _ if character.is_numeric() => "N",
        _ if character.is_uppercase() => "Lu",
        _ if character.to_uppercase().next() != Some(character) && character.is_lowercase() => "Ll",
        _ if character.is_lowercase() => "Ll Lm",
        _ if character.is_alphabetic() => "Lt Lm Lo",
        _ if crate::value::is_printable(character) => "P S",
        _ => "Cf Co Cn",
    }
}

fn script(character: char) -> Option<&'static str> {
    Some(match character {
        'A'..='Z' | 'a'..='z' | 'ª' | 'º' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ʸ' | 'Ḁ'..='ỿ' => "Latin",
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' => "Latin",
        '\0'..='ÿ' | '\u{2010}'..='⁞' | '€' | '\u{3000}'..='〄' | '〈'..='〠' | '・' | 'ー' | '！'..='＠' => {
            "Common"
        }
        '🌀'..='🙏' => "Common",
        'Α'..='Ρ' | 'Σ'..='ϡ' => "Greek",
        'Ѐ'..='ҁ' => "Cyrillic",
        'ぁ'..='ゖ' | 'ゝ'..='ゟ' => "Hiragana",
        'ァ'..='ヺ' | 'ヽ'..='ヿ' | 'ｦ'..='ｯ' | 'ｱ'..='ﾝ' => "Katakana",
        '々' | '〇' | '㐀'..='䶿' | '一'..='鿿' | '𠀀'..='𪛟' => "Han",
        '가'..='힣' => "Hangul",
        _ => return None,
    })
}

/// Nothing where it is uncertain.
pub(super) fn has(character: char, name: &str) -> Option<bool> {
    let name: String = name.chars().filter(|letter| !" _-".contains(*letter)).collect();
    let (first, rest) = name.split_at_checked(1)?;
    let name = &*(first.to_ascii_uppercase() + &rest.to_ascii_lowercase());
    let long = ["Letter", "Mark", "Number", "Punctuation", "Symbol"].contains(&name);
    let name = if long { &name[..1] } else { name };
    if name == "Any" {
        return Some(true);
    }
    if ["Common", "Latin", "Greek", "Cyrillic", "Hiragana", "Katakana", "Han", "Hangul"].contains(&name) {
        return Some(script(character)? == name);
    }
    if !CATEGORIES.split(' ').any(|known| known.starts_with(name)) {
        return None;
    }
    let possible = || categories(character).split(' ');
    let surely = possible().all(|category| category.starts_with(name));
    let maybe = possible().any(|category| category.starts_with(name) || name.starts_with(category));
    (surely == maybe).then_some(surely)
}
