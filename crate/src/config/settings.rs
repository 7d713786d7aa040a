//! `terraform` and `provider` blocks.

use super::meta::{provider_name, quoted_text, static_list};
use super::reader::{Reader, setting};
use super::version::{TERRAFORM_VERSION, allows};
use super::{ProviderBlock, Requirement};
use crate::base::{Code, Diagnostic, Diagnostics, Span, Str};
use crate::eval::constant;
use crate::msg;
use crate::syntax::{Attribute, Block, Expr, ExprKind, is_identifier};
use crate::value::{Type, convert};

/// What the `terraform` blocks of one module say.
#[derive(Default)]
pub(super) struct Settings {
    pub provider_aliases: Vec<Str>,
    pub required_providers: Vec<Requirement>,
    has_requirements: bool,
    has_backend: bool,
}

impl Settings {
    pub fn read(&mut self, block: Block, diagnostics: &mut Diagnostics) {
        let mut reader = Reader::new(block, diagnostics);
        if let Some(required) = reader.take("required_version")
            && version_constraint(&required.value, reader.diagnostics) == Some(false)
        {
            let detail = msg!(
                "The playground follows Terraform {version}, which this constraint rules out. Loosen it, for example to `>= 1.5`.",
                version = TERRAFORM_VERSION
            );
            reader.diagnostics.push(Diagnostic::error(Code::UnsupportedCoreVersion, detail).at(required.span()));
        }
        if let Some(experiments) = reader.take("experiments") {
            let detail =
                msg!("Experiments are not simulated, and a release of Terraform refuses them. Remove this line.");
            reader.diagnostics.push(Diagnostic::not_simulated(detail).at(experiments.name.span));
        }
        reader.take("language");
        reader.blocks("provider_meta", &["provider"]);
        for requirements in reader.blocks("required_providers", &[]) {
            self.read_requirements(requirements, reader.diagnostics);
        }
        for backend in [reader.blocks("backend", &["type"]), reader.blocks("cloud", &[])].into_iter().flatten() {
            self.read_backend(&backend, reader.diagnostics);
        }
        reader.finish();
    }

    fn read_backend(&mut self, backend: &Block, diagnostics: &mut Diagnostics) {
        let is_local = backend.labels.first().is_some_and(|kind| *kind.text == *"local");
        let remark = if std::mem::replace(&mut self.has_backend, true) {
            let detail = msg!("A configuration keeps its state in one place. Remove one of the blocks.");
            Diagnostic::error("Duplicate 'backend' configuration block", detail)
        } else if is_local {
            return;
        } else {
            let detail =
                msg!("Only the `local` backend is simulated. The state stays with the files, as `terraform.tfstate`.");
            Diagnostic::warning(Code::NotSimulated, detail)
        };
        diagnostics.push(remark.at(backend.header));
    }

    fn read_requirements(&mut self, block: Block, diagnostics: &mut Diagnostics) {
        if std::mem::replace(&mut self.has_requirements, true) {
            let detail =
                msg!("Only one `{kind}` block may stand here. Merge this one into the first.", kind = block.kind.text);
            diagnostics.push(Diagnostic::error("Duplicate required providers configuration", detail).at(block.header));
        }
        refuse_blocks(&block.body.blocks, diagnostics);
        for Attribute { name, value } in block.body.attributes {
            self.required_providers.push(Requirement {
                name: name.text.clone(),
                kind: name.text,
                source: None,
                version: None,
            });
            match value.kind {
                ExprKind::Object(items) => {
                    items.into_iter().for_each(|(key, value)| self.read_requirement(&key, value, diagnostics));
                }
                ExprKind::Literal(_) => self.read_version(&value, diagnostics),
                _ => diagnostics.push(invalid_requirement(value.span)),
            }
        }
    }

    fn read_version(&mut self, value: &Expr, diagnostics: &mut Diagnostics) {
        version_constraint(value, diagnostics);
        if let Some(required) = self.required_providers.last_mut() {
            required.version = quoted_text(value).map(|constraint| (constraint.clone(), value.span));
        }
    }

