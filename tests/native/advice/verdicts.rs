//! The rules of the verdict. Costs are worked by hand from us-east-1's prices: $0.00065 a WCU-hour, and $0.625 a million writes.

use dynamodb_capacity::calc::{
    AgainstExam, Caveat, Charge, Direction, Idea, IndexKind, Metric, Mode, Plan, Safety, Scenario, Series,
    Term, exam_guidance, finish, plan,
};
use dynamodb_capacity::link::examples;
use dynamodb_capacity::text;

use super::traces::{recorded, trace};
use super::{BASE, planned, tuned};
use crate::generate::scenario;

fn example(title: &str) -> &'static str {
    examples::ALL.iter().find(|example| example.title.starts_with(title)).unwrap().link
}

fn agrees(plan: &Plan) -> bool {
    plan.against_exam(&exam_guidance(&plan.scenario.workload.clues).unwrap()) == AgainstExam::Agrees
}

#[test]
fn a_sudden_daily_peak_gets_a_schedule_at_under_half_of_on_demand() {
    let plan = planned(BASE);
    assert_eq!(plan.winner().mode, Mode::Tuned);
    assert!(plan.winner().total().0 < 1231.88 / 2.0);
    assert_eq!(planned(&format!("{BASE}&schedule=no")).winner().trial.setup.actions().count(), 0);
}

#[test]
fn fewer_reads_do_not_raise_the_bill_or_move_the_writes() {
    let [before, after] =
        ["reads=500&", "reads=111&"].map(|reads| planned(&example("Online").replace("reads=500&", reads)));
    assert!(after.winner().total() <= before.winner().total());
    let target = |plan: &Plan| {
        super::policies(plan.offer(Mode::AutoScaling).unwrap()).pairs().next().unwrap().write.target
    };
    assert_eq!([target(&before), target(&after)], [70; 2]);
}

#[test]
fn each_example_agrees_with_the_exam_or_says_why_not() {
    for title in ["Online", "Steady", "Flash", "Rarely", "Hobby"] {
        assert!(agrees(&planned(example(title))), "{title}");
    }
}

#[test]
fn the_exams_pre_warming_is_on_demand() {
    let flash_sale = example("Flash").replace("exam=spiky", "exam=known-jump,spiky");
    assert!(agrees(&planned(&flash_sale)));
    assert!(!agrees(&planned(&format!("{BASE}&exam=known-jump,spiky"))));
    assert!(agrees(&planned(&format!("{BASE}&exam=known-jump"))));
}

#[test]
fn a_setup_that_holds_only_as_typed_has_no_margin_and_does_not_win() {
    let plan = planned("writes=100&write-fixed=100");
    assert_eq!(plan.offer(Mode::Fixed).unwrap().trial.safety, Safety::NoMargin);
    assert_ne!(plan.winner().mode, Mode::Fixed);
    assert_eq!(planned("writes=100&write-fixed=100&headroom=0").winner().mode, Mode::Fixed);
}

#[test]
fn tuning_must_save_a_tenth_and_ten_dollars() {
    // With 100% headroom, fixed capacity is 2 times the traffic, and auto scaling at 70% is 1.43 times, at 80% 1.25 times.
    // So tuning saves 12.5%: $8.50 on 100 writes a second, and $85 on 1,000.
    assert_eq!(planned("writes=100&headroom=100").winner().mode, Mode::AutoScaling);
    assert_eq!(planned("writes=1000&headroom=100").winner().mode, Mode::Tuned);
    // The same $85 is under a tenth of a bill with $512 of storage.
    assert_eq!(planned("writes=1000&headroom=100&storage=2TB").winner().mode, Mode::AutoScaling);
}

#[test]
fn a_hot_key_is_told_and_does_not_count_in_the_choice() {
    let plan = planned("writes=2000&hot-key=60");
    assert!(
        plan.offers.iter().filter(|offer| offer.mode != Mode::AutoScaling).all(|offer| offer.trial.is_safe())
    );
    assert!(!plan.winner().mode.is_on_demand() && plan.caveats().contains(&Caveat::HotKey));
}

#[test]
fn the_cost_cards_title_never_names_an_option_that_throttles() {
    let plan = planned(example("Flash"));
    assert!(plan.offer(Mode::AutoScaling).unwrap().is_cheaper_than(plan.winner()));
    assert_eq!(
        text::verdict::costs_title(&plan).to_string(),
        "Monthly cost: on-demand is the cheapest safe option"
    );
}

#[test]
fn a_working_table_is_left_alone_unless_the_change_saves_enough() {
    let table =
        |units: u64| planned(&format!("writes=700&current=provisioned&read-current=1&write-current={units}"));
    // 840 WCU would be safe, at $398.58. That is 6.7% less than 900, and 16% less than 1,000.
    let kept = table(900);
    assert!(kept.advice.keeps_today && kept.advice.saving.unwrap().0 == 0.0);
    assert!((kept.winner().total().0 - 427.14).abs() < 0.01);
    assert!((table(1000).advice.saving.unwrap().0 - 160.0 * 0.4745).abs() < 0.01);
    // It is not told to pay more for a margin, but it is told that it has none.
    assert!(table(750).advice.keeps_today && table(750).caveats().contains(&Caveat::NoMarginEvenSo));
    let throttling = table(600);
    assert!(!throttling.advice.keeps_today && throttling.advice.saving.unwrap().0 < 0.0);
    let tiny = planned("writes=0.1&current=provisioned&read-current=25&write-current=25");
    assert!(tiny.caveats().contains(&Caveat::MayBeFreeToday));
}

