//! Text to tree. The scanner names mistakes and masks what hcl-rs would mishandle, hcl-rs parses the masked
//! text, and lowering turns its tree into ours.

mod excerpt;
mod format;
mod json;
mod lower;
mod scan;
mod template;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

pub use format::{formatted, laid_out, literal, quoted_literal};
pub use json::{drop_repeats, json_blocks};
pub use scan::is_identifier;
pub use tree::*;

use crate::base::{Diagnostic, SourceFile, limits};
use crate::msg;
use excerpt::Excerpt;

/// A `.tf` or `.tf.json` file.
pub fn parse_file(file: &SourceFile) -> Result<Body, Diagnostic> {
    let excerpt = origin_of(file)?;
    if is_json(&file.name) { json::configuration(&excerpt) } else { lower::body(&excerpt) }
}

/// How many mistakes of one file are looked for.
const MOST_MISTAKES: usize = 10;

/// The syntax errors in the top-level blocks that start after `first`, one for each block at most.
pub fn later_mistakes(file: &SourceFile, first: &Diagnostic) -> Vec<Diagnostic> {
    const STARTS: [&str; 7] =
        ["resource \"", "data \"", "variable \"", "output \"", "module \"", "provider \"", "locals {"];
    let next = |mistake: &Diagnostic| {
        let after = mistake.span.filter(|_| mistake.syntax && !is_json(&file.name))?.start as usize;
        let mut lines = file.text.match_indices('\n').map(|(at, _)| at + 1);
        let start = lines.find(|at| *at > after && STARTS.iter().any(|start| file.text[*at..].starts_with(start)))?;
        // Spaces stand in for what has been read, so that places stay as they are.
        let read: String = file.text[..start].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        lower::body(&Excerpt::new(file.id, &(read + &file.text[start..]), 0)).err()
    };
    std::iter::successors(next(first), next).take(MOST_MISTAKES - 1).collect()
}

/// A `.tfvars` or `.tfvars.json` file.
pub fn parse_values(file: &SourceFile) -> Result<Body, Diagnostic> {
    let excerpt = origin_of(file)?;
    if is_json(&file.name) { json::values(&excerpt) } else { lower::body(&excerpt) }
}

pub fn parse_expression(file: &SourceFile) -> Result<Expr, Diagnostic> {
    lower::expression(&origin_of(file)?)
}

/// A whole file as a template, without quotes or backslash escapes.
pub fn parse_template(file: &SourceFile) -> Result<Expr, Diagnostic> {
    lower::bare_template(&origin_of(file)?)
}

pub fn is_json(path: &str) -> bool {
    path.ends_with(".json")
}

fn origin_of(file: &SourceFile) -> Result<Excerpt<'_>, Diagnostic> {
    if file.text.len() > limits::FILE_BYTES {
        let detail = msg!("`{name}` is larger than {limit} MB.", name = file.name, limit = limits::FILE_BYTES >> 20);
        return Err(limits::exceeded(detail).at(file.span(0..0)));
    }
    Ok(Excerpt::new(file.id, &file.text, 0))
}
