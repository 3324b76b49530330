//! Line and bar plots with confidence intervals, as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Colour, Estimate};

const SIZE: (u32, u32) = (560, 360);
const FONT: &str = "Inter, Segoe UI, Helvetica, Arial, sans-serif";

struct Theme {
    paper: RGBColor,
    ink: RGBColor,
    faint: RGBColor,
    grid: RGBColor,
}

const LIGHT: Theme =
    Theme { paper: WHITE, ink: RGBColor(28, 34, 46), faint: RGBColor(96, 106, 124), grid: RGBColor(228, 232, 238) };
const DARK: Theme = Theme {
    paper: RGBColor(20, 26, 38),
    ink: RGBColor(228, 234, 244),
    faint: RGBColor(146, 158, 180),
    grid: RGBColor(40, 49, 68),
};

struct Series {
    name: String,
    colour: RGBColor,
    points: Vec<(f64, Estimate)>,
}

/// A plot of lines, or of bars in groups. Its `y` axis includes 0. Values are `f64`s or [`Estimate`]s.
#[derive(Default)]
pub struct Plot {
    title: String,
    labels: [String; 2],
    groups: Vec<String>,
    series: Vec<Series>,
    marks: Vec<(f64, String)>,
    top: Option<f64>,
}

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Plot {
    /// Starts a plot of lines, each with its interval as a band.
    pub fn lines(title: &str, x_label: &str, y_label: &str) -> Self {
        Self { title: title.into(), labels: [x_label.into(), y_label.into()], ..Self::default() }
    }

    /// Starts a plot in which each series has one bar in each group, with its interval as a whisker.
    pub fn bars(title: &str, groups: impl IntoIterator<Item = impl ToString>, y_label: &str) -> Self {
        Self { groups: groups.into_iter().map(|group| group.to_string()).collect(), ..Self::lines(title, "", y_label) }
    }

    /// Adds a line through `(x, y)` points.
    pub fn line(
        mut self,
        name: &str,
        colour: Colour,
        points: impl IntoIterator<Item = (f64, impl Into<Estimate>)>,
    ) -> Self {
        let Colour([red, green, blue, _]) = colour;
        let points =
            points.into_iter().map(|(x, y)| (x, y.into())).filter(|(x, y)| x.is_finite() && y.mean.is_finite());
        let bounded = |y: Estimate| if y.margin.is_finite() { y } else { y.mean.into() };
        let points = points.map(|(x, y)| (x, bounded(y))).collect();
        self.series.push(Series { name: name.into(), colour: RGBColor(red, green, blue), points });
        self
    }

    /// Adds a bar to each group.
    pub fn bar(self, name: &str, colour: Colour, values: impl IntoIterator<Item = impl Into<Estimate>>) -> Self {
        self.line(name, colour, (0..).map(f64::from).zip(values))
    }

    /// Marks a moment with an upright line.
    pub fn mark(mut self, x: f64, label: &str) -> Self {
        self.marks.push((x, label.into()));
        self
    }

    /// Fixes the top of the `y` axis, so that plots can be compared.
    pub fn up_to(self, top: f64) -> Self {
        Self { top: Some(top), ..self }
    }

    /// Several plots in one picture, on white.
    pub fn grid(plots: &[Self], columns: usize) -> String {
        render(plots, columns.max(1), &LIGHT)
    }

    pub(crate) fn to_dark_svg(&self) -> String {
        render(std::slice::from_ref(self), 1, &DARK)
    }

    fn ranges(&self) -> [std::ops::Range<f64>; 2] {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let (left, right) = match self.groups.len() {
            0 => points().fold((f64::MAX, f64::MIN), |(left, right), &(x, _)| (left.min(x), right.max(x))),
            groups => (-0.5, groups as f64 - 0.5),
        };
        // An interval may reach below zero where no value can, as for a count.
        let signed = points().any(|(_, y)| y.mean < 0.0);
        let bottom = points().filter(|_| signed).map(|(_, y)| y.low() * 1.08).fold(0.0, f64::min);
        let top = self.top.unwrap_or(points().map(|(_, y)| y.high() * 1.08).fold(0.0, f64::max));
        let across = if left < right {
            left..right
        } else if left == right {
            left - 1.0..left + 1.0
        } else {
            0.0..1.0
        };
        [across, bottom..if top > bottom { top } else { bottom + 1.0 }]
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, Shift>, theme: &Theme) -> Drawn {
        let small = (FONT, 15).into_font().color(&theme.faint);
        area.draw_text(&self.title, &(FONT, 19, FontStyle::Bold).into_font().color(&theme.ink), (16, 14))?;
        let mut x = 16;
        for series in &self.series {
            area.draw(&Circle::new((x + 4, 46), 4, series.colour.filled()))?;
            area.draw_text(&series.name, &small.pos(Pos::new(HPos::Left, VPos::Center)), (x + 13, 46))?;
            x += 28 + 13 * series.name.chars().count() as i32 / 2;
        }

        let [across, up] = self.ranges();
        let (bottom, top) = (up.start, up.end);
        let mut builder = ChartBuilder::on(area);
        builder.margin(10).margin_top(68).margin_right(24).x_label_area_size(42).y_label_area_size(52);
        let mut chart = builder.build_cartesian_2d(across, up)?;
        let number = |value: &f64| format!("{}", (value * 1e6).round() / 1e6 + 0.0);
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(theme.grid)
            .axis_style(theme.grid)
            .label_style(small.clone())
            .x_labels(if self.groups.is_empty() { 8 } else { 0 })
            .y_labels(6)
            .x_label_formatter(&number)
            .y_label_formatter(&number)
            .x_desc(&self.labels[0])
            .y_desc(&self.labels[1])
            .draw()?;

        let plane = chart.plotting_area();
        for (group, x) in self.groups.iter().zip(0..) {
            let (x, y) = plane.map_coordinate(&(f64::from(x), bottom));
            let (left, upper) = area.get_base_pixel();
            area.draw_text(group, &small.pos(Pos::new(HPos::Center, VPos::Top)), (x - left, y - upper + 10))?;
        }
        for (index, Series { colour, points, .. }) in self.series.iter().enumerate() {
            let ends = |&(x, y): &(f64, Estimate)| [(x, y.low().max(bottom)), (x, y.high().min(top))];
            if self.groups.is_empty() {
                let band =
                    points.iter().map(|point| ends(point)[0]).chain(points.iter().rev().map(|point| ends(point)[1]));
                plane.draw(&Polygon::new(band.collect::<Vec<_>>(), colour.mix(0.16)))?;
                let means: Vec<_> = points.iter().map(|&(x, y)| (x, y.mean)).collect();
                for &mean in means.iter().filter(|_| means.len() <= 12) {
                    plane.draw(&Circle::new(mean, 3, colour.filled()))?;
                }
                plane.draw(&PathElement::new(means, colour.stroke_width(2)))?;
            } else {
                let width = 0.76 / self.series.len() as f64;
                for &(group, y) in points {
                    let x = group - 0.38 + width * (index as f64 + 0.5);
                    plane.draw(&Rectangle::new(
                        [(x - width * 0.45, 0.0), (x + width * 0.45, y.mean)],
                        colour.filled(),
                    ))?;
                    plane.draw(&PathElement::new(ends(&(x, y)), theme.ink))?;
                }
            }
        }
        for (x, label) in &self.marks {
            plane.draw(&PathElement::new([(*x, bottom), (*x, top)], theme.faint))?;
            plane.draw(&(EmptyElement::at((*x, top)) + Text::new(label.clone(), (5, 2), small.clone())))?;
        }
        Ok(())
    }
}

fn render(plots: &[Plot], columns: usize, theme: &Theme) -> String {
    let rows = plots.len().div_ceil(columns).max(1);
    let mut svg = String::new();
    let mut draw = || -> Drawn {
        let page =
            SVGBackend::with_string(&mut svg, (SIZE.0 * columns as u32, SIZE.1 * rows as u32)).into_drawing_area();
        page.fill(&theme.paper)?;
        plots.iter().zip(page.split_evenly((rows, columns))).try_for_each(|(plot, area)| plot.draw(&area, theme))?;
        page.present()
    };
    draw().expect("drawing into a string cannot fail");
    svg
}
