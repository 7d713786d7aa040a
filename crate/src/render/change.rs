//! One object's entry in a plan: what happens, why, and the differences.

use super::diff::{Shape, compare_objects};
use super::print::Position;
use super::writer::{AccentKind, Style, Writer};
use crate::address::{InstanceAddress, Key, Mode, Resource};
use crate::plan::{Action, ActionInvocation, Change, Importing, Reason};
use crate::value::{Quoted, json};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause<'a> {
    Planned,
    /// It has already happened, outside Terraform.
    Drift,
    /// The deposed object with this key is destroyed.
    Deposed(&'a str),
}

impl Writer {
    pub fn change(&mut self, change: &Change, cause: Cause) {
        self.heading(change, cause);
        self.action_sign(change.action);
        self.put(" ");
        self.block_header(change.address.resource());
        let stays = matches!(change.action, Action::Forget | Action::NoOp);
        let after = if stays { &change.before } else { &change.after };
        let diff = compare_objects(&change.before, after, &change.schema, &change.replace_paths);
        match &diff.shape {
            Shape::Block(attributes, groups) if change.may_replace => {
                self.put("{");
                self.accent(AccentKind::Forces, " # not simulated: the real provider may replace this instead");
                self.body(attributes, groups, Position::default());
            }
            _ if change.importing.is_some() => self.diff(&diff, Position::default().in_full()),
            _ => self.diff(&diff, Position::default()),
        }
        self.put("\n");
    }

    /// The actions that one change triggers.
    pub fn invocations(&mut self, invocations: &[&ActionInvocation]) {
        for group in invocations.chunk_by(|a, b| a.event == b.event) {
            let time = if group[0].event.is_before() { "before" } else { "after" };
            self.line(Style::Note, &format!("    # Actions to be invoked {time} this change in order:"));
            for ActionInvocation { action, config, schema, .. } in group {
                let mut inner = Writer::unsigned();
                inner.block_header(action.resource());
                inner.put("{\n    config ");
                inner.diff(&compare_objects(config, config, schema, &[]), Position::default().inside().in_full());
                inner.put("\n}");
                inner.into_text().lines().for_each(|line| self.line(Style::Plain, &format!("    {line}")));
            }
            self.put("\n\n");
        }
    }

    /// The commonest addresses skip the formatting machinery, which costs more than the rest of a heading.
    fn address(&mut self, address: &InstanceAddress) {
        let resource = address.resource();
        if !address.module().is_root() || resource.mode == Mode::Data {
            return self.show(address);
        }
        self.put(&resource.kind);
        self.put(".");
        self.put(&resource.name);
        self.show(&address.key);
    }

    pub fn block_header(&mut self, resource: &Resource) {
        self.put(resource.mode.keyword());
        self.put(" ");
        for label in [&resource.kind, &resource.name] {
            self.quoted(label);
            self.put(" ");
        }
    }

    /// Three columns wide.
    pub fn action_sign(&mut self, action: Action) {
        let (style, margin, parts): (Style, &str, &[(AccentKind, &str)]) = match action {
            Action::NoOp => (Style::Plain, "   ", &[]),
            Action::Create => (Style::Create, "  ", &[(AccentKind::Create, "+")]),
            Action::Update => (Style::Update, "  ", &[(AccentKind::Update, "~")]),
            Action::Delete => (Style::Delete, "  ", &[(AccentKind::Delete, "-")]),
            Action::Read => (Style::Read, " ", &[(AccentKind::Read, "<=")]),
            Action::Forget => (Style::Forget, " ", &[(AccentKind::Delete, ".")]),
            Action::DeleteThenCreate => (Style::Replace, "", &[(AccentKind::Delete, "-"), (AccentKind::Create, "+")]),
            Action::CreateThenDelete => (Style::Replace, "", &[(AccentKind::Create, "+"), (AccentKind::Delete, "-")]),
        };
        self.style(style);
        self.put(margin);
        for (at, (kind, sign)) in parts.iter().enumerate() {
            self.put(if at == 0 { "" } else { "/" });
            self.accent(*kind, sign);
        }
    }

