//! Interval analysis raises no false alarm: the interpreter never does what a finding says that it cannot.

use std::collections::HashSet;
use std::mem::discriminant;

use usgraph_compiler::analysis::{Finding, findings};
use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::expr::{Kind, Word};
use usgraph_compiler::ids::{EvaluatorId, FactorId, ListId, TaskId};
use usgraph_compiler::interface::Cell;
use usgraph_compiler::interpret::{Detail, Event, Game, Interpreter, Record};
use usgraph_compiler::program::Program;
use usgraph_runtime::{Status, Ticket};
use usgraph_tests::random::{self, Inputs};
use usgraph_tests::{Trial, reference::Agent};

/// What has happened to a choice's evaluator, or to its fallback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fact<'a> {
    Eligible(&'a str, &'a str),
    Picked(&'a str, Option<&'a str>),
}

/// Notes facts until the graph itself writes a NaN to a key, which is then an input like any other.
struct Witness<'a> {
    agent: Agent<'a>,
    program: &'a Program,
    facts: HashSet<Fact<'a>>,
    spoilt: bool,
}

impl Game for Witness<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.agent.read(cell)
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.spoilt |= self.program.interface.keys[cell.key].ty.kind() == Kind::Float && value.float().is_nan();
        self.agent.write(cell, value);
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.agent.factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.agent.records(list, visit);
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        self.agent.call(task, args, first, ticket)
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        self.agent.abort(task, ticket);
    }

    fn observe(&mut self, event: Event<'_>) {
        if let (Event::Choose { choice, picked, eligible, .. }, false) = (event, self.spoilt) {
            let program = self.program;
            let (choice, name) = (&*program.choices[choice].name, |id: EvaluatorId| &*program.evaluators[id].name);
            self.facts.insert(Fact::Picked(choice, picked.map(|picked| name(picked.evaluator))));
            self.facts.extend(eligible.iter().map(|candidate| Fact::Eligible(choice, name(candidate.evaluator))));
        }
    }
}

/// Gives the findings, having tried to refute each.
fn tested_findings(trial: &Trial, seed: u64) -> Vec<Finding> {
    let graph = trial.checked.graph.as_ref().unwrap();
    let found = findings(graph, graph.choices.ids());
    if found.is_empty() {
        return found;
    }
    let script = random::script(&graph.interface, seed, 12, 16, Inputs::Numbers);
    let (mut interpreter, mut facts) = (Interpreter::new(trial.program.clone()), HashSet::new());
    for (number, &seed) in script.seeds.iter().enumerate() {
        let agent = Agent::new(&graph.interface, 0, Detail::Scores);
        let (mut witness, mut brain) =
            (Witness { agent, program: &trial.program, facts, spoilt: false }, interpreter.brain(seed));
        for turn in &script.turns {
            for order in &turn.orders[number] {
                match order {
                    // Its clean-up may write a NaN, which the witness has to see.
                    usgraph_tests::script::Order::Abort => interpreter.abort(&mut brain, &mut witness),
                    _ => witness.agent.obey(order, &mut interpreter, &mut brain),
                }
            }
            interpreter.tick(&mut brain, &mut witness, turn.dt);
        }
        facts = witness.facts;
    }
    for finding in &found {
        let (Finding::NeverEligible(id, _)
        | Finding::NeverWins { evaluator: id, .. }
        | Finding::FallbackNeverTaken { evaluator: id, .. }) = *finding;
        let (choice, name) = (&*graph.choices[graph.evaluators[id].choice].name, &*graph.evaluators[id].name);
        let denied = match finding {
            Finding::NeverEligible(..) => Fact::Eligible(choice, name),
            Finding::NeverWins { .. } => Fact::Picked(choice, Some(name)),
            Finding::FallbackNeverTaken { .. } => Fact::Picked(choice, None),
        };
        let text = &trial.checked.sources.iter().next().unwrap().text;
        assert!(!facts.contains(&denied), "{finding:?}, but {denied:?} in {}:\n{text}", trial.name);
    }
    found
}

/// One choice whose evaluators share a few conditions and round numbers, so that many claims are close to false.
fn contest(seed: u64) -> Trial {
    const CONDITIONS: &str = "b|!b|f > 0.5|f >= 0.5|f < 0.5|f <= 0.5|!(f > 0.5)|f == 0.5|f != 0.5|f < g|g <= f|g > 0.2|\
        n > 1|n < 2|n >= 2|n == 2|n != 2|n > 0.5|n < 2147483647|role == a|role != a|role == c|b && g > 0.7|!(b && f < 0.2)|\
        f * g >= 0.5|sqrt(f - 0.5) >= 0|!(f / g < 1)|active|!active|elapsed < 0.2|since > 0.1|seen > 0.5|who == none";
    const INPUTS: &str = "f|f|g|b|seen|abs(n)|abs(f - g)|abs(f / g)|abs(elapsed)";
    const CURVES: &str = "rising|falling|0.5|linear(0.5, 0.5)|step|logistic|bell|sine|logit|power(1.5)|smoothstep|\
        keys { 0: 0.2, 0.5: 1 constant, 1: 0.5 }|0.5 + g * x";
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut any = |list: &'static str| rng.choice(list.split('|').collect::<Vec<_>>()).unwrap();
    let mut text = format!(
        "graph contest blackboard {{ f: float, g: float, n: int, b: bool, role: enum {{ a, c, d }}, who: entity }}
        targets list {{}} factor seen task act root -> decide
        choice decide(rethink: 0s, {} {} {}) {{\n",
        any("||pick: first,|pick: weighted, top: 0.5,|pick: weighted, top: g,"),
        any("||threshold: 0.25,|threshold: 0.5,|threshold: g,"),
        any("|momentum: 1"),
    );
    for number in 0..4 {
        let options =
            [any("|||weight: 0.5,|weight: 2,|weight: 0.25,|weight: g,"), any("||||rank: 1,"), any("|||commit: true,")];
        let more = [
            any("|||||cooldown: 0.2,|each: list,"),
            any("|||combine: sum|combine: max|combine: compensated|combine: geometric"),
        ];
        text += &format!("evaluator e{number}({}{}) {{", options.concat(), more.concat());
        for _ in 0..3 {
            text += &match any("when|when|while|pair|pair|||") {
                "" => String::new(),
                "pair" => format!(" {}: {},", any(INPUTS), any(CURVES)),
                word => format!(" {word} {},", any(CONDITIONS)),
            };
        }
        text += " } -> act\n";
    }
    Trial::new(&format!("contest {seed}"), "contest.usl", &(text + "} -> act"), &mut MemoryLoader::default())
}

fn assert_sound(graphs: u64, trial: fn(u64) -> Trial) {
    let found: Vec<Finding> = random::seeds(graphs).flat_map(|seed| tested_findings(&trial(seed), seed)).collect();
    assert_eq!(found.iter().map(discriminant).collect::<HashSet<_>>().len(), 3, "every kind of claim is tested");
    println!("{} findings held", found.len());
}

#[test]
fn findings_hold_in_close_contests() {
    assert_sound(500, contest);
}

#[test]
fn findings_hold_in_random_graphs() {
    assert_sound(100, random::unscripted);
}
