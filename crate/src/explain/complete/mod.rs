//! What may be typed at the cursor. Names come from the text alone; attributes, from a value or a schema.

mod cursor;

use serde::Serialize;
use tsify::Tsify;

pub use cursor::Cursor;
use cursor::{parse, reaches, surroundings};

use crate::address::{Mode, Resource};
use crate::base::{Files, join_path};
use crate::functions;
use crate::providers::{PROVIDERS, known_names, known_type};
use crate::schema::kind_of;
use crate::syntax::{Block, Body, is_identifier};
use crate::value::{Type, Value};

const MOST_KEYS: usize = 200;
const CONSTANTS: [&str; 7] = ["true", "false", "null", "path.module", "path.root", "path.cwd", "terraform.workspace"];

#[derive(Debug, Serialize, Tsify)]
pub struct Suggestion {
    pub label: String,
    #[tsify(type = r#""reference" | "attribute" | "function" | "argument" | "block" | "type""#)]
    pub kind: &'static str,
    /// A type, or a function's parameters and result.
    pub detail: String,
}

fn suggestion(label: &str, kind: &'static str, detail: String) -> Suggestion {
    Suggestion { label: label.into(), kind, detail }
}

pub struct Completer<'a> {
    pub cursor: &'a Cursor<'a>,
    pub files: &'a Files,
    /// Stands in for a file that doesn't parse.
    pub earlier: Option<&'a Files>,
    /// With this text in the cursor's file, what the expression at the cursor's start first gives.
    pub probe: &'a dyn Fn(&str) -> Option<Value>,
}

impl Completer<'_> {
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let Cursor { path, before, base, typed, range, .. } = self.cursor;
        let is_values = path.ends_with(".tfvars");
        let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
        if !(is_values || path.ends_with(".tf")) || is_number(base) || is_number(typed) {
            return Vec::new();
        }
        if let Some(mode) = before.strip_suffix(" \"").and_then(|word| mode_of(word.trim())) {
            // A provider's types are listed once its name is typed, so that only its index has to be fetched.
            let providers = PROVIDERS.iter().map(|name| format!("{name}_")).filter(|start| !typed.starts_with(start));
            let names = known_names(mode, typed).into_iter().chain(providers);
            return names.map(|name| suggestion(&name, "type", String::new())).collect();
        }
        if let Some(body) = before.trim().is_empty().then(|| self.cursor.without()).flatten()
            && let (blocks, None) = surroundings(&body, range.start)
        {
            let mut found =
                if is_values { Some(self.variables(self.files.working())) } else { self.arguments(&blocks) };
            let own = blocks.last().map_or(&body, |block| &block.body);
            found.iter_mut().for_each(|found| found.retain(|each| own.attribute(&each.label).is_none()));
            return found.unwrap_or_default();
        }
        if is_values || (before.ends_with('.') && base.is_empty()) { Vec::new() } else { self.in_expression() }
    }

    fn in_expression(&self) -> Vec<Suggestion> {
        let Cursor { before, base, range, .. } = self.cursor;
        let patched = self.cursor.with("(0)");
        let mut names = CONSTANTS.to_vec();
        let mut own = None;
        match &patched {
            Some((_, body)) => {
                let (blocks, expr) = surroundings(body, range.start);
                own = blocks.first().copied();
                // A variable's `type` and `default` can't refer to anything.
                let is_fixed = blocks.len() == 1 && *blocks[0].kind.text == *"variable";
                if is_fixed || !expr.is_some_and(|expr| reaches(expr, range.start, &mut names)) {
                    return Vec::new();
                }
                names.extend(offered_by(&blocks, range.start));
            }
            None if base.is_empty() && (!before.contains('=') || before.matches('"').count() % 2 == 1) => {
                return Vec::new();
            }
            None => {}
        }
        let mut found = self.declared(self.folder(), patched.as_ref().map(|(_, body)| body));
        found.extend(names.iter().map(|name| suggestion(name, "reference", String::new())));
        if base.is_empty() {
            found.extend(functions::all().map(|function| {
                let signature =
                    format!("{} → {}", &function.usage()[function.name.len()..], function.result_type().brief());
                suggestion(function.name, "function", signature)
            }));
            return found;
        }
        let prefix = format!("{base}.");
        let is_repeated = found.iter().any(|each| each.label == *base && matches!(&*each.detail, "count" | "for_each"));
        found.retain(|each| each.label.starts_with(&prefix));
        found.iter_mut().for_each(|each| drop(each.label.drain(..prefix.len())));
        if found.is_empty() && !is_repeated { self.attributes(own) } else { found }
    }

    fn attributes(&self, own: Option<&Block>) -> Vec<Suggestion> {
        let base = self.cursor.base;
        // The whole is an unknown of any type, which suits wherever it stands.
        let patched = self.cursor.with(&format!("[({base}), jsondecode(timestamp())][1]"));
        let mut value = patched.and_then(|(text, _)| (self.probe)(&text)).unwrap_or_else(Value::dynamic);
        if value.is_sensitive() {
            return Vec::new();
        }
        if base.contains("[*]") {
            let element = || Value::unknown(value.ty().element().cloned().unwrap_or(Type::Dynamic));
            value = value.items().and_then(<[Value]>::first).cloned().unwrap_or_else(element);
        }
        let attribute = |name: &str, ty: &Type| is_identifier(name).then(|| suggestion(name, "attribute", ty.brief()));
        if let Some(entries) = value.entries() {
            return entries.iter().take(MOST_KEYS).filter_map(|(name, value)| attribute(name, &value.ty())).collect();
        }
        let ty = match value.ty() {
            Type::Dynamic => schema_type(base, own).unwrap_or(Type::Dynamic),
            ty => ty,
        };
        let Type::Object(fields) = ty else { return Vec::new() };
        fields.iter().filter_map(|field| attribute(&field.name, &field.ty)).collect()
    }

    fn arguments(&self, blocks: &[&Block]) -> Option<Vec<Suggestion>> {
        let (top, inner) = blocks.split_first()?;
        let mut found = Vec::new();
        if *top.kind.text == *"module" {
            let source = top.body.attribute("source")?.value.literal_text()?;
            found = self.variables(&join_path(self.folder(), source));
        } else if let Some(kind) = known_type(&resource_of(top)?) {
            let mut schema = &kind.schema().block;
            for block in inner.iter().filter(|block| *block.kind.text != *"content") {
                schema = &schema.nested(&kind_of(block).text)?.block;
            }
            let settable = schema.attributes.iter().filter(|attribute| attribute.is_settable());
            found.extend(settable.map(|attribute| suggestion(&attribute.name, "argument", attribute.brief())));
            found.extend(schema.blocks.iter().map(|nested| suggestion(&nested.name, "block", String::new())));
        }
        if inner.is_empty() {
            found.extend(["count", "for_each", "depends_on"].map(|name| suggestion(name, "argument", String::new())));
        }
        Some(found)
    }

    fn folder(&self) -> &str {
        self.cursor.path.rsplit_once('/').map_or(".", |(folder, _)| folder)
    }

    fn variables(&self, folder: &str) -> Vec<Suggestion> {
        let as_argument =
            |each: Suggestion| Some(suggestion(each.label.strip_prefix("var.")?, "argument", each.detail));
        self.declared(folder, None).into_iter().filter_map(as_argument).collect()
    }

    /// Every reference that a folder's files declare. `patched` is the cursor's file.
    fn declared(&self, folder: &str, patched: Option<&Body>) -> Vec<Suggestion> {
        let mut found = Vec::new();
        for path in self.files.in_folder(folder).filter(|path| path.ends_with(".tf") || path.ends_with(".tf.json")) {
            let parsed = |files: &Files| parse(path, files.read(path)?);
            let patched = patched.filter(|_| path == self.cursor.path);
            let other = patched.is_none().then(|| parsed(self.files).or_else(|| parsed(self.earlier?))).flatten();
            for block in patched.or(other.as_ref()).map_or(&[][..], |body| &body.blocks) {
                let mut add = |name: String, detail: &str| found.push(suggestion(&name, "reference", detail.into()));
                let repetition = ["count", "for_each"].into_iter().find(|name| block.body.attribute(name).is_some());
                match (&*block.kind.text, block.labels.first(), resource_of(block)) {
                    ("variable", Some(name), _) => add(format!("var.{}", name.text), ""),
                    ("module", Some(name), _) => add(format!("module.{}", name.text), repetition.unwrap_or_default()),
                    ("locals", ..) => {
                        block.body.attributes.iter().for_each(|each| add(format!("local.{}", each.name.text), ""))
                    }
                    (.., Some(resource)) => add(resource.to_string(), repetition.unwrap_or_default()),
                    _ => {}
                }
            }
        }
        found
    }
}

