//! Which objects `import` blocks ask for.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::references::Offers;
use super::walk::Pass;
use super::{Evaluation, Site};
use crate::address::{Endpoint, InstanceAddress, Key, Subject, references};
use crate::base::{Code, Diagnostic, Diagnostics, Span, Str};
use crate::config::{Import, ImportId, Repetition, ResourceBlock};
use crate::eval::{Cause, Evaluator, Scope};
use crate::graph::NodeId;
use crate::msg;
use crate::providers::ResourceType;
use crate::schema::Fidelity;
use crate::syntax::Expr;
use crate::value::{Type, Value, convert};

const NO_TARGET: &str = "Configuration for import target does not exist";

pub(super) fn undeclared(address: &InstanceAddress) -> Diagnostic {
    Diagnostic::error(NO_TARGET, msg!("The configuration declares no instance `{address}`.", address))
}

/// The root module, with the `each` of an `import` block. Unlike a resource's, its key may be of any type.
struct Turn<'a> {
    site: Site<'a>,
    each: Option<[Value; 2]>,
    /// While validating, Terraform gives the keys in `to` nothing but `each`.
    has_only_each: bool,
}

impl Scope for Turn<'_> {
    fn lookup(&self, subject: &Subject, span: Span) -> Result<Value, Diagnostic> {
        match (subject, &self.each) {
            (Subject::Each(name), Some([key, value])) => Ok(if **name == *"key" { key } else { value }.clone()),
            _ if self.has_only_each => {
                let detail =
                    msg!("A key in `to` can be computed only from `each`. Put the rest into the block's `for_each`.");
                Err(Diagnostic::error(Code::UnknownVariable, detail).at(span))
            }
            _ => self.site.lookup(subject, span),
        }
    }

    fn required_provider(&self, name: &str) -> Option<&str> {
        self.site.required_provider(name)
    }
}

/// The id of the object that is to be imported into each instance.
pub(super) type Requests = BTreeMap<InstanceAddress, Str>;

pub(super) fn into_block(evaluation: &Evaluation, node: NodeId, diagnostics: &mut Diagnostics) -> Requests {
    let graph = evaluation.graph();
    let imports = graph.imports_into(node);
    imports.flat_map(|import| requested(evaluation, import, graph.resource(node), diagnostics)).collect()
}

/// The imports that name no block.
pub(super) fn without_block(evaluation: &Evaluation, may_generate: bool, diagnostics: &mut Diagnostics) -> Requests {
    let (imports, mut found) = (&evaluation.config().root.imports, Requests::new());
    for import in imports.iter().filter(|import| evaluation.graph().declaration_of(&import.target.block).is_none()) {
        let is_plain = import.target.module().is_root() && import.target.key == Key::None;
        if import.for_each.is_none() && !(may_generate && is_plain) {
            let detail = msg!(
                "No `resource` block declares `{address}`. Write one, or have it written by `terraform plan -generate-config-out=generated.tf`.",
                address = import.target.block.declaration()
            );
            diagnostics.push(Diagnostic::error(NO_TARGET, detail).at(import.to.span));
        } else {
            found.extend(requested(evaluation, import, None, diagnostics));
        }
    }
    found
}

fn requested(
    evaluation: &Evaluation,
    import: &Import,
    block: Option<&ResourceBlock>,
    diagnostics: &mut Diagnostics,
) -> Requests {
    let (site, is_validating) = (evaluation.scope(evaluation.root(), None), evaluation.pass == Pass::Validate);
    let mut found = Requests::new();
    if is_validating && !check(site, import, block, diagnostics) {
        return found;
    }
    // Of the types that are simulated exactly, none can be found by an identity.
    let is_exact = |kind: Rc<dyn ResourceType>| kind.schema().fidelity == Fidelity::Exact;
    if !is_validating
        && matches!(import.id, ImportId::Identity(_))
        && evaluation.providers().resource_type(import.target.resource()).is_some_and(is_exact)
    {
        let title = format!("import of {} didn't return an identity", import.target);
        diagnostics.push(Diagnostic::error(&title, msg!("This type is imported by `id`, not by `identity`.")));
        return found;
    }
    let errors = diagnostics.errors();
    for each in turns(site, import, is_validating, diagnostics) {
        let mut turn = Turn { site, each, has_only_each: is_validating };
        let address = address(&turn, import, block, diagnostics);
        turn.has_only_each = false;
        found.extend(address.zip(id(&turn, import, is_validating, diagnostics)));
        if diagnostics.errors() > errors {
            break;
        }
    }
    found
}

