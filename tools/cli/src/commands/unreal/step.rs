//! The pre-build line that runs `usl gen`: writing one, and changing single words of one that the user may have edited.

use std::ops::Range;

const ROOT: &str = "$(ProjectDir)";
/// The options of `usl gen` that take a value.
const VALUED: [&str; 5] = ["--target", "--module", "--out", "--depfile", "--message-format"];

/// A kind of machine that builds the project. The build tool joins a host's lines into one script, a batch file on
/// Windows, and looks only at the last exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    Win64,
    Linux,
    Mac,
}

impl Host {
    pub const ALL: [Self; 3] = [Self::Win64, Self::Linux, Self::Mac];
    pub const THIS: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Win64,
        (_, true) => Self::Mac,
        _ => Self::Linux,
    };

    pub fn name(self) -> &'static str {
        ["Win64", "Linux", "Mac"][self as usize]
    }

    /// Where a project keeps its own copy of `usl`, from its folder.
    pub fn bundled_program(self) -> String {
        format!("Plugins/Usgraph/ThirdParty/{}/usl{}", self.name(), if self == Self::Win64 { ".exe" } else { "" })
    }

    /// A line that ends the script if the line before it failed.
    pub fn check_of_previous_line(self) -> &'static str {
        if self == Self::Win64 { "if %errorlevel% neq 0 exit /b 1" } else { "[ $? -eq 0 ] || exit 1" }
    }

    fn on_failure(self) -> &'static str {
        if self == Self::Win64 { " || exit /b 1" } else { " || exit 1" }
    }
}

/// A line, and the places of the words that we may change.
#[derive(Clone)]
pub struct Step {
    pub line: String,
    program: Range<usize>,
    graphs: Vec<Range<usize>>,
    module: Range<usize>,
    out: Range<usize>,
    /// Whether the line goes on after the command, as in `|| exit 1`.
    pub has_tail: bool,
}

impl Step {
    /// The folders are from the project's.
    pub fn new(graphs: &[String], module: &str, out: &str) -> Self {
        let graphs: Vec<String> = graphs.iter().map(|folder| word_for(folder)).collect();
        let (graphs, out) = (graphs.join(" "), word_for(out));
        let line = format!("usl gen {graphs} --target unreal --module {module} --out {out} --message-format short");
        Self::read(&line).expect("our own line can be read")
    }

    /// None unless the line runs `gen` for Unreal.
    pub fn read(line: &str) -> Option<Self> {
        let words = words(line);
        let text = |word: &Range<usize>| line[word.clone()].replace('"', "");
        let command = words.iter().skip(1).position(|word| text(word) == "gen")? + 1;
        let (mut graphs, mut values, mut has_tail) = (Vec::new(), [const { None }; VALUED.len()], false);
        let mut rest = words[command + 1..].iter().cloned();
        while let Some(word) = rest.next() {
            let written = &line[word.clone()];
            let (name, joined) = written.split_once('=').map_or((written, false), |(name, _)| (name, true));
            if let Some(option) = VALUED.iter().position(|option| *option == name) {
                values[option] = if joined { Some(word.start + name.len() + 1..word.end) } else { rest.next() };
            } else if written.trim_start_matches(['1', '2']).starts_with(['|', '&', ';', '>']) {
                has_tail = true;
                break;
            } else if !written.starts_with('-') {
                graphs.push(word);
            }
        }
        let [target, module, out, ..] = values;
        let program = words[command - 1].clone();
        let step = Self { line: line.to_owned(), program, graphs, module: module?, out: out?, has_tail };
        (text(&target?) == "unreal" && !step.graphs.is_empty()).then_some(step)
    }

    pub fn module(&self) -> String {
        self.line[self.module.clone()].replace('"', "")
    }

    /// Each folder or file of graphs, from the project's folder; or as written, if it is not under that.
    pub fn graphs(&self) -> Vec<Result<String, String>> {
        self.graphs.iter().map(|word| self.path(word)).collect()
    }

    pub fn out(&self) -> Result<String, String> {
        self.path(&self.out)
    }

    pub fn with_module(&self, module: &str) -> Self {
        self.with(&self.module, module)
    }

    /// Of several, the first.
    pub fn with_graphs(&self, folder: &str) -> Self {
        self.with_path(&self.graphs[0], folder)
    }

    pub fn with_out(&self, folder: &str) -> Self {
        self.with_path(&self.out, folder)
    }

    pub fn with_bundled_program(&self, host: Host) -> Self {
        let word = word_for(&host.bundled_program());
        self.with(&self.program, &if host == Host::Win64 { word.replace('/', "\\") } else { word })
    }

    /// Makes the line's failure end the script, unless the user has seen to that.
    pub fn ending_on_failure(&self, host: Host) -> Self {
        if self.has_tail { self.clone() } else { self.with(&(self.line.len()..self.line.len()), host.on_failure()) }
    }

    fn path(&self, word: &Range<usize>) -> Result<String, String> {
        let written = self.line[word.clone()].replace('"', "");
        match written.replace('\\', "/").strip_prefix(ROOT).map(|inner| inner.trim_matches('/')) {
            Some("") => Ok(".".into()),
            Some(inner) => Ok(inner.into()),
            None => Err(written),
        }
    }

    /// Keeps the kind of slash that the word has.
    fn with_path(&self, word: &Range<usize>, folder: &str) -> Self {
        if self.path(word).as_deref() == Ok(folder) {
            return self.clone();
        }
        let slash = if self.line[word.clone()].contains('\\') { "\\" } else { "/" };
        self.with(word, &word_for(folder).replace('/', slash))
    }

    fn with(&self, word: &Range<usize>, text: &str) -> Self {
        let mut line = self.line.clone();
        line.replace_range(word.clone(), text);
        Self::read(&line).unwrap_or_else(|| self.clone())
    }
}

fn word_for(path: &str) -> String {
    format!("\"{ROOT}/{path}\"")
}

/// Whether a path can stand between double quotes in both a batch file and a shell script.
pub fn can_quote(path: &str) -> bool {
    !path.contains(|c: char| c.is_control() || "\"$%`!".contains(c))
}

/// Words part at spaces outside double quotes. A backslash is a path's, so it escapes nothing.
fn words(line: &str) -> Vec<Range<usize>> {
    let (mut words, mut start, mut quoted) = (Vec::new(), None, false);
    for (at, c) in line.char_indices() {
        quoted ^= c == '"';
        if c.is_whitespace() && !quoted {
            words.extend(start.take().map(|start| start..at));
        } else {
            start.get_or_insert(at);
        }
    }
    words.extend(start.map(|start| start..line.len()));
    words
}
