//! Which block a run of bare arguments and nested blocks belongs in.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::address::{Mode, Resource, Subject, references};
use crate::base::Str;
use crate::sample::schema_of;
use crate::schema::{Dynamic, kind_of};
use crate::syntax::{Attribute, Block, Body, Expr, ExprKind};

const META: &str = "count for_each depends_on provider lifecycle provisioner connection";
const LIFECYCLE: &str =
    "create_before_destroy prevent_destroy ignore_changes replace_triggered_by precondition postcondition";

/// The names that are at home in one block of the language, and the lines that open it.
const LANGUAGE: [(&str, &str); 8] = [
    ("required_version required_providers backend cloud experiments", "terraform {"),
    ("type default description validation sensitive nullable ephemeral", "variable \"{name}\" {"),
    ("value description sensitive", "output \"{name}\" {"),
    ("assert", "check \"{name}\" {"),
    ("from to", "moved {"),
    ("features", "provider \"azurerm\" {"),
    ("default_tags assume_role", "provider \"aws\" {"),
    ("condition error_message", "variable \"{name}\" {\nvalidation {"),
];

/// Names that give away a type which courses often use.
const TYPES: [(&str, Mode, &str); 10] = [
    (
        "ami instance_type user_data root_block_device ebs_block_device vpc_security_group_ids",
        Mode::Managed,
        "aws_instance",
    ),
    ("ingress egress", Mode::Managed, "aws_security_group"),
    ("tag launch_template", Mode::Managed, "aws_autoscaling_group"),
    ("route", Mode::Managed, "aws_route_table"),
    ("security_rule", Mode::Managed, "azurerm_network_security_group"),
    ("subnet address_space", Mode::Managed, "azurerm_virtual_network"),
    ("allow deny", Mode::Managed, "google_compute_firewall"),
    ("boot_disk machine_type", Mode::Managed, "google_compute_instance"),
    ("statement", Mode::Data, "aws_iam_policy_document"),
    ("filter", Mode::Data, "aws_ami"),
];

/// No catalogue has this type, so it takes any argument and block.
const ANY_TYPE: &str = "example_thing";

/// What the code around a fragment declares.
#[derive(Default)]
pub struct Surroundings {
    pub(super) variables: BTreeSet<Str>,
    /// The latest comes first.
    pub(super) resources: Vec<Resource>,
}

impl Surroundings {
    pub fn of(blocks: &[Block]) -> Surroundings {
        let mut surroundings = Surroundings::default();
        for subject in blocks.iter().rev().filter_map(Block::subject) {
            match subject {
                Subject::Variable(name) => drop(surroundings.variables.insert(name)),
                Subject::Resource(resource) => surroundings.resources.push(resource),
                _ => {}
            }
        }
        surroundings
    }
}

/// An argument or a block that Terraform takes only inside another block.
#[derive(Clone, Copy)]
pub(super) enum Bare<'a> {
    Argument(&'a Attribute),
    Block(&'a Block),
}

impl Bare<'_> {
    pub fn range(self) -> Range<usize> {
        match self {
            Bare::Argument(argument) => argument.span().range(),
            Bare::Block(block) => block.header.to(block.body.span).range(),
        }
    }
}

fn has(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub(super) fn is_known(name: &str) -> bool {
    let lists = LANGUAGE.iter().map(|(names, _)| *names).chain(TYPES.iter().map(|(names, ..)| *names));
    lists.chain([META, LIFECYCLE]).any(|names| has(names, name))
}

fn name_of<'a>(item: &Bare<'a>) -> &'a str {
    match item {
        Bare::Argument(argument) => &argument.name.text,
        Bare::Block(block) => &kind_of(block).text,
    }
}

fn all_among(run: &[Bare], names: &str) -> bool {
    run.iter().all(|item| has(names, name_of(item)))
}

fn argument<'a>(run: &[Bare<'a>], name: &str) -> Option<&'a Expr> {
    run.iter().find_map(|item| match item {
        Bare::Argument(argument) if *argument.name.text == *name => Some(&argument.value),
        _ => None,
    })
}

fn are_requirements(run: &[Bare]) -> bool {
    let names_source = |(key, _): &(Expr, Expr)| key.literal_text().is_some_and(|key| **key == *"source");
    run.iter().all(|item| matches!(item, Bare::Argument(argument) if matches!(&argument.value.kind, ExprKind::Object(items) if items.iter().any(names_source))))
}

/// Whether these arguments are the language's own, and so can't be the values of variables.
pub(super) fn are_settings(run: &[Bare]) -> bool {
    let is_reserved =
        |item: &Bare| [META, LIFECYCLE, "source required_version"].iter().any(|names| has(names, name_of(item)));
    run.iter().any(is_reserved)
        || are_requirements(run)
        || (all_among(run, LANGUAGE[1].0) && argument(run, "default").is_some())
}

fn expressions<'a>(run: &[Bare<'a>]) -> Vec<&'a Expr> {
    fn add<'a>(body: &'a Body, found: &mut Vec<&'a Expr>) {
        found.extend(body.attributes.iter().map(|argument| &argument.value));
        body.blocks.iter().for_each(|block| add(&block.body, found));
    }
    let mut found = Vec::new();
    for item in run {
        match item {
            Bare::Argument(argument) => found.push(&argument.value),
            Bare::Block(block) => add(&block.body, &mut found),
        }
    }
    found
}

fn subjects(expressions: &[&Expr]) -> Vec<Subject> {
    expressions.iter().flat_map(|expr| references(expr, &[])).flatten().map(|reference| reference.subject).collect()
}

