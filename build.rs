//! Copies each term's words out of `data/glossary.json`, so that a page can mark terms before it has loaded their definitions.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_json::Value;

const GLOSSARY: &str = "data/glossary.json";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GLOSSARY}");
    let entries: Vec<Value> = serde_json::from_str(&fs::read_to_string(GLOSSARY)?)
        .map_err(|error| format!("{GLOSSARY} has a mistake: {error}"))?;
    let mut spellings = Vec::new();
    for (position, entry) in entries.iter().enumerate() {
        let mistake = || format!("{GLOSSARY}: {} needs a list of “words”, none of them empty", entry["term"]);
        for words in entry["words"].as_array().ok_or_else(mistake)? {
            spellings.push((words.as_str().filter(|words| !words.is_empty()).ok_or_else(mistake)?, position));
        }
    }
    // The first match wins, so “partition key” must come before “partition”.
    spellings.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
    fs::write(Path::new(&env::var("OUT_DIR")?).join("spellings.rs"), format!("&{spellings:?}"))?;
    Ok(())
}
