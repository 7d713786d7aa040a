use std::fmt;
use std::rc::Rc;

/// An explanation that becomes words late. The English template is also the key of its translations.
#[derive(Clone, Debug, PartialEq)]
pub struct Message(Rc<Parts>);

#[derive(Debug, PartialEq)]
struct Parts {
    template: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// Code, a name, a number or the user's own words: the same in every language.
    Text(String),
    Message(Message),
}

/// Builds a [`Message`]: `msg!("`{name}` has {count} items.", name, count = items.len())`.
/// Braces that name no argument stay as they are, so code samples need no escaping.
#[macro_export]
macro_rules! msg {
    ($template:literal $(,)?) => { $crate::base::Message::plain($template) };
    ($template:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {
        $crate::base::Message::new($template, &[$((stringify!($name), $crate::msg!(@value $name $($value)?))),+])
    };
    (@value $name:ident) => { &$name };
    (@value $name:ident $value:expr) => { &$value };
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl<T: fmt::Display + ?Sized> ToArgument for T {
    fn to_argument(&self) -> Argument {
        Argument::Text(self.to_string())
    }
}

// Message has no Display on purpose: formatting one by accident would fix it in English.
impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

impl Message {
    pub fn new(template: &'static str, values: &[(&'static str, &dyn ToArgument)]) -> Self {
        let arguments = values.iter().map(|(name, value)| (*name, value.to_argument())).collect();
        Message(Rc::new(Parts { template, arguments }))
    }

    pub fn plain(template: &'static str) -> Self {
        Message::new(template, &[])
    }

    pub fn template(&self) -> &'static str {
        self.0.template
    }

    pub fn arguments(&self) -> impl Iterator<Item = (&'static str, &Argument)> {
        self.0.arguments.iter().map(|(name, value)| (*name, value))
    }

    pub fn has_arguments(&self) -> bool {
        !self.0.arguments.is_empty()
    }

    /// Text that is never translated, such as a configuration's own `error_message`.
    pub fn verbatim(text: &str) -> Self {
        msg!("{text}", text)
    }

    /// This message, then another sentence.
    pub fn then(self, next: Message) -> Self {
        msg!("{first} {second}", first = self, second = next)
    }

    /// This message, then another paragraph.
    pub fn paragraph(self, next: Message) -> Self {
        msg!("{first}\n\n{second}", first = self, second = next)
    }

    /// This message, then "Did you mean", if there is something to suggest.
    pub fn suggesting(self, meant: Option<&str>) -> Self {
        match meant {
            Some(name) => self.then(msg!("Did you mean `{name}`?", name)),
            None => self,
        }
    }

    pub fn english(&self) -> String {
        let mut text = String::new();
        let mut rest = self.template();
        while let Some((before, after)) = rest.split_once('{') {
            text.push_str(before);
            let hole = after.split_once('}').and_then(|(name, after)| Some((self.argument(name)?, after)));
            match hole {
                Some((Argument::Text(value), _)) => text.push_str(value),
                Some((Argument::Message(inner), _)) => text.push_str(&inner.english()),
                None => text.push('{'),
            }
            rest = hole.map_or(after, |(_, after)| after);
        }
        text + rest
    }

    fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments().find(|(known, _)| *known == name).map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn fills_holes_once_and_keeps_other_braces() {
        let name = "{inner}";
        let message = msg!("`{ a = {name} }` {inner}", name, inner = msg!("has {n}.", n = 2));
        assert_eq!(message.english(), "`{ a = {inner} }` has 2.");
    }
}
