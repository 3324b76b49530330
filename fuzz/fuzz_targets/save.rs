//! Any bytes as a saved brain, immune network or clustering. Whatever loads must go on running.
//!
//! Each checksum is mended first, as by someone who edits a save; otherwise it would hide all the code behind it.
#![no_main]

use std::sync::{Arc, LazyLock};
use usgraph_clustering::{Clustering, Kind};
use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_compiler::expr::Word;
use usgraph_compiler::play::script::Session;
use usgraph_compiler::program::Program;
use usgraph_compiler::{layout, lower};
use usgraph_immunity::Network;
use usgraph_runtime::save::{Layout, Save};

static GRAPH: LazyLock<(Arc<Program>, Layout)> = LazyLock::new(|| {
    let checked = check("saved.usl", include_str!("saved.usl"), &mut MemoryLoader::default());
    let program = lower::lower(checked.graph.as_ref().expect("the graph is valid"), &checked.sources);
    let layout = layout::layout(&program);
    (program.into(), layout)
});

fn brain(save: Save) {
    let (program, layout) = &*GRAPH;
    let Ok((words, _)) = layout.load(&save.sealed()) else { return };
    assert_eq!(layout.load(&layout.save(&words)).expect("its own save loads").0, words);
    let mut session = Session::new(program.clone(), 0);
    session.brain = words.into_iter().map(Word).collect();
    for dt in [0.0, 0.1, 1.0, 100.0] {
        session.tick(dt);
    }
    session.abort();
}

fn network(mut network: Network) {
    let ids: Vec<_> = network.characters().map(|character| character.id()).take(2).collect();
    network.generation();
    ids.into_iter().for_each(|id| drop(network.remove(id)));
    let _ = network.spawn(7, [1.0, 2.0]);
    network.generation();
    Network::load(&network.save()).expect("its own save loads");
}

fn clustering(mut clustering: Clustering) {
    for kind in [Kind::Victim, Kind::Instigator] {
        let clusters: Vec<_> = clustering.clusters(kind).collect();
        for id in clusters.iter().flat_map(|cluster| clustering.members(cluster.id)).flatten().collect::<Vec<_>>() {
            if let Some(entry) = clustering.entry(id) {
                let _ = clustering.insert(entry, clustering.time().unwrap_or(0.0) + 1.0);
                let _ = clustering.remove(id);
            }
        }
    }
    let _ = clustering.segment_cost([0.0, 0.0, 0.0], [9.0, 9.0, 0.0]);
    Clustering::load(&clustering.save()).expect("its own save loads");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    serde_json::from_slice(bytes).into_iter().for_each(brain);
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let sealed = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    Network::load(&sealed).into_iter().for_each(network);
    Clustering::load(&sealed).into_iter().for_each(clustering);
});
