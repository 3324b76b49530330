//! The report's plots, as inline SVG.

use super::tally::{Choice, Dither};
use crate::markup::escape;
use crate::numbers;
use crate::traces::FALLBACK;

const WIDTH: f64 = 900.0;
const RIGHT: f64 = 20.0;
const AXIS: f64 = 26.0;
const COLOURS: [&str; 10] =
    ["#3b75af", "#ef8636", "#519e3e", "#c53a32", "#8d69b8", "#57b8c9", "#d57dbe", "#b5b53c", "#84584e", "#1f3f66"];

pub fn colour(choice: &Choice, option: usize) -> &'static str {
    if choice.options[option].name == FALLBACK { "#a3a9b1" } else { COLOURS[option % COLOURS.len()] }
}

/// Maps a range of values onto a range of pixels.
struct Scale {
    values: [f64; 2],
    pixels: [f64; 2],
}

impl Scale {
    fn over(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let finite = values.filter(|value| value.abs() < 1e15);
        let [low, high] = finite.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        let values = if low > high { [0.0, 1.0] } else { [low, high.max(low + 1e-3 * low.abs().max(1.0))] };
        Self { values, pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let share = (value - self.values[0]) / (self.values[1] - self.values[0]);
        self.pixels[0] + share.clamp(0.0, 1.0) * (self.pixels[1] - self.pixels[0])
    }

    /// At most about `count` round values, each with its pixel and its text.
    fn marks(&self, count: f64) -> impl Iterator<Item = (f64, String)> {
        let apart = (self.values[1] - self.values[0]) / count;
        numbers::marks(self.values, apart).map(|(value, label)| (self.at(value), label))
    }
}

/// The frame of a plot, with a time axis under `height`.
fn plot(label: &str, time: &Scale, height: f64, body: &str) -> String {
    let below = height + 17.0;
    let mark = |(x, text)| {
        format!(
            "<path class=grid d='M{x:.1} 0V{}'/><text x={x:.1} y={below} text-anchor=middle>{text} s</text>",
            height + 4.0
        )
    };
    let axis: String = time.marks(9.0).map(mark).collect();
    format!("<svg viewBox='0 0 {WIDTH} {}' role=img aria-label='{}'>{axis}{body}</svg>", height + AXIS, escape(label))
}

/// A strip for each of the first agents, coloured by the option that it was in. Where stays were joined, each option
/// has a line of its own within the strip, so that none hides another.
pub fn timelines(choice: &Choice) -> String {
    const ROW: f64 = 22.0;
    const NAME: usize = 24;
    const THINNEST: f64 = 0.5;
    let longest = choice.timelines.iter().map(|it| it.agent.chars().count().min(NAME)).max().unwrap_or(0);
    let left = 20.0 + 7.0 * longest as f64;
    let times = choice.timelines.iter().flat_map(|timeline| &timeline.stays).flatten().flatten().copied();
    let time = Scale::over(times, [left, WIDTH - RIGHT]);
    let (mut body, mut paths) = (String::new(), Vec::new());
    for (row, timeline) in choice.timelines.iter().enumerate() {
        let (y, name) = (row as f64 * ROW + 2.0, escape(&timeline.agent.chars().take(NAME).collect::<String>()));
        body += &format!("<text x={} y={} text-anchor=end>{name}</text>", left - 8.0, y + 13.0);
        let used: Vec<_> = timeline.stays.iter().enumerate().filter(|(_, stays)| !stays.is_empty()).collect();
        let lines = if timeline.grain > 0.0 { used.len() } else { 1 };
        let height = 17.0 / lines as f64;
        for (line, (option, stays)) in used.into_iter().enumerate() {
            let top = y + (line % lines) as f64 * height;
            let bar = |stay: &[f64; 2]| {
                let [from, until] = stay.map(|it| time.at(it));
                format!("M{from:.2} {top:.2}H{:.2}v{height:.2}H{from:.2}z", until.max(from + THINNEST))
            };
            let (fill, name) = (colour(choice, option), escape(&choice.options[option].name));
            let bars: String = stays.iter().map(bar).collect();
            paths.push((
                stays.iter().map(|it| it[1] - it[0]).sum::<f64>(),
                format!("<path fill='{fill}' d='{bars}'><title>{name}</title></path>"),
            ));
        }
    }
    // The rarest are drawn last.
    paths.sort_by(|a, b| b.0.total_cmp(&a.0));
    body.extend(paths.into_iter().map(|(_, path)| path));
    plot(&format!("The picks of {} over time", choice.name), &time, choice.timelines.len() as f64 * ROW, &body)
}

/// The two scores up to the end of the longest run of reversals. A line breaks where its option is not eligible.
pub fn rivalry(dither: &Dither, colours: [&str; 2]) -> String {
    const HEIGHT: f64 = 140.0;
    const LEFT: f64 = 56.0;
    let time = Scale::over(dither.scores.iter().map(|it| it.0), [LEFT + 6.0, WIDTH - RIGHT]);
    let score = Scale::over(dither.scores.iter().flat_map(|it| it.1).flatten().map(f64::from), [HEIGHT - 8.0, 10.0]);
    let mark = |(y, text)| {
        format!(
            "<path class=grid d='M{LEFT} {y:.1}H{}'/><text x={} y={:.1} text-anchor=end>{text}</text>",
            WIDTH - RIGHT,
            LEFT - 6.0,
            y + 4.0
        )
    };
    let mut body: String = score.marks(5.0).map(mark).collect();
    for (side, colour) in colours.into_iter().enumerate() {
        let (mut line, mut joined) = (String::new(), false);
        for (when, scores) in &dither.scores {
            if let Some(value) = scores[side] {
                let (x, y) = (time.at(*when), score.at(value.into()));
                line += &format!("{}{x:.1} {y:.1}", if joined { 'L' } else { 'M' });
                body += &format!("<circle cx={x:.1} cy={y:.1} r=2.5 fill='{colour}'/>");
            }
            joined = scores[side].is_some();
        }
        body += &format!("<path class=line stroke='{colour}' d='{line}'/>");
    }
    plot("The two scores over time", &time, HEIGHT, &body)
}
