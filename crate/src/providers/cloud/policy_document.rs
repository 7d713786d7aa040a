//! The data source `aws_iam_policy_document`, which turns its blocks into JSON without asking AWS anything.

use std::collections::BTreeSet;

use crate::base::Str;
use crate::msg;
use crate::providers::arguments::{items, text};
use crate::providers::generic::{Behaviour, Results};
use crate::providers::{Context, Problem};
use crate::value::{Value, json};

/// The keys of a document and of a statement, in the order in which they are written.
const DOCUMENT_KEYS: [&str; 3] = ["Version", "Id", "Statement"];
const STATEMENT_KEYS: [&str; 9] =
    ["Sid", "Effect", "Action", "NotAction", "Resource", "NotResource", "Principal", "NotPrincipal", "Condition"];

pub struct PolicyDocument;

#[derive(Default)]
struct Document {
    version: String,
    id: String,
    /// Objects with some of `STATEMENT_KEYS`.
    statements: Vec<Value>,
}

impl Behaviour for PolicyDocument {
    fn create(&self, planned: &Value, _: &Context) -> Result<Results, Problem> {
        let mut merged = Document::default();
        for (index, source) in documents(planned, "source_policy_documents", "source")?.into_iter().enumerate() {
            if let Some((position, sid)) = repeated_sid(&merged.statements, &source.statements) {
                return Err(duplicate(&format!(
                    "merging source document {index}: duplicate Sid ({sid}) in source_policy_documents (statement {position})"
                )));
            }
            merged.merge(source);
        }
        let statements = items(planned, "statement").iter().map(statement).collect::<Vec<_>>();
        if let Some((_, sid)) = repeated_sid(&[], &statements) {
            return Err(duplicate(&format!("duplicate Sid ({sid})")));
        }
        merged.merge(Document {
            version: text(planned, "version").into(),
            id: text(planned, "policy_id").into(),
            statements,
        });
        documents(planned, "override_policy_documents", "override")?.into_iter().for_each(|other| merged.merge(other));
        let [pretty, minified] = [Some(0), None].map(|indent| merged.to_json(indent));
        Ok(vec![
            ("id", Value::string(&crc32fast::hash(pretty.as_bytes()).to_string())),
            ("json", Value::string(&pretty)),
            ("minified_json", Value::string(&minified)),
            ("statement", read_back(planned)),
        ])
    }
}

/// The provider answers null for no statements.
fn read_back(planned: &Value) -> Value {
    let statements = planned.get("statement").unwrap_or(planned);
    if statements.size() == Some(0) { Value::null(statements.ty()) } else { statements.clone() }
}

impl Document {
    /// A statement takes the place of the one with the same sid.
    fn merge(&mut self, other: Document) {
        self.version = other.version.max(std::mem::take(&mut self.version));
        if !other.id.is_empty() {
            self.id = other.id;
        }
        let earlier = self.statements.len();
        for statement in other.statements {
            let sid = text(&statement, "Sid");
            match self.statements[..earlier].iter().position(|known| !sid.is_empty() && text(known, "Sid") == sid) {
                Some(position) => self.statements[position] = statement,
                None => self.statements.push(statement),
            }
        }
    }

    fn to_json(&self, indent: Option<usize>) -> String {
        let parts = [Value::string(&self.version), Value::string(&self.id), Value::tuple(self.statements.clone())];
        let mut out = String::new();
        write(&mut out, &object_of(DOCUMENT_KEYS.into_iter().zip(parts).collect::<Vec<_>>()), 0, indent);
        out
    }
}

fn duplicate(what: &str) -> Problem {
    let title = format!("writing IAM Policy Document: {what}. Remove the Sid or ensure the Sid is unique.");
    Problem::error(&title, msg!("Two statements have the same `sid`. Give each its own, or none."))
}

fn repeated_sid<'a>(earlier: &'a [Value], statements: &'a [Value]) -> Option<(usize, &'a str)> {
    let mut seen: BTreeSet<&str> = earlier.iter().map(|statement| text(statement, "Sid")).collect();
    statements
        .iter()
        .map(|statement| text(statement, "Sid"))
        .enumerate()
        .find(|(_, sid)| !sid.is_empty() && !seen.insert(sid))
}

fn documents(planned: &Value, argument: &str, role: &str) -> Result<Vec<Document>, Problem> {
    let texts = items(planned, argument).iter().filter_map(Value::as_str).filter(|text| !text.is_empty());
    let read = |(index, source): (usize, &Str)| {
        let title = format!("writing IAM Policy Document: merging {role} document {index}");
        let document = json::decode(source).map_err(|detail| Problem::error(&title, detail).at(argument))?;
        if document.entries().is_none() || document.get("Statement").is_some_and(|list| list.items().is_none()) {
            return Err(
                Problem::error(&title, msg!("A policy is a JSON object whose `Statement` is a list.")).at(argument)
            );
        }
        let statements = items(&document, "Statement").iter().map(reread).collect::<Vec<_>>();
        Ok(Document { version: text(&document, "Version").into(), id: text(&document, "Id").into(), statements })
    };
    texts.enumerate().map(read).collect::<Result<Vec<_>, _>>()
}

