//! Base64, URLs, JSON and CSV.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use super::call::{Call, CallError, Outcome, fail, refuse};
use super::signature::*;
use crate::base::{Message, Str, limits};
use crate::msg;
use crate::value::{Number, Type, Unknown, Value, json};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

pub(super) const FUNCTIONS: &[Function] = &[
    textual("base64decode", TEXT, |call| call.string(&utf8(from_base64(call.text(0))?)?)),
    textual("base64encode", TEXT, |call| call.string(&to_base64(call.text(0).as_bytes()))),
    function("csvdecode", TEXT, Kind::Any, csvdecode),
    function("jsondecode", TEXT, Kind::Any, jsondecode).typed(jsondecode_type).maybe_null(),
    textual("jsonencode", &[any("val").or(NULL | UNKNOWN | UNTYPED)], jsonencode),
    textual("urlencode", TEXT, urlencode),
];

pub(super) fn to_base64(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, Message> {
    BASE64.decode(text.replace(['\r', '\n'], "")).map_err(|_| {
        msg!("This is not Base64: only letters, digits, `+` and `/`, padded with `=` to a multiple of four.")
    })
}

pub(super) fn utf8(bytes: Vec<u8>) -> Result<String, Message> {
    String::from_utf8(bytes).map_err(|_| msg!("The decoded bytes are not UTF-8 text, so they can't be a string."))
}

fn urlencode(call: &Call) -> Outcome {
    let mut out = String::new();
    for byte in call.text(0).bytes() {
        match byte {
            b' ' => out.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => out.push(byte as char),
            _ => out.push_str(&format!("%{byte:02X}")),
        }
    }
    call.string(&out)
}

/// Charges for writing a value out. Its weight leaves out keys and the digits of numbers, which may be many.
pub(super) fn reserve_for_writing(call: &Call, value: &Value) -> Outcome<()> {
    fn bytes(value: &Value) -> usize {
        let keys = value.entries().unwrap_or(&[]).iter().map(|(key, value)| key.len().saturating_add(bytes(value)));
        let own = value.as_str().map(|text| text.len()).or(value.as_number().map(Number::printed_length));
        keys.chain(value.items().unwrap_or(&[]).iter().map(bytes)).fold(own.unwrap_or(1), usize::saturating_add)
    }
    call.spend(value.weight())?;
    call.reserve_text(bytes(value))
}

pub(super) fn to_json(value: &Value) -> Result<String, Message> {
    fn has_infinity(value: &Value) -> bool {
        value.as_number().is_some_and(Number::is_infinite) || value.children().any(|(_, child)| has_infinity(child))
    }
    if has_infinity(value) { Err(msg!("JSON has no way to write infinity.")) } else { Ok(json::encode(value)) }
}

fn jsonencode(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    if value.is_wholly_known() {
        reserve_for_writing(call, value)?;
        return call.string(&to_json(value)?);
    }
    let prefix = match value.ty() {
        Type::String => Some("\""),
        Type::Map(_) | Type::Object(_) => Some("{"),
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => Some("["),
        _ => None,
    };
    let prefix = prefix.filter(|_| value.is_never_null()).map(Str::from);
    Ok(Value::refined(Unknown { prefix, ..Unknown::of(Type::String) }))
}

/// How an unknown document starts may tell its type.
fn jsondecode_type(arguments: &[Value]) -> Outcome<Type> {
    let prefix = arguments[0].as_unknown().and_then(|facts| facts.prefix.as_deref());
    Ok(match prefix.and_then(|prefix| prefix.trim().chars().next()) {
        None | Some('{' | '[' | 'n') => Type::Dynamic,
        Some('"') => Type::String,
        Some('t' | 'f') => Type::Bool,
        Some('-' | '.' | '0'..='9') => Type::Number,
        Some(first) => return refuse(0, msg!("JSON can't start with `{first}`.", first)),
    })
}

fn jsondecode(call: &Call) -> Outcome {
    let text = call.text(0);
    call.spend(text.len() / 4)?;
    json::read(text, json::Ending::BeforeCloser).map_err(|json::Unreadable { message, past_limit }| match past_limit {
        true => limits::exceeded(message).into(),
        false => CallError::Failed(message),
    })
}

/// One line's fields, or more lines' where a quoted field holds a line break.
fn csv_record(rest: &mut &str) -> Option<Vec<Value>> {
    let mut fields = Vec::new();
    loop {
        let mut field = String::new();
        if rest.starts_with('"') {
            while let Some(inside) = rest.strip_prefix('"') {
                let (piece, after) = inside.split_once('"')?;
                field.extend([piece, if after.starts_with('"') { "\"" } else { "" }]);
                *rest = after;
            }
        } else {
            field.push_str(super::strings::take(rest, |character| !",\n\"".contains(character)));
        }
        fields.push(Value::string(&field));
        match rest.strip_prefix(',') {
            Some(after) => *rest = after,
            None => return (rest.is_empty() || rest.starts_with('\n')).then_some(fields),
        }
    }
}

fn csvdecode(call: &Call) -> Outcome {
    let text = call.text(0).replace("\r\n", "\n");
    call.spend(text.len() / 2)?;
    let mut rest = text.strip_suffix('\r').unwrap_or(&text);
    let mut columns: Option<(Vec<Str>, Type)> = None;
    let mut rows = Vec::new();
    loop {
        rest = rest.trim_start_matches('\n');
        if rest.is_empty() {
            let (_, ty) = columns.ok_or_else(|| msg!("The text is empty. Its first line must name the columns."))?;
            return Ok(Value::list(ty, rows));
        }
        let left = rest.len();
        let line = || text.as_bytes()[..text.len() - left].iter().filter(|byte| **byte == b'\n').count() + 1;
        let fields = csv_record(&mut rest).ok_or_else(|| {
            msg!(
                "Line {line} has a stray `\"`. Put the whole field in quotes, and double those inside it.",
                line = line()
            )
        })?;
        let Some((names, _)) = &columns else {
            let names: Vec<Str> = fields.iter().filter_map(Value::as_str).cloned().collect();
            let ty = Type::object(names.iter().map(|name| (name.clone(), Type::String)).collect());
            if matches!(&ty, Type::Object(distinct) if distinct.len() < names.len()) {
                return fail(msg!("Two columns have the same name."));
            }
            columns = Some((names, ty));
            continue;
        };
        if fields.len() != names.len() {
            let (line, found, wanted) = (line(), fields.len(), names.len());
            return fail(msg!("Each line needs {wanted} fields, but line {line} has {found}.", wanted, line, found));
        }
        call.check_items(rows.len() * names.len())?;
        rows.push(Value::object(names.iter().cloned().zip(fields).collect()));
    }
}
