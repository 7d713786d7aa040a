//! The project that one block of HCL stands for.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::earlier::{Declaration, Earlier, declarations, loads_by_itself, pieces};
use super::{CodeBlock, Nature};
use crate::address::Subject;
use crate::base::{Code, Files, file_name, folder_of, join_path, relative_path};
use crate::config::{Inputs, ValueOption};
use crate::fragment::{
    Padded, Supplied, frame, frame_values, is_supplied, meant, supply, supply_in_workspace, unaided, without_blocks,
};

const EARLIER_FILE: &str = "earlier.tf";
const EARLIER_VALUES: &str = "earlier.auto.tfvars";
/// Holds the expressions of a console while their names are being supplied.
const CONSOLE_FILE: &str = "<console>.tf";
/// Each try leaves out the earlier declarations that failed in the last one.
const TRIES: usize = 6;

/// A stretch of the block's text, as one file of the project.
pub struct Part {
    pub path: String,
    /// Where it starts in the block, in an editor's units.
    pub start: usize,
    pub code: Padded,
}

/// What the reader has changed outside the block's own text.
#[derive(Default)]
pub struct Edits {
    pub files: Files,
    /// The blocks that were last supplied, by which those that the reader has not touched are known.
    pub supplied: Vec<String>,
}

pub struct Assembly {
    pub supplied: Supplied,
    pub inputs: Inputs,
    pub parts: Vec<Part>,
    /// The names whose values the block is about, each with what to call it.
    pub shown: Vec<(String, String)>,
    /// Whether it runs only with what was supplied.
    pub is_completed: bool,
    /// The earlier block that this one changes.
    pub replaces: Option<usize>,
    /// Whether the plan starts from that block.
    pub follows: bool,
}

/// The blocks before `index` that it may build on: those of its group, or with none, those of no group.
pub(super) fn before(blocks: &[CodeBlock], index: usize) -> impl DoubleEndedIterator<Item = (usize, &CodeBlock)> {
    blocks[..index].iter().enumerate().filter(move |(_, block)| block.group() == blocks[index].group())
}

/// In a group, a block runs with all the earlier ones. Otherwise it takes from them only what it refers to.
/// `follows` says whether the plan starts from the block that this one changes, if the reader has chosen.
pub fn assemble(blocks: &[CodeBlock], index: usize, edits: &Edits, follows: Option<bool>) -> Assembly {
    let earlier = Earlier::of(before(blocks, index).map(|(_, block)| block));
    let is_grouped = blocks[index].group().is_some();
    let mut own = Own::of(&blocks[index], &earlier);
    let changes = |block: &CodeBlock| {
        let theirs = Earlier::of([block]).declarations;
        let is_changed = |old: &Declaration| {
            let Some(subject) = old.subject.as_ref().filter(|subject| subject.is_block()) else { return false };
            own.declarations.iter().any(|new| new.key == old.key || new.moves.contains(subject))
        };
        theirs.iter().any(is_changed)
    };
    let moves = own.declarations.iter().any(|declaration| !declaration.moves.is_empty());
    let is_code =
        |(_, block): &(usize, &CodeBlock)| matches!(block.nature(), Nature::Code) && !block.is_marked("fails");
    let candidates = || before(blocks, index).rev().filter(is_code);
    let replaces = candidates().find(|(_, block)| is_grouped || changes(block)).map(|(at, _)| at);
    let is_sequel = is_grouped && candidates().any(|(_, block)| changes(block) || block.is_marked("applied"));
    let follows = replaces.is_some() && follows.unwrap_or((moves || is_sequel) && !blocks[index].is_marked("applied"));
    if let Some(at) = replaces.filter(|_| follows) {
        own.kept = Earlier::of([&blocks[at]]).declarations;
    }
    let supply = if blocks[index].is_marked("fails") { supply_unless_it_mends } else { supply_in_workspace };
    Assembly { replaces, follows, ..own.with(earlier, is_grouped, edits, supply) }
}

