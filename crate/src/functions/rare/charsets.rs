//! Text in encodings other than UTF-8. Their tables would double the engine's size, so it borrows the platform's.

use crate::base::{CollectVec, Diagnostic, platform, sort_by};
use crate::functions::call::{Call, CallError, Outcome, refuse};
use crate::functions::encodings::{from_base64, to_base64};
use crate::msg;

#[derive(Clone, Copy)]
enum Charset {
    Utf8,
    Utf16 {
        big_endian: bool,
        has_mark: bool,
    },
    /// The first so many characters of Unicode, a byte each.
    First(u32),
    Borrowed {
        label: &'static str,
        has_pairs: bool,
    },
}

const SINGLE_BYTE: &str = "iso-8859-2 iso-8859-5 iso-8859-7 iso-8859-15 koi8-r windows-1250 windows-1251 windows-1252";
/// From 0x80, where it differs from Latin-1. Some versions of Node confuse the two.
const WINDOWS_1252: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";
/// How the other names that Terraform knows start.
const REGISTERED: &str = "ansi arabic asmo big5 cc cp cs cyrillic ebcdic ecma elot euc extended gb greek hebrew hz ibm iso koi \
    latin l2 l3 l4 l5 l6 l8 l10 mac ms pc windows- 4 8";

fn charset(name: &str) -> Outcome<Charset> {
    let lower = name.trim().to_ascii_lowercase();
    let borrowed = |label, has_pairs| Charset::Borrowed { label, has_pairs };
    Ok(match lower.as_str() {
        "utf-8" => Charset::Utf8,
        "utf-16" | "utf-16be" | "utf-16le" => {
            Charset::Utf16 { big_endian: lower != "utf-16le", has_mark: lower == "utf-16" }
        }
        "us-ascii" | "us" => Charset::First(0x80),
        "iso-8859-1" | "iso_8859-1" | "latin1" | "l1" => Charset::First(0x100),
        "shift_jis" | "ms_kanji" => borrowed("shift_jis", true),
        _ if let Some(label) = SINGLE_BYTE.split(' ').find(|label| *label == lower) => borrowed(label, false),
        _ if REGISTERED.split(' ').any(|start| lower.starts_with(start)) => return Err(not_simulated(name)),
        _ => return refuse(1, msg!("There is no encoding `{name}`. Use a name like `UTF-8` or `UTF-16LE`.", name)),
    })
}

fn not_simulated(name: &str) -> CallError {
    Diagnostic::not_simulated(msg!("The playground does not have the encoding `{name}`.", name)).into()
}

/// Each character beyond ASCII with its one or two bytes, in the order of the bytes.
fn table(call: &Call, label: &str, has_pairs: bool) -> Outcome<Vec<(char, u16)>> {
    let is_lead = |byte: &u16| has_pairs && matches!(byte, 0x81..=0x9f | 0xe0..=0xfc);
    let singles = (0x80..=0xff).filter(|byte| !is_lead(byte));
    let pairs = (0x80..=0xff).filter(is_lead).flat_map(|lead| (0x40..=0xfc).map(move |trail| lead << 8 | trail));
    let codes: Vec<u16> = singles.chain(pairs).collect_vec();
    call.spend(codes.len() * 4)?;
    let lines: Vec<u8> = codes.iter().flat_map(|code| bytes_of(*code).chain(*b"\n")).collect_vec();
    let text = match label {
        "windows-1252" => WINDOWS_1252.chars().chain('\u{a0}'..='ÿ').flat_map(|character| [character, '\n']).collect(),
        _ => (platform().decode)(label, &lines).ok_or_else(|| not_simulated(label))?,
    };
    let entries = text.split('\n').zip(codes).filter_map(|(line, code)| Some((line.parse().ok()?, code)));
    // Platforms fill the gaps with controls and private characters, where Terraform has none.
    let is_real =
        |character: &char| !character.is_control() && !matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
    Ok(entries.filter(|(character, _)| is_real(character)).collect_vec())
}

fn bytes_of(code: u16) -> impl Iterator<Item = u8> {
    code.to_be_bytes().into_iter().skip(usize::from(code < 0x100))
}

pub(super) fn textencodebase64(call: &Call) -> Outcome {
    let text = call.text(0);
    let bytes: Option<Vec<u8>> = match charset(call.text(1))? {
        Charset::Utf8 => Some(text.into()),
        Charset::Utf16 { big_endian, has_mark } => {
            let units = has_mark.then_some(0xfeff).into_iter().chain(text.encode_utf16());
            Some(units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect_vec())
        }
        Charset::First(count) => text.chars().map(|each| ((each as u32) < count).then_some(each as u8)).collect(),
        Charset::Borrowed { label, has_pairs } => {
            let mut table = table(call, label, has_pairs)?;
            sort_by(&mut table, |a, b| a.0.cmp(&b.0));
            let code = |character: char| match character.is_ascii() {
                true => Some(character as u16),
                false => table
                    .get(table.partition_point(|entry| entry.0 < character))
                    .filter(|entry| entry.0 == character)
                    .map(|entry| entry.1),
            };
            text.chars()
                .map(code)
                .collect::<Option<Vec<_>>>()
                .map(|codes| codes.into_iter().flat_map(bytes_of).collect_vec())
        }
    };
    match bytes {
        Some(bytes) => call.string(&to_base64(&bytes)),
        None => refuse(0, msg!("The text has a character that `{name}` lacks.", name = call.text(1))),
    }
}

pub(super) fn textdecodebase64(call: &Call) -> Outcome {
    let charset = charset(call.text(1))?;
    let bytes = from_base64(call.text(0)).map_err(|message| CallError::Argument(0, message))?;
    let text: Option<String> = match charset {
        Charset::Utf8 => String::from_utf8(bytes).ok(),
        Charset::Utf16 { big_endian, has_mark } => {
            let (big_endian, bytes) = match &bytes[..] {
                [0xff, 0xfe, rest @ ..] if has_mark => (false, rest),
                [0xfe, 0xff, rest @ ..] if has_mark => (true, rest),
                all => (big_endian, all),
            };
            let (pairs, odd) = bytes.as_chunks();
            let units = pairs.iter().copied().map(if big_endian { u16::from_be_bytes } else { u16::from_le_bytes });
            char::decode_utf16(units).map(|each| each.ok()).collect::<Option<_>>().filter(|_| odd.is_empty())
        }
        Charset::First(count) => bytes.iter().map(|byte| (u32::from(*byte) < count).then_some(*byte as char)).collect(),
        Charset::Borrowed { label, has_pairs } => {
            let table = table(call, label, has_pairs)?;
            let find = |code: u16| table.binary_search_by(|entry| entry.1.cmp(&code)).ok().map(|at| table[at].0);
            let mut rest = bytes.iter().map(|byte| u16::from(*byte));
            let next = || {
                let first = rest.next()?;
                let single = if first < 0x80 + u16::from(has_pairs) { Some(first as u8 as char) } else { find(first) };
                Some(single.or_else(|| find(first << 8 | rest.next()?)))
            };
            std::iter::from_fn(next).collect()
        }
    };
    match text.filter(|text| !text.contains('\u{fffd}')) {
        Some(text) => call.string(&text),
        None => refuse(0, msg!("The decoded bytes are not text in `{name}`.", name = call.text(1))),
    }
}
