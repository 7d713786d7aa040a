//! A type's JSON, read into a tree with the hand-kept rules laid over it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::facts::{Facts, Replacement};
use crate::base::Str;
use crate::schema::{AttributeSchema, BlockSchema, NestedBlock};
use crate::value::{AttributeType, Type, Value, convert, json};

/// An attribute, a nested block, or a field of an attribute's objects.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Str,
    /// None for a block. The fields of its objects may be optional.
    pub written_ty: Option<Type>,
    pub facts: Facts,
    pub inside: Rc<Members>,
}

/// What a block, or an attribute's object, holds.
#[derive(Clone, Debug, Default)]
pub struct Members {
    /// Sorted by name.
    entries: Vec<Entry>,
    /// The names that older versions had, each with the last major version that did.
    pub removed: BTreeMap<String, u32>,
    schema: OnceCell<Rc<BlockSchema>>,
}

impl Deref for Entry {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}

impl Entry {
    pub fn ty(&self) -> Option<Type> {
        self.written_ty.as_ref().map(Type::without_optional)
    }

    pub fn is_block(&self) -> bool {
        self.nesting_mode.is_some()
    }

    pub fn is_result(&self) -> bool {
        self.computed && !self.optional && !self.is_block()
    }
}

impl Members {
    pub fn new(mut entries: Vec<Entry>, removed: BTreeMap<String, u32>) -> Members {
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Members { entries, removed, schema: OnceCell::new() }
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.binary_search_by(|entry| (*entry.name).cmp(name)).ok().map(|at| &self.entries[at])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn schema(&self) -> &Rc<BlockSchema> {
        self.schema.get_or_init(|| {
            let attributes = self.iter().filter_map(attribute_schema).collect();
            Rc::new(BlockSchema::new(attributes, self.iter().filter_map(nested_block).collect()))
        })
    }
}

fn attribute_schema(entry: &Entry) -> Option<AttributeSchema> {
    let ty = entry.ty()?;
    Some(AttributeSchema {
        name: entry.name.clone(),
        constraint: entry.written_ty.clone().filter(|written| *written != ty),
        open: entry.open,
        required: entry.required,
        optional: entry.optional,
        computed: entry.computed,
        sensitive: entry.sensitive,
        deprecated: entry.deprecated,
        write_only: entry.write_only,
        forces_replacement: entry.forces_replacement == Replacement::Always(true),
        default: entry.default.as_ref().and_then(|default| convert(&value_of(default), &ty).ok()),
        allowed: entry.values.iter().map(|word| word.as_str().into()).collect(),
        ty,
    })
}

fn nested_block(entry: &Entry) -> Option<NestedBlock> {
    Some(NestedBlock {
        name: entry.name.clone(),
        nesting: entry.nesting_mode?,
        block: entry.inside.schema().clone(),
        min_items: entry.min_items,
        max_items: entry.max_items,
        computed: entry.computed,
        deprecated: entry.deprecated,
        forces_replacement: entry.forces_replacement == Replacement::Always(true),
    })
}

fn value_of(json: &Json) -> Value {
    json::decode(&json.to_string()).unwrap_or_else(|_| Value::null(Type::Dynamic))
}

/// Reads the blocks of one type.
pub struct Reader<'a> {
    /// The blocks that the type names by their index.
    shared: &'a [Json],
    read: BTreeMap<u64, Rc<Members>>,
    /// Facts by dotted path. A later map wins.
    rules: Vec<&'a Map<String, Json>>,
}

impl<'a> Reader<'a> {
    pub fn new(shared: &'a [Json], rules: Vec<&'a Map<String, Json>>) -> Self {
        Reader { shared, read: BTreeMap::new(), rules }
    }

    /// `prefix` is the block's dotted path with a final dot, or nothing at the top.
    pub fn block(&mut self, block: &Json, prefix: &str) -> serde_json::Result<Rc<Members>> {
        if let Some(index) = block.as_u64() {
            return self.shared_block(index, prefix);
        }
        let members = ["attributes", "block_types"].into_iter().filter_map(|kind| block[kind].as_object()).flatten();
        let entries = members.map(|(name, member)| self.entry(name, member, type_of(&member["type"]), prefix));
        let entries = entries.collect::<Result<_, _>>()?;
        Ok(Rc::new(Members::new(entries, Option::deserialize(&block["removed"])?.unwrap_or_default())))
    }

    fn shared_block(&mut self, index: u64, prefix: &str) -> serde_json::Result<Rc<Members>> {
        let block = self.shared.get(index as usize).unwrap_or(&Json::Null);
        if self.rules.iter().flat_map(|rules| rules.keys()).any(|path| path.starts_with(prefix)) {
            return self.block(block, prefix);
        }
        if !self.read.contains_key(&index) {
            let members = self.block(block, prefix)?;
            self.read.insert(index, members);
        }
        Ok(self.read[&index].clone())
    }

    fn entry(&mut self, name: &str, member: &Json, ty: Option<Type>, prefix: &str) -> serde_json::Result<Entry> {
        let path = format!("{prefix}{name}");
        let facts = self.facts(member, &path)?;
        let inside = match &ty {
            Some(ty) => self.fields(ty, &format!("{path}."))?,
            None => self.block(&member["block"], &format!("{path}."))?,
        };
        Ok(Entry { name: name.into(), written_ty: ty, facts, inside })
    }

    fn facts(&self, member: &Json, path: &str) -> serde_json::Result<Facts> {
        let mut rules = self.rules.iter().filter_map(|rules| rules.get(path)?.as_object()).flatten().peekable();
        if rules.peek().is_none() {
            return Facts::deserialize(member);
        }
        let all = member.as_object().into_iter().flatten().chain(rules);
        Facts::deserialize(Json::Object(all.map(|(key, value)| (key.clone(), value.clone())).collect()))
    }

    fn fields(&mut self, ty: &Type, prefix: &str) -> serde_json::Result<Rc<Members>> {
        let Type::Object(fields) = ty.element().unwrap_or(ty) else { return Ok(Rc::default()) };
        let no_facts = Json::Object(Map::new());
        let entries = fields.iter().map(|field| self.entry(&field.name, &no_facts, Some(field.ty.clone()), prefix));
        Ok(Rc::new(Members::new(entries.collect::<Result<_, _>>()?, BTreeMap::new())))
    }
}

/// A type as Terraform writes one in JSON.
fn type_of(json: &Json) -> Option<Type> {
    Some(match json.as_str().or(json[0].as_str())? {
        "string" => Type::String,
        "number" => Type::Number,
        "bool" => Type::Bool,
        "list" => Type::list(type_of(&json[1])?),
        "set" => Type::set(type_of(&json[1])?),
        "map" => Type::map(type_of(&json[1])?),
        "object" => {
            let is_optional = |name: &str| json[2].as_array().is_some_and(|names| names.iter().any(|one| one == name));
            let field = |(name, ty): (&String, &Json)| {
                Some(AttributeType { name: name.as_str().into(), ty: type_of(ty)?, optional: is_optional(name) })
            };
            let mut fields: Vec<AttributeType> = json[1].as_object()?.iter().map(field).collect::<Option<_>>()?;
            fields.sort_by(|a, b| a.name.cmp(&b.name));
            Type::Object(fields.into())
        }
        _ => Type::Dynamic,
    })
}
