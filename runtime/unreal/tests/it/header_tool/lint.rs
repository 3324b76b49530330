//! The rules of Unreal's header tool that our code could break.

use std::collections::HashSet;

use super::parse::{Header, Kind, Member, Reflected};

/// Members of `UObject` and `UActorComponent`.
const INHERITED: &str = "Activate Deactivate SetActive ToggleActive IsActive SetAutoActivate GetOwner GetWorld BeginPlay \
    EndPlay TickComponent ReceiveBeginPlay ReceiveEndPlay ReceiveTick ComponentTags ComponentHasTag PrimaryComponentTick \
    AssetUserData CreationMethod bAutoActivate bIsActive bReplicates bRegistered SetIsReplicated IsBeingDestroyed \
    OnComponentActivated OnComponentDeactivated OnRegister SetComponentTickEnabled SetComponentTickInterval GetName \
    GetClass GetOuter Rename Modify Serialize IsA";
const BLUEPRINT_VALUES: [&str; 14] = [
    "bool",
    "uint8",
    "int32",
    "int64",
    "float",
    "double",
    "FName",
    "FString",
    "FText",
    "FVector",
    "FRotator",
    "FGameplayTag",
    "FBox",
    "FAIStimulus",
];
const OTHER_VALUES: [&str; 5] = ["int8", "int16", "uint16", "uint32", "uint64"];
const EXPOSING: [&str; 9] = [
    "EditAnywhere",
    "EditDefaultsOnly",
    "VisibleAnywhere",
    "BlueprintReadWrite",
    "BlueprintReadOnly",
    "BlueprintAssignable",
    "BlueprintCallable",
    "BlueprintPure",
    "BlueprintNativeEvent",
];

/// Every fault in a project's headers.
pub fn lint(headers: &[Header]) -> Vec<String> {
    let mut lint = Lint { types: headers.iter().flat_map(|header| &header.types).collect(), ..Lint::default() };
    let (mut files, mut names) = (HashSet::new(), HashSet::new());
    for header in headers {
        let file = &header.stem;
        lint.faults.extend(header.faults.iter().map(|fault| format!("{file}.h, {fault}")));
        if header.types.is_empty() {
            continue;
        }
        lint.require(header.has_pragma_once, file, "needs #pragma once");
        lint.require(
            header.includes.last() == Some(&format!("{file}.generated.h")),
            file,
            "needs its .generated.h last",
        );
        lint.require(files.insert(file.to_lowercase()), file, "shares its file name");
        for ty in &header.types {
            lint.require(names.insert(ty.name[1..].to_lowercase()), &ty.name, "shares its name, without the prefix");
            if ty.kind == Kind::Enum { lint.enumeration(ty) } else { lint.class(ty) }
        }
    }
    lint.faults
}

#[derive(Default)]
struct Lint<'a> {
    types: Vec<&'a Reflected>,
    faults: Vec<String>,
}

impl<'a> Lint<'a> {
    fn require(&mut self, holds: bool, what: &str, otherwise: &str) {
        if !holds {
            self.faults.push(format!("{what} {otherwise}"));
        }
    }

