//! Terraform ignores a `moved` block whose `from` matches nothing, so a typo there destroys an object in silence.

use std::collections::BTreeSet;

use super::rename::renames;
use crate::address::{Endpoint, InstanceAddress, Key, ModuleInstance};
use crate::base::Diagnostic;
use crate::engine::Evaluation;
use crate::msg;
use crate::plan::{Action, Plan};
use crate::syntax::parse_file;

/// Warnings of the playground's own. A block that has done its work, or has none to do, gets none.
pub fn unmatched_moves(evaluation: &Evaluation, plan: &Plan) -> Vec<Diagnostic> {
    if plan.prior.objects.is_empty() || evaluation.modules().iter().all(|site| site.module().moved.is_empty()) {
        return Vec::new();
    }
    // Every address that names something stored, before or after the moves; and the same for what is created.
    let (mut stored, mut created) = (BTreeSet::new(), BTreeSet::new());
    for change in &plan.changes {
        let names = if change.action == Action::Create { &mut created } else { &mut stored };
        change.previous_address.iter().chain([&change.address]).for_each(|address| add_names(address, names));
    }
    let (mut warnings, mut guesses) = (Vec::<Diagnostic>::new(), None);
    for site in evaluation.modules() {
        let absolute = |endpoint: &Endpoint| format!("{}{endpoint}", site.address.prefix());
        let is_new = !site.address.is_root() && !stored.contains(&site.address.to_string());
        for moved in site.module().moved.iter().filter(|_| !is_new) {
            let (from, to) = (absolute(&moved.from), absolute(&moved.to));
            if stored.contains(&from)
                || stored.contains(&to)
                || !created.contains(&to)
                || warnings.iter().any(|each| each.span == Some(moved.span))
            {
                continue;
            }
            let detail = msg!(
                "Nothing in the state is at `{from}`, so Terraform ignores this block without a word, and creates `{to}` anew.",
                from,
                to
            );
            let mut warning = Diagnostic::warning("Moved block matches nothing", detail).at(moved.span);
            let guess = guesses.get_or_insert_with(|| renames(plan)).iter().find(|rename| rename.to.to_string() == to);
            if let Some(name) =
                guess.and_then(|rename| rename.from.to_string().strip_prefix(&site.address.prefix()).map(String::from))
            {
                warning = warning.adding(msg!("Did you mean `{name}`?", name));
                let body =
                    parse_file(&evaluation.config().sources.file(moved.span.file)).ok().filter(|body| !body.is_json);
                let block = body.iter().flat_map(|body| &body.blocks).find(|block| block.header == moved.span);
                if let Some(from) = block.and_then(|block| block.body.attribute("from")) {
                    warning = warning.with_replacement(from.value.span, &name);
                }
            }
            warnings.push(warning);
        }
    }
    warnings
}

fn add_names(address: &InstanceAddress, names: &mut BTreeSet<String>) {
    let mut module = ModuleInstance::default();
    for step in address.module().0.iter() {
        names.insert(module.child(step.name.clone(), Key::None).to_string());
        module = module.child(step.name.clone(), step.key.clone());
        names.insert(module.to_string());
    }
    names.extend([address.block.to_string(), address.to_string()]);
}
