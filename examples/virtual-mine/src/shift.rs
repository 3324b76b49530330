//! The main command: a large crowd works a shift that ends in a fire.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::crowd::Crowd;
use crate::mine::{Bot, CREW, Job, Mine};
use crate::miner::{Brain, Place};

const MINUTES: u32 = 30;
const MINUTES_A_ROW: u32 = 2;
/// The seconds within which each mine's fire starts.
const FIRE: std::ops::Range<u32> = 17 * 60..23 * 60;

const ACTIVITIES: [&str; 11] =
    ["drill", "repair", "gas", "rest", "walk", "alert", "fight", "help", "escape", "down", "outside"];

pub fn run(bots: usize, seed: u64, out: &mut impl Write) -> io::Result<()> {
    let crews = (0..bots.div_ceil(CREW)).map(|mine| (mine as u64, (bots - mine * CREW).min(CREW)));
    let mut crowd = Crowd::new(crews.map(|(mine, crew)| Mine::new(seed.rotate_left(24) ^ mine, FIRE, crew)).collect());
    let mines = crowd.world.mines.len();
    writeln!(
        out,
        "{} bots work a {MINUTES}-minute shift in {mines} mines. Late in it, each has a fire.\n",
        grouped(bots)
    )?;
    writeln!(out, "minute  fires {}", ACTIVITIES.map(|name| format!("{name:>7}")).join(" "))?;

    let (start, mut deciding) = (Instant::now(), Duration::ZERO);
    for second in 1..=MINUTES * 60 {
        crowd.sense();
        let before = Instant::now();
        crowd.tick();
        deciding += before.elapsed();
        if second.is_multiple_of(MINUTES_A_ROW * 60) {
            writeln!(out, "{:>6} {}", second / 60, census(&crowd.world.mines))?;
        }
    }
    let elapsed = start.elapsed().as_secs_f64();

    let mines = &crowd.world.mines;
    let count =
        |test: fn(&Bot) -> bool| grouped(mines.iter().flat_map(|mine| &mine.bots).filter(|bot| test(bot)).count());
    let put_out = mines.iter().filter(|mine| mine.air.burning.is_empty()).count();
    let (carried, dead) = (count(|bot| bot.is_down() && bot.left_at.is_some()), count(Bot::is_dead));
    writeln!(
        out,
        "\n{put_out} of {} fires are out. {carried} bots were carried to safety, and {dead} died.",
        mines.len()
    )?;

    let (ticks, seconds) = (bots * (MINUTES * 60) as usize, deciding.as_secs_f64());
    writeln!(
        out,
        "{} ticks took {seconds:.2} s in tick_all, tasks included: {:.1} million ticks a second on one thread.",
        grouped(ticks),
        ticks as f64 / seconds / 1e6
    )?;
    writeln!(out, "In them the bots made {} decisions to start a task.", grouped(crowd.world.started))?;
    writeln!(out, "With the air and the fires, the shift took {elapsed:.2} s. A brain is {} bytes.", size_of::<Brain>())
}

fn census(mines: &[Mine]) -> String {
    let mut counts = [0; ACTIVITIES.len()];
    for name in mines.iter().flat_map(|mine| &mine.bots).map(activity) {
        counts[ACTIVITIES.iter().position(|listed| *listed == name).expect("every activity has a column")] += 1;
    }
    let fires = mines.iter().filter(|mine| !mine.air.burning.is_empty()).count();
    let cell = |count| if count == 0 { ".".into() } else { grouped(count) };
    format!("{:>6} {}", cell(fires), counts.map(|count| format!("{:>7}", cell(count))).join(" "))
}

fn activity(bot: &Bot) -> &'static str {
    match bot.job {
        _ if bot.left_at.is_some() => "outside",
        Job::Drill => "drill",
        Job::Repair | Job::PackTools => "repair",
        Job::Ventilate => "gas",
        Job::Rest | Job::LightCigarette => "rest",
        Job::Go(Place::Face | Place::Canteen) | Job::Patrol => "walk",
        Job::RaiseAlarm | Job::PutOnMask | Job::StandBy => "alert",
        Job::Go(Place::Fire) | Job::Spray => "fight",
        Job::Leave(_) if bot.carrying.is_none() => "escape",
        Job::Leave(_) | Job::PickUp(_) => "help",
        Job::LieStill => "down",
    }
}

/// With commas between thousands.
fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
