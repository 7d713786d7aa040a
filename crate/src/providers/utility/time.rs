//! The time provider. Nothing sleeps.

use crate::base::Diagnostic;
use crate::functions::Instant;
use crate::msg;
use crate::providers::arguments::{text, whole};
use crate::providers::generic::{Behaviour, Results};
use crate::providers::{Context, Problem};
use crate::value::Value;

/// Each unit in the order in which the provider adds them, with its length in months and in seconds.
const UNITS: [(&str, i64, i64); 6] = [
    ("days", 0, 86_400),
    ("hours", 0, 3600),
    ("minutes", 0, 60),
    ("months", 1, 0),
    ("seconds", 0, 1),
    ("years", 12, 0),
];

#[derive(PartialEq)]
pub enum Time {
    Offset,
    Rotating,
    Sleep,
    Static,
}

impl Behaviour for Time {
    fn validate(&self, config: &Value) -> Vec<Problem> {
        let mut problems = Vec::new();
        let given = |name| Some((name, config.get(name)?.as_str()?));
        for (name, _) in ["rfc3339", "base_rfc3339", "rotation_rfc3339"]
            .into_iter()
            .filter_map(given)
            .filter(|(_, text)| Instant::from_rfc3339(text).is_none())
        {
            let detail = msg!("Write `{name}` in this form: `{example}`.", name, example = "2030-01-31T12:00:00Z");
            problems.push(Problem::error("Invalid RFC3339 String Value", detail).at(name));
        }
        for (name, _) in
            ["create_duration", "destroy_duration"].into_iter().filter_map(given).filter(|(_, text)| !is_duration(text))
        {
            let detail = msg!("Write `{name}` in this form: `{example}`.", name, example = "30s");
            problems.push(Problem::error("Invalid Attribute Value Match", detail).at(name));
        }
        let (start, names) = match self {
            Time::Offset => ("offset_", ["offset_days", "offset_hours"]),
            Time::Rotating => ("rotation_", ["rotation_days", "rotation_rfc3339"]),
            Time::Sleep => ("", ["create_duration", "destroy_duration"]),
            Time::Static => return problems,
        };
        let counts = |name: &str| if *self == Time::Sleep { names.contains(&name) } else { name.starts_with(start) };
        if !config.entries().unwrap_or(&[]).iter().any(|(name, value)| counts(name) && !value.is_null()) {
            let title =
                if *self == Time::Sleep { "Invalid Attribute Combination" } else { "Missing Attribute Configuration" };
            let detail = msg!("Set `{name}` or `{other}`.", name = names[0], other = names[1]);
            problems.push(Problem::error(title, detail).lacking(names[0]));
        }
        problems
    }

    /// The results of a new period are known at once, since it keeps its start. So are those of a fixed time.
    fn foresee(&self, prior: Option<&Value>, planned: &Value, _: &Context) -> Result<Results, Problem> {
        let is_foreseen = match self {
            Time::Static => prior.is_none(),
            Time::Sleep => false,
            Time::Offset => {
                let names = UNITS.map(|(unit, ..)| format!("offset_{unit}"));
                prior.is_some_and(|prior| names.iter().any(|name| prior.get(name) != planned.get(name)))
                    && names.iter().filter_map(|name| planned.get(name)).all(Value::is_known)
            }
            Time::Rotating => prior.is_some_and(|prior| prior != planned) && planned.is_wholly_known(),
        };
        Ok(self.start(planned).filter(|_| is_foreseen).map(|start| self.results(start, planned)).unwrap_or_default())
    }

    fn create(&self, planned: &Value, context: &Context) -> Result<Results, Problem> {
        Ok(self.results(self.start(planned).unwrap_or(Instant::utc(context.now)), planned))
    }

    fn import(&self, id: &str) -> Option<Result<Results, Problem>> {
        if *self != Time::Static {
            return Some(Err(Diagnostic::not_simulated(msg!(
                "Of the time provider's types, only `time_static` can be imported here."
            ))
            .into()));
        }
        let detail =
            || msg!("Write `{name}` in this form: `{example}`.", name = "id", example = "2030-01-31T12:00:00Z");
        let start = Instant::from_rfc3339(id).ok_or_else(|| Problem::error("Import time static error", detail()));
        Some(start.map(|start| self.results(start, &Value::dynamic())))
    }

    /// A rotating time is gone once it is due, so that the next plan creates another.
    fn exists(&self, stored: &Value, context: &Context) -> bool {
        Instant::from_rfc3339(text(stored, "rotation_rfc3339")).is_none_or(|due| due.unix_seconds() >= context.now)
    }
}

impl Time {
    fn start(&self, planned: &Value) -> Option<Instant> {
        Instant::from_rfc3339(text(planned, if *self == Time::Offset { "base_rfc3339" } else { "rfc3339" }))
    }

    fn results(&self, start: Instant, planned: &Value) -> Results {
        let moved = |from: Instant, prefix: &str, (unit, months, seconds): (&str, i64, i64)| {
            let amount = whole(planned, &format!("{prefix}_{unit}"))?;
            Some(from.after(amount.saturating_mul(months), amount.saturating_mul(seconds)))
        };
        let (end, names) = match self {
            Time::Offset => {
                let end = UNITS.into_iter().fold(start, |at, unit| moved(at, "offset", unit).unwrap_or(at));
                (end, ["base_rfc3339", "rfc3339"])
            }
            // Of several periods, the provider takes only the last.
            Time::Rotating => {
                let end = UNITS.into_iter().rev().find_map(|unit| moved(start, "rotation", unit));
                (
                    end.or_else(|| Instant::from_rfc3339(text(planned, "rotation_rfc3339"))).unwrap_or(start),
                    ["rfc3339", "rotation_rfc3339"],
                )
            }
            _ => (start, ["rfc3339", "rfc3339"]),
        };
        let texts = [("id", start), (names[0], start), (names[1], end)]
            .map(|(name, at)| (name, Value::string(&at.to_string())));
        texts.into_iter().chain(end.fields().map(|(name, number)| (name, Value::number(number)))).collect()
    }
}

fn is_duration(text: &str) -> bool {
    let number = ["ms", "s", "m", "h"].into_iter().find_map(|unit| text.strip_suffix(unit));
    number
        .is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()) && number.parse::<f64>().is_ok())
}
