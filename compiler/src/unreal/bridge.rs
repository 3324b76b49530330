//! Writes a component's source file, whose bridge is the game as the engine-free graph sees it.

use std::collections::{BTreeSet, HashMap};

use super::names::{base, component, record, stem, text, value_type};
use super::{CONVERT_HEADER, classes, events};
use crate::code::{Code, put};
use crate::cpp::names::{name, record_type, type_name};
use crate::cpp::{self, BANNER};
use crate::ids::KeyId;
use crate::interface::{Interface, Type, Variable};
use crate::program::{Action, Program};

const AGENT: &str = "Runner.GetController(), Runner.GetPawn()";

pub fn source(program: &Program) -> String {
    let interface = &program.interface;
    let (class, plain) = (component(interface), cpp::namespace(interface));
    let mut code = Code::new("\t");
    put!(
        code,
        "{BANNER}\n#include \"{}.h\"\n\n#include \"GameFramework/Actor.h\"\n#include \"{CONVERT_HEADER}\"",
        base(interface)
    );
    for (class, header) in classes(interface) {
        match header {
            Some(header) => put!(code, "#include \"{header}\""),
            None => {
                put!(code, "#if __has_include(\"{0}.h\")\n#include \"{0}.h\"\n#else", &class[1..]);
                put!(code, "// Write this header, and include there the one that declares {class}.");
                put!(code, "#include \"UsgraphGameClasses.h\"\n#endif");
            }
        }
    }
    put!(code, "\nstruct {class}::FBridge\n{{\n{class}& Graph;\nUsgraphDetail::FRunner& Runner;");
    put!(code, "{plain}::Blackboard Keys;\n{plain}::Blackboard AsLoaded;\n");
    put!(
        code,
        "explicit FBridge({class}& InGraph) : Graph(InGraph), Runner(UsgraphDetail::FRunner::Of(InGraph)) {{ Load(); }}\n"
    );
    keys(&mut code, program);
    tasks(&mut code, interface);
    senses(&mut code, interface);
    code.lines("};\n");

    put!(
        code,
        "void {class}::SeedBrain(uint64 Seed)
        {{
            UsgraphBrain = {plain}::Brain(Seed);
        }}

        UsgraphDetail::EStatus {class}::TickBrain(float DeltaSeconds, bool bRethink)
        {{
            if (bRethink)
            {{
                UsgraphBrain.rethink();
            }}
            FBridge Bridge(*this);
            const usgraph::Status Status = UsgraphBrain.tick(Bridge.Keys, Bridge, DeltaSeconds);
            Bridge.Store();
            return UsgraphDetail::To<UsgraphDetail::EStatus>(Status);
        }}

        void {class}::AbortBrain()
        {{
            FBridge Bridge(*this);
            UsgraphBrain.abort(Bridge.Keys, Bridge);
            Bridge.Store();
        }}

        #if !UE_BUILD_SHIPPING
        void {class}::ExplainBrain(TArray<FString>& Lines)
        {{
            FBridge Bridge(*this);
            UsgraphBrain.explain(Bridge.Keys, Bridge, [&](const usgraph::Score& Score) {{ Lines.Add(UsgraphDetail::Describe(Score)); }});
        }}
        #endif
        "
    );
    abort_events(&mut code, interface);
    bind_keys(&mut code, interface);
    set_key(&mut code, interface);
    for events::Event { name, returns, params, body, .. } in events::all(interface) {
        put!(code, "\n{returns} {class}::{name}_Implementation({params})\n{{\n{body}\n}}");
    }
    code.finish()
}

/// The properties are the truth whenever the game's code runs, and `Keys` whenever the brain's does.
fn keys(code: &mut Code, program: &Program) {
    let keys = &program.interface.keys;
    code.lines("void Load()\n{");
    for key in keys.iter() {
        put!(code, "UsgraphDetail::Copy(Keys.{}, Graph.Key_{});", name(&key.name), stem(&key.name));
    }
    code.lines("AsLoaded = Keys;\n}\n\nvoid Store()\n{");
    for key in written(program).into_iter().map(|key| &keys[key].name) {
        put!(code, "UsgraphDetail::CopyIfChanged(Graph.Key_{}, Keys.{1}, AsLoaded.{1});", stem(key), name(key));
    }
    code.lines("}\n");
}

/// The keys that the graph itself writes.
fn written(program: &Program) -> BTreeSet<KeyId> {
    let sets =
        program.steps.iter().filter_map(|step| if let Action::Set(set) = &step.action { Some(set) } else { None });
    let sets = sets.chain(program.evaluators.iter().filter_map(|evaluator| evaluator.finally.as_ref()));
    let intos = program.evaluators.iter().flat_map(|evaluator| &evaluator.into);
    sets.flat_map(|set| &set.writes).chain(intos).map(|(cell, _)| cell.key).collect()
}

