//! The functions that providers define, which are called as `provider::NAME::function`.

mod aws;
mod azurerm;
mod google;
mod time;
mod utility;

use super::Function;
use crate::base::Str;
use crate::value::Value;

/// The functions of a provider; none if it is not known which it has.
pub fn of_provider(provider: &str) -> Option<&'static [Function]> {
    Some(match provider {
        "aws" => aws::FUNCTIONS,
        "azurerm" => azurerm::FUNCTIONS,
        "google" | "google-beta" => google::FUNCTIONS,
        "kubernetes" => utility::KUBERNETES,
        "local" => utility::LOCAL,
        "terraform" => utility::TERRAFORM,
        "time" => time::FUNCTIONS,
        "archive" | "null" | "random" | "tls" => &[],
        _ => return None,
    })
}

fn texts<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<(Str, Value)> {
    fields.into_iter().map(|(name, text)| (name.into(), Value::string(text))).collect()
}
