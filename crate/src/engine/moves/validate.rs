//! `moved` blocks are judged after the walk, because only then is it known which instances are declared.

use std::collections::BTreeMap;

use super::Moves;
use super::statement::Statement;
use crate::address::ModuleInstance;
use crate::base::{Diagnostic, Diagnostics, Message, Phase};
use crate::engine::{Evaluation, ModuleValues};
use crate::msg;

impl Moves {
    pub fn validate(&self, evaluation: &Evaluation) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        let [mut destinations, mut sources] = [(); 2].map(|()| BTreeMap::<(bool, String), String>::new());
        for statement in &self.statements {
            let mut refuse = |title: &str, detail: Message| {
                let mut error = Diagnostic::error(title, detail).at(statement.span);
                error.phase = Some(Phase::Plan);
                diagnostics.push(error);
            };
            for module in evaluation.modules_in(statement.place) {
                let [from, to] =
                    [&statement.from, &statement.to].map(|end| format!("{}{end}", module.address.prefix()));
                if from == to {
                    refuse(
                        "Redundant move statement",
                        msg!("`from` and `to` are the same, so this block does nothing. Remove it."),
                    );
                    break;
                }
                if is_declared(evaluation, module, statement) {
                    refuse(
                        "Moved object still exists",
                        msg!(
                            "The configuration still declares `{from}`, so nothing can move away from it. Positions can't be reshuffled under one name: convert the block to `for_each`, rename it, or use `terraform state mv`.",
                            from
                        ),
                    );
                }
                let other = destinations.entry((statement.is_whole, from.clone())).or_insert_with(|| to.clone());
                if *other != to {
                    refuse(
                        "Ambiguous move statements",
                        msg!(
                            "`{from}` can't move both to `{other}` and to `{to}`. Keep one of the two blocks.",
                            from,
                            to,
                            other
                        ),
                    );
                }
                let other = sources.entry((statement.is_whole, to.clone())).or_insert_with(|| from.clone());
                if *other != from {
                    refuse(
                        "Ambiguous move statements",
                        msg!(
                            "`{other}` and `{from}` can't both move to `{to}`. Give each a destination of its own.",
                            from,
                            to,
                            other
                        ),
                    );
                }
            }
        }
        if self.order.is_none() && !diagnostics.has_errors() {
            let detail = msg!(
                "These `moved` blocks lead in a circle, so no object would have a last address. Remove the oldest of them."
            );
            diagnostics.push(Diagnostic::error("Cyclic dependency in move statements", detail));
        }
        diagnostics
    }
}

fn is_declared(evaluation: &Evaluation, module: &ModuleValues, statement: &Statement) -> bool {
    let steps = [&module.address.0[..], &statement.from.module.0].concat();
    let module_at = |steps: &[_]| evaluation.module_at(&ModuleInstance(steps.into()));
    match (&statement.from.resource, statement.is_whole, steps.split_last()) {
        (Some((resource, _)), true, _) => module_at(&steps).is_some_and(|module| module.expansion(resource).is_some()),
        (Some((resource, key)), false, _) => {
            module_at(&steps).is_some_and(|module| module.instance(resource, key).is_some())
        }
        (None, true, Some((call, above))) => {
            module_at(above).is_some_and(|module| evaluation.called(module, &call.name).is_some())
        }
        (None, ..) => module_at(&steps).is_some(),
    }
}
