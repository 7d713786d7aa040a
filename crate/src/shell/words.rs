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
    pub commands: Vec<Simple>,
}

/// One command. Its words and paths are as they were typed.
#[derive(Debug, Default, PartialEq)]
pub struct Simple {
    pub text: String,
    pub input: Option<Input>,
    /// The file after `>`, and whether it was `>>`.
    pub output: Option<(String, bool)>,
    /// After `2>/dev/null`.
    pub is_quiet: bool,
}

#[derive(Debug, PartialEq)]
pub enum Input {
    File(String),
    /// After `<<<`.
    Word(String),
    /// Its variables are filled in unless its marker is quoted.
    Heredoc {
        text: String,
        is_literal: bool,
    },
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
    let (mut quotes, mut command, mut rest) = (Quotes::default(), Simple::default(), text);
    while let Some(character) = rest.chars().next() {
        if let Some(after) = rest.strip_prefix("\\\n").filter(|_| quotes.quoting != Quoting::Single && !quotes.escaping)
        {
            rest = after;
            continue;
        }
        let quoting = quotes.read(character);
        let found = |forms: &[&'static str]| forms.iter().copied().find(|form| rest.starts_with(form));
        let starts_word = command.text.is_empty() || command.text.ends_with(char::is_whitespace);
        let operator = found(&["&&", "||", "|", ";"]).filter(|_| quoting == Quoting::None);
        let mut length = operator.map_or(character.len_utf8(), str::len);
        match (quoting, operator) {
            (_, Some(operator)) => end_command(&mut pipelines, std::mem::take(&mut command), operator)?,
            (Quoting::None, _) if starts_word && character == '#' => length = rest.find('\n').unwrap_or(rest.len()),
            (Quoting::None, _) if starts_word && rest.starts_with("2>&1") => length = "2>&1".len(),
            (Quoting::None, _) if starts_word && let Some(form) = found(&["2>/dev/null", "2> /dev/null"]) => {
                (command.is_quiet, length) = (true, form.len());
            }
            (Quoting::None, _) if let Some(form) = found(&["<<<", "<<-", "<<", ">>", "<", ">"]) => {
                let Some(after) = redirect(&mut command, form, &rest[form.len()..])? else { return Ok(None) };
                (rest, length) = (after, 0);
            }
            (Quoting::Single, _) => command.text.push(character),
            _ => {
                let unquoted = found(&["2>", "&", "(", ")"])
                    .filter(|form| quoting == Quoting::None && (starts_word || *form != "2>"));
                if let Some(form) = found(&["$(", "`"]).or(unquoted) {
                    return Err(not_available(&form.replace('`', "$(")));
                }
                command.text.push(character);
            }
        }
        rest = &rest[length..];
    }
    let is_blank = command.is_blank();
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

impl Simple {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.output.is_none()
    }
}

/// Takes the word after `form`, and gives what is left to read. Nothing while a heredoc lacks its last line.
fn redirect<'a>(command: &mut Simple, form: &str, after: &'a str) -> Result<Option<&'a str>, Message> {
    let (after, mut quotes) = (after.trim_start_matches([' ', '\t']), Quotes::default());
    let is_end = |character: char| {
        quotes.read(character) == Quoting::None && (character.is_whitespace() || "|&;<>".contains(character))
    };
    let (word, rest) = after.split_at(after.find(is_end).unwrap_or(after.len()));
    if word.is_empty() {
        return Err(msg!("A name is missing after `{operator}`.", operator = form));
    }
    command.text.push(' ');
    match form {
        ">" | ">>" => command.output = Some((word.into(), form == ">>")),
        "<" => command.input = Some(Input::File(word.into())),
        "<<<" => command.input = Some(Input::Word(word.into())),
        _ => {
            let marker = word.replace(['\'', '"', '\\'], "");
            let Some((line, below)) = rest.split_once('\n') else { return Ok(None) };
            let mut lines: Vec<&str> = below
                .split('\n')
                .map(|line| if form == "<<-" { line.trim_start_matches('\t') } else { line })
                .collect();
            if lines.pop() != Some(&marker) {
                return Ok(None);
            }
            let text = lines.into_iter().flat_map(|line| [line, "\n"]).collect();
            command.input = Some(Input::Heredoc { text, is_literal: marker != word });
            return Ok(Some(line));
        }
    }
    Ok(Some(rest))
}

/// The text of a heredoc, with its variables filled in.
pub fn fill(text: &str, variable: &dyn Fn(&str) -> String) -> Result<String, Message> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(['$', '\\']) {
        filled += &rest[..at];
        let (sign, after) = rest[at..].split_at(1);
        let (piece, left) = match (sign, variable_name(after)) {
            ("\\", _) if after.starts_with(['$', '\\', '`']) => (after[..1].into(), &after[1..]),
            ("$", Some((name, left))) if is_name(name) || name == "?" => (variable(name), left),
            ("$", _) if after.starts_with(['{', '(']) => {
                return Err(msg!(
                    "The shell would try to fill in a `$` of this text. To keep it as it is, quote the marker: `<<'EOF'`."
                ));
            }
            _ => (sign.into(), after),
        };
        filled += &piece;
        rest = left;
    }
    Ok(filled + rest)
}

fn end_command(pipelines: &mut Vec<Pipeline>, command: Simple, operator: &str) -> Result<(), Message> {
    let open = pipelines.last_mut().filter(|_| !command.is_blank());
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