/// A statement from another document. Only its principals are put in order again.
fn reread(statement: &Value) -> Value {
    let parts = STATEMENT_KEYS.into_iter().filter_map(|key| {
        let part = statement.get(key)?;
        let sorted =
            |_, names: &Value| names.items().map_or(names.clone(), |names| Value::tuple(descending(names.to_vec())));
        Some((key, if key.ends_with("Principal") { part.map_children(&mut { sorted }) } else { part.clone() }))
    });
    object_of(parts.collect())
}

fn statement(block: &Value) -> Value {
    let names = |argument| one_or_many(descending(items(block, argument).to_vec()));
    let resources = |argument| one_or_many(descending(with_variables(items(block, argument))));
    let parts = [
        Value::string(text(block, "sid")),
        Value::string(text(block, "effect")),
        names("actions"),
        names("not_actions"),
        resources("resources"),
        resources("not_resources"),
        principals(items(block, "principals")),
        principals(items(block, "not_principals")),
        conditions(items(block, "condition")),
    ];
    object_of(STATEMENT_KEYS.into_iter().zip(parts).collect())
}

fn principals(blocks: &[Value]) -> Value {
    if let [only] = blocks
        && text(only, "type") == "*"
        && items(only, "identifiers") == [Value::string("*")]
    {
        return Value::string("*");
    }
    grouped(blocks.iter().collect(), "type", &|blocks| {
        one_or_many(blocks.iter().flat_map(|block| descending(with_variables(items(block, "identifiers")))).collect())
    })
}

fn conditions(blocks: &[Value]) -> Value {
    grouped(blocks.iter().collect(), "test", &|blocks| {
        grouped(blocks.to_vec(), "variable", &|blocks| {
            one_or_many(blocks.iter().flat_map(|block| with_variables(items(block, "values"))).collect())
        })
    })
}

/// An object with one entry for each value that the blocks give the argument `by`.
fn grouped(mut blocks: Vec<&Value>, by: &str, summarize: &dyn Fn(&[&Value]) -> Value) -> Value {
    blocks.sort_by(|a, b| text(a, by).cmp(text(b, by)));
    let groups = blocks.chunk_by(|a, b| text(a, by) == text(b, by));
    Value::object(groups.map(|group| (text(group[0], by).into(), summarize(group))).collect())
}

/// `&{aws:username}` is how a policy's own `${...}` is kept from Terraform.
fn with_variables(texts: &[Value]) -> Vec<Value> {
    texts.iter().filter_map(Value::as_str).map(|text| Value::string(&text.replace("&{", "${"))).collect()
}

fn descending(mut texts: Vec<Value>) -> Vec<Value> {
    texts.sort_by(|a, b| b.as_str().cmp(&a.as_str()));
    texts
}

fn one_or_many(mut values: Vec<Value>) -> Value {
    if values.len() == 1 { values.remove(0) } else { Value::tuple(values) }
}

/// Without the parts that are empty.
fn object_of(parts: Vec<(&str, Value)>) -> Value {
    let is_empty =
        |part: &Value| part.is_null() || part.size() == Some(0) || part.as_str().is_some_and(|text| text.is_empty());
    Value::object(parts.into_iter().filter(|(_, part)| !is_empty(part)).map(|(key, part)| (key.into(), part)).collect())
}

/// The document is at depth 0 and its statements at depth 2. Without an indent it is written on one line.
fn write(out: &mut String, value: &Value, depth: usize, indent: Option<usize>) {
    let (brackets, children): (_, Vec<(Option<&str>, &Value)>) = match (value.items(), value.entries(), depth) {
        (Some(items @ [_, ..]), ..) => ("[]", items.iter().map(|item| (None, item)).collect()),
        (_, Some([_, ..]), 0 | 2) => {
            let keys = if depth == 0 { &DOCUMENT_KEYS[..] } else { &STATEMENT_KEYS };
            ("{}", keys.iter().filter_map(|key| Some((Some(*key), value.get(key)?))).collect())
        }
        (_, Some(entries @ [_, ..]), _) => ("{}", entries.iter().map(|(key, child)| (Some(&**key), child)).collect()),
        _ => return json::write_value(out, value),
    };
    let line = |indent: Option<usize>| indent.map(|indent| format!("\n{:indent$}", "")).unwrap_or_default();
    let inner = indent.map(|indent| indent + 2);
    for (position, (key, child)) in children.into_iter().enumerate() {
        out.extend([if position == 0 { &brackets[..1] } else { "," }, &line(inner)]);
        if let Some(key) = key {
            json::write_string(out, key);
            out.push_str(if indent.is_some() { ": " } else { ":" });
        }
        write(out, child, depth + 1, inner);
    }
    out.extend([&line(indent), &brackets[1..]]);
}
