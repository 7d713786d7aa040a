//! The pieces of Terraform's own JSON documents: state files, plans and outputs.

use std::fmt::{Display, Write};

use super::json::{write_string, write_value};
use super::{Data, Marks, Type, Value};

/// A JSON object or array being written, with its members in the order given. Dropping it closes it.
pub struct Members<'a> {
    out: &'a mut String,
    close: char,
    is_empty: bool,
}

impl<'a> Members<'a> {
    pub fn object(out: &'a mut String) -> Self {
        out.push('{');
        Members { out, close: '}', is_empty: true }
    }

    pub fn array(out: &'a mut String) -> Self {
        out.push('[');
        Members { out, close: ']', is_empty: true }
    }

    /// Where to write the next element.
    pub fn item(&mut self) -> &mut String {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(',');
        }
        self.out
    }

    /// Where to write the value of the next field.
    pub fn field(&mut self, name: &str) -> &mut String {
        write_string(self.item(), name);
        self.out.push(':');
        self.out
    }

    pub fn text(&mut self, name: &str, text: &dyn Display) {
        write_string(self.field(name), &text.to_string());
    }

    /// For what is JSON as it prints, such as a number or a bool.
    pub fn bare(&mut self, name: &str, json: &dyn Display) {
        let _ = write!(self.field(name), "{json}");
    }

    pub fn value(&mut self, name: &str, value: &Value) {
        write_known(self.field(name), value);
    }
}

impl Drop for Members<'_> {
    fn drop(&mut self) {
        self.out.push(self.close);
    }
}

/// Unknown entries are left out, and unknown elements are null.
pub fn known_part(value: &Value) -> String {
    let mut out = String::new();
    write_known(&mut out, value);
    out
}

fn write_known(out: &mut String, value: &Value) {
    if let Some(items) = value.items() {
        let mut array = Members::array(out);
        items.iter().for_each(|item| write_known(array.item(), item));
    } else if let Some(entries) = value.entries() {
        let mut object = Members::object(out);
        entries.iter().filter(|(_, entry)| entry.is_known()).for_each(|(key, entry)| object.value(key, entry));
    } else if let (Data::String(numeral), true) = (value.data(), value.marks().has(Marks::NUMERAL)) {
        out.push_str(numeral);
    } else {
        write_value(out, value);
    }
}

/// `"string"`, `["list","string"]`, `["object",{"a":"bool"}]`.
pub fn write_type(out: &mut String, ty: &Type) {
    let kind = match ty {
        Type::List(_) => "list",
        Type::Set(_) => "set",
        Type::Map(_) => "map",
        Type::Tuple(_) => "tuple",
        Type::Object(_) => "object",
        _ => return write_string(out, &ty.friendly_name()),
    };
    let mut both = Members::array(out);
    write_string(both.item(), kind);
    if let Type::Tuple(elements) = ty {
        let mut array = Members::array(both.item());
        elements.iter().for_each(|element| write_type(array.item(), element));
    } else if let Type::Object(attributes) = ty {
        let mut object = Members::object(both.item());
        attributes.iter().for_each(|attribute| write_type(object.field(&attribute.name), &attribute.ty));
    } else if let Some(element) = ty.element() {
        write_type(both.item(), element);
    }
}

pub fn read_type(json: &Value) -> Option<Type> {
    if let Some(name) = json.as_str() {
        return [Type::Dynamic, Type::Bool, Type::Number, Type::String]
            .into_iter()
            .find(|ty| ty.friendly_name() == **name);
    }
    let [kind, inner] = json.items()? else { return None };
    match &**kind.as_str()? {
        "list" => read_type(inner).map(Type::list),
        "set" => read_type(inner).map(Type::set),
        "map" => read_type(inner).map(Type::map),
        "tuple" => inner.items()?.iter().map(read_type).collect::<Option<Vec<_>>>().map(|all| Type::Tuple(all.into())),
        "object" => {
            let attributes = inner.entries()?.iter().map(|(name, ty)| Some((name.clone(), read_type(ty)?)));
            attributes.collect::<Option<_>>().map(Type::object)
        }
        _ => None,
    }
}

/// JSON spread over lines, two spaces a level, with a final line break.
pub fn indented(compact: &str) -> String {
    let mut out = String::with_capacity(compact.len() * 2);
    let (mut depth, mut in_string, mut is_escaped, mut just_opened) = (0, false, false, false);
    let new_line = |out: &mut String, depth: usize| out.extend(["\n"].into_iter().chain(["  "].repeat(depth)));
    for character in compact.chars() {
        if !in_string && character.is_ascii_whitespace() {
            continue;
        }
        let closes = !in_string && matches!(character, '}' | ']');
        depth -= usize::from(closes);
        if std::mem::take(&mut just_opened) != closes {
            new_line(&mut out, depth);
        }
        out.push(character);
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => in_string = !in_string,
            _ if in_string => {}
            '{' | '[' => (depth, just_opened) = (depth + 1, true),
            ',' => new_line(&mut out, depth),
            ':' => out.push(' '),
            _ => {}
        }
    }
    out + "\n"
}
