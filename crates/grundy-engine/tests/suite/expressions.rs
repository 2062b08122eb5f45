//! What expressions mean. The expected values were worked out from the manual, not by the code.

use grundy_engine::Evaluator;

use crate::{numbers, value, with_game};

/// Each is true. `z` is 0, and keeps it from being worked out as a constant.
const TRUTHS: &[&str] = &[
    "z + 2 * 3 ** 2 == 18 and -(z + 2) ** 2 == -4 and (z + 2) ** 3 ** 2 == 512",
    "(z + 1 | 6 ^ 3 & 1 << 0 + 0) == 7 and ~z == -1 and (z - 5) >> 1 == -3 and (z - 1) >> 200 == -1",
    "(z - 7) / 2 == -4 and (z + 7) // -2 == -4 and (z - 7) / -2 == 3 and (z - 7) / 3 == -3",
    "(z - 7) % 3 == 2 and (z + 7) % -3 == -2 and (z - 6) % 3 == 0 and (z - 7) % 4 == 1",
    "(z - 6 & 7) == 2 and (z - 6 | 1) == -5 and (z - 6 ^ 3) == -7",
    "z < 1 < 2 <= 2 != 3 and not 1 < z < 2 and not z > 0 or 1 / z == 0",
    "not (z != 0 and 1 / z == 0) and (if z == 0 then 1 else 1 / z) == 1",
    "z + 1_000 == 1e3 and z + 0xff == 255 and z + 0b101 == 5 and z + '+' == 43 and [z + 97, 10] == \"a\\n\"",
    "z..3 == [0, 1, 2, 3] and z..<3 == [0, 1, 2] and 3..z == [] and z..4 / 2 + 1 == 0..3",
    "z + 5 in 1..10 ** 30 and z not in 1..5 and z + 5 not in 1..<5 and [z] in [[1], [0]]",
    "len(z..<10 ** 30) == 10 ** 30 and (z..10 ** 30)[-2:] == [10 ** 30 - 1, 10 ** 30]",
    "(z + 1..2) + [7] == [1, 2, 7] and [z] * 3 == [0, 0, 0] and 2 * [z, 1] == [0, 1, 0, 1] and [z] * 0 == []",
    "[z, 1, 2][-1] == 2 and [z, 1, 2][1:] == [1, 2] and [z, 1, 2][:-1] == [0, 1] and [z, 1][-9:9] == [0, 1]",
    "[z, 1, 2][z:2] == [0, 1] and [z, 1, 2][-2:9] == [1, 2] and [z, 1, 2][z - 9:-2] == [0]",
    "[z, 1, 2][z:2] != [0, 2] and [z, 1][1:3] != [1, 0] and [z, 1][1:z] != [1] and [z, 1][z:2] != [0]",
    "[z, 1, 2][2:1] == [] and [z, 1][:] == [0, 1] and [[z, 5], [6]][0][1] == 5",
    "[a * b for a in z..2 if a > 0 let c = a + 1 for b in [c, 10]] == [2, 10, 6, 20]",
    "[[b for b in z..<a] for a in 1..2] == [[0], [0, 1]]",
    "abs(z - 3) == 3 and min(z + 3, 1, 2) == 1 and max([z, 5, 2]) == 5 and max(x % 4 for x in z..9) == 3",
    "gcd(z, 0) == 0 and gcd(z - 12, 18) == 6 and gcd(z + 1001 * 997, 1001 * 991, 77) == 77 and gcd(z + 4, 0) == 4",
    "nim_mul(z + 8, 11) == 9 and nim_mul(z + 2 ** 32, 2 ** 32) == 3 * 2 ** 31",
    "isqrt(z + 24) == 4 and isqrt(z + 10 ** 40 - 1) == 10 ** 20 - 1",
    "popcount(z + 11) == 3 and bit_length(z) == 0 and bit_length(z - 8) == 4 and trailing_zeros(z - 24) == 3",
    "[p for p in z - 3..12 if is_prime(p)] == [2, 3, 5, 7, 11] and not is_prime(z + 3215031751)",
    "[prime_index(z + n) for n in [-3, 1, 2, 96, 97, 10 ** 8]] == [0, 0, 1, 24, 25, 5761455]",
    "is_prime(z + 2 ** 61 - 1) and is_prime(z + 10 ** 20 + 39) and not is_prime(z + 318665857834031151167461)",
    "prime_factors(z + 360) == [2, 2, 2, 3, 3, 5] and prime_factors(z + 1) == []",
    "prime_factors(z + 6 * (10 ** 20 + 39)) == [2, 3, 10 ** 20 + 39] and len(prime_factors(z + 10 ** 30)) == 60",
    "divisors(z + 36) == [1, 2, 3, 4, 6, 9, 12, 18, 36] and divisors(z + 1) == [1]",
    "digits(z) == [0] and digits(z + 120) == [1, 2, 0] and digits(z + 6, 2) == [1, 1, 0] and len(digits(z + 10 ** 30)) == 31",
    "sum(z..4) == 10 and sum(x for x in 1..z) == 0 and xor([z + 3, 5]) == 6",
    "any(x == 3 for x in z..10 ** 18) and not all(1 / x > 5 for x in [1, z]) and all(false for x in 1..z)",
    "sorted([2, z, 1]) == 0..2 and sorted([[1], [z, 5]]) == [[0, 5], [1]] and reversed(z..2) == [2, 1, 0]",
    "unique([2, z, 2, 1, 0]) == [2, 0, 1] and replace([z, 1], -1, 7) == [0, 7] and remove_at(z..2, 1) == [0, 2]",
    "count([z, 1, 0], 0) == 2 and index([5, z, 0], 0) == 1 and index([z], 7) == 1 and gcd([z + 12, 18]) == 6",
    "differences([z, 5, 2]) == [5, -3] and differences([z]) == [] and runs([z, 0, 1, 0]) == [2, 1, 1]",
    "counts([3, z, 3, 1, 3]) == [1, 1, 3] and bit_counts([z + 5, 4]) == [1, 0, 2] and bit_counts([z]) == []",
    "(z..6)[::2] == [0, 2, 4, 6] and (z..6)[1::3] == [1, 4] and [z][5::2] == []",
    "sorted([x * 37 % 101 - 50 for x in z..100]) == -50..50 and unique(sorted([z, 2, 0, 2])) == [0, 2]",
    "combinations(z..2, 2) == [[0, 1], [0, 2], [1, 2]] and combinations([z], 0) == [[]] and combinations([z], 2) == []",
    "partitions(z + 7, 3) == [[1, 1, 5], [1, 2, 4], [1, 3, 3], [2, 2, 3]] and len(partitions(z + 30, 6)) == 532",
    "partitions(z, 0) == [[]] and partitions(z + 2, 3) == [] and partitions(z + 4, 1) == [[4]]",
    "z + 2 ** 62 + 2 ** 62 > 0 and (z + 1) << 63 > 0 and (z + 2 ** 32) * 2 ** 32 == 2 ** 64",
    "(z - 2 ** 63) / -1 == 2 ** 63 and -(z - 2 ** 63) == abs(z - 2 ** 63) and gcd(z - 2 ** 63, 0) == 2 ** 63",
    "depth(z + 30000) == 30000 and is_even(z + 10) and not is_even(z + 7)",
    "[min for min in [z] let min = min + 1] == [1] and [end + start for start in [z] for end in [2]] == [2]",
];

