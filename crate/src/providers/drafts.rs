//! What one configuration and its state say about each type that they use.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::catalogue::{provider_name, source_of, version_of};
use super::declarations::{self, Declaration, Returns};
use super::usage::SurveyedModule;
use crate::address::{Mode, Resource};
use crate::base::{Diagnostics, Sources, Span, Str};
use crate::config::{Requirement, ResourceBlock, allows};
use crate::schema::{Fidelity, Schema};
use crate::state::State;
use crate::value::Value;

pub struct Draft<'a> {
    pub mode: Mode,
    pub kind: Str,
    pub blocks: Vec<(&'a SurveyedModule<'a>, &'a ResourceBlock)>,
    /// The paths that are declared to force replacement.
    pub forcing: Option<Vec<Vec<Str>>>,
    pub returns: Returns,
    /// Where the declarations are.
    pub declared_at: Vec<Span>,
    /// The inferred schemas that its objects were applied with here.
    pub stored: Vec<Rc<Schema>>,
    /// The provider that the state names for it.
    stored_provider: Option<Str>,
}

pub type Drafts<'a> = BTreeMap<(Mode, Str), Draft<'a>>;

pub fn collect<'a>(
    modules: &'a [SurveyedModule<'a>],
    state: &State,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Drafts<'a> {
    let mut drafts = Drafts::new();
    for module in modules {
        for block in &module.module.resources {
            draft_of(&mut drafts, &block.address).add(module, block, sources, diagnostics);
        }
    }
    for (address, object) in &state.objects {
        let draft = draft_of(&mut drafts, address.resource());
        draft.stored_provider.get_or_insert_with(|| object.provider.source.clone());
        // A real provider stores many results that nobody wrote, and none of those is an argument that was removed.
        let has_arguments =
            object.schema.fidelity == Fidelity::Inferred && draft.mode == Mode::Managed && !object.is_real();
        if has_arguments && draft.stored.last().is_none_or(|last| !Rc::ptr_eq(last, &object.schema)) {
            draft.stored.push(object.schema.clone());
        }
    }
    drafts
}

fn draft_of<'d, 'a>(drafts: &'d mut Drafts<'a>, Resource { mode, kind, .. }: &Resource) -> &'d mut Draft<'a> {
    drafts.entry((*mode, kind.clone())).or_insert_with(|| Draft {
        mode: *mode,
        kind: kind.clone(),
        blocks: Vec::new(),
        forcing: None,
        returns: Returns::default(),
        declared_at: Vec::new(),
        stored: Vec::new(),
        stored_provider: None,
    })
}

impl<'a> Draft<'a> {
    fn add(
        &mut self,
        module: &'a SurveyedModule,
        block: &'a ResourceBlock,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) {
        self.blocks.push((module, block));
        let mut returned = Vec::new();
        for (declaration, span) in declarations::read(block, sources, diagnostics) {
            self.declared_at.push(span);
            match declaration {
                Declaration::ForcesReplacement(paths) => self.forcing.get_or_insert_default().extend(paths),
                Declaration::Returns(value) => returned.extend_from_slice(value.entries().unwrap_or(&[])),
            }
        }
        if !returned.is_empty() {
            self.returns.0.push((module.path.clone(), block.address.name.clone(), Value::object(returned)));
        }
    }

    fn requirements(&self) -> impl Iterator<Item = &'a Requirement> {
        self.blocks.iter().filter_map(|(module, block)| module.module.requirement(&block.provider))
    }

    /// As the state names it.
    pub fn provider(&self) -> Str {
        let required = self.requirements().find_map(Requirement::full_source);
        required.or(self.stored_provider.clone()).unwrap_or_else(|| source_of(provider_name(&self.kind)))
    }

    /// Whether its blocks use a relative of the catalogued provider, such as `google-beta`, which has more.
    pub fn uses_another_provider(&self) -> bool {
        let usual = provider_name(&self.kind);
        self.blocks.iter().any(|(module, block)| module.module.provider_kind(&block.provider) != usual)
    }
}

/// The first requirement, in any module, that rules out the version of `provider` which the facts are from.
pub fn other_version<'a>(modules: &[SurveyedModule<'a>], provider: &str) -> Option<&'a (Str, Span)> {
    let known = version_of(provider)?;
    let requirements = modules.iter().flat_map(|module| &module.module.required_providers);
    let mut constraints = requirements.filter(|each| *each.kind == *provider).filter_map(|each| each.version.as_ref());
    constraints.find(|(constraint, _)| allows(constraint, known) == Some(false))
}
