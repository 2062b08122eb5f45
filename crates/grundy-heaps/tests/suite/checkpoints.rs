//! A resumed sequence is the one that was never stopped, and a refused file is left as it is.

use std::fs;
use std::path::Path;

use grundy_core::{Budget, ErrorKind, Result};
use grundy_heaps::{Amounts, HeapRules, Sequence};

fn code(text: &str) -> HeapRules {
    HeapRules::Code(text.parse().unwrap())
}

fn resumed(rules: &HeapRules, path: &Path) -> Result<Sequence> {
    let mut sequence = Sequence::new(rules.clone());
    sequence.resume(path, &Budget::default()).map(|()| sequence)
}

fn values(sequence: &mut Sequence, count: usize) -> Vec<u64> {
    let mut heaps: Vec<u64> = (0..count as u64).collect();
    sequence.replace_by_values(&mut heaps, &Budget::default()).unwrap().unwrap();
    heaps
}

#[test]
fn every_kernel_goes_on_from_anywhere() {
    let mut rng = fastrand::Rng::with_seed(7);
    let set = |each: Vec<usize>| Amounts::of(each.into_iter().map(|amount| amount..=amount));
    let close = set((0..900).map(|_| rng.usize(1..30_000)).collect());
    let squares = set((1..200).map(|k| k * k).collect());
    let spans = Amounts::of([3..=400, 1000..=2500]);
    let subtraction = [close, squares, spans.complement(), spans].map(HeapRules::Subtraction);
    let others = [("0.376", 300_000), ("0.16", 600_000), ("0.007", 12_000), ("0.3F", 500)];
    let games = subtraction.map(|rules| (rules, 100_000)).into_iter();
    let games = games.chain(others.map(|(text, count)| (code(text), count)));
    for (rules, count) in games.chain([(HeapRules::Grundy, 100_000), (code("0.1003"), 50)]) {
        let (folder, mut whole) = (tempfile::tempdir().unwrap(), Sequence::new(rules.clone()));
        let (path, expected) = (folder.path().join("saved"), values(&mut whole, count));
        let mut stops: Vec<_> = (0..5).map(|_| rng.usize(1..count)).chain([count; 2]).collect();
        stops.sort_unstable();
        for stop in stops {
            let mut sequence = resumed(&rules, &path).unwrap();
            assert!(values(&mut sequence, stop) == expected[..stop], "{rules} to {stop}");
            assert!(stop < count || sequence.period() == whole.period(), "{rules}");
        }
    }
}

#[test]
fn a_cut_or_changed_file_is_refused_and_a_torn_end_is_ignored() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), code("0.6"));
    let path = folder.path().join("saved");
    values(&mut resumed(&rules, &path).unwrap(), 100);
    let early = fs::read(&path).unwrap();
    let expected = values(&mut resumed(&rules, &path).unwrap(), 200);
    let late = fs::read(&path).unwrap();

    // After the header comes the old snapshot, which no longer counts.
    let (header, old) = (34, early.len());
    let changed = (0..header).chain(old..late.len()).map(|place| {
        let mut bytes = late.clone();
        bytes[place] ^= 1 << (place % 8);
        bytes
    });
    for bytes in changed.chain((1..late.len()).map(|length| late[..length].to_vec())) {
        fs::write(&path, &bytes).unwrap();
        assert_eq!(resumed(&rules, &path).err().map(|error| error.kind()), Some(ErrorKind::Input));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    // A kill or a full disk leaves the old header, and any part of what was to follow.
    for length in old..=late.len() {
        fs::write(&path, [&early, &late[old..length]].concat()).unwrap();
        let mut sequence = resumed(&rules, &path).unwrap();
        assert_eq!(sequence.computed(), 100);
        assert_eq!(values(&mut sequence, 200), expected);
        assert_eq!(fs::read(&path).unwrap(), late);
    }
}

#[test]
fn a_file_of_another_game_or_run_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let refusal = |game| resumed(&code(game), &path).err().unwrap().to_string();
    let running = resumed(&code("0.6"), &path).unwrap();
    let bytes = fs::read(&path).unwrap();
    assert!(refusal("0.6").ends_with("another run is using it"));
    drop(running);
    assert!(refusal("0.16").ends_with("it is the checkpoint of 0.6, not of 0.16"));
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn version_1_opens() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), code("0.007"));
    let path = folder.path().join("saved");
    fs::write(&path, include_bytes!("../samples/checkpoint-1")).unwrap();
    let mut sequence = resumed(&rules, &path).unwrap();
    assert!(sequence.computed() == 12_001 && sequence.max() > 255);
    assert!(values(&mut sequence, 12_500) == values(&mut Sequence::new(rules), 12_500));
}

#[test]
fn version_2_opens() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), code("0.106"));
    let path = folder.path().join("saved");
    fs::write(&path, include_bytes!("../samples/checkpoint-2")).unwrap();
    let (mut sequence, mut whole) = (resumed(&rules, &path).unwrap(), Sequence::new(rules));
    assert_eq!(sequence.computed(), 300_001);
    let totals =
        |sequence: &mut Sequence| sequence.totals(0..=400_000, &Budget::default()).unwrap();
    assert_eq!(totals(&mut sequence), totals(&mut whole));
    assert!(values(&mut sequence, 400_000) == values(&mut whole, 400_000));
}
