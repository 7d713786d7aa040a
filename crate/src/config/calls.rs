//! `module` blocks, and how they fit the modules that they call.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::meta::{self, provider_name, quoted_text};
use super::reader::{Reader, identifier};
use super::{Module, ModuleCall, ProviderBlock, Repetition};
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::eval::constant;
use crate::msg;
use crate::syntax::{Attribute, Block, Expr, ExprKind};

/// A call whose module is still to be read.
pub(super) struct PendingCall {
    pub call: ModuleCall,
    /// A relative path.
    pub source: Str,
    pub source_span: Span,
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
    let path = diagnostics.ok(local_path(&source, version.is_some()))?;
    let call =
        ModuleCall { name, span, repetition, arguments: body.attributes, depends_on, providers, module: Rc::default() };
    Some(PendingCall { call, source: path, source_span: source.span, blocks: body.blocks })
}

fn local_path(source: &Expr, has_version: bool) -> Result<Str, Diagnostic> {
    let value = constant(source, None, &mut Diagnostics::default());
    let refusal = match value.as_str() {
        None if !value.is_known() => Diagnostic::not_simulated(msg!(
            "A computed `source` is not simulated. Write the path out: `source = \"./modules/web\"`."
        )),
        None => Diagnostic::error(
            "Unsuitable value type",
            msg!("`{name}` is read before anything is evaluated. Write plain text in quotes.", name = "source"),
        ),
        Some(text) if ["./", "../", ".\\", "..\\"].iter().any(|start| text.starts_with(start)) => match has_version {
            false => return Ok(text.replace('\\', "/").into()),
            true => Diagnostic::error(
                "Invalid registry module source address",
                msg!("Only a module from a registry has a `version`. Remove it from this call."),
            ),
        },
        Some(text) if is_remote(text) => Diagnostic::not_simulated(msg!(
            "Downloading `{source}` is not simulated: add its files under a local path, and write `source = \"./modules/NAME\"`.",
            source = text
        )),
        Some(text) => {
            let detail =
                msg!("A path to a local module starts with `./` or `../`: write `\"./{source}\"`.", source = text);
            let fixed = crate::value::Quoted(&format!("./{text}")).to_string();
            Diagnostic::error("Invalid module source address", detail).with_replacement(source.span, &fixed)
        }
    };
    Err(refusal.at(source.span))
}

/// An address in a registry, a URL, or an absolute path.
fn is_remote(source: &str) -> bool {
    let package = source.split("//").next().unwrap_or(source);
    let first = package.split('/').next().unwrap_or(package);
    source.starts_with('/')
        || source.contains(':')
        || package.split('/').count() == 3
        || (first.contains('.') && first != package)
}

fn passed_providers(map: Expr, diagnostics: &mut Diagnostics) -> Vec<(Str, Str)> {
    let ExprKind::Object(items) = map.kind else {
        let detail = msg!("`providers` is written out as a map: `{ aws = aws.paris }`.");
        diagnostics.push(Diagnostic::error("Invalid expression", detail).at(map.span));
        return Vec::new();
    };
    let mut pair = |(inner, outer): (Expr, Expr)| {
        let inner = quoted_text(&inner).cloned().or_else(|| provider_name(inner, diagnostics));
        inner.zip(provider_name(outer, diagnostics))
    };
    items.into_iter().filter_map(&mut pair).collect()
}

impl PendingCall {
    /// Joins the call to its module. What does not fit is reported only once the whole tree has loaded.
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
    let used = module.resources.iter().map(|resource| &resource.provider);
    let handed_on = module.calls.iter().flat_map(|call| call.providers.iter().map(|(_, outer)| outer));
    for name in used.chain(handed_on).filter(|name| !is_present(name) && !module.provider_aliases.contains(name)) {
        let detail = msg!("No `provider` block of this module has the name and alias `{name}`.", name);
        diagnostics.push(Diagnostic::error("Provider configuration not present", detail));
    }
    for call in &module.calls {
        let here = match &call.repetition {
            Repetition::Count(argument) | Repetition::ForEach(argument) => Some(argument.value.span),
            Repetition::Single => call.depends_on.first().map(|first| first.span),
        };
        check_providers(&call.module, Some(call), here.or(repeated), diagnostics);
    }
}
