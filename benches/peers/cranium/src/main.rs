//! Cranium at its best: one hand-written consideration an option, and each pick acted on at once, with no action tracker.

include!("../../shared/modules.rs");

use bevy::prelude::*;
use cranium_core::actions::ActionTemplate;
use cranium_core::actionset::ActionSet;
use cranium_core::ai::AIController;
use cranium_core::considerations::{AcceptsConsiderationRegistrations, ConsiderationData, ConsiderationPlugin};
use cranium_core::context_fetchers::{AcceptsContextFetcherRegistrations, ContextFetcherPlugin};
use cranium_core::decision_loop::decision_engine;
use cranium_core::events::{AiActionPicked, AiDecisionInitiated, NoDecisionMessage};
use cranium_core::smart_object::{ActionSetStore, SmartObjects};
use cranium_core::types::{ConsiderationInputs, ContextFetcherInputs, ThreadSafeRef};

use self::harness::{Agent, Game, Library, Workload};

fn consider<const O: usize>(In((agent, ..)): ConsiderationInputs, agents: Query<&Agent>) -> Option<f32> {
    agents.get(agent).ok().map(Agent::score::<O>)
}

fn act(pick: On<AiActionPicked>, mut game: ResMut<Game>, mut agents: Query<&mut Agent>) -> Result {
    agents.get_mut(pick.entity)?.act(pick.action_key.parse()?, &mut game);
    Ok(())
}

fn set_up(app: &mut App, agents: &[Entity], workload: Workload) {
    app.add_plugins((ContextFetcherPlugin, ConsiderationPlugin)).add_message::<NoDecisionMessage>();
    app.add_observer(decision_engine).add_observer(act);
    app.register_context_fetcher(|In((agent, _)): ContextFetcherInputs| vec![agent], "self".to_owned());
    macro_rules! options {
        ($($o:literal)*) => {
            vec![$({
                let name = stringify!($o);
                app.register_consideration(consider::<$o>, name);
                let considerations = vec![ConsiderationData::new(name, "Linear", 0.0, 1.0)];
                ActionTemplate::new(name, "self".to_owned(), considerations, 1.0, name, None, None)
            }),*]
        };
    }
    let set = ActionSet { name: "all".to_owned(), actions: with_options!(workload, options) };
    app.world_mut().get_resource_or_init::<ActionSetStore>().map_by_name.insert(set.name.clone(), set);
    agents.iter().for_each(|&agent| _ = app.world_mut().entity_mut(agent).insert(AIController::default()));

    let (agents, objects) =
        (agents.to_vec(), SmartObjects { actionset_refs: ThreadSafeRef::new(vec!["all".to_owned()]) });
    app.add_systems(Update, move |world: &mut World| {
        for &entity in &agents {
            world.trigger(AiDecisionInitiated { entity, request_key: None, smart_objects: Some(objects.clone()) });
            world.flush();
        }
    });
}

fn main() {
    harness::compare(&[Library { name: "cranium", set_up }]);
}
