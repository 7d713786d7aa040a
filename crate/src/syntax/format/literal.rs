//! Values as Terraform writes them into generated code.

use crate::syntax::is_identifier;
use crate::value::{Data, Value};

/// Lists stay on one line, and objects take one for each entry. The result is still to be laid out.
pub fn literal(value: &Value) -> String {
    match value.data() {
        Data::Null(_) | Data::Unknown(_) => "null".into(),
        Data::Bool(value) => value.to_string(),
        Data::Number(number) => number.to_string(),
        Data::String(text) => quoted_literal(text),
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
            format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", "))
        }
        Data::Map(entries) | Data::Object(entries) if entries.is_empty() => "{}".into(),
        Data::Map(entries) | Data::Object(entries) => {
            let key = |key: &str| if is_identifier(key) { key.into() } else { quoted_literal(key) };
            let lines = entries.iter().map(|(name, value)| format!("{} = {}\n", key(name), literal(value)));
            format!("{{\n{}}}", lines.collect::<String>())
        }
    }
}

pub fn quoted_literal(text: &str) -> String {
    let mut out = String::from('"');
    for (at, character) in text.char_indices() {
        match character {
            '\n' => out += "\\n",
            '\r' => out += "\\r",
            '\t' => out += "\\t",
            '"' | '\\' => out.extend(['\\', character]),
            '$' | '%' if text[at + 1..].starts_with('{') => out.extend([character; 2]),
            _ if crate::value::is_printable(character) => out.push(character),
            '\0'..='\u{ffff}' => out += &format!("\\u{:04x}", character as u32),
            _ => out += &format!("\\U{:08x}", character as u32),
        }
    }
    out + "\""
}
