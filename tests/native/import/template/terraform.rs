use super::*;

/// A table whose read capacity is on line 2, and any further blocks.
fn with_reads(reads: &str, blocks: &str) -> String {
    let table = fault("table.tf").replace("  read_capacity  = 30\n", "");
    table.replacen('\n', &format!("\n  read_capacity = {reads}\n"), 1) + blocks
}

fn named(files: &[(&str, &str)]) -> Draft {
    let files = files.iter().map(|&(name, text)| File { name: name.to_owned(), text: text.to_owned() });
    import::open(files.collect(), &blank(), Progress::UNSEEN).finished().unwrap().draft.unwrap()
}

fn scenario_of(draft: Draft, ids: &[&str]) -> Scenario {
    answered(draft, ids).apply(&blank(), Progress::UNSEEN).finished().unwrap().scenario
}

#[test]
fn several_files_are_one_module() {
    assert_eq!(choice_ids(&open_questions(&draft(&[MAIN, VARIABLES]))[0]), ["carts-prod", "orders-prod"]);
    let orders = applied(&[MAIN, VARIABLES], &["orders-prod", "20"]).scenario;
    assert_is_orders(&orders);
    assert_eq!(orders.table.region.code, "eu-west-1");
    let carts = applied(&[VARIABLES, MAIN], &["carts-prod", "4"]).scenario;
    assert_eq!((capacity(&carts), carts.policy.write.live.max), ((Some(2), Some(4)), None));
}

#[test]
fn files_may_come_one_at_a_time() {
    for [first, second] in
        [[("main.tf", MAIN), ("variables.tf", VARIABLES)], [("variables.tf", VARIABLES), ("main.tf", MAIN)]]
    {
        let both = named(&[second]).with_waiting(named(&[first])).finished();
        assert_is_orders(&scenario_of(both, &["orders-prod", "20"]));
    }
}

