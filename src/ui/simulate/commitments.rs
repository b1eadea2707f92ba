//! Cost against the number of reserved blocks.

use leptos::prelude::*;

use crate::calc::plan::Mode;
use crate::calc::prices::Term;
use crate::calc::quantity::Direction;
use crate::chart::costs;
use crate::formats::settings::{TERMS, choose, name_of};
use crate::formats::words;
use crate::ui::app::app;
use crate::ui::kit::*;

#[component]
pub fn Commitments() -> impl IntoView {
    let app = app();
    let term = RwSignal::new(app.scenario.read_untracked().commit.unwrap_or(Term::OneYear));
    let content = move || {
        let terms = options(
            &[Term::OneYear, Term::ThreeYears].map(|term| (name_of(TERMS, Some(term)), words::term(term))),
        );
        let set_term = move |name: String| {
            choose(TERMS, &name).into_iter().flatten().for_each(|chosen| term.set(chosen))
        };
        let basis = with_plan(move |plan| {
            let mode = Mode::Reserved(term.get());
            hint(&match (plan.offer(mode), plan.not_sold(mode)) {
                (Some(offer), _) => format!(
                    "On top of {}, in {}.",
                    words::phrase(offer.base()),
                    plan.scenario.table.region.code
                ),
                (_, why) => why.map(|why| words::bill::not_sold(&plan.scenario, why)).unwrap_or_default(),
            })
        });
        view! {
            <div class="pickers">
                <Segments label="Term" options=terms value=move || name_of(TERMS, Some(term.get())).to_owned() on_change=set_term />
                {basis}
            </div>
            <div class="pair">{Vec::from(Direction::BOTH.map(|direction| blocks(term, direction)))}</div>
            <div class="fields">
                <Field key="owned-rcu" label="Reserved RCU you own" />
                <Field key="owned-wcu" label="Reserved WCU you own" />
                {hint("Count only those that other tables leave free. You owe their charges whatever you choose, so no option includes them.")}
                {hint("Database Savings Plans also cover DynamoDB, on-demand included. They are not priced here.")}
            </div>
        }
    };
    view! { <section class="card slim"><Fold title="Commitments: how many blocks to reserve">{content()}</Fold></section> }
}

fn blocks(term: RwSignal<Term>, direction: Direction) -> AnyView {
    let app = app();
    let offer = Memo::new(move |_| app.plan.read().reservable(term.get(), direction));
    let chart = Memo::new(move |_| {
        offer.read().as_ref().map(|offer| costs::blocks(offer, direction)).unwrap_or_default()
    });
    let payback = move || offer.read().as_ref().map(words::bill::payback).unwrap_or_default();
    when(
        move || offer.read().is_some(),
        move || view! { <div><Plot figure=chart /><p>{text(payback)}</p></div> }.into_any(),
    )
}
