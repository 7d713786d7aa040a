//! Terraform's JSON syntax, turned into the same tree as the native one.

mod blame;
mod read;
mod shape;

use std::collections::BTreeMap;

use super::excerpt::Excerpt;
use super::{Attribute, Block, Body, Expr, ExprKind, Name, TemplatePart, lower};
use crate::base::{Diagnostic, Span, Str};
use crate::msg;
use shape::Meaning;

type Parsed<T> = Result<T, Diagnostic>;

pub fn configuration(excerpt: &Excerpt) -> Parsed<Body> {
    let mut body = body_of(root(excerpt)?)?;
    interpret(&mut body, "", Some(excerpt))?;
    Ok(body)
}

/// A name that is given twice is left to `drop_repeats`.
pub fn values(excerpt: &Excerpt) -> Parsed<Body> {
    let root = root(excerpt)?;
    if !matches!(root.kind, ExprKind::Object(_)) {
        return Err(not_an_object(root.span));
    }
    let mut body = body_of(root)?;
    body.attributes.iter_mut().try_for_each(|each| interpret_strings(&mut each.value, Meaning::Literal, None))?;
    Ok(body)
}

/// In a values file, Terraform reports a repeated name and goes on with its first value.
pub fn drop_repeats(body: &mut Body) -> Parsed<()> {
    let names = body.attributes.iter().map(|each| (&each.name.text, each.name.span));
    refuse_repeats(names, "Duplicate attribute definition").inspect_err(|_| {
        let mut seen = BTreeMap::new();
        body.attributes.retain(|each| seen.insert(each.name.text.clone(), 0_usize).is_none());
    })
}

/// Reads an attribute of a JSON body as the nested blocks that a provider's schema says it is.
pub fn json_blocks(attribute: &Attribute, labels: usize) -> Parsed<Vec<Block>> {
    let mut blocks = Vec::new();
    unpack(&attribute.name, attribute.value.clone(), labels, &mut Vec::new(), &mut blocks)?;
    let kind = if &*attribute.name.text == "dynamic" { "dynamic" } else { "content" };
    blocks.iter_mut().try_for_each(|block| interpret(&mut block.body, kind, None))?;
    Ok(blocks)
}

fn root(excerpt: &Excerpt) -> Parsed<Expr> {
    let root = read::read(excerpt)?;
    if let ExprKind::Literal(_) = root.kind {
        let detail = msg!("The file must hold a JSON object, in braces.");
        return Err(Diagnostic::error("Root value must be object", detail).at(root.span));
    }
    Ok(root)
}

fn not_an_object(span: Span) -> Diagnostic {
    Diagnostic::error("Incorrect JSON value type", msg!("A JSON object, in braces, should stand here.")).at(span)
}

fn text_of(expr: &Expr) -> Option<&Str> {
    if let ExprKind::Literal(value) = &expr.kind { value.as_str() } else { None }
}

fn is_null(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Literal(value) if value.is_null())
}

/// The properties of an object, or of each object of an array.
fn properties(value: Expr) -> Parsed<Vec<Attribute>> {
    let mut found = Vec::new();
    let objects = match value.kind {
        _ if is_null(&value) => Vec::new(),
        ExprKind::Tuple(items) => items,
        _ => vec![value],
    };
    for object in objects {
        let ExprKind::Object(entries) = object.kind else { return Err(not_an_object(object.span)) };
        for (key, value) in entries {
            let text = text_of(&key).cloned().unwrap_or_default();
            found.push(Attribute { name: Name { text, span: key.span }, value });
        }
    }
    Ok(found)
}

fn body_of(value: Expr) -> Parsed<Body> {
    let span = value.span;
    let mut attributes = properties(value)?;
    attributes.retain(|attribute| &*attribute.name.text != "//");
    Ok(Body { attributes, blocks: Vec::new(), span, is_json: true })
}

/// Each label is one level of objects; below them is a body, or an array of bodies.
fn unpack(kind: &Name, value: Expr, wanted: usize, labels: &mut Vec<Name>, blocks: &mut Vec<Block>) -> Parsed<()> {
    let span = value.span;
    if labels.len() < wanted {
        let named = properties(value)?;
        if named.is_empty() {
            let detail = msg!("A `{kind}` block needs a name here, as the key of a property.", kind = kind.text);
            return Err(Diagnostic::error("Missing block label", detail).at(span));
        }
        for Attribute { name, value } in named {
            labels.push(name);
            unpack(kind, value, wanted, labels, blocks)?;
            labels.pop();
        }
        return Ok(());
    }
    let bodies = match value.kind {
        _ if is_null(&value) => Vec::new(),
        ExprKind::Tuple(items) => items,
        _ => vec![value],
    };
    // Terraform blames the brace or bracket that opens the body.
    let header = Span { end: span.start + 1, ..span };
    for body in bodies {
        blocks.push(Block { kind: kind.clone(), labels: labels.clone(), body: body_of(body)?, header });
    }
    Ok(())
}

