use super::{Data, Marks, Value};
use crate::base::Str;

/// The way to a part of a value. Sets can't be entered.
pub type Path = Vec<PathStep>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// An attribute of an object or a key of a map.
    Key(Str),
    Index(usize),
}

impl PathStep {
    pub fn to_value(&self) -> Value {
        match self {
            PathStep::Key(key) => Value::normal_string(key.clone()),
            PathStep::Index(index) => Value::number(*index),
        }
    }
}

impl Value {
    pub fn step(&self, step: &PathStep) -> Option<&Value> {
        match (self.data(), step) {
            (Data::List(items) | Data::Tuple(items), PathStep::Index(index)) => items.get(*index),
            (_, PathStep::Key(key)) => self.get(key),
            _ => None,
        }
    }

    pub fn at(&self, path: &[PathStep]) -> Option<&Value> {
        path.iter().try_fold(self, Value::step)
    }

    /// A copy with the part at `path` changed. Nothing changes if there is no such part.
    pub fn changing_at(&self, path: &[PathStep], change: &dyn Fn(&Value) -> Value) -> Value {
        let Some((first, rest)) = path.split_first() else { return change(self) };
        if self.step(first).is_none() {
            return self.clone();
        }
        self.map_children(&mut |step, child| {
            if step == *first { child.changing_at(rest, change) } else { child.clone() }
        })
    }

    /// Every part that carries one of `marks` itself.
    pub fn marked_paths(&self, marks: Marks) -> Vec<Path> {
        let mut found = Vec::new();
        self.collect_marked(marks, &mut Vec::new(), &mut found);
        found
    }

    fn collect_marked(&self, marks: Marks, path: &mut Path, found: &mut Vec<Path>) {
        if self.marks().has(marks) {
            found.push(path.clone());
        }
        if self.inner_marks().has(marks) {
            for (step, child) in self.children() {
                path.push(step);
                child.collect_marked(marks, path, found);
                path.pop();
            }
        }
    }

    /// This value with the marks of `other`, wherever both have the same part.
    pub fn marked_like(&self, other: &Value) -> Value {
        if other.inner_marks().is_empty() {
            return self.clone().marked(other.marks());
        }
        let marked = self.map_children(&mut |step, child| match other.step(&step) {
            Some(twin) => child.marked_like(twin),
            None => child.clone(),
        });
        marked.marked(other.marks())
    }
}
