//! From each place that takes a secret, back through variables, locals and calls to the literals that it comes from.

use std::collections::BTreeSet;

use super::documents::{Documents, Offer, called_folder};
use super::patterns::{self, is_credential};
use super::{Certainty, Secrets};
use crate::address::{Mode, Resource};
use crate::base::{Span, Str, file_name};
use crate::providers::known_type;
use crate::schema::BlockSchema;
use crate::syntax::{Block, Body, Call, Expr, ExprKind, Step, StepKind, TemplatePart};

/// How many references may lead to one another.
const MOST_HOPS: usize = 40;

/// Gives the names of the variables that hold secrets.
pub(super) fn find(documents: &Documents, secrets: &mut Secrets) -> BTreeSet<Str> {
    let mut tracer = Tracer { documents, secrets, followed: BTreeSet::new(), names: BTreeSet::new(), hops: 0 };
    for (folder, blocks) in &documents.modules {
        blocks.iter().for_each(|block| tracer.top_level(Site { folder, block }));
    }
    for name in patterns::declared_in_broken_text(documents) {
        tracer.offered(&name, &Wanted::all());
    }
    for (name, offers) in &documents.offers {
        if is_credential(name) {
            tracer.offered(name, &Wanted::all());
        }
        for offer in offers {
            if let Offer::Expression(expr) = offer {
                tracer.search(None, expr, None);
            }
        }
    }
    tracer.names
}

/// The top-level block that an expression is in.
#[derive(Clone, Copy)]
struct Site<'a> {
    folder: &'a str,
    block: &'a Block,
}

/// The part of a value that is secret.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Wanted {
    /// The keys that lead to it. None stands for any key.
    path: Vec<Option<Str>>,
    certainty: Certainty,
    /// Whether the value is being built from others, which need not be secret themselves.
    is_composed: bool,
}

impl Wanted {
    fn all() -> Wanted {
        Wanted { path: Vec::new(), certainty: Certainty::Secret, is_composed: false }
    }

    fn composed(&self) -> Wanted {
        Wanted { path: Vec::new(), is_composed: true, ..*self }
    }

    fn under(&self, keys: impl IntoIterator<Item = Option<Str>>) -> Wanted {
        Wanted { path: keys.into_iter().chain(self.path.iter().cloned()).take(8).collect(), ..*self }
    }

    /// What is wanted of the child with this key, if anything.
    fn of_child(&self, key: Option<&Str>) -> Option<Wanted> {
        let Some((first, rest)) = self.path.split_first() else { return Some(self.clone()) };
        (first.is_none() || key.is_none() || first.as_ref() == key).then(|| Wanted { path: rest.into(), ..*self })
    }
}

struct Tracer<'a> {
    documents: &'a Documents,
    secrets: &'a mut Secrets,
    followed: BTreeSet<(Span, Wanted)>,
    names: BTreeSet<Str>,
    hops: usize,
}

impl<'a> Tracer<'a> {
    fn top_level(&mut self, site: Site<'a>) {
        let Site { block, .. } = site;
        let label = block.labels.first().map(|label| label.text.clone()).unwrap_or_default();
        let mode = match &*block.kind.text {
            "variable" if is_marked(&block.body) || is_credential(&label) => {
                self.offered(&label, &Wanted::all());
                return self.variable(site.folder, &label, &Wanted::all());
            }
            "output" if is_marked(&block.body) => {
                block
                    .body
                    .attribute("value")
                    .inspect(|value| self.expr(Some(site), &value.value, &Wanted::all().composed()));
                None
            }
            "resource" => Some(Mode::Managed),
            "data" => Some(Mode::Data),
            "ephemeral" => Some(Mode::Ephemeral),
            _ => None,
        };
        let known = mode.and_then(|mode| known_type(&Resource { mode, kind: label, name: "".into() }));
        self.body(site, &block.body, known.as_ref().map(|known| &*known.schema().block));
    }

    /// An argument takes a secret if its schema says so, or if its name does.
    fn body(&mut self, site: Site<'a>, body: &'a Body, schema: Option<&BlockSchema>) {
        for argument in &body.attributes {
            self.argument(Some(site), &argument.name.text, &argument.value, schema);
        }
        for block in &body.blocks {
            let inner = match (&*block.kind.text, block.labels.first()) {
                ("content", _) => schema,
                ("dynamic", Some(label)) => nested(schema, &label.text),
                (name, _) => nested(schema, name),
            };
            self.body(site, &block.body, inner);
        }
    }

    fn argument(&mut self, site: Option<Site<'a>>, name: &str, value: &'a Expr, schema: Option<&BlockSchema>) {
        let is_sensitive =
            schema.and_then(|schema| schema.attribute(name)).is_some_and(|found| found.sensitive || found.write_only);
        if is_sensitive || is_credential(name) {
            self.expr(site, value, &Wanted::all());
        }
        self.search(site, value, nested(schema, name));
    }

