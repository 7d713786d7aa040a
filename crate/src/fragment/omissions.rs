//! `...` and the like, which stand for what an author left out.

use std::sync::LazyLock;

use regex::Regex;

use super::Padded;
use super::text::lines;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// A line that is only a gap, perhaps with words about it, or an argument whose value is one.
static GAP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(\.{2,}|…|⋮|\.$|[\[(<]\s*(\.{3}|…)[^\n]*[\])>],?$|\[[A-Z ]+\.{3}\]$|<[^<>=]+>$|([\w-]+|<[^<>=]+>)\s*=\s*(\.{3}|…|<[^<>]+>),?\s*(#.*|//.*)?$)",
    )
});
/// In `f(list...)` and `{ k => v... }`, the dots follow a value.
static INLINE_GAP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""(?:[^"\\]|\\.)*"|#.*|//.*|[{\[(,]\s*((?:\.{3}|…),?)"#));
/// A gap after the last argument of a line, as in `{ port = 80 ... }`.
static LAST_GAP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(?:"(?:[^"\\]|\\.)*"|[^">#])*?(?:\w|"[^"]*") +(\.{3}|…) *[}\]]"#));
/// A name as references write it, where it is being set.
static PREFIX: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^((?:var|local)\.)[\w-]+ *=[^=]"));
static HEREDOC: LazyLock<Regex> = LazyLock::new(|| pattern(r"<<-?(\w+)\s*$"));
static MENTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)(#|//|/\*|^)[^\n\x22]*(\.{3}|…)"));
/// Elsewhere, `# planground:` starts a declaration about a type.
static MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(#|//)\s*planground:\s*(skip|fails|applied|group)\b"));

/// Whether the author says that lines were left out.
pub(super) fn has_gap(text: &str) -> bool {
    MENTION.is_match(text)
}

/// Turns each gap into a comment, and so too the signs of a diff, with the lines that it removes.
pub(super) fn hide_gaps(code: &mut Padded) {
    let (mut additions, mut heredoc) = (Vec::new(), None);
    let text = code.text();
    for (start, line) in lines(&text) {
        if heredoc.is_some() {
            heredoc = heredoc.filter(|end| *end != line);
            continue;
        }
        if GAP.is_match(line) || line.starts_with("- ") {
            additions.push((start, "# ".into()));
            continue;
        }
        let gaps = INLINE_GAP.captures_iter(line).chain(LAST_GAP.captures(line));
        let gaps = gaps.filter_map(|found| Some(found.get(1)?.range()));
        for gap in gaps.chain(line.starts_with("+ ").then_some(0..1)) {
            additions.extend([(start + gap.start, "/* ".into()), (start + gap.end, " */".into())]);
        }
        heredoc = HEREDOC.captures(line).and_then(|found| Some(found.get(1)?.as_str()));
    }
    code.insert(additions);
}

/// Makes `var.names = [...]` an argument.
pub(super) fn hide_prefixes(code: &mut Padded) {
    let text = code.text();
    let prefixes = PREFIX.captures_iter(&text).filter_map(|found| Some(found.get(1)?.range()));
    code.insert(prefixes.flat_map(|prefix| [(prefix.start, "/* ".into()), (prefix.end, " */ ".into())]).collect());
}

/// Keeps the marks that a course's author gives a block from being read as declarations.
pub(super) fn hide_marks(code: &mut Padded) {
    let text = code.text();
    let marks = lines(&text).filter(|(_, line)| MARK.is_match(line));
    code.insert(marks.map(|(start, _)| (start, "# ".into())).collect());
}
