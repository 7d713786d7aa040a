use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Float as _, ToPrimitive, Zero};

/// Exactly `mantissa × 2^exponent`, with an odd mantissa unless it is zero.
#[derive(Clone, Debug)]
pub(super) struct Float {
    pub mantissa: BigInt,
    pub exponent: i64,
}

impl Float {
    pub fn new(mantissa: BigInt, exponent: i64) -> Float {
        match mantissa.trailing_zeros() {
            Some(zeros) => Float { mantissa: mantissa >> zeros as usize, exponent: exponent + zeros as i64 },
            None => Float { mantissa, exponent: 0 },
        }
    }

    pub fn from_f64(value: f64) -> Float {
        let (mantissa, exponent, sign) = value.integer_decode();
        Float::new(BigInt::from(mantissa as i64 * i64::from(sign)), exponent.into())
    }

    /// The position of the highest bit.
    pub fn magnitude(&self) -> i64 {
        self.mantissa.bits() as i64 + self.exponent
    }

    /// To the nearest, ties to even.
    pub fn round(self, bits: u16) -> Float {
        let extra = self.mantissa.bits().saturating_sub(bits.into());
        if extra == 0 {
            return self;
        }
        let digits = self.mantissa.magnitude();
        let kept = digits >> extra as usize;
        // The mantissa is odd, so with more than one bit to drop there is no tie.
        let up = digits.bit(extra - 1) && (extra > 1 || kept.is_odd());
        let kept = kept + BigUint::from(u32::from(up));
        Float::new(BigInt::from_biguint(self.mantissa.sign(), kept), self.exponent + extra as i64)
    }

    pub fn negated(&self) -> Float {
        Float { mantissa: -&self.mantissa, exponent: self.exponent }
    }

    pub fn add(&self, other: &Float) -> Float {
        let exponent = self.exponent.min(other.exponent);
        let aligned = |value: &Float| &value.mantissa << (value.exponent - exponent) as usize;
        Float::new(aligned(self) + aligned(other), exponent)
    }

    pub fn multiply(&self, other: &Float) -> Float {
        Float::new(&self.mantissa * &other.mantissa, self.exponent + other.exponent)
    }

    /// Close enough that rounding it to `bits` is right: a last bit records any remainder.
    pub fn divide(&self, other: &Float, bits: u16) -> Float {
        let shift = (u64::from(bits) + 2 + other.mantissa.bits()).saturating_sub(self.mantissa.bits());
        let (quotient, rest) = (self.mantissa.magnitude() << shift as usize).div_rem(other.mantissa.magnitude());
        let digits = (quotient << 1usize) + BigUint::from(u32::from(!rest.is_zero()));
        let sign = self.mantissa.sign() * other.mantissa.sign();
        Float::new(BigInt::from_biguint(sign, digits), self.exponent - other.exponent - shift as i64 - 1)
    }

    pub fn truncated(&self) -> BigInt {
        match usize::try_from(self.exponent) {
            Ok(shift) => &self.mantissa << shift,
            Err(_) => BigInt::from_biguint(self.mantissa.sign(), self.mantissa.magnitude() >> -self.exponent as usize),
        }
    }

    pub fn to_i64(&self) -> Option<i64> {
        if self.exponent < 0 || self.magnitude() > 64 { None } else { self.truncated().to_i64() }
    }

    pub fn to_f64(&self) -> f64 {
        let Float { mantissa, exponent } = self.clone().round(53);
        let half = (exponent.clamp(-2200, 2200) / 2) as i32;
        let rest = exponent.clamp(-2200, 2200) as i32 - half;
        mantissa.to_i64().unwrap_or(0) as f64 * 2f64.powi(half) * 2f64.powi(rest)
    }
}
