//! The blocks of a test file that stand in for providers, resources and modules.

use super::reader::Reader;
use super::{ProviderBlock, settings, text};
use crate::address::{Endpoint, Mode};
use crate::base::{Diagnostic, Diagnostics, Files, Sources, Span, Str};
use crate::eval::constant;
use crate::msg;
use crate::syntax::{Block, parse_values};
use crate::value::Value;

/// What stands in for the results of a resource, or for the outputs of a module.
#[derive(Clone, Debug)]
pub struct Mock {
    /// An object. Results that it lacks are made up.
    pub values: Value,
    /// Whether a plan knows the results already.
    pub during_plan: bool,
}

impl Default for Mock {
    fn default() -> Mock {
        Mock { values: Value::object(Vec::new()), during_plan: false }
    }
}

#[derive(Clone, Debug)]
pub struct Override {
    pub target: Endpoint,
    pub span: Span,
    pub mock: Mock,
}

#[derive(Clone, Debug)]
pub struct MockProvider {
    /// Its name and alias, with no settings.
    pub block: ProviderBlock,
    pub types: Vec<(Mode, Str, Mock)>,
    pub overrides: Vec<Override>,
}

pub(super) fn provider(
    mut block: Block,
    files: &Files,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> MockProvider {
    let mut header = block.clone();
    header.body.attributes = block.body.attributes.extract_if(.., |each| *each.name.text == *"alias").collect();
    header.body.blocks.clear();
    let mut provider =
        MockProvider { block: settings::provider(header, diagnostics), types: Vec::new(), overrides: Vec::new() };
    let mut reader = Reader::new(block, diagnostics);
    let (during_plan, folder) = (during_plan(&mut reader, false), reader.text("source"));
    // What the block says itself comes first, and so wins over its files.
    provider.add(reader, during_plan);
    let paths = folder.iter().flat_map(|(folder, _)| files.in_folder(&files.locate(folder)));
    for path in paths.filter(|path| path.ends_with(".tfmock.hcl")) {
        let content = diagnostics.ok(files.open(path)).flatten();
        if let Some(body) =
            content.and_then(|content| diagnostics.ok(text::parse(path, content, files, sources, parse_values)))
        {
            provider.add(Reader::of_file(body, diagnostics), during_plan);
        }
    }
    provider
}

impl MockProvider {
    fn add(&mut self, mut reader: Reader, during_plan: bool) {
        for (kind, mode) in [("mock_resource", Mode::Managed), ("mock_data", Mode::Data)] {
            for block in reader.blocks(kind, &["type"]) {
                let name = block.labels[0].text.clone();
                let mut inner = Reader::new(block, reader.diagnostics);
                self.types.push((mode, name, mock(&mut inner, "defaults", during_plan)));
                inner.finish();
            }
        }
        self.overrides.extend(overrides(&mut reader, during_plan));
        reader.finish();
    }
}

fn during_plan(reader: &mut Reader, inherited: bool) -> bool {
    reader.keyword("override_during", &["plan", "apply"]).map_or(inherited, |word| word == "plan")
}

fn mock(reader: &mut Reader, argument: &'static str, inherited: bool) -> Mock {
    let values = reader.take(argument).map(|argument| constant(&argument.value, None, reader.diagnostics));
    Mock { values: values.unwrap_or(Mock::default().values), during_plan: during_plan(reader, inherited) }
}

pub(super) fn overrides(reader: &mut Reader, during_plan: bool) -> Vec<Override> {
    let kinds = [
        ("override_resource", "values", Some(Mode::Managed)),
        ("override_data", "values", Some(Mode::Data)),
        ("override_module", "outputs", None),
    ];
    let mut found = Vec::new();
    for (kind, argument, mode) in kinds {
        for block in reader.blocks(kind, &[]) {
            let mut inner = Reader::new(block, reader.diagnostics);
            let (header, target, mock) = (inner.header, inner.take("target"), mock(&mut inner, argument, during_plan));
            inner.finish();
            let detail = || {
                msg!(
                    "`target` names a resource in `override_resource`, a data source in `override_data`, and a module call in `override_module`."
                )
            };
            let read = || {
                let expr =
                    target.ok_or_else(|| Diagnostic::error("Missing target attribute", detail()).at(header))?.value;
                let target = Endpoint::parse(&expr)?;
                match target.resource.as_ref().map(|(resource, _)| resource.mode) == mode {
                    true => Ok(Override { target, span: expr.span, mock }),
                    false => Err(Diagnostic::error("Invalid override target", detail()).at(expr.span)),
                }
            };
            found.extend(reader.diagnostics.ok(read()));
        }
    }
    found
}
