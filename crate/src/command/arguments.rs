//! Flags as Go reads them: one dash or two, a value after `=` or a space, and no flag after the first operand.

use super::run::{Context, Step, Stop};
use super::table::Command;
use crate::address::{Endpoint, InstanceAddress, Mode};
use crate::base::{Diagnostic, Diagnostics, Message, Sources, closest};
use crate::config::{Inputs, ValueOption};
use crate::engine::PlanOptions;
use crate::functions::duration;
use crate::msg;
use crate::plan::PlanMode;
use crate::syntax::parse_expression;

/// Flags of Terraform that this engine lacks, or lacks for some commands.
const NOT_SIMULATED: &[&str] = &[
    "plan",
    "json",
    "state",
    "state-out",
    "backup",
    "backup-out",
    "from-module",
    "plugin-dir",
    "invoke",
    "allow-deferral",
    "query",
    "module-depth",
    "config",
    "junit-xml",
];

pub(super) struct Arguments<'a> {
    command: &'static Command,
    flags: Vec<(&'a str, &'a str)>,
    pub operands: &'a [String],
}

impl Command {
    pub fn all_flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.flags.iter().copied().flatten().copied()
    }
}

impl<'a> Arguments<'a> {
    pub fn parse(command: &'static Command, words: &'a [String], problems: &mut Diagnostics) -> Step<Self> {
        let mut arguments = Arguments { command, flags: Vec::new(), operands: words };
        // These commands complain in plain text.
        if command.name == "fmt" || command.name.starts_with("workspace ") {
            let checked = arguments.take_flags().map_err(Stop::from).and_then(|()| arguments.check_operands());
            return match checked {
                Err(Stop::Error(problem)) => Err(Stop::Complaint(problem.detail.clone())),
                _ => Ok(arguments),
            };
        }
        // After a bad flag the other words count as operands, and all but `init` complain of those too.
        if problems.ok(arguments.take_flags()).is_some() || command.name != "init" {
            arguments.check_operands()?;
        }
        if problems.has_errors() { Err(Stop::Failed) } else { Ok(arguments) }
    }

    fn take_flags(&mut self) -> Result<(), Diagnostic> {
        while let [word, rest @ ..] = self.operands
            && let Some(flag) = word.strip_prefix('-').filter(|flag| !flag.is_empty())
        {
            let flag = flag.strip_prefix('-').unwrap_or(flag);
            if !flag.starts_with(['-', '=']) {
                self.operands = rest;
            }
            if flag.is_empty() {
                break;
            }
            let (name, joined) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let known = self.command.all_flags().find(|known| known.trim_end_matches('=') == name);
            let value = match (known.ok_or_else(|| unknown_flag(self.command, name))?.ends_with('='), joined) {
                (true, Some(value)) => value,
                (true, None) => {
                    self.operands.split_off_first().ok_or_else(|| bad_flags(msg!("`-{name}` needs a value.", name)))?
                }
                (false, None | Some("1" | "t" | "T" | "true" | "TRUE" | "True")) => "true",
                (false, Some("0" | "f" | "F" | "false" | "FALSE" | "False")) => "false",
                (false, Some(_)) => return Err(bad_flags(msg!("`-{name}` is either `true` or `false`.", name))),
            };
            match name {
                "lock-timeout" => drop(duration(value).map_err(bad_flags)?),
                "parallelism" if whole_number(value).is_none() => return Err(bad_flags(not_a_parallelism())),
                _ => {}
            }
            self.flags.push((name, value));
        }
        Ok(())
    }

    fn check_operands(&self) -> Step {
        let Command { name, operands: expected, .. } = *self.command;
        let least = expected.split_whitespace().filter(|operand| !operand.starts_with('[')).count();
        let most = match name {
            // Each takes one only to refuse it in its own way.
            "destroy" | "validate" => 1,
            "state pull" | "version" | "workspace show" => usize::MAX,
            _ if expected.contains("...") => usize::MAX,
            _ => expected.split_whitespace().count(),
        };
        let usage = format!("terraform {name} [options] {expected}");
        let mut detail = msg!("This command is written `{usage}`.", usage = usage.trim_end());
        if self.operands.len() < least {
            let title = if name == "import" { "Wrong number of arguments" } else { "Required argument missing" };
            return Err(Diagnostic::error(title, detail).into());
        }
        let Some(extra) = self.operands.get(most) else { return Ok(()) };
        detail = detail.then(match extra.starts_with('-') {
            true => msg!("Put `{extra}` before the other arguments.", extra),
            false => msg!("`{extra}` is one word too many. Put quotes around a value that holds spaces.", extra),
        });
        let title = match name {
            "output" => "Unexpected argument",
            "init" => "Too many command line arguments. Did you mean to use -chdir?",
            "import" => "Wrong number of arguments",
            "state show" | "state mv" | "state push" | "state replace-provider" => "Required argument missing",
            _ => "Too many command line arguments",
        };
        Err(Diagnostic::error(title, detail).into())
    }

