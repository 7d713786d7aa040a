//! The built-in functions. Each family has its signatures and its logic in one file; `call` does what they share.

mod cache;
mod call;
mod case;
mod conversions;
mod encodings;
mod expect;
mod files;
mod format;
mod forms;
mod hashes;
mod host;
mod instant;
mod maps;
mod memo;
mod network;
mod numbers;
mod providers;
mod rare;
mod readings;
mod regex;
mod retired;
mod search;
mod sequences;
mod sets;
mod signature;
mod strings;
mod time;
mod yaml;

pub use cache::{ExprId, is_large};
pub use call::CallError;
pub use files::{absolute, located, matches_glob, read_file, supplied_path};
pub use forms::TYPE;
pub use hashes::hex;
pub use host::Host;
pub use instant::Instant;
pub use providers::of_provider;
pub use rare::{Compression, deflate, gzip};
pub use readings::Readings;
pub use signature::{Function, Parameter};
pub use time::duration;

const FAMILIES: &[&[Function]] = &[
    conversions::FUNCTIONS,
    encodings::FUNCTIONS,
    files::FUNCTIONS,
    format::FUNCTIONS,
    forms::FUNCTIONS,
    hashes::FUNCTIONS,
    maps::FUNCTIONS,
    network::FUNCTIONS,
    numbers::FUNCTIONS,
    rare::FUNCTIONS,
    regex::FUNCTIONS,
    search::FUNCTIONS,
    sequences::FUNCTIONS,
    sets::FUNCTIONS,
    strings::FUNCTIONS,
    time::FUNCTIONS,
    yaml::FUNCTIONS,
];

thread_local! {
    static BY_NAME: &'static [&'static Function] = {
        let mut functions = FAMILIES.iter().copied().flatten().collect::<Vec<_>>();
        functions.sort_by(|a, b| a.name.cmp(b.name));
        functions.leak()
    };
}

/// Takes `upper` or `core::upper`.
pub fn find(name: &str) -> Option<&'static Function> {
    let name = name.strip_prefix("core::").unwrap_or(name);
    let functions = BY_NAME.with(|functions| *functions);
    let current = functions.binary_search_by(|function| function.name.cmp(name)).ok().map(|at| functions[at]);
    current.or_else(|| retired::FUNCTIONS.iter().find(|function| function.name == name))
}

/// In the order of their names.
pub fn all() -> impl Iterator<Item = &'static Function> {
    BY_NAME.with(|functions| *functions).iter().copied()
}
