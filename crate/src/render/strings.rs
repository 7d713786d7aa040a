//! Strings in a diff: quoted, as heredocs compared by line, or as `jsonencode` of what they hold.

use super::diff::{Diff, Edit, Shape, align, compare_untyped, number_alike};
use super::print::Position;
use super::writer::{AccentKind, Writer};
use crate::base::limits;
use crate::value::{Value, json};

enum Form<'a> {
    Null,
    OneLine(&'a str),
    Lines(&'a str),
    Json(Value),
}

impl<'a> Form<'a> {
    fn of(text: Option<&'a str>, place: Position) -> Self {
        let Some(text) = text else { return Form::Null };
        // JSON may hold strings that hold JSON, and each level could nest as deep again.
        let may_be_json = matches!(text.as_bytes(), [b'{' | b'[', ..]) && place.depth <= limits::VALUE_DEPTH;
        match may_be_json.then(|| json::decode_as_spelt(text)).flatten() {
            Some(document) => Form::Json(document),
            None if text.as_bytes().contains(&b'\n') => Form::Lines(text.trim()),
            None => Form::OneLine(text),
        }
    }

    fn lines(&self) -> Vec<&'a str> {
        match self {
            Form::OneLine(text) | Form::Lines(text) => text.split('\n').collect(),
            _ => vec!["null"],
        }
    }
}

impl Writer {
    pub fn text(&mut self, before: Option<&str>, after: Option<&str>, edit: Edit, forces: bool, place: Position) {
        if edit != Edit::Alter {
            let form = Form::of(if edit == Edit::Remove { before } else { after }, place);
            return self.whole_text(&form, edit, forces, place);
        }
        let (old, new) = (Form::of(before, place), Form::of(after, place));
        match (&old, &new) {
            (Form::Json(old), Form::Json(new)) => {
                self.json(&compare_untyped(Some(old), Some(new)), edit, forces, place)
            }
            (Form::Json(_), _) | (_, Form::Json(_)) => self.one_for_another(&old, &new, false, place),
            (Form::Lines(_), _) | (_, Form::Lines(_)) => self.changed_lines(&old.lines(), &new.lines(), forces, place),
            _ => self.one_for_another(&old, &new, forces, place),
        }
    }

    fn one_for_another(&mut self, old: &Form, new: &Form, forces: bool, place: Position) {
        self.whole_text(old, Edit::Remove, false, place.omitting_null());
        self.arrow();
        self.whole_text(new, Edit::Add, forces, place.omitting_null());
    }

    fn whole_text(&mut self, form: &Form, edit: Edit, forces: bool, place: Position) {
        match form {
            Form::Null => {
                self.accent(AccentKind::Faint, "null");
                self.ending(Edit::Keep, forces, place);
            }
            Form::OneLine(text) => {
                self.quoted(text);
                self.ending(edit, forces, place);
            }
            Form::Lines(text) => {
                self.word("<<-EOT", Edit::Keep, forces, place);
                text.split('\n').for_each(|line| self.heredoc_line(line, Edit::Keep, place));
                self.close("EOT", edit, place);
            }
            Form::Json(document) => {
                let [before, after] = [Edit::Add, Edit::Remove].map(|absent| (edit != absent).then_some(document));
                self.json(&compare_untyped(before, after), edit, forces, place);
            }
        }
    }

    fn changed_lines(&mut self, old: &[&str], new: &[&str], forces: bool, place: Position) {
        self.word("<<-EOT", Edit::Keep, forces, place);
        let (old_ids, new_ids) = number_alike(old, new);
        for (before, after) in align(&old_ids, &new_ids, &|_, _| false) {
            match (before.map(|at| old[at]), after.map(|at| new[at])) {
                (Some(before), Some(after)) if before == after => self.heredoc_line(before, Edit::Keep, place),
                (before, after) => {
                    before.inspect(|line| self.heredoc_line(line, Edit::Remove, place));
                    after.inspect(|line| self.heredoc_line(line, Edit::Add, place));
                }
            }
        }
        self.close("EOT", Edit::Keep, place);
    }

    fn heredoc_line(&mut self, line: &str, edit: Edit, place: Position) {
        if !self.is_full() {
            self.next_line(place.depth + 1, edit);
            self.put(line);
        }
    }

    fn json(&mut self, document: &Diff, edit: Edit, forces: bool, place: Position) {
        let only_spacing = edit == Edit::Alter && document.edit == Edit::Keep;
        let remark = match (only_spacing, forces) {
            (false, _) => "",
            (true, false) => " # whitespace changes",
            (true, true) => " # whitespace changes force replacement",
        };
        let forces = forces && !only_spacing;
        let inside = if only_spacing { place.in_full() } else { place }.inside().omitting_null();
        self.put("jsonencode(");
        if fits_one_line(document) {
            self.diff(document, inside);
            self.put(")");
            return self.word(remark, Edit::Keep, forces, place);
        }
        self.put(remark);
        self.next_line(inside.depth, if edit == Edit::Alter { document.edit } else { Edit::Keep });
        self.diff(document, inside);
        self.ending(Edit::Keep, forces, place);
        self.close(")", edit, place);
    }
}

fn fits_one_line(document: &Diff) -> bool {
    match &document.shape {
        Shape::List(items) => items.is_empty(),
        Shape::Object(members) => members.is_empty(),
        Shape::Retyped(both) => both.iter().all(fits_one_line),
        _ => true,
    }
}
