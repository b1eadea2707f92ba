//! Zooming on the minute that is being read.

use dynamodb_capacity::chart::window::Window;
use fastrand::Rng;

use crate::generate::rounds;

#[test]
fn the_minute_keeps_its_place() {
    // Minute 115 starts a quarter of the way through the hour.
    let hour = Window::new(100..160, 1000);
    assert_eq!(hour.zoomed_on(2.0, 115).minutes(), 84..204);
    assert_eq!(hour.zoomed_on(0.5, 115).minutes(), 108..138);
    assert_eq!(hour.zoomed_on(0.5, 500).minutes(), 485..515);
}

#[test]
fn the_minute_never_leaves_the_view() {
    for seed in rounds(500) {
        let mut rng = Rng::with_seed(seed);
        let total = rng.usize(1..50_000);
        let mut window = Window::new(0..total, total).zoomed(rng.f64(), rng.f64());
        let shown = window.minutes();
        let minute = rng.choice([shown.start, shown.end - 1, shown.start + shown.len() / 3]).unwrap();
        for _ in 0..30 {
            window = window.zoomed_on(rng.choice([0.5, 0.5, 2.0]).unwrap(), minute);
            assert!(window.minutes().contains(&minute), "{minute} in {window:?}");
        }
    }
}
