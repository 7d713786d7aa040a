use crate::base::Str;
use crate::value::{Type, Value};

/// How closely a type follows its real provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    Exact,
    Catalogued,
    Inferred,
}

#[derive(Debug)]
pub struct Schema {
    pub block: BlockSchema,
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
}

#[derive(Clone, Debug)]
pub struct AttributeSchema {
    pub name: Str,
    pub ty: Type,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub forces_replacement: bool,
    pub default: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub block: BlockSchema,
    pub min_items: usize,
    pub max_items: Option<usize>,
}

impl BlockSchema {
    pub fn attribute(&self, name: &str) -> Option<&AttributeSchema> {
        self.attributes.iter().find(|attribute| *attribute.name == *name)
    }

    pub fn nested(&self, name: &str) -> Option<&NestedBlock> {
        self.blocks.iter().find(|block| *block.name == *name)
    }

    /// The type of the object that a block of this shape decodes to.
    pub fn ty(&self) -> Type {
        let attributes = self.attributes.iter().map(|attribute| (attribute.name.clone(), attribute.ty.clone()));
        Type::object(attributes.chain(self.blocks.iter().map(|nested| (nested.name.clone(), nested.ty()))).collect())
    }
}

impl NestedBlock {
    pub fn ty(&self) -> Type {
        let inner = self.block.ty();
        match self.nesting {
            Nesting::Single => inner,
            _ if inner.has_dynamic() => Type::Dynamic,
            Nesting::List => Type::list(inner),
            Nesting::Set => Type::set(inner),
            Nesting::Map => Type::map(inner),
        }
    }
}
