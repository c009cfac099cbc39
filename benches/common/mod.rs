//! What the benchmarks share.

/// Each fight is played this often, and each tick keeps its least time.
pub const REPEATS: usize = 5;

/// Whether the command line asks for a row: it does unless it has words that the name lacks.
pub fn wanted(name: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    words.all(|word| name.split(' ').any(|part| part == word))
}
