//! A value in a template, with the line that it came from.
//!
//! A part that cannot be worked out is a value too. It stops the reading only if a figure needs it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::fault::{Spot, Stop, TemplateFault};

/// Parts are shared, so a few lines can stand for billions of values. These limits count them as if written out.
const MOST_WEIGHT: usize = 1_000_000;
pub const MOST_DEPTH: usize = 64;
/// This much text weighs as much as one value.
const BYTES_PER_WEIGHT: usize = 16;

pub type Entries = BTreeMap<String, Value>;

#[derive(Clone, Debug)]
pub struct Value {
    pub kind: Kind,
    pub at: Spot,
    pub weight: usize,
    depth: usize,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Null,
    /// Numbers, `true` and `false` too, since both languages convert them freely.
    Text(Arc<str>),
    List(Arc<[Value]>),
    /// Terraform's list whose items are their own keys.
    Set(Arc<[Value]>),
    Map(Arc<Entries>),
    Unknown(Stop),
}

impl Spot {
    pub fn value(&self, kind: Kind) -> Value {
        let add = |(weight, depth): (usize, usize), part: &Value| {
            (weight.saturating_add(part.weight), depth.max(part.depth + 1))
        };
        let (weight, depth) = match &kind {
            Kind::Null | Kind::Unknown(_) => (1, 0),
            Kind::Text(text) => (1 + text.len() / BYTES_PER_WEIGHT, 0),
            Kind::List(items) | Kind::Set(items) => items.iter().fold((1, 0), add),
            Kind::Map(entries) => entries
                .values()
                .fold((1 + entries.keys().map(|key| key.len() / BYTES_PER_WEIGHT).sum::<usize>(), 0), add),
        };
        Value { kind, at: self.clone(), weight, depth }
    }

    pub fn null(&self) -> Value {
        self.value(Kind::Null)
    }

    pub fn text(&self, text: &str) -> Value {
        self.value(Kind::Text(text.into()))
    }

    pub fn flag(&self, is_true: bool) -> Value {
        self.text(if is_true { "true" } else { "false" })
    }

    pub fn number(&self, number: f64) -> Value {
        self.text(&number.to_string())
    }

    pub fn list(&self, items: Vec<Value>) -> Value {
        self.value(Kind::List(items.into()))
    }

    pub fn map(&self, entries: Entries) -> Value {
        self.value(Kind::Map(entries.into()))
    }

    /// Keeps a stop for when the value is needed.
    pub fn deferred(&self, result: Result<Value, Stop>) -> Value {
        result.unwrap_or_else(|stop| self.value(Kind::Unknown(stop)))
    }

    /// The texts with a separator between them. It stops before the result can fill the memory.
    pub fn joined(&self, parts: &[Value], separator: &str) -> Result<Value, Stop> {
        let mut joined = String::new();
        for (position, part) in parts.iter().enumerate() {
            joined += if position == 0 { "" } else { separator };
            joined += part.text()?;
            if joined.len() > MOST_WEIGHT {
                return Err(self.stop(TemplateFault::TooComplex));
            }
        }
        Ok(self.text(&joined))
    }
}

impl Value {
    pub fn is_too_complex(&self) -> bool {
        self.weight > MOST_WEIGHT || self.depth > MOST_DEPTH
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null)
    }

    /// The same value, blamed on the line that uses it.
    pub fn moved(&self, at: &Spot) -> Self {
        Self { at: at.clone(), ..self.clone() }
    }

    pub fn known(&self) -> Result<&Self, Stop> {
        if let Kind::Unknown(stop) = &self.kind { Err(stop.clone()) } else { Ok(self) }
    }

    pub fn wrong(&self, wanted: &'static str) -> Stop {
        let found = match &self.kind {
            Kind::Unknown(stop) => return stop.clone(),
            Kind::Null => "left out".to_owned(),
            Kind::Text(text) => format!("“{text}”"),
            Kind::List(_) | Kind::Set(_) => "a list".to_owned(),
            Kind::Map(_) => "a map".to_owned(),
        };
        self.at.stop(TemplateFault::Wrong { wanted, found })
    }

    pub fn required(&self, what: &'static str) -> Result<&Self, Stop> {
        if self.is_null() { Err(self.at.stop(TemplateFault::Missing(what))) } else { Ok(self) }
    }

    /// Null if there is no such entry. An entry of what is unknown is unknown too.
    pub fn get(&self, key: &str) -> Self {
        match &self.kind {
            Kind::Map(entries) => entries.get(key).cloned().unwrap_or_else(|| self.at.null()),
            Kind::Null => self.clone(),
            _ => self.at.deferred(Err(self.wrong("a map"))),
        }
    }

    /// An entry or an item that must be there.
    pub fn look_up(&self, key: &str, at: &Spot) -> Result<Self, Stop> {
        let found = match &self.known()?.kind {
            Kind::Map(entries) => entries.get(key),
            Kind::List(items) => key.parse().ok().and_then(|position: usize| items.get(position)),
            _ => None,
        };
        found.cloned().ok_or_else(|| at.stop(TemplateFault::NoEntry(key.to_owned())))
    }

    pub fn text(&self) -> Result<&str, Stop> {
        if let Kind::Text(text) = &self.kind { Ok(text) } else { Err(self.wrong("text or a number")) }
    }

    /// Terraform's JSON has empty text for what is not set.
    pub fn optional_text(&self) -> Result<Option<&str>, Stop> {
        if self.is_null() { Ok(None) } else { Ok(Some(self.text()?).filter(|text| !text.is_empty())) }
    }

    pub fn number(&self) -> Result<f64, Stop> {
        let number = self.text()?.trim().parse().ok();
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| self.wrong("a number"))
    }

    /// What is left out is false.
    pub fn is_true(&self) -> Result<bool, Stop> {
        match self.optional_text()?.map(str::to_ascii_lowercase).as_deref() {
            Some("true" | "yes" | "on") => Ok(true),
            Some("false" | "no" | "off") | None => Ok(false),
            Some(_) => Err(self.wrong("true or false")),
        }
    }

    /// A list that is left out is empty.
    pub fn items(&self) -> Result<&[Self], Stop> {
        match &self.kind {
            Kind::List(items) | Kind::Set(items) => Ok(items),
            Kind::Null => Ok(&[]),
            _ => Err(self.wrong("a list")),
        }
    }

    /// A map that is left out is empty.
    pub fn entries(&self) -> Result<&Entries, Stop> {
        static NONE: Entries = Entries::new();
        match &self.kind {
            Kind::Map(entries) => Ok(entries),
            Kind::Null => Ok(&NONE),
            _ => Err(self.wrong("a map")),
        }
    }

    pub fn equals(&self, other: &Self) -> Result<bool, Stop> {
        let all_equal = |pairs: &mut dyn Iterator<Item = (&Self, &Self)>| {
            for (own, other) in pairs {
                if !own.equals(other)? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        Ok(match (&self.known()?.kind, &other.known()?.kind) {
            (Kind::Null, Kind::Null) => true,
            (Kind::Text(own), Kind::Text(other)) => own == other,
            (Kind::List(own), Kind::List(other)) | (Kind::Set(own), Kind::Set(other)) => {
                own.len() == other.len() && all_equal(&mut own.iter().zip(other.iter()))?
            }
            (Kind::Map(own), Kind::Map(other)) => {
                own.keys().eq(other.keys()) && all_equal(&mut own.values().zip(other.values()))?
            }
            _ => false,
        })
    }
}
