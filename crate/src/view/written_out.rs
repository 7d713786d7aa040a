//! A resource as it would be typed without `dynamic`.

use serde::Serialize;
use tsify::Tsify;

use super::Session;
use super::resources::has_dynamic;
use crate::address::Mode;
use crate::base::{Diagnostics, Sources};
use crate::config::ResourceBlock;
use crate::engine::{Evaluation, ModuleValues};
use crate::eval::Evaluator;
use crate::expand::Each;
use crate::render::brief;
use crate::schema::{Dynamic, Generated, expand_block, kind_of};
use crate::syntax::{Attribute, Block, Body};
use crate::value::{Marks, Quoted, Value};

const MOST_INSTANCES: usize = 200;
const MOST_LINES: usize = 1000;
const VALUE_WIDTH: usize = 200;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WrittenOut {
    /// The instances that have `dynamic` blocks.
    pub instances: Vec<String>,
    /// The one that is shown.
    pub address: Option<String>,
    pub lines: Vec<WrittenLine>,
    pub is_cut: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WrittenLine {
    pub text: String,
    pub is_generated: bool,
    /// Beside a generated block: its iterator's key, as `rule.key = 0`.
    pub key: Option<String>,
    /// Why a `dynamic` block has no real blocks to show.
    #[tsify(type = "\"empty\" | \"unknown\" | undefined")]
    pub note: Option<&'static str>,
}

impl Session {
    /// The instance at `wanted`, or else the first that has a `dynamic` block.
    pub fn written_out(&self, wanted: Option<String>) -> WrittenOut {
        let Some(evaluation) = self.shown().and_then(|run| run.evaluation()) else { return WrittenOut::default() };
        let chosen = instances(evaluation).find(|(address, ..)| Some(address) == wanted.as_ref());
        let Some((address, module, block, each)) = chosen.or_else(|| instances(evaluation).next()) else {
            return WrittenOut::default();
        };
        let mut writer = Writer { sources: &evaluation.config().sources, lines: Vec::new(), depth: 0, origin: None };
        let (kind, name) = (Quoted(&block.address.kind), Quoted(&block.address.name));
        let header = format!("{} {kind} {name}", if block.address.mode == Mode::Data { "data" } else { "resource" });
        writer.block(&header, None, &block.body, &mut evaluation.scope(module, Some(each)).evaluator());
        let mut listed = instances(evaluation).map(|(address, ..)| address).take(MOST_INSTANCES).collect::<Vec<_>>();
        if !listed.contains(&address) {
            listed.push(address.clone());
        }
        let is_cut = writer.lines.len() > MOST_LINES;
        writer.lines.truncate(MOST_LINES);
        WrittenOut { instances: listed, address: Some(address), lines: writer.lines, is_cut }
    }
}

fn instances(evaluation: &Evaluation) -> impl Iterator<Item = (String, &ModuleValues, &ResourceBlock, &Each)> {
    evaluation.modules().iter().flat_map(|module| {
        module.module().resources.iter().filter(|block| has_dynamic(&block.body)).flat_map(move |block| {
            let address = move |each: &Each| format!("{}{}{}", module.address.prefix(), block.address, each.key);
            module.instances(&block.address).iter().map(move |each| (address(each), module, block, each))
        })
    })
}

struct Writer<'a> {
    sources: &'a Sources,
    lines: Vec<WrittenLine>,
    depth: usize,
    /// Inside a generated block, the marks of the collections that it came from.
    origin: Option<Marks>,
}

impl Writer<'_> {
    fn line(&mut self, text: &str) -> usize {
        let text = if text.is_empty() { String::new() } else { "  ".repeat(self.depth) + text };
        self.lines.push(WrittenLine { text, is_generated: self.origin.is_some(), key: None, note: None });
        self.lines.len() - 1
    }

    /// Gives the index of its first line.
    fn block(&mut self, header: &str, label: Option<&str>, body: &Body, evaluator: &mut Evaluator) -> usize {
        let label = label.map(|label| format!(" {}", Quoted(label))).unwrap_or_default();
        let first = self.line(&format!("{header}{label} {{"));
        self.depth += 1;
        let width = body.attributes.iter().map(|attribute| attribute.name.text.chars().count()).max().unwrap_or(0);
        body.attributes.iter().for_each(|attribute| self.attribute(attribute, width, evaluator));
        for block in &body.blocks {
            if self.lines.len() > first + 1 {
                self.line("");
            }
            self.nested(block, evaluator);
        }
        self.depth -= 1;
        self.line("}");
        first
    }

    /// What is written out already stays as it is; what is generated shows its value.
    fn attribute(&mut self, attribute: &Attribute, width: usize, evaluator: &mut Evaluator) {
        let value = match self.origin {
            Some(marks) => {
                brief(&evaluator.evaluate(&attribute.value, &mut Diagnostics::default()).marked(marks), VALUE_WIDTH)
            }
            None => self.sources.text(attribute.value.span),
        };
        let mut lines = value.lines();
        self.line(&format!("{:width$} = {}", attribute.name.text, lines.next().unwrap_or("")));
        let depth = std::mem::take(&mut self.depth);
        for line in lines.take(MOST_LINES) {
            self.line(line);
        }
        self.depth = depth;
    }

    fn nested(&mut self, block: &Block, evaluator: &mut Evaluator) {
        let (kind, dynamic, start) = (&kind_of(block).text, Dynamic::of(block), self.lines.len());
        let has_label = dynamic.as_ref().map_or(!block.labels.is_empty(), |dynamic| dynamic.labels.is_some());
        expand_block(block, has_label, evaluator, &mut Diagnostics::default(), &mut |generated, evaluator, _| {
            if self.lines.len() > MOST_LINES {
                return;
            }
            let Generated { body, label, key, marks, is_placeholder } = generated;
            if self.lines.len() > start {
                self.line("");
            }
            let outer = self.origin;
            self.origin = if dynamic.is_some() { Some(outer.unwrap_or_default() | marks) } else { outer };
            let first = self.block(kind, label.as_deref(), body, evaluator);
            let shown = |key: Value| brief(&key.marked(self.origin.unwrap_or_default()), 40);
            let key = dynamic.as_ref().zip(key).filter(|_| !is_placeholder);
            self.lines[first].key = key.map(|(dynamic, key)| format!("{}.key = {}", dynamic.iterator, shown(key)));
            self.lines[first].note = is_placeholder.then_some("unknown");
            self.origin = outer;
        });
        if self.lines.len() == start {
            let only = self.line(&format!("# dynamic {}", Quoted(kind)));
            self.lines[only].note = Some("empty");
        }
    }
}
