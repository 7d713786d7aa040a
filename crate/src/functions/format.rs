//! `format` and `formatlist`.

use super::call::{Call, CallError, Outcome, fail, refuse};
use super::expect::{is_sequence, lengths_differ};
use super::search::characters;
use super::signature::*;
use super::strings::{after, take};
use crate::base::Message;
use crate::msg;
use crate::value::{Data, Decimal, Number, Type, Value, convert, json};

const PARAMETERS: &[Parameter] = &[string("format"), any("args").or(NULL | UNKNOWN | UNTYPED)];

pub(super) const FUNCTIONS: &[Function] = &[
    textual("format", PARAMETERS, format).variadic(),
    function("formatlist", PARAMETERS, STRINGS, formatlist).variadic(),
];

fn format(call: &Call) -> Outcome {
    if !call.is_wholly_known() {
        return Ok(Value::unknown_starting_with(call.text(0).split_once('%').map_or("", |(start, _)| start)));
    }
    formatted(call, &call.arguments[1..])
}

fn formatlist(call: &Call) -> Outcome {
    let arguments = &call.arguments[1..];
    let (mut rows, mut waits) = (None, false);
    for (position, argument) in (1..).zip(arguments) {
        let ty = argument.ty();
        waits |= !argument.is_known() && (ty == Type::Dynamic || is_sequence(&ty));
        if is_sequence(&ty) && !argument.is_null() {
            let (least, most) = argument.length_bounds();
            if most != Some(least) || !(argument.is_known() || matches!(ty, Type::Tuple(_))) {
                waits = true;
            } else if *rows.get_or_insert(least) != least {
                return refuse(position, lengths_differ(rows.unwrap_or(0), least));
            }
        }
    }
    if waits {
        return call.unknown();
    }
    let (mut lines, mut weight) = (Vec::new(), 0);
    for at in 0..rows.unwrap_or(1) {
        let row =
            arguments.iter().map(|each| each.items().map_or(each, |items| &items[at]).clone()).collect::<Vec<_>>();
        let line = match row.iter().all(Value::is_wholly_known).then(|| formatted(call, &row)) {
            Some(Err(CallError::Argument(_, message))) if !arguments.is_empty() => return fail(message),
            Some(line) => line?,
            None => Value::unknown_not_null(Type::String),
        };
        weight += line.weight();
        call.check_items(weight)?;
        lines.push(line);
    }
    call.sequence(lines)
}

/// One `%...` of a format string.
#[derive(Default)]
struct Verb<'a> {
    written: &'a str,
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    /// Counted from 1.
    argument: Option<usize>,
    letter: char,
}

fn take_number(rest: &mut &str) -> usize {
    let digits = take(rest, |character| character.is_ascii_digit());
    if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) }
}

