//! `test`.

use super::arguments::Arguments;
use super::opening::{Reads, mistakes};
use super::run::{Context, Step};
use crate::base::{Code, Diagnostic};
use crate::config::TestFile;
use crate::msg;
use crate::render::{plan_text, state_text};
use crate::testing::{self, Product, Status, USUAL_FOLDER};

pub(super) fn test(run: &mut Context, arguments: &Arguments) -> Step {
    let (folder, files) = (arguments.value("test-directory").unwrap_or(USUAL_FOLDER), run.workspace.files.clone());
    if folder != USUAL_FOLDER && !files.is_folder(&files.locate(folder)) {
        run.ran
            .diagnostics
            .push(Diagnostic::warning("Test directory does not exist", msg!("There is no folder `{folder}`.", folder)));
    }
    let mut tests = TestFile::find(folder, &files, &run.ran.sources, &mut run.ran.diagnostics);
    // A test file may read a value that no module declares.
    let errors = mistakes(run, arguments, Reads::Values).into_iter().filter(Diagnostic::is_error);
    errors.filter(|error| error.code != Some(Code::UndeclaredValue)).for_each(|error| run.ran.diagnostics.push(error));
    run.stop_at_errors()?;
    let wanted: Vec<String> = arguments.values("filter").map(|path| files.locate(path)).collect();
    tests.retain(|file| wanted.is_empty() || wanted.contains(&file.path));

    let (inputs, mut statuses) = (arguments.inputs(run), Vec::new());
    for file in &tests {
        let result = testing::run_file(file, &files, &inputs, &run.ran.sources, run.invocation.world);
        run.print(&format!("{}... in progress", result.path));
        run.ran.diagnostics.append(result.diagnostics);
        for each in result.runs {
            run.print(&format!("  run \"{}\"... {}", each.name, word(each.status)));
            match each.product.filter(|_| arguments.is_on("verbose")) {
                Some(Product::Plan(plan)) => run.print(&format!("\n{}\n", plan_text(&plan))),
                Some(Product::State(state)) => run.print(&format!("\n{}\n", state_text(&state))),
                None => {}
            }
            run.ran.diagnostics.append(each.diagnostics);
            statuses.push(each.status);
        }
        run.print(&format!("{0}... tearing down\n{0}... {1}", result.path, word(result.status)));
    }
    let count = |wanted| statuses.iter().filter(|status| word(**status) == wanted).count();
    let skipped = if count("skip") > 0 { format!(", {} skipped", count("skip")) } else { String::new() };
    let verdict = if run.ran.diagnostics.has_errors() { "Failure" } else { "Success" };
    run.print(&format!("\n{verdict}! {} passed, {} failed{skipped}.", count("pass"), count("fail")));
    run.stop_at_errors()
}

fn word(status: Status) -> &'static str {
    match status {
        Status::Pass => "pass",
        Status::Skip => "skip",
        Status::Fail | Status::Error => "fail",
    }
}
