//! Nédellec's APT.
