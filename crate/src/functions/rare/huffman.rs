//! Prefix codes and the bits that they are written to.

/// A symbol, then the value and the count of the bits that follow it.
pub(super) type Symbol = (usize, usize, usize);

/// Filled from the lowest bit of each byte.
#[derive(Default)]
pub(super) struct Bits {
    pub bytes: Vec<u8>,
    pub count: usize,
}

impl Bits {
    pub fn put(&mut self, value: usize, count: usize) {
        for bit in 0..count {
            self.bytes.resize(self.count / 8 + 1, 0);
            self.bytes[self.count / 8] |= ((value >> bit & 1) as u8) << (self.count % 8);
            self.count += 1;
        }
    }

    pub fn align(&mut self) {
        self.count = self.count.next_multiple_of(8);
    }

    pub fn append(&mut self, other: &Bits) {
        (0..other.count).for_each(|bit| self.put(usize::from(other.bytes[bit / 8] >> (bit % 8)), 1));
    }
}

pub(super) struct Code {
    /// By symbol, up to the last one in use.
    pub lengths: Vec<usize>,
    words: Vec<u16>,
}

impl Code {
    /// The canonical code with these lengths.
    pub fn of(lengths: Vec<usize>) -> Code {
        let (mut words, mut next) = (vec![0; lengths.len()], 0u32);
        for length in 1..16 {
            for symbol in (0..lengths.len()).filter(|symbol| lengths[*symbol] == length) {
                words[symbol] = (next as u16).reverse_bits() >> (16 - length);
                next += 1;
            }
            next *= 2;
        }
        Code { lengths, words }
    }

    /// By package-merge, with a package before a symbol of the same weight.
    pub fn optimal(symbols: &[Symbol], longest: usize) -> Code {
        let mut counts = vec![0; symbols.iter().map(|symbol| symbol.0 + 1).max().unwrap_or(0)];
        symbols.iter().for_each(|symbol| counts[symbol.0] += 1);
        let used = (0..counts.len()).filter(|symbol| counts[*symbol] > 0);
        let leaves: Vec<(usize, Vec<usize>)> = used.map(|symbol| (counts[symbol], vec![symbol])).collect();
        let mut row: Vec<(usize, Vec<usize>)> = Vec::new();
        for _ in 0..longest.min(leaves.len() - 1).max(1) {
            let packages = row.chunks_exact(2).map(|two| (two[0].0 + two[1].0, [&two[0].1[..], &two[1].1].concat()));
            row = packages.chain(leaves.iter().cloned()).collect();
            row.sort_by_key(|a| a.0);
        }
        let mut lengths = vec![0; counts.len()];
        for symbol in row.iter().take((2 * leaves.len() - 2).max(1)).flat_map(|(_, symbols)| symbols) {
            lengths[*symbol] += 1;
        }
        Code::of(lengths)
    }

    pub fn size(&self, symbols: &[Symbol]) -> usize {
        symbols.iter().map(|(symbol, _, extra)| self.lengths[*symbol] + extra).sum()
    }

    pub fn write(&self, out: &mut Bits, &(symbol, value, extra): &Symbol) {
        out.put(self.words[symbol].into(), self.lengths[symbol]);
        out.put(value, extra);
    }
}
