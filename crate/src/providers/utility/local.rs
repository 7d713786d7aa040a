//! The local provider, over the files in memory.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use crate::functions::{hex, located};
use crate::msg;
use crate::providers::arguments::text;
use crate::providers::generic::{Behaviour, Results};
use crate::providers::{Context, Problem};
use crate::value::Value;

const CONTENT_SOURCES: [&str; 4] = ["content", "content_base64", "sensitive_content", "source"];

/// `local_file` and `local_sensitive_file`, which differ in the title of this error.
pub struct WrittenFile {
    pub failure: &'static str,
}

/// The data sources of the same names.
pub struct ReadFile {
    pub failure: &'static str,
}

impl Behaviour for WrittenFile {
    fn validate(&self, config: &Value) -> Vec<Problem> {
        let sources = CONTENT_SOURCES.iter().filter_map(|name| Some((name, config.get(name)?))).collect::<Vec<_>>();
        let mut problems = Vec::new();
        let given = sources.iter().filter(|(_, value)| !value.is_null()).count();
        if sources.iter().all(|(_, value)| value.is_known()) && given != 1 {
            let detail = || msg!("A file needs exactly one of `content`, `content_base64` and `source`.");
            let errors =
                sources.iter().map(|(name, _)| Problem::error("Invalid Attribute Combination", detail()).at(name));
            problems.extend(errors.map(|error| if given == 0 { error.lacking("content") } else { error }));
        }
        for name in ["directory_permission", "file_permission"] {
            let is_mode = |mode: &str| {
                (3..=4).contains(&mode.len()) && u32::from_str_radix(mode, 8).is_ok_and(|bits| bits <= 0o777)
            };
            if config.get(name).and_then(Value::as_str).is_some_and(|mode| !is_mode(mode)) {
                let detail = msg!("Write a permission as three or four octal digits, such as `\"0644\"`.");
                problems.push(Problem::error("Invalid File Permission String Value", detail).at(name));
            }
        }
        problems
    }

    fn create(&self, planned: &Value, context: &Context) -> Result<Results, Problem> {
        let bytes = match text(planned, "source") {
            "" => written_bytes(planned)
                .ok_or_else(|| Problem::error(self.failure, msg!("`content_base64` is not valid Base64.")))?,
            source => read(source, context, self.failure)?,
        };
        let mut files = context.files.borrow_mut();
        let path = &located(&files, text(planned, "filename"));
        if let Some(obstacle) = files.obstacle(path) {
            return Err(Problem::error(self.failure, obstacle));
        }
        let results = checksums(&bytes);
        files.write(path, bytes);
        Ok(results)
    }

    /// A file that was edited is as good as gone.
    fn exists(&self, stored: &Value, context: &Context) -> bool {
        let files = context.files.borrow();
        let found = files.open(&located(&files, text(stored, "filename"))).ok().flatten();
        found.is_some_and(|found| hex(&Sha1::digest(found.bytes())) == text(stored, "id"))
    }

    fn destroy(&self, prior: &Value, context: &Context) {
        let path = located(&context.files.borrow(), text(prior, "filename"));
        context.files.borrow_mut().remove(&path);
    }
}

impl Behaviour for ReadFile {
    fn create(&self, planned: &Value, context: &Context) -> Result<Results, Problem> {
        let bytes = read(text(planned, "filename"), context, self.failure)?;
        let mut results = checksums(&bytes);
        results.push(("content", Value::string(&String::from_utf8_lossy(&bytes))));
        results.push(("content_base64", Value::string(&STANDARD.encode(&bytes))));
        Ok(results)
    }
}

fn written_bytes(file: &Value) -> Option<Vec<u8>> {
    match text(file, "content_base64") {
        "" => Some([text(file, "content"), text(file, "sensitive_content")].concat().into_bytes()),
        encoded => STANDARD.decode(encoded.replace(['\r', '\n'], "")).ok(),
    }
}

pub(super) fn read(path: &str, context: &Context, failure: &str) -> Result<Vec<u8>, Problem> {
    let files = context.files.borrow();
    let place = located(&files, path);
    let found = files.open(&place).map_err(|unread| Problem::error(failure, unread.detail.clone()))?;
    found.map(|content| content.bytes().to_vec()).ok_or_else(|| {
        files.note_absent(&place);
        Problem::error(failure, msg!("There is no file `{path}`. Add one, or correct the path.", path))
    })
}

pub(super) fn checksums(bytes: &[u8]) -> Results {
    let (sha1, sha256, sha512) = (hex(&Sha1::digest(bytes)), Sha256::digest(bytes), Sha512::digest(bytes));
    let sums = [
        ("id", sha1.clone()),
        ("content_sha1", sha1),
        ("content_md5", hex(&Md5::digest(bytes))),
        ("content_sha256", hex(&sha256)),
        ("content_sha512", hex(&sha512)),
        ("content_base64sha256", STANDARD.encode(sha256)),
        ("content_base64sha512", STANDARD.encode(sha512)),
    ];
    sums.into_iter().map(|(name, sum)| (name, Value::string(&sum))).collect()
}
