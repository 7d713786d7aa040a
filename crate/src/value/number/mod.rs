//! Binary floating point whose precision travels with the value: 512 bits when written in source, 64 for a length or
//! an index, 53 from functions such as `pow`. Whole numbers that fit 64 bits take a fast path.

mod decimal;
mod float;

use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

pub use decimal::Decimal;
use float::Float;

const LITERAL_BITS: u16 = 512;

#[derive(Clone, Debug)]
pub struct Number(Repr);

#[derive(Clone, Debug)]
enum Repr {
    Int {
        value: i64,
        bits: u16,
    },
    /// Never a whole number that fits `Int`.
    Float {
        value: Rc<Float>,
        bits: u16,
    },
    /// What `0 * -1` gives. It equals zero, but prints with its sign.
    NegativeZero {
        bits: u16,
    },
    Infinite {
        negative: bool,
    },
}

/// Why text is no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    Malformed,
    /// Past `limits::EXPONENT`.
    OutOfRange,
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Number(Repr::Int { value, bits: 64 })
    }
}

impl From<usize> for Number {
    fn from(value: usize) -> Self {
        Number::from(value as i64)
    }
}

impl Number {
    /// Reads `12`, `-1.5e3`, `+.5` or `Inf`, at 512 bits.
    pub fn parse(text: &str) -> Result<Number, ParseError> {
        if let Ok(value) = text.parse() {
            return Ok(Number(Repr::Int { value, bits: LITERAL_BITS }).signed(text.starts_with('-')));
        }
        if matches!(text.strip_prefix(['+', '-']).unwrap_or(text), "Inf" | "inf") {
            return Ok(Number::infinity(text.starts_with('-')));
        }
        Ok(Number::rounded(decimal::parse(text, LITERAL_BITS)?, LITERAL_BITS).signed(text.starts_with('-')))
    }

    pub fn infinity(negative: bool) -> Number {
        Number(Repr::Infinite { negative })
    }

    /// At 53 bits. NaN is no number.
    pub fn from_f64(value: f64) -> Option<Number> {
        match value {
            _ if value.is_nan() => None,
            _ if value.is_infinite() => Some(Number::infinity(value < 0.0)),
            _ => Some(Number::rounded(Float::from_f64(value), 53).signed(value.is_sign_negative())),
        }
    }

    /// Exact, with at least 64 bits.
    pub fn from_big(value: BigInt) -> Number {
        let bits = value.bits().clamp(64, u16::MAX.into()) as u16;
        Number::rounded(Float::new(value, 0), bits)
    }

    fn rounded(value: Float, bits: u16) -> Number {
        let value = value.round(bits);
        Number(match value.to_i64() {
            Some(value) => Repr::Int { value, bits },
            None => Repr::Float { value: Rc::new(value), bits },
        })
    }

    /// The same number at another precision.
    pub fn with_bits(&self, bits: u16) -> Number {
        self.finite().map_or_else(|| self.clone(), |value| Number::rounded(value, bits))
    }

    pub fn bits(&self) -> u16 {
        match self.0 {
            Repr::Int { bits, .. } | Repr::Float { bits, .. } | Repr::NegativeZero { bits } => bits,
            Repr::Infinite { .. } => 0,
        }
    }

    /// Gives a zero its sign; any other number has one already.
    fn signed(self, negative: bool) -> Number {
        match (self.to_i64(), negative) {
            (Some(0), true) => Number(Repr::NegativeZero { bits: self.bits() }),
            (Some(0), false) => Number(Repr::Int { value: 0, bits: self.bits() }),
            _ => self,
        }
    }

    /// True for negative zero too.
    pub fn has_minus(&self) -> bool {
        self.signum() < 0 || matches!(self.0, Repr::NegativeZero { .. })
    }

    pub fn is_special(&self) -> bool {
        matches!(self.0, Repr::NegativeZero { .. } | Repr::Infinite { .. })
    }

