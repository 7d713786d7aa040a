//! A catalogued type as one configuration needs it: with its declarations, and with what other versions have.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::catalogue::{Entry, Facts, KnownType, Members, Replacement, provider_name, version_of};
use super::drafts::Draft;
use super::inferred::add_written;
use super::usage::Use;
use crate::base::{Diagnostic, Diagnostics, Span, Str, closest};
use crate::msg;
use crate::schema::{BlockSchema, Dynamic, kind_of};
use crate::syntax::{Body, Name};
use crate::value::{PathStep, Type};

/// `is_lenient` says that the configuration asks for a provider whose arguments may differ from the catalogue's.
pub fn adapted(
    known: Rc<KnownType>,
    draft: &Draft,
    usage: &Use,
    is_lenient: bool,
    diagnostics: &mut Diagnostics,
) -> Rc<KnownType> {
    let mut widener = Widener { kind: &known.kind, is_lenient, diagnostics };
    let bodies: Vec<&Body> = draft.blocks.iter().map(|(_, block)| &block.body).collect();
    let mut members = widener.written(&known.members, &bodies);

    let ignored = draft.blocks.iter().flat_map(|(_, block)| &block.lifecycle.ignore_changes);
    let ignored =
        ignored.filter_map(|entry| if let PathStep::Key(name) = entry.path.first()? { Some(name) } else { None });
    let read = usage.fields().map(|(name, _)| name).chain(ignored).filter(|name| widener.accepts(&members, name));
    let returned =
        draft.returns.0.iter().flat_map(|(.., results)| results.entries().unwrap_or(&[])).map(|(name, _)| name);
    let results: Vec<&Str> = read.chain(returned).filter(|name| members.get(name).is_none()).collect();
    if let Some((_, block)) = draft.blocks.first() {
        results.iter().for_each(|name| widener.warn_if_removed(&members, name, block.span));
    }
    members = with_entries(&members, results.into_iter().map(|name| open_attribute(name, true)).collect());

    if let Some(paths) = &draft.forcing {
        members = declared(&members, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>(), false, &bodies);
    }
    if Rc::ptr_eq(&members, &known.members) { known } else { Rc::new(known.with_members(members)) }
}

struct Widener<'a> {
    kind: &'a str,
    is_lenient: bool,
    diagnostics: &'a mut Diagnostics,
}

impl Widener<'_> {
    /// A name that is one slip away from a known one is a misspelling in any version.
    fn accepts(&self, members: &Members, name: &str) -> bool {
        let is_misspelt = || closest(name, members.iter().map(|entry| &*entry.name)).is_some();
        members.removed.contains_key(name) || (self.is_lenient && !is_misspelt())
    }

    /// `members` with a place for what `bodies` write, as far as some version of the provider has one.
    fn written(&mut self, members: &Rc<Members>, bodies: &[&Body]) -> Rc<Members> {
        let mut changed: BTreeMap<Str, Entry> = BTreeMap::new();
        let mut nested: BTreeMap<&Str, (&Name, Vec<&Body>)> = BTreeMap::new();
        for body in bodies {
            for Name { text: name, span } in body.attributes.iter().map(|attribute| &attribute.name) {
                let known = members.get(name).filter(|entry| body.is_json || !entry.is_block());
                if known.is_none() && self.takes(members, name, *span) {
                    changed.insert(name.clone(), open_attribute(name, false));
                } else if let Some(result) = known.filter(|entry| self.is_lenient && entry.is_result()) {
                    changed.insert(name.clone(), changing(result, |facts| facts.optional = true));
                }
            }
            for block in &body.blocks {
                let content = Dynamic::of(block).map_or(Some(&block.body), |dynamic| dynamic.content);
                nested.entry(&kind_of(block).text).or_insert((kind_of(block), Vec::new())).1.extend(content);
            }
        }
        for (name, (first, bodies)) in nested {
            match members.get(name).filter(|entry| takes_blocks(entry) || !members.removed.contains_key(&**name)) {
                Some(entry) if entry.is_block() => {
                    let inside = self.written(&entry.inside, &bodies);
                    if !Rc::ptr_eq(&inside, &entry.inside) {
                        changed.insert(name.clone(), Entry { inside, ..entry.clone() });
                    }
                }
                // An attribute that is written as blocks has a closed type, so it gives way to open blocks.
                Some(entry) if self.is_lenient && !entry.inside.is_empty() => {
                    let mut names = bodies.iter().flat_map(|body| &body.attributes).map(|attribute| &attribute.name);
                    if let Some(other) = names.find(|name| entry.inside.get(&name.text).is_none()) {
                        self.warn_of_unknown(&other.text, other.span);
                        changed.insert(name.clone(), open_block(name, &bodies));
                    }
                }
                None if self.takes(members, name, first.span) => {
                    drop(changed.insert(name.clone(), open_block(name, &bodies)))
                }
                _ => {}
            }
        }
        if self.is_lenient {
            self.relax(members, bodies, &mut changed);
        }
        with_entries(members, changed.into_values().collect())
    }

    /// What is required today may not have been before.
    fn relax(&mut self, members: &Members, bodies: &[&Body], changed: &mut BTreeMap<Str, Entry>) {
        let writes = |body: &Body, name: &Str| {
            body.attribute(name).is_some() || body.blocks.iter().any(|block| kind_of(block).text == *name)
        };
        for entry in members.iter().filter(|entry| entry.required || entry.min_items > 0) {
            let Some(body) = bodies.iter().find(|body| !writes(body, &entry.name)) else { continue };
            let detail =
                msg!("Today's provider requires `{name}`. The version that you ask for may not.", name = entry.name);
            self.diagnostics
                .push(Diagnostic::warning("Argument of another provider version", detail).at(body.opening()));
            let optional = |facts: &mut Facts| (facts.required, facts.optional, facts.min_items) = (false, true, 0);
            changed.insert(entry.name.clone(), changing(changed.get(&entry.name).unwrap_or(entry), optional));
        }
    }

    fn takes(&mut self, members: &Members, name: &str, span: Span) -> bool {
        let is_taken =
            members.removed.contains_key(name) || (members.get(name).is_none() && self.accepts(members, name));
        if is_taken && !members.removed.contains_key(name) {
            self.warn_of_unknown(name, span);
        }
        self.warn_if_removed(members, name, span);
        is_taken
    }

    fn warn_of_unknown(&mut self, name: &str, span: Span) {
        let detail = msg!(
            "The playground knows no `{name}` in `{kind}`. The provider that you ask for may have it, so it is planned as written.",
            name,
            kind = self.kind
        );
        self.diagnostics.push(Diagnostic::warning("Argument of another provider version", detail).at(span));
    }

    fn warn_if_removed(&mut self, members: &Members, name: &str, span: Span) {
        if let Some(major) = members.removed.get(name) {
            let warning = Diagnostic::warning("Argument of another provider version", gone(name, self.kind, *major));
            self.diagnostics.push(warning.at(span));
        }
    }
}

