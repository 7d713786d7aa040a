//! Where two objects of one schema differ, and which differences force replacement.

use crate::schema::{BlockSchema, NestedBlock, Nesting};
use crate::value::{Path, PathStep, Type, Value, convert};

pub struct Difference {
    pub path: Path,
    pub forces_replacement: bool,
}

/// With `blocks_force_all`, a block that forces replacement does so for any change inside it, not only by coming or going.
pub fn differences(schema: &BlockSchema, prior: &Value, planned: &Value, blocks_force_all: bool) -> Vec<Difference> {
    let mut walk = Walk { path: Vec::new(), found: Vec::new(), blocks_force_all };
    walk.object(schema, [Some(prior), Some(planned)], false);
    walk.found
}

struct Walk {
    path: Path,
    found: Vec<Difference>,
    blocks_force_all: bool,
}

impl Walk {
    fn note(&mut self, forces_replacement: bool) {
        self.found.push(Difference { path: self.path.clone(), forces_replacement });
    }

    fn object(&mut self, schema: &BlockSchema, objects: [Option<&Value>; 2], all_force: bool) {
        if objects[0] == objects[1] {
            return;
        }
        let parts = |name: &str| objects.map(|object| object?.get(name).filter(|part| !part.is_null()));
        for attribute in &schema.attributes {
            let [prior, planned] = parts(&attribute.name);
            if prior != planned {
                self.path.push(PathStep::Key(attribute.name.clone()));
                self.note(all_force || attribute.forces_replacement);
                self.path.pop();
            }
        }
        for nested in &schema.blocks {
            let blocks = parts(&nested.name);
            if blocks[0] != blocks[1] {
                self.path.push(PathStep::Key(nested.name.clone()));
                self.blocks(nested, blocks, all_force || (self.blocks_force_all && nested.forces_replacement));
                self.path.pop();
            }
        }
    }

    fn blocks(&mut self, nested: &NestedBlock, blocks: [Option<&Value>; 2], all_force: bool) {
        let forces = all_force || nested.forces_replacement;
        let (Nesting::List | Nesting::Map, [Some(prior), Some(planned)]) = (nested.nesting, blocks) else {
            return match nested.nesting {
                Nesting::Single => self.object(&nested.block, blocks, all_force),
                _ => self.note(forces),
            };
        };
        let added = planned.children().filter(|(step, _)| prior.step(step).is_none());
        let steps = prior.children().chain(added).map(|(step, _)| step).collect::<Vec<_>>();
        if Some(steps.len()) != prior.size() || Some(steps.len()) != planned.size() {
            self.note(forces);
        }
        for step in steps {
            let objects = [prior.step(&step), planned.step(&step)];
            self.path.push(step);
            self.object(&nested.block, objects, all_force);
            self.path.pop();
        }
    }
}

/// Whether two values would be equal once converted to one type: `["1"]` and `tolist([1])`.
pub fn is_alike(a: &Value, b: &Value) -> bool {
    if a == b || (a.is_null() && b.is_null()) {
        return true;
    }
    if let Some(size) = a.size() {
        let has_twin = |(step, child): (PathStep, &Value)| match (&step, b.items()) {
            (PathStep::Index(index), Some(items)) => is_alike(child, &items[*index]),
            _ => b.step(&step).is_some_and(|twin| is_alike(child, twin)),
        };
        return b.size() == Some(size) && a.children().all(has_twin);
    }
    let text = |value| convert(value, &Type::String).ok().filter(Value::is_known);
    text(a).is_some_and(|a| Some(a) == text(b))
}

/// Whether two lists have the same items, as when a real provider has stored one as a set.
pub fn is_reordered(a: &Value, b: &Value) -> bool {
    let covers = |all: &[Value], some: &[Value]| some.iter().all(|item| all.iter().any(|twin| is_alike(item, twin)));
    a.items().zip(b.items()).is_some_and(|(a, b)| covers(a, b) && covers(b, a))
}
