//! Functions that few configurations use.

mod charsets;
mod deflate;
mod huffman;
mod rsa;

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

pub use deflate::{Compression, deflate, gzip};

use super::call::{Call, Outcome, fail};
use super::encodings::to_base64;
use super::signature::*;
use crate::base::Diagnostic;
use crate::msg;

pub(super) const FUNCTIONS: &[Function] = &[
    textual("base64gzip", TEXT, base64gzip),
    textual("bcrypt", &[string("str"), number("cost")], bcrypt).variadic(),
    textual("rsadecrypt", &[string("ciphertext"), string("privatekey")], rsa::rsadecrypt),
    textual("textdecodebase64", &[string("source"), string("encoding")], charsets::textdecodebase64),
    textual("textencodebase64", &[string("string"), string("encoding")], charsets::textencodebase64),
];

fn base64gzip(call: &Call) -> Outcome {
    let bytes = call.text(0).as_bytes();
    if bytes.len() > deflate::LONGEST_INPUT {
        let detail = msg!("The playground compresses at most {limit} bytes.", limit = deflate::LONGEST_INPUT);
        return Err(Diagnostic::not_simulated(detail).into());
    }
    call.spend(1000 + bytes.len() * 2)?;
    call.string(&to_base64(&gzip(bytes, Compression::FLUSHED_STREAM)))
}

fn bcrypt(call: &Call) -> Outcome {
    if !call.host.allows_impure() {
        return call.unknown();
    }
    let cost = match call.arguments.len() {
        1 => 10,
        2 => Some(call.whole(1)?).filter(|cost| *cost >= 4).unwrap_or(10),
        _ => return fail(msg!("Write `bcrypt(text)` or `bcrypt(text, cost)`.")),
    };
    if cost > 31 || call.text(0).len() > 72 {
        return fail(msg!("The text may have at most 72 bytes, and the cost may be at most 31."));
    }
    call.spend(usize::try_from(1000u64 << cost).unwrap_or(usize::MAX))?;
    let (salt, text) = (call.host.draw(), [call.text(0).as_bytes(), &[0]].concat());
    let hash = bcrypt::bcrypt(cost as u32, salt, &text[..text.len().min(72)]);
    let base64 = GeneralPurpose::new(&base64::alphabet::BCRYPT, general_purpose::NO_PAD);
    call.string(&format!("$2a${cost:02}${}{}", base64.encode(salt), base64.encode(&hash[..23])))
}
