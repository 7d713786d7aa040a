//! From hcl-rs's tree of the mask to our tree of the text. What the mask hides is read from the text, by span.

use std::iter::Peekable;
use std::ops::Range;

use hcl::edit::expr::{self as theirs, Expression, TraversalOperator};
use hcl::edit::structure::{self, Structure};
use hcl::edit::{Decorated, Span as _, parser};

use super::excerpt::Excerpt;
use super::scan::{Goal, Scanned, name_length, number_length, number_literal, scan};
use super::template::{Piece, assemble};
use super::tree::*;
use crate::base::Diagnostic;
use crate::msg;
use crate::value::Value;

pub fn body(excerpt: &Excerpt) -> Result<Body, Diagnostic> {
    let Scanned { mask, templates } = scan(excerpt, Goal::Body)?;
    let parsed = parser::parse_body(&mask).map_err(|error| refused(excerpt, &error))?;
    Ok(Lowering { excerpt, mask: &mask, shift: 0, templates }.body(&parsed, 0..excerpt.text.len()))
}

pub fn expression(excerpt: &Excerpt) -> Result<Expr, Diagnostic> {
    enclosed(excerpt, Goal::Expression, |lowering, items| match items {
        [item] => lowering.expr(item),
        _ => Expr { kind: ExprKind::Literal(Value::dynamic()), span: excerpt.span(0..0) },
    })
}

pub fn bare_template(excerpt: &Excerpt) -> Result<Expr, Diagnostic> {
    enclosed(excerpt, Goal::Template, |lowering, items| {
        let inner = items.iter().map(|item| lowering.expr(item)).collect::<Vec<_>>();
        Expr { kind: lowering.template(0, inner), span: excerpt.span(0..excerpt.text.len()) }
    })
}

/// Parses the mask as the items of a tuple, which also allows spaces around it.
fn enclosed(
    excerpt: &Excerpt,
    goal: Goal,
    lower: impl Fn(&mut Lowering, &[&Expression]) -> Expr,
) -> Result<Expr, Diagnostic> {
    let Scanned { mask, templates } = scan(excerpt, goal)?;
    let parsed = parser::parse_expr(&format!("[{mask}]")).map_err(|error| refused(excerpt, &error))?;
    let items = parsed.as_array().into_iter().flatten().collect::<Vec<_>>();
    Ok(lower(&mut Lowering { excerpt, mask: &mask, shift: 1, templates }, &items))
}

/// The scanner lets through only what hcl-rs takes, so this would be a fault of ours.
fn refused(excerpt: &Excerpt, error: &parser::Error) -> Diagnostic {
    let at = excerpt.text.floor_char_boundary(error.location().offset());
    let detail =
        msg!("The playground's parser can't read this, though Terraform may: {reason}.", reason = error.message());
    Diagnostic::not_simulated(detail).at(excerpt.span(at..at))
}

struct Lowering<'a> {
    excerpt: &'a Excerpt<'a>,
    mask: &'a str,
    /// How many bytes were put before the mask.
    shift: usize,
    templates: Vec<(usize, Vec<Piece>)>,
}

type Operators<'a> = Peekable<std::slice::Iter<'a, Decorated<TraversalOperator>>>;

