//! The areas as an SVG map: from above and, if the deaths differ in height, from the side.

use usgraph_clustering::{Cluster, Clustering, Kind};

use super::report::{coordinate, deadliest_first, summary};
use crate::markup::escape;
use crate::numbers;

const WIDTH: f64 = 960.0;
const LEFT: f64 = 84.0;
const PLOT_WIDTH: f64 = WIDTH - LEFT - 30.0;
const HEADER: f64 = 100.0;

/// A viewer chokes on many more shapes, and they would be smaller than a pixel.
const MOST_AREAS: usize = 10_000;
const MOST_DOTS: usize = 20_000;

/// For 1, 2, … 8 or more deaths: the default cost tiers.
const HEAT: [&str; 8] = ["#fed976", "#feb24c", "#fd9a3f", "#fc7a35", "#f9502b", "#e31a1c", "#bd0026", "#800026"];
const INSTIGATOR: &str = "#2166ac";

struct Map {
    radius: f64,
    /// The least deadly first, so that the deadliest are drawn on top.
    areas: Vec<Cluster>,
    dots: Vec<(Kind, [f64; 3])>,
}

/// One projection: x across and `axis` up, at one scale on both.
struct View {
    axis: usize,
    top: f64,
    height: f64,
    scale: f64,
    middle: [f64; 2],
}

pub fn draw(clustering: &Clustering, title: &str) -> String {
    let mut areas = deadliest_first(clustering);
    areas.sort_by_key(|area| area.count);
    let left_out = areas.drain(..areas.len().saturating_sub(MOST_AREAS)).len();
    let every = areas.iter().map(|area| area.count).sum::<usize>().div_ceil(MOST_DOTS).max(1);
    let members = areas.iter().filter_map(|area| clustering.members(area.id)).flatten().step_by(every);
    let dots = members.filter_map(|id| clustering.entry(id)).map(|entry| (entry.kind, entry.position)).collect();
    let map = Map { radius: clustering.settings().radius, areas, dots };

    let mut subtitle = summary(clustering);
    if left_out > 0 {
        subtitle += &format!("; the {left_out} smallest areas are not drawn");
    }
    if every > 1 {
        subtitle += &format!("; one position in {every} is drawn");
    }
    let [x, y, z] = [0, 1, 2].map(|axis| map.extent(axis));
    let tall = z.1 > 3.5 * map.radius;
    let scale = (PLOT_WIDTH / x.1).min(640.0 / y.1).min(if tall { 640.0 / z.1 } else { f64::INFINITY });
    let (mut body, mut top) = (String::new(), HEADER);
    for (axis, (middle, size)) in [(1, y), (2, z)].into_iter().take(1 + usize::from(tall)) {
        let view = View { axis, top: top + 24.0, height: (size * scale).max(120.0), scale, middle: [x.0, middle] };
        body += &(view.axes() + &map.shapes(&view));
        top = view.top + view.height + 40.0;
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top:.0}" viewBox="0 0 {WIDTH} {top:.0}" font-family="sans-serif" font-size="12" fill="#333">
<rect width="100%" height="100%" fill="white"/>
<text x="{LEFT}" y="32" font-size="19" font-weight="bold">Deadly areas in {}</text>
<text x="{LEFT}" y="53" font-size="13">{subtitle}</text>
{}{body}</svg>
"##,
        escape(title),
        legend(clustering.entry_count(Kind::Instigator) > 0),
    )
}

fn legend(instigators: bool) -> String {
    let mut text = format!("<text x=\"{LEFT}\" y=\"84\">Deaths in an area:</text>\n");
    let mut swatch = |place: usize, colour: &str, opacity: f64, label: &str| {
        let x = LEFT + 128.0 + 44.0 * place as f64;
        text += &format!(
            "<circle cx=\"{x}\" cy=\"80\" r=\"8\" fill=\"{colour}\" fill-opacity=\"{opacity}\" stroke=\"{colour}\"/><text x=\"{}\" y=\"84\">{label}</text>\n",
            x + 12.0
        );
    };
    for (tier, colour) in HEAT.iter().enumerate() {
        swatch(tier, colour, 0.55, &format!("{}{}", tier + 1, if tier + 1 == HEAT.len() { "+" } else { "" }));
    }
    if instigators {
        swatch(HEAT.len() + 1, INSTIGATOR, 0.2, "Instigators");
    }
    text
}

impl Map {
    /// The middle and the size of what is drawn along an axis, with a margin.
    fn extent(&self, axis: usize) -> (f64, f64) {
        let centres = self.areas.iter().map(|area| area.centre[axis]);
        let (low, high) = (centres.clone().reduce(f64::min).unwrap_or(0.0), centres.reduce(f64::max).unwrap_or(0.0));
        ((low + high) / 2.0, (high - low) * 1.04 + 2.6 * self.radius)
    }

