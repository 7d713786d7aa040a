//! The tls provider. Keys and certificates have the real shapes, but their bytes are random and work nowhere.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha256};

use crate::functions::{Instant, hex};
use crate::providers::arguments::{text, whole};
use crate::providers::chance::Chance;
use crate::providers::generic::{Behaviour, Results};
use crate::providers::{Context, Problem};
use crate::value::Value;

/// Each curve, with the bytes of one coordinate.
const CURVES: [(&str, usize); 4] = [("P224", 28), ("P256", 32), ("P384", 48), ("P521", 66)];

pub enum Tls {
    Certificate,
    PrivateKey,
    PublicKey,
    Request,
}

/// All that a made-up key consists of. Its private PEM starts with these fields, so that it can be read back.
struct Key {
    algorithm: &'static str,
    /// Of the modulus, or of a coordinate.
    bytes: usize,
    seed: u64,
}

impl Behaviour for Tls {
    fn create(&self, planned: &Value, context: &Context) -> Result<Results, Problem> {
        let chance = &mut Chance::new(context);
        let given = |names: &[&str]| {
            Key::read(names.iter().map(|name| text(planned, name)).find(|pem| !pem.is_empty()).unwrap_or(""))
        };
        let results = match self {
            Tls::PrivateKey => {
                let key = Key::new(planned, chance.next());
                [key.private_parts(), key.public_parts()].concat()
            }
            Tls::PublicKey => {
                let key = given(&["private_key_pem", "private_key_openssh"]);
                [vec![("algorithm", key.algorithm.into())], key.public_parts()].concat()
            }
            Tls::Request => vec![
                ("key_algorithm", given(&["private_key_pem"]).algorithm.into()),
                ("cert_request_pem", pem("CERTIFICATE REQUEST", &random(chance, 620))),
                ("id", chance.hex(40)),
            ],
            Tls::Certificate => {
                let algorithm = given(&["private_key_pem", "ca_private_key_pem"]).algorithm;
                let start = Instant::utc(context.now);
                let end = start.after(0, whole(planned, "validity_period_hours").unwrap_or(0).saturating_mul(3600));
                vec![
                    ("key_algorithm", algorithm.into()),
                    ("ca_key_algorithm", algorithm.into()),
                    ("cert_pem", pem("CERTIFICATE", &random(chance, 760))),
                    ("validity_start_time", start.to_string()),
                    ("validity_end_time", end.to_string()),
                    ("id", chance.text(b"123456789", 38)),
                ]
            }
        };
        Ok(results.into_iter().map(|(name, text)| (name, Value::string(&text))).collect())
    }
}

impl Key {
    const ALGORITHMS: [&str; 3] = ["RSA", "ECDSA", "ED25519"];

    fn new(planned: &Value, seed: u64) -> Key {
        let curve =
            CURVES.iter().find(|(name, _)| *name == text(planned, "ecdsa_curve")).map_or(28, |(_, bytes)| *bytes);
        match text(planned, "algorithm") {
            "ECDSA" => Key { algorithm: "ECDSA", bytes: curve, seed },
            "ED25519" => Key { algorithm: "ED25519", bytes: 32, seed },
            _ => Key {
                algorithm: "RSA",
                bytes: whole(planned, "rsa_bits").unwrap_or(2048).clamp(8, 16_384) as usize / 8,
                seed,
            },
        }
    }

    /// A key that was not made here counts as an RSA key that follows from its text.
    fn read(pem: &str) -> Key {
        let bytes = STANDARD.decode(pem.lines().nth(1).unwrap_or("")).unwrap_or_default();
        let own = || {
            let ([kind, high, low], seed) = (*bytes.first_chunk()?, *bytes.get(3..)?.first_chunk()?);
            let size = usize::from(u16::from_be_bytes([high, low])).min(2048);
            Some(Key {
                algorithm: Key::ALGORITHMS.get(usize::from(kind))?,
                bytes: size,
                seed: u64::from_be_bytes(seed),
            })
        };
        own().unwrap_or(Key { algorithm: "RSA", bytes: 256, seed: Chance::from_text(0, pem).next() })
    }

    fn private_parts(&self) -> Vec<(&'static str, String)> {
        let kind = Key::ALGORITHMS.iter().position(|name| *name == self.algorithm).unwrap_or(0);
        let filler = random(
            &mut Chance::from_text(self.seed, "private"),
            if kind == 0 { self.bytes * 9 / 2 } else { self.bytes * 3 },
        );
        let bytes = [&[kind as u8][..], &(self.bytes as u16).to_be_bytes(), &self.seed.to_be_bytes(), &filler].concat();
        let openssh = if self.ssh_key().is_some() { pem("OPENSSH PRIVATE KEY", &bytes) } else { String::new() };
        vec![
            ("private_key_pem", pem(["RSA PRIVATE KEY", "EC PRIVATE KEY", "PRIVATE KEY"][kind], &bytes)),
            ("private_key_pem_pkcs8", pem("PRIVATE KEY", &bytes)),
            ("private_key_openssh", openssh),
        ]
    }

    fn public_parts(&self) -> Vec<(&'static str, String)> {
        let public = random(&mut Chance::from_text(self.seed, "public"), self.bytes + 38);
        let [openssh, md5, sha256] = self.ssh_key().map_or(Default::default(), |(name, wire)| {
            let md5: Vec<String> = Md5::digest(&wire).iter().map(|byte| hex(&[*byte])).collect();
            let sha256 = STANDARD_NO_PAD.encode(Sha256::digest(&wire));
            [format!("{name} {}\n", STANDARD.encode(&wire)), md5.join(":"), format!("SHA256:{sha256}")]
        });
        vec![
            ("id", hex(&Sha1::digest(&public))),
            ("public_key_pem", pem("PUBLIC KEY", &public)),
            ("public_key_openssh", openssh),
            ("public_key_fingerprint_md5", md5),
            ("public_key_fingerprint_sha256", sha256),
        ]
    }

    /// The name and the bytes of the public key in SSH's format, which has no place for the smallest curve.
    fn ssh_key(&self) -> Option<(String, Vec<u8>)> {
        let number =
            |first: u8, length| [vec![first], random(&mut Chance::from_text(self.seed, "ssh"), length)].concat();
        let curve =
            CURVES[1..].iter().find(|(_, bytes)| *bytes == self.bytes).map(|(name, _)| format!("nistp{}", &name[1..]));
        let (name, fields) = match self.algorithm {
            "RSA" => ("ssh-rsa".to_string(), vec![vec![1, 0, 1], number(0, self.bytes)]),
            "ED25519" => ("ssh-ed25519".to_string(), vec![number(7, 31)]),
            _ => (format!("ecdsa-sha2-{}", curve.as_ref()?), vec![curve?.into_bytes(), number(4, 2 * self.bytes)]),
        };
        let fields = [name.clone().into_bytes()].into_iter().chain(fields);
        Some((name, fields.flat_map(|field| [(field.len() as u32).to_be_bytes().to_vec(), field].concat()).collect()))
    }
}

fn random(chance: &mut Chance, length: usize) -> Vec<u8> {
    (0..length).map(|_| chance.next() as u8).collect()
}

fn pem(label: &str, bytes: &[u8]) -> String {
    let lines: String = bytes.chunks(48).map(|line| STANDARD.encode(line) + "\n").collect();
    format!("-----BEGIN {label}-----\n{lines}-----END {label}-----\n")
}
