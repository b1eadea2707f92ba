//! The flags that say what an account has committed to, or could.

use super::names::one_of;
use crate::calc::{Direction, Term, Terms, region_named};
use crate::link::settings::{SettingError, TERMS};
use crate::work::TermsField;

/// A field of the terms, with its value.
type Filled = (TermsField, f64);

#[derive(clap::Args)]
#[command(next_help_heading = "Commitments")]
pub struct TermsFlags {
    /// The term of new reservations
    #[arg(long, default_value = "1y", value_parser = one_of(TERMS.iter().filter_map(|&(name, term)| Some((name, term?)))))]
    term: Term,
    /// The account has the free tier
    #[arg(long)]
    free_tier: bool,
    /// Reserved read units that you own, such as us-east-1=500. Repeat it for each Region
    #[arg(long, value_name = "REGION=UNITS", value_parser = |text: &str| owned(Direction::Read, text))]
    owned_rcu: Vec<Filled>,
    /// Reserved write units that you own
    #[arg(long, value_name = "REGION=UNITS", value_parser = |text: &str| owned(Direction::Write, text))]
    owned_wcu: Vec<Filled>,
    /// A Savings Plan's discount on on-demand
    #[arg(long, value_name = "PERCENT", value_parser = |text: &str| filled(TermsField::OnDemandDiscount, text))]
    on_demand_discount: Option<Filled>,
    /// A Savings Plan's discount on provisioned capacity
    #[arg(long, value_name = "PERCENT", value_parser = |text: &str| filled(TermsField::ProvisionedDiscount, text))]
    provisioned_discount: Option<Filled>,
}

fn filled(field: TermsField, text: &str) -> Result<Filled, String> {
    Ok((field, field.read(text)?))
}

fn owned(direction: Direction, text: &str) -> Result<Filled, String> {
    let (code, units) = text.split_once('=').ok_or("Write it like us-east-1=500.")?;
    let region = region_named(code).ok_or_else(|| SettingError::Region(code.to_owned()).to_string())?;
    filled(TermsField::Owned(region, direction), units)
}

impl TermsFlags {
    pub fn terms(&self) -> Terms {
        let mut terms = Terms { term: self.term, free_tier: self.free_tier, ..Terms::default() };
        let discounts = self.on_demand_discount.iter().chain(&self.provisioned_discount);
        for &(field, value) in self.owned_rcu.iter().chain(&self.owned_wcu).chain(discounts) {
            field.set(&mut terms, value);
        }
        terms
    }
}
