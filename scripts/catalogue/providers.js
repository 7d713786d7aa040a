// The providers in the catalogue, and the settings that let each answer without a cloud.

/** Values that appear nowhere else, so that an answer which repeats one can be traced to the provider block. */
export const SETTINGS = {
  project: "asked-project",
  zone: "europe-west9-b",
  region: "europe-west9",
};
export const AWS_REGION = "eu-west-3";
export const SUBSCRIPTION = "00000000-0000-4000-8000-00000000000a";
export const TENANT = "00000000-0000-4000-8000-00000000000b";

const azureLogin = (stub) => ({ use_msi: true, use_cli: false, msi_endpoint: `${stub}/token`, tenant_id: TENANT });

/** `settings` is given the address of the stub that stands in for every cloud. */
export const PROVIDERS = {
  archive: {},
  aws: {
    settings: () => ({
      region: AWS_REGION,
      access_key: "none",
      secret_key: "none",
      max_retries: 1,
      skip_metadata_api_check: "true",
      skip_credentials_validation: true,
      skip_requesting_account_id: true,
    }),
  },
  azuread: { settings: azureLogin },
  azurerm: {
    settings: (stub) => ({
      ...azureLogin(stub),
      subscription_id: SUBSCRIPTION,
      resource_provider_registrations: "none",
      features: [{}],
    }),
  },
  cloudinit: {},
  docker: { namespace: "kreuzwerker", settings: () => ({ disable_docker_daemon_check: true }) },
  external: {},
  google: { settings: () => ({ ...SETTINGS, access_token: "none" }) },
  helm: {},
  http: {},
  kubernetes: { settings: (stub) => ({ host: stub }) },
  time: {},
  tls: {},
};

/** These are compiled into the engine, so that the examples and lessons need no download. */
export const BUILT_IN = new Set(
  `aws_autoscaling_group aws_db_instance aws_dynamodb_table aws_ebs_volume aws_ecr_repository aws_eip aws_iam_policy
  aws_iam_role aws_iam_role_policy_attachment aws_iam_user aws_instance aws_internet_gateway aws_launch_template aws_lb
  aws_rds_cluster_parameter_group aws_route53_record aws_route_table aws_route_table_association aws_s3_bucket
  aws_s3_bucket_versioning aws_security_group aws_security_group_rule aws_sqs_queue aws_subnet aws_vpc
  aws_vpc_security_group_egress_rule aws_vpc_security_group_ingress_rule data.aws_iam_policy_document`.split(/\s+/),
);
