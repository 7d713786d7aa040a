//! `init`, `get`, `providers`, `version` and `state replace-provider`. Providers are built in, so nothing is installed.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::arguments::Arguments;
use super::opening::{Reads, mistakes, open_state, require_state};
use super::run::{Context, Step, Stop};
use crate::base::{Code, Diagnostic, Diagnostics, Str};
use crate::config::{Module, Requirement, TERRAFORM_VERSION};
use crate::msg;
use crate::providers::{source_of, version_of};
use crate::value::Quoted;

const REGISTRY: &str = "registry.terraform.io/";

/// The root module with all that it calls, if they can be loaded.
fn tree(run: &Context, arguments: &Arguments) -> Option<Rc<Module>> {
    let loaded = run.workspace.load_leniently(&arguments.inputs(run), &run.ran.sources, &mut Diagnostics::default());
    loaded.map(|(config, _)| config.root)
}

/// The providers of one module by their addresses, each with its version constraint.
fn required(module: &Module) -> BTreeMap<Str, Option<Str>> {
    let listed = module.required_providers.iter().map(|required| &required.name);
    let names = listed
        .chain(module.providers.iter().map(|block| &block.name))
        .chain(module.resources.iter().map(|block| &block.provider));
    let entry = |name: &Str| {
        let constraint = module.requirement(name).and_then(|required| required.version.clone());
        let implied = || source_of(module.provider_kind(name));
        (module.provider_source(name).unwrap_or_else(implied), constraint.map(|(text, _)| text))
    };
    names.map(entry).collect()
}

fn required_anywhere(module: &Module) -> BTreeSet<Str> {
    required(module).into_keys().chain(module.calls.iter().flat_map(|call| required_anywhere(&call.module))).collect()
}

/// The version whose facts the playground has.
fn known_version(source: &str) -> Option<&'static str> {
    let name = source.rsplit('/').next()?;
    version_of(name).filter(|_| *source_of(name) == *source)
}

fn print_modules(run: &mut Context, module: &Module, prefix: &str) {
    for call in &module.calls {
        run.print(&format!("- {prefix}{} in {}", call.name, call.module.path));
        print_modules(run, &call.module, &format!("{prefix}{}.", call.name));
    }
}

pub(super) fn get(run: &mut Context, arguments: &Arguments) -> Step {
    run.ran.diagnostics = mistakes(run, arguments, Reads::Everything);
    run.stop_at_errors()?;
    tree(run, arguments).iter().for_each(|root| print_modules(run, root, ""));
    Ok(())
}

pub(super) fn init(run: &mut Context, arguments: &Arguments) -> Step {
    run.ran.diagnostics = mistakes(run, arguments, Reads::Everything);
    if arguments.value("backend-config").is_some() {
        let detail = msg!("`-backend-config` is passed over. The state stays with the files.");
        run.ran.diagnostics.push(Diagnostic::warning(Code::NotSimulated, detail));
    }
    run.stop_at_errors()?;
    let root = tree(run, arguments).unwrap_or_default();
    if !root.calls.is_empty() {
        run.print("Initializing modules...");
        print_modules(run, &root, "");
    }
    run.print("Initializing provider plugins...");
    for source in required_anywhere(&root) {
        run.print(&match (source.strip_prefix(REGISTRY), known_version(&source)) {
            (Some(name), Some(version)) => format!("- Using {name} v{version} (simulated)"),
            _ if source == source_of("terraform") => format!("- {source} is built in to Terraform"),
            (name, _) => {
                format!("- Using {} (not known: its types are inferred from their use)", name.unwrap_or(&source))
            }
        });
    }
    run.print("\nInitializing the backend...");
    if let Some(old) = run.workspace.state_left_behind() {
        let (path, state) = (run.workspace.state_path().to_string(), run.workspace.read_file(&old).unwrap_or_default());
        run.workspace.write_file(&path, state);
        run.workspace.remove_file(&old);
        run.print(&format!("Moved the state from {old} to {path}."));
    }
    run.print("\nTerraform has been successfully initialized!");
    Ok(())
}

