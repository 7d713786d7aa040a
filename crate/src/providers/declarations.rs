//! What authors declare about types, in comments, so that the file stays valid Terraform:
//! `# planground: forces_replacement = [name, zone]` and `# planground: returns = { id = "ami-1" }`.

use crate::address::{InstanceAddress, Mode, ModulePath};
use crate::base::{Diagnostic, Diagnostics, Message, SourceFile, Sources, Span, Str};
use crate::config::ResourceBlock;
use crate::eval::constant;
use crate::msg;
use crate::syntax::{Body, Expr, ExprKind, StepKind, parse_expression};
use crate::value::{PathStep, Value, convert};

const MARKER: &str = "planground:";
const REPLACEMENT: &str = "forces_replacement";
const RETURNS: &str = "returns";

pub enum Declaration {
    /// Arguments and blocks, each with the blocks that lead to it. All others change in place.
    ForcesReplacement(Vec<Vec<Str>>),
    /// An object.
    Returns(Value),
}

/// What the data sources of one type are declared to return, by their module and name.
#[derive(Clone, Default)]
pub struct Returns(pub Vec<(ModulePath, Str, Value)>);

impl Returns {
    pub fn of(&self, module: &ModulePath, name: &str) -> Option<&Value> {
        self.0.iter().find(|(path, own, _)| path == module && **own == *name).map(|(.., results)| results)
    }

    pub fn at(&self, address: &InstanceAddress) -> Option<&Value> {
        self.of(&address.module().path(), &address.resource().name)
    }

    /// A declared result takes its attribute's type where it can.
    pub fn applied_to(&self, answer: Value, address: &InstanceAddress) -> Value {
        let Some(declared) = self.at(address) else { return answer };
        answer.map_children(&mut |step: PathStep, made_up| match declared.step(&step) {
            Some(given) => convert(given, &made_up.ty()).unwrap_or_else(|_| given.clone()),
            None => made_up.clone(),
        })
    }
}

/// The declarations inside a block and in the comments right above it, each with its place.
pub fn read(block: &ResourceBlock, sources: &Sources, diagnostics: &mut Diagnostics) -> Vec<(Declaration, Span)> {
    let file = sources.file(block.span.file);
    let comments = comments(block, &file);
    let mut found = Vec::new();
    for (index, (span, text)) in comments.iter().enumerate() {
        let Some(start) = text.strip_prefix(MARKER) else { continue };
        let continuation =
            comments[index + 1..].iter().map(|(_, text)| *text).take_while(|text| !text.starts_with(MARKER));
        match parse(&whole(start, continuation), block.address.mode) {
            Ok(declaration) => found.push((declaration, *span)),
            Err(detail) => diagnostics.push(ignored(detail).at(*span)),
        }
    }
    found
}

/// The first line of each of the block's declarations.
pub fn declaration_spans(block: &ResourceBlock, sources: &Sources) -> Vec<Span> {
    read(block, sources, &mut Diagnostics::default()).into_iter().map(|(_, span)| span).collect()
}

pub fn ignored(detail: Message) -> Diagnostic {
    Diagnostic::warning("Declaration ignored", detail)
}

/// The comments that have a line to themselves, without their `#` or `//`.
fn comments<'a>(block: &ResourceBlock, file: &'a SourceFile) -> Vec<(Span, &'a str)> {
    let comment = |line: &'a str| Some(line.trim().strip_prefix('#').or(line.trim().strip_prefix("//"))?.trim());
    let header = block.span.start as usize;
    let above = file.text[..header].split_inclusive('\n').rev();
    let above = above.take_while(|line| comment(line).is_some() || (line.trim().is_empty() && !line.ends_with('\n')));
    let mut start = header - above.map(str::len).sum::<usize>();
    let end = if block.body.span.file == file.id { block.body.span.end as usize } else { header };
    let text = file.text.get(start..end).filter(|text| text.contains(MARKER)).unwrap_or("");
    let mut found = Vec::new();
    for line in text.split_inclusive('\n') {
        let span = file.span(start + line.len() - line.trim_start().len()..start + line.trim_end().len());
        found.extend(comment(line).filter(|_| !is_in_a_value(&block.body, span)).map(|text| (span, text)));
        start += line.len();
    }
    found
}

/// A heredoc may hold lines that look like comments.
fn is_in_a_value(body: &Body, span: Span) -> bool {
    body.attributes.iter().any(|attribute| attribute.value.span.contains(span))
        || body.blocks.iter().any(|block| block.body.span.contains(span) && is_in_a_value(&block.body, span))
}

/// A declaration goes on in the comments that follow while a bracket is open.
fn whole<'a>(start: &'a str, continuation: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut open) = (String::new(), 0);
    for line in std::iter::once(start).chain(continuation) {
        text.extend([line, "\n"]);
        let unquoted = line.replace("\\\\", "").replace("\\\"", "").split('"').step_by(2).collect::<String>();
        open += unquoted.matches(['[', '{']).count() as isize - unquoted.matches([']', '}']).count() as isize;
        if open <= 0 {
            break;
        }
    }
    text
}

fn parse(text: &str, mode: Mode) -> Result<Declaration, Message> {
    let (expected, usage) = match mode {
        Mode::Managed => (
            REPLACEMENT,
            msg!(
                "In a resource, name the arguments that force replacement: `# planground: forces_replacement = [name, zone]`."
            ),
        ),
        _ => (
            RETURNS,
            msg!("In a data source, give what it returns as plain values: `# planground: returns = { id = \"abc\" }`."),
        ),
    };
    let Some((_, source)) = text.split_once('=').filter(|(name, _)| name.trim() == expected) else { return Err(usage) };
    let file = Sources::default().add("<declaration>", source.trim().into());
    let expr = parse_expression(&file).map_err(|error| error.detail.clone().then(usage.clone()))?;
    let declaration = match (mode, &expr.kind) {
        (Mode::Managed, ExprKind::Tuple(items)) => {
            items.iter().map(dotted_name).collect::<Option<_>>().map(Declaration::ForcesReplacement)
        }
        (Mode::Data | Mode::Ephemeral, ExprKind::Object(_)) => {
            let mut errors = Diagnostics::default();
            let value = constant(&expr, None, &mut errors);
            (!errors.has_errors()).then_some(Declaration::Returns(value))
        }
        _ => None,
    };
    declaration.ok_or(usage)
}

/// `boot_disk.image`, bare or quoted. Indexes are passed over.
fn dotted_name(expr: &Expr) -> Option<Vec<Str>> {
    match &expr.kind {
        ExprKind::Variable(name) => Some(vec![name.clone()]),
        ExprKind::Literal(text) => Some(text.as_str()?.split('.').map(Str::from).collect()),
        ExprKind::Traversal(root, steps) => {
            let names = steps
                .iter()
                .filter_map(|step| if let StepKind::Attribute(name) = &step.kind { Some(name.clone()) } else { None });
            Some(dotted_name(root)?.into_iter().chain(names).collect())
        }
        _ => None,
    }
}
