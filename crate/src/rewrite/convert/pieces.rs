//! Items that pack several settings into one string, as `web:80` does, and that a block takes apart with `split`.

use super::family::Family;
use super::forcing::Prober;
use super::parts::{Form, Part};
use crate::base::{Sources, Span};
use crate::rewrite::patch::Patch;
use crate::rewrite::syntax::{UNKNOWN, arguments_of, bare};
use crate::rewrite::text::splice;
use crate::syntax::Expr;
use crate::value::{Path, Value};

/// Each piece that is probed takes a plan.
const MOST_PIECES: usize = 8;

/// The pieces that objects are made from, if some other piece only updates them. A key that held that piece too would
/// turn its update into a replacement.
pub fn forcing_pieces(
    prober: &Prober,
    family: &Family,
    list: &Expr,
    items: &[&Value],
    sources: &Sources,
) -> Option<Vec<Part>> {
    let reads = prober.reads_of(family, list);
    let mut splits = Vec::new();
    let arguments = prober.members_beside(family).flat_map(|member| &member.arguments);
    arguments.for_each(|argument| gather_splits(argument, &reads, &mut splits));
    let (_, separator) = *splits.first()?;
    splits.retain(|(_, other)| *other == separator);
    let size = items.iter().filter_map(|item| Some(item.as_str()?.split(separator).count())).min()?;
    if size > MOST_PIECES {
        return None;
    }
    let is_forcing = |at: &usize| {
        let mut patch = Patch::default();
        let mut put = |span: Span, code| patch.add(&sources.file(span.file).name, splice(span.range(), code));
        for (split, _) in &splits {
            put(*split, format!("[for at, piece in {} : at == {at} ? {UNKNOWN} : piece]", sources.text(*split)));
        }
        let whole = reads.iter().filter(|read| !splits.iter().any(|(split, _)| split.contains(**read)));
        whole.for_each(|read| put(*read, UNKNOWN.into()));
        prober.replaced(&patch).is_none_or(|blocks| !blocks.is_empty())
    };
    let forcing = (0..size).filter(is_forcing).map(|at| Part { path: Path::new(), form: Form::Piece(separator, at) });
    Some(forcing.collect::<Vec<_>>()).filter(|parts| (1..size).contains(&parts.len()))
}

/// Each call that splits one of `reads` at one character, with that character.
fn gather_splits(expr: &Expr, reads: &[Span], splits: &mut Vec<(Span, char)>) {
    if let Some([separator, text]) = arguments_of(expr, "split")
        && let Some(separator) = separator.literal_text().and_then(|text| text.parse().ok())
        && reads.contains(&bare(text).span)
    {
        return splits.push((expr.span, separator));
    }
    expr.for_each_child(&mut |child| gather_splits(child, reads, splits));
}