/// The error that a block is there to show may be that something is missing.
fn supply_unless_it_mends(files: &Files, inputs: &Inputs) -> Supplied {
    let supplied = supply(files, inputs);
    if supplied.planned.diagnostics.has_errors() { supplied } else { unaided(files, inputs) }
}

/// All the page's files up to the block at `index`, with what the expressions `asked` refer to.
/// A mistake in the last block of code shows only in the commands right after it.
pub(super) fn files_so_far(blocks: &[CodeBlock], index: usize, asked: &[String]) -> Assembly {
    let last = before(blocks, index).rev().find(|(_, block)| matches!(block.nature(), Nature::Code));
    let is_next = last.is_some_and(|(at, _)| at + 1 == index);
    let assembly = files_up_to(blocks, index, last.filter(|(_, block)| is_next || !block.is_marked("fails")), asked);
    if is_next || !assembly.supplied.planned.diagnostics.has_errors() {
        assembly
    } else {
        files_up_to(blocks, index, None, asked)
    }
}

fn files_up_to(blocks: &[CodeBlock], index: usize, last: Option<(usize, &CodeBlock)>, asked: &[String]) -> Assembly {
    let earlier = Earlier::of(
        before(blocks, index).filter(|(at, _)| last.is_none_or(|(last, _)| *at != last)).map(|(_, block)| block),
    );
    let mut own = last.map(|(_, block)| Own::of(block, &earlier)).unwrap_or_default();
    let is_module = |path: &str| path.split('/').any(|folder| folder == "modules");
    if own.working.as_deref().is_some_and(is_module) {
        own.working = None;
    }
    own.inputs = Inputs::default();
    let locals = asked.iter().enumerate().map(|(at, text)| format!("locals {{\n  console_{at} = (\n{text}\n)\n}}\n"));
    let console: String = locals.filter(|text| !declarations(text, None).is_empty()).collect();
    let path = join_path(own.working(), CONSOLE_FILE);
    own.files.write(&path, console);
    // Commands select their own workspace.
    let mut assembly = own.with(earlier, true, &Edits::default(), supply);
    assembly.supplied.files.remove(&path);
    assembly
}

/// What a block's own text makes up.
#[derive(Default)]
struct Own {
    files: Files,
    working: Option<String>,
    inputs: Inputs,
    parts: Vec<Part>,
    declarations: Vec<Declaration>,
    /// The variables that it gives values to.
    assigned: BTreeSet<Subject>,
    shown: Vec<(String, String)>,
    /// The rest of the block that the plan starts from, which must not be destroyed for being left out.
    kept: Vec<Declaration>,
    is_completed: bool,
}

impl Own {
    fn of(block: &CodeBlock, earlier: &Earlier) -> Own {
        let (mut own, surroundings, mut start) = (Own::default(), earlier.surroundings(), 0);
        let pieces = pieces(block);
        let folders = pieces.iter().filter(|(name, _)| name.as_ref().is_none_or(|name| name.ends_with(".tf")));
        let folders = folders.map(|(name, _)| name.as_deref().map_or(".", folder_of));
        own.working = folders.min_by_key(|folder| (*folder != ".", folder.contains("modules"))).map(String::from);
        for (name, text) in pieces {
            let path = own.free_path(name.unwrap_or_else(|| join_path(own.working(), "main.tf")));
            if path.ends_with(".tfvars") {
                own.add_values(path, start, frame_values(text));
            } else {
                let framed = frame(text, &surroundings);
                own.is_completed |= framed.is_completed;
                let found = declarations(&framed.code.text(), Some(path.clone()));
                own.shown.extend(framed.expressions.iter().map(|(text, name)| (format!("local.{name}"), text.clone())));
                let named =
                    found.iter().filter(|found| found.folder() == own.working() && framed.expressions.is_empty());
                let valued = named.filter(|found| matches!(&*found.block.kind.text, "variable" | "locals" | "output"));
                own.shown.extend(valued.map(|found| (found.key.clone(), found.key.clone())).collect::<Vec<_>>());
                if framed.values.is_none() || !found.is_empty() {
                    own.add_part(path, start, framed.code);
                }
                own.declarations.extend(found);
                if let Some(values) = framed.values {
                    own.add_values(own.free_path(join_path(own.working(), "terraform.tfvars")), start, values);
                }
            }
            start += text.encode_utf16().count();
        }
        own
    }

