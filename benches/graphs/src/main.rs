//! Compiled graphs beside hand-written code. Arguments name the workloads and the crowd sizes to run.

mod detail;
mod floor;
mod measure;
mod options;
mod plain;
mod shapes;
mod shift;
mod targets;
mod threads;

#[allow(dead_code)]
#[path = "../../../examples/virtual-mine/src/crowd.rs"]
mod crowd;
#[allow(dead_code, unused_imports)]
#[path = "../../../examples/virtual-mine/src/mine/mod.rs"]
mod mine;

use usgraph::__generated::lanes::{self, Width};

usgraph::usgraph!("../../examples/virtual-mine/ai/miner.usl");

type Workload = (&'static str, fn(&[usize]));

const WORKLOADS: [Workload; 7] = [
    ("standard", options::standard),
    ("staggered", options::staggered),
    ("shapes", shapes::run),
    ("targets", targets::run),
    ("detail", detail::run),
    ("mine", shift::run),
    ("threads", threads::run),
];

fn main() {
    let (sizes, names): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|arg| arg.parse::<usize>().is_ok());
    let mut sizes: Vec<usize> = sizes.iter().flat_map(|size| size.parse()).collect();
    if sizes.is_empty() {
        sizes = vec![10_000, 100_000, 1_000_000];
    }
    println!("vector lanes: {:?}", lanes::limit(Width::Avx512));
    for (name, run) in WORKLOADS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            run(&sizes);
        }
    }
}
