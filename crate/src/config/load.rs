//! Reads the root module and every module below it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::calls::{PendingCall, check_providers};
use super::{Config, Module, module};
use crate::base::{Diagnostic, Diagnostics, Files, Sources, join_path, limits};
use crate::msg;

pub fn has_configuration(files: &Files) -> bool {
    module::paths(files, ".").next().is_some()
}

/// Reports all that Terraform refuses before it evaluates anything. Gives nothing after an error.
pub fn load(files: &Files, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Config> {
    diagnostics.ok(check_size(files))?;
    let errors = diagnostics.errors();
    let mut loader = Loader {
        files,
        sources,
        diagnostics,
        misfits: Diagnostics::default(),
        loaded: BTreeMap::new(),
        open: Vec::new(),
    };
    let root = loader.module(".".into());
    let mut misfits = loader.misfits;
    let root = root?.module;
    check_providers(&root, None, None, diagnostics);
    if diagnostics.errors() == errors {
        for span in root.outputs.iter().filter_map(|output| output.deprecated_span) {
            let detail = msg!("`deprecated` warns a module's callers, and the root module has none. Remove it.");
            misfits.push(Diagnostic::error("Root module output deprecated", detail).at(span));
        }
        diagnostics.append(misfits);
    }
    (diagnostics.errors() == errors).then(|| Config { root, sources: sources.clone(), files: files.clone() })
}

fn check_size(files: &Files) -> Result<(), Diagnostic> {
    let is_source = |path: &str| [".tf", ".tfvars"].iter().any(|end| path.trim_end_matches(".json").ends_with(end));
    let bytes: usize = files.iter().filter(|(path, _)| is_source(path)).map(|(_, text)| text.len()).sum();
    if bytes > limits::PROJECT_BYTES {
        let detail =
            msg!("The project's files hold more than {limit} MB together.", limit = limits::PROJECT_BYTES >> 20);
        return Err(limits::exceeded(detail));
    }
    Ok(())
}

#[derive(Clone)]
struct Loaded {
    module: Rc<Module>,
    /// Calls at every depth, counting each place in the tree.
    calls: usize,
    depth: usize,
}

struct Loader<'a> {
    files: &'a Files,
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    /// Arguments that don't fit their module.
    misfits: Diagnostics,
    /// A folder is read once, however often it is called.
    loaded: BTreeMap<String, Option<Loaded>>,
    /// The folders that lead to the one being read.
    open: Vec<String>,
}

impl Loader<'_> {
    fn module(&mut self, folder: String) -> Option<Loaded> {
        if let Some(known) = self.loaded.get(&folder) {
            return known.clone();
        }
        self.open.push(folder.clone());
        let loaded = self.read(&folder);
        self.open.pop();
        self.loaded.insert(folder, loaded.clone());
        loaded
    }

    fn read(&mut self, folder: &str) -> Option<Loaded> {
        let errors = self.diagnostics.errors();
        let (mut module, pending) = module::read(folder, self.files, self.sources, self.diagnostics);
        if self.diagnostics.errors() > errors {
            return None;
        }
        let (mut calls, mut depth, wanted) = (0, 0, pending.len());
        for call in pending {
            let Some(child) = self.called(folder, &call) else { continue };
            calls += 1 + child.calls;
            depth = depth.max(1 + child.depth);
            if calls > limits::MODULE_CALLS || depth > limits::MODULE_DEPTH {
                self.diagnostics.push(too_many_modules().at(call.source_span));
                return None;
            }
            module.calls.push(call.resolve(child.module, &mut self.misfits));
        }
        (module.calls.len() == wanted).then(|| Loaded { module: Rc::new(module), calls, depth })
    }

    fn called(&mut self, caller: &str, call: &PendingCall) -> Option<Loaded> {
        let folder = join_path(caller, &call.source);
        let refusal = if self.open.contains(&folder) {
            limits::exceeded(msg!("The module in `{folder}` calls itself, so its tree has no end.", folder))
                .at(call.source_span)
        } else if self.open.len() > limits::MODULE_DEPTH {
            too_many_modules().at(call.source_span)
        } else if self.files.below(&folder).next().is_none() {
            let detail = msg!(
                "`module.{name}` at {place} calls the folder `{folder}`, which does not exist. Add a file such as `{folder}/main.tf`, or correct `source`.",
                name = call.call.name,
                place = self.sources.place(call.source_span),
                folder
            );
            Diagnostic::error("Unreadable module directory", detail)
        } else {
            return self.module(folder);
        };
        self.diagnostics.push(refusal);
        None
    }
}

fn too_many_modules() -> Diagnostic {
    limits::exceeded(msg!(
        "A configuration may have {calls} module calls, nested {depth} deep.",
        calls = limits::MODULE_CALLS,
        depth = limits::MODULE_DEPTH
    ))
}
