use super::*;
use crate::base::{Code, Sources};

const SAMPLE: &str = r#"# é
resource "a" b { /* c */
  n = -1.5e3 + 2 * (x.0.y[*].z[1] ? !f(1, [for k, v in m : v if k]...) : a::b())
  o = { a = 1, "b c" : [true, null], (k) = { for v in l : v => 1... } }
  s = "é\n\u00e9${x}%{ if a ~} b %{ else }$${%{ endif }"
  h = <<-T
    a ${"${y.*.z}"}
    %{ for k, v in m }日本%{ endfor }
  T
  one { a = 1 }
  l = ["a", "",
    "é]",]
}
"#;

const JSON_SAMPLE: &str = r#"{"variable": {"v": {"type": "list(string)", "default": ["${a}"]}},
"resource": {"a": {"b": [{"//": 1e3, "x": "é\u00e9\"\ud83d\ude00${f(\"a\")}", "depends_on": ["a.c"], "y": {"${k}": null},
"dynamic": {"d": {"iterator": "i", "content": {}}}}]}}}"#;

fn parse(name: &str, text: &str) -> Result<Body, Diagnostic> {
    parse_file(&Sources::default().add(name, text.into()))
}

fn visit(body: &Body, action: &mut dyn FnMut(&Expr)) {
    fn descend(expr: &Expr, action: &mut dyn FnMut(&Expr)) {
        action(expr);
        expr.for_each_child(&mut |child| {
            assert!(expr.span.contains(child.span), "{child:?} is outside {expr:?}");
            descend(child, action);
        });
    }
    body.attributes.iter().for_each(|attribute| descend(&attribute.value, action));
    body.blocks.iter().for_each(|block| visit(&block.body, action));
}

fn pieces<'a>(name: &str, text: &'a str) -> Vec<&'a str> {
    let mut found = Vec::new();
    visit(&parse(name, text).unwrap(), &mut |expr| found.push(&text[expr.span.range()]));
    found
}

/// Whatever the text, spans are within it, and hcl-rs takes all that the scanner lets through.
fn survives(name: &str, text: &str) {
    let is_inside = |span: crate::base::Span| assert!(text.get(span.range()).is_some(), "{span:?} in {text}");
    match parse(name, text) {
        Ok(body) => visit(&body, &mut |expr| is_inside(expr.span)),
        Err(error) => {
            assert_ne!(error.summary, Code::NotSimulated.title(), "{text}");
            is_inside(error.span.unwrap());
            error.replacement.iter().for_each(|mend| is_inside(mend.span));
        }
    }
}

#[test]
fn every_prefix_and_seeded_mutations_parse_or_are_explained() {
    let insertions: Vec<&str> =
        "\"|${|%{|~}|}|{|[|]|(|)|,|.|*|-|\n|\r|\\|#|/*|<<T\n|for |=|:|?|0|e|é|“|'|\u{feff}| ".split('|').collect();
    let mut seed = 1_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    for (name, sample) in [("a.tf", SAMPLE), ("a.tf.json", JSON_SAMPLE)] {
        parse(name, sample).unwrap();
        sample.char_indices().for_each(|(at, _)| survives(name, &sample[..at]));
        for _ in 0..5000 {
            let mut text = sample.to_string();
            for _ in 0..=below(2) {
                let start = text.floor_char_boundary(below(text.len()));
                let end = text.floor_char_boundary(start + below(3));
                text.replace_range(start..end, if below(4) == 0 { "" } else { insertions[below(insertions.len())] });
            }
            survives(name, &text);
        }
    }
}

