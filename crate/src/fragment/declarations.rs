//! Writes what a module refers to and does not declare, and the overrides that complete what it does declare.

use std::collections::{BTreeMap, BTreeSet};

use super::arguments::{Lines, inputs_read, lacking, mended_blocks};
use super::hosts::repetition_in;
use super::meant;
use super::omissions::has_gap;
use crate::address::{Mode, Resource, Subject};
use crate::base::{Diagnostics, Files, Sources, Str, join_path};
use crate::config::Constraint;
use crate::rewrite::Notation;
use crate::sample::{Kind, Need, Survey, sample, schema_of};
use crate::syntax::{Block, Body, Expr, ExprKind, is_identifier};
use crate::value::Type;

pub(super) const MODULES_FOLDER: &str = "supplied";

/// Arguments that the schema calls optional, and that the provider has since asked for.
pub(super) type Demanded = BTreeMap<Resource, BTreeSet<Str>>;

#[derive(Default)]
pub(super) struct Written {
    pub blocks: Vec<String>,
    pub overrides: Vec<String>,
    /// The blocks of each made-up module, by its name.
    pub modules: BTreeMap<Str, Vec<String>>,
}

pub(super) struct Writer<'a> {
    pub files: &'a Files,
    pub sources: &'a Sources,
    pub blocks: &'a [Block],
    /// The variables that get a value from outside the module.
    pub given: &'a BTreeSet<Str>,
    /// Those of them that need a declaration even if nothing reads them.
    pub assigned: &'a [Str],
    pub survey: &'a Survey<'a>,
    pub demanded: &'a Demanded,
}

/// The blocks that declare each name: one, and any that override it.
fn declared(blocks: &[Block]) -> BTreeMap<Subject, Vec<&Block>> {
    let mut declared: BTreeMap<Subject, Vec<&Block>> = BTreeMap::new();
    for block in blocks {
        let locals = block.body.attributes.iter().filter(|_| *block.kind.text == *"locals");
        for subject in locals.map(|local| Subject::Local(local.name.text.clone())).chain(block.subject()) {
            declared.entry(subject).or_default().push(block);
        }
    }
    declared
}

/// `count` or `for_each` for each block that leaves lines out, and uses what only they would give it.
pub(super) fn repetitions(blocks: &[Block], sources: &Sources) -> Vec<String> {
    let repeated = |blocks: Vec<&Block>| {
        let [block] = blocks[..] else { return None };
        let line = repetition_in(&block.body).filter(|_| block.subject().is_some_and(|subject| subject.is_block()))?;
        has_gap(&sources.text(block.body.span)).then(|| format!("{} {{\n  {line}\n}}", sources.text(block.header)))
    };
    declared(blocks).into_values().filter_map(repeated).collect()
}

