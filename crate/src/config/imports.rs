//! `import` blocks.

use super::meta::provider_name;
use super::reader::Reader;
use crate::address::{Endpoint, InstanceAddress, Mode};
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::msg;
use crate::syntax::{Block, Expr, ExprKind, StepKind};
use crate::value::Value;

#[derive(Debug)]
pub struct Import {
    pub to: Expr,
    /// The address that `to` names, in which each computed key is 0.
    pub target: InstanceAddress,
    pub for_each: Option<Expr>,
    pub id: ImportId,
    pub provider: Option<(Str, Span)>,
}

#[derive(Debug)]
pub enum ImportId {
    Text(Expr),
    Identity(Expr),
}

impl Import {
    /// The address, if `to` has no computed key.
    pub fn fixed_address(&self) -> Option<InstanceAddress> {
        Endpoint::parse(&self.to).ok()?.instance()
    }

    /// All that it evaluates.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let steps = if let ExprKind::Traversal(_, steps) = &self.to.kind { &steps[..] } else { &[] };
        let keys = steps.iter().filter_map(|step| if let StepKind::Index(key) = &step.kind { Some(key) } else { None });
        let (ImportId::Text(id) | ImportId::Identity(id)) = &self.id;
        keys.chain(&self.for_each).chain([id])
    }
}

pub(super) fn read(block: Block, diagnostics: &mut Diagnostics) -> Option<Import> {
    let mut reader = Reader::new(block, diagnostics);
    let (span, to) = (reader.header, reader.require("to"));
    let [id, identity, for_each, provider] =
        ["id", "identity", "for_each", "provider"].map(|name| reader.take(name).map(|argument| argument.value));
    reader.finish();
    let provider = provider.and_then(|expr| Some((provider_name(expr.clone(), diagnostics)?, expr.span)));
    let target = to.as_ref().and_then(|to| target(to, diagnostics));
    let id = match (id, identity) {
        (Some(id), None) => ImportId::Text(id),
        (None, Some(identity)) => ImportId::Identity(identity),
        _ => {
            let detail = msg!("An `import` block says which object it means with exactly one of `id` and `identity`.");
            diagnostics.push(Diagnostic::error("Invalid import block", detail).at(span));
            return None;
        }
    };
    Some(Import { to: to?, target: target?, for_each, id, provider })
}

fn target(to: &Expr, diagnostics: &mut Diagnostics) -> Option<InstanceAddress> {
    let detail =
        || msg!("`to` is the address of one instance of a `resource` block, without quotes: `aws_instance.web[0]`.");
    let endpoint = diagnostics.ok(Endpoint::with_keys(to, &mut |_| Ok(Value::number(0_usize))));
    if endpoint.as_ref().is_some_and(|endpoint| endpoint.resource.is_none()) {
        diagnostics.push(Diagnostic::error("Invalid address", detail()).at(to.span));
    }
    let target = endpoint.and_then(|endpoint| endpoint.instance()).filter(|to| to.resource().mode == Mode::Managed);
    diagnostics.ok(target.ok_or_else(|| Diagnostic::error("Invalid import address", detail()).at(to.span)))
}
