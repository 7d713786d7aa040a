//! The random provider. Its values have the real shapes, and come from the seed.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use num_bigint::BigUint;

use crate::base::limits;
use crate::functions::hex;
use crate::msg;
use crate::providers::arguments::{flag, items, text, whole};
use crate::providers::chance::Chance;
use crate::providers::generic::{Behaviour, Results, with};
use crate::providers::{Context, Problem};
use crate::value::{Type, Value};

/// Characters, bytes, words or picks in one value.
const LONGEST: i64 = 4096;

const ADVERBS: &str = "boldly briskly calmly deeply eagerly fairly gently gladly highly keenly kindly lightly mostly neatly openly quickly quietly rarely simply slowly softly truly warmly wisely";
const ADJECTIVES: &str = "able amber brave bright busy calm clever cosmic crisp daring eager fancy fluent fond free gentle glad golden grand happy hardy humble jolly keen kind lively loyal lucky merry mighty modest neat nimble noble patient polite proud quick quiet rapid ready sharp shiny smart steady sunny sweet tidy vivid warm wise witty";
const ANIMALS: &str = "alpaca badger beagle beaver bison camel cheetah corgi crane dingo dolphin eagle falcon ferret finch gazelle gecko gopher heron hippo husky iguana impala jaguar koala lemur llama lynx macaw magpie marmot moose newt ocelot osprey otter panda parrot pelican pony puffin quail rabbit raven robin salmon seal sloth tapir tiger toucan turtle walrus wombat zebra";

