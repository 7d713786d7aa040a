//! A state that the user brings along.

use serde::Serialize;
use tsify::Tsify;

use super::{Baseline, Run, Session, Snapshot};
use crate::address::Mode;
use crate::base::{Files, Message};
use crate::config::BLACK_BOX;
use crate::msg;
use crate::plan::Action;
use crate::providers::known_type;
use crate::state::{Object, State, state_text_of};
use crate::workspace::read_state;

#[derive(Default, Serialize, Tsify)]
pub struct ImportedState {
    pub baseline: Option<Baseline>,
    /// Why there is none.
    pub problem: Option<Message>,
    pub objects: usize,
}

impl Session {
    /// Takes a state file, or what `terraform show -json` prints. Changes nothing here.
    pub fn import_state(&self, text: &str) -> ImportedState {
        let text = state_text_of(text, &|resource| Some(known_type(resource)?.schema().clone()));
        let read = text.and_then(|text| Ok((read_state(&text).map_err(|error| error.detail.clone())?, text)));
        match read {
            Err(problem) => ImportedState { problem: Some(problem), ..ImportedState::default() },
            Ok((state, _)) if state.objects.is_empty() && state.outputs.is_empty() => {
                let problem = msg!(
                    "This state is empty. With a remote backend, save the real one with `terraform state pull > pulled.tfstate`."
                );
                ImportedState { problem: Some(problem), ..ImportedState::default() }
            }
            Ok((state, text)) => {
                let super::Project { files, options } = self.latest().project.clone();
                ImportedState {
                    baseline: Some(Baseline {
                        files,
                        options,
                        snapshot: Some(Snapshot { state: text, written: Files::default() }),
                    }),
                    problem: None,
                    objects: state.objects.keys().filter(|address| address.resource().mode == Mode::Managed).count(),
                }
            }
        }
    }
}

/// A real state holds an absent module's objects, and not the black box that stands for them. This adds those boxes.
pub(super) fn with_black_boxes(state: &State, run: &Run) -> Option<State> {
    let (mut adopted, evaluation) = (None, run.evaluation()?);
    for change in run
        .plan()?
        .changes
        .iter()
        .filter(|change| change.action == Action::Create && *change.address.resource().name == *BLACK_BOX)
    {
        let module = change.address.module();
        let inside = state.objects.iter().find(|(address, _)| address.module().0.starts_with(&module.0));
        let is_absent = evaluation.module_at(module).is_some_and(|instance| instance.module().absent.is_some());
        let Some((_, neighbour)) = inside.filter(|_| is_absent) else { continue };
        let provider = crate::state::ProviderAddress { source: change.schema.provider.clone(), ..Default::default() };
        let object = Object {
            value: change.after.unknown_as_null(),
            schema: change.schema.clone(),
            provider: provider.into(),
            tainted: false,
            deposed: Vec::new(),
            as_read: None,
            ..neighbour.clone()
        };
        adopted.get_or_insert_with(|| state.clone()).objects.insert(change.address.clone(), object);
    }
    adopted
}
