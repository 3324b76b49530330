//! Writes a small replay that uses every part of the viewer, to the path given. The browser test opens it.

use example_replay::{Colour, Estimate, Icon, Plot, Replay, Score, Shape, write_file};

fn score(evaluator: &str, input: f32, picked: bool) -> Score {
    let (choice, pairs) = ("shift".into(), vec![("gas".into(), input, input * input)]);
    let score = (input > 0.0).then_some(input * input);
    Score { choice, evaluator: evaluator.into(), rank: 0, target: None, score, picked, pairs }
}

fn main() -> std::io::Result<()> {
    let mut replay = Replay::new("Showcase </script><b>", [60.0, 24.0], 0.5);
    replay.caption("Gas fills a tunnel under a hall.");
    replay.floor("Tunnel", 0.0);
    replay.floor("Hall", 4.0);
    replay.scenery(Shape::path([[4.0, 12.0, 0.0], [56.0, 12.0, 0.0]], 4.0).colour(Colour::FLOOR).outline(Colour::WALL));
    replay.scenery(Shape::circle([4.0, 12.0, 0.0], 1.5).colour(Colour::CYAN).label("Exit"));
    replay.scenery(Shape::rect([0.0, 0.0, 4.0], [60.0, 24.0]).colour(Colour::FLOOR).outline(Colour::WALL));
    replay.scenery(Shape::polygon([[8.0, 4.0, 4.0], [16.0, 4.0, 4.0], [8.0, 10.0, 4.0]]).colour(Colour::WALL));
    replay.scenery(Shape::text([30.0, 20.0, 0.0], "Solid rock"));
    let cells = (0..24).map(|cell| Shape::rect([54.0 - 2.0 * cell as f32, 10.0, 0.0], [2.0, 4.0]));
    let gas = replay.field("Methane", Colour::GREEN.opacity(0.7), cells);
    let miner = replay.kind("Miner", Colour::YELLOW, Icon::Dot, 0.7);
    let guard = replay.kind("Guard", Colour::BLUE, Icon::Arrow, 0.8);
    replay.key("Deadly area", Colour::RED);

    for step in 0..=40 {
        let time = step as f32 / 40.0;
        let mut frame = replay.frame();
        frame.field(gas, (0..24).map(|cell| time * 1.5 - cell as f32 / 16.0));
        frame.counter("Methane %", time * 5.0);
        frame.shape(Shape::sphere([40.0, 12.0, 4.0], 8.0 * time).colour(Colour::RED.opacity(0.4)).outline(Colour::RED));
        frame.shape(Shape::cross([40.0, 12.0, 4.0], 0.5).colour(Colour::WHITE));
        frame.shape(Shape::path([[10.0, 18.0, 4.0], [50.0, 18.0, 4.0]], 0.0).dashed());
        if step == 20 {
            frame.event("The alarm <i>sounds</i>", Some(1));
        }
        frame.character(2, guard, [10.0 + 40.0 * time, 18.0, 4.0]);
        let fleeing = step > 20;
        let mut character = frame.character(1, miner, [50.0 - 80.0 * (time - 0.5).max(0.0), 12.0, 0.0]);
        character.name("Driller");
        character.doing(if fleeing { "walk" } else { "drill" });
        character.gauge("Health", 100.0 - 30.0 * time, 100.0);
        character.fact("Tool", "drill");
        character.score(score("flee", time, fleeing));
        character.score(score("work", 1.0 - time, !fleeing));
        character.score(score("rest", 0.0, false));
    }

    let rising = (0..10).map(f64::from).map(|x| (x, Estimate { mean: x * x, margin: x }));
    replay.plot(&Plot::lines("Lines", "Minutes", "Deaths").line("Off", Colour::RED, rising).mark(4.0, "Moved"));
    let bars = Plot::bars("Bars", ["Fire", "Gas"], "Seconds").bar("Graph", Colour::BLUE, [3.0, 4.0]);
    replay.plot(&bars.bar("Script", Colour::GREY, [Estimate::of([5.0, 5.5, 6.0]); 2]));
    write_file(std::env::args_os().nth(1).unwrap_or("out/showcase.html".into()), replay.to_html())
}
