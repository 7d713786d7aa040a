//! What takes the place of `count.index` once a block has keys.

use std::cell::{Cell, RefCell};

use super::counts::Axis;
use super::keying::free_name;
use super::member::Member;
use super::slots::Keyed;
use crate::address::{Subject, references};
use crate::base::{Message, Sources, Span};
use crate::engine::ModuleValues;
use crate::explain::shift::instance_mentions;
use crate::rewrite::list::{ListFinder, ListGroup};
use crate::rewrite::loops::Loop;
use crate::rewrite::syntax::{UNKNOWN, compact, subject_of, whole_block};
use crate::rewrite::{numbers, write};
use crate::syntax::Expr;
use crate::value::Value;

#[derive(Clone, PartialEq)]
pub enum Position {
    /// The index that the item had under `count`, from a map that the conversion adds.
    Kept,
    /// Where the item is in its list now.
    Current,
    /// The same, in a second list that is edited with the first.
    Beside,
    /// `Beside` while the lists' lengths differ by as much as they do today, and `Kept` otherwise. It names a local value.
    BesideOrKept(String),
}

/// What a probe leaves unknown, so that it shows only what an item's objects have from the item.
#[derive(Clone, Copy, PartialEq)]
pub enum Probe {
    AllButKey,
    KeptPositions,
}

/// What a conversion assumes about the other lists that a block reads by index.
#[derive(Clone, Copy)]
pub struct Assumptions<'a> {
    /// The lists that are taken to be edited together.
    pub groups: &'a [ListGroup],
    /// Whether a list may also be edited without those that are grouped with it.
    pub allows_edits_alone: bool,
}

/// The positions of one family, and the local values that they turn out to need.
pub struct Positions<'a> {
    pub keyed: &'a Keyed<'a>,
    sources: &'a Sources,
    finder: &'a ListFinder<'a>,
    assumptions: Assumptions<'a>,
    probe: Option<Probe>,
    /// What its local values start with.
    pub prefix: String,
    keeps_numbers: Cell<bool>,
    /// The name of each `BesideOrKept` value, the code of its second list, and how much longer that is.
    fallbacks: RefCell<Vec<(String, String, usize)>>,
}

impl<'a> Positions<'a> {
    pub fn new(
        keyed: &'a Keyed<'a>,
        sources: &'a Sources,
        finder: &'a ListFinder<'a>,
        assumptions: Assumptions<'a>,
        probe: Option<Probe>,
        others: &[Positions],
    ) -> Self {
        let is_taken = |prefix: &String| {
            let mut locals = keyed.family.module.locals.iter().map(|local| &local.name.text);
            let starts = [format!("{prefix}{}", numbers::SUFFIX), format!("{prefix}_position_in")];
            others.iter().any(|other| other.prefix == *prefix)
                || locals.any(|name| starts.iter().any(|start| name.starts_with(start)))
        };
        let first = &keyed.family.members[0];
        let full = first.subject.to_string().replace('.', "_");
        let longer = (1..).map(|number| if number == 1 { full.clone() } else { format!("{full}_{number}") });
        let plain = Some(first.name().to_string()).filter(|name| !matches!(name.as_str(), "this" | "main" | "default"));
        let prefix = plain.into_iter().chain(longer).find(|prefix| !is_taken(prefix)).unwrap_or_default();
        let (keeps_numbers, fallbacks) = Default::default();
        Positions { keyed, sources, finder, assumptions, probe, prefix, keeps_numbers, fallbacks }
    }

    pub fn shows_only_key(&self) -> bool {
        self.probe == Some(Probe::AllButKey)
    }

    pub fn keeps_numbers(&self) -> bool {
        self.keeps_numbers.get()
    }

    /// For an instance of one of the family's blocks.
    pub fn code(&self, position: &Position) -> String {
        let keying = &self.keyed.keying;
        let entry = if keying.factors.is_empty() { keying.axis(0).1 } else { "each.value".into() };
        self.code_for(position, "each.key", keying.position_code(&entry))
    }

    /// `key` and `current` are the code of an item's key, and of where it is in its list now.
    fn code_for(&self, position: &Position, key: &str, current: String) -> String {
        self.keeps_numbers.set(self.keeps_numbers() || matches!(position, Position::Kept | Position::BesideOrKept(_)));
        match position {
            Position::Kept if self.probe.is_some() => UNKNOWN.into(),
            Position::Beside if self.shows_only_key() => UNKNOWN.into(),
            Position::Kept => format!("local.{}{}[{key}]", self.prefix, numbers::SUFFIX),
            Position::Current | Position::Beside => current,
            Position::BesideOrKept(name) => format!("local.{name}[{key}]"),
        }
    }

    /// The new code for each use of a position, in the local values that loop over the list for the family's blocks.
    pub fn in_loops(&self) -> Vec<(Span, String)> {
        let Keyed { family, keying, .. } = self.keyed;
        // A loop over a set or a map has keys, and no positions.
        let ([axis], true) = (&family.axes[..], keying.ordered() == keying.list) else { return Vec::new() };
        let is_own = |each: &Loop| compact(self.sources, each.list.span) == compact(self.sources, axis.expr().span);
        let mut changes = Vec::new();
        for member in &family.members {
            let used = member.arguments.iter().flat_map(|argument| references(argument, &[])).flatten();
            let loops = used.filter_map(|reference| Loop::of(family.module, &reference.subject));
            for each in loops.filter(is_own) {
                let item = each.item.map_or_else(|| format!("{}[{}]", keying.list, each.position), ToString::to_string);
                let (key, reads) = (keying.key_code(&item), each.reads());
                for span in each.uses() {
                    let read = reads.iter().rfind(|(_, index)| index.span.contains(span));
                    let position = read.map_or(Position::Kept, |(list, _)| self.position_in(member, list));
                    changes.push((span, self.code_for(&position, &key, each.position.to_string())));
                }
            }
        }
        changes
    }

