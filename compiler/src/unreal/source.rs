//! Writes a component's source file.

use std::collections::HashMap;

use super::bridge::{self, AGENT};
use super::names::{base, component, stem, text};
use super::{CONVERT_HEADER, classes, events, live, sending};
use crate::code::{Code, put};
use crate::cpp::{self, BANNER};
use crate::interface::{Interface, Type, Variable};
use crate::program::Program;

pub fn source(program: &Program) -> String {
    let interface = &program.interface;
    let class = component(interface);
    let mut code = Code::new("\t");
    put!(
        code,
        "{BANNER}\n#include \"{}.h\"\n\n#include \"GameFramework/Actor.h\"\n#include \"ProfilingDebugging/CpuProfilerTrace.h\"\n#include \"{CONVERT_HEADER}\"",
        base(interface)
    );
    put!(code, "#include \"{}.save.hpp\"", base(interface));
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
    code.gap();
    live::define(&mut code, interface);
    bridge::agent(&mut code, program);
    bridge::bridge(&mut code, program);
    brain(&mut code, interface);
    saves(&mut code, interface);
    sending::define(&mut code, interface);
    abort_events(&mut code, interface);
    bind_keys(&mut code, interface);
    set_key(&mut code, interface);
    for events::Event { name, returns, params, body, .. } in events::all(interface) {
        put!(code, "\n{returns} {class}::{name}_Implementation({params})\n{{\n{body}\n}}");
    }
    code.finish()
}

fn brain(code: &mut Code, interface: &Interface) {
    let (class, plain, base) = (component(interface), cpp::namespace(interface), base(interface));
    let alone = format!("{plain}::Blackboard Keys;\nFAgent Agent(*this, Keys);\nFBridge Bridge{{&Agent}};");
    put!(
        code,
        "void {class}::SeedBrain(uint64 Seed)
        {{
            UsgraphBrain = FBrain(Seed);
        }}

        void {class}::RethinkBrain()
        {{
            UsgraphBrain.rethink();
        }}

        void {class}::TickBrain(float DeltaSeconds)
        {{
            TRACE_CPUPROFILER_EVENT_SCOPE({base});
            {alone}
            FBrain Brain;
            Agent.Borrow(Brain);
        #if USGRAPH_LIVE_GRAPHS
            Bridge.PassEnded(0, Brain.TickLive(Agent.Runner.GetTape(), Keys, Bridge, DeltaSeconds));
        #else
            Bridge.PassEnded(0, Brain.tick(Keys, Bridge, DeltaSeconds));
        #endif
            Agent.Runner.TakeBack();
        }}

        void {class}::TickBrains(const TArray<UUsgraphComponent*>& Members, float DeltaSeconds)
        {{
            TRACE_CPUPROFILER_EVENT_SCOPE({base}_Crowd);
            TArray<{plain}::Brain> Brains;
            TArray<{plain}::Blackboard> Keys;
            TArray<FAgent> Agents;
            Brains.SetNum(Members.Num());
            Keys.SetNum(Members.Num());
            Agents.Reserve(Members.Num());
            for (int32 Index = 0; Index < Members.Num(); ++Index)
            {{
                Agents.Emplace(*static_cast<{class}*>(Members[Index]), Keys[Index]);
                Agents[Index].Borrow(Brains[Index]);
            }}
            FBridge Bridge{{Agents.GetData()}};
            {plain}::tick_all(Brains.GetData(), Keys.GetData(), static_cast<std::size_t>(Members.Num()), Bridge, DeltaSeconds);
            for (FAgent& Agent : Agents)
            {{
                Agent.Runner.TakeBack();
            }}
        }}

        void {class}::AbortBrain()
        {{
            {alone}
        #if USGRAPH_LIVE_GRAPHS
            UsgraphBrain.AbortLive(Agent.Runner.GetTape(), Keys, Bridge);
        #else
            UsgraphBrain.abort(Keys, Bridge);
        #endif
            Agent.Store();
        }}

        #if !UE_BUILD_SHIPPING
        void {class}::ExplainBrain(TArray<FString>& Lines)
        {{
            {alone}
            UsgraphBrain.explain(Keys, Bridge, [&](const usgraph::Score& Score) {{ Lines.Add(UsgraphDetail::Describe(Score)); }});
        }}
        #endif
        "
    );
}

fn saves(code: &mut Code, interface: &Interface) {
    let (class, plain) = (component(interface), cpp::namespace(interface));
    put!(
        code,
        "void {class}::FinishInBrain(uint32 Ticket, bool bSuccess)
        {{
            UsgraphBrain.finish(static_cast<usgraph::Ticket>(Ticket), bSuccess);
        }}

        void {class}::SaveBrain(FUsgraphSave& Save)
        {{
            {plain}::Blackboard Keys;
            const FAgent Agent(*this, Keys);
            Save.Text = UTF8_TO_TCHAR(save(UsgraphBrain, Keys, UsgraphDetail::FSavedEntities{{Save, {{}}}}).c_str());
        }}

        bool {class}::LoadBrain(const FUsgraphSave& Save, FString& Message, TFunctionRef<void()> Accepted)
        {{
            FBrain Brain;
            {plain}::Blackboard Keys;
            const usgraph::Loaded Loaded = load(FTCHARToUTF8(*Save.Text).Get(), Brain, Keys, UsgraphDetail::FLoadedEntities{{Save}});
            Message = UTF8_TO_TCHAR(Loaded.message.c_str());
            if (!Loaded) return false;
            UsgraphDetail::FNames::Get().LearnAll(Save.Names);
            Accepted();
            UsgraphBrain = Brain;"
    );
    for key in interface.keys.iter() {
        put!(code, "UsgraphDetail::Copy(Key_{}, Keys.{});", stem(&key.name), cpp::names::name(&key.name));
    }
    code.lines("return true;\n}\n");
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