    fn shapes(&self, view: &View) -> String {
        let radius = (self.radius * view.scale).max(1.5);
        let mut spheres = String::new();
        for area in &self.areas {
            let [x, y] = view.project(area.centre);
            let (colour, opacity) = match area.kind {
                Kind::Victim => (HEAT[area.count.min(HEAT.len()) - 1], 0.55),
                Kind::Instigator => (INSTIGATOR, 0.2),
            };
            let (count, place) = (area.count, area.centre.map(|part| coordinate(part, self.radius)).join(", "));
            spheres += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{colour}\" fill-opacity=\"{opacity}\" stroke=\"{colour}\"><title>Area {}: {count} at ({place})</title></circle>\n",
                area.id
            );
            if area.direction != [0.0; 3] {
                let [dx, dy] = [area.direction[0], -area.direction[view.axis]].map(|part| part * radius * 1.3);
                spheres +=
                    &format!("<path d=\"M{x:.1} {y:.1}l{dx:.1} {dy:.1}\" stroke=\"{colour}\" stroke-width=\"2.5\"/>\n");
            }
        }
        for &(kind, position) in &self.dots {
            let ([x, y], colour) = (view.project(position), if kind == Kind::Victim { "#222" } else { INSTIGATOR });
            spheres += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{:.1}\" fill=\"{colour}\"/>\n",
                (radius / 4.0).min(1.5)
            );
        }
        if radius < 8.0 { spheres } else { spheres + &self.counts(view) }
    }

    /// Where two numbers would run together, only the greater is written.
    fn counts(&self, view: &View) -> String {
        let mut text = String::from("<g text-anchor=\"middle\" font-weight=\"bold\" pointer-events=\"none\">\n");
        let mut written: Vec<[f64; 3]> = Vec::new();
        for Cluster { count, centre, .. } in self.areas.iter().rev().filter(|area| area.count > 1) {
            let ([x, y], half_width) = (view.project(*centre), 4.5 * f64::from(count.ilog10() + 1) + 3.0);
            if written.iter().all(|other| (x - other[0]).abs() > half_width + other[2] || (y - other[1]).abs() > 13.0) {
                written.push([x, y, half_width]);
                let place = format!("x=\"{x:.1}\" y=\"{:.1}\"", y + 4.0);
                text += &format!(
                    "<text {place} stroke=\"white\" stroke-width=\"3\" stroke-linejoin=\"round\">{count}</text>"
                );
                text += &format!("<text {place}>{count}</text>\n");
            }
        }
        text + "</g>\n"
    }
}

impl View {
    fn project(&self, point: [f64; 3]) -> [f64; 2] {
        [
            LEFT + PLOT_WIDTH / 2.0 + (point[0] - self.middle[0]) * self.scale,
            self.top + self.height / 2.0 - (point[self.axis] - self.middle[1]) * self.scale,
        ]
    }

    /// Round values at least 70 pixels apart, within `pixels` about `middle`, with their labels.
    fn ticks(&self, middle: f64, pixels: f64) -> impl Iterator<Item = (f64, String)> {
        let half = pixels / 2.0 / self.scale;
        numbers::marks([middle - half, middle + half], 70.0 / self.scale)
    }

    fn axes(&self) -> String {
        let Self { top, height, .. } = *self;
        let caption = if self.axis == 1 { "From above: x across, y up" } else { "From the side: x across, z up" };
        let mut text = format!(
            "<text x=\"{LEFT}\" y=\"{:.1}\" font-weight=\"bold\">{caption}</text>\n<rect x=\"{LEFT}\" y=\"{top:.1}\" width=\"{PLOT_WIDTH}\" height=\"{height:.1}\" fill=\"#fafafa\" stroke=\"#bbb\"/>\n",
            top - 8.0
        );
        for (value, label) in self.ticks(self.middle[0], PLOT_WIDTH) {
            let [x, _] = self.project([value; 3]);
            text += &format!(
                "<path d=\"M{x:.1} {top:.1}v{height:.1}\" stroke=\"#e4e4e4\"/><text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"middle\">{label}</text>\n",
                top + height + 16.0
            );
        }
        for (value, label) in self.ticks(self.middle[1], height) {
            let [_, y] = self.project([value; 3]);
            text += &format!(
                "<path d=\"M{LEFT} {y:.1}h{PLOT_WIDTH}\" stroke=\"#e4e4e4\"/><text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{label}</text>\n",
                LEFT - 6.0,
                y + 4.0
            );
        }
        text
    }
}
