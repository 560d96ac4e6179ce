//! A text, and the protocol's positions in it: lines, and columns in UTF-16 code units.

use std::ops::Range;

use line_index::{LineIndex, TextSize, WideEncoding};
use lsp_types::{Position, TextDocumentContentChangeEvent};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Offsets are the compiler's, which drops a byte order mark.
pub struct Document {
    text: String,
    lines: LineIndex,
}

impl Document {
    pub fn new(text: String) -> Self {
        // The protocol also ends a line at a lone carriage return, and the index does not.
        let lines = LineIndex::new(&text.replace("\r\n", " \n").replace('\r', "\n"));
        Self { text, lines }
    }

    pub fn text(&self) -> &str {
        self.text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.text)
    }

    fn mark_length(&self) -> usize {
        self.text.len() - self.text().len()
    }

    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let mut text = change.text;
        if let Some(range) = change.range {
            let (start, end) = (self.byte_at(range.start), self.byte_at(range.end));
            text = [&self.text[..start], &text, &self.text[end.max(start)..]].concat();
        }
        *self = Self::new(text);
    }

    /// A position past the end of a line or of the text means that end.
    fn byte_at(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line) else { return self.text.len() };
        let content = self.text[line].trim_end_matches(['\r', '\n']);
        let mut units = 0;
        let column = content.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        usize::from(line.start()) + column.map_or(content.len(), |(column, _)| column)
    }

    pub fn offset(&self, position: Position) -> usize {
        self.byte_at(position).saturating_sub(self.mark_length())
    }

    pub fn position(&self, offset: usize) -> Position {
        let byte = self.text.floor_char_boundary(offset + self.mark_length());
        let place = self.lines.try_line_col(TextSize::new(byte as u32));
        let wide = place.and_then(|place| self.lines.to_wide(WideEncoding::Utf16, place));
        wide.map(|wide| Position::new(wide.line, wide.col)).unwrap_or_default()
    }

    pub fn range(&self, offsets: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(offsets.start), self.position(offsets.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_after_any_line_ending() {
        let document = Document::new("\u{feff}a\r\n冻😀b\rc\n".into());
        for (offset, line, column) in [(0, 0, 1), (3, 1, 0), (6, 1, 1), (10, 1, 3), (12, 2, 0), (14, 3, 0)] {
            let position = Position::new(line, column);
            assert_eq!((document.position(offset), document.offset(position)), (position, offset));
        }
        let beyond = [(0, 99), (1, 2), (99, 0)].map(|(line, column)| document.offset(Position::new(line, column)));
        assert_eq!(beyond, [1, 6, 14], "past a line's end, inside a pair of surrogates, and past the last line");
    }
}