/// Says that `name`, a part of the type `kind` or that type itself, is only in older versions.
pub fn gone(name: &str, kind: &str, major: u32) -> crate::base::Message {
    let provider = provider_name(kind);
    msg!(
        "`{name}`, written this way, is from version {major} of the {provider} provider or earlier, and version {version} refuses it. It is planned as written.",
        name,
        major,
        provider,
        version = version_of(provider).unwrap_or_default()
    )
}

/// An attribute of the older library that holds several objects can still be written as blocks.
fn takes_blocks(entry: &Entry) -> bool {
    let is_plain_list = entry.written_ty == entry.ty() && entry.ty().is_some_and(|ty| ty.element().is_some());
    entry.is_block() || (is_plain_list && !entry.inside.is_empty())
}

fn changing(entry: &Entry, change: impl Fn(&mut Facts)) -> Entry {
    let mut entry = entry.clone();
    change(&mut entry.facts);
    entry
}

fn with_entries(members: &Rc<Members>, entries: Vec<Entry>) -> Rc<Members> {
    if entries.is_empty() {
        return members.clone();
    }
    let by_name = members.iter().cloned().chain(entries).map(|entry| (entry.name.clone(), entry));
    Rc::new(Members::new(by_name.collect::<BTreeMap<_, _>>().into_values().collect(), members.removed.clone()))
}

/// An argument of any type, of which nothing is known.
fn open_attribute(name: &Str, computed: bool) -> Entry {
    let entry =
        Entry { name: name.clone(), written_ty: Some(Type::Dynamic), facts: Facts::default(), inside: Rc::default() };
    changing(&entry, |facts| {
        (facts.open, facts.optional, facts.computed) = (true, true, computed);
        facts.forces_replacement = Replacement::UNKNOWN;
    })
}

fn open_block(name: &Str, bodies: &[&Body]) -> Entry {
    fn entry(name: &Str, schema: &BlockSchema) -> Entry {
        let attributes = schema.attributes.iter().map(|attribute| open_attribute(&attribute.name, false));
        let blocks = schema.blocks.iter().map(|nested| entry(&nested.name, &nested.block));
        let inside = Rc::new(Members::new(attributes.chain(blocks).collect(), BTreeMap::new()));
        let open = Entry { written_ty: None, inside, ..open_attribute(name, false) };
        changing(&open, |facts| facts.nesting_mode = Some(crate::schema::Nesting::List))
    }
    let mut schema = BlockSchema::default();
    // A body with too many names keeps its errors, since the rest of them have no place.
    let _ = bodies.iter().try_for_each(|body| add_written(&mut schema, body));
    entry(name, &schema)
}

/// With `paths` as all that forces replacement. Blocks that nobody writes or names are left as they are.
fn declared(members: &Members, paths: &[&[Str]], forces_all: bool, bodies: &[&Body]) -> Rc<Members> {
    let entries = members.iter().map(|entry| {
        let below: Vec<&[Str]> =
            paths.iter().filter_map(|path| path.strip_prefix(std::slice::from_ref(&entry.name))).collect();
        let is_set = entry.nesting_mode == Some(crate::schema::Nesting::Set);
        let forces = forces_all || below.iter().any(|rest| rest.is_empty() || is_set || !entry.is_block());
        let blocks = bodies.iter().flat_map(|body| &body.blocks).filter(|block| kind_of(block).text == entry.name);
        let inner: Vec<&Body> = blocks
            .filter_map(|block| Dynamic::of(block).map_or(Some(&block.body), |dynamic| dynamic.content))
            .collect();
        let mut entry = changing(entry, |facts| facts.forces_replacement = Replacement::Always(forces));
        if entry.is_block() && !(inner.is_empty() && below.is_empty()) {
            entry.inside = declared(&entry.inside, &below, forces, &inner);
        }
        entry
    });
    Rc::new(Members::new(entries.collect(), members.removed.clone()))
}
