//! Checksums and UUIDs.

use md5::{Digest, Md5};
use sha1::Sha1;
use sha2::{Sha256, Sha512};

use super::call::{Call, CallError, Outcome, fail};
use super::encodings::to_base64;
use super::files::{PATH, open_file};
use super::signature::*;
use crate::msg;

pub(super) const FUNCTIONS: &[Function] = &[
    textual("base64sha256", TEXT, |call| of_text(call, digest::<Sha256>, to_base64)),
    textual("base64sha512", TEXT, |call| of_text(call, digest::<Sha512>, to_base64)),
    textual("filebase64sha256", PATH, |call| of_file(call, digest::<Sha256>, to_base64)),
    textual("filebase64sha512", PATH, |call| of_file(call, digest::<Sha512>, to_base64)),
    textual("filemd5", PATH, |call| of_file(call, digest::<Md5>, hex)),
    textual("filesha1", PATH, |call| of_file(call, digest::<Sha1>, hex)),
    textual("filesha256", PATH, |call| of_file(call, digest::<Sha256>, hex)),
    textual("filesha512", PATH, |call| of_file(call, digest::<Sha512>, hex)),
    textual("md5", TEXT, |call| of_text(call, digest::<Md5>, hex)),
    textual("sha1", TEXT, |call| of_text(call, digest::<Sha1>, hex)),
    textual("sha256", TEXT, |call| of_text(call, digest::<Sha256>, hex)),
    textual("sha512", TEXT, |call| of_text(call, digest::<Sha512>, hex)),
    textual("uuid", &[], uuid),
    textual("uuidv5", &[string("namespace"), string("name")], uuidv5),
];

fn digest<Algorithm: Digest>(bytes: &[u8]) -> Vec<u8> {
    Algorithm::digest(bytes).to_vec()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).filter_map(|half| char::from_digit(half.into(), 16)).collect()
}

fn of_text(call: &Call, digest: fn(&[u8]) -> Vec<u8>, written: fn(&[u8]) -> String) -> Outcome {
    call.string(&written(&digest(call.text(0).as_bytes())))
}

fn of_file(call: &Call, digest: fn(&[u8]) -> Vec<u8>, written: fn(&[u8]) -> String) -> Outcome {
    let content = open_file(call.host, call.text(0)).map_err(CallError::of_the_call)?;
    call.string(&written(&digest(content.bytes())))
}

fn hyphenated(bytes: &[u8]) -> String {
    [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&bytes[part])).join("-")
}

fn uuid(call: &Call) -> Outcome {
    if call.host.allows_impure() { call.string(&hyphenated(&call.host.draw())) } else { call.unknown() }
}

fn parse_uuid(text: &str) -> Option<u128> {
    let bare = match text.len() {
        45 if text.get(..9)?.eq_ignore_ascii_case("urn:uuid:") => &text[9..],
        38 => text.get(1..37)?,
        _ => text,
    };
    let digits = bare.replace('-', "");
    let well_formed = bare.len() == 32 || bare.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    u128::from_str_radix(&digits, 16).ok().filter(|_| well_formed && digits.len() == 32 && !digits.starts_with('+'))
}

fn uuidv5(call: &Call) -> Outcome {
    const DNS: u128 = 0x6ba7b810_9dad_11d1_80b4_00c04fd430c8;
    let named = ["dns", "url", "oid", "-", "x500"].iter().position(|name| *name == call.text(0) && *name != "-");
    let Some(namespace) = named.map(|at| DNS + ((at as u128) << 96)).or_else(|| parse_uuid(call.text(0))) else {
        return fail(msg!("The namespace must be `dns`, `url`, `oid`, `x500` or a UUID."));
    };
    let mut bytes = digest::<Sha1>(&[&namespace.to_be_bytes(), call.text(1).as_bytes()].concat());
    bytes[6] = bytes[6] & 0x0f | 0x50;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    call.string(&hyphenated(&bytes))
}
