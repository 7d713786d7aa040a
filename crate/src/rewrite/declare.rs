//! Writing the comment that says what replaces an inferred type.

use super::text::{fitted, line_start, splice, spliced, without_blanks};
use crate::base::{Sources, Str};
use crate::config::ResourceBlock;
use crate::syntax::is_identifier;

/// The path and the new text of the block's file. None if the block can't have a comment above it, as in JSON.
pub fn declare_replacement(block: &ResourceBlock, arguments: &[String], sources: &Sources) -> Option<(Str, String)> {
    let (file, at) = (sources.file(block.span.file), block.span.start as usize);
    let before = file.text[line_start(&file.text, at)..at].trim_start_matches('\u{feff}');
    if block.body.is_json
        || !without_blanks(before).is_empty()
        || !arguments.iter().all(|path| path.split('.').all(is_identifier))
    {
        return None;
    }
    let comment = format!("# planground: forces_replacement = [{}]\n", arguments.join(", "));
    Some((file.name.clone(), spliced(&file.text, vec![splice(at..at, fitted(&comment, &file.text, at))])))
}
