// Stand-in: room for one tab, which is spawned only while it is closed.
#pragma once

#include "Widgets/Docking/SDockTab.h"

struct FSpawnTabArgs {};
using FOnSpawnTab = TDelegate<TSharedRef<SDockTab>(const FSpawnTabArgs&)>;
namespace ETabSpawnerMenuType { enum Type { Enabled, Hidden }; }

struct FTabSpawnerEntry
{
	FTabSpawnerEntry& SetDisplayName(const FText& InName) { return *this; }
	FTabSpawnerEntry& SetMenuType(ETabSpawnerMenuType::Type InMenuType) { return *this; }
};

struct FGlobalTabmanager
{
	static FGlobalTabmanager* Get() { static FGlobalTabmanager Only; return &Only; }

	FTabSpawnerEntry& RegisterNomadTabSpawner(FName TabId, const FOnSpawnTab& OnSpawnTab) { check(!Spawn.StandInCall); return Spawn = OnSpawnTab, Entry; }
	void UnregisterNomadTabSpawner(FName TabId) { Spawn = {}; }
	TSharedPtr<SDockTab> TryInvokeTab(FName TabId) { return StandInTab ? StandInTab : StandInTab = Spawn.StandInCall({}).StandInObject; }

	std::shared_ptr<SDockTab> StandInTab;

private:
	FOnSpawnTab Spawn;
	FTabSpawnerEntry Entry;
};
