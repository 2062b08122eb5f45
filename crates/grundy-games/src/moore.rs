//! Moore's Nim.
//!
//! A winning move is built from the highest binary place down. A heap that has lost a 1 is *free*:
//! its lower bits can be anything. With at most K free heaps, each place can always be brought to a
//! multiple of K + 1 ones, by freeing more heaps or by giving ones to free heaps.

use grundy_core::ops::BitTest;
use grundy_core::{
    ArgType, Basis, Budget, Component, Convention, Flow, Form, Known, Move, Moves, Nat, Nature,
    Result, Ruleset, SearchSize, Site, Tameness, abridged,
};
use grundy_partizan::AnyGame;
use itertools::{Itertools, iproduct};

use crate::{Entry, Parameter, list};

const MOORE_THEOREM: Basis = Basis::theorem("Moore's theorem");

pub const MOORE: Entry = Entry {
    name: "moore",
    parameter: Parameter::named("K", None),
    component: "list",
    rules: "Take any amounts from at least 1 and at most K heaps.",
    theory: "The mover loses when every binary place has a multiple of K + 1 ones (Moore). Under \
             misère play, heaps of at most 1 lose when their number is 1 more than such a multiple.",
    example: "moore:2 3 5 6 9",
    build: |setup| {
        Ok(AnyGame::impartial(Moore(setup.number("K", 1)?.try_into().unwrap_or(usize::MAX))))
    },
};

struct Moore(usize);

/// At one binary place: the heaps that become free, and the free ones that get a 1.
type PlaceChoice = (Vec<usize>, Vec<usize>);

fn leave(moves: &mut Moves, heaps: &[Nat], after: &[Nat]) -> Flow {
    let take: Nat = heaps.iter().zip(after).map(|(old, new)| old - new).sum();
    if take.is_zero() {
        return Ok(());
    }
    moves.push(&[("take", take.into())], &[list::of(0, after.to_vec())])
}

impl Moore {
    /// K, which need be no more than the number of heaps.
    fn most(&self, heaps: &[Nat]) -> usize {
        self.0.min(heaps.len().max(1))
    }

    /// The ways to leave a place with `residue` ones, modulo K + 1.
    fn choices(
        &self,
        heaps: &[Nat],
        (bit, residue): (usize, usize),
        free: &[usize],
    ) -> impl Iterator<Item = PlaceChoice> + use<> {
        let (most, mut has_one) =
            (self.most(heaps), heaps.iter().map(|h| h.bit(bit)).collect_vec());
        free.iter().for_each(|&heap| has_one[heap] = false);
        let (ones, free) = (has_one.into_iter().positions(|one| one).collect_vec(), free.to_vec());
        (0..=ones.len().min(most - free.len())).flat_map(move |freed| {
            let given = (residue + most + 1 - (ones.len() - freed) % (most + 1)) % (most + 1);
            let ways = (given <= free.len()).then(|| {
                let choose =
                    |from: &[usize], count| Vec::from(from).into_iter().combinations(count);
                iproduct!(choose(&ones, freed), choose(&free, given))
            });
            ways.into_iter().flatten()
        })
    }

    /// Lists the results with `residue` ones in each place below `bits`, where the `free` heaps
    /// lose all higher ones.
    fn balance(
        &self,
        heaps: &[Nat],
        (bits, residue): (usize, usize),
        mut free: Vec<usize>,
        moves: &mut Moves,
    ) -> Flow {
        let Some(top) = bits.checked_sub(1) else { return Ok(()) };
        let mut after = heaps.iter().map(|heap| heap.clone().split_bits(bits).0).collect_vec();
        let mut places = vec![(top, free.len(), self.choices(heaps, (top, residue), &free))];
        while let Some((bit, were_free, choices)) = places.last_mut() {
            moves.budget().spend(64 + 16 * heaps.len())?;
            let (Some((freed, given)), bit) = (choices.next(), *bit) else {
                places.pop();
                continue;
            };
            free.truncate(*were_free);
            free.extend(freed);
            for (old, new) in heaps.iter().zip(&mut after) {
                if old.bit(bit) { new.set_bit(bit) } else { new.clear_bit(bit) }
            }
            free.iter().for_each(|&heap| after[heap].clear_bit(bit));
            given.iter().for_each(|&heap| after[heap].set_bit(bit));
            if let Some(bit) = bit.checked_sub(1) {
                places.push((bit, free.len(), self.choices(heaps, (bit, residue), &free)));
            } else {
                leave(moves, heaps, &after)?;
            }
        }
        Ok(())
    }
}

