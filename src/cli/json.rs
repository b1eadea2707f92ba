//! Results for a script to read.

use serde_json::{Map, Value, json};

use crate::text::{Figure, FigureValue};

/// Unrounded, by the names that the page gives them.
pub fn figures(figures: impl IntoIterator<Item = Figure>) -> Value {
    let entry = |figure: Figure| match figure.value() {
        FigureValue::Number(number) => (figure.name(), json!(number)),
        FigureValue::Name(name) => (figure.name(), json!(name)),
    };
    Map::from_iter(figures.into_iter().map(entry)).into()
}

pub fn text(value: &Value) -> String {
    format!("{value:#}\n")
}
