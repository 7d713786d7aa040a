//! The functions of the providers that need no cloud, but for `decode_tfvars`, which the evaluator answers.

use crate::base::Diagnostic;
use crate::functions::call::{Call, Outcome, fail, refuse};
use crate::functions::signature::*;
use crate::functions::{find, located};
use crate::msg;
use crate::syntax::{is_identifier, laid_out, literal};
use crate::value::Value;

pub(super) const TERRAFORM: &[Function] = &[
    function("decode_tfvars", &[string("src")], Kind::Any, |call| Ok(call.arguments[0].clone())),
    textual("encode_expr", &[any("value").or(UNTYPED)], |call| generated(call, &literal(&call.arguments[0]))),
    textual("encode_tfvars", &[any("value").or(UNTYPED)], encode_tfvars),
];

pub(super) const LOCAL: &[Function] = &[function("direxists", &[string("path")], Kind::Bool, direxists)];

pub(super) const KUBERNETES: &[Function] = &[
    function("manifest_decode", &[string("manifest")], Kind::Any, |call| manifest(call.text(0), call)),
    function("manifest_decode_multi", &[string("manifest")], Kind::Any, manifests),
    textual("manifest_encode", &[any("manifest")], |_| {
        Err(Diagnostic::not_simulated(msg!(
            "The playground does not simulate `{name}`, which a provider defines.",
            name = "manifest_encode"
        ))
        .into())
    }),
];

fn generated(call: &Call, code: &str) -> Outcome {
    if call.is_wholly_known() { call.string(&laid_out(code)) } else { call.unknown() }
}

fn encode_tfvars(call: &Call) -> Outcome {
    let Some(entries) =
        call.arguments[0].entries().filter(|entries| entries.iter().all(|(name, _)| is_identifier(name)))
    else {
        return fail(msg!("It takes an object whose keys could be the names of variables."));
    };
    generated(call, &entries.iter().map(|(name, value)| format!("{name} = {}\n", literal(value))).collect::<String>())
}

fn direxists(call: &Call) -> Outcome {
    let (files, path) = (&call.host.files, located(&call.host.files, call.text(0)));
    match files.exists(&path)? {
        true => refuse(0, msg!("`{path}` is a file, not a folder.", path)),
        false => Ok(Value::bool(files.is_folder(&path))),
    }
}

fn manifest(text: &str, call: &Call) -> Outcome {
    let decoded =
        find("yamldecode").map(|yamldecode| yamldecode.call(vec![Value::string(text)], call.host)).transpose()?;
    match decoded.filter(|object| ["apiVersion", "kind", "metadata"].iter().all(|name| object.get(name).is_some())) {
        Some(object) => Ok(object),
        None => fail(msg!("A manifest needs `apiVersion`, `kind` and `metadata`.")),
    }
}

fn manifests(call: &Call) -> Outcome {
    let lines: Vec<&str> = call.text(0).lines().collect();
    let is_blank = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let documents = lines.split(|line| line.trim_end() == "---").filter(|document| !document.iter().all(is_blank));
    documents.map(|document| manifest(&(document.join("\n") + "\n"), call)).collect::<Result<_, _>>().map(Value::tuple)
}
