//! The projects in `tests/conversions`, whose README says what a right conversion is.

use planground::view::{Baseline, Project, Session, Snapshot};

use super::{outcome, session, with_files};

#[derive(Default)]
struct Case {
    address: String,
    refused: Option<String>,
    project: Project,
    /// The plan that each should give, and its replacements.
    edits: Vec<(String, String)>,
}

fn parse(text: &str) -> Case {
    let mut sections = text.split("\n-- ");
    let heading = sections.next().unwrap();
    let field = |name| heading.lines().find_map(|line| line.strip_prefix(name)).map(String::from);
    let mut case = Case { address: field("convert: ").unwrap(), refused: field("refused: "), ..Case::default() };
    for (name, body) in sections.map(|section| section.split_once(" --\n").unwrap()) {
        match name.strip_prefix("edit: ") {
            Some(plan) => case.edits.push((plan.into(), body.into())),
            None => case.project.files.write(name, format!("{}\n", body.trim_end())),
        }
    }
    case
}

fn edited(project: &Project, replacements: &str) -> Project {
    let mut project = project.clone();
    for line in replacements.lines() {
        let [path, old, new, _] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let text = project.files.read(path.trim()).unwrap().clone();
        assert!(text.contains(old), "{line}");
        project.files.write(path.trim(), text.replacen(old, new, 1));
    }
    project
}

/// As the command line has it: with the state, but not the files that made it.
fn with_state_only(applied: &Project, now: &Project) -> Session {
    let snapshot = Snapshot { state: session(applied, now).base().state.to_file(), written: Default::default() };
    let mut session = Session::default();
    session.set_baseline(Some(Baseline {
        files: now.files.clone(),
        options: now.options.clone(),
        snapshot: Some(snapshot),
    }));
    session.set_project(now.clone());
    session
}

fn converted(session: &Session, address: &str) -> Result<Project, String> {
    let offer = session.conversion(address, None);
    offer
        .obstacle
        .map_or_else(|| Ok(with_files(&session.latest().project, &offer.files)), |obstacle| Err(obstacle.english()))
}

fn faults(Case { address, refused, project, edits }: &Case) -> Vec<String> {
    let first = match (converted(&session(project, project), address), refused) {
        (Ok(first), None) => first,
        (Err(obstacle), Some(words)) if obstacle.contains(words) => return Vec::new(),
        (other, _) => return vec![other.err().unwrap_or("was offered".into())],
    };
    let mut faults = Vec::new();
    let mut check = |order: &str, files: Result<Project, String>, wanted: &str| {
        let got = files.map_or_else(|obstacle| obstacle, |files| outcome(&session(project, &files)));
        faults.extend((got != wanted).then(|| format!("{order}: {got}, and not {wanted}")));
    };
    check("converted", Ok(first.clone()), "0 to add, 0 to change, 0 to destroy");
    for (plan, replacements) in edits {
        let later = edited(project, replacements);
        check("converted, then edited", Ok(edited(&first, replacements)), plan);
        check("edited, then converted", converted(&session(project, &later), address), plan);
        check("edited, then converted from the state", converted(&with_state_only(project, &later), address), plan);
    }
    faults
}

#[test]
fn each_project_is_converted_rightly_or_refused() {
    let mut found = Vec::new();
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/conversions")).unwrap();
    let paths: Vec<_> =
        folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "txt").collect();
    assert!(paths.len() > 30);
    for path in paths {
        let faults = faults(&parse(&std::fs::read_to_string(&path).unwrap()));
        found.extend(faults.iter().map(|fault| format!("{}: {fault}", path.file_name().unwrap().display())));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_rewritten_code_reads_well() {
    let cases = [
        include_str!("../../../tests/conversions/disks-by-division.txt"),
        include_str!("../../../tests/conversions/as-many-zones-as-names.txt"),
        include_str!("../../../tests/conversions/rules-need-two-attributes.txt"),
        include_str!("../../../tests/conversions/count-variable-must-live.txt"),
        include_str!("../../../tests/conversions/fixed-index-elsewhere.txt"),
    ];
    let code = |text| {
        let Case { project, address, .. } = parse(text);
        let converted = converted(&session(&project, &project), &address).unwrap();
        converted.files.read("main.tf").unwrap().split("\nmoved {").next().unwrap().to_string()
    };
    insta::assert_snapshot!(cases.map(code).join("\n# ----\n"));
}

#[test]
fn the_audit_counts_the_objects_of_the_other_items() {
    let main = r#"
variable "names" { default = ["a", "b", "c"] }
resource "terraform_data" "replaced" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
resource "terraform_data" "updated" {
  count = length(var.names)
  input = var.names[count.index]
}
resource "terraform_data" "alike" {
  count = length(var.names)
  input = length(var.names)
}
resource "terraform_data" "dealt" {
  count = 2 + 2
  input = element(var.names, count.index)
}
resource "terraform_data" "hidden" {
  count = length(var.names)
  input = var.names[count.index]
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "switched" {
  count = length(var.names) > 0 ? 1 : 0
  input = var.names[count.index]
}
"#;
    let project = super::project(&[("main.tf", main)]);
    let findings = session(&project, &project).audit().findings;
    let found: Vec<_> = findings
        .iter()
        .map(|each| (&*each.address, each.line, &*each.list, each.worst.replaced, each.worst.changed))
        .collect();
    assert_eq!(
        found,
        [
            ("terraform_data.replaced", 3, "var.names", 2, 0),
            ("terraform_data.dealt", 15, "var.names", 0, 4),
            ("terraform_data.updated", 7, "var.names", 0, 2),
            ("terraform_data.hidden", 19, "var.names", 0, 0)
        ]
    );
}
