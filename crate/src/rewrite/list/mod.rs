//! The simulated list edit: finding where a list is written, and changing its text.

mod document;
mod edit;
mod fields;
mod find;
mod groups;
mod layout;
mod lookup;
mod pieces;

use std::cell::OnceCell;
use std::ops::Range;

pub use edit::{ListEdit, edited};
pub use fields::Field;
pub use find::ListFinder;
pub use groups::{ListGroup, Pairing, list_groups, lists_read_together};

use super::write::Notation;
use crate::base::Str;
use crate::explain::label::{label_of, naming_attributes, plain_text};
use crate::syntax::{Expr, ExprKind};
use crate::value::{Type, Value};

/// The text that holds a list.
#[derive(Clone, Debug, PartialEq)]
pub enum Container {
    File(Str),
    /// A root variable's default, at this range of a file. An edit adds the variable to the values file at `path`.
    Default {
        variable: Str,
        range: Range<usize>,
        path: String,
    },
    /// The `-var` option at this position.
    Option {
        variable: Str,
        at: usize,
    },
    Environment {
        variable: Str,
    },
}

/// How a list's items are set apart.
#[derive(Clone, Debug, PartialEq)]
enum Format {
    /// `[...]` or `{...}`, in Terraform's language, JSON or YAML.
    Brackets(Notation),
    /// A YAML sequence or mapping with an item on each line.
    YamlBlock,
    /// The parts of a string, or the rows of a CSV file.
    Separated(String),
    /// An expression, or nothing at all, that an edit replaces with its value.
    Computed(Notation),
}

#[derive(Clone, Debug)]
struct WrittenItem {
    /// In a map.
    key: Option<Expr>,
    value: Expr,
    range: Range<usize>,
}

/// A list, set or map, where it is written.
#[derive(Clone, Debug)]
pub struct WrittenList {
    /// Such as `nodes`, `local.people` or `repos.yaml: repos`. Edits elsewhere in the text don't change it.
    pub name: String,
    pub container: Container,
    /// In the order of the text: the items of a list, or the keys of a map.
    pub values: Vec<Value>,
    pub is_map: bool,
    pub is_sensitive: bool,
    /// It is the default of a called module's variable.
    pub is_module_default: bool,
    /// All of the container's.
    text: Str,
    range: Range<usize>,
    format: Format,
    /// Empty if the format is `Computed`.
    items: Vec<WrittenItem>,
    /// The whole collection, if the format is `Computed`.
    computed: Option<Value>,
    /// A function gives it from nothing that an edit could reach, as `fileset` does. Only trials may write over the call.
    pub is_derived: bool,
    /// Present if a data source returns it.
    lookup: Option<lookup::Lookup>,
    /// Of an item, as far as it is declared.
    element: Type,
    /// The attributes that name its objects.
    naming: OnceCell<Vec<Str>>,
}

impl WrittenList {
    pub fn size(&self) -> usize {
        self.values.len()
    }

    pub fn is_looked_up(&self) -> bool {
        self.lookup.is_some()
    }

    /// The strings, numbers and bools that stand in its text.
    pub fn literals(&self) -> Vec<Value> {
        fn gather(expr: &Expr, found: &mut Vec<Value>) {
            match &expr.kind {
                ExprKind::Literal(value) => found.push(value.clone()),
                _ => expr.for_each_child(&mut |child| gather(child, found)),
            }
        }
        let mut found = Vec::new();
        self.items
            .iter()
            .flat_map(|item| item.key.iter().chain([&item.value]))
            .for_each(|expr| gather(expr, &mut found));
        found
    }

    pub fn labels(&self) -> Vec<String> {
        let naming = naming_attributes(&[&self.values]);
        self.values.iter().map(|value| label_of(value, &naming)).collect()
    }

    /// Whether an object or a row of one of these lists is written here as it is, but for defaults and conversions.
    pub fn holds_any_of(&self, lists: &[&[Value]]) -> bool {
        let is_written_as = |item: &Value, written: &Value| {
            let agrees = |(step, part)| item.step(&step).is_some_and(|own| plain_text(own) == plain_text(part));
            written.size().is_some() && written.children().all(agrees)
        };
        self.values
            .iter()
            .take(1)
            .any(|written| lists.iter().copied().flatten().any(|item| is_written_as(item, written)))
    }

    /// The file that an edit writes to, unless the list is in a run option.
    pub fn path(&self) -> Option<&str> {
        match &self.container {
            Container::File(path) => Some(path),
            Container::Default { path, .. } => Some(path),
            _ => None,
        }
    }
}