fn tasks(code: &mut Code, interface: &Interface) {
    let plain = cpp::namespace(interface);
    for (id, task) in interface.tasks.entries() {
        let declare = |param: &Variable| {
            let scope = if matches!(param.ty, Type::Enum(_)) { format!("{plain}::") } else { String::new() };
            format!(", {scope}{} In_{}", type_name(interface, param.ty), stem(&param.name))
        };
        let pass = |param| format!(", UsgraphDetail::To<{}>(In_{})", value_type(interface, param), stem(&param.name));
        let params: String = task.params.iter().map(declare).collect();
        let args: String = task.params.iter().map(pass).collect();
        put!(
            code,
            "usgraph::Status {}({plain}::Step& Step{params})
            {{
                Store();
                const UsgraphDetail::EStatus Status = Runner.CallTask({}, {}, Step.first, [&](FUsgraphRun Run)
                {{
                    if (Step.first) Graph.Execute_{own}({AGENT}, Run{args});
                    else Graph.Tick_{own}({AGENT}, Run, Step.dt{args});
                }});
                Load();
                return UsgraphDetail::To<usgraph::Status>(Status);
            }}\n",
            name(&task.name),
            id.0,
            text(&task.name),
            own = stem(&task.name)
        );
    }
    put!(code, "void abort({plain}::Step&, {plain}::Task Task)\n{{");
    code.lines("Store();\nRunner.AbortTask(static_cast<int32>(Task));\nLoad();\n}\n");
}

fn abort_events(code: &mut Code, interface: &Interface) {
    put!(code, "void {}::SendAbortEvent(int32 Task)\n{{", component(interface));
    // MSVC warns of a `switch` with no case.
    if !interface.tasks.is_empty() {
        code.lines("const UsgraphDetail::FRunner& Runner = UsgraphDetail::FRunner::Of(*this);\nswitch (Task)\n{");
        for (id, task) in interface.tasks.entries() {
            put!(code, "case {}: Abort_{}({AGENT}); break;", id.0, stem(&task.name));
        }
        code.lines("default: break;\n}");
    }
    code.lines("}\n");
}

/// `target_actor` also finds a Blackboard's `TargetActor`, unless another key would find that too.
fn bind_keys(code: &mut Code, interface: &Interface) {
    let joined = |key: &Variable| key.name.replace('_', "").to_lowercase();
    let mut claims = HashMap::new();
    interface.keys.iter().for_each(|key| *claims.entry(joined(key)).or_insert(0) += 1);
    put!(code, "void {}::BindKeys(UsgraphDetail::FBinding& Keys)\n{{", component(interface));
    for key in interface.keys.iter() {
        let alone = key.name.contains('_') && claims[&joined(key)] == 1;
        let other = if alone { text(&key.name.replace('_', "")) } else { "nullptr".into() };
        let count = match key.ty {
            Type::Enum(id) => format!(", {}", interface.enums[id].variants.len()),
            _ => String::new(),
        };
        put!(code, "Keys.Key({{{}, {other}}}, Key_{}{count});", text(&key.name), stem(&key.name));
    }
    code.lines("}");
}

fn set_key(code: &mut Code, interface: &Interface) {
    put!(
        code,
        "\nbool {}::SetKeyByName(const TCHAR* Name, const UsgraphDetail::FValue& Value)\n{{",
        component(interface)
    );
    for key in interface.keys.iter().filter(|key| matches!(key.ty, Type::Vec3 | Type::Entity)) {
        let (own, name) = (stem(&key.name), text(&key.name));
        put!(code, "if (FCString::Strcmp(Name, {name}) == 0) return UsgraphDetail::Assign(Key_{own}, Value);");
    }
    code.lines("return false;\n}");
}

fn senses(code: &mut Code, interface: &Interface) {
    let plain = cpp::namespace(interface);
    let asked = format!("std::size_t, const {plain}::Blackboard&");
    for factor in interface.factors.iter() {
        let (method, event) = (name(&factor.name), format!("Graph.Factor_{}", stem(&factor.name)));
        let Some(list) = factor.of else {
            put!(code, "float {method}({asked})\n{{\nStore();\nreturn {event}({AGENT});\n}}\n");
            continue;
        };
        put!(code, "float {method}({asked}, const {plain}::{}& Record)\n{{", record_type(interface, list));
        put!(code, "return {event}({AGENT}, *static_cast<const FItem_{}&>(Record).Source);\n}}\n", list.0);
    }
    for (id, list) in interface.lists.entries() {
        let (own, reflected) = (stem(&list.name), record(interface, id));
        put!(
            code,
            "struct FItem_{0} : {plain}::{1}
            {{
                const {reflected}* Source = nullptr;
            }};

            template <class VisitType>
            void {2}({asked}, const VisitType& Visit)
            {{
                Store();
                TArray<{reflected}> Targets = MoveTemp(Graph.Spare_{own});
                Graph.List_{own}({AGENT}, Targets);
                for (const {reflected}& Target : Targets)
                {{
                    FItem_{0} Item;
                    Item.Source = &Target;
                    UsgraphDetail::Copy(Item.id, Target.Id);",
            id.0,
            record_type(interface, id),
            name(&list.name)
        );
        for field in &list.fields {
            put!(code, "UsgraphDetail::Copy(Item.{}, Target.Field_{});", name(&field.name), stem(&field.name));
        }
        put!(code, "if (Item.id) Visit(Item);\n}}\nTargets.Reset();\nGraph.Spare_{own} = MoveTemp(Targets);\n}}\n");
    }
}
