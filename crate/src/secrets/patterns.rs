//! Secrets that show by their name or their look, in any text.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Match, Regex};

use super::documents::{Documents, is_configuration, is_values};
use super::{Certainty, Secrets};
use crate::base::{SourceFile, Span, Str, file_name};

macro_rules! patterns {
    ($($name:ident = $pattern:expr;)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());)*
    };
}

patterns! {
    CREDENTIAL = r"(?ix) (password|passwd|passphrase|secret|token|credentials?|(^|[_-])(pass|pwd|pat)|conn_str|connection_?string
        |(access|secret|private|api|app|auth|client|account|encryption|license|master|signing|customer)[_-]?key(_id|_pem)?
        |client_certificate) (_wo|_base64|_json)? $ | ^TF_TOKEN_ | ^PG_CONN_STR$";
    PRIVATE_KEY = r"(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(.*?)(?:-----END|\z)";
    KEY_LINE = r"\\[nr]|([A-Za-z0-9+/]{4,})";
    URL_PASSWORD = r#"://[^\s/:@"]*:([^\s/@"${}%]+)@"#;
    SETTING = r#"(?m)^[\s,{-]*(?:export\s+)?"?([\w.-]+)"?[ \t]*[=:][ \t]*["']?(.*?)["']?,?[ \t]*\r?$"#;
    ASSIGNMENT = r#"([\w-]+)"?[ \t]*[=:][ \t]*"((?:[^"\\\n$]|\\.)*)""#;
    COMMENT = r"(?m)(?:^|\s)(?:#|//).*$|(?s:/\*\s.*?\*/)";
    ARGUMENT = r#"-(?:var|backend-config)[= ]+(?:'([\w-]+)=([^']*)|"([\w-]+)=([^"]*)|([\w-]+)=(?:'([^']*)|"([^"]*)|(\S*)))"#;
    DECLARATION = r#"(?s)^variable\s*"?([\w-]+).*(?:sensitive|ephemeral)"#;
    NAME = r"[\w-]+";
    QUOTED = r#""((?:[^"\\\n]|\\.)*)"?(\s*:)?"#;
    WORD = r#"%[-+# 0-9.\[\]]*[a-zA-Z]|([^\s"\\:/@=;,{}%]+)"#;
}

/// Whether an argument, a key or an environment variable of this name usually holds a credential.
pub(super) fn is_credential(name: &str) -> bool {
    let is_switch =
        ["has_", "use_", "is_", "enable_", "create_", "manage_", "skip_"].iter().any(|verb| name.starts_with(verb));
    !is_switch && CREDENTIAL.is_match(name)
}

/// `names` are the variables that hold secrets.
pub(super) fn find(documents: &Documents, names: &BTreeSet<Str>, secrets: &mut Secrets) {
    let is_secret = |name: &str| names.contains(name) || is_credential(name);
    for file in &documents.files {
        let mut finder = Finder { file, start: 0, certainty: Certainty::Secret, secrets };
        finder.keys_and_addresses();
        if is_configuration(&file.name) || is_values(&file.name) {
            finder.comments(&is_secret);
        } else {
            finder.settings(&is_secret);
            finder.assignments(&file.text, &is_secret);
        }
        let name = file_name(&file.name);
        if name.starts_with(".env") || name.ends_with(".env") {
            whole_file(file, None, Certainty::Ingredient, secrets);
        }
    }
    for (name, file) in &documents.environment {
        if name.starts_with("TF_CLI_ARGS") {
            Finder { file, start: 0, certainty: Certainty::Secret, secrets }.arguments(&is_secret);
        } else if !name.starts_with("TF_VAR_") && (is_credential(name) || name.ends_with("_KEY")) {
            secrets.add(file.span(0..file.text.len()), &file.text, false, Certainty::Secret);
        }
    }
    for item in &documents.broken {
        let file = &documents.sources.file(item.file);
        let text = &file.text[item.range()];
        let is_suspect = |word: &str| is_secret(word) || word.contains("sensitive") || word == "ephemeral";
        if NAME.find_iter(text).any(|word| is_suspect(word.as_str())) {
            Finder { file, start: item.start as usize, certainty: Certainty::Secret, secrets }.broken(text);
        }
    }
}

pub(super) fn declared_in_broken_text(documents: &Documents) -> Vec<Str> {
    let declared = |item: &Span| Some(DECLARATION.captures(&documents.sources.text(*item))?[1].into());
    documents.broken.iter().filter_map(declared).collect()
}

