//! Things that Terraform accepts in silence and that people rarely mean.

mod conversions;
mod shapes;

use super::replay::{asking, modules};
use crate::base::{Message, Span};
use crate::config::RootValues;
use crate::engine::Evaluation;
use crate::msg;

pub(super) use conversions::null_beats_default;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrapKind {
    NumberBecameString,
    NullBeatDefault,
    AttributeDropped,
    SplatOnForEach,
    ConditionalIndex,
    CountOverNames,
    SensitiveLocal,
}

impl TrapKind {
    pub fn title(self) -> Message {
        match self {
            TrapKind::NumberBecameString => msg!("A conditional turned a number into a string"),
            TrapKind::NullBeatDefault => msg!("`null` beat a default"),
            TrapKind::AttributeDropped => msg!("A type dropped an attribute"),
            TrapKind::SplatOnForEach => msg!("`[*]` on a block with `for_each`"),
            TrapKind::ConditionalIndex => msg!("`[0]` on a block that may be absent"),
            TrapKind::CountOverNames => msg!("`count` over a list of named things"),
            TrapKind::SensitiveLocal => msg!("`sensitive = true` inside `locals`"),
        }
    }
}

pub struct Trap {
    pub kind: TrapKind,
    pub span: Span,
    pub detail: Message,
}

/// In source order, and once for each place however many instances fall into it.
pub fn traps(evaluation: &Evaluation, given: &RootValues) -> Vec<Trap> {
    let mut found = Vec::new();
    asking(evaluation, || {
        for (module, instances) in modules(evaluation) {
            shapes::look(evaluation, module, &instances, &mut found);
            conversions::in_variables(evaluation, module, &instances, given, &mut found);
            conversions::in_outputs(evaluation, module, &instances, &mut found);
        }
        // Last, as it may use up the budget.
        for (module, instances) in modules(evaluation) {
            conversions::in_conditionals(evaluation, module, &instances, &mut found);
        }
    });
    found.sort_by_key(|a| (a.span, a.kind));
    found.dedup_by_key(|trap| (trap.span, trap.kind));
    found
}
