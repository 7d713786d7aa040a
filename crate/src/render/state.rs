//! Stored objects as `terraform show` and `terraform state show` print them.

use std::collections::BTreeMap;

use super::diff::{compare_objects, compare_typed};
use super::print::Position;
use super::writer::Writer;
use crate::address::{InstanceAddress, ModuleInstance};
use crate::state::{Object, State};
use crate::value::Marks;

pub fn object_text(address: &InstanceAddress, object: &Object) -> String {
    let mut out = Writer::unsigned();
    write_object(&mut out, address, object, "");
    out.into_text()
}

pub fn state_text(state: &State) -> String {
    if state.objects.is_empty() && state.outputs.is_empty() {
        return if state.serial == 0 {
            "No state.\n"
        } else {
            "The state file is empty. No resources are represented.\n"
        }
        .into();
    }
    let mut out = Writer::unsigned();
    write_module(&mut out, &ModuleTree::of(state.objects.iter()), true);
    out.put(if state.outputs.is_empty() { "" } else { "\n\nOutputs:\n\n" });
    for (name, output) in &state.outputs {
        let value = output.value.clone().marked(if output.sensitive { Marks::SENSITIVE } else { Marks::NONE });
        out.key(name, true, 0);
        out.diff(&compare_typed(&value, &value, &value.ty()), Position::default().in_full());
        out.put("\n");
    }
    out.note_if_full();
    out.into_text()
}

fn write_module(out: &mut Writer, module: &ModuleTree<&Object>, mut is_first: bool) {
    out.put(if is_first || module.objects.is_empty() { "" } else { "\n" });
    for (address, object) in &module.objects {
        if out.is_full() {
            return;
        }
        out.put(if std::mem::take(&mut is_first) { "" } else { "\n" });
        write_object(out, address, object, "");
        for old in &object.deposed {
            out.put("\n");
            write_object(out, address, &old.object, &format!(" (deposed object {})", old.key));
        }
    }
    module.children.values().for_each(|child| write_module(out, child, is_first));
}

fn write_object(out: &mut Writer, address: &InstanceAddress, object: &Object, note: &str) {
    out.show(&format_args!("# {address}:{}\n", if object.tainted && note.is_empty() { " (tainted)" } else { note }));
    out.block_header(address.resource());
    out.diff(&compare_objects(&object.value, &object.value, &object.schema, &[]), Position::default().in_full());
    out.put("\n");
}

/// Objects grouped as `show` lists them: a module's own, then its children by the text of their addresses.
pub(super) struct ModuleTree<'a, T> {
    pub objects: Vec<(&'a InstanceAddress, T)>,
    pub children: BTreeMap<String, ModuleTree<'a, T>>,
}

impl<'a, T> ModuleTree<'a, T> {
    pub fn of(objects: impl Iterator<Item = (&'a InstanceAddress, T)>) -> Self {
        let empty = || ModuleTree { objects: Vec::new(), children: BTreeMap::new() };
        let mut root = empty();
        for (address, object) in objects {
            let steps = &address.module().0;
            let module = (1..=steps.len()).fold(&mut root, |parent, depth| {
                parent.children.entry(ModuleInstance(steps[..depth].into()).to_string()).or_insert_with(empty)
            });
            module.objects.push((address, object));
        }
        root
    }
}
