//! The `prices` example, on a made-up offer file.

#[path = "../../examples/prices/dax.rs"]
mod dax;
#[path = "../../examples/prices/offer.rs"]
mod offer;
#[path = "../../examples/prices/update.rs"]
mod update;

use dynamodb_capacity::calc::{
    BUNDLED_DAX_PRICES, BUNDLED_PRICES, Bytes, Money, Region, read_dax_prices, read_prices,
};
use serde_json::{Value, json};
use update::{Update, UpdateError};

fn update(csv: &str, offer: &str) -> Result<Update, UpdateError> {
    update::update(csv, &offer::Offer::read(offer)?)
}

/// Usage type, price of a unit, and free units.
const USAGE: [(&str, &str, Option<&str>); 7] = [
    ("ReadRequestUnits", "0.0000001410", None),
    ("WriteRequestUnits", "0.0000007000", None),
    ("ReplWriteRequestUnits", "0.0000009000", None),
    ("ReadCapacityUnit-Hrs", "0.0001500000", Some("18600")),
    ("WriteCapacityUnit-Hrs", "0.0007000000", Some("18000")),
    ("ReplWriteCapacityUnit-Hrs", "0.0009000000", None),
    ("TimedStorage-ByteHrs", "0.3000000000", Some("25")),
];

fn offer_for(region: &str, prefix: &str) -> Value {
    let mut offer = json!({"offerCode": "AmazonDynamoDB", "publicationDate": "2030-02-03T04:05:06Z"});
    let dimension = |unit, end, price| json!({"unit": unit, "endRange": end, "pricePerUnit": {"USD": price}});
    let mut add = |sku: &str, region: &str, price, free: Option<&'static str>| {
        offer["products"][sku]["attributes"] = json!({"regionCode": region, "location": "EU (Test, West)", "usagetype": format!("{prefix}{sku}")});
        let dimensions = &mut offer["terms"]["OnDemand"][sku]["term"]["priceDimensions"];
        dimensions["paid"] = dimension("Units", Some("Inf"), price);
        if free.is_some() {
            dimensions["tier"] = dimension("Units", free, "0.0000000000");
        }
    };
    for (usage, price, free) in USAGE {
        add(usage, region, price, free);
        add(&format!("IA-{usage}"), region, "0.0000020000", None);
    }
    add("Streams-Requests", region, "0.0000002260", Some("2500000"));
    add("IncrementalExportDataSize-Bytes", region, "7", None);
    add("RestoreDataSize-Bytes", "", "7", None);
    for (sku, upfront) in [("ReadCapacityUnit-Hrs", "0.339"), ("WriteCapacityUnit-Hrs", "1.1")] {
        offer["terms"]["Reserved"][sku]["term"] = json!({
            "termAttributes": {"LeaseContractLength": "1yr"},
            "priceDimensions": {
                "a": dimension("Quantity", None, upfront),
                "b": dimension("Hrs", Some("Inf"), "0.0000290000"),
            },
        });
    }
    offer
}

fn find(csv: &str, code: &str) -> Region {
    read_prices(csv).unwrap().into_iter().find(|region| region.code == code).unwrap()
}

#[test]
fn a_listed_region_takes_the_offers_prices_and_no_others() {
    for prefix in ["", "EU-", "EUC1-"] {
        let updated = update(BUNDLED_PRICES, &offer_for("eu-west-1", prefix).to_string()).unwrap();
        let region = find(&updated.csv, "eu-west-1");
        assert_eq!((region.name.as_str(), region.published.as_str()), ("Europe (Ireland)", "2030-02-03"));
        assert_eq!(region.source, offer::URL);
        assert_eq!(region.standard.per_million.read, Money(0.141));
        assert_eq!(region.standard.per_million.write, Money(0.7));
        assert_eq!(region.standard.replicated_per_million, Money(0.9));
        assert_eq!(region.standard.storage_gb_month, Money(0.3));
        assert_eq!(region.infrequent_access.per_million.write, Money(2.0));
        assert_eq!(region.streams_100k, Some(Money(0.0226)));
        let year = region.one_year.unwrap();
        assert_eq!(
            [year.read.upfront, year.write.upfront, year.read.hourly],
            [33.9, 110.0, 0.0029].map(Money)
        );
        assert_eq!((region.three_years, region.export_gb, region.restore_gb), (None, None, None));
        assert_eq!((region.free_tier.unit_hours.write, region.free_tier.replicated_unit_hours), (18e3, 0.0));

        let others = |csv: &str| csv.lines().filter(|row| !row.starts_with("eu-west-1,")).collect::<String>();
        assert_eq!(others(&updated.csv), others(BUNDLED_PRICES));
    }
}

