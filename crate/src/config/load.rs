//! Reads the root module and every module below it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::calls::PendingCall;
use super::providers::check_providers;
use super::source::{EarlyScope, Source, Supplier};
use super::{BlackBoxes, Config, Module, ProviderBlock, RootValues, Variable, elsewhere, module, selected_workspace};
use crate::base::{Code, Diagnostic, Diagnostics, Files, Phase, Sources, Str, join_path, limits};
use crate::functions::Host;
use crate::msg;

pub fn has_configuration(files: &Files) -> bool {
    module::paths(files, files.working()).next().is_some()
}

/// The root module alone. Its variables are settled before its calls are followed, since a `source` may use them.
pub struct Root {
    /// Without module calls.
    pub config: Config,
    calls: Vec<PendingCall>,
}

impl Root {
    pub fn read(files: &Files, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Root> {
        Root::read_in(files.working(), files, sources, diagnostics)
    }

    /// A test may make the module in any folder the root, without changing the working folder.
    pub fn read_in(folder: &str, files: &Files, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Root> {
        diagnostics.ok(check_bytes(bytes_in(files, folder)))?;
        let errors = diagnostics.errors();
        let (root, calls) = module::read(folder, files, sources, diagnostics);
        let config = Config {
            root: Rc::new(root),
            sources: sources.clone(),
            files: files.clone(),
            workspace: selected_workspace(files),
        };
        (diagnostics.errors() == errors).then_some(Root { config, calls })
    }

    /// These take the place of the module's own blocks of the same names.
    pub fn use_providers(&mut self, blocks: Vec<ProviderBlock>) {
        let Some(module) = Rc::get_mut(&mut self.config.root) else { return };
        module.providers.retain(|own| blocks.iter().all(|block| block.name != own.name));
        module.providers.extend(blocks);
    }

    pub fn load_calls(
        self,
        values: &RootValues,
        black_boxes: BlackBoxes,
        diagnostics: &mut Diagnostics,
    ) -> Option<Config> {
        let Config { root, sources, files, workspace } = self.config;
        let errors = diagnostics.errors();
        let mut loader = Loader {
            host: &Host::new(files.clone(), sources.clone(), 0, 0, Phase::Validate),
            diagnostics,
            misfits: Diagnostics::default(),
            loaded: BTreeMap::new(),
            black_boxes,
            stand_ins: BTreeMap::new(),
            key: Vec::new(),
            open: vec![root.folder.to_string()],
            bytes_read: bytes_in(&files, &root.folder),
        };
        let supply = |variable: &Variable, _: &mut Diagnostics| {
            values.get(&variable.name).map(|given| (given.value.clone(), given.span))
        };
        let root = loader.follow_calls(Rc::into_inner(root)?, self.calls, &supply)?.module;
        let misfits = loader.misfits;
        check_providers(&root, None, None, diagnostics);
        if diagnostics.errors() == errors {
            diagnostics.append(misfits);
        }
        (diagnostics.errors() == errors).then_some(Config { root, sources, files, workspace })
    }
}

fn bytes_in(files: &Files, folder: &str) -> usize {
    module::paths(files, folder).filter_map(|path| files.content(path)).map(|content| content.bytes().len()).sum()
}

fn check_bytes(bytes: usize) -> Result<(), Diagnostic> {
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
    host: &'a Host,
    diagnostics: &'a mut Diagnostics,
    /// How calls don't fit their modules, which is reported only once the whole tree has loaded.
    misfits: Diagnostics,
    /// A folder is read once, however often it is called, unless `const` variables may make its calls differ.
    loaded: BTreeMap<String, Option<Loaded>>,
    /// The folders that lead to the one being read.
    open: Vec<String>,
    /// The names of the calls that lead there.
    key: Vec<Str>,
    black_boxes: BlackBoxes,
    /// What `black_boxes` gave for each folder.
    stand_ins: BTreeMap<String, BTreeMap<Str, String>>,
    bytes_read: usize,
}

impl Loader<'_> {
    fn follow_calls(&mut self, mut module: Module, pending: Vec<PendingCall>, supply: Supplier) -> Option<Loaded> {
        let errors = self.diagnostics.errors();
        let scope = EarlyScope::new(&module, self.host, supply, self.diagnostics);
        if self.diagnostics.errors() > errors {
            return None;
        }
        let (mut calls, mut depth, wanted, mut resolved) = (0, 0, pending.len(), Vec::new());
        for call in pending {
            self.key.push(call.call.name.clone());
            let child = self.called(&module.folder, &scope, &call);
            self.key.pop();
            let Some(child) = child else { continue };
            calls += 1 + child.calls;
            depth = depth.max(1 + child.depth);
            if calls > limits::MODULE_CALLS || depth > limits::MODULE_DEPTH {
                self.diagnostics.push(too_many_modules().at(call.source.span));
                return None;
            }
            resolved.push(call.resolve(child.module, &mut self.misfits));
        }
        module.calls = resolved;
        (module.calls.len() == wanted).then(|| Loaded { module: Rc::new(module), calls, depth })
    }

    fn called(&mut self, caller: &str, scope: &EarlyScope, call: &PendingCall) -> Option<Loaded> {
        let folder = match self.diagnostics.ok(scope.source(&call.source, call.has_version))? {
            Source::Local(path) => join_path(caller, &path),
            Source::Elsewhere(source) => match elsewhere::find(&self.host.files, &self.key.join("."), &source) {
                Some(folder) => folder,
                None => return self.black_box(caller, call, source),
            },
        };
        self.diagnostics.ok(self.check_folder(&folder, call))?;
        if let Some(known) = self.loaded.get(&folder) {
            return known.clone();
        }
        let supply = |variable: &Variable, diagnostics: &mut Diagnostics| {
            let argument = &call.call.argument(&variable.name)?.value;
            let value = diagnostics.ok(scope.argument(argument)).unwrap_or_else(crate::value::Value::dynamic);
            Some((value, Some(argument.span)))
        };
        self.open.push(folder.clone());
        let loaded = self.read_child(&folder, &supply);
        self.open.pop();
        if loaded.as_ref().is_none_or(|loaded| loaded.module.variables.iter().all(|variable| !variable.constant)) {
            self.loaded.insert(folder, loaded.clone());
        }
        loaded
    }

    fn black_box(&mut self, caller: &str, call: &PendingCall, source: Str) -> Option<Loaded> {
        let Host { files, sources, .. } = self.host;
        let texts = self.stand_ins.entry(caller.into()).or_insert_with(|| (self.black_boxes)(files, caller));
        let folder = format!("<module.{}>", self.key.join(".module."));
        let mut own = Files::default();
        own.write(&join_path(&folder, "main.tf"), texts.get(&call.call.name).map_or("", String::as_str));
        let (module, _) = module::read(&folder, &own, sources, self.diagnostics);
        let detail = msg!(
            "The files of `{source}` are not here, and nothing is downloaded. Each instance of it is planned as one black box, and its outputs are made up. To plan what is inside, add the module's folder, or run `terraform init` before you open the project.",
            source
        );
        self.misfits.push(Diagnostic::warning(Code::AbsentModule, detail).at(call.source.span));
        Some(Loaded { module: Rc::new(Module { absent: Some(source), ..module }), calls: 0, depth: 0 })
    }

    /// Like Terraform, keeps quiet about the warnings in a child's text.
    fn read_child(&mut self, folder: &str, supply: Supplier) -> Option<Loaded> {
        self.bytes_read += bytes_in(&self.host.files, folder);
        self.diagnostics.ok(check_bytes(self.bytes_read))?;
        let mut found = Diagnostics::default();
        let (module, calls) = module::read(folder, &self.host.files, &self.host.sources, &mut found);
        if found.has_errors() {
            found.into_iter().filter(Diagnostic::is_error).for_each(|error| self.diagnostics.push(error));
            return None;
        }
        for provider in module.providers.iter().filter(|provider| !provider.configured) {
            let detail = msg!(
                "A module gets its providers from its caller. Remove this block, and name the provider in `required_providers`."
            );
            self.misfits.push(Diagnostic::warning("Redundant empty provider block", detail).at(provider.span));
        }
        self.follow_calls(module, calls, supply)
    }

    fn check_folder(&self, folder: &str, call: &PendingCall) -> Result<(), Diagnostic> {
        let span = call.source.span;
        if self.open.iter().any(|open| open == folder) {
            let detail = msg!("The module in `{folder}` calls itself, so its tree has no end.", folder);
            return Err(limits::exceeded(detail).at(span));
        }
        if self.open.len() > limits::MODULE_DEPTH {
            return Err(too_many_modules().at(span));
        }
        self.host.files.open_folder(folder).map_err(|error| error.at(span))?;
        if self.host.files.below(folder).next().is_none() {
            let detail = msg!(
                "`module.{name}` at {place} calls the folder `{folder}`, which does not exist. Add a file such as `{folder}/main.tf`, or correct `source`.",
                name = call.call.name,
                place = self.host.sources.place(span),
                folder
            );
            return Err(Diagnostic::error("Unreadable module directory", detail));
        }
        Ok(())
    }
}

fn too_many_modules() -> Diagnostic {
    limits::exceeded(msg!(
        "A configuration may have {calls} module calls, nested {depth} deep.",
        calls = limits::MODULE_CALLS,
        depth = limits::MODULE_DEPTH
    ))
}