impl Writer<'_> {
    pub fn write(&self) -> Written {
        let (declared, mut written) = (declared(self.blocks), Written::default());
        let assigned: Vec<Subject> = self.assigned.iter().cloned().map(Subject::Variable).collect();
        let wanted: BTreeSet<&Subject> = self.survey.needs.keys().chain(&assigned).collect();
        let is_used = |subject: &Subject| self.survey.needs.contains_key(subject);
        for subject in wanted.into_iter().filter(|subject| !declared.contains_key(subject)) {
            if meant(subject, declared.keys(), &is_used).is_none() {
                self.declare(subject, &mut written);
            }
        }
        for (subject, blocks) in &declared {
            let lines = self.complete(subject, blocks, &mut written);
            if !lines.is_empty() {
                written.overrides.push(lines.in_block(&self.sources.text(blocks[0].header)));
            }
        }
        written
    }

    fn declare(&self, subject: &Subject, written: &mut Written) {
        let (need, mut lines) = (self.survey.need(subject), Lines::default());
        let header = match subject {
            Subject::Variable(name) => {
                if !self.given.contains(name) {
                    let value = sample(name, &Type::Dynamic, &need);
                    lines.set("type", value.ty().to_string());
                    lines.set("default", Notation::Native.value(&value, false));
                }
                format!("variable \"{name}\"")
            }
            Subject::Local(name) => {
                lines.set(name, literal(name, &need));
                "locals".into()
            }
            // Without an underscore it is more likely an iterator whose block is not shown, or a mistake.
            Subject::Resource(resource) if resource.kind.contains('_') || resource.mode != Mode::Managed => {
                let instance = repeat(&need, &mut lines);
                let inside = self.arguments(resource, &[], &instance);
                lines.arguments.extend(inside.arguments);
                lines.blocks = inside.blocks;
                format!("{} \"{}\" \"{}\"", resource.mode.keyword(), resource.kind, resource.name)
            }
            Subject::Module(name) => {
                lines.set("source", module_source(name));
                written.modules.insert(name.clone(), made_up_outputs(&repeat(&need, &mut lines)));
                format!("module \"{name}\"")
            }
            _ => return,
        };
        written.blocks.push(lines.in_block(&header));
    }

    fn complete(&self, subject: &Subject, blocks: &[&Block], written: &mut Written) -> Lines {
        let bodies: Vec<&Body> = blocks.iter().map(|block| &block.body).collect();
        let argument = |name: &str| bodies.iter().rev().find_map(|body| body.attribute(name));
        let (need, mut lines) = (self.survey.need(subject), Lines::default());
        let instance = || need.of_instance(blocks);
        match subject {
            Subject::Variable(name) if argument("default").is_none() && !self.given.contains(name) => {
                let constraint =
                    argument("type").and_then(|ty| Constraint::read(&ty.value, &mut Diagnostics::default()));
                let value = sample(name, &constraint.map_or(Type::Dynamic, |constraint| constraint.ty), &need);
                lines.set("default", Notation::Native.value(&value, false));
            }
            Subject::Resource(resource) => {
                lines = self.arguments(resource, &bodies, &instance());
                if let (Some(schema), [body]) = (schema_of(resource.mode, &resource.kind), &bodies[..]) {
                    lines.blocks.extend(mended_blocks(&schema.block, body, self.sources));
                }
            }
            Subject::Module(name) if self.lacks_module(blocks, argument("source").is_some()) => {
                let inputs = blocks.iter().flat_map(|block| block.inputs());
                let variables = inputs.map(|name| format!("variable \"{name}\" {{}}"));
                written.modules.insert(name.clone(), variables.chain(made_up_outputs(&instance())).collect());
                lines.set("source", module_source(name));
            }
            _ => {}
        }
        lines
    }

    fn lacks_module(&self, blocks: &[&Block], has_source: bool) -> bool {
        let is_absent = |source: &Str| {
            let folder = join_path(self.files.working(), source);
            source.starts_with('.') && !self.files.is_folder(&folder) && self.files.open_folder(&folder).is_ok()
        };
        let sources: Vec<&Str> = blocks.iter().filter_map(|block| block.source()).collect();
        !has_source || (!sources.is_empty() && sources.into_iter().all(is_absent))
    }

    /// A made-up resource also sets the arguments that are read from it, which would be null otherwise.
    fn arguments(&self, resource: &Resource, bodies: &[&Body], read: &Need) -> Lines {
        let Some(schema) = schema_of(resource.mode, &resource.kind) else { return Lines::default() };
        let mut also = self.demanded.get(resource).cloned().unwrap_or_default();
        if bodies.is_empty() && resource.mode == Mode::Managed {
            also.extend(inputs_read(&schema.block, read));
        }
        lacking(&schema.block, bodies, &also, read)
    }

    /// A `provider` block for each alias that is used and has none. Only for the root: a module is passed its providers.
    pub fn providers(&self) -> Vec<String> {
        let mut used: BTreeSet<String> = BTreeSet::new();
        for body in self.blocks.iter().map(|block| &block.body) {
            let passed = match body.attribute("providers").map(|map| &map.value.kind) {
                Some(ExprKind::Object(items)) => items.iter().map(|(_, outer)| outer).collect(),
                _ => Vec::new(),
            };
            let named = body.attribute("provider").map(|provider| &provider.value);
            used.extend(passed.into_iter().chain(named).map(|name: &Expr| self.sources.text(name.span)));
        }
        let alias = |block: &Block| {
            Some(format!("{}.{}", block.labels.first()?.text, block.body.attribute("alias")?.value.literal_text()?))
        };
        let present: BTreeSet<String> =
            self.blocks.iter().filter(|block| *block.kind.text == *"provider").filter_map(alias).collect();
        let absent = used.difference(&present).filter_map(|name| name.split_once('.'));
        let absent = absent.filter(|(kind, alias)| is_identifier(kind) && is_identifier(alias));
        let features = |kind: &str| if kind == "azurerm" { "\n  features {}\n" } else { "" };
        absent
            .map(|(kind, alias)| format!("provider \"{kind}\" {{\n  alias = \"{alias}\"\n{}}}", features(kind)))
            .collect()
    }
}

fn module_source(name: &str) -> String {
    Notation::Native.string(&format!("./{MODULES_FOLDER}/{name}"))
}

fn literal(name: &str, need: &Need) -> String {
    let value = sample(name, &Type::Dynamic, need);
    let text = Notation::Native.value(&value, false);
    if matches!(value.ty(), Type::Set(_)) { format!("toset({text})") } else { text }
}

pub(super) fn outputs(instance: &Need) -> Vec<String> {
    let output = |(name, need): (&Str, &Need)| {
        let mut lines = Lines::default();
        lines.set("value", literal(name, need));
        lines.in_block(&format!("output \"{name}\""))
    };
    instance.fields.iter().filter(|(name, _)| is_identifier(name)).map(output).collect()
}

/// A folder with no file would be no module.
fn made_up_outputs(instance: &Need) -> Vec<String> {
    let outputs = outputs(instance);
    if outputs.is_empty() { vec!["# Nothing is read from this module.".into()] } else { outputs }
}

/// Gives the block the `count` or `for_each` that its uses imply, and says what is asked of one instance.
fn repeat(need: &Need, lines: &mut Lines) -> Need {
    if !need.fields.is_empty() || need.kind < Kind::Sized || (Kind::Text..Kind::Iterable).contains(&need.kind) {
        return need.clone();
    }
    if matches!(need.kind, Kind::Map | Kind::Repeater) {
        let keyed = sample("", &Type::map(Type::String), &Need { element: None, ..need.clone() });
        let keys = keyed.entries().unwrap_or_default().iter().map(|(key, _)| Notation::Native.string(key));
        lines.set("for_each", format!("toset([{}])", keys.collect::<Vec<_>>().join(", ")));
    } else {
        lines.set("count", need.shortest.clamp(3, 100).min(need.longest.unwrap_or(100)).to_string());
    }
    need.each()
}
