//! A build without the `native` feature leaves every position to the interpreter.

use std::ops::Range;
use std::sync::Arc;

use grundy_core::{Budget, MexSet, Result, Side};
use grundy_lang::ir::Program;

use crate::log::Log;
use crate::store::collector::{Collector, Listed};
use crate::store::key::Key;
use crate::store::layout::Layout;

#[derive(Default)]
pub(crate) struct CodeCache {}

pub(crate) struct Native;

impl Native {
    pub fn new(_: Arc<Program>, _: Option<Arc<CodeCache>>) -> Self {
        Self
    }

    pub fn sweeping(_: Arc<Program>, _: Layout) -> Self {
        Self
    }

    pub fn list_of(&mut self, _: Side, _: &Key, _: &mut Collector, _: &Budget) -> Result<Listed> {
        Ok(Listed::Declined)
    }

    pub fn fill(
        &mut self,
        _: &Key,
        _: (&mut [i64], Range<usize>),
        _: &mut Collector,
        _: &Budget,
    ) -> Result<Listed> {
        Ok(Listed::Declined)
    }

    pub fn restart(&mut self) {}

    pub fn list(&mut self, _: &Key, _: &mut Collector, _: &Budget) -> Result<Listed> {
        Ok(Listed::Declined)
    }

    pub fn sets(&self) -> impl Iterator<Item = &MexSet> + Clone {
        std::iter::empty()
    }

    pub fn asks_for_all(&self) -> bool {
        true
    }

    pub fn why_not(&self) -> &str {
        "this build has no native code"
    }

    pub fn report(&self, _: &Log) {}
}