    fn working(&self) -> &str {
        self.working.as_deref().unwrap_or(".")
    }

    fn free_path(&self, path: String) -> String {
        let numbered = (2..).map(|number| join_path(folder_of(&path), &format!("{number}-{}", file_name(&path))));
        [path.clone()]
            .into_iter()
            .chain(numbered)
            .find(|path| self.files.content(path).is_none() && !is_supplied(path))
            .unwrap_or(path)
    }

    fn add_part(&mut self, path: String, start: usize, code: Padded) {
        self.files.write(&path, code.text());
        self.parts.push(Part { path, start, code });
    }

    fn add_values(&mut self, path: String, start: usize, code: Padded) {
        let source = crate::base::Sources::default().add(&path, code.text().into());
        for line in crate::syntax::parse_values(&source).map(|body| body.attributes).unwrap_or_default() {
            let subject = Subject::Variable(line.name.text);
            if !self.shown.iter().any(|(name, _)| *name == subject.to_string()) {
                self.shown.push((subject.to_string(), subject.to_string()));
            }
            self.assigned.insert(subject);
        }
        if !loads_by_itself(&path)
            || folder_of(&path) != self.working()
            || file_name(&path).starts_with(char::is_numeric)
        {
            self.inputs.options.push(ValueOption::File(relative_path(self.working(), &path)));
        }
        self.add_part(path, start, code);
    }

    fn with(
        self,
        mut earlier: Earlier,
        takes_all: bool,
        edits: &Edits,
        supply: fn(&Files, &Inputs) -> Supplied,
    ) -> Assembly {
        let moved: BTreeSet<&Subject> =
            self.declarations.iter().flat_map(|own| own.moves.iter().filter(|from| !own.uses.contains(from))).collect();
        earlier.declarations.retain(|old| {
            let is_replaced = self.declarations.iter().any(|new| new.key == old.key && new.folder() == old.folder());
            !is_replaced && old.subject.as_ref().is_none_or(|subject| !moved.contains(subject))
        });
        let mut tries = 1..;
        loop {
            let taken = self.taken(&earlier, takes_all);
            let (files, places) = self.files_with(&earlier, &taken, takes_all, edits);
            let supplied = supply(&files.for_run(self.working()), &self.inputs);
            let failed = failures(&supplied, &places);
            if failed.is_empty() || tries.next() == Some(TRIES) {
                let has_black_box = supplied.planned.diagnostics.iter().any(|each| each.is(Code::AbsentModule));
                let is_completed = self.is_completed || has_black_box || !supplied.paths.is_empty();
                return Assembly {
                    supplied,
                    is_completed,
                    inputs: self.inputs,
                    parts: self.parts,
                    shown: self.shown,
                    replaces: None,
                    follows: false,
                };
            }
            earlier
                .declarations
                .retain(|declaration| !failed.contains(&(declaration.folder().into(), declaration.key.clone())));
            earlier.values.retain(|name, _| !failed.contains(&(EARLIER_VALUES.into(), name.to_string())));
        }
    }

