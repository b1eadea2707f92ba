//! The pictures that a step can have, each drawn from its scene by the calculator's own charts.

use std::ops::Range;

use serde::{Deserialize, Deserializer, de};

use super::scene::Scene;
use crate::calc::{
    Direction, Lane, MINUTES_PER_DAY, MINUTES_PER_HOUR, Mode, Money, Percent, Resource, STEP, TableClass,
    Term, exam_guidance, finish,
};
use crate::chart::bars::Bar;
use crate::chart::model::{Chart, Ink, Style, ValueFormat};
use crate::chart::{cache, costs, steps, timeline};
use crate::text::calendar::Calendar;
use crate::text::number::{counted, round_money, size};
use crate::text::{self, Prose};

/// Low enough to share a phone's screen with its control.
const CHART_HEIGHT: f64 = 190.0;
const BURST_HEIGHT: f64 = 90.0;
/// Any longer is told in hours.
const MANY_MINUTES: usize = 120;

#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Picture {
    /// One request's items in boxes of 1 KB or 4 KB.
    Steps {
        boxes: usize,
        #[serde(default)]
        working: bool,
    },
    /// A bar for the peak units of the table and of each GSI.
    Capacity {
        up_to: f64,
    },
    Timeline(Hours),
    /// The timeline, over the burst capacity that is left.
    Burst(Hours),
    /// The timeline, with a line at the reserved units.
    Reservation(Hours),
    /// A bar for on-demand, for fixed capacity, and for a reservation if that is the verdict.
    Costs {
        up_to: f64,
    },
    BreakEven,
    /// The bill with and without DAX, against the hit rate.
    Cache,
    /// A bar for each table class.
    Classes,
    /// The keywords of the scenario's `exam` key, and the exam's answer.
    Exam,
}

/// Part of the simulation's second day. The first has no past, so it is not like the others.
#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Hours {
    #[serde(deserialize_with = "time_of_day")]
    from: usize,
    minutes: usize,
}

fn time_of_day<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    text::input::clock(&String::deserialize(from)?).map_err(de::Error::custom)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Drawing {
    Svg(String),
    Bars(Vec<Bar>),
    Charts(Vec<Chart>),
    /// The words that lead to the conclusion.
    Keywords(Vec<&'static str>),
}

/// A picture, with what it says in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub drawing: Drawing,
    pub conclusion: String,
    pub throttles: bool,
    pub notes: Vec<Prose>,
}

impl Shown {
    fn new(drawing: Drawing, conclusion: String) -> Self {
        Self { drawing, conclusion, throttles: false, notes: Vec::new() }
    }
}

impl Picture {
    /// The minutes of the simulation that it shows, if it is a timeline.
    pub(super) fn window(&self) -> Option<Range<usize>> {
        let (Self::Timeline(hours) | Self::Burst(hours) | Self::Reservation(hours)) = self else {
            return None;
        };
        let start = MINUTES_PER_DAY + hours.from;
        Some(start..start + hours.minutes)
    }
}

impl Scene {
    /// `None` if the scenario lacks what the picture needs.
    pub fn picture(&self) -> Option<Shown> {
        let mut shown = match self.step.picture {
            Picture::Steps { boxes, working } => self.steps(boxes, working),
            Picture::Capacity { up_to } => self.capacity(up_to),
            Picture::Timeline(_) => self.over_time(false)?,
            Picture::Burst(_) => self.over_time(true)?,
            Picture::Reservation(_) => self.reserved()?,
            Picture::Costs { up_to } => self.costs(Money(up_to)),
            Picture::BreakEven => self.break_even(),
            Picture::Cache => self.cache()?,
            Picture::Classes => self.classes(),
            Picture::Exam => self.exam()?,
        };
        if let Some(conclusion) = &self.step.conclusion {
            shown.conclusion = self.fill(conclusion);
        }
        shown.notes.extend(self.step.caption.iter().map(|caption| Prose::from(self.fill(caption))));
        Some(shown)
    }

    fn steps(&self, boxes: usize, has_working: bool) -> Shown {
        let scenario = &self.plan.scenario;
        let operation = self.operation();
        let direction = operation.direction();
        let working = operation.working(&scenario.table.indexes);
        let conclusion =
            format!("This {} uses {}", direction.pick("read", "write"), counted(working.units.0, "unit"));
        let key = format!(
            "Each box is {}, and uses {}.",
            size(STEP[direction]),
            counted(working.access.factor(), "unit")
        );
        let notes = if has_working { text::units::table(scenario, direction) } else { vec![key.into()] };
        Shown { notes, ..Shown::new(Drawing::Svg(steps::draw(operation, &working, boxes)), conclusion) }
    }

    fn capacity(&self, up_to: f64) -> Shown {
        let (scenario, demand) = (&self.plan.scenario, &self.plan.demand);
        let lanes: Vec<Lane> = demand.lanes().filter(|&lane| demand.peak_units(lane) > 0.0).collect();
        let bar = |&lane: &Lane| Bar {
            label: match scenario.table.gsi_name(lane.resource) {
                Some(_) => "GSI".to_owned(),
                None if scenario.table.indexes.is_empty() => {
                    text::capitalised(text::requests(lane.direction))
                }
                None => "Table".to_owned(),
            },
            ink: if lane.resource == Resource::Table { Ink::Text } else { Ink::Muted },
            length: Percent::share(demand.peak_units(lane), up_to),
            figures: text::capacity(demand.peak_units(lane), lane.direction),
        };
        let total = |direction| {
            let units =
                lanes.iter().filter(|lane| lane.direction == direction).map(|&lane| demand.peak_units(lane));
            units.reduce(|sum, units| sum + units).map(|units| text::capacity(units, direction))
        };
        let totals: Vec<String> = Direction::BOTH.into_iter().filter_map(total).collect();
        Shown::new(
            Drawing::Bars(lanes.iter().map(bar).collect()),
            format!("This needs {}", totals.join(" and ")),
        )
    }

