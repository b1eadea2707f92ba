//! The options side by side, each opening to its working, and the break-even chart.

use leptos::prelude::*;

use crate::calc::{Bill, Mode, Offer, Plan, TodayBasis};
use crate::chart::costs;
use crate::chart::model::Ink;
use crate::text::number::money;
use crate::text::{self, Figure};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn Costs() -> impl IntoView {
    let app = app();
    let title = move || {
        format!("Monthly cost: {} has the lowest bill", text::phrase(app.plan.read().offers.cheapest().mode))
    };
    any_view! {
        <section class="card costs">
            <h2>{live_text(title)}</h2>
            <div class="option head" aria-hidden="true">
                <span class="throughput">"Throughput"</span>
                <span class="total">"Whole bill"</span>
                <span class="throttling">"Throttling"</span>
            </div>
            {Vec::from(Mode::ALL.map(option))}
            {with_plan(today)}
        </section>
    }
}

fn option(mode: Mode) -> AnyView {
    let is_open = RwSignal::new(false);
    let summary = with_plan(move |plan| match (plan.offer(mode), mode.not_sold(&plan.scenario.table)) {
        (Some(offer), _) => row(plan, offer),
        (_, why) => any_view! {
            <span class="name">{text::mode(mode)}</span>
            <span class="absent">{why.map(|why| text::bill::not_sold(&plan.scenario, why))}</span>
        },
    });
    let working = move || {
        with_plan(move |plan| match plan.offer(mode) {
            Some(offer) => {
                let sizing = list("notes", text::bill::sizing(plan, offer));
                any_view! { {sizing}{bill(plan, &offer.bill, text::mode(mode))} }
            }
            None if plan.scenario.table.must_be_on_demand() => {
                hint("AWS allows vector indexes only on on-demand tables.")
            }
            None => hint(
                "AWS sells reserved capacity for Standard tables only, and each term only in some Regions.",
            ),
        })
    };
    any_view! {
        <details on:toggle=follow_toggle(is_open)>
            <summary class="option">{summary}</summary>
            {when(move || is_open.get(), working)}
        </details>
    }
}

fn row(plan: &Plan, offer: &Offer) -> AnyView {
    let [throughput, total, throttled] = Figure::of_offer(offer);
    let base = Some(offer.base())
        .filter(|&base| base != offer.mode)
        .map(|base| format!("on {}", text::phrase(base)));
    any_view! {
        <span class="name">
            {text::mode(offer.mode)}" "
            {(offer.mode == plan.verdict.winner).then(|| any_view! { <span class="badge">"Best fit"</span> })}
            {base.map(|base| any_view! { <small>{base}</small> })}
        </span>
        <span class="bar"><span class=Ink::Mode(offer.mode).class() style:width=format!("{}%", costs::bar(plan, offer).0)></span></span>
        {cell("throughput", "Throughput ", figure(throughput))}
        {cell("total", "Whole bill ", figure(total))}
        {cell(if offer.trial.throttled.0 > 0.0 { "throttling throttled" } else { "throttling" }, "Throttling ", figure(throttled))}
    }
}

/// One figure of an option's row.
fn cell(class: &'static str, label: &'static str, value: AnyView) -> AnyView {
    any_view! { <span class=class><span class="label">{label}</span>{value}</span> }
}

fn bill(plan: &Plan, bill: &Bill, name: &str) -> AnyView {
    let mut rows: Vec<Vec<String>> =
        bill.lines.iter().map(|line| text::bill::line(&plan.scenario, line).to_vec()).collect();
    rows.push(vec!["Whole bill".to_owned(), String::new(), money(bill.total())]);
    table(&format!("{name}: the bill"), &["Line", "Working", "A month"], rows)
}

/// The table as it is set up today, where files said how that is.
fn today(plan: &Plan) -> AnyView {
    let Some(today) = plan.today() else { return ().into_any() };
    let basis = match today.basis {
        TodayBasis::OnDemand => "on-demand",
        TodayBasis::Described => "as described",
        TodayBasis::Recorded => "as recorded",
    };
    any_view! {
        <details>
            <summary class="option">
                <span class="name">"Today's capacity "<small>{basis}</small></span>
                {cell("throughput", "Throughput ", money(today.bill.throughput()).into_any())}
                {cell("total", "Whole bill ", money(today.bill.total()).into_any())}
            </summary>
            {bill(plan, &today.bill, "Today")}
        </details>
    }
}

#[component]
pub fn BreakEvenCard() -> impl IntoView {
    let app = app();
    let chart = Memo::new(move |_| costs::break_even(&app.plan.read()));
    let words = with_plan(|plan| hint_of(prose(&text::bill::break_even(&plan.break_even))));
    any_view! { <section class="card"><Plot chart />{words}</section> }
}