/// Of a file of settings, the values, or only those of `key`. Of any other file, all the text.
pub(super) fn whole_file(file: &SourceFile, key: Option<&str>, certainty: Certainty, secrets: &mut Secrets) {
    let has_settings = [".json", ".yaml", ".yml", ".env"].iter().any(|end| file_name(&file.name).contains(end));
    let mut finder = Finder { file, start: 0, certainty, secrets };
    if has_settings {
        let is_wanted = |name: &str| key.is_none_or(|key| key == name);
        finder.assignments(&file.text, &is_wanted);
        finder.settings(&is_wanted);
    } else if !PRIVATE_KEY.is_match(&file.text) {
        let start = file.text.len() - file.text.trim_start().len();
        let text = file.text.trim();
        secrets.add(file.span(start..start + text.len()), text, false, certainty);
    }
}

/// Finds each word of `text` in the source at `span`.
pub(super) fn words_within(documents: &Documents, span: Span, text: &str, certainty: Certainty, secrets: &mut Secrets) {
    let file = documents.sources.file(span.file);
    let source = &file.text[span.range()];
    // What is interpolated is code, even where it spells the same word.
    let is_code = |at: usize| {
        source[..at]
            .rfind(['{', '}'])
            .is_some_and(|brace| source[..=brace].ends_with("${") || source[..=brace].ends_with("%{"))
    };
    for word in WORD.captures_iter(text).filter_map(|found| found.get(1)).map(|word| word.as_str()) {
        let is_plain_word = word.len() < 8 && word.chars().all(|letter| letter.is_ascii_lowercase());
        let certainty = if is_plain_word { Certainty::Ingredient } else { certainty };
        for (at, _) in source.match_indices(word).filter(|(at, _)| word.len() > 2 && !is_code(*at)) {
            let start = span.start as usize + at;
            secrets.add(file.span(start..start + word.len()), word, false, certainty);
        }
    }
}

struct Finder<'a> {
    file: &'a SourceFile,
    /// Where in the file the text that is being searched starts.
    start: usize,
    certainty: Certainty,
    secrets: &'a mut Secrets,
}

type IsSecret<'a> = &'a dyn Fn(&str) -> bool;

impl Finder<'_> {
    fn add(&mut self, found: Option<Match>) {
        let Some(found) = found else { return };
        let span = self.file.span(self.start + found.start()..self.start + found.end());
        self.secrets.add(span, found.as_str(), false, self.certainty);
    }

    fn within(&mut self, part: Match, search: impl FnOnce(&mut Self, &str)) {
        self.start += part.start();
        search(self, part.as_str());
        self.start -= part.start();
    }

    fn keys_and_addresses(&mut self) {
        let text = &self.file.text;
        URL_PASSWORD.captures_iter(text).for_each(|found| self.add(found.get(1)));
        for body in PRIVATE_KEY.captures_iter(text).filter_map(|found| found.get(1)) {
            self.within(body, |finder, body| KEY_LINE.captures_iter(body).for_each(|line| finder.add(line.get(1))));
        }
    }

    /// An earlier secret is often still there, commented out.
    fn comments(&mut self, is_secret: IsSecret) {
        for comment in COMMENT.find_iter(&self.file.text) {
            self.within(comment, |finder, comment| finder.assignments(comment, is_secret));
        }
    }

    fn assignments(&mut self, text: &str, is_secret: IsSecret) {
        ASSIGNMENT.captures_iter(text).filter(|found| is_secret(&found[1])).for_each(|found| self.add(found.get(2)));
    }

    /// Lines such as `NAME=value` and `name: value`. A value that is a reference or a collection is no secret itself.
    fn settings(&mut self, is_secret: IsSecret) {
        for found in SETTING.captures_iter(&self.file.text) {
            let is_plain =
                !found[2].starts_with(['$', '[', '{', '|', '>']) && !found[2].contains("${") && !found[2].contains('"');
            if is_plain && is_secret(&found[1]) {
                self.add(found.get(2));
            }
        }
    }

    fn arguments(&mut self, is_secret: IsSecret) {
        for found in ARGUMENT.captures_iter(&self.file.text) {
            let mut groups = found.iter().skip(1).flatten();
            if groups.next().is_some_and(|name| is_secret(name.as_str())) {
                self.add(groups.next());
            }
        }
    }

    /// With no tree to go by, every value of the item counts.
    fn broken(&mut self, text: &str) {
        let Some(opening) = text.find(['=', '{']) else { return };
        let rest = &text[opening..];
        self.start += opening;
        let is_json = self.file.name.ends_with(".json");
        for found in QUOTED.captures_iter(rest).filter(|found| !(is_json && found.get(2).is_some())) {
            self.add(found.get(1));
        }
        if is_values(&self.file.name) && !is_json {
            let is_key = |word: &Match| rest[word.end()..].trim_start().starts_with('=');
            NAME.find_iter(rest).filter(|word| !is_key(word)).for_each(|word| self.add(Some(word)));
        }
    }
}
