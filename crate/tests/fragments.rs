//! What readers get from the code blocks of a page, in the styles that authors write them.

use planground::base::Files;
use planground::course::{CodeBlock, Language};
use planground::view::{BlockRequest, OpenedBlock, Project, Session, open_block};

/// Blocks are set apart by `---`, and one that starts with `$` or `>` is commands. Gives the last.
fn open(page: &str) -> OpenedBlock {
    let catalogue = concat!(env!("CARGO_MANIFEST_DIR"), "/../www/public/catalogue/");
    planground::providers::set_supplier(Box::new(move |file| std::fs::read_to_string([catalogue, file].concat()).ok()));
    let block = |text: &str| {
        let language = if text.starts_with(['$', '>']) { Language::Shell } else { Language::Hcl };
        CodeBlock { language, text: format!("{text}\n"), title: String::new(), marks: Vec::new() }
    };
    open_block(BlockRequest {
        blocks: page.split("\n---\n").map(block).collect(),
        edits: Files::default(),
        supplied: Vec::new(),
        follows: None,
    })
}

fn session(opened: &OpenedBlock) -> Session {
    let mut session = Session::default();
    session.set_baseline(opened.baseline.clone());
    session.set_project(opened.project.clone());
    session
}

/// The status, then the error's title or the plan's counts.
fn outcome(page: &str) -> String {
    let opened = open(page);
    let counts = session(&opened).summary().counts;
    let detail =
        opened.reason.as_ref().map_or(format!("+{} -{}", counts.add, counts.destroy), |reason| reason.english());
    format!("{:?} {detail}", opened.status)
}

