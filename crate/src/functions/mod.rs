//! The built-in functions. Each family has its signatures and its logic in one file; `call` does what they share.

mod cache;
mod call;
mod forms;
mod host;
mod signature;

pub use call::CallError;
pub use forms::TYPE;
pub use host::Host;
pub use signature::{Function, Parameter};

use crate::base::sort_by;

const FAMILIES: &[&[Function]] = &[forms::FUNCTIONS];

thread_local! {
    static BY_NAME: &'static [&'static Function] = {
        let mut functions: Vec<_> = FAMILIES.iter().copied().flatten().collect();
        sort_by(&mut functions, |a, b| a.name.cmp(b.name));
        functions.leak()
    };
}

/// Takes `upper`, `core::upper` or `provider::terraform::encode_expr`.
pub fn find(name: &str) -> Option<&'static Function> {
    let name = name.strip_prefix("core::").filter(|rest| !rest.contains(':')).unwrap_or(name);
    let functions = BY_NAME.with(|functions| *functions);
    functions.binary_search_by(|function| function.name.cmp(name)).ok().map(|at| functions[at])
}

/// The functions that need no provider, by name.
pub fn all() -> impl Iterator<Item = &'static Function> {
    BY_NAME.with(|functions| *functions).iter().copied().filter(|function| !function.name.contains(':'))
}
