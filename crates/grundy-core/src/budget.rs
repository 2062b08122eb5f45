use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

use dashu_int::UBig as Nat;
use dashu_int::ops::BitTest;

use crate::{Error, ErrorKind, Hint, Host, Result, System};

/// Units of work between two looks at the clock. A unit is a nanosecond or a few.
const WORK_PER_LOOK: u64 = 1 << 16;
const MILLISECONDS_PER_MEMORY_LOOK: u64 = 5;
/// Allocations below this are left to the periodic look.
const SMALL_ALLOCATION: usize = 1 << 18;
/// More units than any core does in a second, so that a refusal is never premature.
const WORK_PER_SECOND: u64 = 10_000_000_000;
/// What a host is taken to have if it does not say.
const USUAL_MEMORY: u64 = 4 << 30;
const LONGEST_RUN: Duration = Duration::from_secs(30 * 24 * 3600);

/// How far a long computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

/// Limits on time, memory and threads, a way to cancel, and somewhere to report progress. It also
/// carries the [`Host`] that has those things.
///
/// Clones share the clock and the cancellation. Memory is the growth of the process's resident
/// size since the budget was made, so every allocation counts without being declared.
#[derive(Clone)]
pub struct Budget {
    host: Arc<dyn Host>,
    start: Duration,
    time: Option<Duration>,
    memory: Option<u64>,
    threads: Option<NonZeroUsize>,
    memory_at_start: u64,
    cancellations: Vec<Arc<AtomicBool>>,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// The work since the last look, that of all clones before it, and where that must stop.
    work: Cell<u64>,
    spent: Arc<AtomicU64>,
    allowance: u64,
    /// When any clone last looked at the memory, in the host's milliseconds.
    memory_seen_at: Arc<AtomicU64>,
}

impl Default for Budget {
    /// The budget [on](Self::on) the operating system.
    fn default() -> Self {
        Self::on(Arc::new(System::default()))
    }
}

impl Budget {
    /// No time limit, half of the memory that the host has, and a thread for each core.
    pub fn on(host: Arc<dyn Host>) -> Self {
        Self {
            start: host.now(),
            time: None,
            memory: None,
            threads: None,
            memory_at_start: host.memory_in_use(),
            cancellations: Vec::new(),
            observer: None,
            work: Cell::new(0),
            spent: Arc::default(),
            allowance: u64::MAX,
            memory_seen_at: Arc::default(),
            host,
        }
    }

    /// A budget for small work that reaches no host, not even its clock.
    pub fn detached() -> Self {
        struct Stopped;
        impl Host for Stopped {
            fn now(&self) -> Duration {
                Duration::ZERO
            }
        }
        Self::on(Arc::new(Stopped))
    }

    /// A budget on the same host that shares nothing with this one, and has no limit on time.
    #[must_use]
    pub fn unlimited(&self) -> Self {
        Self::on(self.host.clone())
    }

