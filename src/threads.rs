//! Work on several threads, within the share of the machine that Cargo grants.

use crate::cargo;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::thread::{self, Builder};

/// Compilers recurse once per level of an expression. Only the pages that are used take memory.
const COMPILER_STACK_BYTES: usize = 64 << 20;
/// Enough for our own passes, whose depth is limited.
const WORKER_STACK_BYTES: usize = 16 << 20;

/// The result of `work` for each item, in the items' order.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let slots: Vec<Mutex<Option<R>>> = items.iter().map(|_| Mutex::new(None)).collect();
    for_each_index(items.len(), &|index| {
        let result = work(&items[index]);
        *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    let take = |slot: Mutex<_>| slot.into_inner().unwrap_or_else(PoisonError::into_inner);
    slots.into_iter().filter_map(take).collect()
}

/// Runs `work` on a thread of that name with a big stack, and waits for it. If the stack overflows
/// all the same, the runtime's last words hold the name.
pub(crate) fn named<R: Send>(name: &str, work: impl Fn() -> R + Sync) -> R {
    let result = Mutex::new(None);
    let builder = Builder::new().name(name.escape_debug().to_string());
    run_on(builder.stack_size(COMPILER_STACK_BYTES), &|| {
        *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(work())
    });
    let result = result.into_inner().unwrap_or_else(PoisonError::into_inner);
    result.expect("the work has run")
}

/// If the system has no thread to give, this one does the work.
fn run_on(builder: Builder, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| match builder.spawn_scoped(scope, work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
        Err(_) => work(),
    });
}

fn for_each_index(len: usize, work: &(dyn Fn(usize) + Sync)) {
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores = *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from));
    let next = AtomicUsize::new(0);
    let drain = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= len {
                break;
            }
            work(index);
        }
    };

    // The process owns one slot already, so the first worker never waits for a token.
    let (grant, grants) = mpsc::channel();
    let grants = Mutex::new(grants);
    let worker = || Builder::new().stack_size(WORKER_STACK_BYTES);
    let extra = cores.min(len).saturating_sub(1);
    thread::scope(|scope| {
        for _ in 0..extra {
            // If the system has no thread to give, the others do its share.
            let _ = worker().spawn_scoped(scope, || {
                let token = grants.lock().unwrap_or_else(PoisonError::into_inner).recv();
                if token.is_ok() {
                    drain();
                }
            });
        }
        // Dropping it hangs up on the workers that still wait.
        let _requests = request_tokens(extra, grant);
        run_on(worker(), &drain);
    });
}

/// Sends `count` grants: each with a token as Cargo frees one, or at once outside Cargo.
fn request_tokens(
    count: usize,
    grant: mpsc::Sender<Option<jobserver::Acquired>>,
) -> Option<jobserver::HelperThread> {
    let Some(client) = cargo::jobserver().filter(|_| count > 0) else {
        (0..count).for_each(|_| drop(grant.send(None)));
        return None;
    };
    let forward = move |token: std::io::Result<_>| {
        if let Ok(token) = token {
            drop(grant.send(Some(token)));
        }
    };
    let helper = client.clone().into_helper_thread(forward).ok()?;
    (0..count).for_each(|_| helper.request_token());
    Some(helper)
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_the_items() {
        for len in [0, 1, 2, 1000] {
            let items: Vec<u32> = (0..len).collect();
            let doubled: Vec<u32> = items.iter().map(|item| item * 2).collect();
            assert_eq!(super::map(&items, |item| item * 2), doubled);
        }
    }
}
