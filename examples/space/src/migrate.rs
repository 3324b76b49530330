//! Reads a session of version 1, whose pilots had no arms.
//!
//! A brain that is loaded into a graph with other arms starts a new pass, and a ship would then forget that it was on its
//! way home, or break off its work. So each is led back to where it was, by one tick in a staged scene.

use serde::Deserialize;
use usgraph::{Entity, Restart, Save, Status, Step};

use crate::Result;
use crate::game::Game;
use crate::pilot::{self, Blackboard, Brain, Role, Task, targets};

pub fn from_version_1(state: &str) -> Result<Game> {
    #[derive(Deserialize)]
    struct Saved {
        pilots: Vec<Save>,
    }
    let (mut game, saved): (Game, Saved) = (serde_json::from_str(state)?, serde_json::from_str(state)?);
    for ((brain, keys), save) in game.pilots.iter_mut().zip(&game.blackboards).zip(&saved.pilots) {
        if let (_, Some(lost)) = Brain::load(save)? {
            *brain = lead_back(&lost, keys).ok_or_else(|| format!("no pilot can have been at `{}`", lost.step))?;
        }
    }
    Ok(game)
}

fn lead_back(lost: &Restart, keys: &Blackboard) -> Option<Brain> {
    // A step is written `OWNER/TASK#0`, and a branch `duty.EVALUATOR`, or `duty` for the fallback.
    let task = match lost.step.rsplit_once('/')?.1.split_once('#')?.0 {
        "attack" => Task::Approach,
        name => *Task::ALL.iter().find(|task| task.name() == name)?,
    };
    let duty = lost.branches.first()?.strip_prefix("duty.");
    let role = match duty {
        Some("develop") => Role::Engineer,
        Some("rob") => Role::Robber,
        Some("defend") => Role::Defender,
        Some("trade") => Role::Trader,
        Some("prospect") => Role::Scout,
        _ => Role::Worker,
    };
    let hold_full = duty == Some("dock");
    let mut staged = Blackboard { role, hold_full, spare_energy: 1.0, coins: 100.0, ..Blackboard::default() };
    let mut brain = Brain::new(0);
    brain.tick(&mut staged, &mut Scene { duty, task, keys }, 1.0);
    (brain.running() == Some(task) && brain.picked("duty") == duty).then_some(brain)
}

/// Shows only what `duty` had picked, and lets each task before `task` succeed.
struct Scene<'a> {
    duty: Option<&'a str>,
    task: Task,
    keys: &'a Blackboard,
}

macro_rules! tasks {
    ($($name:ident($($argument:ty)?) => $task:ident,)*) => {$(
        fn $name(&mut self, _: &mut Step<Blackboard> $(, _: $argument)?) -> Status {
            if self.task == Task::$task { Status::Running } else { Status::Success }
        }
    )*};
}

impl pilot::Tasks for Scene<'_> {
    tasks! {
        fly_home() => FlyHome,
        sell_and_refuel() => SellAndRefuel,
        upgrade(Option<Entity>) => Upgrade,
        fire(Option<Entity>) => Fire,
        flee(Option<Entity>) => Flee,
        approach(Option<Entity>) => Approach,
        buy(Option<Entity>) => Buy,
        fly_to_mine(Option<Entity>) => FlyToMine,
        drill(Option<Entity>) => Drill,
        roam() => Roam,
        repair() => Repair,
        smelt() => Smelt,
    }
}

impl pilot::Senses for Scene<'_> {
    fn ships(&self, _: usize, _: &Blackboard, mut visit: impl FnMut(targets::Ships)) {
        if let (Some(duty @ ("rob" | "defend" | "escape" | "trade")), Some(id)) = (self.duty, self.keys.ship) {
            visit(targets::Ships {
                id,
                distance: 0.0,
                role: Role::Robber,
                interact: duty == "trade",
                cannon: 1,
                cheapest: 1.0,
                stationary: true,
                safe: false,
                firing: true,
            });
        }
    }

    fn mines(&self, _: usize, _: &Blackboard, mut visit: impl FnMut(targets::Mines)) {
        if let (Some("prospect" | "mine"), Some(id)) = (self.duty, self.keys.site) {
            visit(targets::Mines { id, distance: 0.0, order: 1 });
        }
    }

    fn modules(&self, _: usize, _: &Blackboard, mut visit: impl FnMut(targets::Modules)) {
        if let (Task::Upgrade, Some(id)) = (self.task, self.keys.module) {
            visit(targets::Modules { id, level: 1, price: 0.0, is_cannon: true });
        }
    }
}
