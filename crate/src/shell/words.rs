//! Cuts a line at its operators and fills in its variables. `shlex` then deals with quotes and escapes.

use super::not_available;
use crate::base::Message;
use crate::msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Always,
    IfSucceeded,
    IfFailed,
}

/// Commands joined by `|`, as they were typed, and how they follow what is before them.
#[derive(Debug, PartialEq)]
pub struct Pipeline {
    pub join: Join,
    pub commands: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Quoting {
    #[default]
    None,
    Single,
    Double,
}

/// Reads a line a character at a time, and knows which characters are quoted.
#[derive(Default)]
struct Quotes {
    quoting: Quoting,
    escaping: bool,
}

impl Quotes {
    /// Says how `character` is quoted. An escaped one counts as being in single quotes.
    fn read(&mut self, character: char) -> Quoting {
        if std::mem::take(&mut self.escaping) {
            return Quoting::Single;
        }
        let before = self.quoting;
        match (before, character) {
            (Quoting::None, '\'') => self.quoting = Quoting::Single,
            (Quoting::None, '"') => self.quoting = Quoting::Double,
            (Quoting::Single, '\'') | (Quoting::Double, '"') => self.quoting = Quoting::None,
            (Quoting::None | Quoting::Double, '\\') => self.escaping = true,
            _ => {}
        }
        before
    }
}

/// Nothing if the text goes on in the next line.
pub fn split(text: &str) -> Result<Option<Vec<Pipeline>>, Message> {
    let mut pipelines = vec![Pipeline { join: Join::Always, commands: Vec::new() }];
    let (mut quotes, mut command, mut rest) = (Quotes::default(), String::new(), text);
    while let Some(character) = rest.chars().next() {
        if let Some(after) = rest.strip_prefix("\\\n").filter(|_| quotes.quoting != Quoting::Single && !quotes.escaping)
        {
            rest = after;
            continue;
        }
        let quoting = quotes.read(character);
        let found = |forms: &[&'static str]| forms.iter().copied().find(|form| rest.starts_with(form));
        let starts_word = command.is_empty() || command.ends_with(char::is_whitespace);
        let operator = found(&["&&", "||", "|", ";"]).filter(|_| quoting == Quoting::None);
        let mut length = operator.map_or(character.len_utf8(), str::len);
        match (quoting, operator) {
            (_, Some(operator)) => end_command(&mut pipelines, std::mem::take(&mut command), operator)?,
            (Quoting::None, _) if starts_word && character == '#' => length = rest.find('\n').unwrap_or(rest.len()),
            (Quoting::None, _) if starts_word && rest.starts_with("2>&1") => length = "2>&1".len(),
            (Quoting::Single, _) => command.push(character),
            _ => {
                let unquoted = found(&["<<", ">>", "<", ">", "&", "(", ")"]).filter(|_| quoting == Quoting::None);
                if let Some(form) = found(&["$(", "`"]).or(unquoted) {
                    return Err(not_available(&form.replace('`', "$(")));
                }
                command.push(character);
            }
        }
        rest = &rest[length..];
    }
    let is_blank = command.trim().is_empty();
    let awaits_command = pipelines.last().is_some_and(|last| last.join != Join::Always || !last.commands.is_empty());
    if quotes.quoting != Quoting::None || quotes.escaping || (is_blank && awaits_command) {
        return Ok(None);
    }
    if !is_blank {
        end_command(&mut pipelines, command, ";")?;
    }
    pipelines.pop();
    Ok(Some(pipelines))
}

fn end_command(pipelines: &mut Vec<Pipeline>, command: String, operator: &str) -> Result<(), Message> {
    let open = pipelines.last_mut().filter(|_| !command.trim().is_empty());
    open.ok_or_else(|| msg!("A command is missing before `{operator}`.", operator))?.commands.push(command);
    let join = match operator {
        "|" => return Ok(()),
        "&&" => Join::IfSucceeded,
        "||" => Join::IfFailed,
        _ => Join::Always,
    };
    pipelines.push(Pipeline { join, commands: Vec::new() });
    Ok(())
}

/// The words of one command. A variable's value stays one word, as in zsh.
pub fn expand(command: &str, variable: &dyn Fn(&str) -> String) -> Vec<String> {
    let (mut quotes, mut filled, mut rest) = (Quotes::default(), String::new(), command);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        let quoting = quotes.read(character);
        let Some((name, after)) = variable_name(rest).filter(|_| character == '$' && quoting != Quoting::Single) else {
            filled.push(character);
            continue;
        };
        rest = after;
        let (value, pause) = (variable(name), if quoting == Quoting::Double { "\"" } else { "" });
        if !value.is_empty() {
            filled.extend([pause, &quote(&value), pause]);
        }
    }
    shlex::split(&filled).unwrap_or_default()
}

pub fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}

/// What follows a `$`: `?`, `NAME` or `{NAME}`, and the text after it.
fn variable_name(text: &str) -> Option<(&str, &str)> {
    match text.as_bytes().first()? {
        b'?' => Some(text.split_at(1)),
        b'{' => text[1..].split_once('}'),
        _ => Some(text.split_at(text.find(|c: char| !is_in_name(c)).unwrap_or(text.len())))
            .filter(|(name, _)| is_name(name)),
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn is_name(text: &str) -> bool {
    text.chars().all(is_in_name) && text.starts_with(|first: char| !first.is_ascii_digit())
}

pub fn assignment(word: &str) -> Option<(String, String)> {
    word.split_once('=').filter(|(name, _)| is_name(name)).map(|(name, value)| (name.into(), value.into()))
}
