use super::ListEdit::{Insert, Move, Remove, Rename, Restore};
use super::*;

const TFVARS: &str = "terraform.tfvars";

fn open(path: &str, text: &str) -> List {
    let value = constant(&find(Some(path), text, "v").expect(text), None, &mut Diagnostics::default());
    List::open(Written::InFile { path, text }, "v", &value).unwrap()
}

fn edited(text: &str, edit: ListEdit) -> String {
    open(if text.starts_with('{') { "a.tfvars.json" } else { TFVARS }, text).edit(&edit).unwrap()
}

fn insert(at: usize, name: &str) -> ListEdit {
    Insert { at, name: name.into() }
}

#[test]
fn keeps_the_style_of_the_list() {
    let commented = "v = [\n  # all\n  \"a\", # one\n  \"b\" // two\n]\n";
    let cases = [
        (r#"v = ["a", "b"] # x"#, Remove { at: 0 }, r#"v = ["b"] # x"#),
        (r#"v = [ "a","b" ]"#, insert(2, "c"), r#"v = [ "a","b","c" ]"#),
        (commented, Remove { at: 1 }, "v = [\n  # all\n  \"a\" # one\n]\n"),
        (commented, Remove { at: 0 }, "v = [\n  # all\n  \"b\" // two\n]\n"),
        (commented, Move { from: 1, to: 0 }, "v = [\n  # all\n  \"b\", // two\n  \"a\" # one\n]\n"),
        (commented, insert(2, "c"), "v = [\n  # all\n  \"a\", # one\n  \"b\", // two\n  \"c\"\n]\n"),
        ("v = [\n  # a\n  1,\n  # b\n  2,\n]", Move { from: 0, to: 1 }, "v = [\n  # b\n  2,\n  # a\n  1,\n]"),
        ("v = [\r\n\t80,\r\n]\r\n", insert(0, "22"), "v = [\r\n\t22,\r\n\t80,\r\n]\r\n"),
        ("v = {\n  web = 1\n  db  = 2\n}", insert(1, "x"), "v = {\n  web = 1\n  x   = 1\n  db  = 2\n}"),
        ("v = { a = 1 }", Rename { at: 0, name: "b c".into() }, "v = { \"b c\" = 1 }"),
        (
            "v = [{ az = \"x\", name = \"a\" }]",
            insert(1, "b"),
            "v = [{ az = \"x\", name = \"a\" }, { az = \"x\", name = \"b\" }]",
        ),
        ("{\"v\": [\n  \"a\",\n  \"b\"\n]}", Remove { at: 1 }, "{\"v\": [\n  \"a\"\n]}"),
        ("v = [for n in [1, 2] : n * 2]", Remove { at: 0 }, "v = [4]"),
    ];
    for (before, edit, after) in cases {
        assert_eq!(edited(before, edit), after);
    }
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
        let path = if text.starts_with('{') { "a.json" } else { TFVARS };
        let check = |edit: ListEdit, change: &dyn Fn(&mut Vec<&str>)| {
            let (after, mut wanted) = (edited(text, edit.clone()), vec!["a", "b", "c"]);
            change(&mut wanted);
            assert_eq!(open(path, &after).labels(), wanted, "{edit:?} on {text} gave {after}");
        };
        check(insert(3, "n"), &|items| items.push("n"));
        for at in 0..3 {
            check(Remove { at }, &|items| _ = items.remove(at));
            check(insert(at, "n"), &|items| items.insert(at, "n"));
            check(Rename { at, name: "n".into() }, &|items| items[at] = "n");
            for to in 0..3 {
                check(Move { from: at, to }, &|items| {
                    let item = items.remove(at);
                    items.insert(to, item);
                });
            }
        }
        let emptied = (0..3).fold(text.to_string(), |text, _| edited(&text, Remove { at: 0 }));
        assert_eq!(open(path, &edited(&emptied, insert(0, "n"))).labels(), ["n"]);
    }
}

#[test]
fn names_stay_text() {
    for name in ["${file(\"x\")}", "$${a}", "%{ if a }", "$%{$", "a\"\n\\b\u{1}", "for", "日本語", "1e3", ""] {
        for (path, text) in [(TFVARS, "v = [1]"), (TFVARS, "v = { a = 1 }"), ("a.json", "{\"v\": [\"a\"]}")] {
            assert_eq!(open(path, &edited(text, insert(0, name))).labels()[0], name);
        }
    }
}

#[test]
fn a_default_is_added_to_the_values_file_as_it_was_written() {
    let text = "variable \"v\" {\n  default = [\n    \"a\", # one\n    \"b\", # two\n  ]\n}\n";
    let file = Sources::default().add("main.tf", text.into());
    let default = Some((&*file, file.span(text.find('[').unwrap()..text.find(']').unwrap() + 1)));
    let list = List::open(Written::Default { text: "x = 1\r\ny = 2", default }, "v", &Value::dynamic()).unwrap();
    assert_eq!(list.edit(&Remove { at: 0 }).unwrap(), "x = 1\r\ny = 2\r\nv = [\r\n  \"b\", # two\r\n]\r\n");
}

#[test]
fn an_empty_list_of_objects_gets_an_item_of_its_type() {
    let element = Type::object(vec![("name".into(), Type::String), ("port".into(), Type::Number)]);
    let list = List::open(Written::Expression("[]"), "v", &Value::list(element, vec![])).unwrap();
    assert_eq!(list.edit(&insert(0, "a")).unwrap(), "[{ name = \"a\", port = 0 }]");
}

#[test]
fn a_key_is_restored_but_never_doubled() {
    let list = open(TFVARS, "v = { a = 1 }");
    let restore = |key: &str| Restore { at: 9, key: Some(key.into()), value: Value::bool(true) };
    assert_eq!(list.edit(&restore("b")).unwrap(), "v = { a = 1, b = true }");
    assert!(list.edit(&restore("a")).is_err() && list.edit(&insert(0, "a")).is_err());
}
