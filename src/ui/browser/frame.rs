//! Tells the page around a frame how tall the frame should be.

use js_sys::{JSON, Reflect};
use leptos::prelude::{document, on_cleanup, window, window_event_listener_untyped};
use wasm_bindgen::JsValue;

use super::size;

/// Reports each change of height, until the calling component goes.
pub fn report_height() {
    if let Some(body) = document().body() {
        size::watch(&body, Box::new(report));
    }
    // A resizer that loads after the frame says so, having missed the first report.
    let listening = window_event_listener_untyped("message", |event| {
        let action =
            Reflect::get(&event, &"data".into()).and_then(|data| Reflect::get(&data, &"action".into()));
        if action == Ok(JsValue::from("ready")) {
            report();
        }
    });
    on_cleanup(move || listening.remove());
}

fn report() {
    let (Some(body), Ok(Some(host))) = (document().body(), window().parent()) else { return };
    // The document's scroll height is never less than the frame's, so it could not shrink.
    let height = body.get_bounding_client_rect().height().ceil() as u32;
    let canvas = format!(r#"{{"subject":"lti.frameResize","height":{height}}}"#);
    let h5p = format!(r#"{{"context":"h5p","action":"resize","scrollHeight":{height}}}"#);
    // A frame in a hidden tab has no height.
    for message in [canvas, h5p].iter().filter(|_| height > 0) {
        let _ = JSON::parse(message).and_then(|message| host.post_message(&message, "*"));
    }
}