/// Sorts a body's properties into blocks and arguments. Without `file`, its strings are templates already.
fn interpret(body: &mut Body, kind: &str, file: Option<&Excerpt>) -> Parsed<()> {
    for mut attribute in std::mem::take(&mut body.attributes) {
        match shape::meaning(kind, &attribute.name.text) {
            Meaning::Blocks(labels) => {
                unpack(&attribute.name, attribute.value, labels, &mut Vec::new(), &mut body.blocks)?
            }
            meaning => {
                if meaning != Meaning::Value || file.is_some() {
                    interpret_strings(&mut attribute.value, meaning, file)?;
                }
                body.attributes.push(attribute);
            }
        }
    }
    let single = |each: &&Attribute| {
        !shape::is_open(kind) || !matches!(each.value.kind, ExprKind::Object(_) | ExprKind::Tuple(_))
    };
    let title = if matches!(kind, "locals" | "required_providers") {
        "Duplicate attribute definition"
    } else {
        "Duplicate argument"
    };
    refuse_repeats(body.attributes.iter().filter(single).map(|each| (&each.name.text, each.name.span)), title)?;
    body.blocks.iter_mut().try_for_each(|block| interpret(&mut block.body, &block.kind.text, file))
}

fn refuse_repeats<'a>(mut names: impl Iterator<Item = (&'a Str, Span)>, title: &str) -> Parsed<()> {
    let mut seen = BTreeMap::new();
    match names.find(|(name, _)| seen.insert(&***name, 0_usize).is_some()) {
        Some((name, span)) => {
            Err(Diagnostic::error(title, msg!("`{name}` is given twice. Keep only one of the two.", name)).at(span))
        }
        None => Ok(()),
    }
}

fn interpret_strings(expr: &mut Expr, meaning: Meaning, file: Option<&Excerpt>) -> Parsed<()> {
    match &mut expr.kind {
        ExprKind::Tuple(items) => items.iter_mut().try_for_each(|item| interpret_strings(item, meaning, file)),
        ExprKind::Object(entries) => {
            for (key, value) in entries.iter_mut() {
                let aliases =
                    meaning == Meaning::Literal && text_of(key).is_some_and(|key| &**key == "configuration_aliases");
                interpret_strings(key, meaning, file)?;
                interpret_strings(value, if aliases { Meaning::Code } else { meaning }, file)?;
            }
            refuse_repeats(
                entries.iter().filter_map(|(key, _)| Some((text_of(key)?, key.span))),
                "Duplicate object attribute",
            )
        }
        _ => {
            let Some(text) = text_of(expr).cloned() else { return Ok(()) };
            let excerpt = || string_origin(&text, expr.span, file);
            match meaning {
                Meaning::Value if text.contains("${") || text.contains("%{") => {
                    expr.kind = lower::bare_template(&excerpt())?.kind;
                }
                Meaning::Code => match lower::expression(&excerpt()) {
                    Ok(code) => *expr = code,
                    // Its reader refuses it, without taking it for the quoted form that old native files have.
                    Err(_) => expr.kind = ExprKind::Template(vec![TemplatePart::Text(text)]),
                },
                _ => {}
            }
            Ok(())
        }
    }
}

/// Places the decoded `text` of the string at `span` in its file.
fn string_origin<'a>(text: &'a str, span: Span, file: Option<&Excerpt>) -> Excerpt<'a> {
    let mut excerpt = Excerpt::new(span.file, text, span.start as usize + 1);
    let raw = file.map_or("", |file| &file.text[span.start as usize + 1..span.end as usize - 1]);
    let mut rest = raw;
    for (at, character) in text.char_indices() {
        let width = match rest.as_bytes() {
            [b'\\', b'u', ..] => 6 * character.len_utf16(),
            [b'\\', ..] => 2,
            _ => character.len_utf8(),
        };
        rest = &rest[rest.ceil_char_boundary(width)..];
        if width != character.len_utf8() {
            let decoded = at + character.len_utf8();
            excerpt.dropped.push((decoded, (raw.len() - rest.len()).saturating_sub(decoded)));
        }
    }
    excerpt
}
