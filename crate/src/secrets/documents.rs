//! Every text that may hold a secret, parsed as far as it can be.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use crate::base::{Content, FileId, SourceFile, Sources, Span, Str, folder_of, join_path};
use crate::config::{Inputs, ValueOption};
use crate::syntax::{Block, Expr, is_json, parse_expression, parse_file, parse_values};

/// A line that starts a top-level block or assignment.
static ITEM_START: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?m)^[A-Za-z_][-\w]*[ \t]*[="{]"#).unwrap());

#[derive(Default)]
pub struct Documents {
    pub sources: Sources,
    pub(super) files: Vec<Rc<SourceFile>>,
    /// Each folder's top-level blocks.
    pub(super) modules: BTreeMap<String, Vec<Block>>,
    /// What values files, `-var` and `TF_VAR_` offer for each name.
    pub(super) offers: BTreeMap<Str, Vec<Offer>>,
    pub(super) environment: Vec<(String, Rc<SourceFile>)>,
    /// The top-level items that have a syntax error.
    pub(super) broken: Vec<Span>,
    /// The items of a file with a syntax error are parsed apart. This is where each stands.
    parts: BTreeMap<FileId, Span>,
    seen: BTreeSet<FileId>,
}

pub(super) enum Offer {
    Expression(Expr),
    Text(Span),
}

/// The name of the document that holds an environment variable's value.
pub fn variable_name(name: &str) -> String {
    format!("<{name}>")
}

/// The name of the document that holds the value of `-var name=...`.
pub fn option_name(name: &str) -> String {
    format!("<-var {name}>")
}

pub(super) fn is_configuration(path: &str) -> bool {
    [".tf", ".tf.json", ".tftest.hcl"].iter().any(|end| path.ends_with(end))
}

pub(super) fn is_values(path: &str) -> bool {
    path.ends_with(".tfvars") || path.ends_with(".tfvars.json")
}

impl Documents {
    pub fn add_file(&mut self, path: &str, content: &Content) {
        let is_terraform = is_configuration(path) || is_values(path);
        let Some(text) = content.text().filter(|_| is_terraform || !content.is_lossy()) else { return };
        let Some(file) = self.add_text(path, text) else { return };
        if is_terraform && !self.parse(&file, path) {
            self.parse_items(&file);
        }
    }

    pub fn add_inputs(&mut self, inputs: &Inputs) {
        for (name, value) in &inputs.env {
            let Some(file) = self.add_text(&variable_name(name), &value.as_str().into()) else { continue };
            name.strip_prefix("TF_VAR_").inspect(|variable| self.offer(variable, &file));
            self.environment.push((name.clone(), file));
        }
        for option in &inputs.options {
            let ValueOption::Var(text) = option else { continue };
            let Some((name, value)) = text.split_once('=') else { continue };
            self.add_text(&option_name(name), &value.into()).inspect(|file| self.offer(name.trim(), file));
        }
    }

    /// The folders of the local modules that the one in `folder` calls.
    pub fn called_from(&self, folder: &str) -> Vec<String> {
        self.modules.get(folder).into_iter().flatten().filter_map(|block| called_folder(folder, block)).collect()
    }

    /// Where a span of a syntax tree is in its document.
    pub(super) fn placed(&self, span: Span) -> Span {
        let Some(part) = self.parts.get(&span.file) else { return span };
        Span { file: part.file, start: part.start + span.start, end: part.start + span.end }
    }

    fn add_text(&mut self, name: &str, text: &Str) -> Option<Rc<SourceFile>> {
        let file = self.sources.add(name, text.clone());
        self.seen.insert(file.id).then(|| self.files.push(file.clone())).map(|()| file)
    }

    fn offer(&mut self, name: &str, file: &SourceFile) {
        let collection = file.text.trim_start().starts_with(['[', '{']).then(|| parse_expression(file).ok()).flatten();
        let offer = collection.map_or(Offer::Text(file.span(0..file.text.len())), Offer::Expression);
        self.offers.entry(name.into()).or_default().push(offer);
    }

    fn parse(&mut self, file: &SourceFile, path: &str) -> bool {
        let Ok(body) = (if is_values(path) { parse_values(file) } else { parse_file(file) }) else { return false };
        for line in body.attributes {
            self.offers.entry(line.name.text).or_default().push(Offer::Expression(line.value));
        }
        self.modules.entry(folder_of(path).into()).or_default().extend(body.blocks);
        true
    }

    fn parse_items(&mut self, file: &SourceFile) {
        let starts = ITEM_START.find_iter(&file.text).map(|found| found.start()).filter(|_| !is_json(&file.name));
        let edges: Vec<usize> = [0].into_iter().chain(starts).chain([file.text.len()]).collect();
        for item in edges.windows(2).map(|pair| file.span(pair[0]..pair[1])) {
            let name = format!("{:?} {} {}", file.id, item.start, file.name);
            let part = self.sources.add(&name, file.text[item.range()].into());
            self.parts.insert(part.id, item);
            if !self.parse(&part, &file.name) {
                self.broken.push(item);
            }
        }
    }
}

/// None unless the block calls a local module.
pub(super) fn called_folder(caller: &str, block: &Block) -> Option<String> {
    let source = block.body.attribute("source").filter(|_| *block.kind.text == *"module")?.value.literal_text()?;
    (source.starts_with("./") || source.starts_with("../")).then(|| join_path(caller, source))
}
