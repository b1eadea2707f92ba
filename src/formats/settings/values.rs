//! The kinds of value that a setting can have. Writing one and reading it back gives the same value.

use percent_encoding::percent_decode_str;

use super::Error;
use crate::calc::exam::Trait;
use crate::calc::index::Projection;
use crate::calc::limits;
use crate::calc::operation::Kind;
use crate::calc::plan::Mode;
use crate::calc::prices::{Region, Term};
use crate::calc::quantity::{Bytes, Period, Rate};
use crate::calc::scenario::{Key, KeyType, is_valid_name};
use crate::calc::shape::ShapeKind;
use crate::formats::typed::{self, excerpt};
use crate::formats::{number, prices};

pub trait Value<T> {
    fn read(&self, text: &str) -> Result<T, Error>;
    fn write(&self, value: &T) -> String;
}

fn within(value: f64, least: f64, most: f64) -> Result<f64, Error> {
    if value < least || value > most {
        return Err(Error::Range(number::number(least), number::number(most)));
    }
    if value > 0.0 && value < 1e-9 { Err(Error::TooSmall) } else { Ok(value) }
}

pub struct Number(pub f64, pub f64);

impl Value<f64> for Number {
    fn read(&self, text: &str) -> Result<f64, Error> {
        within(typed::number(text)?, self.0, self.1)
    }
    fn write(&self, value: &f64) -> String {
        value.to_string()
    }
}

/// From 0 up to a limit, with or without its sign.
pub struct Percent(pub f64);

impl Value<f64> for Percent {
    fn read(&self, text: &str) -> Result<f64, Error> {
        Number(0.0, self.0).read(text.trim_end_matches('%'))
    }
    fn write(&self, value: &f64) -> String {
        value.to_string()
    }
}

pub struct Whole(pub u64, pub u64);

impl Value<u64> for Whole {
    fn read(&self, text: &str) -> Result<u64, Error> {
        let value = Number(self.0 as f64, self.1 as f64).read(text.trim_end_matches('%'))?;
        if value.fract() == 0.0 { Ok(value as u64) } else { Err(Error::NotWhole) }
    }
    fn write(&self, value: &u64) -> String {
        value.to_string()
    }
}

/// Empty text is no value.
pub struct Optional<V>(pub V);

impl<T, V: Value<T>> Value<Option<T>> for Optional<V> {
    fn read(&self, text: &str) -> Result<Option<T>, Error> {
        if text.is_empty() { Ok(None) } else { self.0.read(text).map(Some) }
    }
    fn write(&self, value: &Option<T>) -> String {
        value.as_ref().map_or_else(String::new, |value| self.0.write(value))
    }
}

/// Separated by commas, with at most this many.
pub struct List<V>(pub V, pub usize);

impl<T: PartialEq, V: Value<T>> Value<Vec<T>> for List<V> {
    fn read(&self, text: &str) -> Result<Vec<T>, Error> {
        let mut values = Vec::new();
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let value = self.0.read(part)?;
            if !values.contains(&value) {
                values.push(value);
            }
            if values.len() > self.1 {
                return Err(Error::Limit(format!("{} in the list", self.1)));
            }
        }
        Ok(values)
    }
    fn write(&self, values: &Vec<T>) -> String {
        values.iter().map(|value| self.0.write(value)).collect::<Vec<_>>().join(",")
    }
}

pub struct Size(pub Bytes, pub Bytes);

impl Value<Bytes> for Size {
    fn read(&self, text: &str) -> Result<Bytes, Error> {
        let size = typed::size(text)?;
        if size < self.0 || size > self.1 {
            return Err(Error::Range(number::size(self.0), number::size(self.1)));
        }
        within(size.0, 0.0, f64::MAX).map(Bytes)
    }
    /// In the unit that needs the fewest digits: `1400B`, `1.5KB`.
    fn write(&self, size: &Bytes) -> String {
        let units = typed::SIZE_UNITS.iter().rev().filter(|(_, unit)| *size >= *unit || unit.0 == 1.0);
        let texts = units.map(|(name, unit)| format!("{}{name}", size.0 / unit.0));
        texts.min_by_key(|text| text.trim_end_matches(char::is_alphabetic).len()).unwrap_or_default()
    }
}

