//! Checking the references in a block's body. Those in a `dynamic` block count only once it generates a block.

use std::cell::RefCell;

use super::Shared;
use crate::address::references;
use crate::base::{Diagnostics, Span};
use crate::engine::Site;
use crate::engine::references::Offers;
use crate::engine::walk::Walk;
use crate::eval::Seen;
use crate::schema::{Role, body_expressions, decode};

/// An argument of a generated block, and what is wrong with its references.
pub(super) type Flaw = (Span, Diagnostics);

impl Walk<'_> {
    /// Says whether all are sound.
    pub(super) fn check_written(&mut self, site: Site, shared: &Shared) -> bool {
        let (mut found, mut repeaters) = (Vec::new(), Vec::new());
        body_expressions(&shared.block.body, &shared.kind.schema().block, &mut |expr, role, iterators| {
            if role != Role::Generated {
                found.extend(references(expr, iterators));
            }
            if role == Role::Repeater && iterators.is_empty() {
                repeaters.push(expr);
            }
        });
        let offers = Offers::inside(&shared.block.repetition);
        let is_sound = site.check(&found, offers, &mut self.diagnostics);
        if !is_sound {
            site.report_missing_names(&repeaters, offers, &mut self.diagnostics);
        }
        is_sound
    }

    /// Says whether all are sound in the blocks that this instance generates.
    pub(super) fn check_generated(&mut self, site: Site, shared: &Shared) -> bool {
        let errors = self.diagnostics.errors();
        let flaws = shared.flaws.get_or_init(|| flaws(site, shared));
        if flaws.is_empty() {
            return true;
        }
        let reached = RefCell::new(Vec::new());
        let watcher = |seen: &Seen| reached.borrow_mut().extend(flaws.iter().position(|(span, _)| *span == seen.span));
        let evaluator = &mut site.evaluator().watched_by(&watcher);
        decode(&shared.block.body, &shared.kind.schema().block, evaluator, &mut Diagnostics::default());
        for (_, (_, problems)) in flaws.iter().enumerate().filter(|(at, _)| reached.borrow().contains(at)) {
            self.diagnostics.append(problems.clone());
        }
        self.diagnostics.errors() == errors
    }
}

fn flaws(site: Site, shared: &Shared) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    body_expressions(&shared.block.body, &shared.kind.schema().block, &mut |expr, role, iterators| {
        let (offers, mut problems) = (Offers::inside(&shared.block.repetition), Diagnostics::default());
        if role == Role::Generated && !site.check(&references(expr, iterators), offers, &mut problems) {
            flaws.push((expr.span, problems));
        }
    });
    flaws
}
