//! The providers that need no cloud, and so are followed exactly.

mod archive;
mod local;
mod random;
mod remote_state;
mod terraform_data;
mod time;
mod tls;

use std::rc::Rc;

use super::ResourceType;
use super::declarations::Returns;
use super::generic::Behaviour;
use crate::address::Mode;
use local::{ReadFile, WrittenFile};
use random::Random;
pub use remote_state::RemoteState;

/// The types of Terraform's own provider.
pub const BUILT_IN: [(Mode, &str); 2] = [(Mode::Managed, "terraform_data"), (Mode::Data, "terraform_remote_state")];

pub fn built_in(mode: Mode, kind: &str) -> Option<Rc<dyn ResourceType>> {
    match (mode, kind) {
        (Mode::Managed, "terraform_data") => Some(Rc::new(terraform_data::TerraformData::new())),
        (Mode::Data, "terraform_remote_state") => Some(Rc::new(RemoteState::new(None, Returns::default()))),
        _ => None,
    }
}

pub fn behaviour(mode: Mode, kind: &str) -> Option<&'static dyn Behaviour> {
    Some(match (mode, kind) {
        (_, "archive_file") => &archive::Archive,
        (Mode::Managed, "local_file") => &WrittenFile { failure: "Create local file error" },
        (Mode::Managed, "local_sensitive_file") => &WrittenFile { failure: "Create local sensitive file error" },
        (Mode::Data, "local_file") => &ReadFile { failure: "Read local file data source error" },
        (Mode::Data, "local_sensitive_file") => &ReadFile { failure: "Read local sensitive file data source error" },
        (_, "random_bytes") => &Random::Bytes,
        (_, "random_id") => &Random::Id,
        (_, "random_integer") => &Random::Integer,
        (_, "random_password" | "random_string") => &Random::Text,
        (_, "random_pet") => &Random::Pet,
        (_, "random_shuffle") => &Random::Shuffle,
        (_, "random_uuid" | "random_uuid4" | "random_uuid7") => &Random::Uuid,
        (_, "time_offset") => &time::Time::Offset,
        (_, "time_rotating") => &time::Time::Rotating,
        (_, "time_sleep") => &time::Time::Sleep,
        (_, "time_static") => &time::Time::Static,
        (_, "tls_cert_request") => &tls::Tls::Request,
        (_, "tls_locally_signed_cert" | "tls_self_signed_cert") => &tls::Tls::Certificate,
        (_, "tls_private_key") => &tls::Tls::PrivateKey,
        (_, "tls_public_key") => &tls::Tls::PublicKey,
        _ => return None,
    })
}
