//! Writes out what Unreal extrapolates, as far as the inputs 0 and 1. A USL curve is flat beyond its keys.

use crate::curve::{Beyond, Curve};
use crate::segment::{Segment, instant};

/// The most segments that repetition may add on one side.
const MAX_REPEATED: f64 = 1000.0;

/// `inner` is the segments between the curve's keys, which are in order. The result ends in a segment of no width.
pub fn to_unit_range(curve: &Curve, inner: &[Segment], notes: &mut Vec<String>) -> Vec<Segment> {
    let (first, last) = (curve.keys[0], curve.keys[curve.keys.len() - 1]);
    let mut side = |beyond: Beyond, direction: f64| {
        outside(curve, inner, beyond, direction).unwrap_or_else(|| {
            let end = if direction < 0.0 { "before its first" } else { "after its last" };
            notes.push(format!("it repeats too often to write out, so it is flat {end} key"));
            Vec::new()
        })
    };
    let (mut segments, mut after) = (side(curve.before, -1.0), side(curve.after, 1.0));
    if segments.is_empty() && inner.first().map_or(last.value, |start| start.values[0]) != first.value {
        segments.push(Segment::flat([first.time - instant(first.time), first.time], first.value));
    }
    segments.extend(inner);
    segments.push(Segment::flat([last.time; 2], last.value));
    // After the last key, the instant of a jump still belongs to the value before it.
    for segment in &mut after {
        let before = segments.last_mut().expect("the last key is there");
        let jumps = (before.values[1] - segment.values[0]).abs() > 1e-9;
        if before.times[0] == before.times[1] {
            if jumps {
                segment.times[0] += instant(segment.times[0]);
                before.times[1] = segment.times[0];
            } else {
                segments.pop();
            }
        }
        segments.push(*segment);
    }
    segments
}

/// What lies beyond one end, in the order of time. Each stretch after the end closes with a segment of no width.
fn outside(curve: &Curve, inner: &[Segment], beyond: Beyond, direction: f64) -> Option<Vec<Segment>> {
    let keys = &curve.keys;
    let (first, last) = (keys[0], keys[keys.len() - 1]);
    let is_after = direction > 0.0;
    let distance = if is_after { 1.0 - last.time } else { first.time };
    if distance <= 0.0 || inner.is_empty() || beyond == Beyond::Flat {
        return Some(Vec::new());
    }
    if beyond == Beyond::Line {
        let (end, next) = if is_after { (last, keys[keys.len() - 2]) } else { (first, keys[1]) };
        let apart = next.time - end.time;
        let slope = if apart.abs() < 1e-8 { 0.0 } else { (next.value - end.value) / apart };
        let edge = end.value + slope * distance * direction;
        return Some(if is_after {
            vec![Segment::line([end.time, 1.0], [end.value, edge]), Segment::flat([1.0; 2], edge)]
        } else {
            vec![Segment::line([0.0, end.time], [edge, end.value])]
        });
    }
    let period = last.time - first.time;
    let count = (distance / period).ceil();
    if count * inner.len() as f64 > MAX_REPEATED {
        return None;
    }
    let mut segments = Vec::new();
    for turn in if is_after { 1..count as i32 + 1 } else { -(count as i32)..0 } {
        let (shift, is_mirrored) = (f64::from(turn) * period, beyond == Beyond::Oscillate && turn % 2 != 0);
        let rise = if beyond == Beyond::CycleWithOffset { f64::from(turn) * (last.value - first.value) } else { 0.0 };
        if is_mirrored {
            segments.extend(
                inner.iter().rev().map(|segment| segment.mapped([-1.0, first.time + last.time + shift], [1.0, 0.0])),
            );
        } else {
            segments.extend(inner.iter().map(|segment| segment.mapped([1.0, shift], [1.0, rise])));
        }
        if is_after {
            segments
                .push(Segment::flat([last.time + shift; 2], if is_mirrored { first.value } else { last.value + rise }));
        }
    }
    Some(segments)
}
