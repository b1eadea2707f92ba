//! A session with a learning system's SCORM 1.2 runtime.

use std::cell::LazyCell;

use js_sys::{Array, Date, Function, Reflect};
use leptos::prelude::{window, window_event_listener_untyped};
use wasm_bindgen::{JsCast, JsValue};

use crate::learn::Round;

/// The standard's own search stops here too.
const MOST_PARENTS: usize = 7;
const STATUS: &str = "cmi.core.lesson_status";
const SCORE: &str = "cmi.core.score.raw";
const SUSPENDED: &str = "cmi.suspend_data";

thread_local! {
    /// A page may start one session only.
    static API: LazyCell<Option<JsValue>> = LazyCell::new(start);
}

/// A window of another origin throws, which counts as not having it.
fn property(of: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(of, &name.into()).ok().filter(JsValue::is_truthy)
}

fn find() -> Option<JsValue> {
    let upwards = |from: Option<JsValue>| {
        std::iter::successors(from, |frame| property(frame, "parent")).take(MOST_PARENTS + 1)
    };
    let frames = || upwards(Some(window().into()));
    let openers = frames().flat_map(|frame| upwards(property(&frame, "opener")));
    frames().chain(openers).find_map(|frame| property(&frame, "API"))
}

/// Runtimes answer in text, and some of the older ones with a number or a boolean.
fn invoke(api: &JsValue, name: &str, arguments: &[&str]) -> Option<String> {
    let arguments: Array = arguments.iter().map(|&argument| JsValue::from(argument)).collect();
    let answer = property(api, name)?.unchecked_into::<Function>().apply(api, &arguments).ok()?;
    Array::of1(&answer).join("").as_string()
}

fn start() -> Option<JsValue> {
    let api = find().filter(|api| invoke(api, "LMSInitialize", &[""]).as_deref() == Some("true"))?;
    let started = Date::now();
    let is_open = std::cell::Cell::new(true);
    window_event_listener_untyped("pagehide", move |_| {
        if is_open.replace(false) {
            let seconds = ((Date::now() - started) / 1000.0) as u32;
            let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            set("cmi.core.session_time", &time);
            call("LMSFinish", &[""]);
        }
    });
    Some(api)
}

fn call(name: &str, arguments: &[&str]) -> String {
    API.with(|api| invoke(api.as_ref()?, name, arguments)).unwrap_or_default()
}

fn get(name: &str) -> String {
    call("LMSGetValue", &[name])
}

fn set(name: &str, value: &str) -> bool {
    call("LMSSetValue", &[name, value]) == "true"
}

/// Starts the session, the first time that it is asked.
pub fn is_connected() -> bool {
    API.with(|api| api.is_some())
}

/// The round as the learner left it.
pub fn suspended() -> Option<String> {
    Some(get(SUSPENDED)).filter(|text| !text.is_empty())
}

/// Whether the learning system took it. A later round never undoes completion or a better score.
pub fn report(round: &Round) -> bool {
    let is_over = round.current().is_none();
    let score = round.score().percent.0.round() as u32;
    let status = get(STATUS);
    let mut taken =
        set(SUSPENDED, &round.stored()) & set("cmi.core.exit", if is_over { "" } else { "suspend" });
    if !matches!(status.as_str(), "completed" | "passed" | "failed") {
        taken &= set(STATUS, if is_over { "completed" } else { "incomplete" });
    }
    if is_over && !get(SCORE).parse().is_ok_and(|best: f64| best >= score.into()) {
        taken &= set("cmi.core.score.min", "0")
            & set("cmi.core.score.max", "100")
            & set(SCORE, &score.to_string());
    }
    // Browsers cut off requests from a closing page, so each answer is committed at once.
    taken & (call("LMSCommit", &[""]) == "true")
}