    fn finite(&self) -> Option<Float> {
        match &self.0 {
            Repr::Int { value, .. } => Some(Float::new((*value).into(), 0)),
            Repr::Float { value, .. } => Some((**value).clone()),
            Repr::NegativeZero { .. } => Some(Float::new(BigInt::ZERO, 0)),
            Repr::Infinite { .. } => None,
        }
    }

    /// Only for a whole number.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Int { value, .. } => Some(value),
            Repr::NegativeZero { .. } => Some(0),
            _ => None,
        }
    }

    /// Rounds towards zero. Nothing for an infinity.
    pub fn truncated(&self) -> Option<BigInt> {
        self.finite().map(|value| value.truncated())
    }

    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Int { value, .. } => *value as f64,
            Repr::Float { value, .. } => value.to_f64(),
            Repr::NegativeZero { .. } => -0.0,
            Repr::Infinite { .. } => f64::INFINITY * f64::from(self.signum()),
        }
    }

    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Repr::Int { .. } | Repr::NegativeZero { .. } => true,
            Repr::Float { value, .. } => value.exponent >= 0,
            Repr::Infinite { .. } => false,
        }
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Repr::Infinite { .. })
    }

    /// Whether arithmetic has taken it past `limits::EXPONENT`, where printing it would be slow.
    pub fn is_out_of_range(&self) -> bool {
        let Repr::Float { value, .. } = &self.0 else { return false };
        value.magnitude().abs() > crate::base::limits::EXPONENT * 10 / 3
    }

    /// About how many bytes it takes when written out, erring high for a fraction.
    pub fn printed_length(&self) -> usize {
        let Repr::Float { value, .. } = &self.0 else { return 1 };
        (value.mantissa.bits() + value.magnitude().unsigned_abs()) as usize / 3
    }

    /// What printing it costs beyond an ordinary number. That grows with the square of its digits.
    pub fn weight(&self) -> u32 {
        let Repr::Float { value, .. } = &self.0 else { return 0 };
        u32::try_from(value.magnitude().abs() / 128).unwrap_or(u32::MAX).saturating_pow(2)
    }

    pub fn signum(&self) -> i8 {
        match &self.0 {
            Repr::Int { value, .. } => value.signum() as i8,
            Repr::Float { value, .. } => value.mantissa.signum().to_i8().unwrap_or(0),
            Repr::NegativeZero { .. } => 0,
            Repr::Infinite { negative } => 1 - 2 * i8::from(*negative),
        }
    }

    /// The exact order, which may tell apart numbers that are `==`.
    pub fn compare(&self, other: &Number) -> Ordering {
        if let (Some(a), Some(b)) = (self.to_i64(), other.to_i64()) {
            return a.cmp(&b);
        }
        let reach = |number: &Number| if number.is_infinite() { number.signum() } else { 0 };
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => a.add(&b.negated()).mantissa.sign().cmp(&num_bigint::Sign::NoSign),
            _ => reach(self).cmp(&reach(other)),
        }
    }

    pub fn negated(&self) -> Number {
        match (self.to_i64().and_then(i64::checked_neg), self.finite()) {
            (Some(value), _) => Number(Repr::Int { value, bits: self.bits() }).signed(!self.has_minus()),
            (None, Some(value)) => Number::rounded(value.negated(), self.bits()),
            (None, None) => Number::infinity(self.signum() > 0),
        }
    }

    fn whole_result(&self, other: &Number, operation: fn(i64, i64) -> Option<i64>) -> Option<Number> {
        let bits = self.bits().max(other.bits());
        let value = operation(self.to_i64()?, other.to_i64()?)?;
        (bits >= 64).then_some(Number(Repr::Int { value, bits }))
    }

    /// The arithmetic gives nothing where the result is undefined, as for zero divided by zero.
    pub fn plus(&self, other: &Number) -> Option<Number> {
        let sum = self.whole_result(other, i64::checked_add).or_else(|| match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => Some(Number::rounded(a.add(&b), self.bits().max(other.bits()))),
            (None, None) if self.signum() != other.signum() => None,
            (None, _) => Some(self.clone()),
            (_, None) => Some(other.clone()),
        });
        sum.map(|sum| sum.signed(self.has_minus() && other.has_minus()))
    }

    pub fn minus(&self, other: &Number) -> Option<Number> {
        self.plus(&other.negated())
    }

    /// The precision grows to hold the product, up to 512 bits.
    pub fn times(&self, other: &Number) -> Option<Number> {
        let product = self.whole_result(other, i64::checked_mul).or_else(|| match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => {
                let product = a.multiply(&b).round(LITERAL_BITS);
                let bits = self.bits().max(other.bits()).max(product.mantissa.bits() as u16);
                Some(Number::rounded(product, bits))
            }
            _ if self.signum() == 0 || other.signum() == 0 => None,
            _ => Some(Number::infinity(self.signum() != other.signum())),
        });
        product.map(|product| product.signed(self.has_minus() != other.has_minus()))
    }

    pub fn divided_by(&self, other: &Number) -> Option<Number> {
        let bits = self.bits().max(other.bits());
        let exact = |a: i64, b: i64| if a.checked_rem(b)? == 0 { a.checked_div(b) } else { None };
        let quotient = self.whole_result(other, exact).or_else(|| match (self.finite(), other.finite()) {
            (Some(a), Some(b)) if other.signum() != 0 => Some(Number::rounded(a.divide(&b, bits), bits)),
            (Some(_), None) => Some(Number(Repr::Int { value: 0, bits })),
            (None, None) => None,
            _ if self.signum() == 0 => None,
            _ => Some(Number::infinity(self.has_minus() != other.has_minus())),
        });
        quotient.map(|quotient| quotient.signed(self.has_minus() != other.has_minus()))
    }

    /// Takes the sign of `self`. The remainder by zero is `self`, even an infinity.
    pub fn remainder(&self, other: &Number) -> Option<Number> {
        if other.signum() != 0 && (self.is_infinite() || other.is_infinite()) {
            return None;
        }
        if self.signum() == 0 || other.signum() == 0 {
            return Some(self.clone());
        }
        let bits = self.bits();
        if let Some(value) = self.whole_result(other, i64::checked_rem).and_then(|rest| rest.to_i64()) {
            return Some(Number(Repr::Int { value, bits }));
        }
        let times = Float::new(self.divided_by(other)?.truncated()?, 0).round(bits);
        let taken = other.finite()?.multiply(&times).round(bits);
        Some(Number::rounded(self.finite()?.add(&taken.negated()), bits))
    }

    /// Every decimal digit of the exact value. Nothing for an infinity.
    pub fn exact_decimal(&self) -> Option<Decimal> {
        self.finite().map(|value| Decimal { negative: self.has_minus(), ..Decimal::exact(&value) })
    }

    /// The fewest digits that read back as the same value at its precision.
    pub fn shortest_decimal(&self) -> Option<Decimal> {
        self.finite().map(|value| Decimal { negative: self.has_minus(), ..Decimal::shortest(&value, self.bits()) })
    }

    /// At most `digits` significant digits, with an exponent when the number is very large or small.
    pub fn to_general(&self, digits: usize) -> String {
        self.exact_decimal().map_or_else(|| self.to_string(), |decimal| decimal.rounded(digits as i64).general(digits))
    }
}

/// Numbers are equal when they print alike, which is why `0.1 + 0.2 == 0.3`.
impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        if self.is_whole() || other.is_whole() {
            return self.compare(other).is_eq();
        }
        (self.bits() == other.bits() && self.compare(other).is_eq()) || self.to_string() == other.to_string()
    }
}

/// In full, never with an exponent.
impl std::fmt::Display for Number {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0 {
            Repr::Int { value, bits } if bits >= 64 || value.unsigned_abs() < 1 << 53 => value.fmt(out),
            _ => match self.shortest_decimal() {
                Some(decimal) => out.write_str(&decimal.plain()),
                None => out.write_str(if self.signum() < 0 { "-Inf" } else { "+Inf" }),
            },
        }
    }
}
