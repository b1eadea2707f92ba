//! What a field holds: the user's own text and the unit beside it. The page reads it, and never rewrites it.

use super::input::{self, InputError, excerpt, split_period, split_word, ungrouped};
use super::number::number;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub text: String,
    /// The size unit or period that is chosen beside the text, or nothing.
    pub unit: &'static str,
    commas: Commas,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Commas {
    /// The text is not a number, so its commas are its own.
    #[default]
    InWords,
    /// Their places say what they mean: `1,500` has thousands, and `1,5` a decimal.
    ByPlace,
    /// They stood between thousands before a digit was added or deleted, as in `5,0000`.
    Thousands,
}

impl Typed {
    pub fn words(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub fn number(text: &str, unit: &'static str) -> Self {
        Self { text: text.to_owned(), unit, commas: Commas::ByPlace }
    }

    /// The field after the user has changed its text.
    pub fn edited(&self, text: &str) -> Self {
        let had_thousands = self.commas == Commas::Thousands || has_thousands(&self.text);
        // What follows `1,` is typed afresh, and so is the `k` of `1,5k`.
        let keeps_commas = text.contains(',')
            && decimal_comma(text).is_none_or(|(_, decimals)| !decimals.is_empty())
            && after_digits(text) == after_digits(&self.text);
        let commas = match self.commas {
            Commas::InWords => Commas::InWords,
            _ if had_thousands && keeps_commas && is_one_keystroke(&self.text, text) => Commas::Thousands,
            _ => Commas::ByPlace,
        };
        Self { text: text.to_owned(), unit: self.unit, commas }
    }

    /// The field after the user has chosen a unit. That takes the place of one in the text.
    pub fn in_unit(&self, unit: &'static str) -> Self {
        let text = self.without_own_unit().unwrap_or(&self.text).to_owned();
        Self { text, unit, commas: self.commas }
    }

    /// The value as a link would write it. A unit in the text wins over the one beside it.
    pub fn meaning(&self) -> Result<String, InputError> {
        if self.commas == Commas::InWords {
            return Ok(self.text.clone());
        }
        let text = self.without_thousands()?;
        if text.is_empty() || self.unit.is_empty() || self.has_own_unit() {
            return Ok(text);
        }
        if self.unit.starts_with('/') {
            return Ok(text + self.unit);
        }
        let (digits, word) = split_word(&text);
        match (word.as_str(), self.unit) {
            ("k", "KB") | ("m", "MB") => Ok([digits, self.unit].concat()),
            ("m", _) => Err(InputError::MillionsOrMegabytes(excerpt(digits))),
            _ => Ok(format!("{}{}", input::number(&text)?, self.unit)),
        }
    }

    /// Refuses a comma whose place says one thing, where the keys that led to it say another.
    fn without_thousands(&self) -> Result<String, InputError> {
        let text = self.text.trim();
        let were_thousands = self.commas == Commas::Thousands;
        if let Some((whole, decimals)) = decimal_comma(text) {
            // Nobody ends a decimal with zeros, so `1,00` and `5,0000` are thousands with a slip.
            let is_unclear = match were_thousands {
                true => !decimals.ends_with('0'),
                false => decimals == "00" || decimals.len() > 3 && decimals.ends_with('0'),
            };
            if is_unclear && !whole.starts_with('0') {
                let decimal = format!("{whole}.{decimals}");
                let decimal = decimal.trim_end_matches('0').trim_end_matches('.').to_owned();
                return Err(InputError::Ambiguous(excerpt(text), decimal, [whole, decimals].concat()));
            }
        }
        Ok(if were_thousands { text.replace(',', "") } else { text.to_owned() })
    }

    /// How the number is read, where its commas or its point could mislead.
    pub fn reading(&self) -> Option<String> {
        let typed = digits(&self.text).trim_end_matches(',');
        let has_odd_comma = typed.contains(',') && !has_thousands(typed);
        // `1.0000` may be ten thousand, written with a point and a slip.
        let has_odd_point = typed.contains('.') && typed.ends_with("00");
        if self.commas == Commas::InWords || !(has_odd_comma || has_odd_point) {
            return None;
        }
        let value = input::number(digits(&self.without_thousands().ok()?)).ok()?;
        let figure = if value.fract() == 0.0 { number(value) } else { value.to_string() };
        Some(format!("Read as {figure}{}.", after_digits(&self.text)))
    }

    pub fn has_own_unit(&self) -> bool {
        self.without_own_unit().is_some()
    }

    /// The text before a unit that was typed, if one was.
    fn without_own_unit(&self) -> Option<&str> {
        if self.unit.starts_with('/') {
            return split_period(&self.text).map(|(count, _)| count);
        }
        if let Some(digits) = self.text.trim().strip_suffix('%') {
            return Some(digits.trim_end());
        }
        let (digits, word) = split_word(&self.text);
        let is_multiple = input::number(&format!("1{word}")).is_ok();
        Some(digits).filter(|digits| !is_multiple && !digits.is_empty())
    }
}

/// The digits, commas and points that a text starts with.
fn digits(text: &str) -> &str {
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == ',' || letter == '.';
    text.trim().split(|letter| !is_digit(letter)).next().unwrap_or_default()
}

fn after_digits(text: &str) -> &str {
    &text.trim()[digits(text).len()..]
}

fn has_thousands(text: &str) -> bool {
    let whole = digits(text).split('.').next().unwrap_or_default();
    ungrouped(whole, &[',']).is_some()
}

/// The digits on each side of a number's only comma, if that is not in the place for thousands.
fn decimal_comma(text: &str) -> Option<(&str, &str)> {
    let (whole, decimals) = digits(text).split_once(',')?;
    let is_alone = !whole.contains('.') && !decimals.contains([',', '.']);
    (is_alone && !whole.is_empty() && !has_thousands(text)).then_some((whole, decimals))
}

/// Whether one letter was added, deleted or typed over.
fn is_one_keystroke(before: &str, after: &str) -> bool {
    let same_start = before.bytes().zip(after.bytes()).take_while(|(old, new)| old == new).count();
    let [before, after] = [before, after].map(|text| &text.as_bytes()[same_start..]);
    let same_end = before.iter().rev().zip(after.iter().rev()).take_while(|(old, new)| old == new).count();
    before.len().max(after.len()) - same_end <= 1
}
