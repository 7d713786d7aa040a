//! What Terraform reads before it gets to the state, so that a mistake in the configuration stops even `state list`.

use super::arguments::Arguments;
use super::run::{Context, Step, Stop};
use crate::base::{Code, Diagnostics};
use crate::config::{Assignments, Root};
use crate::msg;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reads {
    /// The root module says where the state is.
    Root,
    /// Every module, with no values for the variables.
    Modules,
    /// Every module, with the values that can be read.
    Values,
    /// Also insists on every source of values, and on `required_version`.
    Everything,
}

/// Without the errors that only the playground has: these commands work whatever a block would do.
pub(super) fn mistakes(run: &Context, arguments: &Arguments, reads: Reads) -> Diagnostics {
    let (workspace, sources, inputs) = (&*run.workspace, &run.ran.sources, arguments.inputs(run));
    let (mut found, mut counted) = (Diagnostics::default(), Diagnostics::default());
    let assignments = match reads {
        Reads::Root | Reads::Modules => Assignments::default(),
        Reads::Values => Assignments::collect(&workspace.files, &inputs, sources, &mut Diagnostics::default()),
        Reads::Everything => Assignments::collect(&workspace.files, &inputs, sources, &mut found),
    };
    match reads {
        Reads::Root => drop(Root::read(&workspace.files, sources, &mut found)),
        _ => drop(workspace.load_with(&assignments, sources, &mut found)),
    }
    for remark in found {
        match remark.code {
            Some(Code::NotSimulated) if remark.is_error() => {}
            Some(Code::UnsupportedCoreVersion) if reads != Reads::Everything => {}
            Some(Code::NoValueForVariable) if reads == Reads::Modules => counted
                .push(remark.adding(msg!("This command reads no values, so a `const` variable needs a `default`."))),
            _ => counted.push(remark),
        }
    }
    counted
}

pub(super) fn check_configuration(run: &mut Context, arguments: &Arguments, reads: Reads) -> Step {
    let errors = mistakes(run, arguments, reads).into_iter().filter(|remark| remark.is_error());
    errors.for_each(|error| run.ran.diagnostics.push(error));
    run.stop_at_errors()
}

pub(super) fn open_state(run: &mut Context, arguments: &Arguments, reads: Reads) -> Step {
    check_configuration(run, arguments, reads)?;
    match reads {
        Reads::Everything => Ok(run.workspace.lock_state()?),
        _ => run.workspace.check_state().map_err(|problem| match problem.code {
            Some(_) => problem.into(),
            None => Stop::Complaint(problem.detail.clone()),
        }),
    }
}

pub(super) fn require_state(run: &mut Context, arguments: &Arguments, reads: Reads) -> Step {
    open_state(run, arguments, reads)?;
    match run.workspace.has_state() {
        true => Ok(()),
        false => Err(Stop::Complaint(msg!("There is no state yet. `terraform apply` creates it."))),
    }
}
