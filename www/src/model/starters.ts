// Small projects to begin from. Each is applied, and counts over a list, so that there is a trap to find.

import { example } from "./examples";
import { createScenario, freshlyApplied, type Scenario } from "./scenario";

export const STARTERS = ["blank", "noCloud", "aws", "azure", "google"] as const;
export type StarterName = (typeof STARTERS)[number];

const AWS = `provider "aws" {
  region = "eu-west-1"
}

variable "subnets" {
  type = list(string)
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  count = length(var.subnets)

  vpc_id     = aws_vpc.main.id
  cidr_block = var.subnets[count.index]
}
`;

const AZURE = `provider "azurerm" {
  features {}
}

variable "teams" {
  type = list(string)
}

resource "azurerm_resource_group" "team" {
  count = length(var.teams)

  name     = "rg-\${var.teams[count.index]}"
  location = "westeurope"
}
`;

const GOOGLE = `provider "google" {
  project = "my-project"
  region  = "europe-west1"
}

variable "buckets" {
  type = list(string)
}

resource "google_storage_bucket" "data" {
  count = length(var.buckets)

  name     = "my-project-\${var.buckets[count.index]}"
  location = "EU"
}
`;

const TEXTS = {
  blank: ["", ""],
  aws: [AWS, `subnets = ["10.0.1.0/24", "10.0.2.0/24", "10.0.3.0/24"]\n`],
  azure: [AZURE, `teams = ["web", "data", "billing"]\n`],
  google: [GOOGLE, `buckets = ["uploads", "logs", "backups"]\n`],
} as const;

export function starter(name: StarterName): Scenario {
  if (name === "noCloud") return example("count");
  const [config, values] = TEXTS[name];
  const scenario = createScenario({
    files: new Map(Object.entries({ "main.tf": config, "terraform.tfvars": values })),
  });
  return name === "blank" ? scenario : freshlyApplied(scenario);
}
