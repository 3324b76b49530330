//! How a declared or built-in thing is shown: its signature, its symbol, and a curve's shape.

use lsp_types::{CompletionItemKind as Icon, SymbolKind as Symbol};
use usgraph_compiler::check::Function;
use usgraph_compiler::expr::Family;
use usgraph_compiler::index::{Curve, Definition, DefinitionKind as Kind, Index};

/// The icon in a list of symbols, and in a list of completions.
pub fn icons(kind: Kind) -> (Symbol, Icon) {
    match kind {
        Kind::Graph => (Symbol::MODULE, Icon::MODULE),
        Kind::Let => (Symbol::CONSTANT, Icon::CONSTANT),
        Kind::Key | Kind::Parameter => (Symbol::VARIABLE, Icon::VARIABLE),
        Kind::Enum => (Symbol::ENUM, Icon::ENUM),
        Kind::Variant => (Symbol::ENUM_MEMBER, Icon::ENUM_MEMBER),
        Kind::Targets => (Symbol::STRUCT, Icon::STRUCT),
        Kind::Field => (Symbol::FIELD, Icon::FIELD),
        Kind::Factor => (Symbol::PROPERTY, Icon::PROPERTY),
        Kind::Curve => (Symbol::FUNCTION, Icon::FUNCTION),
        Kind::Task | Kind::Sequence => (Symbol::METHOD, Icon::METHOD),
        Kind::Choice => (Symbol::CLASS, Icon::CLASS),
        Kind::Evaluator | Kind::Event => (Symbol::EVENT, Icon::EVENT),
    }
}

/// The nearest in the protocol's first version.
pub fn older_symbol(symbol: Symbol) -> Symbol {
    match symbol {
        Symbol::ENUM_MEMBER => Symbol::CONSTANT,
        Symbol::STRUCT => Symbol::CLASS,
        Symbol::EVENT => Symbol::METHOD,
        older => older,
    }
}

/// Likewise.
pub fn older_icon(icon: Icon) -> Icon {
    match icon {
        Icon::CONSTANT | Icon::ENUM_MEMBER => Icon::VALUE,
        Icon::STRUCT => Icon::CLASS,
        Icon::EVENT => Icon::METHOD,
        older => older,
    }
}

pub fn signature(Definition { kind, name, type_text, .. }: &Definition) -> String {
    let keyword = match kind {
        Kind::Key | Kind::Field | Kind::Parameter => return format!("{name}: {type_text}"),
        Kind::Variant => return name.clone(),
        Kind::Let if type_text.starts_with('(') => return format!("let {name}{type_text}"),
        Kind::Sequence => return format!("sequence {name}{type_text}"),
        Kind::Let if !type_text.is_empty() => return format!("let {name}: {type_text}"),
        Kind::Task => return format!("task {name}{}", if type_text == "()" { "" } else { type_text }),
        Kind::Let => "let",
        Kind::Graph => "graph",
        Kind::Enum => "enum",
        Kind::Targets => "targets",
        Kind::Factor => "factor",
        Kind::Curve => "curve",
        Kind::Event => "event",
        Kind::Choice => "choice",
        Kind::Evaluator => "evaluator",
    };
    format!("{keyword} {name}")
}

pub fn function(function: &Function) -> String {
    format!("{}({})", function.name, function.params.join(", "))
}

pub fn family(family: &Family) -> String {
    let params: Vec<_> = family.params.iter().map(|(name, default)| format!("{name}: {default}")).collect();
    if params.is_empty() { family.name.to_owned() } else { format!("{}({})", family.name, params.join(", ")) }
}

/// A chart in block characters, since an editor in a terminal shows no images, and some values under it.
pub fn shape(index: &Index, curve: &Curve) -> String {
    const COLUMNS: u8 = 41;
    const ROWS: u8 = 6;
    const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values: Vec<_> =
        (0..COLUMNS).map(|column| f32::from(column) / f32::from(COLUMNS - 1)).map(index.sampler(curve)).collect();
    let mut chart = String::new();
    for row in (0..ROWS).rev() {
        let cell =
            |value: &f32| EIGHTHS[((value * f32::from(ROWS) - f32::from(row)).clamp(0.0, 1.0) * 8.0).round() as usize];
        let axis = match row {
            0 => "0 ┤",
            _ if row == ROWS - 1 => "1 ┤",
            _ => "  │",
        };
        chart += format!("{axis}{}", values.iter().map(cell).collect::<String>()).trim_end();
        chart.push('\n');
    }
    let samples: String = values.iter().step_by(10).map(|value| format!("{value:<10.2}")).collect();
    chart += "  └┬─────────┬─────────┬─────────┬─────────┬\n";
    chart + "x  0         0.25      0.5       0.75      1\ny  " + samples.trim_end()
}
