//! Graphs of any size, and graphs past each limit.

const HEAD: &str = "graph large blackboard { a: float, b: float(0, 50), c: bool } task act(speed: float)\n";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

/// No two evaluators have the same curves, so that nothing is shared.
fn evaluator(name: &str, number: usize, chain: &str) -> String {
    let mid = 0.2 + number as f32 * 1e-5;
    format!(
        "evaluator {name} {{ when c || b > {number}, a: logistic({mid}), normalize(b): linear({mid}, 0.1) }} -> {chain}\n"
    )
}

/// A tree of choices with three evaluators each, and a sequence for each choice's fallback.
pub fn tree(nodes: usize) -> String {
    let choices = nodes / 5;
    let choice = |at: usize| {
        let branch = |child: usize| {
            let next = if child < choices { format!("c{child}") } else { "wait(1s)".into() };
            evaluator(&format!("e{child}"), child, &format!("act(a) -> {next}"))
        };
        let evaluators: String = (3 * at + 1..3 * at + 4).map(branch).collect();
        format!("choice c{at}(rethink: 250ms) {{\n{evaluators}}} -> s{at}\nsequence s{at} = act(1) -> set(c: !c)")
    };
    format!("{HEAD}root -> c0\n{}", lines(choices, choice))
}

/// One choice.
pub fn wide(nodes: usize) -> String {
    format!("{HEAD}root -> all choice all {{\n{}}}", lines(nodes - 1, |at| evaluator(&format!("e{at}"), at, "act(a)")))
}

/// Every arrow of each choice leads to the next one, so the number of paths triples at each.
pub fn ladder(choices: usize) -> String {
    let choice = |at: usize| {
        let next = format!("c{}", at + 1);
        let [up, down] = [("up", 2 * at), ("down", 2 * at + 1)].map(|(name, number)| evaluator(name, number, &next));
        format!("choice c{at}(rethink: 250ms) {{\n{up}{down}}} -> {next}")
    };
    format!("{HEAD}root -> c0\n{}sequence c{choices} = act(a)", lines(choices, choice))
}

pub fn past_limits() -> Vec<(&'static str, String)> {
    let keys = |salt: usize| lines(4000, |at| format!("{at}e-4: {salt}.{at} cubic"));
    let pairs = lines(5000, |at| format!("abs(a + {at}): wavy"));
    let bodies = [
        ("A file of 9 MiB", " ".repeat(9 << 20)),
        ("100,000 nested brackets", format!("let deep = {}", "(".repeat(100_000))),
        ("110,000 nodes", lines(110_000, |at| format!("sequence s{at} = act(1)")) + "root -> s0"),
        ("8 MiB of short words", format!("root -> act(max({}))", "1,".repeat(4_190_000))),
        ("260,000 steps", format!("task t root {}", "-> t ".repeat(260_000))),
        (
            "`do` doubling 60 times",
            lines(60, |at| format!("sequence s{at} = do s{0} -> do s{0}", at + 1))
                + "task t sequence s60 = t root -> s0",
        ),
        (
            "A curve of 4,000 keys on 5,000 inputs",
            format!("curve wavy = keys {{ {} }} root -> c choice c {{ evaluator e {{ {pairs} }} -> act(1) }}", keys(0)),
        ),
        (
            "50 curves of 4,000 keys",
            lines(50, |at| format!("curve c{at} = keys {{ {} }}", keys(at))) + "root -> act(1)",
        ),
        (
            "10,000 chained `let`s, each read by a step",
            lines(10_000, |at| format!("let v{} = v{at} + 1", at + 1))
                + "let v0 = a root"
                + &lines(10_000, |at| format!("-> act(v{at})")),
        ),
        (
            "`do` doubling, in a graph with nearly all the words and nodes allowed",
            lines(99_900, |at| format!("sequence r{at} = act(a + {at}) "))
                + &lines(60, |at| format!("sequence s{at} = do s{0} -> do s{0}", at + 1))
                + "sequence s60 = act(1) root -> s0",
        ),
        ("50,000 misspelt names", lines(50_000, |at| format!("let value{at} = valeu{at}")) + "root -> act(1)"),
    ];
    bodies.into_iter().map(|(name, body)| (name, format!("{HEAD}{body}"))).collect()
}
