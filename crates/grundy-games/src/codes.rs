//! Take-and-break games: octal and hexadecimal codes, and Grundy's game.

use std::ops::RangeInclusive;

use grundy_core::{
    Basis, Breaking, Budget, Component, Flow, Known, Moves, Nat, Nature, Periodicity, Result,
    Ruleset, SearchSize, Sieve, Tameness, Totals, walk_to,
};
use grundy_heaps::{Code, HeapRules, Sequence};
use grundy_partizan::AnyGame;

use crate::{Entry, Parameter, heap};

pub const CODE: Entry = Entry {
    name: "code",
    parameter: Parameter::named("CODE", None),
    component: "n",
    rules: "An octal or hexadecimal code; `code:` may be left out. Bit j of the k-th digit lets a \
            move take k tokens from a heap and leave j non-empty heaps.",
    theory: "Values come from a table. A period that lasts long enough lasts for ever (Guy and \
             Smith), and then any heap is answered.",
    example: "0.156 10^18",
    build: |setup| code(setup.argument),
};

pub const KAYLES: Entry = Entry {
    name: "kayles",
    parameter: None,
    rules: "Knock down one pin, or two neighbours, in a row (0.77).",
    example: "kayles 10^18",
    build: |_| code("0.77"),
    ..CODE
};

pub const DAWSON_KAYLES: Entry = Entry {
    name: "dawson-kayles",
    rules: "Knock down two neighbouring pins in a row (0.07).",
    example: "dawson-kayles 100",
    build: |_| code("0.07"),
    ..KAYLES
};

pub const DAWSON_CHESS: Entry = Entry {
    name: "dawson-chess",
    rules: "Knock down a pin and its neighbours in a row (0.137).",
    example: "dawson-chess 100",
    build: |_| code("0.137"),
    ..KAYLES
};

pub const OFFICERS: Entry = Entry {
    name: "officers",
    rules: "Take one token from a heap and leave one or two non-empty heaps (0.6).",
    theory: "No period is known, so values come from a table.",
    example: "officers 10000",
    build: |_| code("0.6"),
    ..KAYLES
};

pub const GRUNDY: Entry = Entry {
    name: "grundy",
    rules: "Split a heap into two of different sizes.",
    example: "grundy 1000",
    build: |_| {
        let sequence = Sequence::new(HeapRules::Grundy);
        Ok(AnyGame::impartial(TakeAndBreak { code: "4.0".parse()?, unequal: true, sequence }))
    },
    ..OFFICERS
};

fn code(text: &str) -> Result<AnyGame> {
    let code: Code = text.parse()?;
    let sequence = Sequence::new(HeapRules::Code(code.clone()));
    Ok(AnyGame::impartial(TakeAndBreak { code, unequal: false, sequence }))
}

struct TakeAndBreak {
    code: Code,
    /// Whether the two parts of a split must differ.
    unequal: bool,
    sequence: Sequence,
}

/// The ways to share out what a take leaves that pass a sieve, smallest part first.
struct SplitLister<'a> {
    unequal: bool,
    take: usize,
    parts: usize,
    sieve: Sieve<'a>,
    chosen: Vec<Nat>,
}

