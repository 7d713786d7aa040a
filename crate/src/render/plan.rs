//! All that `terraform plan` prints, in sections that can be rendered one at a time.

use super::change::Cause;
use super::diff::{Diff, Edit, compare_typed};
use super::print::Position;
use super::progress::plan_summary;
use super::writer::{Line, Style, Writer};
use crate::address::Mode;
use crate::base::Str;
use crate::plan::{Action, Change, OutputChange, Plan, PlanMode};
use crate::schema::Fidelity;
use crate::value::{Marks, Type, Value};

pub fn plan_text(plan: &Plan) -> String {
    PlanText::new(plan).text()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    DriftIntro,
    /// An index into the plan's `drift`.
    Drift(usize),
    Intro,
    /// An index into the plan's `changes`.
    Change(usize),
    Summary,
    Outputs,
}

pub struct PlanText<'a> {
    plan: &'a Plan,
    sections: Vec<Section>,
}

impl<'a> PlanText<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let drift = (0..plan.drift.len()).filter(|at| shown_drift(plan, &plan.drift[*at]).is_some());
        let mut sections: Vec<Section> = drift.map(Section::Drift).collect();
        if !sections.is_empty() {
            sections.insert(0, Section::DriftIntro);
        }
        sections.push(Section::Intro);
        sections.extend(
            (0..plan.changes.len())
                .filter(|at| is_shown(&plan.changes[*at]) || !plan.changes[*at].deposed.is_empty())
                .map(Section::Change),
        );
        if sections.last() != Some(&Section::Intro) {
            sections.push(Section::Summary);
        }
        if plan.outputs.iter().any(|output| with_output_diff(output, &mut |_| {})) {
            sections.push(Section::Outputs);
        }
        PlanText { plan, sections }
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The lines of the section at this place in `sections()`.
    pub fn lines(&self, section: usize) -> Vec<Line> {
        let mut out = Writer::styled();
        self.sections.get(section).inspect(|section| self.write(&mut out, **section));
        out.note_if_full();
        out.into_lines()
    }

    pub fn line_count(&self, section: usize) -> usize {
        let mut out = Writer::default();
        self.sections.get(section).inspect(|section| self.write(&mut out, **section));
        out.note_if_full();
        out.into_text().bytes().filter(|byte| *byte == b'\n').count()
    }

    pub fn text(&self) -> String {
        let mut out = Writer::default();
        for section in &self.sections {
            if !out.is_full() || *section == Section::Summary {
                self.write(&mut out, *section);
            }
        }
        out.note_if_full();
        out.into_text()
    }

    fn write(&self, out: &mut Writer, section: Section) {
        let plan = self.plan;
        match section {
            Section::DriftIntro => {
                out.line(Style::Prose, "Note: Objects have changed outside of Terraform");
                out.put("\n");
            }
            Section::Drift(at) => {
                shown_drift(plan, &plan.drift[at]).inspect(|drift| out.change(drift, Cause::Drift));
                out.put("\n");
            }
            Section::Intro => self.intro(out),
            Section::Change(at) => {
                let change = &plan.changes[at];
                if is_shown(change) {
                    out.change(change, Cause::Planned);
                    out.put("\n");
                    out.invocations(
                        &plan.invocations.iter().filter(|each| each.trigger == change.address).collect::<Vec<_>>(),
                    );
                }
                for old in &change.deposed {
                    out.change(&change.of_deposed(old), Cause::Deposed(&old.key));
                    out.put("\n");
                }
            }
            Section::Summary => out.line(Style::Header, &plan_summary(plan.counts())),
            Section::Outputs => self.outputs(out),
        }
    }

    fn has(&self, section: Section) -> bool {
        self.sections.iter().rev().take(2).any(|last| *last == section)
    }

    fn intro(&self, out: &mut Writer) {
        let has_drift = self.sections.first() == Some(&Section::DriftIntro);
        self.caveats(out);
        if self.has(Section::Summary) {
            return self.legend(out);
        }
        let verdict = match self.plan.mode {
            _ if self.plan.errored => "Planning failed.",
            PlanMode::RefreshOnly if has_drift => {
                "Applying this plan records that in the state, and changes no object."
            }
            _ if self.has(Section::Outputs) => "No object changes: applying this plan only stores new output values.",
            PlanMode::Normal => "No changes. Your infrastructure matches the configuration.",
            PlanMode::Destroy => "No changes. No objects need to be destroyed.",
            PlanMode::RefreshOnly => "No changes. Your infrastructure still matches the configuration.",
        };
        out.line(Style::Prose, verdict);
    }

    /// Where this plan rests on something that only a real cloud or provider could tell.
    fn caveats(&self, out: &mut Writer) {
        const MOST_NAMED: usize = 5;
        let (start, made_up) = (out.len(), &self.plan.made_up);
        if !made_up.is_empty() {
            let mut names: Vec<String> = made_up.iter().take(MOST_NAMED).map(ToString::to_string).collect();
            names.extend((made_up.len() > MOST_NAMED).then(|| format!("and {} more", made_up.len() - MOST_NAMED)));
            out.line(Style::Note, &format!("Note: no cloud was asked. Made up: {}", names.join(", ")));
        }
        if self
            .plan
            .changes
            .iter()
            .any(|change| change.importing.is_some() && change.schema.fidelity != Fidelity::Exact)
        {
            out.line(Style::Note, "Note: no cloud was asked. What is imported is made up to match its block.");
        }
        let doubtful = self.plan.changes.iter().filter(|change| change.may_replace).count();
        if doubtful > 0 {
            out.line(Style::Note, &format!("Note: {doubtful} of the updates below may really be replacements."));
        }
        out.put(if out.len() > start { "\n" } else { "" });
    }

    fn legend(&self, out: &mut Writer) {
        let meanings = [
            (Action::Create, " create"),
            (Action::Update, " update in-place"),
            (Action::Delete, " destroy"),
            (Action::DeleteThenCreate, " destroy, then create a replacement"),
            (Action::CreateThenDelete, " create a replacement, then destroy"),
            (Action::Read, " read during apply"),
            (Action::Forget, "  forget, without destroying"),
        ];
        let is_used = |action| {
            self.plan.changes.iter().any(|change| {
                (change.action == action && is_shown(change))
                    || (action == Action::Delete && !change.deposed.is_empty())
            })
        };
        let start = out.len();
        for (action, meaning) in meanings.into_iter().filter(|(action, _)| is_used(*action)) {
            if out.len() == start {
                out.line(Style::Prose, "Symbols in this plan:");
            }
            out.action_sign(action);
            out.line(Style::Prose, meaning);
        }
        out.put(if out.len() == start { "" } else { "\n" });
        out.line(
            Style::Prose,
            match self.plan.errored {
                true => "Planning stopped at an error. It had come this far:",
                false => "Terraform will perform the following actions:",
            },
        );
        out.put("\n");
    }

    fn outputs(&self, out: &mut Writer) {
        let width = self.plan.outputs.iter().map(|output| output.name.len()).max().unwrap_or(0);
        out.put("\n");
        out.style(Style::Header);
        out.put("Changes to Outputs:");
        for output in &self.plan.outputs {
            with_output_diff(output, &mut |diff| {
                out.next_line(0, diff.edit);
                out.key(&output.name, true, width);
                out.diff(diff, Position::default());
            });
        }
        out.put("\n");
    }
}

