//! The differences between two versions of a project: for the page to show, and for `git apply`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag};
use tsify::Tsify;

use crate::base::{Files, join_path};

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

/// One file that differs. Its lines keep their line ends.
struct FileDiff<'a> {
    path: &'a str,
    old: Option<Vec<&'a str>>,
    new: Option<Vec<&'a str>>,
}

fn file_diffs<'a>(old: &'a Files, new: &'a Files) -> impl Iterator<Item = FileDiff<'a>> {
    let paths: BTreeSet<&str> = old.iter().chain(new.iter()).map(|(path, _)| path).collect();
    let lines = |files: &'a Files, path| files.read(path).map(|text| text.split_inclusive('\n').collect());
    let changed = paths.into_iter().filter(|path| old.read(path) != new.read(path));
    changed.map(move |path| FileDiff { path, old: lines(old, path), new: lines(new, path) })
}

impl FileDiff<'_> {
    fn sides(&self) -> [&[&str]; 2] {
        [&self.old, &self.new].map(|lines| lines.as_deref().unwrap_or_default())
    }

    fn groups(&self, context: usize) -> Vec<Vec<DiffOp>> {
        let [old, new] = self.sides();
        similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Patience, old, new), context)
    }

    fn lines(&self, group: &[DiffOp]) -> Vec<(char, &str)> {
        let [old, new] = self.sides();
        let mut lines = Vec::new();
        for (tag, removed, added) in group.iter().map(DiffOp::as_tag_tuple) {
            let sign = if tag == DiffTag::Equal { ' ' } else { '-' };
            lines.extend(old[removed].iter().map(|line| (sign, *line)));
            lines.extend(new[added].iter().filter(|_| tag != DiffTag::Equal).map(|line| ('+', *line)));
        }
        lines
    }
}

pub fn hunks(old: &Files, new: &Files) -> Vec<Hunk> {
    let mut hunks = Vec::new();
    for file in file_diffs(old, new) {
        for group in file.groups(SHOWN_CONTEXT) {
            let line = |(sign, text): (char, &str)| DiffLine { sign, text: text.trim_end_matches(['\r', '\n']).into() };
            hunks.push(Hunk { path: file.path.into(), lines: file.lines(&group).into_iter().map(line).collect() });
        }
    }
    hunks
}

/// A patch in git's format. Its paths start with `folder`.
pub fn unified_diff(old: &Files, new: &Files, folder: &str) -> String {
    let mut patch = String::new();
    for file in file_diffs(old, new) {
        let path = join_path(if folder.is_empty() { "." } else { folder }, file.path);
        let [from, to] = ["a", "b"].map(|side| quoted(&format!("{side}/{path}")));
        _ = writeln!(patch, "diff --git {from} {to}");
        let (mode, from, to) = match (&file.old, &file.new) {
            (None, _) => ("new file mode 100644\n", "/dev/null", &*to),
            (_, None) => ("deleted file mode 100644\n", &*from, "/dev/null"),
            _ => ("", &*from, &*to),
        };
        patch.push_str(mode);
        let groups = file.groups(PATCH_CONTEXT);
        if !groups.is_empty() {
            _ = writeln!(patch, "--- {from}\n+++ {to}");
        }
        for group in groups {
            let (lines, first) = (file.lines(&group), &group[0]);
            let count = |absent: char| lines.iter().filter(|(sign, _)| *sign != absent).count();
            let (old, new) = (place(first.old_range(), count('+')), place(first.new_range(), count('-')));
            _ = writeln!(patch, "@@ -{old} +{new} @@");
            for (sign, line) in lines {
                let ending = if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
                _ = write!(patch, "{sign}{line}{ending}");
            }
        }
    }
    patch
}

/// Lines count from 1, and an empty range is named by the line before it.
fn place(first: Range<usize>, count: usize) -> String {
    format!("{},{count}", first.start + usize::from(count > 0))
}

/// Git reads a path in quotes as a C string, with a byte in each escape.
fn quoted(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
    let escaped = |byte: u8| if is_plain(byte) || byte == b' ' { char::from(byte).into() } else { format!("\\{byte:03o}") };
    if path.bytes().all(is_plain) { path.into() } else { format!("\"{}\"", path.bytes().map(escaped).collect::<String>()) }
}
