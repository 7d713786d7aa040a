//! Work that one pass would otherwise repeat for every instance of a block.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::{Diagnostic, FileId, Span};
use crate::syntax::Expr;
use crate::value::{Data, Value};

/// Smaller inputs are quicker to work on again than to look up.
const LARGE: usize = 24;

/// One node of a tree. A span alone won't do: all the parts of a JSON string may share one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExprId(Span, usize);

impl ExprId {
    pub fn of<T>(node: &T, span: Span) -> ExprId {
        ExprId(span, std::ptr::from_ref(node).addr())
    }
}

#[derive(Default)]
pub struct Cache {
    /// At each place, the inputs of the last evaluation and then its result.
    results: RefCell<BTreeMap<ExprId, Vec<Value>>>,
    templates: RefCell<Vec<(FileId, Rc<Expr>)>>,
}

impl Cache {
    pub fn recall(&self, place: ExprId, inputs: &[Value]) -> Option<Value> {
        if !inputs.iter().any(is_large) {
            return None;
        }
        let results = self.results.borrow();
        let (result, known) = results.get(&place)?.split_last()?;
        (known.len() == inputs.len() && known.iter().zip(inputs).all(|(a, b)| is_same(a, b))).then(|| result.clone())
    }

    pub fn remember(&self, place: ExprId, inputs: &[Value], result: &Value) {
        if inputs.iter().any(is_large) {
            self.results.borrow_mut().insert(place, inputs.iter().chain([result]).cloned().collect());
        }
    }

    pub fn template(
        &self,
        file: FileId,
        parse: &dyn Fn() -> Result<Rc<Expr>, Diagnostic>,
    ) -> Result<Rc<Expr>, Diagnostic> {
        if let Some((_, template)) = self.templates.borrow().iter().find(|(known, _)| *known == file) {
            return Ok(template.clone());
        }
        let template = parse()?;
        self.templates.borrow_mut().push((file, template.clone()));
        Ok(template)
    }
}

pub fn is_large(value: &Value) -> bool {
    value.weight() >= LARGE
}

/// Never slow: large values count as the same only when they share their memory.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    let shared = match (a.data(), b.data()) {
        (Data::Number(a), Data::Number(b)) => a.bits() == b.bits() && a.has_minus() == b.has_minus() && a == b,
        _ if !is_large(a) => return a == b,
        (Data::List(a) | Data::Set(a) | Data::Tuple(a), Data::List(b) | Data::Set(b) | Data::Tuple(b)) => {
            Rc::ptr_eq(a, b)
        }
        (Data::Map(a) | Data::Object(a), Data::Map(b) | Data::Object(b)) => Rc::ptr_eq(a, b),
        (Data::String(a), Data::String(b)) => Rc::ptr_eq(a, b),
        _ => false,
    };
    shared && a.marks() == b.marks()
}
