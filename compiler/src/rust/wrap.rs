//! Breaks long lines, for code that is written to a file. It changes only white space.
//!
//! prettyplease would drop the comments that name each step's source line, and a user may have no rustfmt.

const WIDTH: usize = 120;
const INDENT: &str = "    ";

/// `code` is indented by its braces alone.
pub(super) fn wrapped(code: &str) -> String {
    let (mut out, mut tables) = (String::with_capacity(code.len()), 0);
    for line in code.lines() {
        let text = line.trim_start();
        let is_code = !text.starts_with("//");
        tables -= usize::from(text.starts_with(']'));
        let indent = INDENT.repeat(if text.is_empty() { 0 } else { tables }) + &line[..line.len() - text.len()];
        if is_code {
            add(&mut out, &indent, text);
        } else {
            out.extend([&indent, text, "\n"]);
        }
        tables += usize::from(is_code && text.ends_with('['));
    }
    out
}

fn add(out: &mut String, indent: &str, text: &str) {
    let Some(marks) = (indent.len() + text.len() > WIDTH).then(|| widest_list(text)).flatten() else {
        return out.extend([indent, text, "\n"]);
    };
    let (open, close, inner) = (marks[0], marks[marks.len() - 1], format!("{indent}{INDENT}"));
    out.extend([indent, &text[..=open], "\n"]);
    for ends in marks.windows(2) {
        let item = text[ends[0] + 1..close.min(ends[1] + 1)].trim();
        if !item.is_empty() {
            add(out, &inner, item);
        }
    }
    out.extend([indent, &text[close..], "\n"]);
}

/// The places of the opening bracket, the commas and the closing bracket of the widest list in a line.
fn widest_list(text: &str) -> Option<Vec<usize>> {
    let bytes = text.as_bytes();
    let (mut open, mut widest) = (Vec::<Vec<usize>>::new(), None);
    let (mut in_string, mut escaped) = (false, false);
    let width = |marks: &Vec<usize>| marks[marks.len() - 1] - marks[0];
    for (at, &byte) in bytes.iter().enumerate() {
        let in_generics = open.last().is_some_and(|marks| bytes[marks[0]] == b'<');
        match byte {
            _ if escaped => escaped = false,
            b'"' => in_string = !in_string,
            _ if in_string => escaped = byte == b'\\',
            b'(' | b'[' | b'{' => open.push(vec![at]),
            // A comparison has a space before it.
            b'<' if !text[..at].ends_with(' ') => open.push(vec![at]),
            b'>' if in_generics => drop(open.pop()),
            b',' => open.last_mut().into_iter().for_each(|marks| marks.push(at)),
            b')' | b']' | b'}' => {
                let Some(mut marks) = open.pop().filter(|marks| marks.len() > 1) else { continue };
                marks.push(at);
                widest = widest.into_iter().chain([marks]).max_by_key(width);
            }
            _ => {}
        }
    }
    widest
}

#[test]
fn a_long_line_breaks_at_the_commas_of_its_widest_list() {
    let text = format!("\"{}, \\\", (\"", "x".repeat(90));
    let code = format!("    let a = f(b < c, g::<D, E>({text}), h(i, j)).k(l, m);\n");
    let items = format!("        b < c,\n        g::<D, E>({text}),\n        h(i, j)\n");
    assert_eq!(wrapped(&code), format!("    let a = f(\n{items}    ).k(l, m);\n"));

    let comment = format!("// f({}) [\n", "a, ".repeat(50));
    assert_eq!(wrapped(&format!("{comment}a = &[\nb,\n];\n")), format!("{comment}a = &[\n    b,\n];\n"));
}
