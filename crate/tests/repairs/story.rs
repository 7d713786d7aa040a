//! What the page says about a list edit must be true of the lists and of the plan.

use planground::view::{Session, ShiftStory};
use proptest::prelude::*;

use super::{project, session};

fn edit(blocks: &str, before: &str, after: &str) -> Session {
    let main = format!("variable \"v\" {{}}\n{blocks}");
    let [before, after] =
        [before, after].map(|list| project(&[("main.tf", &main), ("terraform.tfvars", &format!("v = {list}"))]));
    session(&before, &after)
}

fn node(count: &str, trigger: &str) -> String {
    format!("resource \"terraform_data\" \"node\" {{\ncount = {count}\ntriggers_replace = {trigger}\n}}\n")
}

/// The claims about the edit, as `removed a; added b`.
fn asked(story: &ShiftStory) -> String {
    let claims = [
        ("removed", &story.removed),
        ("added", &story.added),
        ("edited", &story.edited),
        ("moved", &story.reordered),
        ("renamed", &story.renamed),
    ];
    let made = claims.into_iter().filter(|(_, names)| names.total > 0);
    made.map(|(verb, names)| format!("{verb} {}", names.first.join(", "))).collect::<Vec<_>>().join("; ")
}

#[test]
fn items_are_matched_by_their_whole_values() {
    let whole = node("length(var.v)", "var.v[count.index]");
    let flat = |extra: &str| {
        format!(
            "locals {{ all = flatten([for team, people in var.v : [for at, who in people : {{ team = team, who = who{extra} }}]]) }}\n"
        ) + &node("length(local.all)", "local.all[count.index]")
    };
    let rule = |action, port| format!("{{ action = \"{action}\", port = {port} }}");
    let rules = [rule("accept", 22), rule("accept", 80), rule("accept", 443)].join(", ");
    let cases = [
        (
            whole.clone(),
            r#"[{ cidr = "1", az = "a" }, { cidr = "2", az = "b" }, { cidr = "3", az = "a" }]"#.to_string(),
            r#"[{ cidr = "2", az = "b" }, { cidr = "3", az = "a" }]"#.to_string(),
            "removed 1",
        ),
        (
            flat(""),
            r#"{ dev = ["ann", "bob"], ops = ["cy"] }"#.into(),
            r#"{ dev = ["bob"], ops = ["cy"] }"#.into(),
            "removed ann",
        ),
        (whole.clone(), format!("[{rules}]"), format!("[{}, {rules}]", rule("drop", 22)), "added drop / 22"),
        (node("4", "element(var.v, count.index)"), r#"["a", "b", "c"]"#.into(), r#"["a", "c"]"#.into(), "removed b"),
        (node("2", "var.v[count.index]"), r#"["a", "b", "c"]"#.into(), r#"["b", "c"]"#.into(), "removed a"),
        (whole.clone(), r#"["a", "b", "a", "c"]"#.into(), r#"["b", "a", "c"]"#.into(), "removed a"),
        (
            node("length(var.v)", "var.v[count.index].size"),
            r#"[{ name = "a", size = 1 }, { name = "b", size = 1 }]"#.into(),
            r#"[{ name = "b", size = 1 }]"#.into(),
            "removed a",
        ),
    ];
    for (blocks, before, after, told) in cases {
        assert_eq!(asked(&edit(&blocks, &before, &after).story().unwrap()), told, "{before}");
    }
}

/// Few values, so that items often agree in some attributes or in all.
fn item() -> impl Strategy<Value = [u8; 3]> {
    [0..3_u8, 0..3_u8, 0..2_u8]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_story_of_one_removal_or_addition_is_that_edit(
        shorter in prop::collection::vec(item(), 1..5),
        extra in item(),
        place in any::<prop::sample::Index>(),
        removes in any::<bool>(),
        shape in 0..3,
    ) {
        let mut longer = shorter.clone();
        longer.insert(place.index(shorter.len() + 1), extra);
        let code = |[a, b, c]: &[u8; 3]| match shape {
            0 => format!("\"a{a}\""),
            1 => format!("{{ zone = \"a{a}\", port = \"b{b}\", tier = \"c{c}\" }}"),
            _ => format!("{{ name = \"a{a}\", description = \"b{b}\", on = \"c{c}\" }}"),
        };
        let [before, after] = if removes { [&longer, &shorter] } else { [&shorter, &longer] }.map(|list| list.iter().map(code).collect::<Vec<_>>());
        let blocks = node("length(var.v)", "var.v[count.index]");
        let session = edit(&blocks, &format!("[{}]", before.join(", ")), &format!("[{}]", after.join(", ")));
        let story = session.story().unwrap();

        let (claimed, opposite) = if removes { (&story.removed, &story.added) } else { (&story.added, &story.removed) };
        prop_assert_eq!([claimed.total, opposite.total, story.edited.total, story.renamed.total, story.reordered.total], [1, 0, 0, 0, 0]);
        // The label is of that item, and of no item that differs from it.
        let fits = |item: &String| claimed.first[0].split(" / ").all(|part| item.contains(&format!("\"{part}\"")));
        prop_assert!(fits(&code(&extra)) && before.iter().chain(&after).all(|item| !fits(item) || *item == code(&extra)));
        // Objects are rebuilt exactly where an index holds another item than before.
        let shifted = before.iter().zip(&after).filter(|(old, new)| old != new).count();
        prop_assert_eq!(story.is_contained, shifted == 0);
        prop_assert_eq!(story.rebuilt.total == 0, shifted == 0);
    }
}

#[test]
fn an_item_is_followed_through_a_conditional_and_padding_to_the_list_that_is_counted() {
    let blocks = format!(
        r#"locals {{
  zones = ["x", "y", "z"]
  size  = length(var.v)
  ids   = local.size > 9 ? [] : terraform_data.node[*].id
}}
resource "terraform_data" "gateway" {{
  count            = local.size
  triggers_replace = element(local.ids, count.index)
}}
{}"#,
        node("local.size", r#"[element(local.zones, count.index), element(concat(var.v, [""]), count.index)]"#)
    );
    assert_eq!(asked(&edit(&blocks, r#"["a", "b", "c"]"#, r#"["b", "c"]"#).story().unwrap()), "removed a");
}

#[test]
fn nothing_is_claimed_that_the_user_did_not_do() {
    let told = |blocks: &str, before, after| {
        edit(blocks, before, after).story().map(|story| (asked(&story), story.is_contained))
    };
    let first_few = node("var.v.size", r#"[var.v.names[count.index], element(["x", "y"], count.index)]"#);
    let (all, fewer) = (r#"{ size = 3, names = ["a", "b", "c", "d"] }"#, r#"{ size = 2, names = ["b", "c", "d"] }"#);
    assert_eq!(told(&first_few, all, fewer), Some(("removed a".into(), false)));

    let switched = node("var.v ? 2 : 0", r#"["a", "b"][count.index]"#);
    assert_eq!(told(&switched, "true", "false"), None);

    let trimmed = r#"locals { all = [for part in split(",", var.v) : trimspace(part)] }"#.to_string() + "\n";
    let trimmed = trimmed + &node("length(local.all)", "local.all[count.index]");
    assert_eq!(told(&trimmed, r#""a, b, c""#, r#""b, c""#), Some(("removed a".into(), false)));

    let whole = node("length(var.v)", "var.v[count.index]");
    assert_eq!(
        told(&whole, "[{ size = 1 }, { size = 2 }]", "[{ size = 1 }, { size = 3 }]"),
        Some(("edited 2".into(), true))
    );
}

#[test]
fn a_shift_inside_a_keyed_module_is_not_called_contained() {
    let files = |people: &str| {
        let call =
            format!("module \"team\" {{\nsource = \"./team\"\nfor_each = {{ dev = {people} }}\nv = each.value\n}}");
        project(&[
            ("main.tf", &call),
            ("team/main.tf", &(node("length(var.v)", "var.v[count.index]") + "variable \"v\" {}")),
        ])
    };
    let story = session(&files(r#"["ann", "bob"]"#), &files(r#"["bob"]"#)).story().unwrap();
    assert_eq!(
        (asked(&story), story.rebuilt.first, story.is_contained),
        ("removed ann".into(), vec!["bob".into()], false)
    );
}

#[test]
fn an_item_is_followed_through_a_list_of_positions() {
    let over =
        |positions: &str, trigger| format!("locals {{ at = {positions} }}\n") + &node("length(local.at)", trigger);
    let pairs = r#"setproduct(range(length(var.v)), ["x", "y"])"#;
    for blocks in [
        over(pairs, "var.v[local.at[count.index][0]]"),
        over("range(length(var.v))", "var.v[local.at[count.index]]"),
        over(r#"[for at, name in var.v : at if name != ""]"#, "element(var.v, local.at[count.index])"),
        over(pairs, r#""${var.v[local.at[count.index][0]]}-${local.at[count.index][1]}""#),
    ] {
        let story = edit(&blocks, r#"["a", "b", "c"]"#, r#"["b", "c"]"#).story();
        assert_eq!(story.as_ref().map(asked).as_deref(), Some("removed a"), "{blocks}");
    }
}
