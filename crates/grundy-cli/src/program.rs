//! Running a person's program on one input.

use std::io::{Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use grundy::{Budget, Error, Result};

/// A program that prints more than this is not answering its cases.
const MOST_OUTPUT: u64 = 1 << 20;

/// What a shell command prints, or as `Err` how it failed.
pub fn run(
    command: &str,
    input: &str,
    limit: Duration,
    budget: &Budget,
) -> Result<Result<String, String>> {
    let failed = |cause: std::io::Error| Error::io("--program", &cause);
    // Files, unlike pipes, never block, whatever the program and its children do.
    let (mut given, mut printed) =
        (tempfile::tempfile().map_err(failed)?, tempfile::tempfile().map_err(failed)?);
    given.write_all(input.as_bytes()).and_then(|()| given.rewind()).map_err(failed)?;
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    shell.args([if cfg!(windows) { "/C" } else { "-c" }, command]);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    let output = printed.try_clone().map_err(failed)?;
    let mut child =
        Running(shell.stdin(given).stdout(output).stderr(Stdio::null()).spawn().map_err(failed)?);
    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.0.try_wait().map_err(failed)? {
            break status;
        }
        budget.check()?;
        if start.elapsed() > limit {
            return Ok(Err(format!("no answer in {} s", limit.as_secs_f64())));
        }
        if printed.metadata().map_err(failed)?.len() > MOST_OUTPUT {
            return Ok(Err("endless output".into()));
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
        );
    };
    let mut bytes = Vec::new();
    printed
        .rewind()
        .and_then(|()| printed.take(MOST_OUTPUT).read_to_end(&mut bytes))
        .map_err(failed)?;
    match status.code() {
        Some(0) => Ok(Ok(String::from_utf8_lossy(&bytes).into())),
        Some(126 | 127) => Err(Error::input(format!(
            "the shell cannot run `{command}`; a program in this folder is written ./name"
        ))
        .at("--program")),
        _ => Ok(Err(format!("a crash ({status})"))),
    }
}

/// Leaves nothing running behind it.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Whatever has ended already cannot be killed, which is no error.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
