//! DEFLATE (RFC 1951) that makes the same choices as Terraform's, since a plan shows the compressed bytes. Libraries
//! give valid streams, but other ones.

use super::huffman::{Bits, Code, Symbol};

/// Beyond this, Terraform's output depends on how its buffer slides.
pub(super) const LONGEST_INPUT: usize = 65_000;
const WINDOW: usize = 1 << 15;
const SHORTEST_MATCH: usize = 4;
const LONGEST_MATCH: usize = 258;
const TOKENS_IN_A_BLOCK: usize = 1 << 14;
const END_OF_BLOCK: usize = 256;
const LENGTH_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// A length and a distance. A distance of zero stands for one byte as it is.
type Token = (usize, usize);
const LITERAL: Token = (1, 0);

/// How hard to look for matches, and how the stream ends.
#[derive(Clone, Copy)]
pub struct Compression {
    /// The most places to try, and the length of a match that is good enough.
    effort: usize,
    is_flushed: bool,
}

impl Compression {
    pub const FLUSHED_STREAM: Compression = Compression { effort: 128, is_flushed: true };
    pub const STREAM: Compression = Compression { effort: 128, is_flushed: false };
    pub const ZIP: Compression = Compression { effort: 32, is_flushed: false };
}

pub fn gzip(input: &[u8], compression: Compression) -> Vec<u8> {
    let header = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
    let ending = [crc32fast::hash(input), input.len() as u32].map(u32::to_le_bytes);
    [&header[..], &deflate(input, compression), ending.as_flattened()].concat()
}

pub fn deflate(input: &[u8], compression: Compression) -> Vec<u8> {
    let mut out = Bits::default();
    let mut rest = input;
    for block in tokens(input, compression.effort).chunks(TOKENS_IN_A_BLOCK) {
        let bytes;
        (bytes, rest) = rest.split_at(block.iter().map(|(length, _)| length).sum());
        write_block(&mut out, block, bytes);
    }
    if compression.is_flushed {
        write_stored(&mut out, &[], false);
    }
    write_stored(&mut out, &[], true);
    out.bytes
}

fn tokens(input: &[u8], effort: usize) -> Vec<Token> {
    let mut latest = vec![usize::MAX; 1 << 17];
    let mut earlier = vec![usize::MAX; input.len()];
    for (at, word) in input.windows(SHORTEST_MATCH).enumerate() {
        let hash = word.iter().fold(0, |sum, byte| sum << 8 | u32::from(*byte)).wrapping_mul(0x1e35_a7bd) >> 15;
        earlier[at] = std::mem::replace(&mut latest[hash as usize], at);
    }
    let best_at = |at: usize| {
        let ahead = &input[at..input.len().min(at + LONGEST_MATCH)];
        let candidates = std::iter::successors(Some(at), |from| earlier.get(*from).copied()).skip(1).take(effort);
        let mut best = LITERAL;
        for from in candidates.take_while(|from| *from < at && at - from <= WINDOW) {
            let length = ahead.iter().zip(&input[from..]).take_while(|(a, b)| a == b).count();
            if length > best.0 && length >= SHORTEST_MATCH + usize::from(at - from > 4096) {
                best = (length, at - from);
            }
            if best.0 >= ahead.len().min(effort) {
                break;
            }
        }
        best
    };
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < input.len() {
        let best = best_at(at);
        // A short match gives way to a longer one that starts a byte later.
        let token = if best.0 < 16 && best_at(at + 1).0 > best.0 { LITERAL } else { best };
        tokens.push(token);
        at += token.0;
    }
    tokens
}

/// Lengths and distances fall in ranges that double after each `1 << fine` symbols.
fn ranged(value: usize, fine: usize) -> Symbol {
    let extra = (value.max(1).ilog2() as usize).saturating_sub(fine);
    ((extra << fine) + (value >> extra), value & ((1 << extra) - 1), extra)
}

fn write_stored(out: &mut Bits, bytes: &[u8], last: bool) {
    out.put(usize::from(last), 3);
    out.align();
    out.put(bytes.len(), 16);
    out.put(!bytes.len(), 16);
    bytes.iter().for_each(|byte| out.put((*byte).into(), 8));
}

fn write_block(out: &mut Bits, tokens: &[Token], bytes: &[u8]) {
    let (mut main, mut distances, mut at) = (Vec::new(), Vec::new(), 0);
    for &(length, distance) in tokens {
        let (symbol, value, extra) = if length == LONGEST_MATCH { (28, 0, 0) } else { ranged(length.max(3) - 3, 2) };
        main.push(if distance == 0 { (bytes[at].into(), 0, 0) } else { (END_OF_BLOCK + 1 + symbol, value, extra) });
        distances.extend((distance > 0).then(|| ranged(distance - 1, 1)));
        at += length;
    }
    main.push((END_OF_BLOCK, 0, 0));
    if distances.is_empty() {
        distances.push((0, 0, 0));
    }
    let own = [Code::optimal(&main, 15), Code::optimal(&distances, 15)];
    let fixed_lengths = [(144, 8), (112, 9), (24, 7), (8, 8)].map(|(count, length)| vec![length; count]).concat();
    let fixed = [Code::of(fixed_lengths), Code::of(vec![5; 30])];
    let header = tables(&own);
    let size = |[first, second]: &[Code; 2]| 3 + first.size(&main) + second.size(&distances);
    let is_own = header.count + size(&own) < size(&fixed);
    if (bytes.len() + 5) * 8 < size(&fixed).min(header.count + size(&own)) {
        return write_stored(out, bytes, false);
    }
    out.put(if is_own { 4 } else { 2 }, 3);
    if is_own {
        out.append(&header);
    }
    let [main_code, distance_code] = if is_own { &own } else { &fixed };
    let mut distances = distances.iter();
    for symbol in &main {
        main_code.write(out, symbol);
        if symbol.0 > END_OF_BLOCK
            && let Some(distance) = distances.next()
        {
            distance_code.write(out, distance);
        }
    }
}

/// The description of a block's own codes.
fn tables([main, distances]: &[Code; 2]) -> Bits {
    let mut symbols: Vec<Symbol> = Vec::new();
    for run in [&main.lengths[..], &distances.lengths].concat().chunk_by(|a, b| a == b) {
        let (length, mut left) = (run[0], run.len());
        while left > 0 {
            let (symbol, taken) = match (length, left) {
                (0, 11..) => ((18, left.min(138) - 11, 7), left.min(138)),
                (0, 3..) => ((17, left - 3, 3), left),
                (_, 3..) if left < run.len() => ((16, left.min(6) - 3, 2), left.min(6)),
                _ => ((length, 0, 0), 1),
            };
            symbols.push(symbol);
            left -= taken;
        }
    }
    let code = Code::optimal(&symbols, 7);
    let lengths = LENGTH_ORDER.map(|symbol| code.lengths.get(symbol).copied().unwrap_or(0));
    let used = lengths.iter().rposition(|length| *length > 0).unwrap_or(0).max(3) + 1;
    let mut out = Bits::default();
    out.put(main.lengths.len() - 257, 5);
    out.put(distances.lengths.len() - 1, 5);
    out.put(used - 4, 4);
    lengths[..used].iter().for_each(|length| out.put(*length, 3));
    symbols.iter().for_each(|symbol| code.write(&mut out, symbol));
    out
}
