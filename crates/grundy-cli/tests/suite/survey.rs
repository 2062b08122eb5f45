//! Surveys: their lines, their shards, and resuming from their own files.

use crate::Shell;

/// The lines of version 1, with a game that is settled and one that is not.
const SAMPLE: &str = r#"{"schema":1,"game":"0.77","evidence":"proved","preperiod":"71","period":"12","heaps":"176","max":"8"}
{"schema":1,"game":"0.6","evidence":"computed","preperiod":null,"period":null,"heaps":"500","max":"0"}
"#;

#[test]
fn each_line_is_what_pattern_proves() {
    let shell = Shell::new();
    for (family, count) in [("'?.?7'", 16), ("subtract:1..4", 15)] {
        let lines = shell.out(&format!("grundy survey {family} --heaps 3000"));
        assert_eq!(lines.lines().count(), count);
        assert_eq!(shell.out(&format!("grundy survey {family} --heaps 3000 --threads 1")), lines);
        let shards = shell.out(&format!(
            "for i in 1 2 3; do grundy survey {family} --heaps 3000 --shard $i/3; done | sort"
        ));
        assert_eq!(shards, shell.out(&format!("grundy survey {family} --heaps 3000 | sort")));
        for line in
            lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap())
        {
            let game = line["game"].as_str().unwrap();
            if line["period"].is_null() {
                assert_eq!(
                    line["max"],
                    shell.json(&format!("table {game} 0..2999 --summary"))["max"],
                    "{game}"
                );
            } else {
                let pattern = shell.json(&format!("pattern {game}"));
                assert_eq!(
                    (&line["preperiod"], &line["period"]),
                    (&pattern["preperiod"], &pattern["period"]),
                    "{game}"
                );
            }
        }
    }
}

#[test]
fn a_survey_resumes_from_wherever_its_file_was_cut() {
    let shell = Shell::new();
    let whole = shell.out("grundy survey '0.?' --heaps 500");
    for cut in (0..=whole.len()).step_by(37) {
        shell.write("out.jsonl", &whole[..cut]);
        assert_eq!(
            shell.out("grundy survey '0.?' --heaps 500 --out out.jsonl; cat out.jsonl"),
            whole
        );
    }
    shell.write("codes.txt", "0.77, 0.6 # two\n");
    shell.write("out.jsonl", SAMPLE);
    assert_eq!(
        shell.out("grundy survey codes.txt --heaps 500 --out out.jsonl; cat out.jsonl"),
        SAMPLE
    );
    let further = shell.out("grundy survey codes.txt --heaps 600 --out out.jsonl; cat out.jsonl");
    assert_eq!(further.strip_prefix(SAMPLE), Some(&*shell.out("grundy survey 0.6 --heaps 600")));
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let shell = Shell::new();
    for foreign in [
        "my notes",
        &SAMPLE.replace("\"schema\":1", "\"schema\":2"),
        &format!("{}\n{SAMPLE}", &SAMPLE[..30]),
    ] {
        shell.write("out.jsonl", foreign);
        let run = shell.run("grundy survey 0.7 --out out.jsonl");
        assert!(run.code == 2 && run.err.contains("out.jsonl:1: "), "{}", run.err);
        assert_eq!(shell.out("cat out.jsonl"), foreign);
    }
    shell.write("codes.txt", "0.77\n0.7x\n");
    for (arguments, cause) in [
        ("codes.txt", "codes.txt:2: "),
        ("subtract:0..3", "positive"),
        ("kayles", "a family is"),
        ("0.7 --shard 3/2", "from 1 to N"),
    ] {
        let run = shell.run(&format!("grundy survey {arguments}"));
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}
