//! What a plan is: data only.

mod progress;

use std::rc::Rc;

pub use progress::{Progress, Report, shown_id};

use crate::address::{InstanceAddress, Key, ModuleInstance};
use crate::base::{Files, Span, Str};
use crate::config::Event;
use crate::functions::Readings;
use crate::schema::Schema;
use crate::state::{Deposed, Object, State};
use crate::value::{Path, Type, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlanMode {
    #[default]
    Normal,
    Destroy,
    RefreshOnly,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub mode: PlanMode,
    /// In address order, unchanged instances included. A data source that was read while planning is in `prior` instead.
    pub changes: Vec<Change>,
    /// The root module's, by name, unchanged ones included.
    pub outputs: Vec<OutputChange>,
    /// What refreshing found changed or gone.
    pub drift: Vec<Change>,
    /// The drifted objects that the changes refer to, each with the attribute used, or none if it is used whole.
    pub relevant: Vec<(InstanceAddress, Option<Str>)>,
    /// The root variables as they were given, before conversion. Of an ephemeral one, only the default.
    pub variables: Vec<(Str, Value)>,
    /// The state after moves and refreshing: what the changes start from.
    pub prior: State,
    /// The data sources whose results in `prior` come from no real provider.
    pub made_up: Vec<InstanceAddress>,
    /// In the order in which each change invokes them.
    pub invocations: Vec<ActionInvocation>,
    pub verdicts: Vec<Verdict>,
    pub readings: Readings,
    /// Planning stopped at an error, so the changes are only some.
    /// The archives that data sources wrote while planning. Apply does not read those again, and needs their files.
    pub written: Files,
    pub errored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NoOp,
    Create,
    Read,
    Update,
    DeleteThenCreate,
    CreateThenDelete,
    Delete,
    Forget,
}

impl Action {
    pub fn is_replace(self) -> bool {
        matches!(self, Action::DeleteThenCreate | Action::CreateThenDelete)
    }

    pub fn creates(self) -> bool {
        self == Action::Create || self.is_replace()
    }

    pub fn writes(self) -> bool {
        self == Action::Update || self.creates()
    }

    pub fn destroys(self) -> bool {
        self == Action::Delete || self.is_replace()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    ReplaceBecauseTainted,
    ReplaceBecauseCannotUpdate,
    ReplaceByRequest,
    ReplaceByTriggers,
    DeleteBecauseNoResourceConfig,
    DeleteBecauseWrongRepetition,
    DeleteBecauseCountIndex,
    DeleteBecauseEachKey,
    DeleteBecauseNoModule,
    DeleteBecauseNoMoveTarget,
    ReadBecauseConfigUnknown,
    ReadBecauseDependencyPending,
    ReadBecauseCheckNested,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub address: InstanceAddress,
    /// Where the object was before a move.
    pub previous_address: Option<InstanceAddress>,
    pub action: Action,
    pub reason: Option<Reason>,
    /// Objects whose sensitive parts are marked; null where there is none.
    pub before: Value,
    pub after: Value,
    /// What the provider says forces the replacement.
    pub replace_paths: Vec<Path>,
    /// An update to an inferred type: the real provider might replace the object instead.
    pub may_replace: bool,
    pub schema: Rc<Schema>,
    /// Earlier objects of this address, which are destroyed whatever happens to the current one.
    pub deposed: Vec<Deposed>,
    pub importing: Option<Importing>,
}

#[derive(Clone, Debug)]
pub struct Importing {
    pub id: Str,
    /// Whether the object has no block yet, and `-generate-config-out` writes one.
    pub generates_config: bool,
}

#[derive(Clone, Debug)]
pub struct ActionInvocation {
    pub trigger: InstanceAddress,
    pub event: Event,
    pub action: InstanceAddress,
    pub config: Value,
    pub schema: Rc<Schema>,
}

/// How one validation, condition or assertion came out for one instance.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub rule: Span,
    pub module: ModuleInstance,
    pub key: Key,
    /// None while it is not known.
    pub holds: Option<bool>,
    pub message: Option<Str>,
}

impl Change {
    /// For an address that has deposed objects, and neither has nor gets a current one.
    pub fn only_deposed(address: &InstanceAddress, first: &Object) -> Change {
        Change { action: Action::NoOp, before: Value::null(Type::Dynamic), ..Change::deletion(address, first, None) }
    }

    pub fn is_only_deposed(&self) -> bool {
        self.action == Action::NoOp && self.after.is_null()
    }

    /// The change that destroys one of `deposed`.
    pub fn of_deposed(&self, old: &Deposed) -> Change {
        Change::deletion(&self.address, &old.object, None)
    }

    pub fn deletion(address: &InstanceAddress, object: &Object, reason: Option<Reason>) -> Change {
        Change {
            address: address.clone(),
            previous_address: None,
            action: Action::Delete,
            reason,
            before: object.value.clone(),
            after: Value::null(Type::Dynamic),
            replace_paths: Vec::new(),
            may_replace: false,
            schema: object.schema.clone(),
            deposed: object.deposed.clone(),
            importing: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct OutputChange {
    pub name: Str,
    pub action: Action,
    /// Without marks; null where there is none.
    pub before: Value,
    pub after: Value,
    /// Whether it is sensitive before or after.
    pub sensitive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub add: usize,
    pub change: usize,
    pub destroy: usize,
    pub import: usize,
    pub invoke: usize,
}

impl Counts {
    pub fn count(&mut self, action: Action) {
        self.add += usize::from(action.creates());
        self.change += usize::from(action == Action::Update);
        self.destroy += usize::from(action.destroys());
    }
}

impl Plan {
    pub fn counts(&self) -> Counts {
        let mut counts = Counts { invoke: self.invocations.len(), ..Counts::default() };
        for change in &self.changes {
            counts.count(change.action);
            counts.destroy += change.deposed.len();
            counts.import += usize::from(change.importing.is_some());
        }
        counts
    }

    pub fn change(&self, address: &InstanceAddress) -> Option<&Change> {
        self.changes.binary_search_by(|change| change.address.cmp(address)).ok().map(|at| &self.changes[at])
    }

    /// Whether applying it would do anything; a move or an import alone counts.
    pub fn has_changes(&self) -> bool {
        let does_something = |change: &Change| {
            change.action != Action::NoOp
                || change.previous_address.is_some()
                || !change.deposed.is_empty()
                || change.importing.is_some()
        };
        self.changes.iter().any(does_something) || self.outputs.iter().any(|output| output.action != Action::NoOp)
    }
}
