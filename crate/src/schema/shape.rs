use std::cell::OnceCell;
use std::rc::Rc;

use serde::Deserialize;

use crate::base::Str;
use crate::value::{Marks, PathStep, Type, Value};

/// How closely a type follows its real provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    Exact,
    Catalogued,
    Inferred,
}

#[derive(Debug)]
pub struct Schema {
    pub block: Rc<BlockSchema>,
    pub fidelity: Fidelity,
    /// As the state names it: `registry.terraform.io/hashicorp/random`.
    pub provider: Str,
    pub version: u32,
}

/// Both lists are sorted by name.
#[derive(Clone, Debug, Default)]
pub struct BlockSchema {
    pub attributes: Vec<AttributeSchema>,
    pub blocks: Vec<NestedBlock>,
    /// Some types repeat one block thousands of times, so this is worked out once, when the schema is first used.
    summary: OnceCell<Summary>,
    unknown: OnceCell<Value>,
}

#[derive(Clone, Debug)]
struct Summary {
    ty: Type,
    has_dynamic: bool,
    has_sensitive: bool,
}

#[derive(Clone, Debug)]
pub struct AttributeSchema {
    pub name: Str,
    pub ty: Type,
    /// The type that a written value must fit, if that lets fields be left out.
    pub constraint: Option<Type>,
    /// Its real type is not known.
    pub open: bool,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub deprecated: bool,
    /// Sent to the provider, and never kept in a plan or a state.
    pub write_only: bool,
    pub forces_replacement: bool,
    pub default: Option<Value>,
    /// The words that the provider lists for it, if any.
    pub allowed: Vec<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nesting {
    Single,
    List,
    Set,
    Map,
}

#[derive(Clone, Debug)]
pub struct NestedBlock {
    pub name: Str,
    pub nesting: Nesting,
    pub block: Rc<BlockSchema>,
    pub min_items: usize,
    pub max_items: Option<usize>,
    /// Left out, it is for the provider to fill in.
    pub computed: bool,
    pub deprecated: bool,
    /// Adding or removing such a block forces replacement.
    pub forces_replacement: bool,
}

impl AttributeSchema {
    /// An argument that may be left out, with nothing else to say about it.
    pub fn optional(name: Str, ty: Type) -> Self {
        AttributeSchema {
            name,
            ty,
            constraint: None,
            open: false,
            required: false,
            optional: true,
            computed: false,
            sensitive: false,
            deprecated: false,
            write_only: false,
            forces_replacement: false,
            default: None,
            allowed: Vec::new(),
        }
    }

    pub fn open(name: Str) -> Self {
        AttributeSchema { open: true, ..AttributeSchema::optional(name, Type::Dynamic) }
    }

    /// In Terraform's words: `string, required, forces replacement`.
    pub fn brief(&self) -> String {
        let words = [
            (self.required, "required"),
            (self.sensitive, "sensitive"),
            (self.write_only, "write-only"),
            (self.deprecated, "deprecated"),
            (self.forces_replacement, "forces replacement"),
        ];
        words.iter().filter(|(holds, _)| *holds).fold(self.ty.brief(), |all, (_, word)| format!("{all}, {word}"))
    }

    pub fn is_settable(&self) -> bool {
        self.required || self.optional
    }

    /// A list or set of objects may also be written as blocks, like a security group's `ingress`. This is their shape.
    pub fn as_blocks(&self) -> Option<BlockSchema> {
        let (Type::List(element) | Type::Set(element)) = &self.ty else { return None };
        let Type::Object(fields) = &**element else { return None };
        let attributes = fields.iter().map(|field| AttributeSchema::optional(field.name.clone(), field.ty.clone()));
        Some(BlockSchema::new(attributes.collect(), Vec::new()))
    }
}

impl BlockSchema {
    pub fn new(attributes: Vec<AttributeSchema>, blocks: Vec<NestedBlock>) -> Self {
        BlockSchema { attributes, blocks, summary: OnceCell::new(), unknown: OnceCell::new() }
    }

    fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| {
            let attributes = self.attributes.iter().map(|attribute| (attribute.name.clone(), attribute.ty.clone()));
            let blocks = self.blocks.iter().map(|nested| (nested.name.clone(), nested.ty()));
            let inner = || self.blocks.iter().map(|nested| nested.block.summary());
            Summary {
                ty: Type::object(attributes.chain(blocks).collect()),
                has_dynamic: self.attributes.iter().any(|attribute| attribute.ty.has_dynamic())
                    || inner().any(|inner| inner.has_dynamic),
                has_sensitive: self.attributes.iter().any(|attribute| attribute.sensitive)
                    || inner().any(|inner| inner.has_sensitive),
            }
        })
    }

    pub fn attribute(&self, name: &str) -> Option<&AttributeSchema> {
        self.attributes.binary_search_by(|attribute| (*attribute.name).cmp(name)).ok().map(|at| &self.attributes[at])
    }

    pub fn nested(&self, name: &str) -> Option<&NestedBlock> {
        self.blocks.binary_search_by(|nested| (*nested.name).cmp(name)).ok().map(|at| &self.blocks[at])
    }

    /// The type of the object that a block of this shape decodes to.
    pub fn ty(&self) -> Type {
        self.summary().ty.clone()
    }

    /// An object of which only the shape is known.
    pub fn unknown_object(&self) -> Value {
        let attributes =
            self.attributes.iter().map(|attribute| (attribute.name.clone(), Value::unknown(attribute.ty.clone())));
        let blocks = self.blocks.iter().map(|nested| (nested.name.clone(), Value::unknown(nested.ty())));
        self.unknown.get_or_init(|| Value::object(attributes.chain(blocks).collect())).clone()
    }

    /// What an empty block decodes to.
    pub fn blank(&self) -> Value {
        let attributes =
            self.attributes.iter().map(|attribute| (attribute.name.clone(), Value::null(attribute.ty.clone())));
        Value::object(
            attributes
                .chain(self.blocks.iter().map(|nested| (nested.name.clone(), nested.collect(Vec::new()))))
                .collect(),
        )
    }

    /// An object of this shape, with what the schema calls sensitive marked.
    pub fn mark_sensitive(&self, object: &Value) -> Value {
        if !self.summary().has_sensitive {
            return object.clone();
        }
        object.map_children(&mut |step, child| {
            let PathStep::Key(name) = step else { return child.clone() };
            match (self.attribute(&name), self.nested(&name)) {
                (Some(attribute), _) if attribute.sensitive => child.clone().marked(Marks::SENSITIVE),
                (_, Some(nested)) => nested.map_blocks(child, &mut |_, block| nested.block.mark_sensitive(block)),
                _ => child.clone(),
            }
        })
    }

    /// An object of this shape, with its deprecated attributes and blocks marked, so that using one warns.
    pub fn mark_deprecated(&self, object: Value) -> Value {
        let attributes =
            self.attributes.iter().filter(|attribute| attribute.deprecated).map(|attribute| &attribute.name);
        let names = attributes.chain(self.blocks.iter().filter(|nested| nested.deprecated).map(|nested| &nested.name));
        let names: Vec<&Str> = names.collect();
        if names.is_empty() {
            return object;
        }
        object.map_children(&mut |step, part| match step {
            PathStep::Key(name) if names.contains(&&name) => part.clone().marked(Marks::DEPRECATED),
            _ => part.clone(),
        })
    }
}

impl NestedBlock {
    /// Any number of blocks, with nothing else to say about them.
    pub fn new(name: Str, nesting: Nesting, block: Rc<BlockSchema>) -> Self {
        NestedBlock {
            name,
            nesting,
            block,
            min_items: 0,
            max_items: None,
            computed: false,
            deprecated: false,
            forces_replacement: false,
        }
    }

    /// The value of all these blocks, with each block's object changed. A single block has no step of its own.
    pub fn map_blocks(&self, value: &Value, change: &mut dyn FnMut(Option<PathStep>, &Value) -> Value) -> Value {
        match self.nesting {
            Nesting::Single if value.entries().is_some() => change(None, value),
            _ => value.map_children(&mut |step, block| change(Some(step), block)),
        }
    }

    /// The value of these blocks from each one's object. Only a map's blocks have labels.
    pub fn collect(&self, mut blocks: Vec<(Str, Value)>) -> Value {
        let element = self.block.ty();
        let objects = |blocks: Vec<(Str, Value)>| blocks.into_iter().map(|(_, object)| object).collect::<Vec<_>>();
        match self.nesting {
            Nesting::Single => blocks.drain(..).next().map_or_else(|| Value::null(element), |(_, object)| object),
            Nesting::Map if self.block.summary().has_dynamic => Value::object(blocks),
            Nesting::Map => Value::map(element, blocks),
            _ if self.block.summary().has_dynamic => Value::tuple(objects(blocks)),
            Nesting::List => Value::list(element, objects(blocks)),
            Nesting::Set => Value::set(element, objects(blocks)),
        }
    }

    pub fn ty(&self) -> Type {
        let inner = self.block.ty();
        match self.nesting {
            Nesting::Single => inner,
            _ if self.block.summary().has_dynamic => Type::Dynamic,
            Nesting::List => Type::list(inner),
            Nesting::Set => Type::set(inner),
            Nesting::Map => Type::map(inner),
        }
    }
}

impl Fidelity {
    pub fn name(self) -> &'static str {
        match self {
            Fidelity::Exact => "exact",
            Fidelity::Catalogued => "catalogued",
            Fidelity::Inferred => "inferred",
        }
    }
}