pub(super) fn version(run: &mut Context, arguments: &Arguments) -> Step {
    let used = required_anywhere(&tree(run, arguments).unwrap_or_default());
    let versions: BTreeMap<&str, &str> =
        used.iter().filter_map(|source| Some((&**source, known_version(source)?))).collect();
    if arguments.is_on("json") {
        let document = serde_json::json!({
            "terraform_version": TERRAFORM_VERSION,
            "platform": "planground",
            "provider_selections": versions,
            "terraform_outdated": false,
        });
        run.print(&format!("{document:#}"));
        return Ok(());
    }
    run.print(&format!("Terraform v{TERRAFORM_VERSION}\nsimulated by planground {}", env!("CARGO_PKG_VERSION")));
    versions.iter().for_each(|(source, version)| run.print(&format!("+ provider {source} v{version}")));
    Ok(())
}

pub(super) fn providers(run: &mut Context, arguments: &Arguments) -> Step {
    open_state(run, arguments, Reads::Values)?;
    let root = tree(run, arguments).unwrap_or_default();
    run.print(&format!("\nProviders required by configuration:\n.\n{}", branches(&root, "")));
    let stored: BTreeSet<Str> =
        run.workspace.state.objects.values().map(|object| object.provider.source.clone()).collect();
    if !stored.is_empty() {
        run.print("\nProviders required by state:");
        stored.iter().for_each(|source| run.print(&format!("\n    provider[{source}]")));
    }
    run.ran.stdout.push('\n');
    Ok(())
}

fn branches(module: &Module, indent: &str) -> String {
    let leaf = |(source, constraint): (Str, Option<Str>)| {
        (format!("provider[{source}] {}", constraint.unwrap_or_default()), None)
    };
    let calls = module.calls.iter().map(|call| (format!("module.{}", call.name), Some(&call.module)));
    let all: Vec<_> = required(module).into_iter().map(leaf).chain(calls).collect();
    let mut text = String::new();
    for (at, (label, child)) in all.iter().enumerate() {
        // Terraform's tree has non-breaking spaces beside a trunk.
        let (fork, below) =
            if at + 1 == all.len() { ("└── ", "    ") } else { ("├── ", "│\u{a0}\u{a0} ") };
        text += &format!("{indent}{fork}{}\n", label.trim_end());
        text.extend(child.map(|child| branches(child, &format!("{indent}{below}"))));
    }
    text
}

pub(super) fn replace(run: &mut Context, arguments: &Arguments) -> Step {
    let source = |side: &str, typed: &str| {
        let is_valid = typed.split('/').count() <= 3 && !typed.split('/').any(str::is_empty);
        let detail = || msg!("A provider's source is plain text such as `\"hashicorp/random\"`.");
        let invalid = || Diagnostic::error(&format!("Invalid \"{side}\" provider {}", Quoted(typed)), detail());
        is_valid.then(|| Requirement::in_full(typed)).ok_or_else(invalid)
    };
    let (from, to) = (source("from", &arguments.operands[0])?, source("to", &arguments.operands[1])?);
    require_state(run, arguments, Reads::Everything)?;
    let affected = run.workspace.state.objects.iter().filter(|(_, object)| object.provider.source == from);
    let blocks: BTreeSet<String> = affected.map(|(address, _)| format!("  {}", address.block)).collect();
    if blocks.is_empty() {
        run.print("No matching resources found.");
        return Ok(());
    }
    run.print(&format!("  ~ Updating provider:\n    - {from}\n    + {to}\n\nChanging {} resources:\n", blocks.len()));
    blocks.iter().for_each(|line| run.print(line));
    if !arguments.is_on("auto-approve") {
        run.print("\nDo you want to make these changes?\n  Only 'yes' will be accepted to continue.");
        if run.ask()?.ok_or(Stop::Failed)?.trim_end() != "yes" {
            run.print("Cancelled replacing providers.");
            return Ok(());
        }
    }
    for object in run.workspace.state.objects.values_mut().filter(|object| object.provider.source == from) {
        Rc::make_mut(&mut object.provider).source = to.clone();
    }
    run.workspace.state.serial += 1;
    run.print(&format!("\nSuccessfully replaced provider for {} resources.", blocks.len()));
    Ok(())
}
