//! libyaml's events, as the parser in Terraform would give them. Both descend from one program and are lenient in the
//! same ways, which parsers of YAML 1.2 are not.

use libyaml_safer::{EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};

use crate::base::{Diagnostic, Message, limits};
use crate::functions::call::{CallError, Outcome, fail};
use crate::msg;

/// With its line, counted from 1.
pub(super) type Event = (EventData, u64);

pub(super) fn wrong<T>(line: u64, problem: Message) -> Outcome<T> {
    fail(msg!("This YAML can't be read, at line {line}.", line).then(problem))
}

pub(super) fn events(text: &str) -> Outcome<Vec<Event>> {
    let text = text.trim_start_matches('\u{feff}');
    // The parser panics at a comma right after a tag, so first a copy with a space there must show that there is none.
    let spaced = |word: &str| if word.contains('!') { word.replace(',', " ,") } else { word.into() };
    let harmless: String = text.split_inclusive([' ', '\n']).map(spaced).collect();
    if harmless.len() > text.len() && parse(&harmless)?.iter().any(|(event, _)| has_tag(event)) {
        return Err(Diagnostic::not_simulated(msg!("In YAML with tags, put a space between a `!` and a comma.")).into());
    }
    parse(text)
}

fn has_tag(event: &EventData) -> bool {
    use EventData::{MappingStart, Scalar, SequenceStart};
    matches!(
        event,
        Scalar { tag: Some(_), .. } | SequenceStart { tag: Some(_), .. } | MappingStart { tag: Some(_), .. }
    )
}

fn too_deep() -> CallError {
    limits::exceeded(msg!("This document nests more than {limit} levels deep.", limit = limits::VALUE_DEPTH)).into()
}

fn parse(text: &str) -> Outcome<Vec<Event>> {
    // It also needs a final line break, which must not end up in a value.
    let ended = [text, if text.ends_with(['\n', '\r']) { "" } else { "\n" }].concat();
    let mut parser = Parser::new();
    parser.set_input(ended.as_bytes());
    let (mut events, mut in_flow) = (Vec::new(), Vec::new());
    loop {
        let mut event = parser.parse().or_else(|error| {
            let line = error.problem_mark().map_or(1, |mark| mark.line + 1);
            let at_problem = error.problem_mark().and_then(|mark| text.get(mark.index as usize..)).unwrap_or("");
            if error.problem() == "found unexpected ':'" || at_problem.starts_with("\\'") {
                let detail = msg!("The playground can't read line {line} of this YAML. Put a space after each `:`, and no backslash before `'`.", line);
                return Err(Diagnostic::not_simulated(detail).into());
            }
            wrong(line, msg!("The parser says: {reason}.", reason = error.problem()))
        })?;
        let (line, end) = (event.start_mark.line + 1, event.end_mark.index as usize);
        let source = ended.get(event.start_mark.index as usize..end).unwrap_or("");
        match &mut event.data {
            EventData::StreamEnd => return Ok(events),
            EventData::DocumentStart { version_directive: Some(version), .. } if version.minor != 1 => {
                return wrong(line, msg!("Terraform takes only `%YAML 1.1`. Leave this line out."));
            }
            EventData::SequenceStart { style, .. } => in_flow.push(*style == SequenceStyle::Flow),
            EventData::MappingStart { style, .. } => in_flow.push(*style == MappingStyle::Flow),
            EventData::SequenceEnd | EventData::MappingEnd => drop(in_flow.pop()),
            EventData::Scalar { value, style, .. } => match style {
                ScalarStyle::Literal | ScalarStyle::Folded if end > text.len() && took_last_break(source, value) => {
                    value.pop();
                }
                ScalarStyle::DoubleQuoted if source.replace("\\\\", "").contains("\\/") => {
                    return wrong(line, msg!("Write `/` without a backslash before it."));
                }
                ScalarStyle::Plain if in_flow.last() == Some(&true) && value.contains('?') => {
                    return wrong(line, msg!("Inside `[...]` or `{...}`, text with a `?` needs quotes."));
                }
                _ => {}
            },
            _ => {}
        }
        if in_flow.len() > limits::VALUE_DEPTH {
            return Err(too_deep());
        }
        events.push((event.data, line));
    }
}

/// Whether a block scalar that runs to the end of the text holds the line break that was added there.
fn took_last_break<'a>(source: &'a str, value: &'a str) -> bool {
    let header = source.trim_start_matches(|character| character != '|' && character != '>');
    let keeps_all = header.chars().take(3).take_while(|character| !character.is_whitespace()).any(|sign| sign == '+');
    let last_line = |text: &'a str| text.strip_suffix('\n').and_then(|text| text.rsplit('\n').next());
    let is_blank = |line: &str| line.trim_start_matches(' ').is_empty();
    last_line(value).is_some_and(|kept| keeps_all || is_blank(kept) || !last_line(source).is_some_and(is_blank))
}
