import assert from "node:assert/strict";
import { test } from "node:test";
import { english, sessionAfter } from "./lib/session.js";

const FILES = {
  "main.tf": `variable "tea" {
  default     = "green"
  description = "What to brew."
}
resource "terraform_data" "cup" {
  for_each = toset(["a b", "c"])
  input    = var.tea
}
output "order" {
  value = { tea = var.tea, cups = [1, 2], note = "a,\\"b\\":{" }
}
`,
  "notes/list.txt": "one\ntwo\nthree\nfour (4)\nfive\nTwo\n",
  "check/answer.tf": "# hidden\n",
};

/** Enters lines as the page does, and gives what the last one printed. */
function shell(files = FILES, readOnly = []) {
  const restrictions = { hidden: ["check"], readOnly };
  const session = sessionAfter(files);
  const edited = new Map(Object.entries(files));
  let env = [];
  const run = (...lines) =>
    lines
      .map((line) => {
        const reply = session.enter(line, restrictions);
        if (reply.changesBaseline) session.setBaseline(reply.baseline);
        env = reply.env ?? env;
        reply.written.forEach((content, path) => edited.set(path, content));
        reply.removed.forEach((path) => edited.delete(path));
        session.setProject({ files: edited, options: { env, args: [] } });
        const all = (part) => reply.printed.flatMap(part).join("\n");
        return {
          out: all(({ lines }) => lines.map(({ text }) => text)),
          err: all(({ problems, complaints }) => [
            ...problems.map(({ summary }) => summary),
            ...complaints.map(english),
          ]),
          exit: reply.exitCode,
          prompt: reply.prompt,
        };
      })
      .at(-1);
  return Object.assign(run, { edited, session, complete: (typed) => session.completeCommand(typed, restrictions) });
}

test("quotes, escapes, variables and comments are read as a shell reads them", () => {
  const run = shell();
  run("export A='x  \"y' B=$A", "C=it\\'s");
  for (const [line, out] of [
    [`echo 'a  b' "c  d" e\\ f`, "a  b c  d e f"],
    [`echo "<$A>" '$A' \\$A \${A}z $C $NOTHING.`, `<x  "y> $A $A x  "yz it's .`],
    ["echo 'a|b;c' \"&&\" a#b # rest | grep", "a|b;c && a#b"],
    ["$ echo 5$ é", "5$ é"],
    ["nothing; echo $?", "127"],
    ["ls none && echo a || echo b; echo c", "b\nc"],
  ]) {
    assert.equal(run(line).out, out, line);
  }
  assert.equal(run("echo 'a").prompt, "… ");
  assert.equal(run("b' \\", "c |", "cat").out, "a\nb c");
});

test("only exported variables and leading assignments reach terraform", () => {
  const run = shell();
  const tea = (prefix = "") => run(`echo var.tea | ${prefix} terraform console`).out;
  run("TF_VAR_tea=black");
  assert.equal(tea(), '"green"');
  run("export TF_VAR_tea");
  assert.equal(tea(), '"black"');
  assert.equal(tea("TF_VAR_tea='earl grey'"), '"earl grey"');
  assert.equal(run("env").out, "TF_VAR_tea=black");
  run("unset TF_VAR_tea");
  assert.equal(tea(), '"green"');
  assert.match(run("export TF_VAR_tea = x").err, /no spaces around/);
});

test("what is not there is refused by name", () => {
  const run = shell();
  for (const [line, err] of [
    ['echo "$(ls)"', /`\$\(` is not available here/],
    ["cat *.tf", /`\*` is not available here/],
    ["grep -r x .", /`grep -r` is not available here/],
    ["terrafrom plan", /Did you mean `terraform`/],
    ["terraform aply", /Did you mean `apply`/],
    ["terraform login", /Not simulated/],
    ["terraform output -json | jq '.['", /not a filter/],
    ["| ls", /missing before `\|`/],
    ["terraform output | jq .order", /not JSON/],
    ["terraform output -json | jq .order.value.cups.a", /filter failed/],
    ["cat check/answer.tf", /no file/],
  ]) {
    const { err: said, exit } = run(line);
    assert.match(said, err, line);
    assert.notEqual(exit, 0, line);
  }
});

