//! Strings that mean just what they say, and lists of nothing else. Long values files are mostly these.

use std::ops::Range;

/// The length of the string whose content starts `bytes`, if it has no escape, `${` or `%{`.
pub(super) fn plain_length(bytes: &[u8]) -> Option<usize> {
    let mut length = 0;
    loop {
        match bytes.get(length)? {
            b'"' => return Some(length),
            b'$' | b'%' | b'\\' | b'\r' | b'\n' => return None,
            _ => length += 1,
        }
    }
}

/// Reads on from after a `[`, and gives where its `]` is, unless it meets more than plain strings, commas and spacing.
/// `found` gets the range of each string, with its quotes.
pub fn plain_list(text: &str, mut at: usize, found: &mut dyn FnMut(Range<usize>)) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut needs_comma = false;
    loop {
        match bytes.get(at)? {
            b']' => return Some(at),
            b' ' | b'\t' | b'\n' => {}
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
            b',' if needs_comma => needs_comma = false,
            b'"' if !needs_comma => {
                let closer = at + 1 + plain_length(&bytes[at + 1..])?;
                found(at..closer + 1);
                (at, needs_comma) = (closer, true);
            }
            _ => return None,
        }
        at += 1;
    }
}
