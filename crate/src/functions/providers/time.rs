use super::texts;
use crate::base::Str;
use crate::functions::call::{Call, CallError, Outcome, refuse};
use crate::functions::instant::BILLION;
use crate::functions::signature::*;
use crate::functions::time::{MONTHS, WEEKDAYS};
use crate::functions::{Instant, duration};
use crate::msg;
use crate::value::{Number, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("duration_parse", &[string("duration")], Kind::Any, |call| {
        Ok(lengths(duration(call.text(0)).map_err(|why| CallError::Argument(0, why))?))
    })
    .typed(|_| Ok(lengths(0).ty())),
    function("rfc3339_parse", &[string("timestamp")], Kind::Any, rfc3339_parse)
        .typed(|_| Ok(with_unix(Instant::utc(0)).ty())),
    function("unix_timestamp_parse", &[number("unix_timestamp")], Kind::Any, |call| {
        Ok(with_text(Instant::utc(call.whole(0)?.clamp(-(1 << 42), 1 << 42))))
    })
    .typed(|_| Ok(with_text(Instant::utc(0)).ty())),
];

fn rfc3339_parse(call: &Call) -> Outcome {
    match Instant::from_rfc3339(call.text(0)) {
        Some(at) => Ok(with_unix(at)),
        None => refuse(
            0,
            msg!("Write `{name}` in this form: `{example}`.", name = "timestamp", example = "2030-01-31T12:00:00Z"),
        ),
    }
}

fn lengths(nanoseconds: i64) -> Value {
    let fractional = |unit: i64| {
        let amount = (nanoseconds / unit) as f64 + (nanoseconds % unit) as f64 / unit as f64;
        Number::parse(&amount.to_string()).unwrap_or(Number::from(0_i64))
    };
    let whole = |unit: i64| Number::from(nanoseconds / unit);
    let fields = [
        ("hours", fractional(3600 * BILLION)),
        ("minutes", fractional(60 * BILLION)),
        ("seconds", fractional(BILLION)),
        ("milliseconds", whole(1_000_000)),
        ("microseconds", whole(1000)),
        ("nanoseconds", whole(1)),
    ];
    Value::object(fields.map(|(name, number)| (name.into(), Value::number(number))).into())
}

fn with_unix(at: Instant) -> Value {
    Value::object([calendar(at), vec![("unix".into(), Value::number(at.unix_seconds()))]].concat())
}

fn with_text(at: Instant) -> Value {
    Value::object([calendar(at), texts([("rfc3339", at.to_string().as_str())])].concat())
}

fn calendar(at: Instant) -> Vec<(Str, Value)> {
    let day_of_year = |at: Instant| at.days() - Instant { month: 1, day: 1, ..at }.days() + 1;
    // The first of January 1970 was a Thursday, and an ISO week belongs to the year of its Thursday.
    let weekday = (at.days() + 4).rem_euclid(7);
    let thursday = at.after(0, (3 - (weekday + 6) % 7) * 86_400);
    let week = [
        ("weekday", weekday),
        ("year_day", day_of_year(at)),
        ("iso_year", thursday.year),
        ("iso_week", (day_of_year(thursday) + 6) / 7),
    ];
    let numbers = at.fields().into_iter().filter(|(name, _)| *name != "unix").chain(week);
    let word = |words: &'static str, at: i64| words.split(' ').nth(at as usize).unwrap_or_default();
    let names =
        texts([("month_name", word(MONTHS, at.month - 1)), ("weekday_name", word(WEEKDAYS, at.days().rem_euclid(7)))]);
    numbers.map(|(name, number)| (name.into(), Value::number(number))).chain(names).collect()
}
