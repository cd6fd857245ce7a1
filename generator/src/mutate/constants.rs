//! Edits that use what is known of a program: its constants, and the numbers that it compared.

use super::draft::{Draft, Place, is_number};
use super::{extent, targets};
use crate::model::Field;

/// The literals of a program's source.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Constants {
    /// Its integers.
    pub numbers: Vec<i64>,
    /// Its strings and characters.
    pub words: Vec<String>,
}

/// A size may become a number that a program compared it with, up to this.
const LARGEST_SIZE: i64 = 300;

impl Draft<'_> {
    pub(super) fn use_constant(&mut self, constants: &Constants) -> Option<()> {
        let has_numbers = !self.fields(is_number).is_empty();
        if (!has_numbers || self.rng.percent(40)) && self.plant_word(&constants.words).is_some() {
            return Some(());
        }
        let edits = self.rng.pick(&[1, 1, 2, 3]);
        let planted = (0..8).filter_map(|_| self.plant_number(&constants.numbers)).take(edits).count();
        (planted > 0).then_some(())
    }

    pub(super) fn use_number(&mut self, number: i64) -> Option<()> {
        let place = self.place(is_number)?;
        self.set_exactly(place, number.into())
    }

    /// A constant, or something plain that is made of one or two.
    fn number_from(&mut self, numbers: &[i64]) -> Option<i128> {
        let (a, b) = (i128::from(self.pick(numbers)?), i128::from(self.pick(numbers)?));
        let made = match self.rng.index(16) {
            0 => a * a,
            1 => a * b,
            2 => a.abs().isqrt(),
            3 => a / 2,
            4 => a * self.rng.pick(&[2, 2, 3, 4, 10]),
            5 => -a,
            _ => a,
        };
        Some(made + self.near_miss())
    }

    fn plant_number(&mut self, numbers: &[i64]) -> Option<()> {
        let place = self.place(is_number)?;
        let unit = 10_i128.pow(self.description.fields[place.id].decimals.most);
        let number = self.number_from(numbers)?.checked_mul(unit)?;
        match self.rng.index(10) {
            0 => {
                let stretch = self.stretch_around(place);
                stretch.into_iter().try_for_each(|at| self.set_exactly(Place { at, ..place }, number))
            }
            1 => {
                let stretch = self.stretch_around(place);
                self.make_sum(place.id, stretch.clone(), number);
                (self.sum(place.id, stretch) == number).then_some(())
            }
            2 | 3 => {
                let other = self.any_number()?;
                let quotient = number.checked_div(other).unwrap_or(number);
                let made = self.rng.pick(&[other.checked_add(number)?, other - number, number - other, quotient]);
                self.set_exactly(place, made)
            }
            4 => self.collide(place, number),
            _ => self.set_exactly(place, number),
        }
    }

    /// Makes another row with the same `a * factor + b`, which programs use as a key.
    fn collide(&mut self, from: Place, factor: i128) -> Option<()> {
        let (row, to) = (self.beside(from.id), self.place_in(from.id));
        let low = Place { id: self.pick(&row).filter(|&id| id != from.id && from.at != to.at)?, ..from };
        if !self.fits(low.id, self.get(low).checked_sub(factor)?) {
            self.set_exactly(low, self.get(low).checked_add(factor)?)?;
        }
        row.iter().for_each(|&id| self.data[id].values[to.at] = self.data[id].values[from.at]);
        self.set_exactly(to, self.get(from) + 1)?;
        self.set_exactly(Place { id: low.id, ..to }, self.get(low) - factor)
    }

    fn plant_word(&mut self, words: &[String]) -> Option<()> {
        let place = self.place(Field::is_text)?;
        let field = &self.description.fields[place.id];
        let held = |word: &String| word.chars().map(|letter| field.held(u32::from(letter).into())).collect();
        let spellable: Vec<Vec<i64>> = words.iter().filter_map(held).filter(|word: &Vec<_>| !word.is_empty()).collect();
        if self.rng.percent(25) {
            return self.spell_everywhere(place.id, &spellable);
        }
        let pieces = if spellable.is_empty() { return None } else { self.rng.pick(&[1, 1, 2, 3, 4]) };
        let mut text = Vec::new();
        for _ in 0..pieces {
            let word = &spellable[self.rng.index(spellable.len())];
            // A beginning of a word is what leads a matcher astray.
            text.extend(&word[..if self.rng.percent(20) { 1 + self.rng.index(word.len()) } else { word.len() }]);
        }
        self.write_over(place, &text);
        Some(())
    }

    /// Fills a field from one word, or from the words of one letter: at random, or in order along every row and column.
    fn spell_everywhere(&mut self, id: usize, words: &[Vec<i64>]) -> Option<()> {
        let word = words.get(self.rng.index(words.len()))?;
        let letters = if word.len() > 1 {
            word.clone()
        } else {
            words.iter().filter(|own| own.len() == 1).flatten().copied().collect()
        };
        let (column, noise) = (&mut self.data[id], self.rng.pick(&[0, 20, 100]));
        for shape in &column.shapes {
            for (at, value) in column.values[shape.cells()].iter_mut().enumerate() {
                let in_order = letters[(at / shape.dims[2] + at % shape.dims[2]) % letters.len()];
                *value = if self.rng.percent(noise) { self.rng.pick(&letters) } else { in_order };
            }
        }
        Some(())
    }

    /// Writes `values` over part of the array around `place`. An array of any length may instead become them.
    pub(super) fn write_over(&mut self, place: Place, values: &[i64]) {
        let (array, column) = (self.array_around(place), &mut self.data[place.id]);
        let is_free = self.description.fields[place.id].free_length().is_some();
        if is_free && (array.len() < values.len() || self.rng.percent(30)) {
            let instance = column.shapes.partition_point(|shape| shape.start <= place.at) - 1;
            return column.replace(instance, values.to_vec());
        }
        let last = array.end - values.len().min(array.len());
        let start = self.rng.pick(&[array.start, last, place.at.min(last), place.at.min(last)]);
        column.values[start..array.end].iter_mut().zip(values).for_each(|(old, new)| *old = *new);
    }

    pub(super) fn follow_comparison(&mut self, pairs: &[[i64; 2]]) -> Option<()> {
        let mut pair = self.pick(pairs)?;
        self.rng.shuffle(&mut pair);
        let ([had, wanted], miss) = (pair, self.near_miss());
        let holders: Vec<_> = self.fields(|_| true).into_iter().flat_map(|id| self.holders(id, had)).collect();
        if let Some(place) = self.pick(&holders).filter(|_| self.rng.percent(80)) {
            let held = self.description.fields[place.id].held(wanted)?;
            return self.set_exactly(place, i128::from(held) + miss);
        }
        let is_had = |&target: &usize| {
            extent(self.description, &self.data, target, 0).is_some_and(|(length, _)| length as i64 == had)
        };
        if let Some(target) = targets(self.description).into_iter().find(is_had)
            && (had..=LARGEST_SIZE).contains(&wanted)
            && self.rng.percent(50)
        {
            self.resize(target, 0, (wanted + miss as i64).max(had) as usize);
            return Some(());
        }
        // The number that was compared is often a sum, to which some value adds once.
        let (place, gap) = (self.place(is_number)?, i128::from(wanted) - i128::from(had) + miss);
        let gap = self.rng.pick(&[gap, gap, gap, -gap, gap / 2]);
        let array = self.array_around(place);
        if self.set_exactly(place, self.get(place) + gap).is_none() {
            self.make_sum(place.id, array.clone(), self.sum(place.id, array) + gap);
        }
        Some(())
    }

    fn holders(&self, id: usize, meaning: i64) -> Vec<Place> {
        let held = self.description.fields[id].held(meaning);
        let values = self.data[id].values.iter().enumerate();
        values.filter(|&(_, &value)| Some(value) == held).map(|(at, _)| Place { id, at }).collect()
    }
}
