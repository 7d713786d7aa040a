//! From a reference to what it names.

use super::{Focus, Link, Next, Quality, Trail};
use crate::address::{Key, Mode, Subject};
use crate::base::{Span, Str};
use crate::config::{Repetition, ResourceBlock, Variable};
use crate::engine::Site;
use crate::eval::Scope;
use crate::explain::replay::{Code, Owner, Spot, key_step};
use crate::graph::Declaration;
use crate::msg;
use crate::schema::kind_of;
use crate::value::{Path, PathStep, Type};

impl Trail {
    pub(super) fn across<'a>(
        &mut self,
        focus: &Focus<'a>,
        subject: &Subject,
        span: Span,
        hint: Path,
    ) -> Option<Next<'a>> {
        let Site { evaluation, module, .. } = focus.spot.site;
        self.links.push(Link { span, module: module.address.to_string(), spread: self.spread.take() });
        let narrowed = self.quality.narrow(&focus.spot.lookup(subject, span).ok()?, &hint);
        // Below a part that has the quality as a whole, the hint still says which attribute was asked for.
        let path = if hint.starts_with(&narrowed) { hint } else { narrowed };
        let outside = Spot::new(evaluation, module, Owner::Module, None);
        let (place, declared) = (module.place(), module.module());
        let own_key = || focus.spot.key_step().into_iter().chain(path.clone()).collect::<Vec<_>>();
        match (subject, focus.spot.owner) {
            (Subject::Variable(name), _) => self.declared(outside, Declaration::Variable(place.variable(name)?), path),
            (Subject::Local(name), _) => self.declared(outside, Declaration::Local(place.local(name)?), path),
            (Subject::Resource(resource), _) => {
                self.resource(outside, &declared.resources[place.resource(resource)?], path)
            }
            (Subject::SelfObject, Owner::Resource(block)) => self.resource(outside, block, own_key()),
            (Subject::Each(_), owner) => {
                let Repetition::ForEach(argument) = owner.repetition(declared) else { return None };
                Some(Next::Look(Focus::on(outside, &argument.value, own_key())))
            }
            (Subject::Module(name), _) => {
                let instances = evaluation.called(module, name)?;
                let instance = instances.iter().find(|instance| key_step(&instance.each.key).as_ref() == path.first());
                let instance = instance.or(instances.first())?;
                let [PathStep::Key(output), rest @ ..] = path.get(usize::from(instance.each.key != Key::None)..)?
                else {
                    return None;
                };
                let inside = Spot::new(evaluation, instance, Owner::Module, None);
                self.declared(inside, Declaration::Output(instance.place().output(output)?), rest.to_vec())
            }
            _ => None,
        }
    }

    pub(super) fn declared<'a>(&mut self, spot: Spot<'a>, declaration: Declaration, path: Path) -> Option<Next<'a>> {
        let module = spot.site.module.module();
        Some(match declaration {
            Declaration::Variable(at) => self.variable(spot.site, &module.variables[at], path)?,
            Declaration::Local(at) => Next::Look(Focus::on(spot, &module.locals[at].value, path)),
            Declaration::Output(at) => match &module.outputs[at] {
                output if output.sensitive && self.quality == Quality::Sensitive => {
                    Next::Source(output.span, msg!("The output `{name}` says `sensitive = true`.", name = output.name))
                }
                output => Next::Look(Focus::on(spot, &output.value, path)),
            },
            _ => return None,
        })
    }

    fn variable<'a>(&self, site: Site<'a>, variable: &Variable, path: Path) -> Option<Next<'a>> {
        let (name, module) = (&variable.name, site.module);
        let argument = module.place().call().and_then(|call| call.argument(name));
        let passed = module.passed(name);
        let source = match (self.quality, &variable.default) {
            (Quality::Sensitive, _) if variable.sensitive => {
                msg!("The variable `{name}` says `sensitive = true`.", name)
            }
            (Quality::Null, Some((default, _))) if path.is_empty() && !default.is_null() => {
                let span = argument.map_or(variable.span, |argument| argument.span());
                return Some(Next::Source(span, crate::explain::traps::null_beats_default(name)));
            }
            (Quality::Null, _)
                if passed.is_none_or(|passed| passed.at(&path).is_none()) && is_optional(variable, &path) =>
            {
                let Some(PathStep::Key(attribute)) = path.last() else { return None };
                msg!(
                    "`{attribute}` is `optional(...)` without a default in the type of `var.{name}`, so leaving it out makes it null, and no default inside it applies. Give it a default of its own, as in `optional(object({ ... }), {})`.",
                    attribute,
                    name
                )
            }
            _ => match (argument, module.place().caller.as_ref(), site.evaluation.call_site(module)) {
                (Some(argument), Some(caller), Some(outside)) => {
                    let spot = Spot { site: outside, owner: Owner::Call(caller.call) };
                    return Some(Next::Look(Focus::on(spot, &argument.value, path)));
                }
                _ if self.quality != Quality::Null => msg!("The variable `{name}` has no value yet.", name),
                _ if passed.is_some() => msg!("The value given to `var.{name}` is null there.", name),
                _ => msg!("Nothing sets `var.{name}`, and its default is null there.", name),
            },
        };
        Some(Next::Source(variable.span, source))
    }

    fn resource<'a>(&mut self, outside: Spot<'a>, block: &'a ResourceBlock, path: Path) -> Option<Next<'a>> {
        let Site { evaluation, module, .. } = outside.site;
        let instances = module.instances(&block.address);
        let each = instances.iter().find(|each| key_step(&each.key).as_ref() == path.first()).or(instances.first());
        let spot = Spot::new(evaluation, module, Owner::Resource(block), each);
        let address = format!("{}{}", block.address, each.map_or(&Key::None, |each| &each.key));
        let Some([PathStep::Key(attribute), rest @ ..]) =
            path.get(usize::from(!matches!(block.repetition, Repetition::Single))..)
        else {
            return Some(Next::Source(block.span, msg!("`{address}` is known only after apply.", address)));
        };
        if let Some(next) = self.argument(spot, block, Some(attribute), rest) {
            return Some(next);
        }
        let source = match (self.quality, block.address.mode) {
            (Quality::Sensitive, _) => {
                msg!("The provider treats `{attribute}` of `{address}` as sensitive.", attribute, address)
            }
            (Quality::Null, _) => msg!("`{address}` does not set `{attribute}`, so it is null.", address, attribute),
            (Quality::Unknown, Mode::Data | Mode::Ephemeral | Mode::Action) => {
                return Some(self.deferred_read(spot, block, &address));
            }
            (Quality::Unknown, Mode::Managed)
                if *block.address.kind == *"terraform_data" && **attribute == *"output" =>
            {
                msg!(
                    "`output` of `{address}` is known only after apply whenever `input` is new or has changed. Its `input` is known as soon as what it is given.",
                    address
                )
            }
            (Quality::Unknown, Mode::Managed) => msg!(
                "The provider chooses `{attribute}` when it creates or changes `{address}`, so it is known only after apply.",
                attribute,
                address
            ),
        };
        Some(Next::Source(block.span, source))
    }

    /// The first argument that has the quality, among those that set `wanted`, or else among all.
    fn argument<'a>(
        &self,
        spot: Spot<'a>,
        block: &'a ResourceBlock,
        wanted: Option<&Str>,
        path: &[PathStep],
    ) -> Option<Next<'a>> {
        let is_wanted = |name: &Str| wanted.is_none_or(|wanted| wanted == name);
        let plain = block.body.attributes.iter().filter(|each| is_wanted(&each.name.text)).map(|each| &each.value);
        let nested =
            block.body.blocks.iter().filter(|nested| is_wanted(&kind_of(nested).text) && self.quality != Quality::Null);
        let nested = nested.flat_map(|nested| {
            let deeper = Code::Blocks(&nested.body).expressions().into_iter().map(|(expr, _)| expr);
            nested.body.attributes.iter().map(|each| &each.value).chain(deeper)
        });
        let mut candidates = plain.chain(nested).map(|expr| Focus::on(spot, expr, path.to_vec()));
        candidates
            .find(|focus| focus.value_of(focus.expr).is_some_and(|value| self.quality.is_in(&value)))
            .map(Next::Look)
    }

    /// A data source is read during apply if an argument is unknown, or if something that it waits for has changes.
    fn deferred_read<'a>(&mut self, spot: Spot<'a>, block: &'a ResourceBlock, address: &str) -> Next<'a> {
        if let Some(next) = self.argument(spot, block, None, &[]) {
            self.spread =
                Some(msg!("It is an argument of `{address}`, which therefore can't be read before apply.", address));
            return next;
        }
        let Site { evaluation, module, .. } = spot.site;
        let callers = std::iter::successors(Some(module), |module| Some(&evaluation.modules()[module.parent?]));
        let mut waits = block
            .depends_on
            .iter()
            .chain(callers.flat_map(|module| module.place().call()).flat_map(|call| &call.depends_on));
        match waits.next() {
            Some(entry) => Next::Source(
                entry.span,
                msg!(
                    "This `depends_on` makes `{address}` wait for pending changes, so it is read only during apply. Refer to the attributes that you need instead.",
                    address
                ),
            ),
            None => Next::Source(
                block.span,
                msg!(
                    "`{address}` depends on something that has pending changes, so it is read only during apply.",
                    address
                ),
            ),
        }
    }
}

fn is_optional(variable: &Variable, path: &[PathStep]) -> bool {
    let (Some(constraint), Some((PathStep::Key(last), before))) = (&variable.constraint, path.split_last()) else {
        return false;
    };
    let holder = before.iter().try_fold(&constraint.ty, |ty, step| match (ty, step) {
        (Type::Tuple(elements), PathStep::Index(at)) => elements.get(*at),
        (Type::Object(_), PathStep::Key(name)) => ty.attribute(name).map(|attribute| &attribute.ty),
        _ => ty.element(),
    });
    holder.and_then(|ty| ty.attribute(last)).is_some_and(|attribute| attribute.optional)
}
