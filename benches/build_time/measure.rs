//! Takes samples and prints rows.

use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Sample {
    pub seconds: f64,
    /// The most memory that any one of its processes had, where the system tells.
    pub megabytes: Option<u64>,
}

/// Runs a command that must succeed.
pub fn time(command: &mut Command) -> Sample {
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let (succeeded, megabytes) = wait(child.unwrap_or_else(|error| panic!("{command:?}: {error}")));
    assert!(succeeded, "{command:?} failed");
    Sample { seconds: start.elapsed().as_secs_f64(), megabytes }
}

#[cfg(target_os = "linux")]
fn wait(child: std::process::Child) -> (bool, Option<u64>) {
    let mut status = 0;
    // SAFETY: zeros are a `rusage`, the pointers are to live values, and the child is ours.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert!(libc::wait4(child.id().cast_signed(), &mut status, 0, &mut usage) > 0);
        usage
    };
    (status == 0, u64::try_from(usage.ru_maxrss / 1024).ok())
}

#[cfg(not(target_os = "linux"))]
fn wait(mut child: std::process::Child) -> (bool, Option<u64>) {
    (child.wait().unwrap().success(), None)
}

/// The median time and the highest peak of `runs` samples.
pub fn median(runs: usize, mut sample: impl FnMut() -> Sample) -> Sample {
    let mut samples: Vec<Sample> = (0..runs).map(|_| sample()).collect();
    samples.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let megabytes = samples.iter().filter_map(|sample| sample.megabytes).max();
    Sample { seconds: samples[runs / 2].seconds, megabytes }
}

pub fn heading() {
    println!("| What | shaderbind | Peak | Beside | Its time | Its peak | Its time ÷ ours |");
    println!("|---|--:|--:|---|--:|--:|--:|");
}

fn cells(Sample { seconds, megabytes }: Sample) -> String {
    let digits = if seconds < 1.0 { 3 } else { 1 };
    format!(
        "{seconds:.digits$} s | {}",
        megabytes.map_or(String::new(), |peak| format!("{peak} MB"))
    )
}

pub fn row(what: &str, ours: Sample, peer: &str, theirs: Sample) {
    let ratio = theirs.seconds / ours.seconds;
    let digits = if ratio < 2.0 { 2 } else { 1 };
    println!("| {what} | {} | {peer} | {} | {ratio:.digits$} |", cells(ours), cells(theirs));
}

pub fn lone_row(what: &str, ours: Sample) {
    println!("| {what} | {} | | | | |", cells(ours));
}