pub struct Requests;

impl Value<Rate> for Requests {
    fn read(&self, text: &str) -> Result<Rate, Error> {
        let rate = typed::rate(text)?;
        if rate.per_second() > limits::REQUESTS_PER_SECOND {
            return Err(Error::Limit("100 million requests a second".to_owned()));
        }
        within(rate.count, 0.0, f64::MAX).map(|_| rate)
    }
    fn write(&self, rate: &Rate) -> String {
        let period = if rate.per == Period::Second { "" } else { name_of(&typed::PERIODS, rate.per) };
        format!("{}{period}", rate.count)
    }
}

/// Values by their names in links.
pub type Choices<T> = [(&'static str, T)];

pub fn choose<T: Copy>(choices: &Choices<T>, text: &str) -> Result<T, Error> {
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    Ok(choices[position(&names, text)?].1)
}

pub fn position(names: &[&str], text: &str) -> Result<usize, Error> {
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    found.ok_or_else(|| Error::Choice(excerpt(text), names.join(", ")))
}

pub fn name_of<T: PartialEq>(choices: &Choices<T>, value: T) -> &'static str {
    choices.iter().find(|(_, each)| *each == value).map_or("", |(name, _)| name)
}

pub struct OneOf<'a, T>(pub &'a Choices<T>);

impl<T: Copy + PartialEq> Value<T> for OneOf<'_, T> {
    fn read(&self, text: &str) -> Result<T, Error> {
        choose(self.0, text)
    }
    fn write(&self, value: &T) -> String {
        name_of(self.0, *value).to_owned()
    }
}

pub const FLAG: OneOf<bool> = OneOf(&[("yes", true), ("no", false)]);

pub const TERMS: &Choices<Option<Term>> =
    &[("none", None), ("1y", Some(Term::OneYear)), ("3y", Some(Term::ThreeYears))];

pub const MODES: &Choices<Mode> = &[
    ("on-demand", Mode::OnDemand),
    ("provisioned", Mode::Fixed),
    ("auto-scaling", Mode::AutoScaling),
    ("reserved-1y", Mode::Reserved(Term::OneYear)),
    ("reserved-3y", Mode::Reserved(Term::ThreeYears)),
];

pub const KINDS: &Choices<Kind> = &[
    ("GetItem", Kind::GetItem),
    ("BatchGetItem", Kind::BatchGetItem),
    ("Query", Kind::Query),
    ("Scan", Kind::Scan),
    ("TransactGetItems", Kind::TransactGetItems),
    ("PutItem", Kind::PutItem),
    ("UpdateItem", Kind::UpdateItem),
    ("DeleteItem", Kind::DeleteItem),
    ("BatchWriteItem", Kind::BatchWriteItem),
    ("TransactWriteItems", Kind::TransactWriteItems),
];

pub const SHAPES: &Choices<ShapeKind> = &[
    ("steady", ShapeKind::Steady),
    ("daily", ShapeKind::Daily),
    ("smooth", ShapeKind::Smooth),
    ("office", ShapeKind::Office),
    ("batch", ShapeKind::Batch),
    ("sale", ShapeKind::Sale),
    ("spikes", ShapeKind::Spikes),
    ("growth", ShapeKind::Growth),
    ("curve", ShapeKind::Curve),
];

pub struct ExamTrait;

impl Value<Trait> for ExamTrait {
    fn read(&self, text: &str) -> Result<Trait, Error> {
        Ok(Trait::ALL[position(&Trait::ALL.map(Trait::key), text)?])
    }
    fn write(&self, value: &Trait) -> String {
        value.key().to_owned()
    }
}

