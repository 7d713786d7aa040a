//! Whether a reference can mean anything, judged from declarations alone. So a branch that is not taken, or a `try`,
//! hides none of these errors.

use super::Site;
use crate::address::{Key, Reference, Resource, Subject};
use crate::base::{Code, Diagnostic, Diagnostics, Message, Span, closest};
use crate::config::{Repetition, ResourceBlock};
use crate::eval::static_step;
use crate::graph::named_output;
use crate::msg;
use crate::schema::{BlockSchema, Nesting};
use crate::syntax::{Expr, Step, StepKind};
use crate::value::Value;

/// Which of `count`, `each` and `self` exist at a spot.
#[derive(Clone, Copy, Default)]
pub(super) struct Offers<'a> {
    count: bool,
    each: bool,
    pub self_block: Option<&'a ResourceBlock>,
}

impl Offers<'_> {
    pub const NOTHING: Offers<'static> = Offers { count: false, each: false, self_block: None };
    pub const EACH: Offers<'static> = Offers { each: true, ..Offers::NOTHING };

    pub fn inside(repetition: &Repetition) -> Offers<'static> {
        Offers {
            count: matches!(repetition, Repetition::Count(_)),
            each: matches!(repetition, Repetition::ForEach(_)),
            self_block: None,
        }
    }
}

