//! One item is removed, inserted, changed, moved or put back.

use std::collections::BTreeMap;

use super::fields::{Field, sample};
use super::layout::Layout;
use super::pieces::Pieces;
use super::{Container, Format, WrittenList};
use crate::base::{Files, Message, Str};
use crate::config::{Inputs, ValueOption};
use crate::explain::label::plain_text;
use crate::msg;
use crate::rewrite::text::{Splice, appended, fitted, indentation, line_end, splice, spliced};
use crate::value::Value;

/// Positions are in the order of the text.
#[derive(Clone, Debug)]
pub enum ListEdit<'a> {
    Remove {
        at: usize,
    },
    /// A copy of the neighbour, with these fields.
    Insert {
        at: usize,
        fields: Vec<Field>,
    },
    Change {
        at: usize,
        fields: Vec<Field>,
    },
    Move {
        from: usize,
        to: usize,
    },
    /// Puts back the text of an item of an earlier version of the list.
    Restore {
        at: usize,
        earlier: &'a WrittenList,
        was_at: usize,
    },
}

/// The files and the run's options after the edits, which must be to different lists.
pub fn edited(files: &Files, inputs: &Inputs, edits: &[(&WrittenList, ListEdit)]) -> Result<(Files, Inputs), Message> {
    let mut by_container: Vec<(&WrittenList, Vec<Splice>)> = Vec::new();
    for (list, edit) in edits {
        let splices = list.splices(edit)?;
        match by_container.iter_mut().find(|(other, _)| other.container == list.container) {
            Some((_, known)) => known.extend(splices),
            None => by_container.push((list, splices)),
        }
    }
    let (mut files, mut inputs, mut assignments) = (files.clone(), inputs.clone(), BTreeMap::new());
    for (list, splices) in by_container {
        let text = spliced(&list.text, splices);
        match &list.container {
            Container::File(path) => files.write(path, text),
            Container::Option { variable, at } => inputs.options[*at] = ValueOption::Var(format!("{variable}={text}")),
            Container::Environment { variable } => {
                let winner = inputs.env.iter_mut().rfind(|(name, _)| name.strip_prefix("TF_VAR_") == Some(variable));
                winner.into_iter().for_each(|(_, value)| *value = text.clone());
            }
            Container::Default { variable, range, path } => {
                let code = &text[range.start..text.len() - (list.text.len() - range.end)];
                let margin = if code.contains("<<") { "" } else { indentation(&text, range.start) };
                assignments.insert((path, variable), code.replace(&format!("\n{margin}"), "\n"));
            }
        }
    }
    for ((path, variable), code) in assignments {
        let text = files.read(path).cloned().unwrap_or_default();
        files.write(path, appended(&text, &format!("{variable} = {code}"), false));
    }
    Ok((files, inputs))
}

impl WrittenList {
    fn splices(&self, edit: &ListEdit) -> Result<Vec<Splice>, Message> {
        if let Some(written) = self.written_out() {
            let code = spliced(&written.text, written.splices(edit)?);
            return Ok(vec![match &self.lookup {
                Some(lookup) => lookup.declare(&self.text, &code, edit),
                None => splice(self.range.clone(), fitted(&code, &self.text, self.range.start)),
            }]);
        }
        let count = self.items.len();
        match *edit {
            ListEdit::Remove { at } if at < count => Ok(self.remove(at)),
            ListEdit::Move { from, to } if from.max(to) < count => Ok(match self.pieces() {
                Some(pieces) => pieces.reorder(from, to),
                None => self.layout().reorder(from, to),
            }),
            ListEdit::Change { at, ref fields } if at < count => {
                self.refuse_taken_key(fields, Some(at))?;
                self.fill(at, fields)
            }
            ListEdit::Insert { at, ref fields } => {
                self.refuse_taken_key(fields, None)?;
                Ok(self.insert(at.min(count), &self.new_item(at.min(count), fields)?))
            }
            ListEdit::Restore { at, earlier, was_at } if was_at < earlier.size() => {
                self.refuse_taken_key(&earlier.fields(was_at), None)?;
                Ok(self.restore(at.min(count), earlier.written_out().as_ref().unwrap_or(earlier), was_at))
            }
            _ => Err(msg!("That item is no longer in the list.")),
        }
    }