impl SplitLister<'_> {
    /// Shares `rest` among the parts still to choose, and says whether any way was listed.
    fn complete(&mut self, rest: &Nat, moves: &mut Moves) -> Flow<bool> {
        moves.budget().spend(16 + rest.as_words().len())?;
        let least = self.chosen.last().cloned().unwrap_or(Nat::ONE);
        match self.parts - self.chosen.len() {
            0 if rest.is_zero() && (self.sieve.keeps)(&self.chosen)? => {
                heap::leave(moves, Some(self.take), &self.chosen).map(|()| true)
            }
            1 if *rest >= least => self.choose(rest, rest, moves),
            left @ 2.. if *rest >= Nat::from(left) => {
                let most = (rest - u8::from(self.unequal)) / left;
                self.choose_each(least, &most, rest, moves)
            }
            _ => Ok(false),
        }
    }

    fn choose(&mut self, part: &Nat, rest: &Nat, moves: &mut Moves) -> Flow<bool> {
        self.chosen.push(part.clone());
        let listed = self.complete(&(rest - part), moves);
        self.chosen.pop();
        listed
    }

    /// Tries each next part up to `most`.
    ///
    /// Past the preperiod, moving a period from this part to the largest changes nothing. So a
    /// period with no hit ends the search, and between two parts every period has the same hits.
    fn choose_each(
        &mut self,
        mut part: Nat,
        most: &Nat,
        rest: &Nat,
        moves: &mut Moves,
    ) -> Flow<bool> {
        let (mut listed, mut tried, mut hits) = (false, 0, 0usize);
        while part <= *most {
            let hit = self.choose(&part, rest, moves)?;
            listed |= hit;
            part += 1u8;
            let repeating = self.sieve.period.filter(|&(start, _)| part > start.into());
            let Some((_, period)) = repeating else { continue };
            (tried, hits) = (tried + 1, hits + usize::from(hit));
            if tried < period || part > *most {
                continue;
            }
            if hits == 0 {
                break;
            }
            let laps = (most - &part) / period;
            let last_two = self.parts - self.chosen.len() == 2;
            if last_two && laps > Nat::ONE && moves.omit(&((&laps - 1u8) * hits))? {
                part += (laps - 1u8) * period;
            }
            (tried, hits) = (0, 0);
        }
        Ok(listed)
    }
}

impl Ruleset for TakeAndBreak {
    heap::notation!();
    heap::from_sequence!();

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        self.moves_through(from, Sieve::new(&|_| Ok(true), None), moves)
    }

    fn breaking(&self) -> Option<Breaking> {
        Some(Breaking::new(self.code.moves(), self.unequal))
    }

    fn moves_through(&self, from: &Component, sieve: Sieve, moves: &mut Moves) -> Flow {
        let size = from.number(0);
        for (take, parts) in self.code.moves().filter(|&(take, _)| Nat::from(take) <= *size) {
            let mut splits =
                SplitLister { unequal: self.unequal, take, parts, sieve, chosen: Vec::new() };
            splits.complete(&(size - take), moves)?;
        }
        Ok(())
    }

    fn text(&self) -> Option<String> {
        let line = |(take, parts)| match parts {
            _ if self.unequal => {
                "heap(smallest) + heap(n - smallest) for smallest in 1..(n - 1) / 2".into()
            }
            0 => format!("end let take = {take} if n == take"),
            1 => format!("heap(n - take) let take = {take} if n > take"),
            _ => {
                let named = format!(" let take = {take} for ");
                heap::splitting("n - take", parts).replacen(" for ", &named, 1)
            }
        };
        Some(heap::text("heap(n)", self.code.moves().map(line)))
    }

    fn nature(&self) -> Nature {
        match self.code.most_parts() {
            _ if self.code.only_subtracts() => Nature::whole(Tameness::Pet),
            0 | 1 => Nature::whole(Tameness::Unknown),
            _ => Nature::splitting(Tameness::Unknown),
        }
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let turns = piece.number(0) / self.code.longest_take().max(1);
        match self.code.most_parts() {
            0 => SearchSize::default(),
            1 => SearchSize { positions: turns, moves: Nat::ZERO },
            _ => heap::quadratic(&turns),
        }
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        self.sequence.reach(piece.number(0), budget)
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let [value] = values else { return walk_to(self, from, values, moves) };
        let budget = moves.budget();
        let has_value = |parts: &[Nat]| {
            let mut sum = Some(Nat::ZERO);
            for part in parts {
                sum = sum.zip(self.sequence.value(part, budget)?).map(|(sum, value)| sum ^ value);
            }
            Ok(sum.as_ref() == Some(value))
        };
        let period = self.sequence.period().map(|found| (found.preperiod, found.period));
        self.moves_through(from, Sieve::new(&has_value, period), moves)
    }

    fn totals(&mut self, heaps: RangeInclusive<u64>, budget: &Budget) -> Result<Known<Totals>> {
        self.sequence.totals(heaps, budget)
    }
}
