//! `import`.

use super::arguments::{Arguments, instance_address};
use super::opening::{Reads, open_state};
use super::plan::inputs_or_answers;
use super::run::{Context, Step, Stop};
use crate::address::{InstanceAddress, Mode};
use crate::base::Diagnostic;
use crate::config::{Assignments, Config};
use crate::schema::Fidelity;
use crate::{engine, msg};

pub(super) fn import(run: &mut Context, arguments: &Arguments) -> Step {
    let (typed, id) = (&arguments.operands[0], &arguments.operands[1]);
    let source = run.ran.sources.add("<import-address>", typed.as_str().into());
    let address = instance_address(typed).map_err(|problem| problem.at(source.span(0..typed.len())))?;
    if address.resource().mode != Mode::Managed {
        let title = "A managed resource address is required. Importing into a data resource is not allowed.";
        return Err(Diagnostic::error(title, msg!("Only a `resource` block can take over an existing object.")).into());
    }
    open_state(run, arguments, Reads::Everything)?;
    let inputs = inputs_or_answers(run, arguments)?;
    let (workspace, sources, diagnostics) = (&*run.workspace, &run.ran.sources, &mut run.ran.diagnostics);
    let assignments = Assignments::collect(&workspace.files, &inputs, sources, diagnostics);
    let root = workspace.read_root(sources, diagnostics).ok_or(Stop::Failed)?;
    let values = assignments.settle(&root.config, diagnostics).ok_or(Stop::Failed)?;
    let config = root.load_calls(&values, crate::sample::black_boxes, diagnostics).ok_or(Stop::Failed)?;
    check_declared(&config, &address)?;
    if workspace.state.objects.contains_key(&address) {
        let detail = msg!(
            "The state already holds an object at `{address}`. To import another, first run `terraform state rm`.",
            address
        );
        return Err(Diagnostic::error("Resource already managed by Terraform", detail).into());
    }
    let outcome =
        engine::import(&config, &values, &workspace.state, &address, id.as_str().into(), run.invocation.world);
    diagnostics.append(outcome.diagnostics);
    let plan = outcome.plan.ok_or(Stop::Failed)?;
    run.workspace.state = engine::refreshed_state(&outcome.evaluation, &plan, &workspace.state);
    run.print(&format!("{address}: Importing from ID {}...\n\nImport successful!", crate::value::Quoted(id)));
    if plan.prior.objects.get(&address).is_some_and(|object| object.schema.fidelity != Fidelity::Exact) {
        run.print("\nNote: no cloud was asked. What is imported is made up to match its block.");
    }
    Ok(())
}

fn check_declared(config: &Config, address: &InstanceAddress) -> Step {
    let module =
        address.module().0.iter().try_fold(&config.root, |module, step| {
            Some(&module.calls.iter().find(|call| call.name == step.name)?.module)
        });
    let detail = || msg!("This module does not declare `{name}`.", name = address.module());
    let module = module.ok_or_else(|| Diagnostic::error("Import to non-existent module", detail()))?;
    let resource = address.resource();
    match module.resources.iter().any(|block| block.address == *resource) {
        true => Ok(()),
        false => Err(Stop::Complaint(msg!(
            "An import needs a block to import into. Add `resource \"{kind}\" \"{name}\" {}`, which may be empty for now.",
            kind = resource.kind,
            name = resource.name
        ))),
    }
}
