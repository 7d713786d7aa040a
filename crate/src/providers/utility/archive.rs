//! `archive_file`. A plan shows an archive's checksums, so its bytes are those that the provider writes.

use super::local::{checksums, read};
use crate::base::{join_path, relative_path};
use crate::functions::{Compression, deflate, gzip, located, matches_glob};
use crate::msg;
use crate::providers::arguments::{items, text};
use crate::providers::generic::{Behaviour, Results};
use crate::providers::{Context, Problem};
use crate::value::Value;

const FAILURE: &str = "Archive creation error";
/// Files in memory have no permissions, so they get the usual ones.
const USUAL_MODE: u32 = 0o644;

pub struct Archive;

struct Member {
    name: String,
    bytes: Vec<u8>,
    /// None for text that the configuration gives.
    mode: Option<u32>,
}

impl Behaviour for Archive {
    fn validate(&self, config: &Value) -> Vec<Problem> {
        let is_given = |name: &&str| config.get(name).is_some_and(|value| !value.is_null() && value.size() != Some(0));
        let sources = ["source", "source_content_filename", "source_dir", "source_file"];
        let detail = msg!("Set `{name}` or `{other}`.", name = "source_dir", other = "source_file");
        let lacks_source = !sources.iter().any(is_given);
        lacks_source
            .then(|| Problem::error("Missing Attribute Configuration", detail).lacking("source"))
            .into_iter()
            .collect()
    }

    fn create(&self, planned: &Value, context: &Context) -> Result<Results, Problem> {
        let members = members(planned, context)?;
        let bytes =
            if text(planned, "type") == "tar.gz" { gzip(&tar(&members), Compression::STREAM) } else { zip(&members) };
        let mut results = vec![("output_size", Value::number(bytes.len()))];
        let sums = checksums(&bytes).into_iter();
        let names = [
            "id",
            "output_sha",
            "output_md5",
            "output_sha256",
            "output_sha512",
            "output_base64sha256",
            "output_base64sha512",
        ];
        results.extend(names.into_iter().zip(sums.map(|(_, sum)| sum)));
        let mut files = context.files.borrow_mut();
        let path = located(&files, text(planned, "output_path"));
        if let Some(obstacle) = files.obstacle(&path) {
            return Err(Problem::error(FAILURE, obstacle));
        }
        files.write(&path, bytes);
        Ok(results)
    }
}

fn members(planned: &Value, context: &Context) -> Result<Vec<Member>, Problem> {
    let mode = Some(u32::from_str_radix(text(planned, "output_file_mode"), 8).unwrap_or(USUAL_MODE));
    let file = |name: &str, path: &str| Ok(Member { name: name.into(), bytes: read(path, context, FAILURE)?, mode });
    let given = |name: &str, content: &str| Member { name: name.into(), bytes: content.into(), mode: None };
    match ["source_dir", "source_file", "source_content_filename"].map(|name| text(planned, name)) {
        ["", "", ""] => {
            let blocks = items(planned, "source").iter();
            let mut members: Vec<Member> =
                blocks.map(|block| given(text(block, "filename"), text(block, "content"))).collect();
            members.sort_by(|a, b| a.name.cmp(&b.name));
            Ok(members)
        }
        ["", "", name] => Ok(vec![given(name, text(planned, "source_content"))]),
        ["", path, _] => Ok(vec![file(crate::base::file_name(path), path)?]),
        [folder, ..] => {
            names_in(folder, planned, context)?.iter().map(|name| file(name, &format!("{folder}/{name}"))).collect()
        }
    }
}

