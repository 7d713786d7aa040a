//! The AWS provider's checks of CIDR networks, with the titles of its errors.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::base::Diagnostic;
use crate::msg;
use crate::value::Quoted;

/// `style` is `IPv4`, `IPv6` or `vpc`.
pub fn network_fault(text: &str, style: &str, name: &str) -> Option<Diagnostic> {
    let title = title(text, style, name)?;
    let detail = match style {
        "vpc" => msg!("Write a VPC's network as its first address and a length from 16 to 28, such as `10.0.0.0/16`."),
        _ => msg!(
            "Write a network as its first address and a prefix length, such as `{example}`.",
            example = if style == "IPv6" { "2001:db8::/64" } else { "10.0.1.0/24" }
        ),
    };
    Some(Diagnostic::error(&title, detail))
}

/// The address as written, the network's first address, and the length.
fn parse(text: &str) -> Option<(IpAddr, IpAddr, u32)> {
    let (address, length) = text.split_once('/').filter(|(_, length)| !length.starts_with('+'))?;
    let (address, length) = (address.parse().ok()?, length.parse().ok()?);
    let mask = |width: u32| Some(u128::MAX.checked_shl(width.checked_sub(length)?).unwrap_or(0));
    let first = match address {
        IpAddr::V4(address) => Ipv4Addr::from_bits(address.to_bits() & mask(32)? as u32).into(),
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & mask(128)?).into(),
    };
    Some((address, first, length))
}

fn title(text: &str, style: &str, name: &str) -> Option<String> {
    let (quoted, is_vpc) = (Quoted(text), style == "vpc");
    let Some((address, first, length)) = parse(text) else {
        return Some(match is_vpc {
            true => {
                format!("expected {name} to contain a valid Value, got: {text} with err: invalid CIDR address: {text}")
            }
            false => format!("{quoted} is not a valid CIDR block: invalid CIDR address: {text}"),
        });
    };
    if style == if address.is_ipv4() { "IPv6" } else { "IPv4" } {
        return Some(format!("{quoted} is not a valid {style} CIDR block"));
    }
    if first != address {
        return Some(match is_vpc {
            true => format!("expected {name} to contain a valid network Value, expected {first}/{length}, got {text}"),
            false => format!("{quoted} is not a valid {style} CIDR block; did you mean \"{first}/{length}\"?"),
        });
    }
    (is_vpc && !(16..=28).contains(&length)).then(|| {
        format!("expected \"{name}\" to contain a network Value with between 16 and 28 significant bits, got: {length}")
    })
}
