//! What names mean at one spot of a configuration.

use super::references::Offers;
use super::walk::Pass;
use super::{Evaluation, ModuleValues};
use crate::address::{Key, Subject, references};
use crate::base::{Diagnostic, Diagnostics, Phase, Span, Str};
use crate::config::{Constraint, Module, Repetition};
use crate::eval::{Evaluator, Scope};
use crate::expand::Each;
use crate::graph::Declaration;
use crate::syntax::Expr;
use crate::value::{Marks, Type, Value};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub evaluation: &'a Evaluation,
    pub module: &'a ModuleValues,
    pub each: Option<&'a Each>,
    /// What `self` is, in a postcondition or a provisioner.
    pub self_object: Option<&'a Value>,
    /// In a variable's validation: its name and its value, which the rest of the module may not know yet.
    pub validated: Option<(&'a Str, &'a Value)>,
}

impl Site<'_> {
    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self, self.evaluation.host())
    }

    /// Evaluates a part of the configuration. Its references are checked only in a pass that no validation precedes.
    pub(super) fn value(&self, expr: &Expr, offers: Offers, diagnostics: &mut Diagnostics) -> Value {
        if self.evaluation.pass.checks_references() && !self.check(&references(expr, &[]), offers, diagnostics) {
            return Value::dynamic();
        }
        self.evaluator().evaluate(expr, diagnostics)
    }

    fn module_call(&self, call: usize) -> Value {
        let values = &self.module.calls[call];
        let block = &self.module.module().calls[call];
        let build = || match (self.evaluation.pass, &values.instances) {
            (Pass::Validate, _) | (_, None) => unknown_call(&block.module, &block.repetition),
            (_, Some(instances)) => {
                known_call(&block.module, &block.repetition, &self.evaluation.modules()[instances.clone()])
            }
        };
        values.value.borrow_mut().get_or_insert_with(build).clone()
    }
}

/// A name that is not there gives an unknown: the reference was checked before, or its declaration failed.
impl Scope for Site<'_> {
    fn required_provider(&self, name: &str) -> Option<&str> {
        self.module.module().requirement(name).map(|required| &*required.kind)
    }

    fn lookup(&self, subject: &Subject, _: Span) -> Result<Value, Diagnostic> {
        let key = || self.each.and_then(|each| each.key.to_value());
        let found = match subject {
            Subject::Variable(name) => match self.validated {
                Some((own, value)) if own == name => Some(value.clone()),
                _ => self.module.variable(name).cloned(),
            },
            Subject::Local(name) => self.module.local(name).cloned(),
            Subject::Resource(resource) => self.module.resource(resource).cloned(),
            Subject::Module(name) => self.module.place().call_named(name).map(|call| self.module_call(call)),
            Subject::Count(_) => key().or_else(|| Some(Value::unknown(Type::Number))),
            Subject::Each(name) if **name == *"key" => key().or_else(|| Some(Value::unknown(Type::String))),
            Subject::Each(_) => self.each.and_then(|each| each.value.clone()),
            Subject::Path(name) => Some(match &**name {
                "module" => Value::string(&self.module.module().path),
                "cwd" => Value::string(&crate::functions::absolute(&self.evaluation.config().files, ".")),
                _ => Value::string("."),
            }),
            Subject::Terraform(name) if **name == *"applying" => {
                Some(Value::bool(self.evaluation.phase() == Phase::Apply).marked(Marks::EPHEMERAL))
            }
            Subject::Terraform(_) => Some(Value::string(&self.evaluation.config().workspace)),
            Subject::SelfObject => self.self_object.cloned(),
        };
        Ok(found.unwrap_or_else(Value::dynamic))
    }
}

pub(super) fn declared_type(constraint: Option<&Constraint>) -> Type {
    constraint.map_or(Type::Dynamic, |constraint| constraint.ty.without_optional())
}

fn instance_type(module: &Module) -> Type {
    Type::object(
        module.outputs.iter().map(|output| (output.name.clone(), declared_type(output.constraint.as_ref()))).collect(),
    )
}

/// A module instance's outputs. One that is not evaluated yet is not read either, and stands as an unknown.
fn outputs(module: &Module, instance: Option<&ModuleValues>) -> Value {
    let outputs = module.outputs.iter().enumerate().map(|(index, output)| {
        let value = instance.and_then(|instance| instance.value(Declaration::Output(index)).cloned());
        let value = value.unwrap_or_else(|| Value::unknown(declared_type(output.constraint.as_ref())));
        (output.name.clone(), value.marked(if output.deprecated.is_some() { Marks::DEPRECATED } else { Marks::NONE }))
    });
    Value::object(outputs.collect())
}

fn unknown_call(module: &Module, repetition: &Repetition) -> Value {
    let ty = instance_type(module);
    match repetition {
        Repetition::Single => outputs(module, None),
        _ if ty.has_dynamic() && module.outputs.iter().any(|output| output.constraint.is_some()) => Value::dynamic(),
        Repetition::Count(_) => Value::unknown(Type::list(ty)),
        Repetition::ForEach(_) => Value::unknown(Type::map(ty)),
    }
}

/// When every output has a type, the instances form a list or a map rather than a tuple or an object.
fn known_call(module: &Module, repetition: &Repetition, instances: &[ModuleValues]) -> Value {
    let element = Some(instance_type(module)).filter(|ty| !ty.has_dynamic());
    let keyed = instances.iter().map(|instance| (&instance.each.key, outputs(module, Some(instance))));
    gather(repetition, element, &mut { keyed })
}

/// The value of a whole block from those of its instances, which come in key order. Keys of the wrong kind are left out.
pub(super) fn gather(
    repetition: &Repetition,
    element: Option<Type>,
    instances: &mut dyn Iterator<Item = (&Key, Value)>,
) -> Value {
    let (mut items, mut entries) = (Vec::new(), Vec::new());
    for (key, value) in instances {
        match (repetition, key) {
            (Repetition::Single, Key::None) => return value,
            (Repetition::Count(_), Key::Index(index)) if *index < crate::base::limits::INSTANCES => {
                items.resize_with(*index, || Value::unknown(value.ty()));
                items.push(value);
            }
            (Repetition::ForEach(_), Key::Name(name)) => entries.push((name.clone(), value)),
            _ => {}
        }
    }
    match (repetition, element) {
        (Repetition::Single, _) => Value::dynamic(),
        (Repetition::Count(_), Some(element)) => Value::list(element, items),
        (Repetition::Count(_), None) => Value::tuple(items),
        (Repetition::ForEach(_), Some(element)) => Value::map(element, entries),
        (Repetition::ForEach(_), None) => Value::object(entries),
    }
}
