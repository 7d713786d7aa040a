//! What cloud providers do that the catalogue's data can't say.

mod aws_checks;
mod certificate;
mod lookups;
mod policy_document;

use super::generic::Behaviour;
use crate::address::Mode;
use aws_checks::Aws;
use lookups::Lookup;

pub fn behaviour(mode: Mode, kind: &str) -> Option<&'static dyn Behaviour> {
    Some(match (mode, kind) {
        (Mode::Managed, "aws_acm_certificate") => &certificate::Certificate,
        (Mode::Managed, "aws_autoscaling_group") => &Lookup::GroupZones,
        (Mode::Managed, "aws_dynamodb_table") => &Aws::Table,
        (Mode::Managed, "aws_ebs_volume") => &Aws::Volume,
        (Mode::Managed, "aws_ecr_repository") => &Aws::Repository,
        (Mode::Managed, "aws_sqs_queue") => &Aws::Queue,
        (Mode::Data, "aws_availability_zones") => &Lookup::AwsZones,
        (Mode::Data, "aws_iam_policy_document") => &policy_document::PolicyDocument,
        (Mode::Data, "aws_partition") => &Lookup::Partition,
        (Mode::Data, "aws_subnet") => &Lookup::Subnet,
        (Mode::Data, "aws_subnets") => &Lookup::Subnets,
        (Mode::Data, "google_compute_zones") => &Lookup::GoogleZones,
        _ => return None,
    })
}
