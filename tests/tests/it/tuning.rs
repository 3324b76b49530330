//! Tuning's short form of a scoring picks as the interpreter does, before an edit and after it.

use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_compiler::ids::FileId;
use usgraph_compiler::interpret::Candidate;
use usgraph_compiler::lower::lower;
use usgraph_compiler::play::script::{Place, RecordPart, Scoring, Session};
use usgraph_compiler::program::Pick;
use usgraph_runtime::Entity;
use usgraph_tests::{Trial, random};
use usgraph_tune::{Selection, Tuner, Wanted};

fn wanted(picked: Option<Candidate>) -> Wanted {
    Wanted { evaluator: picked.map(|it| it.evaluator), record: picked.and_then(|it| it.record) }
}

/// Those without a draw, over twenty ticks with random floats.
fn scorings(trial: &Trial, seed: u64) -> Vec<Scoring> {
    let (mut session, mut rng) = (Session::new(trial.program.clone(), seed), fastrand::Rng::with_seed(seed));
    let interface = &trial.program.interface;
    session.world.scorings = Some(Vec::new());
    session.world.endings.iter_mut().for_each(|ending| ending.calls = 3);
    for _ in 0..20 {
        let fields = interface
            .lists
            .iter()
            .flat_map(|list| list.fields.iter().map(move |it| format!("{}.{}.{}", list.name, seed % 2, it.name)));
        let names = Place::first_names(interface).map(str::to_owned).chain(fields);
        for place in names.filter_map(|name| Place::find(interface, &name).ok()) {
            if place.ty(interface) == usgraph_compiler::interface::Type::Float {
                session.world.set(place, rng.f32().into());
            }
        }
        for (list, index) in interface.lists.ids().flat_map(|list| [(list, 0), (list, 1)]) {
            let id = rng.bool().then(|| Entity::new(index as u64));
            session.world.set(Place::Record { list, index, part: RecordPart::Id }, id.into());
        }
        for (list, event) in interface.events().filter(|_| rng.bool()) {
            session.send(list, &event.list.fields.iter().flat_map(|field| field.default.clone()).collect::<Vec<_>>());
        }
        session.tick(0.25);
    }
    let all = session.world.scorings.unwrap().into_iter();
    all.filter(|it| trial.program.choices[it.choice].pick != Pick::Weighted).collect()
}

#[test]
fn moments_and_suggestions_hold_in_random_graphs() {
    let (mut moments, mut suggestions) = (0, 0);
    for seed in random::seeds(60) {
        let trial = random::unscripted(seed);
        let (checked, program) = (&trial.checked, &trial.program);
        let mut tuner =
            Tuner::new(checked, &Selection::default()).unwrap_or_else(|cause| panic!("seed {seed}: {cause}"));
        for (turn, Scoring { choice, picked, brain, mut world }) in scorings(&trial, seed).into_iter().enumerate() {
            let moment = tuner.moment(&brain, &world, choice);
            assert_eq!(tuner.pick(&moment), wanted(picked), "seed {seed}");
            moments += 1;
            // What `best` and `eligible` read is taken as it was before the edit.
            let is_exact = turn < 8 && program.peeks.is_empty();
            let Some(&other) = program.choices[choice].evaluators.get(turn % 8).filter(|_| is_exact) else { continue };
            for suggestion in tuner.suggest(&moment, Wanted { evaluator: Some(other), record: None }).iter().take(1) {
                let mut loader =
                    checked.sources.iter().fold(MemoryLoader::default(), |all, it| all.with(&it.name, &*it.text));
                let text = &usgraph_tune::apply(checked, &suggestion.edits)[&FileId(0)];
                let edited = check(&checked.sources[FileId(0)].name, text, &mut loader);
                world.scorings = Some(Vec::new());
                Session::new(lower(&edited.graph.unwrap(), &edited.sources), 0)
                    .interpreter
                    .score(&brain, &mut world, choice);
                let found = wanted(world.scorings.as_ref().unwrap()[0].picked);
                assert_eq!(found.evaluator, Some(other), "seed {seed}: {:?}", suggestion.edits);
                suggestions += 1;
            }
        }
    }
    assert!(moments > 100 && suggestions > 3, "{moments} {suggestions}");
}