    /// Which position an instance of `member` should read `list` at.
    pub fn position_in(&self, member: &Member, list: &Expr) -> Position {
        let family = &self.keyed.family;
        let own = family.lists(self.finder);
        let behind = if instance_mentions(list) > 0 { Vec::new() } else { family.lists_behind(self.finder, list) };
        let is_grouped = |group: &ListGroup| {
            own.iter().any(|list| group.holds(&list.name)) && behind.iter().any(|list| group.holds(&list.name))
        };
        let is_empty =
            |site: &&ModuleValues| self.finder.evaluate(site, list).is_some_and(|list| list.size() == Some(0));
        if behind.iter().any(|list| own.iter().any(|own| own.name == list.name)) {
            Position::Current
        } else if self.assumptions.groups.iter().any(is_grouped) {
            self.beside(member, list)
        } else if family.sites.iter().all(is_empty) {
            // An empty list is an option that is not in use, and has given no instance anything to keep.
            Position::Current
        } else {
            Position::Kept
        }
    }

    fn beside(&self, member: &Member, list: &Expr) -> Position {
        let keyed = self.keyed;
        let measured = match (whole_block(list), subject_of(list)) {
            (Some(block), _) => Some(block.to_string()),
            (_, Some((Subject::Variable(_) | Subject::Local(_), ..))) => Some(self.sources.text(list.span)),
            _ => None,
        };
        // Under `min(length(a), length(b))` the lengths are meant to differ.
        let is_limit = |code: &String| member.limit.as_ref().is_some_and(|limit| limit.code.contains(code.as_str()));
        let allows_fallback = self.assumptions.allows_edits_alone
            && self.probe.is_none()
            && keyed.keying.factors.is_empty()
            && !keyed.has_shifted();
        let Some(code) = measured.filter(|code| allows_fallback && !is_limit(code)) else { return Position::Beside };
        let size = |site, list| self.finder.evaluate(site, list)?.size();
        let spare = |site: &&'a ModuleValues| size(site, list)?.checked_sub(size(site, keyed.family.axes[0].expr())?);
        let spare = keyed.family.sites.iter().filter_map(spare).min().unwrap_or(0);
        let mut fallbacks = self.fallbacks.borrow_mut();
        if let Some((name, ..)) = fallbacks.iter().find(|(_, known, _)| *known == code) {
            return Position::BesideOrKept(name.clone());
        }
        let words =
            code.trim_start_matches("var.").trim_start_matches("local.").split(|sign: char| !sign.is_alphanumeric());
        let mut name = format!(
            "{}_position_in_{}",
            self.prefix,
            words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
        );
        while fallbacks.iter().any(|(known, ..)| *known == name) {
            name.push('_');
        }
        fallbacks.push((name.clone(), code, spare));
        Position::BesideOrKept(name)
    }

    fn second_axis_agrees(&self, size_in: impl Fn(&ModuleValues) -> Option<Value>) -> bool {
        let family = &self.keyed.family;
        let Some(axis) = family.axes.get(1) else { return false };
        let own_size = |site| match (axis, self.finder.evaluate(site, axis.expr())?) {
            (Axis::List(_), list) => list.size().map(Value::number),
            (Axis::Range(_), number) => Some(number),
        };
        family.sites.iter().all(|site| own_size(site).is_some_and(|size| Some(size) == size_in(site)))
    }

    pub fn is_size_of_second_axis(&self, number: &Expr) -> bool {
        self.second_axis_agrees(|site| self.finder.evaluate(site, number))
    }

    pub fn is_as_long_as_second_axis(&self, list: &Expr) -> bool {
        self.second_axis_agrees(|site| self.finder.evaluate(site, list)?.size().map(Value::number))
    }

    /// The `locals` block that the rewritten code needs, if any.
    pub fn locals(&self) -> Result<Option<String>, Message> {
        if !self.keeps_numbers() || self.probe.is_some() {
            return Ok(None);
        }
        let (keying, map) = (&self.keyed.keying, format!("{}{}", self.prefix, numbers::SUFFIX));
        let mut parts = vec![format!(
            "# The index that each item had under count. Give a new item a number of its own.\n{map} = {}",
            write::ordered_map(&self.keyed.numbers()?)
        )];
        let (list, entry) = (keying.ordered(), free_name(keying, ""));
        for (name, other, spare) in self.fallbacks.borrow().iter() {
            let spare = if *spare > 0 { format!(" + {spare}") } else { String::new() };
            parts.push(format!(
                "# While both lists are edited together, an item's entry is beside it. Otherwise it is at its old index.\n\
                 {name} = (\n  length({other}) == length({}){spare}\n  ? {{ for at, {entry} in {list} : {} => at }}\n  : local.{map}\n)",
                keying.list,
                keying.key_code(&entry)
            ));
        }
        let indented: Vec<String> = parts.iter().map(|part| format!("  {}", part.replace('\n', "\n  "))).collect();
        Ok(Some(format!("locals {{\n{}\n}}", indented.join("\n\n"))))
    }
}
