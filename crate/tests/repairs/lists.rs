use planground::view::{ItemField, ListChange, ListChangeKind as Kind, ListPages, Project, Session};

use super::{outcome, project, session, with_files};

/// A page: it keeps the project that each click gives.
struct Page(Session);

impl Page {
    fn applied(files: &[(&str, &str)]) -> Page {
        Page(session(&project(files), &project(files)))
    }

    fn over(list: &str, files: &[(&str, &str)]) -> Page {
        let main = format!(
            "{}{}",
            files.iter().find(|(path, _)| *path == "main.tf").map_or("", |(_, text)| text),
            counted(list)
        );
        Page::applied(&[files, &[("main.tf", &*main)]].concat())
    }

    fn with_values(text: &str) -> Page {
        Page::applied(&[("main.tf", "variable \"v\" {}"), (values_file(text), text)])
    }

    fn labels(&self) -> Vec<String> {
        self.0.lists(&ListPages::default()).rows.remove(0).items.into_iter().map(|item| item.label).collect()
    }

    fn text(&self, path: &str) -> String {
        self.0.latest().project.files.read(path).unwrap().to_string()
    }

    fn type_in(&mut self, path: &str, text: &str) {
        self.0.set_project(with_files(&self.0.latest().project, &project(&[(path, text)]).files));
    }

    /// `texts` fill the form's first fields. Says whether the project was applied first.
    fn click(&mut self, kind: Kind, label: &str, texts: &[&str], by: i32) -> bool {
        let row = self.0.lists(&ListPages::default()).rows.remove(0);
        let item = row.items.iter().chain(&row.removed).find(|item| item.label == label);
        let fields = if kind == Kind::Change { &item.unwrap().fields } else { &row.new_fields };
        let fields = fields
            .iter()
            .zip(texts)
            .map(|(field, text)| ItemField { text: text.to_string(), ..field.clone() })
            .collect();
        let id = item.map(|item| item.id.clone());
        let edited = self.0.edit_list(ListChange { list: row.name, kind, id, fields, by, may_apply: true });
        assert_eq!(edited.problem.map(|problem| problem.english()), None);
        let applied_first = edited.baseline.is_some();
        if applied_first {
            self.0.set_baseline(edited.baseline);
        }
        self.0.set_project(edited.project.unwrap());
        applied_first
    }

    fn remove(&mut self, label: &str) -> bool {
        self.click(Kind::Remove, label, &[], 0)
    }

    fn put_back(&mut self, label: &str) {
        self.click(Kind::Restore, label, &[], 0);
    }

    /// With no such `before`, at the end.
    fn insert(&mut self, before: &str, texts: &[&str]) {
        self.click(Kind::Insert, before, texts, 0);
    }
}

fn values_file(text: &str) -> &'static str {
    if text.starts_with('{') { "terraform.tfvars.json" } else { "terraform.tfvars" }
}

fn counted(list: &str) -> String {
    format!(
        "\nresource \"terraform_data\" \"node\" {{\n  count = length({list})\n  triggers_replace = {list}[count.index]\n}}\n"
    )
}

