//! The advice: what to use, why, what to set, and the way to see it run.

use leptos::prelude::*;

use super::picture::picture;
use crate::calc::{Mode, Plan};
use crate::link::page::View;
use crate::link::{examples, recommended};
use crate::text::answer::{self, Difference};
use crate::text::number::round_money;
use crate::text::verdict::CaveatWords;
use crate::text::{self, Figure, Prose, TermFinder, verdict};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::{OpenDialog, app};

/// More would push the rest of the page away. The option's row in the table of costs has them all.
const MOST_SETTINGS: usize = 6;

#[component]
pub fn VerdictCard() -> impl IntoView {
    let app = app();
    let has_next_steps = move || app.page.read().has_views() && app.plan.read().demand.total() > 0.0;
    let caveats = memo(move || verdict::alarms_and_notes(&app.plan.read()));
    any_view! {
        <section class="card verdict" aria-label="Verdict">
            <Staleness />
            <div class="lead">
                {with_plan(move |plan| words(plan, &caveats.read().alarms))}
                {when(has_next_steps, next_steps)}
                {staged(|| with_plan(picture))}
            </div>
            <div class="small-print">{with_plan(move |plan| notes(plan, caveats.get()))}{settings()}{lesson()}</div>
        </section>
    }
}

/// The heading reads as `verdict::headline` does. It is built here so that its cost can stand large.
fn words(plan: &Plan, alarms: &[Prose]) -> AnyView {
    let finder = &mut TermFinder::default();
    let winner = plan.winner();
    let advice = prose_in(&verdict::advice(plan).into(), finder);
    let cost = large(round_money(winner.total()), "a month", finder);
    let difference = answer::difference(plan).map(|Difference { amount, than, is_saving }| {
        let amount = large(amount, &than, finder);
        any_view! { <p class=if is_saving { "amount less" } else { "amount more-costly" }>{amount}</p> }
    });
    let alarms = list_in("warning", alarms.to_vec(), finder);
    let reason = prose_in(&answer::reason(plan), finder);
    any_view! {
        <div class="amounts" aria-live="polite" aria-atomic="true">
            <h2 class="headline">
                <data data-figure=Figure::Verdict(winner.mode).name() value=text::mode_name(winner.mode)>
                    <span class="advice">{advice}<span class="unseen">": "</span></span>
                    <span class="amount">{cost}</span>
                </data>
            </h2>
            {difference}
        </div>
        <div class="why">{alarms}<p>{reason}</p></div>
    }
}

fn large(number: String, after: &str, finder: &mut TermFinder) -> AnyView {
    let after = prose_in(&after.into(), finder);
    any_view! { <bdi translate="no">{number}</bdi>" "{after} }
}

fn notes(plan: &Plan, CaveatWords { alarms, notes }: CaveatWords) -> AnyView {
    let than = answer::difference(plan).map(|difference| difference.than).unwrap_or_default();
    let alarms = String::from_iter(alarms.iter().map(|alarm| format!("{alarm} ")));
    let above = format!("{}. {than}. {alarms}{}", verdict::advice(plan), answer::reason(plan));
    list_in("notes", notes, &mut TermFinder::after(&above))
}

/// What an example teaches, for as long as the scenario is that example.
fn lesson() -> AnyView {
    let app = app();
    let example =
        move || examples::position_of(&app.plan.read().scenario).filter(|_| app.page.read().has_views());
    let fold = |at: usize| {
        let lesson = list("notes", vec![examples::ALL[at].lesson]);
        any_view! { <details><summary><span class="title">"About this example"</span></summary>{lesson}</details> }
    };
    keyed(example, move |at: Option<usize>| at.map(fold).into_any())
}

fn next_steps() -> AnyView {
    let app = app();
    let winner = move || app.plan.read().winner().base();
    // Simulate shows the options, and today's table may be set up as none of them is.
    let can_be_shown = move || {
        app.plan.with(|plan| {
            plan.offer(winner()).is_some_and(|offer| offer.trial.setup == plan.winner().trial.setup)
        })
    };
    let loser = move || {
        app.plan
            .read()
            .cheaper_but_unsafe()
            .filter(|offer| offer.trial.outage.is_some())
            .map(|offer| offer.mode)
    };
    let simulate = move |mode: Mode| {
        app.page.update(|page| {
            page.view = View::Simulate;
            page.option = Some(mode);
        });
        focus_soon(".timeline .plot");
    };
    let why_not = move |mode: Option<Mode>| {
        let button = |mode: Mode| {
            let label = format!("See where {} throttles", text::phrase(mode));
            any_view! { <Button label class="plain" on_click=move |()| simulate(mode) /> }
        };
        mode.map(button).into_any()
    };
    let export = move |()| app.dialog.set(Some(OpenDialog::Export));
    let changes_something = move || !app.plan.read().advice.keeps_today;
    any_view! {
        <div class="buttons">
            <Button label="Get the settings" class="primary" on_click=export shown=changes_something />
            <Button label="See it minute by minute" on_click=move |()| simulate(untrack(winner)) shown=can_be_shown />
            {keyed(loser, why_not)}
        </div>
    }
}

/// It starts open for a practice question, whose answer may be one of its lines.
fn settings() -> AnyView {
    let is_open = untrack(|| app().is_trying());
    let plan = app().plan;
    let lines = memo(move || lines(&plan.read()));
    let title = with_plan(
        |plan| any_view! { <data data-figure=recommended::FIGURE value=recommended::keys(plan)>"What to set"</data> },
    );
    let class = move || if lines.read().is_empty() { "to-set empty" } else { "to-set" }.to_owned();
    any_view! {
        <details class=live_value(class) open=is_open>
            <summary><span class="title">{title}</span></summary>
            {live(move || list("notes", lines.get()))}
        </details>
    }
}

fn lines(plan: &Plan) -> Vec<String> {
    let mut lines = Vec::from_iter(text::tuning::advised(plan).iter().map(ToString::to_string));
    if lines.len() > MOST_SETTINGS {
        lines.truncate(MOST_SETTINGS);
        lines.push("Open this option in the table of costs to see the rest.".to_owned());
    }
    lines
}
