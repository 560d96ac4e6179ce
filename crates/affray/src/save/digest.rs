//! Digests that every platform and every release compute alike.

use sha2::{Digest as _, Sha256};

/// SHA-256 over numbers of eight bytes and texts that follow their lengths.
#[derive(Default)]
pub(super) struct Digest(Vec<u8>);

impl Digest {
    pub fn whole(&mut self, number: impl Into<i64>) {
        self.0.extend(number.into().to_le_bytes());
    }

    pub fn wholes<N: Into<i64>>(&mut self, numbers: impl IntoIterator<Item = N>) {
        numbers.into_iter().for_each(|number| self.whole(number));
    }

    pub fn count(&mut self, count: usize) {
        self.whole(count as i64);
    }

    /// NaN's bits differ between processors, and -0 plays as 0 does.
    pub fn number(&mut self, number: f64) {
        self.whole(if number.is_nan() { -1 } else { (number + 0.0).to_bits() as i64 });
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend(bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    pub fn list<T>(&mut self, items: &[T], mut add: impl FnMut(&mut Self, &T)) {
        self.count(items.len());
        items.iter().for_each(|item| add(self, item));
    }

    pub fn variables<'a>(&mut self, by_name: impl ExactSizeIterator<Item = (&'a str, f64)>) {
        self.count(by_name.len());
        for (name, value) in by_name {
            self.text(name);
            self.number(value);
        }
    }

    /// The first `bytes` of it, in hexadecimal.
    pub fn hex(&self, bytes: usize) -> String {
        let digits = Sha256::digest(&self.0).into_iter().take(bytes).flat_map(|byte| [byte >> 4, byte & 15]);
        digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
    }
}