    fn read_requirement(&mut self, key: &Expr, value: Expr, diagnostics: &mut Diagnostics) {
        match quoted_text(key).map(|key| &**key) {
            Some("version") if quoted_text(&value).is_none() => diagnostics.push(invalid_version(value.span)),
            Some("version") => self.read_version(&value, diagnostics),
            Some("source") => {
                let detail = || msg!("A provider's source is plain text such as `\"hashicorp/random\"`.");
                let is_valid = |source: &Str| source.split('/').count() <= 3 && !source.split('/').any(str::is_empty);
                match quoted_text(&value) {
                    Some(source) if is_valid(source) => {
                        if let Some(required) = self.required_providers.last_mut() {
                            required.source = Some(source.clone());
                            required.kind = source.rsplit('/').next().unwrap_or(source).to_ascii_lowercase().into();
                        }
                    }
                    Some(_) => {
                        diagnostics.push(Diagnostic::error("Invalid provider source string", detail()).at(value.span))
                    }
                    None => diagnostics.push(Diagnostic::error("Invalid source", detail()).at(value.span)),
                }
            }
            Some("configuration_aliases") => {
                let aliases = static_list(value, diagnostics).into_iter();
                self.provider_aliases.extend(aliases.filter_map(|alias| provider_name(alias, diagnostics)));
            }
            _ => diagnostics.push(invalid_requirement(key.span)),
        }
    }
}

/// For a body that holds only `name = value` lines.
pub(super) fn refuse_blocks(blocks: &[Block], diagnostics: &mut Diagnostics) {
    if let Some(Block { kind, .. }) = blocks.first() {
        let detail = msg!(
            "Only `name = value` lines may stand here. For an object, write `{name} = { ... }`.",
            name = kind.text
        );
        diagnostics.push(Diagnostic::error(&format!("Unexpected \"{}\" block", kind.text), detail).at(kind.span));
    }
}

fn invalid_requirement(span: Span) -> Diagnostic {
    let detail = msg!("A required provider is an object with `source`, `version` and `configuration_aliases` only.");
    Diagnostic::error("Invalid required_providers object", detail).at(span)
}

fn invalid_version(span: Span) -> Diagnostic {
    let detail = msg!("A version constraint is text such as `\">= 1.5\"`, `\"~> 3.0\"` or `\">= 1.5, < 2.0\"`.");
    Diagnostic::error("Invalid version constraint", detail).at(span)
}

/// Whether the constraint allows this release of Terraform; none after an error.
fn version_constraint(expr: &Expr, diagnostics: &mut Diagnostics) -> Option<bool> {
    let value = constant(expr, None, diagnostics);
    if !value.is_known() || value.is_null() {
        return None;
    }
    let allowed = convert(&value, &Type::String).ok().and_then(|text| allows(text.as_str()?, TERRAFORM_VERSION));
    diagnostics.ok(allowed.ok_or_else(|| invalid_version(expr.span)))
}

pub(super) fn provider(block: Block, diagnostics: &mut Diagnostics) -> ProviderBlock {
    let mut name = block.labels[0].text.clone();
    let mut reader = Reader::new(block, diagnostics);
    let span = reader.header;
    if name.is_empty() || !name.chars().all(|c| c == '-' || (c.is_alphanumeric() && !c.is_uppercase())) {
        let detail = msg!("A provider's name holds only lower-case letters, digits and dashes.");
        reader.diagnostics.push(Diagnostic::error("Invalid provider local name", detail).at(span));
    }
    if let Some(alias) = reader.take("alias") {
        let alias = setting(&alias, Type::String, reader.diagnostics);
        let alias = alias.as_ref().and_then(|alias| alias.as_str()).map_or("", |alias| alias);
        if !is_identifier(alias) {
            let detail = msg!(
                "A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes."
            );
            reader.diagnostics.push(Diagnostic::error("Invalid provider configuration alias", detail));
        }
        name = format!("{name}.{alias}").into();
    }
    let version = reader.take("version");
    if let Some(version) = &version {
        let detail = msg!("State the version in `required_providers`, inside the `terraform` block.");
        let title = "Version constraints inside provider configuration blocks are deprecated";
        reader.diagnostics.push(Diagnostic::warning(title, detail).at(version.value.span));
        version_constraint(&version.value, reader.diagnostics);
    }
    for name in ["count", "depends_on", "for_each", "source"] {
        if let Some(reserved) = reader.take(name) {
            let detail = msg!("A `{kind}` block has no argument named `{name}`.", kind = "provider", name);
            reader
                .diagnostics
                .push(Diagnostic::error("Reserved argument name in provider block", detail).at(reserved.name.span));
        }
    }
    let body = reader.rest();
    let configured = version.is_some() || !body.attributes.is_empty() || !body.blocks.is_empty();
    ProviderBlock { name, span, body, configured }
}
