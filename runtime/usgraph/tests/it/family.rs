//! A family of three graphs, two of them on one library.

use usgraph::{Entity, GraphBrain, Schedule, Status, Step};

use self::people::{Blackboard, Brain, Graph, Mood, Task, choices, graphs, targets};

usgraph::usgraph!(family people: "tests/it/people/adult.usl", "tests/it/people/child.usl", "tests/it/people/robot.usl");

/// Each call's agent and task, and whether it is an abort.
#[derive(Default)]
struct Town(Vec<(usize, Task, bool)>);

impl Town {
    fn call(&mut self, step: &mut Step<Blackboard>, task: Task) -> Status {
        self.0.push((step.agent, task, false));
        step.blackboard.hunger += 0.03;
        step.blackboard.battery += if task == Task::Recharge { 0.3 } else { -0.1 };
        if task == Task::Eat && !step.first { Status::Success } else { Status::Running }
    }

    fn by_agent(mut self) -> Vec<(usize, Task, bool)> {
        self.0.sort_by_key(|call| call.0);
        self.0
    }
}

impl people::Tasks for Town {
    fn eat(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.call(step, Task::Eat)
    }

    fn roam(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.call(step, Task::Roam)
    }

    fn work(&mut self, step: &mut Step<Blackboard>, _: Option<Entity>) -> Status {
        self.call(step, Task::Work)
    }

    fn hide(&mut self, step: &mut Step<Blackboard>, _: Mood) -> Status {
        self.call(step, Task::Hide)
    }

    fn recharge(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.call(step, Task::Recharge)
    }

    fn abort(&mut self, step: &mut Step<Blackboard>, task: Task) {
        self.0.push((step.agent, task, true));
    }
}

impl people::Senses for Town {
    fn jobs(&self, agent: usize, _: &Blackboard, visit: impl FnMut(targets::Jobs)) {
        (0..agent as u64 % 2).map(|id| targets::Jobs { id: Entity::new(id), pay: 0.7 }).for_each(visit);
    }

    fn nearby(&self, _: usize, _: &Blackboard, _: &targets::Jobs) -> f32 {
        1.0
    }

    fn daylight(&self, _: usize, _: &Blackboard) -> f32 {
        1.0
    }
}

fn crowd() -> (Vec<Brain>, Vec<Blackboard>) {
    let keys = |agent: usize| Blackboard { hunger: (agent % 7) as f32 / 7.0, ..Blackboard::default() };
    (0..700).map(|agent| (Brain::new(Graph::ALL[agent * agent / 5 % 3], agent as u64), keys(agent))).unzip()
}

#[test]
fn a_mixed_crowd_gets_the_calls_of_single_ticks_whichever_way_it_is_ticked() {
    let (mut single, mut crowds, mut schedule) = (crowd(), [crowd(), crowd(), crowd()], Schedule::new(700));
    let mut seen = std::collections::BTreeSet::new();
    for frame in 0..30 {
        let mut towns: [Town; 4] = Default::default();
        let [all, grouped, scheduled] = &mut crowds;
        for brains in [&mut single.0, &mut all.0, &mut grouped.0, &mut scheduled.0] {
            brains.iter_mut().skip(frame).step_by(90).for_each(|brain| brain.send_bang(0.9));
        }
        for (agent, (brain, keys)) in single.0.iter_mut().zip(&mut single.1).enumerate() {
            brain.tick_as(agent, keys, &mut towns[0], 0.1);
        }
        people::tick_all(&mut all.0, &mut all.1, &mut towns[1], 0.1);
        people::tick_grouped(&mut grouped.0, &mut grouped.1, &mut towns[2], 0.1);
        schedule.tick(&mut scheduled.0, &mut scheduled.1, &mut towns[3], 0.1);
        let [expected, found @ ..] = towns.map(Town::by_agent);
        assert!(found.iter().all(|calls| *calls == expected) && crowds.iter().all(|crowd| *crowd == single));
        seen.extend(expected.iter().map(|&(agent, task, _)| (single.0[agent].graph_name(), task.name())));
    }
    let seen: Vec<String> = seen.iter().map(|(graph, task)| format!("{graph}.{task}")).collect();
    assert_eq!(
        seen.join(" "),
        "adult.eat adult.roam adult.work child.eat child.hide child.roam robot.recharge robot.roam"
    );
}

#[test]
fn a_graph_names_the_familys_tasks_and_choices() {
    let (mut robot, mut keys, mut town) = (graphs::robot::Brain::new(0), Blackboard::default(), Town::default());
    for battery in [0.0, 1.0] {
        keys.battery = battery;
        robot.tick(&mut keys, &mut town, 0.1);
    }
    assert_eq!(town.0, [(0, Task::Recharge, false), (0, Task::Recharge, true), (0, Task::Roam, false)]);

    let (robot, mut child) = (Brain::Robot(robot), Brain::new(Graph::Child, 0));
    child.send_bang(1.0);
    child.tick(&mut keys, &mut town, 0.1);
    assert_eq!([robot, child].map(|brain| brain.picked_in()), [None, Some(choices::Live::Flinch)]);
    assert_eq!([robot, child].map(|brain| brain.running()), [Some(Task::Roam), Some(Task::Hide)]);
    assert_eq!((robot.picked_in(), keys.mood), (Some(choices::Run::Patrol), Mood::Afraid));
}

#[cfg(feature = "serde")]
#[test]
fn a_save_remembers_each_agents_graph() {
    let mut crowd = crowd();
    people::tick_all(&mut crowd.0, &mut crowd.1, &mut Town::default(), 0.1);
    let text = serde_json::to_string(&crowd).unwrap();
    assert!(serde_json::from_str::<(Vec<Brain>, Vec<Blackboard>)>(&text).unwrap() == crowd);

    let stranger = serde_json::to_string(&crowd.0[0]).unwrap().replace("adult", "ghost");
    assert!(serde_json::from_str::<Brain>(&stranger).is_err());
}
