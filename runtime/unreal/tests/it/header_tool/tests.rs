//! The lint accepts a sound header, and finds each fault that is put into it.

use super::{lint, parse};

const SOUND: &str = r#"#pragma once
#include "CoreMinimal.h"
#include "Guard.generated.h"
UENUM(BlueprintType)
enum class EMood : uint8
{
    Calm,
    Angry,
};
UCLASS()
class GAME_API UGuard : public UActorComponent
{
    GENERATED_BODY()
public:
    /** Not a UPROPERTY( nor a brace { */
    UPROPERTY(BlueprintReadWrite, Category = "Keys")
    int32 Ammo = 0;
    UPROPERTY()
    TObjectPtr<AActor> Enemy;
    UFUNCTION(BlueprintNativeEvent, Category = "Tasks")
    void Shoot(AActor* At, EMood Mood);
};
"#;

#[test]
fn finds_each_fault() {
    assert_eq!(lint(&[parse("Guard", SOUND)]), [""; 0]);
    for (sound, faulty, expected) in [
        ("#pragma once", "", "needs #pragma once"),
        ("UENUM(", "#include \"Late.h\"\nUENUM(", "needs its .generated.h last"),
        ("UCLASS()", "namespace Game {\nUCLASS()", "a namespace"),
        ("    UPROPERTY()", "#if WITH_GUARDS\nUPROPERTY()", "inside #if"),
        ("GENERATED_BODY()", "GENERATED_BODY();", "must open with"),
        ("UGuard", "AGuard", "wrong prefix"),
        ("UGuard", "UMood", "shares its name"),
        (": uint8", ": int32", "must fit a uint8"),
        ("Angry", "CALM", "variant whose name is taken"),
        ("Angry", "True", "variant whose name is taken"),
        ("Enemy", "AMMO", "name that is taken"),
        ("Shoot", "activate", "name that is taken"),
        ("int32 Ammo", "uint32 Ammo", "cannot be reflected"),
        ("TObjectPtr<AActor> Enemy", "TArray<TArray<float>> Enemy", "cannot be reflected"),
        ("    UPROPERTY()\n", "", "garbage collector"),
        (", Category = \"Keys\"", "", "needs a Category"),
        ("public:", "private:", "is private"),
        ("void Shoot", "virtual void Shoot", "must not be virtual"),
        ("BlueprintNativeEvent", "BlueprintPure", "has no output"),
        ("AActor* At", "TObjectPtr<AActor> At", "cannot take"),
        ("AActor* At", "AActor* ammo", "parameter whose name is taken"),
        ("AActor* At", "AActor* Self", "parameter whose name is taken"),
    ] {
        let faults = lint(&[parse("Guard", &SOUND.replace(sound, faulty))]);
        assert!(faults.iter().any(|fault| fault.contains(expected)), "{faulty:?} gave {faults:?}");
    }
}
