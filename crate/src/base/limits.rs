//! How much the engine takes on. Past a limit it reports a diagnostic; below one it never hangs or traps.

use std::cell::Cell;

use super::{Code, Diagnostic, Message};
use crate::msg;

pub const FILE_BYTES: usize = 8 << 20;
pub const PROJECT_BYTES: usize = 32 << 20;
/// Resource and module instances in one plan.
pub const INSTANCES: usize = 50_000;
/// Entries in the `dependencies` of all the objects of one state.
pub const DEPENDENCIES: usize = 2_500_000;
/// Brackets, blocks, conditionals and templates inside one another, in source text.
pub const SYNTAX_DEPTH: usize = 64;
/// Binary operators on one path down an expression. hcl-rs allows no more than this, nor than the depth above.
pub const OPERATORS: usize = 128;
/// Collections inside one another, in a value or a type.
pub const VALUE_DEPTH: usize = 100;
pub const MODULE_DEPTH: usize = 32;
/// Module calls, counting each place in the tree.
pub const MODULE_CALLS: usize = 2_000;
pub const STRING_BYTES: usize = 4 << 20;
/// Elements at every depth of one value; see `Value::weight`.
pub const VALUE_WEIGHT: usize = 1_000_000;

/// Parts of the types of all the nulls, unknowns and empty collections in one value.
pub const TYPE_WEIGHT: usize = 4_000_000;
/// The decimal exponent of a number, up or down.
pub const EXPONENT: i64 = 10_000;
/// Expressions evaluated plus elements built, in one pass.
pub const STEPS: u64 = 10_000_000;
/// Each instance may filter a list of all the others, so the first few thousand bring steps of their own.
pub const STEPS_PER_INSTANCE: u64 = 20_000;
pub const INSTANCES_WITH_STEPS: usize = 2_500;

pub fn exceeded(detail: Message) -> Diagnostic {
    Diagnostic::error(Code::LimitReached, detail.then(msg!("This limit is the playground's own, not Terraform's.")))
}

/// The work that one pass may still do.
#[derive(Debug)]
pub struct Budget {
    left: Cell<u64>,
}

impl Default for Budget {
    fn default() -> Self {
        Budget { left: Cell::new(STEPS) }
    }
}

impl Budget {
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Diagnostic> {
        self.left.set(self.left.get().saturating_sub(steps as u64));
        if self.is_spent() { Err(out_of_steps()) } else { Ok(()) }
    }

    /// A budget that is spent stays so.
    pub fn add(&self, steps: u64) {
        if !self.is_spent() {
            self.left.set(self.left.get() + steps);
        }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Lends `steps` for work that comes after the pass, whatever the pass itself has left.
    pub fn lending<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        let left = self.left.replace(steps);
        let result = work();
        self.left.set(left);
        result
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}

#[cold]
fn out_of_steps() -> Diagnostic {
    exceeded(msg!(
        "Evaluating this takes more than {limit} steps. Use smaller collections or fewer nested loops.",
        limit = STEPS
    ))
}
