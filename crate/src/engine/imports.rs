//! Which objects `import` blocks and the `import` command ask for.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::references::Offers;
use super::resource::context;
use super::walk::{Pass, Walk};
use super::{Evaluation, Outcome, PlanOptions, Site, World, targets};
use crate::address::{Endpoint, InstanceAddress, Key, Subject, references};
use crate::base::{Code, Diagnostic, Diagnostics, Span, Str};
use crate::config::{Config, Import, ImportId, Repetition, ResourceBlock, RootValues};
use crate::eval::{Cause, Evaluator, Scope};
use crate::graph::NodeId;
use crate::msg;
use crate::plan::{Action, Change, Importing, Plan};
use crate::providers::try_known_type;
use crate::state::{Object, ProviderAddress, State};
use crate::syntax::Expr;
use crate::value::{Type, Value, convert};

const NO_TARGET: &str = "Configuration for import target does not exist";

/// `terraform import`. The outcome's plan has the object in its prior state, and changes only outputs.
pub fn import(
    config: &Config,
    values: &RootValues,
    state: &State,
    address: &InstanceAddress,
    id: Str,
    world: World,
) -> Outcome {
    let options = PlanOptions::default();
    let mut walk = Walk::new(Pass::Refresh, values, &options, state.clone(), &config.files);
    let mut evaluation = Evaluation::new(config, state, Pass::Refresh, world, &mut walk.diagnostics);
    walk.imports.insert(address.clone(), id);
    walk.walk(&mut evaluation);
    if !walk.diagnostics.has_errors() && !walk.state.objects.contains_key(address) {
        walk.diagnostics.push(undeclared(address));
    }
    let plan = Plan { prior: walk.state, outputs: walk.outputs, ..Plan::default() };
    Outcome { plan: Some(plan).filter(|_| !walk.diagnostics.has_errors()), diagnostics: walk.diagnostics, evaluation }
}

fn undeclared(address: &InstanceAddress) -> Diagnostic {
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

impl Walk<'_> {
    /// Notes what is to be imported into a block, before its instances are planned.
    pub(super) fn expand_imports(&mut self, evaluation: &Evaluation, node: NodeId) {
        if matches!(self.pass, Pass::Validate | Pass::Plan) && !self.options.is_for_refresh {
            for import in evaluation.graph().imports_into(node) {
                let mut found = self.requested(evaluation, import, evaluation.graph().resource(node));
                self.imports.append(&mut found);
            }
        }
    }

    fn requested(
        &mut self,
        evaluation: &Evaluation,
        import: &Import,
        block: Option<&ResourceBlock>,
    ) -> BTreeMap<InstanceAddress, Str> {
        let (site, is_validating) = (evaluation.scope(evaluation.root(), None), self.pass == Pass::Validate);
        let mut found = BTreeMap::new();
        if is_validating && !check(site, import, block, &mut self.diagnostics) {
            return found;
        }
        let errors = self.diagnostics.errors();
        for each in turns(site, import, is_validating, &mut self.diagnostics) {
            let mut turn = Turn { site, each, has_only_each: is_validating };
            let address = address(&turn, import, block, &mut self.diagnostics);
            turn.has_only_each = false;
            found.extend(address.zip(id(&turn, import, is_validating, &mut self.diagnostics)));
            if self.diagnostics.errors() > errors {
                break;
            }
        }
        found
    }

    /// The imports that name no block, and those whose instance the walk did not come across.
    pub(super) fn leftover_imports(&mut self, evaluation: &Evaluation, may_generate: bool) {
        let blockless = evaluation
            .config()
            .root
            .imports
            .iter()
            .filter(|import| evaluation.graph().declaration_of(&import.target.block).is_none());
        for import in blockless {
            let is_plain = import.target.module().is_root() && import.target.key == Key::None;
            if import.for_each.is_none() && !(may_generate && is_plain) {
                let detail = msg!(
                    "No `resource` block declares `{address}`. Write one, or have it written by `terraform plan -generate-config-out=generated.tf`.",
                    address = import.target.block.declaration()
                );
                self.diagnostics.push(Diagnostic::error(NO_TARGET, detail).at(import.to.span));
                continue;
            }
            for (address, id) in self.requested(evaluation, import, None) {
                if self.pass == Pass::Plan && !self.state.objects.contains_key(&address) {
                    let generated = self.without_block(evaluation, &address, id);
                    self.diagnostics.ok(generated);
                }
            }
        }
        let unmet = std::mem::take(&mut self.imports).into_keys().filter(|_| self.pass == Pass::Plan);
        let unmet: Vec<_> = unmet.filter(|address| targets::covers(&self.options.targets, address)).collect();
        if let Some(address) = unmet.first().filter(|_| !self.diagnostics.has_errors()) {
            self.diagnostics.push(undeclared(address));
        }
    }

    fn without_block(&mut self, evaluation: &Evaluation, address: &InstanceAddress, id: Str) -> Result<(), Diagnostic> {
        let unknown = || {
            Diagnostic::not_simulated(msg!(
                "The playground can't write a block for `{kind}`, since it does not know that type.",
                kind = address.resource().kind
            ))
        };
        let kind = try_known_type(address.resource())?.ok_or_else(unknown)?;
        let schema = kind.schema().clone();
        let found = kind.import(&id, &schema.block.blank(), &context(evaluation, address, &self.files));
        let value = schema.block.mark_sensitive(&found.map_err(|problem| problem.diagnostic)?);
        let provider = ProviderAddress { source: schema.provider.clone(), ..ProviderAddress::default() };
        let object = Object::new(value.clone(), schema, Rc::new(provider));
        let importing = Some(Importing { id, generates_config: true });
        self.changes.push(Change {
            action: Action::NoOp,
            after: value,
            importing,
            ..Change::deletion(address, &object, None)
        });
        self.state.objects.insert(address.clone(), object);
        Ok(())
    }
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