    fn charts_over_time(&self) -> Option<timeline::TimelineCharts> {
        let mut charts = timeline::charts(&self.timeline(), &self.step.picture.window()?);
        for (chart, height) in [(&mut charts.main, CHART_HEIGHT), (&mut charts.burst, BURST_HEIGHT)] {
            chart.height = height;
            // A lesson's day is any day, so it has no name.
            chart.x.format = ValueFormat::Time(Calendar::Day);
            chart.columns[0].1 = chart.x.format;
        }
        Some(charts)
    }

    fn over_time(&self, has_burst: bool) -> Option<Shown> {
        let timeline::TimelineCharts { main, burst } = self.charts_over_time()?;
        let minutes = self.throttled_minutes()?;
        let conclusion = match minutes {
            0 => "Nothing is throttled".to_owned(),
            1..=MANY_MINUTES => format!("Throttled for {}", counted(minutes as f64, "minute")),
            _ => format!(
                "Throttled for about {}",
                counted((minutes as f64 / MINUTES_PER_HOUR as f64).round(), "hour")
            ),
        };
        let charts = if has_burst { vec![main, burst] } else { vec![main] };
        Some(Shown { throttles: minutes > 0, ..Shown::new(Drawing::Charts(charts), conclusion) })
    }

    fn reserved(&self) -> Option<Shown> {
        let mut chart = self.charts_over_time()?.main;
        let reservation = self.reservation()?;
        let ink = Ink::Mode(Mode::Reserved(Term::OneYear));
        let [start, end] = [chart.x.from, chart.x.to].map(|minute| (minute, reservation.units));
        if reservation.units > 0.0 {
            chart.mark(Style::Shade, ink, "", vec![(chart.x.from, 0.0), end]);
            chart.mark(Style::Dashed, ink, "Reserved", vec![start, end]);
        }
        Some(Shown::new(
            Drawing::Charts(vec![chart]),
            format!("This costs {} a month", round_money(reservation.cost)),
        ))
    }

    fn costs(&self, up_to: Money) -> Shown {
        let plan = &self.plan;
        let reserved = Some(plan.winner()).filter(|offer| offer.mode.term().is_some());
        let offers =
            [Mode::OnDemand, Mode::Fixed].into_iter().filter_map(|mode| plan.offer(mode)).chain(reserved);
        let costs =
            offers.map(|offer| (text::mode(offer.mode), Ink::Mode(offer.mode), offer.bill.throughput()));
        cost_bars(costs.collect(), up_to)
    }

    fn classes(&self) -> Shown {
        let classes = [(TableClass::Standard, Ink::Text), (TableClass::Standard.other(), Ink::Muted)];
        let costs = classes.map(|(class, ink)| (text::class(class), ink, self.bill_in(class)));
        cost_bars(costs.to_vec(), costs[0].2.max(costs[1].2))
    }

    fn break_even(&self) -> Shown {
        let mut chart = costs::break_even(&self.plan);
        chart.height = CHART_HEIGHT + 30.0;
        chart.marks.retain(
            |mark| !matches!(mark.ink, Ink::Mode(mode) if mode != Mode::OnDemand && mode != Mode::Fixed),
        );
        chart.columns.truncate(3);
        chart.x.title = "Utilization".to_owned();
        let costs = &self.plan.break_even;
        let cheaper = if costs.on_demand < costs.fixed { Mode::OnDemand } else { Mode::Fixed };
        let conclusion = format!("{} is cheaper", text::mode(cheaper));
        Shown::new(Drawing::Charts(vec![chart]), conclusion)
    }

    fn cache(&self) -> Option<Shown> {
        let advice = self.plan.cache.as_ref()?;
        let mut chart = cache::break_even(&finish(self.plan.cache_curve()), advice.hits);
        chart.height = CHART_HEIGHT + 30.0;
        Some(Shown::new(Drawing::Charts(vec![chart]), text::cache::headline(advice).to_string()))
    }

    fn exam(&self) -> Option<Shown> {
        let guidance = exam_guidance(&self.plan.scenario.workload.clues)?;
        let keywords = guidance.deciding.iter().flat_map(|&clue| text::exam::clue(clue).quotes.split(", "));
        let conclusion = text::exam::advised(&guidance).to_string();
        Some(Shown {
            notes: vec![text::exam::ground(guidance.ground)],
            ..Shown::new(Drawing::Keywords(keywords.collect()), conclusion)
        })
    }
}

fn cost_bars(costs: Vec<(&str, Ink, Money)>, up_to: Money) -> Shown {
    let lowest = costs.iter().reduce(|lowest, next| if next.2 < lowest.2 { next } else { lowest });
    let conclusion = lowest.map(|(name, ..)| format!("Cheapest: {name}"));
    let bar = |&(label, ink, cost): &(&str, Ink, Money)| Bar {
        label: label.to_owned(),
        ink,
        length: Percent::share(cost.0, up_to.0),
        figures: format!("{} a month", round_money(cost)),
    };
    Shown::new(Drawing::Bars(costs.iter().map(bar).collect()), conclusion.unwrap_or_default())
}
