//! Lowers the steps that hold others to frames, tests and rounds.

use super::Lowering;
use super::chains::{FAIL, SUCCEED, Site};
use super::slots::Depth;
use crate::expr::{Binary, Kind, Leaf, Reading};
use crate::graph::{self, Chain, Duration, Rounds};
use crate::ids::{ExprId, FrameId, SlotId, StepId};
use crate::interface::Type;
use crate::program::{Action, Clock, Local, Pace, SlotType, Target};

impl Lowering<'_> {
    pub(super) fn holder(&mut self, source: &graph::Action, path: &str, site: Site) -> StepId {
        if let graph::Action::Arms { race, arms } = source {
            return self.arms(*race, arms, path, site);
        }
        let ((step, frame), inside) = (self.open(path.to_owned(), site), site.inside(path));
        let body = match source {
            graph::Action::Do(link) => self.arrow(link, inside),
            graph::Action::Block { limit, body } => {
                self.frames[frame].limit = limit.map(|limit| self.duration(limit));
                self.frames[frame]
                    .limit
                    .into_iter()
                    .for_each(|limit| self.slots.level_timer(self.frames[frame].level, limit));
                self.framed(frame, body, inside)
            }
            graph::Action::If { cases, otherwise } => self.fork(cases, otherwise.as_ref(), inside),
            graph::Action::Loop { rounds, every, body } => self.rounds(frame, *rounds, *every, body, inside),
            _ => unreachable!("no other step holds steps"),
        };
        self.steps[step].action = Action::Do { frame, body };
        step
    }

    /// A chain that has no frame of its own unless its clean-up needs one.
    fn scoped(&mut self, chain: &Chain, site: Site) -> Target {
        if chain.finally.is_empty() {
            return self.chain(chain, site);
        }
        let (step, frame) = self.open(format!("{}/block()#0", site.owner), site);
        let owner = format!("{}/inside", site.owner);
        self.fill(step, frame, chain, site.inside(&owner));
        Target::Step(step)
    }

    fn fork(&mut self, cases: &[(ExprId, Chain)], otherwise: Option<&Chain>, site: Site) -> Target {
        let mut tests = Vec::new();
        for (number, (condition, chain)) in cases.iter().enumerate() {
            let (owner, test) = (format!("{}/case()#{number}", site.owner), Action::Test(self.expr(*condition)));
            let test = self.push(owner.clone(), test, site);
            self.steps[test].on_success = self.scoped(chain, Site { owner: &owner, ..site });
            tests.push(test);
        }
        let owner = format!("{}/otherwise", site.owner);
        let last = otherwise.map_or(SUCCEED, |chain| self.scoped(chain, Site { owner: &owner, ..site }));
        tests.into_iter().rfold(last, |next, test| {
            self.steps[test].on_failure = next;
            Target::Step(test)
        })
    }

    fn arms(&mut self, race: bool, chains: &[Chain], path: &str, site: Site) -> StepId {
        let (step, mut arms) = (self.push(path.to_owned(), Action::Arms { race, arms: Vec::new() }, site), Vec::new());
        for (number, chain) in (0..).zip(chains) {
            let (strand, owner) = (self.slots.arm(site.depth.strand, number), format!("{path}/arm#{number}"));
            arms.push((strand, self.scoped(chain, Site { owner: &owner, depth: Depth { strand, level: 0 }, ..site })));
        }
        self.steps[step].action = Action::Arms { race, arms };
        step
    }

    /// The body of a loop's frame: its set-up, and then for each round a test, a pause, the chain and a count.
    fn rounds(&mut self, frame: FrameId, rounds: Rounds, every: Option<Duration>, body: &Chain, site: Site) -> Target {
        let pace = self.running_time(every).map(|period| self.pace(frame, period));
        let started =
            self.local(frame, "started", "Whether a round has started in this tick", SlotType::Bool, Clock::Cleared, 1);
        let count = match rounds {
            Rounds::Loop => None,
            Rounds::Repeat(count) | Rounds::Attempt(count) => Some(self.counter(frame, count)),
        };
        let mut add = |name: &str, action| self.push(format!("{}/{name}()#0", site.owner), action, site);
        let set_up =
            [pace.map(|pace| add("pace", Action::Pace(pace))), count.as_ref().map(|it| add("count", it[0].clone()))];
        let test = count.as_ref().map(|it| add("more", it[1].clone()));
        let pause = add("round", Action::Round { started, pace });
        let (round, inner) = self.open(format!("{}/body()#0", site.owner), site);
        self.fill(round, inner, body, site.inside(site.owner));
        let tally = count.map(|[.., less]| self.push(format!("{}/tally()#0", site.owner), less, site));

        let before: Vec<StepId> = set_up.into_iter().chain([test, Some(pause), Some(round)]).flatten().collect();
        before.windows(2).for_each(|pair| self.steps[pair[0]].on_success = Target::Step(pair[1]));
        let again = Target::Step(tally.unwrap_or(pause));
        let attempts = matches!(rounds, Rounds::Attempt(_));
        (self.steps[round].on_success, self.steps[round].on_failure) =
            if attempts { (SUCCEED, again) } else { (again, FAIL) };
        if let Some((test, tally)) = test.zip(tally) {
            self.steps[test].on_failure = if attempts { FAIL } else { SUCCEED };
            self.steps[tally].on_success = Target::Step(test);
        }
        Target::Step(before[0])
    }

    /// What sets a loop's count, tests it, and takes 1 from it.
    fn counter(&mut self, frame: FrameId, count: ExprId) -> [Action; 3] {
        let slot = self.local(frame, "rounds", "How many rounds are left", SlotType::Int, Clock::Still, 0);
        self.frames[frame].locals.last_mut().into_iter().for_each(|local| local.ty = Some(Type::Int));
        let (left, [zero, one]) =
            (self.exprs.leaf(Kind::Int, Leaf::Slot(slot, Reading::Value)), [0, 1].map(|it| self.exprs.int(it)));
        let (more, less) =
            (self.exprs.binary(Binary::IntLess, zero, left), self.exprs.binary(Binary::IntSubtract, left, one));
        [Action::Bind(vec![(slot, self.expr(count))]), Action::Test(more), Action::Bind(vec![(slot, less)])]
    }

    fn pace(&mut self, frame: FrameId, period: Duration) -> Pace {
        let (period, longest) = match period {
            Duration::Fixed(micros) => (Duration::Fixed(micros.min(Pace::LONGEST)), micros.min(Pace::LONGEST)),
            computed => (computed, Pace::LONGEST),
        };
        let turn =
            self.local(frame, "turn", "Until the next round, plus a period", SlotType::U32, Clock::Down, 2 * longest);
        let kept = matches!(period, Duration::Computed { .. })
            .then(|| self.local(frame, "period", "The loop's period", SlotType::U64, Clock::Still, longest));
        Pace { turn, period, kept }
    }

    /// A slot that the loops of one level share.
    fn local(
        &mut self,
        frame: FrameId,
        name: &'static str,
        doc: &str,
        ty: SlotType,
        clock: Clock,
        largest: u64,
    ) -> SlotId {
        let slot = self.slots.shared(self.frames[frame].level, name, doc, (ty, clock));
        self.slots.widen(slot, largest);
        self.frames[frame].locals.push(Local { name: name.to_owned(), slot, ty: None, largest });
        slot
    }
}
