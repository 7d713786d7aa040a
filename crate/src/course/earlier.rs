//! What the earlier blocks of a page declare. A later declaration replaces an earlier one of the same address.

use std::collections::{BTreeMap, BTreeSet};

use super::{CodeBlock, Language, Nature};
use crate::address::{Endpoint, Subject};
use crate::base::{Sources, Str, folder_of};
use crate::fragment::{Surroundings, frame};
use crate::sample::{Answers, Survey};
use crate::syntax::{Attribute, Block, parse_file, parse_values};

/// One top-level block, or one local.
#[derive(Clone)]
pub(super) struct Declaration {
    /// Two declarations with the same key can't be in one module.
    pub key: String,
    pub subject: Option<Subject>,
    pub text: String,
    pub uses: BTreeSet<Subject>,
    /// The blocks that it moves objects from.
    pub moves: BTreeSet<Subject>,
    pub block: Block,
    /// The file that its code block names, if any.
    pub file: Option<String>,
}

impl Declaration {
    pub fn folder(&self) -> &str {
        self.file.as_deref().map_or(".", folder_of)
    }
}

#[derive(Default)]
pub(super) struct Earlier {
    pub declarations: Vec<Declaration>,
    /// The latest line that sets each variable in a file that loads by itself.
    pub values: BTreeMap<Str, String>,
    /// Values files that need `-var-file`, templates, tests and the like.
    pub files: BTreeMap<String, String>,
}

pub(super) fn loads_by_itself(path: &str) -> bool {
    path.ends_with("terraform.tfvars") || path.ends_with(".auto.tfvars")
}

impl Earlier {
    pub fn of<'a>(blocks: impl IntoIterator<Item = &'a CodeBlock>) -> Earlier {
        let mut earlier = Earlier::default();
        for block in blocks.into_iter().filter(|block| !block.is_marked("skip") && !block.is_marked("fails")) {
            match (block.nature(), block.file_name()) {
                (Nature::Code, name)
                    if name.as_ref().is_none_or(|name| name.contains(".tf") && !name.ends_with(".tftpl")) =>
                {
                    earlier.add_code(block)
                }
                (Nature::Commands, _) | (_, None) => {}
                (_, Some(name)) if block.language == Language::Hcl && name.ends_with(".tf") => {}
                (_, Some(name)) => drop(earlier.files.insert(name, block.text.clone())),
            }
        }
        earlier
    }

    pub fn surroundings(&self) -> Surroundings {
        Surroundings::of(&self.declarations.iter().map(|declaration| declaration.block.clone()).collect::<Vec<_>>())
    }

    fn add_code(&mut self, block: &CodeBlock) {
        for (file, text) in pieces(block) {
            match file {
                Some(path) if path.ends_with(".tfvars") && !loads_by_itself(&path) => {
                    drop(self.files.insert(path, text.into()))
                }
                Some(path) if path.ends_with(".tfvars") => self.add_values(text),
                file => {
                    let framed = frame(text, &self.surroundings());
                    framed.values.iter().for_each(|values| self.add_values(&values.text()));
                    // The frame around a bare fragment is nothing that later blocks could mean to build on.
                    let is_own = |declaration: &Declaration| {
                        text.contains(declaration.text.lines().next().unwrap_or_default().trim_end_matches(['{', ' ']))
                    };
                    let found = declarations(&framed.code.text(), file).into_iter();
                    found
                        .filter(|declaration| framed.expressions.is_empty() && is_own(declaration))
                        .for_each(|declaration| self.add(declaration));
                }
            }
        }
    }

    fn add(&mut self, declaration: Declaration) {
        self.declarations.retain(|known| known.key != declaration.key || known.folder() != declaration.folder());
        self.declarations.push(declaration);
    }

    fn add_values(&mut self, text: &str) {
        let sources = Sources::default();
        let lines =
            parse_values(&sources.add("earlier.tfvars", text.into())).map(|body| body.attributes).unwrap_or_default();
        self.values.extend(lines.iter().map(|line| (line.name.text.clone(), sources.text(line.span()))));
    }
}

/// The text of each file of a block.
pub(super) fn pieces(block: &CodeBlock) -> Vec<(Option<String>, &str)> {
    let files = block.files();
    let ends = files.iter().skip(1).map(|(_, start)| *start).chain([block.text.len()]);
    files.iter().zip(ends).map(|((name, start), end)| (name.clone(), &block.text[*start..end])).collect()
}

pub(super) fn declarations(text: &str, file: Option<String>) -> Vec<Declaration> {
    let sources = Sources::default();
    let blocks = parse_file(&sources.add("block.tf", text.into())).map(|body| body.blocks).unwrap_or_default();
    let mut found = Vec::new();
    let mut add = |block: Block, subject: Option<Subject>, text: String| {
        let answers = Answers::new();
        let mut survey = Survey::new(&sources, &answers);
        survey.read_blocks(std::slice::from_ref(&block));
        let end = |name| {
            block.body.attribute(name).filter(|_| matches!(&*block.kind.text, "moved" | "removed")).and_then(endpoint)
        };
        let uses = survey.needs.into_keys().chain(end("to")).collect();
        let key = subject.as_ref().map_or_else(|| key_of(&block, &text), Subject::to_string);
        found.push(Declaration {
            key,
            subject,
            text,
            uses,
            moves: end("from").into_iter().collect(),
            block,
            file: file.clone(),
        });
    };
    for block in blocks {
        if *block.kind.text != *"locals" {
            add(block.clone(), block.subject(), sources.text(block.header.to(block.body.span)));
            continue;
        }
        for local in &block.body.attributes {
            let mut alone = block.clone();
            alone.body.attributes = vec![local.clone()];
            add(
                alone,
                Some(Subject::Local(local.name.text.clone())),
                format!("locals {{\n  {}\n}}", sources.text(local.span())),
            );
        }
    }
    found
}

fn endpoint(argument: &Attribute) -> Option<Subject> {
    let endpoint = Endpoint::parse(&argument.value).ok()?;
    match endpoint.module.0.first() {
        Some(step) => Some(Subject::Module(step.name.clone())),
        None => Some(Subject::Resource(endpoint.resource?.0)),
    }
}

fn key_of(block: &Block, text: &str) -> String {
    if matches!(&*block.kind.text, "moved" | "removed" | "import") {
        return text.into();
    }
    let alias = block.body.attribute("alias").and_then(|alias| alias.value.literal_text());
    let names = [&block.kind].into_iter().chain(&block.labels).map(|name| &name.text).chain(alias);
    names.map(|name| &**name).collect::<Vec<_>>().join(".")
}
