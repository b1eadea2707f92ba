//! The SAA-C03 decision rules: from what a question says about a workload to the answer it expects.

use Answer::*;
use Trait::*;

/// Something that a question says about the workload or about what the company wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Steady,
    Predictable,
    Gradual,
    Spiky,
    KnownJump,
    RarelyUsed,
    NewApplication,
    SettlesLater,
    LowestCost,
    LeastOverhead,
    CanCommit,
}

impl Trait {
    pub const ALL: [Self; 11] = [
        Steady,
        Predictable,
        Gradual,
        Spiky,
        KnownJump,
        RarelyUsed,
        NewApplication,
        SettlesLater,
        LowestCost,
        LeastOverhead,
        CanCommit,
    ];

    /// Links hold these, so they never change.
    pub fn key(self) -> &'static str {
        self.text()[0]
    }

    pub fn label(self) -> &'static str {
        self.text()[1]
    }

    /// The words in which questions put it.
    pub fn words(self) -> &'static str {
        self.text()[2]
    }

    fn text(self) -> [&'static str; 3] {
        match self {
            Steady => ["steady", "Steady", "“constant”, “consistent”, “around the clock”"],
            Predictable => ["predictable", "Predictable", "“well understood”, “can be forecast”"],
            Gradual => ["gradual", "Varies gradually", "“rises through the day”, “grows slowly”"],
            Spiky => ["spiky", "Spiky or unpredictable", "“unpredictable”, “sudden spikes”, “erratic”"],
            KnownJump => ["known-jump", "Jumps at a known time", "“opens at 09:00”, “planned sale”"],
            RarelyUsed => ["rarely-used", "Rarely used", "“infrequent”, “idle most of the time”"],
            NewApplication => ["new", "New application", "“new”, “unknown traffic”, “no history”"],
            SettlesLater => ["settles", "Will settle later", "“expected to stabilise after launch”"],
            LowestCost => ["lowest-cost", "Lowest cost", "“MOST cost-effective”, “reduce costs”"],
            LeastOverhead => ["least-overhead", "Least overhead", "“LEAST operational overhead”"],
            CanCommit => ["commit", "Can commit for 1 to 3 years", "“for the next three years”"],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    OnDemand,
    Fixed,
    AutoScaling,
    Reserved,
    StartThenMove,
    Scheduled,
}

impl Answer {
    pub const ALL: [Self; 6] = [OnDemand, Fixed, AutoScaling, Reserved, StartThenMove, Scheduled];

    pub fn label(self) -> &'static str {
        match self {
            OnDemand => "On-demand",
            Fixed => "Provisioned with fixed capacity",
            AutoScaling => "Provisioned with auto scaling",
            Reserved => "Provisioned with reserved capacity",
            StartThenMove => "Start on-demand, then move to auto scaling",
            Scheduled => "Scheduled scaling or pre-warming",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guidance {
    pub answer: Answer,
    pub reason: &'static str,
    /// The chosen traits that decide it; never empty. `Trait::words` gives a question's wording.
    pub deciding: Vec<Trait>,
    /// Where the chosen traits pull apart, which one gives way and why.
    pub conflicts: Vec<&'static str>,
    /// Every other answer, with why it loses for these traits.
    pub losers: Vec<(Answer, &'static str)>,
}

const REGULAR: &[Trait] = &[Steady, Predictable, Gradual];
const UNKNOWN: &[Trait] = &[NewApplication, SettlesLater];

struct Said<'a>(&'a [Trait]);

impl Said<'_> {
    fn has(&self, one: Trait) -> bool {
        self.0.contains(&one)
    }

    fn any(&self, traits: &[Trait]) -> bool {
        traits.iter().any(|&one| self.has(one))
    }
}

/// `None` until a trait is chosen.
pub fn guide(traits: &[Trait]) -> Option<Guidance> {
    if traits.is_empty() {
        return None;
    }
    let said = Said(traits);
    let (answer, relevant, reason) = decide(&said);
    let others = Answer::ALL.into_iter().filter(|&other| other != answer);
    Some(Guidance {
        answer,
        reason,
        deciding: relevant.iter().copied().filter(|&one| said.has(one)).collect(),
        conflicts: conflicts(&said, answer),
        losers: others.map(|other| (other, why_not(&said, other, answer))).collect(),
    })
}

/// An answer that throttles is wrong at any price, so the traffic is weighed before the aims.
#[rustfmt::skip]
fn decide(said: &Said) -> (Answer, &'static [Trait], &'static str) {
    let regular = said.any(REGULAR);
    let effort_first = said.has(LeastOverhead) && !said.has(LowestCost);
    if said.has(KnownJump) && (said.any(&[Spiky, RarelyUsed]) || said.any(UNKNOWN) || effort_first) {
        (Scheduled, &[KnownJump, Spiky, RarelyUsed, NewApplication, SettlesLater, LeastOverhead],
         "Use on-demand, and raise the table's warm throughput before the jump. On-demand alone is only sure of twice its previous peak.")
    } else if said.has(KnownJump) {
        (Scheduled, &[KnownJump],
         "The time is known, so a scheduled action can raise the minimum capacity before the traffic arrives, and lower it afterwards.")
    } else if said.has(Spiky) {
        (OnDemand, &[Spiky, RarelyUsed, NewApplication, LeastOverhead],
         "Nobody can plan capacity for these spikes. On-demand serves up to twice the previous peak at once, and charges by the request.")
    } else if said.has(RarelyUsed) {
        (OnDemand, &[RarelyUsed, NewApplication, LeastOverhead, LowestCost],
         "An idle on-demand table pays for no throughput, while provisioned capacity is billed every hour.")
    } else if said.has(SettlesLater) || said.has(NewApplication) && (regular || said.has(CanCommit)) {
        if effort_first {
            (OnDemand, &[NewApplication, SettlesLater, LeastOverhead],
             "On-demand is safe while the traffic is unknown, and staying on it is the least work.")
        } else {
            (StartThenMove, &[NewApplication, SettlesLater, Steady, Predictable, Gradual, CanCommit],
             "On-demand is safe while the traffic is unknown. Once the metrics show a pattern, provisioned capacity serves it for less.")
        }
    } else if said.has(NewApplication) {
        (OnDemand, &[NewApplication, LeastOverhead],
         "With no history, any capacity is a guess that either throttles or sits idle. On-demand needs no guess.")
    } else if said.has(CanCommit) && (regular || !effort_first) {
        (Reserved, &[CanCommit, Steady, Predictable, LowestCost],
         "Capacity that will be in use for years is cheapest when reserved. Reserve the baseline, and let auto scaling cover anything above it.")
    } else if effort_first || said.has(LeastOverhead) && !regular {
        (OnDemand, &[LeastOverhead],
         "On-demand has no capacity, target or schedule to look after.")
    } else if said.has(Gradual) || said.has(LeastOverhead) {
        (AutoScaling, &[Gradual, Predictable, Steady, LowestCost, LeastOverhead],
         "Auto scaling keeps up with traffic that changes slowly, at the provisioned price and with no changes by hand.")
    } else if regular {
        (Fixed, &[Steady, Predictable, LowestCost],
         "Capacity that is well used costs much less than paying by the request. Provision the peak with 20% to 30% of headroom.")
    } else {
        (StartThenMove, &[LowestCost],
         "No mode is always cheapest: look again for words about the traffic. If there are none, measure it on-demand, then provision for it.")
    }
}

#[rustfmt::skip]
fn conflicts(said: &Said, answer: Answer) -> Vec<&'static str> {
    let regular = said.any(REGULAR);
    let notes = [
        (said.has(Spiky) && regular,
         "The traffic is both regular and spiky. The spikes decide, because they are what throttles."),
        (said.has(Spiky) && said.has(KnownJump),
         "A schedule covers the known jump but not the other spikes, so the table is on-demand and pre-warmed."),
        (said.has(Spiky) && said.has(LowestCost),
         "A provisioned unit is cheaper, but enough of them for the spikes would sit idle in between."),
        (said.has(RarelyUsed) && regular,
         "Knowing the pattern saves little when the table is mostly idle: idle capacity is still billed."),
        (said.has(KnownJump) && regular,
         "Auto scaling can carry the regular traffic. It is the jump that the question tests."),
        (said.any(UNKNOWN) && regular,
         "Until it has been measured, a new application's pattern is only a forecast."),
        (said.has(SettlesLater) && said.any(&[Spiky, RarelyUsed]),
         "Answer for the traffic as it is now. The mode can be changed if it does settle."),
        (said.has(Steady) && said.has(Gradual),
         "Steady traffic that also drifts is a baseline with variation above it, which one fixed figure fits badly."),
        (said.has(CanCommit) && answer != Reserved,
         "Being able to commit is not enough: a reservation needs a measured baseline on a provisioned table."),
        (said.has(LeastOverhead) && said.has(LowestCost),
         "Cost and effort pull apart. Rule out what throttles, then what needs changes by hand, and take the cheapest that is left."),
        (said.has(LeastOverhead) && !said.has(LowestCost) && regular && answer == OnDemand,
         "Regular traffic may be cheaper when provisioned, but the question asks about effort, not cost."),
        (said.has(LeastOverhead) && answer == Reserved,
         "A reservation is one purchase and changes only the bill, so with auto scaling it adds little work."),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1).collect()
}

#[rustfmt::skip]
fn why_not(said: &Said, loser: Answer, winner: Answer) -> &'static str {
    let (jump, spiky, idle) = (said.has(KnownJump), said.has(Spiky), said.has(RarelyUsed));
    let unknown = said.any(UNKNOWN) || winner == StartThenMove;
    match loser {
        OnDemand if jump => "Without pre-warming, it may throttle past twice its previous peak.",
        OnDemand if winner == StartThenMove => "It is right at first, but overpays once the traffic is regular.",
        OnDemand => "It works, but costs more than provisioned capacity that is well used.",
        Fixed if jump || spiky => "Sized for the peak it is mostly idle; sized for less it throttles.",
        Fixed if idle => "It is billed every hour, used or not.",
        Fixed if unknown => "There are no measurements to size it from.",
        Fixed if winner == Reserved => "It pays the full hourly rate for units that could be reserved.",
        Fixed if said.has(Gradual) => "It pays for the peak all day.",
        Fixed => "Someone has to watch it and change it by hand.",
        AutoScaling if jump || spiky => "It reacts minutes after the traffic arrives, and the table may throttle meanwhile.",
        AutoScaling if idle => "Its minimum is billed while idle, and is too small when traffic comes.",
        AutoScaling if unknown => "Its minimum and maximum would be guesses at first.",
        AutoScaling if winner == Reserved => "On its own it pays the full hourly rate for the baseline.",
        AutoScaling if winner == Fixed => "It is close, and right if fixed capacity is not offered, but there is no variation for it to follow.",
        AutoScaling => "It has a target, a minimum and a maximum to look after.",
        Reserved if jump => "It lowers the price of capacity, and adds none for the jump.",
        Reserved if spiky || idle => "It is owed every hour, used or not, and does not apply to on-demand tables.",
        Reserved if unknown => "It cannot be cancelled, and the baseline is not yet known.",
        Reserved if said.has(CanCommit) => "It needs provisioned capacity, which someone has to plan.",
        Reserved => "Nothing says that the company can commit for a year or more.",
        StartThenMove if jump => "Changing mode later does nothing for the jump.",
        StartThenMove if spiky || idle => "Such traffic gives provisioned capacity nothing regular to serve.",
        StartThenMove if said.has(LeastOverhead) => "The move is one more job.",
        StartThenMove if unknown => "Nothing says that the traffic will become predictable.",
        StartThenMove => "The traffic is already known, so there is nothing to wait for.",
        Scheduled if spiky => "Nobody knows when the spikes will come.",
        Scheduled => "There is no jump at a known time to prepare for.",
    }
}
