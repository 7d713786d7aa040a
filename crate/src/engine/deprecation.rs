//! A deprecated output or attribute warns where its value is first put to use, and only there.

use super::Site;
use crate::address::{Subject, references};
use crate::base::{Diagnostic, Diagnostics, Message, Span};
use crate::graph::named_output;
use crate::msg;
use crate::syntax::Expr;
use crate::value::{Marks, Value};

/// For a use that takes in the whole value.
pub(super) fn consume(site: Site, expr: &Expr, value: Value, diagnostics: &mut Diagnostics) -> Value {
    if !value.deep_marks().has(Marks::DEPRECATED) {
        return value;
    }
    diagnostics.push(warning(expr.span, reason(site, expr)));
    value.without_marks(Marks::DEPRECATED)
}

/// For a use that only hands the value on: a deprecated part warns later, when it is picked out.
pub(super) fn pass_on(site: Site, expr: &Expr, value: Value, diagnostics: &mut Diagnostics) -> Value {
    if value.marks().has(Marks::DEPRECATED) { consume(site, expr, value, diagnostics) } else { value }
}

pub(super) fn warning(span: Span, reason: Option<Message>) -> Diagnostic {
    let detail = msg!("This uses a module's output, or a resource's attribute, that is marked as deprecated.");
    let warning = Diagnostic::warning("Deprecated value used", detail).at(span);
    reason.into_iter().fold(warning, Diagnostic::adding)
}

fn reason(site: Site, expr: &Expr) -> Option<Message> {
    references(expr, &[]).iter().flatten().find_map(|reference| {
        let Subject::Module(call) = &reference.subject else { return None };
        let child = &site.evaluation.graph().places[site.module.place().child(call)?];
        child.module.outputs[child.output(named_output(reference)?.0)?].deprecated.as_deref().map(Message::verbatim)
    })
}
