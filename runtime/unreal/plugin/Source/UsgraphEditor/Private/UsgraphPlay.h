// Joins play in the editor to the page's debugger: it records selected pawns, and pauses when a breakpoint says so.
// The lines that it trades with `usl edit --hosted` are private to one release of both.
#pragma once

#include "CoreMinimal.h"
#include "Detail/UsgraphLive.h"
#include "UObject/WeakObjectPtrTemplates.h"

class UUsgraphComponent;

class FUsgraphPlay
{
public:
	/** Once in each of the editor's frames, also while play is paused. */
	void Tick();
	void Close();

private:
	void Obey(const FString& Wish);
	void FollowSelection();
	void Record(UUsgraphComponent& Graph);
	void EndSession();
	void KeepFullSpeed();

	std::unique_ptr<UsgraphDetail::FLiveStream> Stream;
	TArray<TWeakObjectPtr<UUsgraphComponent>> Selected;
	/** How many agents of this session have had each name. */
	TMap<FString, int32> Names;
	TSet<uint64> Entities;
	/** As the servers were last told. */
	FString State;
	int32 ServersStarted = 0;
	bool bRecording = false;
	FDelegateHandle FullSpeed;
};
