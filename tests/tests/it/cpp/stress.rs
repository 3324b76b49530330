//! Trials for what only the C++ back end does: its own maths, the buffer of a weighted pick, shared functions, and
//! groups of steps.

use fastrand::Rng;
use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{KeyId, ListId};
use usgraph_compiler::interface::Cell;
use usgraph_tests::Trial;
use usgraph_tests::script::{Order, Script, Turn};

pub fn all() -> Vec<Trial> {
    vec![maths(), long_lists(), shared(), known_before_a_list(), long_chain()]
}

pub fn graph(name: &str, text: &str) -> Trial {
    Trial::new(name, "stress.usl", &format!("graph {name}\n{text}"), &mut MemoryLoader::default())
}

fn scripted(mut trial: Trial, turns: usize, mut orders: impl FnMut(&mut Rng) -> Vec<Order>) -> Trial {
    let mut rng = Rng::with_seed(1);
    let turns = (0..turns).map(|_| Turn { dt: rng.f32() * 0.1, orders: vec![orders(&mut rng)] });
    trial.script = Script { seeds: vec![7], turns: turns.collect() };
    trial
}

fn write(key: u32, value: f32) -> Order {
    Order::Write(Cell { key: KeyId(key), part: 0 }, value.into())
}

/// Records whose fields and factors are all floats.
fn list(rng: &mut Rng, list: u32, count: u64, width: usize) -> Order {
    let record = |id| [Word(id)].into_iter().chain((0..width).map(|_| rng.f32().into())).collect();
    Order::List(ListId(list), (1..=count).map(record).collect())
}

fn maths() -> Trial {
    let text = "blackboard { a: float, b: float }
        task see(e: float, l: float, p: float, s: float, c: float, f: float, r: float, i: int, m: float, sums: vec3)
        root -> see(e: exp(a), l: ln(a), p: pow(a, b), s: sin(a), c: cos(a), f: floor(a), r: sqrt(a),
            i: int(a) * int(b) - int(a) % int(b), m: min(a, b) + max(b, a) * abs(a),
            sums: vec3(a * b + a, a / 4 - b, (a + a) + b / 3))";
    let edges = [0.0, 0.5, 1.0, 1e-45, 1e-38, 16.0, 8_388_608.0, 2_147_483_648.0, f32::MAX, f32::INFINITY, f32::NAN];
    let number = |rng: &mut Rng| {
        let size = match rng.u8(..5) {
            0 => f32::from_bits(rng.u32(..)),
            1 => edges[rng.usize(..edges.len())],
            2 => f32::from(rng.u8(..40)),
            3 => rng.f32() * 120.0,
            _ => rng.f32() * 2.0,
        };
        if rng.bool() { -size } else { size }
    };
    scripted(graph("stress_maths", text), 20_000, |rng| vec![write(0, number(rng)), write(1, number(rng))])
}

/// The evaluators of two lists alternate in the source, and hold more records than the buffer.
fn long_lists() -> Trial {
    let text = "blackboard { cut: float, goal: entity, worth: float }
        targets ores { rich: float }
        targets foes { weak: float }
        factor safe(of: ores)
        task dig
        task hunt
        root -> plan
        choice plan(pick: weighted, top: cut, rethink: 0s) {
            evaluator mine(each: ores, into: { goal: id, worth: rich }) { ores.rich: rising } -> dig -> wait(0.1s)
            evaluator nap(weight: 1.2) { cut: falling } -> wait(0.1s)
            evaluator fight(each: foes, into: goal) { foes.weak: rising } -> hunt
            evaluator pan(each: ores, into: goal) { safe: rising } -> dig
            evaluator dream(rank: -1, each: foes) {} -> wait(0.1s)
        }";
    scripted(graph("stress_lists", text), 40, |rng| {
        let [ores, foes] = [(); 2].map(|()| [0, 3, 255, 700][rng.usize(..4)]);
        vec![write(0, rng.f32() * rng.f32()), list(rng, 0, ores, 2), list(rng, 1, foes, 2)]
    })
}

/// Values that double at each of `levels`, used by `uses` steps and as many evaluators.
pub fn shared_text(levels: usize, uses: usize) -> String {
    let mut text = "blackboard { a: float, out: float }
        targets things { size: float }
        factor costly(of: things)
        let v0 = a + count(things)
        factor f0 = things.size * costly\n"
        .to_owned();
    for next in 1..=levels {
        text += &format!("let v{next} = v{0} * 0.9 - v{0} * v{0} / 50 + a\n", next - 1);
        text += &format!("factor f{next} = f{0} * 0.7 + f{0} * f{0} / 4 + v{0} / 999\n", next - 1);
    }
    let sets: String = (0..uses).map(|at| format!("set(out: out / 2 + v{levels} * {at}) -> ")).collect();
    let evaluator =
        |at| format!("evaluator e{at}(each: things, weight: 1 + a * {at}) {{ f{levels}: rising }} -> wait(0s)\n");
    format!("{text}root -> {sets}pick\nchoice pick {{\n{}}} -> wait(0s)", (0..uses).map(evaluator).collect::<String>())
}

fn shared() -> Trial {
    let text = shared_text(12, 2).replace("wait(0s)", "wait(0.1s)");
    scripted(graph("stress_shared", &text), 30, |rng| vec![write(0, rng.f32() - 0.3), list(rng, 0, 3, 2)])
}

/// `top` has worked `share` out before the list is visited, so a variable for `a + b` there would be unused.
fn known_before_a_list() -> Trial {
    let text = "blackboard { a: float, b: float }
        targets foes { weak: float }
        task hunt
        let share = count(foes) * (a + b)
        root -> plan
        choice plan(pick: weighted, top: share) {
            evaluator fight(each: foes, weight: share) { foes.weak: rising } -> hunt
        }";
    scripted(graph("stress_known", text), 10, |rng| vec![write(0, rng.f32() / 4.0), list(rng, 0, 3, 1)])
}

/// Steps of every kind, in three groups.
fn long_chain() -> Trial {
    let links: String =
        (0..17).map(|at| format!("-> act({at}) -> wait(20ms) -> set(sum: sum + {at}) -> do aside ")).collect();
    let text = format!("blackboard {{ sum: float }}\ntask act(number: int)\nroot {links}\nsequence aside = act(-1)");
    scripted(graph("stress_chain", &text), 40, |_| Vec::new())
}
