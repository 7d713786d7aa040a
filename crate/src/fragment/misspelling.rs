//! Tells a name that is misspelt from one that is missing.

use crate::address::Subject;

/// The declared name that `typed` is a misspelling of, if any. Names such as `web_1` and `web_2`, or `lan` and `wan`, are siblings.
pub fn meant<'a>(
    typed: &Subject,
    declared: impl IntoIterator<Item = &'a Subject>,
    is_used: &dyn Fn(&Subject) -> bool,
) -> Option<&'a Subject> {
    let stem = |name: &str| {
        let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).replace("max", "min");
        let is_lettered = name.rsplit(['_', '-', '.']).next().is_some_and(|last| last.chars().count() == 1);
        name.trim_end_matches(|letter: char| is_lettered && letter.is_alphabetic()).to_string()
    };
    let initial = |address: &str| address.rsplit('.').next().and_then(|name| name.chars().next());
    let text = typed.to_string();
    let own_length = text.rsplit('.').next().map_or(0, str::len);
    declared.into_iter().find(|other| {
        let other_text = other.to_string();
        let allowed = if own_length >= 8 && !is_used(other) { 2 } else { usize::from(own_length >= 3) };
        std::mem::discriminant(typed) == std::mem::discriminant(*other)
            && text.len().abs_diff(other_text.len()) <= allowed
            && stem(&text) != stem(&other_text)
            && (initial(&text) == initial(&other_text) || !is_used(other))
            && strsim::osa_distance(&text, &other_text) <= allowed
    })
}
