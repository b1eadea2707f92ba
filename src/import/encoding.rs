//! A file's bytes as text, the way a browser reads them: as UTF-8, unless a byte order mark says UTF-16.
//! Windows PowerShell writes UTF-16.

use super::progress::BYTES_AT_ONCE;
use crate::calc::pause;

/// Bytes that spell no character become U+FFFD.
pub async fn decode(bytes: &[u8]) -> String {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).await,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).await,
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest).await,
    }
}

async fn utf8(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    while !bytes.is_empty() {
        // A character has at most three bytes after its first, and must not be cut in two.
        let is_within_character = |byte: &&u8| matches!(byte, 0x80..0xC0);
        let end = bytes.len().min(BYTES_AT_ONCE);
        let (now, later) =
            bytes.split_at(end + bytes[end..].iter().take(3).take_while(is_within_character).count());
        // The strict check is several times as fast as the lenient one.
        match str::from_utf8(now) {
            Ok(now) => text.push_str(now),
            Err(_) => text.push_str(&String::from_utf8_lossy(now)),
        }
        bytes = later;
        pause().await;
    }
    text
}

async fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for (count, letter) in char::decode_utf16(pairs.iter().copied().map(unit)).enumerate() {
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
        if count % BYTES_AT_ONCE == 0 {
            pause().await;
        }
    }
    text.extend(odd.first().map(|_| char::REPLACEMENT_CHARACTER));
    text
}