    /// The earlier declarations that this block needs, in their order.
    fn taken<'a>(&self, earlier: &'a Earlier, takes_all: bool) -> Vec<&'a Declaration> {
        let near: Vec<&Declaration> =
            earlier.declarations.iter().filter(|old| old.folder() == self.working()).collect();
        let own_subjects: BTreeSet<&Subject> =
            self.declarations.iter().filter_map(|own| own.subject.as_ref()).collect();
        let mut waiting: Vec<&Subject> =
            self.declarations.iter().flat_map(|own| &own.uses).chain(&self.assigned).collect();
        let kept = near.iter().filter(|old| self.kept.iter().any(|kept| kept.key == old.key));
        waiting.extend(kept.clone().flat_map(|old| &old.uses));
        let (mut seen, mut keys) = (own_subjects, kept.map(|old| &old.key).collect::<BTreeSet<_>>());
        while let Some(subject) = waiting.pop() {
            if !seen.insert(subject) {
                continue;
            }
            // The name that a misspelling is near comes along, so that the error can suggest it.
            let known = near.iter().filter_map(|old| old.subject.as_ref());
            // One example's `var.name` is no slip for another's `var.names`.
            let others = known.clone().filter(|known| !are_singular_and_plural(known, subject));
            let found = known.clone().find(|known| *known == subject).or_else(|| meant(subject, others, &|_| true));
            for old in near.iter().filter(|old| found.is_some() && old.subject.as_ref() == found) {
                keys.insert(&old.key);
                waiting.extend(&old.uses);
            }
        }
        let calls_module = seen.iter().any(|subject| matches!(subject, Subject::Module(_)));
        let is_needed =
            |old: &Declaration| if old.folder() == self.working() { keys.contains(&old.key) } else { calls_module };
        let is_taken = |old: &&Declaration| takes_all || is_needed(old);
        earlier.declarations.iter().filter(is_taken).collect()
    }

    fn files_with(
        &self,
        earlier: &Earlier,
        taken: &[&Declaration],
        takes_all: bool,
        edits: &Edits,
    ) -> (Files, Vec<Place>) {
        let (mut texts, mut places) = (BTreeMap::<String, String>::new(), Vec::new());
        let mut add = |path: String, text: &str, name: (String, String)| {
            let whole = texts.entry(path.clone()).or_insert_with(|| "# From earlier blocks of the page.\n".into());
            places.push(Place { path, range: whole.len()..whole.len() + text.len() + 2, name });
            *whole += &format!("\n{text}\n");
        };
        for old in taken {
            let named = old.file.clone().filter(|path| self.files.content(path).is_none() && !is_supplied(path));
            add(
                named.unwrap_or_else(|| join_path(old.folder(), EARLIER_FILE)),
                &old.text,
                (old.folder().into(), old.key.clone()),
            );
        }
        let is_open = |own: &&Declaration| takes_all || own.block.body.attribute("default").is_none();
        let variables = taken
            .iter()
            .copied()
            .chain(self.declarations.iter().filter(is_open))
            .filter(|each| each.folder() == self.working());
        for subject in
            variables.filter_map(|each| each.subject.as_ref()).filter(|subject| !self.assigned.contains(subject))
        {
            let Subject::Variable(name) = subject else { continue };
            if let Some(line) = earlier.values.get(name) {
                add(join_path(self.working(), EARLIER_VALUES), line, (EARLIER_VALUES.into(), name.to_string()));
            }
        }
        let mut files = self.files.clone();
        for (path, text) in earlier.files.iter().chain(&texts).filter(|(path, _)| self.files.content(path).is_none()) {
            files.write(path, text.as_str());
        }
        for (path, content) in edits.files.iter().filter(|(path, _)| self.files.content(path).is_none()) {
            places.retain(|place| place.path != path);
            match content.text().filter(|_| is_supplied(path)) {
                Some(text) => {
                    without_blocks(text, &edits.supplied).into_iter().for_each(|kept| files.write(path, kept))
                }
                None => files.write(path, content.clone()),
            }
        }
        (files, places)
    }
}

fn are_singular_and_plural(one: &Subject, other: &Subject) -> bool {
    one.to_string().trim_end_matches('s') == other.to_string().trim_end_matches('s')
}

/// Where something from an earlier block was written, and its folder and key.
struct Place {
    path: String,
    range: Range<usize>,
    name: (String, String),
}

/// An earlier block may be wrong on purpose, or belong to another example. That must not fail this one.
fn failures(supplied: &Supplied, places: &[Place]) -> BTreeSet<(String, String)> {
    let planned = &supplied.planned;
    let spans = planned.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).filter_map(|error| error.span);
    let place_of = |span: crate::base::Span| {
        let file = planned.sources.file(span.file);
        places.iter().find(|place| *place.path == *file.name && place.range.contains(&(span.start as usize)))
    };
    spans.filter_map(place_of).map(|place| place.name.clone()).collect()
}
