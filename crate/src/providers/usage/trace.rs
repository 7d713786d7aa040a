//! Where, inside the value of an expression, parts of resources are.

use super::parts::{Need, UsageId, Usages};
use crate::base::Str;

/// Beyond these, a trace is dropped rather than followed.
const MOST_TRACES: usize = 64;
const MOST_WRAPPERS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
struct Trace {
    part: UsageId,
    /// The collections around the part, outermost last, each with the part's key if that is known.
    wrappers: Vec<Option<Str>>,
}

#[derive(Clone, Debug, Default)]
pub struct Traces(Vec<Trace>);

impl Traces {
    pub fn of(part: UsageId) -> Traces {
        Traces(vec![Trace { part, wrappers: Vec::new() }])
    }

    /// Whatever either may hold.
    pub fn or(mut self, other: Traces) -> Traces {
        for trace in other.0 {
            if self.0.len() < MOST_TRACES && !self.0.contains(&trace) {
                self.0.push(trace);
            }
        }
        self
    }

    pub fn wrapped(self, key: Option<&Str>) -> Traces {
        self.each(&mut |trace| (trace.wrappers.len() < MOST_WRAPPERS).then(|| trace.wrappers.push(key.cloned())))
    }

    pub fn field(self, name: &Str, usages: &mut Usages) -> Traces {
        self.each(&mut |trace| match trace.wrappers.pop() {
            Some(key) => key.is_none_or(|key| key == *name).then_some(()),
            None => usages.read_field(trace.part, name).map(|field| trace.part = field),
        })
    }

    /// Any element, of which there must be one at `index`.
    pub fn element(self, index: usize, usages: &mut Usages) -> Traces {
        self.each(&mut |trace| match trace.wrappers.pop() {
            Some(_) => Some(()),
            None => usages.read_element(trace.part, index).map(|element| trace.part = element),
        })
    }

    /// What the text gives when it is decoded.
    pub fn decoded(self, encoding: Need, usages: &mut Usages) -> Traces {
        self.each(&mut |trace| {
            trace.part = trace.wrappers.is_empty().then(|| usages.read_decoded(trace.part, encoding))??;
            Some(())
        })
    }

    /// The lists inside lists become one.
    pub fn flattened(self) -> Traces {
        self.each(&mut |trace| {
            while trace.wrappers.ends_with(&[None, None]) {
                trace.wrappers.pop();
            }
            Some(())
        })
    }

    pub fn require(&self, need: Need, usages: &mut Usages) {
        self.0.iter().filter(|trace| trace.wrappers.is_empty()).for_each(|trace| usages.require(trace.part, need));
    }

    fn each(mut self, change: &mut dyn FnMut(&mut Trace) -> Option<()>) -> Traces {
        self.0.retain_mut(|trace| change(trace).is_some());
        self
    }
}
