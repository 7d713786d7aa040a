//! RSA with PKCS #1 v1.5 padding, for keys in the three usual kinds of PEM file.

use num_bigint::BigUint;

use crate::functions::call::{Call, CallError, Outcome, refuse};
use crate::functions::encodings::from_base64;
use crate::msg;

struct Key<'a> {
    modulus: &'a [u8],
    exponent: &'a [u8],
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |sum: usize, byte| sum.saturating_mul(256).saturating_add((*byte).into()))
}

/// The contents of the DER elements that follow one another in `bytes`.
fn der_elements(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut elements = Vec::new();
    while let [_, first, rest @ ..] = bytes {
        let (long_form, rest) = rest.split_at_checked(first.saturating_sub(0x80).into())?;
        let (contents, rest) =
            rest.split_at_checked(if *first < 0x80 { (*first).into() } else { big_endian(long_form) })?;
        elements.push(contents);
        bytes = rest;
    }
    Some(elements)
}

fn ssh_field<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_at_checked(4)?;
    let field;
    (field, *bytes) = rest.split_at_checked(big_endian(length))?;
    Some(field)
}

fn key<'a>(label: &str, bytes: &'a [u8]) -> Option<Key<'a>> {
    let fields = || der_elements(der_elements(bytes)?.first()?);
    match label {
        "RSA PRIVATE KEY" => {
            fields().and_then(|fields| Some(Key { modulus: fields.get(1)?, exponent: fields.get(3)? }))
        }
        "PRIVATE KEY" => key("RSA PRIVATE KEY", fields()?.get(2)?),
        "OPENSSH PRIVATE KEY" => {
            // No cipher, no key derivation, one key.
            let rest = &mut bytes.strip_prefix(b"openssh-key-v1\0\0\0\0\x04none\0\0\0\x04none\0\0\0\0\0\0\0\x01")?;
            let (_public, private) = (ssh_field(rest)?, ssh_field(rest)?);
            let rest = &mut private.get(8..)?.strip_prefix(b"\0\0\0\x07ssh-rsa")?;
            let (modulus, _public_exponent) = (ssh_field(rest)?, ssh_field(rest)?);
            Some(Key { modulus, exponent: ssh_field(rest)? })
        }
        _ => None,
    }
}

fn pem(text: &str) -> Option<(&str, Vec<u8>)> {
    let (label, rest) = text.split_once("-----BEGIN ")?.1.split_once("-----")?;
    Some((label, from_base64(&rest.split_once("-----END ")?.0.replace([' ', '\t'], "")).ok()?))
}

pub(super) fn rsadecrypt(call: &Call) -> Outcome {
    let secret = from_base64(call.text(0)).map_err(|message| CallError::Argument(0, message))?;
    let file = pem(call.text(1));
    let key = file.as_ref().and_then(|(label, bytes)| key(label, bytes));
    let Some(Key { modulus, exponent }) = key.filter(|key| key.modulus.last().is_some_and(|last| last % 2 == 1)) else {
        return refuse(1, msg!("This is not an RSA private key in PEM form, without a passphrase."));
    };
    call.spend(modulus.len().saturating_mul(modulus.len()).saturating_mul(exponent.len()) / 64)?;
    let [secret, modulus, exponent] = [&secret, modulus, exponent].map(BigUint::from_bytes_be);
    let padded = if secret < modulus { secret.modpow(&exponent, &modulus).to_bytes_be() } else { Vec::new() };
    let fills_block = padded.first() == Some(&2) && padded.len() as u64 + 1 == modulus.bits().div_ceil(8);
    let end = padded.iter().position(|byte| *byte == 0).filter(|end| fills_block && *end > 8);
    let end = end.ok_or_else(|| msg!("The text was not encrypted for this key."))?;
    call.string(&String::from_utf8_lossy(&padded[end + 1..]))
}
