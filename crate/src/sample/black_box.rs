//! Stands in for a module whose files are not there.

use std::collections::BTreeMap;

use super::{Answers, Kind, Need, Survey, blocks_in, sample};
use crate::address::Subject;
use crate::base::{Files, Sources, Str};
use crate::config::BLACK_BOX;
use crate::syntax::Block;
use crate::value::{Type, Value, json};

/// A list that is indexed by something unknown is this long, so that the index is likely to be in it.
const ROOMY: usize = 12;

/// For each module call in `folder`, the text of a module that takes its arguments and has the outputs that are read.
pub fn black_boxes(files: &Files, folder: &str) -> BTreeMap<Str, String> {
    let (sources, answers) = (Sources::default(), Answers::new());
    let blocks = blocks_in(files, folder, &sources);
    let survey = Survey::new(&sources, &answers).read(&blocks, files, folder);
    let text = |call: &Block| match call.subject()? {
        ref subject @ Subject::Module(ref name) => Some((name.clone(), black_box(call, &survey.need(subject)))),
        _ => None,
    };
    blocks.iter().filter_map(text).collect()
}

fn black_box(call: &Block, need: &Need) -> String {
    let arguments: Vec<&str> = call.inputs().map(|name| &**name).collect();
    let mut text: String = arguments.iter().map(|name| format!("variable \"{name}\" {{}}\n")).collect();
    let input: String =
        arguments.iter().map(|name| format!("    \"{name}\" = ephemeralasnull(var.{name})\n")).collect();
    text += &format!("\nresource \"terraform_data\" \"{BLACK_BOX}\" {{\n  input = {{\n{input}  }}\n}}\n");

    let mut instance = need.of_instance(&[call]);
    // A splat takes a single instance for a list of one.
    if need.kind == Kind::List {
        instance.add(need.each());
    }
    let indexed = std::mem::take(&mut instance.keys).into_iter().map(|key| (key, need.each()));
    let outputs: BTreeMap<Str, Need> = indexed.chain(instance.fields).collect();
    for (name, need) in outputs.iter().filter(|(name, _)| crate::syntax::is_identifier(name)) {
        text += &format!("\noutput \"{name}\" {{\n  value = {}\n}}\n", output(name, need, &arguments));
    }
    text
}

/// A collection follows an argument where it can, since a module's results are usually one for each of its inputs.
fn output(name: &str, need: &Need, arguments: &[&str]) -> String {
    let shortest = if need.is_indexed && need.kind == Kind::List { ROOMY.max(need.shortest) } else { need.shortest };
    let value = sample(name, &Type::Dynamic, &Need { shortest, ..need.clone() });
    if value.items().is_some() && arguments.contains(&name) {
        let items = literal(&sample(name, &Type::list(Type::Dynamic), &Need { shortest: ROOMY, ..need.clone() }));
        let length = format!("max(length(var.{name}), {})", need.shortest);
        return format!("try([for index in range({length}) : element({items}, index)], {})", literal(&value));
    }
    match value.entries().and_then(<[_]>::first).filter(|_| need.is_indexed) {
        Some((_, item)) => {
            let keys: Vec<String> =
                arguments.iter().map(|name| format!("try(keys(nonsensitive(var.{name})), [])")).collect();
            let by_argument =
                format!("{{ for key in distinct(flatten([{}])) : key => {} }}", keys.join(", "), literal(item));
            format!("merge({by_argument}, {})", literal(&value))
        }
        None => literal(&value),
    }
}

fn literal(value: &Value) -> String {
    let text = json::encode(value).replace("${", "$${").replace("%{", "%%{");
    if matches!(value.ty(), Type::Set(_)) { format!("toset({text})") } else { text }
}