impl Site<'_> {
    /// A stand-in instance has no key to tell by, so it offers both.
    pub(super) fn offers(&self) -> Offers<'static> {
        let key = self.each.map(|each| &each.key);
        Offers {
            count: matches!(key, Some(Key::Index(_) | Key::None)),
            each: matches!(key, Some(Key::Name(_) | Key::None)),
            self_block: None,
        }
    }

    /// Reports the bad references, and says whether there was none.
    pub(super) fn check(
        &self,
        references: &[Result<Reference, Diagnostic>],
        offers: Offers,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        // Terraform finds these only when it looks up the values, which it skips after a bad reference to a block.
        let mut later = Diagnostics::default();
        let (before, mut has_bad_block) = (diagnostics.errors(), false);
        for reference in references {
            match reference {
                Ok(reference) if reference.subject.is_block() => {
                    let errors = diagnostics.errors();
                    let checked = self.check_one(reference, offers, diagnostics);
                    diagnostics.ok(checked);
                    has_bad_block |= diagnostics.errors() > errors;
                }
                Ok(reference) => drop(later.ok(self.check_one(reference, offers, diagnostics))),
                Err(malformed) => {
                    diagnostics.push(malformed.clone());
                    if let Some(title) = malformed.echo {
                        let detail = msg!("This follows from the \"Invalid reference\" error. Mend that one.");
                        later.push(Diagnostic::error(title, detail));
                    }
                }
            }
        }
        if !has_bad_block {
            diagnostics.append(later);
        }
        diagnostics.errors() == before
    }

    pub(super) fn check_depends_on(&self, entries: &[Expr], diagnostics: &mut Diagnostics) {
        let errors = diagnostics.errors();
        for entry in entries {
            let found = crate::address::references(entry, &[]);
            let Some(reference) = found.first().and_then(|first| diagnostics.ok(first.clone())) else { continue };
            let allowed = match (&reference.subject, reference.rest.first().map(|step| &step.kind)) {
                (Subject::Module(_), _) => named_output(&reference).map_or(1, |(_, steps)| steps),
                (Subject::Resource(_), Some(StepKind::Index(_))) => 1,
                (Subject::SelfObject, None) => continue,
                _ => 0,
            };
            match reference.rest.get(allowed) {
                Some(extra) => {
                    let detail = msg!(
                        "`depends_on` names whole blocks, not their attributes. Write `{subject}`.",
                        subject = reference.subject
                    );
                    diagnostics.push(Diagnostic::error("Invalid depends_on reference", detail).at(extra.span));
                }
                None if diagnostics.errors() > errors => {}
                None => drop(self.check(&found, Offers::NOTHING, diagnostics)),
            }
        }
    }

    fn check_one(
        &self,
        reference: &Reference,
        offers: Offers,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let (place, module) = (self.module.place(), self.module.module());
        let span = reference.subject_span;
        let error = |title: &str, detail: Message| Diagnostic::error(title, detail).at(span);
        Err(match &reference.subject {
            Subject::Variable(name) if place.variable(name).is_none() => {
                let detail = msg!(
                    "This module declares no variable `{name}`. A value in a tfvars file or in the caller is not enough: add `variable \"{name}\" {}`.",
                    name
                );
                let error = Diagnostic::error(Code::UndeclaredVariable, detail).at(span);
                self.hinting(error, reference, name, module.variables.iter().map(|variable| &*variable.name))
            }
            Subject::Local(name) if place.local(name).is_none() => {
                let detail = msg!("No `locals` block of this module sets `{name}`.", name);
                let error = error("Reference to undeclared local value", detail);
                self.hinting(error, reference, name, module.locals.iter().map(|local| &*local.name.text))
            }
            Subject::Module(name) if place.call_named(name).is_none() => {
                let detail = msg!("This module has no `module \"{name}\"` block.", name);
                let error = error("Reference to undeclared module", detail);
                self.hinting(error, reference, name, module.calls.iter().map(|call| &*call.name))
            }
            Subject::Resource(resource) => match place.resource(resource) {
                Some(index) => return self.check_resource(&module.resources[index], reference, diagnostics),
                None => self.undeclared_resource(resource, span),
            },
            Subject::Count(name) if **name != *"index" => {
                error("Invalid \"count\" attribute", msg!("`count` has one attribute. Write `count.index`."))
                    .with_replacement(span, "count.index")
            }
            Subject::Count(_) if !offers.count => error(
                "Reference to \"count\" in non-counted context",
                match offers.each {
                    true => msg!(
                        "This block uses `for_each`, so it has no `count.index`. Write `each.key` or `each.value`."
                    ),
                    false => msg!("`count.index` exists only in the other arguments of a block that sets `count`."),
                },
            ),
            Subject::Each(name) if !matches!(&**name, "key" | "value") => error(
                "Invalid \"each\" attribute",
                msg!(
                    "`each` has only `each.key` and `each.value`. For an attribute of the element, write `each.value.{name}`.",
                    name
                ),
            ),
            Subject::Each(name) if !offers.each => {
                let title = if **name == *"key" {
                    "Reference to \"each\" in context without for_each"
                } else {
                    "each.value cannot be used in this context"
                };
                error(
                    title,
                    match offers.count {
                        true => msg!(
                            "This block uses `count`, so it has no `each`. Write `count.index`, or change `count` to `for_each`."
                        ),
                        false => msg!(
                            "`each` exists only in the other arguments of a block that sets `for_each`. In a `dynamic` block, the element goes by the block's own name."
                        ),
                    },
                )
            }
            Subject::Path(name) if !matches!(&**name, "module" | "root" | "cwd") => {
                error("Invalid \"path\" attribute", msg!("`path` has only `path.module`, `path.root` and `path.cwd`."))
            }
            Subject::Terraform(name) if !matches!(&**name, "workspace" | "applying") => error(
                "Invalid \"terraform\" attribute",
                msg!("`terraform` has only `terraform.workspace` and `terraform.applying`."),
            ),
            Subject::SelfObject => match offers.self_block {
                Some(block) => return self.check_attributes(block, reference.rest),
                None => error(
                    "Invalid \"self\" reference",
                    msg!(
                        "`self` is the finished object, so it exists only in a `postcondition`, a `provisioner` or a `connection`. To use a value twice, put it in a local."
                    ),
                ),
            },
            _ => return Ok(()),
        })
    }

    /// Suggests the same name under another prefix, or else a close one.
    fn hinting<'n>(
        &self,
        error: Diagnostic,
        reference: &Reference,
        name: &str,
        names: impl Iterator<Item = &'n str>,
    ) -> Diagnostic {
        let (place, span) = (self.module.place(), reference.subject_span);
        let namesake = [("var", place.variable(name)), ("local", place.local(name))]
            .into_iter()
            .find(|(_, found)| found.is_some());
        match namesake {
            Some((prefix, _)) => meaning(error, span, &format!("{prefix}.{name}")),
            None => error.suggesting(name, Span { start: span.end - name.len() as u32, ..span }, names),
        }
    }

    fn undeclared_resource(&self, resource: &Resource, span: Span) -> Diagnostic {
        let keyword = resource.mode.keyword();
        let detail = msg!(
            "This module has no `{keyword} \"{kind}\" \"{name}\"` block.",
            keyword,
            kind = resource.kind,
            name = resource.name
        );
        let error = Diagnostic::error("Reference to undeclared resource", detail).at(span);
        let module = self.module.module();
        let twin = module
            .resources
            .iter()
            .map(|block| &block.address)
            .find(|other| other.kind == resource.kind && other.name == resource.name);
        let resources = module.resources.iter().map(|block| block.address.to_string());
        let variables = module.variables.iter().map(|variable| format!("var.{}", variable.name));
        let locals = module.locals.iter().map(|local| format!("local.{}", local.name.text));
        let known: Vec<String> = resources.chain(variables).chain(locals).collect();
        let close = || {
            closest(&resource.to_string().replace("variable.", "vars."), known.iter().map(String::as_str))
                .map(String::from)
        };
        match twin.map(Resource::to_string).or_else(close) {
            Some(meant) => meaning(error, span, &meant),
            None => error,
        }
    }

    fn check_resource(
        &self,
        block: &ResourceBlock,
        reference: &Reference,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let address = &block.address;
        let mut rest = reference.rest;
        match (rest.first().map(|step| &step.kind), &block.repetition) {
            (Some(StepKind::Index(_)), Repetition::Single) => {
                let detail = msg!(
                    "`{address}` has neither `count` nor `for_each`, so it is one object. Leave out the brackets.",
                    address
                );
                let error = Diagnostic::error("Unexpected resource instance key", detail).at(reference.span);
                diagnostics.push(error.with_replacement(rest[0].span, ""));
                rest = &rest[1..];
            }
            (Some(StepKind::Index(_)), _) => rest = &rest[1..],
            (Some(StepKind::Attribute(name)), Repetition::Count(_) | Repetition::ForEach(_)) => {
                let detail = match block.repetition {
                    Repetition::Count(_) => msg!(
                        "`{address}` has `count`, so it is a list of objects. Write `{address}[0].{name}` for one, `{address}[*].{name}` for all, or `one({address}[*].{name})` if there may be none.",
                        address,
                        name
                    ),
                    _ => msg!(
                        "`{address}` has `for_each`, so it is a map of objects. Write `{address}[\"KEY\"].{name}` for one, or `values({address})[*].{name}` for all.",
                        address,
                        name
                    ),
                };
                diagnostics.push(Diagnostic::error(Code::MissingInstanceKey, detail).at(reference.span));
            }
            _ => {}
        }
        if let Some(check) = block.check.as_ref().filter(|check| !self.is_in_check(check, reference.span)) {
            let detail = msg!(
                "`{address}` is declared inside `check \"{check}\"`, and only that block can read it. Move it to the top level.",
                address,
                check
            );
            return Err(Diagnostic::error("Reference to scoped resource", detail).at(reference.span));
        }
        if let Some(StepKind::Attribute(name)) = rest.first().map(|step| &step.kind)
            && **name == *"count"
        {
            let detail = msg!("`count` can't be read back from a resource. Write `length({address})`.", address);
            return Err(Diagnostic::error("Invalid resource count attribute", detail).at(reference.span));
        }
        self.check_attributes(block, rest)
    }

    fn is_in_check(&self, name: &str, span: Span) -> bool {
        let checks = self.module.module().checks.iter().filter(|check| *check.name == *name);
        checks
            .flat_map(|check| &check.assertions)
            .any(|rule| rule.condition.span.contains(span) || rule.error_message.span.contains(span))
    }

    fn check_attributes(&self, block: &ResourceBlock, steps: &[Step]) -> Result<(), Diagnostic> {
        match self.evaluation.providers().resource_type(&block.address) {
            Some(kind) => check_steps(&kind.schema().block, steps),
            None => Ok(()),
        }
    }
}