impl Lowering<'_> {
    fn range(&self, span: Option<Range<usize>>) -> Range<usize> {
        span.map_or(0..0, |span| span.start - self.shift..span.end - self.shift)
    }

    fn name(&self, span: Option<Range<usize>>) -> Name {
        let range = self.range(span);
        Name { text: self.excerpt.text[range.clone()].into(), span: self.excerpt.span(range) }
    }

    fn body(&mut self, parsed: &structure::Body, range: Range<usize>) -> Body {
        let mut body =
            Body { attributes: Vec::new(), blocks: Vec::new(), span: self.excerpt.span(range), is_json: false };
        for item in parsed {
            match item {
                Structure::Attribute(attribute) => {
                    body.attributes
                        .push(Attribute { name: self.name(attribute.key.span()), value: self.expr(&attribute.value) });
                }
                Structure::Block(block) => body.blocks.push(self.block(block)),
            }
        }
        body
    }

    fn block(&mut self, block: &structure::Block) -> Block {
        let kind = self.name(block.ident.span());
        let label = |label: &structure::BlockLabel| Name {
            text: label.as_str().into(),
            span: self.excerpt.span(self.range(label.span())),
        };
        let labels: Vec<Name> = block.labels.iter().map(label).collect();
        let header = kind.span.to(labels.last().unwrap_or(&kind).span);
        let open = self.next_token(header.end as usize);
        Block { kind, labels, header, body: self.body(&block.body, open..self.range(block.span()).end) }
    }

    fn next_token(&self, from: usize) -> usize {
        self.mask.len() - self.mask[from..].trim_start_matches(' ').len()
    }

    fn boxed(&mut self, parsed: &Expression) -> Box<Expr> {
        Box::new(self.expr(parsed))
    }

    fn expr(&mut self, parsed: &Expression) -> Expr {
        let range = self.range(parsed.span());
        let span = self.excerpt.span(range.clone());
        let kind = match parsed {
            Expression::Bool(value) => ExprKind::Literal(Value::bool(*value.value())),
            Expression::Number(_) => return self.literal(range),
            Expression::Variable(_) => ExprKind::Variable(self.name(parsed.span()).text),
            Expression::Parenthesis(inner) => ExprKind::Parentheses(self.boxed(inner.inner())),
            Expression::Array(items) => self.array(items, range.start),
            Expression::FuncCall(call) => self.call(call, range.start),
            Expression::ForExpr(each) => self.for_expression(each),
            Expression::Traversal(traversal) => {
                let source = self.boxed(&traversal.expr);
                let steps = self.steps(&mut traversal.operators.iter().peekable(), false);
                let span = source.span.to(steps.last().map_or(span, |last| last.span));
                return Expr { kind: ExprKind::Traversal(source, steps), span };
            }
            Expression::UnaryOp(operation) => {
                let negates = *operation.operator.value() == theirs::UnaryOperator::Neg;
                let operand = self.boxed(&operation.expr);
                let span = span.to(operand.span);
                let operator = if negates { UnaryOperator::Negate } else { UnaryOperator::Not };
                return Expr { kind: ExprKind::Unary(operator, operand), span };
            }
            Expression::BinaryOp(operation) => {
                let (left, right) = (self.boxed(&operation.lhs_expr), self.boxed(&operation.rhs_expr));
                let span = left.span.to(right.span);
                return Expr {
                    kind: ExprKind::Binary(binary_operator(*operation.operator.value()), left, right),
                    span,
                };
            }
            Expression::Conditional(choice) => return self.conditional(choice),
            // Objects and templates reach hcl-rs as arrays, which leaves null.
            _ => ExprKind::Literal(Value::null(crate::value::Type::Dynamic)),
        };
        Expr { kind, span }
    }

    fn conditional(&mut self, choice: &theirs::Conditional) -> Expr {
        let [condition, then, otherwise] =
            [&choice.cond_expr, &choice.true_expr, &choice.false_expr].map(|part| self.expr(part));
        let span = condition.span.to(otherwise.span);
        Expr { kind: ExprKind::Conditional(Box::new(Conditional { condition, then, otherwise })), span }
    }

    /// A number. hcl-rs takes a minus sign as part of it.
    fn literal(&self, range: Range<usize>) -> Expr {
        let span = self.excerpt.span(range.clone());
        if self.mask[range.start..].starts_with('-') {
            let operand = self.literal(self.next_token(range.start + 1)..range.end);
            let span = span.to(operand.span);
            return Expr { kind: ExprKind::Unary(UnaryOperator::Negate, Box::new(operand)), span };
        }
        Expr {
            kind: ExprKind::Literal(number_literal(&self.excerpt.text[range]).map_or(Value::dynamic(), Value::number)),
            span,
        }
    }

    fn array(&mut self, items: &theirs::Array, start: usize) -> ExprKind {
        let opener = self.excerpt.text.as_bytes()[start];
        if opener == b'{' {
            let (mut entries, mut items) = (Vec::with_capacity(items.len() / 2), items.iter());
            while let (Some(key), Some(value)) = (items.next(), items.next()) {
                entries.push((self.key(key), self.expr(value)));
            }
            return ExprKind::Object(entries);
        }
        let items = items.iter().map(|item| self.expr(item)).collect::<Vec<_>>();
        if opener != b'[' {
            return self.template(start, items);
        }
        ExprKind::Tuple(items)
    }

    fn key(&mut self, key: &Expression) -> Expr {
        if !matches!(key, Expression::Variable(_) | Expression::Bool(_) | Expression::Null(_)) {
            return self.expr(key);
        }
        let range = self.range(key.span());
        Expr {
            kind: ExprKind::Literal(Value::string(&self.excerpt.text[range.clone()])),
            span: self.excerpt.span(range),
        }
    }

    fn template(&mut self, start: usize, inner: Vec<Expr>) -> ExprKind {
        let slot = self.templates.partition_point(|(at, _)| *at < start);
        assemble(self.templates.get_mut(slot).map(|(_, pieces)| std::mem::take(pieces)).unwrap_or_default(), inner)
    }

    fn call(&mut self, call: &theirs::FuncCall, start: usize) -> ExprKind {
        let end = start + self.mask[start..].split('(').next().map_or(0, |name| name.trim_end().len());
        let first = &self.excerpt.text[start..][..name_length(&self.mask[start..])];
        let text = format!("{first}{}", self.mask[start + first.len()..end].replace(' ', ""));
        let name = Name { text: text.into(), span: self.excerpt.span(start..end) };
        let arguments = call.args.iter().map(|argument| self.expr(argument)).collect::<Vec<_>>();
        ExprKind::Call(Box::new(Call { name, arguments, expand_last: call.args.expand_final() }))
    }

    fn for_expression(&mut self, each: &theirs::ForExpr) -> ExprKind {
        let head = ForHead {
            key: each.intro.key_var.as_ref().map(|key| self.name(key.span())),
            value: self.name(each.intro.value_var.span()),
            collection: self.expr(&each.intro.collection_expr),
        };
        ExprKind::For(Box::new(For {
            head,
            key: each.key_expr.as_ref().map(|key| self.expr(key)),
            value: self.expr(&each.value_expr),
            grouped: each.grouping,
            condition: each.cond.as_ref().map(|condition| self.expr(&condition.expr)),
        }))
    }

    fn steps(&mut self, operators: &mut Operators, only_dotted: bool) -> Vec<Step> {
        use TraversalOperator::{AttrSplat, FullSplat, GetAttr, Index, LegacyIndex};
        let mut steps = Vec::new();
        while let Some(operator) =
            operators.next_if(|next| !only_dotted || matches!(next.value(), GetAttr(_) | LegacyIndex(_)))
        {
            let range = self.range(operator.span());
            let mut span = self.excerpt.span(range.clone());
            let kind = match operator.value() {
                GetAttr(name) => StepKind::Attribute(name.as_str().into()),
                Index(key) => StepKind::Index(self.expr(key)),
                LegacyIndex(_) => {
                    let start = range.end - 1;
                    let key = self.literal(start..start + number_length(&self.excerpt.text.as_bytes()[start..]));
                    span = span.to(key.span);
                    StepKind::Index(key)
                }
                splat @ (AttrSplat(_) | FullSplat(_)) => {
                    let each = self.steps(operators, matches!(splat, AttrSplat(_)));
                    span = span.to(each.last().map_or(span, |last| last.span));
                    StepKind::Splat(each)
                }
            };
            steps.push(Step { kind, span });
        }
        steps
    }
}

fn binary_operator(operator: theirs::BinaryOperator) -> BinaryOperator {
    use theirs::BinaryOperator as Theirs;
    match operator {
        Theirs::Or => BinaryOperator::Or,
        Theirs::And => BinaryOperator::And,
        Theirs::Eq => BinaryOperator::Equal,
        Theirs::NotEq => BinaryOperator::NotEqual,
        Theirs::Less => BinaryOperator::Less,
        Theirs::LessEq => BinaryOperator::LessOrEqual,
        Theirs::Greater => BinaryOperator::Greater,
        Theirs::GreaterEq => BinaryOperator::GreaterOrEqual,
        Theirs::Plus => BinaryOperator::Add,
        Theirs::Minus => BinaryOperator::Subtract,
        Theirs::Mul => BinaryOperator::Multiply,
        Theirs::Div => BinaryOperator::Divide,
        Theirs::Mod => BinaryOperator::Remainder,
    }
}
