//! The numbers that a user types about an account's commitments.

use crate::calc::{Direction, Pair, Region, Terms};
use crate::text::input;
use crate::text::number::number;

#[derive(Clone, Copy)]
pub enum TermsField {
    /// Reserved units that are already paid for.
    Owned(&'static Region, Direction),
    OnDemandDiscount,
    ProvisionedDiscount,
}

/// AWS's default limit on an account's reserved units.
const MOST_OWNED: f64 = 1e6;
/// Discounts above this are typing mistakes.
const HIGHEST_DISCOUNT: f64 = 90.0;

impl TermsField {
    /// An empty text is 0.
    pub fn read(self, typed: &str) -> Result<f64, String> {
        let most = if let Self::Owned(..) = self { MOST_OWNED } else { HIGHEST_DISCOUNT };
        let value = match typed.trim().trim_end_matches('%') {
            "" => 0.0,
            text => input::number(text).map_err(|error| error.to_string())?,
        };
        if value <= most { Ok(value) } else { Err(format!("The most is {}.", number(most))) }
    }

    pub fn get(self, terms: &Terms) -> f64 {
        match self {
            Self::Owned(region, direction) => terms.owned_in(region, direction),
            Self::OnDemandDiscount => terms.discounts.on_demand.0,
            Self::ProvisionedDiscount => terms.discounts.provisioned.0,
        }
    }

    pub fn set(self, terms: &mut Terms, value: f64) {
        match self {
            Self::Owned(region, direction) => {
                let mut owned = Pair::from_fn(|each| terms.owned_in(region, each) as u64);
                owned[direction] = value as u64;
                terms.owned.retain(|(other, _)| other.code != region.code);
                terms.owned.push((region, owned));
            }
            Self::OnDemandDiscount => terms.discounts.on_demand.0 = value,
            Self::ProvisionedDiscount => terms.discounts.provisioned.0 = value,
        }
    }
}
