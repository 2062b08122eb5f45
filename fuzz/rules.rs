//! Any text is a rule file or an error, and a file that passes the checker never panics the
//! interpreter or the search for shapes.
#![no_main]

use std::time::Duration;

use grundy_core::{Arg, ArgType, Budget, Component};
use grundy_engine::{Evaluator, RuleFile};
use grundy_lang::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = Budget::default().with_time(Duration::from_millis(20)).with_memory(1 << 26);
    let Ok(file) = RuleFile::read(Source::body("f", text), &Default::default(), &budget) else {
        return;
    };
    let Ok(game) = file.game(&[], Evaluator::Fastest, grundy_games::ruleset, &budget) else {
        return;
    };
    let arg = |(_, holds): &(_, ArgType)| match holds {
        ArgType::List => Arg::List([2u8, 1].map(Into::into).into()),
        _ => Arg::Number(3u8.into()),
    };
    let position = Component::new(0, game.forms()[0].args.iter().map(arg));
    if let Ok(None) = game.pieces(&position, &budget) {
        let _ = game.value(&position, &budget);
        let _ = game.as_partizan().map(|game| game.value(&position, &budget));
    }
});
