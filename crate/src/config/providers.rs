//! Which provider configurations each module of the tree has, and which it may not have.

use super::{Module, ModuleCall, PassedProvider, ProviderBlock, Repetition};
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::msg;

pub(super) fn check_providers(
    module: &Module,
    caller: Option<&ModuleCall>,
    repeated: Option<Span>,
    diagnostics: &mut Diagnostics,
) {
    let is_passed = |name: &Str| caller.is_some_and(|call| call.passed(name).is_some());
    let is_present = |name: &Str| !name.contains('.') || is_passed(name) || module.provider_block(name).is_some();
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
    if let Some(name) = module.calls.iter().flat_map(|call| &call.providers).map(|passed| &passed.outer).find(is_absent)
    {
        let (kind, alias) = name.split_once('.').unwrap_or_default();
        diagnostics.push(absent(
            &format!("missing provider provider[\"registry.terraform.io/hashicorp/{kind}\"].{alias}"),
            name,
        ));
    }
    for call in &module.calls {
        for passed in call.providers.iter().filter(|_| call.module.absent.is_none()) {
            check_passed(module, caller, passed, &call.module, diagnostics);
        }
        let here = match &call.repetition {
            Repetition::Count(argument) | Repetition::ForEach(argument) => Some(argument.value.span),
            Repetition::Single => call.depends_on.first().map(|first| first.span),
        };
        check_providers(&call.module, Some(call), here.or(repeated), diagnostics);
    }
}

fn check_passed(
    parent: &Module,
    parents_caller: Option<&ModuleCall>,
    PassedProvider { inner, outer, span }: &PassedProvider,
    child: &Module,
    diagnostics: &mut Diagnostics,
) {
    let undefined = |module: &Module, name: &Str| {
        let detail = msg!(
            "The module in `{module}` does not name `{name}` in its `required_providers`.",
            module = module.folder,
            name
        );
        Diagnostic::warning("Reference to undefined provider", detail).at(*span)
    };
    let is_configured = |module: &Module, name| module.provider_block(name).is_some_and(|block| block.configured);
    let is_known_outside = outer.contains('.')
        || parent.requires(outer)
        || is_configured(parent, outer)
        || parents_caller.is_some_and(|call| call.passed(outer).is_some());
    if !is_known_outside {
        diagnostics.push(undefined(parent, outer));
    }
    let is_overridden = is_configured(child, inner);
    if is_overridden {
        let detail = msg!(
            "The module in `{module}` configures `{name}` itself, so it can't be passed one. Remove its `provider` block.",
            module = child.folder,
            name = inner
        );
        diagnostics.push(Diagnostic::error("Cannot override provider configuration", detail).at(*span));
    }
    let is_proxy = !is_overridden && child.provider_block(inner).is_some();
    if !(child.requires(inner) || child.provider_aliases.contains(inner) || is_proxy) {
        diagnostics.push(undefined(child, inner));
    }
    if child.provider_kind(inner) != parent.provider_kind(outer) {
        let detail =
            msg!("`{inner}` and `{outer}` are different providers, so one can't stand for the other.", inner, outer);
        diagnostics.push(Diagnostic::error("Provider type mismatch", detail).at(*span));
    }
}
