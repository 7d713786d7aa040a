//! `terraform test`: the runs of each test file, on states of their own that are thrown away afterwards.

mod assertions;
mod expectations;
mod run;
mod variables;

use crate::address::{Subject, references};
use crate::base::{Diagnostic, Diagnostics, Files, Sources, Str, folder_of, relative_path};
use crate::config::{Assignments, Inputs, TestFile};
use crate::engine::World;
use crate::msg;
use crate::plan::Plan;
use crate::state::State;
use run::Runner;

pub use expectations::check_expected_failures;

pub const USUAL_FOLDER: &str = "tests";

/// In the order of how bad they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Pass,
    Skip,
    /// An assertion was false. Later runs go ahead.
    Fail,
    /// Later runs are skipped.
    Error,
}

pub struct FileResult {
    /// From the working folder.
    pub path: String,
    pub status: Status,
    pub runs: Vec<RunResult>,
    pub diagnostics: Diagnostics,
}

pub struct RunResult {
    pub name: Str,
    pub status: Status,
    pub diagnostics: Diagnostics,
    pub product: Option<Product>,
}

/// What `-verbose` shows of a run.
pub enum Product {
    Plan(Box<Plan>),
    State(State),
}

pub fn run_file(file: &TestFile, files: &Files, inputs: &Inputs, sources: &Sources, world: World) -> FileResult {
    let mut diagnostics = Diagnostics::default();
    let mut assignments = Assignments::collect(files, inputs, sources, &mut diagnostics);
    if folder_of(&file.path) != files.working() {
        assignments.add_test_folder(folder_of(&file.path), files, sources, &mut diagnostics);
    }
    diagnostics.ok(check_order(file));
    let mut runner = Runner::new(file, files.clone(), &assignments, sources, world);
    let mut status = if diagnostics.has_errors() { Status::Error } else { Status::Pass };
    let mut runs = Vec::new();
    for run in file.runs.iter().filter(|_| !diagnostics.has_errors()) {
        let mut diagnostics = Diagnostics::default();
        let own = if status == Status::Error {
            Status::Skip
        } else {
            runner.run(run, &mut diagnostics).unwrap_or(Status::Error)
        };
        status = status.max(own);
        runs.push(RunResult { name: run.name.clone(), status: own, diagnostics, product: runner.product.take() });
    }
    FileResult { path: relative_path(files.working(), &file.path), status, runs, diagnostics }
}

fn check_order(file: &TestFile) -> Result<(), Diagnostic> {
    for (at, run) in file.runs.iter().enumerate() {
        for reference in run.variables.iter().flat_map(|variable| references(&variable.value, &[])).flatten() {
            if let Some(name) =
                run_name(&reference.subject).filter(|name| file.runs[at + 1..].iter().any(|later| later.name == **name))
            {
                let detail = msg!(
                    "`{run}` reads the outputs of `{name}`, which comes after it. Change their order.",
                    run = run.name,
                    name
                );
                return Err(Diagnostic::error(&format!("Cycle: {}, {name}", run.name), detail));
            }
        }
    }
    Ok(())
}

/// Only test files have `run.NAME` and `output.NAME`, so elsewhere they read as resources of those types.
fn named<'a>(root: &str, subject: &'a Subject) -> Option<&'a Str> {
    let Subject::Resource(resource) = subject else { return None };
    (*resource.kind == *root).then_some(&resource.name)
}

fn run_name(subject: &Subject) -> Option<&Str> {
    named("run", subject)
}
