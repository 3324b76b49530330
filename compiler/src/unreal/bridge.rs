//! Writes the game as the engine-free graph sees it: a bridge to one component, or to each of a crowd.

use super::names::{component, record, stem, text, value_type};
use crate::code::{Code, put};
use crate::cpp;
use crate::cpp::names::{name, record_type, type_name};
use crate::interface::{Interface, Type, Variable};
use crate::program::Program;

pub const AGENT: &str = "Runner.GetController(), Runner.GetPawn()";

/// The properties are the truth whenever the game's code runs, and `Keys` whenever the brain's does.
pub fn agent(code: &mut Code, program: &Program) {
    let (class, plain) = (component(&program.interface), cpp::namespace(&program.interface));
    put!(
        code,
        "struct {class}::FAgent final : UsgraphDetail::FRunner::FLoan
        {{
            {class}& Graph;
            UsgraphDetail::FRunner& Runner;
            {plain}::Blackboard& Keys;
            {plain}::Blackboard AsLoaded;
            const void* Borrowed = nullptr;
            void (*PutBack)(FBrain&, const void*) = nullptr;
            /// From then on the tick goes on with its copy, and none of that reaches the game.
            bool bReturned = false;

            FAgent({class}& InGraph, {plain}::Blackboard& InKeys) : Graph(InGraph), Runner(UsgraphDetail::FRunner::Of(InGraph)), Keys(InKeys) {{ Load(); }}

            template <class BrainType>
            void Borrow(BrainType& Copy)
            {{
                Copy = UsgraphDetail::BrainAs<BrainType>(Graph.UsgraphBrain);
                Borrowed = &Copy;
                PutBack = [](FBrain& Own, const void* From) {{ UsgraphDetail::BrainAs<BrainType>(Own) = *static_cast<const BrainType*>(From); }};
                Runner.Lend(*this);
            }}

            virtual void Return() override
            {{
                Store();
                PutBack(Graph.UsgraphBrain, Borrowed);
                bReturned = true;
            }}

            void Load()
            {{"
    );
    let (keys, names) = (&program.interface.keys, Vec::from_iter(program.interface.names.values().map(|it| text(it))));
    if !names.is_empty() {
        put!(
            code,
            "[[maybe_unused]] static const bool bLearnt = UsgraphDetail::FNames::Get().LearnAll({{{}}});",
            names.iter().map(|it| format!("FString({it})")).collect::<Vec<_>>().join(", ")
        );
    }
    for key in keys.iter() {
        put!(code, "UsgraphDetail::Copy(Keys.{}, Graph.Key_{});", name(&key.name), stem(&key.name));
    }
    code.lines("AsLoaded = Keys;\n}\n\nvoid Store()\n{");
    for key in keys.iter().map(|key| &key.name) {
        put!(code, "UsgraphDetail::CopyIfChanged(Graph.Key_{}, Keys.{1}, AsLoaded.{1});", stem(key), name(key));
    }
    code.lines("}\n};\n");
}

pub fn bridge(code: &mut Code, program: &Program) {
    put!(code, "struct {}::FBridge\n{{\nFAgent* Agents;\n", component(&program.interface));
    tasks(code, program);
    senses(code, &program.interface);
    code.lines(
        "void PassEnded(std::size_t Index, usgraph::Status Status)
        {
            if (!Agents[Index].bReturned) Agents[Index].Runner.SetTickStatus(UsgraphDetail::To<UsgraphDetail::EStatus>(Status));
        }
        };\n",
    );
}

/// The start of each of the brain's calls to the game. It gives `otherwise` for an agent that has taken its brain back.
fn opening(index: &str, otherwise: &str) -> String {
    format!(
        "FAgent& Agent = Agents[{index}];
        if (Agent.bReturned) return{otherwise};
        UsgraphDetail::FRunner& Runner = Agent.Runner;
        const UsgraphDetail::FRunner::FCall Call(Runner);
        Agent.Store();"
    )
}

fn tasks(code: &mut Code, program: &Program) {
    let interface = &program.interface;
    let (plain, start) = (cpp::namespace(interface), opening("Step.agent", " usgraph::Status::Running"));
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
                {start}
                const UsgraphDetail::EStatus Status = Runner.CallTask({}, {}, static_cast<uint32>(Step.ticket), Step.first, Step.cleanup, [&](FUsgraphRun Run, bool bStarts)
                {{
                    if (bStarts) Agent.Graph.Execute_{own}({AGENT}, Run{args});
                    else Agent.Graph.Tick_{own}({AGENT}, Run, Step.dt{args});
                }});
                Agent.Load();
                return UsgraphDetail::To<usgraph::Status>(Status);
            }}\n",
            name(&task.name),
            id.0,
            text(&task.name),
            own = stem(&task.name)
        );
    }
    put!(code, "void abort({plain}::Step& Step, {plain}::Task Task)\n{{\n{}", opening("Step.agent", ""));
    code.lines("Runner.AbortTask(static_cast<int32>(Task));\nAgent.Load();\n}\n");
}

fn senses(code: &mut Code, interface: &Interface) {
    let plain = cpp::namespace(interface);
    let asked = format!("std::size_t Index, const {plain}::Blackboard&");
    let (start, list_start) = (opening("Index", " 0.0f"), opening("Index", ""));
    for factor in interface.factors.iter() {
        let (method, event) = (name(&factor.name), format!("Agent.Graph.Factor_{}", stem(&factor.name)));
        let Some(list) = factor.of else {
            put!(code, "float {method}({asked})\n{{\n{start}\nreturn {event}({AGENT});\n}}\n");
            continue;
        };
        put!(code, "float {method}({asked}, const {plain}::{}& Record)\n{{\n{start}", record_type(interface, list));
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
                {list_start}
                TArray<{reflected}> Targets = MoveTemp(Agent.Graph.Spare_{own});
                Agent.Graph.List_{own}({AGENT}, Targets);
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
        put!(
            code,
            "if (Item.id) Visit(Item);\n}}\nTargets.Reset();\nAgent.Graph.Spare_{own} = MoveTemp(Targets);\n}}\n"
        );
    }
}
