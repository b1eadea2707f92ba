//! Verdicts, working and logs, on scenarios that between them meet each reason and most caveats.

use dynamodb_capacity::calc::exam::{Answer, Trait, guide};
use dynamodb_capacity::calc::plan::{Mode, Plan, plan};
use dynamodb_capacity::calc::quantity::Direction;
use dynamodb_capacity::calc::steps::finish;
use dynamodb_capacity::calc::{log, savings, tune};
use dynamodb_capacity::formats::{items, words};
use dynamodb_capacity::learn::problem::{Problem, ProblemKind};

use super::Transcript;
use crate::generate::scenario;
use crate::import::{applied, fault};

fn for_each_plan(describe: fn(&mut Transcript, &Plan)) -> Transcript {
    let mut said = Transcript::default();
    for link in include_str!("scenarios.txt").lines() {
        said.heading(link);
        describe(&mut said, &plan(&scenario(link)));
    }
    for (file, answers) in [("per-hour.csv", &[][..]), ("table-and-index-rows.csv", &["period"])] {
        said.heading(file);
        describe(&mut said, &plan(&applied(&[&fault(file)], answers).scenario));
    }
    said
}

fn verdict(said: &mut Transcript, plan: &Plan) {
    said.say(words::verdict::headline(plan));
    said.say(words::verdict::reason(plan));
    said.list(words::verdict::notes(plan));
    said.say(words::bill::class_advice(plan));
    let findings = finish(savings::findings(plan));
    said.list(findings.iter().map(|finding| words::bill::idea(&plan.scenario, finding.idea)));
    for answer in [Answer::Fixed, Answer::Reserved, Answer::Scheduled] {
        said.say(format!("If the exam says {answer:?}: {}", words::verdict::against_exam(plan, answer)));
    }
}

fn working(said: &mut Transcript, plan: &Plan) {
    for direction in Direction::BOTH {
        said.say(words::units::summary(plan, direction));
        said.list(words::units::table(&plan.scenario, direction));
    }
    for mode in [plan.verdict.winner, Mode::AutoScaling] {
        let Some(offer) = plan.offer(mode) else { continue };
        said.say(words::mode(mode));
        said.list(words::bill::sizing(plan, offer));
        said.list(offer.bill.lines.iter().map(|line| words::bill::line(&plan.scenario, line).join(" | ")));
    }
}

fn logs(said: &mut Transcript, plan: &Plan) {
    for offer in plan.offers().filter(|offer| offer.mode == offer.base()) {
        let [conclusion, detail] = words::log::headline(plan, offer);
        said.say(format!("{conclusion}. {detail}"));
        let run = &offer.trial.run;
        let lane = log::telling_lane(&plan.demand, run);
        for entry in
            log::entries(run.lane(lane), &log::telling_window(&plan.demand, run, lane)).iter().take(4)
        {
            let [what, why] = words::log::entry(&plan.scenario, &offer.trial.setup, lane, entry);
            said.list([format!("{what} {why} {}", words::log::remedy(entry.event).unwrap_or("")).trim()]);
        }
    }
}

fn tuning(said: &mut Transcript, plan: &Plan) {
    let tuning = finish(tune::tune(plan, &|_| {}));
    said.say(words::tuning::headline(&plan.scenario, &tuning));
    said.list(words::tuning::notes(&plan.scenario, &tuning));
    let rows = tuning.best.iter().flat_map(|best| words::tuning::policy_rows(&plan.scenario, &best.point));
    said.list(rows.map(|row| row.join(" | ")));
}

#[test]
fn results() {
    for_each_plan(verdict).matches("verdicts");
    for_each_plan(working).matches("working");
    for_each_plan(logs).matches("logs");
    for_each_plan(tuning).matches("tuning");
}

/// Each clue alone and each pair, showing a sentence only the first time that it comes up.
#[test]
fn exam_guidance() {
    let mut said = Transcript::default();
    for (position, first) in Trait::ALL.into_iter().enumerate() {
        for second in Trait::ALL.into_iter().skip(position) {
            let guidance = guide(&[first, second]).unwrap();
            said.say(format!("{} + {}: {}", first.label(), second.label(), guidance.answer.label()));
            let deciding: Vec<&str> = guidance.deciding.iter().map(|clue| clue.words()).collect();
            let mut sentences = vec![guidance.reason.to_owned()];
            sentences.push(format!("The words that decide it: {}.", deciding.join(", ")));
            sentences.extend(guidance.conflicts.iter().map(ToString::to_string));
            sentences
                .extend(guidance.losers.iter().map(|(answer, why)| format!("{}: {why}", answer.label())));
            sentences.retain(|sentence| !said.0.contains(sentence));
            said.list(sentences);
        }
    }
    said.matches("exam");
}

#[test]
fn items_and_problems() {
    let mut said = Transcript::default();
    let large = format!(r#"{{"id": "{}"}}"#, "x".repeat(410_000));
    for text in
        [r#"{"id": {"S": "a"}, "n": 12}"#, r#"{"Items": [{"id": {"S": "a"}}, {"id": {"N": "1.5"}}]}"#, &large]
    {
        let items = items::read(text, None).unwrap();
        let (before, after) = words::item::headline(&items.report);
        said.heading(format!("{before}{}{after}", words::item::bytes(items.report.mean)));
        said.say(words::item::read_as(&items));
        said.list(words::item::warnings(&items));
        said.list(words::item::distances(&items.report));
    }
    for problem in ProblemKind::ALL.map(|kind| Problem::new(kind, 7)) {
        said.heading(problem.prompt());
        said.list(problem.working());
    }
    said.matches("items-and-problems");
}