fn meaning(error: Diagnostic, span: Span, name: &str) -> Diagnostic {
    error.adding(msg!("Did you mean `{name}`?", name)).with_replacement(span, name)
}

pub(super) fn check_steps(schema: &BlockSchema, steps: &[Step]) -> Result<(), Diagnostic> {
    let Some((first, rest)) = steps.split_first() else { return Ok(()) };
    let StepKind::Attribute(name) = &first.kind else {
        let detail = msg!("This is one object. Read its attributes with a dot and a name, not with brackets.");
        return Err(Diagnostic::error("Invalid index operation", detail).at(first.span));
    };
    if let Some(attribute) = schema.attribute(name) {
        return rest
            .iter()
            .try_fold(Value::unknown(attribute.ty.clone()), |value, step| static_step(&value, step))
            .map(drop);
    }
    let Some(nested) = schema.nested(name) else {
        return Err(unsupported_attribute(schema, name, first.span));
    };
    match (nested.nesting, rest.split_first()) {
        (_, None) => Ok(()),
        (Nesting::Single, _) => check_steps(&nested.block, rest),
        (Nesting::Set, Some((next, _))) => {
            let detail = msg!(
                "`{name}` blocks form a set, which has no positions. Loop over it with `for`, or write `one(...)` if there is only one.",
                name
            );
            Err(Diagnostic::error("Cannot index a set value", detail).at(next.span))
        }
        (Nesting::List, Some((Step { kind: StepKind::Attribute(inner), span }, _))) => {
            let detail = msg!(
                "`{name}` blocks form a list, even when there is only one. Write `{name}[0].{inner}`.",
                name,
                inner
            );
            Err(Diagnostic::error("Invalid operation", detail).at(*span))
        }
        (_, Some((_, after))) => check_steps(&nested.block, after),
    }
}

/// `span` ends with `name`.
fn unsupported_attribute(schema: &BlockSchema, name: &str, span: Span) -> Diagnostic {
    let attributes = schema.attributes.iter().map(|attribute| &*attribute.name);
    let names = attributes.chain(schema.blocks.iter().map(|nested| &*nested.name));
    let error =
        Diagnostic::error(Code::UnsupportedAttribute, msg!("This type of resource has no attribute `{name}`.", name))
            .at(span);
    error.suggesting(name, Span { start: span.end.saturating_sub(name.len() as u32), ..span }, names)
}
