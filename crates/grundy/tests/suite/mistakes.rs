//! Mistakes that people make, each with the right answer.

use grundy::Convention::{AntiSg, Misere, Normal};

use crate::{period, solve, values, wins};

#[test]
fn wythoff_in_doubles_or_by_rounding() {
    assert!(!wins("wythoff 165580140 267914295", Normal));
    assert!(wins("wythoff 165580141 267914296", Normal));
    assert!(!wins("wythoff 1 2", Normal));
}

#[test]
fn the_mod_4_rule_at_0() {
    assert_eq!(values("lasker", "0..8"), ["0", "1", "2", "4", "3", "5", "6", "8", "7"]);
    assert_eq!(values("split:3", "0..8"), ["0", "1", "2", "3", "4", "5", "6", "8", "7"]);
    assert_eq!(values("split:any", "0..15").join(" "), "0 1 2 4 3 5 6 8 10 9 13 15 16 18 17 21");
}

#[test]
fn empty_heaps_in_misere_nim() {
    for lost in ["nim 0 1", "nim 2 2", "nim 1 1 1"] {
        assert!(!wins(lost, Misere), "{lost}");
    }
    assert!(wins("nim []", Misere));
    assert!(solve("anti-nim 0 0").moves.is_empty());
}

#[test]
fn the_sj_formula_for_games_that_split() {
    assert_eq!([8, 9, 12].map(|n| wins(&format!("kayles {n}"), Misere)), [true, false, false]);
    assert_eq!(values("kayles", "8"), ["1"]);
    assert!(wins("kayles 8", AntiSg));
}

#[test]
fn a_multiple_of_the_period() {
    for (set, least) in [("1,2", "3"), ("1,3", "2"), ("1,3,4", "7"), ("2,5,7", "22")] {
        assert_eq!(period(&format!("subtract:{set}"))[1], least);
    }
    assert_eq!(period("all-but:4,9,26,30"), ["243", "13014", "4702"]);
}

#[test]
fn the_guy_smith_window_from_heap_0() {
    assert_eq!(values("0.4", "0..3"), ["0", "0", "0", "1"]);
    assert_eq!(period("0.4"), ["54", "34", "0"]);
}

#[test]
fn trusting_a_long_run() {
    let numbers = |game, range| -> Vec<u32> {
        values(game, range).iter().map(|v| v.parse().unwrap()).collect()
    };
    let hex = numbers("0.F6", "0..2000");
    assert_eq!((604 + 43..).find(|&n| hex[n] != hex[n - 43] + 32), Some(1929));
    let factorials = numbers("subtract:1,2,6,24,120,720,5040,40320", "0..6000");
    assert_eq!((25..).find(|&n| factorials[n] != factorials[n - 25]), Some(5050));
    let (a, b) = (numbers("0.161", "0..600"), numbers("0.36", "0..600"));
    assert_eq!((0..).find(|&n| a[n] != b[n]), Some(519));
}

#[test]
fn an_outcome_used_as_a_value() {
    // Each pair wins alone, and only their values tell these sums apart.
    assert!(!wins("wythoff 0,2 1,1", Normal));
    assert!(wins("wythoff 0,1 1,1", Normal));
    assert_eq!(solve("wythoff 3,4").value, None);
}
