//! The file that holds a sequence between runs. Numbers are little-endian.
//!
//! ```text
//! header   "grundy checkpoint\n", version: u32, committed length of the file: u64, CRC-32
//! record   bytes an item: u8, items: u32, the items, CRC-32
//! ```
//!
//! A snapshot is a run of records that ends at the committed length: the game as text, the notes,
//! the values, and the place of its own start. A new one is written beside the old, and reaches the
//! disk before the header points to it. So whatever a kill, a power cut or a full disk leaves
//! outside the snapshot is ignored, and any fault within it is damage.
//!
//! In version 1 the snapshot starts after the header, and has only the game and the values.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use grundy_core::{Budget, Error, Result, abridged};

use crate::lane::CHUNK;

const MAGIC: &[u8] = b"grundy checkpoint\n";
const VERSION: u32 = 2;
const HEADER: u64 = MAGIC.len() as u64 + 16;
/// The bytes of a record before its items, and after them.
const PREFIX: u64 = 5;
const SUFFIX: u64 = 4;
const TRAILER: u64 = PREFIX + 8 + SUFFIX;
/// The least time between two saves, and how many times as long as a save it must be.
const INTERVAL: Duration = Duration::from_secs(1);
const REST: u32 = 20;

/// A piece of a snapshot, of at most a [`CHUNK`] of items.
#[derive(Clone, Copy)]
pub(crate) enum Record<'a> {
    Notes(&'a [u64]),
    Values(&'a [u32]),
}

pub(crate) type Receiver<'a> = &'a mut dyn FnMut(Record) -> Result<()>;

pub(crate) struct Checkpoint {
    file: File,
    name: String,
    game: String,
    /// Where the snapshot lies.
    snapshot: Range<u64>,
    due: Duration,
}

impl Checkpoint {
    /// Opens and locks the checkpoint of `game`, or starts one, and hands over its records. A
    /// refused file is not changed.
    pub fn open(path: &Path, game: String, receive: Receiver, budget: &Budget) -> Result<Self> {
        let name = path.display().to_string();
        let failed = |cause| Error::io(&name, &cause);
        let file = budget.host().lock(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::InvalidInput => Error::input("a checkpoint must be an ordinary file"),
            io::ErrorKind::WouldBlock => Error::input("another run is using it"),
            _ => failed(cause),
        });
        let file = file.map_err(|error| error.at(&name))?;
        let (size, due) = (file.metadata().map_err(failed)?.len(), budget.host().now() + INTERVAL);
        let mut this = Self { file, name, game, snapshot: HEADER..HEADER, due };
        if size == 0 {
            // Half a header would pass for damage.
            let begun = this.write_header(HEADER).inspect_err(|_| drop(this.file.set_len(0)));
            begun.map_err(|cause| Error::io(&this.name, &cause))?;
        } else {
            this.load(size, receive, budget).map_err(|error| error.at(&this.name))?;
        }
        if this.snapshot.is_empty() {
            this.save(|_| Ok(()), budget)?;
        }
        Ok(this)
    }

    pub fn is_due(&self, budget: &Budget) -> bool {
        budget.host().now() >= self.due
    }

    /// Replaces the snapshot by the records that `list` gives, the same each time it is called.
    pub fn save(&mut self, list: impl Fn(Receiver) -> Result<()>, budget: &Budget) -> Result<()> {
        let (began, failed) = (budget.host().now(), |cause| Error::io(&self.name, &cause));
        let game = record(1, self.game.as_bytes());
        let mut size = game.len() as u64 + TRAILER;
        list(&mut |piece| {
            size += encode(piece).len() as u64;
            Ok(())
        })?;
        let start = if HEADER + size <= self.snapshot.start { HEADER } else { self.snapshot.end };
        let mut writer = BufWriter::new(&self.file);
        writer
            .seek(SeekFrom::Start(start))
            .and_then(|_| writer.write_all(&game))
            .map_err(failed)?;
        list(&mut |piece| writer.write_all(&encode(piece)).map_err(failed))?;
        let mut commit = || {
            writer.write_all(&encode(Record::Notes(&[start])))?;
            writer.flush()?;
            self.file.sync_data()?;
            self.write_header(start + size)?;
            self.file.sync_data()
        };
        commit().map_err(failed)?;
        self.snapshot = start..start + size;
        let now = budget.host().now();
        self.due = now + INTERVAL.max(now.saturating_sub(began) * REST);
        self.file.set_len(self.snapshot.end).map_err(failed)
    }

    /// The header lies in one sector, so it is replaced whole or not at all.
    fn write_header(&self, length: u64) -> io::Result<()> {
        let header = sealed([MAGIC, &VERSION.to_le_bytes(), &length.to_le_bytes()].concat());
        (&self.file).rewind().and_then(|()| (&self.file).write_all(&header))
    }

    /// Reads and checks the snapshot.
    fn load(&mut self, size: u64, receive: Receiver, budget: &Budget) -> Result<()> {
        let (mut reader, mut header) = (BufReader::new(&self.file), Vec::new());
        let failed = |cause| Error::io(&self.name, &cause);
        (&mut reader).take(HEADER).read_to_end(&mut header).map_err(failed)?;
        let (version, end) = version_and_length(&header)?;
        if size < end {
            return Err(damaged(size, "it is cut short"));
        }
        // A record's width and items.
        let mut read = |place: u64, most: usize| {
            let mut bytes = vec![0; PREFIX as usize];
            reader.seek(SeekFrom::Start(place)).map_err(failed)?;
            let is_there = place + PREFIX <= end && reader.read_exact(&mut bytes).is_ok();
            let (width, count) = (number(&bytes, 0..1), number(&bytes, 1..5));
            let rest = width * count + SUFFIX;
            let fits = is_there && place + PREFIX + rest <= end && count <= most as u64;
            if !fits || !matches!(width, 1 | 2 | 4 | 8) {
                return Err(damaged(place, "a record has an impossible size"));
            }
            budget.reserve(rest as usize)?;
            (&mut reader).take(rest).read_to_end(&mut bytes).map_err(failed)?;
            let record = unsealed(&bytes).ok_or_else(|| damaged(place, "a checksum fails"))?;
            Ok((width as usize, record[PREFIX as usize..].to_vec()))
        };
        let (mut start, mut last) = (HEADER, end);
        if version > 1 && end > HEADER {
            last = end - TRAILER;
            start = number(&read(last, 1)?.1, 0..8);
            if !(HEADER..last).contains(&start) {
                return Err(damaged(last, "it points to no snapshot"));
            }
        }
        let mut place = start;
        while place < last {
            let (width, items) = read(place, if place == start { usize::MAX } else { CHUNK })?;
            let numbers = items.chunks(width).map(|item| number(item, 0..width));
            if place > start && width == 8 {
                receive(Record::Notes(&numbers.collect::<Vec<_>>()))?;
            } else if place > start {
                receive(Record::Values(&numbers.map(|value| value as u32).collect::<Vec<_>>()))?;
            } else if items != self.game.as_bytes() {
                let (theirs, ours) =
                    (abridged(String::from_utf8_lossy(&items)), abridged(&self.game));
                return Err(Error::input(format!(
                    "it is the checkpoint of {theirs}, not of {ours}"
                )));
            }
            place += PREFIX + items.len() as u64 + SUFFIX;
        }
        self.snapshot = start..end;
        Ok(())
    }
}

