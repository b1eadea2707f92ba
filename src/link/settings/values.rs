//! The kinds of value that a setting can have. Writing one and reading it back gives the same value.

use percent_encoding::percent_decode_str;

use super::SettingError;
use crate::calc::{
    Bytes, Clue, KeyAttribute, KeyType, Percent, Period, Projection, Rate, Region, ShapeKind, StorageGrowth,
    Term, is_valid_name, limits, region_named,
};
use crate::text::input::{self, excerpt};
use crate::text::{Choices, name_of, number};

/// How one kind of value is read from text and written back.
pub trait Codec<T> {
    fn read(&self, text: &str) -> Result<T, SettingError>;
    fn write(&self, value: &T) -> String;
}

fn within(value: f64, least: f64, most: f64) -> Result<f64, SettingError> {
    if value < least || value > most {
        return Err(SettingError::Range(number::number(least), number::number(most)));
    }
    if value > 0.0 && value < 1e-9 { Err(SettingError::TooSmall) } else { Ok(value) }
}

pub struct Number(pub f64, pub f64);

impl Codec<f64> for Number {
    fn read(&self, text: &str) -> Result<f64, SettingError> {
        within(input::number(text)?, self.0, self.1)
    }
    fn write(&self, value: &f64) -> String {
        value.to_string()
    }
}

/// From 0 up to a limit, with or without its sign.
pub struct Percentage(pub f64);

impl Codec<Percent> for Percentage {
    fn read(&self, text: &str) -> Result<Percent, SettingError> {
        Number(0.0, self.0).read(text.trim_end_matches('%')).map(Percent)
    }
    fn write(&self, value: &Percent) -> String {
        value.0.to_string()
    }
}

pub struct Whole(pub u64, pub u64);

impl Codec<u64> for Whole {
    fn read(&self, text: &str) -> Result<u64, SettingError> {
        let value = Number(self.0 as f64, self.1 as f64).read(text.trim_end_matches('%'))?;
        if value.fract() == 0.0 { Ok(value as u64) } else { Err(SettingError::NotWhole) }
    }
    fn write(&self, value: &u64) -> String {
        value.to_string()
    }
}

/// Empty text is no value.
pub struct Optional<V>(pub V);

impl<T, V: Codec<T>> Codec<Option<T>> for Optional<V> {
    fn read(&self, text: &str) -> Result<Option<T>, SettingError> {
        if text.is_empty() { Ok(None) } else { self.0.read(text).map(Some) }
    }
    fn write(&self, value: &Option<T>) -> String {
        value.as_ref().map_or_else(String::new, |value| self.0.write(value))
    }
}

/// Separated by commas, with at most this many.
pub struct List<V>(pub V, pub usize);

impl<T: PartialEq, V: Codec<T>> Codec<Vec<T>> for List<V> {
    fn read(&self, text: &str) -> Result<Vec<T>, SettingError> {
        let mut values = Vec::new();
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let value = self.0.read(part)?;
            if !values.contains(&value) {
                values.push(value);
            }
            if values.len() > self.1 {
                return Err(SettingError::Limit(format!("{} in the list", self.1)));
            }
        }
        Ok(values)
    }
    fn write(&self, values: &Vec<T>) -> String {
        values.iter().map(|value| self.0.write(value)).collect::<Vec<_>>().join(",")
    }
}

pub struct Size(pub Bytes, pub Bytes);

impl Codec<Bytes> for Size {
    fn read(&self, text: &str) -> Result<Bytes, SettingError> {
        let size = input::size(text)?;
        if size < self.0 || size > self.1 {
            return Err(SettingError::Range(number::size(self.0), number::size(self.1)));
        }
        within(size.0, 0.0, f64::MAX).map(Bytes)
    }
    /// In the unit that needs the fewest digits: `1400B`, `1.5KB`.
    fn write(&self, size: &Bytes) -> String {
        let units = input::SIZE_UNITS.iter().rev().filter(|(_, unit)| *size >= *unit || unit.0 == 1.0);
        let texts = units.map(|(name, unit)| format!("{}{name}", size.0 / unit.0));
        texts
            .min_by_key(|text| text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len())
            .unwrap_or_default()
    }
}

/// A share has its sign: `8%`.
pub struct SizeOrShare(pub Size);

impl Codec<StorageGrowth> for SizeOrShare {
    fn read(&self, text: &str) -> Result<StorageGrowth, SettingError> {
        match text.ends_with('%') {
            true => Percentage(100.0).read(text).map(StorageGrowth::Compounded),
            false => self.0.read(text).map(StorageGrowth::Added),
        }
    }
    fn write(&self, growth: &StorageGrowth) -> String {
        match growth {
            StorageGrowth::Added(size) => self.0.write(size),
            StorageGrowth::Compounded(share) => format!("{}%", share.0),
        }
    }
}

pub struct Requests;

impl Codec<Rate> for Requests {
    fn read(&self, text: &str) -> Result<Rate, SettingError> {
        let rate = input::rate(text)?;
        if rate.per_second() > limits::REQUESTS_PER_SECOND {
            return Err(SettingError::Limit(format!(
                "{} million requests a second",
                limits::REQUESTS_PER_SECOND / 1e6
            )));
        }
        within(rate.count, 0.0, f64::MAX).map(|_| rate)
    }
    fn write(&self, rate: &Rate) -> String {
        let period = if rate.per == Period::Second { "" } else { name_of(&input::PERIODS, rate.per) };
        format!("{}{period}", rate.count)
    }
}

