//! A tree of differences as Terraform's text.

use super::diff::{BlockGroup, Diff, Edit, Secrecy, Shape};
use super::writer::{AccentKind, Style, Writer};
use crate::syntax::is_identifier;
use crate::value::{Data, Quoted, Value};

/// Where a value is printed, and how.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub depth: usize,
    pub shows_unchanged: bool,
    /// Leaves out the `-> null` after a removed value.
    pub omits_null: bool,
}

impl Position {
    pub fn inside(self) -> Position {
        Position { depth: self.depth + 1, ..self }
    }

    pub fn omitting_null(self) -> Position {
        Position { omits_null: true, ..self }
    }

    pub fn in_full(self) -> Position {
        Position { shows_unchanged: true, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Keys {
    /// Quoted only if they must be. A few that identify the object are always shown.
    Attributes,
    Quoted,
}

impl Writer {
    /// Continues the current line, and leaves its last line open.
    pub fn diff(&mut self, diff: &Diff, place: Position) {
        self.value(diff, diff.forces_replacement, place);
    }

    fn value(&mut self, diff: &Diff, forces: bool, place: Position) {
        let edit = diff.edit;
        match &diff.shape {
            Shape::Scalar(before, after) => {
                self.scalar(if edit == Edit::Add { *after } else { *before });
                if edit == Edit::Alter {
                    self.arrow();
                    self.scalar(*after);
                }
                self.ending(edit, forces, place);
            }
            Shape::Text(before, after) => self.text(*before, *after, edit, forces, place),
            Shape::List(items) | Shape::Set(items) if items.is_empty() => self.word("[]", edit, forces, place),
            Shape::Map(members) | Shape::Object(members) if members.is_empty() => self.word("{}", edit, forces, place),
            Shape::Block(attributes, groups) if attributes.is_empty() && groups.is_empty() => {
                self.word("{}", Edit::Keep, forces, place);
            }
            Shape::List(items) | Shape::Set(items) => {
                self.word("[", Edit::Keep, forces, place);
                self.items(items, matches!(diff.shape, Shape::List(_)), place.inside().omitting_null());
                self.close("]", edit, place);
            }
            Shape::Map(members) => {
                self.word("{", Edit::Keep, forces, place);
                self.members(members, Keys::Quoted, Position { omits_null: edit == Edit::Remove, ..place.inside() });
                self.close("}", edit, place);
            }
            Shape::Object(members) => {
                self.word("{", Edit::Keep, forces, place);
                self.members(members, Keys::Attributes, place.inside().omitting_null());
                self.close("}", edit, place);
            }
            Shape::Block(attributes, groups) => {
                self.word("{", Edit::Keep, forces, place);
                self.body(attributes, groups, place);
            }
            Shape::Retyped(both) => {
                self.diff(&both[0], place.omitting_null());
                self.arrow();
                self.diff(&both[1], place.omitting_null());
            }
            Shape::Unknown(before) => {
                if let Some(before) = before {
                    self.value(before, false, place.omitting_null());
                    self.arrow();
                }
                self.accent(AccentKind::Unknown, "(known after apply)");
                self.ending(Edit::Keep, forces, place);
            }
            Shape::Sensitive(_) => {
                self.accent(AccentKind::Sensitive, "(sensitive value)");
                self.ending(edit, forces, place);
            }
            Shape::WriteOnly => self.word("(write-only attribute)", edit, forces, place),
            Shape::SensitiveBlock(_) => {
                self.word("{", Edit::Keep, forces, place);
                for line in [
                    "  # At least one attribute in this block is (or was) sensitive,",
                    "  # so its contents will not be displayed.",
                ] {
                    self.next_line(place.depth, Edit::Keep);
                    self.style(Style::Note);
                    self.put(line);
                }
                self.close("}", Edit::Keep, place);
            }
        }
    }

    fn scalar(&mut self, value: Option<&Value>) {
        match value.map(Value::data) {
            Some(Data::Bool(value)) => self.show(value),
            Some(Data::Number(number)) => self.show(number),
            Some(Data::String(numeral)) => self.put(numeral),
            _ => self.accent(AccentKind::Faint, "null"),
        }
    }

    pub fn arrow(&mut self) {
        self.accent(AccentKind::Update, " -> ");
    }

    pub fn word(&mut self, word: &str, edit: Edit, forces: bool, place: Position) {
        self.put(word);
        self.ending(edit, forces, place);
    }

    pub fn ending(&mut self, edit: Edit, forces: bool, place: Position) {
        if edit == Edit::Remove && !place.omits_null {
            self.accent(AccentKind::Faint, " -> null");
        }
        if forces {
            self.accent(AccentKind::Forces, " # forces replacement");
        }
    }

    pub fn close(&mut self, bracket: &str, edit: Edit, place: Position) {
        self.next_line(place.depth, Edit::Keep);
        self.word(bracket, edit, false, place);
    }

    /// A list shows the unchanged neighbours of a change, in full; a set only counts what stays.
    fn items(&mut self, items: &[Diff], is_ordered: bool, place: Position) {
        let changes = |at: usize| items.get(at).is_some_and(|item| item.edit != Edit::Keep);
        let mut hidden = 0;
        for (at, item) in items.iter().enumerate() {
            let is_context = is_ordered && (changes(at + 1) || changes(at.wrapping_sub(1)));
            if !(changes(at) || is_context || place.shows_unchanged) {
                hidden += 1;
                continue;
            }
            if self.is_full() {
                return;
            }
            if is_ordered {
                self.hidden(std::mem::take(&mut hidden), "element", place);
            }
            self.start(item, place);
            self.diff(item, if changes(at) { place } else { place.in_full() });
            self.put(",");
        }
        self.hidden(hidden, "element", place);
    }

    fn members(&mut self, members: &[(&str, Diff)], keys: Keys, place: Position) {
        let is_bare = |key: &str| keys == Keys::Attributes && (is_plain_name(key) || is_identifier(key));
        let (mut width, mut all_bare) = (0, true);
        for (key, _) in members {
            let bare = is_bare(key);
            width = width.max(if bare { key.len() } else { Quoted(key).to_string().len() });
            all_bare &= bare;
        }
        let mut hidden = 0;
        for (key, member) in members {
            let identifies = keys == Keys::Attributes && matches!(*key, "id" | "name" | "tags");
            if member.edit == Edit::Keep && !identifies && !place.shows_unchanged {
                hidden += 1;
                continue;
            }
            if self.is_full() {
                return;
            }
            self.start(member, place);
            self.key(key, all_bare || is_bare(key), width);
            self.diff(member, if identifies { place.in_full() } else { place });
            if keys == Keys::Quoted && matches!(member.shape, Shape::Object(_)) {
                self.put(",");
            }
        }
        self.hidden(hidden, if keys == Keys::Quoted { "element" } else { "attribute" }, place);
    }

    /// Terraform measures the widest key in bytes, but pads each in characters.
    pub fn key(&mut self, key: &str, is_bare: bool, width: usize) {
        let start = self.len();
        if is_bare {
            self.put(key)
        } else {
            self.quoted(key)
        }
        let written = if is_bare && is_plain_name(key) { key.len() } else { self.chars_since(start) };
        self.spaces(width.saturating_sub(written));
        self.put(" = ");
    }

    /// What follows the opening brace of a block.
    pub fn body(&mut self, attributes: &[(&str, Diff)], groups: &[BlockGroup], place: Position) {
        let inside = place.inside();
        self.members(attributes, Keys::Attributes, inside);
        let mut hidden = 0;
        for group in groups {
            let mut wants_gap = !attributes.is_empty();
            for (label, block) in &group.blocks {
                if block.edit == Edit::Keep && !place.shows_unchanged {
                    hidden += 1;
                    continue;
                }
                if std::mem::take(&mut wants_gap) {
                    self.put("\n");
                }
                self.start(block, inside);
                self.put(group.name);
                self.put(" ");
                if let Some(label) = label {
                    self.quoted(label);
                    self.put(" ");
                }
                self.diff(block, inside);
            }
        }
        if hidden > 0 {
            self.put("\n");
            self.hidden(hidden, "block", inside);
        }
        self.close("}", Edit::Keep, place);
    }

    /// Starts the line of a part, after a warning if it gains or loses its sensitivity.
    fn start(&mut self, part: &Diff, place: Position) {
        match part.shape {
            Shape::Sensitive(secrecy) => self.warning(secrecy, "attribute value", place),
            Shape::SensitiveBlock(secrecy) => self.warning(secrecy, "block", place),
            _ => {}
        }
        self.next_line(place.depth, part.edit);
    }

    fn warning(&mut self, Secrecy { before, after, content }: Secrecy, noun: &str, place: Position) {
        if before == after || matches!(content, Edit::Add | Edit::Remove) {
            return;
        }
        let (first, second) = match before {
            true => (" will no longer be marked as sensitive", ""),
            false => (" will be marked as sensitive and will not", "display in UI output "),
        };
        let unchanged = if content == Edit::Keep { " The value is unchanged." } else { "" };
        for line in [["Warning: this ", noun, first], [second, "after applying this change.", unchanged]] {
            self.break_line(4 * place.depth + 2);
            self.style(Style::Note);
            self.put("# ");
            line.iter().for_each(|part| self.put(part));
        }
    }

    fn hidden(&mut self, count: usize, noun: &str, place: Position) {
        if count > 0 {
            self.next_line(place.depth, Edit::Keep);
            self.style(Style::Note);
            self.put("# (");
            self.show(&count);
            [" unchanged ", noun, if count == 1 { "" } else { "s" }, " hidden)"].iter().for_each(|part| self.put(part));
        }
    }
}

/// What nearly every key looks like, checked without decoding it.
fn is_plain_name(key: &str) -> bool {
    let mut rest = key.as_bytes();
    while let [b'a'..=b'z' | b'_', others @ ..] = rest {
        rest = others;
    }
    rest.is_empty() && !key.is_empty()
}
