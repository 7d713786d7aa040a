const LONGEST_NAME: usize = 128;

/// The name that `typed` most likely meant, if any is close enough.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest_of(typed, &mut names.into_iter())
}

fn closest_of<'a>(typed: &str, names: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let allowed = if typed.chars().count() <= 4 { 1 } else { 2 };
    let lower = typed.to_ascii_lowercase();
    names
        .filter(|name| *name != typed && name.len().abs_diff(typed.len()) <= 4 * allowed)
        .map(|name| (strsim::osa_distance(&lower, &name.to_ascii_lowercase()), name))
        .filter(|(distance, name)| *distance <= allowed && *distance < name.chars().count())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}
