//! The language's own words, each with a line that says what it does.

pub type Words = &'static [(&'static str, &'static str)];

pub const DECLARATIONS: Words = &[
    ("graph", "Names the graph. A file without it is a library."),
    ("use", "Adds a library's declarations. The path is relative to this file."),
    ("let", "A name for an expression of any type. With parameters it is a function."),
    ("blackboard", "The agent's typed memory: `{ KEY: TYPE = DEFAULT }`."),
    ("enum", "A type with a fixed set of variants."),
    ("targets", "A list of records that the game supplies for each agent. Each also has an `id`."),
    ("factor", "A reading of the world, clamped to [0, 1]. Without `=`, the game computes it."),
    ("curve", "A response to the input `x`, clamped to [0, 1]."),
    ("task", "An action that the game implements."),
    ("root", "Where each pass starts."),
    ("sequence", "A named chain of steps, which may have parameters."),
    ("choice", "Scores its evaluators and follows one. Its own arrow is the fallback."),
    ("test", "A scenario that `usl test` runs."),
];

pub const OPENERS: Words = &[
    ("event", "A list that the brain holds, and that the game sends to: `event noise(keep: 5s, most: 4) { FIELDS }`."),
    ("extend", "`extend choice NAME { … }` adds, overrides and removes evaluators."),
    ("override", "Replaces a library's `let`, factor, curve or sequence, or in an `extend` an evaluator."),
];

pub const IN_EXTENSION: Words = &[
    ("override", "`override evaluator NAME …` replaces that evaluator in its place."),
    ("remove", "Takes an evaluator out of the choice."),
];

pub const FINALLY: Words = &[("finally", "`set`s and tasks that run once when the chain ends, for whatever reason.")];

pub const IN_CHOICE: Words = &[("evaluator", "One option of a choice: how it is scored, and where it leads.")];

pub const CLAUSES: Words = &[
    ("when", "The evaluator is eligible only if this holds."),
    ("while", "A `when` that is also tested at every tick of the branch."),
];

pub const STEPS: Words = &[
    ("wait", "`wait(DURATION)` succeeds once that much time has passed."),
    ("set", "`set(KEY: VALUE, …)` evaluates all the values, and then writes the keys."),
    ("fail", "Fails at once."),
    ("until", "`until(CONDITION)` succeeds in the first tick in which that holds."),
    ("if", "`if CONDITION { … } else { … }` tests once, as it starts."),
    ("do", "Runs a sequence or a choice to its end, and comes back with its result."),
    ("try", "Goes on even if the step fails."),
    ("atomic", "No rethink outside the step interrupts it."),
];

pub const BLOCKS: Words = &[
    ("within", "`within(DURATION) { … }` aborts its chain and fails once that time has passed."),
    ("repeat", "`repeat(COUNT) { … }` runs that many rounds, and fails when one does."),
    ("loop", "`loop { … }` runs rounds until one fails."),
    ("attempt", "`attempt(COUNT) { … }` runs rounds until one succeeds, at most that many."),
    ("all", "`all { A, B }` runs its arms side by side. It succeeds when all have, and fails when one does."),
    ("race", "`race { A, B }` runs its arms side by side, and ends as the first to end does."),
];

pub const EVERY: Words = &[("every", "Starts rounds at this rate, whatever the frame rate.")];

pub const EVENT_OPTIONS: Words = &[
    ("keep", "How long an event stays in the list. The default is 5s."),
    ("most", "How many the list holds, from 1 to 32. The default is 4."),
];

pub const COMMITMENTS: Words = &[
    ("soft", "While its branch runs, its score may rise but never falls."),
    ("hard", "As `soft`, and only a higher rank breaks in."),
    ("true", "While its branch runs, it keeps the score that it was picked with."),
    ("false", "It is scored afresh at every rethink."),
];

pub const ELSE: Words =
    &[("else", "After a step: what replaces the rest of the chain if it fails. After `if`: the other value.")];

pub const IN_EXPRESSION: Words = &[
    ("if", "`if CONDITION { A } else { B }`."),
    ("match", "A value for each variant of an enum: `match KEY { a => 0.2, _ => 1 }`."),
    ("true", "A bool."),
    ("false", "A bool."),
    ("none", "No entity."),
];

pub const IN_CURVE: Words = &[
    ("x", "The curve's input, from 0 to 1."),
    ("keys", "A curve through points: `keys { 0: 0, 0.4: 0.1 cubic, 1: 1 }`."),
];

