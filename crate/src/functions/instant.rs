//! Dates and times as RFC 3339 writes them.

use std::fmt;

use super::strings::take;

const DAY: i64 = 86_400;
pub(super) const BILLION: i64 = 1_000_000_000;

/// A time on the clock of one zone.
#[derive(Clone, Copy, Default)]
pub struct Instant {
    pub(super) year: i64,
    pub(super) month: i64,
    pub(super) day: i64,
    pub(super) hour: i64,
    pub(super) minute: i64,
    pub(super) second: i64,
    pub(super) nanosecond: i64,
    /// Minutes ahead of UTC.
    pub(super) zone: i64,
}

/// Terraform's functions differ in what they accept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Strict,
    /// Also an hour of one digit, and a comma before the fraction.
    Lenient,
    /// Also any field of one digit, a date alone, and a space for the `T` if there is no zone.
    Yaml,
}

/// Days since 1970, counting years from March so that the leap day comes last.
fn days_until(year: i64, month: i64) -> i64 {
    let year = year - i64::from(month < 3);
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * ((month + 9) % 12) + 2) / 5 - 719_468
}

fn field(rest: &mut &str, before: &[char], short: bool, most: i64) -> Option<i64> {
    *rest = rest.strip_prefix(before)?;
    let digits = take(rest, |character| character.is_ascii_digit());
    digits.parse().ok().filter(|number| *number <= most && (digits.len() == 2 || (short && digits.len() == 1)))
}

impl Instant {
    pub fn utc(unix_seconds: i64) -> Instant {
        Instant::on_clock(unix_seconds, 0)
    }

    pub(super) fn on_clock(unix_seconds: i64, zone: i64) -> Instant {
        let local = unix_seconds + zone * 60;
        let (days, clock) = (local.div_euclid(DAY), local.rem_euclid(DAY));
        let guess = 1970 + (days * 400).div_euclid(146_097);
        let year = (guess - 1..=guess + 1).rfind(|year| days_until(*year, 1) <= days).unwrap_or(guess);
        let month = (1..=12).rfind(|month| days_until(year, *month) <= days).unwrap_or(1);
        let day = days - days_until(year, month) + 1;
        Instant {
            year,
            month,
            day,
            hour: clock / 3600,
            minute: clock / 60 % 60,
            second: clock % 60,
            nanosecond: 0,
            zone,
        }
    }

    pub fn from_rfc3339(text: &str) -> Option<Instant> {
        Instant::parse(text, Dialect::Lenient)
    }

    /// Later by whole months and then by seconds. A day past the end of its month runs into the next.
    pub fn after(&self, months: i64, seconds: i64) -> Instant {
        let month = self.month - 1 + months.clamp(-1_000_000, 1_000_000);
        let moved = Instant { year: self.year + month.div_euclid(12), month: month.rem_euclid(12) + 1, ..*self };
        Instant::on_clock(moved.unix_seconds() + seconds.clamp(-(1 << 42), 1 << 42), self.zone)
    }

    pub fn fields(&self) -> [(&'static str, i64); 7] {
        let Instant { year, month, day, hour, minute, second, .. } = *self;
        let unix = self.unix_seconds();
        [
            ("year", year),
            ("month", month),
            ("day", day),
            ("hour", hour),
            ("minute", minute),
            ("second", second),
            ("unix", unix),
        ]
    }

    pub(super) fn days(&self) -> i64 {
        days_until(self.year, self.month) + self.day - 1
    }

    pub fn unix_seconds(&self) -> i64 {
        self.days() * DAY + self.hour * 3600 + (self.minute - self.zone) * 60 + self.second
    }

    pub(super) fn parse(text: &str, dialect: Dialect) -> Option<Instant> {
        let (rest, yaml, strict) = (&mut &*text, dialect == Dialect::Yaml, dialect == Dialect::Strict);
        let year = Some(take(rest, |character| character.is_ascii_digit())).filter(|year| year.len() == 4)?;
        let mut at = Instant { year: year.parse().ok()?, ..Instant::default() };
        at.month = field(rest, &['-'], yaml, 12)?;
        at.day = field(rest, &['-'], yaml, 31)?;
        let same_date = Instant::utc(at.unix_seconds());
        if (same_date.month, same_date.day) != (at.month, at.day) {
            return None;
        }
        if yaml && rest.is_empty() {
            return Some(at);
        }
        let has_zone = !rest.starts_with(' ');
        *rest = &rest[(rest.len() - rest.trim_start_matches(' ').len()).saturating_sub(1)..];
        at.hour = field(rest, if yaml { &['T', 't', ' '] } else { &['T'] }, !strict, 23)?;
        at.minute = field(rest, &[':'], yaml, 59)?;
        at.second = field(rest, &[':'], yaml, 59)?;
        if let Some(after) = rest.strip_prefix(if strict { ['.', '.'] } else { ['.', ','] }) {
            *rest = after;
            let digits =
                Some(take(rest, |character| character.is_ascii_digit())).filter(|digits| !digits.is_empty())?;
            at.nanosecond = format!("{digits:0<9.9}").parse().ok()?;
        }
        if has_zone && *rest == "Z" {
            return Some(at);
        }
        if has_zone {
            let (sign, slack) = (if rest.starts_with('-') { -1 } else { 1 }, i64::from(!strict));
            at.zone =
                sign * (field(rest, &['+', '-'], false, 23 + slack)? * 60 + field(rest, &[':'], false, 59 + slack)?);
        }
        rest.is_empty().then_some(at)
    }

    /// `+09:00`, with `between` for the colon.
    pub(super) fn offset(&self, between: &str) -> String {
        format!(
            "{}{:02}{between}{:02}",
            if self.zone < 0 { '-' } else { '+' },
            self.zone.abs() / 60,
            self.zone.abs() % 60
        )
    }
}

/// `2025-03-04T05:06:07Z`
impl fmt::Display for Instant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Instant { year, month, day, hour, minute, second, .. } = self;
        let (sign, year) = (if *year < 0 { "-" } else { "" }, year.abs());
        let zone = if self.zone == 0 { "Z".into() } else { self.offset(":") };
        write!(out, "{sign}{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{zone}")
    }
}
