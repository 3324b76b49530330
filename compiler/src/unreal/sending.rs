//! The functions that send a graph its events, and the listener that calls them for AI Perception.

use super::names::{component, stem, value_type};
use super::parts;
use crate::code::{Code, put};
use crate::cpp;
use crate::cpp::names::type_name;
use crate::interface::{Event, Interface, Type, Variable};

pub fn function(event: &Event) -> String {
    format!("Send_{}", stem(&event.list.name))
}

fn each_field(event: &Event, print: impl Fn(&Variable, String) -> String) -> String {
    let fields = event.list.fields.iter().map(|field| print(field, format!("In_{}", stem(&field.name))));
    fields.collect::<Vec<_>>().join(", ")
}

pub fn declare(code: &mut Code, interface: &Interface) {
    for event in &interface.events {
        let pins = each_field(event, |field, own| {
            format!("UPARAM(DisplayName = \"{}\") {} {own}", field.name, value_type(interface, field))
        });
        code.cpp_doc(&event.list.doc);
        let title = format!("Send {}", event.list.name);
        put!(code, "UFUNCTION(BlueprintCallable, Category = \"Events\", meta = (DisplayName = \"{title}\"))");
        put!(code, "void {}({pins});\n", function(event));
    }
}

pub fn declare_listener(code: &mut Code, interface: &Interface) {
    if interface.events.iter().any(|event| parts::stimulus(event).is_some()) {
        code.lines("\nvirtual void ListenToSenses() override;\n");
        code.lines("UPROPERTY(Transient)\nTObjectPtr<UUsgraphListener> UsgraphListener;");
    }
}

pub fn define(code: &mut Code, interface: &Interface) {
    let (class, plain) = (component(interface), cpp::namespace(interface));
    for event in &interface.events {
        let params = each_field(event, |field, own| format!("{} {own}", value_type(interface, field)));
        put!(code, "void {class}::{}({params})\n{{", function(event));
        for field in &event.list.fields {
            let scope = if matches!(field.ty, Type::Enum(_)) { format!("{plain}::") } else { String::new() };
            let (ty, own) = (type_name(interface, field.ty), stem(&field.name));
            put!(code, "const auto Plain_In_{own} = UsgraphDetail::To<{scope}{ty}>(In_{own});");
        }
        let values = each_field(event, |_, own| format!("Plain_{own}"));
        let captures = if values.is_empty() { "this".into() } else { format!("this, {values}") };
        let send = format!("UsgraphBrain.{}({values});", cpp::names::send(&event.list.name));
        put!(code, "UsgraphDetail::FRunner::Of(*this).Send([{captures}] {{ {send} }});\n}}\n");
    }

    let heard = interface.events.iter().filter_map(|event| {
        let kind = parts::stimulus(event)?;
        let values = each_field(event, |field, _| parts::from_stimulus(field));
        Some(format!("if (Stimulus.Kind == UsgraphDetail::FStimulus::EKind::{kind}) {}({values});\n", function(event)))
    });
    let heard: String = heard.collect();
    if !heard.is_empty() {
        put!(
            code,
            "void {class}::ListenToSenses()
            {{
                if (!UsgraphListener)
                {{
                    UsgraphListener = NewObject<UUsgraphListener>(this);
                    UsgraphListener->Hear = [this](const UsgraphDetail::FStimulus& Stimulus)
                    {{
                        {heard}}};
                }}
                UsgraphListener->Follow(*this);
            }}\n"
        );
    }
}