    /// The host that it is on.
    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    /// How the host's users write what a message points to.
    pub fn spell(&self, hint: Hint) -> &'static str {
        self.host.spell(hint)
    }

    /// Starts `work` on another thread, unless the host cannot.
    pub fn spawn<'scope, T: Send + 'scope>(
        &self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() -> T + Send + 'scope,
    ) -> Option<ScopedJoinHandle<'scope, T>> {
        self.host.thread()?.spawn_scoped(scope, work).ok()
    }

    /// Stops work this long from now.
    #[must_use]
    pub fn with_time(self, limit: Duration) -> Self {
        Self { start: self.host.now(), time: Some(limit), ..self }
    }

    /// Stops work that needs more than this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Uses at most this many threads.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Stops work soon after `flag` is set.
    #[must_use]
    pub fn with_cancellation(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancellations: vec![flag], ..self }
    }

    /// Tells `observer` how long computations are getting on.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// A clone that is out of time after about this much more work. Unlike the clock, that comes
    /// at the same point on every machine, so it suits a method that is only being tried.
    #[must_use]
    pub fn allowing(&self, work: u64) -> Self {
        Self { allowance: self.allowance.min(self.spent().saturating_add(work)), ..self.clone() }
    }

    /// A clone whose reports of progress have this total.
    #[must_use]
    pub fn expecting(&self, total: Option<usize>) -> Self {
        let Some(observer) = self.observer.clone() else { return self.clone() };
        let total = total.map(|total| total as u64);
        self.clone().with_progress(move |progress| observer(Progress { total, ..progress }))
    }

    /// A clone for helper threads, which reports no progress; and a way to stop them alone.
    pub fn quiet_branch(&self) -> (Self, impl Fn() + use<>) {
        let (mut branch, flag) =
            (Self { observer: None, ..self.clone() }, Arc::<AtomicBool>::default());
        branch.cancellations.push(flag.clone());
        (branch, move || flag.store(true, Ordering::Relaxed))
    }

    /// About how much work has been done under it and its clones.
    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    /// The memory limit in bytes, which is never above what the host has.
    pub fn memory(&self) -> u64 {
        match (self.memory, self.host.memory_available()) {
            (Some(limit), available) => limit.min(available.unwrap_or(limit)),
            (None, available) => available.unwrap_or(USUAL_MEMORY) / 2,
        }
    }

    /// How many threads may run: no more than there are cores.
    pub fn threads(&self) -> usize {
        self.threads.map_or(usize::MAX, NonZeroUsize::get).min(self.host.cores())
    }

    /// Accounts for about `work` simple operations. Cheap enough for inner loops.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<()> {
        let total = self.work.get().saturating_add(work as u64);
        self.work.set(total);
        if total < WORK_PER_LOOK { Ok(()) } else { self.check() }
    }

    /// Fails if the work should stop now.
    #[cold]
    pub fn check(&self) -> Result<()> {
        self.spent.fetch_add(self.work.take().min(1 << 40), Ordering::Relaxed);
        if self.cancellations.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        let now = self.host.now();
        if let Some(limit) = self.time.filter(|&limit| now.saturating_sub(self.start) > limit) {
            let message = format!("out of time after {} s", limit.as_secs_f64());
            return Err(Error::new(ErrorKind::Time, message));
        }
        if self.spent() > self.allowance {
            return Err(Error::new(ErrorKind::Time, "the try took too long"));
        }
        let (now, seen_at) = (now.as_millis() as u64, self.memory_seen_at.load(Ordering::Relaxed));
        if now.abs_diff(seen_at) >= MILLISECONDS_PER_MEMORY_LOOK {
            // A look that fails is not noted, so that every clone fails in its turn.
            self.check_memory(0)?;
            self.memory_seen_at.store(now, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Fails if allocating `bytes` more would pass the limit.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<()> {
        self.fit(bytes)?;
        self.spend(bytes.min(SMALL_ALLOCATION * 4) / 8)
    }

    /// Fails where [`reserve`](Self::reserve) would for want of memory, and counts no work.
    #[inline]
    pub fn fit(&self, bytes: usize) -> Result<()> {
        if bytes >= SMALL_ALLOCATION { self.check_memory(bytes) } else { Ok(()) }
    }

    /// Makes room for `more` items, failing where `Vec` would abort.
    #[inline]
    pub fn grow<T>(&self, items: &mut Vec<T>, more: usize) -> Result<()> {
        if items.capacity() - items.len() >= more {
            return Ok(());
        }
        let more = more.max(items.len() / 2).max(4);
        self.reserve(more.saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(more).map_err(|_| self.out_of_memory())
    }

    /// `count` as a machine number, unless that many `things` of `bytes` each plainly cannot fit.
    pub fn room_for(&self, count: &Nat, bytes: usize, things: &str) -> Result<usize> {
        let fits = |&count: &usize| {
            let need = count.saturating_mul(bytes);
            need < SMALL_ALLOCATION || need as u64 <= self.memory()
        };
        usize::try_from(count).ok().filter(fits).ok_or_else(|| {
            let (count, limit) = (roughly(count), size(self.memory()));
            Error::too_large(format!("{count} {things} do not fit in {limit} of memory"))
        })
    }

    /// Refuses a `task` of `work` simple operations if it plainly cannot finish in time.
    pub fn time_for(&self, work: &Nat, task: &str) -> Result<()> {
        let seconds = self.time.unwrap_or(LONGEST_RUN).as_secs().saturating_add(1);
        if *work <= Nat::from(u128::from(seconds) * u128::from(WORK_PER_SECOND)) {
            return Ok(());
        }
        Err(Error::too_large(format!("{task} would take {} steps or more", roughly(work))))
    }

    /// Passes progress on to the observer, if there is one.
    pub fn report(&self, unit: &'static str, done: usize, total: Option<usize>) {
        if let Some(observer) = &self.observer {
            observer(Progress { unit, done: done as u64, total: total.map(|total| total as u64) });
        }
    }

    fn check_memory(&self, more: usize) -> Result<()> {
        let used = self.host.memory_in_use().saturating_sub(self.memory_at_start);
        let fits = used.saturating_add(more as u64) <= self.memory();
        if fits { Ok(()) } else { Err(self.out_of_memory()) }
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        let message = format!("out of memory at the limit of {}", size(self.memory()));
        Error::new(ErrorKind::Memory, message)
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        ..0x10_0000 => format!("{bytes} bytes"),
        _ => format!("{} MiB", bytes >> 20),
    }
}

fn roughly(count: &Nat) -> String {
    match u64::try_from(count) {
        Ok(count) => count.to_string(),
        Err(_) => format!("2^{}", count.bit_len() - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_has_its_own_error() {
        let kind = |result: Result<()>| result.unwrap_err().kind();
        let late = Budget::default().with_time(Duration::ZERO);
        std::thread::sleep(Duration::from_millis(1));
        assert_eq!(kind(late.spend(1 << 20)), ErrorKind::Time);
        assert_eq!(kind(late.time_for(&Nat::from(u64::MAX), "it")), ErrorKind::TooLarge);

        let small = Budget::default().with_memory(1 << 20);
        assert_eq!(kind(small.grow(&mut Vec::<u64>::new(), 1 << 20)), ErrorKind::Memory);
        assert!(small.room_for(&Nat::from(1u32 << 20), 2, "things").is_err());

        let cancelled = Budget::default().with_cancellation(Arc::new(AtomicBool::new(true)));
        assert_eq!(kind(cancelled.check()), ErrorKind::Interrupted);
    }
}
