//! `aws_acm_certificate`, whose validation records are planned one for each domain, so that `for_each` can use them.

use crate::providers::arguments::{items, text};
use crate::providers::chance::Chance;
use crate::providers::generic::{Behaviour, Results};
use crate::providers::{Context, Problem};
use crate::value::{Type, Value};

const OPTIONS: &str = "domain_validation_options";
const NAMES: &str = "subject_alternative_names";

pub struct Certificate;

impl Behaviour for Certificate {
    /// The provider counts the main domain among the other names.
    fn prepare(&self, config: &Value) -> Result<Value, Problem> {
        let names = domains(config).map(|domains| (NAMES, Value::set(Type::String, domains)));
        Ok(crate::providers::generic::with(config, names.into_iter().collect()))
    }

    fn foresee(&self, prior: Option<&Value>, planned: &Value, _: &Context) -> Result<Results, Problem> {
        let unknown = |_: &str| [(); 3].map(|()| Value::unknown(Type::String));
        Ok(if prior.is_none() && text(planned, "validation_method") == "DNS" {
            options(planned, &unknown)
        } else {
            Vec::new()
        })
    }

    /// A wildcard is proved by the same record as its parent.
    fn create(&self, planned: &Value, _: &Context) -> Result<Results, Problem> {
        Ok(options(planned, &|domain| {
            let domain = domain.trim_start_matches("*.");
            let mut chance = Chance::from_text(0, domain);
            let (name, value) = (chance.hex(32), chance.hex(32));
            [format!("_{name}.{domain}."), "CNAME".into(), format!("_{value}.acm-validations.aws.")]
                .map(|text| Value::string(&text))
        }))
    }
}

/// None while any is unknown.
fn domains(object: &Value) -> Option<Vec<Value>> {
    let main = object.get("domain_name").filter(|main| main.as_str().is_some())?;
    object.get(NAMES).filter(|names| names.is_wholly_known())?;
    Some(items(object, NAMES).iter().chain([main]).cloned().collect())
}

/// `record` gives a domain's record: its name, its type and its value.
fn options(planned: &Value, record: &dyn Fn(&str) -> [Value; 3]) -> Results {
    let Some(mut domains) = domains(planned) else { return Vec::new() };
    domains.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
    domains.dedup();
    let option = |domain: Value| {
        let [name, kind, value] = record(domain.as_str().map_or("", |domain| domain));
        let fields = [
            ("domain_name", domain),
            ("resource_record_name", name),
            ("resource_record_type", kind),
            ("resource_record_value", value),
        ];
        Value::object(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    };
    let options: Vec<Value> = domains.into_iter().map(option).collect();
    vec![(OPTIONS, Value::set(options[0].ty(), options))]
}
