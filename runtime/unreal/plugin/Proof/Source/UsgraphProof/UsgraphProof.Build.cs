// It has no floating-point setting, so that the cases prove the headers under the engine's defaults.
using UnrealBuildTool;

public class UsgraphProof : ModuleRules
{
	public UsgraphProof(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "AIModule", "Usgraph" });
	}
}
