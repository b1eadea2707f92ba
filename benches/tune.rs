//! How long the advice takes with its search, and its longest step between pauses: `cargo bench --bench tune`.

#[cfg(not(target_arch = "wasm32"))]
#[path = "../tests/native/advice/traces.rs"]
mod traces;

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    use std::time::{Duration, Instant};

    use dynamodb_capacity::calc::{IndexKind, Plan, advance};

    let large = [("wander", 30, 2), ("wander", 30, 20), ("noisy", 455, 0), ("office", 455, 2)];
    println!("trace   days  GSIs     total  longest step");
    for (kind, days, gsis) in traces::KINDS.map(|kind| (kind, 30, 0)).into_iter().chain(large) {
        let mut scenario = traces::trace(kind, days, 1);
        (0..gsis).for_each(|_| scenario.table.add_index(IndexKind::Global));
        let mut work = Box::pin(Plan::of(scenario));
        let (start, mut longest, mut done) = (Instant::now(), Duration::ZERO, false);
        while !done {
            let step = Instant::now();
            done = advance(work.as_mut()).is_ready();
            longest = longest.max(step.elapsed());
        }
        println!(
            "{kind:7} {days:4} {gsis:5} {:6} ms {:10.1} ms",
            start.elapsed().as_millis(),
            longest.as_secs_f64() * 1e3
        );
    }
}
