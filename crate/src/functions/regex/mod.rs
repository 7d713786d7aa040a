//! Regular expressions: Go's dialect, matched by the regex crate.

mod class;
mod properties;
mod translate;

use std::cell::RefCell;
use std::rc::Rc;

use regex::{Captures, Regex, RegexBuilder};

use super::call::{Call, CallError, Outcome, fail, refuse};
use super::signature::*;
use crate::base::{Message, Str, limits};
use crate::msg;
use crate::value::{Type, Value};
use translate::{Translation, translate};

const PARAMETERS: &[Parameter] = &[string("pattern"), string("string")];
const REMEMBERED: usize = 32;

pub(super) const FUNCTIONS: &[Function] = &[
    function("regex", PARAMETERS, Kind::Any, first).typed(match_type),
    function("regexall", PARAMETERS, LIST, every).typed(|arguments| match_type(arguments).map(Type::list)),
];

pub(super) struct Pattern {
    source: String,
    translation: Translation,
    regex: Regex,
}

thread_local! {
    static COMPILED: RefCell<Vec<Rc<Pattern>>> = RefCell::default();
}

pub(super) fn too_complex() -> CallError {
    limits::exceeded(msg!("This pattern is too large or too deeply nested.")).into()
}

/// Also tells whether the pattern had to be compiled anew.
fn compile(source: &str) -> Outcome<(Rc<Pattern>, bool)> {
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(known) = compiled.iter().find(|known| known.source == source) {
            return Ok((known.clone(), false));
        }
        let translation = translate(source)?;
        let regex = RegexBuilder::new(&translation.text).size_limit(32 << 20).nest_limit(250).build();
        let regex = regex.map_err(|_| too_complex())?;
        compiled.truncate(REMEMBERED - 1);
        compiled.insert(0, Rc::new(Pattern { source: source.into(), translation, regex }));
        Ok((compiled[0].clone(), true))
    })
}

impl Pattern {
    /// Charges for one pass over the text. A mistake in the pattern is an error in argument 0.
    pub fn new(call: &Call, source: &str, text: &str) -> Outcome<Rc<Pattern>> {
        let (pattern, is_new) = compile(source)?;
        call.spend(if is_new { pattern.translation.text.len() + pattern.translation.size } else { 0 })?;
        pattern.charge(call, text.len())?;
        Ok(pattern)
    }

    fn charge(&self, call: &Call, bytes: usize) -> Outcome<()> {
        let states = (self.translation.size + 4).saturating_mul(1 + self.translation.names.len() / 16);
        call.spend(bytes.saturating_mul(states) / 32)
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }

    fn each_match(&self, call: &Call, text: &str, visit: &mut dyn FnMut(&Captures) -> Outcome<()>) -> Outcome<()> {
        for captures in self.regex.captures_iter(text) {
            // The next search reads again whatever this one read past its match.
            let end = captures.get(0).map_or(0, |whole| whole.end());
            self.charge(call, 1 + self.translation.reach(&text[end..]))?;
            visit(&captures)?;
        }
        Ok(())
    }

    fn shape<T>(&self, part: &dyn Fn(usize) -> T) -> Shape<T> {
        let names = &self.translation.names;
        match names.first() {
            None => Shape::Whole(part(0)),
            Some(None) => Shape::Numbered((1..=names.len()).map(part).collect()),
            Some(Some(_)) => Shape::Named(names.iter().flatten().cloned().zip((1..).map(part)).collect()),
        }
    }

    fn value(&self, captures: &Captures) -> Value {
        let group = |at| captures.get(at).map_or(Value::null(Type::String), |found| Value::string(found.as_str()));
        match self.shape(&group) {
            Shape::Whole(text) => text,
            Shape::Numbered(groups) => Value::tuple(groups),
            Shape::Named(groups) => Value::object(groups),
        }
    }

    /// Fills in `$1`, `${1}`, `$name` and `$$`. A group that does not exist gives nothing.
    fn expand(&self, call: &Call, mut template: &str, captures: &Captures, out: &mut String) -> Outcome<()> {
        while let Some((before, after)) = template.split_once('$') {
            out.push_str(before);
            let braced = after.strip_prefix('{');
            let start = braced.unwrap_or(after);
            let rest = start.trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
            let name = &start[..start.len() - rest.len()];
            match if braced.is_some() { rest.strip_prefix('}') } else { Some(rest) }.filter(|_| !name.is_empty()) {
                Some(rest) => {
                    let named = (1..).zip(&self.translation.names).filter(|(_, own)| own.as_deref() == Some(name));
                    let number = name.parse().ok().filter(|_| name == "0" || !name.starts_with('0'));
                    let found = match number {
                        Some(number) => captures.get(number),
                        None => named.into_iter().find_map(|(at, _)| captures.get(at)),
                    };
                    out.push_str(found.map_or("", |found| found.as_str()));
                    template = rest;
                }
                None => {
                    out.push('$');
                    template = after.strip_prefix('$').unwrap_or(after);
                }
            }
            call.spend(1)?;
            call.reserve_text(out.len())?;
        }
        out.push_str(template);
        call.reserve_text(out.len())
    }
}

enum Shape<T> {
    Whole(T),
    Numbered(Vec<T>),
    Named(Vec<(Str, T)>),
}

fn match_type(arguments: &[Value]) -> Outcome<Type> {
    let Some(source) = arguments[0].as_str() else { return Ok(Type::Dynamic) };
    let (pattern, _) = compile(source)?;
    let names = &pattern.translation.names;
    if names.iter().any(Option::is_some) && names.iter().any(Option::is_none) {
        return refuse(0, msg!("Either name every group or name none. A group written `(?:...)` needs no name."));
    }
    Ok(match pattern.shape(&|_| Type::String) {
        Shape::Whole(ty) => ty,
        Shape::Numbered(types) => Type::Tuple(types.into()),
        Shape::Named(types) => Type::object(types),
    })
}

fn first(call: &Call) -> Outcome {
    let pattern = Pattern::new(call, call.text(0), call.text(1))?;
    match pattern.regex.captures(call.text(1)) {
        Some(captures) => Ok(pattern.value(&captures)),
        None => fail(msg!("The pattern matches no part of the string. To test for a match, write `can(regex(...))`.")),
    }
}

fn every(call: &Call) -> Outcome {
    let pattern = Pattern::new(call, call.text(0), call.text(1))?;
    let (mut matches, mut weight) = (Vec::new(), 0);
    pattern.each_match(call, call.text(1), &mut |captures| {
        let value = pattern.value(captures);
        weight += 1 + value.weight();
        matches.push(value);
        call.check_items(weight)
    })?;
    call.sequence(matches)
}

pub(super) fn replace(call: &Call, source: &str, text: &str, template: &str) -> Outcome {
    let pattern = Pattern::new(call, source, text).map_err(CallError::of_the_call)?;
    let (mut out, mut done) = (String::new(), 0);
    pattern.each_match(call, text, &mut |captures| {
        let range = captures.get(0).map_or(done..done, |whole| whole.range());
        out.push_str(&text[done..range.start]);
        done = range.end;
        pattern.expand(call, template, captures, &mut out)
    })?;
    call.string(&(out + &text[done..]))
}

fn invalid<T>(problem: Message) -> Outcome<T> {
    refuse(0, msg!("The pattern is not valid.").then(problem))
}
