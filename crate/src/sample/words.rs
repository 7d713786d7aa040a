//! What a name suggests about its value.

const TREES: [&str; 12] =
    ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak", "pine", "rowan", "yew"];

/// Endings of names, then values, of which a list takes one after another. The first row that fits wins.
/// `{n}` counts from 1, `{word}` differs for each item, and `{zone}` goes through the letters.
const TEXTS: &[(&str, &str)] = &[
    ("ipv6_cidr_block ipv6_cidr", "2001:db8:{n}::/64"),
    ("network_prefix vpc_cidr vpc_cidr_block address_space base_cidr network_cidr", "10.{n}.0.0/16"),
    ("cidr cidr_block cidr_range cidr_ipv4 address_prefix ip_range source_range", "10.0.{n}.0/24"),
    ("ip ip_address", "10.0.1.{n}"),
    ("availability_zone az", "us-east-1{zone}"),
    ("zone_id", "Z000000000000{n}"),
    ("zone", "us-central1-{zone}"),
    ("region", "us-east-1|eu-west-1|ap-northeast-1"),
    ("location", "westeurope|eastus|japaneast"),
    ("env environment stage workspace", "dev|staging|prod"),
    ("instance_type instance_size", "t3.micro|t3.small|t3.medium"),
    ("instance_class", "db.t3.micro"),
    ("machine_type", "e2-micro|e2-small|e2-medium"),
    ("vm_size", "Standard_B1s|Standard_B2s|Standard_B4ms"),
    ("ami ami_id image_id", "ami-0000000000000000{n}"),
    ("vpc_id", "vpc-0000000000000000{n}"),
    ("subnet_id vpc_zone_identifier", "subnet-0000000000000000{n}"),
    ("security_group_id sg_id", "sg-0000000000000000{n}"),
    ("account_id", "11112222333{n}"),
    ("subscription_id tenant_id client_id object_id principal_id", "00000000-0000-4000-8000-00000000000{n}"),
    ("project project_id", "{word}-project"),
    ("policy_arn", "arn:aws:iam::111122223333:policy/{word}"),
    ("arn role", "arn:aws:iam::111122223333:role/{word}"),
    ("policy", r#"{"Version":"2012-10-17","Statement":[]}"#),
    ("json", "{}"),
    ("certificate_authority_data ca_certificate base64", "bWFkZS11cA=="),
    ("container_definition", "[]"),
    ("backend", "s3"),
    ("protocol", "tcp"),
    ("engine", "postgres"),
    ("runtime", "python3.12"),
    ("handler", "index.handler"),
    ("account_tier sku sku_name tier", "Standard"),
    ("replication_type", "LRS"),
    ("allocation_method address_allocation", "Dynamic"),
    ("caching", "ReadWrite"),
    ("storage_account_type", "Standard_LRS"),
    ("algorithm", "RSA"),
    ("image", "nginx:latest|redis:latest|httpd:latest"),
    ("version", "1.{n}.0"),
    ("email", "{word}@example.com"),
    ("url uri endpoint", "https://{word}.example.com"),
    ("domain domain_name host hostname dns_name fqdn", "{word}.example.com"),
    ("password secret token", "Made-up-{word}-{n}!"),
    ("public_key ssh_key", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA {word}"),
    ("user username user_name", "ann|bob|carol"),
    ("path file filename file_name", "{word}.txt"),
    ("timestamp date rfc3339", "2026-01-0{n}T00:00:00Z"),
    ("duration", "{n}h"),
    ("bucket bucket_name", "{word}-bucket"),
];

const NUMBERS: &[(&str, &[i64])] = &[
    ("port", &[80, 443, 8080]),
    ("priority", &[100, 110, 120]),
    ("max_size max maximum", &[5]),
    ("min_size min minimum", &[1]),
    ("size size_gb storage gb", &[20, 40, 80]),
    ("length", &[16]),
    ("days retention", &[7, 14, 30]),
    ("ttl timeout", &[60]),
    ("newbits bits", &[8]),
    ("index", &[0, 1, 2]),
];

fn fits(endings: &str, name: &str) -> bool {
    let name = format!("_{}", name.to_ascii_lowercase().replace('-', "_"));
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
    let forms = [Some(&*name), Some(stem), stem.strip_suffix('s'), stem.strip_suffix("es"), stem.strip_suffix("_list")];
    let ends = |form: &str, ending| form.strip_suffix(ending).is_some_and(|rest| rest.ends_with('_'));
    endings.split(' ').any(|ending| forms.iter().flatten().any(|form| ends(form, ending)))
}

/// A name for the item at `position`, or for a value that is in no list.
pub(super) fn word(position: Option<usize>) -> String {
    match position {
        None => "example".into(),
        Some(at) if at < TREES.len() => TREES[at].into(),
        Some(at) => format!("{}{}", TREES[at % TREES.len()], at / TREES.len() + 1),
    }
}

pub(super) fn text(name: &str, position: Option<usize>) -> Option<String> {
    let (_, values) = TEXTS.iter().find(|(endings, _)| fits(endings, name))?;
    let at = position.unwrap_or(0);
    let value = values.split('|').cycle().nth(at)?;
    let zone = char::from(b'a' + (at % 6) as u8).to_string();
    Some(value.replace("{n}", &(at + 1).to_string()).replace("{word}", &word(position)).replace("{zone}", &zone))
}

pub(super) fn number(name: &str, position: Option<usize>) -> Option<i64> {
    let (_, values) = NUMBERS.iter().find(|(endings, _)| fits(endings, name))?;
    let at = position.unwrap_or(0);
    Some(values[at % values.len()] + (at / values.len()) as i64)
}

pub(super) fn is_number(name: &str) -> bool {
    fits("port count priority days ttl capacity replica min_size max_size", name) || name.starts_with("num_")
}

pub(super) fn is_switch(name: &str) -> bool {
    fits("enabled", name) || ["enable_", "is_", "create_", "use_", "has_"].iter().any(|start| name.starts_with(start))
}

pub(super) fn is_map(name: &str) -> bool {
    ["tags", "labels", "annotations", "_map"].iter().any(|ending| name.ends_with(ending))
}

pub(super) fn is_plural(name: &str) -> bool {
    let is_false_plural =
        ["ss", "us", "dns", "os", "tls", "aws", "alias", "https", "yes"].iter().any(|end| name.ends_with(end));
    (name.ends_with('s') && !is_false_plural) || name.ends_with("_list")
}
