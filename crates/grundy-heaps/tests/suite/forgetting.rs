//! A sequence that forgets its middle is the one that holds it all.

use std::fs;

use grundy_core::{Breaking, Budget, Nat};
use grundy_heaps::{Amounts, Code, HeapRules, Period, Sequence};

fn forgetful(rules: &HeapRules) -> Sequence {
    Sequence::new(rules.clone()).keeping(0)
}

fn code(text: &str) -> HeapRules {
    HeapRules::Code(text.parse().unwrap())
}

fn values(sequence: &mut Sequence, count: usize, budget: &Budget) -> Vec<u32> {
    let mut heaps: Vec<u64> = (0..count as u64).collect();
    sequence.replace_by_values(&mut heaps, budget).unwrap().unwrap();
    heaps.into_iter().map(|value| value as u32).collect()
}

/// 0.376 has rare heaps long after the middle has first been forgotten.
#[test]
fn any_value_can_be_read_again() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(22), Budget::default());
    let set = |each: &[usize]| Amounts::of(each.iter().map(|&amount| amount..=amount));
    let close: Vec<_> = (0..400).map(|_| rng.usize(1..9000)).collect();
    let subtraction = [
        set(&close),
        set(&[23, 400, 1234, 5001, 7777]),
        Amounts::of([30..=41, 900..=1000, 7000..=7100]),
    ];
    for rules in
        subtraction.map(HeapRules::Subtraction).into_iter().chain(["0.106", "0.376"].map(code))
    {
        let (count, mut whole, mut short) =
            (1_200_000, Sequence::new(rules.clone()), forgetful(&rules));
        let expected = values(&mut whole, count, &budget);
        assert!(values(&mut short, count, &budget) == expected, "{rules}");
        let backwards = (400_000..700_000).rev().step_by(7);
        for heap in (0..10).map(|_| rng.usize(..count)).chain(backwards) {
            assert_eq!(
                short.value(&heap.into(), &budget).unwrap(),
                Some(expected[heap].into()),
                "{rules} at {heap}"
            );
        }
        for heaps in [0..=count - 1, 1..=count - 1, 0..=900_000] {
            let Some((totals, _)) =
                short.totals(*heaps.start() as u64..=*heaps.end() as u64, &budget).unwrap()
            else {
                continue;
            };
            let (first, some) = (*heaps.start(), &expected[heaps]);
            let max = *some.iter().max().unwrap();
            let (zeros, sum) = (
                some.iter().filter(|&&value| value == 0).count(),
                some.iter().map(|&value| u128::from(value)).sum(),
            );
            let argmax = first + some.iter().position(|&value| value == max).unwrap();
            assert_eq!(
                (totals.zeros, totals.sum, totals.max, totals.argmax),
                (zeros as u64, sum, max.into(), argmax as u64),
                "{rules}"
            );
        }
    }
}

#[test]
fn the_cycle_search_finds_the_period_that_the_whole_table_proves() {
    let (mut rng, budget, mut long) = (fastrand::Rng::with_seed(23), Budget::default(), 0);
    let subtracting = |_| {
        // Such sets have periods of about the square of their amounts.
        let [a, b] = [(); 2].map(|()| rng.usize(100..700));
        let amounts = [a, b, a + b];
        Code::allowing(amounts.into_iter().flat_map(|take| [(take, 0), (take, 1)])).unwrap()
    };
    for code in
        (0..40).map(subtracting).chain(["0.16", "0.56", "0.127"].map(|text| text.parse().unwrap()))
    {
        let amounts = Amounts::of(code.takes(1).into_iter().map(|take| take..=take));
        let rules = if code.only_subtracts() {
            HeapRules::Subtraction(amounts)
        } else {
            HeapRules::Code(code.clone())
        };
        let mut sequence = forgetful(&rules);
        let Some(found) = sequence.search(1_500_000, &budget).unwrap() else { continue };
        let mut all = Vec::new();
        sequence.each(0..sequence.computed(), &budget, |_, value| all.push(value)).unwrap();
        while all.len() < found.window_end + 1 {
            all.push(all[all.len() - found.period]);
        }
        let proved = Period::of_take_and_break(&all, &Breaking::new(code.moves(), false), &budget)
            .unwrap()
            .unwrap();
        assert_eq!((found.preperiod, found.period), (proved.preperiod, proved.period), "{rules}");
        let far = Nat::from(found.period) * 10u64.pow(15) + found.preperiod;
        assert_eq!(sequence.value(&far, &budget).unwrap(), Some(all[found.preperiod].into()));
        long += usize::from(sequence.computed() > 80_000);
    }
    assert!(long >= 8, "{long}");
}

/// A file of version 1, as `docs/long-runs.md` gives it.
fn version_1(game: &str, values: &[u32]) -> Vec<u8> {
    let sealed = |bytes: Vec<u8>| [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat();
    let record =
        |items: &[u8]| sealed([&[1], &(items.len() as u32).to_le_bytes()[..], items].concat());
    let bytes: Vec<_> = values.iter().map(|&value| u8::try_from(value).unwrap()).collect();
    let records: Vec<_> =
        [game.as_bytes()].into_iter().chain(bytes.chunks(1 << 16)).flat_map(record).collect();
    let length = 34 + records.len() as u64;
    [
        sealed([&b"grundy checkpoint\n"[..], &1u32.to_le_bytes(), &length.to_le_bytes()].concat()),
        records,
    ]
    .concat()
}

#[test]
fn a_long_file_of_version_1_becomes_a_short_one() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    for (game, count, most_bytes) in
        [("0.106", 3_000_000, 400_000), ("0.376", 1_200_000, 2_500_000)]
    {
        let (path, expected) =
            (folder.path().join(game), values(&mut Sequence::new(code(game)), count + 3, &budget));
        fs::write(&path, version_1(game, &expected[..count])).unwrap();
        for computed in count..count + 3 {
            let mut sequence = forgetful(&code(game));
            sequence.resume(&path, &budget).unwrap();
            assert_eq!(sequence.computed(), computed);
            assert!(
                values(&mut sequence, computed + 1, &budget) == expected[..=computed],
                "{game}"
            );
        }
        assert!(fs::metadata(&path).unwrap().len() < most_bytes, "{game}");
    }
}
