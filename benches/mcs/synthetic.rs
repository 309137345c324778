//! Random sequences and edited copies of them. The tests share these.

use fastrand::Rng;

/// `len` symbols, each below `alphabet`.
pub(crate) fn random(rng: &mut Rng, len: usize, alphabet: u32) -> Vec<u32> {
    (0..len).map(|_| rng.u32(..alphabet)).collect()
}

/// A copy with a substitution, insertion or deletion at a share `rate` of the positions.
pub(crate) fn edited(rng: &mut Rng, original: &[u32], rate: f64, alphabet: u32) -> Vec<u32> {
    let mut copy = Vec::with_capacity(original.len());
    for &symbol in original {
        match (rng.f64() < rate).then(|| rng.u8(..3)) {
            None => copy.push(symbol),
            Some(0) => copy.push(rng.u32(..alphabet)),
            Some(1) => copy.extend([rng.u32(..alphabet), symbol]),
            Some(_) => {}
        }
    }
    copy
}
