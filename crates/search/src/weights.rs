//! The layers of a small trained network, as `training/` writes them.

use thiserror::Error;

const MAGIC: &[u8] = b"tabiya-weights-1";
/// A weight is stored as a 16-bit multiple of this.
const UNIT: f32 = 1.0 / 2048.0;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the model file is damaged, or is for another version of Tabiya")]
pub struct BadWeights;

/// One row for each input.
pub struct Matrix {
    columns: usize,
    cells: Vec<f32>,
}

/// Cuts a file into matrices of these numbers of rows and columns.
pub fn read<const N: usize>(bytes: &[u8], shapes: [(usize, usize); N]) -> Result<[Matrix; N], BadWeights> {
    let size = shapes.iter().map(|(rows, columns)| 2 * rows * columns).sum::<usize>();
    let numbers = bytes.strip_prefix(MAGIC).filter(|numbers| numbers.len() == size).ok_or(BadWeights)?;
    let mut cells = numbers.as_chunks().0.iter().map(|pair| f32::from(i16::from_le_bytes(*pair)) * UNIT);
    Ok(shapes.map(|(rows, columns)| Matrix { columns, cells: cells.by_ref().take(rows * columns).collect() }))
}

impl Matrix {
    pub fn row(&self, row: usize) -> &[f32] {
        &self.cells[row * self.columns..][..self.columns]
    }

    pub fn add_row(&self, row: usize, times: f32, sum: &mut [f32]) {
        sum.iter_mut().zip(self.row(row)).for_each(|(sum, cell)| *sum += times * cell);
    }

    /// Adds the product of the inputs and this matrix.
    pub fn add_product(&self, inputs: impl IntoIterator<Item = f32>, sum: &mut [f32]) {
        inputs
            .into_iter()
            .enumerate()
            .filter(|(_, input)| *input != 0.0)
            .for_each(|(row, input)| self.add_row(row, input, sum));
    }
}

pub fn relu(values: &[f32]) -> impl Iterator<Item = f32> {
    values.iter().map(|value| value.max(0.0))
}
