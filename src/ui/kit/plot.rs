//! Shows a chart: its drawing, a read-out by pointer, touch and keyboard, and its numbers.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::*;
use crate::chart::cursor::Cursor;
use crate::chart::layout::Layout;
use crate::chart::model::Chart;
use crate::chart::svg;
use crate::ui::browser::{files, size};

/// What a user does to a chart besides reading it.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// By a share of the chart's width.
    Pan { share: f64 },
    /// Multiplies the span in view by `factor`. The point that is `about` of the way along stays still.
    Zoom { factor: f64, about: f64 },
    /// The same by a key or a button. The place being read, at `x`, stays still. Without one, the middle does.
    ZoomOn { factor: f64, x: Option<f64> },
    /// A press or drag, in the units of the chart's axes.
    Touch { x: f64, y: f64 },
    /// The up key (a `step` of 1) or the down key (-1), while this row, at `x`, is being read.
    Nudge { row: usize, x: Option<f64>, step: f64 },
}

impl Gesture {
    pub const EARLIER: Self = Self::Pan { share: -0.5 };
    pub const LATER: Self = Self::Pan { share: 0.5 };

    pub fn zoom_in(x: Option<f64>) -> Self {
        Self::ZoomOn { factor: 0.5, x }
    }

    pub fn zoom_out(x: Option<f64>) -> Self {
        Self::ZoomOn { factor: 2.0, x }
    }
}

/// A finger or a mouse button that is down.
#[derive(Clone, Copy)]
struct HeldPointer {
    id: i32,
    /// Where it last was, as a share of the chart's width.
    share: f64,
}

/// Fingers closer than this share of the width count as this far apart, so a pinch never divides by zero.
const LEAST_PINCH: f64 = 0.02;

/// Shown only while the keyboard is on the chart, and read out by screen readers.
const HELP: &str = "Use the arrow keys to read the chart.";

