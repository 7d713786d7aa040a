//! Keeps each file's tree for as long as its text is unchanged, since a keystroke changes one file of hundreds.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::base::{Diagnostic, FileId, SourceFile, Str, limits};
use crate::syntax::{Body, parse_file};

#[derive(Default)]
struct Trees {
    /// A tree's spans hold the file's id, which depends on what a run has read before it.
    by_file: BTreeMap<(Str, FileId), (Str, Body)>,
    bytes: usize,
}

thread_local! {
    static TREES: RefCell<Trees> = RefCell::default();
}

pub fn parsed(file: &SourceFile) -> Result<Body, Diagnostic> {
    let key = (file.name.clone(), file.id);
    TREES.with_borrow_mut(|trees| {
        if let Some((_, body)) = trees.by_file.get(&key).filter(|(text, _)| *text == file.text) {
            return Ok(body.clone());
        }
        let body = parse_file(file)?;
        if trees.bytes > limits::PROJECT_BYTES {
            *trees = Trees::default();
        }
        let replaced = trees.by_file.insert(key, (file.text.clone(), body.clone()));
        trees.bytes = trees.bytes + file.text.len() - replaced.map_or(0, |(text, _)| text.len());
        Ok(body)
    })
}
