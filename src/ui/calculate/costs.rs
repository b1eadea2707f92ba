//! The options side by side, each opening to its working, and the break-even chart.

use leptos::prelude::*;

use crate::calc::bill::Bill;
use crate::calc::plan::{Mode, Offer, Plan};
use crate::calc::today::{Basis, today};
use crate::chart::costs;
use crate::chart::figure::Ink;
use crate::formats::number::{money, percent};
use crate::formats::settings::{MODES, name_of};
use crate::formats::words;
use crate::ui::app::app;
use crate::ui::kit::*;

#[component]
pub fn Costs() -> impl IntoView {
    let app = app();
    let title = move || {
        let plan = app.plan.read();
        let cheapest =
            plan.offers().reduce(|best, next| if next.total() < best.total() { next } else { best });
        format!(
            "Monthly cost: {} has the lowest bill",
            words::phrase(cheapest.map_or(Mode::OnDemand, |offer| offer.mode))
        )
    };
    view! {
        <section class="card costs">
            <h2>{text(title)}</h2>
            <div class="option head" aria-hidden="true">
                <span class="throughput">"Throughput"</span>
                <span class="total">"Whole bill"</span>
                <span class="throttling">"Throttling"</span>
            </div>
            {Vec::from(Mode::ALL.map(option))}
            {with_plan(now)}
        </section>
    }
}

fn option(mode: Mode) -> AnyView {
    let is_open = RwSignal::new(false);
    let summary = with_plan(move |plan| match (plan.offer(mode), plan.not_sold(mode)) {
        (Some(offer), _) => row(plan, offer),
        (_, why) => view! {
            <span class="name">{words::mode(mode)}</span>
            <span class="absent">{why.map(|why| words::bill::not_sold(&plan.scenario, why))}</span>
        }
        .into_any(),
    });
    let working = move || {
        with_plan(move |plan| {
            match plan.offer(mode) {
            Some(offer) => view! { {list("notes", words::bill::sizing(plan, offer))}{bill(plan, &offer.bill, words::mode(mode))} }.into_any(),
            None if plan.scenario.table.vector_indexes > 0 => hint("AWS allows vector indexes only on on-demand tables."),
            None => hint("AWS sells reserved capacity for Standard tables only, and each term only in some Regions."),
        }
        })
    };
    let toggled = listener(move |event: web_sys::Event| {
        is_open.try_set(event_target::<web_sys::HtmlDetailsElement>(&event).open());
    });
    view! { <details on:toggle=toggled><summary class="option">{summary}</summary>{when(move || is_open.get(), working)}</details> }.into_any()
}

fn row(plan: &Plan, offer: &Offer) -> AnyView {
    let (name, throughput) = (name_of(MODES, offer.mode), offer.bill.throughput());
    let cell = |class: &'static str, label: &'static str, figure: AnyView| view! { <span class=class><span class="label">{label}</span>{figure}</span> };
    let base = Some(offer.base())
        .filter(|&base| base != offer.mode)
        .map(|base| format!("on {}", words::phrase(base)));
    view! {
        <span class="name">
            {words::mode(offer.mode)}" "
            {(offer.mode == plan.verdict.winner).then(|| view! { <span class="badge">"Best fit"</span> }.into_any())}
            {base.map(|base| view! { <small>{base}</small> }.into_any())}
        </span>
        <span class="bar"><span class=Ink::Mode(offer.mode).class_and_colour().0 style:width=format!("{}%", costs::bar(plan, offer))></span></span>
        {cell("throughput", "Throughput ", figure(&format!("cost.{name}"), throughput.0, money(throughput)))}
        {cell("total", "Whole bill ", figure(&format!("total.{name}"), offer.total().0, money(offer.total())))}
        {cell(
            if offer.trial.throttled > 0.0 { "throttling throttled" } else { "throttling" },
            "Throttling ",
            figure(&format!("throttled.{name}"), offer.trial.throttled, words::throttling(offer)),
        )}
    }
    .into_any()
}

fn bill(plan: &Plan, bill: &Bill, name: &str) -> AnyView {
    let mut rows: Vec<Vec<String>> =
        bill.lines.iter().map(|line| words::bill::line(&plan.scenario, line).to_vec()).collect();
    rows.push(vec!["Whole bill".to_owned(), String::new(), money(bill.total())]);
    table(&format!("{name}: the bill"), ["Line", "Working", "A month"].map(String::from).to_vec(), rows)
}

/// The table as it is set up today, where files said how that is.
fn now(plan: &Plan) -> AnyView {
    let Some(today) = today(plan) else { return ().into_any() };
    let basis = match today.basis {
        Basis::OnDemand => "on-demand",
        Basis::Described => "as described",
        Basis::Recorded => "as recorded",
    };
    view! {
        <details>
            <summary class="option">
                <span class="name">"Today's capacity "<small>{basis}</small></span>
                <span class="throughput"><span class="label">"Throughput "</span>{money(today.bill.throughput())}</span>
                <span class="total"><span class="label">"Whole bill "</span>{money(today.bill.total())}</span>
            </summary>
            {bill(plan, &today.bill, "Today")}
        </details>
    }
    .into_any()
}

#[component]
pub fn BreakEven() -> impl IntoView {
    let app = app();
    let chart = Memo::new(move |_| costs::break_even(&app.plan.read()));
    let words = with_plan(|plan| {
        let costs = &plan.break_even;
        view! {
            <p class="hint">
                {format!("Fixed capacity costs {}, and using all of it on demand {}: the ratio is ", money(costs.fixed), money(costs.on_demand_full))}
                {figure("break-even", costs.percent(), percent(costs.percent()))}
                ". Your traffic uses "
                {figure("utilization", costs.utilization(), percent(costs.utilization()))}
                ", weighted by price. The free tier is left out."
            </p>
        }
        .into_any()
    });
    view! { <section class="card"><Plot figure=chart />{words}</section> }
}
