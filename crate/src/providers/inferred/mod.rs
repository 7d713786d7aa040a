//! Types that no catalogue has. Their schemas come from how the configuration uses them.

mod object;
mod shape;

use std::rc::Rc;

pub use object::Inferred;
pub use shape::{add_written, schema_as_written};

use super::drafts::Draft;
use super::usage::Use;
use crate::address::Mode;
use crate::base::{Diagnostic, Diagnostics};
use crate::config::ResourceBlock;
use crate::msg;
use crate::schema::{BlockSchema, Fidelity, Schema};
use crate::value::{PathStep, Type, Value};

pub fn infer(draft: &Draft, usage: Use, diagnostics: &mut Diagnostics) -> Inferred {
    let mut block = BlockSchema::default();
    for (module, written) in &draft.blocks {
        diagnostics.ok(add_written(&mut block, &written.body));
        for ignored in &written.lifecycle.ignore_changes {
            if let Some(PathStep::Key(name)) = ignored.path.first() {
                shape::attribute_named(&mut block, name);
            }
        }
        let declared = draft.returns.of(&module.path, &written.address.name);
        for (name, _) in declared.and_then(Value::entries).unwrap_or(&[]) {
            shape::attribute_named(&mut block, name);
        }
        if draft.mode == Mode::Data {
            placeholder_warning(written, declared, &usage).into_iter().for_each(|warning| diagnostics.push(warning));
        }
    }
    draft.stored.iter().for_each(|stored| shape::add_stored(&mut block, &stored.block));
    shape::add_read(&mut block, &usage);
    // The only attribute whose type is not left open.
    if let Some(id) = shape::attribute_named(&mut block, &"id".into()) {
        (id.computed, id.ty) = (true, Type::String);
    }
    draft.forcing.iter().flatten().for_each(|path| shape::add_forcing(&mut block, path));
    let schema = Schema { block: block.into(), fidelity: Fidelity::Inferred, provider: draft.provider(), version: 0 };
    Inferred {
        schema: Rc::new(schema),
        usage,
        is_data: draft.mode != Mode::Managed,
        is_declared: draft.forcing.is_some(),
        returns: draft.returns.clone(),
    }
}

/// A data source is read while planning, so made-up results would pass for real ones.
fn placeholder_warning(block: &ResourceBlock, declared: Option<&Value>, usage: &Use) -> Option<Diagnostic> {
    let is_declared = |name: &str| declared.is_some_and(|results| results.get(name).is_some());
    let (name, _) = usage.fields().find(|(name, _)| !is_declared(name) && block.body.attribute(name).is_none())?;
    let detail = msg!(
        "The playground can't read `{address}`, so `{name}` is a placeholder. To choose its value, add this comment inside the block: `# planground: returns = { {name} = ... }`.",
        address = block.address,
        name
    );
    Some(Diagnostic::warning("Data source not simulated", detail).at(block.span))
}
