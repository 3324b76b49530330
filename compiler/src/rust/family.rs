//! A family's module: the one interface, each graph's own module under `graphs`, and a brain that is any of theirs.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::crowd::{crowd_params, for_any_brain};
use super::interface::{choices, plain_enum};
use super::text::{doc, ident};
use super::{Features, Kin, Out, as_file, layout, names};
use crate::interface::Interface;
use crate::machine;
use crate::program::Program;

/// A file for `include!`. `shared` is from `family::interface`.
pub fn family_file(shared: &Interface, members: &[(&Program, Features)]) -> String {
    as_file(&layout::file(print(shared, members, &quote!(::usgraph::__generated), true)))
}

/// The same for a macro.
pub fn family_tokens(shared: &Interface, members: &[(&Program, Features)], runtime: &TokenStream) -> TokenStream {
    print(shared, members, runtime, false)
}

fn print(shared: &Interface, members: &[(&Program, Features)], runtime: &TokenStream, to_be_read: bool) -> TokenStream {
    let machines: Vec<_> = members.iter().map(|(program, _)| machine::build(program)).collect();
    let modules = members.iter().zip(&machines).map(|((program, features), machine)| {
        Out { program, features, machine, needs: machine.needs(), to_be_read, kin: Kin::Member(shared) }.member()
    });
    let programs: Vec<&Program> = members.iter().map(|(program, _)| *program).collect();
    let (program, machine) = (&Program { interface: shared.clone(), ..programs[0].clone() }, &machines[0]);
    let features = &members[0].1;
    let out = Out { program, features, machine, needs: machine.needs(), to_be_read, kin: Kin::Head(&programs) };

    let graphs = plain_enum("Graph", programs.iter().map(|it| (&it.interface.name, &it.interface.doc)), false);
    let own = quote! {
        use #runtime as rt;

        /// Names a graph of the family.
        #graphs

        /// Each graph's own `Brain`, and what else a graph's module has that its family's does not.
        pub mod graphs { #(#modules)* }
    };
    out.module(&[own, out.interface(), choices(&programs)], &[out.any_brain(&programs), out.mixed_crowd(&programs)])
}

/// Each graph's variant of `Brain` and of `Graph`, and the path to its module.
pub(super) fn paths(members: &[&Program]) -> (Vec<Ident>, Vec<TokenStream>) {
    let path = |program: &&Program| {
        let module = ident(&names::value(&program.interface.name));
        (ident(&names::variant(&program.interface.name)), quote!(super::graphs::#module))
    };
    members.iter().map(path).unzip()
}

/// `body`, for the `brain` that `self` holds.
pub(super) fn each(members: &[&Program], body: &TokenStream) -> TokenStream {
    let variants = paths(members).0;
    quote!(match self { #(Self::#variants(brain) => #body,)* })
}

impl Out<'_> {
    fn member(&self) -> TokenStream {
        let mapping = self.features.bevy.then(|| quote!(map_brain));
        let interface = quote! {
            #[allow(unused_imports)]
            use super::super::*;
            #[doc(hidden)]
            pub use self::machine::{tick_chosen, #mapping};
        };
        let tasks = self.program.interface.tasks.iter().map(|task| ident(&names::variant(&task.name)));
        let hooks = quote!(const TASKS: &[super::Task] = &[#(super::Task::#tasks),*];);
        self.module(&[interface, self.sending()], &[hooks, self.brain(), self.items()])
    }

    fn any_brain(&self, members: &[&Program]) -> TokenStream {
        let ((variants, modules), game, senses) = (paths(members), self.game(), self.senses());
        let docs = members.iter().map(|it| doc("", &format!("It runs `{}`.", it.interface.name)));
        let [tick, abort, finish, rethink, explain, picked, running] = [
            quote!(brain.tick_as(agent, blackboard, game, dt)),
            quote!(brain.abort_as(agent, blackboard, game)),
            quote!(brain.finish(ticket, success)),
            quote!(brain.rethink()),
            quote!(brain.explain_as(agent, blackboard, senses, report)),
            quote!(brain.picked(choice)),
            quote!(brain.all_running().nth(place)),
        ]
        .map(|body| each(members, &body));
        let (receiving, tracing) = (self.passing_on(members), self.tracing(members));
        let report = quote!(report: impl FnMut(rt::Score<'_, rt::Entity>));
        quote! {
            /// Where one agent is in whichever graph it runs. Its methods are those of each graph's own `Brain`.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub enum Brain { #(#docs #variants(#modules::Brain),)* }

            impl Brain {
                /// A brain of this graph, between passes. `seed` starts its random numbers.
                #[must_use]
                pub const fn new(graph: super::Graph, seed: u64) -> Self {
                    match graph { #(super::Graph::#variants => Self::#variants(#modules::Brain::new(seed)),)* }
                }

                /// The graph that it runs.
                #[must_use]
                pub const fn graph(&self) -> super::Graph {
                    match self { #(Self::#variants(_) => super::Graph::#variants,)* }
                }

                /// Advances one agent by `dt` seconds.
                pub fn tick<G: #game>(&mut self, blackboard: &mut Blackboard, game: &mut G, dt: f32) -> Status {
                    self.tick_as(0, blackboard, game, dt)
                }

                /// [`tick`](Self::tick), telling tasks and senses which agent this is.
                pub fn tick_as<G: #game>(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G, dt: f32) -> Status { #tick }

                /// Ends the pass.
                pub fn abort<G: #game>(&mut self, blackboard: &mut Blackboard, game: &mut G) {
                    self.abort_as(0, blackboard, game);
                }

                /// [`abort`](Self::abort), telling tasks and senses which agent this is.
                pub fn abort_as<G: #game>(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G) { #abort }

                /// Ends a running task if this is its ticket, and says whether it was.
                pub fn finish(&mut self, ticket: rt::Ticket, success: bool) -> bool { #finish }

                /// Makes every active choice due for a rethink at the next tick.
                pub fn rethink(&mut self) { #rethink }

                /// Scores every evaluator of every active choice as things stand.
                pub fn explain<G: #senses>(&self, blackboard: &Blackboard, senses: &G, #report) {
                    self.explain_as(0, blackboard, senses, report);
                }

                /// [`explain`](Self::explain), telling senses which agent this is.
                pub fn explain_as<G: #senses>(&self, agent: usize, blackboard: &Blackboard, senses: &G, #report) { #explain }

                /// The first of [`all_running`](Self::all_running).
                #[must_use]
                pub fn running(&self) -> Option<super::Task> {
                    self.all_running().next().map(|(task, _)| task)
                }

                /// Each task that has started and not ended, with its ticket.
                pub fn all_running(&self) -> impl Iterator<Item = (super::Task, rt::Ticket)> + '_ {
                    (0..).map_while(move |place| #running)
                }

                /// The evaluator whose branch of this choice is running.
                #[must_use]
                pub fn picked(&self, choice: &str) -> Option<&'static str> { #picked }

                #receiving
                #tracing
            }
        }
    }

    /// Hands each event to a brain whose graph has it.
    fn passing_on(&self, members: &[&Program]) -> TokenStream {
        let methods = self.program.interface.events.iter().enumerate().map(|(index, event)| {
            let args: Vec<Ident> = (0..event.list.fields.len()).map(|at| format_ident!("arg{at}")).collect();
            let types = event.list.fields.iter().map(|field| self.type_path(field.ty, "super"));
            let hears = |it: &&Program| it.interface.events.iter().any(|own| own.list.name == event.list.name);
            let variants = paths(&members.iter().copied().filter(hears).collect::<Vec<_>>()).0;
            let (name, send) = (format_ident!("receive_{index}"), ident(&names::send(&event.list.name)));
            let send = quote!(brain.#send(#(#args),*));
            quote!(pub(super) fn #name(&mut self #(, #args: #types)*) { match self { #(Self::#variants(brain) => #send,)* _ => {} } })
        });
        methods.collect()
    }

    fn tracing(&self, members: &[&Program]) -> Option<TokenStream> {
        let [trace, untrace] =
            [quote!(brain.trace(recorder, name)), quote!(brain.untrace())].map(|body| each(members, &body));
        let methods = quote! {
            /// Records this agent's ticks under `name`, until `untrace` or until the recorder is dropped.
            pub fn trace(&mut self, recorder: &rt::live::Recorder, name: impl ::core::fmt::Display) { #trace }

            /// Stops recording this agent.
            pub fn untrace(&mut self) { #untrace }
        };
        self.features.live.as_ref().is_some_and(|live| live.trace).then_some(methods)
    }

    fn mixed_crowd(&self, members: &[&Program]) -> TokenStream {
        let ((variants, modules), game, params) = (paths(members), self.game(), crowd_params());
        let chosen = quote! {
            chosen.chunks(256).for_each(|chosen| tick_sorted(0, chosen, brains, blackboards, game, time));
        };
        let shared = for_any_brain(&game, &quote!(super::Graph::name(Brain::graph(self))), &chosen);
        quote! {
            #shared

            /// [`tick_all`] for a part of a crowd, whose first agent has the index `first`. Both take every 256
            /// neighbours graph by graph, and in groups by step.
            ///
            /// # Panics
            /// If there are not as many blackboards as brains.
            pub fn tick_all_from<G: #game>(first: usize, #params) {
                assert!(brains.len() == blackboards.len(), "a crowd needs one blackboard for each brain");
                let micros = time::tick_micros(dt);
                let all: [u32; 256] = ::core::array::from_fn(|index| index as u32);
                for (first, (brains, blackboards)) in (first..).step_by(256).zip(brains.chunks_mut(256).zip(blackboards.chunks_mut(256))) {
                    tick_sorted(first, &all[..brains.len()], brains, blackboards, game, |_| (dt, micros));
                }
            }

            /// For a family, the same as [`tick_all_from`].
            ///
            /// # Panics
            /// If there are not as many blackboards as brains.
            pub fn tick_grouped_from<G: #game>(first: usize, #params) {
                tick_all_from(first, brains, blackboards, game, dt);
            }

            /// Ticks at most 256 agents, graph by graph.
            fn tick_sorted<G: #game>(
                first: usize,
                chosen: &[u32],
                brains: &mut [Brain],
                blackboards: &mut [Blackboard],
                game: &mut G,
                time: impl Fn(usize) -> (f32, u64) + Copy,
            ) {
                let mut alike = [0; 256];
                for group in crowd::Groups::of(chosen.iter().map(|&index| brains[index as usize].graph() as usize)).iter() {
                    let size = alike.iter_mut().zip(group).map(|(to, place)| *to = chosen[place]).count();
                    let alike = &alike[..size];
                    match brains[alike[0] as usize].graph() {
                        #(super::Graph::#variants => #modules::tick_chosen(first, alike, brains, |brain| match brain {
                            Brain::#variants(brain) => brain,
                            _ => unreachable!("the agents are sorted by graph"),
                        }, blackboards, game, time),)*
                    }
                }
            }
        }
    }
}
