//! What leaves when the user shares: which files, with which values, and how real Terraform gets to the same plan.

mod redaction;
mod reproduction;
mod selection;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Base, Baseline, Project, Run};
use redaction::SecretPlace;
use reproduction::Reproduction;
use selection::SharedFile;

#[derive(Deserialize, Tsify)]
pub struct ShareRequest {
    pub project: Project,
    pub baseline: Option<Baseline>,
    /// The files that go only if a run reads them. All others go by default.
    #[tsify(type = "string[]")]
    pub withheld: BTreeSet<String>,
    /// The user's own choice, for any file.
    #[tsify(type = "Map<string, boolean>")]
    pub choices: BTreeMap<String, bool>,
    /// Whether secrets keep their real values.
    pub reveal: bool,
    /// Projects whose secrets are made up, such as a lesson's.
    pub public: Vec<Project>,
    /// Whether the baseline's state is the user's own.
    pub imported: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Shared {
    pub project: Project,
    pub baseline: Option<Baseline>,
    /// Those that stay behind too.
    pub files: Vec<SharedFile>,
    pub secrets: Vec<SecretPlace>,
    /// Whether the shared plan does the same to the same addresses as the user's own.
    pub keeps_shape: bool,
    /// What `terraform plan` prints for what is shared.
    pub text: String,
    pub reproduction: Reproduction,
}

/// A project with its baseline, planned.
struct Screen {
    baseline: Option<Baseline>,
    base: Base,
    run: Run,
}

impl Screen {
    fn new(project: Project, baseline: Option<Baseline>) -> Screen {
        let base = baseline.clone().map(Base::new).unwrap_or_default();
        Screen { run: Run::new(project, &base.state, &base.written), base, baseline }
    }
}

/// What a plan does, without its values.
fn shape(run: &Run) -> Vec<String> {
    let errors = run.diagnostics.iter().filter(|problem| problem.is_error()).map(|error| error.summary.clone());
    let changes = run.plan().into_iter().flat_map(|plan| &plan.changes).map(|change| {
        let previous = change.previous_address.as_ref().map(ToString::to_string);
        format!("{} {:?} {previous:?} {}", change.address, change.action, change.deposed.len())
    });
    let outputs = run.plan().into_iter().flat_map(|plan| &plan.outputs);
    let mut lines: Vec<String> =
        errors.chain(changes).chain(outputs.map(|output| format!("{} {:?}", output.name, output.action))).collect();
    lines.sort();
    lines
}

pub fn share(request: ShareRequest) -> Shared {
    let own = Screen::new(request.project.clone(), request.baseline.clone());
    let (project, baseline, files) = selection::select(&own, &request);
    let redacted = redaction::redact(&own, project, baseline, &request);
    let screen = redacted.screen;
    Shared {
        files,
        secrets: redacted.places,
        keeps_shape: redacted.keeps_shape,
        text: screen.run.text(),
        reproduction: Reproduction::of(&screen),
        project: screen.run.project,
        baseline: screen.baseline,
    }
}
