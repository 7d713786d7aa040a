//! List edits, their story, conversions and quick fixes, through the page's `Session`.

mod conversions;
mod fixes;
mod lists;
mod story;

use planground::base::Files;
use planground::view::{Baseline, Project, Session};

fn project(files: &[(&str, &str)]) -> Project {
    let mut project = Project::default();
    files.iter().for_each(|(path, text)| project.files.write(path, *text));
    project
}

fn with_files(project: &Project, files: &Files) -> Project {
    let mut project = project.clone();
    files.iter().for_each(|(path, content)| project.files.write(path, content.clone()));
    project
}

fn session(applied: &Project, edited: &Project) -> Session {
    let catalogue = concat!(env!("CARGO_MANIFEST_DIR"), "/../www/public/catalogue");
    planground::providers::set_supplier(Box::new(move |file| {
        std::fs::read_to_string(format!("{catalogue}/{file}")).ok()
    }));
    let mut session = Session::default();
    session.set_baseline(Some(Baseline {
        files: applied.files.clone(),
        options: applied.options.clone(),
        snapshot: None,
    }));
    session.set_project(edited.clone());
    session
}

/// Such as `0 to add, 0 to change, 1 to destroy`, or the first error.
fn outcome(session: &Session) -> String {
    let run = session.latest();
    match (run.diagnostics.iter().find(|each| each.is_error()), run.plan().map(|plan| plan.counts())) {
        (Some(error), _) => format!("{}: {}", error.summary, error.detail.english()),
        (None, counts) => {
            let counts = counts.unwrap();
            format!("{} to add, {} to change, {} to destroy", counts.add, counts.change, counts.destroy)
        }
    }
}
