//! A setting's value for a reader: in the form's own units and words, and never rounded.

use super::access::get;
use super::key::Key;
use super::tables::{PolicyKey, ScenarioKey};
use super::words::{FieldUnit, Words};
use crate::calc::Scenario;
use crate::text::number::number;
use crate::text::{self, capitalised};

/// `None` for a part that the scenario lacks.
pub fn shown(scenario: &Scenario, key: Key) -> Option<String> {
    let value = get(scenario, key)?;
    let Words { unit, empty, .. } = key.words(scenario);
    if value.is_empty() {
        return Some(capitalised(empty));
    }
    if let Some((_, label)) = key.choices().into_iter().find(|(name, _)| *name == value) {
        return Some(label);
    }
    let (count, rest) = split_number(&value);
    Some(match (key, unit) {
        (Key::Scenario(ScenarioKey::Exam), _) => {
            let clues = scenario.workload.clues.iter().map(|&clue| text::exam::clue(clue).label);
            Vec::from_iter(clues).join("; ")
        }
        (Key::Scenario(ScenarioKey::Curve | ScenarioKey::Replicas), _) => value.replace(',', ", "),
        (Key::Scenario(ScenarioKey::Current), _) => capitalised(&value),
        (Key::Policy(_, PolicyKey::CurrentSchedule), _) => {
            Vec::from_iter(value.split(';').map(action)).join(" ")
        }
        (Key::Policy(_, PolicyKey::CurrentOneOffs), _) => {
            Vec::from_iter(value.split(',').map(action)).join(" ")
        }
        _ if key.is_switch() => capitalised(&value),
        (_, FieldUnit::Text) => value,
        (Key::Action(lane, ..), FieldUnit::NumberOrWord) if rest.is_empty() => {
            format!("{count} {}", text::unit(lane.direction))
        }
        (_, FieldUnit::Rate) if rest.is_empty() => count + "/s",
        (_, FieldUnit::SizeOrShare) if rest == "%" => count + rest,
        (_, FieldUnit::ItemSize | FieldUnit::DataSize | FieldUnit::SizeOrShare) => format!("{count} {rest}"),
        (_, FieldUnit::Fixed("%")) => count + "%",
        (_, FieldUnit::Fixed(plural @ ("hours" | "months" | "times" | "units"))) if count == "1" => {
            format!("1 {}", plural.trim_end_matches('s'))
        }
        (_, FieldUnit::Fixed(unit)) => format!("{count} {unit}"),
        (_, FieldUnit::OutOf(most)) => format!("{count} of {most}"),
        (_, FieldUnit::Rate | FieldUnit::Count | FieldUnit::NumberOrWord) => count + rest,
    })
}

/// `1500.125KB` gives `1,500.125` and `KB`.
fn split_number(value: &str) -> (String, &str) {
    let end = value.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(value.len());
    let (digits, rest) = value.split_at(end);
    let (whole, decimals) = digits.split_at(digits.find('.').unwrap_or(end));
    (whole.parse().map(number).unwrap_or_default() + decimals, rest)
}

/// One action of a live table's schedule, from `08:45/mon-fri/800/4000` or `11:50/2027-11-26/3000//sale`.
fn action(written: &str) -> String {
    let [time, days, min, max, ref name @ ..] = Vec::from_iter(written.split('/'))[..] else {
        return capitalised(written);
    };
    let bound = |word: &str, value: &str| match value {
        "" => String::new(),
        _ => format!(", {word} {}", split_number(value).0),
    };
    let on = if name.is_empty() { "" } else { "on " };
    format!("At {time} {on}{days}{}{}.", bound("minimum", min), bound("maximum", max))
}
