//! How real Terraform reaches the same state. A simulated state is of no use to it, since its ids are made up.

use serde::Serialize;
use tsify::Tsify;

use super::{Screen, shape};
use crate::address::{InstanceAddress, Mode};
use crate::base::Files;
use crate::command::Invocation;
use crate::state::State;
use crate::view::{Base, Baseline, Run};
use crate::workspace::Workspace;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reproduction {
    /// Whether the baseline is applied first.
    pub applies: bool,
    /// The arguments of the `terraform` commands that follow that.
    pub edits: Vec<Vec<String>>,
    /// Files that the apply writes, and that have been deleted since.
    pub removed: Vec<String>,
    /// Whether those steps, tried here, lead to the plan on the screen.
    pub is_exact: bool,
}

impl Reproduction {
    pub(super) fn of(screen: &Screen) -> Reproduction {
        let Screen { baseline, base, run } = screen;
        let gives_plan =
            |state: &State, written: &Files| shape(&Run::new(run.project.clone(), state, written)) == shape(run);
        let is_empty = managed(&base.state).next().is_none() && base.state.outputs.is_empty();
        let Some(baseline) = baseline.as_ref().filter(|_| !is_empty) else {
            return Reproduction { is_exact: true, ..Reproduction::default() };
        };
        if baseline.snapshot.is_none() {
            return Reproduction { applies: true, is_exact: true, ..Reproduction::default() };
        }
        let Base { state, mut written, warning, .. } = Base::new(Baseline { snapshot: None, ..baseline.clone() });
        let edits = edits(&state, &base.state);
        let gone = written.iter().map(|(path, _)| path).filter(|path| base.written.content(path).is_none());
        let removed: Vec<String> = gone.filter(|path| !path.starts_with("..")).map(String::from).collect();
        removed.iter().for_each(|path| written.remove(path));

        let mut workspace = Workspace::new(baseline.files.for_run(baseline.options.working()), state);
        let all_ran = edits.iter().all(|edit| workspace.run(edit, &Invocation::default()).exit_code == 0);
        let is_exact = warning.is_none() && all_ran && gives_plan(&workspace.state, &written);
        Reproduction { applies: true, edits, removed, is_exact }
    }
}

fn managed(state: &State) -> impl Iterator<Item = &InstanceAddress> {
    state.objects.keys().filter(|address| address.resource().mode == Mode::Managed)
}

/// The commands that turn the state `from` into one like `to`.
fn edits(from: &State, to: &State) -> Vec<Vec<String>> {
    let mut gone: Vec<&InstanceAddress> = managed(from).filter(|address| !to.objects.contains_key(address)).collect();
    let mut moves = Vec::new();
    for new in managed(to).filter(|address| !from.objects.contains_key(address)) {
        let likeness = |old: &InstanceAddress| {
            let pairs = from.objects[old].value.children().zip(to.objects[new].value.children());
            pairs.filter(|((_, before), (_, after))| before == after).count()
        };
        let candidates = (0..gone.len()).rev().filter(|at| gone[*at].resource().kind == new.resource().kind);
        if let Some(at) = candidates.max_by_key(|at| likeness(gone[*at])) {
            moves.push(vec!["state".into(), "mv".into(), gone.remove(at).to_string(), new.to_string()]);
        }
    }
    let removal = ["state".into(), "rm".into()].into_iter().chain(gone.iter().map(ToString::to_string));
    let tainted = managed(to).filter(|address| to.objects[*address].tainted);
    let taints = tainted.map(|address| vec!["taint".into(), address.to_string()]);
    (!gone.is_empty()).then(|| removal.collect()).into_iter().chain(moves).chain(taints).collect()
}
