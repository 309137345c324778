//! Compiling each kernel for only the SIMD levels that it gains from.
//!
//! Every level is another copy of the kernel, for each user of the crate to build and ship. For the
//! same reason, the ways into tiles and text are `#[inline]`: only a crate that calls them builds them.

/// Runs `body` with `simd` bound to a level that the CPU has.
///
/// On x86-64 that is AVX2 or else SSE2, unless a list names others, the best first.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $body:expr) => {
        dispatch!($level, [as_avx2] or as_sse2, $simd => $body)
    };
    ($level:expr, [$($better:ident),*] or $least:ident, $simd:pat => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = $(if let Some(token) = level.$better() {
            let $simd = token;
            fearless_simd::Simd::vectorize(token, #[inline(always)] || $body)
        } else)* {
            let token = level.$least().expect("the caller knows that the CPU has this level");
            let $simd = token;
            $crate::mcs::level::apart(|| fearless_simd::Simd::vectorize(token, #[inline(always)] || $body))
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}
pub(super) use dispatch;

/// Keeps the least level out of its caller, whose every call would pay for the larger frame.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub(super) fn apart<R>(run: impl FnOnce() -> R) -> R {
    run()
}

/// `level`, with vectors of at most 256 bits.
pub(super) fn at_most_256(level: fearless_simd::Level) -> fearless_simd::Level {
    #[cfg(target_arch = "x86_64")]
    let level = level.as_avx2().map_or(level, fearless_simd::Level::Avx2);
    level
}
