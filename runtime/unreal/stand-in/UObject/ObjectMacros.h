// Stand-in: the reflection macros, and what the header tool's output expands to.
#pragma once

#include "CoreMinimal.h"

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UMETA(...)
#define UPARAM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)

#define STANDIN_JOIN_NOW(A, B, C, D) A##B##C##D
#define STANDIN_JOIN(A, B, C, D) STANDIN_JOIN_NOW(A, B, C, D)
#define GENERATED_BODY() STANDIN_JOIN(CURRENT_FILE_ID, _, __LINE__, _GENERATED_BODY)

enum EObjectFlags : uint32 { RF_NoFlags = 0, RF_Public = 1, RF_Standalone = 2 };
inline EObjectFlags operator|(EObjectFlags A, EObjectFlags B) { return static_cast<EObjectFlags>(A + B); }
enum EClassFlags { CLASS_None = 0, CLASS_Abstract = 1 };

// The rest of the arguments are the properties. The engine builds a default object even of an abstract class.
#define STANDIN_CLASS(Name, Parent, Flags, ...) \
public: \
	using Super = Parent; \
	using ThisClass = Name; \
	static UClass* StaticClass() \
	{ \
		static UClass* const StandInClass = StandIn::MakeClass(#Name, Super::StaticClass(), Flags, &StandIn::Construct<Name>); \
		return StandInClass; \
	} \
	void StandInMark() override { Super::StandInMark(); StandIn::MarkAll(__VA_ARGS__); } \
	void StandInCopy(const UObject& StandInFrom) override { Super::StandInCopy(StandInFrom); StandIn::FCopier{this, &StandInFrom}(__VA_ARGS__); } \
private:

#define STANDIN_STRUCT(...) \
	static const UStruct* StaticStruct() { static const UStruct StandInStruct; return &StandInStruct; } \
	void StandInMark() { StandIn::MarkAll(__VA_ARGS__); }
