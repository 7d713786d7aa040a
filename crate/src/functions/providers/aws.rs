use super::texts;
use crate::functions::call::{Call, Outcome, fail};
use crate::functions::signature::*;
use crate::msg;
use crate::value::{Type, Value};

const PARTS: [&str; 5] = ["partition", "service", "region", "account_id", "resource"];

pub(super) const FUNCTIONS: &[Function] = &[
    textual(
        "arn_build",
        &[string(PARTS[0]), string(PARTS[1]), string(PARTS[2]), string(PARTS[3]), string(PARTS[4])],
        |call| call.string(&format!("arn:{}", (0..PARTS.len()).map(|at| call.text(at)).collect::<Vec<_>>().join(":"))),
    ),
    function("arn_parse", &[string("arn")], Kind::Any, |call| {
        Ok(Value::object(texts(PARTS.into_iter().zip(parts(call)?))))
    })
    .typed(|_| Ok(Type::object(PARTS.map(|name| (name.into(), Type::String)).into()))),
    textual("trim_iam_role_path", &[string("arn")], trim_iam_role_path),
    textual("user_agent", &[string("product_name"), string("product_version"), string("comment")], user_agent),
];

fn parts<'a>(call: &'a Call) -> Outcome<[&'a str; 5]> {
    let parts = call.text(0).strip_prefix("arn:").map(|rest| rest.splitn(PARTS.len(), ':').collect::<Vec<_>>());
    match parts.and_then(|parts| parts.try_into().ok()) {
        Some(parts) => Ok(parts),
        None => fail(msg!(
            "Write `{name}` in this form: `{example}`.",
            name = "arn",
            example = "arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE"
        )),
    }
}

fn trim_iam_role_path(call: &Call) -> Outcome {
    match parts(call)? {
        [partition, "iam", "", account, resource] if resource.starts_with("role/") => {
            call.string(&format!("arn:{partition}:iam::{account}:role/{}", resource.rsplit('/').next().unwrap_or("")))
        }
        _ => fail(msg!(
            "Write `{name}` in this form: `{example}`.",
            name = "arn",
            example = "arn:aws:iam::ACCOUNT:role/PATH/NAME"
        )),
    }
}

fn user_agent(call: &Call) -> Outcome {
    let around = |before, at, after| {
        if call.text(at).is_empty() { String::new() } else { format!("{before}{}{after}", call.text(at)) }
    };
    match call.text(0) {
        "" => fail(msg!("It must not be empty.")),
        name => call.string(&format!("{name}{}{}", around("/", 1, ""), around(" (", 2, ")"))),
    }
}
