// The classes that generated graphs build on. No scoring happens here, so the module needs no floating-point setting.
using UnrealBuildTool;

public class Usgraph : ModuleRules
{
	public Usgraph(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "AIModule", "GameplayTags", "GameplayTasks", "NavigationSystem" });
		SetupGameplayDebuggerSupport(Target);
	}
}