/// The argument that gives `each` or `count` a meaning, if the expressions use either.
pub(super) fn repetition(expressions: &[&Expr]) -> Option<&'static str> {
    subjects(expressions).iter().find_map(|subject| match subject {
        Subject::Each(_) => Some("for_each = var.items"),
        Subject::Count(_) => Some("count = 3"),
        _ => None,
    })
}

pub(super) fn repetition_in(body: &Body) -> Option<&'static str> {
    let arguments = body.attributes.iter().map(Bare::Argument);
    repetition_of(&arguments.chain(body.blocks.iter().map(Bare::Block)).collect::<Vec<_>>())
}

fn repetition_of(run: &[Bare]) -> Option<&'static str> {
    repetition(&expressions(run)).filter(|_| argument(run, "count").or(argument(run, "for_each")).is_none())
}

/// The text that goes before the run, and after it. `number` tells it from the other runs of its file.
pub(super) fn around(run: &[Bare], number: usize, surroundings: &Surroundings) -> (String, String) {
    let name = if number == 0 { "this".into() } else { format!("this_{}", number + 1) };
    let opening = opening(run, &name, surroundings);
    let closing = "\n}".repeat(opening.matches('{').count());
    (opening + "\n", closing)
}

fn opening(run: &[Bare], name: &str, surroundings: &Surroundings) -> String {
    let used = subjects(&expressions(run));
    if let Some((_, opening)) = LANGUAGE.iter().find(|(names, _)| all_among(run, names)) {
        let tested =
            used.iter().find_map(|subject| if let Subject::Variable(name) = subject { Some(name) } else { None });
        return opening.replace("{name}", tested.filter(|_| opening.starts_with("variable")).map_or(name, |name| name));
    }
    if are_requirements(run) {
        return "terraform {\nrequired_providers {".into();
    }
    let repetition = repetition_of(run).map(|line| format!("\n{line}")).unwrap_or_default();
    if argument(run, "source").is_some() {
        return format!("module \"{name}\" {{{repetition}");
    }
    let (is_lifecycle, iterator) = (all_among(run, LIFECYCLE), unbound_iterator(run, &used));
    let own: Vec<&str> = match iterator {
        Some(iterator) => vec![iterator],
        None => run.iter().map(name_of).filter(|name| !has(META, name) && !is_lifecycle).collect(),
    };
    let is_plain =
        iterator.is_none() && own.len() == run.len() && run.iter().all(|item| matches!(item, Bare::Argument(_)));
    let needs_resource = !is_plain || !repetition.is_empty() || used.contains(&Subject::SelfObject);
    let is_told = |names: &str| own.iter().any(|name| has(names, name));
    let told = TYPES.iter().filter(|(names, ..)| is_told(names)).map(|(_, mode, kind)| (*mode, Str::from(*kind)));
    let nearby = surroundings.resources.iter().filter(|_| needs_resource && !own.is_empty());
    let takes_all = |(mode, kind): &(Mode, Str)| {
        let takes = |block: &crate::schema::BlockSchema, name: &str| {
            block.nested(name).is_some() || block.attribute(name).is_some_and(|found| found.is_settable())
        };
        schema_of(*mode, kind).is_some_and(|schema| own.iter().all(|name| takes(&schema.block, name)))
    };
    let (mode, kind) = match nearby.map(|resource| (resource.mode, resource.kind.clone())).chain(told).find(takes_all) {
        Some(found) => found,
        None if !needs_resource => return "locals {".into(),
        None if own.is_empty() && !used.contains(&Subject::SelfObject) && !ignores_changes(run) => {
            (Mode::Managed, "terraform_data".into())
        }
        None => (Mode::Managed, ANY_TYPE.into()),
    };
    let inner = match iterator {
        Some(iterator) => dynamic_opening(run, iterator),
        None if is_lifecycle => "\nlifecycle {".into(),
        None => String::new(),
    };
    format!("{} \"{kind}\" \"{name}\" {{{repetition}{inner}", mode.keyword())
}

/// The `ingress` of `ingress.value`, where no `dynamic` block of the run has that name.
fn unbound_iterator<'a>(run: &[Bare], used: &'a [Subject]) -> Option<&'a str> {
    fn binds(block: &Block, name: &str) -> bool {
        // Using the label where `iterator` gives another name is a mistake, and must stay one.
        Dynamic::of(block).is_some_and(|dynamic| *dynamic.iterator == *name || *kind_of(block).text == *name)
            || block.body.blocks.iter().any(|inner| binds(inner, name))
    }
    let mut iterators = used.iter().filter_map(|subject| match subject {
        Subject::Resource(Resource { kind, name, .. }) if has("key value", name) => Some(&**kind),
        _ => None,
    });
    iterators.find(|name| !run.iter().any(|item| matches!(item, Bare::Block(block) if binds(block, name))))
}

fn dynamic_opening(run: &[Bare], iterator: &str) -> String {
    let mut opening = format!("\ndynamic \"{iterator}\" {{");
    if argument(run, "for_each").is_none() {
        opening += "\nfor_each = var.entries";
    }
    if !run.iter().any(|item| name_of(item) == "content") {
        opening += "\ncontent {";
    }
    opening
}

/// `ignore_changes` names arguments, which `terraform_data` lacks.
fn ignores_changes(run: &[Bare]) -> bool {
    run.iter().any(|item| match item {
        Bare::Argument(argument) => *argument.name.text == *"ignore_changes",
        Bare::Block(block) => block.body.attribute("ignore_changes").is_some(),
    })
}
