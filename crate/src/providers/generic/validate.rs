//! What a provider itself refuses in a configuration, under the titles that its library gives.

use super::values::value_faults;
use crate::base::{Diagnostic, Message, Severity};
use crate::msg;
use crate::providers::Problem;
use crate::providers::catalogue::{Entry, KnownType, Members};
use crate::value::{Data, Path, PathStep, Value};

const INVALID_VALUE: &str = "Invalid Attribute Value";

pub fn validate(known: &KnownType, config: &Value) -> Vec<Problem> {
    let KnownType { is_sdk, is_checked, .. } = *known;
    // AWS checks allowed words with code of its own, and the others with the library's.
    let words_title = if known.kind.starts_with("aws_") { INVALID_VALUE } else { "Invalid Attribute Value Match" };
    let mut check = Check { is_sdk, is_checked, words_title, path: Vec::new(), set_depth: None, problems: Vec::new() };
    check.object(&known.members, config);
    check.problems
}

struct Check {
    is_sdk: bool,
    is_checked: bool,
    words_title: &'static str,
    path: Path,
    /// How much of the path leads to the outermost set. Terraform can't point inside one.
    set_depth: Option<usize>,
    problems: Vec<Problem>,
}

fn is_set(value: Option<&Value>, entry: Option<&Entry>) -> bool {
    let is_blocks = entry.is_some_and(Entry::is_block);
    value.is_some_and(|value| !(value.is_null() || is_blocks && value.size() == Some(0)))
}

fn names(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(String::as_str)
}

impl Check {
    fn report(&mut self, diagnostic: Diagnostic) {
        let path = self.path[..self.set_depth.unwrap_or(self.path.len())].to_vec();
        self.problems.push(Problem { path, ..diagnostic.into() });
    }

    fn refuse(&mut self, sdk_title: &str, framework_title: &str, detail: Message) {
        self.report(Diagnostic::error(if self.is_sdk { sdk_title } else { framework_title }, detail));
    }

    fn object(&mut self, parent: &Members, object: &Value) {
        for (step, value) in object.children() {
            let PathStep::Key(name) = &step else { continue };
            let Some(entry) = parent.get(name) else { continue };
            self.path.push(step);
            let is_given = is_set(Some(value), Some(entry));
            let error = self.company(entry, value, parent, object);
            // The SDK stops at an argument's first error.
            let is_done = self.is_sdk && error.is_some();
            // The newer library has one rule, and so one error, for all the arguments that exclude each other.
            let is_told = |error: &Diagnostic| {
                !self.is_sdk && self.problems.iter().any(|told| told.diagnostic.summary == error.summary)
            };
            error.filter(|error| !is_told(error)).into_iter().for_each(|error| self.report(error));
            if is_given && !is_done {
                self.given(entry, value);
            } else if !is_given && entry.required {
                let detail = msg!("`{name}` is required, so it can't be null or left out.", name = entry.name);
                self.refuse("Missing required argument", "Missing Configuration for Required Attribute", detail);
            }
            self.path.pop();
        }
    }

    /// Rules between the arguments of one block. An unknown one may yet be null, so it breaks none.
    fn company(&self, entry: &Entry, value: &Value, parent: &Members, object: &Value) -> Option<Diagnostic> {
        if [&entry.either, &entry.needs, &entry.with, &entry.conflicts].iter().all(|others| others.is_empty()) {
            return None;
        }
        let (name, is_given) = (&*entry.name, is_set(Some(value), Some(entry)));
        let is_other_given = |other: &str| is_set(object.get(other), parent.get(other));
        let is_certain = |other: &&str| is_other_given(other) && object.get(other).is_some_and(Value::is_known);
        let lacking = |others| names(others).next().filter(|_| !is_given && !names(others).any(is_other_given));
        let only_one = |name, other| msg!("Set only one of `{name}` and `{other}`.", name, other);
        let at_least = |other| msg!("Set `{name}` or `{other}`.", name, other);
        let mut chosen = names(&entry.either)
            .chain([name])
            .filter(|name| is_certain(name) && object.get(name).is_some_and(Value::is_wholly_known));
        let (title, detail) = if let Some((one, other)) = chosen.next().zip(chosen.next()) {
            ("Invalid combination of arguments", only_one(one, other))
        } else if let Some(other) = lacking(&entry.either) {
            ("Invalid combination of arguments", at_least(other))
        } else if let Some(other) = lacking(&entry.needs) {
            (if self.is_sdk { "Missing required argument" } else { "Missing Attribute Configuration" }, at_least(other))
        } else if let Some(setting) = names(&entry.with).find(|other| is_given && !is_other_given(other)) {
            (
                "Missing required argument",
                msg!("`{name}` works only with `{setting}`. Set that, or remove it.", name, setting),
            )
        } else {
            let other =
                names(&entry.conflicts).find(|other| is_given && is_certain(other) && value.is_wholly_known())?;
            (
                if self.is_sdk { "Conflicting configuration arguments" } else { "Invalid Attribute Combination" },
                only_one(name, other),
            )
        };
        let mut error = Diagnostic::error(title, detail);
        let companion = names(&entry.with).find(|other| is_given && !is_other_given(other));
        error.missing = companion.or((!is_given).then_some(name)).map(String::from);
        Some(error)
    }

