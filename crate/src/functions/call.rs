//! What every call has in common: counting and converting arguments, null, unknown, marks and limits.

use super::memo::WORTH_KEEPING;
use super::signature::{Kind, MARKED, NULL, UNKNOWN, UNTYPED};
use super::{Function, Host};
use crate::base::{Diagnostic, Message, Str, limits};
use crate::msg;
use crate::value::{Data, Marks, Number, Type, Unknown, Value, check_size, convert, string_too_long};

#[derive(Debug)]
pub enum CallError {
    /// "Not enough function arguments". `Function::required` tells which is the first one missing.
    TooFew,
    /// "Too many function arguments"
    TooMany,
    /// "Invalid function argument", at the argument in this position.
    Argument(usize, Message),
    /// "Error in function call"
    Failed(Message),
    /// A limit, or something that is not simulated. `try` and `can` must not hide it.
    Diagnostic(Diagnostic),
}

impl CallError {
    /// Terraform blames the same mistake on an argument in one function and on the whole call in another.
    pub(super) fn of_the_call(self) -> CallError {
        if let CallError::Argument(_, message) = self { CallError::Failed(message) } else { self }
    }

    pub(super) fn in_argument(self, position: usize) -> CallError {
        if let CallError::Failed(message) = self { CallError::Argument(position, message) } else { self }
    }
}

impl From<Diagnostic> for CallError {
    fn from(diagnostic: Diagnostic) -> Self {
        CallError::Diagnostic(diagnostic)
    }
}

impl From<Message> for CallError {
    fn from(message: Message) -> Self {
        CallError::Failed(message)
    }
}

pub(super) type Outcome<T = Value> = Result<T, CallError>;

pub(super) fn refuse<T>(position: usize, message: Message) -> Outcome<T> {
    Err(CallError::Argument(position, message))
}

pub(super) fn fail<T>(message: Message) -> Outcome<T> {
    Err(CallError::Failed(message))
}

/// What a function's own logic gets: arguments of the declared types, and the type that it must return.
pub(super) struct Call<'a> {
    pub arguments: &'a [Value],
    pub result: Type,
    pub host: &'a Host,
}

impl Function {
    pub fn call(&'static self, arguments: Vec<Value>, host: &Host) -> Result<Value, CallError> {
        if let Some(result) = host.memo.recall(self, &arguments) {
            return Ok(result);
        }
        let (steps, draws) = (host.budget.left(), host.draws.get());
        let result = self.call_anew(arguments.clone(), host)?;
        if steps - host.budget.left() >= WORTH_KEEPING as u64 && draws == host.draws.get() {
            host.memo.keep(self, arguments, result.clone());
        }
        Ok(result)
    }

    pub fn reads_files(&self) -> bool {
        self.name.starts_with("file")
    }

    fn call_anew(&self, mut arguments: Vec<Value>, host: &Host) -> Outcome {
        self.convert_arguments(&mut arguments, host)?;
        let (mut marks, mut waits, mut untyped) = (Marks::NONE, false, false);
        for (position, argument) in arguments.iter_mut().enumerate() {
            let Some(parameter) = self.parameter(position) else { break };
            if argument.is_null() && !parameter.accepts(NULL) && !untyped {
                return refuse(position, msg!("It must not be null."));
            }
            let is_blank = argument.is_null() || !argument.is_known();
            untyped |= is_blank && !parameter.accepts(UNTYPED) && argument.ty() == Type::Dynamic;
            waits |= !argument.is_known() && !parameter.accepts(UNKNOWN);
            if !parameter.accepts(MARKED) && !argument.deep_marks().is_empty() {
                host.budget.spend(if argument.inner_marks().is_empty() { 0 } else { argument.weight() })?;
                marks |= argument.deep_marks();
                *argument = argument.unmarked_deep();
            }
        }
        if untyped {
            return Ok(Value::dynamic().marked(marks));
        }
        let is_secret = marks.has(Marks::SENSITIVE) || arguments.iter().any(Value::is_sensitive);
        let value = self.answer(&arguments, waits, host);
        let value = value.map_err(|error| if is_secret { discreet(error) } else { error })?;
        check_size(&value)?;
        if self.reads_files() && !waits {
            host.found(self.name, &arguments, &value)?;
        }
        Ok(value.marked(marks))
    }

    fn convert_arguments(&self, arguments: &mut [Value], host: &Host) -> Outcome<()> {
        if arguments.len() < self.required().len() {
            return Err(CallError::TooFew);
        }
        if arguments.len() > self.parameters.len() && !self.variadic {
            return Err(CallError::TooMany);
        }
        for (position, argument) in arguments.iter_mut().enumerate() {
            let Some(parameter) = self.parameter(position) else { break };
            if parameter.kind != Kind::Any && !parameter.kind.covers(&argument.ty()) {
                host.budget.spend(argument.weight())?;
                if let (Kind::List(wanted), Data::Set(items)) = (parameter.kind, argument.data())
                    && !argument.length().is_known()
                    && !wanted.covers(&items[0].ty())
                {
                    return refuse(
                        position,
                        msg!("Terraform can't convert a set that holds unknown values to this type."),
                    );
                }
                *argument = convert(argument, &parameter.ty())
                    .map_err(|mismatch| CallError::Argument(position, mismatch.message()))?;
            }
        }
        Ok(())
    }

