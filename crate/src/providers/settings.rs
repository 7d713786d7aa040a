//! What a `provider` block may hold.

use super::COMPLETE;
use super::inferred::schema_as_written;
use crate::base::Diagnostic;
use crate::schema::{AttributeSchema, BlockSchema};
use crate::syntax::Body;
use crate::value::Type;

const AWS_ARGUMENTS: &str = "access_key allowed_account_ids custom_ca_bundle ec2_metadata_service_endpoint \
    ec2_metadata_service_endpoint_mode forbidden_account_ids http_proxy https_proxy insecure max_retries no_proxy \
    profile region retry_mode s3_us_east_1_regional_endpoint s3_use_path_style secret_key shared_config_files \
    shared_credentials_files skip_credentials_validation skip_metadata_api_check skip_region_validation \
    skip_requesting_account_id sts_region tag_policy_compliance token token_bucket_rate_limiter_capacity \
    use_dualstack_endpoint use_fips_endpoint user_agent";

/// What is not known of a provider's settings is taken as it is written.
pub fn settings_schema(provider: &str, body: &Body) -> Result<BlockSchema, Diagnostic> {
    if COMPLETE.contains(&provider) {
        return Ok(BlockSchema::default());
    }
    let mut schema = schema_as_written(body)?;
    // JSON writes blocks like arguments.
    if provider == "aws" && !body.is_json {
        let argument = |name: &str| AttributeSchema::optional(name.into(), Type::Dynamic);
        schema.attributes = AWS_ARGUMENTS.split(' ').map(argument).collect();
    }
    Ok(schema)
}
