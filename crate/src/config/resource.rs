//! `resource`, `data` and `ephemeral` blocks.

use super::meta::{self, keyword, quoted_text, rules, static_list, static_reference, traversal};
use super::reader::{Reader, identifier};
use super::{Lifecycle, Provisioning, ResourceBlock, Rule, actions, provisioners};
use crate::address::{Key, Mode, Resource, Subject, references};
use crate::base::{Diagnostic, Diagnostics};
use crate::msg;
use crate::syntax::{Block, Expr, ExprKind, Step, StepKind};
use crate::value::PathStep;

pub(super) fn read(block: Block, mode: Mode, diagnostics: &mut Diagnostics) -> ResourceBlock {
    let (kind_title, name_title) = match mode {
        Mode::Managed => ("Invalid resource type name", "Invalid resource name"),
        Mode::Data => ("Invalid data source name", "Invalid data resource name"),
        Mode::Ephemeral => ("Invalid ephemeral resource type", "Invalid ephemeral resource name"),
        Mode::Action => ("Invalid action type name", "Invalid action name"),
    };
    let kind_span = block.labels[0].span;
    let kind = identifier(&block.labels[0], kind_title, diagnostics);
    let name = identifier(&block.labels[1], name_title, diagnostics);
    let block_kind = block.kind.text.clone();
    let mut reader = Reader::new(block, diagnostics);
    let provider = reader.take("provider").and_then(|provider| meta::provider_name(provider.value, reader.diagnostics));
    for reserved in reader.blocks("locals", &[]) {
        let detail = msg!("`locals` can't stand inside another block. Move it to the top level of the file.");
        let title = format!("Reserved block type name in {block_kind} block");
        reader.diagnostics.push(Diagnostic::error(&title, detail).at(reserved.kind.span));
    }
    let provisioning = if mode == Mode::Managed { provisioners::read(&mut reader) } else { Provisioning::default() };
    let resource = ResourceBlock {
        provider: provider.unwrap_or_else(|| kind.split('_').next().unwrap_or_default().into()),
        address: Resource { mode, kind, name },
        span: reader.header,
        kind_span,
        repetition: meta::repetition(&mut reader),
        depends_on: meta::depends_on(&mut reader),
        lifecycle: reader
            .block("lifecycle")
            .map(|block| lifecycle(block, mode, reader.diagnostics))
            .unwrap_or_default(),
        provisioning,
        check: None,
        body: reader.rest(),
    };
    refuse_own_name(&resource.address, &resource.lifecycle.preconditions, "precondition", diagnostics);
    refuse_own_name(&resource.address, &resource.lifecycle.postconditions, "postcondition", diagnostics);
    resource
}

fn refuse_own_name(address: &Resource, rules: &[Rule], kind: &str, diagnostics: &mut Diagnostics) {
    for expr in rules.iter().flat_map(|rule| [&rule.condition, &rule.error_message]) {
        let mut found = references(expr, &[]).into_iter().flatten();
        if found.any(|reference| matches!(&reference.subject, Subject::Resource(other) if other == address)) {
            let detail = msg!(
                "A condition can't name `{address}`, the block that it is in. A postcondition reaches it as `self`.",
                address
            );
            diagnostics.push(Diagnostic::error(&format!("Invalid reference in {kind}"), detail).at(expr.span));
        }
    }
}

