//! Work that is shared among threads, with results that do not depend on their order.

use std::num::NonZero;
use std::sync::mpsc::sync_channel;
use std::sync::{Arc, Mutex};
use std::thread;

/// Runs `work` on each item that `produce` hands over, and gives the results in the order of the items.
/// Handing over waits for a free thread, so only about one item for each thread is in memory.
pub fn map<T: Send, R: Send, E>(
    threads: NonZero<usize>,
    produce: impl FnOnce(&mut dyn FnMut(T)) -> Result<(), E>,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>, E> {
    let (sender, receiver) = sync_channel::<(usize, T)>(1);
    // Only the threads hold the receiver. So if they all panic, sending fails and does not wait for ever.
    let receivers = std::iter::repeat_n(Arc::new(Mutex::new(receiver)), threads.get());
    thread::scope(|scope| {
        let work = &work;
        let workers = Vec::from_iter(receivers.map(|receiver| {
            let items = std::iter::from_fn(move || receiver.lock().ok()?.recv().ok());
            scope.spawn(move || Vec::from_iter(items.map(|(position, item)| (position, work(item)))))
        }));
        let mut position = 0;
        let produced = produce(&mut move |item| {
            let _ = sender.send((position, item));
            position += 1;
        });
        let mut results =
            Vec::from_iter(workers.into_iter().flat_map(|worker| worker.join().expect("a thread panicked")));
        results.sort_by_key(|&(position, _)| position);
        produced.map(|()| results.into_iter().map(|(_, result)| result).collect())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    const THREADS: NonZero<usize> = NonZero::new(3).unwrap();

    #[test]
    fn results_keep_their_order_while_every_thread_works() {
        // No item ends until three are under way, so each thread gets one of every three.
        let together = Barrier::new(THREADS.get());
        let produce = |send: &mut dyn FnMut(u32)| {
            (1..=9).for_each(send);
            Ok::<_, ()>(())
        };
        let square = |item: u32| {
            together.wait();
            item * item
        };
        assert_eq!(map(THREADS, produce, square), Ok(vec![1, 4, 9, 16, 25, 36, 49, 64, 81]));
    }

    #[test]
    fn the_producer_waits_for_the_threads() {
        let done = AtomicUsize::new(0);
        let produce = |send: &mut dyn FnMut(())| {
            for sent in 1..=500 {
                send(());
                assert!(sent - done.load(SeqCst) <= THREADS.get() + 1);
            }
            Err("the file is broken")
        };
        assert_eq!(map(THREADS, produce, |()| done.fetch_add(1, SeqCst)), Err("the file is broken"));
    }
}
