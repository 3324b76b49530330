//! The imported curve, as the compiler evaluates it, beside a plain model of Unreal's evaluation.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_import::{Options, from_text};

fn compiled(property_text: &str) -> impl Fn(f64) -> f64 + use<> {
    let text = from_text(property_text, &Options::default()).unwrap().unwrap().text;
    let checked = check("curve.usl", &text, &mut MemoryLoader::default());
    assert!(!checked.has_errors(), "{text}\n{:?}", checked.diagnostics);
    move |x| checked.index.sampler(&checked.index.curves[0])(x as f32).into()
}

#[derive(Clone, Copy, Debug)]
struct Key {
    time: f64,
    value: f64,
    mode: &'static str,
    arrive: f64,
    leave: f64,
}

fn unreal(keys: &[Key], beyond: &str, t: f64) -> f64 {
    let (first, last) = (keys[0], keys[keys.len() - 1]);
    if (first.time..=last.time).contains(&t) {
        let index = keys[..keys.len() - 1].iter().rposition(|key| key.time <= t).unwrap();
        let (a, b) = (keys[index], keys[index + 1]);
        let (width, s) = (b.time - a.time, (t - a.time) / (b.time - a.time));
        return match a.mode {
            "Constant" => {
                if t < b.time {
                    a.value
                } else {
                    b.value
                }
            }
            "Linear" => a.value + s * (b.value - a.value),
            _ => {
                a.value
                    + (b.value - a.value) * s * s * (3.0 - 2.0 * s)
                    + width * s * (1.0 - s) * (a.leave * (1.0 - s) - b.arrive * s)
            }
        };
    }
    let (end, next, sign) = if t < first.time { (first, keys[1], -1.0) } else { (last, keys[keys.len() - 2], 1.0) };
    let turns = sign * ((t - end.time).abs() / (last.time - first.time)).ceil();
    let inside = t - turns * (last.time - first.time);
    match beyond {
        "Constant" => end.value,
        "Linear" => end.value + (t - end.time) * (next.value - end.value) / (next.time - end.time),
        "Oscillate" if turns % 2.0 != 0.0 => unreal(keys, beyond, first.time + last.time - inside),
        "CycleWithOffset" => unreal(keys, beyond, inside) + turns * (last.value - first.value),
        _ => unreal(keys, beyond, inside),
    }
}

fn keys() -> impl Strategy<Value = Vec<Key>> {
    let mode = prop::sample::select(&["Linear", "Constant", "Cubic"][..]);
    let key = (0.0..1.0, mode, -3.0..3.0, -3.0..3.0);
    prop::collection::btree_map(-4..20, key, 2..6).prop_map(|keys| {
        let key =
            |(time, (value, mode, arrive, leave))| Key { time: f64::from(time) / 16.0, value, mode, arrive, leave };
        keys.into_iter().map(key).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_mix_of_modes_and_extrapolation_keeps_its_shape(
        keys in keys(),
        beyond in prop::sample::select(&["Constant", "Linear", "Cycle", "CycleWithOffset", "Oscillate"][..]),
    ) {
        let listed: Vec<_> = keys.iter().map(|Key { time, value, mode, arrive, leave }| {
            format!("(InterpMode=RCIM_{mode},Time={time},Value={value},ArriveTangent={arrive},LeaveTangent={leave})")
        }).collect();
        let curve = compiled(&format!("(Keys=({}),PreInfinityExtrap=RCCE_{beyond},PostInfinityExtrap=RCCE_{beyond})", listed.join(",")));
        // These inputs include every key's time. A mirrored step jumps at the same time, but from the other side.
        let is_mirrored_step = beyond == "Oscillate" && keys.iter().any(|key| key.mode == "Constant");
        for x in (0..=64).filter(|step| step % 4 != 0 || !is_mirrored_step).map(|step| f64::from(step) / 64.0) {
            let expected = unreal(&keys, beyond, x).clamp(0.0, 1.0);
            prop_assert!((curve(x) - expected).abs() < 1e-5, "at {x}: {} for {expected}", curve(x));
        }
    }
}

#[test]
fn two_keys_at_one_time_are_a_jump() {
    let curve = compiled("(Keys=((),(Time=0.5,Value=0.25),(Time=0.5,Value=0.75),(Time=1,Value=1)))");
    for (x, expected) in [(0.25, 0.125), (0.4999, 0.24995), (0.5, 0.75), (0.75, 0.875)] {
        assert!((curve(x) - expected).abs() < 1e-6, "at {x}");
    }
}

#[test]
fn weighted_tangents_stay_within_the_stated_tolerance() {
    // A slope of 0.75 and a length of 0.5 put the first handle at (0.4, 0.3). The second is flat, at (0.1, 1).
    let curve = compiled(
        "(Keys=((InterpMode=RCIM_Cubic,TangentWeightMode=RCTWM_WeightedLeave,LeaveTangent=0.75,LeaveTangentWeight=0.5),\
         (TangentWeightMode=RCTWM_WeightedBoth,Time=1,Value=1,ArriveTangentWeight=0.9)))",
    );
    for s in (0..=500).map(|step| f64::from(step) / 500.0) {
        let along = |first: f64, second: f64| 3.0 * s * (1.0 - s) * ((1.0 - s) * first + s * second) + s.powi(3);
        assert!((curve(along(0.4, 0.1)) - along(0.3, 1.0)).abs() < 0.001, "at {s}");
    }
}
