//! Takes a body apart piece by piece, and reports what nobody asked for.

use super::meta;
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::eval::constant;
use crate::msg;
use crate::syntax::{Attribute, Block, Body, Expr, Name, is_identifier};
use crate::value::{Type, Value, convert};

pub(super) struct Reader<'a> {
    body: Body,
    /// The kind and labels of the block; none for a whole file.
    pub header: Span,
    kind: Option<Str>,
    asked_arguments: Vec<&'static str>,
    asked_blocks: Vec<&'static str>,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Reader<'a> {
    pub fn new(block: Block, diagnostics: &'a mut Diagnostics) -> Self {
        Reader { header: block.header, kind: Some(block.kind.text), ..Reader::of_file(block.body, diagnostics) }
    }

    pub fn of_file(body: Body, diagnostics: &'a mut Diagnostics) -> Self {
        let header = body.span;
        Reader { body, header, kind: None, asked_arguments: Vec::new(), asked_blocks: Vec::new(), diagnostics }
    }

    pub fn take(&mut self, name: &'static str) -> Option<Attribute> {
        self.asked_arguments.push(name);
        let at = self.body.attributes.iter().position(|attribute| *attribute.name.text == *name)?;
        Some(self.body.attributes.remove(at))
    }

    pub fn require(&mut self, name: &'static str) -> Option<Expr> {
        let found = self.take(name);
        if found.is_none() {
            let kind = self.kind.as_deref().unwrap_or_default();
            let detail = msg!("A `{kind}` block needs the argument `{name}`.", kind, name);
            self.diagnostics.push(Diagnostic::error("Missing required argument", detail).at(self.body.opening()));
        }
        found.map(|attribute| attribute.value)
    }

    /// The blocks of one kind that have the right number of labels.
    pub fn blocks(&mut self, kind: &'static str, labels: &[&str]) -> Vec<Block> {
        self.asked_blocks.push(kind);
        let mut found: Vec<Block> = self.body.blocks.extract_if(.., |block| *block.kind.text == *kind).collect();
        found.retain(|block| self.diagnostics.ok(check_labels(block, labels)).is_some());
        found
    }

    /// A block that may appear once.
    pub fn block(&mut self, kind: &'static str) -> Option<Block> {
        let mut found = self.blocks(kind, &[]).into_iter();
        let first = found.next();
        for again in found {
            let detail = msg!("Only one `{kind}` block may stand here. Merge this one into the first.", kind);
            self.diagnostics.push(Diagnostic::error(&format!("Duplicate {kind} block"), detail).at(again.header));
        }
        first
    }

    /// An argument that is one of a few bare words.
    pub fn keyword(&mut self, name: &'static str, words: &[&'static str]) -> Option<&'static str> {
        let value = self.take(name)?.value;
        let written = meta::keyword(&value).or(value.literal_text());
        let Some(word) = words.iter().find(|word| written.is_some_and(|written| **written == ***word)) else {
            let detail = msg!("`{name}` is one of these words: `{words}`.", name, words = words.join(", "));
            self.diagnostics.push(Diagnostic::error(&format!("Invalid \"{name}\" keyword"), detail).at(value.span));
            return None;
        };
        if value.literal_text().is_some() {
            let warning =
                Diagnostic::warning("Quoted keywords are deprecated", msg!("Write `{word}` without quotes.", word));
            self.diagnostics.push(warning.at(value.span).with_replacement(value.span, word));
        }
        Some(word)
    }

    pub fn flag(&mut self, name: &'static str) -> Option<bool> {
        let attribute = self.take(name)?;
        setting(&attribute, Type::Bool, self.diagnostics)?.as_bool()
    }

    pub fn text(&mut self, name: &'static str) -> Option<(Str, Span)> {
        let attribute = self.take(name)?;
        Some((setting(&attribute, Type::String, self.diagnostics)?.as_str()?.clone(), attribute.span()))
    }

    /// What is left, for a provider or a module to read. A `_` block holds arguments named like meta-arguments.
    pub fn rest(mut self) -> Body {
        if let Some(escaped) = self.block("_") {
            self.body.attributes.extend(escaped.body.attributes);
            self.body.blocks.extend(escaped.body.blocks);
        }
        self.body
    }

    /// Refuses all that is left.
    pub fn finish(self) {
        for Attribute { name, .. } in &self.body.attributes {
            let refusal = self.unsupported_argument(name);
            self.diagnostics.push(refusal);
        }
        for Block { kind, .. } in &self.body.blocks {
            let refusal = self.unsupported_block(kind);
            self.diagnostics.push(refusal);
        }
    }

    fn unsupported_argument(&self, Name { text: name, span }: &Name) -> Diagnostic {
        let detail = match &self.kind {
            _ if self.asked_blocks.contains(&&**name) => msg!("`{name}` is a block: leave out the `=`.", name),
            Some(kind) => msg!("A `{kind}` block has no argument named `{name}`.", kind, name),
            None => msg!(
                "A configuration file holds only blocks. To set a variable, put `{name} = ...` in a `.tfvars` file; to name a value, put it in a `locals` block.",
                name
            ),
        };
        let title = if self.body.is_json { "Extraneous JSON object property" } else { "Unsupported argument" };
        Diagnostic::error(title, detail).at(*span).suggesting(name, *span, self.asked_arguments.iter().copied())
    }

    fn unsupported_block(&self, Name { text: name, span }: &Name) -> Diagnostic {
        let detail = match &self.kind {
            _ if self.asked_arguments.contains(&&**name) => {
                msg!("`{name}` is an argument: write `{name} = ...`, with the `=`.", name)
            }
            Some(kind) => msg!("A `{kind}` block takes no `{name}` block.", kind, name),
            None => msg!("Terraform has no top-level block called `{name}`.", name),
        };
        let refusal = Diagnostic::error("Unsupported block type", detail).at(*span);
        refusal.suggesting(name, *span, self.asked_blocks.iter().copied())
    }
}