fn version_and_length(header: &[u8]) -> Result<(u64, u64)> {
    let Some(fields) = header.strip_prefix(MAGIC) else {
        return Err(Error::input("it is no checkpoint, and is left as it is"));
    };
    let (version, length) = (number(fields, 0..4), number(fields, 4..12));
    let newer = || format!("it is a checkpoint of version {version}, which needs a newer grundy");
    match unsealed(header) {
        Some(_) if !(1..=VERSION.into()).contains(&version) => Err(Error::input(newer())),
        Some(_) if length >= HEADER => Ok((version, length)),
        _ => Err(damaged(0, "its header is wrong")),
    }
}

fn damaged(place: u64, how: &str) -> Error {
    let damage = format!("the checkpoint is damaged at byte {place}, as {how}");
    Error::input(damage + "; it is left as it is")
}

/// The number at some places, or 0 if there are too few bytes.
fn number(bytes: &[u8], places: Range<usize>) -> u64 {
    let bytes = bytes.get(places).unwrap_or_default();
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Values take the least width that holds them all.
fn encode(piece: Record) -> Vec<u8> {
    let (width, items): (_, Vec<u8>) = match piece {
        Record::Notes(notes) => (8, notes.iter().flat_map(|note| note.to_le_bytes()).collect()),
        Record::Values(values) => match values.iter().copied().fold(0, u32::max) {
            ..0x100 => (1, values.iter().map(|&value| value as u8).collect()),
            0x100..0x1_0000 => (2, values.iter().flat_map(|&v| (v as u16).to_le_bytes()).collect()),
            _ => (4, values.iter().flat_map(|value| value.to_le_bytes()).collect()),
        },
    };
    record(width, &items)
}

fn record(width: usize, items: &[u8]) -> Vec<u8> {
    let count = (items.len() / width) as u32;
    sealed([&[width as u8][..], &count.to_le_bytes(), items].concat())
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn unsealed(bytes: &[u8]) -> Option<&[u8]> {
    let (body, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some(body)
}
