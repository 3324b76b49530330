//! The space game's command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, value_parser};
use example_space::accounts::Accounts;
use example_space::experiment::Results;
use example_space::game::Game;
use example_space::game::rules::Setup;
use example_space::play::{Server, Sitting};
use example_space::{Result, session, watch};

/// Runs a session of the space game, and writes its replay, plots, log and save.
#[derive(Parser)]
#[command(name = "space", args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The same seed gives the same game
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// The folder for all files
    #[arg(long, global = true, default_value = "out/space")]
    out: PathBuf,
    /// Game minutes to play, up to 240
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=240))]
    minutes: u32,
    /// Goes on from a saved session
    #[arg(long, value_name = "FILE", conflicts_with_all = ["Setup", "seed"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Subcommand)]
enum Command {
    /// Flies a ship in the browser, going on from the account's last session
    Play {
        /// The account, which is opened if it is new
        #[arg(default_value = "pilot")]
        name: String,
        /// Starts another session. The seed and the map's options apply only to a new one
        #[arg(long)]
        new: bool,
        /// The port to listen on; any free one by default
        #[arg(long, default_value_t = 0, hide_default_value = true)]
        port: u16,
        #[command(flatten)]
        setup: Setup,
    },
    /// Lists the accounts by rating
    Ratings,
    /// Repeats the paper's experiment, and judges its four claims
    Experiment {
        /// Sessions for each setting, from 2 to 1,000
        #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(2..=1000))]
        seeds: u32,
        /// Game minutes in a session, up to 240
        #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..=240))]
        minutes: u32,
    },
}

fn checked(setup: Setup) -> Setup {
    if let Err(cause) = setup.check() {
        Arguments::command().error(clap::error::ErrorKind::ValueValidation, cause).exit();
    }
    setup
}

/// A reader that has gone, as after `| head`, is no failure.
fn say(text: &str) -> Result {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn run(Arguments { command, seed, out, minutes, resume, setup }: Arguments) -> Result {
    match command {
        None => {
            let game = match resume {
                Some(path) => session::load(&path)?,
                None => Game::new(checked(setup), seed, None),
            };
            say(&watch::run(game, minutes, &out)?)
        }
        Some(Command::Play { name, new, port, setup }) => {
            let (setup, server) = (checked(setup), Server::bind(port)?);
            let mut sitting = Sitting::open(&out, &name, setup, seed, new)?;
            say(&format!("Open {}\n", server.address()))?;
            server.serve(&mut sitting);
            say(&format!("Saved in {}.\n", out.display()))
        }
        Some(Command::Ratings) => {
            let mut table = String::from("Rating  Sessions  Destroyed  Lost  Name\n");
            for it in Accounts::load(&out.join("accounts.xml"))?.ranked() {
                table += &format!(
                    "{:>6}  {:>8}  {:>9}  {:>4}  {}\n",
                    it.rating, it.sessions, it.destroyed, it.lost, it.name
                );
            }
            say(&table)
        }
        Some(Command::Experiment { seeds, minutes }) => {
            let results = Results::gather(seed, seeds, minutes);
            say(&format!(
                "Percent of stints realised, with 95% intervals over {seeds} seeds:\n\n{}",
                results.report()
            ))?;
            results.write(seed, &out)?;
            say(&format!("\nThe plots are in {}.\n", out.join("experiment.svg").display()))
        }
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}
