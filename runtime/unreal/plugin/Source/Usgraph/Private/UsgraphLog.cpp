#include "UsgraphLog.h"

#include "Engine/World.h"
#include "UObject/Class.h"
#include "UObject/WeakObjectPtr.h"

DEFINE_LOG_CATEGORY(LogUsgraph);

void UsgraphWarnOnce(const UObject& About, const FString& Message)
{
	// A new session of Play in Editor is a new world, and hears of its faults again.
	static FWeakObjectPtr World;
	static TSet<FString> Said;
	if (World.Get() != About.GetWorld())
	{
		World = About.GetWorld();
		Said.Reset();
	}
	const FString Line = FString::Printf(TEXT("%s: %s"), *About.GetClass()->GetName(), *Message);
	if (!Said.Contains(Line))
	{
		Said.Add(Line);
		UE_LOG(LogUsgraph, Warning, TEXT("%s"), *Line);
	}
}