#[test]
fn spans_cover_the_original_text() {
    let text = "\u{feff}a = - 1.5 + x.007 # c\nb = { é = \"${f(y)}\\n\" }";
    let wanted = [
        "- 1.5 + x.007",
        "- 1.5",
        "1.5",
        "x.007",
        "x",
        "007",
        "{ é = \"${f(y)}\\n\" }",
        "é",
        "\"${f(y)}\\n\"",
        "f(y)",
        "y",
    ];
    assert_eq!(pieces("a.tf", text), wanted);
    let json = r#"{"locals": {"a": "\u00e9\n${f(\"é\", y)}"}}"#;
    assert_eq!(pieces("a.tf.json", json)[1..], [r#"f(\"é\", y)"#, r#"\"é\""#, "y"]);
}

#[test]
fn a_list_needs_one_comma_between_its_items() {
    for wrong in ["[,]", "[\"a\",,]", "[\"a\" \"b\"]", "[\"a\",\r\"b\"]", "[\"a\"", "[\"a]"] {
        assert!(parse("a.tf", &format!("a = {wrong}")).is_err(), "{wrong}");
    }
}

#[test]
fn mechanical_mistakes_come_with_their_mend() {
    let cases = [
        ("a = 'it's'", "a = \"it's\""),
        ("a = [“l’été”]", "a = [\"l’été\"]"),
        ("a = «\u{a0}x\u{a0}»", "a = \"x\""),
        ("a = \"x”\n", "a = \"x\"\n"),
        ("\u{a0}\u{a0}a = 1", "  a = 1"),
        ("a\u{3000}= 1", "a = 1"),
        ("a ＝ 1", "a = 1"),
        ("a = \u{200b}1", "a = 1"),
        ("a = ${var.b}", "a = var.b"),
        ("a = 1;", "a = 1"),
        ("a = 1,", "a = 1"),
        ("a: 1", "a = 1"),
        ("\"a\" = 1", "a = 1"),
        ("a = b and c", "a = b && c"),
        ("a = not b", "a = !b"),
        ("a = b === c", "a = b == c"),
        ("a = .5", "a = 0.5"),
        ("a = b.0.1", "a = b[0][1]"),
        ("a = [1\n2]", "a = [1,\n2]"),
        (r#"a = "\d""#, r#"a = "\\d""#),
        (r#"a = "\${b}""#, r#"a = "$${b}""#),
        ("a = { for b in c : b = 1 }", "a = { for b in c : b => 1 }"),
        ("a = <<T\nT", "a = <<T\nT\n"),
        ("b \"c\"\n{\n}", "b \"c\" {\n}"),
        ("b \"c\" = {\n}", "b \"c\" {\n}"),
    ];
    for (wrong, right) in cases {
        let error = parse("a.tf", wrong).unwrap_err();
        let (mend, mut text) = (error.replacement.clone().expect(wrong), wrong.to_string());
        text.replace_range(mend.span.range(), &mend.text);
        assert!(error.syntax && parse("a.tf", &text).is_ok(), "{wrong}");
        assert_eq!(text, right);
    }
}

#[test]
fn nesting_parses_up_to_the_limit_and_is_refused_past_it() {
    let shapes = [
        ("(", ")"),
        ("[", "]"),
        ("{a=", "}"),
        ("f(", ")"),
        ("-", ""),
        ("a?b:", ""),
        ("\"${", "}\""),
        ("a[", "]"),
        ("[for a in ", ":a]"),
    ];
    let outcome = move |depth: usize| {
        let nested =
            shapes.map(|(open, close)| format!("b {{\na = {}x{}\n}}", open.repeat(depth), close.repeat(depth)));
        let others = [
            format!("{}{}", "b {\n".repeat(depth), "}\n".repeat(depth)),
            format!("a = x{}", "[*]".repeat(depth)),
            format!("a = \"{}{}\"", "%{if a}".repeat(depth), "%{endif}".repeat(depth)),
            format!("a = x{}", "+x".repeat(depth * 2)),
        ];
        nested
            .into_iter()
            .chain(others)
            .map(|text| parse("a.tf", &text).err().map(|error| error.summary.clone()))
            .collect::<Vec<_>>()
    };
    // As much stack as the wasm build has.
    let checks = std::thread::Builder::new().stack_size(4 << 20).spawn(move || {
        assert_eq!(outcome(limits::SYNTAX_DEPTH - 2), vec![None; 13]);
        for depth in [limits::SYNTAX_DEPTH + 1, 20_000] {
            assert_eq!(outcome(depth), vec![Some(Code::LimitReached.title().to_string()); 13]);
        }
        assert_eq!(parse("a.json", &"[".repeat(20_000)).unwrap_err().summary, Code::LimitReached.title());
    });
    checks.unwrap().join().unwrap();
}
