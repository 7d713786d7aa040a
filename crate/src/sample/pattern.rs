//! Text that a regular expression matches.

use regex_syntax::hir::{Class, Hir, HirKind};

const LONGEST: usize = 256;
/// The first of these that a class allows stands for it.
const PREFERRED: &str = "abc123ABC-_.";

pub(super) fn is_match(pattern: &str, text: &str) -> bool {
    regex::Regex::new(pattern).is_ok_and(|regex| regex.is_match(text))
}

/// Each open-ended repetition is taken `stretch` times more than it must be. `turn` varies the letters.
pub(super) fn example(pattern: &str, stretch: u32, turn: usize) -> Option<String> {
    let mut text = String::new();
    write(&regex_syntax::parse(pattern).ok()?, stretch, turn, &mut text);
    Some(text)
}

fn write(hir: &Hir, stretch: u32, turn: usize, text: &mut String) {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let allows = |letter: &char| class.iter().any(|range| (range.start()..=range.end()).contains(letter));
            let letter = PREFERRED.chars().filter(allows).take(3).cycle().nth(turn);
            text.extend(letter.or(class.iter().next().map(|range| range.start())));
        }
        HirKind::Repetition(repetition) => {
            let times = repetition.min.saturating_add(stretch).min(repetition.max.unwrap_or(u32::MAX));
            for _ in 0..times {
                let before = text.len();
                write(&repetition.sub, stretch, turn, text);
                if text.len() == before || text.len() > LONGEST {
                    break;
                }
            }
        }
        HirKind::Capture(capture) => write(&capture.sub, stretch, turn, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| write(part, stretch, turn, text)),
        HirKind::Alternation(choices) => write(&choices[turn % choices.len()], stretch, turn, text),
    }
}
