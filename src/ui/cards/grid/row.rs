//! What the rows of access patterns and of indexes have in common.
//! On a narrow screen, a row is a card that opens to its fields.

use std::time::Duration;

use leptos::prelude::*;

use crate::calc::{Money, Shares};
use crate::text;
use crate::ui::kit::*;

/// A hundred rows would hold up the page if they were all built at once.
const ROWS_AT_ONCE: usize = 5;

/// The heading of the last column.
pub const SHARE: &str = "Share of request costs, if on-demand";

/// All that a row says besides its fields. Each pair is something, and a note under it.
#[derive(Clone, Default, PartialEq)]
pub struct Summary {
    /// Stands in for the fields of a closed card.
    pub outline: [String; 2],
    pub units: [String; 2],
    pub share: Option<Share>,
}

#[derive(Clone, PartialEq)]
pub struct Share {
    words: [String; 2],
    percent: f64,
}

impl Share {
    pub fn of(shares: &Shares, cost: Money) -> Self {
        Self { words: text::shares::share(shares, cost), percent: shares.share(cost).0.round() }
    }
}

pub struct Row {
    /// Such as “GSI 2”.
    pub name: String,
    /// What stands for it in the first column.
    pub number: String,
    pub is_open: RwSignal<bool>,
    pub summary: Box<dyn Fn() -> Summary + Send + Sync>,
    pub fields: AnyView,
    /// The rarer settings and the working, which are built when the row is opened.
    pub details: Box<dyn Fn() -> AnyView + Send + Sync>,
}

impl Row {
    pub fn view(self) -> AnyView {
        let Self { name, number, is_open, summary, fields, details } = self;
        let summary = memo(summary);
        let figures = move || {
            let Summary { units: [units, units_note], share, .. } = summary.get();
            let share = share.map(|Share { words: [share, cost], percent }| {
                any_view! {
                    <p class="share">
                        <meter max="100" value=percent.to_string() aria-hidden="true"></meter>
                        <strong>{share}</strong><span class="unseen">" of request costs, "</span><small>{cost}</small>
                    </p>
                }
            });
            any_view! { <p class="each"><strong>{units}</strong>" "<small>{units_note}</small></p>{share} }
        };
        let outline = move |line: usize| live_text(move || summary.read().outline[line].clone());
        any_view! {
            <div class="part" role="group" aria-label=name.clone()>
                <button
                    type="button"
                    class="opener"
                    aria-label=format!("{name}: details")
                    aria-expanded=live_value(move || is_open.get().to_string())
                    on:click=listener(move |_| is_open.update(|is_open| *is_open = !*is_open))
                >
                    {number}
                </button>
                <p class="outline"><strong translate="no">{outline(0)}</strong>" "<small>{outline(1)}</small></p>
                <div class="cells">{fields}</div>
                {live(figures)}
                {when(is_open, move || any_view! { <div class="details">{details()}</div> })}
            </div>
        }
    }
}

/// The columns' headings. Screen readers skip them, since each field has a label of its own.
pub fn head(labels: &[&'static str]) -> AnyView {
    let cells = Vec::from_iter(labels.iter().map(|&label| any_view! { <span>{label}</span> }));
    any_view! { <div class="head" aria-hidden="true">{cells}</div> }
}

/// A row for each number from 1, a few at a time.
pub fn rows(count: RwSignal<usize>, row: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
    let allowed = RwSignal::new(ROWS_AT_ONCE);
    effect(move || {
        // It stays ahead of the count, so that a new row is there in time to take the focus.
        let allow_more = move || allowed.update(|allowed| *allowed += ROWS_AT_ONCE);
        if allowed.get() <= count.get()
            && let Ok(timer) = set_timeout_with_handle(allow_more, Duration::ZERO)
        {
            on_cleanup(move || timer.clear());
        }
    });
    numbered(move || count.get().min(allowed.get()), row)
}
