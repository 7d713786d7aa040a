//! Changes of case, one character for one, so `ß` stays as it is.

pub(super) fn uppercase(character: char) -> char {
    let single = match character as u32 {
        // Greek with a subscript iota has a single capital as well as the usual pair.
        code @ (0x1f80..=0x1f87 | 0x1f90..=0x1f97 | 0x1fa0..=0x1fa7) => char::from_u32(code + 8),
        code @ (0x1fb3 | 0x1fc3 | 0x1ff3) => char::from_u32(code + 9),
        _ => Some(character.to_uppercase()).filter(|upper| upper.len() == 1).and_then(|mut upper| upper.next()),
    };
    single.unwrap_or(character)
}

pub(super) fn lowercase(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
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