fn check_labels(block: &Block, labels: &[&str]) -> Result<(), Diagnostic> {
    let kind = &block.kind.text;
    let detail = || {
        let header: String = labels.iter().map(|label| format!(" \"{}\"", label.to_ascii_uppercase())).collect();
        msg!("This block starts like this: `{kind}{header} {`.", kind, header)
    };
    match (block.labels.get(labels.len()), labels.get(block.labels.len())) {
        (Some(extra), _) => Err(Diagnostic::error(&format!("Extraneous label for {kind}"), detail()).at(extra.span)),
        (_, Some(label)) => Err(Diagnostic::error(&format!("Missing {label} for {kind}"), detail()).at(block.header)),
        _ => Ok(()),
    }
}

/// An argument that Terraform reads before it evaluates anything.
pub(super) fn setting(attribute: &Attribute, ty: Type, diagnostics: &mut Diagnostics) -> Option<Value> {
    let value = constant(&attribute.value, None, diagnostics);
    let converted = convert(&value, &ty).ok().filter(|value| value.is_known() && !value.is_null());
    if converted.is_none() {
        let name = &attribute.name.text;
        let detail = match ty {
            Type::Bool => msg!("`{name}` is read before anything is evaluated. Write `true` or `false`.", name),
            _ => msg!("`{name}` is read before anything is evaluated. Write plain text in quotes.", name),
        };
        diagnostics.push(Diagnostic::error("Unsuitable value type", detail).at(attribute.value.span));
    }
    converted
}

/// A label that other code must be able to refer to.
pub(super) fn identifier(label: &Name, title: &str, diagnostics: &mut Diagnostics) -> Str {
    if !is_identifier(&label.text) {
        let detail = msg!(
            "A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes."
        );
        diagnostics.push(Diagnostic::error(title, detail).at(label.span));
    }
    label.text.clone()
}
