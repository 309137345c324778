//! Sharing work among threads, where the feature `rayon` allows.

/// Calls `work` on each of `shares`. The caller makes them the same for any number of threads.
pub(super) fn each<T: Send>(shares: &mut [T], work: impl Fn(&mut T) + Sync) {
    #[cfg(feature = "rayon")]
    if shares.len() > 1 && rayon::current_num_threads() > 1 {
        // The calling thread takes shares too, and so loses nothing while the others wake.
        let helpers = shares.len().min(rayon::current_num_threads()) - 1;
        let queue = std::sync::Mutex::new(shares.iter_mut());
        let next = || queue.lock().ok()?.next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        return rayon::in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
    }
    shares.iter_mut().for_each(work);
}
