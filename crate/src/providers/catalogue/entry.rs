//! The catalogue's lines: `name words... [= default] [-> template]`, with what belongs to a line indented below it.

use std::iter::Peekable;

use crate::base::Str;
use crate::schema::{AttributeSchema, BlockSchema, NestedBlock, Nesting};
use crate::value::{Type, Value, json};

/// A type, an attribute, a block, or a field of an attribute's objects.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub name: &'static str,
    /// Each with what follows its `=`, if anything.
    pub words: Vec<(&'static str, &'static str)>,
    pub default: Option<Value>,
    /// How apply makes up its value.
    pub template: Option<&'static str>,
    /// Sorted by name.
    pub children: Vec<Entry>,
}

impl Entry {
    /// Reads the first line, and those indented further that follow it.
    pub fn parse(lines: &mut Peekable<std::str::Lines<'static>>) -> Entry {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let line = lines.next().unwrap_or("");
        let split =
            |text: &'static str, at| text.split_once(at).map_or((text, None), |(start, end)| (start, Some(end)));
        let (rest, template) = split(line, " -> ");
        let (rest, default) = split(rest, " = ");
        let mut words = rest.split_whitespace();
        let mut entry = Entry {
            name: words.next().unwrap_or(""),
            words: words.map(|word| word.split_once('=').unwrap_or((word, ""))).collect(),
            default: default.and_then(|default| json::decode(default).ok()),
            template,
            children: Vec::new(),
        };
        while lines.peek().is_some_and(|next| indent(next) > indent(line)) {
            let child = Entry::parse(lines);
            entry.children.insert(entry.children.partition_point(|known| known.name < child.name), child);
        }
        entry
    }

    /// Adds what `rules` say of this entry and of the children that it has. Where both speak, `rules` win.
    pub fn amend(&mut self, rules: &Entry) {
        self.words.splice(..0, rules.words.iter().copied());
        self.default = rules.default.clone().or(self.default.take());
        self.template = rules.template.or(self.template);
        for child in &mut self.children {
            rules.child(child.name).into_iter().for_each(|rules| child.amend(rules));
        }
    }

    pub fn child(&self, name: &str) -> Option<&Entry> {
        self.children.binary_search_by(|child| child.name.cmp(name)).ok().map(|at| &self.children[at])
    }

    pub fn has(&self, word: &str) -> bool {
        self.option(word).is_some()
    }

    pub fn option(&self, word: &str) -> Option<&'static str> {
        self.words.iter().find(|(known, _)| *known == word).map(|(_, value)| *value)
    }

    /// The parts of `word=a|b`.
    pub fn options(&self, word: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.option(word).into_iter().flat_map(|value| value.split('|'))
    }

    pub fn number(&self, word: &str) -> Option<usize> {
        self.option(word)?.parse().ok()
    }

    pub fn nesting(&self) -> Option<Nesting> {
        self.words.iter().find_map(|(word, _)| match *word {
            "blocks(single)" => Some(Nesting::Single),
            "blocks(list)" => Some(Nesting::List),
            "blocks(set)" => Some(Nesting::Set),
            "blocks(map)" => Some(Nesting::Map),
            _ => None,
        })
    }

    pub fn block_schema(&self) -> BlockSchema {
        let mut schema = BlockSchema::default();
        for child in &self.children {
            let (computed, forces_replacement) = (child.has("computed"), child.has("replaces"));
            match child.nesting() {
                Some(nesting) => schema.blocks.push(NestedBlock {
                    min_items: child.number("min").unwrap_or(0),
                    max_items: child.number("max"),
                    deprecated: child.has("deprecated"),
                    computed,
                    forces_replacement,
                    ..NestedBlock::new(child.name.into(), nesting, child.block_schema())
                }),
                None => schema.attributes.push(AttributeSchema {
                    name: child.name.into(),
                    ty: child.ty().unwrap_or(Type::Dynamic),
                    required: child.has("required"),
                    optional: child.has("optional"),
                    computed,
                    sensitive: child.has("sensitive"),
                    deprecated: child.has("deprecated"),
                    write_only: child.has("write-only"),
                    forces_replacement,
                    default: child.default.clone(),
                }),
            }
        }
        schema
    }

    pub fn ty(&self) -> Option<Type> {
        self.words.iter().find_map(|(word, _)| self.named_type(word))
    }

    fn named_type(&self, name: &str) -> Option<Type> {
        let field = |child: &Entry| Some((Str::from(child.name), child.ty()?));
        Some(match name.strip_suffix(')').and_then(|name| name.split_once('(')).unwrap_or((name, "")) {
            ("any", _) => Type::Dynamic,
            ("bool", _) => Type::Bool,
            ("number", _) => Type::Number,
            ("string", _) => Type::String,
            ("object", _) => Type::object(self.children.iter().filter_map(field).collect()),
            ("list", element) => Type::list(self.named_type(element)?),
            ("set", element) => Type::set(self.named_type(element)?),
            ("map", element) => Type::map(self.named_type(element)?),
            _ => return None,
        })
    }
}
