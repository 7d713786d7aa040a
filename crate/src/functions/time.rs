//! Functions on timestamps.

use super::call::{Call, CallError, Outcome, refuse};
use super::instant::{BILLION, Dialect, Instant};
use super::signature::*;
use super::strings::take;
use crate::base::{Message, Phase};
use crate::msg;
use crate::value::{Quoted, Value};

pub(super) const MONTHS: &str = "January February March April May June July August September October November December";
/// From the first day of 1970.
pub(super) const WEEKDAYS: &str = "Thursday Friday Saturday Sunday Monday Tuesday Wednesday";

pub(super) const FUNCTIONS: &[Function] = &[
    textual("formatdate", &[string("format"), string("time")], formatdate),
    textual("plantimestamp", &[], |call| now(call, !call.host.console && call.host.phase != Phase::Validate)),
    textual("timeadd", &[string("timestamp"), string("duration")], timeadd).maybe_null(),
    function("timecmp", &[string("timestamp_a"), string("timestamp_b")], Kind::Number, timecmp),
    textual("timestamp", &[], |call| now(call, call.host.allows_impure())),
];

fn now(call: &Call, is_known: bool) -> Outcome {
    if is_known { call.string(&Instant::utc(call.host.now).to_string()) } else { call.unknown() }
}

fn instant(call: &Call, position: usize, dialect: Dialect) -> Outcome<Instant> {
    let text = call.text(position);
    Instant::parse(text, dialect).ok_or_else(|| {
        let problem =
            msg!("{text} is not a valid timestamp. Write one like `2025-03-04T05:06:07Z`.", text = Quoted(text));
        CallError::Argument(position, problem)
    })
}

fn timecmp(call: &Call) -> Outcome {
    let moment = |position| instant(call, position, Dialect::Lenient).map(|at| (at.unix_seconds(), at.nanosecond));
    Ok(Value::number(moment(0)?.cmp(&moment(1)?) as i64))
}

/// In nanoseconds.
pub fn duration(text: &str) -> Result<i64, Message> {
    nanoseconds(text).ok_or_else(|| {
        msg!("{text} is not a duration. Write one like `1h30m`; the largest unit is `h`.", text = Quoted(text))
    })
}

fn nanoseconds(text: &str) -> Option<i64> {
    let rest = &mut text.strip_prefix(['+', '-']).unwrap_or(text);
    let mut total: i64 = 0;
    let mut is_complete = *rest == "0";
    while !is_complete {
        let amount = take(rest, |character| character.is_ascii_digit() || character == '.');
        let unit = match take(rest, |character| !character.is_ascii_digit() && character != '.') {
            "ns" => 1,
            "us" | "µs" | "μs" => 1000,
            "ms" => 1_000_000,
            "s" => BILLION,
            "m" => 60 * BILLION,
            "h" => 3600 * BILLION,
            _ => return None,
        };
        let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
        if amount.len() == usize::from(amount.contains('.')) {
            return None;
        }
        let billionths_of_billionths: i64 = format!("{fraction:0<18.18}").parse().ok()?;
        let part = (i128::from(billionths_of_billionths) * i128::from(unit) / i128::from(BILLION * BILLION)) as i64;
        total = total.checked_add(format!("0{whole}").parse::<i64>().ok()?.checked_mul(unit)?)?.checked_add(part)?;
        is_complete = rest.is_empty();
    }
    Some(if text.starts_with('-') { -total } else { total })
}

fn timeadd(call: &Call) -> Outcome {
    let start = instant(call, 0, Dialect::Strict).map_err(CallError::of_the_call)?;
    let nanoseconds = duration(call.text(1))?;
    let seconds = nanoseconds / BILLION + (nanoseconds % BILLION + start.nanosecond).div_euclid(BILLION);
    call.string(&Instant::on_clock(start.unix_seconds() + seconds, start.zone).to_string())
}

fn date_field(letters: &str, at: &Instant) -> Option<String> {
    let number = |number: i64| Some(format!("{number:0width$}", width = letters.len()));
    let name = |names: &str, index: i64| {
        names.split(' ').nth(index as usize).map(|name| if letters.len() == 3 { &name[..3] } else { name }.to_string())
    };
    match letters {
        "YYYY" => number(at.year),
        "YY" => number(at.year % 100),
        "M" | "MM" => number(at.month),
        "MMM" | "MMMM" => name(MONTHS, at.month - 1),
        "D" | "DD" => number(at.day),
        "EEE" | "EEEE" => name(WEEKDAYS, at.days().rem_euclid(7)),
        "h" | "hh" => number(at.hour),
        "H" | "HH" => number((at.hour + 11) % 12 + 1),
        "AA" => name("AM PM", at.hour / 12),
        "aa" => name("am pm", at.hour / 12),
        "m" | "mm" => number(at.minute),
        "s" | "ss" => number(at.second),
        "Z" if at.zone == 0 => Some("Z".into()),
        "ZZZ" if at.zone == 0 => Some("UTC".into()),
        "Z" | "ZZZZZ" => Some(at.offset(":")),
        "ZZZ" | "ZZZZ" => Some(at.offset("")),
        _ => None,
    }
}

fn formatdate(call: &Call) -> Outcome {
    let at = instant(call, 1, Dialect::Strict)?;
    let (mut rest, mut out, mut quoted) = (call.text(0), String::new(), false);
    call.spend(rest.len() / 2)?;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if rest.starts_with("''") {
            out.push('\'');
            length = 2;
        } else if first == '\'' {
            quoted = !quoted;
        } else if quoted || !first.is_ascii_alphabetic() {
            out.push(first);
        } else {
            length = rest.len() - rest.trim_start_matches(first).len();
            let letters = &rest[..length];
            let Some(field) = date_field(letters, &at) else {
                return refuse(
                    0,
                    msg!(
                        "`{letters}` is no part of a date, as `YYYY-MM-DD hh:mm:ss` are. To print it, write `'{letters}'`.",
                        letters
                    ),
                );
            };
            out.push_str(&field);
        }
        rest = &rest[length..];
    }
    // Terraform takes a last `''` as an apostrophe and as the end of the quote too.
    if quoted && !call.text(0).ends_with("''") {
        refuse(0, msg!("A `'` is never closed. For an apostrophe, write `''`."))
    } else {
        call.string(&out)
    }
}
