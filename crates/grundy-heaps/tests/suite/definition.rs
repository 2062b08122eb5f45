//! Kernels and period proofs against the plain definition.

use grundy_core::{Budget, ErrorKind, Mex, Nat};
use grundy_heaps::{Amounts, Code, HeapRules, Sequence};

/// The first `count` values, where `options` marks the options of the heap after the given ones.
fn plain(count: usize, options: impl Fn(&[usize], &mut Mex)) -> Vec<usize> {
    let (mut values, mut mex) = (Vec::new(), Mex::default());
    for _ in 0..count {
        options(&values, &mut mex);
        values.push(mex.take());
    }
    values
}

fn plain_code(code: &Code, count: usize) -> Vec<usize> {
    plain(count, |g, mex| options(code, g, mex))
}

fn options(code: &Code, g: &[usize], mex: &mut Mex) {
    for (take, parts) in code.moves().filter(|&(take, _)| take <= g.len()) {
        let rest = g.len() - take;
        match parts {
            0 if rest == 0 => mex.insert(0),
            1 if rest > 0 => mex.insert(g[rest]),
            2 => (1..=rest / 2).for_each(|a| mex.insert(g[a] ^ g[rest - a])),
            3 => (1..=rest / 3).for_each(|a| {
                (a..=(rest - a) / 2).for_each(|b| mex.insert(g[a] ^ g[b] ^ g[rest - a - b]));
            }),
            _ => {}
        }
    }
}

/// Checks every value, those that come from a proved period included, and that the period is least.
fn check(rules: HeapRules, expected: &[usize]) -> bool {
    check_with(Sequence::new(rules.clone()), &rules, expected)
}

fn check_with(mut sequence: Sequence, rules: &HeapRules, expected: &[usize]) -> bool {
    let budget = Budget::default();
    sequence.reach(&Nat::from(expected.len() - 1), &budget).unwrap();
    for (heap, &value) in expected.iter().enumerate() {
        assert_eq!(
            sequence.value(&heap.into(), &budget).unwrap(),
            Some(value.into()),
            "{rules:?} at {heap}"
        );
    }
    let mut heaps: Vec<u64> = (0..expected.len() as u64).collect();
    sequence.replace_by_values(&mut heaps, &Budget::default()).unwrap();
    assert!(heaps.iter().map(|&value| value as usize).eq(expected.iter().copied()));
    let Some(found) = sequence.period() else { return false };
    let holds = |from: usize, period: usize| {
        let rise = |n: usize| expected[n + period].wrapping_sub(expected[n]);
        (from..expected.len() - period)
            .all(|n| rise(n) * found.period == found.saltus as usize * period)
    };
    let rises = |n: usize| expected[n + found.period] == expected[n] + found.saltus as usize;
    assert!(found.preperiod == 0 || !rises(found.preperiod - 1), "{rules:?}");
    let mut divisors = (1..found.period).filter(|&d| found.period.is_multiple_of(d));
    let monotone =
        |d: usize| (found.preperiod..expected.len() - d).all(|n| expected[n + d] >= expected[n]);
    assert!(!divisors.any(|d| monotone(d) && holds(found.preperiod, d)), "{rules:?}");
    true
}

fn random_code(rng: &mut fastrand::Rng, base: u32) -> Code {
    let digits: String = (0..rng.usize(1..5)).map(|_| rng.digit(base)).collect();
    let first = ["0", "0", "0", "4", "8", "C"][rng.usize(..if base == 8 { 4 } else { 6 })];
    format!("{first}.{digits}").parse().unwrap()
}

#[test]
fn random_codes() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (base, count, heaps) in [(8, 300, 2500), (8, 100, 9000), (16, 100, 200), (16, 12, 700)] {
        let codes = (0..count).map(|_| random_code(&mut rng, base));
        let proved =
            codes.filter(|code| check(HeapRules::Code(code.clone()), &plain_code(code, heaps)));
        assert!(proved.count() >= count / 20);
    }
}

#[test]
fn games_with_sparse_spaces_and_wide_values() {
    for code in
        ["0.6", "0.16", "0.56", "0.127", "0.106", "0.161", "0.007", "0.04", "0.376", "4.045"]
    {
        let code = code.parse().unwrap();
        let expected = plain_code(&code, 20_000);
        let rules = HeapRules::Code(code);
        check_with(Sequence::new(rules.clone()).portable(), &rules, &expected);
        check(rules, &expected);
    }
    let unequal = |g: &[usize], mex: &mut Mex| {
        (1..g.len().div_ceil(2)).for_each(|a| mex.insert(g[a] ^ g[g.len() - a]));
    };
    assert!(!check(HeapRules::Grundy, &plain(40_000, unequal)));
}

