// Deadly areas and the immune network. They run in a Rust library, and without it this module does nothing.
using System.IO;
using UnrealBuildTool;

public class UsgraphWorld : ModuleRules
{
	public UsgraphWorld(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "NavigationSystem", "Usgraph" });

		bool bWindows = Target.Platform == UnrealTargetPlatform.Win64;
		string Library = Path.Combine(PluginDirectory, "ThirdParty", Target.Platform.ToString(), bWindows ? "usgraph_ffi.lib" : "libusgraph_ffi.a");
		bool bFound = File.Exists(Library);
		PrivateDefinitions.Add("WITH_USGRAPH_LIBRARY=" + (bFound ? "1" : "0"));
		if (bFound)
		{
			PublicAdditionalLibraries.Add(Library);
			if (bWindows)
			{
				// What Rust's standard library calls.
				PublicSystemLibraries.AddRange(new[] { "ntdll.lib", "userenv.lib", "ws2_32.lib", "dbghelp.lib" });
			}
		}
	}
}