    fn answer(&self, arguments: &[Value], waits: bool, host: &Host) -> Outcome {
        let result = self.typing.map_or_else(|| Ok(self.result.ty()), |typing| typing(arguments))?;
        let value = if waits { Value::unknown(result) } else { (self.run)(&Call { arguments, result, host })? };
        Ok(match value.as_unknown() {
            Some(facts) if self.never_null => {
                Value::refined(Unknown { not_null: true, ..facts.clone() }).marked(value.marks())
            }
            _ => value,
        })
    }
}

/// Explanations quote their arguments, which must not show a secret.
fn discreet(error: CallError) -> CallError {
    let hidden = |message: Message| match message.has_arguments() {
        true => msg!("The reason is hidden, because it could show a sensitive value."),
        false => message,
    };
    match error {
        CallError::Argument(position, message) => CallError::Argument(position, hidden(message)),
        CallError::Failed(message) => CallError::Failed(hidden(message)),
        other => other,
    }
}

impl Call<'_> {
    /// A string argument. Reading it is charged, as nearly every function goes through all of it.
    pub fn text(&self, position: usize) -> &str {
        let text = self.arguments[position].as_str().map_or("", |text| text);
        let _ = self.spend(text.len() / 16);
        text
    }

    pub fn number(&self, position: usize) -> Number {
        self.arguments[position].as_number().cloned().unwrap_or(Number::from(0i64))
    }

    pub fn whole(&self, position: usize) -> Outcome<i64> {
        whole(&self.arguments[position]).map_err(CallError::Failed)
    }

    pub fn items(&self, position: usize) -> &[Value] {
        self.arguments[position].items().unwrap_or(&[])
    }

    pub fn entries(&self, position: usize) -> &[(Str, Value)] {
        self.arguments[position].entries().unwrap_or(&[])
    }

    pub fn converted(&self, position: usize, to: &Type) -> Outcome {
        let argument = &self.arguments[position];
        if argument.ty() == *to {
            return Ok(argument.clone());
        }
        self.spend(argument.weight())?;
        convert(argument, to).map_err(|mismatch| CallError::Argument(position, mismatch.message()))
    }

    /// Those of the arguments themselves, not of their parts.
    pub fn marks(&self) -> Marks {
        self.arguments.iter().fold(Marks::NONE, |marks, argument| marks | argument.marks())
    }

    pub fn unknown(&self) -> Outcome {
        Ok(Value::unknown(self.result.clone()))
    }

    pub fn is_wholly_known(&self) -> bool {
        self.arguments.iter().all(Value::is_wholly_known)
    }

    pub fn spend(&self, steps: usize) -> Outcome<()> {
        Ok(self.host.budget.spend(steps)?)
    }

    /// Charges for going through every argument at every depth.
    pub fn spend_on_arguments(&self) -> Outcome<()> {
        self.arguments.iter().try_for_each(|argument| self.spend(argument.weight()))
    }

    /// To be asked before building a string that may be far longer than the arguments.
    pub fn reserve_text(&self, bytes: usize) -> Outcome<()> {
        if bytes > limits::STRING_BYTES { Err(string_too_long().into()) } else { Ok(()) }
    }

    /// To be asked before building a collection that may be far larger than the arguments.
    pub fn reserve_items(&self, weight: usize) -> Outcome<()> {
        self.check_items(weight)?;
        self.spend(weight)
    }

    pub fn check_items(&self, weight: usize) -> Outcome<()> {
        if weight > limits::VALUE_WEIGHT {
            let limit = limits::VALUE_WEIGHT;
            return Err(limits::exceeded(msg!("This value holds more than {limit} elements in all.", limit)).into());
        }
        Ok(())
    }

    /// A map or an object, as the result's type says.
    pub fn mapping(&self, entries: Vec<(Str, Value)>) -> Outcome {
        self.spend(entries.len())?;
        Ok(match &self.result {
            Type::Map(element) => Value::map((**element).clone(), entries),
            _ => Value::object(entries),
        })
    }

    pub fn string(&self, text: &str) -> Outcome {
        self.reserve_text(text.len())?;
        self.spend(text.len() / 16)?;
        Ok(Value::string(text))
    }

    /// A list, set or tuple, as the result's type says.
    pub fn sequence(&self, items: Vec<Value>) -> Outcome {
        self.spend(items.len())?;
        let element = |declared: &Type| items.first().map_or_else(|| declared.clone(), Value::ty);
        Ok(match &self.result {
            Type::List(declared) => Value::list(element(declared), items),
            Type::Set(declared) => Value::set(element(declared), items),
            _ => Value::tuple(items),
        })
    }
}

pub(super) fn whole(value: &Value) -> Result<i64, Message> {
    let number = value.as_number();
    number.and_then(Number::to_i64).ok_or_else(|| match number {
        Some(number) if number.is_whole() => msg!("{number} is too large here.", number = number.to_general(10)),
        _ => msg!("A whole number is needed here."),
    })
}