pub const KEY_MODES: Words = &[
    ("linear", "A straight line to the next key."),
    ("constant", "Holds this value until the next key."),
    ("cubic", "A smooth segment. `cubic(arrive: 0, leave: 2)` sets its tangents."),
];

pub const TANGENTS: Words = &[("arrive", "The slope into this key."), ("leave", "The slope out of this key.")];

pub const HISTORY: Words = &[
    ("active", "Whether this evaluator's branch is running."),
    ("elapsed", "Seconds since this evaluator's branch started, or 0 if it is not running."),
    ("since", "Seconds since this evaluator's branch last ended, or infinity if it never ran."),
];

pub const TYPES: Words = &[
    ("float", "A 32-bit float. `float(0, 5)` states its usual range."),
    ("int", "A 32-bit integer that wraps. `int(0, 30)` states its usual range."),
    ("bool", "`true` or `false`."),
    ("vec3", "Three floats: `.x`, `.y` and `.z`."),
    ("rotator", "Three angles in degrees: `.pitch`, `.yaw` and `.roll`."),
    ("entity", "A handle to something in the game, or `none`."),
    ("name", "A text such as `\"calm\"`, or `none`. For Unreal, also `name(String)` and `name(GameplayTag)`."),
    ("class", "The name of a class in the game, or `none`. For Unreal, `class(Actor)` states its base."),
    ("enum", "`enum { a, b }`: one of these variants."),
];

pub const CHOICE_OPTIONS: Words = &[
    ("pick", "`best` (the default), `first`, or `weighted` for a random pick in proportion to score."),
    ("top", "With `pick: weighted`, drops candidates that score less than this share of the best."),
    ("threshold", "An evaluator must score more than this. The default is 0."),
    ("momentum", "The last pick's score is multiplied by 1 plus this."),
    ("rethink", "Scores again this often while a branch runs. `0s` is every tick."),
];

pub const EVALUATOR_OPTIONS: Words = &[
    ("weight", "Multiplies the score. The default is 1."),
    ("rank", "An eligible evaluator of a higher rank always wins. The default is 0."),
    ("cooldown", "How long the evaluator is barred after its branch ends."),
    ("combine", "How the pairs' values become one. The default is `product`."),
    ("commit", "`soft`, `hard` or `true`: the evaluator stays eligible while its branch runs."),
    ("each", "Scores the evaluator once for each record of this list."),
    ("on", "As `each` over an event, whose record leaves the list as the branch starts."),
    ("into", "The key that gets the picked record's `id`, or `{ KEY: FIELD, … }`."),
    ("follow", "As `into`, and written again by every rethink that keeps the pick."),
    ("retry", "How long the evaluator, or with `each` the record, is barred after its branch fails."),
    ("remember", "How many records `retry` can bar at once, up to 32."),
];

pub const STATEMENTS: Words = &[
    ("tick", "Ticks the brain: `tick`, or `tick(3, dt: 100ms)`."),
    ("set", "Sets keys, the game's factors and target lists."),
    ("send", "Sends an event: `send noise(loudness: 0.8)`."),
    ("expect", "Fails the test unless this holds."),
    ("finish", "Ends a running task: `finish success`, or `finish TASK failure`."),
    ("abort", "Ends the pass."),
    ("rethink", "Makes every active choice score again at the next tick."),
];

pub const EXPECTATIONS: Words = &[
    ("running", "`expect running TASK(ARGUMENTS)`, or `expect !running TASK`."),
    ("picked", "`expect picked CHOICE.EVALUATOR`. `CHOICE.none` is the fallback."),
    ("status", "What the last tick returned: `running`, `success` or `failure`."),
];

#[cfg(test)]
mod tests {
    use usgraph_compiler::check;

    fn names(words: super::Words) -> Vec<&'static str> {
        words.iter().map(|(name, _)| *name).collect()
    }

    #[test]
    fn the_lists_keep_up_with_the_language() {
        assert_eq!(names(super::DECLARATIONS), usgraph_dsl::token::DECLARATIONS);
        assert_eq!(names(super::OPENERS), usgraph_dsl::token::OPENERS);
        assert_eq!(names(super::EVENT_OPTIONS), check::EVENT_OPTIONS);
        assert_eq!(names(super::CHOICE_OPTIONS), check::CHOICE_OPTIONS);
        assert_eq!(names(super::EVALUATOR_OPTIONS), check::EVALUATOR_OPTIONS);
    }
}