/// Each class of characters: the argument that allows it, the one that asks for some, and its members.
const CLASSES: [(&str, &str, &str); 4] = [
    ("upper", "min_upper", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("lower", "min_lower", "abcdefghijklmnopqrstuvwxyz"),
    ("numeric", "min_numeric", "0123456789"),
    ("special", "min_special", "!@#$%&*()-_=+[]{}<>:?"),
];

pub enum Random {
    Bytes,
    Id,
    Integer,
    Pet,
    Shuffle,
    /// A string or a password.
    Text,
    Uuid,
}

impl Behaviour for Random {
    fn validate(&self, config: &Value) -> Vec<Problem> {
        let minimums = CLASSES.iter().filter_map(|(_, minimum, _)| whole(config, minimum));
        let least = minimums.fold(0, i64::saturating_add).max(1);
        let mut problems = Vec::new();
        if matches!(self, Random::Bytes | Random::Text) && whole(config, "length").is_some_and(|length| length < least)
        {
            let detail = msg!(
                "`length` must be at least {least}: never less than 1, nor than the `min_` arguments together.",
                least
            );
            problems.push(Problem::error("Invalid Attribute Value", detail).at("length"));
        }
        let is_off = |name: &str| flag(config, name) == Some(false);
        for digits in ["number", "numeric"]
            .into_iter()
            .filter(|digits| ["upper", "lower", "special", digits].into_iter().all(is_off))
        {
            let detail = msg!(
                "No characters are left to draw from. Set one of `upper`, `lower`, `numeric` and `special` to true."
            );
            problems.push(Problem::error("Invalid Attribute Combination", detail).at(digits));
        }
        problems
    }

    /// `number` is the old name of `numeric`.
    fn prepare(&self, config: &Value) -> Result<Value, Problem> {
        let given = |name| config.get(name).filter(|value| !value.is_null());
        let missing = match (given("number"), given("numeric")) {
            // The provider reads an unknown as false here.
            (Some(old), Some(new)) if (old.as_bool() == Some(true)) != (new.as_bool() == Some(true)) => {
                let detail = msg!("`number` is the old name of `numeric`. Remove it.");
                return Err(Problem::error("Number and numeric are both configured with different values", detail));
            }
            (Some(old), None) => vec![("numeric", old.clone())],
            (None, Some(new)) => vec![("number", new.clone())],
            _ => Vec::new(),
        };
        Ok(with(config, missing))
    }

    fn create(&self, planned: &Value, context: &Context) -> Result<Results, Problem> {
        let chance = &mut match text(planned, "seed") {
            "" => Chance::new(context),
            seed => Chance::from_text(0, seed),
        };
        let amount = ["length", "byte_length", "result_count"].into_iter().find_map(|name| whole(planned, name));
        if amount.is_some_and(|amount| amount > LONGEST) {
            return Err(limits::exceeded(msg!("A random value can't be longer than {limit}.", limit = LONGEST)).into());
        }
        let count = amount.map(|amount| amount.max(0) as usize);
        let length = count.unwrap_or(0);
        Ok(match self {
            Random::Bytes => encodings(&bytes(length, chance)),
            Random::Uuid => Vec::new(),
            Random::Id => id(&bytes(length, chance), text(planned, "prefix")),
            Random::Integer => vec![("result", integer(planned, chance)?)],
            Random::Pet => vec![("id", pet(planned, length, chance))],
            Random::Shuffle => vec![("result", shuffle(items(planned, "input"), count, chance))],
            Random::Text => {
                let hash = bcrypt_hash(chance);
                vec![("result", characters(planned, length, chance)), ("bcrypt_hash", hash)]
            }
        })
    }

    fn import(&self, id: &str) -> Option<Result<Results, Problem>> {
        let (noun, form, found) = match self {
            Random::Bytes => (
                "bytes",
                "AQID",
                STANDARD.decode(id).ok().map(|bytes| with_length("length", &bytes, encodings(&bytes))),
            ),
            Random::Id => ("ID", "PREFIX,AQID", imported_id(id)),
            Random::Integer => ("Integer", "RESULT,MIN,MAX", imported_integer(id)),
            Random::Text => {
                let hash = ("bcrypt_hash", bcrypt_hash(&mut Chance::of_question(id, &Value::string(id))));
                return Some(Ok(with_length("length", id.as_bytes(), vec![("result", Value::string(id)), hash])));
            }
            Random::Uuid => ("UUID", "123e4567-e89b-42d3-a456-426614174000", imported_uuid(id)),
            Random::Pet | Random::Shuffle => return None,
        };
        let detail = || msg!("Write `{name}` in this form: `{example}`.", name = "id", example = form);
        Some(found.ok_or_else(|| Problem::error(&format!("Import Random {noun} Error"), detail())))
    }
}

/// Of the right form only: a real one takes a tenth of a second to compute.
fn bcrypt_hash(chance: &mut Chance) -> Value {
    let hash = chance.text(b"./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 53);
    Value::string(&format!("$2a$10${hash}"))
}

fn with_length(name: &'static str, bytes: &[u8], mut results: Results) -> Results {
    results.push((name, Value::number(bytes.len())));
    results
}

fn imported_id(text: &str) -> Option<Results> {
    let (prefix, encoded) = text.rsplit_once(',').unwrap_or(("", text));
    let bytes = URL_SAFE_NO_PAD.decode(encoded).ok()?;
    let mut results = with_length("byte_length", &bytes, id(&bytes, prefix));
    results.extend((!prefix.is_empty()).then(|| ("prefix", Value::string(prefix))));
    Some(results)
}

fn imported_integer(id: &str) -> Option<Results> {
    let parts: Vec<&str> = id.split(',').collect();
    let [result, min, max, seed @ ..] = &parts[..] else { return None };
    let number = |text: &str| text.parse::<i64>().ok().map(Value::number);
    let mut results =
        vec![("id", Value::string(result)), ("result", number(result)?), ("min", number(min)?), ("max", number(max)?)];
    results.extend(seed.iter().map(|seed| ("seed", Value::string(seed))));
    (seed.len() <= 1).then_some(results)
}

fn imported_uuid(id: &str) -> Option<Results> {
    let is_uuid =
        id.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && id.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    is_uuid.then(|| ["id", "result"].map(|name| (name, Value::string(&id.to_ascii_lowercase()))).into())
}

fn encodings(bytes: &[u8]) -> Results {
    vec![("base64", Value::string(&STANDARD.encode(bytes))), ("hex", Value::string(&hex(bytes)))]
}

fn bytes(length: usize, chance: &mut Chance) -> Vec<u8> {
    (0..length).map(|_| chance.next() as u8).collect()
}

fn id(bytes: &[u8], prefix: &str) -> Results {
    let prefixed = |text: String| Value::string(&format!("{prefix}{text}"));
    vec![
        ("id", Value::string(&URL_SAFE_NO_PAD.encode(bytes))),
        ("b64_url", prefixed(URL_SAFE_NO_PAD.encode(bytes))),
        ("b64_std", prefixed(STANDARD.encode(bytes))),
        ("hex", prefixed(hex(bytes))),
        ("dec", prefixed(BigUint::from_bytes_be(bytes).to_string())),
    ]
}

fn integer(planned: &Value, chance: &mut Chance) -> Result<Value, Problem> {
    let [min, max] = ["min", "max"].map(|name| whole(planned, name).unwrap_or(0));
    if min > max {
        let detail = msg!("`min` is {min}, which is above `max`, {max}.", min, max);
        return Err(Problem::error("Create Random Integer Error", detail));
    }
    Ok(Value::number(min.wrapping_add_unsigned(chance.next() % max.abs_diff(min).saturating_add(1))))
}

fn pet(planned: &Value, length: usize, chance: &mut Chance) -> Value {
    let length = if length == 0 { 2 } else { length };
    let drawn = (0..length).rev().map(|from_end| {
        let words = [ANIMALS, ADJECTIVES].get(from_end).unwrap_or(&ADVERBS);
        chance.pick(&words.split(' ').collect::<Vec<_>>())
    });
    let prefix = Some(text(planned, "prefix")).filter(|prefix| !prefix.is_empty());
    let separator = text(planned, "separator");
    let separator = &separator[..separator.floor_char_boundary(limits::STRING_BYTES / length)];
    Value::string(&prefix.into_iter().chain(drawn).collect::<Vec<_>>().join(separator))
}

/// No item comes twice before all have come once.
fn shuffle(input: &[Value], count: Option<usize>, chance: &mut Chance) -> Value {
    let count = count.unwrap_or(input.len());
    let mut result = Vec::new();
    while result.len() < count && !input.is_empty() {
        result.extend(chance.shuffled(input.to_vec()));
    }
    result.truncate(count);
    Value::list(Type::String, result)
}

fn characters(planned: &Value, length: usize, chance: &mut Chance) -> Value {
    let (mut drawn, mut allowed) = (Vec::new(), Vec::new());
    for (allowing, minimum, members) in CLASSES {
        let chosen =
            Some(text(planned, "override_special")).filter(|chosen| allowing == "special" && !chosen.is_empty());
        let members: Vec<char> = chosen.unwrap_or(members).chars().collect();
        drawn.extend((0..whole(planned, minimum).unwrap_or(0).min(LONGEST)).map(|_| chance.pick(&members)));
        allowed.extend(members.iter().filter(|_| flag(planned, allowing) == Some(true)));
    }
    while drawn.len() < length && !allowed.is_empty() {
        drawn.push(chance.pick(&allowed));
    }
    Value::string(&chance.shuffled(drawn).into_iter().collect::<String>())
}