/// In the order of a walk through the folder.
fn names_in(typed: &str, planned: &Value, context: &Context) -> Result<Vec<String>, Problem> {
    let files = context.files.borrow();
    let (folder, output) = (located(&files, typed), located(&files, text(planned, "output_path")));
    files.open_folder(&folder)?;
    let patterns = || items(planned, "excludes").iter().filter_map(Value::as_str);
    let is_excluded = |name: &String| {
        let mut ends = name.match_indices('/').map(|(at, _)| at).chain([name.len()]);
        ends.any(|end| patterns().any(|pattern| matches_glob(pattern, &name[..end])))
    };
    let paths = files.below(&folder).filter(|path| *path != output);
    let mut names: Vec<String> =
        paths.map(|path| relative_path(&folder, path)).filter(|name| !is_excluded(name)).collect();
    names.sort_by(|a, b| a.split('/').cmp(b.split('/')));
    if names.is_empty() {
        files.note_absent(&join_path(&folder, "example.txt"));
        return Err(Problem::error(FAILURE, msg!("There are no files to archive in `{folder}`.", folder = typed)));
    }
    Ok(names)
}

/// Numbers of two bytes each, the low byte first.
fn shorts(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u16).to_le_bytes()).collect()
}

fn longs(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u32).to_le_bytes()).collect()
}

fn zip(members: &[Member]) -> Vec<u8> {
    const SIZES_FOLLOW: usize = 0x8;
    const UTF8: usize = 0x800;
    const DEFLATED: usize = 8;
    const VERSION: usize = 20;
    const FROM_UNIX: usize = 3 << 8;
    /// The provider gives files the year 1, which overflows to this.
    const NO_DATE: usize = 0x8a21;
    let (mut out, mut directory) = (Vec::new(), Vec::new());
    for Member { name, bytes, mode } in members {
        let packed = deflate(bytes, Compression::ZIP);
        let flags = SIZES_FOLLOW | if name.is_ascii() { 0 } else { UTF8 };
        let common = shorts(&[VERSION, flags, DEFLATED, 0, mode.map_or(0, |_| NO_DATE)]);
        let sizes = longs(&[crc32fast::hash(bytes) as usize, packed.len(), bytes.len()]);
        let attributes = mode.map_or(0, |mode| ((0o100_000 | mode) << 16) | u32::from(mode & 0o200 == 0)) as usize;
        let maker = shorts(&[VERSION | mode.map_or(0, |_| FROM_UNIX)]);
        let rest = [shorts(&[name.len(), 0, 0, 0, 0]), longs(&[attributes, out.len()])].concat();
        directory.extend([b"PK\x01\x02", &maker[..], &common, &sizes, &rest, name.as_bytes()].concat());
        let lengths = shorts(&[name.len(), 0]);
        out.extend(
            [b"PK\x03\x04", &common[..], &[0; 12], &lengths, name.as_bytes(), &packed, b"PK\x07\x08", &sizes].concat(),
        );
    }
    let end =
        [shorts(&[0, 0, members.len(), members.len()]), longs(&[directory.len(), out.len()]), shorts(&[0])].concat();
    [&out[..], &directory, b"PK\x05\x06", &end].concat()
}

fn tar(members: &[Member]) -> Vec<u8> {
    const RECORD: usize = 512;
    let mut out = Vec::new();
    for Member { name, bytes, mode } in members {
        let mut header = [0; RECORD];
        let numbers =
            format!("{:07o}\0{:07o}\0{:07o}\0{:011o}\0{:011o}\0        0", mode.unwrap_or(0), 0, 0, bytes.len(), 0);
        let name = &name[..name.floor_char_boundary(100)];
        for (at, field) in [(0, name), (100, &numbers), (257, "ustar\x0000"), (329, "0000000\x000000000")] {
            header[at..at + field.len()].copy_from_slice(field.as_bytes());
        }
        let sum = format!("{:06o}\0", header.iter().map(|byte| u32::from(*byte)).sum::<u32>());
        header[148..155].copy_from_slice(sum.as_bytes());
        out.extend([&header[..], bytes].concat());
        out.resize(out.len().next_multiple_of(RECORD), 0);
    }
    out.resize(out.len() + 2 * RECORD, 0);
    out
}
