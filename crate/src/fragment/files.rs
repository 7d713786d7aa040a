//! The files that hold what was supplied.

use std::collections::BTreeSet;

use super::declarations::{MODULES_FOLDER, Written};
use crate::base::{Files, Sources, file_name, folder_of};
use crate::config::module_files;
use crate::functions::supplied_path;
use crate::sample::{Survey, file_text};
use crate::syntax::parse_file;

const DECLARATIONS: &str = "supplied.tf";
pub(super) const OVERRIDES: &str = "supplied_override.tf";
const HEADING: &str = "# Supplied by planground, so that the code runs. The values are made up: change them freely.\n";
const OVERRIDING: &str = "# Terraform merges each block here into the block of the same name.\n";

pub fn is_supplied(path: &str) -> bool {
    [DECLARATIONS, OVERRIDES].contains(&file_name(path))
}

pub(super) fn with_written(files: &Files, written: &Written) -> Files {
    let mut files = files.clone();
    append(&mut files, DECLARATIONS, &written.blocks);
    append(&mut files, OVERRIDES, &written.overrides);
    for (name, blocks) in &written.modules {
        let path = format!("{MODULES_FOLDER}/{name}/main.tf");
        if files.content(&files.locate(&path)).is_none() {
            append(&mut files, &path, blocks);
        }
    }
    files
}

/// With the files that the code is seen to read, and those that a plan found `absent`.
pub(super) fn with_read_files(mut files: Files, survey: &Survey, absent: &BTreeSet<String>) -> Files {
    let named = survey.files.iter().filter_map(|(path, need)| Some((supplied_path(&files, path)?, need.clone())));
    for (path, need) in named.chain(absent.iter().map(|path| (path.clone(), Default::default()))).collect::<Vec<_>>() {
        // A made-up state would hide the one that applying its configuration gives.
        let can_be_applied = path.ends_with(".tfstate") && module_files(&files, folder_of(&path)).next().is_some();
        if files.exists(&path) == Ok(false) && files.obstacle(&path).is_none() && !can_be_applied {
            files.write(&path, file_text(&path, &need));
        }
    }
    files
}

pub(super) fn append(files: &mut Files, name: &str, blocks: &[String]) {
    if blocks.is_empty() {
        return;
    }
    let path = files.locate(name);
    let heading = || [HEADING, if name == OVERRIDES { OVERRIDING } else { "" }].concat();
    let start = files.read(&path).map_or_else(heading, |text| format!("{}\n", text.trim_end()));
    files.write(&path, blocks.iter().fold(start, |text, block| format!("{text}\n{block}\n")));
}

/// A supplied file's text without the blocks that are still as they were written, and so can be written afresh.
pub fn without_blocks(text: &str, blocks: &[String]) -> Option<String> {
    let rest = blocks.iter().fold(text.to_string(), |text, block| text.replacen(&format!("\n{block}\n"), "", 1));
    let is_empty = parse_file(&Sources::default().add(DECLARATIONS, rest.as_str().into()))
        .is_ok_and(|body| body.blocks.is_empty());
    (!is_empty).then_some(rest)
}
