//! The functions of Terraform that tables are commonly defined with. Any other is refused by name.

use std::collections::BTreeMap;

use super::unsupported;
use crate::import::template::fault::{Spot, Stop};
use crate::import::template::value::{Entries, Kind, Value};

/// Terraform's own limit for `range`. Longer lists would also make `distinct` slow.
const MOST_ITEMS: usize = 1024;
/// Texts that `replace` takes are names, and its result can be as long as the product of two of them.
const MOST_REPLACED_BYTES: usize = 1024;

pub fn call(name: &str, arguments: &[Value], at: &Spot) -> Result<Value, Stop> {
    let refusal = || unsupported(&format!("this {name}()"), at);
    Ok(match (name, arguments) {
        ("try", [earlier @ .., last]) => earlier.iter().find(|one| !has_failed(one)).unwrap_or(last).clone(),
        ("can", [value]) => at.flag(!has_failed(value) && value.known().map(|_| true)?),
        ("coalesce", [earlier @ .., last]) => {
            earlier.iter().find(|one| !matches!(one.optional_text(), Ok(None))).unwrap_or(last).clone()
        }
        ("lookup", [map, key]) => map.look_up(key.text()?, at)?,
        ("lookup", [map, key, default]) => map.entries()?.get(key.text()?).unwrap_or(default).clone(),
        ("tostring" | "tobool" | "tomap" | "sensitive" | "nonsensitive", [value]) => value.clone(),
        ("tonumber" | "tolist" | "toset", [value]) if value.is_null() => value.clone(),

        ("tonumber", [value]) => at.number(value.number()?),
        ("ceil", [value]) => at.number(value.number()?.ceil()),
        ("floor", [value]) => at.number(value.number()?.floor()),
        ("min" | "max", [first, others @ ..]) => {
            let pick = if name == "min" { f64::min } else { f64::max };
            at.number(others.iter().try_fold(first.number()?, |best, other| Ok(pick(best, other.number()?)))?)
        }

        ("lower", [text]) => at.text(&text.text()?.to_lowercase()),
        ("upper", [text]) => at.text(&text.text()?.to_uppercase()),
        ("trimspace", [text]) => at.text(text.text()?.trim()),
        ("startswith", [text, start]) => at.flag(text.text()?.starts_with(start.text()?)),
        ("endswith", [text, end]) => at.flag(text.text()?.ends_with(end.text()?)),
        ("join", [separator, list]) => at.joined(list.items()?, separator.text()?)?,
        ("split", [separator, text]) => {
            at.list(text.text()?.split(separator.text()?).map(|part| at.text(part)).collect())
        }
        ("replace", [text, old, new]) => {
            let (text, old, new) = (text.text()?, old.text()?, new.text()?);
            let is_pattern = old.len() > 1 && old.starts_with('/') && old.ends_with('/');
            if is_pattern || text.len().max(new.len()) > MOST_REPLACED_BYTES {
                return Err(refusal());
            }
            at.text(&text.replace(old, new))
        }
        ("format", [pattern, values @ ..]) => {
            at.joined(&filled(pattern.text()?, values, at).ok_or_else(refusal)?, "")?
        }

        ("length", [value]) => at.number(match &value.kind {
            Kind::Text(text) => text.chars().count(),
            Kind::Map(entries) => entries.len(),
            _ => value.items()?.len(),
        } as f64),
        ("keys", [map]) => at.list(map.entries()?.keys().map(|key| at.text(key)).collect()),
        ("values", [map]) => at.list(map.entries()?.values().cloned().collect()),
        ("merge", maps) => {
            let mut merged = Entries::new();
            for map in maps {
                merged.extend(map.entries()?.clone());
            }
            at.map(merged)
        }
        ("concat", lists) => at.list(lists.iter().map(Value::items).collect::<Result<Vec<_>, _>>()?.concat()),
        ("tolist", [list]) => at.list(list.items()?.to_vec()),
        ("toset", [list]) => set_of(list.items()?, at)?,
        ("distinct", [list]) => at.list(distinct(list.items()?, at)?),
        ("flatten", [list]) => at.list(flattened(list.items()?)?),
        ("compact", [list]) => {
            let mut kept = Vec::new();
            for item in list.items()? {
                kept.extend(item.optional_text()?.map(|_| item.clone()));
            }
            at.list(kept)
        }
        ("contains", [list, value]) => at.flag(contains(list.items()?, value)?),
        ("element", [list, position]) => {
            let position = position.number()?.rem_euclid(list.items()?.len() as f64);
            list.look_up(&position.to_string(), at)?
        }
        ("one", [list]) => match list.items()? {
            [] => at.null(),
            [only] => only.clone(),
            _ => return Err(list.wrong("a list of at most one item")),
        },
        ("range", [end]) => {
            let end = end.text()?.parse().ok().filter(|&end| end <= MOST_ITEMS).ok_or_else(refusal)?;
            at.list((0..end).map(|number| at.number(number as f64)).collect())
        }
        _ => return Err(refusal()),
    })
}

fn has_failed(value: &Value) -> bool {
    value.known().is_err_and(|stop| stop.is_failed_lookup())
}

/// The pieces of a `format` pattern. `None` if it has more than a plain `%s`, `%d` or `%v`.
fn filled(pattern: &str, values: &[Value], at: &Spot) -> Option<Vec<Value>> {
    let mut pieces = pattern.split('%');
    let mut parts = vec![at.text(pieces.next()?)];
    let mut values = values.iter();
    for piece in pieces {
        parts.extend([values.next()?.clone(), at.text(piece.strip_prefix(['s', 'd', 'v'])?)]);
    }
    Some(parts)
}

fn contains(items: &[Value], value: &Value) -> Result<bool, Stop> {
    items.iter().try_fold(false, |is_found, item| Ok(is_found || item.equals(value)?))
}

fn distinct(items: &[Value], at: &Spot) -> Result<Vec<Value>, Stop> {
    if items.iter().map(|item| item.weight).sum::<usize>() > MOST_ITEMS {
        return Err(unsupported("the distinct items of so long a list", at));
    }
    let mut kept = Vec::new();
    for item in items {
        if !contains(&kept, item)? {
            kept.push(item.clone());
        }
    }
    Ok(kept)
}

/// Terraform keeps a set of texts in alphabetical order.
pub fn set_of(items: &[Value], at: &Spot) -> Result<Value, Stop> {
    let texts: Result<BTreeMap<_, _>, Stop> =
        items.iter().map(|item| Ok((item.text()?, item.clone()))).collect();
    let items = match texts {
        Ok(texts) => texts.into_values().collect(),
        Err(_) => distinct(items, at)?,
    };
    Ok(at.value(Kind::Set(items.into())))
}

fn flattened(items: &[Value]) -> Result<Vec<Value>, Stop> {
    let mut flat = Vec::new();
    for item in items {
        match &item.known()?.kind {
            Kind::List(inner) | Kind::Set(inner) => flat.append(&mut flattened(inner)?),
            _ => flat.push(item.clone()),
        }
    }
    Ok(flat)
}
