//! Shows a chart: its drawing, a read-out by pointer, touch and keyboard, and its numbers.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::*;
use crate::chart::layout::Layout;
use crate::chart::model::{Chart, Point};
use crate::chart::svg;
use crate::ui::browser::{files, size};

/// What a user does to a chart besides reading it.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// By a share of the chart's width.
    Pan(f64),
    /// Multiplies the span in view, about a point a share of the way along.
    Zoom(f64, f64),
    /// A press or drag, at these values.
    Touch(Point),
    /// The up or down key on this row.
    Nudge(usize, f64),
}

const HELP: &str = "Point, touch or use the arrow keys to read it.";

#[component]
pub fn Plot(
    chart: Memo<Chart>,
    #[prop(optional, into)] on_gesture: Option<Handler<Gesture>>,
    /// Without the title, table and download.
    #[prop(optional)]
    bare: bool,
    /// Which row is being read, for a parent that acts on it.
    #[prop(optional)]
    cursor: RwSignal<Option<usize>>,
) -> impl IntoView {
    let node = NodeRef::<html::Div>::new();
    let width = RwSignal::new(300.0);
    effect(move || {
        let Some(element) = node.get() else { return };
        let watched = element.clone();
        let measure = move || {
            let now = f64::from(element.client_width());
            if now > 0.0 && width.try_get_untracked().is_some_and(|before| before != now) {
                width.set(now);
            }
        };
        measure();
        size::watch(&watched, Box::new(measure));
    });
    let layout = Memo::new(move |_| Layout::new(&chart.read(), width.get()));
    let interactive = on_gesture.is_some();
    let on_gesture = StoredValue::new(on_gesture);
    let send = move |gesture: Gesture| on_gesture.get_value().iter().for_each(|action| action.run(gesture));
    let pixel = move |event: &MouseEvent| {
        let frame = node.get_untracked().map(|node| node.get_bounding_client_rect());
        frame.map_or((0.0, 0.0), |frame| {
            (f64::from(event.client_x()) - frame.left(), f64::from(event.client_y()) - frame.top())
        })
    };

    // The pointers that are down, each with its last position along the axis.
    let held = StoredValue::new(Vec::<(i32, f64)>::new());
    let moved = move |event: PointerEvent| {
        let (x, y) = pixel(&event);
        let layout = layout.get_untracked();
        let share = layout.x.share(x);
        let value = layout.x.value(x);
        if event.type_() == "pointerdown" {
            held.write_value().push((event.pointer_id(), share));
            node.get_untracked().map(|node| node.set_pointer_capture(event.pointer_id()));
        }
        let pointers = held.get_value();
        if let Some(at) = pointers.iter().position(|&(id, _)| id == event.pointer_id()) {
            held.write_value()[at].1 = share;
            match pointers.iter().find(|&&(id, _)| id != event.pointer_id()) {
                Some(&(_, other)) => send(Gesture::Zoom(
                    (pointers[at].1 - other).abs().max(0.02) / (share - other).abs().max(0.02),
                    other,
                )),
                None => [Gesture::Pan(pointers[at].1 - share), Gesture::Touch((value, layout.y.value(y)))]
                    .into_iter()
                    .for_each(send),
            }
        }
        cursor.set(Some(chart.read_untracked().row_at(value)));
    };
    let lifted =
        move |event: PointerEvent| held.update_value(|held| held.retain(|&(id, _)| id != event.pointer_id()));
    let zoom_at = move |event: &MouseEvent, factor: f64| {
        send(Gesture::Zoom(factor, layout.get_untracked().x.share(pixel(event).0)))
    };
    let wheel = move |event: WheelEvent| {
        // A plain wheel scrolls the page. A trackpad's pinch arrives with Ctrl held.
        if interactive && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            zoom_at(&event, (1.0 + event.delta_y() / 100.0).clamp(0.7, 1.4));
        }
    };
    let key = move |event: KeyboardEvent| {
        let last = chart.read_untracked().rows.len().saturating_sub(1);
        let row = cursor.get_untracked();
        let at = row.map_or(0.5, |row| row as f64 / last.max(1) as f64).min(1.0);
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowRight" => cursor.set(Some(row.map_or(0, |row| last.min(row + 1)))),
            "ArrowLeft" => cursor.set(Some(row.map_or(last, |row| row.saturating_sub(1).min(last)))),
            "Home" => cursor.set(Some(0)),
            "End" => cursor.set(Some(last)),
            _ if !interactive => return,
            "+" | "=" => send(Gesture::Zoom(0.5, at)),
            "-" => send(Gesture::Zoom(2.0, at)),
            "PageUp" => send(Gesture::Pan(-0.5)),
            "PageDown" => send(Gesture::Pan(0.5)),
            "ArrowUp" => send(Gesture::Nudge(row.unwrap_or(0), 1.0)),
            "ArrowDown" => send(Gesture::Nudge(row.unwrap_or(0), -1.0)),
            _ => return,
        }
        event.prevent_default();
    };

    let reading = move || cursor.get().and_then(|row| chart.read().reading(row));
    let cursor_left = move || {
        let x = cursor.get().and_then(|row| Some(chart.read().rows.get(row)?[0]));
        x.map_or("-9px".to_owned(), |x| format!("{}px", layout.read().x.pixel(x) as i32))
    };
    let title = LiveText::from(move || chart.read().title.clone());
    let numbers = move || {
        let chart = chart.read();
        let head: Vec<&str> = chart.columns.iter().map(|(name, _)| name.as_str()).collect();
        table(&chart.title, &head, chart.rows.iter().map(|row| chart.cells(row)).collect())
    };
    let download =
        move |()| chart.with_untracked(|chart| files::download(&chart.title, "svg", &svg::file(chart)));
    view! {
        <div class=if bare { "chart bare" } else { "chart" }>
            {(!bare).then(|| view! { <h2>{live_text(title.clone())}</h2> }.into_any())}
            <div
                class="plot"
                node_ref=node
                tabindex="0"
                role="slider"
                aria-label=live_value(title)
                aria-valuemin="0"
                aria-valuemax=live_value(move || chart.read().rows.len().to_string())
                aria-valuenow=live_value(move || cursor.get().unwrap_or(0).to_string())
                aria-valuetext=live_value(move || reading().unwrap_or(HELP.to_owned()))
                on:pointerdown=listener(moved)
                on:pointermove=listener(moved)
                on:pointerup=listener(lifted)
                on:pointercancel=listener(lifted)
                on:dblclick=listener(move |event: MouseEvent| zoom_at(&event, 0.4))
                on:wheel=listener(wheel)
                on:keydown=listener(key)
            >
                <div aria-hidden="true" inner_html=live_value(move || svg::draw(&chart.read(), &layout.read()))></div>
                <div class="cursor" style:left=live_value(cursor_left)></div>
            </div>
            <p class="readout" aria-hidden="true">{live_text(move || reading().unwrap_or(if bare { "" } else { HELP }.to_owned()))}</p>
            {(!bare).then(|| numbers_and_download(Arc::new(move || live(numbers)), download.into()))}
        </div>
    }
}

/// The fold under a chart.
pub fn numbers_and_download(numbers: ChildrenFn, download: Handler) -> AnyView {
    view! {
        <Fold title="Numbers and download">
            {numbers()}
            <div class="buttons"><Button label="Download as SVG" on_click=download.clone() /></div>
        </Fold>
    }
    .into_any()
}