    /// Looks for `sensitive(...)`, and for keys that name a credential. In JSON, an object may be a nested block.
    fn search(&mut self, site: Option<Site<'a>>, expr: &'a Expr, schema: Option<&BlockSchema>) {
        match &expr.kind {
            ExprKind::Call(call) if call.name.text.trim_start_matches("core::") == "sensitive" => {
                self.expr(site, expr, &Wanted::all());
            }
            ExprKind::Object(items) => {
                for (key, value) in items {
                    self.argument(site, key.literal_text().map_or("", |key| key), value, schema);
                }
            }
            _ => expr.for_each_child(&mut |child| self.search(site, child, schema)),
        }
    }

    /// `expr` gives a secret. A values file has no site.
    fn expr(&mut self, site: Option<Site<'a>>, expr: &'a Expr, wanted: &Wanted) {
        if !self.followed.insert((expr.span, wanted.clone())) {
            return;
        }
        let span = self.documents.placed(expr.span);
        match &expr.kind {
            ExprKind::Literal(value) => match value.as_str() {
                Some(text) => self.secrets.add(span, text, true, wanted.certainty),
                None if wanted.is_composed => {}
                None => self.secrets.add(span, &self.documents.sources.text(span), false, wanted.certainty),
            },
            ExprKind::Object(items) => {
                for (key, value) in items {
                    wanted.of_child(key.literal_text()).inspect(|inner| self.expr(site, value, inner));
                }
            }
            ExprKind::Tuple(items) => {
                wanted.of_child(None).inspect(|inner| items.iter().for_each(|item| self.expr(site, item, inner)));
            }
            ExprKind::Template(parts) => {
                self.template_text(span, parts, wanted);
                expr.for_each_child(&mut |child| self.expr(site, child, &wanted.composed()));
            }
            ExprKind::Conditional(choice) => {
                self.expr(site, &choice.then, wanted);
                self.expr(site, &choice.otherwise, wanted);
            }
            ExprKind::For(each) => {
                self.expr(site, &each.head.collection, &Wanted { is_composed: true, ..wanted.clone() });
                self.expr(site, &each.value, &wanted.composed());
            }
            ExprKind::Call(call) => self.call(site, call, wanted),
            ExprKind::Traversal(source, steps) => match (&source.kind, site) {
                (ExprKind::Variable(root), Some(site)) => self.reference(site, root, &keys_of(steps), wanted),
                _ => self.expr(site, source, &wanted.under(keys_of(steps))),
            },
            ExprKind::Binary(..) => {}
            _ => expr.for_each_child(&mut |child| self.expr(site, child, wanted)),
        }
    }

    /// A template's text has no spans of its own, so each word of it is looked for in the source.
    fn template_text(&mut self, span: Span, parts: &[TemplatePart], wanted: &Wanted) {
        for part in parts {
            match part {
                TemplatePart::Text(text) => {
                    patterns::words_within(self.documents, span, text, wanted.certainty, self.secrets)
                }
                TemplatePart::If(choice) => {
                    self.template_text(span, &choice.then, wanted);
                    self.template_text(span, &choice.otherwise, wanted);
                }
                TemplatePart::For(each) => self.template_text(span, &each.body, wanted),
                TemplatePart::Interpolation(_) => {}
            }
        }
    }

    fn call(&mut self, site: Option<Site<'a>>, call: &'a Call, wanted: &Wanted) {
        let Some((first, rest)) = call.arguments.split_first() else { return };
        let (arguments, wanted) = match call.name.text.trim_start_matches("core::") {
            "file" | "filebase64" => return self.file(first, wanted),
            "lookup" => {
                let key = rest.first().and_then(Expr::literal_text).cloned();
                self.expr(site, first, &wanted.under([key]));
                (rest.get(1..).unwrap_or_default(), wanted.clone())
            }
            "element" | "one" => (&call.arguments[..1], wanted.under([None])),
            "templatefile" | "join" | "split" => (rest, wanted.composed()),
            "format" | "formatlist" => {
                let span = self.documents.placed(first.span);
                first
                    .literal_text()
                    .inspect(|text| patterns::words_within(self.documents, span, text, wanted.certainty, self.secrets));
                (rest, wanted.composed())
            }
            "replace" | "substr" | "trim" | "trimprefix" | "trimsuffix" => (&call.arguments[..1], wanted.clone()),
            "jsonencode" | "yamlencode" => (&call.arguments[..], wanted.composed()),
            _ => (&call.arguments[..], wanted.clone()),
        };
        arguments.iter().for_each(|argument| self.expr(site, argument, &wanted));
    }