#[test]
fn both_evaluators_follow_the_manual() {
    for truth in TRUTHS {
        for (test, expected) in [(truth.to_string(), 1), (format!("not ({truth})"), 0)] {
            let text = format!(
                "def depth(n) = if n == 0 then 0 else 1 + depth(n - 1)\n\
                 def is_even(n) = n == 0 or is_odd(n - 1)\n\
                 def is_odd(n) = n != 0 and is_even(n - 1)\n\
                 game g(z):\n  move end if {test}"
            );
            for evaluator in [Evaluator::Interpreter, Evaluator::Native] {
                let found = with_game(&text, evaluator, |game| value(game, &numbers(&[0]))).0;
                assert_eq!(found.map_err(|error| error.to_string()), Ok(Some(expected)), "{test}");
            }
        }
    }
}

#[test]
fn layouts_that_mean_the_same() {
    for text in [
        "move heap(n - k) for k in 1..2",
        "let most = 2; move heap(n - k) for k in 1..most",
        "game heap(n): move heap(n - 1); move heap(n - 2)",
        "game 石子(个数):  # 注释\n\tmove 石子(个数 - k)\n\n\t\t# why\n\t\tfor j in 1..2\n\t\tlet k = j",
        "game heap(n):\n  move heap(n - 1)\n    move heap(\nn - 2,\n)",
        "game heap(n):\n  move heap(n - k) for k in ks\nparam one = 1\nparam ks = [one,\n  twice(one)]\ndef twice(x) =\n  2 * x",
        "param k = 1\nparam k = k + 1\nmove 3 * heap(n - 1) + 0 * heap(-1) + end\nmove sum([heap(n - k)])",
        "def less(n, k) = heap(n - k)\nlet p = [less(n, 1), less(n, 2), heap(n + 1)]\nmove p[i] for i in 0..1",
    ] {
        for evaluator in [Evaluator::Interpreter, Evaluator::Fastest] {
            let ask = |game: &mut dyn grundy_core::Ruleset| {
                (0..7).map(|n| value(game, &numbers(&[n]))).collect()
            };
            let values: Vec<_> =
                with_game(text, evaluator, ask).0.unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(values, [0, 1, 2, 0, 1, 2, 0].map(Some), "{text}");
        }
    }
}