    /// The last one counts.
    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.values(name).last()
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.value(name) == Some("true")
    }

    pub fn is_off(&self, name: &str) -> bool {
        self.value(name) == Some("false")
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.flags.iter().filter(move |(flag, _)| *flag == name).map(|(_, value)| *value)
    }

    pub fn inputs(&self, run: &Context) -> Inputs {
        let options = self.flags.iter().filter_map(|(name, value)| match *name {
            "var" => Some(ValueOption::Var(value.to_string())),
            "var-file" => Some(ValueOption::File(value.to_string())),
            _ => None,
        });
        Inputs { env: run.invocation.env.to_vec(), options: options.collect() }
    }

    pub fn plan_options(&self) -> Step<PlanOptions> {
        let clash = |title, other| {
            Err(Diagnostic::error(title, msg!("`-refresh-only` can't be used together with `{other}`.", other)).into())
        };
        let skip_refresh = self.is_off("refresh");
        let mode = match (self.is_on("destroy") || self.command.name == "destroy", self.is_on("refresh-only")) {
            (true, true) => return clash("Incompatible plan mode options", "-destroy"),
            (false, true) if skip_refresh => return clash("Incompatible refresh options", "-refresh=false"),
            (false, true) => PlanMode::RefreshOnly,
            (true, false) => PlanMode::Destroy,
            (false, false) => PlanMode::Normal,
        };
        let target = |text| address(text).map_err(|problem| retitled(problem, "Invalid target", text));
        let replaced =
            |text| replaceable(text).map_err(|problem| retitled(problem, "Invalid force-replace address", text));
        let targets = self.values("target").map(target).collect::<Result<Vec<_>, _>>()?;
        let replace = self.values("replace").map(replaced).collect::<Result<Vec<_>, _>>()?;
        if self.value("parallelism").and_then(whole_number).is_some_and(i64::is_negative) {
            return Err(Diagnostic::error("Invalid parallelism value", not_a_parallelism()).into());
        }
        let generates_config = self.value("generate-config-out").is_some();
        Ok(PlanOptions { mode, targets, replace, skip_refresh, generates_config, ..PlanOptions::default() })
    }
}

/// An address typed on the command line. The diagnostic has no place.
pub(super) fn address(text: &str) -> Result<Endpoint, Diagnostic> {
    let expr = parse_expression(&Sources::default().add("", text.into()));
    expr.and_then(|expr| Endpoint::parse(&expr)).map_err(|problem| match text.split_once('[') {
        Some((_, key)) if key.starts_with(|c: char| c != '"' && !c.is_ascii_digit()) => {
            let detail = msg!(
                "A key that is not a number needs double quotes, and the shell removes those unless the whole address is in single quotes: `'terraform_data.web[\"a\"]'`."
            );
            Diagnostic::error("Index value required", detail)
        }
        _ if problem.syntax => Diagnostic::error("Invalid address", not_an_address(text)),
        _ => Diagnostic::error(&problem.summary, problem.detail.clone()),
    })
}

pub(super) fn instance_address(text: &str) -> Result<InstanceAddress, Diagnostic> {
    address(text)?.instance().ok_or_else(|| Diagnostic::error("Invalid address", not_an_address(text)))
}

fn not_an_address(text: &str) -> Message {
    msg!("`{text}` is not the address of a resource instance, such as `terraform_data.web[0]`.", text)
}

fn replaceable(text: &str) -> Result<InstanceAddress, Diagnostic> {
    let instance = instance_address(text)?;
    if instance.resource().mode != Mode::Managed {
        return Err(Diagnostic::error("Invalid address", msg!("A data source is only read, so it can't be replaced.")));
    }
    Ok(instance)
}

fn retitled(problem: Diagnostic, title: &str, text: &str) -> Diagnostic {
    Diagnostic::error(&format!("{title} {}", crate::value::Quoted(text)), problem.detail.clone())
}

fn unknown_flag(command: &Command, name: &str) -> Diagnostic {
    if NOT_SIMULATED.contains(&name) {
        let detail = msg!("`-{name}` is not simulated for `terraform {command}`.", name, command = command.name);
        return Diagnostic::not_simulated(detail);
    }
    let problem = bad_flags(msg!("`terraform {command}` has no option `-{name}`.", command = command.name, name));
    match closest(name, command.all_flags().chain(["no-color"]).map(|flag| flag.trim_end_matches('='))) {
        Some(meant) => problem.adding(msg!("Did you mean `{name}`?", name = format!("-{meant}"))),
        None => problem,
    }
}

/// With Go's prefixes for other bases.
fn whole_number(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    i64::from_str_radix(&format!("{}{digits}", &text[..text.len() - unsigned.len()]), radix).ok()
}

fn not_a_parallelism() -> Message {
    msg!("`-parallelism` takes a whole number that is not negative, such as `10`.")
}

fn bad_flags(detail: Message) -> Diagnostic {
    Diagnostic::error("Failed to parse command-line flags", detail)
}
