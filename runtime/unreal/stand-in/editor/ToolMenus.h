// Stand-in: one menu with one section.
#pragma once

#include "CoreMinimal.h"

using FExecuteAction = TDelegate<void()>;
struct FUIAction { FExecuteAction ExecuteAction; explicit FUIAction(FExecuteAction Action) : ExecuteAction(Action) {} };
struct FSlateIcon {};
struct FToolMenuOwnerScoped { FToolMenuOwnerScoped(const void* Owner) {} };

struct FToolMenuSection
{
	void AddMenuEntry(FName InName, const FText& InLabel, const FText& InToolTip, const FSlateIcon& InIcon, const FUIAction& InAction) { StandInActions.Add(InAction); }

	static inline TArray<FUIAction> StandInActions;
};

struct UToolMenu
{
	FToolMenuSection& AddSection(FName SectionName, const FText& InLabel) { static FToolMenuSection Only; return Only; }
};

struct UToolMenus
{
	static UToolMenus* Get() { static UToolMenus Only; return &Only; }
	static void RegisterStartupCallback(const FSimpleMulticastDelegate::FDelegate& InDelegate) { InDelegate.ExecuteIfBound(); }
	static void UnRegisterStartupCallback(const void* UserPointer) {}
	static void UnregisterOwner(const void* Owner) { FToolMenuSection::StandInActions.Reset(); }
	UToolMenu* ExtendMenu(FName Name) { static UToolMenu Only; return &Only; }
};