    fn find(&self, name: &str) -> Option<&'a Reflected> {
        self.types.iter().copied().find(|ty| ty.name == name)
    }

    fn enumeration(&mut self, ty: &Reflected) {
        self.require(ty.name.starts_with('E'), &ty.name, "has the wrong prefix");
        self.require(ty.parent.as_deref() == Some("uint8") && ty.variants.len() < 255, &ty.name, "must fit a uint8");
        let mut seen: HashSet<String> = ["true", "false", "max"].map(String::from).into();
        for variant in ty.variants.iter().map(|variant| variant.to_lowercase()) {
            self.require(
                !variant.ends_with("_max") && seen.insert(variant),
                &ty.name,
                "has a variant whose name is taken",
            );
        }
    }

    fn class(&mut self, ty: &'a Reflected) {
        let prefix =
            if ty.kind == Kind::Struct { "F" } else { ty.parent.as_deref().map_or("?", |parent| &parent[..1]) };
        self.require(ty.name.starts_with(prefix), &ty.name, "has the wrong prefix");
        self.require(ty.body_line != 0, &ty.name, "must open with GENERATED_BODY()");

        let family: Vec<&Reflected> = std::iter::successors(Some(ty), |ty| self.find(ty.parent.as_deref()?)).collect();
        let members = |ty: &'a Reflected| ty.properties.iter().chain(&ty.functions);
        let mut taken: HashSet<String> =
            family[1..].iter().flat_map(|ty| members(ty)).map(|it| it.name.to_lowercase()).collect();
        if family.iter().any(|ty| ty.parent.as_deref() == Some("UActorComponent")) {
            taken.extend(INHERITED.split(' ').map(str::to_lowercase));
        }
        for member in members(ty) {
            let place = format!("{}::{}", ty.name, member.name);
            self.require(taken.insert(member.name.to_lowercase()), &place, "has a name that is taken");
            let exposed = EXPOSING.iter().any(|specifier| member.has(specifier));
            self.require(exposed == member.has("Category"), &place, "needs a Category exactly if it is exposed");
        }
        let properties: HashSet<String> =
            family.iter().flat_map(|ty| &ty.properties).map(|it| it.name.to_lowercase()).collect();
        for property in &ty.properties {
            let place = format!("{}::{}", ty.name, property.name);
            let visible = property.has("BlueprintReadWrite") || property.has("BlueprintReadOnly");
            let legal = property.has("BlueprintAssignable") || self.is_legal(&property.ty, visible, true);
            self.require(legal, &place, "has a type that cannot be reflected so");
            let instanced = self.find(property.ty.trim_start_matches("TObjectPtr<").trim_end_matches('>'));
            let editable = !property.has("Instanced") || instanced.is_some_and(|class| class.has("EditInlineNew"));
            self.require(editable, &place, "is Instanced, but the editor cannot make an object of its class");
            self.require(!(visible && property.private), &place, "is private, so Blueprints cannot see it");
        }
        ty.functions.iter().for_each(|function| self.function(ty, function, &properties));
    }

    fn function(&mut self, ty: &Reflected, function: &Member, properties: &HashSet<String>) {
        let place = format!("{}::{}", ty.name, function.name);
        let returns = function.ty.trim_start_matches("virtual ").trim_start_matches("static ");
        self.require(ty.kind == Kind::Class, &place, "is in a struct");
        self.require(!(function.has("BlueprintNativeEvent") && returns != function.ty), &place, "must not be virtual");
        let writes = function.params.iter().any(|(ty, _)| ty.ends_with('&') && !ty.starts_with("const "));
        self.require(
            !function.has("BlueprintPure") || returns != "void" || writes,
            &place,
            "is pure and has no output",
        );
        self.require(returns == "void" || self.is_legal(returns, true, false), &place, "cannot return that type");
        let mut taken = properties.clone();
        taken.insert("self".into());
        for (ty, name) in &function.params {
            let copied = function.has("BlueprintNativeEvent") && ty == "FString";
            self.require(!copied, &place, "must take its string as a const reference");
            let bare = ty.trim_start_matches("const ").trim_end_matches('&');
            self.require(self.is_legal(bare, true, false), &place, "cannot take that type");
            self.require(taken.insert(name.to_lowercase()), &place, "has a parameter whose name is taken");
        }
    }

    fn is_legal(&self, ty: &str, in_blueprints: bool, is_property: bool) -> bool {
        match ty.strip_suffix('>').and_then(|ty| ty.split_once('<')) {
            Some(("TArray" | "TSet", item)) => {
                !item.starts_with("TArray<") && self.is_legal(item, in_blueprints, is_property)
            }
            Some(("TObjectPtr" | "TWeakObjectPtr", class)) => is_property && class.starts_with(['A', 'U']),
            Some(("TEnumAsByte", item)) => is_property && item.ends_with("::Type"),
            Some((template, class)) => {
                matches!(template, "TSubclassOf" | "TSoftObjectPtr") && class.starts_with(['A', 'U'])
            }
            None if ty.ends_with('*') => !is_property && ty.starts_with(['A', 'U']),
            None => {
                BLUEPRINT_VALUES.contains(&ty)
                    || (!in_blueprints && OTHER_VALUES.contains(&ty))
                    || self
                        .find(ty)
                        .is_some_and(|ty| ty.kind != Kind::Class && (!in_blueprints || ty.has("BlueprintType")))
            }
        }
    }
}
