//! Calls: finding the function, spreading `...`, and placing its errors.

use super::{Evaluator, constant};
use crate::base::{Diagnostic, Diagnostics, Message, Sources, Span};
use crate::functions::{self, CallError, Function, Host};
use crate::msg;
use crate::syntax::{Call, Expr, ExprKind, parse_values};
use crate::value::{Data, Type, Value, convert};

/// One call under way.
pub(super) struct Site<'e> {
    pub expr: &'e Expr,
    pub call: &'e Call,
    pub function: &'static Function,
    pub host: &'e Host,
    /// The arguments that are written one by one.
    pub written: &'e [Expr],
    /// The arguments that `...` gave.
    pub spread: Vec<Value>,
}

impl Site<'_> {
    pub fn count(&self) -> usize {
        self.written.len() + self.spread.len()
    }
}

impl Evaluator<'_> {
    pub(super) fn call(&mut self, expr: &Expr, call: &Call, diagnostics: &mut Diagnostics) -> Value {
        let Some(host) = self.host else {
            let detail = msg!("Only plain values may stand here. Work the value out in a `locals` block instead.");
            diagnostics.push(Diagnostic::error("Function calls not allowed", detail).at(expr.span));
            return Value::dynamic();
        };
        let is_typed_in = || host.console && &*host.sources.file(expr.span.file).name == "<console-input>";
        let function = match &*call.name.text {
            "type" | "core::type" if is_typed_in() => Some(&functions::TYPE),
            "plantimestamp" | "core::plantimestamp" if is_typed_in() => None,
            name => functions::find(name).or_else(|| self.provided(name)),
        };
        let Some(function) = function else {
            diagnostics.push(self.unknown_function(expr, call));
            return Value::dynamic();
        };
        let mut site = Site { expr, call, function, host, written: &call.arguments, spread: Vec::new() };
        if let (true, Some((last, written))) = (call.expand_last, call.arguments.split_last()) {
            let Some(spread) = self.spread(last, diagnostics) else { return Value::dynamic() };
            (site.written, site.spread) = (written, spread);
        }
        let result = match site.count() {
            count if count < function.required().len() => Err(CallError::TooFew),
            count if count > function.parameters.len() && !function.variadic => Err(CallError::TooMany),
            _ => self.form(&site, diagnostics).unwrap_or_else(|| Ok(self.apply(&site, diagnostics))),
        };
        result.unwrap_or_else(|error| self.report(&site, error, diagnostics))
    }

    /// The provider that a name such as `provider::aws::arn_parse` means, and the rest of the name.
    fn provider_of<'n>(&self, name: &'n str) -> Option<(&str, &'n str)> {
        let (provider, function) = name.strip_prefix("provider::")?.split_once("::")?;
        Some((self.scope?.required_provider(provider)?, function))
    }

    fn provided(&self, name: &str) -> Option<&'static Function> {
        let (provider, name) = self.provider_of(name)?;
        functions::of_provider(provider)?.iter().find(|function| function.name == name)
    }

    fn apply(&mut self, site: &Site, diagnostics: &mut Diagnostics) -> Value {
        let errors = diagnostics.errors();
        let arguments: Vec<Value> = (0..site.count()).map(|at| self.argument(site, at, diagnostics)).collect();
        if diagnostics.errors() > errors {
            self.report_mismatches(site, &arguments, diagnostics);
            return Value::dynamic();
        }
        let mut result = site.function.call(arguments.clone(), site.host);
        if site.function.name == "decode_tfvars" {
            result = result.and_then(decode_tfvars);
        }
        result.unwrap_or_else(|error| {
            let mismatched =
                matches!(error, CallError::Argument(..)) && self.report_mismatches(site, &arguments, diagnostics);
            if !mismatched {
                self.report(site, error, diagnostics);
            }
            let spreads = |items: &[Value]| site.function.call(items.to_vec(), site.host).is_ok();
            if let ([only], true) = (&arguments[..], site.function.variadic && !site.call.expand_last && !self.quiet)
                && only.items().is_some_and(spreads)
            {
                let advice = msg!("To pass the elements of a list as separate arguments, write `...` after it.");
                let reported = diagnostics.split_off(diagnostics.len() - 1);
                reported.into_iter().for_each(|error| diagnostics.push(error.adding(advice.clone())));
            }
            Value::dynamic()
        })
    }

    pub(super) fn argument(&mut self, site: &Site, at: usize, diagnostics: &mut Diagnostics) -> Value {
        match site.written.get(at) {
            Some(expr) => self.evaluate(expr, diagnostics),
            None => site.spread[at - site.written.len()].clone(),
        }
    }

    /// Reports every argument of the wrong type, and tells whether there was one.
    fn report_mismatches(&self, site: &Site, arguments: &[Value], diagnostics: &mut Diagnostics) -> bool {
        let errors = diagnostics.errors();
        for (at, argument) in arguments.iter().enumerate() {
            if let Some(Err(why)) = site.function.parameter(at).map(|parameter| convert(argument, &parameter.ty())) {
                self.report(site, CallError::Argument(at, why.message()), diagnostics);
            }
        }
        diagnostics.errors() > errors
    }

    /// The elements of the argument before `...`, if they are known.
    fn spread(&mut self, expr: &Expr, diagnostics: &mut Diagnostics) -> Option<Vec<Value>> {
        let errors = diagnostics.errors();
        let value = self.evaluate(expr, diagnostics);
        if diagnostics.errors() > errors || !self.spend(value.size().unwrap_or(0), expr.span, diagnostics) {
            return None;
        }
        let detail = match value.data() {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
                return Some(items.iter().map(|item| item.clone().marked(value.marks())).collect());
            }
            Data::Unknown(facts)
                if matches!(facts.ty, Type::Dynamic | Type::List(_) | Type::Set(_) | Type::Tuple(_)) =>
            {
                return None;
            }
            Data::Null(_) => msg!("`...` spreads a list into arguments, and this value is null."),
            _ => msg!(
                "`...` spreads a list into arguments, and this value has the type `{ty}`.",
                ty = value.ty().brief()
            ),
        };
        diagnostics.push(self.blame(expr, "Invalid expanding argument value", detail));
        None
    }

    fn report(&self, site: &Site, error: CallError, diagnostics: &mut Diagnostics) -> Value {
        let Site { expr, call, function, .. } = *site;
        let name = function.name;
        let usage = |detail: Message| detail.then(msg!("It is called as `{usage}`.", usage = function.usage()));
        let argument_span =
            |at: usize| call.arguments.get(at).or(call.arguments.last()).map(|given| start_of(given, site.host));
        diagnostics.push(match error {
            CallError::TooFew => {
                let parameter = function.parameter(site.count()).map_or("", |parameter| parameter.name);
                let detail = usage(msg!("`{name}` also needs a value for `{parameter}`.", name, parameter));
                self.blame(expr, "Not enough function arguments", detail)
                    .at(Span { start: expr.span.end.saturating_sub(1), ..expr.span })
            }
            CallError::TooMany => {
                let mut detail = usage(msg!("`{name}` has no use for this argument.", name));
                if function.parameters.len() == 1 && function.parameters[0].ty().element().is_some() {
                    detail = detail.then(msg!("To pass several items as one list, put brackets around them."));
                }
                let span = argument_span(function.parameters.len()).unwrap_or(expr.span);
                self.blame(expr, "Too many function arguments", detail).at(span)
            }
            CallError::Argument(at, reason) => {
                let parameter = function.parameter(at).map_or("", |parameter| parameter.name);
                let detail = msg!("`{name}` can't use this value for `{parameter}`.", name, parameter).then(reason);
                let values = site.written.get(at).map(|given| self.annotations(given)).unwrap_or_default();
                Diagnostic::error("Invalid function argument", detail)
                    .at(argument_span(at).unwrap_or(expr.span))
                    .with_values(values)
            }
            CallError::Failed(reason) => {
                self.blame(expr, "Error in function call", msg!("The call to `{name}` failed.", name).then(reason))
            }
            CallError::Diagnostic(diagnostic) => diagnostic.at(expr.span),
        });
        Value::dynamic()
    }

    fn unknown_function(&self, expr: &Expr, call: &Call) -> Diagnostic {
        let (name, span) = (&*call.name.text, call.name.span);
        if name.contains("::") {
            let error = match self
                .provider_of(name)
                .is_some_and(|(provider, _)| functions::of_provider(provider).is_none())
            {
                true => Diagnostic::not_simulated(msg!(
                    "The playground does not simulate `{name}`, which a provider defines.",
                    name
                )),
                false => Diagnostic::error(
                    "Unknown provider function",
                    msg!(
                        "There is no function `{name}`. One from a provider is written `provider::NAME::function`, and `required_providers` must list NAME.",
                        name
                    ),
                ),
            };
            return error.at(span);
        }
        let error =
            self.blame(expr, "Call to unknown function", msg!("There is no function named `{name}`.", name)).at(span);
        let usual_name = match name {
            _ if self.quiet => return error,
            "type" => return error.adding(msg!("`type` works only in the console.")),
            "plantimestamp" => return error.adding(msg!("The console has no plan. Use `timestamp()` here.")),
            "len" | "size" | "count" => "length",
            "str" | "string" => "tostring",
            "int" | "number" => "tonumber",
            "set" => "toset",
            "append" => "concat",
            "unique" | "uniq" => "distinct",
            "uppercase" | "toupper" => "upper",
            "lowercase" | "tolower" => "lower",
            "substring" => "substr",
            "sprintf" | "printf" => "format",
            "tojson" => "jsonencode",
            "zip" => "zipmap",
            _ => return error.suggesting(name, span, functions::all().map(|function| function.name)),
        };
        error.adding(msg!("Did you mean `{name}`?", name = usual_name)).with_replacement(span, usual_name)
    }
}

