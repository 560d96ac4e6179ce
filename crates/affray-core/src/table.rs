//! A list whose writes can be undone, for state that is neither a small board nor an entity.

use std::ops::Deref;

/// A point that a [`Table`] can return to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableMark {
    saved: usize,
    len: usize,
}

/// Rows with a journal, as [`World`](crate::World) keeps one. It reads as a slice.
#[derive(Debug)]
pub struct Table<T> {
    rows: Vec<T>,
    saved: Vec<(usize, T)>,
    committed: usize,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), saved: Vec::new(), committed: 0 }
    }
}

/// A copy has the rows as they stand, and no journal.
impl<T: Copy> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), saved: Vec::new(), committed: self.rows.len() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.rows.clone_from(&source.rows);
        self.commit();
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.rows
    }
}

impl<T: Copy> Table<T> {
    /// A row, for writing.
    #[inline]
    pub fn edit(&mut self, index: usize) -> &mut T {
        let row = &mut self.rows[index];
        self.saved.push((index, *row));
        row
    }

    /// Adds a row, and gives its index.
    #[inline]
    pub fn push(&mut self, row: T) -> usize {
        self.rows.push(row);
        self.rows.len() - 1
    }

    /// Remembers the present.
    #[inline]
    pub fn mark(&self) -> TableMark {
        TableMark { saved: self.saved.len(), len: self.rows.len() }
    }

    /// Takes back every write since `mark`, which must have been made since the last commit.
    #[inline]
    pub fn undo(&mut self, mark: TableMark) {
        for (index, row) in self.saved.drain(mark.saved..).rev() {
            self.rows[index] = row;
        }
        self.rows.truncate(mark.len);
    }

    /// Takes back every write since the last commit.
    pub fn roll_back(&mut self) {
        self.undo(TableMark { saved: 0, len: self.committed });
    }

    /// Makes every write so far final.
    #[inline]
    pub fn commit(&mut self) {
        self.saved.clear();
        self.committed = self.rows.len();
    }

    /// Changes the rows in any way, and commits.
    #[inline]
    pub fn rewrite<R>(&mut self, change: impl FnOnce(&mut Vec<T>) -> R) -> R {
        let result = change(&mut self.rows);
        self.commit();
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_nest_and_a_roll_back_returns_to_the_commit() {
        let mut table = Table::default();
        table.rewrite(|rows| rows.extend([1, 2]));
        *table.edit(0) = 3;
        table.push(4);
        let mark = table.mark();
        *table.edit(2) = 5;
        table.push(6);
        *table.edit(3) = 7;
        table.undo(mark);
        assert_eq!(*table, [3, 2, 4]);
        table.roll_back();
        assert_eq!(*table, [1, 2]);
    }
}
