//! `.tftest.hcl` files.

use super::meta::{rules, static_list, static_reference};
use super::reader::{Reader, identifier};
use super::settings::refuse_blocks;
use super::{
    MockProvider, Override, PassedProvider, ProviderBlock, Rule, Variable, calls, mocks, settings, text, variable,
};
use crate::address::Endpoint;
use crate::base::{Code, Diagnostic, Diagnostics, Files, Sources, Span, Str};
use crate::msg;
use crate::syntax::{Attribute, Block, Expr, parse_values};

#[derive(Debug)]
pub struct TestFile {
    pub path: String,
    /// Its `variable` blocks.
    pub declared: Vec<Variable>,
    pub variables: Vec<Attribute>,
    pub providers: Vec<ProviderBlock>,
    pub mocks: Vec<MockProvider>,
    pub overrides: Vec<Override>,
    pub runs: Vec<TestRun>,
}

#[derive(Debug, Default)]
pub struct TestRun {
    pub name: Str,
    pub only_plans: bool,
    pub variables: Vec<Attribute>,
    pub assertions: Vec<Rule>,
    pub expected_failures: Vec<Expr>,
    /// The `source` of the module that it runs in place of the root module.
    pub module: Option<(Str, Span)>,
    pub state_key: Option<Str>,
    pub providers: Vec<PassedProvider>,
    pub overrides: Vec<Override>,
    pub only_refreshes: bool,
    pub skips_refresh: bool,
    pub targets: Vec<Endpoint>,
    pub replaced: Vec<Endpoint>,
}

impl TestFile {
    /// The test files of the working folder and of `folder`, in the order of their paths.
    pub fn find(folder: &str, files: &Files, sources: &Sources, diagnostics: &mut Diagnostics) -> Vec<TestFile> {
        let paths = files.in_folder(files.working()).chain(files.in_folder(&files.locate(folder)));
        let mut paths: std::collections::BTreeSet<&str> = paths.collect();
        for path in paths.iter().filter(|path| path.ends_with(".tftest.json")) {
            let detail = msg!("`{path}` is not run. Write the test as a `.tftest.hcl` file.", path);
            diagnostics.push(Diagnostic::warning(Code::NotSimulated, detail));
        }
        paths.retain(|path| path.ends_with(".tftest.hcl"));
        paths.into_iter().filter_map(|path| TestFile::read(path, files, sources, diagnostics)).collect()
    }

    fn read(path: &str, files: &Files, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<TestFile> {
        let content = diagnostics.ok(files.open(path))??;
        let body = diagnostics.ok(text::parse(path, content, files, sources, parse_values))?;
        let mut reader = Reader::of_file(body, diagnostics);
        // Its only setting lets runs go in parallel, which changes no result.
        reader.blocks("test", &[]);
        let (variables, overrides) = (variables(&mut reader), mocks::overrides(&mut reader, false));
        let [declared, providers, mocked, runs] =
            ["variable", "provider", "mock_provider", "run"].map(|kind| reader.blocks(kind, &["name"]).into_iter());
        reader.finish();
        let mut file = TestFile {
            path: path.into(),
            variables,
            overrides,
            declared: declared.map(|block| variable::read(block, diagnostics)).collect(),
            providers: providers.map(|block| settings::provider(block, diagnostics)).collect(),
            mocks: mocked.map(|block| mocks::provider(block, files, sources, diagnostics)).collect(),
            runs: Vec::new(),
        };
        for block in runs {
            if file.runs.iter().any(|earlier| earlier.name == block.labels[0].text) {
                let detail = msg!("Each `run` of a file needs a name of its own.");
                diagnostics.push(Diagnostic::error("Duplicate \"run\" block names", detail).at(block.header));
            }
            file.runs.push(run(block, diagnostics));
        }
        Some(file)
    }
}

fn variables(reader: &mut Reader) -> Vec<Attribute> {
    let mut blocks = reader.blocks("variables", &[]).into_iter();
    let first = blocks.next().inspect(|block| refuse_blocks(&block.body.blocks, reader.diagnostics));
    for again in blocks {
        let detail = msg!("Only one `{kind}` block may stand here. Merge this one into the first.", kind = "variables");
        reader.diagnostics.push(Diagnostic::error("Multiple \"variables\" blocks", detail).at(again.header));
    }
    first.map(|block| block.body.attributes).unwrap_or_default()
}

fn run(block: Block, diagnostics: &mut Diagnostics) -> TestRun {
    let name = identifier(&block.labels[0], "Invalid run block name", diagnostics);
    let mut reader = Reader::new(block, diagnostics);
    reader.flag("parallel");
    let mut run = TestRun {
        name,
        only_plans: reader.keyword("command", &["apply", "plan"]) == Some("plan"),
        variables: variables(&mut reader),
        assertions: rules(&mut reader, "assert"),
        expected_failures: references(&mut reader, "expect_failures"),
        state_key: reader.text("state_key").map(|(key, _)| key),
        providers: reader
            .take("providers")
            .map(|map| calls::passed_providers(map.value, reader.diagnostics))
            .unwrap_or_default(),
        overrides: mocks::overrides(&mut reader, false),
        ..TestRun::default()
    };
    if let Some(module) = reader.block("module") {
        let mut module = Reader::new(module, reader.diagnostics);
        module.take("version");
        run.module = module.text("source");
        module.finish();
    }
    if let Some(options) = reader.block("plan_options") {
        let mut options = Reader::new(options, reader.diagnostics);
        run.only_refreshes = options.keyword("mode", &["normal", "refresh-only"]) == Some("refresh-only");
        run.skips_refresh = options.flag("refresh") == Some(false);
        [run.targets, run.replaced] = ["target", "replace"].map(|name| {
            references(&mut options, name)
                .iter()
                .filter_map(|expr| options.diagnostics.ok(Endpoint::parse(expr)))
                .collect()
        });
        options.finish();
    }
    reader.finish();
    run
}

fn references(reader: &mut Reader, name: &'static str) -> Vec<Expr> {
    let items = reader.take(name).map(|list| static_list(list.value, reader.diagnostics)).unwrap_or_default();
    items.into_iter().filter_map(|item| static_reference(item, reader.diagnostics)).collect()
}
