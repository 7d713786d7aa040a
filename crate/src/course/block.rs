//! One code block, as a page gives it.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use tsify::Tsify;

use crate::base::{Message, Sources, normalize_path};
use crate::msg;
use crate::syntax::parse_file;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Language {
    Hcl,
    Shell,
    /// It counts only as a file that other blocks may read.
    Other,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct CodeBlock {
    pub language: Language,
    pub text: String,
    /// The title that the site gives it, which may name its file.
    #[serde(default)]
    pub title: String,
    /// The author's marks: `skip`, `fails`, `applied` and `group=NAME`.
    #[serde(default)]
    pub marks: Vec<String>,
}

pub enum Nature {
    Code,
    Commands,
    Skipped(Message),
}

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

const FILE: &str = r"((?:\.{1,2}/)*(?:[\w-][\w.-]*/)*[\w-][\w.-]*\.[a-z][a-z0-9]*)";
static TITLE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?:^|\s){FILE}(?:$|\s)")));
static NAMING_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?im)^(?:#|//)[ \t=#-]*(?:(?:in|file|filename|path):?[ \t]+)?{FILE}(?:[ \t:=#-]*|[ \t]+[(-].*)\r?$"
    ))
});
static MARKS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\s*(?:#|//)\s*planground:\s*((?:skip|fails|applied|group)\b.*)"));
static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\s*(?:(?:[$%❯>] +)?(?:echo .*\| *)?(?:\w+=\S* +)*terraform +[a-z-]|> \S)"));
static OUTPUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^[^#\x22\n]*\(known after apply\)|^\s*(?:[-+~]|-/\+) resource \x22.*\{\s*\n\s+[-+~] |^\s*Plan: \d|^[│╷]|^\s*(?:Error|Warning): |^Apply complete|^Outputs:|^Terraform (?:will|has|used)|^Initializing ",
    )
});
static SKELETON: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        // A line of HTML in a heredoc has a closing tag.
        r"^\s*<[^<>\n]+>[^\n/]*[{(][^\n/]*$",
        r"^\s*(?:resource|data|variable|output|module|provider|dynamic) [^{\n]*(?:<[^<>\n]+>|\.{3})[^\n]*\{",
        r"^\s*(?:value|from|to|for_each|condition) *= *<[^<>\n]+>",
        r"^\s*[\w-]+ *= *true ?[/|] ?false\b",
    ];
    pattern(&format!("(?m){}", forms.join("|")))
});
/// Sentinel's policies and drawings of folders are often fenced as HCL, for the colours.
static OTHER_TEXT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^import \x22|^\w+ *= *(?:func *\(|rule (?:when .*)?\{)|^[│ ]*[├└]─"));

/// Packer's files and those of Terraform's command line are known by their text, since they don't all parse here.
static OTHER_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)^(?:packer|build|provider_installation) \{|^\s*provisioner \x22(?:shell|ansible|powershell)\x22")
});

/// Other tools write HCL too, and so do Terraform's own lock and settings files.
const OTHER_TOOLS: &str = "packer source build job path include dependency dependencies generate remote_state policy plugin rule credentials mock param stack component deployment storage listener transform list";

impl CodeBlock {
    fn all_marks(&self) -> impl Iterator<Item = &str> {
        let written = MARKS
            .captures_iter(&self.text)
            .filter_map(|found| found.get(1))
            .flat_map(|marks| marks.as_str().split_whitespace());
        self.marks.iter().map(String::as_str).chain(written)
    }

    pub fn is_marked(&self, mark: &str) -> bool {
        self.all_marks().any(|own| own == mark)
    }

    pub fn group(&self) -> Option<&str> {
        self.all_marks().find_map(|mark| if mark == "group" { Some("") } else { mark.strip_prefix("group=") })
    }

    pub fn nature(&self) -> Nature {
        let skipped = Nature::Skipped;
        match self.language {
            _ if self.is_marked("skip") => skipped(msg!("Its author has marked this block as one to skip.")),
            Language::Other => skipped(msg!("This block is neither HCL nor commands.")),
            Language::Shell if COMMAND.is_match(&self.text) => Nature::Commands,
            Language::Shell => skipped(msg!("This block has no `terraform` command.")),
            Language::Hcl => match parse_file(&Sources::default().add("block.tf", self.text.as_str().into())) {
                Ok(body) if body.blocks.iter().any(|block| matches!(&*block.kind.text, "run" | "mock_provider")) => {
                    skipped(msg!("This block is a test file. It runs with `terraform test`."))
                }
                body if OTHER_FILE.is_match(&self.text)
                    || body.as_ref().is_ok_and(|body| body.blocks.iter().any(is_foreign)) =>
                {
                    skipped(msg!("This block is HCL, but no Terraform configuration."))
                }
                Ok(_) | Err(_) if SKELETON.is_match(&self.text) => {
                    skipped(msg!("This block shows a form of the syntax, with placeholders."))
                }
                Err(_) if COMMAND.is_match(&self.text) => Nature::Commands,
                Err(_) if OUTPUT.is_match(&self.text) => skipped(msg!("This block shows Terraform's output.")),
                Err(_) if OTHER_TEXT.is_match(&self.text) => skipped(msg!("This block is neither HCL nor commands.")),
                _ => Nature::Code,
            },
        }
    }

    /// The file that the title or the first line names.
    pub(super) fn file_name(&self) -> Option<String> {
        let first_line = self.text.lines().find(|line| !MARKS.is_match(line) && !line.starts_with("#!"))?;
        TITLE.captures(&self.title).or_else(|| NAMING_COMMENT.captures(first_line)).map(|found| inside(&found[1]))
    }

    /// The files that an HCL block holds, each with the byte at which it starts. A name may be absent, or repeated.
    pub(super) fn files(&self) -> Vec<(Option<String>, usize)> {
        let is_terraform = |name: &String| name.ends_with(".tf") || name.ends_with(".tfvars");
        let comments = NAMING_COMMENT
            .captures_iter(&self.text)
            .filter_map(|found| Some((inside(&found[1]), found.get(0)?.start())));
        let mut files = vec![(self.file_name().filter(is_terraform), 0)];
        for (name, start) in comments.filter(|(name, _)| is_terraform(name)) {
            let Some((last_name, last_start)) = files.last_mut() else { continue };
            let before = &self.text[*last_start..start];
            let code = before.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '/']));
            match code.count() {
                0 => *last_name = Some(name),
                _ if before.matches('{').count() == before.matches('}').count() => files.push((Some(name), start)),
                _ => {}
            }
        }
        files
    }
}

fn is_foreign(block: &crate::syntax::Block) -> bool {
    let is_lock = *block.kind.text == *"provider" && block.labels.iter().any(|label| label.text.contains('/'));
    let is_terragrunt = *block.kind.text == *"terraform" && block.body.attribute("source").is_some();
    is_lock
        || is_terragrunt
        || OTHER_TOOLS.split(' ').any(|kind| {
            *block.kind.text == *kind
                && (!block.labels.is_empty() || !matches!(kind, "rule" | "source" | "policy" | "list"))
        })
}

/// A page has no folder above its own.
fn inside(path: &str) -> String {
    normalize_path(path).trim_start_matches("../").into()
}