fn check(cases: &[(&str, &str)]) {
    let differs = |(page, expected): &(&str, &str)| {
        let actual = outcome(page);
        let files = open(page).project.files;
        let text: String = files.iter().map(|(path, _)| format!("## {path}\n{}", files.read(path).unwrap())).collect();
        (!actual.starts_with(expected)).then(|| format!("{text}\ngives `{actual}`, not `{expected}`\n"))
    };
    let faults: Vec<String> = cases.iter().filter_map(differs).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn data(lines: &str) -> String {
    format!("resource \"terraform_data\" \"x\" {{\n{lines}\n}}")
}

#[test]
fn undeclared_names_get_samples_that_suit_their_use() {
    check(&[
        (&data("count = length(var.names)\ninput = var.names[count.index]"), "Completed +3"),
        (&data("for_each = var.names\ninput = each.key"), "Completed +3"),
        (&data("for_each = var.disks\ninput = [each.value.size * 2, each.value.tags[\"team\"]]"), "Completed +3"),
        (&data("for_each = { for user in var.users : user.name => user }\ninput = each.value.role"), "Completed +3"),
        (&data("count = 5\ninput = var.zones[count.index]"), "Completed +5"),
        (&data("input = cidrsubnet(var.range, 8, 2)"), "Completed +1"),
        (&data("for_each = var.places\ninput = [each.key, each.value * 2, [1, 2, 3][each.value]]"), "Completed +3"),
        (&data("input = var.images[var.region]"), "Completed +1"),
        (&data("input = local.sizes[terraform.workspace].disk"), "Completed +1"),
        (&data("count = var.environment == \"production\" ? 2 : 0"), "Completed +2"),
        (&data("input = merge(local.tags, { Name = \"${var.project}-web\" })"), "Completed +1"),
        (
            &data("for_each = toset(flatten([for net in var.networks : [for subnet in net.subnets : subnet.name]]))"),
            "Completed +6",
        ),
        (
            &data(
                "for_each = { for row in csvdecode(file(\"people.csv\")) : row.email => row }\ninput = each.value.team",
            ),
            "Completed +3",
        ),
        (&data("input = yamldecode(file(\"${path.module}/app.yaml\")).servers[0].port"), "Completed +1"),
        (&data("input = templatefile(\"init.sh.tftpl\", { port = 80 })"), "Completed +1"),
        (&data("input = file(\"~/.ssh/id_rsa.pub\")"), "Completed +1"),
        (&data("input = module.network.subnet_ids[1]"), "Completed +1"),
        (&data("input = aws_subnet.public[*].id"), "Completed +4"),
        (&data("for_each = toset([\"a\", \"b\"])\ninput = aws_s3_bucket.logs[each.key].arn"), "Completed +4"),
        (&data("input = data.aws_ami.ubuntu.id"), "Completed +1"),
        (&(data("for_each = toset(var.names)") + "\nlocals { log = terraform_data.x[\"log\"] }"), "Completed +3"),
        ("variable \"m\" { type = map(string) }\nlocals { n = var.m.a ? var.m.b + 1 : 0 }", "Completed"),
        ("locals { secret = ephemeral.random_password.db.result }", "Completed"),
    ]);
}

#[test]
fn declared_blocks_get_what_they_leave_out() {
    check(&[
        ("resource \"aws_instance\" \"web\" {\n  # ...\n}", "Completed +1"),
        ("resource \"aws_instance\" \"web\" {\n  ...\n  tags = { Name = each.key }\n}", "Completed +3"),
        ("resource \"aws_instance\" \"web\" {\n  ami = ...\n  ebs_block_device { volume_size = 8 }\n}", "Completed +1"),
        ("resource \"azurerm_subnet\" \"a\" { ... }", "Completed +1"),
        ("resource \"aws_iam_role\" \"a\" {\n  assume_role_policy = \"...\"\n}", "Completed +1"),
        ("resource \"aws_s3_bucket_versioning\" \"a\" { ... }", "Completed +1"),
        ("resource \"aws_route53_record\" \"a\" {\n  type = var.kind\n  ...\n}", "Completed +1"),
        ("resource \"google_compute_instance\" \"a\" {\n  name = \"a\"\n  [...]", "Completed +1"),
        ("resource \"aws_s3_bucket\" \"a\" {\n  provider = aws.west\n}", "Completed +1"),
        (
            "module \"web\" {\n  source = \"../modules/web\"\n  size   = 2\n}\noutput \"url\" { value = module.web.url }",
            "Completed +0",
        ),
        (
            "module \"web\" {\n  source = \"example/web/aws\"\n  count  = 2\n}\noutput \"urls\" { value = module.web[*].url }",
            "Completed +2",
        ),
        ("resource \"terraform_data\" \"whole\" {}", "Runs +1"),
    ]);
}

#[test]
fn samples_pass_validations() {
    let variable = |ty: &str, condition: &str| {
        format!(
            "variable \"v\" {{\ntype = {ty}\nvalidation {{\ncondition = {condition}\nerror_message = \"No.\"\n}}\n}}"
        )
    };
    let rules = [
        ("string", "contains([\"small\", \"large\"], var.v)"),
        ("string", "can(regex(\"^[A-Z]{2}-[0-9]{4}$\", var.v))"),
        ("string", "length(var.v) > 11 && startswith(var.v, \"app-\")"),
        ("string", "length(var.v) > 4 && substr(var.v, 0, 4) == \"ami-\""),
        ("string", "can(cidrhost(var.v, 0))"),
        ("string", "!contains([\"root\", \"admin\"], var.v) && !can(regex(\"^test-\", var.v))"),
        ("number", "var.v >= 1024 && var.v < 65536"),
        ("list(string)", "length(var.v) == 2"),
        (
            "list(object({ a = string, b = string }))",
            "alltrue([for r in var.v : contains([\"x\"], r.a) && r.b == \"y\"])",
        ),
        (
            "list(object({ port = number, kind = string }))",
            "alltrue([for r in var.v : r.port > 9000 && contains([\"x\", \"y\"], r.kind)])",
        ),
    ];
    rules.iter().for_each(|(ty, condition)| check(&[(&variable(ty, condition), "Completed")]));
}

#[test]
fn bare_lines_get_a_block_around_them() {
    check(&[
        (
            "dynamic \"ingress\" {\n  for_each = var.ports\n  content {\n    from_port = ingress.value\n    to_port = ingress.value\n    protocol = \"tcp\"\n  }\n}",
            "Completed +1",
        ),
        ("dynamic \"setting\" {\n  for_each = var.settings\n  content { name = setting.key }\n}", "Completed +1"),
        ("lifecycle {\n  ignore_changes = [tags]\n}", "Completed +1"),
        ("create_before_destroy = true", "Completed +1"),
        ("validation {\n  condition = length(var.name) > 9\n  error_message = \"Too short.\"\n}", "Completed +0"),
        ("count = length(var.names)\nname = var.names[count.index]", "Completed +3"),
        ("backend \"s3\" {\n  bucket = \"b\"\n}", "Completed +0"),
        ("region = \"eu\"\nsizes = [1, 2]", "Completed +0"),
        ("list(object({ name = string }))", "Completed +0"),
        ("condition ? yes : no", "Completed +0"),
        ("# Before\nnames = [\"a\"]\n\n# After\nnames = []", "Completed +0"),
        (
            "# Good\nlifecycle {\n  ignore_changes = [tags]\n}\n# Bad\nlifecycle {\n  ignore_changes = all\n}",
            "Completed +1",
        ),
        ("\"app-logs\" = {\n  days = 7\n}", "Completed +0"),
        ("Hosts of ${var.project}:\n%{ for ip in ips ~}\n- ${ip}\n%{ endfor ~}", "Completed +0"),
        ("names = [\n  \"a\",\n  # ...", "Completed +0"),
        ("provisioner \"local-exec\" {\n  command = \"echo ${self.private_ip}\"\n}", "Completed +1"),
    ]);
}

#[test]
fn a_block_with_no_resources_shows_its_values() {
    let opened = open("upper(\"a\") # => \"A\"\n[\n  for n in [1, 2] : n * 2\n]");
    let values = session(&opened).values("", 10, &[]).rows;
    let text = |name: &str| {
        values
            .iter()
            .find(|row| row.name == name)
            .unwrap()
            .value
            .as_ref()
            .unwrap()
            .text
            .replace(char::is_whitespace, "")
    };
    let shown: Vec<(&str, String)> = opened.shown.iter().map(|(name, label)| (&label[..1], text(name))).collect();
    assert_eq!(shown, [("u", "\"A\"".into()), ("[", "[2,4,]".into())]);
    assert_eq!(opened.shown[0].1, "upper(\"a\")");
}

#[test]
fn a_mistake_stays_a_mistake() {
    let names = "variable \"names\" {\n  type = list(string)\n}";
    check(&[
        (&data("for_each = [\"a\", \"b\"]"), "Fails Invalid for_each argument"),
        (&format!("{names}\n---\n{}", data("for_each = var.names")), "Fails Invalid for_each argument"),
        (&format!("{names}\n{}", data("count = length(var.nmaes)")), "Fails Reference to undeclared input variable"),
        (
            &format!("{names}\n---\n{}", data("count = length(var.namse)")),
            "Fails Reference to undeclared input variable",
        ),
        (&data("input = each.key"), "Fails"),
        (&data("inptu = 1"), "Fails Unsupported argument"),
        ("resourse \"terraform_data\" \"x\" {}", "Fails Unsupported block type"),
        ("resource \"terraform_data\" \"x\" {\n  input = 1", "Fails"),
        (&format!("variable \"web_1\" {{ default = 1 }}\n{}", data("input = [var.web_1, var.web_2]")), "Completed"),
    ]);
}

#[test]
fn what_is_no_configuration_is_skipped() {
    check(&[
        ("resource \"<TYPE>\" \"<NAME>\" {\n  [CONFIG ...]\n}", "Skipped"),
        ("job \"web\" {\n  type = \"service\"\n}", "Skipped"),
        ("  + resource \"terraform_data\" \"x\" {\n      + id = (known after apply)\n    }", "Skipped"),
        ("# planground: skip\nnonsense {", "Skipped"),
        ("$ ls", "Skipped"),
        ("import \"tfplan\"\nmain = rule { all tfplan.resources as r { r.ok } }", "Skipped"),
        ("count = 2\n---\nupper(\"a\")\n---\n$ terraform graph | dot -Tpng", "Skipped"),
    ]);
}

#[test]
fn blocks_build_on_earlier_ones() {
    let names = "# variables.tf\nvariable \"names\" {\n  default = [\"a\", \"b\"]\n}";
    let counted = data("count = length(var.names)");
    let moved =
        "resource \"terraform_data\" \"y\" {\ncount = 2\n}\nmoved {\nfrom = terraform_data.x\nto = terraform_data.y\n}";
    check(&[
        (&format!("{names}\n---\nlocals {{ broken = 1 + \"a\" }}\n---\n{counted}"), "Runs +2"),
        (&format!("{names}\n---\nnames = [\"c\"]\n---\n{counted}"), "Runs +1"),
        (&format!("locals {{ n = 1 + \"a\" }}\n---\n{}", data("count = local.n")), "Completed +3"),
        (&format!("{names}\n{counted}\n# terraform.tfvars\nnames = []"), "Runs +0"),
        (&format!("{names}\n---\n{counted}\n---\n{moved}"), "Runs +0 -0"),
        (&format!("{names}\n---\n{}", data("input = var.name")), "Completed +1"),
        (&format!("{names}\n---\n$ terraform plan -var=region=eu"), "Completed"),
        (&format!("{counted}\n{names}\n---\n$ terraform apply \\\n  -no-color \\"), "Runs"),
        (&format!("{names}\n---\n$ terraform import 'aws_s3_bucket.logs[\"a\"]' a"), "Completed"),
        (&format!("{names}\n---\n$ echo 'local.prefix' | terraform console"), "Completed"),
        (
            &format!("# planground: group=a\n{}\n---\n# planground: group=a\n{}", data("count = 3"), data("count = 1")),
            "Runs +0 -2",
        ),
        (
            &format!("# modules/m/main.tf\n{}\n---\nmodule \"m\" {{ source = \"./modules/m\" }}", data("count = 4")),
            "Runs +4",
        ),
    ]);
    assert!(open(&format!("{names}\n---\n{counted}")).project.files.read("variables.tf").is_some());
    let unrelated = open(&format!("# modules/m/main.tf\n{}\n---\n{}", data("count = 4"), data("")));
    assert!(unrelated.project.files.read("modules/m/main.tf").is_none());
}

#[test]
fn commands_run_on_the_files_so_far_and_are_compared() {
    let differences = |commands: &str| {
        let opened = open(&format!(
            "{}\n---\n$ terraform apply\n---\n{}\n---\n{commands}",
            data("count = 3"),
            data("count = 1")
        ));
        assert_eq!(opened.reason, None, "{commands}");
        opened.differences.into_iter().map(|difference| difference.actual).collect::<Vec<_>>()
    };
    assert!(differences("$ terraform plan\n...\nPlan: 0 to add, 0 to change, 2 to destroy.").is_empty());
    assert!(differences("$ terraform plan\nPlan: 1 to add, 0 to change, 0 to destroy.")[0].contains("2 to destroy"));
    assert!(differences("> [for n in range(2) :\n  n]\n[0, 1]\n> length(var.names)\n3").is_empty());
    assert_eq!(differences("> upper(\"a\")\n\"a\""), ["\"A\""]);
    check(&[(&format!("{}\n---\n$ terraform state show terraform_data.y", data("")), "Fails")]);
}

#[test]
fn the_authors_text_is_never_changed() {
    for text in
        ["count = 2\n...\n", "résumé(1)\n", "lifecycle {\r\n  prevent_destroy = true\r\n}\r\n", "a = [\"é\", ...]\n"]
    {
        let opened = open(text.strip_suffix('\n').unwrap());
        let mut units: Vec<u16> = opened.project.files.read(&opened.parts[0].path).unwrap().encode_utf16().collect();
        opened.parts[0].additions.iter().rev().for_each(|(start, length)| drop(units.drain(*start..start + length)));
        assert_eq!(String::from_utf16(&units).unwrap(), text);
    }
    let mut files = Files::default();
    files.write("main.tf", "count = length(var.names)\n");
    let mut session = Session::default();
    session.set_project(Project { files: files.clone(), ..Project::default() });
    assert_eq!(session.fill_in().unwrap().written.content("main.tf.txt"), files.content("main.tf"));
}

#[test]
fn a_type_that_needs_one_of_several_arguments_gets_one() {
    let kinds = "local_file local_sensitive_file time_sleep time_offset time_rotating archive_file";
    for kind in kinds.split(' ') {
        check(&[(&data(&format!("input = {kind}.a.id")), "Completed +2")]);
    }
    check(&[
        (&data("input = data.archive_file.a.output_path"), "Completed +1"),
        (
            "resource \"local_file\" \"a\" {\nfilename = \"a\"\ncontent = \"b\"\nsource = \"c\"\n}",
            "Fails Invalid Attribute Combination",
        ),
    ]);
}

#[test]
fn files_that_a_provider_reads_are_supplied() {
    let archive =
        |source: &str| format!("data \"archive_file\" \"a\" {{\ntype = \"zip\"\noutput_path = \"a.zip\"\n{source}\n}}");
    check(&[
        ("data \"local_file\" \"a\" {\nfilename = \"${path.module}/notes.txt\"\n}", "Completed"),
        (&archive("source_file = \"handler.py\""), "Completed"),
        (&archive("source_dir = \"${path.module}/src\""), "Completed"),
    ]);
}

#[test]
fn variants_and_placeholders_are_passed_over() {
    check(&[
        ("# For trials\nsize = 1\nzone = \"a\"\n\n# For real\nsize = 3\nzone = \"b\"", "Completed"),
        ("size = 1\nzone = \"a\"\nzone = \"b\"", "Fails Attribute redefined"),
        (&data("<NAME> = <VALUE>"), "Completed +1"),
        ("provisioner \"shell\" {\ninline = [\"true\"]\n}", "Skipped"),
    ]);
}

#[test]
fn nested_blocks_that_are_read_are_supplied() {
    let address = data("input = google_compute_instance.a.network_interface[0].access_config[0].nat_ip");
    check(&[
        (&address, "Completed +2"),
        (&format!("resource \"google_compute_instance\" \"a\" {{\n# ...\n}}\n{address}"), "Completed +2"),
        (&data("input = azurerm_kubernetes_cluster.a.identity[0].principal_id"), "Completed +2"),
    ]);
}

#[test]
fn a_remote_state_has_the_outputs_that_are_read() {
    let reader = data("count = length(data.terraform_remote_state.net.outputs.subnet_ids)");
    let local = "data \"terraform_remote_state\" \"net\" {\nbackend = \"local\"\nconfig = { path = \"../net/terraform.tfstate\" }\n}";
    check(&[(&reader, "Completed +3"), (&format!("{local}\n{reader}"), "Completed +3")]);
}

#[test]
fn a_lookup_by_workspace_gets_a_workspace() {
    let sizes = "locals {\ntags = { Team = \"a\" }\nsizes = { recette = 2, prod = 5 }\nstage = terraform.workspace\n}";
    check(&[
        (&format!("{sizes}\n{}", data("count = local.sizes[terraform.workspace]")), "Completed +2"),
        (&format!("{sizes}\n---\n{}", data("count = local.sizes[local.stage]")), "Completed +2"),
        (&format!("{sizes}\n{}", data("count = lookup(local.sizes, terraform.workspace, 1)")), "Runs +1"),
        (&format!("{sizes}\n{}", data("count = local.sizes[\"default\"]")), "Fails Invalid index"),
    ]);
}

#[test]
fn a_module_that_is_shown_in_part_is_completed() {
    let page = |module: &str, arguments: &str, rest: &str| {
        format!(
            "# modules/m/main.tf\n{module}\n# main.tf\nmodule \"m\" {{\nsource = \"./modules/m\"\n{arguments}\n}}\n{rest}"
        )
    };
    let (counted, variable) = (data("count = length(var.names)"), "variable \"names\" {}");
    let reader = "output \"o\" { value = module.m.ids[0] }";
    let aliased = "terraform {\nrequired_providers {\naws = { source = \"hashicorp/aws\", configuration_aliases = [aws.far] }\n}\n}\nresource \"aws_s3_bucket\" \"a\" {\nprovider = aws.far\n}";
    check(&[
        (&page(aliased, "providers = { aws.far = aws.eu }", "provider \"aws\" {\nalias = \"eu\"\n}"), "Runs +1"),
        (&page(&counted, "names = [\"a\", \"b\"]\nunused = 1", reader), "Completed +2"),
        (&page(&counted, "", ""), "Completed +3"),
        (&page("resource \"aws_instance\" \"a\" {\n# ...\n}", "", ""), "Completed +1"),
        (&page(&format!("{variable}\n{counted}"), "names = [\"a\"]", ""), "Runs +1"),
        (&page(&format!("{variable}\n{counted}"), "names = []\nsize = 1", ""), "Fails Unsupported argument"),
        (&page("output \"id\" { value = 1 }", "", reader), "Fails Unsupported attribute"),
    ]);
}

#[test]
fn the_inside_of_a_dynamic_block_gets_its_iterator() {
    let ports = "from_port = ingress.value.port\nto_port = ingress.value.port\nprotocol = \"tcp\"";
    check(&[
        (ports, "Completed +1"),
        (&format!("content {{\n{ports}\n}}"), "Completed +1"),
        (&format!("for_each = [{{ port = 80 }}]\ncontent {{\n{ports}\n}}"), "Completed +1"),
        ("dynamic \"step\" {\nfor_each = rule.value.steps\ncontent { days = step.value }\n}", "Completed +1"),
    ]);
}

#[test]
fn loose_ways_to_write_a_fragment_are_understood() {
    let twice =
        |remark: &str| format!("{}\n\n# {remark}\nlocals {{ n = 2 }}\n{}", data("count = 1"), data("count = local.n"));
    let settings = "terraform {\nbackend \"s3\" {}\n}";
    check(&[
        (&twice("Better"), "Completed +2"),
        (&twice("✅ No duplicate"), "Completed +2"),
        (&twice("A duplicate"), "Fails Duplicate resource"),
        (&format!("{0} # one\n{0}", data("")), "Fails Duplicate resource"),
        (&format!("# Here\n{settings}\n# There\n{settings}"), "Completed"),
        ("# Before\nprovider \"aws\" {}\n# After\nprovider \"aws\" {}", "Completed"),
        ("local.upper = [for name in var.names : upper(name)]", "Completed"),
        ("# Before\nvar.names = [\"a\", \"b\"]\n# After\nvar.names = [\"b\"]", "Completed"),
        ("local.n + 1\n\nlocals {\n  n = 1\n}", "Completed"),
        (&data("input = { team = \"a\" ... }"), "Completed +1"),
        (&data("...\ninput = { for n in [\"a\", \"a\"] : n => n ... }"), "Completed +1"),
        ("terraform {\n  backend \"s3\" {\n    ...\n  }", "Completed"),
        ("moved {\nfrom = <OLD>\nto = <NEW>\n}", "Skipped"),
        ("resource \"...\" \"a\" {\ncount = 2\n}", "Skipped"),
        ("sensitive = true/false", "Skipped"),
        ("<NAME>(<FIRST>, <SECOND>)", "Skipped"),
        (&data("input = <<EOT\n<h1>Hello from $(hostname)</h1>\n<p>${path.module}</p>\nEOT"), "Runs +1"),
    ]);
}

#[test]
fn a_console_gets_only_the_files_that_its_page_reads_with_success() {
    let opened =
        open("> length(file(\"other.tf\")) > 0\ntrue\n> file(\"absent.txt\")\nError: Invalid function argument");
    assert_eq!((opened.reason, opened.differences.len()), (None, 0));
}

#[test]
fn an_old_version_pin_stops_only_a_block_that_is_about_it() {
    let pin = "terraform {\n  required_version = \"~> 1.2.0\"\n}";
    check(&[
        (&format!("{pin}\n{}", data("count = length(var.names)")), "Completed +3"),
        (&format!("{pin}\n{}\n---\n$ terraform plan", data("")), "Completed"),
        (pin, "Fails Unsupported Terraform Core version"),
    ]);
}

#[test]
fn a_block_that_is_meant_to_fail_is_not_mended() {
    let marked = |lines: &str| format!("# planground: fails\n{}", data(lines));
    check(&[
        (&marked("input = var.absent"), "Fails Reference to undeclared input variable"),
        (&marked("for_each = [var.absent]"), "Fails Invalid for_each argument"),
    ]);
}

#[test]
fn a_made_up_state_hides_no_real_one_and_is_in_no_patch() {
    let mut files = Files::default();
    files.write("main.tf", "data \"terraform_remote_state\" \"a\" {\nbackend = \"local\"\nconfig = { path = \"net/terraform.tfstate\" }\n}");
    let session = |files: &Files| {
        let mut session = Session::default();
        session.set_project(Project { files: files.clone(), ..Project::default() });
        session
    };
    let mut filled = files.clone();
    filled.write_all(&session(&files).fill_in().unwrap().written);
    assert!(filled.content("net/terraform.tfstate").is_some());
    assert!(session(&filled).patch(&files, ".").is_empty());

    files.write("net/main.tf", "output \"id\" { value = 1 }");
    assert!(session(&files).fill_in().is_none());
}
