//! The `coverset` command.

mod demo;

use clap::Parser;

/// Select strings by example.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Watch a whole dialogue on a sample directory
    Demo,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match Command::parse() {
        Command::Demo => demo::run(std::io::stdout()),
    }
}
