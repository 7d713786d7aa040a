//! Types that no catalogue has. Their schemas come from how the configuration uses them.

mod declarations;
mod object;
mod placeholder;
mod shape;
mod survey;
mod trace;
mod usage;

use std::rc::Rc;

use super::{Types, catalogue, fidelity, known_type};
use crate::address::{Mode, ModulePath, Resource};
use crate::base::{Diagnostic, Diagnostics, Str};
use crate::config::{Config, Module, ModuleCall, ResourceBlock};
use crate::msg;
use crate::schema::{BlockSchema, Fidelity, Schema};
use crate::state::State;
use crate::value::{PathStep, Type, Value};
use declarations::Declaration;
use object::Inferred;
pub use shape::schema_as_written;
use usage::{UsageId, Usages};

/// A module at one place in the tree.
struct SurveyedModule<'a> {
    module: &'a Module,
    path: ModulePath,
    /// The index of the calling module, and the call.
    caller: Option<(usize, &'a ModuleCall)>,
}

/// What is learnt about one type.
#[derive(Default)]
struct Draft {
    block: BlockSchema,
    usage: UsageId,
    forcing: Option<Vec<Vec<Str>>>,
    returns: Vec<(ModulePath, Str, Value)>,
    /// The schema of the stored object that was seen last. Most objects share theirs.
    stored: Option<Rc<Schema>>,
}

#[derive(Default)]
struct Drafts {
    types: Vec<((Mode, Str), Draft)>,
    usages: Usages,
}

impl Drafts {
    fn of(&mut self, resource: &Resource) -> &mut Draft {
        let key = (resource.mode, resource.kind.clone());
        let at = self.types.binary_search_by(|(known, _)| known.cmp(&key)).unwrap_or_else(|at| {
            self.types.insert(at, (key, Draft { usage: self.usages.add_root(), ..Draft::default() }));
            at
        });
        &mut self.types[at].1
    }

    fn add_block(
        &mut self,
        block: &ResourceBlock,
        place: &SurveyedModule,
        config: &Config,
        diagnostics: &mut Diagnostics,
    ) {
        let declarations = declarations::read(block, &config.sources, diagnostics);
        if fidelity(&block.address) != Some(Fidelity::Inferred) {
            let detail =
                || msg!("The playground knows `{kind}`, so it needs no declaration.", kind = block.address.kind);
            return declarations
                .iter()
                .for_each(|(_, span)| diagnostics.push(declarations::ignored(detail()).at(*span)));
        }
        let draft = self.of(&block.address);
        diagnostics.ok(shape::add_written(&mut draft.block, &block.body));
        for ignored in &block.lifecycle.ignore_changes {
            if let Some(PathStep::Key(name)) = ignored.path.first() {
                shape::attribute_named(&mut draft.block, name);
            }
        }
        let mut returned = Vec::new();
        for (declaration, _) in declarations {
            match declaration {
                Declaration::ForcesReplacement(paths) => draft.forcing.get_or_insert_default().extend(paths),
                Declaration::Returns(value) => returned.extend_from_slice(value.entries().unwrap_or(&[])),
            }
        }
        if !returned.is_empty() {
            for (name, _) in &returned {
                shape::attribute_named(&mut draft.block, name);
            }
            draft.returns.push((place.path.clone(), block.address.name.clone(), Value::object(returned)));
        }
    }

    fn add_state(&mut self, state: &State) {
        let inferred = state.objects.iter().filter(|(_, object)| object.schema.fidelity == Fidelity::Inferred);
        for (address, object) in inferred.filter(|(address, _)| known_type(address.resource()).is_none()) {
            let draft = self.of(address.resource());
            let is_new =
                draft.stored.replace(object.schema.clone()).is_none_or(|last| !Rc::ptr_eq(&last, &object.schema));
            if is_new && address.resource().mode == Mode::Managed {
                shape::add_stored(&mut draft.block, &object.schema.block);
            }
        }
    }
}

/// The types in the configuration or the state that are neither exact nor catalogued.
pub fn infer(config: &Config, state: &State, diagnostics: &mut Diagnostics) -> Types {
    let places = places(config);
    let mut drafts = Drafts::default();
    for place in &places {
        place.module.resources.iter().for_each(|block| drafts.add_block(block, place, config, diagnostics));
    }
    drafts.add_state(state);
    let Drafts { types, mut usages } = drafts;
    if types.is_empty() {
        return Vec::new();
    }
    let draft_of = |resource: &Resource| {
        let at =
            types.binary_search_by(|((mode, kind), _)| (mode, kind).cmp(&(&resource.mode, &resource.kind))).ok()?;
        Some(&types[at].1)
    };
    survey::survey(&places, &|resource| Some(draft_of(resource)?.usage), &mut usages);
    for place in &places {
        for block in place.module.resources.iter().filter(|block| block.address.mode == Mode::Data) {
            let warning = draft_of(&block.address).and_then(|draft| placeholder_warning(block, place, draft, &usages));
            warning.into_iter().for_each(|warning| diagnostics.push(warning));
        }
    }
    let usages = Rc::new(usages);
    types.into_iter().map(|(key, draft)| (key.clone(), Rc::new(finish(key, draft, &usages)) as _)).collect()
}

fn places(config: &Config) -> Vec<SurveyedModule<'_>> {
    let mut places = vec![SurveyedModule { module: &config.root, path: Vec::new(), caller: None }];
    let mut parent = 0;
    while let Some(&SurveyedModule { module, .. }) = places.get(parent) {
        for call in &module.calls {
            let path = [&places[parent].path[..], std::slice::from_ref(&call.name)].concat();
            places.push(SurveyedModule { module: &call.module, path, caller: Some((parent, call)) });
        }
        parent += 1;
    }
    places
}

/// A data source is read while planning, so made-up results would pass for real ones.
fn placeholder_warning(
    block: &ResourceBlock,
    place: &SurveyedModule,
    draft: &Draft,
    usages: &Usages,
) -> Option<Diagnostic> {
    let declared = draft.returns.iter().find(|(path, name, _)| *path == place.path && *name == block.address.name);
    let is_declared = |name: &str| declared.is_some_and(|(.., results)| results.get(name).is_some());
    let mut read = usages[draft.usage].fields.iter().map(|(name, _)| name);
    let name = read.find(|name| !is_declared(name) && block.body.attribute(name).is_none())?;
    let detail = msg!(
        "The playground can't read `{address}`, so `{name}` is a placeholder. To choose its value, add this comment inside the block: `# planground: returns = { {name} = ... }`.",
        address = block.address,
        name
    );
    Some(Diagnostic::warning("Data source not simulated", detail).at(block.span))
}

fn finish((mode, kind): (Mode, Str), draft: Draft, usages: &Rc<Usages>) -> Inferred {
    let Draft { mut block, usage, forcing, returns, .. } = draft;
    shape::add_read(&mut block, usage, usages);
    // The only attribute whose type is not left open.
    if let Some(id) = shape::attribute_named(&mut block, &"id".into()) {
        (id.computed, id.ty) = (true, Type::String);
    }
    forcing.iter().flatten().for_each(|path| shape::add_forcing(&mut block, path));
    let schema = Schema { block, fidelity: Fidelity::Inferred, provider: catalogue::provider_of(&kind), version: 0 };
    let (is_data, is_declared) = (mode == Mode::Data, forcing.is_some());
    Inferred { schema: Rc::new(schema), usages: usages.clone(), usage, is_data, is_declared, returns }
}
