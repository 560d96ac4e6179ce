//! The codes that players exchange decks as.
//!
//! A code is 51 bytes in Base64. The last is a *salt*, which has been added to each of the others. Those, the even
//! ones first, hold 33 *share ids* of 12 bits: three characters and thirty cards.

use std::collections::BTreeMap;
use std::path::Path;

use affray_duel::Deck;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::file::{read_source, shown};
use crate::setups::locate;
use crate::toml_reader::report;
use crate::{LoadError, MAX_FILE_BYTES};

const TEAM: usize = 3;
const CARDS: usize = 30;
const BYTES: usize = 50;
const LETTERS: usize = 68;
const ID_BITS: usize = 12;

/// Which definition each share id stands for. The numbers are the publisher's, so the user supplies them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShareIds(pub BTreeMap<u16, u32>);

/// Why a code is no deck, or a deck has no code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShareError {
    /// The code has this many characters, which is not the number that it must have.
    #[error("a share code has {LETTERS} characters, but this has {0}")]
    Length(usize),
    /// The code is no Base64.
    #[error("character {position} of the share code is {found:?}, but must be a letter, a digit, `+` or `/`")]
    Letter {
        /// Where, from 1.
        position: usize,
        /// What stands there.
        found: char,
    },
    /// The code names something that the map lacks.
    #[error("entry {position} of the share code is the share id {share_id}, which the map lacks")]
    UnknownShareId {
        /// Which of its entries, from 1.
        position: usize,
        /// What that holds.
        share_id: u16,
    },
    /// The map has nothing that a code can hold for the definition with this id.
    #[error("the map has no share id below 4096 for {0}")]
    NoShareId(u32),
    /// The deck is not of the one size that a code holds.
    #[error("a share code holds {TEAM} characters and {CARDS} cards, but the deck has {characters} and {cards}")]
    Size {
        /// How many characters it has.
        characters: usize,
        /// How many cards.
        cards: usize,
    },
}

/// Where a bit of the ids lies in the code: its byte and its mask.
fn place(bit: usize) -> (usize, u8) {
    let (byte, half) = (bit / 8, BYTES / 2);
    (byte % half * 2 + byte / half, 0x80 >> (bit % 8))
}

impl ShareIds {
    /// Reads a JSON object from share ids to definitions' ids, such as `{"1": 1101, "2": 1102}`.
    ///
    /// # Errors
    /// If the file is unreadable, larger than [`MAX_FILE_BYTES`] or not of that shape.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let source = read_source(path.as_ref(), shown(path.as_ref()), MAX_FILE_BYTES)?;
        let shape = r#"the file maps share ids to definitions' ids, as in {"1": 1101, "2": 1102}"#;
        let invalid = |error| report(&source, vec![locate(&source, &source.text, &error).help(shape)]);
        Ok(Self(serde_json::from_str(&source.text).map_err(invalid)?))
    }

    /// The deck that a code stands for. It is checked like any other when a game starts.
    ///
    /// # Errors
    /// If the text is no code, or has a share id that the map lacks.
    pub fn decode(&self, code: &str) -> Result<Deck, ShareError> {
        let code = code.trim();
        let is_stray = |&(_, letter): &(usize, char)| !letter.is_ascii_alphanumeric() && !"+/".contains(letter);
        if let Some((position, found)) = (1..).zip(code.chars()).find(is_stray) {
            return Err(ShareError::Letter { position, found });
        }
        let bytes = STANDARD.decode(code).ok().filter(|_| code.len() == LETTERS);
        let bytes = bytes.ok_or(ShareError::Length(code.len()))?;
        let bit = |(byte, mask): (usize, u8)| u16::from(bytes[byte].wrapping_sub(bytes[BYTES]) & mask != 0);
        let id = |entry: usize| {
            let share_id = (0..ID_BITS).fold(0, |id, offset| id << 1 | bit(place(entry * ID_BITS + offset)));
            self.0.get(&share_id).copied().ok_or(ShareError::UnknownShareId { position: entry + 1, share_id })
        };
        let mut characters = (0..TEAM + CARDS).map(id).collect::<Result<Vec<_>, _>>()?;
        Ok(Deck { cards: characters.split_off(TEAM), characters, ..Deck::default() })
    }

    /// A deck's code. Each `salt` spells it differently, which gets round a client that refuses some words.
    ///
    /// # Errors
    /// If the deck is not of the official size, or has a definition that the map lacks.
    pub fn encode(&self, Deck { characters, cards, .. }: &Deck, salt: u8) -> Result<String, ShareError> {
        if (characters.len(), cards.len()) != (TEAM, CARDS) {
            return Err(ShareError::Size { characters: characters.len(), cards: cards.len() });
        }
        let mut bytes = [0; BYTES + 1];
        for (entry, &id) in characters.iter().chain(cards).enumerate() {
            let found = self.0.range(..1 << ID_BITS).find(|&(_, &known)| known == id);
            let (share_id, _) = found.ok_or(ShareError::NoShareId(id))?;
            for offset in (0..ID_BITS).filter(|offset| share_id >> (ID_BITS - 1 - offset) & 1 != 0) {
                let (byte, mask) = place(entry * ID_BITS + offset);
                bytes[byte] |= mask;
            }
        }
        Ok(STANDARD.encode(bytes.map(|byte: u8| byte.wrapping_add(salt))))
    }
}
