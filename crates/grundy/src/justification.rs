//! Why a result can be believed.

use grundy_core::{Basis, Evidence};
use itertools::Itertools;

/// The methods that a result rests on.
#[derive(Clone, Debug, Default)]
pub struct Justification(pub(crate) Vec<Basis>);

/// The former name of [`Justification`].
#[deprecated = "use `Justification`"]
pub type Grounds = Justification;

impl Justification {
    /// The weakest evidence among the methods.
    pub fn evidence(&self) -> Evidence {
        self.0.iter().map(|basis| basis.evidence).max().unwrap_or_default()
    }

    /// The names of the methods, in order of use.
    pub fn method(&self) -> String {
        match self.0.is_empty() {
            true => "no move is possible".into(),
            false => self.0.iter().map(|basis| basis.method).join("; "),
        }
    }

    pub(crate) fn of(basis: impl Into<Basis>) -> Self {
        Self(vec![basis.into()])
    }

    pub(crate) fn add(&mut self, basis: Basis) {
        // The pointer settles nearly every call, of which a table makes one a row.
        let same = |known: &Basis| {
            std::ptr::eq(known.method, basis.method) && known.evidence == basis.evidence
        };
        if !self.0.iter().any(same) && !self.0.contains(&basis) {
            self.0.push(basis);
        }
    }
}

/// The steps that the library takes itself. A ruleset's shortcuts bring their own [`Basis`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reason {
    WinAtOnce,
    Search,
    Cancellation,
    Conway,
    Sj,
    EverySg,
    Retrograde,
    Smith,
    Tempers,
    TemperPeriod,
    TameSum,
    CanonicalForms,
    CanonicalSearch,
    Quotient,
    QuotientPeriod,
    Automata,
    Induction,
    Fit,
    Examples,
    Agreement,
    Sat,
    Window,
}

impl From<Reason> for Basis {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::WinAtOnce => Self::computed("a win at once"),
            Reason::Search => Self::computed("exhaustive search"),
            Reason::Cancellation => Self::theorem("equal components cancel"),
            Reason::Conway => Self::theorem("Conway's rule for tame games"),
            Reason::Sj => Self::theorem("the SJ theorem"),
            Reason::EverySg => Self::theorem("the Every-SG theorem"),
            Reason::Retrograde => Self::computed("retrograde analysis"),
            Reason::Smith => Self::computed("Smith's values, by retrograde analysis"),
            Reason::Tempers => {
                Self::computed("the normal and misere values of all that play reaches")
            }
            Reason::TemperPeriod => Self::proved("a period of the normal and misere values"),
            Reason::TameSum => Self::proved("tameness, which carries over to all sums"),
            Reason::CanonicalForms => Self::computed("canonical forms"),
            Reason::CanonicalSearch => Self::computed("exhaustive search over canonical forms"),
            Reason::Quotient => Self::computed("a misere quotient, verified for all sums"),
            Reason::QuotientPeriod => Self::proved("a misere quotient whose period is proved"),
            Reason::Automata => Self::proved("automata built from the rules"),
            Reason::Induction => Self::proved("induction on the rules, decided by automata"),
            Reason::Fit => Self::conjectured("a formula that fits the table"),
            Reason::Examples => Self::conjectured("a formula that fits small positions"),
            Reason::Agreement => Self::conjectured("a table"),
            Reason::Window => {
                Self::proved("a run of heaps longer than any amount, which comes again")
            }
            Reason::Sat => {
                Self::computed("propagation, and a SAT solver for what that leaves open")
            }
        }
    }
}
