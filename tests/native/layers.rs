//! Imports run one way: between the rooms, between the parts of the page, and between the files of `calc`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

/// Highest first. Those on one level may not use each other.
const ROOMS: &[&[&str]] =
    &[&["ui", "cli"], &["work"], &["learn"], &["chart", "import", "export"], &["link"], &["text"], &["calc"]];
const VIEWS: &[&str] =
    &["account", "calculate", "export", "import", "item_size", "learn", "saved", "share", "simulate"];
const PAGE: &[&[&str]] = &[&["shell"], VIEWS, &["cards"], &["state"], &["later"], &["kit"], &["browser"]];

/// Each module under a folder, with the paths that its source names.
fn modules(folder: &Path, parent: &Module) -> BTreeMap<Module, Vec<Module>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" { parent.clone() } else { [&parent[..], &[name]].concat() };
        if path.is_dir() {
            found.extend(modules(&path, &module));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path).unwrap();
            let used = paths(source.split("#[cfg(test)]").next().unwrap(), &module);
            found.insert(module, used);
        }
    }
    found
}

/// Every path that starts at `crate` or `super`, from the root, and one for each entry in its braces.
fn paths(source: &str, module: &Module) -> Vec<Module> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let mut paths = Vec::new();
    for (start, _) in source.match_indices("crate::").chain(source.match_indices("super::")) {
        if source[..start].ends_with(is_in_path) {
            continue;
        }
        let (stem, rest) =
            source[start..].split_at(source[start..].find(|letter| !is_in_path(letter)).unwrap());
        let entries = rest.strip_prefix('{').map_or("", |rest| rest.split(';').next().unwrap());
        for entry in entries.trim_end_matches('}').split(',') {
            let mut path = module.clone();
            for part in format!("{stem}{}", entry.trim()).split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    name => path.push(name.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

fn all() -> BTreeMap<Module, Vec<Module>> {
    let mut all = modules(Path::new("src"), &Vec::new());
    all.retain(|module, _| !["lib", "bin"].contains(&module[0].as_str()));
    all
}

/// Checks the parts that lie directly under `root`. A new part must be given a level.
fn assert_layered(root: &[&str], levels: &[&[&str]]) {
    let part = |path: &Module| path.get(root.len()).filter(|_| path[..root.len()] == *root).cloned();
    let level = |part: &str| {
        levels.iter().position(|level| level.contains(&part)).unwrap_or_else(|| panic!("{part} has no level"))
    };
    let mut crossings = 0;
    for (module, used) in all() {
        let Some(from) = part(&module) else { continue };
        for to in used.iter().filter_map(part).filter(|to| *to != from) {
            assert!(level(&from) < level(&to), "{} may not use {to}", module.join("::"));
            crossings += 1;
        }
    }
    assert!(crossings > 0, "no imports were found");
}

#[test]
fn a_room_uses_only_those_below_it() {
    assert_layered(&[], ROOMS);
}

#[test]
fn no_view_uses_another() {
    assert_layered(&["ui"], PAGE);
}

#[test]
fn the_files_of_calc_form_no_circle() {
    let mut all = all();
    all.retain(|module, _| module[0] == "calc");
    let file_of = |path: &Module| all.keys().filter(|module| path.starts_with(module)).max().unwrap().clone();
    let mut left: BTreeMap<&Module, BTreeSet<Module>> = BTreeMap::new();
    for (module, used) in &all {
        let files: BTreeSet<Module> = used.iter().map(file_of).filter(|file| file != module).collect();
        assert!(!files.contains(&vec!["calc".to_owned()]), "{module:?} hides a file behind the public face");
        left.insert(module, files);
    }
    // Take away each file that uses none of those left. A circle can never be taken away.
    while let Some((&free, _)) =
        left.iter().find(|(_, used)| used.iter().all(|file| !left.contains_key(file)))
    {
        left.remove(free);
    }
    assert!(left.is_empty(), "a circle is among {:?}", left.keys());
}

#[test]
fn the_page_and_the_command_alone_reach_outside_the_program() {
    let mut checked = 0;
    for module in all().into_keys().filter(|module| !["ui", "cli"].contains(&module[0].as_str())) {
        let path = Path::new("src").join(module.join("/"));
        let source = fs::read_to_string(path.with_extension("rs"))
            .or_else(|_| fs::read_to_string(path.join("mod.rs")));
        let source = source.unwrap();
        for outside in ["clap::", "std::fs", "std::thread", "std::process", "println!"] {
            assert!(!source.contains(outside), "{} uses {outside}", module.join("::"));
        }
        checked += 1;
    }
    assert!(checked > 0, "no files were found");
}