test("ls, cat and grep see files, saved plans and the state", () => {
  const run = shell();
  assert.equal(run("terraform plan -out=tfplan", "ls -la").out, "main.tf\nnotes/\nterraform.tfstate\ntfplan");
  assert.equal(run("ls ./notes/").out, "list.txt");
  assert.match(run("cat tfplan").err, /terraform show tfplan/);
  assert.equal(run("grep index_key terraform.tfstate | grep -c .").out, "2");
  assert.equal(run("grep -in -A1 two notes/list.txt").out, "2:two\n3-three\n--\n6:Two");
  assert.equal(run("grep '(4)\\|^one' notes/list.txt").out, "one\nfour (4)");
  assert.equal(run("cat notes/list.txt | grep -vE 'o|r'").out, "five");
  assert.equal(run("grep five notes/list.txt main.tf").out, "notes/list.txt:five");
  assert.equal(run("grep six notes/list.txt").exit, 1);
});

test("jq follows a plain path and keeps the order of keys", () => {
  const run = shell();
  for (const [filter, out] of [
    ["'.order.value.tea'", '"green"'],
    ["-r .order.value.note", 'a,"b":{'],
    ["'.order.value.cups'", "[\n  1,\n  2\n]"],
    [`-c '.["order"]."value".cups[]'`, "1\n2"],
    ["'.order.value.cups[-1]'", "2"],
    ["'.none.deeper[3]'", "null"],
  ]) {
    assert.equal(run(`terraform output -json | jq ${filter}`).out, out, filter);
  }
  assert.match(run("jq . terraform.tfstate").out, /^\{\n {2}"version": 4,\n {2}"terraform_version"/);
});

test("a question holds the rest of its line until it is answered", () => {
  const run = shell({ "main.tf": 'variable "a" {\n  description = "The first."\n}\noutput "a" { value = var.a }\n' });
  assert.equal(run("terraform apply && terraform output -raw a").out, "var.a\n  The first.\n");
  assert.match(run("typed").out, /\+ a = "typed"/);
  assert.match(run("yes").out, /Apply complete![^]*\ntyped$/);
  assert.equal(run("terraform plan -input=false").err, "No value for required variable");
  assert.match(run("echo yes | terraform destroy -var a=1").out, /Destroy complete!/);
});

test("the console waits for brackets and heredocs to close", () => {
  const run = shell();
  run("terraform console");
  assert.equal(run("upper(", '"(a")').out, '"(A"');
  assert.equal(run("<<-E", "  a", "", "  E").out, "<<EOT\na\n\n\nEOT");
  assert.notEqual(run("[1,", "").err, "");
  assert.equal(run('> terraform_data.cup["c"].output').out, '"green"');
  assert.equal(run.complete("upper(var.t").text, "upper(var.tea");
  assert.deepEqual(run("exit"), { out: "", err: "", exit: 0, prompt: "$ " });
});

test("a file that a resource wrote can be read, and its removal is drift", () => {
  const run = shell({ "main.tf": 'resource "local_file" "a" {\n  filename = "out/a.txt"\n  content  = "hello"\n}\n' });
  assert.equal(run("cat out/a.txt").out, "hello");
  assert.match(run("rm out/a.txt", "terraform plan").out, /Plan: 1 to add/);
  assert.equal(run("terraform apply -auto-approve", "cat out/a.txt").out, "hello");
});

test("completion knows commands, flags, variables, outputs, paths and addresses", () => {
  const { complete } = shell();
  for (const [typed, text] of [
    ["ls; ter", "ls; terraform "],
    ["A=1 terraform pl", "A=1 terraform plan "],
    ["terraform plan -var-f", "terraform plan -var-file="],
    ["terraform plan -var t", "terraform plan -var tea="],
    ["export T", "export TF_VAR_tea="],
    ["terraform output -raw o", "terraform output -raw order "],
    ["cat n", "cat notes/"],
    ["cat c", "cat c"],
    ['terraform apply -replace=terraform_data.cup["a', `terraform apply -replace='terraform_data.cup["a b"]' `],
  ]) {
    assert.equal(complete(typed).text, text, typed);
  }
  assert.deepEqual(complete("terraform state p").candidates, ["pull", "push"]);
});

test("no start of a command line stops the engine", () => {
  const line = `A="é\\"$B" terraform state list 'terraform_data.cup["c"]' 2>&1 | grep -A 1 "\${A}" && jq -r '.a["é"][0]' x # 日本`;
  const run = shell();
  for (let length = 0; length <= line.length; length++) {
    run.complete(line.slice(0, length));
    assert.equal(run(line.slice(0, length), undefined).prompt, "$ ");
  }
});

test("redirection, heredocs and the file commands reach the editors only with Terraform's kinds of file", () => {
  const run = shell();
  run("mkdir app", "cd app", "cat > main.tf <<'EOF'", 'output "a" { value = "${1 + 1}" }', "EOF");
  assert.equal(run.edited.get("app/main.tf"), 'output "a" { value = "${1 + 1}" }\n');
  assert.equal(run("terraform apply -auto-approve > log.txt", "terraform output -raw a").out, "2");
  assert.match(run("echo more >> log.txt", "cat log.txt").out, /Apply complete[^]*more$/);
  assert.equal(run.edited.has("app/log.txt"), false);
  assert.equal(run("cd ..", "terraform state list | grep -c cup").out, "2");
  run("cp app/main.tf a.tf", "mv a.tf b.tf", "rm -r app");
  assert.deepEqual([...run.edited.keys()], [...Object.keys(FILES), "b.tf"]);
});

test("hidden files can't be written, copied or removed", () => {
  const run = shell();
  for (const line of [
    "echo x > check/answer.tf",
    "cp check/answer.tf seen.tf",
    "mv check seen",
    "rm check/answer.tf",
  ]) {
    assert.notEqual(run(line).exit, 0, line);
  }
  assert.deepEqual(Object.fromEntries(run.edited), FILES);
});

test("jq runs real filters, with options on either side", () => {
  const run = shell();
  assert.equal(run("terraform output -json | jq .order.value.cups -c").out, "[1,2]");
  assert.equal(run("jq -r '[.resources[].instances[].index_key] | join(\"+\")' terraform.tfstate").out, "a b+c");
});

test("fmt rewrites the editors' files", () => {
  const run = shell({ "main.tf": "locals {\na=1\n  bcd =2\n}\n" });
  assert.equal(run("terraform fmt").out, "main.tf");
  assert.equal(run.edited.get("main.tf"), "locals {\n  a   = 1\n  bcd = 2\n}\n");
});

test("each workspace keeps its state through the page's baseline", () => {
  const run = shell();
  assert.equal(run("terraform workspace new dev", "terraform state list").out, "");
  assert.match(run("terraform apply -auto-approve -target='terraform_data.cup[\"c\"]'").out, /1 added/);
  assert.equal(run("terraform workspace select default", "terraform state list | grep -c .").out, "2");
  assert.equal(run("TF_WORKSPACE=dev terraform state list").out, 'terraform_data.cup["c"]');
  assert.deepEqual(run.session.workspaces().names, ["default", "dev"]);
});

test("a change in the cloud is found by a plan, ignored on request, and recorded by -refresh-only", () => {
  const vpc = (more = "") => `resource "aws_vpc" "a" {\n  cidr_block = "10.0.0.0/16"\n${more}\n}\n`;
  const run = shell({ "main.tf": vpc() });
  assert.match(run("cloud set aws_vpc.a tags.Owner=ops", "terraform plan").out, /- "Owner" = "ops" -> null/);
  assert.equal(run("grep -c ops terraform.tfstate").out, "0");
  assert.match(run("terraform plan -refresh=false").out, /No changes/);
  assert.match(run("terraform plan -refresh-only").out, /aws_vpc.a has changed[^]*\+ "Owner" = "ops"/);
  assert.equal(run("terraform apply -refresh-only -auto-approve", "grep -c ops terraform.tfstate").out, "2");
  run.edited.set("main.tf", vpc("lifecycle { ignore_changes = [tags] }"));
  assert.match(run("", "terraform plan").out, /No changes/);
  assert.match(run("cloud rm aws_vpc.a", "terraform plan").out, /1 to add, 0 to change, 0 to destroy/);
  assert.match(run("cloud set aws_vpc.b tags.Owner=ops").err, /holds nothing/);
});

test("a command that would change a read-only file fails, and says which", () => {
  const files = { "main.tf": 'output   "a" { value = 1 }\n', "notes.txt": "one\n" };
  const run = shell(files, ["."]);
  for (const line of ["echo x > main.tf", "rm main.tf", "mv main.tf main.old", "cp notes.txt main.tf"]) {
    const { exit, err } = run(line);
    assert.deepEqual([exit, err], [1, "`main.tf` can't be changed here."], line);
  }
  assert.equal(run("echo x > more.tf").exit, 1);
  assert.equal(run("terraform fmt").err, "Failed to write main.tf");
  assert.deepEqual(Object.fromEntries(run.edited), files);
  assert.equal(run("echo 2 > out.json", "cat out.json").out, "2");
});
