//! Terraform's three provisioners. Each says what it would do, and does nothing.

use super::arguments::{flag, items, text};
use crate::base::Diagnostic;
use crate::msg;
use crate::schema::{AttributeSchema, BlockSchema};
use crate::value::{Quoted, Type, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum ProvisionerType {
    File,
    LocalExec,
    RemoteExec,
}

const CONNECTION_TEXTS: &str = "type user password timeout script_path target_platform private_key certificate host_key \
    agent_identity proxy_scheme proxy_host proxy_user_name proxy_user_password bastion_host bastion_host_key \
    bastion_user bastion_password bastion_private_key bastion_certificate cacert";

fn schema(required: Option<&str>, optional: &[(&str, Type)]) -> BlockSchema {
    let each = |(names, ty): &(&str, Type)| {
        names.split(' ').map(|name| AttributeSchema::optional(name.into(), ty.clone())).collect::<Vec<_>>()
    };
    let mut attributes: Vec<AttributeSchema> = optional.iter().flat_map(each).collect();
    let required = required.map(|name| AttributeSchema::optional(name.into(), Type::String));
    attributes.extend(required.map(|attribute| AttributeSchema { required: true, optional: false, ..attribute }));
    attributes.sort_by(|a, b| a.name.cmp(&b.name));
    BlockSchema::new(attributes, Vec::new())
}

pub fn connection_schema() -> BlockSchema {
    let (numbers, flags) = ("port proxy_port bastion_port", "agent https insecure use_ntlm");
    schema(Some("host"), &[(CONNECTION_TEXTS, Type::String), (numbers, Type::Number), (flags, Type::Bool)])
}

impl ProvisionerType {
    pub fn named(name: &str) -> Result<ProvisionerType, Diagnostic> {
        match name {
            "file" => Ok(ProvisionerType::File),
            "local-exec" => Ok(ProvisionerType::LocalExec),
            "remote-exec" => Ok(ProvisionerType::RemoteExec),
            _ => Err(Diagnostic::error(
                "Missing required provisioner plugin",
                msg!("There is no provisioner `{name}`.", name)
                    .then(msg!("The provisioners that Terraform has are `local-exec`, `remote-exec` and `file`.")),
            )),
        }
    }

    pub fn schema(self) -> BlockSchema {
        let texts = Type::list(Type::String);
        match self {
            ProvisionerType::File => schema(Some("destination"), &[("source content", Type::String)]),
            ProvisionerType::LocalExec => schema(
                Some("command"),
                &[
                    ("working_dir", Type::String),
                    ("interpreter", texts),
                    ("environment", Type::map(Type::String)),
                    ("quiet", Type::Bool),
                ],
            ),
            ProvisionerType::RemoteExec => schema(None, &[("inline scripts", texts), ("script", Type::String)]),
        }
    }

    pub fn validate(self, config: &Value) -> Result<(), Diagnostic> {
        let given =
            |names: &[&str]| names.iter().filter(|name| config.get(name).is_some_and(|value| !value.is_null())).count();
        let (title, names) = match (self, given(&["source", "content"])) {
            (ProvisionerType::File, 0) => ("Must provide one of 'source' or 'content'", "source, content"),
            (ProvisionerType::File, 2) => ("Cannot set both 'source' and 'content'", "source, content"),
            (ProvisionerType::RemoteExec, _) if given(&["inline", "script", "scripts"]) != 1 => {
                ("Invalid remote-exec provisioner configuration", "inline, script, scripts")
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::error(title, msg!("This provisioner takes exactly one of these arguments: `{names}`.", names)))
    }

    /// The lines that tell what it would do, and whether that would succeed.
    pub fn rehearse(self, config: &Value, connection: Option<&Value>) -> (Vec<String>, Result<(), Diagnostic>) {
        let texts = |name| items(config, name).iter().filter_map(Value::as_str).map(|text| &**text).collect::<Vec<_>>();
        let title =
            ["file provisioner error", "local-exec provisioner error", "remote-exec provisioner error"][self as usize];
        let (lines, script) = match (self, connection.map(|connection| text(connection, "host"))) {
            (ProvisionerType::LocalExec, _) if text(config, "command").is_empty() => {
                return (
                    Vec::new(),
                    Err(Diagnostic::error("Invalid local-exec provisioner command", msg!("`command` is empty."))),
                );
            }
            (ProvisionerType::LocalExec, _) => {
                let shell =
                    Some(texts("interpreter")).filter(|words| !words.is_empty()).unwrap_or(vec!["/bin/sh", "-c"]);
                let words = shell.into_iter().chain([text(config, "command")]).map(|word| Quoted(word).to_string());
                let line = format!("Would execute: [{}]", words.collect::<Vec<_>>().join(" "));
                (
                    if flag(config, "quiet") == Some(true) { Vec::new() } else { vec![line] },
                    text(config, "command").into(),
                )
            }
            (_, None | Some("")) => {
                let detail = msg!(
                    "This provisioner works on another machine. Add a `connection` block whose `host` is not empty."
                );
                return (Vec::new(), Err(Diagnostic::error(title, detail)));
            }
            (ProvisionerType::File, Some(host)) => {
                (vec![format!("Would copy to {host}:{}", text(config, "destination"))], String::new())
            }
            (ProvisionerType::RemoteExec, Some(host)) => {
                let steps = [texts("inline"), texts("scripts"), vec![text(config, "script")]].concat();
                let lines =
                    steps.iter().filter(|step| !step.is_empty()).map(|step| format!("Would execute on {host}: {step}"));
                (lines.collect(), texts("inline").join("\n"))
            }
        };
        let failure =
            |status| Diagnostic::error(title, msg!("The command would end with the exit status {status}.", status));
        (lines, Some(exit_status(&script)).filter(|status| *status != 0).map_or(Ok(()), |status| Err(failure(status))))
    }
}

/// No shell runs, so a script fails only if it plainly says so: with `exit N` or `false`, where every other command
/// succeeds. What stands inside an `if`, a loop or a function may never be reached, so reading stops there.
fn exit_status(script: &str) -> u8 {
    let (mut status, mut stops_at_failure) = (0, false);
    let unquoted: String = script.split(['"', '\'']).step_by(2).collect();
    for list in unquoted.split([';', '\n']).filter(|list| !list.trim().is_empty()) {
        let mut is_run = true;
        let mut words = list.split_whitespace().take_while(|word| !word.starts_with('#')).peekable();
        while words.peek().is_some() {
            let command: Vec<&str> =
                std::iter::from_fn(|| words.next_if(|word| !matches!(*word, "&&" | "||"))).collect();
            match command[..] {
                ["if" | "for" | "while" | "until" | "case" | "[" | "[[" | "test", ..] | [.., "{"] => return 0,
                _ if !is_run => {}
                ["exit"] => return status,
                ["exit", code] => return code.parse().unwrap_or(0),
                ["set", flags, ..] => stops_at_failure |= flags.starts_with('-') && flags.contains('e'),
                _ => status = u8::from(command == ["false"]),
            }
            is_run = (words.next() == Some("&&")) == (status == 0);
        }
        if stops_at_failure && status != 0 {
            break;
        }
    }
    status
}

#[cfg(test)]
mod tests {
    use super::exit_status;

    #[test]
    fn a_script_fails_only_if_it_plainly_says_so() {
        let statuses = [
            ("echo done", 0),
            ("echo 'exit 1'", 0),
            ("echo a && exit 3", 3),
            ("make || exit 1", 0),
            ("false", 1),
            ("false; echo next", 0),
            ("set -e\nfalse\necho next", 1),
            ("false || exit 2", 2),
            ("if [ -f a ]; then\n  exit 1\nfi", 0),
        ];
        for (script, status) in statuses {
            assert_eq!(exit_status(script), status, "{script}");
        }
    }
}
