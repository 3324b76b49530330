//! Writes a graph's reflected header: its enums, its records and its component.

use super::names::{self, base, component, enumeration, record, stem, variant};
use super::parts::{self, Kind};
use super::{classes, events, live, sending};
use crate::code::{Code, put};
use crate::cpp::BANNER;
use crate::interface::{Interface, Variable};

pub fn header(interface: &Interface, module: &str) -> String {
    let base = base(interface);
    let includes: String = parts::headers(interface).iter().map(|header| format!("#include \"{header}\"\n")).collect();
    let mut code = Code::new("\t");
    put!(
        code,
        "{BANNER}
        #pragma once

        #include \"CoreMinimal.h\"
        #include \"UsgraphComponent.h\"
        {includes}#include \"{base}.hpp\"
        {}
        #include \"{base}.generated.h\"

        static_assert(USGRAPH_PLUGIN_VERSION == 2, \"The usgraph plugin is of another release: run `usl unreal install` again.\");
        ",
        live::includes(interface)
    );
    classes(interface).keys().for_each(|class| put!(code, "class {class};"));
    code.gap();
    let api = format!("{}_API", module.to_ascii_uppercase());
    data_types(&mut code, interface, &api);

    code.cpp_doc(&interface.doc);
    put!(code, "UCLASS(Blueprintable, ClassGroup = AI, meta = (BlueprintSpawnableComponent))");
    put!(code, "class {api} {} : public UUsgraphComponent\n{{\nGENERATED_BODY()\n\npublic:", component(interface));
    interface.keys.iter().for_each(|key| property(&mut code, interface, "Key", "Keys", key));
    for task in interface.tasks.iter() {
        worker(&mut code, "Task", &task.name, parts::class(Kind::Task, &task.doc));
    }
    for factor in interface.factors.iter() {
        worker(&mut code, "Factor", &factor.name, parts::class(Kind::Factor, &factor.doc));
    }
    for events::Event { name, title, doc, category, returns, params, pins, .. } in events::all(interface) {
        code.cpp_doc(&doc);
        put!(code, "UFUNCTION(BlueprintNativeEvent, Category = \"{category}\", meta = (DisplayName = \"{title}\"))");
        put!(code, "{returns} {name}({pins});\nvirtual {returns} {name}_Implementation({params});\n");
    }
    sending::declare(&mut code, interface);
    put!(
        code,
        "private:
            struct FAgent;
            struct FBridge;

            virtual void SeedBrain(uint64 Seed) override;
            virtual const UClass* GetGeneratedClass() const override {{ return StaticClass(); }}
            virtual void RethinkBrain() override;
            virtual void TickBrain(float DeltaSeconds) override;
            virtual void TickBrains(const TArray<UUsgraphComponent*>& Members, float DeltaSeconds) override;
            virtual void AbortBrain() override;
            virtual void FinishInBrain(uint32 Ticket, bool bSuccess) override;
            virtual void SaveBrain(FUsgraphSave& Save) override;
            virtual bool LoadBrain(const FUsgraphSave& Save, FString& Message, TFunctionRef<void()> Accepted) override;
            virtual void SendAbortEvent(int32 Task) override;
            virtual void BindKeys(UsgraphDetail::FBinding& Keys) override;
            virtual bool SetKeyByName(const TCHAR* Name, const UsgraphDetail::FValue& Value) override;
        #if !UE_BUILD_SHIPPING
            virtual void ExplainBrain(TArray<FString>& Lines) override;
        #endif"
    );
    live::declare(&mut code, interface);
    code.lines("\nFBrain UsgraphBrain;");
    for (id, list) in interface.lists.entries() {
        put!(code, "/// Empty between calls; it only saves allocating again.");
        put!(code, "TArray<{}> Spare_{};", record(interface, id), stem(&list.name));
    }
    sending::declare_listener(&mut code, interface);
    code.lines("};");
    code.finish()
}

/// The properties that name what does the work of a task or a factor.
fn worker(code: &mut Code, kind: &str, name: &str, part: Option<String>) {
    let (own, default) = (stem(name), part.map_or(String::new(), |class| format!(" = {class}::StaticClass()")));
    put!(
        code,
        "/// Does the work, unless this component has an object for it or overrides the events.
        UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = \"{kind}s\", meta = (DisplayName = \"{name}\"))
        TSubclassOf<UUsgraph{kind}> {kind}Class_{own}{default};

        /// Choose a class here to edit its properties. The work is then done by a copy of this object.
        UPROPERTY(EditAnywhere, Instanced, BlueprintReadWrite, Category = \"{kind}s\", meta = (DisplayName = \"{name} (with settings)\"))
        TObjectPtr<UUsgraph{kind}> {kind}Object_{own};
        "
    );
}

fn data_types(code: &mut Code, interface: &Interface, api: &str) {
    for (id, declared) in interface.enums.entries() {
        code.cpp_doc(&declared.doc);
        put!(code, "UENUM(BlueprintType)\nenum class {} : uint8\n{{", enumeration(interface, id));
        for own in &declared.variants {
            code.cpp_doc(&own.doc);
            put!(code, "{} UMETA(DisplayName = \"{}\"),", variant(&own.name), own.name);
        }
        code.lines("};\n");
    }
    for (id, list) in interface.lists.entries() {
        code.cpp_doc(&list.doc);
        put!(
            code,
            "USTRUCT(BlueprintType)
            struct {api} {}
            {{
                GENERATED_BODY()

                /// What the record is about. A record without one is skipped.
                UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = \"Fields\")
                TObjectPtr<UObject> Id = nullptr;
            ",
            record(interface, id)
        );
        list.fields.iter().for_each(|field| property(code, interface, "Field", "Fields", field));
        code.lines("};\n");
    }
}

fn property(code: &mut Code, interface: &Interface, prefix: &str, category: &str, variable: &Variable) {
    let range = variable.range.map_or(String::new(), |[lo, hi]| format!(", UIMin = \"{lo}\", UIMax = \"{hi}\""));
    let meta = format!("meta = (DisplayName = \"{}\"{range})", variable.name);
    let (ty, default) = (names::property_type(interface, variable), names::default(interface, variable));
    code.cpp_doc(&variable.doc);
    put!(code, "UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = \"{category}\", {meta})");
    put!(code, "{ty} {prefix}_{} = {default};\n", stem(&variable.name));
}
