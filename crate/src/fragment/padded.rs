//! An author's text with more text put in between. Nothing is ever taken out of it.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Padded {
    /// Each with whether it was added.
    pieces: Vec<(String, bool)>,
}

impl Padded {
    pub fn new(text: &str) -> Padded {
        Padded { pieces: vec![(text.into(), false)] }
    }

    pub fn text(&self) -> String {
        self.pieces.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// The places count bytes of `text()` as it is before the call. Additions at one place keep their order.
    pub fn insert(&mut self, mut additions: Vec<(usize, String)>) {
        additions.sort_by_key(|(at, _)| *at);
        let mut additions = additions.into_iter().peekable();
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (text, is_added) in &self.pieces {
            let mut taken = 0;
            while let Some((at, addition)) = additions.next_if(|(at, _)| *at <= start + text.len()) {
                pieces.extend([(text[taken..at - start].into(), *is_added), (addition, true)]);
                taken = at - start;
            }
            pieces.push((text[taken..].into(), *is_added));
            start += text.len();
        }
        self.pieces = pieces;
    }

    /// Turns whole lines into comments.
    pub fn comment_out(&mut self, ranges: &[Range<usize>]) {
        let text = self.text();
        let starts = |range: &Range<usize>| {
            let later = text[range.clone()].match_indices('\n').map(|(at, _)| range.start + at + 1);
            std::iter::once(range.start).chain(later).collect::<Vec<_>>()
        };
        self.insert(ranges.iter().flat_map(starts).map(|at| (at, "# ".into())).collect());
    }

    /// Where the additions are in `text()`, as a start and a length in an editor's units.
    pub fn additions(&self) -> Vec<(usize, usize)> {
        let mut start = 0;
        let place = |(text, is_added): &(String, bool)| {
            let length = text.encode_utf16().count();
            start += length;
            is_added.then_some((start - length, length))
        };
        self.pieces.iter().filter_map(place).collect()
    }
}