    fn given(&mut self, entry: &Entry, value: &Value) {
        let name = &*entry.name;
        let result = || msg!("`{name}` is one of this resource's results, so it can't be set. Remove it.", name);
        if entry.is_result() {
            return self.refuse(
                "Value for unconfigurable attribute",
                "Invalid Configuration for Read-Only Attribute",
                result(),
            );
        }
        if name == "id" && self.path.len() == 1 && value.is_known() && self.is_checked {
            return self.report(Diagnostic::error("Invalid or unknown key", result()));
        }
        // The SDK looks at a list or a block only once all of it is known.
        if self.is_sdk && !value.is_wholly_known() {
            return;
        }
        if entry.deprecated && value.is_known() {
            let title = if self.is_sdk { "Argument is deprecated" } else { "Attribute Deprecated" };
            self.report(Diagnostic::warning(
                title,
                msg!("The provider still accepts `{name}`, but plans to drop it.", name),
            ));
        }
        match value.data() {
            Data::Object(_) => self.object(&entry.inside, value),
            Data::List(_) | Data::Set(_) => {
                let outer = self.set_depth;
                if matches!(value.data(), Data::Set(_)) {
                    self.set_depth = outer.or(Some(self.path.len() - usize::from(!entry.inside.is_empty())));
                }
                for (step, item) in value.children() {
                    self.path.push(step);
                    self.object(&entry.inside, item);
                    self.single(entry, item);
                    self.path.pop();
                }
                self.set_depth = outer;
            }
            _ => self.single(entry, value),
        }
    }

    fn single(&mut self, entry: &Entry, value: &Value) {
        if entry.whole && value.as_number().is_some_and(|number| number.to_i64().is_none()) {
            let detail = msg!("`{name}` takes a whole number that fits in 64 bits.", name = entry.name);
            return self.report(Diagnostic::error("Configuration Read Error", detail));
        }
        if let Some(number) = value.as_number().filter(|number| self.is_sdk && self.is_checked && !number.is_whole())
            // Of the checked types' numbers, only the bounds of some ranges may have a fraction.
            && !matches!(&*entry.name, "min" | "max")
        {
            let detail = msg!("A whole number is needed here.");
            return self.report(Diagnostic::error(&format!("Attribute must be a whole number, got {number}"), detail));
        }
        for mut fault in value_faults(entry, value, &|| self.dotted_path()) {
            if !self.is_sdk {
                fault.summary = if entry.values.is_empty() { INVALID_VALUE } else { self.words_title }.into();
            }
            if !self.is_checked {
                // The provider was asked only which words it lists, and some also take other spellings.
                let is_respelt = |word: &String| {
                    value.as_str().is_some_and(|text| {
                        text.is_empty() || text.split(' ').chain([&**text]).any(|part| word.eq_ignore_ascii_case(part))
                    })
                };
                if entry.values.iter().any(is_respelt) {
                    continue;
                }
                fault.severity = Severity::Warning;
            }
            self.report(fault);
        }
    }

    fn dotted_path(&self) -> String {
        let step = |step: &PathStep| match step {
            PathStep::Key(name) => name.to_string(),
            PathStep::Index(index) => index.to_string(),
        };
        self.path.iter().map(step).collect::<Vec<_>>().join(".")
    }
}
