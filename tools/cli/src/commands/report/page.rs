//! The report as one HTML file, with no script and nothing to fetch.

use super::plots::{self, colour};
use super::tally::{Choice, DITHER, Dither, Graph, REVERSAL, Tally};
use crate::markup::escape;
use crate::traces::FALLBACK;

const STYLE: &str = include_str!("report.css");
/// How many of a choice's dithering pairs are plotted.
const PLOTS: usize = 4;

pub fn page(tally: &Tally, traces: &[String]) -> String {
    let files: Vec<String> = traces.iter().map(|name| escape(name)).collect();
    let lost = if tally.lost > 0 { format!(" {} ticks were lost while recording.", tally.lost) } else { String::new() };
    let graphs: String = tally.graphs.iter().filter(|(_, it)| it.ticks > 0).map(|(name, it)| graph(name, it)).collect();
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\n\
        <title>usgraph report</title><style>{STYLE}</style>\n<main>{graphs}<footer>From {}.{lost} A switch is a pick that \
        differs from the agent's last at that choice. A reversal is a switch back within {REVERSAL} s, and {DITHER} or \
        more in a row are dithering.</footer></main></html>\n",
        files.join(", ")
    )
}

fn per_minute(count: u64, graph: &Graph) -> String {
    if graph.seconds > 0.0 { format!("{:.1}", count as f64 * 60.0 / graph.seconds) } else { "–".to_owned() }
}

fn graph(name: &str, graph: &Graph) -> String {
    let mut unpicked = Vec::new();
    for choice in &graph.choices {
        for option in choice.options.iter().filter(|it| it.picks == 0 && it.seconds == 0.0 && it.name != FALLBACK) {
            let why = match option.best {
                Some(best) => format!("its best score was {best:.3}"),
                None if choice.timelines.is_empty() => "its choice was never reached".to_owned(),
                None if option.unasked => "it never came close enough for the game to be asked about it".to_owned(),
                None => "it was never eligible".to_owned(),
            };
            unpicked.push(format!("<li><code>{}.{}</code>: {why}", escape(&choice.name), escape(&option.name)));
        }
    }
    let figures = [
        ("agents", graph.agents.to_string()),
        ("seconds, all agents together", format!("{:.1}", graph.seconds)),
        ("switches a minute an agent", per_minute(graph.choices.iter().map(|choice| choice.switches).sum(), graph)),
        ("options never picked", unpicked.len().to_string()),
        ("pairs that dither", graph.choices.iter().map(|choice| choice.dithers.len()).sum::<usize>().to_string()),
    ];
    let figures: String = figures.iter().map(|(label, value)| format!("<div><b>{value}</b> {label}</div>")).collect();
    let unpicked = match unpicked[..] {
        [] => String::new(),
        _ => format!("<section><h2>Never picked</h2><ul>{}</ul></section>\n", unpicked.concat()),
    };
    let reached = graph.choices.iter().filter(|choice| !choice.timelines.is_empty());
    let choices: String = reached.map(|it| choice(it, graph)).collect();
    format!("<h1>{}</h1><div class=figures>{figures}</div>\n{unpicked}{choices}", escape(name))
}

fn swatch(colour: &str, name: &str) -> String {
    format!("<i style='background:{colour}'></i>{}", escape(name))
}

fn choice(choice: &Choice, graph: &Graph) -> String {
    let seconds: f64 = choice.options.iter().map(|option| option.seconds).sum();
    let percent = |part: f64, whole: f64| if whole > 0.0 { 100.0 * part / whole } else { 0.0 };
    let rows = choice.options.iter().enumerate().map(|(index, option)| {
        let (share, fill) = (percent(option.seconds, seconds), colour(choice, index));
        let stay = if option.picks > 0 { format!("{:.2} s", option.seconds / option.picks as f64) } else { "–".to_owned() };
        format!(
            "<tr><th>{}<td class=bar><div style='width:{share:.1}%;background:{fill}'></div><td>{share:.1}%<td>{}<td>{stay}\n",
            swatch(fill, &option.name),
            option.picks
        )
    });
    let mut dithers: Vec<&Dither> = choice.dithers.values().collect();
    dithers.sort_by_key(|dither| std::cmp::Reverse(dither.reversals));
    let mut dithering: String = dithers.iter().enumerate().map(|(at, it)| dither(choice, it, at < PLOTS)).collect();
    if !dithering.is_empty() {
        dithering = format!(
            "<h3>Dithering</h3>{dithering}<p class=note>To steady it, give the choice more <code>momentum</code> or a slower <code>rethink</code>, or give an evaluator <code>commit: soft</code> or a <code>cooldown</code>."
        );
    }
    let joined = match choice.timelines.iter().map(|timeline| timeline.grain).fold(0.0, f64::max) {
        0.0 => String::new(),
        grain => format!(
            "<p class=note>There are too many stays to draw each. An option has a line of its own, and gaps of up to {grain} s in it are closed."
        ),
    };
    format!(
        "<section><h2>{}</h2><p class=note>Active {:.0}% of the time, with {} switches a minute an agent.\n\
        <table><tr><th>Option<th colspan=2>Share of the choice's time<td>Picks<td>Mean stay\n{}</table>\n\
        <h3>{}</h3>{}{joined}{dithering}</section>\n",
        escape(&choice.name),
        percent(seconds, graph.seconds),
        per_minute(choice.switches, graph),
        rows.collect::<String>(),
        if choice.timelines.len() < graph.agents { "The first agents over time" } else { "Over time" },
        plots::timelines(choice)
    )
}

fn dither(choice: &Choice, dither: &Dither, plotted: bool) -> String {
    let mut colours = dither.picks.map(|(option, _)| colour(choice, option));
    if colours[0] == colours[1] {
        colours[1] = "#8a8f98";
    }
    let [first, second] = [0, 1].map(|side| {
        let (option, target) = dither.picks[side];
        let target = target.map(|target| format!("#{target}")).unwrap_or_default();
        swatch(colours[side], &format!("{}{target}", choice.options[option].name))
    });
    let plot = if plotted { plots::rivalry(dither, colours) } else { String::new() };
    format!(
        "<p><b>{first}</b> and <b>{second}</b>: {} reversals. The longest run was {}, by {}{}</p>{plot}\n",
        dither.reversals,
        dither.longest,
        escape(&dither.agent),
        if plotted { ", whose scores were:" } else { "." }
    )
}
