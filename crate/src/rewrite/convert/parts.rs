//! The parts of a list's items: those that a key can be made from, and code that hides some of them from a plan.

use std::collections::BTreeSet;

use crate::base::Str;
use crate::explain::label::{is_scalar, plain_text};
use crate::rewrite::syntax::UNKNOWN;
use crate::rewrite::write::Notation;
use crate::syntax::is_identifier;
use crate::value::{Path, PathStep, Value};

/// How far objects inside objects are taken apart.
const DEEPEST: usize = 3;
/// Stands in a key for an attribute that an item lacks.
const ABSENT: &str = "none";

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A string, a number or a bool.
    Plain,
    /// The same, but null or absent in some items.
    Optional,
    /// A list of those.
    Joined,
    /// One piece of a string that is split at this character, as the name in `web:80`.
    Piece(char, usize),
    /// Anything else, which no key can hold.
    Other,
}

#[derive(Clone, PartialEq)]
pub struct Part {
    pub path: Path,
    pub form: Form,
}

impl Part {
    pub fn plain(path: Path) -> Part {
        Part { path, form: Form::Plain }
    }

    /// The innermost attribute's.
    pub fn name(&self) -> &str {
        if let Some(PathStep::Key(name)) = self.path.last() { name } else { "" }
    }

    /// As the user is shown it.
    pub fn title(&self) -> String {
        steps_code(&self.path).trim_start_matches('.').into()
    }

    pub fn text_in(&self, entry: &Value) -> String {
        match (self.form, entry.at(&self.path).filter(|part| !part.is_null())) {
            (Form::Joined, Some(list)) => {
                list.children().map(|(_, item)| plain_text(item)).collect::<Vec<_>>().join(",")
            }
            (Form::Piece(separator, at), Some(text)) => plain_text(text).split(separator).nth(at).unwrap_or("").into(),
            (Form::Optional, Some(part)) if plain_text(part).is_empty() => ABSENT.into(),
            (_, part) => part.map_or_else(|| ABSENT.into(), plain_text),
        }
    }

    pub fn code_in(&self, entry: &str) -> String {
        let code = format!("{entry}{}", steps_code(&self.path));
        match self.form {
            Form::Optional => format!("try(coalesce({code}), \"{ABSENT}\")"),
            Form::Joined => format!("join(\",\", {code})"),
            Form::Piece(separator, at) => {
                format!("split({}, {code})[{at}]", Notation::Native.string(&separator.to_string()))
            }
            _ => code,
        }
    }
}

fn steps_code(path: &[PathStep]) -> String {
    let step = |step: &PathStep| match step {
        PathStep::Key(name) if is_identifier(name) => format!(".{name}"),
        PathStep::Key(name) => format!("[{}]", Notation::Native.string(name)),
        PathStep::Index(at) => format!("[{at}]"),
    };
    path.iter().map(step).collect()
}

/// All parts of these objects or tuples.
pub fn parts_of(items: &[&Value]) -> Vec<Part> {
    parts_at(items, Path::new())
}

fn parts_at(items: &[&Value], path: Path) -> Vec<Part> {
    let present: Vec<&Value> = items.iter().filter_map(|item| item.at(&path)).filter(|part| !part.is_null()).collect();
    let all = |test: &dyn Fn(&Value) -> bool| !present.is_empty() && present.iter().all(|part| test(part));
    let is_always_there = present.len() == items.len();
    let within = |steps: Vec<PathStep>| {
        steps.into_iter().flat_map(|step| parts_at(items, [&path[..], &[step]].concat())).collect()
    };
    let form = if all(&is_scalar) {
        if is_always_there { Form::Plain } else { Form::Optional }
    } else if is_always_there && path.len() < DEEPEST && all(&|part| part.entries().is_some()) {
        let entries = present.iter().flat_map(|part| part.entries().unwrap_or_default());
        let names: BTreeSet<&Str> = entries.map(|(name, _)| name).collect();
        return within(names.into_iter().cloned().map(PathStep::Key).collect());
    } else if path.is_empty() && all(&|part| part.items().is_some() && part.size() == present[0].size()) {
        return within((0..present[0].size().unwrap_or(0)).map(PathStep::Index).collect());
    } else if is_always_there && all(&|part| part.items().is_some_and(|list| list.iter().all(is_scalar))) {
        Form::Joined
    } else {
        Form::Other
    };
    vec![Part { path, form }]
}

/// `code`, whose value is like `sample`, with what lies at these paths unknown.
pub fn with_unknown(code: &str, sample: &Value, paths: &[&[PathStep]]) -> String {
    if paths.iter().any(|path| path.is_empty()) {
        return UNKNOWN.into();
    }
    let inner = |step: &PathStep| {
        let rest: Vec<_> = paths.iter().filter(|path| path[0] == *step).map(|path| &path[1..]).collect();
        let code = format!("{code}{}", steps_code(std::slice::from_ref(step)));
        with_unknown(&code, sample.step(step).unwrap_or(sample), &rest)
    };
    match sample.items() {
        _ if paths.is_empty() => code.into(),
        Some(items) => {
            format!("[{}]", (0..items.len()).map(|at| inner(&PathStep::Index(at))).collect::<Vec<_>>().join(", "))
        }
        None => {
            let entry = |path: &&[PathStep]| {
                format!("{} = {}", Notation::Native.key(&plain_text(&path[0].to_value())), inner(&path[0]))
            };
            let entries: Vec<String> = paths.iter().map(entry).collect::<BTreeSet<_>>().into_iter().collect();
            format!("merge({code}, {{ {} }})", entries.join(", "))
        }
    }
}
