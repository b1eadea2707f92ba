//! The Calculate view: the verdict, and the figures behind it.

mod cache;
mod changes;
mod costs;
mod guide;
mod outlook;
mod picture;
mod sale;
mod savings;
mod units;
mod verdict;

use leptos::prelude::*;

pub use self::costs::{BreakEvenCard, Costs};
pub use self::guide::Guide;
pub use self::units::{Reverse, UnitCards};
pub use self::verdict::VerdictCard;
use super::cards::*;
use super::kit::*;
use super::state::app;
use crate::calc::Scenario;

#[component]
pub fn Calculate() -> impl IntoView {
    let app = app();
    let has_sale = move || app.plan.read().sale_cost.is_some();
    let has_other_changes =
        move || app.plan.with(|plan| plan.is_at_list_prices() && plan.saves_beyond_capacity());
    any_view! {
        {intro("Find the cheapest way to run a DynamoDB table without throttling.", "Type your numbers")}
        {pinned(|| any_view! { <AnswerStrip /> })}
        <div class="workspace">
            <Results class="answer"><RecordedThrottling />{staged(|| any_view! { <VerdictCard /> })}</Results>
            {staged(|| any_view! { <Form /> })}
            <Results class="results">
                {when(has_other_changes, || later!(details, changes::card()))}
                {when(has_sale, || later!(details, any_view! { <sale::Sale /> }))}
                {staged(|| any_view! { <UnitCards /> })}
                {staged(|| any_view! { <Costs /> })}
                {later!(details, further_cards())}
            </Results>
        </div>
        {later!(details, out_of_sight(grid))}
    }
}

/// They lie below the first screen.
fn further_cards() -> AnyView {
    let app = app();
    // Someone who has opened a real table did not come for the exam.
    let is_imported = app.follow(Scenario::is_imported);
    any_view! {
        {when(app.follow(Scenario::grows), || out_of_sight(outlook::card))}
        <div class="pair">
            {out_of_sight(|| any_view! { <BreakEvenCard /> })}
            {when(move || !is_imported.get(), || out_of_sight(|| any_view! { <Guide /> }))}
        </div>
        {out_of_sight(|| any_view! { <savings::Savings /> })}
        {savings_plan()}
        {cache::card()}
        {when(is_imported, guide::folded)}
        <Reverse />
    }
}
