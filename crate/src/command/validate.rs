//! `validate`.

use serde::Serialize;

use super::DiagnosticReport;
use super::arguments::Arguments;
use super::run::{Context, Step};
use crate::base::{Diagnostic, Diagnostics, normalize_path};
use crate::config::TestFile;
use crate::{engine, msg, testing};

#[derive(Serialize)]
struct Validation {
    format_version: &'static str,
    valid: bool,
    error_count: usize,
    warning_count: usize,
    diagnostics: Vec<DiagnosticReport>,
}

pub(super) fn validate(run: &mut Context, arguments: &Arguments) -> Step {
    if let Some(folder) = arguments.operands.first() {
        return Err(other_folder(run, folder).into());
    }
    let inputs = arguments.inputs(run);
    let (sources, mut found) = (&run.ran.sources, Diagnostics::default());
    if let Some((config, _)) = run.workspace.load_leniently(&inputs, sources, &mut found) {
        found.append(engine::validate(&config, run.invocation.world).diagnostics);
    }
    if !arguments.is_on("no-tests") {
        let folder = arguments.value("test-directory").unwrap_or(testing::USUAL_FOLDER);
        let tests = TestFile::find(folder, &run.workspace.files, sources, &mut found);
        tests.iter().flat_map(|file| &file.runs).for_each(|run| testing::check_expected_failures(run, &mut found));
    }
    run.ran.exit_code = found.has_errors().into();
    if arguments.is_on("json") {
        let validation = Validation {
            format_version: "1.0",
            valid: !found.has_errors(),
            error_count: found.errors(),
            warning_count: found.len() - found.errors(),
            diagnostics: found.iter().map(|diagnostic| DiagnosticReport::new(diagnostic, sources)).collect(),
        };
        run.print(&serde_json::to_string_pretty(&validation).unwrap_or_default());
        return Ok(());
    }
    match (found.is_empty(), found.has_errors()) {
        (true, _) => run.print("Success! The configuration is valid."),
        (false, false) => run.print("Success! The configuration is valid, with warnings."),
        (false, true) => {}
    }
    run.ran.diagnostics = found;
    Ok(())
}

fn other_folder(run: &Context, folder: &str) -> Diagnostic {
    let detail = msg!("Only the top folder can be validated here. Leave out `{folder}`.", folder);
    let inside = format!("{}/", normalize_path(folder));
    match inside == "./" || run.workspace.files.iter().any(|(path, _)| path.starts_with(&inside)) {
        true => Diagnostic::not_simulated(detail),
        false => Diagnostic::error("Failed to read module directory", detail),
    }
}
