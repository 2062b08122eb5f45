//! The tests of guessers, emitters and automata, in one binary so that it is linked once.

mod automata;
mod planted;
