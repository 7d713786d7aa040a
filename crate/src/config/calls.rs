//! `module` blocks, and how they fit the modules that they call.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::meta::{self, provider_name, quoted_text};
use super::reader::{Reader, identifier};
use super::{Module, ModuleCall, PassedProvider};
use crate::base::{Diagnostic, Diagnostics};
use crate::msg;
use crate::syntax::{Attribute, Block, Expr, ExprKind};

/// A call whose module is still to be read.
pub(super) struct PendingCall {
    pub call: ModuleCall,
    pub source: Expr,
    pub has_version: bool,
    blocks: Vec<Block>,
}

pub(super) fn read(block: Block, diagnostics: &mut Diagnostics) -> Option<PendingCall> {
    let name = identifier(&block.labels[0], "Invalid module instance name", diagnostics);
    let mut reader = Reader::new(block, diagnostics);
    let (span, source, version) = (reader.header, reader.require("source"), reader.take("version"));
    let repetition = meta::repetition(&mut reader);
    let depends_on = meta::depends_on(&mut reader);
    let providers =
        reader.take("providers").map(|map| passed_providers(map.value, reader.diagnostics)).unwrap_or_default();
    reader.flag("ignore_nested_deprecations");
    let mut body = reader.rest();
    for reserved in body.blocks.extract_if(.., |block| matches!(&*block.kind.text, "lifecycle" | "locals" | "provider"))
    {
        let detail = msg!("A `{kind}` block takes no `{name}` block.", kind = "module", name = reserved.kind.text);
        diagnostics.push(Diagnostic::error("Reserved block type name in module block", detail).at(reserved.kind.span));
    }
    let source = source?;
    let call = ModuleCall {
        name,
        span,
        source: source.span,
        repetition,
        arguments: body.attributes,
        depends_on,
        providers,
        module: Rc::default(),
    };
    Some(PendingCall { call, source, has_version: version.is_some(), blocks: body.blocks })
}

pub(super) fn passed_providers(map: Expr, diagnostics: &mut Diagnostics) -> Vec<PassedProvider> {
    let ExprKind::Object(items) = map.kind else {
        let detail = msg!("`providers` is written out as a map: `{ aws = aws.paris }`.");
        diagnostics.push(Diagnostic::error("Invalid expression", detail).at(map.span));
        return Vec::new();
    };
    let mut passed: Vec<PassedProvider> = Vec::new();
    for (inner, outer) in items {
        let span = inner.span;
        let inner = quoted_text(&inner).cloned().or_else(|| provider_name(inner, diagnostics));
        let Some((inner, outer)) = inner.zip(provider_name(outer, diagnostics)) else { continue };
        if passed.iter().any(|earlier| earlier.inner == inner) {
            let detail = msg!("This call already passes `{name}`. Remove one of the two.", name = inner);
            diagnostics.push(Diagnostic::error("Duplicate provider address", detail).at(span));
        }
        passed.push(PassedProvider { inner, outer, span });
    }
    passed
}

impl PendingCall {
    /// Joins the call to its module, and reports what does not fit.
    pub fn resolve(self, module: Rc<Module>, misfits: &mut Diagnostics) -> ModuleCall {
        let call = ModuleCall { module, ..self.call };
        let (variables, module) = (&call.module.variables, &call.module.folder);
        let declared: BTreeSet<&str> = variables.iter().map(|variable| &*variable.name).collect();
        let passed: BTreeSet<&str> = call.arguments.iter().map(|argument| &*argument.name.text).collect();
        for Attribute { name, .. } in call.arguments.iter().filter(|argument| !declared.contains(&*argument.name.text))
        {
            let detail =
                msg!("The module in `{module}` declares no variable named `{name}`.", module, name = name.text);
            let refusal = Diagnostic::error("Unsupported argument", detail).at(name.span);
            misfits.push(refusal.suggesting(&name.text, name.span, declared.iter().copied()));
        }
        for Block { kind, .. } in &self.blocks {
            let detail = msg!(
                "Only `name = value` lines may stand here. For an object, write `{name} = { ... }`.",
                name = kind.text
            );
            misfits.push(Diagnostic::error("Unsupported block type", detail).at(kind.span));
        }
        for variable in
            variables.iter().filter(|variable| variable.default.is_none() && !passed.contains(&*variable.name))
        {
            let detail = msg!(
                "The module in `{module}` has no default for `{name}`, so this call must set it. Values files reach only the root module.",
                module,
                name = variable.name
            );
            misfits.push(Diagnostic::error("Missing required argument", detail).at(call.span));
        }
        call
    }
}
