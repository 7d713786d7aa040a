//! Finding one's way among the files: where a name is declared, and whether a file is used at all.

use super::{Location, Session};
use crate::address::{Subject, references};
use crate::base::{Files, Sources, Span, folder_of, join_path};
use crate::config::Module;
use crate::sample::blocks_in;
use crate::syntax::{Attribute, Block, Body, StepKind, parse_file};

struct Finder<'a> {
    files: &'a Files,
    sources: &'a Sources,
    /// Of the last run that loaded, which knows where modules from elsewhere are.
    root: Option<&'a Module>,
}

impl Session {
    /// `offset` counts UTF-16 units.
    pub fn definition(&self, path: &str, offset: u32) -> Option<Location> {
        let (files, sources) = (&self.latest().workspace.files, Sources::default());
        let root = self.shown().unwrap_or(self.latest()).config.as_ref().map(|config| &*config.root);
        let span = Finder { files, sources: &sources, root }.find(path, offset)?;
        Some(Location::new(span, &sources))
    }

    /// Whether the run uses this file. While it stops early, any file that Terraform would load counts.
    pub fn is_used(&self, path: &str) -> bool {
        let run = self.latest();
        let uses = run.workspace.files.uses();
        let is_test = path.contains(".tftest.") || path.contains(".tfmock.");
        let may_be_reached = || {
            run.outcome.is_none()
                && crate::config::module_files(&run.project.files, folder_of(path)).any(|other| other == path)
        };
        uses.read.contains(path) || uses.listed.contains(path) || is_test || may_be_reached()
    }
}

fn argument_at(body: &Body, place: Span) -> Option<&Attribute> {
    let own = body.attributes.iter().find(|argument| argument.span().contains(place));
    own.or_else(|| body.blocks.iter().find_map(|block| argument_at(&block.body, place)))
}

fn module_in<'a>(module: &'a Module, folder: &str) -> Option<&'a Module> {
    (*module.folder == *folder)
        .then_some(module)
        .or_else(|| module.calls.iter().find_map(|call| module_in(&call.module, folder)))
}

impl Finder<'_> {
    fn find(&self, path: &str, offset: u32) -> Option<Span> {
        let file = self.sources.add(path, self.files.read(path)?.clone());
        let byte = file.byte_at(offset) as usize;
        let (place, folder, body) = (file.span(byte..byte), folder_of(path), parse_file(&file).ok()?);
        let argument = argument_at(&body, place)?;
        let variable = Subject::Variable(argument.name.text.clone());
        if path.ends_with(".tfvars") {
            return self.declaration(self.files.working(), &variable);
        }
        let call = body.blocks.iter().find(|block| *block.kind.text == *"module" && block.body.span.contains(place));
        if let Some(child) = call.and_then(|call| self.child(folder, call)) {
            if *argument.name.text == *"source" {
                let blocks = blocks_in(self.files, &child, self.sources);
                let is_main = |block: &&Block| self.sources.file(block.header.file).name.ends_with("/main.tf");
                return Some(blocks.iter().find(is_main).or(blocks.first())?.header);
            }
            if argument.name.span.contains(place) {
                return self.declaration(&child, &variable);
            }
        }
        let reference =
            references(&argument.value, &[]).into_iter().flatten().rfind(|found| found.span.contains(place))?;
        let output = reference
            .rest
            .iter()
            .find_map(|step| if let StepKind::Attribute(name) = &step.kind { Some(name) } else { None });
        let inside = output
            .filter(|_| !reference.subject_span.contains(place))
            .and_then(|name| self.output(folder, &reference.subject, name));
        inside.or_else(|| self.declaration(folder, &reference.subject))
    }

    fn declaration(&self, folder: &str, subject: &Subject) -> Option<Span> {
        blocks_in(self.files, folder, self.sources).iter().find_map(|block| match subject {
            Subject::Local(name) if *block.kind.text == *"locals" => Some(block.body.attribute(name)?.name.span),
            _ => (block.subject().as_ref() == Some(subject)).then_some(block.header),
        })
    }

    fn output(&self, folder: &str, call: &Subject, name: &str) -> Option<Span> {
        let blocks = blocks_in(self.files, folder, self.sources);
        let child = self.child(folder, blocks.iter().find(|block| block.subject().as_ref() == Some(call))?)?;
        let is_named =
            |block: &&Block| *block.kind.text == *"output" && block.labels.iter().any(|label| *label.text == *name);
        Some(blocks_in(self.files, &child, self.sources).iter().find(is_named)?.header)
    }

    fn child(&self, folder: &str, call: &Block) -> Option<String> {
        let local = call.source().filter(|source| source.starts_with('.')).map(|source| join_path(folder, source));
        local.or_else(|| {
            let name = &call.labels.first()?.text;
            Some(
                module_in(self.root?, folder)?
                    .calls
                    .iter()
                    .find(|loaded| loaded.name == *name)?
                    .module
                    .folder
                    .to_string(),
            )
        })
    }
}
