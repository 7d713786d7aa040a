//! Stand-ins for the secrets, chosen so that the plan keeps its shape.

use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;

use super::{Screen, ShareRequest, shape};
use crate::base::{Content, Str, folder_of};
use crate::secrets::{
    Certainty, Documents, Replay, Secrets, StandIns, StateRedaction, Style, option_name, variable_name,
};
use crate::view::project::VariableFlag;
use crate::view::{Base, Baseline, Project, Snapshot};

/// Each trial is a plan, so a project of this many instances gets few of them.
const TRIAL_INSTANCES: usize = 2_000;
const MOST_TRIALS: usize = 30;

#[derive(Serialize, Tsify, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "camelCase")]
pub struct SecretPlace {
    /// It is only in what was applied.
    pub is_applied: bool,
    /// `main.tf:3`, `TF_VAR_token`, `-var token` or `terraform.tfstate`.
    pub place: String,
    /// It only goes into a secret, and the plan depends on it, so it was not replaced.
    pub is_kept: bool,
}

pub(super) struct Redacted {
    pub screen: Screen,
    pub places: Vec<SecretPlace>,
    pub keeps_shape: bool,
}

struct Redactor<'a> {
    own: &'a Screen,
    project: Project,
    baseline: Option<Baseline>,
    /// What the baseline gives with its real values, if it has a state of its own.
    replayed: Option<Base>,
    imported: bool,
    documents: Documents,
    secrets: Secrets,
}

pub(super) fn redact(own: &Screen, project: Project, baseline: Option<Baseline>, request: &ShareRequest) -> Redacted {
    let documents = documents_of(own, &project, baseline.as_ref());
    let mut secrets = Secrets::find(&documents);
    for public in &request.public {
        let mut documents = Documents::default();
        add(&mut documents, public, &|_| true);
        let made_up = Secrets::find(&documents).texts;
        secrets.texts.retain(|text, _| !made_up.contains_key(text));
    }
    secrets.spots.retain(|spot| secrets.texts.contains_key(&spot.text));
    let with_state = baseline.as_ref().filter(|baseline| baseline.snapshot.is_some());
    let replayed = with_state.map(|baseline| Base::new(Baseline { snapshot: None, ..baseline.clone() }));
    let redactor = Redactor { own, project, baseline, replayed, imported: request.imported, documents, secrets };
    let redacted = redactor.best();
    if !request.reveal {
        return redacted;
    }
    let screen = Screen::new(redactor.project, redactor.baseline);
    Redacted { keeps_shape: shape(&screen.run) == shape(&own.run), screen, ..redacted }
}

/// A values file that no run loads may belong to any module. Otherwise the other modules can be left unparsed.
fn documents_of(own: &Screen, project: &Project, baseline: Option<&Baseline>) -> Documents {
    let shared =
        || project.files.iter().chain(baseline.iter().flat_map(|baseline| baseline.files.iter())).map(|(path, _)| path);
    let is_loaded = |path: &str| own.run.workspace.files.uses().read.contains(path);
    let needs_all = shared().any(|path| path.contains(".tfvars") && !is_loaded(path));
    let folders: BTreeSet<&str> = shared().map(folder_of).collect();
    let is_relevant = |path: &str| needs_all || folders.contains(folder_of(path));
    let mut documents = Documents::default();
    add(&mut documents, &own.run.project, &is_relevant);
    own.baseline.as_ref().inspect(|baseline| add(&mut documents, &baseline.project(), &is_relevant));
    documents
}

fn add(documents: &mut Documents, project: &Project, is_relevant: &dyn Fn(&str) -> bool) {
    project
        .files
        .iter()
        .filter(|(path, _)| is_relevant(path))
        .for_each(|(path, content)| documents.add_file(path, content));
    documents.add_inputs(&project.options.inputs());
}

/// Calls `change` with the name and the text of each document, and keeps what it gives.
fn rewrite(project: &Project, change: &mut dyn FnMut(&str, &Str) -> String) -> Project {
    let mut next = project.clone();
    for (path, content) in project.files.iter() {
        let Some(text) = content.text().filter(|_| !content.is_lossy() || path.contains(".tf")) else { continue };
        let changed = change(path, text);
        if *changed != **text {
            next.files.write(path, Content::from(changed));
        }
    }
    for variable in &mut next.options.env {
        variable.value = change(&variable_name(&variable.name), &variable.value.as_str().into());
    }
    for option in next.options.args.iter_mut().filter(|option| option.flag == VariableFlag::Var) {
        option.value = match option.value.split_once('=') {
            Some((name, value)) => format!("{name}={}", change(&option_name(name), &value.into())),
            None => change(&option_name(""), &option.value.as_str().into()),
        };
    }
    next
}