    fn heading(&mut self, change: &Change, cause: Cause) {
        let moved_from = change.previous_address.as_ref().filter(|previous| **previous != change.address);
        self.style(Style::Header);
        self.put(if change.action == Action::Forget { " # " } else { "  # " });
        if let (Action::NoOp, Some(previous)) = (change.action, moved_from) {
            return self.show(&format_args!("{previous} has moved to {}\n", change.address));
        }
        self.address(&change.address);
        if let Cause::Deposed(key) = cause {
            self.show(&format_args!(" (deposed object {key}) will be destroyed\n"));
            return self.line(Style::Note, "  # (left over from a partially-failed replacement of this instance)");
        }
        self.put(fate(change, cause));
        if change.action == Action::Forget {
            self.line(Style::Note, " # (destroy = false is set in the configuration)");
        }
        if let Some(reason) = reason(change).filter(|_| cause == Cause::Planned) {
            self.line(Style::Note, &format!("  # ({reason})"));
        }
        if let Some(Importing { id, generates_config }) = &change.importing {
            let notes = [
                (change.action != Action::NoOp, format!("(imported from {})", Quoted(id))),
                (*generates_config, "(config will be generated)".into()),
                (change.action.is_replace(), "Warning: this will destroy the imported resource".into()),
            ];
            notes
                .iter()
                .filter(|(applies, _)| *applies)
                .for_each(|(_, note)| self.line(Style::Note, &format!("  # {note}")));
        }
        if let Some(previous) = moved_from {
            self.line(Style::Note, &format!("  # (moved from {previous})"));
        }
    }
}

fn fate(change: &Change, cause: Cause) -> &'static str {
    match (change.action, change.reason) {
        (Action::Update, _) if cause == Cause::Drift => " has changed\n",
        (Action::Delete, _) if cause == Cause::Drift => " has been deleted\n",
        (Action::NoOp, _) if change.importing.is_some() => " will be imported\n",
        (Action::NoOp, _) => " is unchanged\n",
        (Action::Create, _) => " will be created\n",
        (Action::Read, _) => " will be read during apply\n",
        (Action::Update, _) => " will be updated in-place\n",
        (Action::Delete, _) => " will be destroyed\n",
        (Action::Forget, _) => " will no longer be managed by Terraform, but will not be destroyed\n",
        (_, Some(Reason::ReplaceBecauseTainted)) => " is tainted, so must be replaced\n",
        (_, Some(Reason::ReplaceByRequest)) => " will be replaced, as requested\n",
        (_, Some(Reason::ReplaceByTriggers)) => " will be replaced due to changes in replace_triggered_by\n",
        _ => " must be replaced\n",
    }
}

fn reason(change: &Change) -> Option<String> {
    if !matches!(change.action, Action::Delete | Action::Read) {
        return None;
    }
    let address = &change.address;
    Some(match (change.reason?, &address.key) {
        (Reason::DeleteBecauseNoResourceConfig, _) => format!("because {} is not in configuration", address.resource()),
        (Reason::DeleteBecauseNoModule, _) => format!("because {} is not in configuration", address.module()),
        (Reason::DeleteBecauseNoMoveTarget, _) => {
            let previous = change.previous_address.as_ref()?;
            format!("because {previous} was moved to {address}, which is not in configuration")
        }
        (Reason::DeleteBecauseWrongRepetition, Key::None) => "because resource uses count or for_each".into(),
        (Reason::DeleteBecauseWrongRepetition, Key::Index(_)) => "because resource does not use count".into(),
        (Reason::DeleteBecauseWrongRepetition, Key::Name(_)) => "because resource does not use for_each".into(),
        (Reason::DeleteBecauseCountIndex, key) => format!("because index {key} is out of range for count"),
        (Reason::DeleteBecauseEachKey, key) => {
            format!("because key [{}] is not in for_each map", json::encode(&key.to_value()?))
        }
        (Reason::ReadBecauseConfigUnknown, _) => "config refers to values not yet known".into(),
        (Reason::ReadBecauseDependencyPending, _) => "depends on a resource or a module with changes pending".into(),
        (Reason::ReadBecauseCheckNested, _) => "config will be reloaded to verify a check block".into(),
        _ => return None,
    })
}
