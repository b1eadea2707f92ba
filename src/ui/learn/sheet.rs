//! The study sheet, which prints on one page.

use leptos::prelude::*;

use crate::learn::{Lesson, sheet};
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn Sheet() -> impl IntoView {
    let lesson = |lesson: Lesson| {
        let head: Vec<&str> = lesson.columns.iter().map(String::as_str).collect();
        let rows = (!lesson.rows.is_empty()).then(|| table(&lesson.title, &head, lesson.rows));
        any_view! { <section><h3>{lesson.title}</h3>{rows}{list("notes", lesson.points)}</section> }
    };
    let lessons = sheet(app().scenario.read_untracked().table.region);
    any_view! {
        <section class="card sheet">
            <div class="row">
                <h2 class="headline">"DynamoDB capacity on one page"</h2>
                <Button label="Print" on_click=|()| drop(window().print()) />
            </div>
            {lessons.into_iter().map(lesson).collect::<Vec<_>>()}
        </section>
    }
}
