//! What the advice's bill is measured against.

use super::caveats::{AgainstToday, Caveat};
use super::plan::Plan;
use super::reason::Reason;
use crate::calc::cost::offer::Offer;

impl Plan {
    /// The table as it is today, where the files say enough to compare with it. Otherwise it is the option that the
    /// advice was chosen over. It is `None` where the advice changes nothing, or was not chosen for its price.
    pub fn alternative(&self) -> Option<&Offer> {
        let against_today = self.about_today().into_iter().find_map(|caveat| match caveat {
            Caveat::Today(_, against) => Some(against),
            _ => None,
        });
        match (against_today, self.reason()) {
            (Some(AgainstToday::Saves(_) | AgainstToday::CostsMore(_)), _) => {
                Some(&self.today.as_ref()?.offer)
            }
            (None | Some(AgainstToday::Unknown), Reason::CheaperThan(rival, _)) => Some(rival),
            _ => None,
        }
    }
}
