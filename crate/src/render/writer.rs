//! Text under construction, and on request the styles of its lines.

use std::fmt::{self, Display, Write};
use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::diff::Edit;
use crate::value::Quoted;

/// What a whole line is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    Plain,
    Header,
    Create,
    Delete,
    Update,
    Replace,
    Read,
    Forget,
    Note,
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum AccentKind {
    Create,
    Delete,
    Update,
    Read,
    Forces,
    Unknown,
    Sensitive,
    Faint,
}

/// A coloured stretch of a line, in UTF-16 units. Those of one line are in order and don't overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Accent {
    pub start: usize,
    pub end: usize,
    pub kind: AccentKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Line {
    pub text: String,
    pub style: Style,
    pub accents: Vec<Accent>,
}

/// Instances can share one large value, so a small plan can stand for more text than memory holds.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Writer {
    text: String,
    /// Stored objects are shown without the column of `+`, `-` and `~`.
    unsigned: bool,
    styled: bool,
    styles: Vec<(usize, Style)>,
    accents: Vec<(Range<usize>, AccentKind)>,
}

impl Writer {
    pub fn styled() -> Self {
        Writer { styled: true, ..Writer::default() }
    }

    pub fn unsigned() -> Self {
        Writer { unsigned: true, ..Writer::default() }
    }

    #[inline]
    pub fn put(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn show(&mut self, value: &dyn Display) {
        let _ = write!(self.text, "{value}");
    }

    pub fn quoted(&mut self, text: &str) {
        for byte in text.as_bytes() {
            if !matches!(*byte, b' ' | b'!' | b'#'..=b'[' | b']'..=b'~') {
                let _ = Quoted(text).write(&mut self.text);
                return;
            }
        }
        self.text.push('"');
        self.put(text);
        self.text.push('"');
    }

    pub fn accent(&mut self, kind: AccentKind, text: &str) {
        if self.styled {
            self.accents.push((self.text.len()..self.text.len() + text.len(), kind));
        }
        self.put(text);
    }

    /// Sets the style of the line being written.
    pub fn style(&mut self, style: Style) {
        if self.styled {
            self.styles.push((self.text.len(), style));
        }
    }

    pub fn line(&mut self, style: Style, text: &str) {
        self.style(style);
        self.put(text);
        self.put("\n");
    }

    pub fn spaces(&mut self, mut count: usize) {
        const SPACES: &str = "                                ";
        while count > 0 {
            let some = count.min(SPACES.len());
            self.put(&SPACES[..some]);
            count -= some;
        }
    }

    /// Ends the line, and starts one at `depth` with the sign of `edit`.
    pub fn next_line(&mut self, depth: usize, edit: Edit) {
        let (style, kind, sign) = match edit {
            _ if self.unsigned => return self.break_line(4 * depth),
            Edit::Keep => return self.break_line(4 * depth + 4),
            Edit::Add => (Style::Create, AccentKind::Create, "+ "),
            Edit::Remove => (Style::Delete, AccentKind::Delete, "- "),
            Edit::Alter => (Style::Update, AccentKind::Update, "~ "),
        };
        self.break_line(4 * depth + 2);
        if self.styled {
            self.styles.push((self.text.len(), style));
            self.accents.push((self.text.len()..self.text.len() + 1, kind));
        }
        self.put(sign);
    }

    pub fn break_line(&mut self, indent: usize) {
        const BREAK: &str = "\n                        ";
        if indent < BREAK.len() {
            return self.put(&BREAK[..indent + 1]);
        }
        self.put("\n");
        self.spaces(indent);
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn chars_since(&self, start: usize) -> usize {
        self.text[start..].chars().count()
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > MOST_BYTES
    }

    /// Says that what was written stops short, if it does.
    pub fn note_if_full(&mut self) {
        if self.is_full() {
            self.put("\n");
            self.line(Style::Prose, "The rest is left out: the playground prints at most 64 MiB at a time.");
        }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn into_lines(self) -> Vec<Line> {
        let (mut styles, mut accents) = (self.styles.into_iter().peekable(), self.accents.into_iter().peekable());
        let mut start = 0;
        let line = |text: &str| {
            let end = start + text.len();
            let units = |byte: usize| text[..byte - start].encode_utf16().count();
            let style = std::iter::from_fn(|| styles.next_if(|(at, _)| *at <= end)).last();
            let accents = std::iter::from_fn(|| accents.next_if(|(range, _)| range.end <= end))
                .map(|(range, kind)| Accent { start: units(range.start), end: units(range.end), kind })
                .collect::<Vec<_>>();
            start = end + 1;
            Line { text: text.into(), style: style.map_or(Style::Plain, |(_, style)| style), accents }
        };
        self.text.split_terminator('\n').map(line).collect()
    }
}

impl Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}
