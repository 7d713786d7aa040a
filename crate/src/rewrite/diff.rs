//! The differences between two versions of a project: for the page to show, and for `git apply`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{DiffOp, DiffTag};
use tsify::Tsify;

use crate::base::{Content, Files, relative_path};

/// Unchanged lines around a change: in the page, and in a patch.
const SHOWN_CONTEXT: usize = 2;
const PATCH_CONTEXT: usize = 3;

#[derive(Debug, Serialize, Tsify)]
pub struct Hunk {
    pub path: String,
    pub lines: Vec<DiffLine>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct DiffLine {
    #[tsify(type = r#""+" | "-" | " ""#)]
    pub sign: char,
    pub text: String,
}

fn changed_paths<'a>(old: &'a Files, new: &'a Files) -> impl Iterator<Item = &'a str> {
    let paths: BTreeSet<&str> = old.iter().chain(new.iter()).map(|(path, _)| path).collect();
    // What an unread file held is not known, so no change to it can be told.
    let is_read = move |path: &&str| [old, new].iter().all(|files| files.content(path) != Some(&Content::Unread));
    paths.into_iter().filter(|path| old.content(path) != new.content(path)).filter(is_read)
}

/// A run of changed lines among their neighbours. The lines keep their ends.
struct LineGroup<'a> {
    /// Counted from 0.
    old_start: usize,
    new_start: usize,
    lines: Vec<(char, &'a [u8])>,
}

fn line_groups<'a>(old: &'a [u8], new: &'a [u8], context: usize) -> Vec<LineGroup<'a>> {
    let [old, new] = [old, new].map(|bytes| bytes.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
    let group = |operations: Vec<DiffOp>| {
        let mut lines = Vec::new();
        for (tag, removed, added) in operations.iter().map(DiffOp::as_tag_tuple) {
            let sign = if tag == DiffTag::Equal { ' ' } else { '-' };
            lines.extend(old[removed].iter().map(|line| (sign, *line)));
            lines.extend(new[added].iter().filter(|_| tag != DiffTag::Equal).map(|line| ('+', *line)));
        }
        LineGroup { old_start: operations[0].old_range().start, new_start: operations[0].new_range().start, lines }
    };
    // The library's shorter way takes the algorithm as a value, and so compiles every one of them into the wasm.
    let mut found = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = myers::diff(&mut found, &old, 0..old.len(), &new, 0..new.len());
    similar::group_diff_ops(found.into_inner().into_inner().into_ops(), context).into_iter().map(group).collect()
}

pub fn hunks(old: &Files, new: &Files) -> Vec<Hunk> {
    let line = |(sign, bytes): (char, &[u8])| DiffLine {
        sign,
        text: String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).into(),
    };
    let mut hunks = Vec::new();
    for path in changed_paths(old, new) {
        let [old, new] = [old, new].map(|files| files.read(path).map_or("", |text| text).as_bytes());
        let groups = line_groups(old, new, SHOWN_CONTEXT).into_iter();
        hunks
            .extend(groups.map(|group| Hunk { path: path.into(), lines: group.lines.into_iter().map(line).collect() }));
    }
    hunks
}

/// A patch whose paths start at `folder`, and that keeps each file's encoding. It has no `diff --git` lines: with
/// them, `git apply` in a subfolder of a repository would skip the files in silence.
pub fn unified_diff(old: &Files, new: &Files, folder: &str) -> Vec<u8> {
    let mut patch = Vec::new();
    for path in changed_paths(old, new) {
        let (before, after) = (old.content(path), new.content(path));
        let encoded = after.map_or_else(Vec::new, |after| encoded_like(before, after));
        let hunks = unified_hunks(before.map_or(&[], Content::bytes), &encoded);
        let name = |side: &str, content: Option<&Content>| match content {
            Some(_) => quoted(&format!("{side}/{}", relative_path(folder, path))),
            None => "/dev/null".into(),
        };
        if !hunks.is_empty() {
            patch.extend(format!("--- {}\n+++ {}\n", name("a", before), name("b", after)).bytes().chain(hunks));
        }
    }
    patch
}

/// What `diff -u` prints below the two files' names.
pub fn unified_hunks(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    for LineGroup { old_start, new_start, lines } in line_groups(old, new, PATCH_CONTEXT) {
        // Lines count from 1, and an empty range is named by the line before it.
        let range = |start: usize, absent: char| match lines.iter().filter(|(sign, _)| *sign != absent).count() {
            0 => format!("{start},0"),
            1 => format!("{}", start + 1),
            count => format!("{},{count}", start + 1),
        };
        text.extend(format!("@@ -{} +{} @@\n", range(old_start, '+'), range(new_start, '-')).bytes());
        for (sign, line) in lines {
            let ending = if line.ends_with(b"\n") { "" } else { "\n\\ No newline at end of file\n" };
            text.extend([&[sign as u8], line, ending.as_bytes()].concat());
        }
    }
    text
}

/// The bytes of edited text, in the encoding that the file had.
fn encoded_like(original: Option<&Content>, edited: &Content) -> Vec<u8> {
    let (Some(original @ Content::Bytes(_)), Content::Text(text)) = (original, edited) else {
        return edited.bytes().into();
    };
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match original.bytes() {
        [0xff, 0xfe, ..] => units().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => units().flat_map(u16::to_be_bytes).collect(),
        bytes => {
            // Lines that were not edited keep the bytes that an editor could not show.
            let (mark, rest) = bytes.split_at(if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 });
            let lines = rest.split_inclusive(|byte| *byte == b'\n');
            let known: BTreeMap<_, _> = lines.map(|line| (String::from_utf8_lossy(line), line)).collect();
            let lines = text.split_inclusive('\n').map(|line| known.get(line).copied().unwrap_or(line.as_bytes()));
            [mark].into_iter().chain(lines).flatten().copied().collect()
        }
    }
}

/// Git reads a path in quotes as a C string, with a byte in each escape.
fn quoted(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
    let escaped =
        |byte: u8| if is_plain(byte) || byte == b' ' { char::from(byte).into() } else { format!("\\{byte:03o}") };
    if path.bytes().all(is_plain) {
        path.into()
    } else {
        format!("\"{}\"", path.bytes().map(escaped).collect::<String>())
    }
}
