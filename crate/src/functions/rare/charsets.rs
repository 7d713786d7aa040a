//! Text in encodings other than UTF-8, by their IANA names.

use encoding_rs::{Encoding, SHIFT_JIS};

use crate::base::Diagnostic;
use crate::functions::call::{Call, CallError, Outcome, refuse};
use crate::functions::encodings::{from_base64, to_base64};
use crate::msg;

#[derive(Clone, Copy)]
enum Charset {
    Utf16 {
        big_endian: bool,
        has_mark: bool,
    },
    /// The first so many characters of Unicode, a byte each.
    First(u32),
    Table(&'static Encoding),
}

/// The names that mean the same table to Terraform as to browsers, whose tables the library has.
const TABLES: &str = "utf-8 shift_jis ms_kanji csshiftjis euc-jp cseucpkdfmtjapanese iso-2022-jp csiso2022jp euc-kr \
    cseuckr gbk gb18030 big5 csbig5 ibm866 cp866 866 koi8-r cskoi8r macintosh mac iso-8859-2 iso_8859-2 latin2 l2 \
    iso-8859-3 iso_8859-3 latin3 l3 iso-8859-4 iso_8859-4 latin4 l4 iso-8859-5 iso_8859-5 cyrillic iso-8859-6 \
    iso_8859-6 arabic iso-8859-7 iso_8859-7 greek iso-8859-8 iso_8859-8 hebrew iso-8859-10 latin6 l6 iso-8859-13 \
    iso-8859-14 iso-8859-15 iso_8859-15 iso-8859-16 windows-874 windows-1250 windows-1251 windows-1252 windows-1253 \
    windows-1254 windows-1255 windows-1256 windows-1257 windows-1258";

/// How the other names that Terraform knows start.
const REGISTERED: &str = "ansi asmo cc cp cs ebcdic ecma elot euc extended gb greek hz ibm iso koi latin l5 l8 l10 \
    ms pc windows- 4 8";

fn charset(name: &str) -> Outcome<Charset> {
    let lower = name.trim().to_ascii_lowercase();
    let table = Encoding::for_label(lower.as_bytes()).filter(|_| TABLES.split(' ').any(|known| known == lower));
    Ok(match lower.as_str() {
        "utf-16" | "utf-16be" | "utf-16le" => {
            Charset::Utf16 { big_endian: lower != "utf-16le", has_mark: lower == "utf-16" }
        }
        "us-ascii" | "us" => Charset::First(0x80),
        "iso-8859-1" | "iso_8859-1" | "latin1" | "l1" => Charset::First(0x100),
        _ if let Some(encoding) = table => Charset::Table(encoding),
        _ if REGISTERED.split(' ').any(|start| lower.starts_with(start)) => {
            let detail = msg!("The playground does not have the encoding `{name}`.", name);
            return Err(Diagnostic::not_simulated(detail).into());
        }
        _ => return refuse(1, msg!("There is no encoding `{name}`. Use a name like `UTF-8` or `UTF-16LE`.", name)),
    })
}

/// Browsers fill the gaps of a table with controls and private characters, where Terraform has none.
fn fills_gap(encoding: &'static Encoding, character: char) -> bool {
    match character {
        '\u{80}'..='\u{9f}' => encoding.is_single_byte(),
        '\u{e000}'..='\u{f8ff}' => encoding == SHIFT_JIS,
        _ => false,
    }
}

/// Shift_JIS has some characters twice. Browsers write the code from row 0xFA on, and Terraform the earlier one.
fn first_shift_jis_code(character: char) -> Vec<u8> {
    let text = character.to_string();
    let usual = SHIFT_JIS.encode(&text).0;
    let mut earlier = (0xed40..=0xeefc_u16).map(u16::to_be_bytes).take_while(|_| usual[0] >= 0xfa);
    earlier.find(|code| SHIFT_JIS.decode_without_bom_handling(code).0 == text).map_or(usual.to_vec(), Vec::from)
}

pub(super) fn textencodebase64(call: &Call) -> Outcome {
    let text = call.text(0);
    let bytes: Option<Vec<u8>> = match charset(call.text(1))? {
        Charset::Utf16 { big_endian, has_mark } => {
            let units = has_mark.then_some(0xfeff).into_iter().chain(text.encode_utf16());
            Some(units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect())
        }
        Charset::First(count) => text.chars().map(|each| ((each as u32) < count).then_some(each as u8)).collect(),
        Charset::Table(encoding) => {
            let (bytes, _, lacks_one) = encoding.encode(text);
            // The library writes a look-alike for a few characters, such as `\` for the yen sign.
            let is_exact = !lacks_one && encoding.decode_without_bom_handling(&bytes).0 == text;
            (is_exact && !text.chars().any(|each| fills_gap(encoding, each))).then(|| match encoding == SHIFT_JIS {
                true => text.chars().flat_map(first_shift_jis_code).collect(),
                false => bytes.into_owned(),
            })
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
    let decode = |encoding: &'static Encoding, bytes| {
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        (!text.chars().any(|each| fills_gap(encoding, each))).then_some(text)
    };
    let text: Option<String> = match charset {
        Charset::Utf16 { big_endian, has_mark } => match &bytes[..] {
            [0xff, 0xfe, rest @ ..] if has_mark => decode(encoding_rs::UTF_16LE, rest),
            [0xfe, 0xff, rest @ ..] if has_mark => decode(encoding_rs::UTF_16BE, rest),
            all => decode(if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE }, all),
        },
        Charset::First(count) => bytes.iter().map(|byte| (u32::from(*byte) < count).then_some(*byte as char)).collect(),
        Charset::Table(encoding) => decode(encoding, &bytes),
    };
    match text.filter(|text| !text.contains('\u{fffd}')) {
        Some(text) => call.string(&text),
        None => refuse(0, msg!("The decoded bytes are not text in `{name}`.", name = call.text(1))),
    }
}
