// The StateTree task, apart from the rest so that a game that has no use for StateTree can leave it out.
using UnrealBuildTool;

public class UsgraphStateTree : ModuleRules
{
	public UsgraphStateTree(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "AIModule", "StateTreeModule", "Usgraph" });
	}
}