fn mode_of(keyword: &str) -> Option<Mode> {
    match keyword {
        "resource" => Some(Mode::Managed),
        "data" => Some(Mode::Data),
        "ephemeral" => Some(Mode::Ephemeral),
        _ => None,
    }
}

fn resource_of(block: &Block) -> Option<Resource> {
    let [kind, name] = &block.labels[..] else { return None };
    Some(Resource { mode: mode_of(&block.kind.text)?, kind: kind.text.clone(), name: name.text.clone() })
}

/// The names that the blocks around `at` bring.
fn offered_by<'a>(blocks: &[&'a Block], at: usize) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (depth, block) in blocks.iter().enumerate() {
        let is_under = |name| block.body.attribute(name).is_some_and(|each| !each.value.span.range().contains(&at));
        match &*block.kind.text {
            "postcondition" => names.push("self"),
            "dynamic" if block.body.attribute("iterator").is_none() => names.push(&kind_of(block).text),
            _ if depth == 0 && is_under("count") => names.push("count.index"),
            _ if depth == 0 && is_under("for_each") => names.extend(["each.key", "each.value"]),
            _ => {}
        }
    }
    names
}

/// For an instance of a known type that has no value to look at.
fn schema_type(base: &str, own: Option<&Block>) -> Option<Type> {
    if base == "self" {
        return Some(known_type(&resource_of(own?)?)?.schema().block.ty());
    }
    let (mode, rest) = base.strip_prefix("data.").map_or((Mode::Managed, base), |rest| (Mode::Data, rest));
    let block = rest.split_once('[').filter(|(_, key)| !key.contains("].")).map_or(rest, |(block, _)| block);
    let (kind, name) = block.split_once('.').filter(|(_, name)| is_identifier(name))?;
    Some(known_type(&Resource { mode, kind: kind.into(), name: name.into() })?.schema().block.ty())
}
