//! Arithmetic on IP address ranges.

use std::net::{Ipv4Addr, Ipv6Addr};

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::call::{Call, CallError, Outcome, fail, refuse, whole};
use super::signature::*;
use crate::base::Diagnostic;
use crate::msg;
use crate::value::{Quoted, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    textual("cidrhost", &[string("prefix"), number("hostnum")], cidrhost),
    textual("cidrnetmask", &[string("prefix")], cidrnetmask),
    textual("cidrsubnet", &[string("prefix"), number("newbits"), number("netnum")], cidrsubnet),
    function("cidrsubnets", &[string("prefix"), number("newbits")], STRINGS, cidrsubnets).variadic(),
];

struct Network {
    start: BigInt,
    /// The bits of the prefix.
    length: i64,
    /// The bits of an address: 32 or 128.
    width: i64,
}

/// Leading zeros are allowed, and don't mean octal.
fn decimal(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn without_leading_zeros(address: &str) -> String {
    let spare = |group: &str| (group.len() - group.trim_start_matches('0').len()).min(group.len().saturating_sub(4));
    address.split(':').map(|group| &group[spare(group)..]).collect::<Vec<_>>().join(":")
}

fn count(bits: i64) -> BigInt {
    BigInt::from(1) << bits as usize
}

impl Network {
    fn parse(text: &str) -> Option<Network> {
        let (address, length) = text.split_once('/')?;
        let (address, width) = match address.split('.').map(decimal).collect::<Option<Vec<u8>>>() {
            Some(bytes) => (u32::from_be_bytes(bytes.try_into().ok()?).into(), 32),
            None => (without_leading_zeros(address).parse::<Ipv6Addr>().ok()?.to_bits(), 128),
        };
        let length = decimal(length).map(i64::from).filter(|length| *length <= width)?;
        let free = (width - length) as usize;
        Some(Network { start: BigInt::from(address) >> free << free, length, width })
    }

    fn read(call: &Call) -> Outcome<Network> {
        let text = call.text(0);
        let problem = || msg!("{text} is not a range of addresses. Write one like `10.0.0.0/16`.", text = Quoted(text));
        Ok(Network::parse(text).ok_or_else(problem)?)
    }

    fn written(&self, address: &BigInt) -> Outcome<String> {
        let Some(bits) = address.magnitude().to_u128().filter(|_| address.bits() <= self.width as u64) else {
            return fail(msg!("The result is past the last address."));
        };
        match Ipv6Addr::from_bits(bits) {
            _ if self.width == 32 => Ok(Ipv4Addr::from_bits(bits as u32).to_string()),
            address if address.to_ipv4_mapped().is_none() => Ok(address.to_string()),
            _ => Err(Diagnostic::not_simulated(msg!("The playground has no IPv4 addresses written as IPv6.")).into()),
        }
    }

    fn extended(&self, bits: i64) -> Result<i64, crate::base::Message> {
        let room = self.width - self.length;
        if bits > room {
            return Err(msg!(
                "A `/{length}` has room for {room} more bits, not {bits}.",
                length = self.length,
                room,
                bits
            ));
        }
        Ok(self.length + bits)
    }
}

fn big_whole(call: &Call, position: usize) -> Outcome<BigInt> {
    let number = call.number(position);
    Ok(number.truncated().filter(|_| number.is_whole()).ok_or_else(|| msg!("A whole number is needed here."))?)
}

/// Terraform checks only the low 64 bits of a number against the size of a range.
fn low_bits(number: &BigInt) -> u64 {
    number.iter_u64_digits().next().unwrap_or(0)
}

fn cidrhost(call: &Call) -> Outcome {
    let (network, host) = (Network::read(call)?, big_whole(call, 1)?);
    let size = count(network.width - network.length);
    let offset = if host.is_negative() { &size + &host } else { host.clone() };
    if offset.is_negative() || (!host.is_negative() && BigInt::from(low_bits(&host) as i64) >= size) {
        let (length, last) = (network.length, size - 1);
        return fail(msg!("A `/{length}` has the host numbers 0 to {last}, not {host}.", length, last, host));
    }
    call.string(&network.written(&(&network.start | offset))?)
}

fn cidrnetmask(call: &Call) -> Outcome {
    let network = Network::read(call)?;
    if network.width != 32 {
        return fail(msg!("Only an IPv4 range has a netmask."));
    }
    call.string(&network.written(&(count(32) - count(32 - network.length)))?)
}

fn cidrsubnet(call: &Call) -> Outcome {
    let (network, bits, index) = (Network::read(call)?, call.whole(1)?, big_whole(call, 2)?);
    let length = network.extended(bits)?;
    if (0..64).contains(&bits) && low_bits(&index) >> bits > 0 {
        let last = (1u64 << bits) - 1;
        return fail(msg!(
            "With `newbits` at {bits}, subnets are numbered 0 to {last}, not {index}.",
            bits,
            last,
            index
        ));
    }
    call.reserve_text(usize::try_from(network.width.saturating_sub(length)).unwrap_or(usize::MAX))?;
    let start = network.written(&(&network.start | index << (network.width - length) as usize))?;
    call.string(&if length < 0 { "<nil>".into() } else { format!("{start}/{length}") })
}

fn cidrsubnets(call: &Call) -> Outcome {
    let network = Network::read(call).map_err(|error| error.in_argument(0))?;
    let end = &network.start + count(network.width - network.length);
    let (mut next, mut subnets) = (network.start.clone(), Vec::new());
    for (position, argument) in call.arguments.iter().enumerate().skip(1) {
        let bits = whole(argument).map_err(|message| CallError::Argument(position, message))?;
        if !(1..=32).contains(&bits) {
            return refuse(position, msg!("It must be from 1 to 32."));
        }
        let length = network.extended(bits).map_err(|message| CallError::Argument(position, message))?;
        if network.start.bits() == 0 {
            return refuse(position, msg!("Terraform can't divide a range that starts at address zero."));
        }
        let size = count(network.width - length);
        let start = (next + &size - 1) / &size * &size;
        next = &start + size;
        if next > end {
            return refuse(position, msg!("No room is left in the range for a `/{length}`.", length));
        }
        subnets.push(Value::string(&format!("{}/{length}", network.written(&start)?)));
    }
    call.sequence(subnets)
}
