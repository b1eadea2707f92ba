//! What a user reads of a throttled history. The other files check the figures in it.

use dynamodb_capacity::calc::{Cause, Current, Evidence, Gap, Incident, PerSecond, Percent, plan};
use dynamodb_capacity::text::{Figure, Prose, history};

use super::*;

fn account(scenario: &Scenario) -> Vec<String> {
    let history = History::of(scenario).unwrap();
    let mut lines = vec![
        format!("\n## {}", history::headline(scenario, &history)).into(),
        history::extent(scenario, &history),
        history::cause(scenario, history.worst()),
        history::remedy(scenario, history.worst()),
    ];
    lines.extend(history::other_incidents(scenario, &history));
    lines.push(history::estimate(scenario, &history));
    lines.iter().map(Prose::to_string).collect()
}

#[test]
fn a_history_in_words() {
    let hot =
        Metrics::over(DAY).used("Read", |_| 3100.0).capacity("Read", |_| 9000.0).events("Read", 60..63, 40.0);
    let several = Metrics { period: 5, ..Metrics::over(DAY) }
        .used("Read", |_| 10.0)
        .events("Read", (100..700).step_by(100), 1.0)
        .of_gsi()
        .used("Write", |_| 10.0)
        .events("WriteAccountLimit", [800, 805], 900.0)
        .scenario();
    let mut lines = [fortnight(), hot.scenario(), several.clone(), capped_gsi(true)]
        .iter()
        .flat_map(account)
        .collect::<Vec<_>>();
    lines.push("\n## The other causes".to_owned());
    let incident = Incident { lane: WRITES, ..History::of(&several).unwrap().worst().clone() };
    for (cause, evidence) in [
        (Cause::FixedCapacity(PerSecond(100.0)), Evidence::TodaysSettings),
        (Cause::StillRising(PerSecond(100.0)), Evidence::Recorded),
        (Cause::JustLowered { from: PerSecond(100.0), to: PerSecond(20.0) }, Evidence::Recorded),
        (Cause::TooLittleCapacity, Evidence::CauseMetrics),
        (Cause::HeldBackBy(Resource::Gsi(1)), Evidence::Recorded),
        (Cause::HotKey, Evidence::CauseMetrics),
        (Cause::OnDemandMaximum, Evidence::CauseMetrics),
        (Cause::OnDemandGrowth, Evidence::TodaysSettings),
        (Cause::Unknown(Gap::NoCapacity), Evidence::Recorded),
        (Cause::Unknown(Gap::NoTraffic), Evidence::Recorded),
        (Cause::Unknown(Gap::CoarsePeriods), Evidence::Recorded),
    ] {
        let incident = Incident { cause, evidence, ..incident.clone() };
        lines.push(format!(
            "- {}\n  {}",
            history::cause(&several, &incident),
            history::remedy(&several, &incident)
        ));
    }
    lines.push("\n## No throttling, and the fit".to_owned());
    let quiet = [history::no_throttling(), history::fit(Percent(15.0)), history::fit(Percent(15.1))];
    lines.extend(quiet.map(|words| words.to_string()));
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("history", lines.join("\n").trim());
    });
}

#[test]
fn a_plan_has_the_figures_that_are_known() {
    let figures = |scenario: &Scenario| {
        let names = Figure::of_plan(&plan(scenario)).into_iter().map(Figure::name);
        names.filter(|name| ["recorded-throttling", "model-fit"].contains(&name.as_str())).collect::<Vec<_>>()
    };
    let traffic = Metrics::over(60).used("Write", |_| 5.0);
    assert!(figures(&traffic.scenario()).is_empty());
    assert_eq!(figures(&traffic.events("Write", [], 0.0).scenario()), ["recorded-throttling"]);
    assert_eq!(figures(&fortnight()), ["recorded-throttling", "model-fit"]);
}

/// For 10 minutes an on-demand GSI stands at its maximum of 1,000, and 50 writes a second are refused.
fn capped_gsi(has_events: bool) -> Scenario {
    let writes = || during(600..610, 1000.0, 100.0);
    let table = Metrics::over(DAY).used("Write", writes()).events("Write", 600..610, 3000.0);
    let gsi = table.of_gsi().used("Write", writes());
    let mut scenario = if has_events { gsi.events("Write", 600..610, 3000.0) } else { gsi }.scenario();
    scenario.table.current = Some(Current::OnDemand);
    scenario.policy_mut(GSI_WRITES).unwrap().live.on_demand_max = Some(1000);
    scenario
}

#[test]
fn a_gsi_at_its_on_demand_maximum_is_told_to_raise_it() {
    for has_events in [true, false] {
        let words = account(&capped_gsi(has_events)).concat();
        assert!(words.contains("Raise the on-demand write maximum of the GSI by-day"), "{words}");
        assert!(!words.contains("write capacity") && !words.contains("incidents"), "{words}");
        assert!(words.contains("counted 30,000 throttle events"), "{words}");
        assert!(
            words.contains("30,000 write units to the table and 30,000 write units to the GSI"),
            "{words}"
        );
    }
}
