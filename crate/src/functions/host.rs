use std::cell::Cell;

use super::{CallError, Readings};
use crate::base::{Budget, Files, Phase, Sources};
use crate::value::Value;

/// All that a function may know beside its arguments. One host serves one pass.
pub struct Host {
    pub files: Files,
    pub sources: Sources,
    pub budget: Budget,
    /// Unix seconds.
    pub now: i64,
    pub seed: u64,
    pub phase: Phase,
    pub console: bool,
    pub cache: super::cache::Cache,
    pub readings: Readings,
    pub(super) memo: super::memo::Memo,
    pub(super) draws: Cell<u64>,
}

impl Host {
    pub fn new(files: Files, sources: Sources, now: i64, seed: u64, phase: Phase) -> Host {
        Host {
            files,
            sources,
            budget: Budget::default(),
            now,
            seed,
            phase,
            console: false,
            cache: Default::default(),
            readings: Default::default(),
            memo: Default::default(),
            draws: Cell::new(0),
        }
    }

    /// Lets functions read other files from now on.
    pub fn show_files(&mut self, files: &Files) {
        if !self.files.is_same(files) {
            (self.files, self.memo) = (files.clone(), Default::default());
        }
    }

    /// To be told what a function found in the files.
    pub fn found(&self, function: &str, arguments: &[Value], found: &Value) -> Result<(), CallError> {
        match self.phase {
            Phase::Apply => return self.readings.confirm(function, arguments, found),
            Phase::Plan => self.readings.note(function, arguments, found),
            Phase::Validate => {}
        }
        Ok(())
    }

    /// Whether functions that answer differently each time may answer. In a plan they are unknown.
    pub(super) fn allows_impure(&self) -> bool {
        self.console || self.phase == Phase::Apply
    }

    /// Sixteen bytes that differ at each call and follow from the seed.
    pub(super) fn draw(&self) -> [u8; 16] {
        use md5::Digest;
        let count = self.draws.replace(self.draws.get() + 1);
        md5::Md5::new().chain_update(self.seed.to_le_bytes()).chain_update(count.to_le_bytes()).finalize().into()
    }
}