fn is_shown(change: &Change) -> bool {
    match change.action {
        Action::NoOp if change.importing.is_some() => true,
        Action::NoOp => change.previous_address.as_ref().is_some_and(|previous| *previous != change.address),
        Action::Delete => change.address.resource().mode == Mode::Managed,
        _ => true,
    }
}

/// Whether the output shows as changed, in which case `show` gets the differences.
fn with_output_diff(output: &OutputChange, show: &mut dyn FnMut(&Diff)) -> bool {
    let marks = if output.sensitive { Marks::SENSITIVE } else { Marks::NONE };
    let (before, after) = (output.before.clone().marked(marks), output.after.clone().marked(marks));
    let diff = compare_typed(&before, &after, &Type::Dynamic);
    if diff.edit != Edit::Keep {
        show(&diff);
    }
    diff.edit != Edit::Keep
}

/// An ordinary plan mentions only the drift that may have led to its changes.
fn shown_drift(plan: &Plan, drift: &Change) -> Option<Change> {
    if plan.mode == PlanMode::RefreshOnly {
        return is_shown(drift).then(|| drift.clone());
    }
    let uses = || plan.relevant.iter().filter(|(address, _)| *address == drift.address).map(|(_, name)| name);
    let is_used = |name: &Str| uses().any(|used| used.as_ref().is_none_or(|used| used == name));
    let shown = |(name, before): &(Str, Value)| {
        let after = || drift.after.get(name).cloned().unwrap_or_else(|| Value::null(before.ty()));
        (name.clone(), if is_used(name) { after() } else { before.clone() })
    };
    let after = Value::object(drift.before.entries()?.iter().map(shown).collect());
    let is_whole = uses().any(Option::is_none);
    let is_news = after != drift.before || (drift.action == Action::Delete && uses().next().is_some());
    let plans_something = plan.changes.iter().any(is_shown) || plan.outputs.iter().any(|o| o.action != Action::NoOp);
    (is_news && plans_something)
        .then(|| Change { after: if is_whole { drift.after.clone() } else { after }, ..drift.clone() })
}
