//! Writes a function for each choice, which scores it and starts the picked branch, and one that explains it.

use super::control::{line, target};
use super::text::{comment, string};
use super::values::Writer;
use crate::code::put;
use crate::expr::Kind;
use crate::graph::Pick;
use crate::ids::{ChoiceId, ExprId, ListId};
use crate::program::{Choice, Gate, Offer, Program};

/// A weighted pick holds this many records for each evaluator with `each`, up to `MOST_RECORDS` in all.
const RECORDS: usize = 256;
const MOST_RECORDS: usize = 1024;
/// The words of an offer are its record, its raw score, and from here on the values for `into`.
const INTO: usize = 2;

/// What the offers of one choice have in common.
struct Layout<'a> {
    choice: &'a Choice,
    /// Ascending, each once.
    ranks: Vec<i32>,
    /// The lists that it reads, each once.
    lists: Vec<ListId>,
    keeps_raw: bool,
}

impl<'a> Layout<'a> {
    fn of(program: &Program, choice: &'a Choice) -> Self {
        let evaluators = || choice.evaluators.iter().map(|&id| &program.evaluators[id]);
        let mut ranks: Vec<i32> = evaluators().map(|evaluator| evaluator.rank).collect();
        let mut lists: Vec<ListId> = evaluators().filter_map(|evaluator| evaluator.each).collect();
        ranks.sort_unstable();
        ranks.dedup();
        lists.sort_unstable();
        lists.dedup();
        Self { choice, ranks, lists, keeps_raw: program.levels[choice.level].held.is_some() }
    }
}

pub fn choose(w: &mut Writer, id: ChoiceId) {
    let program = w.program;
    let choice = &program.choices[id];
    let layout = Layout::of(program, choice);
    let level = &program.levels[choice.level];
    let (count, frame) = (choice.evaluators.len(), w.slot(level.frame));
    let timer = level.timer.zip(choice.timed_rethink());
    put!(w.code, "// choice {} ({})", comment(&choice.name), line(&choice.line));
    w.code.cpp_doc(&choice.doc);
    w.block(&format!("Target choice_{}(bool rethinking) {{", id.0), "}\n", |w| {
        let mut frames: Vec<String> = program.branches(id).map(|branch| branch.frame.code().to_string()).collect();
        frames.extend(choice.fallback.is_none().then(|| "0".to_owned()));
        put!(w.code, "static constexpr std::uint32_t frames[] = {{{}}};", frames.join(", "));
        score(w, &layout);

        w.code.lines("\nconst std::uint32_t picked = pick.picked();");
        let record = "as_entity(pick.words.at[0])";
        if let Some(last) = choice.last {
            put!(w.code, "store({}, picked == {count} ? 0 : frames[picked]);", w.slot(last));
        }
        if let Some(last_record) = choice.last_record {
            put!(w.code, "{} = {record};", w.slot(last_record));
        }
        if let Some(due) = level.due {
            put!(w.code, "{} = false;", w.slot(due));
        }
        if timer.is_some() {
            put!(w.code, "restart_timer_{}();", id.0);
        }
        let same_record = match level.record.filter(|_| !layout.lists.is_empty()) {
            Some(slot) => format!(" && (picked == {count} || {record} == {})", w.slot(slot)),
            None => String::new(),
        };
        w.code.lines("if (rethinking) {");
        put!(w.code, "if (frames[picked] == {frame}{same_record}) return Target::none;");
        put!(w.code, "interrupt({});\n}}\n\nstore({frame}, frames[picked]);", choice.level);
        start_branch(w, choice);
    });
    if let Some((slot, duration)) = timer {
        w.block(&format!("void restart_timer_{}() {{", id.0), "}\n", |w| w.start_timer(slot, duration));
    }
}

