//! The tree that the rest of the engine reads. Every node knows its span.

use crate::base::{Span, Str};
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Str,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
    /// A block's braces and what is between them, or the whole file.
    pub span: Span,
    /// JSON can't tell a provider's nested block from an argument, so such blocks arrive as attributes.
    pub is_json: bool,
}

impl Body {
    /// Where something that it lacks is reported: its opening brace, or in JSON its closing one.
    pub fn opening(&self) -> Span {
        match self.is_json {
            true => Span { start: self.span.end.saturating_sub(1), ..self.span },
            false => Span { end: self.span.end.min(self.span.start + 1), ..self.span },
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| *attribute.name.text == *name)
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub value: Expr,
}

impl Attribute {
    pub fn span(&self) -> Span {
        self.name.span.to(self.value.span)
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Name,
    /// A label's span includes its quotes.
    pub labels: Vec<Name>,
    pub body: Body,
    /// The kind and the labels.
    pub header: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Null, a bool, a number, a string without `${` or `%{`, or an object key written as a bare name.
    Literal(Value),
    /// A name on its own, or the start of a traversal.
    Variable(Str),
    Parentheses(Box<Expr>),
    Tuple(Vec<Expr>),
    Object(Vec<(Expr, Expr)>),
    /// Always gives a string.
    Template(Vec<TemplatePart>),
    /// `"${x}"` with nothing around it, which gives `x` unconverted.
    Interpolation(Box<Expr>),
    Traversal(Box<Expr>, Vec<Step>),
    Call(Box<Call>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<Expr>, Box<Expr>),
    Conditional(Box<Conditional>),
    For(Box<For>),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    /// With its dot or its brackets.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StepKind {
    Attribute(Str),
    /// `[key]`, or the legacy `.0`.
    Index(Expr),
    /// The steps to take from each element: after `[*]` all that follow, after `.*` only the dotted ones.
    Splat(Vec<Step>),
}

/// Text has its escapes, strip markers and heredoc indentation already dealt with.
#[derive(Clone, Debug)]
pub enum TemplatePart {
    Text(Str),
    Interpolation(Expr),
    If(Box<IfDirective>),
    For(Box<ForDirective>),
}

#[derive(Clone, Debug)]
pub struct IfDirective {
    pub condition: Expr,
    pub then: Vec<TemplatePart>,
    pub otherwise: Vec<TemplatePart>,
}

#[derive(Clone, Debug)]
pub struct ForDirective {
    pub head: ForHead,
    pub body: Vec<TemplatePart>,
    pub span: Span,
}

/// `for key, value in collection`
#[derive(Clone, Debug)]
pub struct ForHead {
    pub key: Option<Name>,
    pub value: Name,
    pub collection: Expr,
}

#[derive(Clone, Debug)]
pub struct For {
    pub head: ForHead,
    /// Present when the result is an object.
    pub key: Option<Expr>,
    pub value: Expr,
    /// `...` after the value.
    pub grouped: bool,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Call {
    /// With its namespace, if any: `core::upper`.
    pub name: Name,
    pub arguments: Vec<Expr>,
    /// `...` after the last argument.
    pub expand_last: bool,
}

#[derive(Clone, Debug)]
pub struct Conditional {
    pub condition: Expr,
    pub then: Expr,
    pub otherwise: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
