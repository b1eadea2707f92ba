//! Cost against the number of reserved blocks.

use leptos::prelude::*;

use crate::calc::{Direction, Mode, Term};
use crate::chart::costs;
use crate::link::settings::{ScenarioKey, TERMS};
use crate::text::{self, name_of};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn Commitments() -> impl IntoView {
    let app = app();
    let term = RwSignal::new(app.scenario.read_untracked().assumptions.commit.unwrap_or(Term::OneYear));
    let content = move || {
        let list = |&term: &Term| Listed::new(name_of(TERMS, Some(term)), text::term(term));
        let picker = Picker::of_signal(&Term::BOTH, list, term);
        let basis = with_plan(move |plan| {
            let mode = Mode::Reserved(term.get());
            let table = &plan.scenario.table;
            hint(&match (plan.offer(mode), mode.not_sold(table)) {
                (Some(offer), _) => {
                    format!("On top of {}, in {}.", text::phrase(offer.base()), table.region.code)
                }
                (_, why) => why.map(|why| text::bill::not_sold(&plan.scenario, why)).unwrap_or_default(),
            })
        });
        any_view! {
            <div class="pickers">
                <Segments label="Term" picker />
                {basis}
            </div>
            <div class="pair">{Vec::from(Direction::BOTH.map(|direction| blocks(term, direction)))}</div>
            <div class="fields">
                <Field key=ScenarioKey::OwnedRcu label="Reserved RCU you own" />
                <Field key=ScenarioKey::OwnedWcu label="Reserved WCU you own" />
                {hint("Count only those that other tables leave free. You owe their charges whatever you choose, so no option includes them.")}
                {hint("Database Savings Plans also cover DynamoDB, on-demand included. They are not priced here.")}
            </div>
        }
    };
    any_view! { <section class="card slim"><Fold title="Commitments: how many blocks to reserve">{content()}</Fold></section> }
}

fn blocks(term: RwSignal<Term>, direction: Direction) -> AnyView {
    let app = app();
    let offer = Memo::new(move |_| app.plan.read().reservable(term.get(), direction));
    let chart = Memo::new(move |_| {
        offer.read().as_ref().map(|offer| costs::blocks(offer, direction)).unwrap_or_default()
    });
    let payback = move || offer.read().as_ref().map(text::bill::payback).unwrap_or_default();
    let shown = move || any_view! { <div><Plot chart /><p>{live_text(payback)}</p></div> };
    when(move || offer.read().is_some(), shown)
}