fn start_branch(w: &mut Writer, choice: &Choice) {
    let program = w.program;
    let level = &program.levels[choice.level];
    let resets = [
        (level.elapsed, "0"),
        (level.held, "as_float(pick.words.at[1])"),
        (level.record, "as_entity(pick.words.at[0])"),
    ];
    let resets: String =
        resets.iter().filter_map(|&(slot, value)| Some(format!("{} = {value};\n", w.slot(slot?)))).collect();
    if !resets.is_empty() {
        put!(w.code, "if (picked != {}) {{\n{resets}}}", choice.evaluators.len());
    }
    w.code.lines("switch (picked) {");
    for (index, evaluator) in choice.evaluators.iter().map(|&id| &program.evaluators[id]).enumerate() {
        let next = format!("return {};  // {}.", target(evaluator.branch.target), comment(&evaluator.name));
        if evaluator.into.is_empty() {
            put!(w.code, "case {index}: {next}");
            continue;
        }
        put!(w.code, "case {index}: {{");
        for (at, &(cell, value)) in evaluator.into.iter().enumerate() {
            let read = match program.exprs.kind(value) {
                Kind::Float => "as_float",
                Kind::Int => "as_int",
                Kind::Bool => "as_bool",
                Kind::Entity => "as_entity",
            };
            w.write(cell, &format!("{read}(pick.words.at[{}])", INTO + at));
        }
        put!(w.code, "{next}\n}}");
    }
    let otherwise = choice.fallback.map_or("Target::fail".to_owned(), |fallback| target(fallback.target));
    put!(w.code, "default: return {otherwise};\n}}");
}

/// Declares `pick`, and makes every offer to it.
fn score(w: &mut Writer, layout: &Layout) {
    let (program, choice) = (w.program, layout.choice);
    let level = &program.levels[choice.level];
    let evaluators = || choice.evaluators.iter().map(|&id| &program.evaluators[id]);
    let count = choice.evaluators.len();
    let size = INTO + evaluators().map(|evaluator| evaluator.into.len()).max().unwrap_or(0);
    w.memo(choice.offers.iter().flat_map(|offer| offer.roots(program, true)).chain([choice.top]));
    if choice.pick != Pick::Weighted || count == 0 {
        put!(w.code, "{}<{count}, {size}> pick;", if choice.pick == Pick::First { "First" } else { "Best" });
        return offers(w, layout);
    }
    let capacity = count + MOST_RECORDS.min(RECORDS * evaluators().filter(|it| it.each.is_some()).count());
    let record = level.record.map_or("Entity()".to_owned(), |slot| w.slot(slot));
    put!(w.code, "Weighted<{count}, {size}, {capacity}> pick(frames, {}, {record});", w.slot(level.frame));
    let top = w.value(choice.top);
    let random = w.slot(program.state.random.expect("a weighted choice has random numbers"));
    w.block("do {", &format!("}} while (pick.again({top}, {random}));"), |w| offers(w, layout));
}

/// The offers that cost the game nothing come first, so that the gates of the others have a score to beat.
fn offers(w: &mut Writer, layout: &Layout) {
    let program = w.program;
    for list in [None].into_iter().chain(layout.lists.iter().copied().map(Some)) {
        let mut offers: Vec<&Offer> = layout.choice.offers.iter().collect();
        offers.retain(|offer| program.evaluators[offer.evaluator].each == list);
        offers.sort_by_key(|offer| {
            (!offer.gates.is_empty()).then_some(std::cmp::Reverse(program.evaluators[offer.evaluator].rank))
        });
        let all = |w: &mut Writer| offers.iter().for_each(|each| offer(w, layout, each));
        let Some(list) = list else {
            all(w);
            continue;
        };
        let roots: Vec<ExprId> = offers.iter().flat_map(|offer| offer.roots(program, layout.keeps_raw)).collect();
        w.code.gap();
        w.hoist(&roots);
        w.visit(list, &roots, all);
    }
}

