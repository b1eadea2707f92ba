//! Worked examples, each a link with something to teach. The page opens on the first.

use std::sync::LazyLock;

use crate::calc::Scenario;
use crate::link;

pub struct Example {
    /// Short enough for a chip.
    pub title: &'static str,
    pub lesson: &'static str,
    pub link: &'static str,
}

impl Example {
    pub fn scenario(&self) -> Scenario {
        link::read(self.link).expect("the tests read every example").scenario
    }
}

/// The position of the example that this scenario is, if nothing in it was changed.
pub fn position_of(scenario: &Scenario) -> Option<usize> {
    static SCENARIOS: LazyLock<Vec<Scenario>> = LazyLock::new(|| ALL.iter().map(Example::scenario).collect());
    SCENARIOS.iter().position(|example| example == scenario)
}

pub const ALL: &[Example] = &[
    Example {
        title: "Online shop",
        lesson: "The peak builds up over an hour, so auto scaling has time to follow it. Only a schedule can meet a sudden peak.",
        link: "reads=500&peak-reads=5000&read-size=8KB&writes=100&peak-writes=1000&write-size=2KB&peak-hours=4&ramp=60\
               &exam=predictable,gradual,lowest-cost",
    },
    Example {
        title: "Exam question",
        lesson: "Round the size of one item up to whole units first. Then multiply by the requests a second.",
        link: "reads=20&read-size=10KB&consistency=strong&writes=5&write-size=1.5KB",
    },
    Example {
        title: "Steady service",
        lesson: "Capacity that is busy all day is worth reserving.",
        link: "reads=4000&read-size=3KB&writes=800&commit=1y&exam=steady,lowest-cost,commit",
    },
    Example {
        title: "Flash sale",
        lesson: "Auto scaling is too slow for a sudden jump at an unknown time, and fixed capacity would be unused for the rest of the month.",
        link: "reads=100&peak-reads=8000&read-size=4KB&writes=20&peak-writes=3000&shape=sale&peak-hours=2&schedule=no&exam=spiky",
    },
    Example {
        title: "Rarely used table",
        lesson: "An idle on-demand table pays only for its storage.",
        link: "peak-reads=200&peak-writes=100&shape=office&peak-hours=0.25&peak-start=10:00&storage=2GB&exam=rarely-used",
    },
    Example {
        title: "Hobby app",
        lesson: "The free tier covers 25 provisioned RCU and WCU, and no on-demand requests.",
        link: "reads=2&peak-reads=15&writes=1&peak-writes=5&peak-hours=3&peak-start=18:00&ramp=60&storage=5GB&free-tier=yes\
               &exam=predictable,lowest-cost",
    },
    Example {
        title: "Orders with indexes",
        lesson: "Each write is paid for again in every index that it touches.",
        link: "reads=300&peak-reads=1500&read-size=2KB&writes=50&peak-writes=250&write-size=2200B&shape=smooth&storage=200GB\
               &gsi1=by-customer&gsi2=by-status&gsi2-entry=200B&gsi2-projection=keys-only&gsi2-key-changes=100\
               &op1-name=Show an order&op2-name=Place an order\
               &op3=Query&op3-name=Order history&op3-rate=20&op3-peak=100&op3-size=2KB&op3-items=20&op3-index=by-customer\
               &op4=UpdateItem&op4-name=Change status&op4-rate=100&op4-peak=500&op4-size=2200B",
    },
];
