//! An account's script, run by the AWS CLI.

use dynamodb_capacity::export::{Format, Subject, dry_run};
use serde_json::json;

use super::live::{ORDERS, lanes, on_demand_table, scaled_table, setting};
use super::stand_in::{Account, StandIn};
use super::workspace::Workspace;
use crate::account::takeaway::{Tables, uneven_replicas};

/// A stand-in has one table, so each Region has its own.
fn send_us_east_1_to(aws: &StandIn, shell: &Workspace) {
    let route = format!("[ \"$2\" != us-east-1 ] || export AWS_ENDPOINT_URL=http://127.0.0.1:{}", aws.port);
    shell.write("bin/aws", &format!("#!/bin/sh\n{route}\nPATH=${{PATH#*:}} exec aws \"$@\"\n"));
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn each_replica_ends_with_its_own_reads_and_the_same_writes() {
    let today = "gsi1=by-date&op3=Query&op3-rate=20&op3-index=by-date&current=provisioned\
                 &read-current=5000&write-current=5000&gsi1-read-current=5000&gsi1-write-current=5000";
    let script = uneven_replicas("Orders", today).code(&[], Format::Cli).text;
    let [west, east] = ["us-east-1", "eu-west-1"].map(|other| {
        let mut account = scaled_table();
        account.table["Replicas"] = json!([{"RegionName": other}]);
        StandIn::start(account)
    });
    let shell = Workspace::at("account-replicas", west.port);
    send_us_east_1_to(&east, &shell);
    for _twice in 0..2 {
        shell.run(&script);
        for (aws, reads) in [(&west, 1200), (&east, 120)] {
            let bounds = |lane: usize| setting(&aws.account(), Subject::Scaling(lanes()[lane]))[0].clone();
            assert_eq!([bounds(0), bounds(1)], [json!([[reads, reads]]), json!([[132, 132]])]);
        }
    }
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn a_table_that_stops_is_listed_and_the_next_one_runs() {
    let busy = |region: &str, rate: u32| {
        format!("{}&reads={rate}&writes={rate}&current=on-demand", ORDERS.replace("eu-west-1", region))
    };
    let script = Tables::of(&[&busy("eu-west-1", 900), &busy("us-east-1", 300)]).code(&[], Format::Cli).text;
    let first = StandIn::start(Account { refuses: Some(0), ..on_demand_table() });
    let second = StandIn::start(on_demand_table());
    let shell = Workspace::at("account", first.port);
    send_us_east_1_to(&second, &shell);

    assert!(shell.run(&dry_run(&script)).contains("Would run: aws --region us-east-1"));
    assert!(first.account().changes.is_empty() && second.account().changes.is_empty());

    let output = shell.attempt(&script);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && errors.ends_with("says why.\n  Orders in eu-west-1 (step_1)\n"),
        "{errors}"
    );
    assert_eq!(first.account().changes.len(), 1, "it goes no further than the refusal");
    assert!(first.account().is_on_demand() && !second.account().is_on_demand());

    assert!(shell.run(&script).ends_with("No step stopped.\n"));
    assert!(!first.account().is_on_demand());

    shell.write(
        "inside.sh",
        script.strip_prefix("bash <<'SCRIPT'\n").unwrap().strip_suffix("SCRIPT\n").unwrap(),
    );
    shell.run("shellcheck --shell bash --severity error inside.sh");
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn scaling_is_removed_only_while_it_is_left_over() {
    let aws = StandIn::start(scaled_table());
    let shell = Workspace::at("left-over", aws.port);
    let script =
        |index| Tables::default().with_left_over("eu-west-1", "Orders", index).code(&[], Format::Cli).text;
    for index in [None, Some("by-date")] {
        assert!(!shell.attempt(&script(index)).status.success());
    }
    assert_eq!(aws.account().changes, []);

    aws.account().table["GlobalSecondaryIndexes"] = json!(null);
    for _twice in 0..2 {
        shell.run(&script(Some("by-date")));
        assert_eq!(
            Vec::from_iter(aws.account().targets.iter().map(|target| &target["ResourceId"])),
            ["table/Orders"; 2]
        );
    }
    aws.account().table = on_demand_table().table;
    shell.run(&script(None));
    assert!(aws.account().targets.is_empty());
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn the_scaling_of_a_table_that_is_gone_is_removed() {
    let shell = Workspace::new("gone");
    shell.run(
        "aws --region eu-west-1 application-autoscaling register-scalable-target --service-namespace dynamodb \
         --resource-id table/-gone --scalable-dimension dynamodb:table:ReadCapacityUnits --min-capacity 1 --max-capacity 5",
    );
    shell.run(&Tables::default().with_left_over("eu-west-1", "-gone", None).code(&[], Format::Cli).text);
    assert!(shell.targets("eu-west-1").is_empty());
}
