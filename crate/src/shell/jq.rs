//! `jq`, through the jaq library.

use jaq_core::load::{Arena, File, Loader};
use jaq_core::{Compiler, Ctx, Vars, data};
use jaq_json::write::Pp;
use jaq_json::{Val, read, write};

use super::files::ReadFiles;
use super::not_available;
use crate::base::{Message, limits};
use crate::command::Ran;
use crate::msg;

const LONG_FLAGS: [(&str, char); 7] = [
    ("--raw-output", 'r'),
    ("--compact-output", 'c'),
    ("--sort-keys", 'S'),
    ("--null-input", 'n'),
    ("--slurp", 's'),
    ("--exit-status", 'e'),
    ("--monochrome-output", 'M'),
];

/// The engine has no clock, environment or time zone to answer these from.
const UNAVAILABLE: [&str; 5] = ["env", "now", "localtime", "strflocaltime", "input"];

#[derive(Default)]
struct Options<'a> {
    letters: String,
    operands: Vec<String>,
    variables: Vec<(String, &'a str)>,
}

/// Flags may stand anywhere.
fn options(words: &[String]) -> Result<Options<'_>, Message> {
    let (mut options, mut words) = (Options::default(), words.iter());
    while let Some(word) = words.next() {
        let refused = || not_available(&format!("jq {word}"));
        match (word.strip_prefix('-'), LONG_FLAGS.iter().find(|(name, _)| name == word)) {
            (_, Some((_, letter))) => options.letters.push(*letter),
            (Some("-arg"), _) => {
                let (name, value) = words.next().zip(words.next()).ok_or_else(refused)?;
                options.variables.push((format!("${name}"), value));
            }
            (Some(letters), _)
                if letters.chars().all(|letter| LONG_FLAGS.iter().any(|(_, known)| *known == letter)) =>
            {
                options.letters += letters
            }
            (Some(_), _) => return Err(refused()),
            (None, _) => options.operands.push(word.clone()),
        }
    }
    Ok(options)
}

pub(super) fn jq(words: &[String], read: ReadFiles) -> Result<Ran, Message> {
    let options = options(words)?;
    let has = |letter| options.letters.contains(letter);
    let (code, paths) = options.operands.split_first().map_or((".", &[][..]), |(code, paths)| (code, paths));

    let (arena, unreadable) =
        (Arena::default(), || msg!("`{filter}` is not a filter that `jq` can run here.", filter = code));
    let loader = Loader::new(jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs()));
    let modules = loader.load(&arena, File { code, path: () }).map_err(|_| unreadable())?;
    let functions = jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs());
    let compiler = Compiler::default().with_funs(functions.filter(|(name, ..)| !UNAVAILABLE.contains(name)));
    let filter = compiler
        .with_global_vars(options.variables.iter().map(|(name, _)| &**name))
        .compile(modules)
        .map_err(|_| unreadable())?;

    let mut inputs = if has('n') { vec![Val::Null] } else { documents(paths, read)? };
    if has('s') {
        inputs = vec![inputs.into_iter().collect()];
    }
    let layout =
        Pp { indent: (!has('c')).then(|| "  ".into()), sort_keys: has('S'), sep_space: !has('c'), ..Pp::default() };
    let (mut out, mut is_true) = (Vec::new(), false);
    for input in inputs {
        let variables = Vars::new(options.variables.iter().map(|(_, value)| Val::from(value.to_string())));
        for result in filter.id.run((Ctx::<data::JustLut<Val>>::new(&filter.lut, variables), input)) {
            let reason = |stop: jaq_core::Exn<Val>| stop.get_err().map_or("halt".into(), |error| error.to_string());
            let value = result.map_err(|stop| msg!("The filter failed: `{reason}`", reason = reason(stop)))?;
            match &value {
                Val::TStr(text) if has('r') => out.extend_from_slice(text),
                _ => drop(write::write(&mut out, &layout, 0, &value)),
            }
            out.push(b'\n');
            is_true = !matches!(value, Val::Null | Val::Bool(false));
            if out.len() > limits::STRING_BYTES {
                return Err(msg!("The filter gives more than {limit} MB.", limit = limits::STRING_BYTES >> 20));
            }
        }
    }
    Ok(Ran { exit_code: (has('e') && !is_true).into(), stdout: String::from_utf8_lossy(&out).into(), ..Ran::default() })
}

fn documents(paths: &[String], read: ReadFiles) -> Result<Vec<Val>, Message> {
    let not_json = |_| msg!("`jq` reads JSON, and this is not JSON. Most `terraform` commands print it with `-json`.");
    read(paths)?
        .iter()
        .flat_map(|(_, text)| read::parse_many(text.as_bytes()))
        .collect::<Result<_, _>>()
        .map_err(not_json)
}
