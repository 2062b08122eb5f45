//! Long runs: killed, short of disk and short of memory.

use crate::Shell;

/// Runs a command, killing it ever later, until it finishes; and gives what it then printed.
fn despite_kills(shell: &Shell, command: &str, rng: &mut fastrand::Rng) -> String {
    for round in 1.. {
        let seconds = f64::from(rng.u32(1..1500) * round) / 1000.0;
        let run = shell.run(&format!("timeout -s KILL {seconds} {command}"));
        match run.code {
            0 => return run.out,
            code => assert_eq!(code, 137, "{command}: {}", run.err),
        }
    }
    unreachable!()
}

#[test]
fn a_run_that_outgrows_its_memory_goes_on_after_kills() {
    let (shell, mut rng) = (Shell::new(), fastrand::Rng::with_seed(1));
    let table = "grundy table 0.354 0..3*10^7 --summary --memory 24M";
    let summary = despite_kills(&shell, &format!("{table} --checkpoint saved"), &mut rng);
    assert_eq!(summary, shell.out("grundy table 0.354 0..3*10^7 --summary"));
    assert!(shell.out("wc -c < saved").trim().parse::<u32>().unwrap() < 1 << 20);
    // Flammenkamp's figures.
    assert!(summary.contains("rare:      132\nlast rare: 3227\nmask:      0b111111\n"));
    let pattern = shell.json("pattern 0.354 --memory 64M --checkpoint saved");
    assert_eq!([&pattern["preperiod"], &pattern["period"]], ["10061916", "1180"]);
}

/// The whole table of 0.376 is needed at its last rare heap.
#[test]
fn a_heap_that_the_window_cannot_settle_is_never_guessed() {
    let run = Shell::new().run("grundy table 0.376 0..2*10^6 --summary --memory 12M");
    assert!(
        run.code == 3 && run.out.is_empty() && run.err.contains("out of memory"),
        "{}",
        run.err
    );
}

#[test]
fn a_full_disk_loses_only_the_last_stretch() {
    let shell = Shell::new();
    let table = |last| format!("grundy table games/officers.game 0..{last} --format csv");
    shell.out(&format!("{} --checkpoint saved", table(3000)));
    let full =
        shell.run(&format!("trap '' XFSZ; ulimit -f 20; {} --checkpoint saved", table(50_000)));
    assert!(full.code == 2 && full.err.starts_with("error: saved: "), "{}", full.err);
    assert!(
        shell.out(&format!("{} --checkpoint saved", table(50_000))) == shell.out(&table(50_000))
    );
}

#[test]
fn other_games_keep_no_checkpoint() {
    let shell = Shell::new();
    for question in ["table wythoff", "table 0.6 --play misere", "pattern games/half.game"] {
        let run = shell.run(&format!("grundy {question} --checkpoint saved || ls"));
        assert!(
            run.err.starts_with("error: --checkpoint: ") && run.out == "games\n",
            "{}",
            run.err
        );
    }
}

/// `GRUNDY_HEAPS` lets the longest tables in too.
#[test]
#[ignore = "needs GRUNDY_DATA"]
fn published_histograms() {
    let (shell, mut rng) = (Shell::new(), fastrand::Rng::with_seed(2));
    let path = format!("{}/octal-histograms.tsv", std::env::var("GRUNDY_DATA").unwrap());
    let most = std::env::var("GRUNDY_HEAPS").map_or(1 << 20, |most| most.parse().unwrap());
    let (text, mut compared) = (std::fs::read_to_string(path).unwrap(), 0);
    for row in text.lines().filter(|line| !line.starts_with('#')).skip(1) {
        let [code, heaps, counts] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if heaps.parse::<u64>().unwrap() > most {
            continue;
        }
        let table = format!("grundy table {code} 1..{heaps} --checkpoint {code}");
        despite_kills(&shell, &format!("{table} --summary"), &mut rng);
        let counts = counts.split(',').map(|count| count.parse::<i64>().unwrap());
        let mut missing: Vec<_> = counts.collect();
        for line in shell.out(&format!("{table} --format bfile")).lines() {
            missing[line.split_once(' ').unwrap().1.parse::<usize>().unwrap()] -= 1;
        }
        assert!(missing.iter().all(|&count| count == 0), "{code} to {heaps}");
        compared += 1;
    }
    assert!(compared >= 15);
}
