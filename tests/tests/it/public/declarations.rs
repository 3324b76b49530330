//! Lists what a C++ header lets a game name: no comment, function body, private member or detail namespace.

/// The declarations of one header, a line each, indented by their nesting.
pub fn of(header: &str) -> String {
    let code = header.lines().map(str::trim).filter(|line| !line.starts_with(['#', '/', '*']));
    let code = code.filter(|line| !["USGRAPH_MACHINE_BEGIN", "USGRAPH_MACHINE_END", "GENERATED_BODY()"].contains(line));
    let code: Vec<&str> = code.map(|line| line.split("// ").next().unwrap_or(line)).collect();
    let mut lines = String::new();
    scope(&mut code.join(" ").chars(), 0, true, &mut lines);
    lines
}

/// Reads up to the brace that closes the scope.
fn scope(code: &mut std::str::Chars, depth: usize, mut visible: bool, lines: &mut String) {
    let (mut text, mut parentheses) = (String::new(), 0);
    while let Some(c) = code.next() {
        parentheses += i32::from(c == '(') - i32::from(c == ')');
        if parentheses > 0 || !matches!(c, ';' | '{' | '}' | ':') {
            text.push(c);
            continue;
        }
        let head = text.split_whitespace().collect::<Vec<_>>().join(" ").replace("[[maybe_unused]] ", "");
        let mut add = |line: &str| {
            // A settings file names even a private property.
            if (visible || line.starts_with("UPROPERTY(Config"))
                && !line.is_empty()
                && !line.starts_with("static_assert")
            {
                *lines += &format!("{}{line}\n", "  ".repeat(depth));
            }
        };
        match (c, keyword(&head)) {
            (':', _) if matches!(&*head, "public" | "protected" | "private") => {
                add(if head == "protected" { "protected:" } else { "" });
                visible = head != "private";
            }
            (':', _) => {
                text.push(c);
                continue;
            }
            // Only a forward declaration.
            (';', Some(_)) => {}
            (';', None) => add(&head),
            ('}', _) => return add(&head),
            (_, Some("namespace")) if head.to_lowercase().contains("detail") => drop(body(code)),
            (_, Some("enum")) => {
                add(&head);
                body(code).split(',').map(str::trim).filter(|it| !it.is_empty()).for_each(|it| add(&format!("  {it}")));
            }
            (_, Some(kind)) => {
                add(&head);
                scope(code, depth + 1, kind != "class", if visible { lines } else { &mut text });
            }
            (_, None) if head.ends_with(')') || head.ends_with(" const") || head.ends_with(" override") => {
                add(head.split(" : ").next().unwrap_or(&head));
                body(code);
            }
            (_, None) => add(&format!("{head}{{{}}}", body(code))),
        }
        text.clear();
    }
}

/// The kind of scope that this declares, if it declares one.
fn keyword(head: &str) -> Option<&str> {
    let after_template = if head.starts_with("template <") { head.split_once("> ")?.1 } else { head };
    after_template.split(' ').find(|word| ["namespace", "enum", "class", "struct"].contains(word))
}

/// The text up to the brace that closes the one just read.
fn body(code: &mut std::str::Chars) -> String {
    let mut depth = 1;
    let inside = |c: &char| {
        depth += i32::from(*c == '{') - i32::from(*c == '}');
        depth > 0
    };
    code.take_while(inside).collect()
}

#[test]
fn keeps_only_what_a_game_can_name() {
    let header = "#pragma once
        class Later;
        namespace lib::detail { struct Hidden { int a; }; }
        /// A comment.
        template <class T>
        class Box {
            int hidden;
        public:
            Box(int size) : hidden(size) { if (size) { ++hidden; } }
            Point corner = Point{1, 2};  // A remark.
            enum class Lid { Open, Shut };
        private:
            struct Inner { int b; };
        };";
    let expected = "template <class T> class Box
  Box(int size)
  Point corner = Point{1, 2}
  enum class Lid
    Open
    Shut
";
    assert_eq!(of(header), expected);
}