fn lifecycle(block: Block, mode: Mode, diagnostics: &mut Diagnostics) -> Lifecycle {
    let mut reader = Reader::new(block, diagnostics);
    if mode != Mode::Managed {
        for name in ["create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"] {
            if let Some(argument) = reader.take(name) {
                let detail = msg!("This block creates no object, so `{name}` means nothing for it.", name);
                let title = format!("Invalid {} resource lifecycle argument", mode.keyword());
                let refusal = Diagnostic::error(&title, detail);
                reader.diagnostics.push(refusal.at(argument.name.span));
            }
        }
    }
    let mut lifecycle = Lifecycle {
        create_before_destroy: reader.flag("create_before_destroy").unwrap_or(false),
        prevent_destroy: reader.flag("prevent_destroy").unwrap_or(false),
        preconditions: rules(&mut reader, "precondition"),
        postconditions: rules(&mut reader, "postcondition"),
        ..Lifecycle::default()
    };
    match reader.take("ignore_changes").map(|attribute| attribute.value) {
        Some(all) if keyword(&all).is_some_and(|word| **word == *"all") => lifecycle.ignore_all_changes = true,
        Some(list) => {
            let items = static_list(list, reader.diagnostics).into_iter();
            lifecycle.ignore_changes = items.filter_map(|item| ignored(item, reader.diagnostics)).collect();
        }
        None => {}
    }
    if let Some(triggers) = reader.take("replace_triggered_by") {
        lifecycle.replace_triggered_by = static_list(triggers.value, reader.diagnostics);
        let errors = reader.diagnostics.errors();
        for trigger in &lifecycle.replace_triggered_by {
            if reader.diagnostics.errors() == errors {
                check_trigger(trigger, reader.diagnostics);
            }
        }
    }
    if mode == Mode::Managed {
        let triggers = reader.blocks("action_trigger", &[]).into_iter();
        lifecycle.action_triggers = triggers.map(|block| actions::trigger(block, reader.diagnostics)).collect();
    }
    reader.finish();
    lifecycle
}

fn ignored(item: Expr, diagnostics: &mut Diagnostics) -> Option<super::Ignored> {
    if quoted_text(&item).is_some_and(|text| **text == *"*") {
        let detail = msg!("To ignore every attribute, write `ignore_changes = all`.");
        diagnostics.push(Diagnostic::error("Invalid ignore_changes wildcard", detail).at(item.span));
        return None;
    }
    let item = static_reference(item, diagnostics)?;
    let (root, mut steps) = match item.kind {
        ExprKind::Traversal(root, steps) => (*root, steps),
        _ => (item, Vec::new()),
    };
    steps.insert(0, Step { kind: StepKind::Attribute(keyword(&root)?.clone()), span: root.span });
    let path = steps.iter().filter_map(|step| match &step.kind {
        StepKind::Attribute(name) => Some(PathStep::Key(name.clone())),
        StepKind::Index(Expr { kind: ExprKind::Literal(key), .. }) => match Key::from_value(key)? {
            Key::Index(index) => Some(PathStep::Index(index)),
            Key::Name(name) => Some(PathStep::Key(name)),
            Key::None => None,
        },
        _ => None,
    });
    Some(super::Ignored { path: path.collect(), steps })
}

fn check_trigger(trigger: &Expr, diagnostics: &mut Diagnostics) {
    let mut resources = 0;
    for reference in references(trigger, &[]) {
        let Some(reference) = diagnostics.ok(reference) else { return };
        let what = match &reference.subject {
            Subject::Resource(_) => {
                resources += 1;
                continue;
            }
            Subject::Each(name) if **name == *"key" => continue,
            Subject::Count(name) if **name == *"index" => continue,
            Subject::Each(_) => "each reference",
            Subject::Count(_) => "count reference",
            _ => "reference",
        };
        let detail = msg!(
            "Only resources, `count.index` and `each.key` may appear here. To replace when some other value changes, give it to a `terraform_data` as `input` and name that resource."
        );
        let title = format!("Invalid {what} in replace_triggered_by expression");
        diagnostics.push(Diagnostic::error(&title, detail).at(trigger.span));
    }
    let has_splat =
        traversal(trigger).is_some_and(|(_, steps)| steps.iter().any(|step| matches!(step.kind, StepKind::Splat(_))));
    if resources != 1 || has_splat {
        let detail = msg!("Each item of `replace_triggered_by` names exactly one resource, instance or attribute.");
        diagnostics.push(Diagnostic::error("Invalid replace_triggered_by expression", detail).at(trigger.span));
    }
}
