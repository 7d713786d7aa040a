//! `module` blocks, and how they fit the modules that they call.

use std::rc::Rc;

use super::meta::{self, provider_name, quoted_text};
use super::reader::{Reader, identifier};
use super::{Module, ModuleCall, ProviderBlock, Repetition};
use crate::base::{CollectVec, Diagnostic, Diagnostics, Set, Span, Str};

use crate::msg;
use crate::syntax::{Attribute, Block, Expr, ExprKind};

/// A call whose module is still to be read.
pub(super) struct PendingCall {
    pub call: ModuleCall,
    pub source: Expr,
    pub has_version: bool,
    /// Of each name that `providers` gives.
    provider_spans: Vec<Span>,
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
    let (providers, provider_spans) = providers.into_iter().unzip();
    let call =
        ModuleCall { name, span, repetition, arguments: body.attributes, depends_on, providers, module: Rc::default() };
    Some(PendingCall { call, source: source?, has_version: version.is_some(), provider_spans, blocks: body.blocks })
}

fn passed_providers(map: Expr, diagnostics: &mut Diagnostics) -> Vec<((Str, Str), Span)> {
    let ExprKind::Object(items) = map.kind else {
        let detail = msg!("`providers` is written out as a map: `{ aws = aws.paris }`.");
        diagnostics.push(Diagnostic::error("Invalid expression", detail).at(map.span));
        return Vec::new();
    };
    let mut pair = |(inner, outer): (Expr, Expr)| {
        let span = inner.span;
        let inner = quoted_text(&inner).cloned().or_else(|| provider_name(inner, diagnostics));
        Some((inner.zip(provider_name(outer, diagnostics))?, span))
    };
    items.into_iter().filter_map(&mut pair).collect_vec()
}

impl PendingCall {
    /// Joins the call to its module, and reports what does not fit.
    pub fn resolve(self, module: Rc<Module>, misfits: &mut Diagnostics) -> ModuleCall {
        let call = ModuleCall { module, ..self.call };
        let (variables, module) = (&call.module.variables, &call.module.folder);
        let declared: Set<&str> = variables.iter().map(|variable| &*variable.name).collect();
        let passed: Set<&str> = call.arguments.iter().map(|argument| &*argument.name.text).collect();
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
        for ((name, _), span) in call.providers.iter().zip(self.provider_spans) {
            let Module { required_providers, provider_aliases, providers, .. } = &*call.module;
            let mut known = required_providers
                .iter()
                .chain(provider_aliases)
                .chain(providers.iter().map(|provider| &provider.name));
            if !known.any(|known| known == name) {
                let detail =
                    msg!("The module in `{module}` does not name `{name}` in its `required_providers`.", module, name);
                misfits.push(Diagnostic::warning("Reference to undefined provider", detail).at(span));
            }
        }
        call
    }
}

/// Checks which provider configurations each module of the tree has, and which it may not have.
pub(super) fn check_providers(
    module: &Module,
    caller: Option<&ModuleCall>,
    repeated: Option<Span>,
    diagnostics: &mut Diagnostics,
) {
    let is_passed = |name: &Str| caller.is_some_and(|call| call.providers.iter().any(|(inner, _)| inner == name));
    let is_present = |name: &Str| {
        !name.contains('.') || is_passed(name) || module.providers.iter().any(|provider| provider.name == *name)
    };
    if let Some(span) = repeated
        && let Some(ProviderBlock { name, .. }) = module.providers.iter().find(|provider| provider.configured)
    {
        let detail = msg!(
            "The module in `{module}` configures the provider `{name}` itself, so it can't be called with `count`, `for_each` or `depends_on`. Move its `provider` block to the root module.",
            module = module.folder,
            name
        );
        diagnostics
            .push(Diagnostic::error("Module is incompatible with count, for_each, and depends_on", detail).at(span));
    }
    for name in module.provider_aliases.iter().filter(|name| !is_present(name)) {
        if let Some(call) = caller {
            let detail =
                msg!("This module needs the provider `{name}`. Pass it with `providers = { {name} = ... }`.", name);
            diagnostics.push(Diagnostic::error("Missing required provider configuration", detail).at(call.span));
        }
    }
    let is_absent = |name: &&Str| !is_present(name) && !module.provider_aliases.contains(name);
    let absent = |title: &str, name: &Str| {
        Diagnostic::error(title, msg!("No `provider` block of this module has the name and alias `{name}`.", name))
    };
    if let Some(name) = module.resources.iter().map(|resource| &resource.provider).find(is_absent) {
        diagnostics.push(absent("Provider configuration not present", name));
    }
    if let Some(name) = module.calls.iter().flat_map(|call| &call.providers).map(|(_, outer)| outer).find(is_absent) {
        let (kind, alias) = name.split_once('.').unwrap_or_default();
        diagnostics.push(absent(
            &format!("missing provider provider[\"registry.terraform.io/hashicorp/{kind}\"].{alias}"),
            name,
        ));
    }
    for call in &module.calls {
        let here = match &call.repetition {
            Repetition::Count(argument) | Repetition::ForEach(argument) => Some(argument.value.span),
            Repetition::Single => call.depends_on.first().map(|first| first.span),
        };
        check_providers(&call.module, Some(call), here.or(repeated), diagnostics);
    }
}
