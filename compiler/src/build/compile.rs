//! From the inputs of a generation to the text of its output.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::loader::absolute;
use super::{Error, Generator, Target, check_files, distinct_diagnostics, find_sources, machines, manifest, namesakes};
use crate::check::Checked;
use crate::diagnostic::Style;
use crate::family;
use crate::lower::lower;
use crate::program::Program;
use crate::record::{self, Description};
use crate::rust::Features;
use crate::{cpp, reload};

pub(super) struct Compiled {
    /// Each graph's absolute path and name.
    pub names: Vec<(PathBuf, String)>,
    pub groups: Vec<Group>,
    /// The machine files that must change, with their new bytes.
    pub machines: Vec<(PathBuf, Vec<u8>)>,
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

pub(super) fn compile(generator: &Generator, out_dir: &Path) -> Result<Compiled, Error> {
    if generator.inputs.is_empty() {
        return Err(Error::new("there is nothing to generate from; call `input`"));
    }
    let found = find_sources(&generator.inputs)?;
    let (checked, unreadable) = check_files(&found.files);
    if let Some(error) = unreadable.into_iter().next() {
        return Err(error);
    }
    let files = checked.iter().flat_map(|checked| &checked.identities).map(PathBuf::from);
    let read = files.chain(found.folders.iter().map(|folder| absolute(folder))).collect();

    let messages = render(&checked, generator.style);
    if checked.iter().any(|checked| checked.has_errors() || (generator.deny_warnings && checked.has_warnings())) {
        return Err(Error::diagnostics(messages));
    }

    let program = |it: &Checked| {
        let program = lower(it.graph.as_ref()?, &it.sources);
        Some((PathBuf::from(&it.identities[0]), Description::new(it, &program), program))
    };
    let graphs: Vec<_> = checked.iter().filter_map(program).collect();
    if graphs.is_empty() && found.folders.is_empty() {
        return Err(Error::in_file(&found.files[0], "this is a library: it does not start with `graph NAME`"));
    }
    let names: Vec<_> =
        graphs.iter().map(|(path, _, program)| (path.clone(), program.interface.name.clone())).collect();
    namesakes::refuse_among(&names)?;
    let machines = usgraph_dsl::with_stack(|| stale_machines(generator, &graphs))?;
    // Laying Rust out parses it, which takes more stack than a build script may have.
    let groups = usgraph_dsl::with_stack(|| match &generator.family {
        Some(name) => as_family(&generator.target, name, &graphs, &checked).map(|group| vec![group]),
        None => groups(&generator.target, out_dir, graphs),
    })?;
    Ok(Compiled { names, groups, machines, read, warnings: messages, short_warnings: render(&checked, Style::Short) })
}

fn render(checked: &[Checked], style: Style) -> String {
    distinct_diagnostics(checked).map(|(checked, diagnostic)| diagnostic.render(&checked.sources, style)).collect()
}

/// A file that was left as it is would take a rebuilt game back to an older graph.
fn stale_machines(
    generator: &Generator,
    graphs: &[(PathBuf, Description, Program)],
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let mut stale = Vec::new();
    for (source, description, program) in graphs {
        let path = machines::machine_path(source);
        if generator.machines || (generator.target != Target::Rust && path.exists()) {
            let bytes = reload::bytes(program, description);
            stale.extend(machines::differs(&path, &bytes)?.then_some((path, bytes)));
        }
    }
    Ok(stale)
}

fn groups(target: &Target, out_dir: &Path, graphs: Vec<(PathBuf, Description, Program)>) -> Result<Vec<Group>, Error> {
    type Files = Vec<(String, String)>;
    let each = |files: &dyn Fn(&Path, &Program, &Description) -> Files| {
        graphs
            .iter()
            .map(|(path, text, program)| Group { sources: vec![path.clone()], files: files(path, program, text) })
            .collect()
    };
    match target {
        Target::Cpp => Ok(each(&|_, it, text| {
            [cpp::files(it), cpp::save::files(it), record::cpp::files(it, text), reload::cpp::files(it)].concat()
        })),
        Target::Rust => Ok(each(&|path, it, text| {
            let source = manifest::relative(path, &manifest::resolved(out_dir));
            vec![(format!("{}.rs", it.interface.name), crate::rust::file(it, Some((text, &source))))]
        })),
        Target::Unreal { module } => {
            let (sources, graphs): (Vec<_>, Vec<_>) = graphs.into_iter().map(|it| (it.0, (it.2, it.1))).unzip();
            Ok(vec![Group { sources, files: crate::unreal::files(&graphs, module).map_err(Error::new)? }])
        }
    }
}

fn as_family(
    target: &Target,
    name: &str,
    graphs: &[(PathBuf, Description, Program)],
    checked: &[Checked],
) -> Result<Group, Error> {
    let sources = checked.iter().filter(|it| it.graph.is_some()).map(|it| &it.sources);
    let programs: Vec<&Program> = graphs.iter().map(|(.., program)| program).collect();
    let shared =
        family::interface(name, &programs.iter().copied().zip(sources).collect::<Vec<_>>()).map_err(Error::new)?;
    let files = match target {
        Target::Cpp => {
            let records = graphs.iter().flat_map(|(_, text, program)| record::cpp::files(program, text));
            crate::cpp::family_files(&shared, &programs)
                .into_iter()
                .chain(records)
                .chain(crate::cpp::save::family_files(&shared, &programs))
                .collect::<BTreeMap<_, _>>()
                .into_iter()
                .collect()
        }
        Target::Rust => {
            let members: Vec<_> =
                graphs.iter().map(|(_, text, program)| (program, Features::of_file(Some(text)))).collect();
            vec![(format!("{name}.rs"), crate::rust::family_file(&shared, &members))]
        }
        Target::Unreal { .. } => {
            return Err(Error::new("a family is for Rust or C++; in Unreal each graph is a component of its own"));
        }
    };
    Ok(Group { sources: graphs.iter().map(|(path, ..)| path.clone()).collect(), files })
}
