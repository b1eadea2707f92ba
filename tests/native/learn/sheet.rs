use dynamodb_capacity::calc::{Region, default_region, priced_regions, region_named};
use dynamodb_capacity::learn::sheet;

fn text(region: &'static Region) -> String {
    let lines = sheet(region).into_iter().flat_map(|lesson| {
        let table = [lesson.columns].into_iter().chain(lesson.rows).map(|row| row.join(" | "));
        table.chain(lesson.points).chain([lesson.title])
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn every_lesson_is_complete_in_every_region() {
    for lesson in sheet(default_region()) {
        let title = &lesson.title;
        assert!(!title.is_empty() && lesson.rows.len() + lesson.points.len() > 0, "“{title}” is empty");
        assert!(
            lesson.rows.iter().all(|row| row.len() == lesson.columns.len()),
            "“{title}”: give each row a cell for each column"
        );
    }
    for region in priced_regions() {
        let text = text(region);
        let unfilled = text.lines().find(|line| line.contains(['{', '}']) || line.contains("NaN"));
        assert_eq!(unfilled, None, "no figure has this name");
    }
}

#[test]
fn the_figures_are_those_that_aws_publishes() {
    let sheet = text(default_region());
    for expected in [
        "Eventually consistent read (the default) | 4 KB | 0.5",
        "Transactional write | 1 KB | 2",
        "3.46 times fully used capacity, so it is cheaper below 28.9% utilization",
        "One year: 54%. Three years: 77%",
        "1,000 writes a second of 1.5 KB need 2,000 WCU",
        "3,000 read or 1,000 write units",
        "12,000 read and 4,000 write units",
        "“for the next three years” | Provisioned with reserved capacity",
        "not affiliated with",
    ] {
        assert!(sheet.contains(expected), "{expected}");
    }
    assert!(text(region_named("af-south-1").unwrap()).contains("Three years: not sold"));
}
