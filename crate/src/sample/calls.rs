//! What each function needs of its arguments.

use super::survey::like;
use super::{Encoding, Kind, Need, Survey};
use crate::base::{Diagnostics, Str};
use crate::eval::constant;
use crate::functions;
use crate::syntax::{Call, Expr};
use crate::value::Value;

impl Survey<'_> {
    pub(super) fn call(&mut self, call: &Call, result: Need) {
        let name = call.name.text.trim_start_matches("core::");
        match (name, &call.arguments[..]) {
            ("file" | "filebase64" | "filemd5" | "filesha1" | "filesha256" | "filesha512", [path])
            | ("filebase64sha256" | "filebase64sha512", [path]) => return self.read_file(path, result),
            ("templatefile", [path, variables]) => return self.read_template(path, variables),
            ("lookup", [map, key, fallback @ ..]) => {
                let element = result.and(fallback.first().map(like).unwrap_or_default());
                fallback.iter().for_each(|fallback| self.want(fallback, element.clone()));
                let need = match key.literal_text() {
                    Some(name) => Need::field(name, element),
                    None => Need { kind: Kind::Map, ..self.indexed(key, element) },
                };
                return self.want(map, need);
            }
            _ => {}
        }
        for (position, argument) in call.arguments.iter().enumerate() {
            let need = self.argument_need(name, position, &call.arguments, &result);
            let is_expanded = call.expand_last && position + 1 == call.arguments.len();
            self.want(argument, if is_expanded { Need::collection(Kind::List, need) } else { need });
        }
    }

    fn argument_need(&self, function: &str, position: usize, arguments: &[Expr], result: &Need) -> Need {
        let list = |element| Need::collection(Kind::List, element);
        let text = |at: usize| arguments.get(at).and_then(Expr::literal_text);
        let matching = |pattern: Option<String>| Need {
            patterns: pattern.into_iter().map(Str::from).collect(),
            ..Need::of(Kind::Text)
        };
        let rule = |at: usize, form: fn(String) -> String| {
            matching(text(at).filter(|_| self.must_hold).map(|text| form(regex::escape(text))))
        };
        let length = |bound: Option<i64>| bound.and_then(|bound| usize::try_from(bound).ok());
        match (function, position) {
            ("try" | "coalesce", _) => arguments.iter().map(like).fold(result.clone(), Need::and),
            ("sensitive" | "nonsensitive" | "ephemeralasnull" | "tostring", _) => result.clone(),
            ("lower" | "upper" | "trimspace" | "chomp" | "pathexpand" | "abspath", _) => {
                result.clone().and(Need::of(Kind::Text))
            }
            ("length", _) => Need {
                shortest: length(result.least).unwrap_or(0),
                longest: length(result.most),
                ..Need::of(Kind::Sized)
            },
            ("toset", _) => Need { keys: result.keys.clone(), ..list(result.each()) },
            ("tolist" | "distinct" | "compact" | "sort" | "reverse" | "concat" | "coalescelist", _)
            | ("setunion" | "setintersection" | "setsubtract", _)
            | ("zipmap", 1) => list(result.each()),
            ("slice", 0) => {
                Need { shortest: arguments.get(2).and_then(whole_number).unwrap_or(0), ..list(result.each()) }
            }
            ("flatten", _) => list(list(result.each())),
            ("chunklist", 0) | ("setproduct", _) => list(result.each().each()),
            ("element", 0) => list(result.clone()),
            ("one", _) => Need { longest: Some(1), ..list(result.clone()) },
            ("sum", _) => list(Need::of(Kind::Number)),
            ("values", _) => Need::collection(Kind::Map, result.each()),
            ("keys", _) => Need::of(Kind::Map),
            ("merge" | "tomap", _) => Need { kind: Kind::Map, shortest: 0, ..result.clone() },
            ("contains" | "index", 0) => {
                let sought =
                    arguments.get(1).and_then(Expr::literal_text).filter(|_| function == "index" || self.must_hold);
                Need {
                    keys: sought.into_iter().cloned().collect(),
                    ..list(arguments.get(1).map(like).unwrap_or_default())
                }
            }
            ("contains" | "index", _) => {
                let choices = constant(&arguments[0], None, &mut Diagnostics::default());
                let choices =
                    choices.items().unwrap_or_default().iter().filter(|choice| choice.is_known() && !choice.is_null());
                Need { choices: choices.cloned().collect(), only_choices: self.must_hold, ..like(&arguments[0]).each() }
            }
            ("regex", 1) => matching(text(0).map(ToString::to_string)),
            ("regexall", 1) if result.shortest > 0 => matching(text(0).map(ToString::to_string)),
            ("startswith", 0) => rule(1, |text| format!("^{text}")),
            ("endswith", 0) => rule(1, |text| format!("{text}$")),
            ("strcontains", 0) => rule(1, |text| text),
            ("substr", 0) if arguments.get(1).and_then(whole_number) == Some(0) => matching(
                result.choices.first().and_then(Value::as_str).map(|start| format!("^{}", regex::escape(start))),
            ),
            ("split", 1) if text(0).is_some_and(|separator| **separator == *",") => {
                Need::encoded(Encoding::Commas, result.clone())
            }
            ("split", 1) if result.shortest > 1 => matching(
                text(0)
                    .map(|separator| format!("^[a-z]+({}[a-z]+){{{}}}", regex::escape(separator), result.shortest - 1)),
            ),
            ("jsondecode" | "yamldecode", _) => Need::encoded(Encoding::Json, result.clone()),
            ("csvdecode", _) => Need::encoded(Encoding::Csv, result.clone()),
            ("base64decode", _) => Need::encoded(Encoding::Base64, result.clone()),
            ("cidrhost" | "cidrnetmask" | "cidrsubnet" | "cidrsubnets", 0) => Need::text_for("network_prefix"),
            ("formatdate", 1) | ("timeadd", 0) | ("timecmp", _) => Need::text_for("timestamp"),
            ("timeadd", 1) => Need::text_for("duration"),
            ("tonumber", _) => Need::of(Kind::Number),
            ("tobool", _) => Need::of(Kind::Bool),
            ("format", 1..) => {
                let verb =
                    text(0).and_then(|format| format.split('%').nth(position)?.chars().find(char::is_ascii_alphabetic));
                Need::of(if matches!(verb, Some('d' | 'f' | 'x')) { Kind::Number } else { Kind::Text })
            }
            ("formatlist", 1..) => Need::of(Kind::Sized),
            _ => match functions::find(function).and_then(|function| function.parameter(position)) {
                Some(parameter) => without_roles(Need::of_argument(&"".into(), &parameter.ty())),
                None => Need::default(),
            },
        }
    }
}

fn whole_number(expr: &Expr) -> Option<usize> {
    constant(expr, None, &mut Diagnostics::default()).as_number()?.to_i64()?.try_into().ok()
}

fn without_roles(need: Need) -> Need {
    Need { role: None, element: need.element.map(|element| Box::new(without_roles(*element))), ..need }
}
