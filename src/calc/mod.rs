//! A scenario and prices in, a plan out. No English, Leptos, clock or I/O.
//! The names below are all that the rest of the program may use.
//!
//! `DG/x` in a comment is `https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/x.html`.

mod advice;
mod cost;
mod history;
mod lane;
pub mod limits;
mod pause;
mod quantity;
mod random;
mod simulate;
mod sorted;
mod table;
mod traffic;

pub use advice::baseline::Baseline;
pub use advice::caveats::{AgainstToday, Caveat};
pub use advice::commitment::Commitment;
pub use advice::event::{Step, Task};
pub use advice::exam::{AgainstExam, Drawback, ExamAnswer, Ground, Guidance, Tension, exam_guidance};
pub use advice::margins::{Margin, MarginCost};
pub use advice::notices::Notice;
pub use advice::plan::{Plan, plan};
pub use advice::reason::{Advantage, Reason};
pub use advice::savings::{Finding, Idea, Spending, spending};
pub use advice::sizing::{DEFAULT_TARGETS, default_policies, policy};
pub use advice::timeline::Timeline;
pub use advice::today::TodayBasis;
pub use advice::tune::{RaisedMaximum, Tuning};
pub use advice::verdict::HiddenPeak;
pub use cost::bill::Bill;
pub use cost::break_even::BreakEven;
pub use cost::line::{Charge, Line};
pub use cost::mode::{Mode, NotSold};
pub use cost::offer::{Offer, Offers, WORTHWHILE_SAVING, WORTHWHILE_SHARE};
pub use cost::price_list::{BUNDLED_PRICES, default_region, priced_regions, read_prices, region_named};
pub use cost::prices::{BLOCK, Region, TableClass, Term};
pub use cost::reserve::Reservable;
pub use cost::storage::ITEM_OVERHEAD;
pub use history::capacity::recorded_capacity;
pub use history::cause::{Cause, Evidence, Gap};
pub use history::fit::{POOR_FIT, model_fit};
pub use history::incident::{Incident, ThrottledPeriod};
pub use history::incidents::units_of_event;
pub use history::lost::LostDemand;
pub use history::record::{History, recorded_throttling};
pub use lane::{Direction, Lane, Pair, PerLane, Resource};
pub use pause::{advance, finish};
pub use quantity::{
    Bytes, HOURS_PER_MONTH, MINUTES_PER_DAY, MINUTES_PER_HOUR, MINUTES_PER_WEEK, Money, PerMinute, PerSecond,
    Percent, Period, Rate, SECONDS_PER_MINUTE, Units, highest, round_up,
};
pub use random::Sequence;
pub use simulate::log::{LogEntry, LogEvent, busier_lane, log_entries, window_of_interest};
pub use simulate::rules::{
    BURST_SECONDS, DECREASE_WAIT, DECREASES, EXTRA_DELAY, HIGH_MINUTES, LOW_MARGIN, LOW_MINUTES, NEW_TABLE,
    ON_DEMAND_MINUTES, PARTITION, Rules, capacity_for,
};
pub use simulate::run::{CapacityChange, Outage, Run, ThrottleCause, Trigger};
pub use simulate::safety::Safety;
pub use simulate::simulate;
pub use sorted::sorted_by;
pub use table::consumption::{Entry, EntryWrite, Working};
pub use table::definition::{Current, Extras, Table};
pub use table::index::{Index, IndexKind, Projection};
pub use table::item::{
    AttributeSize, AttributeTotal, Band, FLAG_BYTES, Fit, ItemReport, Oversized, document_bytes, number_bytes,
};
pub use table::keys::{KeyAttribute, KeySchema, KeyType, is_valid_name};
pub use table::operation::{Kind, Operation};
pub use table::policy::{Live, OnDemand, Policy, PolicySettings, Setup, TARGETS};
pub use table::scenario::Scenario;
pub use table::schedule::{Action, Bounds, Days, ONCE_DAYS, weekly_bounds};
pub use table::units::{Access, STEP, steps};
pub use table::workload::{Clue, Workload};
pub use traffic::demand::{Demand, FIRST_MONDAY};
pub use traffic::load::Load;
pub use traffic::patterned::levels;
pub use traffic::shape::{PATTERN_DAYS, ShapeKind};
pub use traffic::trace::{FINE_PERIOD, Metric, Series, ThrottleLimit, Trace};
