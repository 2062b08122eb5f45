//! Huge numbers in decimal. One conversion can cost more than solving the game, and an answer
//! repeats the numbers of its question, so the last few are remembered.

use std::cell::RefCell;
use std::fmt;

use crate::Nat;

const HUGE_WORDS: usize = 1000;
const REMEMBERED: usize = 6;

thread_local! {
    static RECENT: RefCell<Vec<(Nat, String)>> = const { RefCell::new(Vec::new()) };
}

/// Notes the digits of a number that has just been read.
pub fn remember_decimal(number: &Nat, digits: &str) {
    if number.as_words().len() >= HUGE_WORDS {
        RECENT.with_borrow_mut(|recent| {
            recent.truncate(REMEMBERED - 1);
            recent.insert(0, (number.clone(), digits.trim_start_matches('0').into()));
        });
    }
}

pub(crate) fn write(number: &Nat, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if number.as_words().len() < HUGE_WORDS {
        return fmt::Display::fmt(number, f);
    }
    let known = RECENT.with_borrow(|recent| {
        recent.iter().find(|known| known.0 == *number).map(|known| known.1.clone())
    });
    f.write_str(&known.unwrap_or_else(|| {
        let digits = number.to_string();
        remember_decimal(number, &digits);
        digits
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Arg;

    #[test]
    fn remembered_digits_are_the_numbers_own() {
        let numbers: Vec<Nat> = (0..9u8).map(|step| Nat::from(7u8).pow(30_000) + step).collect();
        remember_decimal(&numbers[1], &format!("00{}", numbers[1]));
        for number in numbers.iter().chain(numbers.iter().rev()) {
            assert_eq!(Arg::Number(number.clone()).to_string(), number.to_string());
        }
    }
}