fn offer(w: &mut Writer, layout: &Layout, offer: &Offer) {
    let program = w.program;
    let evaluator = &program.evaluators[offer.evaluator];
    let index = layout.choice.evaluators.partition_point(|&other| other < offer.evaluator);
    let place = format!("{index}, {}", layout.ranks.partition_point(|&rank| rank < evaluator.rank));
    put!(w.code, "\n// evaluator {} ({})", comment(&evaluator.name), line(&evaluator.line));
    w.code.cpp_doc(&evaluator.doc);
    let make = |w: &mut Writer| {
        let values = w.values(&offer.roots(program, layout.keeps_raw)[offer.gates.len()..]);
        let (score, rest) = (&values[0], values[1..].iter().map(|value| format!("to_word({value})")));
        if layout.lists.is_empty() && !layout.keeps_raw {
            return put!(w.code, "pick.offer({place}, {score});");
        }
        let record = if evaluator.each.is_some() { "to_word(record.id)" } else { "0" };
        let mut words: Vec<String> = [record.to_owned()].into_iter().chain(rest).collect();
        if !layout.keeps_raw {
            words.insert(1, "0".into());
        }
        put!(w.code, "pick.offer({place}, {score}, {{{{{}}}}});", words.join(", "));
    };
    if offer.gates.is_empty() {
        return make(w);
    }
    w.block("do {", "} while (false);", |w| {
        for gate in &offer.gates {
            let test = match *gate {
                Gate::Holds(condition) => w.value(condition),
                Gate::Ceiling(ceiling) => format!("pick.wants({place}, {})", w.value(ceiling)),
            };
            put!(w.code, "if (!{test}) break;");
        }
        make(w);
    });
}

pub fn explain(w: &mut Writer, id: ChoiceId) {
    let program = w.program;
    let choice = &program.choices[id];
    let level = &program.levels[choice.level];
    let open = format!("template <class Report>\nvoid explain_{}([[maybe_unused]] Report& report) {{", id.0);
    let roots = |offers: &[Offer]| -> Vec<ExprId> {
        let pairs = program.evaluators[offers[0].evaluator].pairs.iter().flat_map(|pair| [pair.input, pair.value]);
        offers.iter().map(|offer| offer.score).chain(pairs).collect()
    };
    let groups = || choice.offers.chunk_by(|a, b| a.evaluator == b.evaluator);
    w.block(&open, "}\n", |w| {
        w.memo(groups().flat_map(roots));
        for offers in groups() {
            let (evaluator, roots) = (&program.evaluators[offers[0].evaluator], roots(offers));
            let report = |w: &mut Writer| {
                let values = w.values(&roots);
                let (scores, numbers) = values.split_at(offers.len());
                let score = scores.iter().rev().fold("0.0f".to_owned(), |or, it| format!("{it} > 0.0f ? {it} : {or}"));
                let pairs = evaluator.pairs.iter().zip(numbers.chunks(2));
                let pairs: Vec<String> = pairs
                    .map(|(pair, both)| format!("{{{}, {}}}", string(&pair.input_text), both.join(", ")))
                    .collect();
                if !pairs.is_empty() {
                    put!(w.code, "const Pair pairs[] = {{{}}};", pairs.join(", "));
                }
                let mut picked = format!("{} == {}", w.slot(level.frame), evaluator.branch.frame.code());
                if let Some(record) = level.record.filter(|_| evaluator.each.is_some()) {
                    picked += &format!(" && {} == record.id", w.slot(record));
                }
                let names = [&choice.name, &evaluator.name].map(|name| string(name)).join(", ");
                let rank = super::names::literal(Kind::Int, evaluator.rank.into());
                let record = match evaluator.each {
                    Some(list) => format!("{}, record.id", string(&program.interface.lists[list].name)),
                    None => "nullptr, Entity()".into(),
                };
                let (first, count) = (if pairs.is_empty() { "nullptr" } else { "pairs" }, pairs.len());
                put!(w.code, "report(Score{{{names}, {rank}, {record}, {score}, {picked}, {first}, {count}}});");
            };
            match evaluator.each {
                Some(list) => w.visit(list, &roots, report),
                None => w.block("{", "}", report),
            }
        }
    });
}
