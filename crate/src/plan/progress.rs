//! What an apply reports as it goes.

use super::Action;
use crate::address::InstanceAddress;
use crate::base::Str;
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Report {
    pub address: InstanceAddress,
    pub progress: Progress,
}

/// A replacement is reported as a `Delete` and a `Create`. Each step comes with the object's id, if it can be shown.
#[derive(Clone, Debug)]
pub enum Progress {
    Started(Action, Option<Str>),
    Completed(Action, Option<Str>),
    Imported(Str),
    /// What a provisioner of this kind would do, line by line.
    Provisioned(Str, Vec<String>),
    /// The action at the address would run for a change of this instance.
    Invoked(InstanceAddress),
}

pub fn shown_id(object: &Value) -> Option<Str> {
    object.get("id").filter(|id| !id.is_sensitive())?.as_str().cloned()
}