fn bits(heaps: &[Nat]) -> usize {
    heaps.iter().map(BitTest::bit_len).max().unwrap_or(0)
}

fn ones(heaps: &[Nat], bit: usize) -> usize {
    heaps.iter().filter(|heap| heap.bit(bit)).count()
}

impl Ruleset for Moore {
    fn forms(&self) -> Vec<Form> {
        vec![Form::new("heaps", [("sizes", ArgType::List)])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let heaps = from.list(0);
        let nonempty = heaps.iter().positions(|heap| !heap.is_zero()).collect_vec();
        for chosen in (1..=self.most(heaps)).flat_map(|count| nonempty.iter().combinations(count)) {
            let mut after = heaps.to_vec();
            chosen.iter().for_each(|&&heap| after[heap] -= 1u8);
            // The chosen heaps count down like an odometer.
            loop {
                leave(moves, heaps, &after)?;
                let Some(next) = chosen.iter().position(|&&heap| !after[heap].is_zero()) else {
                    break;
                };
                after[*chosen[next]] -= 1u8;
                chosen[..next].iter().for_each(|&&heap| after[heap] = &heaps[heap] - 1u8);
            }
        }
        Ok(())
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        list::every_smaller(piece.list(0))
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let pairs = site.piece.list(0).iter().zip(made.to[0].list(0)).zip(1..);
        let takes = pairs.filter(|((old, new), _)| old != new);
        let takes = takes.map(|((old, new), heap)| format!("{} from heap {heap}", old - new));
        format!("take {}{}", list::in_words(takes), list::place(site))
    }

    fn explain_outcome(
        &self,
        piece: &Component,
        play: Convention,
        _: &Budget,
    ) -> Result<Option<String>> {
        let (heaps, modulus) = (piece.list(0), self.0.saturating_add(1));
        let counts = (0..bits(heaps).max(1)).rev().take(30).map(|bit| ones(heaps, bit));
        let rule = match play {
            Convention::Misere if bits(heaps) <= 1 => {
                "No heap exceeds 1, so the mover loses exactly if that is 1 more than a multiple"
            }
            _ => "The mover loses exactly if each is a multiple",
        };
        let counts = abridged(counts.format(" "));
        let tally = format!("The ones in each binary place, from the highest, number {counts}");
        Ok(Some(format!("{tally}. {rule} of {modulus}.")))
    }

    fn loses(&self, piece: &Component, play: Convention, budget: &Budget) -> Result<Known<bool>> {
        let heaps = piece.list(0);
        let residue = |bit| ones(heaps, bit) % (self.most(heaps) + 1);
        budget.time_for(&(Nat::from(bits(heaps)) * heaps.len()), "counting the bits")?;
        match play {
            Convention::Misere if bits(heaps) <= 1 => MOORE_THEOREM.gives(residue(0) == 1),
            Convention::Normal | Convention::Misere => {
                MOORE_THEOREM.gives((0..bits(heaps)).all(|bit| residue(bit) == 0))
            }
            _ => Ok(None),
        }
    }

    fn moves_to_loss(&self, from: &Component, play: Convention, moves: &mut Moves) -> Flow {
        let heaps = from.list(0);
        let large = heaps.iter().positions(|heap| *heap > Nat::ONE).collect_vec();
        // A loss has no heap above 1, or more than K of them.
        if play == Convention::Misere && large.len() <= self.most(heaps) {
            return self.balance(heaps, (1, 1), large, moves);
        }
        self.balance(heaps, (bits(heaps), 0), Vec::new(), moves)
    }
}
