//! Ends a build script whose compiler does not come back, as with macros that double at each step.

use crate::cargo;
use crate::diagnostic::Diagnostic;
use crate::discover::Job;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

const VARIABLE: &str = "SHADERBIND_TIMEOUT";
const DEFAULT_SECONDS: u64 = 120;

/// Ends the process unless it is dropped in time.
pub(super) struct Deadline {
    _alive: Sender<()>,
}

impl Deadline {
    /// A compiler cannot be stopped but with its process, so other programs get no deadline.
    pub fn start(job: &Job) -> Result<Option<Self>, Box<Diagnostic>> {
        if !cargo::is_build_script() {
            return Ok(None);
        }
        let seconds = match cargo::var(VARIABLE) {
            None => DEFAULT_SECONDS,
            Some(text) => {
                text.to_string_lossy().parse().ok().filter(|&n| n > 0).ok_or_else(|| {
                    Diagnostic::error(format!("`{VARIABLE}` is {text:?}"))
                        .help("set it to a whole number of seconds, from 1")
                })?
            }
        };
        let mut error =
            Diagnostic::error(format!("this shader did not compile within {seconds} s"))
                .in_file(&job.shown)
                .help(format!(
                    "look for macros that multiply, or set `{VARIABLE}` to more seconds"
                ));
        error.notes.extend(job.variant.iter().map(|key| format!("in the variant `{}`", key.name)));

        let (alive, ended) = mpsc::channel();
        // If the system has no thread to give, the shader is compiled without a deadline.
        let _ = std::thread::Builder::new().spawn(move || {
            if ended.recv_timeout(Duration::from_secs(seconds)) == Err(RecvTimeoutError::Timeout) {
                eprintln!("{error}");
                std::process::exit(1);
            }
        });
        Ok(Some(Self { _alive: alive }))
    }
}
