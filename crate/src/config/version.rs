//! Version constraints, such as `>= 1.5, < 2.0`.

use std::cmp::Ordering;

/// The release whose behaviour this engine follows.
pub const TERRAFORM_VERSION: &str = "1.15.5";

/// Whether `version` meets every part of `constraints`; none if they are malformed.
pub fn allows(constraints: &str, version: &str) -> Option<bool> {
    let version = numbers(version)?;
    constraints.split(',').try_fold(true, |allowed, part| Some(allows_one(part.trim(), &version)? && allowed))
}

fn allows_one(constraint: &str, version: &[u64]) -> Option<bool> {
    let (operator, rest) = constraint.split_at(constraint.find(|c| !"<>=!~".contains(c))?);
    let rest = rest.trim_start();
    let release = rest.split(['-', '+']).next()?;
    let is_prerelease = rest[release.len()..].starts_with('-');
    let wanted = numbers(release.strip_prefix('v').unwrap_or(release))?;
    let part = |numbers: &[u64], at: usize| numbers.get(at).copied().unwrap_or(0);
    let mut parts = (0..wanted.len().max(version.len())).map(|at| part(version, at).cmp(&part(&wanted, at)));
    let tie = if is_prerelease { Ordering::Greater } else { Ordering::Equal };
    let order = parts.find(|order| order.is_ne()).unwrap_or(tie);
    Some(match operator {
        "" | "=" => order.is_eq(),
        "!=" => order.is_ne(),
        ">" => order.is_gt(),
        ">=" => order.is_ge(),
        "<" => order.is_lt(),
        "<=" => order.is_le(),
        "~>" => !is_prerelease && order.is_ge() && version.starts_with(&wanted[..wanted.len() - 1]),
        _ => return None,
    })
}

fn numbers(version: &str) -> Option<Vec<u64>> {
    version.split('.').map(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::allows;

    #[test]
    fn compares_part_by_part() {
        for constraint in [">= 1.5", "~> 1.9", "~> 1.15.0", "1.15.5", ">1.2,<2", "!= 1.15.4", "~> 1", ">= 1.15.5-rc1"] {
            assert_eq!(allows(constraint, "1.15.5"), Some(true), "{constraint}");
        }
        for constraint in ["< 1.5", "~> 1.9.0", "1.15", ">= 1.0, < 1.15", "~> 0.12"] {
            assert_eq!(allows(constraint, "1.15.5"), Some(false), "{constraint}");
        }
        for constraint in ["", "latest", "=> 1.0", "^1.0", ">= 1.0 < 2.0", "1.x"] {
            assert_eq!(allows(constraint, "1.15.5"), None, "{constraint}");
        }
    }
}