impl Redactor<'_> {
    /// Every secret is replaced whatever that does to the plan. An ingredient stays if the plan depends on it.
    fn best(&self) -> Redacted {
        let plain = self.attempt(Style::Plain, &|_| true);
        if plain.keeps_shape || self.secrets.texts.is_empty() {
            return plain;
        }
        let shaped = self.attempt(Style::Shaped, &|_| true);
        let ingredients = self.secrets.texts.iter().filter(|(_, certainty)| **certainty == Certainty::Ingredient);
        let mut kept: BTreeSet<&Str> = ingredients.map(|(text, _)| text).collect();
        let instances = self.own.run.plan().map_or(0, |plan| plan.changes.len());
        if shaped.keeps_shape || kept.is_empty() || kept.len() > MOST_TRIALS.min(TRIAL_INSTANCES / instances.max(1)) {
            return if shaped.keeps_shape { shaped } else { plain };
        }
        let first = [Style::Plain, Style::Shaped]
            .into_iter()
            .map(|style| (style, self.attempt(style, &|text| !kept.contains(text))));
        let Some((style, mut best)) = first.into_iter().find(|(_, tried)| tried.keeps_shape) else { return plain };
        for ingredient in kept.clone() {
            let tried = self.attempt(style, &|text| text == ingredient || !kept.contains(text));
            if tried.keeps_shape {
                kept.remove(ingredient);
                best = tried;
            }
        }
        best
    }

    fn attempt(&self, style: Style, is_hidden: &dyn Fn(&Str) -> bool) -> Redacted {
        let stand_ins = StandIns::new(&self.secrets, &self.documents, style, is_hidden);
        let mut places = BTreeSet::new();
        let project = self.without_secrets(&self.project, false, &stand_ins, &mut places);
        let baseline = self.baseline.as_ref().map(|baseline| {
            let Project { files, options } = self.without_secrets(&baseline.project(), true, &stand_ins, &mut places);
            let bare = Baseline { files, options, snapshot: None };
            let snapshot = baseline.snapshot.as_ref().and_then(|snapshot| self.snapshot(snapshot, &bare, &stand_ins));
            if snapshot != baseline.snapshot {
                places.insert(SecretPlace { is_applied: true, place: "terraform.tfstate".into(), is_kept: false });
            }
            Baseline { snapshot, ..bare }
        });
        let screen = Screen::new(project, baseline);
        let mut expected: Vec<String> = shape(&self.own.run).iter().map(|line| stand_ins.scrubbed(line)).collect();
        expected.sort();
        Redacted { keeps_shape: shape(&screen.run) == expected, screen, places: places.into_iter().collect() }
    }

    fn without_secrets(
        &self,
        project: &Project,
        is_applied: bool,
        stand_ins: &StandIns,
        places: &mut BTreeSet<SecretPlace>,
    ) -> Project {
        rewrite(project, &mut |name, text| {
            let file = self.documents.sources.add(name, text.clone());
            let rewritten = stand_ins.rewritten(&file, &self.secrets);
            let option = name.strip_prefix('<').and_then(|name| name.strip_suffix('>'));
            let spots = self.secrets.spots.iter().filter(|spot| spot.span.file == file.id);
            let mut found: Vec<(String, bool)> = spots
                .map(|spot| {
                    (
                        option.map_or_else(|| self.documents.sources.place(spot.span), String::from),
                        !stand_ins.hides(&spot.text),
                    )
                })
                .collect();
            if found.is_empty() && *rewritten != **text {
                found.push((option.unwrap_or(name).into(), false));
            }
            for (place, is_kept) in found {
                if !places.contains(&SecretPlace { is_applied: false, place: place.clone(), is_kept }) {
                    places.insert(SecretPlace { is_applied, place, is_kept });
                }
            }
            rewritten
        })
    }

    fn snapshot(&self, snapshot: &Snapshot, bare: &Baseline, stand_ins: &StandIns) -> Option<Snapshot> {
        let (real, redacted) = (self.replayed.as_ref()?, Base::new(bare.clone()));
        let [real, redacted] = [real, &redacted].map(|base| Replay { state: &base.state, written: &base.written });
        let redaction = StateRedaction::new(&self.own.base.state, real, redacted, stand_ins, self.imported);
        Some(Snapshot { state: redaction.state_file(&snapshot.state), written: redaction.written(&snapshot.written) })
    }
}