#[component]
pub fn Plot(
    chart: Memo<Chart>,
    #[prop(optional, into)] on_gesture: Option<Handler<Gesture>>,
    /// Without the title, table and download.
    #[prop(optional)]
    bare: bool,
    /// The place that is being read, for charts that share it.
    #[prop(optional)]
    cursor: RwSignal<Option<Cursor>>,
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

    let row_read = move || cursor.get().map(|cursor| cursor.row(&chart.read()));
    let read_row = move |row: usize| cursor.set(Cursor::on(&chart.read_untracked(), row));

    let held = StoredValue::new(Vec::<HeldPointer>::new());
    let moved = move |event: PointerEvent| {
        let (x, y) = pixel(&event);
        let layout = layout.get_untracked();
        let share = layout.x.share(x);
        let value = layout.x.value(x);
        let id = event.pointer_id();
        if event.type_() == "pointerdown" {
            held.write_value().push(HeldPointer { id, share });
            node.get_untracked().map(|node| node.set_pointer_capture(id));
        }
        let pointers = held.get_value();
        if let Some(at) = pointers.iter().position(|pointer| pointer.id == id) {
            let before = pointers[at].share;
            held.write_value()[at].share = share;
            if let Some(other) = pointers.iter().find(|pointer| pointer.id != id) {
                let gap = |share: f64| (share - other.share).abs().max(LEAST_PINCH);
                send(Gesture::Zoom { factor: gap(before) / gap(share), about: other.share });
            } else {
                send(Gesture::Pan { share: before - share });
                send(Gesture::Touch { x: value, y: layout.y.value(y) });
            }
        }
        read_row(chart.with_untracked(|chart| chart.row_at(value)));
    };
    let lifted =
        move |event: PointerEvent| held.write_value().retain(|pointer| pointer.id != event.pointer_id());
    let zoom_at = move |event: &MouseEvent, factor: f64| {
        send(Gesture::Zoom { factor, about: layout.get_untracked().x.share(pixel(event).0) })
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
        let row = untrack(row_read);
        // A zoom keeps to the place that is shown as being read, so the cursor must not lie outside the chart.
        let settled_x = || {
            cursor.set(cursor.get_untracked().and_then(|cursor| cursor.in_view(&chart.read_untracked())));
            cursor.get_untracked().map(|cursor| cursor.x)
        };
        let nudge = |step: f64| Gesture::Nudge { row: row.unwrap_or(0), x: settled_x(), step };
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowRight" => read_row(row.map_or(0, |row| last.min(row + 1))),
            "ArrowLeft" => read_row(row.map_or(last, |row| row.saturating_sub(1))),
            "Home" => read_row(0),
            "End" => read_row(last),
            _ if !interactive => return,
            "+" | "=" => send(Gesture::zoom_in(settled_x())),
            "-" => send(Gesture::zoom_out(settled_x())),
            "PageUp" => send(Gesture::EARLIER),
            "PageDown" => send(Gesture::LATER),
            "ArrowUp" => send(nudge(1.0)),
            "ArrowDown" => send(nudge(-1.0)),
            _ => return,
        }
        event.prevent_default();
    };

    let reading = move || row_read().and_then(|row| chart.read().reading(row));
    let cursor_left = move || {
        let x = row_read().and_then(|row| Some(chart.read().rows.get(row)?[0]));
        x.map_or("-9px".to_owned(), |x| format!("{}px", layout.read().x.pixel(x) as i32))
    };
    let cursor_line = move || any_view! { <div class="cursor" style:left=live_value(cursor_left)></div> };
    let title = LiveText::from(move || chart.read().title.clone());
    let numbers = move || {
        let chart = chart.read();
        let head: Vec<&str> = chart.columns.iter().map(|(name, _)| name.as_str()).collect();
        table(&chart.title, &head, chart.rows.iter().map(|row| chart.cells(row)).collect())
    };
    let download =
        move |()| chart.with_untracked(|chart| files::download(&chart.title, "svg", &svg::file(chart)));
    any_view! {
        <div class=if bare { "chart bare" } else { "chart" }>
            {(!bare).then(|| any_view! { <h2>{live(move || term(&chart.read().title))}</h2> })}
            <div
                class="plot"
                node_ref=node
                tabindex="0"
                role="slider"
                aria-label=live_value(title)
                aria-valuemin="0"
                aria-valuemax=live_value(move || chart.read().rows.len().to_string())
                aria-valuenow=live_value(move || row_read().unwrap_or(0).to_string())
                aria-valuetext=live_value(move || reading().unwrap_or(HELP.to_owned()))
                on:pointerdown=listener(moved)
                on:pointermove=listener(moved)
                on:pointerup=listener(lifted)
                on:pointercancel=listener(lifted)
                on:dblclick=listener(move |event: MouseEvent| zoom_at(&event, 0.4))
                on:wheel=listener(wheel)
                on:keydown=listener(key)
            >
                // Labels are placed by the width of their English. The title, read-out and table are translated.
                <div aria-hidden="true" translate="no" inner_html=live_value(move || svg::draw(&chart.read(), &layout.read()))></div>
                {when(move || cursor.read().is_some(), cursor_line)}
            </div>
            <p class="readout" aria-hidden="true">
                {live_text(move || reading().unwrap_or_default())}
                <span class="keys">{HELP}</span>
            </p>
            {(!bare).then(|| numbers_and_download(Arc::new(move || live(numbers)), download.into()))}
        </div>
    }
}

/// A chart that takes a while to work out. Its place is kept meanwhile, so that the page does not jump.
pub fn awaited_plot(chart: Memo<Option<Chart>>, meanwhile: &'static str) -> AnyView {
    let shown = move |is_ready: bool| match is_ready {
        true => any_view! { <Plot chart=memo(move || chart.get().unwrap_or_default()) /> },
        false => hint(meanwhile),
    };
    any_view! { <div class="awaited">{keyed(move || chart.read().is_some(), shown)}</div> }
}

/// The fold under a chart.
pub fn numbers_and_download(numbers: ChildrenFn, download: Handler) -> AnyView {
    any_view! {
        <Fold title="Numbers and download">
            {numbers()}
            <div class="buttons"><Button label="Download as SVG" on_click=download.clone() /></div>
        </Fold>
    }
}