    fn layout(&self) -> Layout<'_> {
        Layout {
            text: &self.text,
            notation: self.notation(),
            inside: self.range.start + 1..self.range.end - 1,
            items: self.items.iter().map(|item| item.range.clone()).collect(),
        }
    }

    /// None for a list in brackets.
    fn pieces(&self) -> Option<Pieces<'_>> {
        let separator = match &self.format {
            Format::YamlBlock => line_end(&self.text),
            Format::Separated(separator) => separator,
            _ => return None,
        };
        let items = self.items.iter().map(|item| item.range.clone()).collect();
        Some(Pieces { text: &self.text, separator, range: self.range.clone(), items })
    }

    fn remove(&self, at: usize) -> Vec<Splice> {
        match (self.pieces(), &self.items[..]) {
            // A YAML block without items would be null.
            (Some(_), [only]) if self.format == Format::YamlBlock => {
                let empty = if self.is_map { "{}" } else { "[]" };
                vec![splice(only.range.clone(), format!("{}  {empty}", indentation(&self.text, only.range.start)))]
            }
            (Some(pieces), _) => vec![pieces.remove(at)],
            (None, _) => self.layout().remove(at),
        }
    }

    fn insert(&self, at: usize, item: &str) -> Vec<Splice> {
        self.pieces().map_or_else(|| self.layout().insert(at, item), |pieces| vec![pieces.insert(at, item)])
    }

    fn new_item(&self, at: usize, fields: &[Field]) -> Result<String, Message> {
        let model = at.saturating_sub(1);
        let Some(range) = self.items.get(model).map(|item| item.range.clone()) else {
            let first = fields.first().map_or("", |field| &field.text);
            return Ok(match self.format {
                Format::Separated(_) => first.into(),
                _ if self.is_map => self.write_item(Some(first), &sample(&self.element, "", &[])),
                _ => self.write_item(None, &sample(&self.element, "", fields)),
            });
        };
        let within = |each: Splice| splice(each.range.start - range.start..each.range.end - range.start, each.text);
        Ok(spliced(&self.text[range.clone()], self.fill(model, fields)?.into_iter().map(within).collect()))
    }

    fn write_item(&self, key: Option<&str>, value: &Value) -> String {
        let notation = self.notation();
        let code = fitted(&notation.value(value, !self.layout().has_own_lines(0)), &self.text, self.range.start);
        key.map_or(String::new(), |key| notation.key(key) + notation.assignment()) + &code
    }

    fn restore(&self, at: usize, earlier: &WrittenList, was_at: usize) -> Vec<Splice> {
        // If nothing else has happened to the list since, all of its earlier text comes back.
        let (own, old) = (self.extent(), earlier.extent());
        let without = spliced(&earlier.text, earlier.remove(was_at));
        let left = without.get(old.start..(old.end + without.len()).saturating_sub(earlier.text.len()));
        if let Some(left) = left.filter(|left| left.trim() == self.text[own.clone()].trim()) {
            // Blank lines that stood before a last item now follow the list.
            let end = if self.text[own.start..].starts_with(left) { own.start + left.len() } else { own.end };
            return vec![splice(own.start..end.max(own.end), &earlier.text[old])];
        }
        let item = &earlier.text[earlier.items[was_at].range.clone()];
        match (&self.format, &earlier.format) {
            (Format::Brackets(own), Format::Brackets(old)) if own == old => {
                self.layout().restore(at, &earlier.layout(), was_at)
            }
            (own, old) if own == old => self.insert(at, item),
            _ => {
                let key: Option<Str> = self.is_map.then(|| plain_text(&earlier.values[was_at]).into());
                let value = crate::eval::constant(&earlier.items[was_at].value, None, &mut Default::default());
                let code = self.write_item(key.as_deref(), &value);
                self.insert(at, &code)
            }
        }
    }

    /// The text that edits to this list may change. In YAML, that is whole lines.
    fn extent(&self) -> std::ops::Range<usize> {
        let start = crate::rewrite::text::line_start(&self.text, self.range.start);
        let starts_line =
            self.text[start..self.range.start].trim().is_empty() && self.notation() != super::Notation::Native;
        let end = self.items.last().map_or(0, |last| last.range.end).max(self.range.end);
        if starts_line { start..end } else { self.range.start..end }
    }

    fn refuse_taken_key(&self, fields: &[Field], own: Option<usize>) -> Result<(), Message> {
        let Some(field) = fields.first().filter(|_| self.is_map) else { return Ok(()) };
        let name = plain_text(&Value::string(&field.text));
        match self.values.iter().enumerate().any(|(at, key)| Some(at) != own && plain_text(key) == name) {
            true => Err(msg!("The map already has the key `{name}`.", name)),
            false => Ok(()),
        }
    }
}
