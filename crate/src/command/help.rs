//! `help`.

use super::arguments::Arguments;
use super::run::{Context, Step};
use super::table::{COMMANDS, Command};

pub(super) fn overview(run: &mut Context, _: &Arguments) -> Step {
    run.print("Usage: terraform COMMAND [options] [arguments]\n\nCommands:");
    for Command { name, operands, .. } in COMMANDS {
        run.print(format!("  {name} {operands}").trim_end());
    }
    run.print("\nterraform COMMAND -help lists a command's options.");
    Ok(())
}

pub(super) fn usage(command: &Command) -> String {
    let heading = format!("Usage: terraform {} [options] {}", command.name, command.operands);
    let flags = command.all_flags().chain(["no-color"]);
    let flags: String =
        flags.map(|flag| format!("\n  -{flag}{}", if flag.ends_with('=') { "..." } else { "" })).collect();
    format!("{}\n\nOptions:{flags}", heading.trim_end())
}
