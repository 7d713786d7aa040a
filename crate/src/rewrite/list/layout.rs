//! Where the items, commas and comments of a written list or map are, and how to change them in its own style.

use std::ops::Range;

use crate::rewrite::text::{Splice, indentation, line_end, line_start, splice, without_blanks};
use crate::rewrite::write::Notation;

pub struct Layout<'a> {
    pub text: &'a str,
    pub notation: Notation,
    /// Between the brackets.
    pub inside: Range<usize>,
    /// In a map, each from its key through its value.
    pub items: Vec<Range<usize>>,
}

/// An item that shares its lines with no other.
struct Lines {
    /// Through the line break.
    range: Range<usize>,
    /// The comment after the item and its comma, with the spaces before it; empty if there is none.
    comment: Range<usize>,
}

fn is_heredoc(item: &str) -> bool {
    item.contains("<<") && item.contains('\n') && !item.ends_with([']', '}', ')', '"'])
}

impl Layout<'_> {
    fn is_map(&self) -> bool {
        self.text[..self.inside.start].ends_with('{')
    }

    /// What stands before the item `at`, or after the last one.
    fn gap(&self, at: usize) -> Range<usize> {
        let start = at.checked_sub(1).map_or(self.inside.start, |before| self.items[before].end);
        start..self.items.get(at).map_or(self.inside.end, |item| item.start)
    }

    fn plain_gap(&self, at: usize) -> Option<&str> {
        Some(&self.text[self.gap(at)]).filter(|gap| !gap.contains(['#', '/']))
    }

    fn comma_after(&self, at: usize) -> Option<Range<usize>> {
        let gap = self.gap(at + 1);
        let mut rest = &self.text[gap.clone()];
        loop {
            rest = rest.trim_start();
            if rest.starts_with(',') {
                return Some(gap.end - rest.len()..gap.end - rest.len() + 1);
            }
            rest = rest.split_once(if rest.starts_with("/*") { "*/" } else { "\n" })?.1;
        }
    }

    fn lines(&self, at: usize) -> Option<Lines> {
        let item = &self.items[at];
        let (_, before) = self.text[self.gap(at)].rsplit_once('\n')?;
        let (after, _) = self.text[self.gap(at + 1)].split_once('\n')?;
        let end = item.end + after.len();
        let start = self.comma_after(at).map_or(item.end, |comma| comma.end);
        let comment = self.text.get(start..end)?.trim_end_matches('\r');
        let is_whole = !comment.contains("/*") || comment.contains("*/");
        (without_blanks(before).is_empty() && is_whole)
            .then(|| Lines { range: item.start - before.len()..end + 1, comment: start..start + comment.len() })
    }

    pub fn has_own_lines(&self, at: usize) -> bool {
        if self.items.is_empty() { self.text[self.inside.clone()].contains('\n') } else { self.lines(at).is_some() }
    }

    /// The comment lines right above an item.
    fn comments_above(&self, at: usize) -> Range<usize> {
        let (gap, end) = (self.gap(at), line_start(self.text, self.items[at].start));
        let is_comment = |line: &&str| without_blanks(line).starts_with('#') || without_blanks(line).starts_with("//");
        let lines = self.text.get(gap.start..end).and_then(|gap| gap.split_once('\n')).map_or("", |(_, lines)| lines);
        end - lines.split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum::<usize>()..end
    }

    /// The comment above an item, unless it heads the next one too.
    fn own_heading(&self, at: usize) -> Range<usize> {
        let above = self.comments_above(at);
        let heads_more = at + 1 < self.items.len() && self.text[self.gap(at + 1)].matches('\n').count() < 2;
        if heads_more { above.end..above.end } else { above }
    }

    /// What to put between `item` and `next`: nothing may follow a heredoc's marker on its line.
    fn break_after(&self, item: &str, next: &str) -> &'static str {
        if is_heredoc(item) && !next.starts_with(['\r', '\n']) { line_end(self.text) } else { "" }
    }

    /// In a map, a heredoc's line break already ends the item.
    fn takes_comma(&self, item: &str) -> bool {
        !(self.is_map() && is_heredoc(item))
    }

    /// `item`, then `separator` as far as it may follow.
    fn separated(&self, item: &str, separator: &str) -> String {
        let separator = if self.takes_comma(item) { separator.into() } else { separator.replace(',', "") };
        format!("{item}{}{separator}", self.break_after(item, &separator))
    }

    /// The comment on the item's own line goes with it; all others stay.
    pub fn remove(&self, at: usize) -> Vec<Splice> {
        let (item, is_last) = (self.items[at].clone(), at + 1 == self.items.len());
        let comma = self.comma_after(at);
        let erase = |range| splice(range, "");
        if let Some(lines) = self.lines(at) {
            let now_trailing =
                at.checked_sub(1).filter(|_| is_last && comma.is_none()).and_then(|last| self.comma_after(last));
            return [lines.range].into_iter().chain(now_trailing).map(erase).collect();
        }
        let follows = at > 0 && !is_heredoc(&self.text[self.items[at - 1].clone()]);
        let range = match (self.plain_gap(at), self.plain_gap(at + 1)) {
            (Some(_), Some(_)) if self.items.len() == 1 => self.inside.clone(),
            (Some(before), _) if follows && (is_last || !before.contains('\n')) => self.gap(at).start..item.end,
            (_, Some(_)) if !is_last => item.start..self.gap(at + 1).end,
            _ => return [item].into_iter().chain(comma).map(erase).collect(),
        };
        vec![erase(range)]
    }

    pub fn insert(&self, at: usize, item: &str) -> Vec<Splice> {
        let end = line_end(self.text);
        let Some(last) = self.items.len().checked_sub(1) else { return vec![self.insert_first(item)] };
        let (near, appends) = (at.min(last), at > last);
        let neighbour = &self.items[near];
        let Some(lines) = self.lines(near) else {
            let usual = (last > 0).then(|| self.plain_gap(near.max(1))).flatten();
            let between = usual.unwrap_or(", ");
            if !appends {
                return vec![splice(neighbour.start..neighbour.start, self.separated(item, between))];
            }
            let closed = self.break_after(item, &self.text[neighbour.end..]);
            return vec![splice(
                neighbour.clone(),
                self.separated(&self.text[neighbour.clone()], between) + item + closed,
            )];
        };
        let has_comma = self.comma_after(near).is_some();
        let uses_commas = !self.is_map() || self.notation == Notation::Json || self.comma_after(0).is_some();
        let comma = if has_comma || (uses_commas && !appends) { "," } else { "" };
        let line =
            indentation(self.text, neighbour.start).to_string() + &self.separated(item, &format!("{comma}{end}"));
        let place = if appends { lines.range.end } else { self.own_heading(near).start };
        let mut splices = vec![splice(place..place, line)];
        if appends && uses_commas && !has_comma && self.takes_comma(&self.text[neighbour.clone()]) {
            splices.push(splice(neighbour.clone(), self.separated(&self.text[neighbour.clone()], ",")));
        }
        splices
    }

    /// Inserts an item of `earlier` with the comment on its line, below the comment that stood above it.
    pub fn restore(&self, at: usize, earlier: &Layout, was_at: usize) -> Vec<Splice> {
        let item = &earlier.text[earlier.items[was_at].clone()];
        let mut splices = self.insert(at, item);
        let (Some(lines), Some(line)) = (earlier.lines(was_at), splices.first_mut()) else { return splices };
        let Some(code) = line.text.strip_suffix(line_end(self.text)).filter(|_| !is_heredoc(item)) else {
            return splices;
        };
        line.text = [code, &earlier.text[lines.comment], line_end(self.text)].concat();
        // Removing an item leaves the comments above it where they are.
        let heading = &earlier.text[earlier.comments_above(was_at)];
        if let Some(found) = self.text[self.gap(at)].find(heading).filter(|_| !heading.is_empty()) {
            let place = self.gap(at).start + found + heading.len();
            line.range = place..place;
        }
        splices
    }

    fn insert_first(&self, item: &str) -> Splice {
        let Range { start, end } = self.inside;
        if !self.has_own_lines(0) {
            let space = if self.is_map() { " " } else { "" };
            let blank = self.text[start..end].trim().is_empty();
            return splice(start..if blank { end } else { start }, format!("{space}{item}{space}"));
        }
        let comma = if self.is_map() || self.notation == Notation::Json { "" } else { "," };
        let (line_end, indentation) = (line_end(self.text), indentation(self.text, start));
        let line = format!("{indentation}  {}{comma}{line_end}", item.replace('\n', "\n  "));
        let place = line_start(self.text, end);
        if self.text[place..end].trim().is_empty() {
            splice(place..place, line)
        } else {
            splice(end..end, format!("{line_end}{line}"))
        }
    }

    /// The commas stay where they are; items move between them, with their own comments if each has its own lines.
    pub fn reorder(&self, from: usize, to: usize) -> Vec<Splice> {
        let slots = from.min(to)..from.max(to) + 1;
        let mut order: Vec<usize> = slots.clone().filter(|at| *at != from).collect();
        order.insert(to - slots.start, from);
        let lines: Option<Vec<Lines>> = slots.clone().map(|at| self.lines(at)).collect();
        let mut splices = Vec::new();
        for (slot, source) in slots.clone().zip(order) {
            let place = self.items[slot].clone();
            let item = &self.text[self.items[source].clone()];
            let (mut next, mut comment) = (&self.text[place.end..], None);
            if let Some(lines) = &lines {
                let [here, there] = [slot, source].map(|at| lines[at - slots.start].comment.clone());
                splices.push(splice(self.own_heading(slot), &self.text[self.own_heading(source)]));
                if here.start == place.end {
                    next = &self.text[here.end..];
                }
                comment = Some(splice(here, &self.text[there]));
            }
            splices.push(splice(place, format!("{item}{}", self.break_after(item, next))));
            splices.extend(self.comma_after(slot).filter(|_| !self.takes_comma(item)).map(|comma| splice(comma, "")));
            splices.extend(comment);
        }
        splices
    }
}
