//! One test program, so that it is linked once.

mod checkpoints;
mod definition;
mod forgetting;
