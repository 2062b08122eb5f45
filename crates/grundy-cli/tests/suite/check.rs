//! `check --program` and certificates, which need processes and files.

use crate::Shell;

#[test]
fn a_program_is_held_against_the_rules() {
    let shell = Shell::new();
    let check = |game: &str, script: &str, flags: &str| {
        shell.write("solution.sh", script);
        let run = shell.run(&format!(
            "grundy check {game} --program 'sh solution.sh' --say Yes,No --json {flags}"
        ));
        let result: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(run.code, i32::from(result["holds"] == false));
        ["position", "got"]
            .map(|key| result["counterexample"][key].as_str().unwrap_or_default().to_owned())
    };
    let bash = "[ $((n % 4)) = 0 ] && echo No || echo Yes";
    assert_eq!(check("bash:3 0..20", &format!("read n; {bash}"), ""), ["", ""]);
    assert_eq!(
        check(
            "bash:3 0..20",
            &format!("read t; while read k && read n; do {bash}; done"),
            "--layout cases"
        ),
        ["", ""]
    );
    assert_eq!(check("bash:4 0..20", &format!("read n; {bash}"), ""), ["4", "No"]);
    assert_eq!(
        check("nim 1..4 1..4", "read a b; [ $((a + b)) = 2 ] && echo No || echo Yes", ""),
        ["2 2", "Yes"]
    );
    assert!(check("nim 1..9", "read n; echo Yes; [ $n != 3 ]", "")[1].contains("crash"));
    assert_eq!(
        check("nim 1..9", "read n; [ $n = 2 ] && sleep 60; echo Yes", "--timeout 0.5"),
        ["2", "no answer in 0.5 s"]
    );
    assert_eq!(check("nim 1..9", "yes", "")[1], "endless output");
    assert_eq!(shell.run("grundy check nim 1..2 --program ./missing").code, 2);
}

#[test]
fn certificates_are_saved_whole_or_not_at_all() {
    let shell = Shell::new();
    shell.out("grundy pattern games/drawers.game --certificate c.json");
    assert_eq!(shell.json("verify c.json")["valid"], true);
    let before = shell.out("cat c.json");
    assert_eq!(shell.run("grundy pattern games/coprime.game --certificate c.json").code, 3);
    assert_eq!(shell.run("grundy pattern nim --certificate none/c.json").code, 2);
    assert_eq!((shell.out("cat c.json"), shell.out("ls")), (before, "c.json\ngames\n".into()));
    assert_eq!(shell.run("sed 's/0\\.\\.a/0..<a/' c.json | grundy verify -").code, 1);
    assert_eq!(shell.run("echo '{}' | grundy verify -").code, 2);
}