#[test]
fn a_variable_whose_file_is_missing_is_asked_for() {
    let answers = [r#"aws_dynamodb_table.shop["orders"]"#, "prod", "20", "{ max = 400, target = 60 }"];
    assert_is_orders(&applied(&[MAIN], &answers).scenario);
}

#[test]
fn a_values_file_beats_a_default_and_two_that_differ_are_a_question() {
    let module =
        [("main.tf", MAIN), ("variables.tf", VARIABLES), ("dev.tfvars", "stage = \"dev\"\nwrites = 3\n")];
    assert_eq!(capacity(&scenario_of(named(&module), &["orders-dev"])), (Some(1), Some(3)));
    let both = named(&[&module[..], &[("more.tfvars.json", r#"{"stage": "dev", "writes": 8}"#)]].concat());
    assert_eq!(capacity(&scenario_of(both, &["orders-dev", "8"])), (Some(1), Some(8)));
}

#[test]
fn a_plan_and_a_state_are_read_without_their_account_id() {
    let pasted = format!("$ terraform show -json\n{}", PLAN.replace("planned_values", "values"));
    for text in [PLAN, &pasted] {
        let read = applied(&[text], &[]);
        assert_is_orders(&read.scenario);
        assert_eq!(read.scenario.table.region.code, "eu-west-1");
        assert!(!format!("{read:?}").contains("111122223333"));
    }
    let unknown = PLAN.replace(r#""billing_mode": "PROVISIONED","#, "");
    assert_eq!(open_parameters(&draft(&[&unknown])), ["module.shop.aws_dynamodb_table.this[0].billing_mode"]);
    assert_contains(
        &error(&[r#"{"version": 4, "terraform_version": "1.9.0"}"#], &[]),
        "terraform show -json",
    );
}

#[test]
fn expressions_are_worked_out() {
    let blocks = "variable \"open\" {}\nlocals {\n  sizes = { a = 5, b = 7, c = var.open }\n}\n";
    for reads in [
        "2 + 5 * 2",
        "20 - 5 - 3",
        "ceil(23 / 2)",
        "floor(-(0 - 12.5)) % 100",
        "max([3, 12]...)",
        "local.sizes.a + local.sizes[\"b\"]",
        "\"${1}${2}\"",
        "false && var.open ? 1 : 12",
        "var.open || !false ? 12 : 1",
        "1 < 2 && 2 >= 2 && [1] != [2] ? 12 : 1",
        "coalesce(null, \"\", 12)",
        "try(local.sizes.d, local.sizes.a.b, 12)",
        "can(local.sizes.d) ? 1 : 12",
        "merge({ a = 1 }, null, { a = 12 }).a",
        "[for size in [1, 6] : size * 2 if size > 1][0]",
        "{ for name, size in { x = 12 } : upper(name) => size }.X",
        "{ for size in [3, 12] : \"all\" => size... }.all.1",
        "length(flatten([range(10), [[1], 2]]))",
        "element(split(\",\", \"3,12\"), 3)",
        "join(\"\", distinct(compact([1, \"\", 1, 2])))",
        "tonumber(replace(\"1-2\", \"-\", \"\"))",
        "contains(keys(local.sizes), \"c\") ? 12 : 1",
        "[{ n = 1 }, { n = 12 }].*.n[1]",
    ] {
        assert_eq!(capacity(&applied(&[&with_reads(reads, blocks)], &[]).scenario).0, Some(12), "{reads}");
    }
}

#[test]
fn what_is_unknown_is_never_taken_for_a_fallback() {
    for (reads, name) in [
        ("try(var.reads, 5)", "reads"),
        ("coalesce(var.reads, 5)", "reads"),
        ("terraform.workspace == \"prod\" ? 9 : 5", "terraform.workspace"),
        ("try(data.aws_ssm_parameter.reads[0].value, 5)", "data.aws_ssm_parameter.reads[0].value"),
        ("module.sizes.reads", "module.sizes.reads"),
    ] {
        assert_eq!(open_parameters(&draft(&[&with_reads(reads, "")])), [name]);
    }
    let unread = error(&[&with_reads("try(jsondecode(file(\"a\")).reads, 5)", "")], &[]);
    assert_contains(&unread, "file1, line 2: The calculator cannot work out this jsondecode().");
    assert_contains(&error(&[&with_reads("= 3", "")], &[]), "file1, line 2: This is not valid HCL");
}

#[test]
fn what_is_not_read_is_named() {
    let module = "module \"scaling\" {\n  source = \"./scaling\"\n}\n";
    assert_contains(
        &error(&[module], &[]),
        "If a Terraform module makes it, open the output of terraform show",
    );
    let replica = "resource \"aws_dynamodb_table_replica\" \"west\" {}\n";
    let notes = applied(&[&with_reads("1", module), replica], &[]).notes.join(" ");
    assert_contains(&notes, "Modules, such as scaling, are not read.");
    assert_contains(&notes, "aws_dynamodb_table_replica.west is not read.");
}

#[test]
fn a_replicas_scaling_is_not_the_tables() {
    let target = |name: &str, provider: &str, max: u64| {
        format!(
            "resource \"aws_appautoscaling_target\" \"{name}\" {{\n{provider}\nservice_namespace = \"dynamodb\"
            resource_id = \"table/${{aws_dynamodb_table.t.id}}\"\nmin_capacity = 1\nmax_capacity = {max}
            scalable_dimension = \"dynamodb:table:ReadCapacityUnits\"\n}}\n"
        )
    };
    let own = with_reads("1", &target("own", "", 10));
    let scenario = applied(&[&own, &target("west", "provider = aws.west", 99)], &[]).scenario;
    assert_eq!(scenario.policy.read.live.max, Some(10));
    assert_contains(&error(&[&own, &target("rival", "", 99)], &[]), "another resource sets differently");
}

#[test]
fn a_table_is_not_put_in_its_replicas_region() {
    let table = with_reads("1\n  replica {\n    region_name = \"us-east-1\"\n  }", "");
    let table = over(&typed("region=us-east-1"), &[&table], &["eu-west-1"]).scenario.table;
    assert_eq!(table.regions().map(|region| &region.code).collect::<Vec<_>>(), ["eu-west-1", "us-east-1"]);
}
