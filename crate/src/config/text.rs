//! From a file's bytes to its syntax tree.

use crate::base::{Content, Diagnostic, Files, SourceFile, Sources, Span};
use crate::msg;
use crate::syntax::{Body, Expr, ExprKind, TemplatePart};

/// As in Terraform, only a comment may hold bytes that are not UTF-8.
pub(super) fn parse(
    path: &str,
    content: &Content,
    files: &Files,
    sources: &Sources,
    parser: fn(&SourceFile) -> Result<Body, Diagnostic>,
) -> Result<Body, Diagnostic> {
    let source = sources.add_from(files.working(), path, content.text().cloned().unwrap_or_default());
    let body = parser(&source)?;
    let Some(span) = content.is_lossy().then(|| undecoded_in(&body)).flatten() else { return Ok(body) };
    let detail = msg!("This text is not UTF-8. Save the file as UTF-8, or type the text again.");
    let mut error = Diagnostic::error("Invalid character encoding", detail).at(span);
    error.syntax = true;
    Err(error)
}

fn undecoded_in(body: &Body) -> Option<Span> {
    let mut found = None;
    body.attributes.iter().for_each(|attribute| find_undecoded(&attribute.value, &mut found));
    found.or_else(|| {
        body.blocks.iter().find_map(|block| {
            let label = block.labels.iter().find(|label| is_undecoded(&label.text));
            label.map(|label| label.span).or_else(|| undecoded_in(&block.body))
        })
    })
}

fn find_undecoded(expr: &Expr, found: &mut Option<Span>) {
    let in_template = matches!(&expr.kind, ExprKind::Template(parts) if has_undecoded(parts));
    if in_template || expr.literal_text().is_some_and(|text| is_undecoded(text)) {
        found.get_or_insert(expr.span);
    }
    expr.for_each_child(&mut |child| find_undecoded(child, found));
}

fn has_undecoded(parts: &[TemplatePart]) -> bool {
    parts.iter().any(|part| match part {
        TemplatePart::Text(text) => is_undecoded(text),
        TemplatePart::Interpolation(_) => false,
        TemplatePart::If(directive) => has_undecoded(&directive.then) || has_undecoded(&directive.otherwise),
        TemplatePart::For(directive) => has_undecoded(&directive.body),
    })
}

fn is_undecoded(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}
