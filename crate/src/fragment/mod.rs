//! Makes incomplete code run, by writing ordinary HCL beside it. The planner itself stays strict.

mod alternatives;
mod arguments;
mod declarations;
mod expressions;
mod files;
mod frame;
mod hosts;
mod misspelling;
mod modules;
mod omissions;
mod padded;
mod supply;
mod text;
mod workspace;

pub use files::{is_supplied, without_blocks};
pub use frame::{Framed, frame, frame_values};
pub use hosts::Surroundings;
pub use misspelling::meant;
pub use padded::Padded;
pub use supply::{Supplied, supply, unaided};
pub use workspace::supply_in_workspace;

use crate::base::{Files, Sources};
use crate::config::{Inputs, module_files};
use crate::sample::blocks_in;

/// The project with all that its root module lacks, or nothing if it lacks nothing that can be supplied.
/// A file that is no valid Terraform by itself keeps its text under a name that Terraform ignores, beside a copy that is.
pub fn complete(files: &Files, inputs: &Inputs) -> Option<Files> {
    let surroundings = Surroundings::of(&blocks_in(files, files.working(), &Sources::default()));
    let mut completed = files.clone();
    for path in module_files(files, files.working()) {
        let (Some(stem), Some(text)) = (path.strip_suffix(".tf"), files.read(path)) else { continue };
        let framed = frame(text, &surroundings);
        let [original, copy, values] =
            ["tf.txt", "supplied.tf", "supplied.auto.tfvars"].map(|end| format!("{stem}.{end}"));
        if !(framed.is_completed || framed.values.is_some())
            || text::parse(&framed.code.text()).is_none()
            || [&original, &copy, &values].iter().any(|path| files.content(path).is_some())
        {
            continue;
        }
        let heading = format!(
            "# Your lines, completed by planground. They are unchanged in {}.\n\n",
            crate::base::file_name(&original)
        );
        completed.remove(path);
        completed.write(&original, files.content(path)?.clone());
        completed.write(&copy, heading.clone() + &framed.code.text());
        framed.values.into_iter().for_each(|lines| completed.write(&values, heading.clone() + &lines.text()));
    }
    let completed = supply(&completed, inputs).files;
    (completed != *files).then_some(completed)
}