/// The function itself only checks its argument, since functions can't evaluate expressions.
fn decode_tfvars(source: Value) -> Result<Value, CallError> {
    let Some(text) = source.as_str() else { return Ok(source) };
    let mut errors = Diagnostics::default();
    let body = errors.ok(parse_values(&Sources::default().add("<tfvars>", text.clone())));
    let values = body.filter(|body| body.blocks.is_empty()).map(|body| {
        body.attributes.iter().map(|line| (line.name.text.clone(), constant(&line.value, None, &mut errors))).collect()
    });
    match values.filter(|_| !errors.has_errors()) {
        Some(values) => Ok(Value::object(values).marked(source.marks())),
        None => Err(msg!("The text must hold only `name = value` lines, with plain values.").into()),
    }
}

/// Terraform blames a heredoc from its first line of text.
fn start_of(argument: &Expr, host: &Host) -> Span {
    let span = argument.span;
    if !matches!(argument.kind, ExprKind::Literal(_) | ExprKind::Template(_)) {
        return span;
    }
    let file = host.sources.file(span.file);
    let opening = file.text.get(span.range()).filter(|text| text.starts_with("<<")).and_then(|text| text.find('\n'));
    opening.map_or(span, |end| Span { start: span.start + end as u32 + 1, ..span })
}
