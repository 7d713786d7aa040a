//! A quick fix must keep what the code means, and not only plan.

use planground::view::Session;

use super::project;

const SOURCES: &str = r#"
locals {
  zones = ["x", "y"]
  ids   = terraform_data.counted[*].id
}
resource "terraform_data" "counted" {
  count = length(local.zones)
}
resource "terraform_data" "numbered" {
  count = 2
}
resource "terraform_data" "keyed" {
  for_each = toset(local.zones)
}
resource "terraform_data" "a" {}
resource "terraform_data" "b" {}
"#;

fn first_fix(rest: &str) -> Option<String> {
    let mut session = Session::default();
    session.set_project(project(&[("main.tf", &format!("{SOURCES}{rest}"))]));
    assert!(!session.summary().ok, "{rest}");
    session.quick_fixes(0).fixes.into_iter().next().map(|fix| fix.text)
}

fn reader(for_each: &str) -> String {
    format!("resource \"terraform_data\" \"reader\" {{\n  for_each = {for_each}\n  input = each.key\n}}\n")
}

#[test]
fn new_keys_come_from_the_source_and_each_key_keeps_its_value() {
    for (for_each, keys) in [
        ("toset(terraform_data.counted[*].id)", "x y"),
        ("toset(local.ids)", "x y"),
        ("toset(terraform_data.numbered[*].id)", "0 1"),
        ("toset(values(terraform_data.keyed)[*].id)", "x y"),
        ("toset([for n in terraform_data.keyed : n.id])", "x y"),
        ("toset([terraform_data.a.id, terraform_data.b.id])", "a b"),
        ("{ for n in terraform_data.keyed : n.id => n }", "x y"),
        ("{ for n in terraform_data.counted : n.id => 1 }", "x y"),
        ("{ for n in terraform_data.numbered : n.id => n }", "0 1"),
        ("{ (terraform_data.a.id) = 1 }", "a"),
        ("{ (terraform_data.a.id) = 1, (terraform_data.b.id) = 2 }", "a b"),
    ] {
        let fixed = project(&[("main.tf", &first_fix(&reader(for_each)).expect(for_each))]);
        let session = super::session(&fixed, &fixed);
        let objects = &session.base().state.objects;
        let is_id = |value| objects.values().any(|object| object.value.get("id").map(|id| id.as_str()) == Some(value));
        let readers: Vec<_> = objects.iter().filter(|(address, _)| &*address.resource().name == "reader").collect();
        let found: Vec<_> =
            readers.iter().map(|(address, _)| address.key.to_string().replace(['[', '"', ']'], "")).collect();
        assert_eq!(found.join(" "), keys, "{for_each}");
        assert!(readers.iter().all(|(_, object)| is_id(object.value.get("input").unwrap().as_str())), "{for_each}");
    }
}

#[test]
fn no_fix_changes_what_other_code_means() {
    for rest in [
        reader("toset(terraform_data.counted[*].id)") + "output \"o\" { value = keys(terraform_data.reader) }",
        "locals { sizes = { a = 1 } }\noutput \"o\" { value = local.sizes[0] }".into(),
        "resource \"terraform_data\" \"c\" {\ncount = 1\ninput = \"${terraform_data.counted.id}!\"\n}".into(),
    ] {
        assert_eq!(first_fix(&rest), None, "{rest}");
    }
}