pub fn choose<T: Clone>(choices: &Choices<T>, text: &str) -> Result<T, SettingError> {
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    Ok(choices[position(&names, text)?].1.clone())
}

pub fn position(names: &[&str], text: &str) -> Result<usize, SettingError> {
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    found.ok_or_else(|| SettingError::Choice(excerpt(text), names.join(", ")))
}

pub struct OneOf<'a, T>(pub &'a Choices<T>);

impl<T: Copy + PartialEq> Codec<T> for OneOf<'_, T> {
    fn read(&self, text: &str) -> Result<T, SettingError> {
        choose(self.0, text)
    }
    fn write(&self, value: &T) -> String {
        name_of(self.0, *value).to_owned()
    }
}

pub const FLAGS: &Choices<bool> = &[("yes", true), ("no", false)];
pub const FLAG: OneOf<bool> = OneOf(FLAGS);

pub const TERMS: &Choices<Option<Term>> =
    &[("none", None), ("1y", Some(Term::OneYear)), ("3y", Some(Term::ThreeYears))];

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

pub const CLUES: &Choices<Clue> = &[
    ("steady", Clue::Steady),
    ("predictable", Clue::Predictable),
    ("gradual", Clue::Gradual),
    ("spiky", Clue::Spiky),
    ("known-jump", Clue::KnownJump),
    ("rarely-used", Clue::RarelyUsed),
    ("new", Clue::NewApplication),
    ("settles", Clue::SettlesLater),
    ("lowest-cost", Clue::LowestCost),
    ("least-overhead", Clue::LeastOverhead),
    ("commit", Clue::CanCommit),
];

pub struct RegionCode;

impl Codec<&'static Region> for RegionCode {
    fn read(&self, text: &str) -> Result<&'static Region, SettingError> {
        region_named(text).ok_or_else(|| SettingError::Region(excerpt(text)))
    }
    fn write(&self, region: &&'static Region) -> String {
        region.code.clone()
    }
}

/// Free text, up to this many characters.
pub struct FreeText(pub usize);

impl Codec<String> for FreeText {
    fn read(&self, text: &str) -> Result<String, SettingError> {
        if text.chars().nth(self.0).is_some() {
            return Err(SettingError::Limit(format!("{} characters", self.0)));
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

impl Codec<String> for Name {
    fn read(&self, text: &str) -> Result<String, SettingError> {
        let valid = is_valid_name(text) || self.may_be_empty && text.is_empty();
        if valid { Ok(text.to_owned()) } else { Err(SettingError::Name) }
    }
    fn write(&self, name: &String) -> String {
        name.clone()
    }
}

/// An attribute's name in a list. It may hold anything, so what a list would lose is percent-encoded.
pub struct AttributeName;

impl Codec<String> for AttributeName {
    fn read(&self, text: &str) -> Result<String, SettingError> {
        FreeText(limits::ATTRIBUTE_NAME_BYTES).read(&percent_decode_str(text).decode_utf8_lossy())
    }
    fn write(&self, name: &String) -> String {
        if name.trim() == name {
            return name.replace('%', "%25").replace(',', "%2C");
        }
        percent_encoding::utf8_percent_encode(name, percent_encoding::NON_ALPHANUMERIC).to_string()
    }
}

/// `id:N`. The type is a string where none is given.
pub struct NameAndType;

const KEY_TYPES: &Choices<KeyType> =
    &[("S", KeyType::String), ("N", KeyType::Number), ("B", KeyType::Binary)];

impl Codec<KeyAttribute> for NameAndType {
    fn read(&self, text: &str) -> Result<KeyAttribute, SettingError> {
        let (name, kind) = text.rsplit_once(':').filter(|(name, _)| !name.is_empty()).unwrap_or((text, "S"));
        Ok(KeyAttribute { name: AttributeName.read(name.trim())?, kind: choose(KEY_TYPES, kind.trim())? })
    }
    fn write(&self, key: &KeyAttribute) -> String {
        format!("{}:{}", AttributeName.write(&key.name), name_of(KEY_TYPES, key.kind))
    }
}

/// `all`, `keys-only` or `include:a,b`.
pub struct Projected;

const INCLUDED: List<AttributeName> = List(AttributeName, limits::PROJECTED_BY_TABLE);

impl Codec<Projection> for Projected {
    fn read(&self, text: &str) -> Result<Projection, SettingError> {
        let (kind, names) = text.split_once(':').unwrap_or((text, ""));
        let includes_named = Projection::Include(Vec::new());
        let kinds =
            [("all", Projection::All), ("keys-only", Projection::KeysOnly), ("include", includes_named)];
        match choose(&kinds, kind)? {
            Projection::Include(_) => INCLUDED.read(names).map(Projection::Include),
            plain => Ok(plain),
        }
    }
    fn write(&self, projection: &Projection) -> String {
        match projection {
            Projection::All => "all".to_owned(),
            Projection::KeysOnly => "keys-only".to_owned(),
            Projection::Include(names) => {
                format!("include:{}", INCLUDED.write(names))
            }
        }
    }
}

pub struct Curve;

impl Codec<[f64; 24]> for Curve {
    fn read(&self, text: &str) -> Result<[f64; 24], SettingError> {
        let parts =
            text.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|part| !part.is_empty());
        let values = parts
            .map(|part| Percentage(100.0).read(part).map(|level| level.0))
            .collect::<Result<Vec<f64>, SettingError>>()?;
        values.as_slice().try_into().map_err(|_| SettingError::Curve(values.len()))
    }
    fn write(&self, curve: &[f64; 24]) -> String {
        curve.map(|value| value.to_string()).join(",")
    }
}
