//! How the time of the checks and the size of generated code grow with a graph, and how soon one past a limit is refused.

mod graphs;

use cpu_time::ProcessTime;
use usgraph_compiler::check::{Checked, MemoryLoader, check};
use usgraph_compiler::diagnostic::{Code, Style};
use usgraph_compiler::{cpp, lower::lower, rust};

const SAMPLES: usize = 5;

/// With the processor's time in milliseconds. It is the whole process's, because the checks run on a thread of their own.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn checked(text: &str) -> Checked {
    check("large.usl", text, &mut MemoryLoader::default())
}

/// The milliseconds to check and to generate both languages, and the kilobytes of Rust and of C++.
fn measure(text: &str) -> [f64; 4] {
    let (checked, checking) = timed(|| checked(text));
    assert!(checked.diagnostics.is_empty(), "{}", checked.render(Style::Short));
    let (sizes, generating) = timed(|| {
        let program = lower(checked.graph.as_ref().expect("there is no error"), &checked.sources);
        let header = cpp::files(&program).into_iter().find(|(name, _)| *name == cpp::header_name(&program.interface));
        [rust::file(&program, None).len(), header.expect("a graph has a header").1.len()]
    });
    [checking, generating, sizes[0] as f64 / 1e3, sizes[1] as f64 / 1e3]
}

fn growth(name: &str, graph: fn(usize) -> String, sizes: [usize; 2]) {
    let (texts, mut least) = (sizes.map(graph), [[f64::INFINITY; 4]; 2]);
    for _ in 0..SAMPLES {
        for (text, least) in texts.iter().zip(&mut least) {
            least.iter_mut().zip(measure(text)).for_each(|(least, sample)| *least = least.min(sample));
        }
    }
    let cell = |column: usize| {
        format!(" {:.1} → {:.0} (×{:.1}) |", least[0][column], least[1][column], least[1][column] / least[0][column])
    };
    println!("| {name}, {} → {} |{}", sizes[0], sizes[1], (0..4).map(cell).collect::<String>());
}

fn main() {
    if std::env::args().all(|arg| arg != "--limits") {
        growths();
    }
    refusals();
}

fn growths() {
    println!("| Graph | Check, ms | Generate, ms | Rust, kB | C++, kB |\n|---|---|---|---|---|");
    growth("Tree of choices, nodes", graphs::tree, [1000, 10_000]);
    growth("One choice, nodes", graphs::wide, [1000, 10_000]);
    growth("Ladder, choices", graphs::ladder, [6, 60]);
    growth("Ladder, choices", graphs::ladder, [333, 3330]);
}

fn refusals() {
    println!("\n| Past a limit | Refused in, ms |\n|---|---|");
    for (name, text) in graphs::past_limits() {
        let (checked, time) = timed(|| checked(&text));
        assert!(
            checked.diagnostics.iter().any(|it| it.code == Code::Limit),
            "{name}: {}",
            checked.render(Style::Short)
        );
        println!("| {name} | {time:.0} |");
    }
}
