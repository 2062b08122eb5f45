//! CGSuite's notation: whatever is read can be measured, and is printed as text that reads back.
#![no_main]

use grundy::{Budget, Value};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = || Budget::detached().with_memory(1 << 28).allowing(1 << 22);
    let Ok(value) = Value::parse(text, &budget()) else { return };
    drop((value.thermograph(&budget()), value.atomic_weight(&budget())));
    let printed = value.text(1 << 12);
    match Value::parse(&printed, &budget()) {
        Ok(again) => assert_eq!(again, value),
        Err(error) => assert!(error.is_over_budget() || printed.ends_with("..."), "{printed}: {error}"),
    }
});
