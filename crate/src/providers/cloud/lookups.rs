//! The parts of the made-up cloud that must agree with each other: zones, and the subnets in them.

use crate::providers::arguments::{items, text};
use crate::providers::chance::Chance;
use crate::providers::generic::{Behaviour, Results, setting};
use crate::providers::{Context, Problem};
use crate::value::{Type, Value};

pub enum Lookup {
    AwsZones,
    GoogleZones,
    /// The zones of an autoscaling group, which has one for each of its subnets.
    GroupZones,
    Partition,
    Subnet,
    Subnets,
}

impl Behaviour for Lookup {
    fn create(&self, planned: &Value, context: &Context) -> Result<Results, Problem> {
        let region = &Some(text(planned, "region").to_string()).filter(|own| !own.is_empty());
        let region = &region.clone().unwrap_or_else(|| setting("region", context));
        let mut results = match self {
            Lookup::AwsZones => aws_zones(planned, region),
            Lookup::GoogleZones => {
                vec![("names", texts(zones_of(region).iter().map(|letter| format!("{region}-{letter}"))))]
            }
            Lookup::GroupZones => {
                let zones = zones_of(region).iter().take(items(planned, "vpc_zone_identifier").len().max(1));
                let zones = zones.map(|letter| Value::string(&format!("{region}{letter}")));
                vec![("availability_zones", Value::set(Type::String, zones.collect()))]
            }
            Lookup::Partition => partition(region),
            Lookup::Subnet => subnet(planned, region),
            Lookup::Subnets => {
                let question = Chance::of_question("subnets", planned).next();
                vec![("ids", texts((0..zones_of(region).len()).map(|zone| subnet_id(question, zone))))]
            }
        };
        results.retain(|(name, _)| planned.get(name).is_some_and(|given| !given.is_known()));
        Ok(results)
    }
}

/// The letters of an AWS or Google region's zones. Real code reads them by index, so their number must be the real one.
fn zones_of(region: &str) -> &'static [char] {
    match region {
        "us-east-1" => &['a', 'b', 'c', 'd', 'e', 'f'],
        "us-west-2" | "ap-northeast-2" => &['a', 'b', 'c', 'd'],
        "us-west-1" => &['a', 'b'],
        "ap-northeast-1" => &['a', 'c', 'd'],
        "ca-central-1" => &['a', 'b', 'd'],
        "us-central1" => &['a', 'b', 'c', 'f'],
        "us-east1" | "europe-west1" => &['b', 'c', 'd'],
        _ => &['a', 'b', 'c'],
    }
}

fn texts(items: impl Iterator<Item = String>) -> Value {
    Value::list(Type::String, items.map(|text| Value::string(&text)).collect())
}

/// `euw1-az2` for the second zone of `eu-west-1`.
fn zone_id(region: &str, zone: usize) -> String {
    let (area, rest) = region.split_once('-').unwrap_or((region, ""));
    let directions = ["north", "south", "east", "west", "central"].into_iter().filter(|word| rest.contains(word));
    let initials: String = directions.map(|word| &word[..1]).collect();
    format!("{area}{initials}{}-az{}", rest.rsplit('-').next().unwrap_or(""), zone + 1)
}

fn aws_zones(planned: &Value, region: &str) -> Results {
    let is_excluded = |argument, text: &str| items(planned, argument).contains(&Value::string(text));
    let zones =
        zones_of(region).iter().enumerate().map(|(zone, letter)| (format!("{region}{letter}"), zone_id(region, zone)));
    let (names, ids): (Vec<_>, Vec<_>) =
        zones.filter(|(name, id)| !is_excluded("exclude_names", name) && !is_excluded("exclude_zone_ids", id)).unzip();
    vec![("names", texts(names.into_iter())), ("zone_ids", texts(ids.into_iter()))]
}

fn partition(region: &str) -> Results {
    let (name, suffix) = match region {
        _ if region.starts_with("cn-") => ("aws-cn", "amazonaws.com.cn"),
        _ if region.starts_with("us-gov-") => ("aws-us-gov", "amazonaws.com"),
        _ => ("aws", "amazonaws.com"),
    };
    let reversed = suffix.rsplit('.').collect::<Vec<_>>().join(".");
    let parts = [("id", name), ("partition", name), ("dns_suffix", suffix), ("reverse_dns_prefix", &reversed)];
    parts.into_iter().map(|(name, text)| (name, Value::string(text))).collect()
}

/// Its last digit is its zone, so that looking the subnet up finds that zone again.
fn subnet_id(question: u64, zone: usize) -> String {
    format!("subnet-0{}{zone}", Chance::from_text(question, &zone.to_string()).hex(15))
}

fn subnet(planned: &Value, region: &str) -> Results {
    let zones = zones_of(region);
    let last = |name| text(planned, name).chars().next_back();
    let by_id = last("id").and_then(|digit| digit.to_digit(16)).map(|digit| digit as usize % zones.len());
    let zone =
        by_id.or_else(|| zones.iter().position(|letter| Some(*letter) == last("availability_zone"))).unwrap_or(0);
    let parts = [
        ("id", subnet_id(Chance::of_question("subnet", planned).next(), zone)),
        ("availability_zone", format!("{region}{}", zones[zone])),
        ("availability_zone_id", zone_id(region, zone)),
        ("cidr_block", format!("172.31.{}.0/20", 16 * zone)),
    ];
    parts.into_iter().map(|(name, text)| (name, Value::string(&text))).collect()
}
