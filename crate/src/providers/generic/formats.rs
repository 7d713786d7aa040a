//! The forms that the AWS provider demands of some strings, with the titles of its errors.

use std::net::Ipv4Addr;

use crate::base::Diagnostic;
use crate::msg;
use crate::value::Quoted;

pub fn text_fault(kind: &str, name: &str, text: &str) -> Option<Diagnostic> {
    let (signs, title) = match kind {
        "arn" if !text.is_empty() && !text.starts_with("arn:") => {
            let detail = msg!("`{name}` takes an ARN, which starts with `arn:`.", name);
            return Some(Diagnostic::error(&format!("\"{name}\" ({text}) is an invalid ARN: arn: invalid prefix"), detail));
        }
        "group" if text.starts_with("sg-") => {
            let detail = msg!("Only the id of a security group starts with `sg-`. Choose another name.");
            return Some(Diagnostic::error("invalid value for name (cannot begin with sg-)", detail));
        }
        "user" => (
            "+=,.@_-",
            "invalid value for name (must only contain alphanumeric characters, hyphens, underscores, commas, periods, @ symbols, plus and equals signs)".into(),
        ),
        "role" => ("+=,.@_-", "invalid value for name (must match [\\w+=,.@-])".into()),
        "balancer" => ("-", format!("only alphanumeric characters and hyphens allowed in \"name\": {}", Quoted(text))),
        _ => return None,
    };
    let stray = text.chars().find(|character| !character.is_ascii_alphanumeric() && !signs.contains(*character))?;
    let detail = msg!(
        "This name holds {stray}. Use only ASCII letters, digits and `{signs}`.",
        stray = Quoted(&stray.to_string()).to_string(),
        signs
    );
    Some(Diagnostic::error(&title, detail))
}

/// The title of the error, if `text` is not an IPv4 network. The AWS provider has three validators for this.
pub fn network_fault(text: &str, style: &str, name: &str) -> Option<String> {
    let parsed = text.split_once('/').and_then(|(address, length)| {
        Some((address.parse::<Ipv4Addr>().ok()?, length.parse::<u32>().ok().filter(|length| *length <= 32)?))
    });
    let (quoted, is_vpc) = (Quoted(text), style == "vpc");
    let Some((address, length)) = parsed else {
        return match is_vpc {
            true => Some(format!(
                "expected {name} to contain a valid Value, got: {text} with err: invalid CIDR address: {text}"
            )),
            false if text.contains(':') => None,
            false => Some(format!("{quoted} is not a valid CIDR block: invalid CIDR address: {text}")),
        };
    };
    let first = Ipv4Addr::from_bits(address.to_bits() & u32::MAX.checked_shl(32 - length).unwrap_or(0));
    if first != address {
        return Some(match style {
            "vpc" => format!("expected {name} to contain a valid network Value, expected {first}/{length}, got {text}"),
            "IPv4" => format!("{quoted} is not a valid IPv4 CIDR block; did you mean \"{first}/{length}\"?"),
            _ => format!("{quoted} is not a valid CIDR block; did you mean \"{first}/{length}\"?"),
        });
    }
    (is_vpc && !(16..=28).contains(&length)).then(|| {
        format!("expected \"{name}\" to contain a network Value with between 16 and 28 significant bits, got: {length}")
    })
}