#[test]
fn random_subtraction_and_all_but_games() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut proved = 0;
    for round in 0..400 {
        let span = |_| {
            let low = rng.usize(1..20);
            low..=low + rng.usize(..8).saturating_sub(4)
        };
        let spans: Vec<_> = (0..round % 5).map(span).collect();
        let all_but = round % 2 == 1;
        let allowed: Vec<bool> = (0..1500)
            .map(|take| spans.iter().any(|span| span.contains(&take)) != all_but)
            .collect();
        let expected = plain(1500, |g, mex| {
            (1..=g.len())
                .filter(|&take| allowed[take])
                .for_each(|take| mex.insert(g[g.len() - take]));
        });
        let amounts = Amounts::of(spans);
        let amounts = if all_but { amounts.complement() } else { amounts };
        proved += usize::from(check(HeapRules::Subtraction(amounts), &expected));
    }
    assert!(proved > 350);
}

fn plain_subtraction(amounts: &[usize], count: usize) -> Vec<usize> {
    plain(count, |g, mex| {
        let takes = amounts.iter().filter(|&&take| take <= g.len());
        takes.for_each(|take| mex.insert(g[g.len() - take]));
    })
}

/// Close amounts go to the sieve, and scattered ones are gathered, with few values or with many.
#[test]
fn large_subtraction_sets() {
    let mut rng = fastrand::Rng::with_seed(5);
    let random = [(200, 500), (2000, 6000), (3000, 40_000), (100, 20_000)]
        .map(|(count, largest)| (0..count).map(|_| rng.usize(1..largest)).collect());
    let far_apart = (1..2500).map(|k| if k < 2400 { k + k / 7 } else { k * k }).collect();
    let squares: Vec<usize> = (1..3000).map(|k| k * k).collect();
    for amounts in random.into_iter().chain([far_apart, squares]) {
        let rules = HeapRules::Subtraction(Amounts::of(amounts.iter().map(|&a| a..=a)));
        let expected = plain_subtraction(&amounts, 45_000);
        check_with(Sequence::new(rules.clone()).portable(), &rules, &expected);
        check(rules, &expected);
    }
}

#[test]
fn values_outgrow_two_bytes() {
    let rules = HeapRules::Subtraction(Amounts::of([1..=70_000]));
    assert!(check(rules, &(0..300_000).map(|n| n % 70_001).collect::<Vec<_>>()));
}

/// Beyond the reach of the plain definition, sampled heaps are still the mex of their options.
#[test]
fn long_runs_on_any_number_of_threads() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (code, length) in [("0.376", 260_000), ("0.6", 150_000), ("0.106", 2_000_000usize)] {
        let code: Code = code.parse().unwrap();
        let [one, two] = [1, 2].map(|threads| {
            let mut sequence = Sequence::new(HeapRules::Code(code.clone()));
            let budget = Budget::default().with_threads(threads.try_into().unwrap());
            sequence.reach(&length.into(), &budget).unwrap();
            let mut values = Vec::new();
            sequence.each(0..length, &budget, |_, value| values.push(value as usize)).unwrap();
            (values, budget.spent())
        });
        assert!(one.0 == two.0, "{code}");
        assert_eq!(one.1, two.1, "the work of {code}");
        let (values, mut mex) = (one.0, Mex::default());
        // The last late rare heaps of 0.376 are where guesses go wrong.
        let late = [233_120, 249_669, 251_834].into_iter().filter(|&heap| heap < length);
        for heap in (0..40).map(|_| rng.usize(..length)).chain(late) {
            options(&code, &values[..heap], &mut mex);
            assert_eq!(mex.take(), values[heap], "{code} at {heap}");
        }
    }
}

/// Each time that the values double, the kernel may change its method.
#[test]
fn values_in_the_thousands_under_any_memory_limit() {
    for text in ["0.67465", "0.376751", "4.0176424355", "0.7654321765", "0.4567456745674567"] {
        let code: Code = text.parse().unwrap();
        let (expected, rules) = (plain_code(&code, 9000), HeapRules::Code(code));
        for megabytes in [4, 8, 16, 1000] {
            let mut sequence = Sequence::new(rules.clone());
            // What is computed before the memory runs out must be right too.
            let budget = Budget::default().with_memory(megabytes << 20);
            match sequence.reach(&8999u16.into(), &budget) {
                Ok(()) => assert_eq!(sequence.computed(), 9000, "{text}"),
                Err(error) => {
                    assert_eq!((error.kind(), megabytes < 1000), (ErrorKind::Memory, true))
                }
            }
            check_with(sequence, &rules, &expected);
        }
    }
}

#[test]
fn totals_do_not_depend_on_what_else_is_computed() {
    let (rules, budget) = (HeapRules::Code("0.6".parse().unwrap()), Budget::default());
    let mut longer = Sequence::new(rules.clone());
    longer.reach(&100u8.into(), &budget).unwrap();
    for last in 0..20 {
        let fresh = Sequence::new(rules.clone()).totals(0..=last, &budget).unwrap();
        assert_eq!(fresh, longer.totals(0..=last, &budget).unwrap(), "to {last}");
    }
}
