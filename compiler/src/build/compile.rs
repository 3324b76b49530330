//! From the inputs of a generation to the text of its output.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::loader::absolute;
use super::{Error, Generator, Target, check_file, find_sources};
use crate::check::Checked;
use crate::diagnostic::Style;
use crate::ids::Id;
use crate::lower::lower;
use crate::program::Program;

pub(super) struct Compiled {
    pub groups: Vec<Group>,
    /// The absolute path of every file and folder that was read.
    pub read: BTreeSet<PathBuf>,
    pub warnings: String,
    pub short_warnings: String,
}

/// Files that are generated together.
pub(super) struct Group {
    /// The absolute paths of the graphs that they come from.
    pub sources: Vec<PathBuf>,
    /// Each one's path within the output folder, and its text. Groups may share a file.
    pub files: Vec<(String, String)>,
}

pub(super) fn compile(generator: &Generator) -> Result<Compiled, Error> {
    if generator.inputs.is_empty() {
        return Err(Error::new("there is nothing to generate from; call `input`"));
    }
    let found = find_sources(&generator.inputs)?;
    let mut checked = found.files.iter().map(|file| check_file(file)).collect::<Result<Vec<Checked>, Error>>()?;
    let files = checked.iter().flat_map(|checked| &checked.identities).map(PathBuf::from);
    let read = files.chain(found.folders.iter().map(|folder| absolute(folder))).collect();

    // A library is judged as part of the graphs that use it, whose declarations it may need.
    let used: HashSet<String> = checked.iter().flat_map(|it| it.identities.iter().skip(1)).cloned().collect();
    let any_error = checked.iter().any(|it| !used.contains(&it.identities[0]) && it.has_errors());
    if any_error || checked.iter().any(|it| it.graph.is_some()) {
        checked.retain(|checked| checked.graph.is_some() || !used.contains(&checked.identities[0]));
    }
    let messages = render(&checked, generator.style);
    if checked.iter().any(|checked| checked.has_errors() || (generator.deny_warnings && checked.has_warnings())) {
        return Err(Error::diagnostics(messages));
    }

    let program = |it: &Checked| Some((PathBuf::from(&it.identities[0]), lower(it.graph.as_ref()?, &it.sources)));
    let graphs: Vec<(PathBuf, Program)> = checked.iter().filter_map(program).collect();
    if graphs.is_empty() && found.folders.is_empty() {
        return Err(Error::in_file(&found.files[0], "this is a library: it does not start with `graph NAME`"));
    }
    refuse_namesakes(&graphs)?;
    let groups = groups(&generator.target, graphs)?;
    Ok(Compiled { groups, read, warnings: messages, short_warnings: render(&checked, Style::Short) })
}

/// Each diagnostic once, though several graphs may find it in a library that they share.
fn render(checked: &[Checked], style: Style) -> String {
    let mut shown = HashSet::new();
    checked.iter().map(|checked| render_new(checked, style, &mut shown)).collect()
}

fn render_new<'a>(checked: &'a Checked, style: Style, shown: &mut HashSet<(&'a str, usize, &'a str)>) -> String {
    let new = checked.diagnostics.iter().filter(|diagnostic| {
        let span = diagnostic.span();
        shown.insert((&checked.identities[span.file.index()], span.start, &diagnostic.message))
    });
    new.map(|diagnostic| diagnostic.render(&checked.sources, style)).collect()
}

/// Letter case counts for nothing, because it does not in the file names of Windows and macOS.
fn refuse_namesakes(graphs: &[(PathBuf, Program)]) -> Result<(), Error> {
    let mut names: HashMap<String, &Path> = HashMap::new();
    for (path, program) in graphs {
        let name = &program.interface.name;
        if let Some(other) = names.insert(name.to_lowercase(), path) {
            let cause = format!("the graph `{name}` would replace the output of {}; rename one", other.display());
            return Err(Error::in_file(path, cause));
        }
    }
    Ok(())
}

fn groups(target: &Target, graphs: Vec<(PathBuf, Program)>) -> Result<Vec<Group>, Error> {
    let each = |files: fn(&Program) -> Vec<(String, String)>| {
        graphs.iter().map(|(path, program)| Group { sources: vec![path.clone()], files: files(program) }).collect()
    };
    match target {
        Target::Cpp => Ok(each(crate::cpp::files)),
        Target::Rust => Ok(each(|it| vec![(format!("{}.rs", it.interface.name), crate::rust::file(it))])),
        Target::Unreal { module } => {
            let (sources, programs): (Vec<PathBuf>, Vec<Program>) = graphs.into_iter().unzip();
            Ok(vec![Group { sources, files: crate::unreal::files(&programs, module).map_err(Error::new)? }])
        }
    }
}
