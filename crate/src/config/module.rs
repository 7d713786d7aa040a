//! One folder's files, read into a module.

use std::collections::BTreeMap;

use super::calls::{self, PendingCall};
use super::reader::Reader;
use super::settings::{self, Settings, refuse_blocks};
use super::{Module, actions, blocks, imports, overrides, resource, text, variable};
use crate::address::Mode;
use crate::base::{Diagnostic, Diagnostics, Files, Sources, Span, relative_path};
use crate::msg;
use crate::syntax::{Block, Body, later_mistakes};
use crate::value::Quoted;

const KINDS: [(&str, &[&str]); 14] = [
    ("terraform", &[]),
    ("provider", &["name"]),
    ("variable", &["name"]),
    ("locals", &[]),
    ("resource", &["type", "name"]),
    ("data", &["type", "name"]),
    ("ephemeral", &["type", "name"]),
    ("action", &["type", "name"]),
    ("import", &[]),
    ("module", &["name"]),
    ("output", &["name"]),
    ("check", &["name"]),
    ("moved", &[]),
    ("removed", &[]),
];

/// The configuration files of a folder, in the order in which Terraform reads them.
pub fn paths<'a>(files: &'a Files, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_hidden = |path: &str| path.rsplit('/').next().is_some_and(|name| name.starts_with('.'));
    files
        .in_folder(folder)
        .filter(move |path| (path.ends_with(".tf") || path.ends_with(".tf.json")) && !is_hidden(path))
}

/// The module without its calls, which are given apart because their own modules are still to be read.
pub(super) fn read(
    folder: &str,
    files: &Files,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> (Module, Vec<PendingCall>) {
    let (mut blocks, mut overriding) = (Vec::new(), Vec::new());
    let mut parsed = true;
    for path in paths(files, folder) {
        let content = diagnostics.ok(files.open(path)).flatten();
        let list = if overrides::is_override(path) { &mut overriding } else { &mut blocks };
        match content.map(|content| text::parse(path, content, files, sources, super::parsed)) {
            Some(Ok(body)) => list.extend(top_level_blocks(body, diagnostics)),
            Some(Err(first)) => {
                let later = first.span.map(|span| later_mistakes(&sources.file(span.file), &first));
                [first].into_iter().chain(later.unwrap_or_default()).for_each(|error| diagnostics.push(error));
                parsed = false;
            }
            None => parsed = false,
        }
    }
    for block in overriding.into_iter().filter(|_| parsed) {
        overrides::apply(&mut blocks, block, diagnostics);
    }
    let mut builder = Builder {
        module: Module {
            folder: folder.into(),
            path: relative_path(files.working(), folder).into(),
            ..Module::default()
        },
        calls: Vec::new(),
        settings: Settings::default(),
        declared: BTreeMap::new(),
        sources,
        diagnostics,
    };
    blocks.into_iter().for_each(|block| builder.add(block));
    actions::check_triggers(&builder.module, builder.diagnostics);
    let Settings { provider_aliases, required_providers, .. } = builder.settings;
    (Module { provider_aliases, required_providers, ..builder.module }, builder.calls)
}

fn top_level_blocks(body: Body, diagnostics: &mut Diagnostics) -> Vec<Block> {
    let mut reader = Reader::of_file(body, diagnostics);
    let mut blocks: Vec<Block> = KINDS.iter().flat_map(|(kind, labels)| reader.blocks(kind, labels)).collect();
    for misplaced in reader.blocks("required_providers", &[]) {
        let detail = msg!("`required_providers` belongs inside a `terraform` block.");
        reader.diagnostics.push(Diagnostic::error("Invalid required_providers block", detail).at(misplaced.kind.span));
    }
    reader.finish();
    blocks.sort_by_key(|a| a.header);
    blocks
}

struct Builder<'a> {
    module: Module,
    calls: Vec<PendingCall>,
    settings: Settings,
    /// Where each name was first declared.
    declared: BTreeMap<String, Span>,
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
}

impl Builder<'_> {
    fn add(&mut self, block: Block) {
        let span = block.header;
        let label = block.labels.first().map(|label| label.text.clone()).unwrap_or_default();
        match &*block.kind.text.clone() {
            "terraform" => self.settings.read(block, self.diagnostics),
            "provider" => {
                let provider = settings::provider(block, self.diagnostics);
                self.declare(format!("provider.{}", provider.name), "Duplicate provider configuration", span);
                self.module.providers.push(provider);
            }
            "variable" => {
                self.declare(format!("var.{label}"), "Duplicate variable declaration", span);
                self.module.variables.push(variable::read(block, self.diagnostics));
            }
            "locals" => {
                refuse_blocks(&block.body.blocks, self.diagnostics);
                for local in block.body.attributes {
                    self.declare(
                        format!("local.{}", local.name.text),
                        "Duplicate local value definition",
                        local.span(),
                    );
                    self.module.locals.push(local);
                }
            }
            kind @ ("resource" | "data" | "ephemeral") => {
                let mode = [Mode::Data, Mode::Ephemeral].into_iter().find(|mode| mode.keyword() == kind);
                let resource = resource::read(block, mode.unwrap_or(Mode::Managed), self.diagnostics);
                self.add_resource(resource);
            }
            "action" => {
                let action = actions::action(block, self.diagnostics);
                self.add_resource(action);
            }
            "import" => {
                let Some(import) = imports::read(block, self.diagnostics) else { return };
                if let Some(to) = import.fixed_address() {
                    self.declare(
                        format!("import.{to}"),
                        &format!("Duplicate import configuration for {}", Quoted(&to.to_string())),
                        import.to.span,
                    );
                }
                self.module.imports.push(import);
            }
            "module" => {
                self.declare(format!("module.{label}"), "Duplicate module call", span);
                self.calls.extend(calls::read(block, self.diagnostics));
            }
            "output" => {
                self.declare(format!("output.{label}"), "Duplicate output definition", span);
                self.module.outputs.extend(blocks::output(block, self.diagnostics));
            }
            "check" => {
                self.declare(format!("check.{label}"), &format!("Duplicate check \"{label}\" configuration"), span);
                let (check, source) = blocks::check(block, self.diagnostics);
                self.module.checks.push(check);
                source.into_iter().for_each(|source| self.add_resource(source));
            }
            "moved" => self.module.moved.extend(blocks::moved(block, self.diagnostics)),
            _ => self.module.removed.extend(blocks::removed(block, self.diagnostics)),
        }
    }

    fn add_resource(&mut self, resource: super::ResourceBlock) {
        let title =
            format!("Duplicate {} \"{}\" configuration", resource.address.mode.keyword(), resource.address.kind);
        self.declare(resource.address.to_string(), &title, resource.span);
        self.module.resources.push(resource);
    }

    fn declare(&mut self, name: String, title: &str, span: Span) {
        let Some(first) = self.declared.get(&name) else {
            self.declared.insert(name, span);
            return;
        };
        let detail = msg!(
            "`{name}` is already declared at {place}. All the files of a folder form one module, so rename or remove one of the two.",
            name,
            place = self.sources.place(*first)
        );
        self.diagnostics.push(Diagnostic::error(title, detail).at(span));
    }
}
