//! The verdict's picture, and the key that says the same in words.

use leptos::prelude::*;

use crate::calc::Plan;
use crate::chart::model::Ink;
use crate::chart::sample_day;
use crate::text::answer;
use crate::text::calendar::Calendar;

pub fn picture(plan: &Plan) -> AnyView {
    let Some(day) = plan.sample_day() else { return ().into_any() };
    let ink = Ink::Mode(plan.winner().mode);
    let other = plan.alternative().filter(|other| !plan.is_today(other));
    let other_ink = other.map_or(Ink::Muted, |other| Ink::Mode(other.mode));
    let drawing = sample_day::draw(&day, Calendar::of(&plan.scenario), ink, other_ink);
    let entry = |mark: &str, ink: Ink, (name, level): (String, String)| {
        any_view! { <li class=format!("{mark} {}", ink.class())><span>{name}</span>" "<span>{level}</span></li> }
    };
    let [used, paid, instead] = answer::day_key(plan, &day);
    let lost = (!day.throttled.is_empty()).then(|| ("When it throttles".to_owned(), String::new()));
    let key = [
        ("paid", ink, paid),
        ("used", ink, used),
        ("instead", other_ink, instead),
        ("lost", Ink::Throttled, lost),
    ];
    let key: Vec<AnyView> =
        key.into_iter().filter_map(|(mark, ink, words)| Some(entry(mark, ink, words?))).collect();
    any_view! {
        <figure class="picture">
            <figcaption>{answer::day_title(plan, &day)}</figcaption>
            <div aria-hidden="true" translate="no" inner_html=drawing></div>
            <ul>{key}</ul>
        </figure>
    }
}
