// Times opening and replanning a large applied project, with the calls that the page makes.

import { Session } from "../../www/package/node.js";
import { median } from "./workloads.js";

const OPTIONS = { env: [], args: [] };

/** Ten resources of five types, which refer to each other. */
function file(at) {
  const pair = (name) => `
resource "aws_s3_bucket" "${name}" {
  bucket = "\${var.prefix}-${name.replace("_", "-")}"
  tags   = { Name = "${name}" }
}

resource "aws_sqs_queue" "${name}" {
  name = "\${var.prefix}-${name}"
}

resource "aws_security_group" "${name}" {
  name   = "${name}"
  vpc_id = var.vpc_id

  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_instance" "${name}" {
  ami                    = "ami-0123456789abcdef0"
  instance_type          = "t3.micro"
  vpc_security_group_ids = [aws_security_group.${name}.id]
  tags                   = { Name = "${name}" }
}

resource "aws_ssm_parameter" "${name}" {
  name  = "/\${var.prefix}/${name}"
  type  = "String"
  value = aws_instance.${name}.id
}
`;
  return pair(`a_${at}`) + pair(`b_${at}`);
}

function projectOf(count) {
  const files = new Map(Array.from({ length: count }, (_, at) => [`part${at}.tf`, file(at)]));
  files.set(
    "variables.tf",
    `variable "prefix" {\n  default = "app"\n}\n\nvariable "vpc_id" {\n  default = "vpc-0123456789abcdef0"\n}\n`,
  );
  return { files, options: OPTIONS };
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function firstScreen(session, headline) {
  const summary = session.summary();
  if (summary.headline !== headline)
    throw new Error(`unexpected plan: ${summary.headline ?? summary.diagnostics[0]?.summary}`);
  session.planLines(0, 48);
  session.addresses(0, 48, false, "");
  session.lists([]);
}

function measure(count) {
  const project = projectOf(count);
  const maker = new Session();
  maker.setBaseline(project);
  maker.setProject(project);
  const state = maker.stateText();
  maker.free();

  const session = new Session();
  // No earlier run has seen this text, so none of it is already parsed.
  const files = new Map([...project.files].map(([path, text]) => [path, `${text}\n`]));
  const open = timed(() => {
    session.setBaseline({ files, options: OPTIONS, snapshot: { state, written: new Map() } });
    session.setProject({ files, options: OPTIONS });
    firstScreen(session, "No changes.");
  });
  const replans = Array.from({ length: 7 }, (_, at) =>
    timed(() => {
      session.changeProject(
        { files: new Map([["part0.tf", file(0).replace("t3.micro", `t3.${at + 2}xlarge`)]]), options: OPTIONS },
        [],
      );
      firstScreen(session, "Plan: 0 to add, 1 to change, 0 to destroy.");
    }),
  );
  session.free();
  return {
    files: count,
    resources: 10 * count,
    "state, MB": Number((state.length / 2 ** 20).toFixed(1)),
    "open, ms": Math.round(open),
    "replan, ms": Math.round(median(replans)),
  };
}

export function measureRepository() {
  measure(50);
  return [measure(50), measure(500)];
}
