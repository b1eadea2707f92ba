//! Long templates are parsed in slices, and give what short ones do.

use super::*;

const OTHERS: usize = 6000;
/// The answers that `main.tf` needs.
const ORDERS: [&str; 2] = ["orders-prod", "20"];

fn others(write: impl Fn(usize) -> String) -> String {
    (0..OTHERS).map(write).collect()
}

fn queues_in_terraform(prefix: &str) -> String {
    others(|at| format!("resource \"aws_sqs_queue\" \"{prefix}{at}\" {{\n  name = \"queue-{at}\"\n}}\n"))
}

#[test]
fn other_resources_change_nothing_and_bring_pauses() {
    let in_yaml = others(|at| {
        format!("  Queue{at}:\n    Type: AWS::SQS::Queue\n    Properties: {{QueueName: queue-{at}}}\n")
    });
    let in_json = others(|at| {
        format!(r#""Queue{at}": {{"Type": "AWS::SQS::Queue", "Properties": {{"QueueName": "queue-{at}"}}}},"#)
    });
    let terraform = [MAIN, VARIABLES].concat();
    for (ids, short, long) in [
        (&[][..], STACK, STACK.replacen("\nResources:\n", &format!("\nResources:\n{in_yaml}"), 1)),
        (&[], CDK, CDK.replacen(r#""Resources": {"#, &format!(r#""Resources": {{{in_json}"#), 1)),
        (&ORDERS, &terraform, [MAIN, &queues_in_terraform("q"), VARIABLES].concat()),
    ] {
        assert!(long.len() > 300_000);
        assert!(over(&blank(), &[&long], ids).scenario == over(&blank(), &[short], ids).scenario);
        let pauses = |text: &str| import::open(files(&[text]), &blank(), Progress::UNSEEN).with_pauses().1;
        assert!(pauses(&long) >= pauses(short) + long.len() / 100_000);
    }
}

#[test]
fn terraform_is_not_cut_inside_a_comment_or_a_heredoc() {
    let short = [MAIN, VARIABLES].concat();
    let tables = others(|at| format!("resource \"aws_dynamodb_table\" \"t{at}\" {{\n}}\n"));
    for hidden in [format!("/*\n{tables}*/\n"), format!("locals {{\n  readme = <<EOT\n{tables}EOT\n}}\n")] {
        let long = [&hidden, MAIN, &queues_in_terraform("q"), VARIABLES].concat();
        assert!(over(&blank(), &[&long], &ORDERS).scenario == over(&blank(), &[&short], &ORDERS).scenario);
    }
}

#[test]
fn a_fault_far_into_terraform_is_named_by_its_line() {
    // Each queue takes three lines.
    let line = 3 * OTHERS + 1;
    for (wrong, words) in
        [("resource = = 1\n", "not valid HCL"), ("resource \"aws_sqs_queue\" \"q7\" {\n}\n", "defined twice")]
    {
        let error = error(&[&[&queues_in_terraform("q"), wrong, &queues_in_terraform("r")].concat()], &[]);
        assert_contains(&error, &format!("line {line}"));
        assert_contains(&error, words);
    }
}
