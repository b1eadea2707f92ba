use dynamodb_capacity::link::page::{Lock, PANELS, Page, Panel, View};
use dynamodb_capacity::link::settings::Key;
use dynamodb_capacity::link::{self, embed};

#[test]
fn every_lock_that_the_builder_offers_reads_back() {
    for &(_, panel) in PANELS {
        for group in panel.facts().locks {
            let page = Page { embed: Some(panel), lock: group.locks(), ..Page::default() };
            let link = link::read(&link::write_page(&page)).unwrap();
            assert_eq!(link.problems, [], "{group:?}");
            assert_eq!(link.page, page, "{group:?}");
            let is_locked = |lock: &Lock| match *lock {
                Lock::All => link.page.is_locked(Key::BothSizes),
                Lock::Key(key) => link.page.is_locked(key),
            };
            assert!(page.lock.iter().all(is_locked), "{group:?}");
        }
    }
}

#[test]
fn a_title_and_an_address_stay_text_in_a_snippet() {
    let snippet = embed::snippet("https://example.org/#a=1&copy=\"2\"", " \"><b>R&D ", Panel::Units);
    let expected = r#"<iframe src="https://example.org/#a=1&amp;copy=&quot;2&quot;" title="&quot;&gt;&lt;b&gt;R&amp;D" "#;
    assert!(snippet.starts_with(expected), "{snippet}");
    assert!(
        embed::snippet("", " ", Panel::Units).contains(r#"title="DynamoDB capacity: read and write units""#)
    );
}

#[test]
fn the_full_page_opens_on_the_panels_view_with_nothing_locked() {
    let in_full = |fragment: &str| link::read(fragment).unwrap().page.in_full();
    assert_eq!(
        in_full("embed=timeline&lock=all&theme=dark"),
        Page { view: View::Simulate, ..Page::default() }
    );
    assert_eq!(in_full("embed=all&view=learn"), Page { view: View::Learn, ..Page::default() });
}
