//! Between binary numbers and decimal digits.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::ParseError;
use super::float::Float;
use crate::base::limits;

/// `0.digits × 10^point`, without trailing zeros. Zero has no digits.
#[derive(Clone, Debug)]
pub struct Decimal {
    pub negative: bool,
    pub digits: String,
    pub point: i64,
}

fn power_of_five(exponent: u64) -> BigUint {
    BigUint::from(5u32).pow(exponent as u32)
}

pub(super) fn parse(text: &str, bits: u16) -> Result<Float, ParseError> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (written, exponent) = unsigned.split_once(['e', 'E', 'p', 'P']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = written.split_once('.').unwrap_or((written, ""));
    let digits = format!("{whole}{fraction}");
    let all_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if !all_digits(&digits) || !all_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)) {
        return Err(ParseError::Malformed);
    }
    let exponent = exponent.parse::<i32>().map_err(|_| ParseError::OutOfRange)?;
    // After a `p` the exponent is of two, not ten.
    let (exponent, twos) = if unsigned.contains(['p', 'P']) { (0, i64::from(exponent)) } else { (exponent, 0) };
    let exponent = i64::from(exponent) - fraction.len() as i64;
    if exponent.abs().max(twos.abs()).max(digits.len() as i64).max(exponent + digits.len() as i64 - 1)
        > limits::EXPONENT
    {
        return Err(ParseError::OutOfRange);
    }
    let mantissa: BigInt = digits.parse().map_err(|_| ParseError::Malformed)?;
    let value = Float::new(if text.starts_with('-') { -mantissa } else { mantissa }, exponent + twos);
    let fives = Float::new(power_of_five(exponent.unsigned_abs()).into(), 0);
    Ok(if exponent >= 0 { value.multiply(&fives) } else { value.divide(&fives, bits) })
}

impl Decimal {
    pub(super) fn exact(value: &Float) -> Decimal {
        let places = (-value.exponent).max(0);
        let scaled = (value.mantissa.magnitude() << value.exponent.max(0) as usize) * power_of_five(places as u64);
        Decimal::of(value.mantissa.is_negative(), &scaled.to_string(), places)
    }

    fn of(negative: bool, digits: &str, places: i64) -> Decimal {
        let significant = digits.trim_end_matches('0');
        let point = if significant.is_empty() { 0 } else { digits.len() as i64 - places };
        Decimal { negative, digits: significant.into(), point }
    }

    pub(super) fn shortest(value: &Float, bits: u16) -> Decimal {
        if value.mantissa.is_zero() {
            return Decimal::exact(value);
        }
        // Anything within half a unit of the last place reads back as this value.
        let spare = u64::from(bits) + 1 - value.mantissa.bits();
        let halves = value.mantissa.magnitude() << spare as usize;
        let exponent = value.exponent - spare as i64;
        let places = (-exponent).max(0);
        let scale = power_of_five(places as u64) << exponent.max(0) as usize;
        let middle = halves * &scale;
        let [low, exact, high] = [&middle - &scale, middle.clone(), &middle + &scale].map(|n| n.to_string());
        let ends_count = spare > 1;
        let padded = |digits: &str| format!("{digits:0>width$}", width = high.len());
        let (low, exact) = (padded(&low), padded(&exact));
        let cut = |kept: usize, up: bool| {
            let mut digits = exact.as_bytes()[..kept].to_vec();
            if up {
                increment(&mut digits);
            }
            let text = String::from_utf8_lossy(&digits);
            Decimal::of(
                value.mantissa.is_negative(),
                text.trim_start_matches('0'),
                places - (exact.len() - kept) as i64,
            )
        };
        let (low_end, high_end) = (low.trim_end_matches('0').len(), high.trim_end_matches('0').len());
        for at in 0..exact.len() {
            let [l, m, h] = [&low, &exact, &high].map(|digits| digits.as_bytes()[at]);
            let may_go_down = l != m || (ends_count && at + 1 == low_end);
            let may_go_up = m != h && (ends_count || m + 1 < h || at + 1 < high_end);
            if may_go_down || may_go_up {
                return cut(at + 1, may_go_up && (!may_go_down || rounds_up(&exact, at + 1)));
            }
        }
        cut(exact.len(), false)
    }

    /// To `kept` significant digits, ties to even.
    pub fn rounded(&self, kept: i64) -> Decimal {
        let Ok(kept) = usize::try_from(kept) else { return Decimal::of(self.negative, "", 0) };
        if kept >= self.digits.len() {
            return self.clone();
        }
        let mut digits = self.digits.as_bytes()[..kept].to_vec();
        if rounds_up(&self.digits, kept) {
            increment(&mut digits);
        }
        Decimal::of(self.negative, &String::from_utf8_lossy(&digits), kept as i64 - self.point)
    }

    fn sign(&self) -> &'static str {
        if self.negative { "-" } else { "" }
    }

    /// `1200`, `0.012`
    pub fn plain(&self) -> String {
        let (sign, digits) = (self.sign(), &self.digits);
        match usize::try_from(self.point) {
            _ if digits.is_empty() => format!("{sign}0"),
            Ok(point) if point >= digits.len() => format!("{sign}{digits}{}", "0".repeat(point - digits.len())),
            Ok(point) if point > 0 => format!("{sign}{}.{}", &digits[..point], &digits[point..]),
            _ => format!("{sign}0.{}{digits}", "0".repeat(-self.point as usize)),
        }
    }

    /// `1.2e+03`
    pub fn scientific(&self) -> String {
        let (first, rest) = self.digits.split_at_checked(1).unwrap_or(("0", ""));
        let dot = if rest.is_empty() { "" } else { "." };
        format!("{}{first}{dot}{rest}e{:+03}", self.sign(), if self.digits.is_empty() { 0 } else { self.point - 1 })
    }

    /// Plain, unless that takes more than `whole_digits` before the point or more than three zeros after it.
    pub fn general(&self, whole_digits: usize) -> String {
        if self.point < -3 || self.point > whole_digits as i64 { self.scientific() } else { self.plain() }
    }
}

fn rounds_up(digits: &str, kept: usize) -> bool {
    match digits[kept..].trim_end_matches('0') {
        "5" => kept > 0 && digits.as_bytes()[kept - 1] % 2 == 1,
        rest => rest >= "5",
    }
}

fn increment(digits: &mut Vec<u8>) {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
}
