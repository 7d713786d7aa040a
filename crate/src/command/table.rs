//! Every command, with its operands and its flags. A flag that ends in `=` takes a value.

use super::arguments::Arguments;
use super::run::{Context, Step};
use super::{
    apply, console, format, graph, help, import, output, plan, providers, state, state_move, test, validate, workspaces,
};

type Flags = &'static [&'static [&'static str]];
type Work = fn(&mut Context, &Arguments) -> Step;

pub struct Command {
    pub name: &'static str,
    /// As its usage line shows them.
    pub operands: &'static str,
    pub flags: Flags,
    pub(super) run: Work,
}

const fn command(name: &'static str, operands: &'static str, flags: Flags, run: Work) -> Command {
    Command { name, operands, flags, run }
}

const VALUES: &[&str] = &["var=", "var-file="];
const OPERATION: &[&str] = &["target=", "refresh", "input", "lock", "lock-timeout=", "parallelism="];
const MODES: &[&str] = &["destroy", "refresh-only", "replace="];
const LOCKS: &[&str] = &["lock", "lock-timeout=", "ignore-remote-version"];
const INIT: &[&str] =
    &["upgrade", "reconfigure", "migrate-state", "backend", "cloud", "get", "input", "force-copy", "lockfile="];
const PLAN: &[&str] = &["out=", "detailed-exitcode", "generate-config-out=", "json"];
const APPLY: &[&str] = &["auto-approve", "json"];
pub(super) const COMPACT: &[&str] = &["compact-warnings"];

pub const COMMANDS: &[Command] = &[
    command("init", "", &[INIT, &["backend-config=", "test-directory="], VALUES, LOCKS, COMPACT], providers::init),
    command("validate", "", &[&["json", "no-tests", "test-directory="], VALUES, COMPACT], validate::validate),
    command("plan", "", &[VALUES, MODES, PLAN, OPERATION, COMPACT], plan::plan),
    command("apply", "[PLAN]", &[VALUES, MODES, APPLY, OPERATION, COMPACT], apply::apply),
    command("destroy", "", &[VALUES, MODES, APPLY, OPERATION, COMPACT], apply::destroy),
    command("refresh", "", &[VALUES, MODES, OPERATION, COMPACT], apply::refresh),
    command("console", "", &[VALUES, &["input", "plan"], COMPACT], console::console),
    command("fmt", "[PATH...]", &[&["check", "diff", "list", "recursive", "write"]], format::format),
    command("get", "", &[&["update"], VALUES], providers::get),
    command("graph", "", &[&["type=", "draw-cycles"], VALUES], graph::graph),
    command("import", "ADDRESS ID", &[VALUES, LOCKS, &["input", "parallelism="]], import::import),
    command("output", "[NAME]", &[&["json", "raw"], COMPACT], output::output),
    command("providers", "", &[&["test-directory="], VALUES], providers::providers),
    command("show", "[PLAN]", &[&["json"], VALUES, COMPACT], output::show),
    command("state list", "[ADDRESS...]", &[&["id="]], state::list),
    command("state show", "ADDRESS", &[], state::show),
    command("state mv", "SOURCE DESTINATION", &[&["dry-run"], VALUES, LOCKS], state_move::state_move),
    command("state rm", "ADDRESS...", &[&["dry-run"], VALUES, LOCKS], state::remove),
    command("state pull", "", &[VALUES], state::pull),
    command("state push", "FILE", &[&["force"], VALUES, LOCKS], state::push),
    command("state replace-provider", "FROM TO", &[&["auto-approve"], VALUES, LOCKS], providers::replace),
    command("taint", "ADDRESS", &[&["allow-missing"], VALUES, LOCKS], state::taint),
    command("untaint", "ADDRESS", &[&["allow-missing"], LOCKS], state::untaint),
    command("test", "", &[&["filter=", "verbose", "test-directory=", "parallelism="], VALUES], test::test),
    command("workspace list", "", &[], workspaces::list),
    command("workspace show", "", &[], workspaces::show),
    command("workspace new", "NAME", &[&["state="], LOCKS], workspaces::new),
    command("workspace select", "NAME", &[&["or-create"]], workspaces::select),
    command("workspace delete", "NAME", &[&["force"], LOCKS], workspaces::delete),
    command("version", "", &[&["json"]], providers::version),
    command("help", "", &[], help::overview),
];

/// The commands of Terraform that this engine lacks.
pub(super) const NOT_SIMULATED: &[&str] = &[
    "force-unlock",
    "login",
    "logout",
    "metadata",
    "modules",
    "providers lock",
    "providers mirror",
    "providers schema",
    "query",
    "stacks",
    "state identities",
];