#[test]
fn an_edit_keeps_the_style_of_the_list() {
    let commented = "v = [\n  # all\n  \"a\", # one\n  \"b\" // two\n]\n";
    let cases: [(_, _, _, &[&str], _, _); 13] = [
        (r#"v = ["a", "b"] # x"#, Kind::Remove, "a", &[], 0, r#"v = ["b"] # x"#),
        (r#"v = [ "a","b" ]"#, Kind::Insert, "", &["c"], 0, r#"v = [ "a","b","c" ]"#),
        (commented, Kind::Remove, "b", &[], 0, "v = [\n  # all\n  \"a\" # one\n]\n"),
        (commented, Kind::Remove, "a", &[], 0, "v = [\n  # all\n  \"b\" // two\n]\n"),
        (commented, Kind::Move, "b", &[], -1, "v = [\n  # all\n  \"b\", // two\n  \"a\" # one\n]\n"),
        (commented, Kind::Insert, "", &["c"], 0, "v = [\n  # all\n  \"a\", # one\n  \"b\", // two\n  \"c\"\n]\n"),
        ("v = [\n  # a\n  1,\n  # b\n  2,\n]", Kind::Move, "1", &[], 1, "v = [\n  # b\n  2,\n  # a\n  1,\n]"),
        ("v = [\r\n\t80,\r\n]\r\n", Kind::Insert, "80", &["22"], 0, "v = [\r\n\t22,\r\n\t80,\r\n]\r\n"),
        ("v = {\n  web = 1\n  db  = 2\n}", Kind::Insert, "db", &["x"], 0, "v = {\n  web = 1\n  x   = 1\n  db  = 2\n}"),
        ("v = { a = 1 }", Kind::Change, "a", &["b c"], 0, "v = { \"b c\" = 1 }"),
        (
            r#"v = [{ az = "x", name = "a" }]"#,
            Kind::Insert,
            "",
            &["b"],
            0,
            r#"v = [{ az = "x", name = "a" }, { az = "x", name = "b" }]"#,
        ),
        ("{\"v\": [\n  \"a\",\n  \"b\"\n]}", Kind::Remove, "b", &[], 0, "{\"v\": [\n  \"a\"\n]}"),
        ("v = [for n in [1, 2] : n * 2]", Kind::Remove, "2", &[], 0, "v = [4]"),
    ];
    for (before, kind, label, texts, by, after) in cases {
        let mut page = Page::with_values(before);
        page.click(kind, label, texts, by);
        assert_eq!(page.text(values_file(before)), after);
    }
}

/// Each starts with the items a, b and c.
fn check_every_edit(start: &dyn Fn() -> Page) {
    let names = ["a", "b", "c"];
    let original: Project = start().0.latest().project.clone();
    let check = |edit: &dyn Fn(&mut Page), change: &dyn Fn(&mut Vec<&str>)| {
        let (mut page, mut wanted) = (start(), names.to_vec());
        edit(&mut page);
        change(&mut wanted);
        assert_eq!(page.labels(), wanted, "{:?}", page.0.latest().project.files);
        assert!(page.0.summary().ok, "{}", outcome(&page.0));
    };
    check(&|page| page.insert("", &["new"]), &|items| items.push("new"));
    for (at, name) in names.into_iter().enumerate() {
        check(&|page| _ = page.remove(name), &|items| _ = items.remove(at));
        check(&|page| page.insert(name, &["new"]), &|items| items.insert(at, "new"));
        check(&|page| _ = page.click(Kind::Change, name, &["new"], 0), &|items| items[at] = "new");
        for to in (0..3).filter(|to| *to != at) {
            check(&|page| _ = page.click(Kind::Move, name, &[], to as i32 - at as i32), &|items| {
                let item = items.remove(at);
                items.insert(to, item);
            });
        }
        let mut page = start();
        page.remove(name);
        page.put_back(name);
        for (path, content) in original.files.iter() {
            assert_eq!(page.0.latest().project.files.content(path), Some(content), "putting back {name}");
        }
    }
    check(&|page| ["a", "b"].iter().for_each(|name| _ = page.remove(name)), &|items| *items = vec!["c"]);
    let remove_and_put_back = |page: &mut Page| {
        ["a", "b"].iter().for_each(|name| _ = page.remove(name));
        ["a", "b"].iter().for_each(|name| page.put_back(name));
    };
    check(&remove_and_put_back, &|_| {});
}

#[test]
fn every_edit_of_every_layout_gives_the_wanted_items() {
    let layouts = [
        r#"v = ["a","b","c",]"#,
        "v = [\"a\", \"b\",\n  \"c\"]",
        "v = [ \"a\"\n    , \"b\" # x\n    , \"c\"\n    ]",
        "v = [ /* x, */ \"a\" /* , */, \"b\", /* y\n*/ \"c\" # z\n]",
        "v = [\n  \"a\", /* x\n */\n  \"b\",\n\n  # c\n  \"c\"]",
        "v = [\n<<A\na${\"\"~}\nA\n, \"b\",\n  <<-C\n  c${\"\"~}\n  C\n]\n",
        "v = {\r\n  a = <<A\r\nx\r\nA\r\n  b = 2 # x\r\n  c : 3,\r\n}\r\n",
        "v = { a = 1, b = 2\n c = 3 }",
        "v = [{\n  name = \"a\"\n  }, {\n  name = \"b\"\n  }, {\n  name = \"c\"\n}]",
        "{\"v\":{\"a\":1,\"b\":2,\"c\":3}}",
        "{\"v\": {\n \"a\": [1],\n \"b\": [],\n \"c\": []\n}}",
    ];
    for text in layouts {
        check_every_edit(&|| Page::with_values(text));
        let mut page = Page::with_values(text);
        ["a", "b", "c"].iter().for_each(|name| _ = page.remove(name));
        page.insert("", &["n"]);
        assert_eq!(page.labels(), ["n"]);
    }
}

#[test]
fn a_list_is_edited_wherever_it_is_written() {
    let yaml = r#"yamldecode(file("${path.module}/data.yaml")).team.people"#;
    let places: [(&str, &[(&str, &str)]); 12] = [
        (r#"split("\n", trimspace(local.v))"#, &[("main.tf", "locals {\n  v = <<-END\n    a\n    b\n    c\n  END\n}")]),
        ("local.people", &[("main.tf", r#"locals { people = ["a", "b", "c"] }"#)]),
        ("var.v", &[("main.tf", "variable \"v\" {\n  default = [\n    \"a\", # one\n    \"b\",\n    \"c\",\n  ]\n}")]),
        (
            "var.v.people",
            &[
                ("main.tf", "variable \"v\" { type = object({ people = list(string) }) }"),
                ("terraform.tfvars", r#"v = { people = ["a", "b", "c"] }"#),
            ],
        ),
        (
            "module.m.people",
            &[
                ("main.tf", "module \"m\" {\nsource = \"./m\"\npeople = [\"a\", \"b\", \"c\"]\n}"),
                ("m/main.tf", "variable \"people\" {}\noutput \"people\" { value = var.people }"),
            ],
        ),
        (r#"split(",", var.v)"#, &[("main.tf", "variable \"v\" {}"), ("terraform.tfvars", r#"v = "a,b,c""#)]),
        (r#"compact(split("\n", file("people.txt")))"#, &[("people.txt", "a\nb\nc\n")]),
        (yaml, &[("data.yaml", "# é\nteam:\n  people:\n  - a # one\n  - 'b'\n\n  - c\nother: 1")]),
        (
            yaml,
            &[(
                "data.yaml",
                "team:\r\n  people:\r\n    - name: a\r\n      tags: [x]\r\n    - name: b\r\n    -\r\n      name: c",
            )],
        ),
        (yaml, &[("data.yaml", "team: { people: [a, b, c] }\n")]),
        (
            r#"jsondecode(file("data.json"))"#,
            &[("data.json", "[\n\t{\"name\":\"a\"},\n\t{\"name\":\"b\"},\n\t{\"name\":\"c\"}\n]\n")],
        ),
        (r#"csvdecode(file("data.csv"))"#, &[("data.csv", "name,size\na,1\nb,1\nc,2\n")]),
    ];
    for (list, files) in places {
        check_every_edit(&|| Page::over(list, files));
        let mut page = Page::over(list, files);
        page.remove("a");
        assert_eq!(outcome(&page.0), "2 to add, 0 to change, 3 to destroy", "{list}");
    }
}

#[test]
fn names_stay_text() {
    for name in
        ["${file(\"x\")}", "$${a}", "%{ if a }", "$%{$", "a\"\n\\b\u{1}", "for", "日本語", "1e3", "no", "a: b", ""]
    {
        let yaml = || Page::over(r#"yamldecode(file("a.yaml"))"#, &[("a.yaml", "- a\n")]);
        for mut page in
            ["v = [1]", "v = { a = 1 }", "{\"v\": [\"a\"]}"].map(Page::with_values).into_iter().chain([yaml()])
        {
            page.insert("", &[name]);
            assert_eq!(page.labels()[1], name);
        }
    }
}

#[test]
fn a_default_is_added_to_the_values_file_as_it_was_written() {
    let main = "variable \"v\" {\n  default = [\n    \"a\", # one\n    \"b\", # two\n  ]\n}\nvariable \"x\" {}";
    let mut page = Page::applied(&[("main.tf", main), ("terraform.tfvars", "# x\r\nx = 1")]);
    page.remove("a");
    assert_eq!(page.text("terraform.tfvars"), "# x\r\nx = 1\r\nv = [\r\n  \"b\", # two\r\n]\r\n");
}

#[test]
fn a_new_object_is_made_from_its_fields() {
    let mut page = Page::with_values(r#"v = [{ action = "accept", port = 22 }, { action = "accept", port = 80 }]"#);
    let fields = page.0.lists(&ListPages::default()).rows.remove(0).new_fields;
    assert_eq!(
        fields.iter().map(|field| (&*field.name, &*field.text)).collect::<Vec<_>>(),
        [("port", ""), ("action", "accept")]
    );
    page.insert("", &["8080"]);
    assert!(page.text("terraform.tfvars").ends_with(r#"{ action = "accept", port = 8080 }]"#));

    let mut page = Page::applied(&[
        ("main.tf", "variable \"v\" { type = list(object({ name = string, port = number })) }"),
        ("terraform.tfvars", "v = []"),
    ]);
    page.insert("", &["a", "80"]);
    assert_eq!(page.text("terraform.tfvars"), "v = [{ name = \"a\", port = 80 }]");
}

#[test]
fn putting_back_gives_the_text_that_was_removed() {
    let values = |size| {
        format!(
            "v = [\n  # first\n  {{ size = {size}, name = \"a\" }}, # big\n  {{ size = 1, name = \"b\" }},\n  {{ size = 1, name = \"c\" }},\n]\n"
        )
    };
    let mut page = Page::with_values(&values(2));
    page.type_in("terraform.tfvars", &values(9));
    page.remove("a");
    page.remove("c");
    page.put_back("a");
    page.put_back("c");
    assert_eq!(page.text("terraform.tfvars"), values(9));
}

const TWO_LISTS: &str = r#"variable "names" {}
variable "zones" {}
resource "terraform_data" "node" {
  count            = length(var.names)
  triggers_replace = [var.names[count.index], element(var.zones, count.index)]
}
"#;

#[test]
fn lists_that_are_read_by_one_index_are_one_row_even_once_converted() {
    let files = [("main.tf", TWO_LISTS), ("terraform.tfvars", "names = [\"a\", \"b\"]\nzones = [\"x\", \"y\"]\n")];
    let mut page = Page::applied(&files);
    let converted = with_files(&project(&files), &page.0.conversion("terraform_data.node", None).files);
    for page in [&mut page, &mut Page(session(&converted, &converted))] {
        page.remove("a");
        assert_eq!(page.text("terraform.tfvars"), "names = [\"b\"]\nzones = [\"y\"]\n");
        page.put_back("a");
        page.insert("", &["c", "z"]);
        assert_eq!(page.text("terraform.tfvars"), "names = [\"a\", \"b\", \"c\"]\nzones = [\"x\", \"y\", \"z\"]\n");
    }
}

#[test]
fn a_new_item_gets_the_next_free_number_by_chip_or_by_quick_fix() {
    let values = |names: &str| format!("names = [{names}]\nzones = [\"x\", \"y\"]\n");
    let mut page = Page::applied(&[("main.tf", TWO_LISTS), ("terraform.tfvars", &values(r#""a", "b", "c""#))]);
    let converted = with_files(&page.0.latest().project, &page.0.conversion("terraform_data.node", None).files);
    page.0.set_project(converted.clone());
    page.insert("a", &["dd"]);
    assert!(page.text("main.tf").contains("    c = 2\n    dd = 3\n"));
    assert_eq!(outcome(&page.0), "1 to add, 0 to change, 0 to destroy");

    page.0.set_project(converted);
    page.type_in("terraform.tfvars", &values(r#""d", "a", "b", "c""#));
    assert!(outcome(&page.0).contains("A new item needs a number of its own"));
    let fix = page.0.quick_fixes(0).fixes.remove(0);
    page.type_in("main.tf", &fix.text);
    assert_eq!(outcome(&page.0), "1 to add, 0 to change, 0 to destroy");
}

#[test]
fn a_new_item_gets_a_number_in_a_loop_too() {
    for head in ["at, name in var.v", "at in range(length(var.v))"] {
        let hosts = format!("locals {{\n  hosts = [for {head} : \"${{var.v[at]}}-${{at + 1}}\"]\n}}\n");
        let main = format!("variable \"v\" {{}}\n{hosts}{}", counted("local.hosts"));
        let mut page = Page::applied(&[("main.tf", &main), ("terraform.tfvars", r#"v = ["a", "b", "c"]"#)]);
        let converted = with_files(&page.0.latest().project, &page.0.conversion("terraform_data.node", None).files);
        page.0.set_project(converted);
        page.insert("a", &["dd"]);
        assert!(page.text("main.tf").contains("    c = 2\n    dd = 3\n"), "{head}");
        assert_eq!(outcome(&page.0), "1 to add, 0 to change, 0 to destroy");
    }
}

#[test]
fn a_click_applies_a_new_project_but_never_a_pending_edit() {
    let main = format!("variable \"v\" {{}}{}", counted("var.v"));
    let files = [("main.tf", &*main), ("terraform.tfvars", r#"v = ["a", "b", "c"]"#)];
    let mut page = Page(session(&project(&[("main.tf", "resource \"terraform_data\" \"old\" {}")]), &project(&files)));
    assert!(page.remove("c"));
    for typed in [main.clone() + "resource \"terraform_data\" \"new\" {}", main.replace("node", "renamed")] {
        page.type_in("main.tf", &typed);
        let item = page.0.lists(&ListPages::default()).rows.remove(0).items.remove(0);
        let cost = page.0.removal_cost("v", &item.id, true, false).unwrap().counts.unwrap();
        assert!(!page.remove("a"));
        assert_eq!(
            outcome(&page.0),
            format!("{} to add, {} to change, {} to destroy", cost.add, cost.change, cost.destroy)
        );
        page.put_back("a");
    }
}

#[test]
fn a_click_finds_its_item_after_typing_has_moved_it() {
    let mut page = Page::with_values(r#"v = [{ name = "x", n = 1 }, { name = "x", n = 2 }]"#);
    let id = Some(page.0.lists(&ListPages::default()).rows.remove(0).items.remove(0).id);
    page.type_in("terraform.tfvars", r#"v = [{ name = "x", n = 3 }, { name = "x", n = 1 }]"#);
    let change = ListChange { list: "v".into(), kind: Kind::Remove, id, fields: Vec::new(), by: 0, may_apply: false };
    let edited = page.0.edit_list(change).project.unwrap();
    assert_eq!(&**edited.files.read("terraform.tfvars").unwrap(), r#"v = [{ name = "x", n = 3 }]"#);
}

#[test]
fn a_list_that_a_lookup_returns_is_edited_in_a_comment() {
    let list = "data.made_up.all.names";
    for declaration in [
        "# planground: returns = { names = [\"a\", \"b\", \"c\"] }\ndata \"made_up\" \"all\" {}",
        "data \"made_up\" \"all\" {\n  // planground: returns = {\n  //   id = 1\n  //   names = [\"a\", \"b\", \"c\"]\n  // }\n}",
    ] {
        check_every_edit(&|| Page::over(list, &[("main.tf", declaration)]));
    }

    let mut page = Page::over(
        "data.aws_availability_zones.all.names",
        &[("main.tf", "data \"aws_availability_zones\" \"all\" {}")],
    );
    let (zones, original) = (page.labels(), page.text("main.tf"));
    assert_eq!(page.0.audit().findings[0].worst.replaced, zones.len() - 1);
    page.remove(&zones[0]);
    assert!(page.text("main.tf").starts_with(&format!("# planground: returns = {{ names = [\"{}\", ", zones[1])));
    assert_eq!(outcome(&page.0), format!("{} to add, 0 to change, {} to destroy", zones.len() - 1, zones.len()));
    assert_eq!(page.0.story().unwrap().removed.first, zones[..1]);
    assert!(
        page.0.conversion("terraform_data.node", None).obstacle.unwrap().english().contains("makes those values up")
    );
    page.put_back(&zones[0]);
    assert_eq!(page.text("main.tf"), original);
}

#[test]
fn a_lookup_is_not_edited_with_a_written_list_of_its_length() {
    let main =
        TWO_LISTS.replace("variable \"zones\" {}", "# planground: returns = { zones = [1, 2] }\ndata \"a\" \"b\" {}");
    let main = main.replace("var.zones", "data.a.b.zones");
    let mut page = Page::applied(&[("main.tf", &main), ("terraform.tfvars", r#"names = ["a", "b"]"#)]);
    page.remove("a");
    assert_eq!(page.text("main.tf"), main);
}