#[test]
fn a_table_that_metrics_show_to_be_idle_saves_its_whole_capacity() {
    let mut idle = scenario("current=provisioned&read-current=1000&write-current=1000");
    assert_eq!(plan(&idle).advice.saving, None);
    idle.workload.trace = recorded(&vec![0.0; 14 * 1440], &vec![0.0; 14 * 1440], 1).workload.trace;
    assert_eq!(plan(&idle).advice.saving.map(|saving| (saving.0 * 100.0).round()), Some(56_940.0));
}

#[test]
fn under_a_week_supports_no_schedule_and_no_reservation() {
    let advice = |days: usize| {
        let mut scenario = trace("batch", days, 1);
        scenario.assumptions.commit = Some(Term::ThreeYears);
        let plan = plan(&scenario);
        (tuned(&plan).trial.setup.actions().count() > 0, plan.winner().mode.term().is_some())
    };
    assert_eq!([advice(6), advice(7)], [(false, false), (true, true)]);
}

#[test]
fn on_a_trace_leaving_on_demand_must_save_a_tenth() {
    // A fixed 12 WCU costs $5.79 with its 1 RCU. Busy for 9 hours a day, on-demand costs $6.16; for 10 hours, $6.84.
    let winner = |hours: usize| {
        let rates: Vec<f64> =
            (0..3 * 1440).map(|minute| if minute % 1440 < 60 * hours { 10.0 } else { 0.0 }).collect();
        plan(&recorded(&vec![0.0; rates.len()], &rates, 1)).winner().mode
    };
    assert_eq!([winner(9), winner(10)], [Mode::OnDemand, Mode::Fixed]);
}

/// 500 steady writes a second on the table and on a GSI, whose reads were recorded as none.
fn with_an_unread_gsi(days: usize) -> Scenario {
    let mut scenario = recorded(&vec![100.0; days * 1440], &vec![500.0; days * 1440], 1);
    scenario.table.add_index(IndexKind::Global);
    let mut trace = (*scenario.workload.trace.take().unwrap()).clone();
    let index = Some(scenario.table.indexes[0].name.clone());
    trace.series.push(Series {
        index,
        direction: Direction::Read,
        metric: Metric::Units,
        values: vec![0.0; days * 1440],
    });
    scenario.workload.trace = Some(trace.into());
    scenario
}

#[test]
fn a_gsi_that_nothing_reads_is_a_saving_and_gets_no_blocks() {
    let fortnight = plan(&with_an_unread_gsi(14));
    let finding = finish(fortnight.findings())[0];
    // Its 600 WCU and 1 RCU.
    assert_eq!((finding.idea, (finding.saving.0 * 100.0).round()), (Idea::DropIndex(0), 28_479.0));
    let lines = &fortnight.offer(Mode::Reserved(Term::OneYear)).unwrap().bill.lines;
    assert_eq!(
        lines.iter().find(|line| line.charge == Charge::Blocks(Direction::Write)).unwrap().quantity,
        6.0
    );
    assert_eq!(finish(plan(&with_an_unread_gsi(6)).findings()), []);
}

#[test]
fn a_commitment_is_measured_against_the_advice() {
    let flash_sale = planned(example("Flash"));
    let commitment = flash_sale.commitment(Term::OneYear).unwrap();
    assert!(commitment.saving().0 < 0.0 && commitment.pays_off_in().is_none());
    assert_eq!(
        text::commitment::headline(commitment).to_string(),
        "A one-year reservation would not save money"
    );
    let shop = planned(example("Online"));
    let commitment = shop.commitment(Term::OneYear).unwrap();
    assert_eq!(commitment.saving(), shop.winner().total() - commitment.offer.total());
    let global = plan(&scenario("reads=1000&writes=1000&replicas=us-west-2"));
    let notes = text::commitment::notes(&global, global.commitment(Term::OneYear).unwrap());
    assert!(notes.iter().any(|note| note.to_string().contains("replicated writes cannot be reserved")));
}

#[test]
fn the_working_of_blocks_multiplies_out() {
    let plan = planned("reads=6000&commit=1y");
    let line = &plan.offer(Mode::Reserved(Term::ThreeYears)).unwrap().bill.lines[0];
    let [_, working, cost] = text::bill::line(&plan.scenario, line).map(|cell| cell.to_string());
    let price: f64 = working.rsplit_once('$').unwrap().1.parse().unwrap();
    assert!(working.starts_with("36 × 100 RCU"));
    assert_eq!(format!("${:.2}", 36.0 * price), cost);
}

#[test]
fn a_note_on_twenty_gsis_is_short() {
    let plan = planned("gsi20=abc&trace=1~29892960~60~10920~1~wu..AYDTDp3VAg");
    assert!(text::verdict::notes(&plan).iter().all(|note| note.to_string().matches("gsi-").count() <= 5));
}

#[test]
fn capacity_that_is_already_reserved_wins_for_that_reason() {
    // With 20% of headroom, the traffic needs 1,200 of each.
    let plan = planned("reads=1000&consistency=strong&writes=1000&owned-rcu=1200&owned-wcu=1200");
    assert_eq!(plan.winner().mode, Mode::Fixed);
    assert!(text::verdict::reason(&plan).to_string().contains("your reservations cover"));
}
