//! The Calculate view: the verdict, and the figures behind it.

mod costs;
mod guide;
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

#[component]
pub fn Calculate() -> impl IntoView {
    any_view! {
        {intro("Find the cheapest way to run a DynamoDB table without throttling.", "Type your numbers, or start from an example.")}
        <div class="workspace">
            <Results class="answer"><RecordedThrottling /><VerdictCard /></Results>
            <Form />
            <Results class="results">
                <sale::Sale />
                <UnitCards />
                <Costs />
                <div class="pair">
                    <BreakEvenCard />
                    <Guide />
                </div>
                <savings::Savings />
                <Reverse />
            </Results>
        </div>
    }
}
