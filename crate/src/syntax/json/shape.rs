//! What the properties of each block mean. JSON's syntax alone can't tell a block from an argument, or code from text.

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// Nested blocks, with this many labels.
    Blocks(usize),
    /// Strings are templates.
    Value,
    /// Strings are text.
    Literal,
    /// Strings are expressions: types, addresses and keywords.
    Code,
}

/// The meaning of `name` in a block of this `kind`, which is empty for a whole file.
pub fn meaning(kind: &str, name: &str) -> Meaning {
    use Meaning::{Blocks, Code, Literal, Value};
    match (kind, name) {
        ("", "resource" | "data" | "ephemeral" | "action") | ("check", "data") => Blocks(2),
        ("", "variable" | "output" | "module" | "provider" | "check")
        | ("terraform", "backend" | "provider_meta")
        | ("resource" | "removed", "provisioner")
        | ("resource" | "data" | "ephemeral" | "provider" | "provisioner" | "content", "dynamic") => Blocks(1),
        ("", "terraform" | "locals" | "moved" | "removed" | "import")
        | ("terraform", "required_providers" | "cloud")
        | ("variable", "validation")
        | ("resource" | "data" | "ephemeral" | "removed", "lifecycle")
        | ("resource" | "provisioner" | "removed", "connection")
        | ("lifecycle" | "output", "precondition")
        | ("lifecycle", "postcondition" | "action_trigger")
        | ("dynamic", "content")
        | ("check", "assert") => Blocks(0),
        ("variable" | "output", "type")
        | ("resource" | "data" | "ephemeral" | "module" | "output", "depends_on")
        | ("resource" | "data" | "ephemeral" | "import", "provider")
        | ("module", "providers")
        | ("lifecycle", "ignore_changes" | "replace_triggered_by")
        | ("provisioner", "when" | "on_failure")
        | ("moved" | "removed" | "import", "from" | "to")
        | ("terraform", "experiments")
        | ("dynamic", "iterator") => Code,
        ("" | "variable" | "terraform" | "required_providers" | "backend" | "cloud" | "lifecycle", _)
        | ("output", "description" | "sensitive" | "ephemeral" | "deprecated")
        | ("provider", "alias" | "version") => Literal,
        _ => Value,
    }
}

/// Whether a provider's schema decides which properties are blocks, and so may be given twice.
pub fn is_open(kind: &str) -> bool {
    matches!(kind, "resource" | "data" | "ephemeral" | "provider" | "content")
}
