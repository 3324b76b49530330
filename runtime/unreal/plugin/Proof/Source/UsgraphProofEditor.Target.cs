using UnrealBuildTool;

public class UsgraphProofEditorTarget : TargetRules
{
	public UsgraphProofEditorTarget(TargetInfo Target) : base(Target)
	{
		Type = TargetType.Editor;
		DefaultBuildSettings = BuildSettingsVersion.Latest;
		IncludeOrderVersion = EngineIncludeOrderVersion.Latest;
		ExtraModuleNames.Add("UsgraphProof");
	}
}