pub struct RegionCode;

impl Value<&'static Region> for RegionCode {
    fn read(&self, text: &str) -> Result<&'static Region, Error> {
        prices::region(text).ok_or_else(|| Error::Region(excerpt(text)))
    }
    fn write(&self, region: &&'static Region) -> String {
        region.code.clone()
    }
}

/// Free text, up to this many characters.
pub struct Label(pub usize);

impl Value<String> for Label {
    fn read(&self, text: &str) -> Result<String, Error> {
        if text.chars().nth(self.0).is_some() {
            return Err(Error::Limit(format!("{} characters", self.0)));
        }
        Ok(text.to_owned())
    }
    fn write(&self, text: &String) -> String {
        text.clone()
    }
}

pub struct Name {
    pub may_be_empty: bool,
}

impl Value<String> for Name {
    fn read(&self, text: &str) -> Result<String, Error> {
        let valid = is_valid_name(text) || self.may_be_empty && text.is_empty();
        if valid { Ok(text.to_owned()) } else { Err(Error::Name) }
    }
    fn write(&self, name: &String) -> String {
        name.clone()
    }
}

/// An attribute's name in a list. It may hold anything, so what a list would lose is percent-encoded.
pub struct Attribute;

impl Value<String> for Attribute {
    fn read(&self, text: &str) -> Result<String, Error> {
        Label(255).read(&percent_decode_str(text).decode_utf8_lossy())
    }
    fn write(&self, name: &String) -> String {
        if name.trim() == name {
            return name.replace('%', "%25").replace(',', "%2C");
        }
        percent_encoding::utf8_percent_encode(name, percent_encoding::NON_ALPHANUMERIC).to_string()
    }
}

/// `id:N`. The type is a string where none is given.
pub struct KeyAttribute;

const KEY_TYPES: &Choices<KeyType> =
    &[("S", KeyType::String), ("N", KeyType::Number), ("B", KeyType::Binary)];

impl Value<Key> for KeyAttribute {
    fn read(&self, text: &str) -> Result<Key, Error> {
        let (name, kind) = text.rsplit_once(':').filter(|(name, _)| !name.is_empty()).unwrap_or((text, "S"));
        Ok(Key { name: Attribute.read(name.trim())?, kind: choose(KEY_TYPES, kind.trim())? })
    }
    fn write(&self, key: &Key) -> String {
        format!("{}:{}", Attribute.write(&key.name), name_of(KEY_TYPES, key.kind))
    }
}

/// `all`, `keys-only` or `include:a,b`.
pub struct Projected;

impl Value<Projection> for Projected {
    fn read(&self, text: &str) -> Result<Projection, Error> {
        let (kind, names) = text.split_once(':').unwrap_or((text, ""));
        Ok(match position(&["all", "keys-only", "include"], kind)? {
            0 => Projection::All,
            1 => Projection::KeysOnly,
            _ => Projection::Include(List(Attribute, limits::PROJECTED_BY_TABLE).read(names)?),
        })
    }
    fn write(&self, projection: &Projection) -> String {
        match projection {
            Projection::All => "all".to_owned(),
            Projection::KeysOnly => "keys-only".to_owned(),
            Projection::Include(names) => {
                format!("include:{}", List(Attribute, limits::PROJECTED_BY_TABLE).write(names))
            }
        }
    }
}

pub struct Curve;

impl Value<[f64; 24]> for Curve {
    fn read(&self, text: &str) -> Result<[f64; 24], Error> {
        let parts =
            text.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|part| !part.is_empty());
        let values = parts.map(|part| Percent(100.0).read(part)).collect::<Result<Vec<f64>, Error>>()?;
        values.as_slice().try_into().map_err(|_| Error::Curve(values.len()))
    }
    fn write(&self, curve: &[f64; 24]) -> String {
        curve.map(|value| value.to_string()).join(",")
    }
}