#[test]
fn it_prints_what_changed() {
    let mut offer = offer_for("eu-test-9", "EUT9-");
    let added = update(BUNDLED_PRICES, &offer.to_string()).unwrap();
    assert_eq!(added.changes, ["eu-test-9: new Region"]);
    assert_eq!(find(&added.csv, "eu-test-9").name, "EU (Test, West)");

    let again = update(&added.csv, &offer.to_string()).unwrap();
    assert_eq!(again.csv, added.csv);
    assert!(again.to_string().starts_with("No price changed.\nRows from the offer file: 1."));

    offer["terms"]["OnDemand"]["ReadRequestUnits"]["term"]["priceDimensions"]["paid"]["pricePerUnit"]["USD"] =
        json!("0.0000001");
    offer["terms"]["OnDemand"]["Streams-Requests"] = json!({});
    assert_eq!(
        update(&added.csv, &offer.to_string()).unwrap().changes,
        [
            "eu-test-9 read-million: 0.141 -> 0.1",
            "eu-test-9 streams-100k: 0.0226 -> no price",
            "eu-test-9 free-stream-reads: 2500000 -> 0",
        ]
    );
}

#[test]
fn a_list_that_would_not_load_is_never_made() {
    let lacking = |region| {
        let mut offer = offer_for(region, "EU-");
        offer["terms"]["OnDemand"]["IA-WriteRequestUnits"] = json!({});
        update(BUNDLED_PRICES, &offer.to_string())
    };
    assert!(lacking("eu-west-1").unwrap_err().to_string().contains("none for: ia-write-million"));
    let skipped = lacking("eu-test-9").unwrap();
    assert_eq!((skipped.csv.as_str(), skipped.skipped), (BUNDLED_PRICES, vec!["eu-test-9".to_owned()]));

    let offer = offer_for("eu-west-1", "EU-").to_string();
    let cases = [
        ("[]".to_owned(), "not an offer file"),
        (offer.replace("AmazonDynamoDB", "AmazonS3"), "offer file of AmazonS3"),
        (offer.replace("USD", "CNY"), "no plain US dollar price"),
        (offer.replace("EU-IA-Read", "EU-Read"), "two values for"),
        (offer.replace("eu-west-1", ""), "no prices"),
    ];
    for (offer, cause) in cases {
        assert!(update(BUNDLED_PRICES, &offer).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn the_offer_file_of_dax_updates_its_own_list() {
    let mut offer = json!({"offerCode": "AmazonDAX", "publicationDate": "2030-02-03T04:05:06Z"});
    for (usage, memory, price) in [
        ("EU-NodeUsage:dax.r5.large", "", "0.3000000000"),
        ("EU-NodeUsage:dax.r5.xlarge", "", "0.5690000000"),
        ("EU-NodeUsage:dax.r9.large", "24 GiB", "0.4000000000"),
        ("EU-NodeUsage:dax.r9.huge", "", "9"),
        ("EU-CPUCredits:dax.t3", "", "0.096"),
    ] {
        offer["products"][usage]["attributes"] =
            json!({"regionCode": "eu-test-9", "usagetype": usage, "memory": memory});
        offer["terms"]["OnDemand"][usage]["term"]["priceDimensions"]["paid"] =
            json!({"unit": "Hrs", "endRange": "Inf", "pricePerUnit": {"USD": price}});
    }
    let offer = offer::Offer::read(&offer.to_string()).unwrap();
    assert!(offer.is_dax());
    let before = format!(
        "{BUNDLED_DAX_PRICES}eu-test-9,dax.r5.large,16,0.25,2020-01-01\neu-test-9,dax.r5.xlarge,32,0.569,2020-01-01\n"
    );
    let updated = dax::update(&before, &offer).unwrap();
    assert_eq!(
        updated.changes,
        ["eu-test-9 dax.r5.large: 0.25 -> 0.3", "eu-test-9 dax.r9.large: no price -> 0.4"]
    );
    assert_eq!(updated.skipped, ["eu-test-9 dax.r9.huge"]);
    let (new, others): (Vec<_>, Vec<_>) =
        read_dax_prices(&updated.csv).unwrap().into_iter().partition(|node| node.region == "eu-test-9");
    assert_eq!(others, read_dax_prices(BUNDLED_DAX_PRICES).unwrap());
    let new = new.iter().map(|node| (node.memory.0 / Bytes::GB.0, node.hourly.0, node.published));
    assert_eq!(
        Vec::from_iter(new),
        [(16.0, 0.3, "2030-02-03"), (32.0, 0.569, "2030-02-03"), (24.0, 0.4, "2030-02-03")]
    );
}
