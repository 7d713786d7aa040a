use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{Str, relative_path};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A range of bytes in one source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: std::ops::Range<usize>) -> Self {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// Line and column count from 1, the column in characters. Editors use `utf16`, an offset into the whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
    pub byte: u32,
    pub utf16: u32,
}

#[derive(Debug)]
pub struct SourceFile {
    pub id: FileId,
    /// A path, or a name in angle brackets for text that is in no file, such as `<console-input>`.
    pub name: Str,
    /// What Terraform's output calls it, which under `-chdir` is its path from that folder.
    pub shown: Str,
    pub text: Str,
    /// Where each line starts, in bytes and in UTF-16 units.
    lines: OnceCell<Vec<(u32, u32)>>,
}

impl SourceFile {
    pub fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    /// Another text under the same name and id, for parsing one part of this file with its spans intact.
    pub fn with_text(&self, text: Str) -> SourceFile {
        SourceFile { id: self.id, name: self.name.clone(), shown: self.shown.clone(), text, lines: OnceCell::new() }
    }

    pub fn position(&self, byte: u32) -> Position {
        let byte = self.text.floor_char_boundary(byte as usize);
        let lines = self.lines();
        let line = lines.partition_point(|(start, _)| *start as usize <= byte);
        let (start, start_utf16) = lines[line - 1];
        let before = &self.text[start as usize..byte];
        Position {
            line: line as u32,
            column: before.chars().count() as u32 + 1,
            byte: byte as u32,
            utf16: start_utf16 + utf16_length(before),
        }
    }

    /// The byte at an editor's offset.
    pub fn byte_at(&self, utf16: u32) -> u32 {
        let lines = self.lines();
        let (start, mut reached) = lines[lines.partition_point(|(_, start)| *start <= utf16) - 1];
        for (offset, character) in self.text[start as usize..].char_indices() {
            if reached >= utf16 {
                return start + offset as u32;
            }
            reached += character.len_utf16() as u32;
        }
        self.text.len() as u32
    }

    /// The text of a line, counted from 1, without its line break.
    pub fn line(&self, number: u32) -> &str {
        let start = self.lines().get((number as usize).wrapping_sub(1)).map(|(start, _)| *start as usize);
        start.and_then(|start| self.text[start..].lines().next()).unwrap_or("")
    }

    fn lines(&self) -> &[(u32, u32)] {
        self.lines.get_or_init(|| {
            let mut lines = vec![(0, 0)];
            let (mut byte, mut utf16) = (0, 0);
            for line in self.text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
                byte += line.len() as u32;
                utf16 += utf16_length(line);
                lines.push((byte, utf16));
            }
            lines
        })
    }
}

fn utf16_length(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.encode_utf16().count() }) as u32
}

/// Every text that one run has read. Templates join it during evaluation, so clones share one list.
#[derive(Clone, Debug, Default)]
pub struct Sources(Rc<RefCell<Vec<Rc<SourceFile>>>>);

impl Sources {
    /// Adding the same name and text again gives the same file.
    pub fn add(&self, name: &str, text: Str) -> Rc<SourceFile> {
        self.add_from(".", name, text)
    }

    /// Adds a file that a run in the folder `working` has read.
    pub fn add_from(&self, working: &str, name: &str, text: Str) -> Rc<SourceFile> {
        let mut files = self.0.borrow_mut();
        let same = |file: &&Rc<SourceFile>| *file.name == *name && (Rc::ptr_eq(&file.text, &text) || file.text == text);
        if let Some(known) = files.iter().find(same) {
            return known.clone();
        }
        let shown =
            if working == "." || name.starts_with('<') { name.into() } else { relative_path(working, name).into() };
        let file = Rc::new(SourceFile {
            id: FileId(files.len() as u32),
            name: name.into(),
            shown,
            text,
            lines: OnceCell::new(),
        });
        files.push(file.clone());
        file
    }

    pub fn file(&self, id: FileId) -> Rc<SourceFile> {
        self.0.borrow()[id.0 as usize].clone()
    }

    pub fn named(&self, name: &str) -> Option<Rc<SourceFile>> {
        self.0.borrow().iter().find(|file| *file.name == *name).cloned()
    }

    pub fn text(&self, span: Span) -> String {
        self.file(span.file).text.get(span.range()).unwrap_or("").to_string()
    }

    /// `main.tf:3`, for messages that point at a second place.
    pub fn place(&self, span: Span) -> String {
        let file = self.file(span.file);
        format!("{}:{}", file.name, file.position(span.start).line)
    }
}
