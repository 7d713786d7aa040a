//! One `run` block: plan, perhaps apply, and judge.

use std::collections::BTreeMap;

use super::assertions::assert_all;
use super::expectations::{Expectations, check_expected_failures};
use super::variables::Variables;
use super::{Product, Status};
use crate::base::{Diagnostic, Diagnostics, Files, Sources, Str};
use crate::config::{Assignments, Config, DEFAULT_WORKSPACE, Override, ProviderBlock, Root, TestFile, TestRun};
use crate::engine::{self, Evaluation, Mocks, PlanOptions, World};
use crate::graph::Declaration;
use crate::msg;
use crate::plan::PlanMode;
use crate::state::State;
use crate::value::{Type, Value};

pub(super) struct Runner<'a> {
    file: &'a TestFile,
    assignments: &'a Assignments,
    sources: &'a Sources,
    world: World,
    files: Files,
    /// By `state_key`, or else by the module's source.
    states: BTreeMap<Str, State>,
    /// Of each run so far, as an object.
    outputs: BTreeMap<Str, Value>,
    /// Of the latest run.
    pub product: Option<Product>,
}

impl<'a> Runner<'a> {
    pub fn new(
        file: &'a TestFile,
        files: Files,
        assignments: &'a Assignments,
        sources: &'a Sources,
        world: World,
    ) -> Self {
        Runner {
            file,
            assignments,
            sources,
            world,
            files,
            states: BTreeMap::new(),
            outputs: BTreeMap::new(),
            product: None,
        }
    }

    /// Nothing after an error.
    pub fn run(&mut self, run: &TestRun, diagnostics: &mut Diagnostics) -> Option<Status> {
        check_expected_failures(run, diagnostics);
        let root = self.root(run, diagnostics)?;
        let variables = Variables::new(self.file, self.assignments, &root.config, &self.outputs, self.world);
        let (values, extra) = variables.of_run(run, diagnostics)?;
        let config =
            root.load_calls(&values, crate::sample::black_boxes, diagnostics).filter(|_| !diagnostics.has_errors())?;
        let options = self.options(run);
        let key = run.state_key.clone().or(run.module.clone().map(|(source, _)| source)).unwrap_or_default();
        // Each state draws ids of its own.
        let world = World { seed: self.world.seed ^ u64::from(crc32fast::hash(key.as_bytes())), ..self.world };
        let state = self.states.entry(key).or_default();
        let outcome = engine::plan(&config, &values, state, &options, world);
        warn_of_stray_overrides(&options.mocks.overrides, run, &outcome.evaluation, diagnostics);

        let expectations = Expectations::of(run);
        let evaluation = if run.only_plans {
            expectations.judge(outcome.diagnostics, diagnostics);
            self.product = outcome.plan.map(|plan| Product::Plan(Box::new(plan)));
            outcome.evaluation
        } else {
            expectations.before_apply(outcome.diagnostics, diagnostics);
            let plan = outcome.plan.filter(|_| !diagnostics.has_errors())?;
            let applied = engine::apply(&config, &values, &plan, &options, &self.files, world);
            (*state, self.files) = (applied.state, applied.files);
            self.product = Some(Product::State(state.clone()));
            let had_errors = applied.diagnostics.iter().any(|each| expectations.is_unexpected_error(each));
            expectations.judge(applied.diagnostics, diagnostics);
            // An apply that only lacks an expected failure has left a sound state, so later runs go ahead.
            if diagnostics.has_errors() && !had_errors {
                return Some(Status::Fail);
            }
            applied.evaluation
        };
        if diagnostics.has_errors() {
            return None;
        }
        self.outputs.insert(run.name.clone(), outputs(&config, &evaluation));
        Some(assert_all(run, &evaluation, &extra, &self.outputs, diagnostics))
    }

    fn root(&self, run: &TestRun, diagnostics: &mut Diagnostics) -> Option<Root> {
        let folder = self.files.locate(run.module.as_ref().map_or(".", |(source, _)| source));
        if let Some((source, span)) =
            run.module.as_ref().filter(|(source, _)| !source.starts_with('.') || !self.files.is_folder(&folder))
        {
            let detail =
                msg!("A test can run only a module of this project, and there is no folder `{source}`.", source);
            diagnostics.push(match source.starts_with('.') {
                true => Diagnostic::error("Unreadable module directory", detail),
                false => Diagnostic::not_simulated(detail).at(*span),
            });
            return None;
        }
        let mut root = Root::read_in(&folder, &self.files, self.sources, diagnostics)?;
        root.config.workspace = DEFAULT_WORKSPACE.into();
        let blocks = self.file.providers.iter().chain(self.file.mocks.iter().map(|mock| &mock.block));
        let renamed = |block: &ProviderBlock| {
            names_in_module(run, &block.name).map(|name| ProviderBlock { name, ..block.clone() }).collect::<Vec<_>>()
        };
        root.use_providers(blocks.flat_map(renamed).collect());
        Some(root)
    }

    fn options(&self, run: &TestRun) -> PlanOptions {
        let providers = self
            .file
            .mocks
            .iter()
            .flat_map(|mock| names_in_module(run, &mock.block.name).map(|name| (name, mock.clone())));
        PlanOptions {
            mode: if run.only_refreshes { PlanMode::RefreshOnly } else { PlanMode::Normal },
            targets: run.targets.clone(),
            replace: run.replaced.iter().filter_map(|endpoint| endpoint.instance()).collect(),
            skip_refresh: run.skips_refresh,
            mocks: Mocks {
                providers: providers.collect(),
                overrides: [&run.overrides[..], &self.file.overrides].concat(),
            },
            ..PlanOptions::default()
        }
    }
}

/// What the module calls one of the file's providers. Without a `providers` argument, it gets them all as they are named.
fn names_in_module<'a>(run: &'a TestRun, name: &'a Str) -> impl Iterator<Item = Str> + 'a {
    let passed = run.providers.iter().filter(move |passed| passed.outer == *name).map(|passed| passed.inner.clone());
    passed.chain(run.providers.is_empty().then(|| name.clone()))
}

fn outputs(config: &Config, evaluation: &Evaluation) -> Value {
    let value = |at| evaluation.root().value(Declaration::Output(at)).cloned().unwrap_or(Value::null(Type::Dynamic));
    Value::object(config.root.outputs.iter().enumerate().map(|(at, output)| (output.name.clone(), value(at))).collect())
}

/// A file's overrides may be meant for the root module alone, so those don't count against a helper module.
fn warn_of_stray_overrides(all: &[Override], run: &TestRun, evaluation: &Evaluation, diagnostics: &mut Diagnostics) {
    let graph = evaluation.graph();
    for Override { target, span, .. } in if run.module.is_some() { &run.overrides } else { all } {
        let place = graph.descend(0, target.module.0.iter().map(|step| &*step.name));
        let exists = place.is_some_and(|place| {
            target.resource.iter().all(|(resource, _)| graph.resource_in(place, resource).is_some())
        });
        if !exists {
            let detail = msg!("This module does not declare `{name}`.", name = target);
            diagnostics.push(Diagnostic::warning("Invalid override target", detail).at(*span));
        }
    }
}