    /// The file is known by the last name in its path, which is nearly always written out.
    fn file(&mut self, path: &Expr, wanted: &Wanted) {
        let written = self.documents.sources.text(path.span);
        let name = file_name(written.trim_end_matches('"')).trim_start_matches('"');
        let key = wanted.path.last().cloned().flatten();
        for file in self.documents.files.iter().filter(|file| file_name(&file.name) == name) {
            patterns::whole_file(file, key.as_deref(), wanted.certainty, self.secrets);
        }
    }

    fn reference(&mut self, site: Site<'a>, root: &str, keys: &[Option<Str>], wanted: &Wanted) {
        let Some((Some(name), rest)) = keys.split_first().filter(|_| self.hops < MOST_HOPS) else { return };
        let certainty = if wanted.is_composed { Certainty::Ingredient } else { wanted.certainty };
        let wanted = Wanted { certainty, ..wanted.under(rest.iter().cloned()) };
        self.hops += 1;
        match root {
            "var" => self.variable(site.folder, name, &wanted),
            "local" => self.attributes(self.blocks(site.folder, "locals", None), name, &wanted),
            "each" if **name == *"value" => self.attributes(vec![site], "for_each", &wanted.under([None])),
            _ if **name == *"value" => self.iterator(site, &site.block.body, root, &wanted.under([None])),
            _ => {}
        }
        self.hops -= 1;
    }

    fn iterator(&mut self, site: Site<'a>, body: &'a Body, name: &str, wanted: &Wanted) {
        for block in &body.blocks {
            if *block.kind.text == *"dynamic" && block.labels.iter().any(|label| *label.text == *name) {
                block.body.attribute("for_each").inspect(|each| self.expr(Some(site), &each.value, wanted));
            }
            self.iterator(site, &block.body, name, wanted);
        }
    }

    fn variable(&mut self, folder: &'a str, name: &Str, wanted: &Wanted) {
        self.attributes(self.blocks(folder, "variable", Some(name)), "default", wanted);
        // Which call a downloaded module answers is not known here, so any that is not local may be the one.
        let calls_it = |site: &Site| match called_folder(site.folder, site.block) {
            Some(called) => called == folder,
            None => folder.contains(".terraform/"),
        };
        let all = self.documents.modules.keys().flat_map(|caller| self.blocks(caller, "module", None));
        let calls: Vec<Site> = all.filter(calls_it).collect();
        if calls.is_empty() {
            self.offered(name, wanted);
        }
        self.attributes(calls, name, wanted);
    }

    fn offered(&mut self, name: &Str, wanted: &Wanted) {
        if wanted.certainty == Certainty::Secret {
            self.names.insert(name.clone());
        }
        for offer in self.documents.offers.get(name).into_iter().flatten() {
            match offer {
                Offer::Expression(expr) => self.expr(None, expr, wanted),
                Offer::Text(span) => {
                    self.secrets.add(*span, &self.documents.sources.text(*span), false, wanted.certainty)
                }
            }
        }
    }

    fn attributes(&mut self, sites: Vec<Site<'a>>, name: &str, wanted: &Wanted) {
        for site in sites {
            site.block.body.attribute(name).inspect(|found| self.expr(Some(site), &found.value, wanted));
        }
    }

    fn blocks(&self, folder: &'a str, kind: &str, label: Option<&Str>) -> Vec<Site<'a>> {
        let is_it = |block: &&Block| {
            *block.kind.text == *kind && label.is_none_or(|label| block.labels.iter().any(|own| own.text == *label))
        };
        let blocks = self.documents.modules.get(folder).into_iter().flatten();
        blocks.filter(is_it).map(|block| Site { folder, block }).collect()
    }
}

/// Anything but a plain `false` counts, since the text may be half typed.
fn is_marked(body: &Body) -> bool {
    let is_false = |expr: &Expr| matches!(&expr.kind, ExprKind::Literal(value) if value.as_bool() == Some(false));
    ["sensitive", "ephemeral"].iter().filter_map(|name| body.attribute(name)).any(|flag| !is_false(&flag.value))
}

fn nested<'s>(schema: Option<&'s BlockSchema>, name: &str) -> Option<&'s BlockSchema> {
    Some(&schema?.nested(name)?.block)
}

fn keys_of(steps: &[Step]) -> Vec<Option<Str>> {
    let keys = steps.iter().flat_map(|step| match &step.kind {
        StepKind::Attribute(name) => vec![Some(name.clone())],
        StepKind::Index(key) => vec![key.literal_text().cloned()],
        StepKind::Splat(each) => [vec![None], keys_of(each)].concat(),
    });
    keys.collect()
}
