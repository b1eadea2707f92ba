//! A DynamoDB number, read digit by digit: 38 digits do not fit in a float (DG/Constraints).

use super::error::{ItemFault, quoted};
use crate::calc::number_bytes;

pub const MOST_DIGITS: usize = 38;
pub const POWERS: std::ops::RangeInclusive<i64> = -130..=125;

pub struct Numeral {
    negative: bool,
    /// Without leading or trailing zeros, so empty for zero.
    digits: String,
    /// The power of ten at which the first digit stands.
    power: i64,
}

impl Numeral {
    pub fn parse(text: &str) -> Result<Self, ItemFault> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (negative, mantissa) = split_sign(mantissa);
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (shrinks, exponent) = split_sign(exponent);
        let written = [whole, fraction].concat();
        if !is_digits(&written) || !is_digits(exponent) {
            return Err(ItemFault::NotANumber(quoted(text)));
        }
        let digits = written.trim_matches('0');
        if digits.is_empty() {
            return Ok(Self { negative: false, digits: String::new(), power: 0 });
        }
        if digits.len() > MOST_DIGITS {
            return Err(ItemFault::TooPrecise(quoted(text)));
        }
        // An exponent too long to parse is out of range whatever the digits.
        let exponent = i64::from(exponent.parse().unwrap_or(u32::MAX));
        let leading_zeros = written.len() - written.trim_start_matches('0').len();
        let power =
            whole.len() as i64 - 1 - leading_zeros as i64 + if shrinks { -exponent } else { exponent };
        if !POWERS.contains(&power) {
            return Err(ItemFault::OutOfRange(quoted(text)));
        }
        Ok(Self { negative, digits: digits.to_owned(), power })
    }

    pub fn bytes(&self) -> usize {
        let last = self.power + 1 - self.digits.len() as i64;
        number_bytes((!self.digits.is_empty()).then_some((self.power, last)), self.negative)
    }

    /// The same text for every spelling of one number.
    pub fn canonical(&self) -> String {
        format!("{}{}e{}", if self.negative { "-" } else { "" }, self.digits, self.power)
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
