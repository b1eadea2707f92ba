//! A template with what is on the page, and with other files.

use super::*;

const TYPED: &str = "region=eu-central-1&reads=120&writes=45&size=3KB&storage=80GB";

fn metrics_of(table: &str) -> String {
    format!(
        "time,TableName:{table} ConsumedReadCapacityUnits Sum 60\n2026-06-05 10:00,600\n2026-06-05 10:01,1200"
    )
}

#[test]
fn typed_traffic_sizes_and_region_stay_through_one_template_after_another() {
    let before = typed(&format!("{TYPED}&table=draft"));
    let first = over(&before, &[STACK], &["prod"]).scenario;
    assert_is_orders(&first);
    let second = over(&first, &[&fault("table.tf")], &[]).scenario;
    for after in [&first, &second] {
        assert_eq!(after.workload, before.workload);
        assert_eq!((after.table.region, after.table.storage), (before.table.region, before.table.storage));
    }
    // Nothing of the first template's auto scaling is left.
    assert_eq!(second, over(&before, &[&fault("table.tf")], &[]).scenario);
}

#[test]
fn metrics_choose_the_table_and_name_one_that_has_no_name() {
    let orders = applied(&[MAIN, VARIABLES, &metrics_of("orders-prod")], &["20"]).scenario;
    assert_is_orders(&orders);
    assert_eq!(orders.workload.trace.unwrap().series[0].values, [600.0, 1200.0]);

    let metrics = metrics_of("Shop-Orders-1A2B");
    let together = applied(&[CDK, &metrics], &[]).scenario;
    assert_eq!((&*together.table.name, together.policy.read.live.max), ("Shop-Orders-1A2B", Some(90)));
    assert_eq!(over(&applied(&[CDK], &[]).scenario, &[&metrics], &[]).scenario, together);
    assert_eq!(over(&applied(&[&metrics], &[]).scenario, &[CDK], &[]).scenario, together);
}

#[test]
fn another_tables_metrics_are_not_given_to_the_template() {
    let read = over(&applied(&[&metrics_of("payments")], &[]).scenario, &[STACK], &["prod"]);
    assert!(read.is_new_table);
    assert_eq!(read.scenario.workload.trace, None);
    let together = open_topics(&draft(&[STACK, &metrics_of("payments")]));
    assert_eq!(together, [QuestionTopic::Table, QuestionTopic::Parameter]);
}

#[test]
fn a_correction_applies_the_template_again_only_if_it_is_about_the_template() {
    let draft = draft(&[STACK, &metrics_of("orders-prod")]);
    let mut edited = draft.apply(&blank(), Progress::UNSEEN).finished().unwrap().scenario;
    edited.policy.write.max = Some(999);
    let mut kept = draft.into_traffic();
    let applied = |draft: &Draft| draft.apply(&edited, Progress::UNSEEN).finished().unwrap().scenario;
    correct(&mut kept, QuestionTopic::Zone, "+01:00");
    assert_eq!(applied(&kept).policy, edited.policy);
    kept.set_parameter("Writes", "25").finished();
    assert_eq!(capacity(&applied(&kept)), (Some(30), Some(25)));
}

#[test]
fn a_file_of_values_that_comes_later_is_added_to_the_template() {
    let open = |name: &str, text: &str, scenario: &Scenario| {
        let files = vec![File { name: name.to_owned(), text: text.to_owned() }];
        dynamodb_capacity::import::open(files, scenario, Progress::UNSEEN).finished().unwrap().draft.unwrap()
    };
    let table = "variable \"writes\" { default = 5 }\nresource \"aws_dynamodb_table\" \"t\" {\n name = \"orders\"\n hash_key = \"id\"\n \
                 read_capacity = 1\n write_capacity = var.writes\n attribute {\n name = \"id\"\n type = \"S\"\n }\n}\n";
    let first = open("main.tf", table, &blank());
    let scenario = first.apply(&blank(), Progress::UNSEEN).finished().unwrap().scenario;
    let both = open("prod.tfvars", "writes = 900", &scenario)
        .after(Some(&first.into_traffic()), &scenario)
        .finished();
    assert_eq!(
        capacity(&both.apply(&scenario, Progress::UNSEEN).finished().unwrap().scenario),
        (Some(1), Some(900))
    );
}

#[test]
fn a_table_without_a_name_does_not_take_that_of_its_neighbour() {
    let both = STACK.to_owned() + "  Carts:\n    Type: AWS::Serverless::SimpleTable\n";
    let draft = answered(draft(&[&both]), &["orders-prod"]);
    let orders = draft.apply(&typed(TYPED), Progress::UNSEEN).finished().unwrap().scenario;
    let mut kept = draft.into_traffic();
    correct(&mut kept, QuestionTopic::Table, "Carts");
    let carts = kept.apply(&orders, Progress::UNSEEN).finished().unwrap().scenario;
    assert_eq!((&*carts.table.name, carts.table.current), ("", Some(Current::OnDemand)));
}
