// Graphs in the Content Browser. It is an Editor module, so no game holds any of it.
using UnrealBuildTool;

public class UsgraphEditor : ModuleRules
{
	public UsgraphEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PrivateDependencyModuleNames.AddRange(new[]
		{
			"AssetDefinition", "AssetRegistry", "Core", "CoreUObject", "DirectoryWatcher", "Engine", "HTTP", "MessageLog",
			"Projects", "Slate", "SlateCore", "ToolMenus", "UnrealEd", "Usgraph", "WebBrowser"
		});
	}
}