impl<'a> Verb<'a> {
    /// From text that starts with `%`.
    fn read(text: &'a str) -> Option<Verb<'a>> {
        let mut rest = &text[1..];
        let flags = take(&mut rest, |character| "0#-+ ".contains(character));
        let mut verb = Verb { flags, width: take_number(&mut rest), ..Verb::default() };
        if let Some(after) = rest.strip_prefix('.') {
            rest = after;
            verb.precision = Some(take_number(&mut rest));
        }
        if let Some(after) = rest.strip_prefix('[').filter(|after| !after.starts_with('0')) {
            rest = after;
            verb.argument = Some(Some(take_number(&mut rest)).filter(|number| *number > 0)?);
            rest = rest.strip_prefix(']')?;
        }
        verb.letter = rest.chars().next().filter(char::is_ascii_alphabetic)?;
        Some(Verb { written: &text[..=text.len() - rest.len()], ..verb })
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn typed(&self, value: &Value, ty: Type) -> Result<Value, Message> {
        let problem = || msg!("`{verb}` can't format this value.", verb = self.written);
        convert(value, &ty).map_err(|mismatch| problem().then(mismatch.message()))
    }

    fn number(&self, value: &Value) -> Result<Number, Message> {
        Ok(self.typed(value, Type::Number)?.as_number().cloned().unwrap_or(0i64.into()))
    }

    fn apply(&self, value: &Value) -> Result<String, Message> {
        if value.is_null() && self.letter != 'v' {
            return Err(msg!("`{verb}` can't format null. `%v` can.", verb = self.written));
        }
        Ok(match self.letter {
            'v' => self.padded(&match value.data() {
                Data::String(text) if !self.has('#') => text.to_string(),
                Data::Number(number) if !self.has('#') => {
                    number.shortest_decimal().map_or_else(|| number.to_string(), |decimal| decimal.general(6))
                }
                _ => super::encodings::to_json(value)?,
            }),
            't' => json::encode(&self.typed(value, Type::Bool)?),
            'b' | 'd' | 'o' | 'x' | 'X' => self.integer(&self.number(value)?)?,
            'e' | 'E' | 'f' | 'g' | 'G' => self.fraction(&self.number(value)?),
            's' | 'q' => {
                let value = self.typed(value, Type::String)?;
                let text = value.as_str().map_or("", |text| text);
                let dropped = self.precision.filter(|kept| *kept > 0).map_or("", |kept| after(text, kept as i64));
                let text = &text[..text.len() - dropped.len()];
                if self.letter == 'q' { self.padded(&json::encode(&Value::string(text))) } else { self.padded(text) }
            }
            _ => {
                return Err(msg!("There is no `{verb}`. The usual ones are `%s`, `%d` and `%v`.", verb = self.written));
            }
        })
    }

    fn padded(&self, text: &str) -> String {
        let missing = if self.width == 0 { 0 } else { self.width.saturating_sub(characters(text)) };
        let padding = if self.has('0') { "0" } else { " " }.repeat(missing);
        if self.has('-') { [text, &padding] } else { [&padding, text] }.concat()
    }

    fn signed(&self, negative: bool, prefix: &str, digits: &str, with_zeros: bool) -> String {
        let sign =
            if negative { "-" } else { ["+", " "].into_iter().find(|sign| self.flags.contains(sign)).unwrap_or("") };
        let missing = self.width.saturating_sub(sign.len() + prefix.len() + digits.len());
        let padding = if with_zeros { "0" } else { " " }.repeat(missing);
        match (with_zeros, self.has('-')) {
            (true, _) => [sign, prefix, &padding, digits],
            (false, true) => [sign, prefix, digits, &padding],
            (false, false) => [&padding, sign, prefix, digits],
        }
        .concat()
    }

    fn integer(&self, number: &Number) -> Result<String, Message> {
        let (radix, prefix) = match self.letter {
            'b' => (2, "0b"),
            'o' => (8, "0"),
            'x' => (16, "0x"),
            'X' => (16, "0X"),
            _ => (10, ""),
        };
        let mut digits = match (number.to_i64(), radix) {
            (Some(small), 10) => small.unsigned_abs().to_string(),
            _ => {
                let problem =
                    || msg!("`{verb}` needs a whole number. For a fraction, use `%.2f`.", verb = self.written);
                number.truncated().filter(|_| number.is_whole()).ok_or_else(problem)?.magnitude().to_str_radix(radix)
            }
        };
        if self.precision == Some(0) && digits == "0" {
            return Ok(String::new());
        }
        if self.letter == 'X' {
            digits.make_ascii_uppercase();
        }
        digits.insert_str(0, &"0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len())));
        let with_zeros = self.has('0') && !self.has('-') && self.precision.is_none();
        Ok(self.signed(number.signum() < 0, if self.has('#') { prefix } else { "" }, &digits, with_zeros))
    }

    fn fraction(&self, number: &Number) -> String {
        let is_general = matches!(self.letter, 'g' | 'G');
        let decimal =
            if is_general && self.precision.is_none() { number.shortest_decimal() } else { number.exact_decimal() };
        let Some(signed) = decimal else {
            let text = if number.signum() > 0 && self.flags.contains(['+', ' ']) || number.signum() < 0 {
                "Inf"
            } else {
                "+Inf"
            };
            return self.signed(number.signum() < 0, "", text, false);
        };
        let decimal = Decimal { negative: false, ..signed };
        let places = self.precision.unwrap_or(6);
        let text = match self.letter {
            'f' => with_places(&decimal.rounded(decimal.point + places as i64).plain(), places),
            _ if is_general && self.precision.is_none() => decimal.general(6),
            _ if is_general => decimal.rounded(places.max(1) as i64).general(places.max(1)),
            _ => {
                let text = decimal.rounded(places as i64 + 1).scientific();
                let (digits, exponent) = text.split_at(text.find('e').unwrap_or(0));
                with_places(digits, places) + exponent
            }
        };
        let text = if self.letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text };
        self.signed(signed.negative, "", &text, self.has('0'))
    }
}

fn with_places(number: &str, places: usize) -> String {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    [whole, if places > 0 { "." } else { "" }, fraction, &"0".repeat(places.saturating_sub(fraction.len()))].concat()
}

fn formatted(call: &Call, values: &[Value]) -> Outcome {
    let mut rest = call.text(0);
    let mut out = String::new();
    let (mut last, mut highest) = (0, 0);
    while let Some(at) = rest.find('%') {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(after) = rest.strip_prefix("%%") {
            out.push('%');
            rest = after;
            continue;
        }
        let verb = Verb::read(rest)
            .ok_or_else(|| msg!("A `%` must start something like `%s` or `%03d`. For a percent sign, write `%%`."))?;
        rest = &rest[verb.written.len()..];
        last = verb.argument.unwrap_or(last + 1);
        highest = highest.max(last);
        let value = values.get(last - 1).ok_or_else(|| {
            msg!("`{verb}` needs value number {last}, which is not given.", verb = verb.written, last)
        })?;
        let cuts_text = matches!(verb.letter, 's' | 'q' | 'v');
        call.reserve_text(verb.width.max(verb.precision.filter(|_| !cuts_text).unwrap_or(0)))?;
        call.spend(1)?;
        super::encodings::reserve_for_writing(call, value)?;
        out.push_str(&verb.apply(value)?);
        call.reserve_text(out.len())?;
    }
    if highest < values.len() {
        return refuse(
            highest + 1,
            msg!("The format string has no place for this value. Add a `%s`, or leave it out."),
        );
    }
    call.string(&(out + rest))
}