/// Says whether the block is sound, as far as that shows without values.
fn check(site: Site, import: &Import, block: Option<&ResourceBlock>, diagnostics: &mut Diagnostics) -> bool {
    let errors = diagnostics.errors();
    if let Some(((name, span), block)) =
        import.provider.as_ref().zip(block).filter(|((name, _), block)| *name != block.provider)
    {
        let detail = msg!(
            "An import uses the provider of its resource, `{provider}`, and not `{name}`. Remove this line.",
            provider = block.provider,
            name
        );
        diagnostics.push(Diagnostic::error("Invalid import provider argument", detail).at(*span));
    }
    if let (None, Err(computed)) = (&import.for_each, Endpoint::parse(&import.to)) {
        let detail = msg!("A key in `to` can be computed only from `each`. Put the rest into the block's `for_each`.");
        diagnostics.push(Diagnostic::error("Invalid address", detail));
        diagnostics.push(computed);
        return false;
    }
    let offers = if import.for_each.is_some() { Offers::EACH } else { Offers::NOTHING };
    site.check(&import.expressions().flat_map(|expr| references(expr, &[])).collect::<Vec<_>>(), offers, diagnostics);
    diagnostics.errors() == errors
}

/// The key and the value of each turn; one turn with neither if there is no `for_each`.
fn turns(site: Site, import: &Import, may_be_unknown: bool, diagnostics: &mut Diagnostics) -> Vec<Option<[Value; 2]>> {
    let Some(expr) = &import.for_each else { return vec![None] };
    let all = site.evaluator().evaluate(expr, diagnostics);
    let is_set = matches!(all.ty(), Type::Set(_));
    let (cause, detail) = if !all.is_known() || (is_set && !all.is_wholly_known()) {
        if may_be_unknown {
            return Vec::new();
        }
        (
            Cause::Unknown,
            msg!(
                "Objects are imported while planning, so this can't depend on a value that is only known after apply."
            ),
        )
    } else if all.size().is_none() && !all.is_null() {
        (Cause::Other, msg!("The `for_each` of an `import` block takes a map, a set or a list."))
    } else {
        let turn = |(step, value): (crate::value::PathStep, &Value)| {
            Some(
                [if is_set { value.clone() } else { step.to_value() }, value.clone()]
                    .map(|part| part.marked(all.marks())),
            )
        };
        return all.children().map(turn).collect();
    };
    let values = site.evaluator().annotations_for(expr, cause);
    diagnostics.push(Diagnostic::error(Code::InvalidForEach, detail).at(expr.span).with_values(values));
    Vec::new()
}

fn evaluate(turn: &Turn, expr: &Expr, diagnostics: &mut Diagnostics) -> Option<Value> {
    let errors = diagnostics.errors();
    let value = Evaluator::new(turn, turn.site.evaluation.host()).evaluate(expr, diagnostics);
    (diagnostics.errors() == errors).then_some(value)
}

fn address(
    turn: &Turn,
    import: &Import,
    block: Option<&ResourceBlock>,
    diagnostics: &mut Diagnostics,
) -> Option<InstanceAddress> {
    let (mut is_known, errors) = (true, diagnostics.errors());
    let endpoint = Endpoint::with_keys(&import.to, &mut |expr| {
        let key = evaluate(turn, expr, diagnostics).unwrap_or_else(Value::dynamic);
        let is_validating = turn.has_only_each || diagnostics.errors() > errors;
        is_known &= key.is_known();
        match key {
            key if key.marks().is_empty() && key.is_known() => Ok(key),
            key if key.marks().is_empty() && is_validating => Ok(Value::number(0_usize)),
            _ => Err(Diagnostic::error(
                "Invalid index expression",
                msg!("A key in `to` must be known while planning, and can't be sensitive."),
            )
            .at(expr.span)),
        }
    });
    let address = diagnostics.ok(endpoint)?.instance().filter(|_| is_known)?;
    let detail = match (block.map(|block| &block.repetition), &address.key) {
        (None | Some(Repetition::Single), Key::None)
        | (Some(Repetition::Count(_)), Key::Index(_))
        | (Some(Repetition::ForEach(_)), Key::Name(_)) => return Some(address),
        (None, _) => msg!("The configuration declares no instance `{address}`.", address),
        _ => msg!(
            "`to` names one instance: with an index if its block has `count`, with a quoted key if it has `for_each`, and else with neither."
        ),
    };
    diagnostics.ok(Err(Diagnostic::error("Invalid import 'to' expression", detail).at(import.to.span)))
}

fn id(turn: &Turn, import: &Import, may_be_unknown: bool, diagnostics: &mut Diagnostics) -> Option<Str> {
    let (ImportId::Text(expr) | ImportId::Identity(expr)) = &import.id;
    let mut value = evaluate(turn, expr, diagnostics)?;
    if let ImportId::Identity(_) = import.id {
        // The made-up cloud needs no more than something to call the object by.
        let named = ["id", "arn", "bucket", "name"].into_iter().find_map(|name| value.get(name));
        value = named.or(value.entries().and_then(<[_]>::last).map(|(_, part)| part)).cloned().unwrap_or(value);
    }
    let refusal = |title: &str| {
        let detail = msg!("An import's id is text that is known while planning, and is neither null nor empty.");
        Diagnostic::error(title, detail).at(expr.span)
    };
    let text = diagnostics.ok(convert(&value, &Type::String).map_err(|_| refusal("Incorrect value type")))?;
    if may_be_unknown && !text.is_known() {
        return None;
    }
    diagnostics.ok(text
        .as_str()
        .filter(|id| !id.is_empty())
        .cloned()
        .ok_or_else(|| refusal("Invalid import id argument")))
}
